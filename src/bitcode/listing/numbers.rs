//! Numbers attribute groups and nodes in the order in which `llvm-dis` meets them.

use std::cmp::Reverse;

use crate::grammar::{DiField, DiKind, Listing, Release};
use crate::ir::{
    Attribute, AttributeGroup, Attributes, Body, Call, Global, HashMap, Item, Location, Metadata,
    Module, Node, NodeId, NodeKind,
};
use crate::parallel::Workload;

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

/// Adds the nodes that the code of `body` names, in the order of the text.
pub(super) fn add_mentions(mentions: &mut Vec<Mention>, module: &Module, body: &Body) {
    let mut last = None;
    for id in body.insts() {
        let inst = &body[id];
        let mut add = |node| {
            if last.replace(node) != Some(node) {
                mentions.push((node, inst.location));
            }
        };
        if body.has_metadata_operands() {
            let operands = body.operands(id).iter();
            operands.filter_map(|&operand| body.metadata(operand)?.as_node()).for_each(&mut add);
        }
        if let Some(location) = inst.debug_location {
            add(location);
        }
        if !inst.attachments.is_empty() {
            module[inst.attachments].iter().for_each(|attachment| add(attachment.node));
        }
    }
}

/// Finds the nodes that the module uses, and their order.
pub(super) struct Numberer<'a> {
    module: &'a Module,
    inlines_expressions: bool,
    numbering: Numbering,
    /// The nodes to visit, the next one last.
    stack: Vec<Visit>,
}

/// What a [`Numberer`] has found.
pub(super) struct Numbering {
    /// The layout of the module, with the numbered nodes at its end.
    layout: Vec<Item>,
    /// The location of the node `!0`.
    start: Location,
    count: u32,
    /// By the index of the node, the statement that defines it or that it is written within.
    /// [`Location::NONE`] for one that nothing uses.
    places: Vec<Location>,
    /// The nodes that are written within another statement.
    inline: Vec<NodeId>,
}

struct Visit {
    node: NodeId,
    /// The statement that names it, and the field in which it does.
    holder: Location,
    field: Option<DiField>,
}

impl<'a> Numberer<'a> {
    /// `layout` has all items but the nodes, and ends with the blank line before those.
    pub fn new(
        module: &'a Module,
        mut layout: Vec<Item>,
        start: Location,
        release: Release,
    ) -> Self {
        let nodes = module.node_ids().len();
        layout.reserve(nodes);
        let places = vec![Location::NONE; nodes];
        Self {
            module,
            inlines_expressions: Listing::InlineExpression.releases().contains(release),
            numbering: Numbering { layout, start, count: 0, places, inline: Vec::new() },
            stack: Vec::new(),
        }
    }

    /// Numbers the nodes that are mentioned and all that they lead to, each before its operands.
    pub fn add(&mut self, mentions: Vec<Mention>) {
        for (node, holder) in mentions {
            let mut next = Some(Visit { node, holder, field: None });
            while let Some(visit) = next {
                if self.is_new(visit.node) {
                    self.visit(visit);
                }
                next = self.stack.pop();
            }
        }
    }

    pub fn finish(self) -> Numbering {
        self.numbering
    }

    #[inline(always)]
    fn is_new(&self, node: NodeId) -> bool {
        self.numbering.places[node.index()] == Location::NONE
    }

    #[inline(always)]
    fn visit(&mut self, Visit { node: id, mut holder, field }: Visit) {
        self.module.prefetch_nodes_after(id);
        let node = &self.module[id];
        let Numbering { layout, start, count, places, inline } = &mut self.numbering;
        if field == Some(DiField::Operands)
            || self.inlines_expressions && node.is(DiKind::DIExpression)
        {
            inline.push(id);
        } else {
            layout.push(Item::Node(id));
            holder = Location(start.0 + *count);
            *count += 1;
        }
        places[id.index()] = holder;
        let first = self.stack.len();
        for operand in node.operands.iter().rev() {
            if let Metadata::Node(child) = operand.value
                && self.is_new(child)
            {
                self.stack.push(Visit { node: child, holder, field: operand.field });
            }
        }
        self.stack[first..].sort_by_key(|child| Reverse(rank(node.kind, child.field)));
    }
}

impl Numbering {
    /// Numbers and places the nodes that `module` uses, and empties the others. Returns how many
    /// got a number.
    pub fn apply(mut self, module: &mut Module, workload: Workload) -> usize {
        const NODES_IN_PART: usize = 1 << 13;
        if self.count == 0 {
            self.layout.pop();
        }
        module.presentation.layout = self.layout;
        let parts = module.nodes_mut().chunks_mut(NODES_IN_PART);
        let parts = Vec::from_iter(parts.zip(self.places.chunks(NODES_IN_PART)));
        workload.map(parts, |(nodes, places)| {
            for (node, &place) in nodes.iter_mut().zip(places) {
                if place == Location::NONE {
                    *node = Node::tuple([]);
                } else {
                    node.set_number(place.0.checked_sub(self.start.0));
                    node.location = place;
                }
            }
        });
        for node in self.inline {
            let node = &mut module.nodes_mut()[node.index()];
            node.set_number(None);
            node.distinct = false;
        }
        self.count as usize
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
