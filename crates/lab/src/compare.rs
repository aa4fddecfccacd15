//! Playing two bots on the same seeds, to tell which is better.

use std::ops::ControlFlow;

use robosurf_api::Entrant;

use crate::run::Run;
use crate::sequential::{MIN_SAMPLES, SequentialTest};
use crate::{Challenge, Culprits, Error, Lab, Record, Verdict, Watcher, culprits};

/// How two bots differ on a challenge.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first bot's mean score in a season.
    pub first: f64,
    /// The second bot's.
    pub second: f64,
    /// The first's less the second's.
    pub difference: f64,
    /// Half the width of the difference's 95% interval, which allows for an early stop if there could be one.
    pub ci95: f64,
    /// Which side of 0 the interval lies on.
    pub verdict: Verdict,
    /// The seasons that each bot played.
    pub seasons: u32,
    /// The opponents that had faults. Their battles count, as in the rumble.
    pub culprits: Culprits,
}

/// When a comparison ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    UntilDecided,
    Fixed,
}

impl Lab {
    /// Plays seasons with both bots on the same seeds, until a sequential test decides or `seasons` are played.
    ///
    /// It takes at least 8 seasons. Equal bots are called different in at most 5% of runs. A fault of either
    /// bot ends it with an [`Error::Fault`].
    pub fn compare(
        &mut self,
        bots: [&Entrant; 2],
        challenge: &Challenge,
        seasons: u32,
        watcher: &mut dyn Watcher,
    ) -> Result<Comparison, Error> {
        self.compare_for(Length::UntilDecided, bots, challenge, seasons, watcher)
    }

    /// Plays all `seasons`, at least 2, with both bots on the same seeds. That earns Student's narrower interval.
    pub fn compare_fixed(
        &mut self,
        bots: [&Entrant; 2],
        challenge: &Challenge,
        seasons: u32,
        watcher: &mut dyn Watcher,
    ) -> Result<Comparison, Error> {
        self.compare_for(Length::Fixed, bots, challenge, seasons, watcher)
    }

    fn compare_for(
        &mut self,
        length: Length,
        bots: [&Entrant; 2],
        challenge: &Challenge,
        seasons: u32,
        watcher: &mut dyn Watcher,
    ) -> Result<Comparison, Error> {
        let least = length.least_seasons();
        if seasons < least {
            return Err(Error::Input(format!(
                "a comparison takes at least {least} seasons, not {seasons}"
            )));
        }
        let mut settings = vec![
            ("command", "compare".into()),
            ("second_bot", bots[1].to_string().into()),
        ];
        settings.extend((length == Length::Fixed).then(|| ("fixed", true.into())));
        let most = battles(challenge, seasons);
        let mut run = self.start(challenge, &bots, &settings, most, watcher)?;
        let mut judge = Judge::new(challenge, length);
        play(&mut run, 0, bots, challenge, seasons, |record| {
            judge.hear(record)?;
            // Both play the seed, so that both are named if both have a fault.
            match judge.fault() {
                Some(_) if place(challenge, record.battle).0 == 1 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })?;
        let no_verdict = |fault| Error::Fault(format!("there is no verdict, since {fault}"));
        judge.comparison().map_err(no_verdict)
    }
}

impl Length {
    pub(crate) fn least_seasons(self) -> u32 {
        match self {
            Self::UntilDecided => MIN_SAMPLES,
            Self::Fixed => 2,
        }
    }
}

/// The battles in that many seasons of a comparison.
pub(crate) fn battles(challenge: &Challenge, seasons: u32) -> u64 {
    2 * challenge.season_length() as u64 * u64::from(seasons)
}

/// Which of the two bots plays a comparison's battle, and against which entry.
pub(crate) fn place(challenge: &Challenge, battle: u64) -> (usize, usize) {
    let entries = challenge.entries.len() as u64;
    ((battle % 2) as usize, (battle / 2 % entries) as usize)
}

/// [`place`], in a comparison that begins with the battle `start`.
///
/// It begins a season there. In a drawn challenge any entry does, so it goes on to opponents that are new.
pub(crate) fn place_from(start: u64, challenge: &Challenge, battle: u64) -> (usize, usize) {
    place(
        challenge,
        if challenge.is_drawn {
            battle
        } else {
            battle - start
        },
    )
}

/// Plays both bots on the same seeds, in the run's battles from number `start` on, until `take` breaks.
pub(crate) fn play(
    run: &mut Run,
    start: u64,
    bots: [&Entrant; 2],
    challenge: &Challenge,
    seasons: u32,
    take: impl FnMut(&Record) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    let seeds = run.seeds;
    let plan = |number| {
        let (bot, entry) = place_from(start, challenge, number);
        let seed = seeds.branch(start + (number - start) / 2);
        challenge.battle(bots[bot], entry, seed.0)
    };
    let numbers = start..start + battles(challenge, seasons);
    run.play(numbers, plan, take)
}

/// Follows a comparison's battles in their order.
pub(crate) struct Judge<'a> {
    challenge: &'a Challenge,
    length: Length,
    weights: Vec<f64>,
    test: SequentialTest,
    heard: u64,
    /// Both bots' scores in the season under way, and in all that are finished.
    season: [f64; 2],
    totals: [f64; 2],
    names: [String; 2],
    culprits: Culprits,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(challenge: &'a Challenge, length: Length) -> Self {
        Self {
            challenge,
            length,
            weights: challenge.weights(),
            test: SequentialTest::default(),
            heard: 0,
            season: [0.0; 2],
            totals: [0.0; 2],
            names: Default::default(),
            culprits: Culprits::default(),
        }
    }

    /// Takes the next battle, and breaks if that ends the comparison early.
    pub(crate) fn hear(&mut self, record: &Record) -> ControlFlow<()> {
        let (bot, entry) = place(self.challenge, self.heard);
        self.heard += 1;
        self.names[bot].clone_from(&record.roster[0]);
        self.culprits.add(record);
        self.season[bot] += self.weights[entry] * self.challenge.score(record);
        if bot == 1 && (entry + 1).is_multiple_of(self.challenge.season_length()) {
            let [first, second] = std::mem::take(&mut self.season);
            self.test.add(first - second);
            self.totals = [self.totals[0] + first, self.totals[1] + second];
        }
        let is_decided = || Verdict::of(self.test.mean(), self.test.radius()) != Verdict::Undecided;
        if self.length == Length::UntilDecided && is_decided() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// In words, the first fault of either bot.
    fn fault(&self) -> Option<String> {
        culprits::joined(self.names.iter().map(|it| self.culprits.fault_of(it, it)))
    }

    /// How the bots differ, or the fault that leaves them without a verdict.
    pub(crate) fn comparison(&self) -> Result<Comparison, String> {
        if let Some(fault) = self.fault() {
            return Err(fault);
        }
        let (difference, seasons) = (self.test.mean(), self.test.count());
        let [first, second] = self.totals.map(|total| total / f64::from(seasons));
        let ci95 = match self.length {
            Length::UntilDecided => self.test.radius(),
            Length::Fixed => self.test.fixed_radius(),
        };
        Ok(Comparison {
            first,
            second,
            difference,
            ci95,
            verdict: Verdict::of(difference, ci95),
            seasons,
            culprits: self.culprits.clone(),
        })
    }
}
