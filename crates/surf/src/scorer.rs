//! What the waves in the air cost each of many paths.

use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Point, Rules};
use robosurf_predict::Paths;
use robosurf_waves::{Crossings, Span, Trajectory, Wave};

use crate::threat::{Threat, timely_shadows};

/// Half the mean width of a standing tank, over all directions.
const STANDING_RADIUS: f64 = 1.3 * TANK_RADIUS;

/// Scores predicted paths by the precise intersection of each with each [`Threat`].
#[derive(Clone, Debug)]
pub struct PathScorer {
    rules: Rules,
    crossings: Crossings,
    /// The waves that were last scored.
    waves: Vec<Wave>,
    /// For each of those waves, the offsets that hit each path.
    spans: Vec<Option<Span>>,
}

impl PathScorer {
    /// A scorer for one game's hit shape.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            crossings: Crossings::default(),
            waves: Vec::new(),
            spans: Vec::new(),
        }
    }

    /// Adds `weight` times the danger of each of `paths`, which start at `tick`, to its entry in `costs`.
    ///
    /// A path that ends before a wave has passed is taken to stay at its end.
    pub fn add_dangers(
        &mut self,
        threats: &[Threat],
        paths: &Paths,
        tick: u32,
        weight: f64,
        costs: &mut [f64],
    ) {
        self.waves.clear();
        self.spans.clear();
        for threat in threats {
            self.waves.push(*threat.wave());
            self.crossings
                .find(threat.wave(), self.rules, paths, |_| tick);
            let first = self.spans.len();
            let span = |path| span_of(threat.wave(), &self.crossings, paths, path, tick);
            self.spans
                .extend((0..paths.len().min(costs.len())).map(span));
            for (cost, span) in costs.iter_mut().zip(&self.spans[first..]) {
                if let Some(span) = *span {
                    *cost += weight * threat.danger(span);
                }
            }
        }
    }

    /// The danger that the shadows of our `bullet` would take off one of the paths last scored, for a tank now at `place`.
    pub fn cover(&self, threats: &[Threat], path: usize, bullet: &Trajectory, place: Point) -> f64 {
        let mut spared = 0.0;
        for threat in threats {
            if let Some(span) = self.span(threat.wave(), path) {
                timely_shadows(threat.wave(), bullet, place, |shadow| {
                    spared += threat.spared(span, &shadow)
                });
            }
        }
        spared
    }

    fn span(&self, wave: &Wave, path: usize) -> Option<Span> {
        let index = self.waves.iter().position(|scored| scored == wave)?;
        let paths = self.spans.len() / self.waves.len();
        *self.spans[index * paths..][..paths].get(path)?
    }
}

/// The offsets that hit one of `paths`, which starts at tick `start`, given the `crossings` of `wave` with them all.
#[inline]
pub(crate) fn span_of(
    wave: &Wave,
    crossings: &Crossings,
    paths: &Paths,
    path: usize,
    start: u32,
) -> Option<Span> {
    let crossing = crossings.get(path);
    if let Some(crossing) = crossing
        && crossing.last_row < paths.ticks()
    {
        return Some(crossing.span);
    }
    let end = paths.position(path, paths.ticks());
    if wave.has_passed(end, start + paths.ticks() as u32) {
        return None;
    }
    let standing = span_standing_at(wave, end);
    Some(crossing.map_or(standing, |crossing| crossing.span.hull(standing)))
}

/// Roughly, the offsets that hit a tank which stands at `place`.
#[inline]
pub(crate) fn span_standing_at(wave: &Wave, place: Point) -> Span {
    let ray = place - wave.origin();
    let nearness = 1.0 / ray.norm();
    let sine = ray.perp(&wave.axis()) * nearness;
    // The arcsine's first terms, which are closer than the guess that the tank will stay.
    let middle = sine * (1.0 + sine * sine * (1.0 / 6.0 + 0.1 * sine * sine));
    let half_width = STANDING_RADIUS * nearness;
    Span::new(middle - half_width, middle + half_width)
}
