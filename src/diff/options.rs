//! What a comparison is to leave out.

use crate::diagnostic::Diagnostic;
use crate::edit::{
    find_callee, globals_named, omit_attachments, omit_attributes, omit_flags, strip_debug_info,
};
use crate::ir::{COMPILE_UNITS, DEBUG_KINDS, HashSet, Module};
use crate::release::ModuleFlag;

/// The module flags that only concern debug info.
const DEBUG_FLAGS: [&str; 5] = [
    "CodeView",
    "DWARF64",
    "Debug Info Version",
    "Dwarf Version",
    "debug-info-assignment-tracking",
];

/// The options of [`diff_with`](super::diff_with). By default, everything is compared.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Compare only the functions with these names, unless there is none. A name may be demangled.
    pub functions: Vec<String>,
    /// What is not to count as a difference.
    pub ignore: Vec<Detail>,
}

/// Something that a comparison can ignore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// All attributes, and `dso_local` and `unnamed_addr`.
    Attributes,
    /// The flags that only allow optimisations, such as `nsw`, `inbounds`, `fast` and `tail`.
    Flags,
    /// Attachments and named metadata, apart from debug info.
    Metadata,
    /// What [`strip_debug_info`] removes, and the module flags that describe it.
    DebugInfo,
}

impl Options {
    /// The items that `functions` names in either module.
    pub(super) fn chosen_items(
        &self,
        modules: [&Module; 2],
    ) -> Result<HashSet<String>, Diagnostic> {
        let mut items = HashSet::default();
        for name in &self.functions {
            let mut found = Vec::new();
            for module in modules {
                let named = globals_named(module, name).into_iter();
                let functions = named.filter(|&global| module[global].function().is_some());
                found.extend(functions.map(|function| module.global_text(function)));
            }
            if found.is_empty() {
                let errors = modules.map(|module| find_callee(module, name).err());
                let errors = errors.into_iter().flatten();
                return Err(errors.min_by_key(|it| it.helps().is_empty()).expect("none has it"));
            }
            items.extend(found);
        }
        Ok(items)
    }
}

impl Detail {
    pub(super) fn remove_from(self, module: &mut Module) {
        match self {
            Detail::Attributes => omit_attributes(module),
            Detail::Flags => omit_flags(module),
            Detail::Metadata => {
                omit_attachments(module, &DEBUG_KINDS);
                let units = module.find_symbol(COMPILE_UNITS);
                module.named_metadata.retain(|&name, _| Some(name) == units);
            }
            Detail::DebugInfo => {
                strip_debug_info(module);
                remove_debug_flags(module);
            }
        }
    }
}

fn remove_debug_flags(module: &mut Module) {
    let flags = DEBUG_FLAGS.iter().filter_map(|key| ModuleFlag::find(module, key));
    let nodes: Vec<_> = flags.map(|flag| flag.node).collect();
    let list = module.find_symbol(ModuleFlag::LIST);
    module.named_metadata.retain(|&name, named| {
        if Some(name) != list {
            return true;
        }
        named.nodes.retain(|node| !nodes.contains(node));
        !named.nodes.is_empty()
    });
}
