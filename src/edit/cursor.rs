//! A place in a function, and the edits that are made from there.

use std::collections::LinkedList;

use super::replacements::Replacements;
use crate::grammar::Flag;
use crate::ir::{
    BlockId, Body, Comments, GlobalId, HashMap, Inst, InstId, LocalName, Location, Module, NodeId,
    Op, TypeId, UseOrderTarget, Value,
};

/// Edits one function: inserts instructions at a position, and removes and replaces others.
///
/// The cursor holds the function's body until it is dropped, so that the body and the module can
/// be changed together. Meanwhile the module knows the function's parameters and whether it is a
/// definition, and every other function can be read. Whatever would need this function's code from
/// the module panics: run such an edit or analysis in [`with_module`](Self::with_module).
///
/// Replacements are recorded, and made in one sweep by [`flush`](Self::flush) or the drop.
///
/// Every new value has a name: the one given to [`named`](Self::named), or else one made from its
/// operand or its opcode.
///
/// ```
/// use llwright::{diagnostic::Source, edit::Cursor, grammar::BinaryOp, ir::View};
///
/// let text = "define i8 @f(i8 %x) {\n  %twice = mul i8 %x, 2 ; wraps\n  ret i8 %twice\n}\n";
/// let mut module = llwright::parse(Source::new("in.ll", text))?;
/// let function = module.find_global("f").unwrap();
///
/// let mut cursor = Cursor::new(&mut module, function);
/// while let Some(inst) = cursor.next_inst() {
///     if let View::Binary { op: BinaryOp::Mul, left, right } = cursor.body.view(inst)
///         && cursor.module.signed_value(right) == Some(2)
///     {
///         let sum = cursor.binary(BinaryOp::Add, left, left);
///         cursor.replace(inst, sum);
///     }
/// }
/// drop(cursor);
///
/// assert_eq!(module.to_string(), text.replace("mul i8 %x, 2", "add i8 %x, %x"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Cursor<'m> {
    /// The module, without this function's code.
    pub module: &'m mut Module,
    /// The function's parameters and code.
    pub body: Body,
    /// The place in the input to which errors about new instructions point.
    pub location: Location,
    /// The `!dbg` of new instructions.
    pub debug_location: Option<NodeId>,
    function: GlobalId,
    position: Position,
    pub(super) next_name: Option<LocalName>,
    last: Option<InstId>,
    /// Instructions with a lower index were there before the cursor.
    first_new: usize,
    replacements: Replacements,
    old_use_replacements: HashMap<Value, Value>,
    /// The comments of removed instructions, by the place where their leading lines are to go.
    moved_comments: HashMap<Position, LinkedList<Comments>>,
    /// What [`next_inst`](Self::next_inst) has yet to visit, if it has begun.
    unvisited: Option<std::vec::IntoIter<InstId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Position {
    Nowhere,
    Before(InstId),
    End(BlockId),
}

/// Moving.
impl<'m> Cursor<'m> {
    /// A cursor at the start of `function`. In a declaration it is nowhere until it is given a block.
    ///
    /// # Panics
    /// If `function` is not a function, or another cursor holds it.
    pub fn new(module: &'m mut Module, function: GlobalId) -> Self {
        let mut body = module.lend_body(function);
        body.mark_edited();
        let mut cursor = Self {
            first_new: body.id_bounds().0,
            module,
            body,
            location: Location::NONE,
            debug_location: None,
            function,
            position: Position::Nowhere,
            next_name: None,
            last: None,
            replacements: Replacements::default(),
            old_use_replacements: HashMap::default(),
            moved_comments: HashMap::default(),
            unvisited: None,
        };
        cursor.at_entry();
        cursor
    }

    /// The function that is being edited.
    pub fn function(&self) -> GlobalId {
        self.function
    }

    /// Runs `task` on the whole module, with this function's code back in it and the recorded
    /// replacements made. The task must leave the cursor's position in the function.
    pub fn with_module<T>(&mut self, task: impl FnOnce(&mut Module) -> T) -> T {
        self.flush();
        self.module.return_body(self.function, std::mem::take(&mut self.body));
        let result = task(self.module);
        self.body = self.module.lend_body(self.function);
        result
    }

