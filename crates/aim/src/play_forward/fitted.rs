//! Embeddings written by `robosurf fit`.

/// How much each feature counts when the melee gun compares two moments.
pub const MELEE_WEIGHTS: [f32; 15] = [
    3.31,  // speed
    1.16,  // acceleration
    25.01, // turn_rate
    2.53,  // last_20_ticks
    0.40,  // last_40_ticks
    8.07,  // wall_ahead
    0.59,  // wall_behind
    2.35,  // wall_aside
    1.96,  // corner
    1.57,  // inwards
    0.45,  // pushed_ahead
    0.65,  // approach
    2.44,  // distance
    0.79,  // emptiness
    1.79,  // lateness
];
