//! `battle --dataset`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use robosurf::aim::FeatureSet;
use robosurf::aim::fit::Columns;
use robosurf::dataset::Sampler;
use robosurf_api::{Battle, Observer};

use crate::failure::usage;
use crate::output_file::{Kind, OutputFile};

/// It has no mark, as one that exists may hold hours of battles.
const DATASET: Kind = Kind {
    name: "dataset",
    example: "FILE.csv",
    mark: None,
};

/// A CSV file whose draft grows as the battle's waves pass.
pub(crate) struct DatasetFile {
    pub(crate) file: OutputFile,
    features: FeatureSet,
    /// The first failure ends the writing, and is reported after the battle.
    written: io::Result<()>,
}

impl DatasetFile {
    pub(crate) fn new(path: PathBuf, battle: &Battle, features: &FeatureSet) -> Result<Self> {
        if battle.roster.len() != 2 {
            return Err(usage(format!(
                "a dataset is of a duel, not of {} bots",
                battle.roster.len()
            )));
        }
        let mut dataset = Self {
            file: OutputFile::new(path, DATASET)?,
            features: features.clone(),
            written: Ok(()),
        };
        dataset.write(Columns::new(features));
        Ok(dataset)
    }

    pub(crate) fn observer(&mut self, battle: &Battle) -> impl Observer + use<'_> {
        let features = self.features.clone();
        Sampler::with_features(&battle.briefing(0), &features, |sample| self.write(sample))
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.publish(self.written)
    }

    fn write(&mut self, line: impl std::fmt::Display) {
        if self.written.is_ok() {
            self.written = writeln!(self.file.draft(), "{line}");
        }
    }
}
