//! Building calls, and changing what a call calls.

use super::attributes::copy_attributes;
use super::cursor::Cursor;
use super::declare::require_intrinsic;
use crate::diagnostic::Diagnostic;
use crate::grammar::AttributeKind;
use crate::ir::{
    Attributes, BlockId, Bundle, Call, CallId, GlobalId, Inst, InstId, LocalName, Op, Symbol,
    TypeId, Value,
};

impl Cursor<'_> {
    /// Calls `function` with its own type and convention. Pointer arguments are cast to fit.
    ///
    /// # Panics
    /// If `function` is not a function.
    pub fn call(&mut self, function: GlobalId, arguments: &[Value]) -> Value {
        self.call_as(self.module[function].value_type(), function.into(), arguments)
    }

    /// Calls any pointer as a function of type `ty`. It and pointer arguments are cast to fit.
    ///
    /// # Panics
    /// If `ty` is not a function type.
    pub fn call_as(&mut self, ty: TypeId, callee: Value, arguments: &[Value]) -> Value {
        self.insert_call(Op::Call, ty, callee, arguments, &[])
    }

    /// Invokes `function`, as [`call`](Self::call) calls it.
    ///
    /// # Panics
    /// If `function` is not a function.
    pub fn invoke(
        &mut self,
        function: GlobalId,
        arguments: &[Value],
        normal: BlockId,
        unwind: BlockId,
    ) -> Value {
        self.invoke_as(
            self.module[function].value_type(),
            function.into(),
            arguments,
            normal,
            unwind,
        )
    }

    /// Invokes any pointer, as [`call_as`](Self::call_as) calls it.
    ///
    /// # Panics
    /// If `ty` is not a function type.
    pub fn invoke_as(
        &mut self,
        ty: TypeId,
        callee: Value,
        arguments: &[Value],
        normal: BlockId,
        unwind: BlockId,
    ) -> Value {
        self.insert_call(Op::Invoke, ty, callee, arguments, &[normal.into(), unwind.into()])
    }

    /// `callbr`, of inline assembly as a rule, as [`call_as`](Self::call_as) calls it.
    ///
    /// # Panics
    /// If `ty` is not a function type.
    pub fn call_br(
        &mut self,
        ty: TypeId,
        callee: Value,
        arguments: &[Value],
        fallthrough: BlockId,
        indirect: &[BlockId],
    ) -> Value {
        let targets: Vec<_> =
            [&fallthrough].into_iter().chain(indirect).map(|&it| it.into()).collect();
        self.insert_call(Op::CallBr, ty, callee, arguments, &targets)
    }

    /// The arguments of a call with their attributes, as [`redirect_call`](Self::redirect_call)
    /// takes them. Any other instruction has none.
    pub fn arguments(&self, call: InstId) -> Vec<(Value, Attributes)> {
        self.module.call_site(&self.body, call).map_or_else(Vec::new, |site| {
            let attributes = self.module[site.call.argument_attributes].iter().copied();
            site.arguments.iter().copied().zip(attributes).collect()
        })
    }

    /// Makes a `call` or `invoke` call `function` with these arguments, and with that function's
    /// type and convention. It keeps its place, name, flags, other attributes, bundles and metadata.
    ///
    /// # Panics
    /// If `inst` is not a call, or `function` is not a function.
    pub fn redirect_call(
        &mut self,
        inst: InstId,
        function: GlobalId,
        arguments: &[(Value, Attributes)],
    ) {
        let site = self.module.call_site(&self.body, inst).expect("the instruction is a call");
        let (values, attributes): (Vec<_>, Vec<_>) = arguments.iter().copied().unzip();
        let operands =
            [&[function.into()], &values[..], site.bundle_operands, site.targets].concat();
        let mut call = *site.call;
        call.argument_attributes = self.module.list(&attributes);
        call.ty = self.module[function].value_type();
        self.match_callee(&mut call, function.into());
        let ty = self.result_type(call.ty);
        self.change_call(inst, |old| *old = call);
        self.body.set_operands(inst, &operands);
        let inst = &mut self.body[inst];
        inst.ty = ty;
        if ty == TypeId::VOID {
            inst.name = LocalName::None;
        }
    }

    /// Makes a call of an intrinsic fit arguments whose types have changed: it calls the overload
    /// of `base` for `overloads`. If that has to be declared, it gets the old one's attributes.
    ///
    /// # Errors
    /// If something else has that overload's name.
    ///
    /// # Panics
    /// If `inst` is not a call.
    pub fn change_overload(
        &mut self,
        inst: InstId,
        base: &str,
        overloads: &[TypeId],
    ) -> Result<(), Diagnostic> {
        let arguments = self.arguments(inst);
        let params: Vec<_> = arguments.iter().map(|&(value, _)| self.type_of(value)).collect();
        let ty = self.module.function_type(self.body[inst].ty, &params, false);
        let first_new = self.module.global_id_bound();
        let overload = require_intrinsic(self.module, base, overloads, ty).map_err(|error| {
            error
                .label(self.module.span(self.body[inst].location), "for this call")
                .help("give this declaration the name that fits its type")
        })?;
        if overload.index() >= first_new
            && let Some(site) = self.module.call_site(&self.body, inst)
            && let Value::Global(old) = site.callee
        {
            copy_attributes(self.module, old, overload);
        }
        self.redirect_call(inst, overload, &arguments);
        Ok(())
    }

    /// The type of a function that takes `arguments` and returns a `result`.
    pub(crate) fn type_of_call(&mut self, result: TypeId, arguments: &[Value]) -> TypeId {
        let params = Vec::from_iter(arguments.iter().map(|&argument| self.type_of(argument)));
        self.module.function_type(result, &params, false)
    }

    /// Replaces one argument of a call, counted from 0. Its attributes stay.
    pub(crate) fn set_argument(&mut self, call: InstId, argument: usize, value: Value) {
        self.body.operands_mut(call)[1 + argument] = value;
    }

    /// Takes the attribute `kind` from one argument of a call, counted from 0.
    ///
    /// # Panics
    /// If `inst` is not a call with that argument.
    pub(crate) fn remove_argument_attribute(
        &mut self,
        inst: InstId,
        argument: usize,
        kind: AttributeKind,
    ) {
        let mut lists: Vec<_> = self.arguments(inst).into_iter().map(|(_, list)| list).collect();
        lists[argument] = self
            .module
            .edit_list(lists[argument], |list| list.retain(|held| held.kind() != Some(kind)));
        let lists = self.module.list(&lists);
        self.change_call(inst, |call| call.argument_attributes = lists);
    }

    /// Says that `call` is in the funclet of `pad`, which [`Funclets`](crate::analysis::Funclets) finds.
    pub fn join_funclet(&mut self, call: InstId, pad: InstId) {
        let tag = self.module.symbol("funclet");
        let mut bundles = self.bundles(call);
        bundles.retain(|&(own, _)| own != tag);
        bundles.push((tag, vec![pad.into()]));
        self.set_bundles(call, &bundles);
    }

    /// The tag and the operands of each bundle of a call. Any other instruction has none.
    pub(crate) fn bundles(&self, call: InstId) -> Vec<(Symbol, Vec<Value>)> {
        let Some(site) = self.module.call_site(&self.body, call) else { return Vec::new() };
        site.bundles(self.module).map(|(tag, operands)| (tag, operands.to_vec())).collect()
    }

    /// Gives a call these bundles in place of its own.
    pub(crate) fn set_bundles(&mut self, call: InstId, bundles: &[(Symbol, Vec<Value>)]) {
        let Some(site) = self.module.call_site(&self.body, call) else { return };
        let mut operands = [&[site.callee], site.arguments].concat();
        let mut list = Vec::new();
        for (tag, values) in bundles {
            operands.extend(values);
            list.push(Bundle { tag: *tag, operands: values.len() as u32 });
        }
        operands.extend(site.targets);
        self.body.set_operands(call, &operands);
        let list = self.module.list(&list);
        self.change_call(call, |call| call.bundles = list);
    }

    /// Changes the convention, attributes or anything else in the description of a call.
    ///
    /// # Panics
    /// If `inst` is not a call.
    pub fn change_call(&mut self, inst: InstId, change: impl FnOnce(&mut Call)) {
        let id = self.body[inst].op.call_mut().expect("the instruction is a call");
        let mut call = self.module[*id];
        change(&mut call);
        *id = self.module.intern(call);
    }

    fn insert_call(
        &mut self,
        op: fn(CallId) -> Op,
        ty: TypeId,
        callee: Value,
        arguments: &[Value],
        targets: &[Value],
    ) -> Value {
        let mut call = Call::new(self.module, ty, arguments.len());
        self.match_callee(&mut call, callee);
        let params = self.module.signature(ty).map_or(&[][..], |(_, params, _)| params).to_vec();
        let operands = self.unnamed(|cursor| {
            let callee = cursor.as_pointer_to(callee, ty);
            let mut arguments = arguments.to_vec();
            for (argument, param) in arguments.iter_mut().zip(params) {
                if cursor.module.address_space(param).is_some() {
                    *argument = cursor.pointer_cast(*argument, param);
                }
            }
            [&[callee], &arguments[..], targets].concat()
        });
        let inst = Inst::new(op(self.module.intern(call)), self.result_type(ty));
        self.insert(inst, &operands).into()
    }

    /// Gives `call` the convention and the address space of `callee`.
    fn match_callee(&self, call: &mut Call, callee: Value) {
        let function = callee.as_global().and_then(|global| self.module[global].function());
        if let Some(function) = function {
            call.convention = function.convention;
        }
        let space = self.module.address_space(self.type_of(callee));
        let implied = space == Some(0) && self.module.layout_address_space(b'P') == 0;
        call.address_space = if implied { None } else { space };
    }

    fn result_type(&self, function: TypeId) -> TypeId {
        self.module.signature(function).expect("a call has a function type").0
    }
}
