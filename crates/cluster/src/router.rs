//! The binary tree of splitting planes, which chooses the leaf for a new point.
//!
//! Queries go by bounding boxes and never look at a plane. A plane can therefore be replaced without moving a single
//! point, which makes rebalancing cheap.

use std::hint::select_unpredictable;

use ordered_float::OrderedFloat;

/// Points at or above `value` on `axis` belong to the upper side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub axis: u32,
    pub value: f32,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Leaf(u32),
    /// With the nodes on its lower and its upper side.
    Split(Plane, [u32; 2]),
}

/// What only rebalancing needs to know of a node. Kept apart, so that routing reads less memory.
#[derive(Clone, Copy, Debug, Default)]
struct Family {
    parent: u32,
    /// How many leaves are under it.
    leaves: u32,
}

const ROOT: u32 = 0;

/// A subtree that a rebuild moves whole, and the leaf that stands for its place.
type Piece = (u32, u32);

/// Gives a leaf's middle along an axis.
type Centre<'a> = &'a dyn Fn(u32, usize) -> f32;

/// A rebuild leaves whole the subtrees with at most one part in so many of its leaves. That bounds its work.
const PARTS: u32 = 16;

/// The levels by which a leaf may lie deeper than twice the least possible.
const SPARE_DEPTH: u32 = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Router {
    kinds: Vec<Kind>,
    families: Vec<Family>,
    spare_nodes: Vec<u32>,
    node_of_leaf: Vec<u32>,
    /// The most pieces that one rebuild has moved.
    pub largest_rebuild: usize,
}

impl Router {
    /// Sends everything to leaf 0.
    pub fn new() -> Self {
        let mut router = Self::default();
        router.add(Kind::Leaf(0));
        router
    }

    #[inline]
    pub fn route<const D: usize>(&self, point: &[f32; D]) -> u32 {
        let (point, mut node) = (point.map(as_integer), ROOT);
        loop {
            match self.kinds[node as usize] {
                Kind::Leaf(leaf) => return leaf,
                Kind::Split(Plane { axis, value }, [lower, upper]) => {
                    node = select_unpredictable(
                        point[axis as usize] >= as_integer(value),
                        upper,
                        lower,
                    );
                }
            }
        }
    }

    pub fn leaves(&self) -> u32 {
        self.family(ROOT).leaves
    }

    pub fn depth(&self, leaf: u32) -> u32 {
        let parent = |&node: &u32| (node != ROOT).then(|| self.family(node).parent);
        std::iter::successors(parent(&self.node_of_leaf[leaf as usize]), parent).count() as u32
    }

    /// Gives the upper side of the cell of `leaf` to the new leaf `upper`.
    pub fn split(&mut self, leaf: u32, plane: Plane, upper: u32) {
        let node = self.node_of_leaf[leaf as usize];
        let sides = [leaf, upper].map(|leaf| self.add(Kind::Leaf(leaf)));
        self.replace(node, Kind::Split(plane, sides));
    }

    /// Gives the cell of `leaf`, which must not be the only one, to its sibling.
    pub fn remove(&mut self, leaf: u32) {
        let node = self.node_of_leaf[leaf as usize];
        let (parent, sibling) = self.parent_and_sibling(node);
        self.replace(parent, self.kinds[sibling as usize]);
        self.spare_nodes.extend([node, sibling]);
    }

    /// If `leaf` lies too deep, as sorted input makes it, rebuilds the top of the smallest subtree that is to blame.
    ///
    /// This is after the scapegoat tree of Galperin and Rivest.
    pub fn rebalance(&mut self, leaf: u32, dimensions: usize, centre: Centre) {
        if !is_too_deep(self.depth(leaf), self.leaves()) {
            return;
        }
        let mut node = self.node_of_leaf[leaf as usize];
        let (mut scapegoat, mut depth) = (node, 0);
        while !is_too_deep(depth, self.family(scapegoat).leaves) {
            (scapegoat, depth) = (self.family(scapegoat).parent, depth + 1);
        }

        let (grain, mut pieces) = (self.family(scapegoat).leaves / PARTS, vec![(node, leaf)]);
        while node != scapegoat {
            let (parent, sibling) = self.parent_and_sibling(node);
            self.dismantle(sibling, grain, &mut pieces);
            self.spare_nodes
                .extend((parent != scapegoat).then_some(parent));
            node = parent;
        }
        self.largest_rebuild = self.largest_rebuild.max(pieces.len());
        let rebuilt = self.build(&mut pieces, dimensions, centre);
        self.replace(scapegoat, rebuilt);
    }

