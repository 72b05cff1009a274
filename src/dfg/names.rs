//! Names as the graphs show them.

use crate::diagnostic::printable_name;
use crate::ir::{GlobalId, Module, Name};

/// The name of a function, as every format and message shows it.
pub(super) fn function_name(module: &Module, function: GlobalId) -> String {
    match module[function].name() {
        Name::Text(text) => printable_name(&module[text]),
        Name::Number(number) => number.to_string(),
    }
}
