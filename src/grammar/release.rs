//! LLVM's releases, and ranges of them.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use bstr::ByteSlice;

/// A release of LLVM, as far as its language goes: 3.7, 3.8, 3.9, and each major number from 4 on.
///
/// ```
/// use llwright::grammar::Release;
///
/// assert_eq!("14.0.6".parse(), Ok(Release::major(14)));
/// assert_eq!(Release::major(4).previous(), Some(Release::V3_9));
/// ```
// The releases before 4 take the numbers 1 to 3, so that all are consecutive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

/// The releases from `first` to `last`, both included. It is empty if `last` is the older.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Releases {
    /// The oldest.
    pub first: Release,
    /// The newest.
    pub last: Release,
}

/// The text names no release that llwright knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownRelease;

impl Release {
    /// LLVM 3.7.
    pub const V3_7: Release = Release(1);
    /// LLVM 3.8.
    pub const V3_8: Release = Release(2);
    /// LLVM 3.9.
    pub const V3_9: Release = Release(3);
    /// The oldest release that llwright reads.
    pub const OLDEST: Release = Release::V3_7;
    /// The newest release that llwright knows.
    pub const NEWEST: Release = Release(23);

    /// The release with this major number.
    ///
    /// # Panics
    /// If `number` is below 4 or above that of [`Release::NEWEST`]. Use `parse` on a user's number.
    pub const fn major(number: u8) -> Release {
        assert!(Self::V3_9.0 < number && number <= Self::NEWEST.0, "no such major release");
        Release(number)
    }

    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Release> + Clone {
        Releases::ALL.iter()
    }

    /// Its place among all releases.
    pub(super) const fn index(self) -> u8 {
        self.0 - Self::OLDEST.0
    }

    /// The release before this one.
    pub fn previous(self) -> Option<Release> {
        (self > Self::OLDEST).then(|| Release(self.0 - 1))
    }

    /// The release after this one.
    pub fn next(self) -> Option<Release> {
        (self < Self::NEWEST).then(|| Release(self.0 + 1))
    }
}

impl Releases {
    /// Every release.
    pub const ALL: Releases = Releases::since(Release::OLDEST);
    /// No release.
    pub const NONE: Releases = Releases { first: Release::NEWEST, last: Release::OLDEST };

    /// `first` and all later releases.
    pub const fn since(first: Release) -> Releases {
        Releases { first, last: Release::NEWEST }
    }

    /// `last` and all earlier releases.
    pub const fn until(last: Release) -> Releases {
        Releases { first: Release::OLDEST, last }
    }

    /// Whether `release` is among them.
    pub const fn contains(self, release: Release) -> bool {
        self.first.0 <= release.0 && release.0 <= self.last.0
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.first.0 > self.last.0
    }

    /// The releases that are in both, if there are any.
    pub fn intersection(self, other: Releases) -> Option<Releases> {
        let both = Releases { first: self.first.max(other.first), last: self.last.min(other.last) };
        (!both.is_empty()).then_some(both)
    }

    /// Each of them, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> + Clone {
        (self.first.0..=self.last.0).map(Release)
    }

    /// The shortest range that holds both.
    pub(super) const fn hull(self, other: Releases) -> Releases {
        Releases {
            first: if self.first.0 < other.first.0 { self.first } else { other.first },
            last: if self.last.0 > other.last.0 { self.last } else { other.last },
        }
    }
}

/// The version in an entry of `!llvm.ident`, if that names clang. Apple numbers its own differently.
pub(crate) fn clang_version(ident: &[u8]) -> Option<&str> {
    let (vendor, version) = ident.split_once_str("clang version ")?;
    let number = version.split(|byte| !byte.is_ascii_digit() && *byte != b'.').next()?;
    if vendor.starts_with(b"Apple") { None } else { number.to_str().ok() }
}

impl FromStr for Release {
    type Err = UnknownRelease;

    /// Reads `14`, `3.9`, or a full version such as `14.0.6`.
    fn from_str(text: &str) -> Result<Release, UnknownRelease> {
        let numbers: Result<Vec<u8>, _> = text.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[3, minor @ 7..=9, ..]) => Ok(Release(minor - 6)),
            Ok(&[major @ (4..), ..]) if major <= Self::NEWEST.0 => Ok(Release(major)),
            _ => Err(UnknownRelease),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            early @ ..4 => write!(f, "3.{}", early + 6),
            major => write!(f, "{major}"),
        }
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "LLVM {self}")
    }
}

impl fmt::Display for Releases {
    /// Writes `9 to 14`, `14`, or `no release`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Releases { first, last } = self;
        match first.cmp(last) {
            std::cmp::Ordering::Less => write!(f, "{first} to {last}"),
            std::cmp::Ordering::Equal => write!(f, "{first}"),
            std::cmp::Ordering::Greater => f.write_str("no release"),
        }
    }
}

impl fmt::Display for UnknownRelease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected an LLVM release: 3.7, 3.8, 3.9, or 4 to {}", Release::NEWEST)
    }
}

impl Error for UnknownRelease {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_reads_back_as_it_prints() {
        for release in Release::all() {
            assert_eq!(release.to_string().parse(), Ok(release));
        }
    }

    #[test]
    fn other_numbers_are_no_release() {
        for text in ["", "2", "3", "3.6", "3.10", "24", "300", "14.", "14.x", "-14"] {
            assert_eq!(text.parse::<Release>(), Err(UnknownRelease), "{text}");
        }
    }

    #[test]
    fn ranges_meet_in_their_common_releases() {
        let until_14 = Releases::until(Release::major(14));
        let meet = |first| until_14.intersection(Releases::since(Release::major(first)));
        assert_eq!(meet(9).unwrap().to_string(), "9 to 14");
        assert_eq!(meet(14).unwrap().to_string(), "14");
        assert_eq!(meet(15), None);
        assert_eq!(Releases::ALL.intersection(Releases::NONE), None);
    }
}
