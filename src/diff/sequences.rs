//! The shortest edit from one sequence to another, such as of lines or of words.

use std::hash::Hash;

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

use crate::ir::HashMap;

/// The runs that `old` and `new` share, and those in which they differ.
pub fn edit_script<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let mut numbers = HashMap::default();
    let [old, new] = [old, new].map(|elements| {
        Vec::from_iter(elements.iter().map(|element| {
            let next = numbers.len();
            *numbers.entry(element).or_insert(next)
        }))
    });
    of_numbers(&old, &new)
}

/// The shortcuts of `similar` compile all its algorithms for each type of element, which would be
/// a large part of the build.
fn of_numbers(old: &[usize], new: &[usize]) -> Vec<DiffOp> {
    let mut script = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut script, old, 0..old.len(), new, 0..new.len());
    script.into_inner().into_inner().into_ops()
}
