//! Funclets: the nested handlers of exceptions on Windows and in WebAssembly.

use crate::ir::{BlockId, Body, HashMap, InstId, Module, Op};

/// The funclet that each block of a function is in.
///
/// A call there must name it, or LLVM takes the call to be unreachable.
pub struct Funclets {
    pads: HashMap<BlockId, InstId>,
}

impl Funclets {
    /// Follows the control flow from each `catchpad` and `cleanuppad` of `body`.
    pub fn new(body: &Body) -> Self {
        let mut pending = Vec::new();
        for block in body.blocks() {
            if let Some(pad) = body.pad(block)
                && matches!(body[pad].op, Op::CatchPad | Op::CleanupPad)
            {
                pending.push((block, pad));
            }
        }
        let mut pads = HashMap::default();
        while let Some((block, pad)) = pending.pop() {
            if pads.insert(block, pad).is_some() {
                continue;
            }
            let leaves = body.terminator(block).is_some_and(|last| body[last].op == Op::CatchRet);
            // A `catchret` goes on in the funclet that holds the `catchswitch`, if any does.
            let next = if leaves {
                parent_pad(body, pad).and_then(|catch_switch| parent_pad(body, catch_switch))
            } else {
                Some(pad)
            };
            if let Some(next) = next {
                let successors = body.successors(block).filter(|&it| body.pad(it).is_none());
                pending.extend(successors.map(|successor| (successor, next)));
            }
        }
        Self { pads }
    }

    /// The `catchpad` or `cleanuppad` of the funclet that `block` is in.
    pub fn pad_of(&self, block: BlockId) -> Option<InstId> {
        self.pads.get(&block).copied()
    }
}

/// The pad that `pad` is within, or that it leaves if it is a `cleanupret`.
pub(crate) fn parent_pad(body: &Body, pad: InstId) -> Option<InstId> {
    match body[pad].op {
        Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad | Op::CleanupRet => {
            body.operands(pad).first()?.as_inst()
        }
        _ => None,
    }
}

/// The pad of the funclet that `call` says it is in.
pub(crate) fn funclet_of(module: &Module, body: &Body, call: InstId) -> Option<InstId> {
    module.call_site(body, call)?.bundle(module, "funclet")?.first()?.as_inst()
}
