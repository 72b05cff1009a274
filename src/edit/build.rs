//! Building instructions. Each method works out the result type, and casts typed pointers as needed.

use super::cursor::Cursor;
use crate::grammar::{
    AtomicOrdering, BinaryOp, Flag, FloatPredicate, IntPredicate, RecordKind, RmwOp,
};
use crate::ir::{
    Access, Align, BlockId, ConstantKind, Inst, InstId, Metadata, NodeId, Op, Type, TypeId, Value,
};

/// Computing.
impl Cursor<'_> {
    /// An integer constant of type `ty`.
    ///
    /// # Panics
    /// If `ty` is not an integer type.
    pub fn int(&mut self, ty: TypeId, value: i64) -> Value {
        self.module.int(ty, value)
    }

    /// `undef`, which every release has.
    pub fn undef(&mut self, ty: TypeId) -> Value {
        self.module.constant(ty, ConstantKind::Undef)
    }

    /// `add`, `fmul`, `xor` and their like.
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.value(Op::Binary(op), self.type_of(left), &[left, right])
    }

    /// `fneg`
    pub fn fneg(&mut self, value: Value) -> Value {
        self.value(Op::FNeg, self.type_of(value), &[value])
    }

    /// `freeze`
    pub fn freeze(&mut self, value: Value) -> Value {
        self.value(Op::Freeze, self.type_of(value), &[value])
    }

    /// `va_arg`: the next argument of `list`, as a `ty`.
    pub fn va_arg(&mut self, list: Value, ty: TypeId) -> Value {
        self.value(Op::VaArg, ty, &[list])
    }

    /// `#dbg_value` or another debug record, at the source position `location`.
    pub fn debug_record(
        &mut self,
        kind: RecordKind,
        operands: &[Metadata],
        location: NodeId,
    ) -> InstId {
        let operands: Vec<_> = operands.iter().map(|&operand| self.body.wrap(operand)).collect();
        let mut record = Inst::new(Op::DebugRecord(kind), TypeId::VOID);
        record.debug_location = Some(location);
        self.insert(record, &operands)
    }

    /// `icmp`
    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.compare(Op::ICmp(predicate), left, right)
    }

    /// `fcmp`
    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        self.compare(Op::FCmp(predicate), left, right)
    }

    /// `select`
    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.value(Op::Select, self.type_of(then), &[condition, then, otherwise])
    }

    /// `phi`. [`add_incoming`](Self::add_incoming) adds the values that do not exist yet.
    pub fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> Value {
        let operands: Vec<_> =
            incoming.iter().flat_map(|&(value, block)| [value, block.into()]).collect();
        self.value(Op::Phi, ty, &operands)
    }

    /// Makes `phi` take `value` from `block`.
    ///
    /// # Panics
    /// If `phi` is not an instruction.
    pub fn add_incoming(&mut self, phi: Value, value: Value, block: BlockId) {
        let phi = phi.as_inst().expect("a phi is an instruction");
        self.body.push_operands(phi, &[value, block.into()]);
    }

    /// `extractvalue`
    ///
    /// # Panics
    /// If the indices name no member.
    pub fn extract_value(&mut self, aggregate: Value, indices: &[u32]) -> Value {
        let ty = self.module.member_type(self.type_of(aggregate), indices);
        let op = Op::ExtractValue(self.module.list(indices));
        self.value(op, ty.expect("the indices name a member"), &[aggregate])
    }

    /// `insertvalue`
    pub fn insert_value(&mut self, aggregate: Value, member: Value, indices: &[u32]) -> Value {
        let op = Op::InsertValue(self.module.list(indices));
        self.value(op, self.type_of(aggregate), &[aggregate, member])
    }

    /// `extractelement`
    pub fn extract_element(&mut self, vector: Value, index: Value) -> Value {
        let ty = self.module.scalar_type(self.type_of(vector));
        self.value(Op::ExtractElement, ty, &[vector, index])
    }

    /// `insertelement`
    pub fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Value {
        self.value(Op::InsertElement, self.type_of(vector), &[vector, element, index])
    }

    /// `shufflevector`
    pub fn shuffle_vector(&mut self, left: Value, right: Value, mask: Value) -> Value {
        let element = self.module.scalar_type(self.type_of(left));
        let ty = self.module.shaped_like(self.type_of(mask), element);
        self.value(Op::ShuffleVector, ty, &[left, right, mask])
    }

    fn compare(&mut self, op: Op, left: Value, right: Value) -> Value {
        let ty = self.module.shaped_like(self.type_of(left), TypeId::I1);
        self.value(op, ty, &[left, right])
    }

    fn value(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.insert(Inst::new(op, ty), operands).into()
    }
}

