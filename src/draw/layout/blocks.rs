//! The diagram as the later steps see it: upright blocks, and links that each cross one channel.

use super::shapes::{Arrow, Part, Size};
use crate::sorting::sort_by_key;

/// Between an arrow and its label.
pub(super) const LABEL_INDENT: i64 = 7;
/// Between a label and the next arrow into the same box.
const LABEL_GAP: i64 = 14;
/// Between arrows that leave one box, and between an arrow and the corner of a box.
pub(super) const PIN_GAP: i64 = 14;

pub(super) struct Diagram {
    /// The cells of the parts come first, in their order.
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    /// One for each arrow.
    pub paths: Vec<Path>,
    /// The last layer holds only the outlets.
    pub layers: usize,
}

/// What takes up room in the layers from `top` to `bottom`.
pub(super) struct Block {
    pub kind: Kind,
    pub top: usize,
    pub bottom: usize,
    /// The size of its box, which is zero unless it is a cell.
    pub size: Size,
    /// How far it reaches to the right of its centre, labels included.
    pub right: i64,
    /// The links that enter it, and those that leave. A trunk's are sorted by layer; once the pins
    /// are arranged, a cell's run from left to right.
    pub above: Vec<usize>,
    pub below: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A box, under the labels of the arrows that enter it.
    Cell,
    /// The label of an arrow to the bottom edge.
    Outlet,
    /// The straight run of an arrow through the layers that it skips. A lane that several arrows
    /// from the top edge share is called a trunk.
    Lane,
}

/// The part of an arrow that goes from `layer` to the next.
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    pub layer: usize,
    /// The size of its label, which is zero if the link enters a lane.
    pub label: Size,
    /// Its pin: where it enters its block, measured from the centre.
    pub pin: i64,
}

/// The links of an arrow.
pub(super) struct Path {
    /// The link into its lane, if it starts at a box and has one.
    pub approach: Option<usize>,
    pub last: usize,
}

impl Diagram {
    pub fn new(parts: &[Part], arrows: &[Arrow]) -> Diagram {
        let layers = parts.iter().map(|part| part.layer).max().unwrap_or(0) + 2;
        let mut diagram =
            Diagram { blocks: Vec::new(), links: Vec::new(), paths: Vec::new(), layers };
        for part in parts {
            let cell = diagram.add_block(Kind::Cell, part.layer, part.layer);
            diagram.blocks[cell].size = part.size;
            diagram.blocks[cell].right = part.beside;
        }
        let trunks = diagram.add_trunks(parts, arrows);
        for (arrow, trunk) in arrows.iter().zip(trunks) {
            let path = diagram.add_path(arrow, trunk);
            diagram.paths.push(path);
        }
        for block in &mut diagram.blocks {
            sort_by_key(&mut block.below, |&link| diagram.links[link].layer);
        }
        diagram
    }

    /// Gives each arrow from the top edge its lane. The stages of a pipeline share one, and branch
    /// off it as it runs beside them. It ends where the pipeline forks, as it cannot follow both.
    fn add_trunks(&mut self, parts: &[Part], arrows: &[Arrow]) -> Vec<Option<usize>> {
        let next_stages = next_stages(parts, arrows);
        let ends = |(index, arrow): (usize, &Arrow)| Some((index, arrow.to?));
        let mut entering: Vec<_> = arrows.iter().enumerate().filter_map(ends).collect();
        sort_by_key(&mut entering, |&(index, to)| (parts[to].layer, arrows[index].from.is_none()));

        let mut trunks = vec![None; arrows.len()];
        // For each part and style, the trunk that comes nearest to it.
        let mut nearest = vec![[None::<usize>; 2]; parts.len()];
        for (index, to) in entering {
            let arrow = &arrows[index];
            let last = parts[to].layer - 1;
            if let Some(from) = arrow.from {
                if next_stages[from] == Some(to) {
                    nearest[to] = [0, 1].map(|style| {
                        let candidates = nearest[to][style].into_iter().chain(nearest[from][style]);
                        candidates.max_by_key(|&trunk| self.blocks[trunk].bottom)
                    });
                }
                continue;
            }
            let inherited = &mut nearest[to][usize::from(arrow.dashed)];
            let trunk = inherited.unwrap_or_else(|| self.add_block(Kind::Lane, 0, last));
            self.blocks[trunk].bottom = last;
            // An arrow into the first layer drops straight, so nothing may branch off it.
            *inherited = if last > 0 { Some(trunk) } else { None };
            trunks[index] = Some(trunk);
        }
        trunks
    }

