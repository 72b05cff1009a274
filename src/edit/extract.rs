//! Cutting a module in two, as `llvm-extract` does.

use std::fmt::Display;

use super::nodes::remove_unreachable_nodes;
use super::remove::{remove_empty_comdats, remove_globals, remove_unused_types_and_groups};
use super::undefine::remove_definitions;
use super::use_orders::preserving_use_orders;
use crate::analysis::{References, live_globals, reachable_nodes, strip_pointer_casts};
use crate::diagnostic::Diagnostic;
use crate::grammar::{DiField, DiKind, Linkage, Visibility};
use crate::ir::{
    COMPILE_UNITS, ConstantId, ConstantKind, GlobalId, GlobalKind, HashSet, Metadata, Module, Name,
    Node, NodeId,
};

/// Keeps the definitions of `selected` and declares what they refer to. The rest of the module goes.
///
/// So that the result links with that of [`extract_all_but`], local globals become `hidden`, unnamed
/// ones get names, and a comdat with members on both sides is dissolved.
///
/// ```
/// use llwright::diagnostic::Source;
///
/// let mut module = llwright::parse(Source::new("in.ll", "@a = internal global i8 0\n@b = global ptr @a\n"))?;
/// let b = module.find_global("b").unwrap();
/// llwright::edit::extract(&mut module, &[b])?;
/// let mut text = Vec::new();
/// llwright::print(&module, &mut text)?;
/// assert_eq!(text, b"@a = external hidden global i8\n@b = global ptr @a\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If what is selected needs a definition that is not, as an alias does. Then nothing changes.
pub fn extract(module: &mut Module, selected: &[GlobalId]) -> Result<(), Diagnostic> {
    let selected: HashSet<_> = selected.iter().collect();
    cut(module, |global| !selected.contains(&global))?;
    module.assembly.clear();
    Ok(())
}

/// Turns the definitions of `selected` into declarations: the other half of [`extract`].
///
/// # Errors
/// If what stays needs one of them, as an alias does. Then nothing changes.
pub fn extract_all_but(module: &mut Module, selected: &[GlobalId]) -> Result<(), Diagnostic> {
    let selected: HashSet<_> = selected.iter().collect();
    cut(module, |global| selected.contains(&global))
}

fn cut(module: &mut Module, goes: impl Fn(GlobalId) -> bool) -> Result<(), Diagnostic> {
    let definitions = module.globals().filter(|&global| !module[global].is_declaration());
    let (going, staying): (Vec<_>, Vec<_>) = definitions.partition(|&global| goes(global));
    check_aliases(module, &staying, &goes)?;
    check_intrinsics(module, &staying, &goes)?;
    check_block_addresses(module, &staying, &goes)?;
    preserving_use_orders(module, |module| {
        name_definitions(module);
        dissolve_split_comdats(module, &going, &staying);
        for &global in going.iter().chain(&staying) {
            make_linkable(module, global);
        }
        remove_definitions(module, &going);
        remove_empty_comdats(module);
        let live = live_globals(module, staying);
        let dead: Vec<_> = module.globals().filter(|&global| !live[global]).collect();
        remove_globals(module, dead);
        prune_compile_units(module);
        remove_unreachable_nodes(module);
    });
    module.summary.clear();
    remove_unused_types_and_groups(module, &[]);
    Ok(())
}

fn check_aliases(
    module: &Module,
    staying: &[GlobalId],
    goes: impl Fn(GlobalId) -> bool,
) -> Result<(), Diagnostic> {
    let mut references = References::new(module);
    for &alias in staying {
        if let GlobalKind::Alias(_) | GlobalKind::IFunc(_) = module[alias].kind {
            references.add_contents(alias);
        }
        if let Some(target) = references.find(|&target| goes(target)) {
            let reason = format!("`{}` points to it", module.global_text(alias));
            return Err(needed_definition(module, target, reason)
                .at(module.global_span(alias))
                .note("an alias or ifunc needs a definition in its own module"));
        }
    }
    Ok(())
}

/// A `blockaddress` cannot name a block of another module.
fn check_block_addresses(
    module: &Module,
    staying: &[GlobalId],
    goes: impl Fn(GlobalId) -> bool,
) -> Result<(), Diagnostic> {
    let lost_function = |constant: ConstantId| match module[constant].kind {
        ConstantKind::BlockAddress { function, .. } if goes(function) => Some(function),
        _ => None,
    };
    if !module.interned().any(|constant| lost_function(constant).is_some()) {
        return Ok(());
    }
    let mut references = References::new(module);
    for &holder in staying {
        references.add_contents(holder);
        if let Some(function) = references.constants().find_map(lost_function) {
            let reason =
                format!("`{}` holds the address of one of its blocks", module.global_text(holder));
            return Err(needed_definition(module, function, reason)
                .at(module.global_span(holder))
                .help("select both, or neither"));
        }
        references.clear();
    }
    Ok(())
}

