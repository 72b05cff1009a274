//! Looks names up in the two tables of intrinsics. They are sorted, and are searched as text, so
//! that their thousands of rows cost nothing at start-up.

use crate::grammar::{rows_from, without_heading};

const GENERAL: &str = without_heading(include_str!("../../../grammar/intrinsic-signatures.tsv"));
const OF_TARGETS: &str = without_heading(include_str!("../../../grammar/intrinsic-immediates.tsv"));

/// The first component of the names that belong to a target.
const TARGETS: [&str; 19] = [
    "AMDGPU",
    "aarch64",
    "amdgcn",
    "arm",
    "bpf",
    "dx",
    "hexagon",
    "loongarch",
    "mips",
    "nvvm",
    "ppc",
    "r600",
    "riscv",
    "s390",
    "spv",
    "ve",
    "wasm",
    "x86",
    "xcore",
];

/// One signature of a target-independent intrinsic.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub name: &'static str,
    pub results: &'static str,
    pub params: &'static str,
    /// The release from which LLVM insists on one of the name's rows.
    pub since: u8,
}

/// What is known of an intrinsic of one target.
pub(super) struct TargetRow {
    pub params: usize,
    /// A bit for each parameter that is `immarg`.
    pub immediates: u64,
    pub since: u8,
}

/// The rows for `name`, which is given without `llvm.` and may end in the suffixes of an overload.
pub(super) fn general(name: &str) -> Vec<Row> {
    let row = |[name, results, params, since]: [&'static str; 4]| Row {
        name,
        results,
        params: params.trim_start_matches('-'),
        since: release(since),
    };
    let rows: Vec<_> = longest_prefix(GENERAL, name).map(row).collect();
    let is_overloaded = |row: &Row| row.results.contains("any") || row.params.contains("any");
    if rows.iter().any(|row| row.name == name || is_overloaded(row)) { rows } else { Vec::new() }
}

pub(super) fn of_target(name: &str) -> Option<TargetRow> {
    let [_, params, immediates, since] = longest_prefix(OF_TARGETS, name).next()?;
    let positions = immediates.split(' ').filter_map(|position| position.parse::<u32>().ok());
    Some(TargetRow {
        params: params.parse().ok()?,
        immediates: positions.fold(0, |all, position| all | 1 << position),
        since: release(since),
    })
}

pub(super) fn belongs_to_target(name: &str) -> bool {
    name.split_once('.').is_some_and(|(first, _)| TARGETS.contains(&first))
}

/// A major release; 0 for those before 4.
fn release(cell: &str) -> u8 {
    cell.parse().unwrap_or(0)
}

/// The rows of the longest run of whole components of `name` that has any.
fn longest_prefix(table: &'static str, name: &str) -> impl Iterator<Item = [&'static str; 4]> {
    let shorter = name.rmatch_indices('.').map(|(dot, _)| &name[..dot]);
    let mut prefixes = std::iter::once(name).chain(shorter);
    prefixes
        .find(|prefix| rows(table, prefix).next().is_some())
        .into_iter()
        .flat_map(move |it| rows(table, it))
}

fn rows(table: &'static str, name: &str) -> impl Iterator<Item = [&'static str; 4]> {
    let rest = rows_from(table, name.as_bytes());
    rest.lines().map(cells).take_while(move |cells| cells[0] == name)
}

fn cells(line: &str) -> [&str; 4] {
    let mut cells = line.split('\t');
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found() {
        for table in [GENERAL, OF_TARGETS] {
            for row in table.lines().map(cells) {
                assert!(rows(table, row[0]).any(|found| found == row), "{row:?} is out of order");
            }
        }
    }

    #[test]
    fn only_overloaded_names_take_suffixes() {
        assert_eq!(general("memcpy.inline.p0.p0.i64")[0].name, "memcpy.inline");
        assert_eq!(general("memcpy.p0.p0.i64")[0].name, "memcpy");
        assert!(general("trap.i32").is_empty());
    }
}
