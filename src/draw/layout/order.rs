//! Crossing reduction, by sifting.
//!
//! All blocks stand in one order, of which each layer shows a part, so lanes never cross each other.
//! Each block in turn is tried at the places near its own, and stays where the fewest links cross.
//! Passing one neighbour changes only crossings between the links of the two, which is cheap to count.
//! Sifting can get stuck, so a small diagram is started again from other orders.

use std::cmp::Reverse;

use super::blocks::{Diagram, Kind};
use crate::sorting::sort_by_key;

const MOST_ROUNDS: usize = 12;
const MOST_RESTARTS: usize = 40;
/// Of a block with more links on one side, only this many are counted.
const MOST_LINKS: usize = 24;

/// The place of each block from the left. No block is tried more than `effort` places away.
pub(super) fn positions(diagram: &Diagram, effort: usize) -> Vec<usize> {
    let mut order = Order::new(diagram, natural_order(diagram));
    order.settle(effort);
    let mut best = (order.crossings, order.positions.clone());
    let size = diagram.blocks.len();
    for seed in 0..MOST_RESTARTS.min(size).min(effort / (2 * size + 1)) {
        let shuffled = |block| scramble(seed * size + block);
        for (position, block) in depth_first(diagram, shuffled).into_iter().enumerate() {
            order.move_to(block, position);
        }
        order.settle(effort);
        if order.crossings < best.0 {
            best = (order.crossings, order.positions.clone());
        }
    }
    best.1
}

/// The first order to try. Siblings stand in the order of their creation.
/// Labels stand to the right of their arrows, so the long lanes
/// from the top look best on the left.
fn natural_order(diagram: &Diagram) -> Vec<usize> {
    let Diagram { blocks, links, .. } = diagram;
    depth_first(diagram, |index| match &blocks[index] {
        root if root.top == 0 && root.bottom > 0 => (false, usize::MAX - index),
        root if root.top == 0 && root.kind == Kind::Lane => (true, links[root.below[0]].to),
        _ => (true, index),
    })
}

/// An order in which a tree has no crossings, with roots and siblings sorted by `key`.
fn depth_first<K: Ord>(diagram: &Diagram, key: impl Fn(usize) -> K) -> Vec<usize> {
    let Diagram { blocks, links, .. } = diagram;
    let is_root = |&block: &usize| blocks[block].above.is_empty();
    let mut stack: Vec<_> = (0..blocks.len()).filter(is_root).collect();
    sort_by_key(&mut stack, |&block| Reverse((key(block), block)));
    let mut order = Vec::new();
    let mut seen = vec![false; blocks.len()];
    while let Some(block) = stack.pop() {
        if std::mem::replace(&mut seen[block], true) {
            continue;
        }
        order.push(block);
        // A trunk is not followed: the boxes that it feeds are reached through the boxes before them.
        if blocks[block].top > 0 || blocks[block].bottom == 0 {
            let known = stack.len();
            stack.extend(blocks[block].below.iter().map(|&link| links[link].to));
            sort_by_key(&mut stack[known..], |&block| Reverse(key(block)));
        }
    }
    order
}

/// A hash of `number` that is the same on every machine, so that the picture is too.
fn scramble(number: usize) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    (0..3).fold(number as u64 + 1, |bits, _| bits.wrapping_mul(ODD).rotate_left(29))
}

struct Order<'a> {
    diagram: &'a Diagram,
    blocks: Vec<usize>,
    positions: Vec<usize>,
    /// The number of crossings, relative to that of the first order.
    crossings: i64,
}

