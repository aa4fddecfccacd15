//! The tree itself: leaves, the groups that hold their boxes, and how both grow and shrink.
//!
//! Groups form a B-tree. A full group is cut in two and gives its parent one more child, so that every leaf lies equally
//! deep and no insert does much work.

use std::collections::VecDeque;
use std::mem;

use crate::boxes::Boxes;
use crate::leaf::Leaf;
use crate::probe::prefetch;
use crate::router::Router;
use crate::rows::WIDTH;
use crate::slot::Slot;

/// A leaf that eviction has thinned to this many points hands them to its neighbours.
const SPARSE: usize = WIDTH / 4;

/// The points that [`Index::insert_batch`] takes.
pub(crate) const BATCH: usize = 16;

/// Leaves, or lower groups, that lie near each other. Between inserts it has fewer than [`WIDTH`].
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub boxes: Boxes,
    pub children: [u32; WIDTH],
    pub len: usize,
    pub holds_leaves: bool,
    /// The root has none.
    slot: Option<Slot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Index {
    pub leaves: Vec<Leaf>,
    pub groups: Vec<Group>,
    pub root: u32,
    router: Router,
    /// The leaf of each point, oldest first. Only an index that evicts keeps them.
    homes: Option<VecDeque<u32>>,
    spare_leaves: Vec<u32>,
    spare_groups: Vec<u32>,
    len: usize,
    newest: u32,
    dimensions: usize,
    /// Scratch for a point on its way between leaves.
    moving: Vec<f32>,
    /// The most pieces that one insert has rearranged in the router.
    #[cfg(test)]
    pub largest_rebuild: usize,
}

