//! The verifier on graphs that no text could make, and on large ones.

use llwright::diagnostic::Source;
use llwright::ir::{Body, GlobalId, Inst, InstId, Metadata, Module, Node, Op, TypeId, Value};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{files_under, seeded};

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
