//! Gives a module from bitcode what text has and bitcode lacks, as `llvm-dis` would: numbers for
//! nodes and attribute groups, an order, comments, and places for messages to point at.

mod numbers;
mod places;
mod types;

use self::numbers::{Mention, Numberer};
pub(super) use self::places::statement_offsets;
use self::types::TypeSearch;
use crate::grammar::{Construct, Listing, Release};
use crate::ir::{
    Backslash, Body, Comments, Global, GlobalId, Id, Item, Module, Name, Table, for_each_prefetched,
};
use crate::parallel::Workload;

/// Returns how many statements the module has.
pub(super) fn present(module: &mut Module, release: Release) -> usize {
    let is_doubled = Listing::DoubledBackslash.releases().contains(release);
    module.presentation.backslash =
        Some(if is_doubled { Backslash::Doubled } else { Backslash::Hex });
    module.presentation.float_literals = Construct::FloatLiterals.releases().contains(release);
    sort_comdats(module);
    describe_attributes(module);
    numbers::group_attributes(module);
    lay_out(module);
    let first_node = places::place_items(module);

    let label = Comments(module.symbol("\n; No predecessors!"));
    let blank_line = Item::Gap(Comments(module.symbol("\n")));
    let workload = module.workload();
    let first_function = module.functions().next().map_or(module.global_id_bound(), Id::index);
    let mut globals = module.lend_globals();
    let mut layout = std::mem::take(&mut module.presentation.layout);
    layout.push(blank_line);

    // The one walk over the code. The nodes are numbered on one thread while it goes on.
    let search = TypeSearch::new(module);
    let mut types = Table::default();
    let mut numberer = Numberer::new(module, layout, first_node, release);
    // Named metadata counts as standing between the variables and the functions.
    let mut named = numbers::named_nodes(module);
    workload.for_each_in_order(
        shares(&mut globals, first_function, workload),
        |share| walk_share(module, share, &search, label),
        |findings| {
            search.gather(&mut types, findings.types);
            numberer.add(findings.mentions);
            numberer.add(std::mem::take(&mut named));
        },
    );
    let numbering = numberer.finish();
    module.return_globals(globals);
    let count = numbering.apply(module, workload);
    types::sort(module, types.keys().copied());
    first_node.0 as usize + count
}

/// What some neighbouring globals name, in the order of the text.
struct Findings {
    types: Vec<Name>,
    mentions: Vec<Mention>,
}

/// All that is not a function, and then runs of functions.
fn shares(
    globals: &mut [Global],
    first_function: usize,
    workload: Workload,
) -> impl Iterator<Item = &mut [Global]> {
    /// Functions differ in size, so each thread gets several shares.
    const SHARES_PER_THREAD: usize = 8;
    let count = match workload {
        Workload::Small => 1,
        Workload::Large => SHARES_PER_THREAD * rayon::current_num_threads(),
    };
    let (others, functions) = globals.split_at_mut(first_function);
    std::iter::once(others).chain(functions.chunks_mut(functions.len().div_ceil(count).max(1)))
}

/// Places and describes the code of `globals`, and finds what they name.
fn walk_share(
    module: &Module,
    globals: &mut [Global],
    search: &TypeSearch,
    label: Comments,
) -> Findings {
    let mut finder = search.finder();
    let mut mentions = Vec::new();
    for_each_prefetched(globals, |global| {
        if !global.present {
            return;
        }
        finder.global(global);
        mentions.extend(numbers::attached_nodes(module, global));
        let header = global.location;
        let Some(body) = global.function_mut().map(|function| &mut function.body) else { return };
        describe_blocks(body, label);
        places::place_code(body, header);
        finder.code(body);
        numbers::add_mentions(&mut mentions, module, body);
    });
    Findings { types: finder.found, mentions }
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
        body.lacks_predecessors = true;
        next = body.next_block(block);
    }
}

/// Lays out all but the nodes, which have no numbers yet.
fn lay_out(module: &mut Module) {
    let blank_line = Item::Gap(Comments(module.symbol("\n")));
    let nodes = module.take_nodes();
    let items = module.items();
    module.append_nodes(nodes);
    let mut layout = Vec::new();
    for item in items {
        if let (Some(Item::Comdat(_)), Item::Comdat(_)) = (layout.last(), item) {
            layout.push(blank_line);
        }
        layout.push(if item == Item::NewBlankLine { blank_line } else { item });
    }
    module.presentation.layout = layout;
}
