//! Other spellings of the same thing: keywords, numbers and comments.

use bstr::ByteSlice;

use super::target::Target;
use crate::analysis::mentioned_type;
use crate::edit::{array_entries, rewrite_insts, set_array_entries};
use crate::grammar::{ComdatKind, Construct, Keyword, Sanitizer, SpecialType};
use crate::ir::{
    Call, Comments, Convention, GlobalId, GlobalKind, Item, LocalName, Module, Name,
    STRUCTOR_LISTS, Scope, Symbol, Type, TypeId, UseOrderTarget, Value,
};
use crate::release::reads_summary;

pub(super) fn mmx_as_vector(module: &mut Module, _: &mut Target) {
    const MMX: Type = Type::Special(SpecialType::X86Mmx);
    if mentioned_type(module, |ty| module[ty] == MMX).is_some() {
        let vector = Type::Vector { element: TypeId::I64, length: 1, scalable: false };
        module.map_types(|ty| if ty == MMX { vector } else { ty });
    }
}

pub(super) fn respell_globals(module: &mut Module, target: &mut Target) {
    for global in module.globals_mut() {
        global.preemption = global.preemption.filter(|&preemption| target.has(preemption));
        match &mut global.kind {
            GlobalKind::Function(function) => {
                function.convention = convention(target, function.convention);
                if target.lacks(Keyword::Prefalign) {
                    function.preferred_align = None;
                }
                function.undeclared &= target.has(Construct::UndeclaredIntrinsic);
                function.spells_address_space &= target.has(Construct::FunctionAddressSpace);
            }
            // All other marks only tell a sanitizer what to leave alone.
            GlobalKind::Variable(variable) => {
                let stays =
                    |&mark: &Sanitizer| target.has(mark) || mark == Sanitizer::SanitizeMemtag;
                variable.sanitizers = variable.sanitizers.iter().filter(stays).collect();
            }
            GlobalKind::Alias(alias) | GlobalKind::IFunc(alias) => alias.spells_value_type = true,
        }
    }
    let respelled = |call: Call| {
        let space = call
            .address_space
            .filter(|&space| space != 0 || target.has(Construct::FunctionAddressSpace));
        (convention(target, call.convention), space)
    };
    rewrite_insts(
        module,
        |module, body, inst| {
            let call = body[inst].op.call().map(|call| module[call]);
            call.is_some_and(|call| respelled(call) != (call.convention, call.address_space))
        },
        |cursor, inst| {
            cursor
                .change_call(inst, |call| (call.convention, call.address_space) = respelled(*call))
        },
    );
    for comdat in module.comdats.values_mut().filter(|comdat| target.lacks(comdat.kind)) {
        comdat.kind = match comdat.kind {
            ComdatKind::Nodeduplicate => ComdatKind::Noduplicates,
            _ => ComdatKind::Nodeduplicate,
        };
    }
}

/// A convention that the target knows under another name.
fn convention(target: &Target, convention: Convention) -> Convention {
    match Convention::of_number(convention.number(), |name| target.has(name)) {
        synonym @ Convention::Named(_) if matches!(convention, Convention::Named(it) if target.lacks(it)) => {
            synonym
        }
        _ => convention,
    }
}

/// The third field names the data that an entry is for, and is null if there is none.
pub(super) fn add_structor_data(module: &mut Module, _: &mut Target) {
    for name in STRUCTOR_LISTS {
        if let Some(list) = module.find_global(name) {
            add_null_field(module, list);
        }
    }
}

fn add_null_field(module: &mut Module, list: GlobalId) -> Option<()> {
    let Type::Array { element, .. } = module[module[list].value_type()] else { return None };
    let &[priority, function] = module.struct_fields(element)?.0 else { return None };
    let data = module.pointer_to(TypeId::I8, 0);
    let element = module.struct_type(&[priority, function, data]);
    let null = module.zero(data);
    let mut entries = array_entries(module, list).to_vec();
    for entry in &mut entries {
        let fields = Vec::from_iter(module.constant_operands(entry.as_constant()?).chain([null]));
        *entry = if fields.len() == 3 {
            module.aggregate(element, &fields)
        } else {
            module.zero(element)
        };
    }
    set_array_entries(module, list, element, &entries);
    Some(())
}

/// A summary is an index of the module, which LLVM can make again.
pub(super) fn drop_summary(module: &mut Module, target: &mut Target) {
    if !reads_summary(module, target.release) {
        module.summary.clear();
    }
}

/// The order of a block's uses does not bear on what the module means.
pub(super) fn drop_block_use_orders(module: &mut Module, _: &mut Target) {
    module.use_orders.retain(|order| !matches!(order.target, UseOrderTarget::BlockOf(_)));
}

/// Every release that llwright reads ignores them.
pub(super) fn drop_dependent_libraries(module: &mut Module, _: &mut Target) {
    module.dependent_libraries = None;
}

