//! Where the size of a module goes.
//!
//! Sizes are bytes of the text that [`print`](crate::print()) writes. Debug info is what
//! [`strip_debug_info`] removes, and all other figures are those of the module without it.
//!
//! ```
//! use llwright::diagnostic::Source;
//!
//! let module = llwright::parse(Source::new("in.ll", "define void @_Z4workd(double %x) { ret void }"))?;
//! let largest = &llwright::stats::stats(&module).functions[0];
//! assert_eq!((largest.demangled.as_deref(), largest.instructions), (Some("work(double)"), 1));
//! # Ok::<(), llwright::diagnostic::Diagnostics>(())
//! ```

mod model;
mod text;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use self::model::{Bytes, Function, Generic, Stats, Variable};
use crate::analysis::{DataLayout, TypeLayouts};
use crate::demangle::{demangle, generic_name};
use crate::diagnostic::escaped;
use crate::edit::strip_debug_info;
use crate::grammar::Opcode;
use crate::ir::{GlobalId, IndexMap, Item, Module, NodeId, NodeKind};
use crate::release::Origin;
use crate::sorting::sort_by_key;
use crate::syntax::printer::{Printer, Spellings};

/// Measures `module`.
pub fn stats(module: &Module) -> Stats {
    let is_debug_node = |module: &Module, node: NodeId| module[node].kind != NodeKind::Tuple;
    let mut plain = Cow::Borrowed(module);
    let mut total = 0;
    if module.node_ids().any(|node| is_debug_node(module, node)) {
        let whole = || item_sizes(module).into_iter().map(|(_, size)| size).sum();
        total = module.workload().join(whole, || strip_debug_info(plain.to_mut())).0;
    }
    let module = &*plain;

    let mut stats = Stats::default();
    let mut layouts =
        DataLayout::in_effect(module, Origin::of(module).release).ok().map(TypeLayouts::new);
    let mut definitions = Vec::new();
    let bytes = &mut stats.bytes;
    for (item, size) in item_sizes(module) {
        let part = match item {
            Item::Global(global) if module[global].is_declaration() => {
                stats.declarations += 1;
                &mut bytes.other
            }
            Item::Global(global) if module[global].function().is_some() => {
                definitions.push((global, size));
                &mut bytes.code
            }
            Item::Global(global) if module[global].variable().is_some() => {
                stats.variables.push(variable(module, global, size, layouts.as_mut()));
                &mut bytes.data
            }
            Item::Node(node) if is_debug_node(module, node) => &mut bytes.debug_info,
            Item::Node(_) | Item::NamedMetadata(_) => &mut bytes.metadata,
            _ => &mut bytes.other,
        };
        *part += size;
        bytes.total += size;
    }
    bytes.debug_info += total.saturating_sub(bytes.total);
    bytes.total = bytes.total.max(total);

    let measure = |(global, size)| function(module, global, size);
    stats.functions = module.workload().map(definitions, measure);
    sort_by_key(&mut stats.functions, |function| Reverse((function.instructions, function.bytes)));
    sort_by_key(&mut stats.variables, |variable| Reverse(variable.bytes));
    stats.generics = generics(&stats.functions);
    stats.opcodes = opcodes(module);
    stats
}

fn item_sizes(module: &Module) -> Vec<(Item, usize)> {
    const BATCH: usize = 256;
    let items = module.items();
    let spellings = Spellings::new(module).with_order(&items);
    let measure = |batch: &[Item]| {
        let mut printer = Printer::new(&spellings);
        let size = |&item: &Item| {
            printer.out.clear();
            printer.item(item);
            (item, printer.out.len())
        };
        batch.iter().map(size).collect::<Vec<_>>()
    };
    module.workload().map(items.chunks(BATCH).collect::<Vec<_>>(), measure).concat()
}

/// A name that no other global has.
fn name(module: &Module, global: GlobalId) -> String {
    match module.global_name(global) {
        [] => module.global_text(global),
        name => escaped(name, |character| character == '\\'),
    }
}

fn function(module: &Module, global: GlobalId, bytes: usize) -> Function {
    let body = module.body(global);
    Function {
        name: name(module, global),
        demangled: demangle(module.global_name(global)),
        generic: generic_name(module.global_name(global)),
        instructions: body.insts().filter(|&inst| !body[inst].op.is_debug_record()).count(),
        blocks: body.blocks().count(),
        bytes,
    }
}

fn variable(
    module: &Module,
    global: GlobalId,
    bytes: usize,
    layouts: Option<&mut TypeLayouts>,
) -> Variable {
    let ty = module[global].value_type();
    Variable {
        name: name(module, global),
        demangled: demangle(module.global_name(global)),
        bytes,
        memory: layouts.and_then(|layouts| layouts.allocation_size(module, ty)),
    }
}

fn generics(functions: &[Function]) -> Vec<Generic> {
    let mut copies = IndexMap::<&str, Vec<&Function>>::default();
    for function in functions {
        if let Some(name) = &function.generic {
            copies.entry(name).or_default().push(function);
        }
    }
    let sum = |(name, copies): (&str, Vec<&Function>)| Generic {
        name: name.to_owned(),
        copies: copies.len(),
        instructions: copies.iter().map(|copy| copy.instructions).sum(),
        bytes: copies.iter().map(|copy| copy.bytes).sum(),
    };
    let mut generics: Vec<_> = copies.into_iter().map(sum).filter(|it| it.copies > 1).collect();
    sort_by_key(&mut generics, |generic| Reverse((generic.instructions, generic.bytes)));
    generics
}

fn opcodes(module: &Module) -> BTreeMap<&'static str, usize> {
    let mut counts = IndexMap::<Opcode, usize>::default();
    for (_, body) in module.definitions() {
        for opcode in body.insts().filter_map(|inst| body[inst].op.opcode()) {
            *counts.entry(opcode).or_default() += 1;
        }
    }
    counts.into_iter().map(|(opcode, count)| (opcode.name(), count)).collect()
}
