//! Where one bullet may go.

use ordered_float::OrderedFloat;
use robosurf_waves::Span;

/// A right guess is out by rounding alone, or by a little more, or is only rough. In pixels at the target.
pub(crate) const EXACTLY: f64 = 0.0005;
const NEARLY: f64 = 0.02;
/// Each size of error, with how often a right guess has it.
const ERRORS: [(f64, f64); 3] = [(EXACTLY, 0.8), (NEARLY, 0.1), (0.7, 0.1)];
const MOST_GUESSES: usize = 16;

/// An offset from a wave's bearing that its bullet may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub offset: f64,
    pub chance: f64,
}

/// The likeliest offsets of one bullet, likeliest first.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub guesses: Vec<Guess>,
    distance: f64,
}

impl Forecast {
    /// Joins the guesses that agree, for a target at that `distance`.
    pub fn new(mut guesses: Vec<Guess>, distance: f64) -> Self {
        guesses.sort_by_key(|guess| OrderedFloat(guess.offset));
        guesses.dedup_by(|next, kept| {
            let is_same = (next.offset - kept.offset) * distance < EXACTLY;
            if is_same {
                kept.chance += next.chance;
            }
            is_same
        });
        guesses.sort_by_key(|guess| OrderedFloat(-guess.chance));
        guesses.truncate(MOST_GUESSES);
        Self { guesses, distance }
    }

    /// The likeliest offset.
    pub fn likeliest(&self) -> f64 {
        self.guesses.first().map_or(0.0, |guess| guess.offset)
    }

    /// The chance that the bullet is within `span`.
    pub fn chance_within(&self, span: Span) -> f64 {
        let of_guess = |guess: &Guess| {
            let below = |edge: f64| chance_below((edge - guess.offset) * self.distance);
            guess.chance * (below(span.high) - below(span.low))
        };
        self.guesses.iter().map(of_guess).sum()
    }
}

/// The chance that a guess is out by less than that many pixels, which may be negative.
fn chance_below(pixels: f64) -> f64 {
    let at_scale = |scale: f64| 0.5 + 0.5 * pixels / (pixels.abs() + scale);
    over_errors(at_scale)
}

/// The slope of [`chance_below`].
pub(crate) fn error_density(pixels: f64) -> f64 {
    let at_scale = |scale: f64| 0.5 * scale / ((pixels.abs() + scale) * (pixels.abs() + scale));
    over_errors(at_scale)
}

fn over_errors(at_scale: impl Fn(f64) -> f64) -> f64 {
    ERRORS
        .map(|(scale, share)| share * at_scale(scale))
        .iter()
        .sum()
}
