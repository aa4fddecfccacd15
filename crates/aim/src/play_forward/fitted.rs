//! Embeddings written by `robosurf fit`.

/// How much each feature counts when the melee gun compares two moments.
pub const MELEE_WEIGHTS: [f32; 15] = [
    1.3, 0.7, 2.8, 1.4, 1.2, 2.6, 1.0, 0.5, 1.4, 0.9, 1.0, 0.8, 2.9, 2.8, 1.2,
];
