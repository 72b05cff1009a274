//! Properties of whole generated modules, with typed pointers (LLVM 14) and opaque ones (LLVM 22).

mod body;
mod choices;
mod module;
mod types;

use std::fmt;

use llwright::diagnostic::Source;
use llwright::grammar::Release;
use llwright::ir::Module;
use llwright::passes::{Pipeline, Registry};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::bitcode::with_llvm;
use crate::bitcode_writing::assert_written_as_by_llvm;
use crate::support::{Scratch, llvm, seeded};

/// Every pass, as it can run on a generated module, and whether a second run must change nothing.
const PASSES: &[(&str, bool)] = &[
    ("clone-function<from=main;to=copy>", false),
    ("globaldce", true),
    ("internalize<keep=main>", true),
    ("rename<from=(g.*|helper|odd.*);to=new.$1>", true),
    ("replace-function<from=helper;to=stand_in>", true),
    ("resize-alloca<function=main;alloca=buffer;count=9>", true),
    ("set-function<name=h*;add=cold;remove=target-features;cc=fastcc>", true),
    ("set-target<triple=x86_64-linux>", true),
    ("strip-debug", true),
    ("verify", true),
    ("always-inline<all>", false),
    ("sroa", true),
    ("mem2reg", true),
    ("instsimplify", true),
    ("simplifycfg", true),
    ("dce", true),
    ("simplify", true),
    ("nvvm-reflect<arch=sm_80>", true),
    ("select-accelerator-code", true),
    ("promote-pointer-kernargs-to-global", true),
    ("infer-address-spaces", false),
    ("amdgpu-convert-alloca<mcpu=gfx1030>", true),
    ("amdgpu-convert-func-params<mcpu=gfx1030>", true),
    ("add-struct-for<name=loop;tls-size=64>", false),
    ("amdgpu-add-struct-for<name=gpu_loop;tls-size=64>", false),
    ("igc-upgrade-intrinsic-prefix", true),
    ("igc-upgrade-resource-access", true),
];

#[derive(Clone)]
struct Generated {
    release: u8,
    text: String,
}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "for LLVM {}:\n{}", self.release, self.text)
    }
}

fn modules() -> impl Strategy<Value = Generated> {
    (prop_oneof![Just(14), Just(22)], vec(any::<u16>(), 0..1500)).prop_map(|(release, tape)| {
        Generated { release, text: module::generate(&tape, Release::major(release)) }
    })
}

fn parsed(text: &str) -> Module {
    llwright::parse(Source::new("in.ll", text)).unwrap_or_else(|errors| panic!("{errors}"))
}

fn printed(module: &Module) -> String {
    let errors = llwright::verify(module);
    assert!(errors.is_empty(), "{errors}");
    let mut text = Vec::new();
    llwright::print(module, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// What `pipeline` makes of `text`, unless it refuses.
fn rewritten(text: &str, pipeline: &str) -> Option<String> {
    let mut module = parsed(text);
    Pipeline::parse(pipeline, &Registry::builtin()).unwrap().run(&mut module).ok()?;
    Some(printed(&module))
}

/// `text` with other blanks after its commas and equals signs.
fn respaced(text: &str) -> String {
    text.replace(", ", " ,\t").replace(" = ", "=  ").replace('\n', " \r\n")
}

#[test]
fn every_pass_is_listed() {
    // Its output has another judge, so `retarget` has a property of its own.
    for pass in Registry::builtin().iter().filter(|pass| pass.name() != "retarget") {
        let is_it = |(pipeline, _): &(&str, bool)| pipeline.split('<').next() == Some(pass.name());
        assert!(PASSES.iter().any(is_it), "{} is not tried on generated modules", pass.name());
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_module_is_valid_and_comes_back_as_it_was(Generated { release, text } in modules()) {
        llvm::assert_accepts(release, &text);
        prop_assert_eq!(&printed(&parsed(&text)), &text);
        prop_assert_eq!(&printed(&parsed(&respaced(&text))), &text);
    }

    #[test]
    fn bitcode_holds_the_module_and_llvm_dis_agrees(Generated { release, text } in modules()) {
        let release = release.to_string();
        let read_back = assert_written_as_by_llvm(&release, &text);
        // Only LLVM folds constants and knows the attributes of intrinsics, so it reads both texts.
        let as_read = |text: &str| {
            let script = "llvm llvm-as in.ll -o in.bc; llvm llvm-dis in.bc -o -";
            with_llvm(&Scratch::with_input(text), &release, script).success()
        };
        prop_assert_eq!(as_read(&read_back), as_read(&text));
    }

    #[test]
    fn a_pipeline_refuses_or_gives_valid_ir(
        Generated { release, text } in modules(),
        passes in vec(proptest::sample::select(PASSES), 1..5),
    ) {
        let pipeline = passes.iter().map(|&(pass, _)| pass).collect::<Vec<_>>().join(",");
        if let Some(output) = rewritten(&text, &pipeline) {
            llvm::assert_accepts(release, &output);
            prop_assert_eq!(printed(&parsed(&output)), output);
        }
    }

    #[test]
    fn a_module_moves_to_the_other_dialect_and_back(Generated { release, text } in modules()) {
        let other = if release == 14 { 22 } else { 14 };
        let moved = rewritten(&text, &format!("retarget<to={other}>")).expect("both can express it");
        llvm::assert_accepts(other, &moved);
        let back = rewritten(&moved, &format!("retarget<to={release}>")).expect("it came from there");
        llvm::assert_accepts(release, &back);
    }

    #[test]
    fn each_pass_refuses_or_gives_valid_ir_and_settles_if_it_promises_to(Generated { release, text } in modules()) {
        for &(pass, is_idempotent) in PASSES {
            let Some(once) = rewritten(&text, pass).filter(|once| *once != text) else { continue };
            llvm::assert_accepts(release, &once);
            if is_idempotent {
                prop_assert_eq!(rewritten(&once, pass), Some(once), "{}", pass);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_halves_of_an_extraction_link_together_again(Generated { release, text } in modules()) {
        let scratch = Scratch::with_input(&text);
        scratch.run("llwright extract in.ll --func main -o main.ll").success();
        scratch.run("llwright extract in.ll --func main --delete -o rest.ll").success();
        llvm::assert_accepts(release, scratch.read("main.ll"));
        llvm::assert_accepts(release, scratch.read("rest.ll"));
        llvm::assert_accepts(release, scratch.run("llwright link rest.ll main.ll").success());
    }

    #[test]
    fn a_module_differs_only_from_another(Generated { text, .. } in modules()) {
        let scratch = Scratch::with_input(&text);
        scratch.write("renamed.ll", text.replace("%bytes", "%others").replace("#0", "#7"));
        scratch.write("changed.ll", text.replace("[1 x i8], align 8", "[1 x i8], align 2"));
        prop_assert_eq!(scratch.run("llwright diff in.ll renamed.ll").success(), "");
        let difference = scratch.run("llwright diff in.ll changed.ll");
        prop_assert!(difference.status == 1 && difference.stdout.contains("changed @main\n"));
        prop_assert!(scratch.run("llwright symbols in.ll").success().contains(" main\n"));
    }

    #[test]
    fn a_module_without_launches_is_neither_patched_nor_drawn(Generated { text, .. } in modules()) {
        let scratch = Scratch::with_input(&text);
        scratch.run("llwright patch-hostside --hostrawfile in.ll --devicellfile in.ll --hostpatchedfile out.ll").success();
        prop_assert_eq!(scratch.read("out.ll"), text);
        prop_assert!(scratch.run("llwright dfg in.ll").failure(1).contains("no-launch"));
    }
}
