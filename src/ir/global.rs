//! Variables, functions, aliases and ifuncs.

use super::{
    Align, Attachment, Attributes, Body, Comments, Convention, Id, List, Location, Name, Set,
    Symbol, TypeId, Value,
};
use crate::grammar::{
    ComdatKind, DllStorage, Linkage, Preemption, Sanitizer, TlsModel, UnnamedAddr, Visibility,
};

/// Names a [`Global`] of a module.
pub type GlobalId = Id<Global>;

/// A variable, function, alias or ifunc.
#[derive(Clone, Debug)]
pub struct Global {
    pub(crate) name: Name,
    pub(crate) value_type: TypeId,
    pub(crate) ty: TypeId,
    /// False once removed.
    pub(crate) present: bool,
    /// What is particular to its kind.
    pub kind: GlobalKind,
    /// Its linkage.
    pub linkage: Linkage,
    /// `dso_local` or `dso_preemptable`.
    pub preemption: Option<Preemption>,
    /// Its visibility.
    pub visibility: Visibility,
    /// `dllimport` or `dllexport`.
    pub dll_storage: Option<DllStorage>,
    /// `thread_local`. A function never has it.
    pub thread_local: Option<ThreadLocal>,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: Option<UnnamedAddr>,
    /// `section "name"`
    pub section: Option<Symbol>,
    /// `partition "name"`
    pub partition: Option<Symbol>,
    /// The key of its comdat in [`Module::comdats`](super::Module::comdats).
    pub comdat: Option<Symbol>,
    /// `align N`
    pub align: Option<Align>,
    /// The attributes of a function or variable as a whole.
    pub attributes: Attributes,
    /// Its metadata, `!dbg` included.
    pub attachments: List<Attachment>,
    /// Where it stands in the input.
    pub location: Location,
    /// Its comments.
    pub comments: Comments,
}

/// What is particular to one kind of [`Global`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GlobalKind {
    /// `@g = global ...` or `@g = constant ...`
    Variable(Variable),
    /// `define ...` or `declare ...`
    Function(Box<Function>),
    /// `@a = alias ...`
    Alias(Alias),
    /// `@i = ifunc ...`, whose target is its resolver.
    IFunc(Alias),
}

impl GlobalKind {
    /// `variable`, `function`, `alias` or `ifunc`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Variable(_) => "variable",
            Self::Function(_) => "function",
            Self::Alias(_) => "alias",
            Self::IFunc(_) => "ifunc",
        }
    }
}

/// What only a variable has.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Variable {
    /// Whether it is `constant` and not `global`.
    pub constant: bool,
    /// `externally_initialized`
    pub externally_initialized: bool,
    /// `None` in a declaration.
    pub initializer: Option<Value>,
    /// `code_model "small"`
    pub code_model: Option<Symbol>,
    /// `no_sanitize_address` and its like.
    pub sanitizers: Set<Sanitizer>,
}

/// What only a function has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Function {
    /// The calling convention.
    pub convention: Convention,
    /// The attributes of the result.
    pub result_attributes: Attributes,
    /// `prefalign(16)`: the alignment that the code should have, where that costs little.
    pub preferred_align: Option<Align>,
    /// `gc "name"`
    pub gc: Option<Symbol>,
    /// `prefix T value`
    pub prefix: Option<Value>,
    /// `prologue T value`
    pub prologue: Option<Value>,
    /// `personality T value`
    pub personality: Option<Value>,
    /// Whether `addrspace(N)` is written even where it is the default.
    pub spells_address_space: bool,
    /// Whether this is an `llvm.*` function that the text calls but never declares.
    /// It is not printed, and has the type of its first call.
    pub undeclared: bool,
    /// Whether an edit changed its attributes, so that its `; Function Attrs:` comment is stale.
    pub(crate) needs_attribute_comment: bool,
    pub(crate) body: Body,
}

impl Function {
    /// The parameters and the code. [`Module::body_mut`](super::Module::body_mut) edits them.
    pub fn body(&self) -> &Body {
        &self.body
    }
}