    /// Goes [`before`](Self::before) the next instruction of the function, and returns it.
    ///
    /// A walk visits what the function held when the walk began, in that order, but skips what has
    /// been removed since. So the cursor may move and edit freely between two steps. After `None`,
    /// the next call begins a new walk.
    pub fn next_inst(&mut self) -> Option<InstId> {
        let unvisited =
            self.unvisited.get_or_insert_with(|| Vec::from_iter(self.body.insts()).into_iter());
        let next = unvisited.find(|&inst| self.body.block_of(inst).is_some());
        match next {
            Some(inst) => _ = self.before(inst),
            None => self.unvisited = None,
        }
        next
    }

    /// The block that the cursor is in.
    ///
    /// # Panics
    /// If it is nowhere, or before an instruction that was removed behind its back.
    pub fn block(&self) -> BlockId {
        match self.position {
            Position::Before(inst) => self.body.block_of(inst),
            Position::End(block) => Some(block),
            Position::Nowhere => None,
        }
        .expect("the cursor is in a block")
    }

    /// Goes just before `inst`, and takes its location and `!dbg` for new instructions.
    pub fn before(&mut self, inst: InstId) -> &mut Self {
        self.position = Position::Before(inst);
        self.on_behalf_of(inst)
    }

    /// Goes just after `inst`, and takes its location and `!dbg` for new instructions.
    pub fn after(&mut self, inst: InstId) -> &mut Self {
        self.position = self.position_after(inst);
        self.on_behalf_of(inst)
    }

    /// Goes to the very start of `block`, where a `phi` may stand.
    pub fn at_start(&mut self, block: BlockId) -> &mut Self {
        self.go_to(block, self.body.first_inst(block))
    }

    /// Goes to the first place in `block` for an ordinary instruction: after any phis and pad.
    pub fn after_phis(&mut self, block: BlockId) -> &mut Self {
        let must_lead = |op: Op| op == Op::Phi || op.is_pad() && !op.is_terminator();
        let next = self.body.block_insts(block).find(|&inst| !must_lead(self.body[inst].op));
        self.go_to(block, next)
    }

    /// Goes to the end of `block`, but before its terminator if it has one.
    pub fn at_end(&mut self, block: BlockId) -> &mut Self {
        self.go_to(block, self.body.terminator(block))
    }

    /// Goes to the start of the entry block. New instructions get no `!dbg`, as in a prologue.
    pub fn at_entry(&mut self) -> &mut Self {
        self.location = self.module[self.function].location;
        self.debug_location = None;
        match self.body.entry() {
            Some(entry) => self.at_start(entry),
            None => self,
        }
    }

    /// Gives new instructions the location and `!dbg` of `inst`, without moving.
    pub fn on_behalf_of(&mut self, inst: InstId) -> &mut Self {
        self.location = self.body[inst].location;
        self.debug_location = self.body[inst].debug_location;
        self
    }

    /// Runs `detour`, and then returns to this position, location and `!dbg`.
    /// The detour must not remove the instruction that the cursor is before.
    pub fn detour<T>(&mut self, detour: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.position, self.location, self.debug_location);
        let result = detour(self);
        (self.position, self.location, self.debug_location) = saved;
        result
    }

    fn go_to(&mut self, block: BlockId, next: Option<InstId>) -> &mut Self {
        self.position = next.map_or(Position::End(block), Position::Before);
        self
    }

    fn position_after(&self, inst: InstId) -> Position {
        match (self.body.next_inst(inst), self.body.block_of(inst)) {
            (Some(next), _) => Position::Before(next),
            (None, Some(block)) => Position::End(block),
            (None, None) => Position::Nowhere,
        }
    }

    pub(super) fn next(&self) -> Option<InstId> {
        match self.position {
            Position::Before(inst) => Some(inst),
            Position::End(_) | Position::Nowhere => None,
        }
    }
}

