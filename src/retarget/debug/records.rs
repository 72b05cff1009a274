//! Debug records, and the `llvm.dbg.*` calls that they replaced.
//!
//! Either is read as a [`Record`], fitted to the target, and written in the target's form.

use super::expressions;
use crate::edit::{Cursor, remove_globals, rewrite_insts};
use crate::grammar::{Construct, DiKind, RecordKind};
use crate::ir::{
    Body, Call, CallId, Flags, Global, GlobalId, HashMap, IdMap, InstId, List, Metadata,
    MetadataUse, Module, Op, TypeId, Value,
};
use crate::retarget::intrinsics::{declare, overload};
use crate::retarget::target::Target;

/// `llvm.dbg.addr`, which has no record of its own.
const ADDRESS: &str = "dbg.addr";

const STEMS: [(&str, RecordKind); 5] = [
    ("dbg.value", RecordKind::DbgValue),
    ("dbg.declare", RecordKind::DbgDeclare),
    ("dbg.assign", RecordKind::DbgAssign),
    ("dbg.label", RecordKind::DbgLabel),
    (ADDRESS, RecordKind::DbgValue),
];

struct Record {
    kind: RecordKind,
    /// A label; or a location, a variable, an expression, and what only an assignment has.
    operands: Vec<Value>,
}

struct Records<'t> {
    target: &'t Target,
    /// The stem and the kind of each declared `llvm.dbg.*` function.
    intrinsics: IdMap<Global, Option<(&'static str, RecordKind)>>,
}

/// Whether the module declares an `llvm.dbg.*` function that the target turns into something else.
pub fn has_outdated_calls(module: &Module, target: &Target) -> bool {
    STEMS.iter().any(|(stem, _)| {
        let function = module.find_global(format!("llvm.{stem}"));
        function.is_some_and(|function| {
            target.has(RecordKind::DbgValue) || overload(module, target, function).is_none()
        })
    })
}

pub fn respell_records(module: &mut Module, target: &mut Target) {
    let mut records = Records { target, intrinsics: IdMap::default() };
    let mut obsolete = Vec::new();
    for (stem, kind) in STEMS {
        let Some(function) = module.find_global(format!("llvm.{stem}")) else { continue };
        records.intrinsics[function] = Some((stem, kind));
        let ty = records.call_type(module, kind);
        if target.has(RecordKind::DbgValue) || declare(module, target, stem, ty) != Some(function) {
            obsolete.push(function);
        }
    }
    remove_globals(module, obsolete);
    let mut callees = HashMap::default();
    rewrite_insts(
        module,
        |module, body, inst| records.is_misfit(module, body, inst),
        |cursor, inst| {
            let record = records.read(cursor, inst).and_then(|record| records.fit(cursor, record));
            if record.and_then(|record| records.write(cursor, inst, record, &mut callees)).is_none()
            {
                cursor.remove(inst);
            }
        },
    );
}

