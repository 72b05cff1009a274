//! Copying a function, with the debug info that is its own.

mod jump_tables;

use self::jump_tables::jump_tables;
use super::attributes::renew_attribute_comments;
use super::linkage::set_linkage;
use super::replace::Rewriter;
use crate::analysis::nodes_of;
use crate::diagnostic::Diagnostic;
use crate::grammar::{DiField, DiKind, Linkage};
use crate::ir::{
    Attachment, COMPILE_UNITS, Comments, ConstantKind, Global, GlobalId, HashMap, IndexMap, List,
    Metadata, Module, Name, Node, NodeId, NodeKind, Value,
};
use crate::sorting::sort_by_key;

/// Adds a copy of `function` named `name`, in place of a declaration of that name and type if any.
///
/// The copy has all the function's properties but its comdat. Its `blockaddress`es name its own
/// blocks, and it gets its own copy of each table of them through which it jumps. Other mentions of
/// the function stay. It gets its own subprogram, its own copy of each node whose scope leads there,
/// and its own `!DIAssignID`s. The ids of the function's parameters, blocks and instructions mean the
/// same in the copy.
///
/// # Errors
/// If `function` is not a function definition, if any other global has the name, or if the copy could
/// jump into the original through an address that another function or a changing variable holds.
pub fn clone_function(
    module: &mut Module,
    function: GlobalId,
    name: impl AsRef<[u8]>,
) -> Result<GlobalId, Diagnostic> {
    if !module[function].is_function_definition() {
        let message = format!(
            "cannot copy `{}`: it is not a function definition",
            module.global_text(function)
        );
        return Err(Diagnostic::error(message).at(module.global_span(function)));
    }
    let tables = jump_tables(module, function)?;
    let copy = add_copy(module, function, name.as_ref())?;
    renew_attribute_comments(module, &[copy]);
    module.body_mut(copy).use_orders.clear();
    let tables: IndexMap<_, _> =
        tables.into_iter().map(|table| (table, add_table(module, table, copy))).collect();
    let mut rewriter = Rewriter::new(|module: &mut Module, value: Value| {
        if let Some(global) = value.as_global() {
            return tables.get(&global).map(|&table| table.into());
        }
        match module.constant_kind(value)? {
            ConstantKind::BlockAddress { function: owner, block } if owner == function => {
                let address = ConstantKind::BlockAddress { function: copy, block };
                Some(module.constant(module.constant_type(value), address))
            }
            _ => None,
        }
    });
    for &global in tables.values().chain([&copy]) {
        rewriter.global(module, global);
    }
    separate_debug_info(module, function, copy);
    Ok(copy)
}

fn add_copy(module: &mut Module, function: GlobalId, name: &[u8]) -> Result<GlobalId, Diagnostic> {
    let name = Name::Text(module.symbol(name));
    let copy = Global { name, comdat: None, comments: Comments::NONE, ..module[function].clone() };
    let Some(holder) = module.global_named(name) else {
        return Ok(module.add_global(copy).expect("the name is free"));
    };
    let held = &module[holder];
    let same_type = (held.value_type(), held.ty()) == (copy.value_type(), copy.ty());
    if held.function().is_some() && held.is_declaration() && same_type {
        module[holder] = Global { comments: held.comments, ..copy };
        return Ok(holder);
    }
    let old = module.global_text(function);
    let new = module.global_text(holder);
    Err(Diagnostic::error(format!("cannot copy `{old}` to `{new}`: the name is taken"))
        .at(module.global_span(holder))
        .note(format!(
            "only a declaration of type `{}` can be replaced by the copy",
            module.type_text(copy.value_type())
        ))
        .help("choose another name"))
}

/// Adds a local copy of a jump table, named after it and the function that is to use it.
fn add_table(module: &mut Module, table: GlobalId, function: GlobalId) -> GlobalId {
    let name = [module.global_name(function), module.global_name(table)].join(&b'.');
    let mut copy = Global {
        name: module.unused_global_name(name),
        comdat: None,
        attachments: List::EMPTY,
        comments: Comments::NONE,
        ..module[table].clone()
    };
    if !copy.is_local() {
        set_linkage(&mut copy, Linkage::Internal);
    }
    module.add_global(copy).expect("the name is unused")
}