/// Memory.
impl Cursor<'_> {
    /// An `alloca` of one `allocated`, in the data layout's address space for the stack.
    pub fn alloca(&mut self, allocated: TypeId, align: Option<Align>) -> Value {
        let ty = self.module.pointer_to(allocated, self.module.layout_address_space(b'A'));
        self.value(Op::Alloca { allocated, align }, ty, &[])
    }

    /// As [`alloca`](Self::alloca), of `count` elements.
    pub fn array_alloca(&mut self, allocated: TypeId, count: Value, align: Option<Align>) -> Value {
        let ty = self.module.pointer_to(allocated, self.module.layout_address_space(b'A'));
        self.value(Op::Alloca { allocated, align }, ty, &[count])
    }

    /// An `alloca` at the start of the entry block, which a loop does not repeat. The cursor stays.
    pub fn entry_alloca(&mut self, allocated: TypeId, align: Option<Align>) -> Value {
        self.detour(|cursor| cursor.at_entry().alloca(allocated, align))
    }

    /// Loads a `ty` from `address`, whatever that points to.
    pub fn load(&mut self, ty: TypeId, address: Value, align: Option<Align>) -> Value {
        self.load_with(ty, address, Access::default().with_align(align))
    }

    /// As [`load`](Self::load), with an access that may be atomic.
    pub fn load_with(&mut self, ty: TypeId, address: Value, access: Access) -> Value {
        let address = self.address_of(ty, address);
        self.value(Op::Load(access), ty, &[address])
    }

    /// Stores `value` at `address`, whatever that points to.
    pub fn store(&mut self, value: Value, address: Value, align: Option<Align>) -> InstId {
        self.store_with(value, address, Access::default().with_align(align))
    }

    /// As [`store`](Self::store), with an access that may be atomic.
    pub fn store_with(&mut self, value: Value, address: Value, access: Access) -> InstId {
        let address = self.address_of(self.type_of(value), address);
        self.statement(Op::Store(access), &[value, address])
    }

    /// `fence`, with the ordering and the scope of `access`.
    pub fn fence(&mut self, access: Access) -> InstId {
        self.statement(Op::Fence(access.with_align(None)), &[])
    }

    /// `cmpxchg`, with the ordering on success in `access`.
    pub fn cmpxchg(
        &mut self,
        address: Value,
        expected: Value,
        new: Value,
        access: Access,
        on_failure: AtomicOrdering,
    ) -> Value {
        let address = self.address_of(self.type_of(new), address);
        let ty = self.module.struct_type(&[self.type_of(new), TypeId::I1]);
        self.value(Op::CmpXchg(access, on_failure), ty, &[address, expected, new])
    }

    /// `atomicrmw`
    pub fn atomic_rmw(&mut self, op: RmwOp, address: Value, value: Value, access: Access) -> Value {
        let address = self.address_of(self.type_of(value), address);
        self.value(Op::AtomicRmw(access, op), self.type_of(value), &[address, value])
    }

    /// `getelementptr` over `source`, whatever `base` points to.
    ///
    /// # Panics
    /// If the indices do not fit `source`.
    pub fn gep(&mut self, source: TypeId, base: Value, indices: &[Value]) -> Value {
        let base = self.address_of(source, base);
        let operands = [&[base], indices].concat();
        let base = self.type_of(base);
        let mut types = operands.iter().map(|&operand| self.type_of(operand));
        let shape = types.find(|&ty| matches!(self.module[ty], Type::Vector { .. }));
        let element =
            self.module.indexed_type(source, indices).expect("the indices fit the source type");
        let ty = self.module.element_pointer_type(base, shape.unwrap_or(base), element);
        self.value(Op::GetElementPtr(source), ty, &operands)
    }

    /// `getelementptr inbounds`, as [`gep`](Self::gep).
    ///
    /// # Panics
    /// If the indices do not fit `source`.
    pub fn inbounds_gep(&mut self, source: TypeId, base: Value, indices: &[Value]) -> Value {
        let address = self.gep(source, base, indices);
        self.add_flag(Flag::Inbounds);
        address
    }

    /// The address `offset` bytes into the object at `base`, as a byte pointer.
    pub fn byte_offset(&mut self, base: Value, offset: i64) -> Value {
        if offset == 0 {
            return self.byte_pointer(base);
        }
        let offset = self.int(TypeId::I64, offset);
        self.inbounds_gep(TypeId::I8, base, &[offset])
    }

    fn address_of(&mut self, pointee: TypeId, address: Value) -> Value {
        self.unnamed(|cursor| cursor.as_pointer_to(address, pointee))
    }
}

