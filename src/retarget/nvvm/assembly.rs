//! The operands of inline assembly. libNVVM takes only pointers and numbers of 8 to 64 bits.
//!
//! A short vector is passed as an integer. A predicate or an `i128` is passed in ordinary registers,
//! and PTX around the text moves it to or from one of its own kind.

use bstr::ByteSlice;

use super::calls::call_like;
use super::ptx::{bits, results};
use super::refusals::refusal;
use crate::edit::{Cursor, rewrite_insts};
use crate::grammar::{BinaryOp, CastOp, Constraint, ConstraintRole};
use crate::ir::{Attributes, Body, InlineAsm, InstId, Module, Type, TypeId, Value, View};
use crate::retarget::target::Target;

/// How one operand is passed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    AsItIs,
    AsInteger(u32),
    Predicate,
    Wide,
}

impl Passing {
    fn of(module: &Module, ty: TypeId) -> Option<Self> {
        let has_pointers = module.address_space(module.scalar_type(ty)).is_some();
        Some(match (module[ty], bits(module, ty)?) {
            (Type::Vector { .. }, width @ (16 | 32 | 64)) if !has_pointers => {
                Self::AsInteger(width as u32)
            }
            (Type::Vector { .. }, _) => return None,
            (_, 8 | 16 | 32 | 64) => Self::AsItIs,
            (_, 1) => Self::Predicate,
            (Type::Int(_), 128) => Self::Wide,
            _ => return None,
        })
    }

    /// The types that stand in for a `ty`.
    fn types(self, module: &mut Module, ty: TypeId) -> Vec<TypeId> {
        match self {
            Self::AsItIs => vec![ty],
            Self::AsInteger(width) => vec![module.intern(Type::Int(width))],
            Self::Predicate => vec![TypeId::I32],
            Self::Wide => vec![TypeId::I64; 2],
        }
    }
}

pub fn fit_operands(module: &mut Module, target: &mut Target) {
    let assembly = |module: &Module, body: &Body, inst: InstId| match body.view(inst) {
        View::Call { callee } => module.inline_asm(callee),
        _ => None,
    };
    rewrite_insts(
        module,
        |module, body, inst| assembly(module, body, inst).is_some(),
        |cursor, inst| {
            if let Some(assembly) = assembly(cursor.module, &cursor.body, inst)
                && let Err(what) = fit(cursor, inst, assembly)
            {
                target.findings.push(refusal(cursor.module.span(cursor.location), what));
            }
        },
    );
}

/// The error is what NVVM lacks.
fn fit(cursor: &mut Cursor, inst: InstId, assembly: InlineAsm) -> Result<(), &'static str> {
    if assembly.intel_dialect {
        return Err("`inteldialect`");
    }
    if Constraint::list(&cursor.module[assembly.constraints]).any(|it| it.is_indirect) {
        return Err("an operand of inline assembly that lies in memory");
    }
    let ty = cursor.body[inst].ty;
    let outputs = results(cursor.module, ty);
    let inputs = cursor.arguments(inst);
    let types = outputs.iter().copied().chain(inputs.iter().map(|&(it, _)| cursor.type_of(it)));
    let passings: Option<Vec<_>> = types.map(|ty| Passing::of(cursor.module, ty)).collect();
    let passings = passings.ok_or("inline assembly with an operand of this type")?;
    if passings.iter().all(|&passing| passing == Passing::AsItIs) {
        return Ok(());
    }

    let mut arguments = Vec::new();
    for (&(value, attributes), &passing) in inputs.iter().zip(&passings[outputs.len()..]) {
        let attributes = if passing == Passing::AsItIs { attributes } else { Attributes::EMPTY };
        arguments.extend(split(cursor, value, passing).into_iter().map(|part| (part, attributes)));
    }
    let parts = outputs.iter().zip(&passings).flat_map(|(&ty, it)| it.types(cursor.module, ty));
    let parts = Vec::from_iter(parts);
    let result = match parts[..] {
        [] => TypeId::VOID,
        [single] => single,
        _ => cursor.module.struct_type(&parts),
    };
    let values = Vec::from_iter(arguments.iter().map(|&(value, _)| value));
    let signature = cursor.type_of_call(result, &values);
    let assembly = rewrite_text(cursor.module, assembly, &passings);
    let callee = cursor.module.asm_callee(assembly, signature);
    let call = call_like(cursor, inst, signature, callee, &arguments);
    if let Value::Inst(call) = call {
        cursor.change_call(call, |call| call.result_attributes = Attributes::EMPTY);
    }

    let mut parts = match parts.len() as u32 {
        1 => vec![call],
        count => (0..count).map(|index| cursor.extract_value(call, &[index])).collect(),
    };
    let mut whole = if outputs.is_empty() { call } else { cursor.undef(ty) };
    for (index, (&output, &passing)) in (0..).zip(outputs.iter().zip(&passings)) {
        let member = join(cursor, &mut parts, passing, output);
        whole = if output == ty { member } else { cursor.insert_value(whole, member, &[index]) };
    }
    cursor.replace(inst, whole);
    Ok(())
}

