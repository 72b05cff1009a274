//! The source variables that live in an `alloca`, and the part of each that one piece holds.

use super::shape::Piece;
use super::usage::Usage;
use crate::edit::{Cursor, DebugVariable, declare_function, declared_variable};
use crate::grammar::{Construct, DiKind, DiWord};
use crate::ir::{
    GlobalId, HashMap, InstId, Metadata, Module, Node, NodeKind, Operand, TypeId, Value,
};
use crate::passes::simplify::context::Context;

/// The `dbg.declare`s of a function, by the address that they name.
pub struct Declarations(HashMap<Value, Vec<(InstId, DebugVariable)>>);

/// A variable that starts `offset` bytes into an `alloca`.
pub struct Declared {
    variable: DebugVariable,
    offset: i128,
}

impl Declarations {
    pub fn new(cursor: &Cursor) -> Self {
        let mut found: HashMap<_, Vec<_>> = HashMap::default();
        if !cursor.body.has_metadata_operands() {
            return Self(found);
        }
        for inst in cursor.body.insts() {
            if let Some((address, variable)) = declared_variable(cursor.module, &cursor.body, inst)
            {
                found.entry(address).or_default().push((inst, variable));
            }
        }
        Self(found)
    }

    /// Removes those that name an address of `usage`, and returns their variables.
    pub fn take(&mut self, cursor: &mut Cursor, context: &Context, usage: &Usage) -> Vec<Declared> {
        let mut declared = Vec::new();
        for &(address, offset) in &usage.addresses {
            for (inst, mut variable) in self.0.remove(&address.into()).unwrap_or_default() {
                cursor.remove(inst);
                if !cursor.body[inst].op.is_debug_record() {
                    let Some(intrinsic) = value_intrinsic(cursor.module, context) else { continue };
                    variable.intrinsic = Some(intrinsic);
                }
                declared.push(Declared { variable, offset });
            }
        }
        declared
    }
}

impl Declared {
    /// What `piece` holds of the variable, if debug info can say that.
    pub fn part(
        &self,
        module: &mut Module,
        context: &Context,
        piece: &Piece,
    ) -> Option<DebugVariable> {
        const FRAGMENT: Metadata = Metadata::Word(DiWord::DwOpLlvmFragment);
        let start = i128::from(piece.start).checked_sub(self.offset)?.checked_mul(8)?;
        let bits = i128::from(piece.end - piece.start) * 8;
        let (base, size) = match Vec::from_iter(module[self.variable.expression].values())[..] {
            [] => (0, module.variable_size(self.variable.variable)?),
            [FRAGMENT, base, size] => {
                (module.metadata_number(base)?, module.metadata_number(size)?)
            }
            // The `alloca` holds the address of the variable.
            [Metadata::Word(DiWord::DwOpDeref)]
                if start == 0 && module.address_space(piece.ty).is_some() =>
            {
                return Some(self.variable);
            }
            _ => return None,
        };
        if start == 0 && bits == size {
            return Some(self.variable);
        }
        if !(0..=size - bits).contains(&start)
            || !context.is_in(DiWord::DwOpLlvmFragment.releases())
        {
            return None;
        }
        let elements =
            [FRAGMENT, module.number_metadata(base + start), module.number_metadata(bits)];
        let node = Node::new(NodeKind::Debug(DiKind::DIExpression), elements.map(Operand::from));
        Some(DebugVariable { expression: module.add_inline_node(node), ..self.variable })
    }
}

fn value_intrinsic(module: &mut Module, context: &Context) -> Option<GlobalId> {
    const NAME: &str = "llvm.dbg.value";
    if let Some(declared) = module.find_global(NAME) {
        return Some(declared);
    }
    let mut params = vec![TypeId::METADATA; 3];
    if !context.is_in(Construct::DbgValueWithoutOffset.releases()) {
        params.insert(1, TypeId::I64);
    }
    let ty = module.function_type(TypeId::VOID, &params, false);
    declare_function(module, NAME, ty).ok()
}
