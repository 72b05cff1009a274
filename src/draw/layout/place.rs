//! The x of each block.
//!
//! Blocks that follow each other are joined into rigid columns, which keeps chains straight. Then
//! each column is drawn towards what it is linked with, as far as its neighbours let it.

use std::collections::BTreeMap;

use super::blocks::{Block, Diagram, Kind};
use crate::analysis::depths;
use crate::sorting::sort_by_key;

const CELL_GAP: i64 = 26;
const LANE_GAP: i64 = 18;
const MOST_ROUNDS: usize = 200;
/// How much more a link between boxes pulls than one to or from a lane.
const BOX_PULL: f64 = 4.0;

/// The x of the centre of each block.
pub(super) fn centres(diagram: &Diagram, positions: &[usize], effort: usize) -> Vec<i64> {
    let (neighbours, straight) = sweep(diagram, positions);
    let mut column_of: Vec<_> = (0..diagram.blocks.len()).collect();
    for link in straight.into_iter().map(|link| &diagram.links[link]) {
        column_of[link.to] = column_of[link.from];
    }
    let columns = Columns::new(diagram, &column_of, &neighbours);

    let mut xs = vec![0.0; column_of.len()];
    columns.spread(&mut xs);
    for _ in 0..effort.min(MOST_ROUNDS) {
        xs =
            (0..xs.len()).map(|column| xs[column].midpoint(columns.ideal_x(column, &xs))).collect();
        columns.spread(&mut xs);
    }
    // Whole numbers from here on, so that what should line up does so exactly.
    for x in &mut xs {
        *x = x.round();
    }
    for _ in 0..2 {
        for &column in columns.order.iter().chain(columns.order.iter().rev()) {
            xs[column] = columns.nearest_free(column, columns.ideal_x(column, &xs).round(), &xs);
        }
    }
    close_gaps(&diagram.blocks, column_of.iter().map(|&column| xs[column] as i64).collect())
}

/// Takes out upright strips that are empty in every layer, and starts the leftmost block at 0.
fn close_gaps(blocks: &[Block], mut centres: Vec<i64>) -> Vec<i64> {
    let mut order: Vec<_> = (0..blocks.len()).collect();
    sort_by_key(&mut order, |&block| centres[block] - blocks[block].left());
    let mut shift = i64::MIN;
    let mut covered = -CELL_GAP;
    for block in order {
        let gap = centres[block] - blocks[block].left() - covered - CELL_GAP;
        shift = shift.max(gap);
        centres[block] -= shift;
        covered = covered.max(centres[block] + blocks[block].right);
    }
    centres
}

/// Goes down the layers. Returns the pairs of blocks that stand side by side in one, and, from the
/// top down, the links to keep straight. Those cross neither each other nor a lane.
fn sweep(diagram: &Diagram, positions: &[usize]) -> (Vec<(usize, usize)>, Vec<usize>) {
    let Diagram { blocks, links, layers, .. } = diagram;
    let mut starting = vec![Vec::new(); *layers];
    let mut ending = vec![Vec::new(); *layers];
    for (index, block) in blocks.iter().enumerate() {
        starting[block.top].push(index);
        ending[block.bottom].push(index);
    }
    let mut neighbours = Vec::new();
    let mut straight = Vec::new();
    let main_links = main_links(diagram);
    let mut present = BTreeMap::new();
    for (mut starting, ending) in starting.into_iter().zip(ending) {
        sort_by_key(&mut starting, |&block| positions[block]);
        let mut taken = None;
        for link in starting.iter().filter_map(|&block| main_links[block]) {
            let [from, to] = [links[link].from, links[link].to].map(|block| positions[block]);
            if taken < Some(from) && present.range(from.min(to)..=from.max(to)).next().is_none() {
                taken = Some(from);
                straight.push(link);
            }
        }
        present.extend(starting.iter().map(|&block| (positions[block], block)));
        for &block in &starting {
            let left = present.range(..positions[block]).next_back();
            let right = present.range(positions[block] + 1..).next();
            neighbours.extend(left.map(|(_, &left)| (left, block)));
            neighbours.extend(right.map(|(_, &right)| (block, right)));
        }
        for block in ending {
            present.remove(&positions[block]);
        }
    }
    (neighbours, straight)
}

