//! Names as the graphs show them.

use crate::diagnostic::printable;
use crate::ir::{GlobalId, Module, Name};

/// The name of a function, as every format and message shows it.
pub(super) fn function_name(module: &Module, function: GlobalId) -> String {
    match module[function].name() {
        Name::Text(text) => shown_name(&module[text]),
        Name::Number(number) => number.to_string(),
    }
}

/// The formats promise `\XX` for every control character, even the tab that a terminal can show.
pub(super) fn shown_name(name: &[u8]) -> String {
    printable(name).replace('\t', r"\09")
}
