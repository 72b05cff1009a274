//! Printing many pieces of one function, without working out its names anew for each.

use super::numbering::LocalNames;
use super::spellings::Spellings;
use super::state::Printer;
use crate::ir::{Body, InstId, Module, Value};

/// The names under which the locals of one function are printed, as they were when it was made.
///
/// They differ from the locals' own where an edit has left a gap in the numbers, or one name twice.
pub struct PrintedLocals(LocalNames);

impl PrintedLocals {
    /// Works out the names in `body`, in time proportional to its size.
    pub fn new(module: &Module, body: &Body) -> Self {
        Self(LocalNames::new(module, body))
    }

    /// The name of `local` without `%` and quotes; empty if it has only a number.
    pub fn name(&self, module: &Module, body: &Body, local: Value) -> Vec<u8> {
        self.0.text_of(module, body, local).unwrap_or_default().into_owned()
    }

    /// As [`Module::operand_text`].
    pub fn operand_text(&mut self, module: &Module, body: &Body, value: Value) -> String {
        self.text(module, body, |printer| printer.typed_value(value))
    }

    /// As [`Module::inst_text`].
    pub fn inst_text(&mut self, module: &Module, body: &Body, inst: InstId) -> String {
        self.text(module, body, |printer| printer.statement(inst))
    }

    pub(super) fn text(
        &mut self,
        module: &Module,
        body: &Body,
        write: impl FnOnce(&mut Printer),
    ) -> String {
        let spellings = Spellings::without_tables(module);
        let names = std::mem::take(&mut self.0);
        let mut printer = Printer { body, names, ..Printer::new(&spellings) };
        write(&mut printer);
        self.0 = std::mem::take(&mut printer.names);
        String::from_utf8_lossy(printer.out.trim_ascii()).into_owned()
    }
}
