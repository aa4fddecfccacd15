//! What a bot can expect against a robot, from that robot's published figures.
//!
//! The curve is a logistic regression, so it stays between 0 and 100, and bends as scores do near both ends.

use nalgebra::{DMatrix, DVector};

use super::rankings::Row;

/// A figure enters the curve only if there are this many pairings to fit it to.
const PAIRINGS_PER_FIGURE: usize = 8;
/// Pulls each slope a little towards 0, so that a bot that wins all its pairings, or two equal references, can be fitted.
const SLOPE_PENALTY: f64 = 0.1;
const LEVEL_PENALTY: f64 = 1e-9;
const NEWTON_STEPS: usize = 25;
/// Published scores come no closer to 0 or 100 than this. What lies beyond is one lucky bullet.
const MARGIN: f64 = 0.25;

/// A curve through some pairings of a field.
pub(super) struct Curve {
    /// Its value for each robot of the field.
    pub(super) expected: Vec<f64>,
    /// For each pairing, what the field's mean gains by one more point in it. These add up to 1.
    pub(super) weights: Vec<f64>,
    /// For each pairing, the part of its own luck that the curve takes on.
    pub(super) leverages: Vec<f64>,
}

impl Curve {
    /// Fits percentages that were scored against some rows of `field`. There must be at least one.
    pub(super) fn fit(field: &[Row], pairings: &[(usize, f64)]) -> Self {
        let everyone = figures(field, pairings.len() / PAIRINGS_PER_FIGURE);
        let played = everyone.select_rows(pairings.iter().map(|(row, _)| row));
        let shares = pairings.iter().map(|(_, percent)| percent / 100.0);
        let shares = DVector::from_iterator(pairings.len(), shares);
        let mut penalties = DVector::from_element(played.ncols(), SLOPE_PENALTY);
        penalties[0] = LEVEL_PENALTY;

        let mut slopes = DVector::zeros(played.ncols());
        for _ in 0..NEWTON_STEPS {
            let fitted = (&played * &slopes).map(logistic);
            let gradient = played.tr_mul(&(&shares - &fitted)) - penalties.component_mul(&slopes);
            slopes += inverse_curvature(&played, &fitted, &penalties) * gradient;
        }

        let (fitted, expected) = (&played * &slopes, &everyone * &slopes);
        let (fitted, expected) = (fitted.map(logistic), expected.map(logistic));
        let response = &played * inverse_curvature(&played, &fitted, &penalties);
        let mean_gradient = everyone.tr_mul(&expected.map(steepness)) / field.len() as f64;
        let leverage = |it: usize| steepness(fitted[it]) * response.row(it).dot(&played.row(it));
        Self {
            expected: expected.iter().map(|share| 100.0 * share).collect(),
            weights: (&response * mean_gradient).iter().copied().collect(),
            leverages: (0..pairings.len()).map(leverage).collect(),
        }
    }
}

fn inverse_curvature(
    played: &DMatrix<f64>,
    fitted: &DVector<f64>,
    penalties: &DVector<f64>,
) -> DMatrix<f64> {
    let steep = played.map_with_location(|row, _, figure| figure * steepness(fitted[row]));
    let curvature = played.tr_mul(&steep) + DMatrix::from_diagonal(penalties);
    curvature.try_inverse().expect("the penalties are positive")
}

/// A row for each robot: 1, and then the `most` most telling figures that are published about it.
fn figures(field: &[Row], most: usize) -> DMatrix<f64> {
    let strength = standardised(field.iter().map(|row| log_odds(row.aps)));
    let bend = standardised(strength.iter().map(|it| it * it));
    let references = (0..field[0].references.len()).map(|which| reference(field, which));
    let mut columns = vec![DVector::from_element(field.len(), 1.0), strength];
    columns.extend(references);
    columns.push(bend);
    columns.truncate(1 + most);
    DMatrix::from_columns(&columns)
}

/// What one reference scores against each robot. Where that is unknown, the next stronger robot stands in.
fn reference(field: &[Row], which: usize) -> DVector<f64> {
    let scores = || field.iter().map(|row| row.references[which]);
    let mut latest = scores().flatten().next().unwrap_or_default();
    standardised(scores().map(|score| {
        latest = score.unwrap_or(latest);
        log_odds(latest)
    }))
}

/// The values with a mean of 0 and a standard deviation of 1, so that one penalty suits all slopes.
fn standardised(values: impl Iterator<Item = f64>) -> DVector<f64> {
    let values = DVector::from_vec(values.collect());
    let centred = values.add_scalar(-values.mean());
    let deviation = centred.variance().sqrt();
    centred / deviation.max(1e-6)
}

fn log_odds(percent: f64) -> f64 {
    libm::log((percent + MARGIN) / (100.0 - percent + MARGIN))
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The slope of the logistic function where it has that value.
fn steepness(share: f64) -> f64 {
    share * (1.0 - share)
}
