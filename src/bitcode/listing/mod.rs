//! Gives a module from bitcode what text has and bitcode lacks, as `llvm-dis` would: numbers for
//! nodes and attribute groups, an order, comments, and places for messages to point at.

mod numbers;
mod places;
mod types;

pub(super) use self::places::statement_offsets;
use crate::grammar::{Construct, Listing, Release};
use crate::ir::{Backslash, Body, Comments, Global, GlobalId, Item, Module, Table};

/// Returns how many statements the module has.
pub(super) fn present(module: &mut Module, release: Release) -> usize {
    let is_doubled = Listing::DoubledBackslash.releases().contains(release);
    module.presentation.backslash =
        Some(if is_doubled { Backslash::Doubled } else { Backslash::Hex });
    module.presentation.float_literals = Construct::FloatLiterals.releases().contains(release);
    types::sort(module);
    sort_comdats(module);
    describe_attributes(module);
    numbers::group_attributes(module);
    lay_out(module);
    let first_node = places::place_items(module);

    // This is the one walk over the code.
    let label = Comments(module.symbol("\n; No predecessors!"));
    let workload = module.workload();
    let mut globals = module.lend_globals();
    let mentions = workload.map(&mut globals, |global: &mut Global| {
        let start = global.location;
        let mut mentions = numbers::attached_nodes(module, global).collect();
        if let Some(function) = global.function_mut() {
            describe_blocks(&mut function.body, label);
            places::place_code(&mut function.body, start, |body, inst| {
                numbers::add_mentions(&mut mentions, module, body, inst);
            });
        }
        mentions
    });
    module.return_globals(globals);
    let nodes = numbers::number_nodes(module, mentions, first_node, release);
    first_node.0 as usize + nodes
}

/// Comdats stand in the order of their first members, functions before variables.
fn sort_comdats(module: &mut Module) {
    let mut sorted = Table::default();
    for name in module.functions().chain(module.globals()).filter_map(|it| module[it].comdat) {
        sorted.insert(name, module.comdats[&name]);
    }
    module.comdats = sorted;
}

/// Adds `; Function Attrs:` comments that are marked as stale, so that the printer makes them true.
fn describe_attributes(module: &mut Module) {
    let comments = Comments::new(module, "Function Attrs:", "");
    for id in module.functions().collect::<Vec<GlobalId>>() {
        if module.attributes(module[id].attributes).any(|it| it.kind().is_some()) {
            module[id].comments = comments;
            module[id].function_mut().expect("it is a function").needs_attribute_comment = true;
        }
    }
}

/// The same for the `; preds =` comments.
fn describe_blocks(body: &mut Body, label: Comments) {
    let mut next = body.entry().and_then(|entry| body.next_block(entry));
    while let Some(block) = next {
        body[block].comments = label;
        body.mark_edited();
        next = body.next_block(block);
    }
}

/// Lays out all but the nodes, which have no numbers yet.
fn lay_out(module: &mut Module) {
    let blank_line = Item::Gap(Comments(module.symbol("\n")));
    let mut layout = Vec::new();
    for item in module.items() {
        if let (Some(Item::Comdat(_)), Item::Comdat(_)) = (layout.last(), item) {
            layout.push(blank_line);
        }
        layout.push(if item == Item::NewBlankLine { blank_line } else { item });
    }
    module.presentation.layout = layout;
}
