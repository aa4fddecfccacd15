//! The numbers that a user can set.

robosurf_api::parameters! {
    /// When a bullet shield is held, and how.
    pub struct Shielding {
        /// Whether it tries to stand still and shoot down every bullet, in a duel.
        shield: bool = true, false..=true;
        /// The first hits on the shield, which are the price of learning a gun and do not count against it.
        free_hits: u32 = 2, 0..=1_000_000;
        /// The share of the score that fighting is expected to take, until it has been tried.
        fighting_share: f64 = 0.96, 0.5..=1.0;
        /// The pixels by which it steps out of a bullet's line before firing at it.
        sidestep: f64 = 0.1, 0.01..=0.66;
    }
}
