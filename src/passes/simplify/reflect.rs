//! `nvvm-reflect<arch=sm_80;ftz=1>`: answers the questions that libdevice asks about its target.

use bstr::ByteSlice;

use crate::analysis::{callee_name, strip_pointer_casts};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{Cursor, find_insts, remove_if_unused};
use crate::ir::{Body, ConstantKind, InstId, Module, Op, Value};
use crate::passes::parameters::{Parameters, decimal};
use crate::passes::pass::{Pass, Report};
use crate::release::ModuleFlag;

/// The question, and the parameter that answers it. The module flag is `nvvm-reflect-PARAMETER`.
const SWITCHES: [(&str, &str); 3] =
    [("__CUDA_FTZ", "ftz"), ("__CUDA_PREC_DIV", "prec-div"), ("__CUDA_PREC_SQRT", "prec-sqrt")];

pub(crate) fn build(parameters: &mut Parameters) -> Result<impl Pass + use<>, Diagnostic> {
    let architecture = parameters.required_with("arch", architecture)?;
    let mut given = Vec::new();
    for (_, key) in SWITCHES {
        given.push(parameters.optional_with(key, |text| match text {
            "0" => Ok(0),
            "1" => Ok(1),
            _ => Err("expected 0 or 1"),
        })?);
    }
    Ok(move |module: &mut Module, report: &mut Report| {
        let mut answers = vec![("__CUDA_ARCH", architecture)];
        for ((question, key), given) in SWITCHES.into_iter().zip(&given) {
            let flag = || ModuleFlag::find(module, &format!("nvvm-reflect-{key}"))?.number(module);
            answers.push((question, given.or_else(flag).unwrap_or(0)));
        }
        answer_calls(module, report, &answers)
    })
}

/// The value of `__CUDA_ARCH`: 900 for `sm_90a`.
fn architecture(name: &str) -> Result<u64, &'static str> {
    let number = name.strip_prefix("sm_").and_then(|it| decimal(it.trim_end_matches(['a', 'f'])));
    number.map(|number| u64::from(number) * 10).ok_or("expected an NVIDIA GPU, such as `sm_80`")
}

fn answer_calls(
    module: &mut Module,
    report: &mut Report,
    answers: &[(&str, u64)],
) -> Result<(), Diagnostics> {
    let mut functions =
        Vec::from_iter(module.functions().filter(|&it| is_reflect(module.global_name(it))));
    let calls = find_insts(module, |module, body, inst| {
        let site = module.call_site(body, inst);
        site.and_then(|site| strip_pointer_casts(module, body, site.callee).as_global())
            .is_some_and(|callee| functions.contains(&callee))
    });
    report.count("calls answered", calls.iter().map(|(_, calls)| calls.len()).sum());
    for (function, calls) in calls {
        let mut cursor = Cursor::new(module, function);
        for call in calls {
            let Some(question) = question(cursor.module, &cursor.body, call) else {
                let error = Diagnostic::error("cannot tell what this asks `__nvvm_reflect`")
                    .at(cursor.module.span(cursor.body[call].location))
                    .note("it must be a `call` that takes a constant string and returns an integer")
                    .help("if the string passes through a variable or a parameter, run `always-inline` and `sroa` first");
                return Err(error.into());
            };
            let known = answers.iter().find(|(known, _)| known.as_bytes() == question);
            let answer = cursor.int(cursor.body[call].ty, known.map_or(0, |it| it.1 as i64));
            cursor.replace(call, answer);
        }
    }
    functions.retain(|&function| module[function].is_declaration());
    remove_if_unused(module, functions);
    Ok(())
}

/// In releases with typed pointers, the name of the intrinsic ends in the type of its argument.
fn is_reflect(name: &[u8]) -> bool {
    matches!(name, b"__nvvm_reflect" | b"__nvvm_reflect_ocl" | b"llvm.nvvm.reflect")
        || name.starts_with(b"llvm.nvvm.reflect.p")
}

fn question(module: &Module, body: &Body, call: InstId) -> Option<Vec<u8>> {
    let (Op::Call(_), &[_, argument]) = (body[call].op, body.operands(call)) else { return None };
    module.int_width(body[call].ty)?;
    let mut string = strip_pointer_casts(module, body, argument);
    // Old compilers cast the string to the generic space with an intrinsic.
    if let Value::Inst(cast) = string
        && callee_name(module, body, cast).starts_with(b"llvm.nvvm.ptr.")
    {
        string = strip_pointer_casts(module, body, *body.operands(cast).get(1)?);
    }
    let letters = module[string.as_global()?].variable()?.initializer?;
    let text = match module.constant_kind(letters)? {
        ConstantKind::Bytes(bytes) => module[bytes].to_vec(),
        ConstantKind::Zero => Vec::new(),
        ConstantKind::Aggregate(_) => {
            let letter = |letter| module.unsigned_value(letter)?.try_into().ok();
            module.constant_operands(letters.as_constant()?).map(letter).collect::<Option<_>>()?
        }
        _ => return None,
    };
    text.split_str("\0").next().map(<[u8]>::to_vec)
}
