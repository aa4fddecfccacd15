//! The tree itself: its leaves, and how they fill, split and empty.

use std::collections::VecDeque;

use crate::groups::Groups;
use crate::leaf::{CAPACITY, Leaf};
use crate::router::Router;
use crate::scale::Scale;
use crate::stamp;

/// A leaf that eviction has thinned to this many points hands them to its neighbours.
const SPARSE: usize = CAPACITY / 4;
/// A leaf's box is fitted again when this many points have left it.
const REMOVED_BEFORE_FITTING: u32 = CAPACITY as u32 / 8;

#[derive(Clone, Debug)]
pub(crate) struct Index<const D: usize> {
    pub leaves: Vec<Leaf<D>>,
    pub groups: Groups,
    pub scale: Scale,
    /// The stamp of the latest point.
    pub newest: u32,
    pub len: usize,
    pub router: Router,
    /// The leaf of each point, oldest first. Only an index that evicts keeps them.
    homes: Option<VecDeque<u32>>,
    pub spare_leaves: Vec<u32>,
    /// So many of the first leaves may still be drawn to an earlier scale. Each insert mends one.
    outdated: usize,
}

impl<const D: usize> Index<D> {
    pub fn new(evicts: bool) -> Self {
        Self {
            leaves: vec![Leaf::new()],
            groups: Groups::new(D),
            scale: Scale::default(),
            newest: stamp::BEFORE_THE_FIRST,
            len: 0,
            router: Router::new(),
            homes: evicts.then(VecDeque::new),
            spare_leaves: Vec::new(),
            outdated: 0,
        }
    }

    #[inline(never)]
    pub fn insert(&mut self, point: &[f32; D]) {
        let id = self.router.route(point);
        self.newest = self.newest.wrapping_add(1);
        self.len += 1;
        if let Some(homes) = &mut self.homes {
            homes.push_back(id);
        }
        self.place(id, point, self.newest);
        if self.outdated > 0 {
            self.outdated -= 1;
            self.leaves[self.outdated].redraw(self.scale.steps_in_a_unit);
        }
    }

    #[inline(never)]
    pub fn evict_oldest(&mut self) {
        let home = self.homes.as_mut().and_then(VecDeque::pop_front);
        let id = home.expect("the index evicts, and has a point");
        self.len -= 1;
        let leaf = &mut self.leaves[id as usize];
        leaf.remove(self.newest.wrapping_sub(self.len as u32));
        if leaf.len <= SPARSE && self.router.leaves() > 1 {
            self.dissolve(id);
        } else if leaf.removed >= REMOVED_BEFORE_FITTING {
            leaf.fit();
            self.groups.shrink(id, leaf.bounds());
            self.review_scale(id);
        }
    }

    /// Puts a point in the leaf `id`, which is its home.
    #[inline(never)]
    fn place(&mut self, id: u32, point: &[f32; D], stamp: u32) {
        let leaf = &mut self.leaves[id as usize];
        let was_outside = leaf.push(point, stamp);
        self.groups.note_point(id, point, stamp, was_outside);
        if leaf.len == CAPACITY {
            self.split_leaf(id);
        }
    }

    fn set_home(&mut self, stamp: u32, leaf: u32) {
        if let Some(homes) = &mut self.homes {
            homes[self.len - 1 - self.newest.wrapping_sub(stamp) as usize] = leaf;
        }
    }

    /// Lets the scale learn from a leaf whose box fits it well.
    fn review_scale(&mut self, id: u32) {
        self.scale.note(self.leaves[id as usize].size(), D);
        if self.outdated == 0 && self.scale.adapt() {
            self.outdated = self.leaves.len();
        }
    }

    #[inline(never)]
    fn split_leaf(&mut self, id: u32) {
        self.review_scale(id);
        let upper_id = self.spare_leaves.pop().unwrap_or_else(|| {
            self.leaves.push(Leaf::new());
            self.leaves.len() as u32 - 1
        });
        let both = (self.leaves).get_disjoint_mut([id as usize, upper_id as usize]);
        let [leaf, upper] = both.expect("the upper leaf is new");
        let plane = leaf.split(upper, self.newest);
        for half in [&mut *leaf, upper] {
            half.fit();
            half.redraw(self.scale.steps_in_a_unit);
        }
        (self.groups).split(id, leaf.bounds(), upper_id, upper.bounds());
        for lane in 0..upper.len {
            self.set_home(self.leaves[upper_id as usize].point(lane).1, upper_id);
        }

        self.router.split(id, plane, upper_id);
        let centre = |leaf: u32, axis| self.leaves[leaf as usize].centre(axis);
        self.router.rebalance(id, D, &centre);
    }

    /// Removes a leaf, and places its points anew.
    #[inline(never)]
    fn dissolve(&mut self, id: u32) {
        self.router.remove(id);
        self.groups.remove(id);
        for lane in 0..self.leaves[id as usize].len {
            let (point, stamp) = self.leaves[id as usize].point(lane);
            let home = self.router.route(&point);
            self.set_home(stamp, home);
            self.place(home, &point, stamp);
        }
        self.spare_leaves.push(id);
    }
}
