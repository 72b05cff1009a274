//! Linking modules into one, as `llvm-link` does, but with all inputs resolved at once.
//!
//! 1. The inputs are brought to one release, fitted to one target, and moved into one module.
//!    Equal struct types become one there, while every global stays apart under a temporary number.
//! 2. Comdats are resolved, and the members of those that are not chosen become declarations.
//! 3. Each symbol is resolved to one global, which takes over the uses of the others.
//! 4. What is not needed is removed, and the rest gets its names back.
//! 5. Named metadata and the module flags are merged.

mod appending;
mod assembly;
mod cfi;
mod comdats;
mod dialect;
mod flags;
mod linker;
mod mover;
mod names;
mod releases;
mod symbols;
mod target;
mod types;

pub use self::linker::LinkOptions;
use self::linker::Linker;
use crate::analysis::{Aliasees, DataLayout, TypeLayouts, live_globals_where};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{
    internalize, preserving_use_orders, remove_empty_comdats, remove_globals,
    remove_unreachable_nodes, remove_unused_types_and_groups, strip_debug_info,
};
use crate::grammar::Linkage;
use crate::ir::{Canonical, Global, GlobalId, HashMap, IdMap, Module};
use crate::release::ModuleFlag;
use crate::verify::verify;

/// The result of [`link`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Linked {
    /// The module. Its locations point into the files of all inputs.
    pub module: Module,
    /// Disagreements that were settled, such as between target triples.
    pub warnings: Diagnostics,
}

/// Links valid modules into one.
///
/// Texts that one release reads together are linked as they are. Otherwise the inputs are
/// [retargeted](crate::passes::retarget) to the release of the first.
///
/// An input whose debug info is broken loses it, with the verifier's warning, because LLVM would
/// otherwise drop the debug info of the whole result.
///
/// ```
/// use llwright::diagnostic::Source;
/// use llwright::edit::{LinkOptions, link};
///
/// let user = llwright::parse(Source::new("a.ll", "@p = global ptr @x\n@x = external global i8\n"))?;
/// let library = llwright::parse(Source::new("b.ll", "@x = global i8 1\n@y = global i8 2\n"))?;
/// let mut options = LinkOptions::default();
/// options.only_needed = true;
/// let mut text = Vec::new();
/// llwright::print(&link(vec![user, library], options)?.module, &mut text)?;
/// assert_eq!(text, b"@p = global ptr @x\n@x = global i8 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Each conflict between symbols, comdats, module flags or dialects, with both its places, and
/// what the release of the first input cannot express.
pub fn link(mut inputs: Vec<Module>, options: LinkOptions) -> Result<Linked, Diagnostics> {
    let mut linker = Linker::new(options, inputs.len());
    if !options.debug_info_is_checked {
        for input in &mut inputs {
            linker.report.extend(drop_broken_debug_info(input));
        }
    }
    linker.report.extend(releases::agree(&mut inputs, options)?);
    let mut module = Module::new(dialect::agree(&inputs)?);
    target::agree(&mut inputs, &mut linker.report);
    assembly::isolate(&mut inputs);
    linker.move_inputs(&mut module, inputs);
    preserving_use_orders(&mut module, |module| linker.run(module));
    Ok(Linked { module, warnings: linker.report.into_result()? })
}

/// Returns the verifier's warnings, which are always about broken debug info.
fn drop_broken_debug_info(input: &mut Module) -> Vec<Diagnostic> {
    let warnings = Vec::from_iter(verify(input).into_iter().filter(|it| !it.is_error()));
    if !warnings.is_empty() {
        strip_debug_info(input);
    }
    warnings
}

