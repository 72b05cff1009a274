//! The verifier on the cases of `tests/rules`, on graphs that no text could make, and on large ones.

use llwright::ParseOptions;
use llwright::diagnostic::Source;
use llwright::grammar::{DiField, DiKind, Release};
use llwright::ir::{
    Access, Body, Constant, ConstantKind, GlobalId, Inst, InstId, LocalName, Metadata, Module,
    Node, NodeKind, Op, Scope, Type, TypeId, UseOrderTarget, Value,
};
use llwright::verify::{Compatibility, verify_for};
use proptest::prelude::*;
use proptest::sample::Index;
use rayon::prelude::*;

use crate::support::{files_under, llvm, seeded};

const SUM: &str = "\
@g = global i32 0
define i32 @f(i32 %a) {
  %b = add i32 %a, 1
  br label %end
end:
  ret i32 %b
}";

fn parse(text: impl Into<Vec<u8>>) -> Module {
    llwright::parse(Source::new("in.ll", text)).unwrap()
}

fn messages(module: &Module) -> Vec<String> {
    llwright::verify(module).iter().map(|error| error.message().to_owned()).collect()
}

/// The messages for [`SUM`] after `edit`, which is given `@f` and its three instructions.
fn after(edit: impl FnOnce(&mut Module, GlobalId, [InstId; 3])) -> Vec<String> {
    let mut module = parse(SUM);
    let function = module.find_global("f").unwrap();
    let insts = Vec::from_iter(module.body(function).insts()).try_into().unwrap();
    edit(&mut module, function, insts);
    messages(&module)
}

/// A file of `tests/rules` holds cases between blank lines, each a module of its own. A faulty line
/// ends in a comment with its message, and `; LLVM: N` names the release of the cases below it.
#[test]
fn each_case_breaks_the_rule_that_it_names() {
    let mut cases = Vec::new();
    for path in files_under("tests/rules", "ll") {
        let mut release = Release::NEWEST;
        for case in std::fs::read_to_string(path).unwrap().split("\n\n") {
            match case.strip_prefix("; LLVM: ") {
                Some(name) => release = name.parse().unwrap(),
                None => cases.push((release, case.to_owned())),
            }
        }
    }
    assert!(cases.len() > 300, "only {} cases were found", cases.len());
    cases.par_iter().for_each(|(release, case)| judge(*release, case));
}

fn judge(release: Release, case: &str) {
    let comments = (1..)
        .zip(case.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(" ; ")?.1.to_owned())));
    let mut options = ParseOptions::default();
    options.release = Some(release);
    let module = llwright::parse_with(Source::new("in.ll", case), options)
        .unwrap_or_else(|errors| panic!("{errors}"));
    let found = verify_for(&module, release);
    let mut messages = Vec::from_iter(found.iter().map(|it| {
        let message = format!("{}[{}]: {}", it.severity(), it.code().unwrap(), it.message());
        (it.location().unwrap().line, message)
    }));
    messages.sort();
    assert_eq!(messages, Vec::from_iter(comments), "in\n{case}");
    let theirs = llvm::run(release, "llvm-as", &["-disable-output"], case);
    let agrees = !theirs.stderr.is_empty() && (theirs.status != 0) == found.has_errors();
    assert!(agrees, "llvm-as {release} says {:?} of\n{case}", theirs.stderr);
}

#[test]
fn a_rule_of_some_releases_leaves_a_gap_among_those_that_fit() {
    let module = parse("define void @f(i8* byval(i8) align 32768 %p) {\n  ret void\n}");
    let compatibility = Compatibility::verified(&module);
    assert!(
        compatibility.to_string().starts_with("in.ll: fits LLVM 9 to 14 and 19 to 23\n"),
        "{compatibility}"
    );
    assert!(
        !compatibility.fits(Release::major(16))
            && compatibility.check(Release::major(16)).has_errors()
    );
    assert!(Compatibility::of(&module).fits(Release::major(16)));
}

#[test]
fn a_type_that_no_text_could_spell_is_refused() {
    let element = TypeId::VOID;
    let cases = [
        (Type::Int(0), "an integer cannot have 0 bits"),
        (Type::Array { element, length: 2 }, "an array cannot hold `void`"),
        (
            Type::Vector { element: TypeId::I8, length: 0, scalable: false },
            "a vector cannot be empty",
        ),
    ];
    for (ty, message) in cases {
        let found = after(|module, f, [add, ..]| {
            let ty = module.intern(ty);
            module.body_mut(f)[add].ty = ty;
        });
        assert_eq!(found[0], message);
    }
}

#[test]
fn an_address_space_has_24_bits() {
    let found = after(|module, f, [add, ..]| {
        module.body_mut(f)[add].ty = module.pointer_to(TypeId::I8, 1 << 24);
    });
    assert_eq!(found[0], "an address space must fit in 24 bits");
}

