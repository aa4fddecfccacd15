//! A few seconds of one layer of one bot: the unit in which drawings are compressed and thinned out.

use std::mem;

use robosurf_api::BotId;

use crate::tape::{Tape, deflate, take_count};

/// The ticks in a clip.
pub(crate) const TICKS: u32 = u128::BITS;
/// The most bytes that a clip takes in the page besides its tape.
const OVERHEAD: usize = 32;

/// Which clip it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub round: u32,
    /// The first tick, divided by [`TICKS`].
    pub window: u32,
    pub bot: BotId,
    pub layer: usize,
}

/// The drawings that are kept of a clip, each as its tick in the clip and its marks. Larger clips sort later.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clip {
    /// The bytes that it takes in the page.
    pub size: usize,
    pub place: Place,
    /// One tick in this many is kept.
    pub stride: u32,
    /// A bit for each tick that is kept as well, because of a hit.
    keys: u128,
    pub deflated: Box<[u8]>,
}

impl Clip {
    /// Keeps one of `drawings` in `stride`, which is at most [`TICKS`].
    pub fn new<'a>(place: Place, stride: u32, keys: u128, drawings: impl Iterator<Item = (usize, &'a [u8])>) -> Self {
        let keys = if stride < TICKS { keys } else { 0 };
        let mut tape = Tape::default();
        for (tick, marks) in drawings.filter(|(tick, _)| tick % stride as usize == 0 || keys >> tick & 1 == 1) {
            tape.count(tick);
            tape.bytes(marks);
        }
        let deflated = deflate(&tape.0);
        Self { size: deflated.len().div_ceil(3) * 4 + OVERHEAD, place, stride, keys, deflated }
    }

    /// This clip with half as many drawings, or nothing if it is down to one.
    pub fn thinned(&self) -> Option<Self> {
        (self.stride < TICKS).then(|| {
            let tape = miniz_oxide::inflate::decompress_to_vec_zlib(&self.deflated).expect("it was deflated here");
            let mut rest = &tape[..];
            let drawings = std::iter::from_fn(|| {
                (!rest.is_empty()).then(|| {
                    let (tick, length) = (take_count(&mut rest), take_count(&mut rest));
                    let (marks, after) = mem::take(&mut rest).split_at(length);
                    rest = after;
                    (tick, marks)
                })
            });
            Self::new(self.place, self.stride * 2, self.keys, drawings)
        })
    }
}
