//! What a handle can name.

use llwright::ir::{
    BlockId, ConstantId, GlobalId, GlobalKind, InstId, MetadataUseId, Module, NodeId, ParamId,
    TypeId, Value,
};

/// A thing in a module. Each variant has its Python class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entity {
    Function(GlobalId),
    Variable(GlobalId),
    /// An alias or an ifunc.
    Alias(GlobalId),
    Instruction(GlobalId, InstId),
    Parameter(GlobalId, ParamId),
    Block(GlobalId, BlockId),
    MetadataOperand(GlobalId, MetadataUseId),
    Constant(ConstantId),
    Type(TypeId),
    Node(NodeId),
}

impl Entity {
    /// An operand of `owner`, or of one of its instructions.
    pub fn of_operand(module: &Module, owner: GlobalId, value: Value) -> Entity {
        match value {
            Value::Inst(inst) => Entity::Instruction(owner, inst),
            Value::Param(param) => Entity::Parameter(owner, param),
            Value::Block(block) => Entity::Block(owner, block),
            Value::Metadata(operand) => Entity::MetadataOperand(owner, operand),
            Value::Constant(_) | Value::Global(_) => Entity::of_constant(module, value),
        }
    }

    /// A constant or a global.
    pub fn of_constant(module: &Module, value: Value) -> Entity {
        match value {
            Value::Global(global) => Entity::of_global(module, global),
            _ => Entity::Constant(value.as_constant().expect("the value is not local")),
        }
    }

    pub fn of_global(module: &Module, global: GlobalId) -> Entity {
        match module[global].kind {
            GlobalKind::Function(_) => Entity::Function(global),
            GlobalKind::Variable(_) => Entity::Variable(global),
            _ => Entity::Alias(global),
        }
    }

    pub fn global(self) -> Option<GlobalId> {
        match self {
            Entity::Function(global) | Entity::Variable(global) | Entity::Alias(global) => {
                Some(global)
            }
            _ => None,
        }
    }

    /// The function that it is local to.
    pub fn function(self) -> Option<GlobalId> {
        match self {
            Entity::Instruction(function, _)
            | Entity::Parameter(function, _)
            | Entity::Block(function, _)
            | Entity::MetadataOperand(function, _) => Some(function),
            _ => None,
        }
    }

    /// Whether it is still in `module`, which must not have been transformed since, unless this is a global.
    pub fn is_in(self, module: &Module) -> bool {
        if let Some(global) = self.global() {
            return module.has_global(global) && Entity::of_global(module, global) == self;
        }
        if self.function().is_some_and(|function| !module.has_global(function)) {
            return false;
        }
        match self {
            Entity::Instruction(function, inst) => module.body(function).block_of(inst).is_some(),
            Entity::Constant(constant) => {
                globals_in(module, constant.into()).all(|global| module.has_global(global))
            }
            _ => true,
        }
    }

    /// The name of its class.
    pub fn class(self) -> &'static str {
        match self {
            Entity::Function(_) => "Function",
            Entity::Variable(_) => "Variable",
            Entity::Alias(_) => "Alias",
            Entity::Instruction(..) => "Instruction",
            Entity::Parameter(..) => "Parameter",
            Entity::Block(..) => "Block",
            Entity::MetadataOperand(..) => "MetadataOperand",
            Entity::Constant(_) => "Constant",
            Entity::Type(_) => "Type",
            Entity::Node(_) => "Node",
        }
    }
}

/// The globals that `value` is or names.
pub fn globals_in(module: &Module, value: Value) -> impl Iterator<Item = GlobalId> {
    module.constant_parts(value).filter_map(Value::as_global)
}
