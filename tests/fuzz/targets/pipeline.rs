//! Any text is a pipeline or a usage error. What a pipeline makes, if it verifies, can be read again.

#![no_main]

use std::sync::LazyLock;

use llwright::diagnostic::Source;
use llwright::ir::Module;
use llwright::passes::{Pipeline, Registry};

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::builtin);
static KERNEL: LazyLock<Module> = LazyLock::new(|| {
    llwright::parse(Source::new("saxpy.ll", include_str!("../../../corpus/saxpy.14.ll"))).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pipeline = match Pipeline::parse(text, &REGISTRY) {
        Ok(pipeline) => pipeline,
        Err(error) => return assert!(error.to_string().contains("error")),
    };
    let mut module = KERNEL.clone();
    if pipeline.run(&mut module).is_ok() && !llwright::verify(&module).has_errors() {
        let mut text = Vec::new();
        llwright::print(&module, &mut text).unwrap();
        llwright::parse(Source::new("out.ll", text)).unwrap_or_else(|errors| panic!("{errors}"));
    }
});
