//! The comments that `llvm-dis` writes, told apart from the words that a person put after them.

use bstr::ByteSlice;

use crate::grammar::{AttributeKind, is_name_byte};

pub(super) const PREDECESSORS: &str = "; preds = ";
pub(super) const NO_PREDECESSORS: &str = "; No predecessors!";
pub(super) const FUNCTION_ATTRIBUTES: &str = "; Function Attrs:";

/// What stood in for a numbered label before LLVM 9.
pub(super) const LABEL: &str = "; <label>:";

/// The blocks that a `; preds =` or `; No predecessors!` comment lists, and the text after them.
pub(super) fn predecessors(comment: &[u8]) -> Option<(Vec<&[u8]>, &[u8])> {
    if let Some(rest) = comment.strip_prefix(NO_PREDECESSORS.as_bytes()) {
        return Some((Vec::new(), rest));
    }
    let (first, mut rest) = local_name(comment.strip_prefix(PREDECESSORS.as_bytes())?)?;
    let mut blocks = vec![first];
    while let Some(after_comma) = rest.strip_prefix(b",")
        && let Some((block, after)) = local_name(after_comma.trim_ascii_start())
    {
        blocks.push(block);
        rest = after;
    }
    Some((blocks, rest))
}

/// The `; <label>:7:` at the start of `line`, and the text after it.
pub(super) fn label(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let number = line.strip_prefix(LABEL.as_bytes())?;
    let digits = number.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // LLVM 3.7 and 3.8 put no colon after the number.
    let colon = usize::from(number.get(digits) == Some(&b':'));
    Some(line.split_at(LABEL.len() + digits + colon))
}

/// What follows the attributes in a `; Function Attrs:` line; `None` for any other line.
pub(super) fn after_function_attributes(line: &[u8]) -> Option<&[u8]> {
    let mut rest = line.strip_prefix(FUNCTION_ATTRIBUTES.as_bytes())?.trim_ascii();
    while let Some(after) = after_attribute(rest) {
        rest = after.trim_ascii_start();
    }
    Some(rest)
}

/// What follows the keyword attribute at the start of `text`.
fn after_attribute(text: &[u8]) -> Option<&[u8]> {
    let (keyword, rest) = text.split_at(text.find_byteset(b" (=").unwrap_or(text.len()));
    let kind = AttributeKind::from_name(keyword)?;
    let end = match rest {
        [b'(', ..] => rest.find_byte(b')')? + 1,
        [b'=', ..] => rest.find_byte(b' ').unwrap_or(rest.len()),
        [b' ', number @ ..] if kind == AttributeKind::Align => {
            1 + number.iter().take_while(|byte| byte.is_ascii_digit()).count()
        }
        _ => 0,
    };
    Some(&rest[end..])
}

/// The `%name` at the start of `text`, and the text after it.
fn local_name(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = match text {
        [b'%', b'"', name @ ..] => 3 + name.find_byte(b'"')?,
        [b'%', name @ ..] => 1 + name.iter().take_while(|&&byte| is_name_byte(byte)).count(),
        _ => return None,
    };
    Some(text.split_at(length))
}
