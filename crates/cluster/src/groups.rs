//! The boxes of the leaves, in groups, and those of the groups in higher ones.
//!
//! Groups form a B-tree. A full group is cut in two and gives its parent one more child, so that every leaf lies equally
//! deep and no insert does much work.

use crate::boxes::{Bounds, Boxes};
use crate::rows::WIDTH;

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

/// Where a leaf or a group has its box: in a lane of the group above it.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    group: usize,
    lane: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    pub all: Vec<Group>,
    pub root: usize,
    spare: Vec<usize>,
    slot_of_leaf: Vec<Slot>,
    dimensions: usize,
}

impl Groups {
    /// Holds leaf 0, with an empty box.
    pub fn new(dimensions: usize) -> Self {
        let mut groups = Self {
            all: Vec::new(),
            root: 0,
            spare: Vec::new(),
            slot_of_leaf: vec![Slot::default()],
            dimensions,
        };
        groups.root = groups.new_group(true);
        groups.adopt(groups.root, 0);
        groups
    }

    /// Tells the boxes above a leaf of its new point, which may lie `outside` the leaf's own box, and so outside any.
    #[inline(never)]
    pub fn note_point(&mut self, leaf: u32, point: &[f32], stamp: u32, outside: bool) {
        let mut above = Some(self.slot_of_leaf[leaf as usize]);
        while let Some(Slot { group, lane }) = above {
            let group = &mut self.all[group];
            if outside {
                group.boxes.stretch(lane, point);
            }
            group.boxes.note_stamp(lane, stamp);
            above = group.slot;
        }
    }

    /// Gives a leaf that has lost points a smaller box, and fits every box above it.
    pub fn shrink(&mut self, leaf: u32, bounds: Bounds) {
        let slot = self.slot_of_leaf[leaf as usize];
        self.all[slot.group].boxes.fit_leaf(slot.lane, bounds);
        self.fit_upwards(slot.group);
    }

    /// Gives a leaf that was split its new box, and puts the new leaf `upper` beside it.
    pub fn split(&mut self, leaf: u32, bounds: Bounds, upper: u32, upper_bounds: Bounds) {
        let Slot { group, lane } = self.slot_of_leaf[leaf as usize];
        if upper as usize == self.slot_of_leaf.len() {
            self.slot_of_leaf.push(Slot::default());
        }
        let upper_lane = self.adopt(group, upper);
        self.all[group].boxes.fit_leaf(lane, bounds);
        self.all[group].boxes.fit_leaf(upper_lane, upper_bounds);
        self.split_if_full(group);
    }

    /// Removes a leaf, which is not the only one, and any groups that this leaves empty.
    pub fn remove(&mut self, leaf: u32) {
        let mut slot = self.slot_of_leaf[leaf as usize];
        self.vacate(slot);
        while self.all[slot.group].len == 0 {
            self.spare.push(slot.group);
            slot = self.all[slot.group]
                .slot
                .expect("the root has another leaf");
            self.vacate(slot);
        }
        self.fit_upwards(slot.group);
    }

    fn split_if_full(&mut self, id: usize) {
        if self.all[id].len < WIDTH {
            return;
        }
        let full = self.all[id].clone();
        let mut cut = full.boxes.cleanest_cut();
        let upper = self.new_group(full.holds_leaves);
        let going_up = &mut cut.lanes[cut.at..];
        // From the last lane down, so that the child that fills a gap is one that stays.
        going_up.sort_unstable();
        for &lane in going_up.iter().rev() {
            self.vacate(Slot { group: id, lane });
            let new_lane = self.adopt(upper, full.children[lane]);
            self.all[upper]
                .boxes
                .fit_boxes(new_lane, &full.boxes, lane..lane + 1);
        }

        if id == self.root {
            self.root = self.new_group(false);
            self.adopt(self.root, id as u32);
        }
        let parent = self.all[id].slot.expect("it is not the root").group;
        self.adopt(parent, upper as u32);
        self.fit_upwards(upper);
        self.fit_upwards(id);
        self.split_if_full(parent);
    }

    /// Gives `child` the first free lane of a group, and returns that.
    fn adopt(&mut self, group: usize, child: u32) -> usize {
        let lane = self.all[group].len;
        self.all[group].len += 1;
        self.put(child, Slot { group, lane });
        lane
    }

    /// Empties a slot, and moves the group's last child into it.
    fn vacate(&mut self, slot: Slot) {
        let group = &mut self.all[slot.group];
        group.len -= 1;
        group.boxes.shift(group.len, slot.lane);
        let last = group.children[group.len];
        self.put(last, slot);
    }

    fn put(&mut self, child: u32, slot: Slot) {
        let group = &mut self.all[slot.group];
        group.children[slot.lane] = child;
        if group.holds_leaves {
            self.slot_of_leaf[child as usize] = slot;
        } else {
            self.all[child as usize].slot = Some(slot);
        }
    }

    /// Makes the box of a group, and every box above it, the tightest around its children.
    fn fit_upwards(&mut self, mut id: usize) {
        while let Some(slot) = self.all[id].slot {
            let both = self.all.get_disjoint_mut([slot.group, id]);
            let [parent, group] = both.expect("a group is not its own child");
            parent
                .boxes
                .fit_boxes(slot.lane, &group.boxes, 0..group.len);
            id = slot.group;
        }
    }

    fn new_group(&mut self, holds_leaves: bool) -> usize {
        if let Some(id) = self.spare.pop() {
            (self.all[id].holds_leaves, self.all[id].slot) = (holds_leaves, None);
            return id;
        }
        self.all.push(Group {
            boxes: Boxes::new(self.dimensions),
            children: [0; WIDTH],
            len: 0,
            holds_leaves,
            slot: None,
        });
        self.all.len() - 1
    }
}
