//! Crossing reduction, by sifting.
//!
//! All blocks stand in one order, of which each layer shows a part, so lanes never cross each other.
//! Each block in turn is tried at the places near its own, and stays where the fewest links cross.
//! Passing one neighbour changes only crossings between the links of the two, which is cheap to count.

use super::blocks::{Diagram, Kind};

const MOST_ROUNDS: usize = 12;
/// Of a block with more links on one side, only this many are counted.
const MOST_LINKS: usize = 24;

/// The place of each block from the left. No block is tried further than `reach` places away.
pub(super) fn positions(diagram: &Diagram, reach: usize) -> Vec<usize> {
    let blocks = depth_first(diagram);
    let mut positions = vec![0; blocks.len()];
    for (position, &block) in blocks.iter().enumerate() {
        positions[block] = position;
    }
    let mut order = Order { diagram, blocks, positions };
    for _ in 0..MOST_ROUNDS {
        let saved: i64 = (0..order.blocks.len()).map(|block| order.sift(block, reach)).sum();
        if saved == 0 {
            break;
        }
    }
    order.positions
}

/// An order in which a tree has no crossings, and siblings stand as they were made.
fn depth_first(diagram: &Diagram) -> Vec<usize> {
    let Diagram { blocks, links, .. } = diagram;
    let roots = (0..blocks.len()).filter(|&block| blocks[block].above.is_empty());
    // Labels stand to the right of their arrows, so long lanes from the top look best on the left.
    let (mut order, mut stack): (Vec<_>, Vec<_>) = roots.partition(|&root| blocks[root].bottom > 0);
    order.reverse();
    let start =
        |root: usize| blocks[root].below.first().filter(|_| blocks[root].kind == Kind::Lane);
    stack.sort_by_key(|&root| (start(root).map_or(root, |&link| links[link].to), root));
    stack.reverse();
    let mut seen = vec![false; blocks.len()];
    while let Some(block) = stack.pop() {
        if !std::mem::replace(&mut seen[block], true) {
            order.push(block);
            let known = stack.len();
            stack.extend(blocks[block].below.iter().map(|&link| links[link].to));
            stack[known..].sort_by(|a, b| b.cmp(a));
        }
    }
    order
}

struct Order<'a> {
    diagram: &'a Diagram,
    blocks: Vec<usize>,
    positions: Vec<usize>,
}

impl Order<'_> {
    /// Moves `block` to its best place, and returns how many crossings that saves.
    fn sift(&mut self, block: usize, reach: usize) -> i64 {
        let home = self.positions[block];
        let (mut best, mut best_change) = (home, 0);
        for end in [home.saturating_sub(reach), (home + reach).min(self.blocks.len() - 1)] {
            let mut change = 0;
            while self.positions[block] != end {
                let left = self.step_towards(block, end);
                change -= self.change_by_swapping(self.blocks[left], self.blocks[left + 1]);
                if change < best_change {
                    (best, best_change) = (self.positions[block], change);
                }
            }
            self.move_to(block, home);
        }
        self.move_to(block, best);
        -best_change
    }

    fn move_to(&mut self, block: usize, position: usize) {
        while self.positions[block] != position {
            self.step_towards(block, position);
        }
    }

    /// Swaps `block` with a neighbour, and returns the left of their two places.
    fn step_towards(&mut self, block: usize, position: usize) -> usize {
        let left = self.positions[block] - usize::from(position < self.positions[block]);
        self.blocks.swap(left, left + 1);
        self.positions[self.blocks[left]] = left;
        self.positions[self.blocks[left + 1]] = left + 1;
        left
    }

    /// How many more crossings there would be if the neighbours `left` and `right` changed places.
    fn change_by_swapping(&self, left: usize, right: usize) -> i64 {
        let [a, b] = [left, right].map(|block| &self.diagram.blocks[block]);
        let (top, bottom) = (a.top.max(b.top), a.bottom.min(b.bottom));
        if top > bottom {
            return 0;
        }
        // Two ways out of a shared layer cross after the swap exactly if they do not before it.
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

    /// The blocks that `block` comes from, seen from `layer`. A lane from higher up is its own.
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