impl Linker {
    fn run(&mut self, module: &mut Module) {
        // A layout that does not parse is the verifier's to report.
        self.layouts = TypeLayouts::new(DataLayout::of(module).unwrap_or_default());
        self.resolve_comdats(module);
        let clashes = self.resolve_symbols(module);
        let live = self.needed(module);
        for [winner, rival] in clashes {
            if live[winner] {
                self.conflict(module, "is defined twice", [winner, rival]);
            }
        }
        self.check_aliases(module, &live);
        let dead: Vec<_> = module.globals().filter(|&global| !live[global]).collect();
        remove_globals(module, dead);
        remove_empty_comdats(module);
        self.restore_names(module);
        self.restore_comdat_keys(module);
        dialect::unify_debug_markers(module);
        self.drop_repeated_operands(module);
        cfi::drop_joined_functions(module);
        self.merge_flags(module);
        remove_unreachable_nodes(module);
        module.renumber_nodes_after(self.node_ends.first().copied().unwrap_or(0));
        remove_unused_types_and_groups(module, &self.first_types);
        if self.options.internalize {
            internalize(module, |_, global| {
                self.origin(global).input == 0 || self.is_overriding(global)
            });
        }
    }

    fn needed(&self, module: &Module) -> IdMap<Global, bool> {
        let is_root = |&id: &GlobalId| {
            let global = &module[id];
            global.linkage == Linkage::Appending
                || !(global.is_declaration() || global.is_discardable() || self.is_from_library(id))
        };
        let comes_with_comdat = |global: &Global| {
            matches!(global.linkage, Linkage::Linkonce | Linkage::LinkonceOdr)
                || comdats::is_in_nodeduplicate(module, global)
        };
        let roots = module.globals().filter(is_root).chain(self.retained.iter().copied());
        live_globals_where(module, roots, comes_with_comdat)
    }

    /// An alias may point to a member of a comdat that lost to one without such a member.
    fn check_aliases(&mut self, module: &Module, live: &IdMap<Global, bool>) {
        let aliasees = Aliasees::new(module);
        for alias in module.globals().filter(|&global| live[global]) {
            let target = aliasees.of(alias);
            if target != alias && module[target].is_declaration() {
                let [name, target] =
                    [alias, target].map(|it| module.name_text(b'@', self.origin(it).name));
                let message =
                    format!("the alias `{name}` points to `{target}`, which is left undefined");
                let error = Diagnostic::error(message).at(self.span(module, alias));
                self.report.push(error.note("its comdat gave way to one that does not define it"));
            }
        }
    }

    /// Removes each operand of named metadata that an earlier input has too.
    fn drop_repeated_operands(&self, module: &mut Module) {
        let mut canonical = Canonical::default();
        let mut named = std::mem::take(&mut module.named_metadata);
        for list in named.values_mut() {
            let mut first_inputs = HashMap::default();
            list.nodes.retain(|&node| {
                let input = self.node_ends.partition_point(|&end| end <= node.index());
                *first_inputs.entry(canonical.node(module, node)).or_insert(input) == input
            });
        }
        module.named_metadata = named;
    }

    fn merge_flags(&mut self, module: &mut Module) {
        let merged = flags::merge(module, &self.flags, &mut self.report);
        if let Some(list) = module
            .find_symbol(ModuleFlag::LIST)
            .and_then(|name| module.named_metadata.get_mut(&name))
        {
            list.nodes = merged;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Source;

    #[test]
    fn broken_debug_info_is_dropped_from_its_own_input() {
        let input = |file: &str| {
            let text = format!(
                "!llvm.dbg.cu = !{{!0}}\n!llvm.module.flags = !{{!1}}\n\
                 !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)\n\
                 !1 = !{{i32 2, !\"Debug Info Version\", i32 3}}\n!2 = {file}\n"
            );
            crate::parse(Source::new("in.ll", text)).unwrap()
        };
        let inputs = vec![input("!{}"), input("!DIFile(filename: \"a.c\", directory: \"/\")")];
        let linked = link(inputs, LinkOptions::default()).unwrap();
        assert!(!linked.warnings.is_empty());
        assert_eq!(linked.module.named_nodes("llvm.dbg.cu").len(), 1);
        assert!(verify(&linked.module).is_empty());
    }
}
