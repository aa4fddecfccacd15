//! The exact distances to points that lie scattered over the leaves.
//!
//! Each is summed axis by axis, as a scan does, and so has the same bits.

use fearless_simd::{dispatch, f32x4, f32x8, prelude::*, u32x8};

use crate::candidates::{Candidates, MOST_OFFERED};
use crate::lanes::Lanes;
use crate::leaf::Leaf;
use crate::metric::Metric;
use crate::one_lane::Loops;
use crate::probe::{Probe, prefetch};
use crate::rows::{LANES, QUAD};
use crate::sketch::STRIP;

/// Points that wait to be measured together, so that their waits for memory overlap.
pub(crate) struct Queue<'a, const D: usize> {
    points: [&'a [f32; D]; MOST_OFFERED],
    stamps: [u32; MOST_OFFERED],
    len: usize,
}

impl<'a, const D: usize> Queue<'a, D> {
    #[inline(never)]
    pub fn new(probe: &'a Probe) -> Self {
        Self {
            points: [probe.coordinates(); MOST_OFFERED],
            stamps: [0; MOST_OFFERED],
            len: 0,
        }
    }

    /// Whether another strip's points might not fit.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len + STRIP > MOST_OFFERED
    }

    /// Adds a point from a strip of a leaf for each bit of `lanes`.
    #[inline(always)]
    pub fn add(&mut self, leaf: &'a Leaf<D>, strip: usize, mut lanes: u64) {
        let points: &[_; STRIP] = &leaf.contents.points.as_chunks().0[strip];
        let stamps: &[_; STRIP] = &leaf.contents.stamps.as_chunks().0[strip];
        let mut len = self.len;
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            (self.points[len], self.stamps[len]) = (&points[lane], stamps[lane]);
            prefetch(&points[lane][D / 2]);
            len += 1;
            lanes &= lanes - 1;
        }
        self.len = len;
    }

    /// Offers `candidates` all its points, which leaves it empty.
    #[inline(never)]
    pub fn measure(&mut self, lanes: Lanes, probe: &Probe, candidates: &mut Candidates) {
        let points = &self.points[..self.len];
        match lanes.simd() {
            Some(level) => dispatch!(level, simd => match probe.is_plain() {
                true => self.offer::<_, true>(simd, probe, candidates),
                false => self.offer::<_, false>(simd, probe, candidates),
            }),
            None => (Loops::new(probe).points)(probe, points, &self.stamps, candidates),
        }
        self.len = 0;
    }

    /// `PLAIN` is as in [`Probe::is_plain`].
    #[inline(always)]
    fn offer<S: Simd, const PLAIN: bool>(&self, simd: S, probe: &Probe, to: &mut Candidates) {
        let (newest, vacant) = (
            u32x8::splat(simd, probe.newest),
            f32x8::splat(simd, f32::NAN),
        );
        let mut places = u32x8::from_fn(simd, |lane| lane as u32);
        for row in 0..self.len.div_ceil(LANES) {
            let distances = distances::<S, D, PLAIN>(simd, probe, &self.points.as_chunks().0[row]);
            let ages = newest - u32x8::load_array(simd, self.stamps.as_chunks().0[row]);
            let is_used = places.simd_lt(self.len as u32);
            to.offer_rows([(is_used.select(distances, vacant), ages)]);
            places += LANES as u32;
        }
    }
}

#[inline(always)]
fn distances<S: Simd, const D: usize, const PLAIN: bool>(
    simd: S,
    probe: &Probe,
    points: &[&[f32; D]; LANES],
) -> f32x8<S> {
    let weights = probe.weights.and_then(<[f32]>::first_chunk::<D>);
    let is_squared = !PLAIN && probe.metric == Metric::SquaredEuclidean;
    let mut sums = f32x8::splat(simd, 0.0);
    for next in (0..D).step_by(QUAD) {
        // The last four axes may overlap those before.
        let first = next.min(D.saturating_sub(QUAD));
        // Two points share each vector.
        let mut terms = [two_quads(simd, [probe.coordinates::<D>(); 2], first); QUAD];
        for (term, &pair) in terms.iter_mut().zip(points.as_chunks().0) {
            *term -= two_quads(simd, pair, first);
            if !PLAIN && let Some(weights) = weights {
                *term *= two_quads(simd, [weights; 2], first);
            }
            *term = term.abs();
            if is_squared {
                *term *= *term;
            }
        }
        // Parting even lanes from odd ones twice gives a vector for each axis.
        for _ in 0..2 {
            let [a, b, c, d] = terms;
            let ((a, b), (c, d)) = (a.deinterleave(b), c.deinterleave(d));
            terms = [a, c, b, d];
        }
        for (axis, term) in (first..).zip(terms) {
            if (next..D).contains(&axis) {
                sums += term;
            }
        }
    }
    sums
}

/// The four axes from `first` on, of two points. Zeros stand for those that there are not.
#[inline(always)]
fn two_quads<S: Simd, const D: usize>(simd: S, points: [&[f32; D]; 2], first: usize) -> f32x8<S> {
    let (mut quads, len) = ([[0.0; QUAD]; 2], QUAD.min(D));
    for (quad, point) in quads.iter_mut().zip(points) {
        quad[..len].copy_from_slice(&point[first..][..len]);
    }
    f32x4::load_array(simd, quads[0]).combine(f32x4::load_array(simd, quads[1]))
}
