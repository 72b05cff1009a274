//! Gives every pointer a pointee.
//!
//! 1. Each `ptr` becomes `i8*`.
//! 2. [`Pointees`] chooses better ones.
//! 3. Structs, globals, results and constants take their types, in that order.
//! 4. Each operand that has another type than its user wants is cast.

use super::casts::insert_casts;
use super::constants::{coerce, typed_constant};
use super::infer::Pointees;
use super::intrinsics::{typed_callee, typed_signature};
use super::opaque::remove_idle_casts;
use super::pointee::{repoint, with_dictated_pointees};
use super::statepoints::fit_function_type;
use crate::analysis::strip_constant_casts;
use crate::edit::{Cursor, for_each_definition, map_constants};
use crate::ir::{
    Alias, CallId, Global, GlobalId, GlobalKind, HashMap, IdMap, InstId, Module, Op, Pointers,
    Type, TypeBody, TypeId, Value, is_structor_list,
};
use crate::retarget::target::Target;

pub fn make_typed(module: &mut Module, target: &mut Target) {
    if module.pointers() == Pointers::Typed {
        return;
    }
    module.pointers = Pointers::Typed;
    module.map_types(|ty| match ty {
        Type::Pointer { space, .. } => Type::Pointer { pointee: Some(TypeId::I8), space },
        _ => ty,
    });
    remove_idle_casts(module);
    let mut typing = Typing {
        pointees: Pointees::infer(module),
        target,
        untyped: IdMap::default(),
        calls: HashMap::default(),
    };
    let globals = Vec::from_iter(module.globals());
    typing.structs(module);
    for &global in &globals {
        typing.global(module, global);
    }
    for_each_definition(module, |cursor| {
        while let Some(inst) = cursor.next_inst() {
            typing.result(cursor, inst);
        }
    });
    map_constants(module, typed_constant);
    for global in globals {
        fit_operand(module, global);
    }
    for_each_definition(module, insert_casts);
}

/// Older releases let a resolver return any pointer.
pub fn cast_resolvers(module: &mut Module, target: &mut Target) {
    for ifunc in Vec::from_iter(module.globals()) {
        let GlobalKind::IFunc(Alias { target: resolver, .. }) = module[ifunc].kind else {
            continue;
        };
        let function = strip_constant_casts(module, resolver).as_global();
        let function = function.filter(|&function| module[function].function().is_some());
        let is_flat = |global: GlobalId| module.address_space(module[global].ty()) == Some(0);
        let returns_pointer = |function: GlobalId| {
            let signature = module.signature(module[function].value_type());
            signature.is_some_and(|(result, ..)| module.address_space(result).is_some())
        };
        let needed = if !is_flat(ifunc) || !function.is_some_and(is_flat) {
            "an ifunc and its resolver in address space 0, with no alias between"
        } else if !function.is_some_and(returns_pointer) {
            "the resolver of an ifunc to return a pointer"
        } else {
            fit_operand(module, ifunc);
            continue;
        };
        let message = format!("LLVM {} needs {needed}", target.release);
        target.refuse_with(module.global_span(ifunc), message);
    }
}

struct Typing<'t> {
    pointees: Pointees,
    target: &'t Target,
    /// The type that each function had with `i8*` throughout.
    untyped: IdMap<Global, Option<TypeId>>,
    /// What each call has become.
    calls: HashMap<CallOf, CallOf>,
}

/// A call's description, and its callee if that is a global.
type CallOf = (Option<GlobalId>, CallId);

