//! RoboRunner's scoring styles.

use std::fmt;

use crate::record::Tally;

/// How a challenge scores its challenger. More is better in every style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Its percentage of the points that it and an opponent took.
    PercentScore,
    /// The same, on first places.
    SurvivalFirsts,
    /// The same, on survival points.
    SurvivalScore,
    /// Its bullet damage per round.
    BulletDamage,
    /// 100 less the opponent's bullet damage per round. A battle in which it had a fault scores 0 at most.
    MovementChallenge,
}

/// In the order in which RoboRunner tries them.
const NAMES: [(&str, Style); 6] = [
    ("PERCENT_SCORE", Style::PercentScore),
    ("BULLET_DAMAGE", Style::BulletDamage),
    ("SURVIVAL_FIRSTS", Style::SurvivalFirsts),
    ("SURVIVAL_SCORE", Style::SurvivalScore),
    ("MOVEMENT_CHALLENGE", Style::MovementChallenge),
    ("ENERGY_CONSERVED", Style::MovementChallenge),
];

impl Style {
    /// The style whose name is in `line`.
    pub(crate) fn within(line: &str) -> Option<Self> {
        let line = line.to_uppercase();
        NAMES
            .iter()
            .find(|(name, _)| line.contains(name))
            .map(|&(_, style)| style)
    }

    pub(crate) fn names() -> String {
        NAMES.map(|(name, _)| name).join(", ")
    }

    /// The figure that this style reads from each bot's result.
    pub(crate) fn figures(self, tallies: &[Tally], rounds: u32) -> Vec<f64> {
        let figure = |tally: &Tally| match self {
            Self::PercentScore => tally.score,
            Self::SurvivalFirsts => tally.firsts,
            Self::SurvivalScore => tally.survival,
            // A bot that crashes cannot be hit, and must not gain by it.
            Self::MovementChallenge if !tallies[0].faults.is_empty() => {
                tally.bullet_damage.max(100 * u64::from(rounds))
            }
            Self::BulletDamage | Self::MovementChallenge => tally.bullet_damage,
        };
        tallies.iter().map(|tally| figure(tally) as f64).collect()
    }

    /// The challenger's score in one battle.
    pub(crate) fn score_battle(self, tallies: &[Tally], rounds: u32) -> f64 {
        self.score(&self.figures(tallies, rounds), rounds, |place| {
            tallies[place].sentry
        })
    }

    /// The score for one battle's figures, or for their means over several. The challenger's comes first.
    pub(crate) fn score(
        self,
        figures: &[f64],
        rounds: u32,
        is_sentry: impl Fn(usize) -> bool,
    ) -> f64 {
        // A sentry scores nothing, and is nobody's opponent unless there is no other.
        let only_sentries = (1..figures.len()).all(&is_sentry);
        let opponents = (1..figures.len()).filter(|&place| only_sentries || !is_sentry(place));
        let (ours, theirs) = (figures[0], Vec::from_iter(opponents.map(|it| figures[it])));
        match self {
            Self::BulletDamage => ours / f64::from(rounds),
            Self::MovementChallenge => 100.0 - theirs[0] / f64::from(rounds),
            Self::PercentScore | Self::SurvivalFirsts | Self::SurvivalScore => {
                // RoboRunner's 0/0 is NaN, which would spoil every mean above it.
                let share = |other: &f64| {
                    if ours + other > 0.0 {
                        100.0 * ours / (ours + other)
                    } else {
                        50.0
                    }
                };
                theirs.iter().map(share).sum::<f64>() / theirs.len() as f64
            }
        }
    }
}

impl fmt::Display for Style {
    /// Writes its name in a `.rrc` file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            NAMES
                .iter()
                .find(|(_, style)| style == self)
                .map_or("", |(name, _)| name),
        )
    }
}
