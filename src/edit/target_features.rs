//! The attribute `"target-features"`, a list such as `"+sse2,-avx"` in which the last mention counts.

use bstr::ByteSlice;

use super::attributes::AttributeSet;
use crate::ir::{Attributes, HashMap, Module};

const KEY: &str = "target-features";

/// Whether a function with the attributes `outer` has each feature that one with `inner` turns on.
pub(crate) fn has_features_of(module: &Module, outer: Attributes, inner: Attributes) -> bool {
    let [outer, inner] = [outer, inner].map(|list| {
        let entries = module.string_attribute(list, KEY).unwrap_or_default().split_str(",");
        HashMap::from_iter(entries.filter_map(|it| Some((it.get(1..)?, it.starts_with(b"+")))))
    });
    inner.into_iter().all(|(name, is_on)| !is_on || outer.get(name) == Some(&true))
}

impl AttributeSet<'_> {
    /// Whether the feature `name` is turned on; `None` if the list does not mention it.
    pub(crate) fn feature(&self, name: &str) -> Option<bool> {
        let last = self.string(KEY)?.rsplit_str(",").find(|entry| names(entry, name))?;
        Some(last.starts_with(b"+"))
    }

    /// Removes the feature `name`, and returns whether it was turned on.
    pub(crate) fn take_feature(&mut self, name: &str) -> Option<bool> {
        let is_on = self.feature(name)?;
        let others = self.string(KEY)?.split_str(",").filter(|entry| !names(entry, name));
        self.insert_string(KEY, bstr::join(",", others));
        Some(is_on)
    }

    pub(crate) fn add_feature(&mut self, name: &str, is_on: bool) {
        let others = self.string(KEY).unwrap_or_default();
        let separator: &[u8] = if others.is_empty() { b"" } else { b"," };
        let sign = if is_on { b"+" } else { b"-" };
        self.insert_string(KEY, [others, separator, sign, name.as_bytes()].concat());
    }
}

fn names(entry: &[u8], name: &str) -> bool {
    entry.get(1..) == Some(name.as_bytes())
}