/// What only an alias or an ifunc has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Alias {
    /// The aliasee, or the resolver.
    pub target: Value,
    /// Whether the value type is written, as it is from LLVM 3.8 on.
    pub spells_value_type: bool,
    /// Whether a constant expression is written with its type before it. `llvm-dis` leaves it out.
    pub spells_target_type: bool,
}

impl Alias {
    /// An alias of `target`, spelled as `llvm-dis` does.
    pub fn new(target: Value) -> Self {
        Self { target, spells_value_type: true, spells_target_type: false }
    }
}

/// `thread_local`, with or without a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreadLocal(pub Option<TlsModel>);

/// `$name = comdat any`
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Comdat {
    /// How the linker chooses among comdats of this name.
    pub kind: ComdatKind,
    /// Where it stands in the input.
    pub location: Location,
    /// Its comments.
    pub comments: Comments,
}

impl Comdat {
    /// A comdat that has no place in the input.
    pub fn new(kind: ComdatKind) -> Self {
        Self { kind, location: Location::NONE, comments: Comments::NONE }
    }
}

impl Global {
    /// Its name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// The type of what it holds: for a function, its function type.
    pub fn value_type(&self) -> TypeId {
        self.value_type
    }

    /// The type of its address, which is its type as an operand.
    pub fn ty(&self) -> TypeId {
        self.ty
    }

    /// What is particular to a function, if this is one.
    pub fn function(&self) -> Option<&Function> {
        match &self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// As [`function`](Self::function), to change it.
    pub fn function_mut(&mut self) -> Option<&mut Function> {
        match &mut self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// What is particular to a variable, if this is one.
    pub fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// As [`variable`](Self::variable), to change it.
    pub fn variable_mut(&mut self) -> Option<&mut Variable> {
        match &mut self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Whether this is a function without code or a variable without an initialiser.
    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(function) => !function.body.has_code(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }

    /// Whether the text calls it without declaring it. Each call may then be of another overload.
    pub(crate) fn is_undeclared(&self) -> bool {
        self.function().is_some_and(|function| function.undeclared)
    }

    /// Whether this is a function with code.
    pub fn is_function_definition(&self) -> bool {
        self.function().is_some() && !self.is_declaration()
    }

    /// Whether it is `private` or `internal`.
    pub fn is_local(&self) -> bool {
        matches!(self.linkage, Linkage::Private | Linkage::Internal)
    }

    /// Whether its linkage or visibility makes it `dso_local` without saying so.
    pub(crate) fn implies_dso_local(&self) -> bool {
        self.is_local()
            || self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak
    }

    /// Whether it may be dropped when nothing uses it: if local, `linkonce`, `linkonce_odr` or
    /// `available_externally`.
    pub fn is_discardable(&self) -> bool {
        self.is_local()
            || matches!(
                self.linkage,
                Linkage::Linkonce | Linkage::LinkonceOdr | Linkage::AvailableExternally
            )
    }

    /// Its constants outside any body: initialiser, aliasee, resolver, prefix, prologue, personality.
    pub fn operands(&self) -> impl Iterator<Item = Value> + use<> {
        let operands = match &self.kind {
            GlobalKind::Variable(variable) => [variable.initializer, None, None],
            GlobalKind::Function(function) => {
                [function.prefix, function.prologue, function.personality]
            }
            GlobalKind::Alias(alias) | GlobalKind::IFunc(alias) => [Some(alias.target), None, None],
        };
        operands.into_iter().flatten()
    }

    /// As [`operands`](Self::operands), to change them.
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let operands = match &mut self.kind {
            GlobalKind::Variable(variable) => [variable.initializer.as_mut(), None, None],
            GlobalKind::Function(function) => [
                function.prefix.as_mut(),
                function.prologue.as_mut(),
                function.personality.as_mut(),
            ],
            GlobalKind::Alias(alias) | GlobalKind::IFunc(alias) => {
                [Some(&mut alias.target), None, None]
            }
        };
        operands.into_iter().flatten()
    }
}