impl Index {
    pub fn new(dimensions: usize, evicts: bool) -> Self {
        let mut index = Self {
            leaves: Vec::new(),
            groups: Vec::new(),
            root: 0,
            router: Router::new(),
            homes: evicts.then(VecDeque::new),
            spare_leaves: Vec::new(),
            spare_groups: Vec::new(),
            len: 0,
            // Stamps wrap early in every tree's life, so that wrapping is no rare case.
            newest: u32::MAX - 100,
            dimensions,
            moving: vec![0.0; dimensions],
            #[cfg(test)]
            largest_rebuild: 0,
        };
        let leaf = index.new_leaf();
        index.root = index.new_group(true);
        index.adopt(index.root, leaf);
        index.groups[0].boxes.newest[0] = index.newest;
        index
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn newest(&self) -> u32 {
        self.newest
    }

    /// The most planes that lie above a leaf.
    #[cfg(test)]
    pub fn depth(&self) -> u32 {
        let in_use = (0..self.leaves.len() as u32).filter(|id| !self.spare_leaves.contains(id));
        in_use.map(|id| self.router.depth(id)).max().unwrap_or(0)
    }

    pub fn insert(&mut self, point: &[f32]) {
        let stamp = self.next_stamp();
        self.place(self.router.route(point), point, stamp);
    }

    /// Inserts several points, oldest first. In a large tree an insert mostly waits for memory, and these wait together.
    pub fn insert_batch(&mut self, points: [&[f32]; BATCH]) {
        let ids = self.router.route_together(points);
        // Each stage asks for what the next one reads.
        for id in ids {
            prefetch(&self.leaves[id as usize]);
        }
        for id in ids {
            let group = &self.groups[self.leaves[id as usize].slot.group as usize];
            prefetch(&group.boxes.sides);
            prefetch(&group.slot);
        }
        for id in ids {
            self.prefetch_for_insert(id);
        }
        let leaves = self.router.leaves();
        for (index, (mut id, point)) in ids.into_iter().zip(points).enumerate() {
            let may_have_split = self.router.leaves() != leaves && ids[..index].contains(&id);
            if may_have_split {
                id = self.router.route(point);
            }
            let stamp = self.next_stamp();
            self.place(id, point, stamp);
        }
    }

    #[inline]
    fn prefetch_for_insert(&self, id: u32) {
        let leaf = &self.leaves[id as usize];
        let (free, lane) = (leaf.len % WIDTH, leaf.slot.lane());
        let group = &self.groups[leaf.slot.group as usize];
        prefetch(&leaf.stamps[free]);
        prefetch(&group.boxes.newest[lane]);
        for (vector, sides) in leaf
            .points
            .row(free)
            .iter()
            .zip(group.boxes.sides.row(lane))
        {
            prefetch(vector);
            prefetch(sides);
        }
    }

    #[inline]
    fn next_stamp(&mut self) -> u32 {
        self.newest = self.newest.wrapping_add(1);
        self.len += 1;
        if let Some(homes) = &mut self.homes {
            homes.push_back(0);
        }
        self.newest
    }

    pub fn evict_oldest(&mut self) {
        let home = self.homes.as_mut().and_then(VecDeque::pop_front);
        let id = home.expect("the index evicts, and has a point");
        self.len -= 1;
        let stamp = self.newest.wrapping_sub(self.len as u32);
        let leaf = &mut self.leaves[id as usize];
        let lane = leaf.stamps.iter().position(|&other| other == stamp);
        leaf.take(lane.expect("a point is in its home"), &mut self.moving);

        if leaf.len <= SPARSE && self.router.leaves() > 1 {
            self.dissolve(id);
        } else if leaf.len > 0 {
            // A box that is too large is still right. So one eviction in 4 tightens its leaf's box, one in 16 also
            // the box above that, and so on.
            let levels = stamp.trailing_zeros() / 2;
            let slot = leaf.slot;
            self.tighten(slot, levels);
        }
    }

    /// Puts a point in the leaf `id`.
    #[inline]
    fn place(&mut self, id: u32, point: &[f32], stamp: u32) {
        let leaf = &mut self.leaves[id as usize];
        leaf.push(point, stamp);
        let is_full = leaf.len == WIDTH;

        // A point that is inside one box is inside all those above it.
        let mut may_be_outside = true;
        let mut above = Some(leaf.slot);
        while let Some(slot) = above {
            let group = &mut self.groups[slot.group as usize];
            if may_be_outside {
                may_be_outside = group.boxes.stretch(slot.lane(), point);
            }
            group.boxes.note_stamp(slot.lane(), stamp);
            above = group.slot;
        }

        self.set_home(stamp, id);
        if is_full {
            self.split_leaf(id);
        }
    }

    #[inline]
    fn set_home(&mut self, stamp: u32, leaf: u32) {
        if let Some(homes) = &mut self.homes {
            let age = self.newest.wrapping_sub(stamp) as usize;
            homes[self.len - 1 - age] = leaf;
        }
    }

    #[inline(never)]
    fn split_leaf(&mut self, id: u32) {
        let upper_id = self.new_leaf();
        let both = self
            .leaves
            .get_disjoint_mut([id as usize, upper_id as usize]);
        let [leaf, upper] = both.expect("the upper leaf is new");
        let plane = leaf.split(upper, self.newest);
        let slot = leaf.slot;
        for lane in 0..upper.len {
            self.set_home(self.leaves[upper_id as usize].stamps[lane], upper_id);
        }
        self.fit(slot);
        self.adopt(slot.group, upper_id);
        self.split_if_full(slot.group);

        self.router.split(id, plane, upper_id);
        let centre = |leaf: u32, axis| {
            let slot = self.leaves[leaf as usize].slot;
            let boxes = &self.groups[slot.group as usize].boxes;
            boxes.centre(slot.lane(), axis)
        };
        let _pieces = self.router.rebalance(id, self.dimensions, &centre);
        #[cfg(test)]
        {
            self.largest_rebuild = self.largest_rebuild.max(_pieces);
        }
    }

    fn split_if_full(&mut self, id: u32) {
        let group = &self.groups[id as usize];
        if group.len < WIDTH {
            return;
        }
        let (children, holds_leaves) = (group.children, group.holds_leaves);
        let mut cut = group.boxes.cleanest_cut();
        let upper = self.new_group(holds_leaves);
        let going_up = &mut cut.lanes[cut.at..];
        // From the last lane down, so that the child that fills a gap is one that stays.
        going_up.sort_unstable();
        for &lane in going_up.iter().rev() {
            self.vacate(Slot::new(id, lane));
            self.adopt(upper, children[lane]);
        }

        if id == self.root {
            self.root = self.new_group(false);
            self.adopt(self.root, id);
        }
        let slot = self.groups[id as usize].slot.expect("it is not the root");
        self.fit(slot);
        self.adopt(slot.group, upper);
        self.split_if_full(slot.group);
    }

    /// Removes a leaf, and places its points anew.
    fn dissolve(&mut self, id: u32) {
        self.router.remove(id);
        let mut slot = self.leaves[id as usize].slot;
        loop {
            self.vacate(slot);
            let group = &self.groups[slot.group as usize];
            let Some(above) = group.slot else { break };
            if group.len > 0 {
                self.fit(above);
                break;
            }
            self.spare_groups.push(slot.group);
            slot = above;
        }

        let mut point = mem::take(&mut self.moving);
        while let Some(last) = self.leaves[id as usize].len.checked_sub(1) {
            let stamp = self.leaves[id as usize].take(last, &mut point);
            self.place(self.router.route(&point), &point, stamp);
        }
        self.moving = point;
        self.spare_leaves.push(id);
    }

    /// Gives `child` the first free slot of a group.
    fn adopt(&mut self, id: u32, child: u32) {
        let group = &mut self.groups[id as usize];
        let slot = Slot::new(id, group.len);
        group.len += 1;
        self.put(child, slot);
        self.fit(slot);
    }

    /// Empties a slot, and moves the group's last child into it.
    fn vacate(&mut self, slot: Slot) {
        let group = &mut self.groups[slot.group as usize];
        group.len -= 1;
        group.boxes.shift(group.len, slot.lane());
        let last = group.children[group.len];
        self.put(last, slot);
    }

    fn put(&mut self, child: u32, slot: Slot) {
        let group = &mut self.groups[slot.group as usize];
        group.children[slot.lane()] = child;
        if group.holds_leaves {
            self.leaves[child as usize].slot = slot;
        } else {
            self.groups[child as usize].slot = Some(slot);
        }
    }

    /// Makes the box in `slot` the tightest around its child.
    fn fit(&mut self, slot: Slot) {
        let id = slot.group as usize;
        let group = &mut self.groups[id];
        let child = group.children[slot.lane()] as usize;
        if group.holds_leaves {
            group.boxes.fit_leaf(slot.lane(), &self.leaves[child]);
        } else {
            let both = self.groups.get_disjoint_mut([id, child]);
            let [group, child] = both.expect("a group is not its own child");
            group.boxes.fit_boxes(slot.lane(), &child.boxes, child.len);
        }
    }

    /// Fits up to `levels` boxes, from `slot` upwards.
    fn tighten(&mut self, mut slot: Slot, levels: u32) {
        for _ in 0..levels {
            self.fit(slot);
            match self.groups[slot.group as usize].slot {
                Some(above) => slot = above,
                None => return,
            }
        }
    }

    fn new_leaf(&mut self) -> u32 {
        self.spare_leaves.pop().unwrap_or_else(|| {
            self.leaves.push(Leaf::new(self.dimensions));
            self.leaves.len() as u32 - 1
        })
    }

    fn new_group(&mut self, holds_leaves: bool) -> u32 {
        if let Some(id) = self.spare_groups.pop() {
            let group = &mut self.groups[id as usize];
            group.holds_leaves = holds_leaves;
            group.slot = None;
            return id;
        }
        self.groups.push(Group {
            boxes: Boxes::new(self.dimensions),
            children: [0; WIDTH],
            len: 0,
            holds_leaves,
            slot: None,
        });
        self.groups.len() as u32 - 1
    }
}