impl Typing<'_> {
    fn structs(&mut self, module: &mut Module) {
        for name in Vec::from_iter(module.type_definitions.keys().copied()) {
            let TypeBody::Struct(literal) = module.type_definitions[&name].body else { continue };
            let Type::Struct { fields, packed } = module[literal] else { continue };
            let mut fields = module[fields].to_vec();
            for (index, field) in fields.iter_mut().enumerate() {
                *field = self.pointees.of_field(module, name, index, *field);
            }
            let fields = module.list(&fields);
            module.type_definitions[&name].body =
                TypeBody::Struct(module.intern(Type::Struct { fields, packed }));
        }
    }

    fn global(&mut self, module: &mut Module, global: GlobalId) {
        let address = module[global].ty();
        let old = module[global].value_type();
        let ty = if module[global].function().is_some() {
            self.untyped[global] = Some(old);
            self.function(module, global)
        } else if is_structor_list(module.global_name(global)) {
            structor_list(module, old)
        } else {
            let address = self.pointees.of_global(module, global, address);
            module.pointee(address)
        };
        module.set_global_type(
            global,
            ty.unwrap_or(old),
            module.address_space(address).unwrap_or(0),
        );
    }

    fn function(&mut self, module: &mut Module, function: GlobalId) -> Option<TypeId> {
        let declared = typed_signature(module, self.target, function);
        let (result, params, variadic) =
            module.signature(declared.unwrap_or(module[function].value_type()))?;
        let mut params = params.to_vec();
        for (param, ty) in module.body(function).params().zip(&mut params) {
            if declared.is_none() {
                *ty = self.pointees.of_local(module, function, param.into(), *ty);
            }
            module.body_mut(function)[param].ty = *ty;
        }
        declared.or_else(|| {
            let result = self.pointees.of_global(module, function, result);
            Some(module.function_type(result, &params, variadic))
        })
    }

    fn result(&mut self, cursor: &mut Cursor, id: InstId) {
        let function = cursor.function();
        let mut inst = cursor.body[id];
        if inst.op.call().is_some() {
            self.call(cursor, id);
            return;
        }
        let module = &mut *cursor.module;
        let operands = cursor.body.operands(id);
        let inferred = self.pointees.of_local(module, function, id.into(), inst.ty);
        inst.ty = match &mut inst.op {
            Op::Alloca { allocated, .. } => {
                *allocated = module.pointee(inferred).unwrap_or(*allocated);
                inferred
            }
            Op::GetElementPtr(source) => {
                if module.address_space(*source).is_some()
                    && module.address_space(inferred).is_some()
                {
                    *source = module.pointee(inferred).unwrap_or(*source);
                }
                let element = module.indexed_type(*source, &operands[1..]).unwrap_or(TypeId::I8);
                repoint(module, inst.ty, element)
            }
            Op::ExtractValue(indices) => {
                let aggregate = module.type_of(&cursor.body, operands[0]);
                module.member_type(aggregate, &module[*indices]).unwrap_or(inst.ty)
            }
            _ => inferred,
        };
        cursor.body[id] = inst;
    }

    fn call(&mut self, cursor: &mut Cursor, inst: InstId) -> Option<()> {
        let callee = *cursor.body.operands(inst).first()?;
        let old = (callee.as_global(), cursor.body[inst].op.call()?);
        let (function, call) = match self.calls.get(&old) {
            Some(&known) => known,
            None => {
                let new = self.typed_call(cursor.module, old)?;
                *self.calls.entry(old).or_insert(new)
            }
        };
        cursor.body.operands_mut(inst)[0] = function.map_or(callee, Value::Global);
        *cursor.body[inst].op.call_mut()? = call;
        cursor.body[inst].ty = cursor.module.signature(cursor.module[call].ty)?.0;
        Some(())
    }

    /// A call takes the type of its callee if it had it before, and what its attributes dictate.
    fn typed_call(&self, module: &mut Module, (mut callee, call): CallOf) -> Option<CallOf> {
        let mut call = module[call];
        let mut attributes = module[call.argument_attributes].to_vec();
        fit_function_type(module, &mut attributes);
        call.argument_attributes = module.list(&attributes);
        if let Some(function) = callee.filter(|&it| self.untyped[it] == Some(call.ty)) {
            let function =
                typed_callee(module, self.target, function, &attributes).unwrap_or(function);
            (callee, call.ty) = (Some(function), module[function].value_type());
        }
        call.ty = with_dictated_pointees(module, call.ty, &attributes)?;
        Some((callee, module.intern(call)))
    }
}

/// The list of constructors or destructors, with `void ()*` for each function.
fn structor_list(module: &mut Module, list: TypeId) -> Option<TypeId> {
    let Type::Array { element, length } = module[list] else { return None };
    let mut fields = module.struct_fields(element)?.0.to_vec();
    let procedure = module.function_type(TypeId::VOID, &[], false);
    *fields.get_mut(1)? = repoint(module, *fields.get(1)?, procedure);
    let element = module.struct_type(&fields);
    Some(module.intern(Type::Array { element, length }))
}

/// Makes an initialiser, aliasee or resolver fit its global.
fn fit_operand(module: &mut Module, global: GlobalId) {
    let Some(operand) = module[global].operands().next() else { return };
    let own = module.constant_type(operand);
    let address = module[global].ty();
    let wanted = match module[global].kind {
        GlobalKind::Variable(_) => module[global].value_type(),
        GlobalKind::Alias(_) => address,
        GlobalKind::IFunc(_) => {
            let resolver = module.function_type(address, &[], false);
            repoint(module, own, resolver)
        }
        GlobalKind::Function(_) => return,
    };
    let operand = coerce(module, operand, wanted);
    if let Some(old) = module[global].operands_mut().next() {
        *old = operand;
    }
}
