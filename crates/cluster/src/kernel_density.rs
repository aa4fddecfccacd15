//! The peak of a kernel density estimate.

use fearless_simd::dispatch;
use robosurf_stats::Kernel;

use crate::lanes::Lanes;
use crate::{Error, Peak};

/// Finds the sample at which the bumps of all samples pile highest. Keep it, and it stops allocating.
///
/// It takes `k²` steps, in SIMD and in `f32`, which suits the few hundred neighbours of a query.
///
/// ```
/// use robosurf_cluster::{Kernel, KernelDensity};
///
/// // Three light samples close together outweigh a heavy one alone.
/// let samples = [(-0.8, 2.0), (0.4, 1.0), (0.5, 1.0), (0.6, 1.0)];
/// let peak = KernelDensity::new(Kernel::Triangular).peak(samples, 0.5)?;
/// assert_eq!(peak.position, 0.5);
/// # Ok::<(), robosurf_cluster::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KernelDensity {
    kernel: Kernel,
    samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    position: f64,
    /// The position in bandwidths.
    scaled: f32,
    weight: f32,
}

/// Places whose densities are summed side by side, in registers.
const SIMD_BATCH: usize = 32;
/// Without SIMD: few enough to stay in registers, and enough to share each load of a sample.
const ONE_LANE_BATCH: usize = 4;

impl KernelDensity {
    /// An estimator with bumps of the shape `kernel`.
    pub fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            samples: Vec::new(),
        }
    }

    /// The densest of the samples, each given as `(position, weight)`. Of equals the first wins.
    pub fn peak(
        &mut self,
        samples: impl IntoIterator<Item = (f64, f64)>,
        bandwidth: f64,
    ) -> Result<Peak, Error> {
        if bandwidth.is_nan() || bandwidth < 1e-30 {
            return Err(Error::Bandwidth(bandwidth));
        }
        self.samples.clear();
        for (index, (position, weight)) in samples.into_iter().enumerate() {
            let sample = Sample {
                position,
                scaled: (position / bandwidth) as f32,
                weight: weight as f32,
            };
            if !(sample.scaled.is_finite() && sample.weight.is_finite()) {
                return Err(Error::Sample(index));
            }
            self.samples.push(sample);
        }
        self.densest(Lanes::default()).ok_or(Error::NoSamples)
    }

    pub(crate) fn densest(&self, lanes: Lanes) -> Option<Peak> {
        match lanes.simd() {
            Some(level) => dispatch!(level, _ => self.densest_by::<SIMD_BATCH>()),
            None => self.densest_by::<ONE_LANE_BATCH>(),
        }
    }

    /// Naming each kernel lets the compiler make a loop for it alone.
    #[inline(always)]
    fn densest_by<const BATCH: usize>(&self) -> Option<Peak> {
        match self.kernel {
            Kernel::Triangular => densest::<BATCH>(&self.samples, Kernel::Triangular),
            Kernel::Epanechnikov => densest::<BATCH>(&self.samples, Kernel::Epanechnikov),
            Kernel::Biweight => densest::<BATCH>(&self.samples, Kernel::Biweight),
            Kernel::Cauchy => densest::<BATCH>(&self.samples, Kernel::Cauchy),
        }
    }
}

#[inline(always)]
fn densest<const BATCH: usize>(samples: &[Sample], kernel: Kernel) -> Option<Peak> {
    let mut best = None::<Peak>;
    for batch in samples.chunks(BATCH) {
        let (mut places, mut densities) = ([0.0; BATCH], [0.0; BATCH]);
        places
            .iter_mut()
            .zip(batch)
            .for_each(|(place, sample)| *place = sample.scaled);
        for sample in samples {
            for lane in 0..BATCH {
                densities[lane] += sample.weight * kernel.at(places[lane] - sample.scaled);
            }
        }
        for (sample, density) in batch.iter().zip(densities.map(f64::from)) {
            if best.is_none_or(|best| density > best.density) {
                best = Some(Peak {
                    position: sample.position,
                    density,
                });
            }
        }
    }
    best
}