#[test]
fn a_name_holds_no_nul() {
    let of_local = after(|module, f, [add, ..]| {
        let name = LocalName::Text(module.symbol("a\0b"));
        module.body_mut(f).set_name(add.into(), name);
    });
    let of_global = after(|module, f, _| {
        let name = module.symbol("a\0b");
        llwright::edit::rename_globals(module, &[(f, name)]).unwrap();
    });
    assert_eq!([of_local, of_global], [["a name cannot hold a NUL byte"]; 2]);
}

#[test]
fn a_debug_node_has_what_the_parser_would_ask_for() {
    let found = after(|module, _, _| {
        module.add_node(Node::new(NodeKind::Debug(DiKind::DIAssignID), []));
        let mut location = Node::new(NodeKind::Debug(DiKind::DILocation), []);
        location.set_field(DiField::InlinedAt, Metadata::Null);
        module.add_node(location);
    });
    assert_eq!(
        found,
        ["a `!DIAssignID` must be `distinct`", "a `!DILocation` needs the field `scope`"]
    );
}

/// The first message after the instruction `index` of `code` has had its operands edited.
fn with_operands(code: &str, index: usize, edit: impl FnOnce(&mut Vec<Value>, Value)) -> String {
    let mut module = parse(format!(
        "define void @f(i32 %i, ptr %p, i64 %other) personality ptr @f {{\n{code}\nret void\n}}"
    ));
    let body = module.body_mut(module.find_global("f").unwrap());
    let inst = body.insts().nth(index).unwrap();
    let mut operands = body.operands(inst).to_vec();
    edit(&mut operands, body.params().last().unwrap().into());
    body.set_operands(inst, &operands);
    messages(&module).remove(0)
}

#[test]
fn an_operand_of_the_wrong_type_is_refused_although_the_parser_never_saw_it() {
    let phi = "entry: br label %next next: phi i32 [ %i, %entry ]";
    let cases = [
        ("add i32 %i, %i", 0, 1, "`add` takes two values of one type, not `i32` and `i64`"),
        (
            "call void %p(i32 %i)",
            0,
            1,
            "argument 1 has type `i64`, but the parameter has type `i32`",
        ),
        ("call void %p()", 0, 0, "`%other` has type `i64`, but is called as `void ()`"),
        ("freeze i32 %i", 0, 0, "this `freeze` does not yield `i32`"),
        (
            "getelementptr i8, ptr %p",
            0,
            0,
            "`getelementptr` takes a pointer as its base, not `i64`",
        ),
        (
            "getelementptr { i8 }, ptr %p, i32 0, i32 0",
            0,
            2,
            "index 2 of `getelementptr` names no member of `{ i8 }`",
        ),
        ("extractvalue { i8 } poison, 0", 0, 0, "`i64` has no member 0"),
        (phi, 0, 0, "only a block can be jumped to, not `%other`"),
        (phi, 1, 0, "this `phi` has type `i32`, but its value from `%entry` has type `i64`"),
    ];
    for (code, index, operand, message) in cases {
        assert_eq!(
            with_operands(code, index, |operands, other| operands[operand] = other),
            message
        );
    }
}

#[test]
fn removed_code_cannot_be_used() {
    let removed = ["an operand has been removed, or belongs to another function"];
    assert_eq!(after(|module, f, [add, ..]| module.body_mut(f).remove_inst(add)), removed);
    let remove_end = |body: &mut Body, ret| body.remove_block(body.block_of(ret).unwrap());
    assert_eq!(after(|module, f, [.., ret]| remove_end(module.body_mut(f), ret)), removed);
}

#[test]
fn a_block_has_one_terminator() {
    let found = after(|module, f, [_, br, _]| module.body_mut(f).remove_inst(br));
    assert_eq!(found, ["`%0` has no terminator"]);
    let found = after(|module, f, [add, ..]| {
        let body = module.body_mut(f);
        body.add_inst(
            Inst::new(Op::Unreachable, TypeId::VOID),
            &[],
            body.entry().unwrap(),
            Some(add),
        );
    });
    assert_eq!(found, ["`unreachable` ends a block, but more follows it"]);
}

#[test]
fn operands_are_counted() {
    let found = after(|module, f, [add, ..]| module.body_mut(f).set_operands(add, &[]));
    assert_eq!(found, ["`add` cannot have 0 operands"]);
}

