//! Huge pages for the memory of a large module.
//!
//! The kernel hands out fresh memory in pages of 4 KiB, each at the cost of a fault. It uses pages of
//! 2 MiB only within a long mapping, and on many systems only if it is asked. glibc's heaps grow in
//! small steps and do not ask. So each thread allocates what it is likely to need, with that advice,
//! and frees it untouched. Its heap keeps the addresses, and the module is then built in them.
//!
//! All of this is a hint. Where it is not taken, the memory comes in small pages.

use std::hint::black_box;
use std::path::Path;

use hugealloc::HugeAlloc;

use super::output::is_bare_bitcode;

const HUGE_PAGE: usize = 2 << 20;

/// This leaves room for aligning a block below `DEFAULT_MMAP_THRESHOLD_MAX` of mallopt(3), 32 MiB.
const LARGEST_BLOCK: usize = 26 << 20;

/// About how much memory the module in a file of `size` bytes takes.
pub fn expected_for(path: &Path, size: usize) -> usize {
    const SMALLEST_WORTH_A_LOOK: usize = 1 << 19;
    if size >= SMALLEST_WORTH_A_LOOK && is_bare_bitcode(path) {
        size.saturating_mul(12)
    } else {
        size.saturating_add(size / 2)
    }
}

/// Prepares the heaps of all threads for so many `bytes` in all.
pub fn prepare(bytes: usize) {
    let share = bytes / rayon::current_num_threads();
    // A heap keeps twice the size of its largest block, so a share is made of two.
    let block_size = LARGEST_BLOCK.min(share / 2) / HUGE_PAGE * HUGE_PAGE;
    if block_size == 0 || !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return;
    }
    // glibc gives a large block a mapping of its own, unless a larger one has been freed before.
    // mallopt(3) calls this the dynamic `M_MMAP_THRESHOLD`, and `M_TRIM_THRESHOLD` follows it.
    drop(block(block_size + 3 * HUGE_PAGE / 2));
    rayon::broadcast(|_| drop([block(block_size), block(block_size)]));
}

/// Memory with the advice to use huge pages; none under a cap that does not leave so much.
fn block(size: usize) -> impl Drop {
    let mut block = allocator_api2::vec::Vec::<u8, _>::new_in(HugeAlloc);
    let _ = block.try_reserve_exact(size);
    // The compiler would otherwise remove an allocation that is never used.
    black_box(block)
}
