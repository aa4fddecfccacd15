//! Embeddings written by `robosurf fit`.

/// How much each feature counts when the melee gun compares two moments.
pub const MELEE_WEIGHTS: [f32; 15] = [
    3.33,  // speed
    1.13,  // acceleration
    25.07, // turn_rate
    2.56,  // last_20_ticks
    0.39,  // last_40_ticks
    8.10,  // wall_ahead
    0.58,  // wall_behind
    2.38,  // wall_aside
    1.97,  // corner
    1.56,  // inwards
    0.45,  // pushed_ahead
    0.65,  // approach
    2.44,  // distance
    0.83,  // emptiness
    1.80,  // lateness
];
