//! What globals refer to, and which globals and nodes can be reached.

use super::aliases::Aliasees;
use super::groups::Groups;
use crate::ir::{
    Constant, ConstantId, ConstantKind, Global, GlobalId, HashMap, Holder, IdMap, Location, Module,
    Node, NodeId, Symbol, Value, Visitor,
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
    for root in roots {
        references.add_value(root.into());
    }
    while let Some(global) = references.next() {
        references.add_contents(global);
        if let Some(comdat) = module[global].comdat {
            for member in members.remove(&comdat).unwrap_or_default() {
                references.add_value(member.into());
            }
        }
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
    /// Whether a `blockaddress` counts as a reference to its function.
    counts_blocks: bool,
    /// What `found` and `seen` hold, so that clearing them costs no more than filling them did.
    marked: Vec<Value>,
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
            counts_blocks: true,
            marked: Vec::new(),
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
                    self.marked.push(value);
                    self.unreported.push(global);
                }
                Value::Constant(constant) if !self.seen[constant] => {
                    self.seen[constant] = true;
                    self.marked.push(value);
                    let kind = self.module[constant].kind;
                    if self.counts_blocks || !matches!(kind, ConstantKind::BlockAddress { .. }) {
                        self.pending.extend(self.module.constant_operands(constant));
                    }
                }
                _ => {}
            }
            next = self.pending.pop();
        }
    }

    /// Adds what `global` refers to: in its code, initialiser, aliasee, resolver, personality,
    /// prefix and prologue, but not in metadata.
    pub fn add_contents(&mut self, global: GlobalId) {
        self.module.visit_global(global, self);
    }

    /// The constants that have been looked into.
    pub(crate) fn constants(&self) -> impl Iterator<Item = ConstantId> {
        self.marked.iter().filter_map(|value| value.as_constant())
    }

    /// Forgets all that was added.
    pub(crate) fn clear(&mut self) {
        self.unreported.clear();
        for value in self.marked.drain(..) {
            match value {
                Value::Global(global) => self.found[global] = false,
                Value::Constant(constant) => self.seen[constant] = false,
                _ => {}
            }
        }
    }
}

impl Visitor for References<'_> {
    #[inline]
    fn operand(&mut self, _: Holder, _: usize, value: Value) {
        if value.is_constant() {
            self.add_value(value);
        }
    }
}

impl Iterator for References<'_> {
    type Item = GlobalId;

    fn next(&mut self) -> Option<GlobalId> {
        self.unreported.pop()
    }
}

/// The users of every global, as they were when it was made.
///
/// A global uses what its code, initialiser, aliasee, resolver, personality, prefix or prologue
/// names, at any depth of constant. A mention in metadata does not count as a use.
#[derive(Clone, Debug)]
pub struct GlobalUsers(Groups<GlobalId>);

impl GlobalUsers {
    /// Finds the users in one walk of `module`.
    pub fn new(module: &Module) -> Self {
        let mut uses = Vec::new();
        let mut references = References::new(module);
        for user in module.globals() {
            references.add_contents(user);
            uses.extend(references.by_ref().map(|used| (used.index(), user)));
            references.clear();
        }
        Self(Groups::new(module.global_id_bound(), uses.iter().copied()))
    }

    /// The globals that use `global`, each once, in the order of the text.
    pub fn of(&self, global: GlobalId) -> &[GlobalId] {
        self.0.of(global.index())
    }
}

/// Each global whose address is taken, with the first statement that takes it. A `blockaddress` does
/// not take that of its function, nor does an operand that `is_exempt` by its holder and its index.
pub(crate) fn taken_addresses(
    module: &Module,
    is_exempt: impl Fn(Holder, usize) -> bool,
) -> Vec<(GlobalId, Location)> {
    let mut references = References { counts_blocks: false, ..References::new(module) };
    let mut taken = Vec::new();
    for global in module.globals() {
        let mut take = |holder, place, operands: &[Value]| {
            for (index, &operand) in operands.iter().enumerate() {
                if operand.is_constant() && !is_exempt(holder, index) {
                    references.add_value(operand);
                    taken.extend(references.by_ref().map(|found| (found, place)));
                }
            }
        };
        let operands = Vec::from_iter(module[global].operands());
        take(Holder::Global(global), module[global].location, &operands);
        let Some(body) = module[global].function().map(|function| function.body()) else {
            continue;
        };
        for inst in body.insts() {
            take(Holder::Inst(global, inst), body[inst].location, body.operands(inst));
        }
    }
    taken
}

/// Which constants are `wanted`, or hold a wanted constant or global at any depth. Unused constants
/// have entries too, so look up only those that the module mentions.
pub(crate) fn constants_holding(
    module: &Module,
    wanted: impl Fn(Value) -> bool,
) -> IdMap<Constant, bool> {
    let mut holds = IdMap::default();
    for constant in module.interned::<Constant>() {
        let is_found = |operand| match operand {
            Value::Constant(part) => holds[part],
            _ => wanted(operand),
        };
        if wanted(constant.into()) || module.constant_operands(constant).any(is_found) {
            holds[constant] = true;
        }
    }
    holds
}

/// Which nodes can be reached from named metadata, globals and instructions, or from `more_roots`.
pub fn reachable_nodes(
    module: &Module,
    more_roots: impl IntoIterator<Item = NodeId>,
) -> IdMap<Node, bool> {
    let mut reached = IdMap::default();
    let mut pending = NodeList(Vec::from_iter(more_roots));
    for named in module.named_metadata.values() {
        pending.0.extend(&named.nodes);
    }
    let globals = Vec::from_iter(module.globals());
    pending
        .0
        .extend(module.workload().map(globals, |it| nodes_of(module, it)).into_iter().flatten());
    while let Some(node) = pending.0.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            module.visit_node(node, &mut pending);
        }
    }
    reached
}

/// The nodes that `global` and its instructions name directly, with repeats.
pub(crate) fn nodes_of(module: &Module, global: GlobalId) -> impl Iterator<Item = NodeId> {
    let mut nodes = NodeList(Vec::new());
    module.visit_global(global, &mut nodes);
    nodes.0.into_iter()
}

struct NodeList(Vec<NodeId>);

impl Visitor for NodeList {
    #[inline]
    fn node(&mut self, _: Holder, node: NodeId) {
        // Neighbouring instructions often share their location.
        if self.0.last() != Some(&node) {
            self.0.push(node);
        }
    }
}
