//! Looks names up in `grammar/intrinsics.tsv` and `grammar/old-intrinsics.tsv`.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memrchr_iter;

use crate::grammar::{Release, Releases, rows_from, without_heading};
use crate::ir::{Body, GlobalId, InstId, Module, RESERVED_PREFIX};

const ROWS: &str = without_heading(include_str!("../../grammar/intrinsics.tsv"));
const OLD_ROWS: &str = without_heading(include_str!("../../grammar/old-intrinsics.tsv"));

/// An intrinsic that some release has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intrinsic {
    /// Its name, without `llvm.` and without the suffixes of an overload.
    pub stem: &'static str,
    /// The table from its first row on.
    rows: &'static str,
}

/// One row of a table: an intrinsic as some releases have it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    /// The result and the parameters. The table's heading says how to read them.
    pub signature: &'static str,
    immediates: &'static str,
    pub releases: Releases,
}

impl Intrinsic {
    /// The intrinsic with exactly this stem.
    pub fn with_stem(stem: &[u8]) -> Option<Self> {
        let rows = rows_from(ROWS, stem);
        let (found, _) = rows.split_once('\t')?;
        (found.as_bytes() == stem).then_some(Self { stem: found, rows })
    }

    /// The intrinsics that a function called `name` can be, the longest stem first.
    pub fn candidates(name: &[u8]) -> impl Iterator<Item = Self> {
        name.strip_prefix(RESERVED_PREFIX).into_iter().flat_map(|name| {
            let prefixes = memrchr_iter(b'.', name).filter_map(|dot| Self::with_stem(&name[..dot]));
            let overloads = prefixes.filter(|found| found.rows().any(Form::is_overloaded));
            Self::with_stem(name).into_iter().chain(overloads)
        })
    }

    /// The intrinsic that `function` is named after.
    pub fn of(module: &Module, function: GlobalId) -> Option<Self> {
        Self::candidates(module.global_name(function)).next()
    }

    /// The stem of the intrinsic that `inst` calls.
    pub fn stem_called_by(module: &Module, body: &Body, inst: InstId) -> Option<&'static str> {
        Some(Self::of(module, module.callee(body, inst)?)?.stem)
    }

    /// Its signature in `release`, if that has it.
    pub fn signature(self, release: Release) -> Option<&'static str> {
        self.rows().find(|form| form.releases.contains(release)).map(|form| form.signature)
    }

    /// The signature and the releases of each of its forms, oldest first.
    pub fn forms(self) -> impl Iterator<Item = (&'static str, Releases)> {
        self.rows().map(|form| (form.signature, form.releases))
    }

    pub(super) fn rows(self) -> impl Iterator<Item = Form> {
        let cells = move |row: &'static str| row.strip_prefix(self.stem)?.strip_prefix('\t');
        self.rows.lines().map_while(cells).filter_map(Form::read)
    }

    /// Its rows in the table of old forms.
    pub(super) fn old_rows(self) -> impl Iterator<Item = Form> {
        // The table is cut into rows once, since a library may declare hundreds of intrinsics.
        static NAMED_ROWS: LazyLock<Vec<(&str, &str)>> =
            LazyLock::new(|| OLD_ROWS.lines().filter_map(|row| row.split_once('\t')).collect());
        NAMED_ROWS.iter().filter_map(move |&(name, cells)| {
            let applies = match name.strip_suffix('*') {
                Some(prefix) => self.stem.starts_with(prefix),
                None => self.stem == name,
            };
            if applies { Form::read(cells) } else { None }
        })
    }
}

impl Form {
    /// Reads the cells after the name.
    fn read(cells: &'static str) -> Option<Self> {
        let mut cells = cells.split('\t');
        let signature = cells.next()?;
        let immediates = cells.next()?;
        let first = cells.next()?.parse().ok()?;
        let last = cells.next()?.parse().unwrap_or(Release::NEWEST);
        Some(Self { signature, immediates, releases: Releases { first, last } })
    }

    /// Whether it has a free type, and so takes suffixes after its name.
    pub fn is_overloaded(self) -> bool {
        let mut words = self.signature.split(' ');
        words.any(|word| matches!(word, "any0" | "int0" | "fp0" | "vec0" | "addr0"))
    }

    /// The index of each `immarg` parameter, and the values that it is limited to.
    pub fn immediates(self) -> impl Iterator<Item = (usize, Option<Range<i64>>)> {
        self.immediates.split(' ').filter_map(|word| {
            let Some((index, range)) = word.split_once(':') else {
                return Some((word.parse().ok()?, None));
            };
            let (start, end) = range.split_once("..")?;
            Some((index.parse().ok()?, Some(start.parse().ok()?..end.parse().ok()?)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intrinsic::pattern::Signature;

    #[test]
    fn every_row_is_found_under_its_stem_and_can_be_read() {
        for row in ROWS.lines() {
            let cells: Vec<_> = row.split('\t').collect();
            let intrinsic = Intrinsic::with_stem(cells[0].as_bytes()).expect(row);
            assert_eq!(intrinsic.signature(cells[3].parse().unwrap()), Some(cells[1]));
            assert!(Signature::read(cells[1]).is_some(), "{row}");
        }
    }

    #[test]
    fn every_old_row_names_an_intrinsic_and_can_be_read() {
        for row in OLD_ROWS.lines() {
            let (name, cells) = row.split_once('\t').unwrap();
            let name = name.trim_end_matches('*');
            assert!(rows_from(ROWS, name.as_bytes()).starts_with(name), "{row}");
            let signature = Form::read(cells).expect(row).signature;
            assert!(signature == "earlier" || Signature::read(signature).is_some(), "{row}");
        }
    }

    #[test]
    fn only_an_overloaded_intrinsic_takes_suffixes() {
        let stems = |name: &str| -> Vec<_> {
            Intrinsic::candidates(name.as_bytes()).map(|found| found.stem).collect()
        };
        assert_eq!(stems("llvm.memcpy.inline.p0.p0.i64"), ["memcpy.inline", "memcpy"]);
        assert_eq!(stems("llvm.trap"), ["trap"]);
        for other in ["llvm.trap.i8", "llvm.zzz", "llvm.", "trap"] {
            assert!(stems(other).is_empty(), "{other}");
        }
    }
}
