//! Numbers attribute groups and nodes in the order in which `llvm-dis` meets them.

use std::cmp::Reverse;

use crate::grammar::{DiField, DiKind, Listing, Release};
use crate::ir::{
    Attribute, AttributeGroup, Attributes, Body, Call, Comments, Global, HashMap, IdMap, InstId,
    Item, Location, Metadata, Module, Node, NodeId, NodeKind,
};

/// A node, and the statement that names it.
pub(super) type Mention = (NodeId, Location);

/// Moves the attributes of each variable, function and call into a group.
pub(super) fn group_attributes(module: &mut Module) {
    let mut references = HashMap::default();
    let mut grouped = |module: &mut Module, attributes: Attributes| {
        if attributes.is_empty() {
            return attributes;
        }
        *references.entry(attributes).or_insert_with(|| {
            let number = module.attribute_groups.len() as u32;
            module.attribute_groups.insert(number, AttributeGroup::new(attributes));
            module.list(&[Attribute::Group(number)])
        })
    };
    for global in module.globals().collect::<Vec<_>>() {
        module[global].attributes = grouped(module, module[global].attributes);
    }
    // The reader has interned the calls in the order of the text, and no others.
    for id in module.interned::<Call>() {
        let attributes = grouped(module, module[id].attributes);
        let is_redefined = module.redefine(id, Call { attributes, ..module[id] });
        debug_assert!(is_redefined, "different lists get different groups");
    }
}

/// The nodes that named metadata lists.
pub(super) fn named_nodes(module: &Module) -> Vec<Mention> {
    let lists = module.named_metadata.values();
    lists.flat_map(|list| list.nodes.iter().map(|&node| (node, list.location))).collect()
}

/// The attachments of `global` itself.
pub(super) fn attached_nodes(module: &Module, global: &Global) -> impl Iterator<Item = Mention> {
    module[global.attachments].iter().map(|attachment| (attachment.node, global.location))
}

/// Adds the nodes that an instruction names, in the order of the text.
#[inline]
pub(super) fn add_mentions(mentions: &mut Vec<Mention>, module: &Module, body: &Body, id: InstId) {
    let inst = &body[id];
    let mut add = |node| {
        if mentions.last().is_none_or(|&(last, _)| last != node) {
            mentions.push((node, inst.location));
        }
    };
    for &operand in body.operands(id) {
        if let Some(Metadata::Node(node)) = body.metadata(operand) {
            add(node);
        }
    }
    if let Some(location) = inst.debug_location {
        add(location);
    }
    if !inst.attachments.is_empty() {
        module[inst.attachments].iter().for_each(|attachment| add(attachment.node));
    }
}

/// Numbers the nodes that the module uses, places them from `start` on, and empties the others.
/// Returns how many got a number.
pub(super) fn number_nodes(
    module: &mut Module,
    mentions: Vec<Vec<Mention>>,
    start: Location,
    release: Release,
) -> usize {
    let blank_line = Item::Gap(Comments(module.symbol("\n")));
    let nodes = module.node_ids().len();
    module.presentation.layout.reserve(nodes + 1);
    module.presentation.layout.push(blank_line);
    let mut numberer = Numberer {
        module,
        start,
        inlines_expressions: Listing::InlineExpression.releases().contains(release),
        next: 0,
        is_used: IdMap::default(),
        stack: Vec::new(),
    };
    mentions.into_iter().flatten().for_each(|root| numberer.walk(root));
    let Numberer { is_used, next, .. } = numberer;
    for node in module.node_ids().filter(|&node| !is_used[node]) {
        module.remove_node(node);
    }
    if next == 0 {
        module.presentation.layout.pop();
    }
    next as usize
}

struct Numberer<'a> {
    module: &'a mut Module,
    start: Location,
    inlines_expressions: bool,
    next: u32,
    is_used: IdMap<Node, bool>,
    /// The nodes to visit, the next one last.
    stack: Vec<Visit>,
}

struct Visit {
    node: NodeId,
    /// The statement that names it, and the field in which it does.
    holder: Location,
    field: Option<DiField>,
}

impl Numberer<'_> {
    /// Numbers `node` and all that it leads to, each before its operands.
    #[inline]
    fn walk(&mut self, (node, holder): Mention) {
        self.visit(Visit { node, holder, field: None });
        while let Some(next) = self.stack.pop() {
            self.visit(next);
        }
    }

    fn visit(&mut self, Visit { node: id, holder, field }: Visit) {
        if std::mem::replace(&mut self.is_used[id], true) {
            return;
        }
        let is_inline = field == Some(DiField::Operands)
            || self.inlines_expressions && self.module[id].is(DiKind::DIExpression);
        if !is_inline {
            self.module.presentation.layout.push(Item::Node(id));
        }
        let node = &mut self.module[id];
        if is_inline {
            node.distinct = false;
            node.location = holder;
        } else {
            node.number = Some(self.next);
            node.location = Location(self.start.0 + self.next);
            self.next += 1;
        }
        let first = self.stack.len();
        for operand in node.operands.iter().rev() {
            if let Metadata::Node(child) = operand.value
                && !self.is_used[child]
            {
                self.stack.push(Visit { node: child, holder: node.location, field: operand.field });
            }
        }
        self.stack[first..].sort_by_key(|child| Reverse(rank(node.kind, child.field)));
    }
}

/// LLVM visits the operands of a node in the order of printing, but for these.
fn rank(kind: NodeKind, field: Option<DiField>) -> u8 {
    use DiKind::{
        DICommonBlock, DIGlobalVariable, DIImportedEntity, DILabel, DILocalVariable, DISubprogram,
    };
    let (NodeKind::Debug(kind), Some(field)) = (kind, field) else { return 0 };
    match (kind, field) {
        (DICommonBlock | DIGlobalVariable | DIImportedEntity | DILabel | DILocalVariable, _) => 1,
        (_, DiField::File) => 0,
        (
            DISubprogram,
            DiField::ContainingType
            | DiField::TemplateParams
            | DiField::ThrownTypes
            | DiField::Annotations,
        ) => 2,
        _ => 1,
    }
}
