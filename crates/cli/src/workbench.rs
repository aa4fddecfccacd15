//! What `challenge`, `compare`, `tune` and `rumble` share.

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::Result;
use robosurf_api::EngineError;
use robosurf_arena::Arena;
use robosurf_lab::{Challenge, Error, Lab};
use robosurf_physics::Rules;

use crate::engines::{Engines, Game};
use crate::failure::usage;
use crate::output_file::takes_printed_output;
use crate::{dask, output};

#[derive(clap::Args)]
pub(crate) struct LabArgs {
    /// The battles to play at once [default: one per core, or all that a cluster can]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    jobs: Option<u16>,
    /// The source of all randomness
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// The game to play
    #[arg(long, default_value = "classic")]
    rules: Game,
    /// Append each finished battle to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play on from a log whose builds or engine's settings differ or are unknown
    #[arg(long, requires = "log")]
    trust_log: bool,
    /// Play on the workers of this Dask scheduler, such as tcp://HOST:8786
    #[arg(long, value_name = "ADDRESS")]
    cluster: Option<String>,
}

impl LabArgs {
    /// Reads the challenge, and builds a lab that can play it with the entrants that `engines` has seen.
    pub(crate) fn open(self, file: &Path, mut engines: Engines) -> Result<(Lab, Challenge)> {
        let challenge = Challenge::read(file, &mut engines.resolver(), &mut output::warn);
        let challenge =
            challenge.map_err(|error| all_refusals(file, &mut engines).unwrap_or(error))?;
        let challenge = challenge.with_rules(self.rules());
        let lab = self.lab(&mut engines)?;
        Ok((self.on_cluster(lab, &engines)?, challenge))
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules.into()
    }

    /// A lab that can play the entrants that `engines` has seen, on this machine.
    pub(crate) fn lab(&self, engines: &mut Engines) -> Result<Lab> {
        let jobs = self.jobs.map_or_else(
            || thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        );
        let mut lab = Lab::new(
            (0..jobs)
                .map(|_| engines.engine(self.rules()))
                .collect::<Result<Vec<_>>>()?,
        )
        .with_seed(self.seed)
        .with_trials_in(Box::new(Arena::new()));
        if self.trust_log {
            lab = lab.trusting_log();
        }
        if let Some(log) = &self.log {
            if takes_printed_output(log) {
                let log = log.display();
                return Err(usage(format!(
                    "{log}: what is printed goes there too; name another file"
                )));
            }
            lab = lab.with_log(log);
        }
        Ok(lab)
    }

    /// Moves the lab's battles to the cluster, if one is named.
    pub(crate) fn on_cluster(self, mut lab: Lab, engines: &Engines) -> Result<Lab> {
        if let Some(address) = &self.cluster {
            let parcel = dask::parcel(engines)?;
            lab = robosurf_dask::attach(lab, address, parcel, self.jobs, self.log)?;
        }
        Ok(lab)
    }
}

/// Reads a refused challenge again and loads its robots, so that the broken ones are named with the unknown ones.
fn all_refusals(file: &Path, engines: &mut Engines) -> Option<Error> {
    // A pipe cannot be read twice.
    let mut engine = (engines.engine(Rules::Classic).ok()).filter(|_| file.is_file())?;
    let mut load = |name: &str| {
        let entrant = engines.resolver()(name)?;
        match engine.resolve(&entrant) {
            Err(EngineError::Setup(why)) => Err(why),
            _ => Ok(entrant),
        }
    };
    Challenge::read(file, &mut load, &mut |_| {}).err()
}
