//! The examples in the manual.

use std::sync::LazyLock;

use regex::Regex;

/// The language and the text of each fenced block.
pub fn code_blocks(page: &str) -> Vec<(&str, &str)> {
    static BLOCK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?ms)^```([^\n]*)\n(.*?)^```$").unwrap());
    BLOCK.captures_iter(page).map(|block| block.extract().1.into()).collect()
}
