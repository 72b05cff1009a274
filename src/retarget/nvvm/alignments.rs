//! `alignstack` on a parameter or a result, which tells NVPTX how to align the value as it is passed.
//!
//! NVVM has the same numbers in an annotation for a function, and in an attachment for a call.

use crate::edit::rewrite_insts;
use crate::grammar::AttributeKind;
use crate::ir::{Argument, Attributes, CallId, Metadata, Module, Node, TypeId};
use crate::retarget::annotations::annotate;
use crate::retarget::target::Target;

pub fn write_as_metadata(module: &mut Module, _: &mut Target) {
    for function in Vec::from_iter(module.functions()) {
        let Some(header) = module[function].function() else { continue };
        let params = header.body().params().map(|param| header.body()[param].attributes);
        for code in codes(module, header.result_attributes, params) {
            let key = Metadata::String(module.symbol("align"));
            let value = Metadata::Value(module.int(TypeId::I32, code));
            annotate(module, function, key, value);
        }
    }
    let codes_of_call = |module: &Module, call: CallId| {
        let call = &module[call];
        codes(module, call.result_attributes, module[call.argument_attributes].iter().copied())
    };
    rewrite_insts(
        module,
        |module, body, inst| {
            body[inst].op.call().is_some_and(|call| !codes_of_call(module, call).is_empty())
        },
        |cursor, inst| {
            let Some(call) = cursor.body[inst].op.call() else { return };
            let module = &mut *cursor.module;
            let codes = codes_of_call(module, call).into_iter();
            let codes =
                Vec::from_iter(codes.map(|it| Metadata::Value(module.int(TypeId::I32, it))));
            let node = module.add_node(Node::tuple(codes));
            let attachments = &mut cursor.body[inst].attachments;
            *attachments = module.with_attachment(*attachments, "callalign", Some(node));
        },
    );
}

/// Each alignment in the lower 16 bits, and above them 0 for the result or the number of a parameter.
fn codes(
    module: &Module,
    result: Attributes,
    params: impl Iterator<Item = Attributes>,
) -> Vec<i64> {
    let code = |(position, list): (i64, _)| match module
        .attribute(list, AttributeKind::Alignstack)?
    {
        Argument::Int(bytes) => Some(position << u16::BITS | i64::from(u16::try_from(bytes).ok()?)),
        _ => None,
    };
    (0..).zip([result].into_iter().chain(params)).filter_map(code).collect()
}