/// Terminators.
impl Cursor<'_> {
    /// `br label %target`
    pub fn br(&mut self, target: BlockId) -> InstId {
        self.statement(Op::Br, &[target.into()])
    }

    /// `br i1 %condition, label %then, label %otherwise`
    pub fn br_if(&mut self, condition: Value, then: BlockId, otherwise: BlockId) -> InstId {
        self.statement(Op::Br, &[condition, then.into(), otherwise.into()])
    }

    /// `switch`. [`add_case`](Self::add_case) adds further cases.
    pub fn switch(&mut self, value: Value, default: BlockId, cases: &[(Value, BlockId)]) -> InstId {
        let mut operands = vec![value, default.into()];
        operands.extend(cases.iter().flat_map(|&(case, block)| [case, block.into()]));
        self.statement(Op::Switch, &operands)
    }

    /// Makes `switch` go to `block` for the constant `case`.
    pub fn add_case(&mut self, switch: InstId, case: Value, block: BlockId) {
        self.body.push_operands(switch, &[case, block.into()]);
    }

    /// `indirectbr`
    pub fn indirect_br(&mut self, address: Value, targets: &[BlockId]) -> InstId {
        let mut operands = vec![address];
        operands.extend(targets.iter().copied().map(Value::Block));
        self.statement(Op::IndirectBr, &operands)
    }

    /// `ret`, of a value or of `void`.
    pub fn ret(&mut self, value: Option<Value>) -> InstId {
        self.statement(Op::Ret, value.as_slice())
    }

    /// `unreachable`
    pub fn unreachable(&mut self) -> InstId {
        self.statement(Op::Unreachable, &[])
    }

    fn statement(&mut self, op: Op, operands: &[Value]) -> InstId {
        self.insert(Inst::new(op, TypeId::VOID), operands)
    }
}

/// Exceptions. A pad without a `parent` is `within none`, and without `unwind` it goes to the caller.
impl Cursor<'_> {
    /// `landingpad`. A clause is a `filter` if it is an array, and else a `catch`.
    pub fn landing_pad(&mut self, ty: TypeId, cleanup: bool, clauses: &[Value]) -> Value {
        let pad = self.value(Op::LandingPad, ty, clauses);
        if cleanup {
            self.add_flag(Flag::Cleanup);
        }
        pad
    }

    /// `resume`
    pub fn resume(&mut self, exception: Value) -> InstId {
        self.statement(Op::Resume, &[exception])
    }

    /// `catchswitch`
    pub fn catch_switch(
        &mut self,
        parent: Option<Value>,
        handlers: &[BlockId],
        unwind: Option<BlockId>,
    ) -> Value {
        let mut operands = vec![self.parent_pad(parent)];
        operands.extend(handlers.iter().copied().chain(unwind).map(Value::Block));
        self.value(Op::CatchSwitch { to_caller: unwind.is_none() }, TypeId::TOKEN, &operands)
    }

    /// `catchpad`
    pub fn catch_pad(&mut self, catch_switch: Value, arguments: &[Value]) -> Value {
        self.value(Op::CatchPad, TypeId::TOKEN, &[&[catch_switch], arguments].concat())
    }

    /// `cleanuppad`
    pub fn cleanup_pad(&mut self, parent: Option<Value>, arguments: &[Value]) -> Value {
        let operands = [&[self.parent_pad(parent)], arguments].concat();
        self.value(Op::CleanupPad, TypeId::TOKEN, &operands)
    }

    /// `catchret`
    pub fn catch_ret(&mut self, pad: Value, target: BlockId) -> InstId {
        self.statement(Op::CatchRet, &[pad, target.into()])
    }

    /// `cleanupret`
    pub fn cleanup_ret(&mut self, pad: Value, unwind: Option<BlockId>) -> InstId {
        match unwind {
            Some(unwind) => self.statement(Op::CleanupRet, &[pad, unwind.into()]),
            None => self.statement(Op::CleanupRet, &[pad]),
        }
    }

    fn parent_pad(&mut self, parent: Option<Value>) -> Value {
        parent.unwrap_or_else(|| self.module.zero(TypeId::TOKEN))
    }
}
