//! The search within leaves: their sketches sift the points, and only those that pass are measured.
//!
//! At first there is no bound to sift by. Then the sketches tell which `k` points seem nearest, and measuring those
//! gives a bound that is nearly final.

use fearless_simd::dispatch;

use crate::candidates::Candidates;
use crate::gauge::Gauge;
use crate::index::Index;
use crate::key::Key;
use crate::lanes::Lanes;
use crate::measure::Queue;
use crate::probe::Probe;
use crate::sketch::{Gaps, STRIP, Sketch};

/// One strip's points in the sieve.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tray {
    gaps: Gaps,
    /// A bit for each point that has not passed yet, and for each of those that is within the latest limit.
    left: u64,
    marked: u64,
    leaf: usize,
    strip: usize,
}

/// One query's way through the leaves.
pub(crate) struct Sieve<'a, const D: usize> {
    pub lanes: Lanes,
    pub index: &'a Index<D>,
    pub probe: &'a Probe<'a>,
    pub gauge: &'a Gauge<D>,
    pub queue: &'a mut Queue<'a, D>,
    pub candidates: &'a mut Candidates,
    /// How many points have passed.
    pub passed: usize,
}

impl<const D: usize> Sieve<'_, D> {
    /// Offers the candidates every point of these leaves that can be within their bound.
    #[inline(never)]
    pub fn sift(&mut self, leaves: &[u32], trays: &mut [Tray]) {
        let filled = self.fill(leaves, trays);
        let (trays, mut guess) = (&mut trays[..filled], None);
        if self.candidates.bound() == Key::FARTHEST {
            // With the usual slack on top, the bound's own limit seldom lets any more pass.
            let limit = guess_limit(trays, self.lanes, self.probe.k);
            let limit = limit.saturating_add(self.gauge.usual_slack());
            self.pass(trays, limit);
            guess = Some(limit);
        }
        let limit = self.gauge.limit(self.candidates.bound().distance());
        if guess < Some(limit) {
            self.pass(trays, limit);
        }
    }

    /// Fills a tray for each strip of these leaves, and counts them.
    #[inline(never)]
    fn fill(&self, leaves: &[u32], trays: &mut [Tray]) -> usize {
        let (Gauge { query, shares, .. }, metric) = (self.gauge, self.probe.metric);
        let Some(level) = self.lanes.simd() else {
            let (words, bound) = (query.words(), self.candidates.bound());
            let limit = self.gauge.limit(bound.distance());
            return self.fill_by(leaves, trays, |sketch, len, gaps| {
                sketch.gaps_by_words(&words, len, limit, gaps)
            });
        };
        dispatch!(level, simd => match (*query, shares) {
            (query, None) => self.fill_by(leaves, trays, #[inline(always)] |sketch, _, gaps| {
                *gaps = sketch.gaps_in_simd(simd, &query);
            }),
            (query, Some(shares)) => self.fill_by(leaves, trays, #[inline(always)] |sketch, _, gaps| {
                *gaps = sketch.weighed_gaps(simd, &query, shares, metric);
            }),
        })
    }

    /// `find_gaps` is told how many points a strip has.
    #[inline(always)]
    fn fill_by(
        &self,
        leaves: &[u32],
        trays: &mut [Tray],
        find_gaps: impl Fn(&Sketch<D>, usize, &mut Gaps),
    ) -> usize {
        let mut filled = 0;
        for &id in leaves {
            let leaf = &self.index.leaves[id as usize];
            for strip in 0..leaf.len.div_ceil(STRIP) {
                let (tray, len) = (&mut trays[filled], STRIP.min(leaf.len - strip * STRIP));
                (tray.leaf, tray.strip) = (id as usize, strip);
                tray.left = u64::MAX >> (STRIP - len);
                if leaf.scale == self.index.scale.steps_in_a_unit {
                    find_gaps(&leaf.contents.sketches[strip], len, &mut tray.gaps);
                } else {
                    // An outdated sketch tells nothing, so all its points pass.
                    tray.gaps = Gaps::default();
                }
                filled += 1;
            }
        }
        filled
    }

    /// Measures the points within `limit` that have not passed before.
    #[inline(never)]
    fn pass(&mut self, trays: &mut [Tray], limit: u8) {
        self.passed += mark(trays, self.lanes, limit);
        for tray in trays {
            tray.left ^= tray.marked;
            self.queue
                .add(&self.index.leaves[tray.leaf], tray.strip, tray.marked);
            if self.queue.is_full() {
                self.queue.measure(self.lanes, self.probe, self.candidates);
            }
        }
        self.queue.measure(self.lanes, self.probe, self.candidates);
        self.candidates.tighten();
    }
}

/// Marks the points that are left within `limit`, and counts them.
#[inline(never)]
fn mark(trays: &mut [Tray], lanes: Lanes, limit: u8) -> usize {
    let mark = |tray: &mut Tray, within: u64| {
        tray.marked = within & tray.left;
        tray.marked.count_ones() as usize
    };
    let mut count = 0;
    match lanes.simd() {
        Some(level) => dispatch!(level, simd => for tray in trays {
            count += mark(tray, tray.gaps.within_in_simd(simd, limit));
        }),
        None => {
            for tray in trays {
                count += mark(tray, tray.gaps.within_by_words(limit));
            }
        }
    }
    count
}

/// A limit within which there are `k` points and few more, found by halving. A bad guess only costs time.
fn guess_limit(trays: &mut [Tray], lanes: Lanes, k: usize) -> u8 {
    let (mut low, mut high) = (0, if lanes.simd().is_some() { 255 } else { 127u8 });
    while low < high {
        let limit = low.midpoint(high);
        match mark(trays, lanes, limit).checked_sub(k) {
            None => low = limit + 1,
            Some(more) if more > k / 5 + 6 => high = limit,
            Some(_) => return limit,
        }
    }
    high
}
