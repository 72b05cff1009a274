//! Huge pages for the memory of a large module.
//!
//! The kernel hands out fresh memory in pages of 4 KiB, each at the cost of a fault. It uses pages of
//! 2 MiB only within a long mapping, and on many systems only if it is asked. glibc's heaps grow in
//! small steps and do not ask. So each thread allocates what it is likely to need, with that advice,
//! and frees it untouched. Its heap keeps the addresses, and the module is then built in them.
//!
//! All of this is a hint. Where it is not taken, the memory comes in small pages.
//! `docs/performance.md` says what it gains and what it costs.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use hugealloc::HugeAlloc;
use llwright::diagnostic::Source;

use super::output::is_bare_bitcode;

const HUGE_PAGE: usize = 2 << 20;

/// More than glibc adds to a block in order to align it to a huge page.
const PADDING: usize = HUGE_PAGE + HUGE_PAGE / 2;

/// This leaves room for padding below `DEFAULT_MMAP_THRESHOLD_MAX` of mallopt(3), which is 32 MiB.
const LARGEST_BLOCK: usize = 26 << 20;

/// Prepares the heaps of the threads for reading all of `sources`.
pub fn prepare_for(sources: &[Arc<Source>]) {
    let bytes = sources.iter().map(|source| expected_for(source)).fold(0, usize::saturating_add);
    let share = bytes / rayon::current_num_threads();
    // A heap keeps twice the size of the largest block that was freed, so a share is made of two.
    let block_size = LARGEST_BLOCK.min(share / 2) / HUGE_PAGE * HUGE_PAGE;
    if block_size == 0 || !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return;
    }
    // glibc gives a large block a mapping of its own, unless a larger one has been freed before.
    // mallopt(3) calls this the dynamic `M_MMAP_THRESHOLD`, and `M_TRIM_THRESHOLD` follows it.
    drop(block(block_size + PADDING));
    rayon::broadcast(|_| drop([block(block_size), block(block_size)]));
}

/// About how much memory the module in `source` takes.
fn expected_for(source: &Source) -> usize {
    /// The modules of the benchmark take from 7 to 15 times their bitcode, and 1.4 to 2 times their text.
    const PER_BYTE_OF_BITCODE: usize = 12;
    let size = source.len();
    let for_bitcode = size.saturating_mul(PER_BYTE_OF_BITCODE);
    // A small file gets no huge page either way, so it is not opened again to see what it is.
    if for_bitcode > HUGE_PAGE && is_bare_bitcode(Path::new(source.name())) {
        for_bitcode
    } else {
        size.saturating_add(size / 2)
    }
}

/// Memory with the advice to use huge pages; none under a cap that does not leave so much.
fn block(size: usize) -> impl Drop {
    let mut block = allocator_api2::vec::Vec::<u8, _>::new_in(HugeAlloc);
    let _ = block.try_reserve_exact(size);
    // The compiler would otherwise remove an allocation that is never used.
    black_box(block)
}
