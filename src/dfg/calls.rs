//! HPVM's calls in both spellings: telling them apart, and reading their operands.

use std::fmt::Display;

use super::model::Site;
use super::names::function_name;
use crate::analysis::strip_pointer_casts;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::ir::{Body, DEBUG_PREFIX, GlobalId, InstId, Module, Op, RESERVED_PREFIX, Value};

/// A `call` or `invoke` of an `llvm.*` or `__hpvm__*` function.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub site: Site,
    pub role: Role,
    /// Whether the callee is `__hpvm__*`, and not an intrinsic.
    pub front_end: bool,
    pub arguments: &'a [Value],
    callee: GlobalId,
}

/// What a [`Call`] means to the graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Launch,
    Wait,
    /// With the number of limits, unless an operand gives it.
    Create(Option<usize>),
    Edge,
    BindInput,
    BindOutput,
    Return,
    Hint,
    /// A call that says nothing about the graph, and is allowed in any node.
    Remark,
    Other,
}

impl Role {
    fn of(callee: &[u8]) -> Option<Role> {
        Some(match callee {
            b"llvm.hpvm.launch" | b"__hpvm__launch" => Role::Launch,
            b"llvm.hpvm.wait" | b"__hpvm__wait" => Role::Wait,
            b"llvm.hpvm.createNode" => Role::Create(Some(0)),
            b"llvm.hpvm.createNode1D" => Role::Create(Some(1)),
            b"llvm.hpvm.createNode2D" => Role::Create(Some(2)),
            b"llvm.hpvm.createNode3D" => Role::Create(Some(3)),
            b"__hpvm__createNodeND" => Role::Create(None),
            b"llvm.hpvm.createEdge" | b"__hpvm__edge" => Role::Edge,
            b"llvm.hpvm.bind.input" | b"__hpvm__bindIn" => Role::BindInput,
            b"llvm.hpvm.bind.output" | b"__hpvm__bindOut" => Role::BindOutput,
            b"__hpvm__return" => Role::Return,
            b"__hpvm__hint" => Role::Hint,
            b"__hpvm__attributes" => Role::Remark,
            _ if callee.starts_with(DEBUG_PREFIX) => Role::Remark,
            _ if callee.starts_with(RESERVED_PREFIX) || callee.starts_with(b"__hpvm__") => {
                Role::Other
            }
            _ => return None,
        })
    }

    /// Whether such a call makes its function an internal node.
    pub fn builds_graph(self) -> bool {
        matches!(self, Role::Create(_) | Role::Edge | Role::BindInput | Role::BindOutput)
    }
}

impl<'a> Call<'a> {
    /// The calls of `function`, in order.
    pub fn all(module: &'a Module, function: GlobalId) -> impl Iterator<Item = Call<'a>> {
        module.body(function).insts().filter_map(move |inst| Call::at(module, function, inst))
    }

    pub fn at(module: &'a Module, function: GlobalId, inst: InstId) -> Option<Call<'a>> {
        let body = module.body(function);
        let (Op::Call(_) | Op::Invoke(_)) = body[inst].op else { return None };
        let call = module.call_site(body, inst)?;
        let callee = as_function(module, body, call.callee)?;
        let name = module.global_name(callee);
        Some(Call {
            module,
            body,
            site: Site { function, inst },
            role: Role::of(name)?,
            front_end: name.starts_with(b"__hpvm__"),
            arguments: call.arguments,
            callee,
        })
    }

    /// The arguments, if there are exactly `N`.
    pub fn exactly<const N: usize>(&self) -> Result<[Value; N], Diagnostic> {
        self.arguments.try_into().map_err(|_| self.wrong_count(N))
    }

    /// The first `N` arguments and the others, if there are that many.
    pub fn at_least<const N: usize>(&self) -> Result<([Value; N], &'a [Value]), Diagnostic> {
        let split = self.arguments.split_first_chunk();
        let (first, rest) = split.ok_or_else(|| self.wrong_count(format_args!("at least {N}")))?;
        Ok((*first, rest))
    }

    pub fn wrong_count(&self, wanted: impl Display) -> Diagnostic {
        let found = counted(self.arguments.len(), "operand");
        self.refuse("bad-call", format_args!("has {found}, but takes {wanted}"))
    }

    /// An integer constant, read as unsigned. One of over 64 bits counts as the largest.
    pub fn number(&self, value: Value, what: &str) -> Result<u64, Diagnostic> {
        let wide = || self.module.big_value(value).map(|_| u64::MAX);
        self.module.unsigned_value(value).or_else(wide).ok_or_else(|| {
            let fault = format_args!("has a {what} that is not an integer constant");
            self.refuse_operand("not-constant", value, fault)
                .note("the shape of a graph must be known at compile time")
        })
    }

    pub fn flag(&self, value: Value, what: &str) -> Result<bool, Diagnostic> {
        Ok(self.number(value, what)? != 0)
    }

    /// The function of the node that this call makes.
    pub fn node_function(&self, value: Value) -> Result<GlobalId, Diagnostic> {
        let function = as_function(self.module, self.body, value).ok_or_else(|| {
            self.refuse_operand("not-a-function", value, "is given a node that is not a function")
        })?;
        if self.module[function].is_declaration() {
            let name = function_name(self.module, function);
            let fault = format_args!("makes a node of `{name}`, which is only declared");
            return Err(self
                .refuse_operand("no-body", function.into(), fault)
                .label(self.module.global_span(function), "declared here")
                .help("merge the file that defines it into this one with `llwright link`"));
        }
        Ok(function)
    }

    /// An error that reads "`callee` in `function`", and then `fault`.
    pub fn refuse(&self, code: &'static str, fault: impl Display) -> Diagnostic {
        self.error(code, fault).at(self.span())
    }

    /// The same, pointing at `operand` if that has a name.
    pub fn refuse_operand(
        &self,
        code: &'static str,
        operand: Value,
        fault: impl Display,
    ) -> Diagnostic {
        let span = match self.module.value_text(self.body, operand) {
            Some(name) => self.site.statement(self.module).narrow(name),
            None => self.span(),
        };
        self.error(code, fault).at(span)
    }

    pub fn span(&self) -> Span {
        self.site.span(self.module)
    }

    fn error(&self, code: &'static str, fault: impl Display) -> Diagnostic {
        let [callee, caller] =
            [self.callee, self.site.function].map(|function| function_name(self.module, function));
        Diagnostic::error(format_args!("`{callee}` in `{caller}` {fault}")).with_code(code)
    }
}

impl Site {
    /// Where the callee's name stands in the text of `module`, which must be the one that it came from.
    pub fn span(self, module: &Module) -> Span {
        let statement = self.statement(module);
        match Call::at(module, self.function, self.inst) {
            Some(call) => statement.narrow(module.global_text(call.callee)),
            None => statement,
        }
    }

    fn statement(self, module: &Module) -> Span {
        module.span(module.body(self.function)[self.inst].location)
    }
}

fn as_function(module: &Module, body: &Body, value: Value) -> Option<GlobalId> {
    let global = strip_pointer_casts(module, body, value).as_global()?;
    module[global].function().is_some().then_some(global)
}
