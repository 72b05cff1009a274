//! Gives a module from bitcode what text has and bitcode lacks, as `llvm-dis` would: numbers for
//! nodes and attribute groups, an order, comments, and places for messages to point at.

mod numbers;
mod places;
mod types;

use self::numbers::Mention;
pub(super) use self::places::statement_offsets;
use self::types::TypeSearch;
use crate::grammar::{Construct, Listing, Release};
use crate::ir::{Backslash, Body, Comments, Global, GlobalId, Id, Item, Module, Name, Table};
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

    let findings = walk_globals(module);
    types::sort(module, findings.iter().flat_map(|share| share.types.iter().copied()));
    let mut mentions: Vec<_> = findings.into_iter().map(|share| share.mentions).collect();
    mentions.insert(1, numbers::named_nodes(module));
    first_node.0 as usize + numbers::number_nodes(module, mentions, first_node, release)
}

/// What some neighbouring globals name, in the order of the text.
struct Findings {
    types: Vec<Name>,
    mentions: Vec<Mention>,
}

/// The one walk over the code, which also places it. The first findings are those of all that is not
/// a function.
fn walk_globals(module: &mut Module) -> Vec<Findings> {
    /// Functions differ in size, so each thread gets several shares.
    const SHARES_PER_THREAD: usize = 4;
    let label = Comments(module.symbol("\n; No predecessors!"));
    let workload = module.workload();
    let count = match workload {
        Workload::Small => 1,
        Workload::Large => SHARES_PER_THREAD * rayon::current_num_threads(),
    };
    let first_function = module.functions().next().map_or(module.global_id_bound(), Id::index);
    let mut globals = module.lend_globals();
    let (others, functions) = globals.split_at_mut(first_function);
    let functions = functions.chunks_mut(functions.len().div_ceil(count).max(1));
    let shares: Vec<_> = std::iter::once(others).chain(functions).collect();
    let search = TypeSearch::new(module);
    let findings = workload.map(shares, |share| walk_share(module, share, &search, label));
    module.return_globals(globals);
    findings
}

fn walk_share(
    module: &Module,
    globals: &mut [Global],
    search: &TypeSearch,
    label: Comments,
) -> Findings {
    let mut finder = search.finder();
    let mut mentions = Vec::new();
    for global in globals.iter_mut().filter(|global| global.present) {
        finder.global(global);
        mentions.extend(numbers::attached_nodes(module, global));
        let header = global.location;
        if let Some(function) = global.function_mut() {
            describe_blocks(&mut function.body, label);
            places::place_code(&mut function.body, header, |body, inst| {
                finder.instruction(body, inst);
                numbers::add_mentions(&mut mentions, module, body, inst);
            });
        }
    }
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