    fn add_path(&mut self, arrow: &Arrow, trunk: Option<usize>) -> Path {
        let last = self.layers - 1;
        let to = arrow.to.unwrap_or_else(|| self.add_block(Kind::Outlet, last, last));
        let mut from = arrow.from.or(trunk).expect("an arrow has a part at one end");
        let start = self.blocks[from].bottom;
        let end = self.blocks[to].top - 1;
        let mut approach = None;
        if start < end {
            let lane = self.add_block(Kind::Lane, start + 1, end);
            approach = Some(self.add_link(from, lane, Size::default()));
            from = lane;
        }
        Path { approach, last: self.add_link(from, to, arrow.label) }
    }

    fn add_block(&mut self, kind: Kind, top: usize, bottom: usize) -> usize {
        self.blocks.push(Block {
            kind,
            top,
            bottom,
            size: Size::default(),
            right: 0,
            above: Vec::new(),
            below: Vec::new(),
        });
        self.blocks.len() - 1
    }

    fn add_link(&mut self, from: usize, to: usize, label: Size) -> usize {
        let link = self.links.len();
        self.links.push(Link { from, to, layer: self.blocks[to].top - 1, label, pin: 0 });
        self.blocks[from].below.push(link);
        self.blocks[to].above.push(link);
        link
    }

    /// Sorts the links of each box by where their other ends stand, so that they do not cross, and
    /// makes the box wide enough for them.
    pub fn arrange_pins(&mut self, positions: &[usize]) {
        let links = &mut self.links;
        for block in self.blocks.iter_mut().filter(|block| block.kind != Kind::Lane) {
            sort_by_key(&mut block.above, |&link| (positions[links[link].from], link));
            sort_by_key(&mut block.below, |&link| (positions[links[link].to], link));
            let pitches = block.above.iter().rev().skip(1).map(|&link| links[link].pitch());
            let span: i64 = pitches.sum();
            if block.kind == Kind::Cell {
                let leaving = (block.below.len() as i64 - 1) * PIN_GAP;
                let width = block.size.width.max(span.max(leaving) + 2 * PIN_GAP);
                block.size.width = width + width % 2;
            }
            block.right += block.left();
            let mut pin = -span / 2;
            for &link in &block.above {
                links[link].pin = pin;
                block.right = block.right.max(pin + links[link].reach());
                pin += links[link].pitch();
            }
        }
    }
}

/// For each part that feeds just one part of the next layer, that one.
fn next_stages(parts: &[Part], arrows: &[Arrow]) -> Vec<Option<usize>> {
    let mut next = vec![None; parts.len()];
    let mut forks = vec![false; parts.len()];
    let inner = arrows.iter().filter_map(|arrow| arrow.from.zip(arrow.to));
    for (from, to) in inner.filter(|&(from, to)| parts[to].layer == parts[from].layer + 1) {
        forks[from] |= next[from].replace(to).is_some_and(|other| other != to);
    }
    next.into_iter().zip(forks).map(|(next, forks)| if forks { None } else { next }).collect()
}

impl Block {
    /// How far it reaches to the left of its centre.
    pub fn left(&self) -> i64 {
        self.size.width / 2
    }
}

impl Link {
    /// From the arrow to the far side of its label.
    pub fn reach(&self) -> i64 {
        LABEL_INDENT + self.label.width
    }

    /// The least distance to the next arrow into the same box.
    pub fn pitch(&self) -> i64 {
        self.reach() + LABEL_GAP
    }
}
