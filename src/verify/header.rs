//! The lines that open a module: its file name, its triple and its data layout.

use super::Verifier;
use super::report::Report;
use crate::ir::Item;

impl Verifier<'_> {
    pub(super) fn check_header(&self, report: &mut Report) {
        let module = self.module;
        if let (Some(directive), Some(error)) = (module.data_layout, &self.layout_error) {
            let part = module.data_layout_text().get(error.range()).unwrap_or_default();
            report.add(directive.location, Err(fault!(at = part.escape_ascii(), "{error}")));
        }
        let directive = |item: &Item| match item {
            Item::SourceFilename => Some((module.source_filename, "source_filename")),
            Item::DataLayout => Some((module.data_layout, "target datalayout")),
            Item::Triple => Some((module.triple, "target triple")),
            _ => None,
        };
        let items = module.layout.iter();
        let rest =
            items.skip_while(|item| matches!(item, Item::Gap(_)) || directive(item).is_some());
        for (late, word) in rest.filter_map(directive) {
            if let Some(late) = late {
                let fault = fault!(at = word, "`{word}` must come before all definitions");
                report.add(late.location, self.unless_older(11, fault));
            }
        }
    }
}
