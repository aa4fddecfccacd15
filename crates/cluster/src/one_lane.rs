//! The search for a processor without SIMD, such as WebAssembly that runs as JVM bytecode.
//!
//! There a load from memory costs more than arithmetic does, so the query stays in local variables. Sums run over the
//! axes in the same order as in SIMD, and so have the same bits.

use crate::blocks::Blocks;
use crate::candidates::Candidates;
use crate::groups::Group;
use crate::metric::Metric;
use crate::probe::Probe;
use crate::rows::WIDTH;

/// The inner loops, compiled for one number of dimensions and one kind of distance.
pub(crate) struct Loops<const D: usize> {
    pub blocks: fn(&Probe, &Blocks<D>, u32, &mut Candidates),
    pub points: fn(&Probe, &[&[f32; D]], &[u32], &mut Candidates),
    pub boxes: fn(&Probe, &Group, &mut [f32; WIDTH]),
}

impl<const D: usize> Loops<D> {
    #[inline(always)]
    pub fn new(probe: &Probe) -> Self {
        match probe.is_plain() {
            true => Ruler::<D, true>::LOOPS,
            false => Ruler::<D, false>::LOOPS,
        }
    }
}

/// A loop over axes, cut into loops over four. The compiler unrolls those, but would keep one over all.
macro_rules! unrolled {
    (for $axis:ident in 0..$len:ident $body:block) => {
        unrolled!($axis $len $body 0 4 8 12 16 20 24 28);
        for $axis in 32..$len $body
    };
    ($axis:ident $len:ident $body:block $($first:literal)*) => {
        $(for $axis in $first..$len.min($first + 4) $body)*
    };
}
pub(crate) use unrolled;

/// A copy of the query, which the compiler keeps in local variables. `PLAIN` is as in [`Probe::is_plain`].
struct Ruler<const D: usize, const PLAIN: bool> {
    point: [f32; D],
    weights: [f32; D],
    is_squared: bool,
}

impl<const D: usize, const PLAIN: bool> Ruler<D, PLAIN> {
    const LOOPS: Loops<D> = Loops {
        blocks: Self::offer_blocks,
        points: Self::offer_points,
        boxes: Self::measure_boxes,
    };

    #[inline(always)]
    fn new(probe: &Probe) -> Self {
        let weights = probe.weights.unwrap_or(&[1.0; D]);
        Self {
            point: *probe.coordinates(),
            weights: *weights.first_chunk().expect("a weight an axis"),
            is_squared: !PLAIN && probe.metric == Metric::SquaredEuclidean,
        }
    }

    /// The distance made of the `gap` along each axis, given that axis and the query's coordinate on it.
    #[inline(always)]
    fn distance(&self, gap: impl Fn(usize, f32) -> f32) -> f32 {
        let mut sum = 0.0;
        unrolled!(for axis in 0..D {
            let weight = if PLAIN { 1.0 } else { self.weights[axis] };
            let gap = gap(axis, self.point[axis]) * weight;
            sum += gap.abs() * if self.is_squared { gap.abs() } else { 1.0 };
        });
        sum
    }

    /// Offers `candidates` the newest `len` points.
    #[inline(never)]
    fn offer_blocks(probe: &Probe, blocks: &Blocks<D>, len: u32, candidates: &mut Candidates) {
        let ruler = Self::new(probe);
        for (block, first_age) in blocks.newest(len as usize) {
            let ages = (0..WIDTH).map(|lane| (lane, first_age.wrapping_sub(lane as u32)));
            let ages = ages.filter(|&(_, age)| age < len);
            let distance = |lane| ruler.distance(|axis, value| value - block[axis].0[lane % WIDTH]);
            candidates.offer_each(ages.map(|(lane, age)| (distance(lane), age)));
        }
    }

    /// Offers `candidates` some points, each with its stamp.
    #[inline(never)]
    fn offer_points(
        probe: &Probe,
        points: &[&[f32; D]],
        stamps: &[u32],
        candidates: &mut Candidates,
    ) {
        let (ruler, newest) = (Self::new(probe), probe.newest);
        candidates.offer_each(points.iter().zip(stamps).map(|(point, &stamp)| {
            let distance = ruler.distance(|axis, value| value - point[axis]);
            (distance, newest.wrapping_sub(stamp))
        }));
    }

    #[inline(never)]
    fn measure_boxes(probe: &Probe, group: &Group, distances: &mut [f32; WIDTH]) {
        let (ruler, sides) = (Self::new(probe), &group.boxes.sides[..D]);
        for (lane, distance) in distances.iter_mut().enumerate().take(group.len) {
            *distance = ruler.distance(|axis, value| {
                // `x + |x|` is exactly twice `x` or zero, and needs no branch.
                let [low, high] = &sides[axis];
                let (below, above) = (low.0[lane] - value, value - high.0[lane]);
                0.5 * ((below + below.abs()) + (above + above.abs()))
            });
        }
    }
}
