//! Why bitcode cannot be read.

use std::fmt::Display;

pub(super) type Result<T = (), E = Fault> = std::result::Result<T, E>;

/// The cause, as a phrase. The file and its producer are added when it is reported.
#[derive(Debug)]
#[expect(clippy::box_collection, reason = "with a thin pointer, most results fit in registers")]
pub(super) struct Fault(pub Box<String>);

impl Fault {
    #[cold]
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string().into())
    }

    /// A number that no table has, or one that names what does not exist.
    #[cold]
    pub fn unknown(what: &str, number: u64) -> Self {
        Self::new(format_args!("unknown {what} {number}"))
    }
}

/// Fails with `cause` unless `condition` holds.
#[inline]
pub(super) fn require(condition: bool, cause: &str) -> Result {
    if condition { Ok(()) } else { Err(Fault::new(cause)) }
}

/// What `decode` makes of the number of a `what`.
#[inline]
pub(super) fn known<T>(what: &str, code: u64, decode: impl FnOnce(u64) -> Option<T>) -> Result<T> {
    decode(code).ok_or_else(|| Fault::unknown(what, code))
}

/// As [`known`], where 0 stands for none.
#[inline]
pub(super) fn known_or_none<T>(
    what: &str,
    code: u64,
    decode: impl FnOnce(u64) -> Option<T>,
) -> Result<Option<T>> {
    if code == 0 { Ok(None) } else { known(what, code, decode).map(Some) }
}

/// The entry of `table` with this index.
#[inline]
pub(super) fn entry<T: Copy>(what: &str, table: &[T], index: u64) -> Result<T> {
    known(what, index, |index| table.get(usize::try_from(index).ok()?).copied())
}

/// The entry of `table` with this number, which counts from 1 so that 0 can stand for none.
#[inline]
pub(super) fn entry_or_none<T: Copy>(what: &str, table: &[T], number: u64) -> Result<Option<T>> {
    number.checked_sub(1).map(|index| entry(what, table, index)).transpose()
}

/// `number` in a narrower type.
#[inline]
pub(super) fn narrow<T: TryFrom<u64>>(number: u64) -> Result<T> {
    T::try_from(number).map_err(|_| Fault::new(format_args!("the number {number} is out of range")))
}
