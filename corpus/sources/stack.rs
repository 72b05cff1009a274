//! A stack machine: enums, slices, checked arithmetic, atomics and a trait object.
#![no_std]

use core::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Copy)]
pub enum Step {
    Push(i64),
    Add,
    Divide,
}

pub static STEPS_TAKEN: AtomicU64 = AtomicU64::new(0);

pub fn run(steps: &[Step], trace: &mut dyn FnMut(i64)) -> Option<i64> {
    let mut stack = [0i64; 16];
    let mut depth = 0usize;
    for &step in steps {
        STEPS_TAKEN.fetch_add(1, Ordering::Relaxed);
        let value = match step {
            Step::Push(value) => value,
            Step::Add | Step::Divide => {
                depth = depth.checked_sub(2)?;
                let (left, right) = (stack[depth], stack[depth + 1]);
                if matches!(step, Step::Add) { left.checked_add(right)? } else { left.checked_div(right)? }
            }
        };
        *stack.get_mut(depth)? = value;
        depth += 1;
        trace(value);
    }
    stack[..depth].last().copied()
}
