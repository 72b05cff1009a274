//! Sharing work only where it is worth it, so that a small module never starts a thread.

/// Runs both tasks: side by side if `is_worthwhile`, and else one after the other.
pub(crate) fn join_if<A: Send, B: Send>(
    is_worthwhile: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_worthwhile { rayon::join(first, second) } else { (first(), second()) }
}
