//! `--hide-names` and `--keep-data`, which hold for every battle of a run, in any engine.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use robosurf_api::{Battle, Blueprint, Engine, EngineError, Entrant, Observer, Outcome, Team};
use robosurf_lab::SaveFolder;

/// An engine that plays each battle under those two flags.
pub(crate) struct HouseRules {
    pub(crate) engine: Box<dyn Engine + Send>,
    pub(crate) hides_names: bool,
    /// Where the bots' data folders are, if their data is kept.
    pub(crate) data: Option<PathBuf>,
}

impl Engine for HouseRules {
    fn name(&self) -> &'static str {
        self.engine.name()
    }

    fn version(&self) -> Option<&str> {
        self.engine.version()
    }

    fn conditions(&mut self) -> Result<BTreeMap<String, String>, EngineError> {
        let mut conditions = self.engine.conditions()?;
        for (flag, is_given) in [
            ("hide_names", self.hides_names),
            ("keep_data", self.data.is_some()),
        ] {
            conditions.extend(is_given.then(|| (flag.into(), true.to_string())));
        }
        Ok(conditions)
    }

    fn fingerprint(&mut self, robot: &str) -> Result<Option<String>, EngineError> {
        self.engine.fingerprint(robot)
    }

    fn resolve(&mut self, entrant: &Entrant) -> Result<String, EngineError> {
        self.engine.resolve(entrant)
    }

    fn java_team(&mut self, name: &str) -> Result<Option<Team>, EngineError> {
        self.engine.java_team(name)
    }

    fn play(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, EngineError> {
        let mut battle = battle.clone();
        battle.hides_names |= self.hides_names;
        battle.unpack_teams(self.engine.as_mut())?;
        match &self.data {
            Some(root) => play_with_data(self.engine.as_mut(), battle, root, observer),
            None => self.engine.play(&battle, observer),
        }
    }
}

/// Copies of one bot all start from its last save, and the first one's save is kept.
fn play_with_data(
    engine: &mut dyn Engine,
    mut battle: Battle,
    root: &Path,
    observer: &mut dyn Observer,
) -> Result<Outcome, EngineError> {
    let failure = |error: io::Error| {
        let root = root.display();
        EngineError::Unavailable(format!("cannot keep the bots' data in {root}: {error}"))
    };
    let mut copies = BTreeMap::<String, (Blueprint, Vec<_>)>::new();
    for (id, entrant) in battle.bots().enumerate() {
        if let Entrant::Native(bot) = entrant {
            let (_, ids) =
                (copies.entry(SaveFolder::name(bot))).or_insert((bot.clone(), Vec::new()));
            ids.push(id);
        }
    }
    let mut folders = Vec::new();
    for (bot, ids) in copies.into_values() {
        let folder = SaveFolder::open(root, &bot).map_err(failure)?;
        folder.warnings().for_each(|it| observer.warning(&it));
        if let Some(saved) = folder.saved() {
            (battle.saved).extend(ids.iter().map(|&id| (id, saved.to_vec())));
        }
        folders.push((ids[0], folder));
    }
    let outcome = engine.play(&battle, observer)?;
    for (id, folder) in folders {
        if let Some(saved) = outcome.bots().nth(id).and_then(|bot| bot.saved.as_ref()) {
            folder.keep(saved).map_err(failure)?;
        }
    }
    Ok(outcome)
}
