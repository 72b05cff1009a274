//! Changing the attributes of all parameters, arguments and results.

use super::sweep::rewrite_insts;
use crate::ir::{Attributes, Body, InstId, Location, Module, TypeId};

/// A parameter, an argument or a result that has attributes.
#[derive(Clone, Copy)]
pub(crate) struct Attributed {
    pub list: Attributes,
    pub ty: TypeId,
    /// The attributes of the function or call that takes the value. A result has none.
    pub taker: Option<Attributes>,
    /// Whether that function, or the callee, has a name that is reserved for intrinsics.
    pub of_intrinsic: bool,
    pub location: Location,
}

/// Gives each value that is `wanted` the attributes that `rewrite` makes for it.
pub(crate) fn rewrite_value_attributes(
    module: &mut Module,
    wanted: impl Fn(&Module, Attributed) -> bool + Sync,
    mut rewrite: impl FnMut(&mut Module, Attributed) -> Attributes,
) {
    let wanted =
        |module: &Module, value: Attributed| !value.list.is_empty() && wanted(module, value);
    let mut rewritten = |module: &mut Module, value: Attributed| {
        if wanted(module, value) { rewrite(module, value) } else { value.list }
    };
    for function in Vec::from_iter(module.functions()) {
        let global = &module[function];
        let (Some(header), Some((ty, ..))) =
            (global.function(), module.signature(global.value_type()))
        else {
            continue;
        };
        let taker = Some(global.attributes);
        let of_intrinsic = module.is_reserved(function);
        let result = Attributed {
            list: header.result_attributes,
            ty,
            taker: None,
            of_intrinsic,
            location: global.location,
        };
        let list = rewritten(module, result);
        if let Some(header) = module[function].function_mut() {
            header.result_attributes = list;
        }
        for id in module.body(function).params() {
            let param = module.body(function)[id];
            let list = rewritten(
                module,
                Attributed { list: param.attributes, ty: param.ty, taker, ..result },
            );
            if list != param.attributes {
                module.body_mut(function)[id].attributes = list;
            }
        }
    }
    rewrite_insts(
        module,
        |module, body, inst| {
            values_of_call(module, body, inst)
                .is_some_and(|mut values| values.any(|it| wanted(module, it)))
        },
        |cursor, inst| {
            let values = values_of_call(cursor.module, &cursor.body, inst)
                .map_or(Vec::new(), Vec::from_iter);
            let lists = Vec::from_iter(values.into_iter().map(|it| rewritten(cursor.module, it)));
            let arguments = cursor.module.list(&lists[1..]);
            cursor.change_call(inst, |call| {
                call.result_attributes = lists[0];
                call.argument_attributes = arguments;
            });
        },
    );
}

/// The result of a call, and then its arguments.
fn values_of_call<'a>(
    module: &'a Module,
    body: &'a Body,
    inst: InstId,
) -> Option<impl Iterator<Item = Attributed>> {
    let site = module.call_site(body, inst)?;
    let result = Attributed {
        list: site.call.result_attributes,
        ty: body[inst].ty,
        taker: None,
        of_intrinsic: site.callee.as_global().is_some_and(|callee| module.is_reserved(callee)),
        location: body[inst].location,
    };
    let taker = Some(site.call.attributes);
    let arguments = site.arguments.iter().zip(&module[site.call.argument_attributes]);
    let arguments = arguments.map(move |(&value, &list)| Attributed {
        list,
        ty: module.type_of(body, value),
        taker,
        ..result
    });
    Some(std::iter::once(result).chain(arguments))
}
