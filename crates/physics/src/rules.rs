//! Everything in which the two games differ.

use std::fmt;

use crate::constants::{
    DROID_ENERGY, LEADER_ENERGY, MAX_GUN_TURN, MAX_POWER, MAX_RADAR_TURN, MIN_POWER, START_ENERGY,
};
use crate::tank::limited;
use crate::{
    Drive, Field, Heading, HitShape, Point, Step, Tank, Turret, classic, gun_heat, royale,
};

/// A rule set. Code that asks it, and never matches on it, plays both games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Classic Robocode, as of 1.11.
    #[default]
    Classic,
    /// Robocode Tank Royale, behaviour version 1.
    Royale,
}

impl Rules {
    /// One tick of a tank that meets no other tank.
    #[inline]
    pub fn step(self, field: Field, tank: Tank, drive: Drive) -> Step {
        match self {
            Self::Classic => classic::step(field, tank, drive),
            Self::Royale => royale::step(field, tank, drive),
        }
    }

    /// The velocity one tick after `velocity`, when heading for `target`.
    #[inline]
    pub fn next_velocity(self, velocity: f64, target: f64) -> f64 {
        match self {
            Self::Classic => classic::next_velocity(velocity, target),
            Self::Royale => royale::next_velocity(velocity, target),
        }
    }

    /// The largest body turn in a tick at `velocity`: the old velocity if the tank
    /// [turns before moving](Self::turns_before_moving), otherwise the new one.
    #[inline]
    pub fn max_turn(self, velocity: f64) -> f64 {
        match self {
            Self::Classic => classic::max_turn(velocity),
            Self::Royale => royale::max_turn(velocity),
        }
    }

    /// Whether a tick's move already follows that tick's turn.
    #[inline]
    pub fn turns_before_moving(self) -> bool {
        self == Self::Classic
    }

    /// One tick of the gun and radar, on a body that made `body_turn`.
    ///
    /// `gun_turn` and `radar_turn` are the wanted changes of their compass headings. In classic each part rides on
    /// the one below, so it turns further with it and less far against it.
    #[inline]
    pub fn turn_turret(
        self,
        turret: Turret,
        body_turn: f64,
        gun_turn: f64,
        radar_turn: f64,
    ) -> Turret {
        match self {
            Self::Classic => {
                // Summed in the engine's order, so that the headings agree to the last bit.
                let gun = limited(limited(gun_turn, f64::INFINITY) - body_turn, MAX_GUN_TURN);
                let radar = limited(
                    limited(radar_turn, f64::INFINITY) - body_turn - gun,
                    MAX_RADAR_TURN,
                );
                Turret {
                    gun: Heading::from_radians(turret.gun.radians() + body_turn + gun),
                    radar: Heading::from_radians(turret.radar.radians() + body_turn + gun + radar),
                }
            }
            Self::Royale => Turret {
                gun: turret.gun + limited(gun_turn, MAX_GUN_TURN),
                radar: turret.radar + limited(radar_turn, MAX_RADAR_TURN),
            },
        }
    }

    /// The outline of a tank at `centre`.
    #[inline]
    pub fn hit_shape(self, centre: Point) -> HitShape {
        match self {
            Self::Classic => HitShape::square(centre),
            Self::Royale => HitShape::Circle { centre },
        }
    }

    /// The power of the bullet that asking for `power` fires, or `None` if the gun refuses.
    #[inline]
    pub fn shot_power(self, power: f64, energy: f64, heat: f64) -> Option<f64> {
        if heat > 0.0 || power.is_nan() {
            return None;
        }
        match self {
            Self::Classic => (energy > 0.0).then(|| power.clamp(MIN_POWER, MAX_POWER).min(energy)),
            Self::Royale => (MIN_POWER..energy)
                .contains(&power)
                .then(|| power.min(MAX_POWER)),
        }
    }

    /// The gun's heat after a tick in which it `fired` that power, or held fire.
    ///
    /// Repeated subtraction leaves a rounding residue, so a gun can be ready a tick later than division suggests.
    #[inline]
    pub fn next_gun_heat(self, heat: f64, fired: Option<f64>, cooling: f64) -> f64 {
        match (self, fired) {
            (Self::Royale, Some(power)) => gun_heat(power),
            _ => (heat + fired.map_or(0.0, gun_heat) - cooling).max(0.0),
        }
    }