#[test]
fn an_instruction_has_the_operands_that_its_syntax_would_give_it() {
    let cases = [
        (
            "entry: br label %next next: phi i32 [ %i, %entry ], [ %i, %entry ]",
            1,
            "a `phi` takes pairs of a value and a block",
        ),
        (
            "unreachable next: catchswitch within none [label %end] unwind to caller end:",
            1,
            "a `catchswitch` needs a handler",
        ),
        ("#dbg_label(!{}, !{})", 0, "`#dbg_label` takes 1 metadata operand and a location"),
    ];
    for (code, index, message) in cases {
        let found = with_operands(code, index, |operands, _| {
            operands.pop();
        });
        assert_eq!(found, message);
    }
}

#[test]
fn an_instruction_has_the_fields_that_its_syntax_would_give_it() {
    let found = after(|module, f, [add, ..]| module.body_mut(f)[add].ty = TypeId::VOID);
    assert_eq!(found, ["this uses an instruction that has no result: `add`"]);
    let with_op = |op| {
        after(|module, f, [add, ..]| {
            let body = module.body_mut(f);
            let block = body.entry().unwrap();
            body.add_inst(Inst::new(op, TypeId::VOID), &[], block, Some(add));
        })
    };
    assert_eq!(with_op(Op::Fence(Access::default())), ["`fence` needs an ordering"]);

    let mut module = parse("define void @f(ptr %p) {\n  load i8, ptr %p\n  ret void\n}");
    let scope = Scope::named(module.symbol("agent"));
    let body = module.body_mut(module.find_global("f").unwrap());
    let load = body.insts().next().unwrap();
    body[load].op.access_mut().unwrap().scope = scope;
    assert_eq!(messages(&module), ["only an atomic `load` can have a scope"]);
}

/// The first message once `@g` has been given the initialiser that `make` returns.
fn with_initializer(make: impl FnOnce(&mut Module, GlobalId) -> Value) -> String {
    let mut found = after(|module, f, _| {
        let value = make(module, f);
        let variable = module.find_global("g").unwrap();
        module[variable].variable_mut().unwrap().initializer = Some(value);
    });
    found.remove(0)
}

#[test]
fn a_constant_that_no_text_could_spell_is_refused() {
    assert_eq!(
        with_initializer(|module, _| module.int(TypeId::I8, 1)),
        "`@g` has type `i32`, but its initialiser has type `i8`"
    );
    let found = with_initializer(|module, f| {
        let kind = ConstantKind::PtrAuth(module.list(&[]));
        module.intern(Constant { ty: module[f].ty(), kind }).into()
    });
    assert_eq!(found, "`ptrauth` takes 2 to 5 operands");
    let found = with_initializer(|module, _| {
        module.constant_expr(Op::Unreachable, Default::default(), TypeId::I32, &[])
    });
    assert_eq!(found, "`unreachable` makes no constant expression");
}

#[test]
fn metadata_is_not_a_value_like_others() {
    let wrapped = ["metadata cannot hold a value of type `metadata`"];
    let found = after(|module, _, _| {
        let value = module.intern(Constant { ty: TypeId::METADATA, kind: ConstantKind::Undef });
        module.add_node(Node::tuple([Metadata::Value(value.into())]));
    });
    assert_eq!(found, wrapped);
    let found = after(|module, f, [add, ..]| {
        let body = module.body_mut(f);
        let inner = body.wrap(Metadata::Null);
        body.operands_mut(add)[0] = body.wrap(Metadata::Value(inner));
    });
    assert_eq!(found, wrapped);
    let found = after(|module, f, [add, ..]| {
        let list = module.find_global("g").unwrap().into();
        let body = module.body_mut(f);
        let block = body.entry().unwrap();
        body.add_inst(Inst::new(Op::VaArg, TypeId::METADATA), &[list], block, Some(add));
    });
    assert_eq!(found, ["no instruction can yield `metadata`"]);
}

#[test]
fn a_call_has_the_type_of_a_function_that_takes_its_arguments() {
    let mut module =
        parse("define void @f(i8 %a) { call void null() ret void } declare void @g(ptr)");
    let function = module.find_global("f").unwrap();
    let inst = module.body(function).insts().next().unwrap();
    let mut call = module[module.body(function)[inst].op.call().unwrap()];
    let cases = [
        (TypeId::I8, "a call needs a function type, not `i8`"),
        (module[function].value_type(), "this call has 0 arguments, but its type is `void (i8)`"),
    ];
    for (ty, message) in cases {
        call.ty = ty;
        let op = Op::Call(module.intern(call));
        module.body_mut(function)[inst].op = op;
        assert_eq!(messages(&module), [message]);
    }
}

#[test]
fn a_resolver_is_an_address() {
    let mut module = parse("@i = ifunc void (), ptr null");
    let number = module.int(TypeId::I8, 0);
    let ifunc = module.find_global("i").unwrap();
    *module[ifunc].operands_mut().next().unwrap() = number;
    assert_eq!(messages(&module), ["a resolver must be a function, not `i8`"]);
}

