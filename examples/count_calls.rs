//! Counts the calls of each function: `cargo run --example count_calls corpus/words.22.ll`

use std::collections::BTreeMap;
use std::error::Error;

use llwright::analysis::strip_pointer_casts;
use llwright::diagnostic::Source;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: count_calls IN.ll")?;
    let module = llwright::parse(Source::new(&path, std::fs::read(&path)?))?;

    let mut counts = BTreeMap::<String, usize>::new();
    for (_, body) in module.definitions() {
        for site in body.insts().filter_map(|inst| module.call_site(body, inst)) {
            let callee = strip_pointer_casts(&module, body, site.callee).as_global();
            let name = callee.map_or("(indirect)".into(), |callee| module.global_text(callee));
            *counts.entry(name).or_default() += 1;
        }
    }
    for (name, count) in counts {
        println!("{count:5} {name}");
    }
    Ok(())
}
