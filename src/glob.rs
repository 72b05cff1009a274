//! Wildcard patterns for the names of globals.

use std::error::Error;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use globset::{Candidate, GlobBuilder, GlobSet};
use regex::{Captures, Regex};

/// A pattern that matches whole names, with `*`, `?`, `[a-z]` and `[!a-z]`.
/// A `\` makes the next character plain.
///
/// ```
/// let glob: llwright::Glob = "k[0-9]*".parse()?;
/// assert!(glob.matches("k1.cold") && !glob.matches("kernel"));
/// # Ok::<(), llwright::GlobError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Glob(GlobSet);

/// Why a text is no [`Glob`].
#[derive(Clone, Debug)]
pub struct GlobError(globset::Error);

impl Glob {
    /// Whether the pattern matches all of `name`.
    pub fn matches(&self, name: impl AsRef<[u8]>) -> bool {
        self.0.is_match_candidate(&Candidate::from_bytes(&name))
    }
}

impl FromStr for Glob {
    type Err = GlobError;

    fn from_str(pattern: &str) -> Result<Self, GlobError> {
        // Braces and slashes are plain in a name, as in Rust's `{{closure}}`, but not to `globset`.
        static PLAIN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\\.|\[[!^]?\]?[^\]]*\]|([{}/])").expect("a valid regex"));
        let escaped = PLAIN.replace_all(pattern, |found: &Captures| {
            [found.get(1).map_or("", |_| r"\"), &found[0]].concat()
        });
        let glob = GlobBuilder::new(&escaped).backslash_escape(true).build();
        glob.and_then(|glob| GlobSet::new([glob])).map(Self).map_err(GlobError)
    }
}

impl Display for GlobError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.kind().fmt(f)
    }
}

impl Error for GlobError {}

#[cfg(test)]
mod tests {
    use super::Glob;

    #[test]
    fn only_wildcards_and_classes_are_special() {
        for (pattern, matched, missed) in [
            ("a*", "a/b\nc", "ba"),
            ("*.b", "a/a.b", "a.b.c"),
            ("*.", "a..", "a"),
            ("k?", "k/", "k"),
            ("**/x", "a/x", "x"),
            ("{a,b}", "{a,b}", "a"),
            ("*{{closure}}", "f::{{closure}}", "f::closure"),
            ("[{x]", "{", r"\"),
            ("[!a-c]", "d", "b"),
            (r"a\*", "a*", "ab"),
        ] {
            let glob: Glob = pattern.parse().unwrap();
            assert!(glob.matches(matched) && !glob.matches(missed), "{pattern}");
        }
    }

    #[test]
    fn unfinished_patterns_are_refused() {
        for pattern in ["k[1", "k\\", "[z-a]"] {
            assert!(pattern.parse::<Glob>().is_err(), "{pattern}");
        }
    }
}
