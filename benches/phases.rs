//! The time of each phase, on the files given: `cargo bench --bench phases -- IN.ll...`
//!
//! `RAYON_NUM_THREADS=1` shows the work without the sharing.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use llwright::diagnostic::Source;

const ROUNDS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:>8} {:>8} {:>8} {:>8}", "lex", "parse", "verify", "print");
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let source = Arc::new(Source::new(&path, std::fs::read(&path)?));
        let module = llwright::parse(Arc::clone(&source))?;
        let times = [
            fastest(|| llwright::count_tokens(source.text())),
            fastest(|| llwright::parse(Arc::clone(&source))),
            fastest(|| llwright::verify(&module)),
            fastest(|| llwright::print(&module, &mut std::io::sink())),
        ];
        for time in times {
            print!("{:5} ms ", time.as_millis());
        }
        println!(" {path}");
    }
    Ok(())
}

/// The shortest of several runs, without the freeing of their results.
fn fastest<T>(phase: impl Fn() -> T) -> Duration {
    let run = |_| {
        let start = Instant::now();
        let _result = black_box(phase());
        start.elapsed()
    };
    (0..ROUNDS).map(run).min().expect("there are rounds")
}
