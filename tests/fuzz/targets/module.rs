//! Any bytes are read or refused. What is read can be verified and printed, and reads back the same.

#![no_main]

use llwright::diagnostic::Source;
use llwright::ir::Module;

fn printed(module: &Module) -> Vec<u8> {
    let mut text = Vec::new();
    llwright::print(module, &mut text).unwrap();
    text
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let module = match llwright::parse(Source::new("in.ll", bytes)) {
        Ok(module) => module,
        Err(errors) => return assert!(errors.to_string().contains("in.ll:")),
    };
    let findings = llwright::verify(&module);
    assert_eq!(findings.to_string().is_empty(), findings.is_empty());
    let text = printed(&module);
    if !findings.has_errors() {
        let again = llwright::parse(Source::new("out.ll", text.clone()))
            .unwrap_or_else(|errors| panic!("{errors}"));
        assert!(!llwright::verify(&again).has_errors());
        assert_eq!(String::from_utf8_lossy(&printed(&again)), String::from_utf8_lossy(&text));
    }
});