/// The intrinsics with an argument that must name a definition, and which argument that is.
const NEED_DEFINITIONS: [(&str, usize); 2] = [("llvm.localrecover", 0), ("llvm.coro.id", 3)];

fn check_intrinsics(
    module: &Module,
    staying: &[GlobalId],
    goes: impl Fn(GlobalId) -> bool,
) -> Result<(), Diagnostic> {
    for (name, index) in NEED_DEFINITIONS {
        let Some(intrinsic) = module.find_global(name) else { continue };
        let bodies = staying.iter().filter_map(|&global| Some(module[global].function()?.body()));
        for (body, inst) in bodies.flat_map(|body| body.insts().map(move |inst| (body, inst))) {
            let site = module.call_site(body, inst).filter(|site| site.callee == intrinsic.into());
            let argument = site.and_then(|site| site.arguments.get(index));
            let target = argument.and_then(|&it| strip_pointer_casts(module, body, it).as_global());
            if let Some(target) = target.filter(|&target| goes(target)) {
                let error = needed_definition(module, target, format_args!("`@{name}` needs it"));
                return Err(error.at(module.span(body[inst].location)));
            }
        }
    }
    Ok(())
}

fn needed_definition(module: &Module, global: GlobalId, reason: impl Display) -> Diagnostic {
    let name = module.global_text(global);
    Diagnostic::error(format_args!("cannot remove the definition of `{name}`: {reason}"))
        .label(module.global_span(global), "defined here")
}

/// Names each unnamed definition, alike in both halves: only a name ties them together again.
fn name_definitions(module: &mut Module) {
    let mut names = Vec::new();
    for global in module.globals().collect::<Vec<_>>() {
        if let Name::Number(number) = module[global].name()
            && !module[global].is_declaration()
        {
            names.push((global, module.unused_global_name(format!("unnamed.{number}"))));
        }
    }
    module.set_global_names(&names).expect("the names are unused");
}

/// A linker would take such a comdat from only one of the halves, and lose the other's members.
fn dissolve_split_comdats(module: &mut Module, going: &[GlobalId], staying: &[GlobalId]) {
    let comdats_of_going: HashSet<_> =
        going.iter().filter_map(|&global| module[global].comdat).collect();
    for &global in staying {
        module[global].comdat.take_if(|comdat| comdats_of_going.contains(comdat));
    }
}

/// Lets the other half refer to `global`, and keeps optimisations from dropping it as unused.
fn make_linkable(module: &mut Module, global: GlobalId) {
    let global = &mut module[global];
    if global.is_local() {
        global.linkage = Linkage::External;
        global.visibility = Visibility::Hidden;
    }
    global.linkage = match global.linkage {
        Linkage::Linkonce => Linkage::Weak,
        Linkage::LinkonceOdr => Linkage::WeakOdr,
        other => other,
    };
}

/// Removes from the debug info the variables that have gone, and the compile units left empty.
fn prune_compile_units(module: &mut Module) {
    let list = module.symbol(COMPILE_UNITS);
    let Some(named) = module.named_metadata.get_mut(&list) else { return };
    let mut units = std::mem::take(&mut named.nodes);
    let attachments = module.globals().flat_map(|global| &module[module[global].attachments]);
    let attached: HashSet<NodeId> = attachments.map(|attachment| attachment.node).collect();
    let with_variables: HashSet<_> =
        units.iter().copied().filter(|&unit| prune_variables(module, unit, &attached)).collect();
    let reached = reachable_nodes(module, with_variables);
    // Up to LLVM 3.8 a unit lists its functions, and they do not name it.
    units.retain(|&unit| reached[unit] || module[unit].field(DiField::Subprograms).is_some());
    if units.is_empty() {
        module.named_metadata.remove(&list);
    } else {
        module.named_metadata[&list].nodes = units;
    }
}

/// Removes the variables that have gone from the list of `unit`, and tells whether any is left.
fn prune_variables(module: &mut Module, unit: NodeId, attached: &HashSet<NodeId>) -> bool {
    let Some(list) = module[unit].node_field(DiField::Globals) else { return false };
    let is_gone = |variable: NodeId| {
        module[variable].is(DiKind::DIGlobalVariableExpression)
            && !attached.contains(&variable)
            && !is_folded(module, variable)
    };
    let left: Vec<_> =
        module[list].values().filter(|variable| !variable.as_node().is_some_and(is_gone)).collect();
    if left.len() < module[list].operands.len() {
        let shorter = module.add_node(Node::tuple(left.iter().copied()));
        module[unit].set_field(DiField::Globals, Metadata::Node(shorter));
    }
    !left.is_empty()
}

/// Whether the debug info gives the variable's value, so that it never had a global.
fn is_folded(module: &Module, variable: NodeId) -> bool {
    let first = module[variable]
        .node_field(DiField::Expr)
        .and_then(|expression| module[expression].values().next());
    matches!(first, Some(Metadata::Word(word)) if matches!(word.name(), "DW_OP_constu" | "DW_OP_consts"))
}