/// Inserting.
impl Cursor<'_> {
    /// The type of `value`.
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(&self.body, value)
    }

    /// Names the next value that is built.
    pub fn named(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        self.next_name = Some(LocalName::Text(self.module.symbol(name)));
        self
    }

    /// Names the first parameters, and returns them.
    ///
    /// # Panics
    /// If the function has fewer.
    pub fn name_params<const N: usize>(&mut self, names: [&str; N]) -> [Value; N] {
        let mut params = self.body.params();
        names.map(|name| {
            let param = params.next().expect("the function has that many parameters");
            self.body[param].name = LocalName::Text(self.module.symbol(name));
            param.into()
        })
    }

    /// Names the next value after another: `%p.suffix` after `%p`, and `%suffix` after `%7`.
    pub fn named_after(&mut self, value: Value, suffix: &str) -> &mut Self {
        // LLVM cuts local names short at 1,024 bytes, and names made from names would get there.
        const LONGEST_STEM: usize = 64;
        match self.body.name_of(value) {
            LocalName::Text(stem) if self.module[stem].len() <= LONGEST_STEM => {
                self.named([&self.module[stem], b".", suffix.as_bytes()].concat())
            }
            _ => self.named(suffix),
        }
    }

    /// Inserts any instruction. It gets the cursor's location and `!dbg`, and a name, where it has none.
    ///
    /// # Panics
    /// If the cursor is in no block, as for [`block`](Self::block). So does every method that builds.
    pub fn insert(&mut self, mut inst: Inst, operands: &[Value]) -> InstId {
        let name = self.next_name.take();
        if inst.ty != TypeId::VOID && inst.name == LocalName::None {
            let keyword = inst.op.opcode().map_or("value", |opcode| opcode.name());
            inst.name = name.unwrap_or_else(|| LocalName::Text(self.module.symbol(keyword)));
        }
        if inst.location == Location::NONE {
            inst.location = self.location;
        }
        inst.debug_location = inst.debug_location.or(self.debug_location);
        let block = self.block();
        let next = self.next();
        *self.last.insert(self.body.add_inst(inst, operands, block, next))
    }

    /// Adds `flag`, such as `nsw` or `volatile`, to the instruction inserted last.
    ///
    /// # Panics
    /// If none has been inserted.
    pub fn add_flag(&mut self, flag: Flag) {
        let flags = &mut self.last_mut().flags;
        *flags = flags.with(flag);
    }

    /// The instruction inserted last, to give it flags or attachments.
    ///
    /// # Panics
    /// If none has been inserted.
    pub fn last_mut(&mut self) -> &mut Inst {
        &mut self.body[self.last.expect("an instruction has been inserted")]
    }

    /// Adds an empty block after the cursor's, or else as the last. The cursor stays where it is.
    pub fn add_block(&mut self, name: &str) -> BlockId {
        let next = match self.position {
            Position::Nowhere => None,
            _ => self.body.next_block(self.block()),
        };
        self.body.add_block(LocalName::Text(self.module.symbol(name)), next)
    }

    /// Moves all that follows the cursor to a new block, which the phis of its successors then name.
    /// The cursor stays at the end of the old block, which is left for the caller to terminate.
    ///
    /// It costs as much as it moves, so split one block in many places from last to first.
    ///
    /// # Panics
    /// If the cursor is in no block.
    pub fn split_block(&mut self, name: &str) -> BlockId {
        let head = self.block();
        let tail = self.add_block(name);
        let mut next = self.next();
        while let Some(inst) = next {
            next = self.body.next_inst(inst);
            self.body.move_inst(inst, tail, None);
        }
        let mut successors: Vec<_> = self.body.successors(tail).collect();
        successors.sort_unstable();
        successors.dedup();
        for successor in successors {
            self.replace_incoming_block(successor, head, tail);
        }
        self.position = Position::End(head);
        tail
    }

    /// Makes the phis of `block` take from `new` what they took from `old`.
    pub fn replace_incoming_block(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        self.body.replace_incoming_block(block, old, new);
    }
}