    /// Takes a subtree apart into pieces of at most `grain` leaves.
    fn dismantle(&mut self, node: u32, grain: u32, pieces: &mut Vec<Piece>) {
        match self.kinds[node as usize] {
            Kind::Split(_, sides) if self.family(node).leaves > grain => {
                self.spare_nodes.push(node);
                for side in sides {
                    self.dismantle(side, grain, pieces);
                }
            }
            _ => pieces.push((node, self.nth_leaf(node, self.family(node).leaves / 2))),
        }
    }

    fn nth_leaf(&self, node: u32, nth: u32) -> u32 {
        match self.kinds[node as usize] {
            Kind::Leaf(leaf) => leaf,
            Kind::Split(_, [lower, upper]) => match nth.checked_sub(self.family(lower).leaves) {
                None => self.nth_leaf(lower, nth),
                Some(rest) => self.nth_leaf(upper, rest),
            },
        }
    }

    /// A balanced tree over two or more pieces.
    fn build(&mut self, pieces: &mut [Piece], dimensions: usize, centre: Centre) -> Kind {
        let plane = halve(pieces, dimensions, centre);
        let (lower, upper) = pieces.split_at_mut(pieces.len() / 2);
        let sides = [lower, upper].map(|half| match half {
            [(node, _)] => *node,
            _ => {
                let kind = self.build(half, dimensions, centre);
                self.add(kind)
            }
        });
        Kind::Split(plane, sides)
    }

    /// Makes a node that hangs nowhere yet.
    fn add(&mut self, kind: Kind) -> u32 {
        let node = self.spare_nodes.pop().unwrap_or_else(|| {
            self.kinds.push(kind);
            self.families.push(Family::default());
            self.families.len() as u32 - 1
        });
        self.set(node, kind);
        node
    }

    /// Changes a node that hangs in the tree, and counts the leaves above it again.
    fn replace(&mut self, mut node: u32, kind: Kind) {
        self.set(node, kind);
        while node != ROOT {
            node = self.family(node).parent;
            self.set(node, self.kinds[node as usize]);
        }
    }

    /// Changes a node, and tells what is under it.
    fn set(&mut self, node: u32, kind: Kind) {
        self.kinds[node as usize] = kind;
        self.families[node as usize].leaves = match kind {
            Kind::Leaf(leaf) => {
                let len = self.node_of_leaf.len().max(leaf as usize + 1);
                self.node_of_leaf.resize(len, ROOT);
                self.node_of_leaf[leaf as usize] = node;
                1
            }
            Kind::Split(_, [lower, upper]) => {
                self.families[lower as usize].parent = node;
                self.families[upper as usize].parent = node;
                self.family(lower).leaves + self.family(upper).leaves
            }
        };
    }

    fn family(&self, node: u32) -> &Family {
        &self.families[node as usize]
    }

    fn parent_and_sibling(&self, node: u32) -> (u32, u32) {
        let parent = self.family(node).parent;
        let Kind::Split(_, [lower, upper]) = self.kinds[parent as usize] else {
            unreachable!("a parent is a split");
        };
        (parent, if node == lower { upper } else { lower })
    }
}

/// Sorts as the float does, and is quicker to compare.
#[inline(always)]
fn as_integer(value: f32) -> i32 {
    let bits = value.to_bits().cast_signed();
    bits ^ (bits >> 31 & i32::MAX)
}

fn is_too_deep(depth: u32, leaves: u32) -> bool {
    depth > u64::from(leaves).pow(2).ilog2() + SPARE_DEPTH
}

/// Sorts two or more pieces along the axis on which their centres are most spread, and returns the middle plane.
fn halve(pieces: &mut [Piece], dimensions: usize, centre: Centre) -> Plane {
    let spread = |axis| {
        let centres = pieces.iter().map(|&(_, leaf)| centre(leaf, axis));
        let mean = centres.clone().sum::<f32>() / pieces.len() as f32;
        let squares = centres.map(|value| (value - mean) * (value - mean));
        OrderedFloat(squares.sum::<f32>())
    };
    let axis = (0..dimensions).max_by_key(|&axis| spread(axis));
    let axis = axis.expect("there is an axis");
    pieces.sort_unstable_by_key(|&(_, leaf)| (OrderedFloat(centre(leaf, axis)), leaf));
    let middle = pieces.len() / 2;
    Plane {
        axis: axis as u32,
        value: (centre(pieces[middle - 1].1, axis) + centre(pieces[middle].1, axis)) / 2.0,
    }
}