impl Records<'_> {
    fn is_misfit(&self, module: &Module, body: &Body, inst: InstId) -> bool {
        let operands = body.operands(inst);
        match (body[inst].op, operands) {
            (Op::DebugRecord(kind), _) => {
                self.target.lacks(kind) || !self.can_locate(module, body, operands)
            }
            (Op::Call(_), &[Value::Global(callee), ..]) if self.intrinsics[callee].is_some() => {
                !module.has_global(callee) || !self.can_locate(module, body, operands)
            }
            _ => false,
        }
    }

    /// Whether the target reads all the lists of values and the expressions among `operands`.
    fn can_locate(&self, module: &Module, body: &Body, operands: &[Value]) -> bool {
        operands.iter().filter_map(|operand| operand.as_metadata()).all(|operand| {
            match body[operand] {
                MetadataUse::ArgList(_) => self.target.has(DiKind::DIArgList),
                MetadataUse::One(Metadata::Node(node)) if module[node].is(DiKind::DIExpression) => {
                    expressions::fits(module, self.target, node)
                }
                MetadataUse::One(_) => true,
            }
        })
    }

    /// `None` for a call that says nothing: it has no `!dbg`, or an offset, which LLVM drops too.
    fn read(&self, cursor: &mut Cursor, inst: InstId) -> Option<Record> {
        let mut operands = cursor.body.operands(inst).to_vec();
        if let Op::DebugRecord(kind) = cursor.body[inst].op {
            return Some(Record { kind, operands });
        }
        cursor.body[inst].debug_location?;
        let (stem, kind) = self.intrinsics[operands.remove(0).as_global()?]?;
        if operands.len() == 4 && cursor.module.signed_value(operands.remove(1)) != Some(0) {
            return None;
        }
        if stem == ADDRESS {
            let expression = cursor.body.metadata(*operands.get(2)?)?.as_node()?;
            let expression =
                cursor.module.add_inline_node(expressions::dereferenced(cursor.module, expression));
            operands[2] = cursor.body.wrap(Metadata::Node(expression));
        }
        Some(Record { kind, operands })
    }

    /// `None` for a label that the target cannot have.
    fn fit(
        &self,
        cursor: &mut Cursor,
        Record { mut kind, mut operands }: Record,
    ) -> Option<Record> {
        match kind {
            RecordKind::DbgLabel => {
                return self.target.has(DiKind::DILabel).then_some(Record { kind, operands });
            }
            RecordKind::DbgAssign
                if self.target.lacks(DiKind::DIAssignID)
                    || !self.can_locate(cursor.module, &cursor.body, operands.get(3..)?) =>
            {
                kind = RecordKind::DbgValue;
                operands.truncate(3);
            }
            RecordKind::DbgDeclareValue if self.target.lacks(kind) => kind = RecordKind::DbgValue,
            _ => {}
        }
        if !self.can_locate(cursor.module, &cursor.body, &operands) {
            let expression = cursor.body.metadata(*operands.get(2)?)?.as_node()?;
            let expression =
                cursor.module.add_inline_node(expressions::fragment_of(cursor.module, expression));
            let first = cursor.body.wrapped_values(operands[0].as_metadata()?).first();
            let ty = first.map_or(TypeId::I1, |&value| cursor.type_of(value));
            let undef = cursor.undef(ty);
            operands[0] = cursor.body.wrap(Metadata::Value(undef));
            operands[2] = cursor.body.wrap(Metadata::Node(expression));
        }
        Some(Record { kind, operands })
    }

    fn write(
        &self,
        cursor: &mut Cursor,
        id: InstId,
        Record { kind, mut operands }: Record,
        callees: &mut HashMap<RecordKind, Option<(GlobalId, CallId)>>,
    ) -> Option<()> {
        let mut op = Op::DebugRecord(kind);
        if self.target.lacks(kind) {
            let (callee, call) =
                (*callees.entry(kind).or_insert_with(|| self.callee(cursor.module, kind)))?;
            if self.takes_offset(kind) {
                operands.insert(1, cursor.int(TypeId::I64, 0));
            }
            operands.insert(0, callee.into());
            op = Op::Call(call);
        }
        cursor.body.set_operands(id, &operands);
        let inst = &mut cursor.body[id];
        (inst.op, inst.flags, inst.attachments) = (op, Flags::EMPTY, List::EMPTY);
        Some(())
    }

    fn callee(&self, module: &mut Module, kind: RecordKind) -> Option<(GlobalId, CallId)> {
        let (stem, _) = STEMS.iter().find(|&&(_, found)| found == kind)?;
        let ty = self.call_type(module, kind);
        let mut call = Call::new(module, ty, module.signature(ty)?.1.len());
        call.address_space = Some(module.layout_address_space(b'P')).filter(|&space| space != 0);
        Some((declare(module, self.target, stem, ty)?, module.intern(call)))
    }

    fn call_type(&self, module: &mut Module, kind: RecordKind) -> TypeId {
        let mut params = match kind {
            RecordKind::DbgLabel => vec![TypeId::METADATA],
            RecordKind::DbgAssign => vec![TypeId::METADATA; 6],
            _ => vec![TypeId::METADATA; 3],
        };
        if self.takes_offset(kind) {
            params.insert(1, TypeId::I64);
        }
        module.function_type(TypeId::VOID, &params, false)
    }

    fn takes_offset(&self, kind: RecordKind) -> bool {
        kind == RecordKind::DbgValue && self.target.lacks(Construct::DbgValueWithoutOffset)
    }
}
