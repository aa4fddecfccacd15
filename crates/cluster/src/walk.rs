//! The walk through the groups, which finds the leaves that a search must look into.
//!
//! It first dives for the few nearest leaves, which give the search a bound. Then it lists the others within that.

use crate::groups::{Group, Groups};
use crate::key::Key;
use crate::lanes::{Lanes, vectorised};
use crate::order::Order;
use crate::rows::WIDTH;

/// Room for this many groups is made at once, so that an unusually long walk does not allocate.
const USUALLY_OPENED: usize = 256;

/// The groups as one query sees them.
pub(crate) struct View<'a> {
    pub lanes: Lanes,
    pub groups: &'a Groups,
    /// The stamp whose age is 0.
    pub newest: u32,
    /// Writes the distance to each box of a group.
    pub measure: &'a dyn Fn(&Group, &mut [f32; WIDTH]),
}

/// Room for a walk to work in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    /// Each group that has been measured, with the children that are yet to be visited.
    opened: Vec<Order>,
    leaves: Vec<u32>,
}

impl Walk {
    /// Starts anew, and finds the `wanted` nearest leaves, or all there are.
    #[inline(never)]
    pub fn dive(&mut self, view: &View, wanted: usize) -> &[u32] {
        let room = view.groups.all.len().min(USUALLY_OPENED);
        self.opened.clear();
        self.opened.reserve(room);
        self.leaves.clear();
        self.leaves.reserve(room * WIDTH);

        self.opened.push(Order::new(view, view.groups.root));
        while self.leaves.len() < wanted
            && let Some(order) = nearest(&mut self.opened)
            && let Some(lane) = order.take_nearest(view.lanes)
        {
            let group = &view.groups.all[order.group];
            self.visit(view, group, lane);
        }
        &self.leaves
    }

    /// Finds the other leaves that may hold a point within `bound`.
    #[inline(never)]
    pub fn list(&mut self, view: &View, bound: Key) -> &[u32] {
        self.leaves.clear();
        vectorised!(view.lanes, {
            let mut place = 0;
            while let Some(order) = self.opened.get_mut(place) {
                let group = &view.groups.all[order.group];
                let mut lanes = order.take_within(bound.distance());
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize % WIDTH;
                    lanes &= lanes - 1;
                    let age = view.newest.wrapping_sub(group.boxes.newest[lane]);
                    if Key::new(self.opened[place].distances[lane], age) <= bound {
                        self.visit(view, group, lane);
                    }
                }
                place += 1;
            }
        });
        &self.leaves
    }

    /// Notes a leaf, or opens a group.
    #[inline(always)]
    fn visit(&mut self, view: &View, group: &Group, lane: usize) {
        let child = group.children[lane];
        match group.holds_leaves {
            true => self.leaves.push(child),
            false => self.opened.push(Order::new(view, child as usize)),
        }
    }
}

/// The group whose next child is nearest. With its place in its key, it is found without a branch.
#[inline(always)]
fn nearest(opened: &mut [Order]) -> Option<&mut Order> {
    let keys = (opened.iter().zip(0..)).map(|(order, place)| u64::from(order.least) << 32 | place);
    opened.get_mut(keys.min()? as u32 as usize)
}
