//! The worker threads, and how work on many files is shared among them.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use llwright::diagnostic::Diagnostic;
use rayon::prelude::*;

/// Less input than this is done before threads would have started.
const PARALLEL_SIZE: u64 = 256 << 10;

/// Enough for the deepest nesting that the parser takes. Stacks count against a sandbox's memory
/// cap whether they are used or not, and unoptimised frames are several times larger.
pub const STACK_SIZE: usize = if cfg!(debug_assertions) { 16 << 20 } else { 4 << 20 };

/// Work that ends sooner than this shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// Starts the threads that `input_size` bytes are worth, up to `limit`, the caller included.
/// Only the first call counts.
pub fn start(input_size: u64, limit: Option<NonZeroUsize>) -> Result<(), Diagnostic> {
    static STARTED: OnceLock<Result<(), Diagnostic>> = OnceLock::new();
    let start = || {
        pool_for(input_size, limit).use_current_thread().build_global().map_err(|error| {
            Diagnostic::error(format!("cannot start threads: {error}")).help("try `--threads 1`")
        })
    };
    STARTED.get_or_init(start).clone()
}

/// A pool of as many threads as `input_size` bytes are worth, up to `limit`.
pub fn pool_for(input_size: u64, limit: Option<NonZeroUsize>) -> rayon::ThreadPoolBuilder {
    // To rayon, 0 means one for each core.
    let count = if input_size < PARALLEL_SIZE { 1 } else { limit.map_or(0, NonZeroUsize::get) };
    rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_SIZE)
}

/// The result of `job` for each path, in their order. A terminal shows the progress.
pub fn map_files<T: Send>(paths: &[PathBuf], job: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    if let [path] = paths {
        return vec![job(path)];
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} files").expect("a valid template");
    let bar = ProgressBar::hidden().with_style(style);
    bar.set_length(paths.len() as u64);
    let shown = OnceLock::new();
    let counted = |path: &PathBuf| {
        let result = job(path);
        if bar.elapsed() > BAR_DELAY {
            shown.get_or_init(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(1);
        result
    };
    let results = paths.par_iter().with_max_len(1).map(counted).collect();
    bar.finish_and_clear();
    results
}
