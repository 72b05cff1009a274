//! What globals refer to, and which globals and nodes can be reached.

use super::Aliasees;
use crate::ir::{
    Attachment, Constant, Global, GlobalId, HashMap, IdMap, List, Metadata, Module, Node, NodeId,
    Symbol, Value,
};

/// Which globals are live: the roots, what a live one refers to, and the members of its comdat.
/// Metadata keeps nothing live.
pub fn live_globals(
    module: &Module,
    roots: impl IntoIterator<Item = GlobalId>,
) -> IdMap<Global, bool> {
    live_globals_where(module, roots, |_| true)
}

/// As [`live_globals`], but a comdat keeps only the members live that are `bound` to it.
pub(crate) fn live_globals_where(
    module: &Module,
    roots: impl IntoIterator<Item = GlobalId>,
    bound: impl Fn(&Global) -> bool,
) -> IdMap<Global, bool> {
    let aliasees = Aliasees::new(module);
    let mut members: HashMap<Symbol, Vec<GlobalId>> = HashMap::default();
    for global in module.globals().filter(|&global| bound(&module[global])) {
        if let Some(comdat) = aliasees.comdat(module, global) {
            members.entry(comdat).or_default().push(global);
        }
    }
    let mut references = References::new(module);
    roots.into_iter().for_each(|root| references.add_value(root.into()));
    while let Some(global) = references.next() {
        references.add_contents(global);
        let fellows = module[global].comdat.and_then(|comdat| members.remove(&comdat));
        fellows.into_iter().flatten().for_each(|fellow| references.add_value(fellow.into()));
    }
    references.found
}

/// `globals`, and then the definitions that they call or invoke directly, at any depth.
pub fn with_callees(module: &Module, globals: impl IntoIterator<Item = GlobalId>) -> Vec<GlobalId> {
    let mut seen = IdMap::default();
    let mut is_new = |&global: &GlobalId| !std::mem::replace(&mut seen[global], true);
    let mut found: Vec<_> = globals.into_iter().filter(&mut is_new).collect();
    let mut searched = 0;
    while let Some(&caller) = found.get(searched) {
        if let Some(body) = module[caller].function().map(|function| function.body()) {
            let callees =
                body.insts().filter_map(|inst| module.call_site(body, inst)?.direct_callee(module));
            found.extend(
                callees.filter(|&callee| !module[callee].is_declaration()).filter(&mut is_new),
            );
        }
        searched += 1;
    }
    found
}

/// Collects the globals that things refer to, at any depth of constant.
///
/// As an iterator it yields each global once, and more may be added at any time. Each constant is
/// read once, so a whole walk is linear in what it reaches.
#[derive(Debug)]
pub struct References<'m> {
    module: &'m Module,
    found: IdMap<Global, bool>,
    unreported: Vec<GlobalId>,
    seen: IdMap<Constant, bool>,
    pending: Vec<Value>,
}

impl<'m> References<'m> {
    /// A collection without any global.
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            found: IdMap::default(),
            unreported: Vec::new(),
            seen: IdMap::default(),
            pending: Vec::new(),
        }
    }

    /// Whether `global` has been collected.
    pub fn contains(&self, global: GlobalId) -> bool {
        self.found[global]
    }

    /// Adds `value` if it is a global, and the globals in it if it is a constant.
    pub fn add_value(&mut self, value: Value) {
        let mut next = Some(value);
        while let Some(value) = next {
            match value {
                Value::Global(global) if !self.found[global] => {
                    self.found[global] = true;
                    self.unreported.push(global);
                }
                Value::Constant(constant) if !self.seen[constant] => {
                    self.seen[constant] = true;
                    self.pending.extend(self.module.constant_operands(constant));
                }
                _ => {}
            }
            next = self.pending.pop();
        }
    }

    /// Adds what `global` refers to: in its code, initialiser, aliasee, resolver, personality,
    /// prefix and prologue, but not in metadata.
    pub fn add_contents(&mut self, global: GlobalId) {
        let global = &self.module[global];
        global.operands().for_each(|value| self.add_value(value));
        if let Some(body) = global.function().map(|function| function.body()) {
            body.insts()
                .flat_map(|inst| body.operands(inst))
                .for_each(|&value| self.add_value(value));
        }
    }

    /// Adds what the module's metadata mentions: its nodes, and the metadata operands in its code.
    pub(crate) fn add_metadata(&mut self) {
        let module = self.module;
        let in_nodes = module.node_ids().flat_map(|node| module[node].values());
        in_nodes.filter_map(Metadata::as_value).for_each(|value| self.add_value(value));
        for (_, body) in module.definitions() {
            let operands = body.insts().flat_map(|inst| body.operands(inst));
            let wrapped = operands
                .filter_map(|operand| operand.as_metadata())
                .flat_map(|operand| body.wrapped_values(operand));
            wrapped.for_each(|&value| self.add_value(value));
        }
    }
}

impl Iterator for References<'_> {
    type Item = GlobalId;

    fn next(&mut self) -> Option<GlobalId> {
        self.unreported.pop()
    }
}

/// Which nodes can be reached from named metadata, globals and instructions, or from `more_roots`.
pub fn reachable_nodes(
    module: &Module,
    more_roots: impl IntoIterator<Item = NodeId>,
) -> IdMap<Node, bool> {
    let named = module.named_metadata.values().flat_map(|named| named.nodes.iter().copied());
    let attached = module.globals().flat_map(|global| nodes_of(module, global));
    let mut reached = IdMap::default();
    let mut pending = Vec::new();
    for root in named.chain(attached).chain(more_roots) {
        pending.push(root);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                pending.extend(module[node].values().filter_map(Metadata::as_node));
            }
        }
    }
    reached
}

/// The nodes that `global` and its instructions name directly, with repeats.
pub(crate) fn nodes_of(module: &Module, global: GlobalId) -> impl Iterator<Item = NodeId> {
    let attached = |list: List<Attachment>| module[list].iter().map(|attachment| attachment.node);
    let body = module[global].function().map(|function| function.body());
    let in_code = body.into_iter().flat_map(move |body| {
        body.insts().flat_map(move |inst| {
            let operands =
                body.operands(inst).iter().filter_map(|&operand| body.metadata(operand)?.as_node());
            operands.chain(body[inst].debug_location).chain(attached(body[inst].attachments))
        })
    });
    attached(module[global].attachments).chain(in_code)
}
