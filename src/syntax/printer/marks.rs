//! Where the printer wrote the names and numbers that mean nothing outside their own module.

use std::ops::Range;

use super::Printer;
use crate::ir::{BlockId, GlobalId, NodeId, Value};

/// A name or number in [`Printer::out`].
pub(crate) struct Mark {
    pub range: Range<usize>,
    pub what: Marked,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marked {
    /// A parameter, block or instruction of the function being printed.
    Local(Value),
    /// The block of a `blockaddress`.
    Block(GlobalId, BlockId),
    Node(NodeId),
    UnnamedGlobal(GlobalId),
}

impl Printer<'_> {
    /// Notes that `what` has been written from `start` on.
    #[inline]
    pub(super) fn mark(&mut self, start: usize, what: Marked) {
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { range: start..self.out.len(), what });
        }
    }
}
