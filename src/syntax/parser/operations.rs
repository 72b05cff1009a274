//! The operations that are both instructions and constant expressions.

use super::code::Code;
use super::state::{Parser, Result, pop_list};
use crate::diagnostic::Diagnostic;
use crate::grammar::{BinaryOp, CastOp, Flag, FloatPredicate, IntPredicate, Keyword, Opcode};
use crate::ir::{Expr, Flags, InRange, IndexFault, List, Op, Type, TypeId, Value};
use crate::syntax::lexer::{Lexeme, Token};

/// A constant expression has parentheses, and a type before every operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Instruction,
    Constant,
}

/// An instruction or a constant expression, whose operands are on the stack of values.
pub(super) struct Operation {
    pub op: Op,
    pub flags: Flags,
    pub ty: TypeId,
    pub in_range: Option<InRange>,
}

impl Operation {
    pub fn new(op: Op, flags: Flags, ty: TypeId) -> Self {
        Self { op, flags, ty, in_range: None }
    }

    pub fn into_expr(self, operands: List<Value>) -> Expr {
        Expr { op: self.op, flags: self.flags, operands, in_range: self.in_range }
    }
}

impl Parser<'_> {
    /// The flags that some release allows on `opcode`, in any order.
    #[inline]
    pub fn flags(&mut self, opcode: Opcode) -> Flags {
        let allowed =
            |keyword| Flag::from_keyword(keyword).filter(|flag| flag.releases_on(opcode).is_some());
        std::iter::from_fn(|| self.optional_word(allowed)).collect()
    }

    /// What follows the keyword of an operation without side effects.
    pub fn operation(&mut self, opcode: Opcode, form: Form) -> Result<Operation> {
        let flags = self.flags(opcode);
        let comparison = match opcode {
            Opcode::ICmp => Some(Op::ICmp(
                self.word(IntPredicate::from_keyword, "a predicate, such as `eq` or `slt`")?,
            )),
            Opcode::FCmp => Some(Op::FCmp(
                self.word(FloatPredicate::from_keyword, "a predicate, such as `oeq` or `ult`")?,
            )),
            _ => None,
        };
        let mut in_range = None;
        if form == Form::Constant {
            if opcode == Opcode::GetElementPtr && self.eat(Keyword::Inrange) {
                in_range = Some(self.parenthesized(Self::in_range_offsets)?);
            }
            self.expect(Token::OpenParen)?;
        }
        let (op, ty) = match comparison {
            Some(op) => {
                let compared = self.two_of_one_type(form)?;
                (op, self.chunk.module.shaped_like(compared, TypeId::I1))
            }
            None if opcode == Opcode::GetElementPtr => self.element_pointer(form, &mut in_range)?,
            None => self.operands_of(opcode, form)?,
        };
        if form == Form::Constant {
            self.expect(Token::CloseParen)?;
        }
        Ok(Operation { op, flags, ty, in_range })
    }

    #[inline(always)]
    fn operands_of(&mut self, opcode: Opcode, form: Form) -> Result<(Op, TypeId)> {
        if let Some(op) = BinaryOp::from_opcode(opcode) {
            return Ok((Op::Binary(op), self.two_of_one_type(form)?));
        }
        let first = self.next;
        let ty = self.push_typed_value()?;
        if let Some(op) = CastOp::from_opcode(opcode) {
            self.expect(Keyword::To)?;
            return Ok((Op::Cast(op), self.ty()?));
        }
        Ok(match opcode {
            Opcode::FNeg => (Op::FNeg, ty),
            Opcode::Freeze => (Op::Freeze, ty),
            Opcode::Select => (Op::Select, self.further_operands::<2>()?[0]),
            Opcode::InsertElement => {
                self.further_operands::<2>().map(|_| (Op::InsertElement, ty))?
            }
            Opcode::ExtractElement => self
                .further_operands::<1>()
                .map(|_| (Op::ExtractElement, self.chunk.module.scalar_type(ty)))?,
            Opcode::ShuffleVector => {
                let [_, mask] = self.further_operands()?;
                let element = self.chunk.module.scalar_type(ty);
                (Op::ShuffleVector, self.chunk.module.shaped_like(mask, element))
            }
            Opcode::ExtractValue => self
                .member_indices(first, ty)
                .map(|(indices, member)| (Op::ExtractValue(indices), member))?,
            Opcode::InsertValue => {
                self.further_operands::<1>()?;
                (Op::InsertValue(self.member_indices(first, ty)?.0), ty)
            }
            _ => unreachable!("`{}` has a production of its own", opcode.name()),
        })
    }

    /// `(',' type value){N}`. Returns the types.
    #[inline(always)]
    pub fn further_operands<const N: usize>(&mut self) -> Result<[TypeId; N]> {
        let mut types = [TypeId::VOID; N];
        for ty in &mut types {
            self.expect(Token::Comma)?;
            *ty = self.push_typed_value()?;
        }
        Ok(types)
    }

    /// `type value ',' value`, with the type repeated in a constant.
    #[inline(always)]
    fn two_of_one_type(&mut self, form: Form) -> Result<TypeId> {
        let ty = self.push_typed_value()?;
        match form {
            Form::Instruction => self.expect(Token::Comma).and_then(|()| self.push_value(ty))?,
            Form::Constant => self.further_operands::<1>().map(drop)?,
        }
        Ok(ty)
    }

    /// `(',' number)+`, and the type of the member of `aggregate` that they reach.
    fn member_indices(&mut self, first: Lexeme, aggregate: TypeId) -> Result<(List<u32>, TypeId)> {
        let mark = self.stacks.numbers.len();
        self.expect(Token::Comma)?;
        loop {
            let index = self.unsigned()?;
            self.stacks.numbers.push(index);
            if !self.eat_operand_comma() {
                break;
            }
        }
        let member = self.chunk.module.member_type(aggregate, &self.stacks.numbers[mark..]);
        let member = member.map_err(|fault| self.index_error(self.since(first), fault))?;
        Ok((pop_list(&mut self.chunk.module, &mut self.stacks.numbers, mark), member))
    }

    /// `type ',' type value (',' 'inrange'? type value)*`
    fn element_pointer(
        &mut self,
        form: Form,
        in_range: &mut Option<InRange>,
    ) -> Result<(Op, TypeId)> {
        let source = self.ty()?;
        self.expect(Token::Comma)?;
        let first = self.next;
        let mark = self.stacks.values.len();
        let base = self.push_typed_value()?;
        if self.chunk.module.address_space(self.chunk.module.scalar_type(base)).is_none() {
            return Err(self.unsuited(self.since(first), "the base of a `getelementptr`", base));
        }
        let mut shape = base;
        while self.eat_operand_comma() {
            if form == Form::Constant && in_range.is_none() && self.eat(Keyword::Inrange) {
                *in_range = Some(InRange::Operand((self.stacks.values.len() - mark) as u32));
            }
            let index = self.push_typed_value()?;
            if matches!(self.chunk.module[index], Type::Vector { .. }) {
                shape = index;
            }
        }
        let element = self.chunk.module.indexed_type(source, &self.stacks.values[mark + 1..]);
        let element = element.map_err(|fault| self.index_error(self.since(first), fault))?;
        Ok((
            Op::GetElementPtr(source),
            self.chunk.module.element_pointer_type(base, shape, element),
        ))
    }

    /// `integer ',' integer`
    fn in_range_offsets(&mut self) -> Result<InRange> {
        let first = self.next;
        let [start, end] = self.integer_pair(TypeId::I64)?;
        if self.chunk.module.signed_value(start.into())
            >= self.chunk.module.signed_value(end.into())
        {
            let message = "the end of an `inrange` must lie after its start";
            return Err(self.error(Code::Literal, self.since(first), message));
        }
        Ok(InRange::Offsets(start, end))
    }

    #[cold]
    fn index_error(&self, at: Lexeme, IndexFault { position, within }: IndexFault) -> Diagnostic {
        let module = &self.chunk.module;
        let error = self.error(
            Code::Type,
            at,
            format_args!("index {} leads nowhere in `{}`", position + 1, module.type_text(within)),
        );
        match (module[within], module.struct_fields(within)) {
            (_, Some((fields, _))) => error.note(format_args!(
                "a field is chosen by an `i32` constant below {}",
                fields.len()
            )),
            (Type::Named(_), None) => {
                error.note("the fields of a type must be defined before an index can choose one")
            }
            (Type::Array { length, .. }, _) => {
                error.note(format_args!("an element is chosen by a number below {length}"))
            }
            _ => error.note("only a struct or an array has members"),
        }
    }
}