/// For each block, the link into it that is the middle one at both its ends, if there is one.
fn main_links(diagram: &Diagram) -> Vec<Option<usize>> {
    let Diagram { blocks, links, .. } = diagram;
    // Links between boxes come first, so a chain stays straight and its bypasses bend.
    let joins_boxes = |&&link: &&usize| {
        blocks[links[link].from].kind != Kind::Lane && blocks[links[link].to].kind != Kind::Lane
    };
    let middle = |all: &[usize]| match all.iter().filter(joins_boxes).count() {
        0 if all.len() == 1 => Some(all[0]),
        count if count % 2 == 1 => all.iter().filter(joins_boxes).nth(count / 2).copied(),
        _ => None,
    };
    let leaving: Vec<_> = blocks.iter().map(|block| middle(&block.below)).collect();
    let is_mutual = |&link: &usize| leaving[links[link].from] == Some(link);
    blocks.iter().map(|block| middle(&block.above).filter(is_mutual)).collect()
}

/// The columns, each named by its topmost block.
struct Columns {
    /// Each comes after those that stand to its left.
    order: Vec<usize>,
    /// The neighbours of each, with the least distance between the centres.
    left: Vec<Vec<(usize, f64)>>,
    right: Vec<Vec<(usize, f64)>>,
    pulls: Vec<Vec<Pull>>,
}

/// A spring that pulls a column towards `offset` from another one.
#[derive(Clone, Copy)]
struct Pull {
    column: usize,
    offset: f64,
    weight: f64,
}

impl Columns {
    fn new(diagram: &Diagram, column_of: &[usize], neighbours: &[(usize, usize)]) -> Columns {
        let blocks = &diagram.blocks;
        let count = column_of.len();
        let pairs: Vec<_> = neighbours.iter().map(|&(a, b)| (column_of[a], column_of[b])).collect();
        let depths = depths(count, &pairs).expect("columns do not cross");
        let mut order: Vec<_> = (0..count).filter(|&block| column_of[block] == block).collect();
        sort_by_key(&mut order, |&column| depths[column]);

        let mut left = vec![Vec::new(); count];
        let mut right = vec![Vec::new(); count];
        for (&(a, b), &(first, second)) in neighbours.iter().zip(&pairs) {
            let distance = distance(&blocks[a], &blocks[b]) as f64;
            left[second].push((first, distance));
            right[first].push((second, distance));
        }
        let mut pulls = vec![Vec::new(); count];
        for link in diagram.links.iter().filter(|link| column_of[link.from] != column_of[link.to]) {
            let from = column_of[link.from];
            let to = column_of[link.to];
            let pin = link.pin as f64;
            let [from_lane, to_lane] =
                [link.from, link.to].map(|end| blocks[end].kind == Kind::Lane);
            let weight = if from_lane || to_lane { 1.0 } else { BOX_PULL };
            pulls[from].push(Pull { column: to, offset: pin, weight });
            // A lane is pulled only towards its end, so that its arrow bends once and not twice.
            if !to_lane {
                pulls[to].push(Pull { column: from, offset: -pin, weight });
            }
        }
        Columns { order, left, right, pulls }
    }

    /// Where `column` would stand if nothing were in its way.
    fn ideal_x(&self, column: usize, xs: &[f64]) -> f64 {
        let (sum, weight) = self.pulls[column].iter().fold((0.0, 0.0), |(sum, weight), pull| {
            (sum + (xs[pull.column] + pull.offset) * pull.weight, weight + pull.weight)
        });
        if weight > 0.0 { sum / weight } else { xs[column] }
    }

    /// Moves overlapping columns apart, to the mean of two solutions: pushing them only to the
    /// right, and only to the left.
    fn spread(&self, xs: &mut [f64]) {
        let mut leftwards = xs.to_vec();
        for &column in self.order.iter().rev() {
            leftwards[column] = leftwards[column].min(self.rightmost(column, &leftwards));
        }
        for &column in &self.order {
            xs[column] = xs[column].max(self.leftmost(column, xs));
        }
        for (x, left) in xs.iter_mut().zip(leftwards) {
            *x = x.midpoint(left);
        }
    }

    fn nearest_free(&self, column: usize, x: f64, xs: &[f64]) -> f64 {
        x.min(self.rightmost(column, xs)).max(self.leftmost(column, xs))
    }

    fn leftmost(&self, column: usize, xs: &[f64]) -> f64 {
        self.left[column].iter().map(|&(other, gap)| xs[other] + gap).fold(f64::MIN, f64::max)
    }

    fn rightmost(&self, column: usize, xs: &[f64]) -> f64 {
        self.right[column].iter().map(|&(other, gap)| xs[other] - gap).fold(f64::MAX, f64::min)
    }
}

fn distance(left: &Block, right: &Block) -> i64 {
    let has_lane = left.kind == Kind::Lane || right.kind == Kind::Lane;
    left.right + if has_lane { LANE_GAP } else { CELL_GAP } + right.left()
}
