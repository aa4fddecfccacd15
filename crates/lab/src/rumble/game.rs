//! The rumbles' settings.

use std::fmt;

use robosurf_physics::Field;

/// Which rumble is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// The RoboRumble: two robots on 800x600.
    Duel,
    /// The MeleeRumble: ten robots on 1000x1000.
    Melee,
    /// The TeamRumble: two teams on 1200x1200.
    Team,
}

impl Game {
    /// The rounds in each battle.
    pub fn rounds(self) -> u32 {
        match self {
            Self::Duel | Self::Melee => 35,
            Self::Team => 10,
        }
    }

    /// Where the battles are fought.
    pub fn field(self) -> Field {
        let (width, height) = match self {
            Self::Duel => (800, 600),
            Self::Melee => (1000, 1000),
            Self::Team => (1200, 1200),
        };
        Field::new(width, height).expect("the rumbles' fields are valid")
    }

    /// The opponents in each battle.
    pub fn opponents(self) -> usize {
        match self {
            Self::Duel | Self::Team => 1,
            Self::Melee => 9,
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Duel, Self::Melee, Self::Team]
            .into_iter()
            .find(|game| game.to_string() == name)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Duel => "duel",
            Self::Melee => "melee",
            Self::Team => "team",
        })
    }
}
