//! Keeping the `; Function Attrs:` comments above functions true.

use bstr::ByteSlice;

use crate::ir::{Comments, GlobalId, Module};

const COMMENT_START: &[u8] = b"; Function Attrs:";

/// Has the printer write these functions' comments anew, if the module has such comments at all.
pub(crate) fn renew_attribute_comments(module: &mut Module, functions: &[GlobalId]) {
    let has_comment = |function| !attribute_comment(module, function).is_empty();
    if functions.is_empty() || !module.functions().any(has_comment) {
        return;
    }
    for &function in functions {
        describe_attributes(module, function, b"");
        if let Some(function) = module[function].function_mut() {
            function.needs_attribute_comment = true;
        }
    }
}

/// The line `; Function Attrs: ...` above `function`, with its newline; empty without one.
fn attribute_comment(module: &Module, function: GlobalId) -> &[u8] {
    let mut lines = module[function].comments.split(module).0.lines_with_terminator();
    lines.rfind(|line| line.starts_with(COMMENT_START)).unwrap_or_default()
}

/// Puts `line` in place of the `; Function Attrs:` comment of `function`. Its other comments stay.
fn describe_attributes(module: &mut Module, function: GlobalId, line: &[u8]) {
    let (leading, trailing) = module[function].comments.split(module);
    let kept = leading.lines_with_terminator().filter(|line| !line.starts_with(COMMENT_START));
    let text = bstr::concat(kept.chain([line, trailing]));
    module[function].comments = Comments(module.symbol(text));
}

/// Gives `to`, which has the attributes of `from`, the comment that describes them.
pub(super) fn copy_attribute_comment(module: &mut Module, from: GlobalId, to: GlobalId) {
    let line = attribute_comment(module, from).to_vec();
    describe_attributes(module, to, &line);
}
