//! What can keep a bot from playing.

use std::fmt;

/// What went wrong with one bot in a battle. A score against a bot with any fault says little about either side.
///
/// It prints as a few words, such as `banned` or `panicked in 3 rounds`, and as nothing when all went well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Faults {
    /// It gave no orders in the whole battle.
    pub never_started: bool,
    /// Robocode banned it, for breaking the sandbox's rules or because it could not be created.
    pub banned: bool,
    /// The rounds in which it panicked or, if it is a Java robot, let an exception escape from `run()`.
    pub panics: u32,
    /// The rounds in which Robocode stopped it, for skipping too many turns or making too many calls in one.
    pub stops: u32,
    /// Its event handlers threw on over a quarter of one kind of event, in some rounds. Robocode only prints those, and plays on.
    pub throwing: bool,
    /// It skipped 30 turns in one round, or that many and over 1% of its turns in the battle.
    pub skipping: bool,
    /// It is a team with a member that never started or was banned.
    pub is_short_handed: bool,
}

impl Faults {
    /// Whether anything went wrong.
    pub fn any(&self) -> bool {
        *self != Self::default()
    }

    /// A team has the worst of its members' faults. But it has started, and is not banned, if that is true of any of them.
    pub(crate) fn of_team(members: impl Iterator<Item = Self>) -> Self {
        let team = members.reduce(|team, member| Self {
            never_started: team.never_started && member.never_started,
            banned: team.banned && member.banned,
            panics: team.panics.max(member.panics),
            stops: team.stops.max(member.stops),
            throwing: team.throwing || member.throwing,
            skipping: team.skipping || member.skipping,
            is_short_handed: [team, member]
                .iter()
                .any(|it| it.is_short_handed || it.never_started || it.banned),
        });
        team.unwrap_or_default()
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_rounds = |what: &str, rounds: u32| match rounds {
            0 => None,
            1 => Some(format!("{what} in 1 round")),
            _ => Some(format!("{what} in {rounds} rounds")),
        };
        let faults = [
            self.never_started.then(|| "never started".into()),
            self.banned.then(|| "banned".into()),
            in_rounds("panicked", self.panics),
            in_rounds("stopped", self.stops),
            self.throwing.then(|| "throws in its handlers".into()),
            self.skipping.then(|| "skips many turns".into()),
            self.is_short_handed.then(|| "lacks a member".into()),
        ];
        f.pad(&faults.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
