//! The text of one value, instruction, global or node, and of a whole module, as a string.

use std::fmt;

use super::batches;
use super::locals::PrintedLocals;
use super::state::Printer;
use crate::ir::{Attribute, Body, GlobalId, InstId, Module, NodeId, Value};

/// The text that [`print`](crate::print()) writes. Bytes of comments that are not UTF-8 are replaced.
impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        batches::write(self, &mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl Module {
    /// A constant or a global with its type: `i32 7`, `ptr @g`.
    ///
    /// # Panics
    /// If `value` is local to a function.
    #[must_use]
    pub fn constant_text(&self, value: Value) -> String {
        self.text_of(|printer| printer.typed_value(value))
    }

    /// An operand of `body` with its type: `i32 %sum`, `label %loop`, `ptr null`.
    ///
    /// In an edited function, this and [`inst_text`](Self::inst_text) work out all names anew.
    /// [`PrintedLocals`] keeps them for many calls.
    #[must_use]
    pub fn operand_text(&self, body: &Body, value: Value) -> String {
        PrintedLocals::new(self, body).operand_text(self, body, value)
    }

    /// An instruction of `body`, without its indent and comments: `%sum = add i32 %a, 1`.
    #[must_use]
    pub fn inst_text(&self, body: &Body, inst: InstId) -> String {
        PrintedLocals::new(self, body).inst_text(self, body, inst)
    }

    /// The lines that define or declare `global`, with its comments and, for a function, its code.
    #[must_use]
    pub fn definition_text(&self, global: GlobalId) -> String {
        self.text_of(|printer| printer.global(global))
    }

    /// What `node` holds: `!{i32 1, !7}`, `!DILocation(line: 3, scope: !4)`.
    #[must_use]
    pub fn node_text(&self, node: NodeId) -> String {
        self.text_of(|printer| printer.node_contents(&printer.module[node]))
    }

    /// An attribute as it stands on a function or parameter: `align 8`, `"key"="value"`.
    #[must_use]
    pub fn attribute_text(&self, attribute: Attribute) -> String {
        self.text_of(|printer| printer.attribute(attribute))
    }

    fn text_of(&self, write: impl FnOnce(&mut Printer)) -> String {
        let body = Body::default();
        PrintedLocals::new(self, &body).text(self, &body, write)
    }
}
