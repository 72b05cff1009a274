//! Values, their users, and the Python objects that can stand for them.

use llwright::diagnostic::{Diagnostic, Span};
use llwright::ir::{BlockId, GlobalId, InstId, Module, TypeId, Value};

use crate::entity::Entity;
use crate::handle::{Access, Handle};

/// A value, with its function if it is local to one.
#[derive(Clone, Copy)]
pub struct Operand {
    pub function: Option<GlobalId>,
    pub value: Value,
}

/// What Python gives where a value is wanted.
pub enum Given {
    Value(Handle, Operand),
    Int(i128),
    Float(f64),
    Null,
    String(Vec<u8>),
}

impl Operand {
    pub fn ty(self, module: &Module) -> TypeId {
        match self.function {
            Some(function) => module.type_of(module.body(function), self.value),
            None => module.constant_type(self.value),
        }
    }

    /// The instructions and globals that use it, each once.
    pub fn users(self, access: &mut Access) -> Vec<Entity> {
        let (module, facts) = access.with_facts();
        let mut users = Vec::new();
        if let Some(function) = self.function {
            let uses = facts.uses(module, function).of(self.value);
            users.extend(uses.iter().map(|it| Entity::Instruction(function, it.user)));
            users.dedup();
            return users;
        }
        let holders = match self.value {
            Value::Global(global) => facts.possible_users(module, global),
            _ => module.globals().collect(),
        };
        let has_it = |operand| module.constant_parts(operand).any(|part| part == self.value);
        for holder in holders {
            if module[holder].operands().any(has_it) {
                users.push(Entity::of_global(module, holder));
            }
            if let Some(function) = module[holder].function() {
                let body = function.body();
                let insts =
                    body.insts().filter(|&inst| body.operands(inst).iter().copied().any(has_it));
                users.extend(insts.map(|inst| Entity::Instruction(holder, inst)));
            }
        }
        users
    }

    /// How a message names it.
    pub fn text(self, module: &Module) -> String {
        match (self.function, self.value) {
            (Some(function), value) => module.operand_text(module.body(function), value),
            (None, Value::Global(global)) => module.global_text(global),
            (None, constant) => module.constant_text(constant),
        }
    }

    /// Refuses it if it is local to another function than `function`.
    pub fn check_function(self, module: &Module, function: GlobalId) -> Result<(), Diagnostic> {
        match self.function {
            Some(owner) if owner != function => {
                let [owner, function] = [owner, function].map(|it| module.global_text(it));
                let text = self.text(module);
                Err(Diagnostic::error(format!("`{text}` is in `{owner}`, not in `{function}`")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses it for a use in `block` of `function`: before `next`, or else at the end.
    pub fn check_available(
        self,
        access: &mut Access,
        function: GlobalId,
        block: BlockId,
        next: Option<InstId>,
    ) -> Result<(), Diagnostic> {
        let (module, facts) = access.with_facts();
        self.check_function(module, function)?;
        let Value::Inst(definition) = self.value else { return Ok(()) };
        let body = module.body(function);
        let home = body.block_of(definition).expect("the handle has been checked");
        let dominates = if home == block {
            let mut later =
                std::iter::successors(body.next_inst(definition), |&it| body.next_inst(it));
            next.is_none_or(|next| later.any(|it| it == next))
        } else {
            facts.dominators(module, function).dominates(home, block)
        };
        if dominates {
            return Ok(());
        }
        let place = next.or(body.terminator(block));
        Err(Diagnostic::error(format!("`{}` would not dominate its use", self.text(module)))
            .label(place.map_or(Span::NOWHERE, |it| module.span(body[it].location)), "the use")
            .label(module.span(body[definition].location), "the definition"))
    }
}

impl Given {
    /// The operand that it stands for where a `ty` is wanted. A `Value` keeps its own type.
    pub fn operand(&self, access: &mut Access, ty: TypeId) -> Result<Operand, Diagnostic> {
        if let Given::Value(handle, operand) = self {
            access.check(handle)?;
            return Ok(*operand);
        }
        let module = access.module_mut();
        let is_float = module.float_format(ty).is_some();
        let value = match *self {
            Given::Int(number) if module.int_width(ty).is_some_and(|width| fits(number, width)) => {
                module.wide_int(ty, number)
            }
            Given::Int(number) if is_float => module.float(ty, number as f64),
            Given::Float(number) if is_float => module.float(ty, number),
            Given::Null if module.address_space(ty).is_some() => module.zero(ty),
            _ => return Err(self.mismatch(module, ty)),
        };
        Ok(Operand { function: None, value })
    }

    /// The error for giving it where a `ty` is wanted.
    pub fn mismatch(&self, module: &Module, ty: TypeId) -> Diagnostic {
        let found = match self {
            Given::Value(_, operand) => operand.text(module),
            Given::Int(number) => number.to_string(),
            Given::Float(number) => format!("{number:?}"),
            Given::Null => "None".to_owned(),
            Given::String(bytes) => format!("b'{}'", bytes.escape_ascii()),
        };
        let ty = module.type_text(ty);
        Diagnostic::error(format!("expected a value of type `{ty}`, found `{found}`"))
    }
}

/// Whether `number` has `width` bits, read as signed or as unsigned.
fn fits(number: i128, width: u32) -> bool {
    width >= i128::BITS || number >> width == 0 || number >> (width - 1) == -1
}