    /// The ticks until a gun with that `heat` can fire, or 1,000 if it takes longer.
    pub fn ticks_to_cool(self, mut heat: f64, cooling: f64) -> u32 {
        const NEVER: u32 = 1000;
        // Counted as the engine does, since the rounding of each subtraction can add a tick.
        let mut ticks = 0;
        while heat > 0.0 && ticks < NEVER {
            heat = self.next_gun_heat(heat, None, cooling);
            ticks += 1;
        }
        ticks
    }

    /// The least ticks from a shot of that `power` to the next shot.
    ///
    /// ```
    /// use robosurf_physics::Rules;
    ///
    /// assert_eq!([0.5, 1.0, 1.5].map(|power| Rules::Classic.ticks_to_reload(power, 0.1)), [12, 13, 14]);
    /// ```
    pub fn ticks_to_reload(self, power: f64, cooling: f64) -> u32 {
        1 + self.ticks_to_cool(self.next_gun_heat(0.0, Some(power), cooling), cooling)
    }

    /// The energy left after a shot, hit, ram or wall takes `cost`. Classic rounds the last crumb down to 0.
    #[inline]
    pub fn spend(self, energy: f64, cost: f64) -> f64 {
        match (self, energy - cost) {
            (Self::Classic, left) if left < 0.01 => 0.0,
            (_, left) => left,
        }
    }

    /// Whether asking for more than the greatest power costs all that was asked for.
    #[inline]
    pub fn charges_excess_power(self) -> bool {
        self == Self::Royale
    }

    /// Whether some opponents, the basic kind of Java robot, take no damage from walls.
    #[inline]
    pub fn walls_spare_basic_robots(self) -> bool {
        self == Self::Classic
    }

    /// Whether a bullet at `position` has left the game.
    #[inline]
    pub fn bullet_is_out(self, field: Field, position: Point) -> bool {
        let radius = match self {
            Self::Classic => 3.0,
            Self::Royale => 0.0,
        };
        field.wall_distance(position) <= radius
    }

    /// The ticks by which a hit is reported before its bullet gets there.
    ///
    /// In both games, a tank's place at one tick meets the stretch that a bullet flies in the next. Classic resolves
    /// that in the next tick, and Tank Royale at once. Scanned energy shows the hit in the next tick in both.
    #[inline]
    pub fn hit_lead(self) -> u32 {
        match self {
            Self::Classic => 0,
            Self::Royale => 1,
        }
    }

    /// Whether bullets move one at a time in random order. If so, a bullet can also hit the stretch that another flew
    /// a tick earlier, with a chance of one half.
    #[inline]
    pub fn shuffles_bullets(self) -> bool {
        self == Self::Classic
    }

    /// The first tick of a round that a bot is shown.
    #[inline]
    pub fn first_tick(self) -> u32 {
        match self {
            Self::Classic => 0,
            Self::Royale => 1,
        }
    }
}

/// Teams.
impl Rules {
    /// Whether a team's first member is its leader, which has more energy and whose death costs the others some.
    #[inline]
    pub fn has_leaders(self) -> bool {
        self == Self::Classic
    }

    /// The energy with which a tank starts a round.
    pub fn start_energy(self, is_leader: bool, is_droid: bool) -> f64 {
        let bonus = |applies: bool, energy: f64| if applies { energy } else { 0.0 };
        START_ENERGY + bonus(is_leader, LEADER_ENERGY) + bonus(is_droid, DROID_ENERGY)
    }

    /// The most messages that a bot can send in a tick, and be sure that they arrive.
    pub fn max_messages(self) -> usize {
        match self {
            // A robot queues 256 events, which nine teammates share with its scans.
            Self::Classic => 25,
            // The limit of server 1.1. Later ones take more.
            Self::Royale => 5,
        }
    }

    /// The most bytes in a message.
    pub fn max_message_bytes(self) -> usize {
        match self {
            // 32,768, less the 27 with which Java serializes an array.
            Self::Classic => 32_741,
            // Server 1.1 takes 4,096 characters, which hold this many in Base64 between quotes.
            Self::Royale => 3069,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::Royale => "royale",
        })
    }
}
