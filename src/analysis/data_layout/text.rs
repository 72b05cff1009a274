//! A data layout as the list of specifications that was written, for editing.

use std::fmt;

use super::{DataLayout, DataLayoutError};
use crate::grammar::Release;
use crate::ir::{Directive, Module};
use crate::triple::Triple;

/// The layout of each back end in each release. Its heading says how a triple finds its rows.
const BACK_ENDS: &str = include_str!("../../../grammar/layouts.tsv");

/// The specifications of a data layout string, such as `e`, `i64:64` and `S128`, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayoutText {
    pub specifications: Vec<String>,
}

impl LayoutText {
    pub fn new(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let specifications = text.split('-').filter(|it| !it.is_empty()).map(str::to_owned);
        Self { specifications: specifications.collect() }
    }

    /// The layout that `module` states, or else that of its back end in `release`, if that is known.
    pub fn of_module(module: &Module, release: Release) -> Option<Self> {
        match module.data_layout_text() {
            b"" => Self::of_back_end(Triple::of(module), release),
            stated => Some(Self::new(stated)),
        }
    }

    /// The layout that the back end of `release` uses for `triple`, whatever the module says.
    /// A release that is older than the back end is given its first layout.
    pub fn of_back_end(triple: Triple, release: Release) -> Option<Self> {
        let rows = BACK_ENDS.lines().filter_map(|line| {
            let [name, _, last, layout] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
            let listed = Triple::new(name.as_bytes());
            let has_ended = last.parse().is_ok_and(|last: Release| last < release);
            let applies = listed.architecture() == triple.architecture() && !has_ended;
            applies.then_some((listed, layout))
        });
        let likeness = |listed: Triple| {
            let parts = listed.other_parts().filter_map(|part| str::from_utf8(part).ok());
            // The vendor does not bear on the layout.
            let shared = parts.skip(1).filter(|&part| part != "unknown" && triple.mentions(part));
            // The lengths count, so that `gnux32` is a better match than `gnu`.
            (listed.object_format() == triple.object_format(), shared.map(str::len).sum::<usize>())
        };
        let (_, layout) = rows.min_by_key(|&(listed, _)| std::cmp::Reverse(likeness(listed)))?;
        Some(Self::new(layout.as_bytes()))
    }

    pub fn parse(&self) -> Result<DataLayout, DataLayoutError> {
        DataLayout::parse(self.to_string().as_bytes())
    }

    /// Makes this the `target datalayout` of `module`.
    pub fn write_to(&self, module: &mut Module) {
        let text = module.symbol(self.to_string());
        module.data_layout.get_or_insert(Directive::new(text)).text = text;
    }

    /// Whether the two differ at most in the order of their specifications, and in stated defaults.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        self.parse().ok() == other.parse().ok() && self.unparsed() == other.unparsed()
    }

    /// What a [`DataLayout`] leaves out, sorted: the mangling, the native widths, and the alignments
    /// of the stack and of function pointers.
    fn unparsed(&self) -> Vec<&String> {
        let mut rest = Vec::from_iter(&self.specifications);
        rest.retain(|it| it.starts_with(['m', 'n', 'S', 'F']) && !it.starts_with("ni"));
        rest.sort_unstable();
        rest
    }

    /// Puts `new` in place of each specification that starts with `prefix`, or else at the end.
    pub fn set(&mut self, prefix: &str, new: &str) {
        for old in self.specifications.iter_mut().filter(|it| it.starts_with(prefix)) {
            new.clone_into(old);
        }
        if !self.has(prefix) {
            self.specifications.push(new.to_owned());
        }
    }

    pub fn has(&self, prefix: &str) -> bool {
        self.specifications.iter().any(|it| it.starts_with(prefix))
    }

    pub fn remove(&mut self, prefix: &str) {
        self.specifications.retain(|it| !it.starts_with(prefix));
    }

    /// Changes the alignments of types as they changed from `old` to `new`. An alignment that is
    /// not the one in `old` was chosen on purpose, as for another ABI, and stays.
    pub fn follow(&mut self, old: &Self, new: &Self) {
        let mut prefixes = Vec::from_iter(old.aligned_types().chain(new.aligned_types()));
        prefixes.retain(|prefix| old.find(prefix) != new.find(prefix));
        for prefix in prefixes {
            if self.find(prefix) != old.find(prefix) {
                continue;
            }
            self.remove(prefix);
            if let Some(index) = new.specifications.iter().position(|it| it.starts_with(prefix)) {
                // It goes after its nearest forerunner, so that the usual order comes out.
                let mut earlier = new.specifications[..index].iter().rev();
                let place =
                    earlier.find_map(|it| self.specifications.iter().position(|own| own == it));
                let place = place.map_or(0, |place| place + 1);
                self.specifications.insert(place, new.specifications[index].clone());
            }
        }
    }

    /// The start of each specification that aligns a type, such as `i128:`.
    fn aligned_types(&self) -> impl Iterator<Item = &str> {
        let of_types = self.specifications.iter().filter(|it| it.starts_with(['i', 'f', 'v', 'a']));
        of_types.filter_map(|it| it.split_inclusive(':').next())
    }

    fn find(&self, prefix: &str) -> Option<&String> {
        self.specifications.iter().rfind(|it| it.starts_with(prefix))
    }
}

impl Module {
    /// The address space that the data layout gives for `letter`: `A`, `G` or `P`. The parser needs
    /// these before the layout has been checked, so the rest of the string may be wrong.
    pub(crate) fn layout_address_space(&self, letter: u8) -> u32 {
        let mut parts = self.data_layout_text().rsplit(|&byte| byte == b'-');
        parts
            .find_map(|part| str::from_utf8(part.strip_prefix(&[letter])?).ok()?.parse().ok())
            .unwrap_or(0)
    }
}

impl fmt::Display for LayoutText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.specifications.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn back_end(triple: &str, release: u8) -> Option<LayoutText> {
        LayoutText::of_back_end(Triple::new(triple.as_bytes()), Release::major(release))
    }

    #[test]
    fn a_triple_finds_the_rows_of_its_system() {
        let text = |triple, release| back_end(triple, release).map(|it| it.to_string());
        let windows = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32";
        assert_eq!(text("i686-w64-mingw32", 4).as_deref(), Some(windows));
        let apple = "e-m:o-i64:64-i128:128-n32:64-S128-Fn32";
        assert_eq!(text("arm64-apple-macosx14.0.0", 19).as_deref(), Some(apple));
        assert!(text("wasm32-unknown-emscripten", 19).unwrap().contains("f128:64"));
        assert!(text("x86_64-linux-gnux32", 19).unwrap().contains("-p:32:32"));
        assert_eq!(text("spir64", 22), None);
    }

    #[test]
    fn only_the_alignments_that_a_back_end_chose_follow_it() {
        let [old, new] = [14, 22].map(|release| back_end("powerpc64-ibm-aix", release).unwrap());
        let mut layout = LayoutText::new(b"E-m:a-i64:64-f64:16-n32:64");
        layout.follow(&old, &new);
        assert_eq!(layout.to_string(), "E-m:a-i64:64-i128:128-f64:16-n32:64");
    }
}