/// Removing and replacing.
impl Cursor<'_> {
    /// Removes `inst`, which nothing may use in the end. The comments above it pass to the next one.
    pub fn remove(&mut self, inst: InstId) {
        if self.body[inst].comments != Comments::NONE || !self.moved_comments.is_empty() {
            self.pass_comments_on(inst);
        }
        if self.position == Position::Before(inst) {
            self.position = self.position_after(inst);
        }
        self.body.remove_inst(inst);
    }

    fn pass_comments_on(&mut self, inst: InstId) {
        let mut comments = self.moved_comments.remove(&Position::Before(inst)).unwrap_or_default();
        let own = self.body[inst].comments;
        if !own.split(self.module).0.is_empty() {
            comments.push_back(own);
        }
        if !comments.is_empty() {
            let later = self.moved_comments.entry(self.position_after(inst)).or_default();
            comments.append(later);
            *later = comments;
        }
    }

    /// Removes `inst`, and gives its uses to `replacement`. If that is an instruction which this
    /// cursor made, it takes over the name and the comments. Otherwise they pass to the next one.
    pub fn replace(&mut self, inst: InstId, replacement: impl Into<Value>) {
        let replacement = replacement.into();
        if let Value::Inst(new) = replacement
            && self.is_new(new)
        {
            let Inst { name, comments, .. } = self.body[inst];
            if name != LocalName::None && self.body[new].ty != TypeId::VOID {
                self.body[new].name = name;
            }
            if self.body[new].comments == Comments::NONE {
                self.body[new].comments = comments;
                self.body[inst].comments = Comments::NONE;
            }
        }
        // The computation lives on, so a remark on it passes on with the lines above it.
        if let (leading, remark @ [_, ..]) = self.body[inst].comments.split(self.module) {
            let lines = [leading, b"  ", remark, b"\n"].concat();
            self.body[inst].comments = Comments(self.module.symbol(lines));
        }
        self.replace_uses(inst.into(), replacement);
        self.remove(inst);
    }

    /// Records that every use of `old` in this function, in debug records too, is to take `new`.
    /// If `new` is replaced in its turn, they follow it. Constants are not looked into.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            self.replacements.insert(old, new);
        }
    }

    /// Records that the instructions which were there before this cursor are to use `new` for `old`.
    /// This is the one to call if `new` is computed from `old`. Debug records keep `old`.
    pub fn replace_old_uses(&mut self, old: Value, new: Value) {
        self.old_use_replacements.insert(old, new);
    }

    /// What `value` will be once the recorded replacements are made.
    #[must_use]
    pub fn resolve(&mut self, value: Value) -> Value {
        self.replacements.resolve(value)
    }

    /// Makes the recorded replacements now, in one sweep of the function.
    pub fn flush(&mut self) {
        self.flush_old_uses();
        let mut replacements = std::mem::take(&mut self.replacements);
        if !replacements.is_empty() {
            self.body.map_operands(|value| replacements.resolve(value));
            self.body.use_orders.retain(|order| {
                !matches!(order.target, UseOrderTarget::Value(value) if replacements.get(value).is_some())
            });
        }
        self.flush_comments();
    }

    /// Puts the comments of removed instructions above those that followed them, or, at the end
    /// of a block, above what is now its last instruction.
    fn flush_comments(&mut self) {
        let mut moved = Vec::from_iter(std::mem::take(&mut self.moved_comments));
        // Each batch goes above the last, so those from the end of a block come first.
        moved.sort_unstable_by_key(|&(position, _)| std::cmp::Reverse(position));
        for (position, comments) in moved {
            let next = match position {
                Position::Before(inst) => Some(inst),
                Position::End(block) => self.body.block_insts(block).last(),
                Position::Nowhere => None,
            };
            let Some(next) = next else { continue };
            let leading = comments.iter().flat_map(|comments| comments.split(self.module).0);
            let text: Vec<u8> =
                leading.chain(&self.module[self.body[next].comments.0]).copied().collect();
            self.body[next].comments = Comments(self.module.symbol(text));
        }
    }

    fn flush_old_uses(&mut self) {
        let replacements = std::mem::take(&mut self.old_use_replacements);
        if replacements.is_empty() {
            return;
        }
        for inst in (0..self.first_new).map(InstId::from_index) {
            for operand in self.body.operands_mut(inst) {
                *operand = *replacements.get(operand).unwrap_or(operand);
            }
        }
    }

    fn is_new(&self, inst: InstId) -> bool {
        inst.index() >= self.first_new
    }
}

impl Drop for Cursor<'_> {
    fn drop(&mut self) {
        self.flush();
        // A task that panics in `with_module` leaves the body where it belongs.
        if self.module.body(self.function).is_lent() {
            self.module.return_body(self.function, std::mem::take(&mut self.body));
        }
    }
}
