//! The intrinsics of each release, looked up in the text of their sorted table.

use memchr::{memchr, memrchr, memrchr_iter};

use super::{Release, Releases};

/// The table's rows. Its heading says how to read a signature.
const ROWS: &str = without_heading(include_str!("../../grammar/intrinsics.tsv"));

/// A table without its comments and the names of its columns.
pub(crate) const fn without_heading(table: &str) -> &str {
    let (bytes, mut line, mut offset) = (table.as_bytes(), 0, 0);
    loop {
        offset += 1;
        match (bytes[offset - 1], bytes[line]) {
            (b'\n', b'#') => line = offset,
            (b'\n', _) => return table.split_at(offset).1,
            _ => {}
        }
    }
}

/// The rows of a sorted `table` from the first whose name is not below `name`.
pub(crate) fn rows_from<'a>(table: &'a str, name: &[u8]) -> &'a str {
    let (bytes, mut low, mut high) = (table.as_bytes(), 0, table.len());
    while low < high {
        let middle = memrchr(b'\n', &bytes[..low.midpoint(high)]).map_or(0, |newline| newline + 1);
        // The tab after a name is below any letter, so the rest of the row cannot matter.
        if &bytes[middle..] < name {
            low = memchr(b'\n', &bytes[middle..]).map_or(high, |newline| middle + newline + 1);
        } else {
            high = middle;
        }
    }
    &table[low..]
}

fn first_cell(rows: &str) -> &str {
    rows.split('\t').next().unwrap_or_default()
}

/// An intrinsic that some release from 5 on has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intrinsic {
    /// Its name, without `llvm.` and without the suffixes of an overload.
    pub stem: &'static str,
    /// The table from its first row on.
    rows: &'static str,
}

impl Intrinsic {
    /// The intrinsic with exactly this stem.
    pub fn with_stem(stem: &[u8]) -> Option<Self> {
        let rows = rows_from(ROWS, stem);
        let found = Self { stem: first_cell(rows), rows };
        (!stem.is_empty() && found.stem.as_bytes() == stem).then_some(found)
    }

    /// The intrinsics that a function called `name` can be, the longest stem first.
    pub fn candidates(name: &[u8]) -> impl Iterator<Item = Self> {
        let name = name.strip_prefix(b"llvm.").unwrap_or_default();
        let dots = memrchr_iter(b'.', name);
        let overloads = dots.filter_map(|dot| Self::with_stem(&name[..dot]));
        Self::with_stem(name).into_iter().chain(overloads.filter(|found| found.is_overloaded()))
    }

    /// Its signature in `release`, if that has it.
    pub fn signature(self, release: Release) -> Option<&'static str> {
        self.forms()
            .find(|(_, releases)| releases.contains(release))
            .map(|(signature, _)| signature)
    }

    /// Each signature that it has had, oldest first.
    pub fn forms(self) -> impl Iterator<Item = (&'static str, Releases)> {
        self.rows.lines().map_while(move |row| {
            let mut cells = row.strip_prefix(self.stem)?.strip_prefix('\t')?.split('\t');
            let (signature, first) = (cells.next()?, cells.next()?.parse().ok()?);
            let last = cells.next()?.parse().unwrap_or(Release::NEWEST);
            Some((signature, Releases { first, last }))
        })
    }

    fn is_overloaded(self) -> bool {
        let mut words = self.forms().flat_map(|(signature, _)| signature.split(' '));
        words.any(|word| matches!(word, "any0" | "int0" | "fp0" | "vec0" | "addr0"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_under_its_stem() {
        for row in ROWS.lines() {
            let cells: Vec<_> = row.split('\t').collect();
            let intrinsic = Intrinsic::with_stem(cells[0].as_bytes()).expect(row);
            assert_eq!(intrinsic.signature(cells[2].parse().unwrap()), Some(cells[1]));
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
