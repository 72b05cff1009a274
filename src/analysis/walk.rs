//! A depth-first walk without recursion, for whatever is chained by reference.

use crate::ir::{Id, IdMap};

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    New,
    Open,
    Done,
}

/// Calls `finish` once for everything that `roots` reach, each after its `parts`.
///
/// Its second argument tells whether a part leads back to the same thing, and so is not finished.
/// That happens at least once on every cycle.
pub(crate) fn post_order<T, Parts: IntoIterator<Item = Id<T>>>(
    roots: impl IntoIterator<Item = Id<T>>,
    parts: impl Fn(Id<T>) -> Parts,
    mut finish: impl FnMut(Id<T>, bool),
) {
    let mut states: IdMap<T, State> = IdMap::default();
    // An entry with `None` is still to be visited. One with `Some` has had its parts pushed, and
    // holds whether one of them closes a cycle.
    let mut stack: Vec<(Id<T>, Option<bool>)> = Vec::new();
    for root in roots {
        stack.push((root, None));
        while let Some((id, cyclic)) = stack.pop() {
            if let Some(cyclic) = cyclic {
                states[id] = State::Done;
                finish(id, cyclic);
            } else if states[id] == State::New {
                states[id] = State::Open;
                let own = stack.len();
                stack.push((id, Some(false)));
                for part in parts(id) {
                    match states[part] {
                        State::New => stack.push((part, None)),
                        State::Open => stack[own].1 = Some(true),
                        State::Done => {}
                    }
                }
            }
        }
    }
}
