//! Made-up engines, and reading files from text.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{Battle, Engine, EngineError, Entrant, Observer, Outcome, Score, Standing};
use robosurf_lab::{Challenge, Error, Lab, Watcher};

type Script = dyn Fn(&Battle, u64) -> Result<Vec<Score>, EngineError> + Send + Sync;

/// An engine whose scores come from a function of the battle, and of how many it has played before.
#[derive(Clone)]
pub struct Scripted {
    pub name: &'static str,
    /// The fingerprint of the robot `strong`.
    pub build: f64,
    /// Whether the challenger panics in a battle.
    pub panics: fn(&Battle) -> bool,
    script: Arc<Script>,
    played: Arc<AtomicU64>,
}

impl Scripted {
    pub fn new(
        script: impl Fn(&Battle, u64) -> Result<Vec<Score>, EngineError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: "scripted",
            build: 0.0,
            panics: |_| false,
            script: Arc::new(script),
            played: Arc::default(),
        }
    }

    /// Duels in which the challenger takes that percentage of the points.
    pub fn shares(share: impl Fn(&Battle) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(move |battle, _| Ok(duel(share(battle))))
    }

    pub fn lab(&self, jobs: usize) -> Lab {
        Lab::new((0..jobs).map(|_| Box::new(self.clone()) as _))
    }

    /// The battles started since the last call.
    pub fn played(&self) -> u64 {
        self.played.swap(0, Relaxed)
    }
}

impl Engine for Scripted {
    fn name(&self) -> &'static str {
        self.name
    }

    fn conditions(&mut self) -> Result<BTreeMap<String, String>, EngineError> {
        Ok([("turn_ms".into(), "100".into())].into())
    }

    fn fingerprint(&mut self, robot: &str) -> Result<Option<String>, EngineError> {
        let build = if robot == "strong" { self.build } else { 0.0 };
        Ok(Some(build.to_string()))
    }

    fn play(&mut self, battle: &Battle, _: &mut dyn Observer) -> Result<Outcome, EngineError> {
        let scores = (self.script)(battle, self.played.fetch_add(1, Relaxed))?;
        let standings = battle
            .roster
            .iter()
            .zip(scores)
            .map(|(bot, score)| Standing::new(bot.to_string(), score, 0));
        let mut standings = Vec::from_iter(standings);
        standings[0].faults.panics = (self.panics)(battle).into();
        Ok(Outcome::new(battle.rounds, 1, standings))
    }
}

pub fn duel(share: f64) -> Vec<Score> {
    let score = |share: f64| {
        let mut score = Score::default();
        score.bullet_damage = 1000.0 * share.clamp(0.0, 100.0);
        score
    };
    vec![score(share), score(100.0 - share)]
}

/// Chance that the seed fixes, and that any change of the roster throws afresh.
pub fn luck(battle: &Battle) -> Xoshiro256PlusPlus {
    let mut hasher = DefaultHasher::new();
    (battle.seed, format!("{:?}", battle.roster)).hash(&mut hasher);
    Xoshiro256PlusPlus::seed_from_u64(hasher.finish())
}

/// Near enough to a standard normal draw.
pub fn noise(battle: &Battle) -> f64 {
    let mut luck = luck(battle);
    (0..12).map(|_| luck.random::<f64>()).sum::<f64>() - 6.0
}

#[derive(Default)]
pub struct Warnings(pub Vec<String>);

impl Watcher for Warnings {
    fn warning(&mut self, message: &str) {
        self.0.push(message.into());
    }
}

pub fn bot(name: &str) -> Entrant {
    Entrant::Java(name.into())
}

/// Knows every name but `nobody`, `noone` and those in capitals without a dot.
pub fn resolve(name: &str) -> Result<Entrant, String> {
    let is_label = name.starts_with(char::is_uppercase) && !name.contains('.');
    if is_label || ["nobody", "noone"].contains(&name) {
        Err(format!("there is no bot `{name}`"))
    } else {
        Ok(bot(name))
    }
}

pub fn in_file<T>(bytes: impl AsRef<[u8]>, read: impl FnOnce(&Path) -> T) -> T {
    // Closed, since Windows lets only one writer open a log.
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, bytes).unwrap();
    read(&file)
}

pub fn read_rrc(bytes: impl AsRef<[u8]>) -> Result<(Challenge, Vec<String>), Error> {
    let mut warnings = Warnings::default();
    let challenge = in_file(bytes, |path| {
        Challenge::read(path, &mut resolve, &mut |it| warnings.warning(it))
    })?;
    Ok((challenge, warnings.0))
}

/// A challenge of ten rounds in that style.
pub fn challenge(style: &str, body: &str) -> Challenge {
    read_rrc(format!("Title\n{style}\n10\n{body}")).unwrap().0
}

/// `text` as editors save it.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\n\n{}", text.replace('\n', "\n \n")),
        text.replace('\n', " \t\n  "),
        text.replace(" 1", "\u{a0}1"),
        text.trim_end().into(),
    ];
    let latin1 = [text.as_bytes(), b"# caf\xe9 \xfc\n"].concat();
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([latin1, utf16])
        .collect()
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, words: &[&str]) {
    let Err(Error::Input(message)) = &result else {
        panic!("expected a refusal with {words:?}, got {result:?}")
    };
    assert!(
        words.iter().all(|word| message.contains(word)),
        "expected {words:?} in: {message}"
    );
}
