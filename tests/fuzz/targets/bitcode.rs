//! Any bytes after bitcode's magic number are read or refused. What is read can be verified and
//! printed, and if it is valid then so is its text.

#![no_main]

use std::hash::{DefaultHasher, Hash, Hasher};

use llwright::diagnostic::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bytes = [b"BC\xC0\xDE", bytes.get(4..).unwrap_or_default()].concat();
    let module = match llwright::read(Source::new("in.bc", bytes)) {
        Ok(module) => module,
        Err(errors) => return assert!(errors.to_string().contains("in.bc")),
    };
    let release = module.release().expect("bitcode has a release");
    let findings = llwright::verify::verify_for(&module, release);
    assert_eq!(findings.to_string().is_empty(), findings.is_empty());
    let mut text = Vec::new();
    llwright::print(&module, &mut text).unwrap();
    if !findings.has_errors() {
        llwright::parse(Source::new("out.ll", text)).unwrap_or_else(|errors| panic!("{errors}"));
    }
});

// Blocks state their lengths, and fields are not aligned to bytes, so most of libFuzzer's own
// mutations end in the first check. Three in four change a few neighbouring bits instead.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    let [choice, pattern, place @ ..] = hasher.finish().to_le_bytes();
    if choice % 4 == 0 || size < 2 || size > max_size {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, max_size);
    }
    let bit = place.iter().fold(0, |bit, &byte| bit << 8 | usize::from(byte)) % ((size - 1) * 8);
    let flips = u16::from((pattern | 1) & u8::MAX >> (choice >> 5)) << (bit % 8);
    for (byte, flips) in bytes[bit / 8..].iter_mut().zip(flips.to_le_bytes()) {
        *byte ^= flips;
    }
    size
});
