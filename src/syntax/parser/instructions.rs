//! Instructions and debug records.

use super::operations::{Form, Operation};
use super::state::{Parser, Result};
use crate::grammar::{AtomicOrdering, Flag, Keyword, Opcode, RecordKind, RmwOp};
use crate::ir::{Access, Align, Flags, Inst, Op, Scope, Type, TypeId};
use crate::syntax::lexer::Token;

impl Parser<'_> {
    /// An instruction from its keyword to its last operand. The operands go on the stack of values.
    #[inline]
    pub fn instruction(&mut self) -> Result<Operation> {
        let opcode = match self.peek_word(Opcode::from_keyword) {
            Some(Opcode::Call) | None => return self.call(),
            Some(opcode) => opcode,
        };
        self.advance();
        let (op, ty) = match opcode {
            Opcode::Load | Opcode::Store | Opcode::Fence | Opcode::CmpXchg | Opcode::AtomicRmw => {
                return self.memory_access(opcode);
            }
            Opcode::Alloca => return self.alloca(),
            Opcode::Phi => return self.phi(),
            Opcode::LandingPad => return self.landing_pad(),
            Opcode::Invoke | Opcode::CallBr => return self.call_with_targets(opcode),
            Opcode::Ret => (self.ret()?, TypeId::VOID),
            Opcode::Br => (self.branch()?, TypeId::VOID),
            Opcode::Switch => (self.switch()?, TypeId::VOID),
            Opcode::IndirectBr => (self.indirect_branch()?, TypeId::VOID),
            Opcode::Resume => self.push_typed_value().map(|_| (Op::Resume, TypeId::VOID))?,
            Opcode::Unreachable => (Op::Unreachable, TypeId::VOID),
            Opcode::CatchSwitch => (self.catch_switch()?, TypeId::TOKEN),
            Opcode::CatchPad => self.pad_arguments().map(|()| (Op::CatchPad, TypeId::TOKEN))?,
            Opcode::CleanupPad => self.pad_arguments().map(|()| (Op::CleanupPad, TypeId::TOKEN))?,
            Opcode::CatchRet | Opcode::CleanupRet => (self.pad_return(opcode)?, TypeId::VOID),
            Opcode::VaArg => {
                self.push_typed_value()?;
                self.expect(Token::Comma)?;
                (Op::VaArg, self.ty()?)
            }
            _ => return self.operation(opcode, Form::Instruction),
        };
        Ok(Operation::new(op, Flags::EMPTY, ty))
    }

    /// `'label' local`
    #[inline]
    pub fn push_label(&mut self) -> Result<()> {
        self.expect(Keyword::Label)?;
        self.push_value(TypeId::LABEL)
    }

    /// `'[' ('label' local),* ']'`
    pub fn push_labels(&mut self) -> Result<()> {
        self.expect(Token::OpenBracket)?;
        self.list_until(Token::CloseBracket, Self::push_label)
    }

    /// `'void' | type value`
    fn ret(&mut self) -> Result<Op> {
        let ty = self.type_or_void()?;
        if ty != TypeId::VOID {
            self.push_value(ty)?;
        }
        Ok(Op::Ret)
    }

    /// `label | type value ',' label ',' label`
    fn branch(&mut self) -> Result<Op> {
        if self.at(Keyword::Label) {
            return self.push_label().map(|()| Op::Br);
        }
        self.push_typed_value()?;
        for _ in 0..2 {
            self.expect(Token::Comma)?;
            self.push_label()?;
        }
        Ok(Op::Br)
    }

    /// `type value ',' label '[' (type constant ',' label)* ']'`
    fn switch(&mut self) -> Result<Op> {
        let case = |parser: &mut Self| {
            parser.push_typed_value()?;
            parser.expect(Token::Comma)?;
            parser.push_label()
        };
        case(self)?;
        self.expect(Token::OpenBracket)?;
        while !self.eat(Token::CloseBracket) {
            case(self)?;
        }
        Ok(Op::Switch)
    }

    /// `type value ',' '[' label,* ']'`
    fn indirect_branch(&mut self) -> Result<Op> {
        self.push_typed_value()?;
        self.expect(Token::Comma)?;
        self.push_labels().map(|()| Op::IndirectBr)
    }

    /// `flag* type ('[' value ',' local ']'),*`
    fn phi(&mut self) -> Result<Operation> {
        let flags = self.flags(Opcode::Phi);
        let ty = self.ty()?;
        let mut more = self.at(Token::OpenBracket);
        while more {
            self.expect(Token::OpenBracket)?;
            self.push_value(ty)?;
            self.expect(Token::Comma)?;
            self.push_value(TypeId::LABEL)?;
            self.expect(Token::CloseBracket)?;
            more = self.eat_operand_comma();
        }
        Ok(Operation::new(Op::Phi, flags, ty))
    }

    /// `flag* type (',' type value)? (',' align)? (',' address-space)?`
    fn alloca(&mut self) -> Result<Operation> {
        let flags = self.flags(Opcode::Alloca);
        let allocated = self.stored_type()?;
        let mut more = self.eat_operand_comma();
        if more && !self.at(Keyword::Align) && !self.at(Keyword::Addrspace) {
            self.push_typed_value()?;
            more = self.eat_operand_comma();
        }
        let align = if more { self.optional_align()? } else { None };
        let mut space = 0;
        if more && (align.is_none() || self.eat_operand_comma()) {
            space = self
                .optional_address_space()?
                .ok_or_else(|| self.expected("`align`, `addrspace` or an attachment"))?;
        }
        Ok(Operation::new(
            Op::Alloca { allocated, align },
            flags,
            self.chunk.module.pointer_to(allocated, space),
        ))
    }

    /// `load`, `store`, `fence`, `cmpxchg` or `atomicrmw`, after its keyword.
    fn memory_access(&mut self, opcode: Opcode) -> Result<Operation> {
        let is_atomic =
            !matches!(opcode, Opcode::Load | Opcode::Store) || self.eat(Keyword::Atomic);
        let flags = self.flags(opcode);
        let (op, ty) = match opcode {
            Opcode::Load => {
                let loaded = self.ty()?;
                self.further_operands::<1>()?;
                (Op::Load(self.access(is_atomic)?), loaded)
            }
            Opcode::Store => {
                self.push_typed_value()?;
                self.further_operands::<1>()?;
                (Op::Store(self.access(is_atomic)?), TypeId::VOID)
            }
            Opcode::CmpXchg => {
                self.push_typed_value()?;
                let [compared, _] = self.further_operands()?;
                let access = self.scope_and_ordering()?;
                let on_failure = self.ordering()?;
                (
                    Op::CmpXchg(access.with_align(self.access_alignment()?), on_failure),
                    self.chunk.module.struct_type(&[compared, TypeId::I1]),
                )
            }
            Opcode::AtomicRmw => {
                let operation =
                    self.word(RmwOp::from_keyword, "an operation, such as `add` or `xchg`")?;
                self.push_typed_value()?;
                let [ty] = self.further_operands()?;
                (Op::AtomicRmw(self.access(true)?, operation), ty)
            }
            _ => (Op::Fence(self.scope_and_ordering()?), TypeId::VOID),
        };
        Ok(Operation::new(op, flags, ty))
    }

    /// What follows the operands of an access.
    #[inline(always)]
    fn access(&mut self, is_atomic: bool) -> Result<Access> {
        let access = if is_atomic { self.scope_and_ordering()? } else { Access::default() };
        Ok(access.with_align(self.access_alignment()?))
    }

    /// `(',' align)*`, of which the last counts.
    #[inline(always)]
    fn access_alignment(&mut self) -> Result<Option<Align>> {
        let mut align = None;
        while self.eat_operand_comma() {
            align = self.optional_align()?;
            if align.is_none() {
                let is_align = |word| word == Keyword::Align;
                return Err(self.expected_word("`align` or an attachment", is_align));
            }
        }
        Ok(align)
    }

    /// `('singlethread' | 'syncscope' '(' string ')')? ordering`
    fn scope_and_ordering(&mut self) -> Result<Access> {
        let scope = if self.eat(Keyword::Singlethread) {
            Scope::SINGLE_THREAD_KEYWORD
        } else if self.eat(Keyword::Syncscope) {
            Scope::named(self.parenthesized(Self::string)?)
        } else {
            Scope::SYSTEM
        };
        Ok(Access::atomic(self.ordering()?).with_scope(scope))
    }

    fn ordering(&mut self) -> Result<AtomicOrdering> {
        self.word(AtomicOrdering::from_keyword, "an ordering, such as `monotonic` or `seq_cst`")
    }

    /// `type 'cleanup'? (('catch' | 'filter') type constant)*`
    fn landing_pad(&mut self) -> Result<Operation> {
        let ty = self.ty()?;
        let flags = if self.eat(Keyword::Cleanup) {
            Flags::EMPTY.with(Flag::Cleanup)
        } else {
            Flags::EMPTY
        };
        while self.at(Keyword::Catch) || self.at(Keyword::Filter) {
            let clause = self.advance();
            let clause_type = self.push_typed_value()?;
            if matches!(self.chunk.module[clause_type], Type::Array { .. })
                != (clause.token == Keyword::Filter.into())
            {
                return Err(self
                    .unsuited(self.since(clause), "this clause", clause_type)
                    .note("a `filter` takes an array, and a `catch` does not"));
            }
        }
        Ok(Operation::new(Op::LandingPad, flags, ty))
    }

    /// `keyword (local | 'none')`
    fn push_pad(&mut self, keyword: Keyword) -> Result<()> {
        self.expect(keyword)?;
        self.push_value(TypeId::TOKEN)
    }

    /// `'unwind' ('to' 'caller' | label)`. Tells whether it is the caller.
    fn unwind_target(&mut self) -> Result<bool> {
        self.expect(Keyword::Unwind)?;
        let to_caller = self.eat(Keyword::To);
        if to_caller {
            self.expect(Keyword::Caller)?;
        } else {
            self.push_label()?;
        }
        Ok(to_caller)
    }

    /// `'within' pad '[' label,+ ']' unwind-target`
    fn catch_switch(&mut self) -> Result<Op> {
        self.push_pad(Keyword::Within)?;
        self.push_labels()?;
        Ok(Op::CatchSwitch { to_caller: self.unwind_target()? })
    }

    /// `'within' pad '[' (type value),* ']'`
    fn pad_arguments(&mut self) -> Result<()> {
        self.push_pad(Keyword::Within)?;
        self.expect(Token::OpenBracket)?;
        self.list_until(Token::CloseBracket, Self::push_argument)
    }

    /// `'from' pad ('to' label | unwind-target)`
    fn pad_return(&mut self, opcode: Opcode) -> Result<Op> {
        self.push_pad(Keyword::From)?;
        if opcode == Opcode::CleanupRet {
            return self.unwind_target().map(|_| Op::CleanupRet);
        }
        self.expect(Keyword::To)?;
        self.push_label().map(|()| Op::CatchRet)
    }

    /// `record-name '(' (metadata ',')+ node ')'`. The operands go on the stack of values.
    pub fn debug_record(&mut self) -> Result<Inst> {
        let name = &self.text_of(self.next)[1..];
        let Some(kind) = RecordKind::from_name(name) else {
            let known = RecordKind::ALL.iter().map(|kind| kind.name());
            return Err(self
                .expected("a debug record, such as `#dbg_value`")
                .suggest("#", name, known));
        };
        self.advance();
        self.expect(Token::OpenParen)?;
        // Only where the record holds a value may it have anything but a node.
        let holds_value: &[bool] = match kind {
            RecordKind::DbgLabel => &[false],
            RecordKind::DbgAssign => &[true, false, false, false, true, false],
            _ => &[true, false, false],
        };
        for &holds_value in holds_value {
            let operand = if holds_value { self.metadata_operand()? } else { self.node_operand()? };
            self.stacks.values.push(operand);
            self.expect(Token::Comma)?;
        }
        let mut record = Inst::new(Op::DebugRecord(kind), TypeId::VOID);
        record.debug_location = Some(self.node()?);
        self.expect(Token::CloseParen)?;
        Ok(record)
    }
}
