//! Lays out the inside of one node: boxes in layers, and arrows that run down between them.
//!
//! A layer is a band of labels above a band of boxes. Between two layers lies an empty channel, the
//! only place where arrows bend. An arrow's label stands just above the box that it enters, in room
//! that is reserved with that box. So nothing overlaps, whatever the later steps decide.
//!
//! 1. [`blocks`] turns boxes into cells, and gives each arrow that skips layers one straight lane.
//! 2. [`order`] puts cells and lanes into one order from left to right, with few crossings.
//! 3. [`place`] gives each its x, keeping chains straight.
//! 4. [`route`] slides the ends of arrows along their boxes, and gives each layer its y.
//!
//! The usual layered layout cuts a long arrow into a piece for each layer, which is quadratic on a
//! deep network whose every stage reads an input. A lane is one piece, so time here is O(n log n).

mod blocks;
mod order;
mod place;
mod route;

use super::End;

/// A box to be placed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// Its least size. It is widened to make room for its arrows.
    pub size: Size,
    /// Each arrow goes to a later layer, and none enters layer 0.
    pub layer: usize,
}

/// An arrow between parts, from the top edge ([`End::Entry`]), or to the bottom edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrow {
    pub from: End<usize>,
    pub to: End<usize>,
    pub label: Size,
    /// Only arrows of one style may share a lane.
    pub dashed: bool,
}

/// Where everything stands, measured from the top left corner.
#[derive(Debug)]
pub(super) struct Layout {
    pub size: Size,
    /// One for each part.
    pub boxes: Vec<Rect>,
    /// One for each arrow.
    pub routes: Vec<Route>,
}

/// The way of an arrow: straight down, but for its bends.
#[derive(Debug)]
pub(super) struct Route {
    pub start: Point,
    pub bends: Vec<Bend>,
    pub tip: Point,
    /// The top left corner of the label.
    pub label: Point,
}

/// A step to the side, which starts at the height `top`.
#[derive(Debug)]
pub(super) struct Bend {
    pub top: i64,
    pub end: Point,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub width: i64,
    pub height: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub x: i64,
    pub y: i64,
    pub size: Size,
}

impl Rect {
    pub fn right(self) -> i64 {
        self.x + self.size.width
    }

    pub fn bottom(self) -> i64 {
        self.y + self.size.height
    }
}

/// How hard to try in a picture with this many parts and arrows in all.
///
/// A picture that a person can take in gets a full search. Beyond that the work stays about the
/// same in all, until it is down to a small constant for each element.
pub(super) fn effort(elements: usize) -> usize {
    (400_000 / elements.max(1)).max(4)
}

pub(super) fn lay_out(parts: &[Part], arrows: &[Arrow], effort: usize) -> Layout {
    let mut diagram = blocks::Diagram::new(parts, arrows);
    let positions = order::positions(&diagram, effort);
    diagram.arrange_pins(&positions);
    let centres = place::centres(&diagram, &positions, effort);
    route::finish(&diagram, &centres, parts.len())
}