/// Gives `copy` its own nodes in place of those that it may not share with `function`.
fn separate_debug_info(module: &mut Module, function: GlobalId, copy: GlobalId) {
    let subprogram = subprogram_of(module, function);
    let mut copies = IndexMap::default();
    for node in local_nodes(module, copy, subprogram) {
        let data = Node { comments: Comments::NONE, ..module[node].clone() };
        let in_line = data.number().is_none() && !data.distinct;
        copies.insert(
            node,
            if in_line { module.add_inline_node(data) } else { module.add_node(data) },
        );
    }
    let own = |node: NodeId| copies.get(&node).copied().unwrap_or(node);
    let redirect = |metadata: &mut Metadata| {
        if let Metadata::Node(node) = metadata {
            *node = own(*node);
        }
    };
    for &node in copies.values() {
        for operand in &mut module[node].operands {
            redirect(&mut operand.value);
        }
    }
    let reattach = |module: &mut Module, list: List<Attachment>| {
        module.edit_list(list, |list| {
            for attachment in list {
                attachment.node = own(attachment.node);
            }
        })
    };
    module[copy].attachments = reattach(module, module[copy].attachments);
    module.with_body(copy, |module, body| {
        body.metadata_mut().for_each(redirect);
        for inst in body.insts_mut() {
            inst.debug_location = inst.debug_location.map(own);
            inst.attachments = reattach(module, inst.attachments);
        }
    });
    if let Some(subprogram) = subprogram {
        register_subprogram(module, subprogram, own(subprogram), copy);
    }
}

fn subprogram_of(module: &Module, function: GlobalId) -> Option<NodeId> {
    module.subprogram(function).or_else(|| {
        // In LLVM 3.7 the subprogram names its function instead.
        let body = module.body(function);
        body.insts().find_map(|inst| body[inst].debug_location)?;
        let mention = Some(Metadata::Value(function.into()));
        module.node_ids().find(|&node| module[node].field(DiField::Function) == mention)
    })
}

/// Up to LLVM 3.8 a compile unit lists its subprograms, and in 3.7 each names its function.
fn register_subprogram(
    module: &mut Module,
    original: NodeId,
    subprogram: NodeId,
    function: GlobalId,
) {
    module[subprogram].distinct = module[subprogram].number().is_some();
    if module[subprogram].field(DiField::Function).is_some() {
        module[subprogram].set_field(DiField::Function, Metadata::Value(Value::Global(function)));
    }
    let units = module.named_nodes(COMPILE_UNITS).iter();
    let list = units
        .filter_map(|&unit| module[unit].node_field(DiField::Subprograms))
        .find(|&list| module[list].values().any(|listed| listed == Metadata::Node(original)));
    if let Some(list) = list {
        module[list].edit_operands(|listed| listed.push(Metadata::Node(subprogram).into()));
    }
}

/// The nodes of `function` that lead to its subprogram or to a `!DIAssignID`, these included.
fn local_nodes(module: &Module, function: GlobalId, subprogram: Option<NodeId>) -> Vec<NodeId> {
    let is_seed = |node| Some(node) == subprogram || module[node].is(DiKind::DIAssignID);
    let mut holders: HashMap<NodeId, Vec<NodeId>> = HashMap::default();
    let mut pending: Vec<_> =
        nodes_of(module, function).chain(subprogram).map(|node| (node, None)).collect();
    let mut local = Vec::new();
    while let Some((node, holder)) = pending.pop() {
        if !is_seed(node) && !can_be_local(&module[node]) {
            continue;
        }
        let known = holders.entry(node).or_insert_with(|| {
            let held = module[node].values().filter_map(Metadata::as_node);
            pending.extend(held.map(|held| (held, Some(node))));
            if is_seed(node) {
                local.push(node);
            }
            Vec::new()
        });
        known.extend(holder);
    }
    let mut found = Vec::new();
    while let Some(node) = local.pop() {
        if let Some(holders) = holders.remove(&node) {
            found.push(node);
            local.extend(holders);
        }
    }
    sort_by_key(&mut found, |&node| (module[node].number(), node));
    found
}

fn can_be_local(node: &Node) -> bool {
    use DiKind::{
        DICommonBlock, DIImportedEntity, DILabel, DILexicalBlock, DILexicalBlockFile,
        DILocalVariable, DILocation,
    };
    matches!(
        node.kind,
        NodeKind::Tuple
            | NodeKind::Debug(
                DILocation
                    | DILexicalBlock
                    | DILexicalBlockFile
                    | DILocalVariable
                    | DILabel
                    | DIImportedEntity
                    | DICommonBlock
            )
    )
}
