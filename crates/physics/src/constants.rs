//! The numbers that both games share, in pixels, radians, ticks and energy.

/// Half the side of classic's square tank, and the radius of Tank Royale's round one.
pub const TANK_RADIUS: f64 = 18.0;
/// A tank's top speed.
pub const MAX_SPEED: f64 = 8.0;
/// The speed that a tank gains in a tick.
pub const ACCELERATION: f64 = 1.0;
/// The speed that a tank sheds in a tick.
pub const DECELERATION: f64 = 2.0;
/// The body's turn in a tick at rest. It shrinks with speed.
pub const MAX_BODY_TURN: f64 = 10f64.to_radians();
/// The gun's own turn in a tick.
pub const MAX_GUN_TURN: f64 = 20f64.to_radians();
/// The radar's own turn in a tick.
pub const MAX_RADAR_TURN: f64 = 45f64.to_radians();
/// How far the radar sees.
pub const RADAR_RANGE: f64 = 1200.0;
/// The weakest shot that can be asked for.
pub const MIN_POWER: f64 = 0.1;
/// The strongest shot.
pub const MAX_POWER: f64 = 3.0;
/// A tank's energy at the start of a round.
pub const START_ENERGY: f64 = 100.0;
/// What a team's leader starts with on top of that, in a game that has leaders.
pub const LEADER_ENERGY: f64 = 100.0;
/// What a droid, which has no radar, starts with on top of that.
pub const DROID_ENERGY: f64 = 20.0;
/// What its leader's death costs each of a team's living members.
pub const LEADER_LOSS: f64 = 30.0;
/// A gun's heat at the start of a round.
pub const START_GUN_HEAT: f64 = 3.0;
/// The heat that a gun loses in a tick, unless the battle says otherwise.
pub const GUN_COOLING: f64 = 0.1;
/// What a ram costs each of the two tanks.
pub const RAM_DAMAGE: f64 = 0.6;
/// The quiet ticks before the inactivity drain begins, unless the battle says otherwise.
pub const INACTIVITY_TICKS: u32 = 450;
/// What the inactivity drain takes from every tank in a tick.
pub const INACTIVITY_DRAIN: f64 = 0.1;