#[test]
fn what_has_been_removed_cannot_be_mentioned() {
    let mut module = parse("@a = global ptr @b\n@b = global i8 0");
    let used = module.find_global("b").unwrap();
    llwright::edit::remove_globals(&mut module, [used]);
    assert_eq!(messages(&module), ["`@b` is used, but has been removed"]);

    let mut module = parse("%t = type { i8 }\n@a = external global %t");
    module.type_definitions = Default::default();
    assert_eq!(messages(&module), ["the type `%t` is not defined"]);

    let mut module = parse(
        "@a = global ptr blockaddress(@f, %end)\ndefine void @f() { ret void end: ret void }",
    );
    let body = module.body_mut(module.find_global("f").unwrap());
    body.remove_block(body.blocks().last().unwrap());
    assert_eq!(messages(&module), ["this block of `@f` has been removed"]);
}

#[test]
fn an_id_of_another_module_is_refused() {
    let mut other = parse("@a = global i8 0 @b = global i8 0 @c = global i8 0");
    let found = with_initializer(|_, _| other.find_global("c").unwrap().into());
    assert_eq!(found, "an operand belongs to another module");
    let found = after(|module, f, [add, ..]| {
        module.body_mut(f)[add].debug_location = Some(other.add_node(Node::tuple([])));
    });
    assert_eq!(found, ["a node belongs to another module"]);
}

#[test]
fn a_use_order_names_something_that_has_uses() {
    let mut module = parse(
        "define void @f() { %a = add i8 1, 2 %b = add i8 %a, %a ret void uselistorder i8 %a, { 1, 0 } }",
    );
    let function = module.find_global("f").unwrap();
    let body = module.body_mut(function);
    for inst in Vec::from_iter(body.insts().take(2)) {
        body.remove_inst(inst);
    }
    assert_eq!(messages(&module), ["this orders the uses of a value that has been removed"]);
    module.use_orders = std::mem::take(&mut module.body_mut(function).use_orders);
    module.use_orders[0].target = UseOrderTarget::BlockOf(function.into());
    assert_eq!(messages(&module), ["`uselistorder_bb` must name a block"]);
}

#[test]
fn local_values_stay_in_their_function() {
    let local = ["a local value stands where only a constant may"];
    let found = after(|module, _, [add, ..]| {
        module.add_node(Node::tuple([Metadata::Value(add.into())]));
    });
    assert_eq!(found, local);
    let found = after(|module, _, [add, ..]| {
        let variable = module.find_global("g").unwrap();
        module[variable].variable_mut().unwrap().initializer = Some(add.into());
    });
    assert_eq!(found, local);
}

#[test]
fn parameters_follow_the_type_of_their_function() {
    let found = after(|module, f, _| {
        let body = module.body_mut(f);
        let param = body.params().next().unwrap();
        body[param].ty = TypeId::I8;
    });
    assert_eq!(found[0], "the parameters of `@f` are not those of its type `i32 (i32)`");
}

#[test]
fn errors_do_not_depend_on_the_threads() {
    let function = |index| {
        format!("define void @f{index}() {{\n{}  ret i8 0\n}}\n", "  fence acquire\n".repeat(300))
    };
    let module = parse((0..200).map(function).collect::<String>());
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| messages(&module))
    });
    assert_eq!(one, four);
    assert_eq!((one.len(), one[99].as_str()), (100, "`@f99` returns `void`, not `i8`"));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Whatever is done to an instruction, the verifier answers, and what it accepts can be read again.
    #[test]
    fn damaged_code_is_refused_or_prints(choices: [Index; 5]) {
        let [file, function, victim, donor, damage] = choices;
        let files = files_under("tests/files/verify/valid", "ll");
        let mut module = parse(std::fs::read(file.get(&files)).unwrap());
        let functions: Vec<_> = module.definitions().map(|(function, _)| function).collect();
        let body = module.body_mut(*function.get(&functions));
        let insts: Vec<_> = body.insts().collect();
        let (victim, donor) = (*victim.get(&insts), *donor.get(&insts));
        let mut operands: Vec<Value> = body.operands(victim).to_vec();
        match damage.index(6) {
            0 => body[victim].op = body[donor].op,
            1 => body[victim].ty = body[donor].ty,
            2 => operands = body.operands(donor).to_vec(),
            3 => operands.reverse(),
            4 => drop(operands.pop()),
            _ => operands.push(donor.into()),
        }
        body.set_operands(victim, &operands);
        if !llwright::verify(&module).has_errors() {
            let mut text = Vec::new();
            llwright::print(&module, &mut text).unwrap();
            prop_assert_eq!(messages(&parse(text)), [""; 0]);
        }
    }
}
