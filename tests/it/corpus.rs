//! Real compilers' output comes back byte for byte.

use std::fs;

use crate::support::{files_under, llvm, repository, shell};

#[test]
fn each_module_is_valid_and_printed_as_it_came() {
    let modules = files_under("corpus", "ll");
    assert!(!modules.is_empty());
    for path in modules {
        let name = path.file_name().unwrap().to_str().unwrap();
        let printed = shell(&repository("corpus"), &format!("llwright opt {name}")).success();
        assert_eq!(printed, fs::read_to_string(&path).unwrap(), "{name}");
        llvm::assert_accepts(name.split('.').nth(1).unwrap(), printed);
    }
}
