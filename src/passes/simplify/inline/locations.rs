//! The metadata of one inlined copy.

use crate::analysis::is_debug_marker;
use crate::edit::Cursor;
use crate::grammar::{DiField, DiKind};
use crate::ir::{Comments, GlobalId, HashMap, InstId, Metadata, Module, Node, NodeId, Op};

/// Gives the instructions that were copied from `callee` locations within `call`, and their own loop
/// and assignment ids.
pub fn adapt_metadata(cursor: &mut Cursor, call: InstId, callee: GlobalId, insts: &[InstId]) {
    let at_call = cursor.body[call].debug_location.or_else(|| cursor.line_zero());
    let has_lines = cursor.module.subprogram(callee).is_some();
    let mut copies = Copies { at_call, inlined_at: None, nodes: HashMap::default() };
    for &inst in insts {
        let data = cursor.body[inst];
        let is_debug = is_debug_marker(cursor.module, &cursor.body, inst);
        if is_debug && at_call.is_none() {
            cursor.body.remove_inst(inst);
            continue;
        }
        cursor.body[inst].debug_location = match data.debug_location {
            Some(location) => copies.location(cursor.module, location),
            None if has_lines || matches!(data.op, Op::Alloca { .. }) => None,
            None => at_call,
        };
        if is_debug {
            copies.assignment_operand(cursor, inst);
        }
        if !data.attachments.is_empty() {
            copies.attachments(cursor, inst);
        }
    }
}

struct Copies {
    /// The location of the call; `None` in a caller without debug info.
    at_call: Option<NodeId>,
    /// Its `distinct` copy, which tells this call from others on the same line.
    inlined_at: Option<NodeId>,
    nodes: HashMap<NodeId, NodeId>,
}

impl Copies {
    /// `location`, with the call at the end of its chain of `inlinedAt`s.
    fn location(&mut self, module: &mut Module, location: NodeId) -> Option<NodeId> {
        let at_call = self.at_call?;
        let mut outer = *self.inlined_at.get_or_insert_with(|| {
            module.add_node(Node { distinct: true, ..copy_of(module, at_call) })
        });
        let mut chain = Vec::new();
        let mut next = Some(location);
        while let Some(node) = next {
            if let Some(&known) = self.nodes.get(&node) {
                outer = known;
                break;
            }
            // This entry ends the walk of a chain that is a cycle.
            self.nodes.insert(node, outer);
            chain.push(node);
            next = module[node].node_field(DiField::InlinedAt);
        }
        for node in chain.into_iter().rev() {
            let mut copy = copy_of(module, node);
            copy.set_field(DiField::InlinedAt, Metadata::Node(outer));
            outer = module.add_node(copy);
            self.nodes.insert(node, outer);
        }
        Some(outer)
    }

    fn assignment(&mut self, module: &mut Module, id: NodeId) -> NodeId {
        *self.nodes.entry(id).or_insert_with(|| module.add_node(copy_of(module, id)))
    }

    fn assignment_operand(&mut self, cursor: &mut Cursor, inst: InstId) {
        for index in 0..cursor.body.operands(inst).len() {
            if let Some(Metadata::Node(id)) =
                cursor.body.metadata(cursor.body.operands(inst)[index])
                && cursor.module[id].is(DiKind::DIAssignID)
            {
                let own = Metadata::Node(self.assignment(cursor.module, id));
                cursor.body.operands_mut(inst)[index] = cursor.body.wrap(own);
            }
        }
    }

    fn attachments(&mut self, cursor: &mut Cursor, inst: InstId) {
        let module = &mut *cursor.module;
        let mut attachments = module[cursor.body[inst].attachments].to_vec();
        for attachment in &mut attachments {
            match &module[attachment.kind] {
                b"llvm.loop" => attachment.node = self.loop_id(module, attachment.node),
                b"DIAssignID" => attachment.node = self.assignment(module, attachment.node),
                _ => {}
            }
        }
        cursor.body[inst].attachments = module.list(&attachments);
    }

    fn loop_id(&mut self, module: &mut Module, id: NodeId) -> NodeId {
        if let Some(&known) = self.nodes.get(&id) {
            return known;
        }
        let own = module.add_node(Node { distinct: true, ..Node::tuple([]) });
        self.nodes.insert(id, own);
        let properties =
            Vec::from_iter(module[id].values()).into_iter().filter_map(|it| match it {
                Metadata::Node(node) if node == id => Some(Metadata::Node(own)),
                Metadata::Node(node) if module[node].is(DiKind::DILocation) => {
                    self.location(module, node).map(Metadata::Node)
                }
                _ => Some(it),
            });
        let properties = properties.map(Into::into).collect();
        module[own].operands = properties;
        own
    }
}

fn copy_of(module: &Module, node: NodeId) -> Node {
    Node { comments: Comments::NONE, ..module[node].clone() }
}