fn split(cursor: &mut Cursor, value: Value, passing: Passing) -> Vec<Value> {
    let ty = cursor.type_of(value);
    let part = passing.types(cursor.module, ty)[0];
    match passing {
        Passing::AsItIs | Passing::AsInteger(_) => vec![cursor.cast(CastOp::BitCast, value, part)],
        Passing::Predicate => vec![cursor.cast(CastOp::ZExt, value, part)],
        Passing::Wide => {
            let half = cursor.int(ty, u64::BITS.into());
            let high = cursor.binary(BinaryOp::LShr, value, half);
            [value, high].map(|it| cursor.cast(CastOp::Trunc, it, part)).to_vec()
        }
    }
}

/// Makes a `ty` of the first of `parts`, and takes those away.
fn join(cursor: &mut Cursor, parts: &mut Vec<Value>, passing: Passing, ty: TypeId) -> Value {
    let first = parts.remove(0);
    match passing {
        Passing::AsItIs | Passing::AsInteger(_) => cursor.cast(CastOp::BitCast, first, ty),
        Passing::Predicate => cursor.cast(CastOp::Trunc, first, ty),
        Passing::Wide => {
            let [low, high] = [first, parts.remove(0)].map(|it| cursor.cast(CastOp::ZExt, it, ty));
            let half = cursor.int(ty, u64::BITS.into());
            let high = cursor.binary(BinaryOp::Shl, high, half);
            cursor.binary(BinaryOp::Or, high, low)
        }
    }
}

/// The text and the constraints for operands that are passed in these ways.
fn rewrite_text(module: &mut Module, assembly: InlineAsm, passings: &[Passing]) -> InlineAsm {
    let (mut before, mut after) = (String::new(), String::new());
    let mut constraints: Vec<Vec<u8>> = Vec::new();
    let mut operands: Vec<Operand> = Vec::new();
    for (index, constraint) in Constraint::list(&module[assembly.constraints]).enumerate() {
        let number = constraints.len();
        let passing = passings.get(index).copied().unwrap_or(Passing::AsItIs);
        let tied = constraint.tied_output().and_then(|output| operands.get(output)).cloned();
        if matches!(passing, Passing::AsItIs | Passing::AsInteger(_)) {
            constraints.push(match tied {
                Some(Operand::Number(output)) => output.to_string().into_bytes(),
                _ => constraint.text.to_vec(),
            });
            operands.push(Operand::Number(number));
            continue;
        }
        let is_predicate = passing == Passing::Predicate;
        let register = match tied {
            Some(Operand::Register(output)) => output,
            _ => {
                let kind = if is_predicate { "pred" } else { "b128" };
                before += &format!(".reg .{kind} %operand{index}; ");
                format!("%operand{index}")
            }
        };
        let pair = format!("{{${number}, ${}}}", number + 1);
        let is_output = constraint.role == ConstraintRole::Output;
        match (is_predicate, is_output) {
            (true, true) => after += &format!("selp.b32 ${number}, 1, 0, {register}; "),
            (true, false) => before += &format!("setp.ne.b32 {register}, ${number}, 0; "),
            (false, true) => after += &format!("mov.b128 {pair}, {register}; "),
            (false, false) => before += &format!("mov.b128 {register}, {pair}; "),
        }
        let codes: &[&str] = if is_predicate { &["r"] } else { &["l", "l"] };
        let prefix = if is_output { "=" } else { "" };
        constraints.extend(codes.iter().map(|code| format!("{prefix}{code}").into_bytes()));
        operands.push(Operand::Register(register));
    }
    let mut text = substitute(&module[assembly.text], &operands);
    if !before.is_empty() {
        // The text may end in a comment.
        text = [b"{ ", before.as_bytes(), &text, b"\n", after.as_bytes(), b"}"].concat();
    }
    let constraints = module.symbol(constraints.join(&b','));
    InlineAsm { text: module.symbol(text), constraints, ..assembly }
}

/// What the text now has to say for an operand.
#[derive(Clone)]
enum Operand {
    Number(usize),
    Register(String),
}

/// Rewrites each `$1`, `${1}` and `${1:modifier}` in `text`.
fn substitute(mut text: &[u8], operands: &[Operand]) -> Vec<u8> {
    let mut result = Vec::new();
    while let Some((plain, rest)) = text.split_once_str("$") {
        result.extend(plain);
        let (inner, after) = match rest.strip_prefix(b"{").and_then(|it| it.split_once_str("}")) {
            Some(braced) => braced,
            None if rest.starts_with(b"$") => rest.split_at(1),
            None => rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count()),
        };
        let (digits, modifier) = inner.split_at(inner.find_byte(b':').unwrap_or(inner.len()));
        let number = digits.to_str().ok().and_then(|it| it.parse::<usize>().ok());
        match number.and_then(|number| operands.get(number)) {
            Some(Operand::Register(name)) => result.extend(name.as_bytes()),
            Some(Operand::Number(number)) if rest.starts_with(b"{") => {
                result.extend([b"${", number.to_string().as_bytes(), modifier, b"}"].concat());
            }
            Some(Operand::Number(number)) => result.extend(format!("${number}").as_bytes()),
            None => result.extend([b"$", &rest[..rest.len() - after.len()]].concat()),
        }
        text = after;
    }
    result.extend(text);
    result
}