/// A release without `syncscope` has only one thread and the whole system, which holds any other scope.
pub(super) fn respell_scopes(module: &mut Module, target: &mut Target) {
    let single_thread = Scope::named(module.symbol(Scope::SINGLE_THREAD_NAME));
    let respelled = |module: &Module, scope: Scope| match (
        target.has(Keyword::Syncscope),
        scope.is_single_thread(module),
    ) {
        (true, true) => single_thread,
        (true, false) => scope,
        (false, true) => Scope::SINGLE_THREAD_KEYWORD,
        (false, false) => Scope::SYSTEM,
    };
    rewrite_insts(
        module,
        |module, body, inst| {
            body[inst].op.access().is_some_and(|it| respelled(module, it.scope) != it.scope)
        },
        |cursor, inst| {
            if let Some(access) = cursor.body[inst].op.access_mut() {
                access.scope = respelled(cursor.module, access.scope);
            }
        },
    );
}

pub(super) fn respell_floats(module: &mut Module, target: &mut Target) {
    if target.crosses(Construct::FloatLiterals) || target.lacks(Construct::FloatLiterals) {
        module.presentation.float_literals = target.has(Construct::FloatLiterals);
    }
}

/// An older release assembles every line with the features that its back end is given.
pub(super) fn assembly_blocks_as_lines(module: &mut Module, _: &mut Target) {
    for line in &mut module.assembly {
        line.block = None;
    }
}

/// Those before an argument only repeat its value, and go.
pub(super) fn block_comments_as_lines(module: &mut Module, _: &mut Target) {
    rewrite_insts(
        module,
        |module, body, inst| {
            body[inst].op.call().is_some_and(|call| module[call].argument_comments != Symbol::EMPTY)
        },
        |cursor, inst| cursor.change_call(inst, |call| call.argument_comments = Symbol::EMPTY),
    );
    module.map_comments(|module, comments: Comments| {
        if !module[comments.0].contains_str("/*") {
            return comments;
        }
        let lines =
            module[comments.0].lines_with_terminator().map(|line| match line.trim_ascii_start() {
                [] | [b';', ..] => line.to_vec(),
                _ => [b"; ", line].concat(),
            });
        Comments(module.symbol(Vec::from_iter(lines).concat()))
    });
}

pub(super) fn renumber_globals(module: &mut Module, _: &mut Target) {
    let numbered =
        module.globals().filter(|&global| matches!(module[global].name(), Name::Number(_)));
    let names = Vec::from_iter(numbered.zip((0..).map(Name::Number)));
    module.set_global_names(&names).expect("all numbers are given anew");
}

/// The printer moves the types up if they are needed early in a way that the module does not list.
pub(super) fn put_types_first(module: &mut Module, target: &mut Target) {
    let early_uses = &mut module.presentation.early_uses;
    early_uses.retain(|early| early.construct.is_some_and(|construct| !target.lacks(construct)));
}

/// The printer closes the gaps of an edited function, unless the module had some from the start.
pub(super) fn renumber_locals(module: &mut Module, _: &mut Target) {
    if std::mem::take(&mut module.presentation.numbering_gaps) {
        for function in Vec::from_iter(module.functions()) {
            module.body_mut(function).mark_edited();
        }
    }
}

pub(super) fn leave_numbers_implicit(module: &mut Module, target: &mut Target) {
    for function in Vec::from_iter(module.functions()) {
        let body = module.body(function);
        let mut locals = Vec::from_iter(body.params().map(Value::Param));
        if target.lacks(Construct::NumberedLabel) {
            locals.extend(body.blocks().map(Value::Block));
        }
        locals.retain(|&local| matches!(body.name_of(local), LocalName::Number(_)));
        for local in locals {
            let body = module.body_mut(function);
            let name = match local {
                Value::Param(param) => &mut body[param].name,
                Value::Block(block) => &mut body[block].name,
                _ => continue,
            };
            if let LocalName::Number(number) = *name {
                *name = LocalName::Implicit(number);
            }
        }
    }
}

pub(super) fn number_all_parameters(module: &mut Module, _: &mut Target) {
    let is_partial = |&function: &GlobalId| module.body(function).has_partly_numbered_params();
    for function in Vec::from_iter(module.functions().filter(is_partial)) {
        let body = module.body_mut(function);
        for param in body.params() {
            if let LocalName::Implicit(number) = body[param].name {
                body[param].name = LocalName::Number(number);
            }
        }
    }
}

/// A line that the layout lacks is printed in its usual place, which for these is the top.
pub(super) fn put_header_first(module: &mut Module, _: &mut Target) {
    let mut in_header = true;
    module.presentation.layout.retain(|item| {
        let is_header = matches!(item, Item::SourceFilename | Item::DataLayout | Item::Triple);
        in_header &= is_header || matches!(item, Item::Gap(_));
        in_header || !is_header
    });
}