impl Order<'_> {
    fn new(diagram: &Diagram, blocks: Vec<usize>) -> Order<'_> {
        let mut positions = vec![0; blocks.len()];
        for (position, &block) in blocks.iter().enumerate() {
            positions[block] = position;
        }
        Order { diagram, blocks, positions, crossings: 0 }
    }

    fn settle(&mut self, effort: usize) {
        for _ in 0..effort.min(MOST_ROUNDS) {
            let before = self.crossings;
            for block in 0..self.blocks.len() {
                self.sift(block, effort);
            }
            if self.crossings == before {
                break;
            }
        }
    }

    /// Moves `block` to its best place.
    fn sift(&mut self, block: usize, reach: usize) {
        let home = self.positions[block];
        let crossings = self.crossings;
        let mut best = home;
        let mut fewest = crossings;
        for end in [home.saturating_sub(reach), (home + reach).min(self.blocks.len() - 1)] {
            while self.positions[block] != end {
                self.step_towards(block, end);
                if self.crossings < fewest {
                    best = self.positions[block];
                    fewest = self.crossings;
                }
            }
            self.jump_to(block, home);
            self.crossings = crossings;
        }
        self.jump_to(block, best);
        self.crossings = fewest;
    }

    fn move_to(&mut self, block: usize, position: usize) {
        while self.positions[block] != position {
            self.step_towards(block, position);
        }
    }

    /// As [`Self::move_to`], without counting the crossings.
    fn jump_to(&mut self, block: usize, position: usize) {
        while self.positions[block] != position {
            self.swap_towards(block, position);
        }
    }

    fn step_towards(&mut self, block: usize, position: usize) {
        let left = self.swap_towards(block, position);
        self.crossings -= self.change_by_swapping(self.blocks[left], self.blocks[left + 1]);
    }

    /// Swaps `block` with a neighbour, and returns the left of their two places.
    fn swap_towards(&mut self, block: usize, position: usize) -> usize {
        let left = self.positions[block] - usize::from(position < self.positions[block]);
        self.blocks.swap(left, left + 1);
        self.positions[self.blocks[left]] = left;
        self.positions[self.blocks[left + 1]] = left + 1;
        left
    }

    /// How many more crossings there would be if the neighbours `left` and `right` changed places.
    fn change_by_swapping(&self, left: usize, right: usize) -> i64 {
        let [a, b] = [left, right].map(|block| &self.diagram.blocks[block]);
        let top = a.top.max(b.top);
        let bottom = a.bottom.min(b.bottom);
        if top > bottom {
            return 0;
        }
        // A link of the one and a link of the other cross after the swap exactly if they do not now.
        let change = |from_left: usize, from_right: usize| {
            self.positions[from_right].cmp(&self.positions[from_left]) as i64
        };
        let mut total = 0;
        for from_left in self.ends_above(left, top) {
            total += self.ends_above(right, top).map(|end| change(from_left, end)).sum::<i64>();
        }
        for (layer, from_left) in self.ends_below(left, top, bottom) {
            let own = (layer < b.bottom).then_some(right);
            let others = self.ends_below(right, layer, layer).map(|(_, end)| end).chain(own);
            total += others.map(|end| change(from_left, end)).sum::<i64>();
        }
        let beside_left =
            self.ends_below(right, top, bottom).filter(|&(layer, _)| layer < a.bottom);
        total + beside_left.map(|(_, end)| change(left, end)).sum::<i64>()
    }

    /// The blocks from which links enter `block` in `layer`. A lane that starts higher up comes
    /// from itself.
    fn ends_above(&self, block: usize, layer: usize) -> impl Iterator<Item = usize> {
        let Diagram { blocks, links, .. } = self.diagram;
        let passing = blocks[block].top < layer;
        let entering = blocks[block].above.iter().take(if passing { 0 } else { MOST_LINKS });
        entering.map(|&link| links[link].from).chain(passing.then_some(block))
    }

    /// The layer and the far end of each link that leaves `block` between two layers.
    fn ends_below(
        &self,
        block: usize,
        top: usize,
        bottom: usize,
    ) -> impl Iterator<Item = (usize, usize)> {
        let Diagram { blocks, links, .. } = self.diagram;
        let below = &blocks[block].below;
        let below = &below[below.partition_point(|&link| links[link].layer < top)..];
        let ends = below.iter().map(|&link| (links[link].layer, links[link].to));
        ends.take(MOST_LINKS).take_while(move |&(layer, _)| layer <= bottom)
    }
}
