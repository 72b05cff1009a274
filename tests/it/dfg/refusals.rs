//! Each fault, with its message and the places that it points at.

use llwright::diagnostic::Format;

use super::{creator, extract, leaf, program, tower};

/// The start of `@root`. A fault that follows stands on line 4.
const ROOT: &str = "define { i64 } @root(i64 %n, i32 %small, ptr addrspace(1) %far) {
%a = call ptr @llvm.hpvm.createNode(ptr @step)
%b = call ptr @llvm.hpvm.createNode(ptr @step)";

const REST: &str = "ret { i64 } undef
}
define { i64, double } @step(i64 %x, ptr %p, float %f) { ret { i64, double } undef }
define i64 @scalar() { ret i64 0 }
define void @undecided() {
call void (i32, ...) @__hpvm__return(i32 1, i64 1)
call void (i32, ...) @__hpvm__return(i32 1, i32 1)
ret void
}
define void @miscounted() {
call void (i32, ...) @__hpvm__return(i32 2, i64 1)
ret void
}
define void @middle() {
call ptr @llvm.hpvm.createNode(ptr @root)
ret void
}
@variable = global i8 0
declare void @elsewhere()
declare ptr @__hpvm__createNodeND(i32, ...)
declare ptr @__hpvm__edge(ptr, ptr, i32, i32, i32, i32)
declare void @__hpvm__bindOut(ptr, i32, i32, i32)
declare void @__hpvm__return(i32, ...)
declare void @__hpvm__hint(...)";

/// The code, and the lines that earn it.
const FAULTS: &[(&str, &str)] = &[
    ("bad-call", "call ptr @llvm.hpvm.createNode2D(ptr @step, i64 1)"),
    ("bad-call", "call ptr @llvm.hpvm.createNode1D(ptr @step, i32 %small)"),
    ("bad-call", "call ptr (i32, ...) @__hpvm__createNodeND(i32 0)"),
    ("bad-call", "call ptr (i32, ...) @__hpvm__createNodeND(i32 -1, ptr @step)"),
    ("bad-call", "call void @llvm.hpvm.bind.input(ptr %a, i32 0, i32 0)"),
    ("bad-call", "call void (...) @__hpvm__hint()"),
    ("bad-call", "call ptr @llvm.hpvm.createNode(ptr @miscounted)"),
    ("not-constant", "call ptr (i32, ...) @__hpvm__createNodeND(i32 %small, ptr @step)"),
    ("not-constant", "call void @llvm.hpvm.bind.input(ptr %a, i32 0, i32 0, i1 undef)"),
    ("not-constant", "call void (...) @__hpvm__hint(double 1.0)"),
    ("not-a-function", "call ptr @llvm.hpvm.createNode(ptr @variable)"),
    (
        "not-a-function",
        "%f = bitcast ptr %f to ptr\ncall ptr @llvm.hpvm.createNode1D(ptr %f, i64 1)",
    ),
    ("no-body", "call ptr @llvm.hpvm.createNode(ptr @elsewhere)"),
    ("bad-return", "call ptr @llvm.hpvm.createNode(ptr @scalar)"),
    ("bad-return", "call ptr @llvm.hpvm.createNode(ptr @undecided)"),
    ("bad-instruction", "%twice = add i64 %n, %n"),
    ("bad-instruction", "call void @__hpvm__bindOut(ptr null, i32 0, i32 0, i32 0)\nalloca ptr"),
    ("bad-instruction", "call void @elsewhere()"),
    ("bad-instruction", "call void @llvm.hpvm.wait(ptr null)"),
    ("bad-instruction", "call ptr @llvm.hpvm.launch(ptr @step, ptr null, i1 false)"),
    ("bad-instruction", "call void (i32, ...) @__hpvm__return(i32 0)"),
    (
        "unknown-handle",
        "%c = bitcast ptr %a to ptr\ncall void @__hpvm__bindOut(ptr %c, i32 0, i32 0, i32 0)",
    ),
    (
        "unknown-handle",
        "call void @__hpvm__bindOut(ptr %c, i32 0, i32 0, i32 0)\n\
         %c = call ptr @llvm.hpvm.createNode(ptr @step)",
    ),
    ("bad-port", "call void @llvm.hpvm.bind.input(ptr %a, i32 3, i32 0, i1 false)"),
    ("bad-port", "call ptr @__hpvm__edge(ptr %a, ptr %b, i32 1, i32 0, i32 -1, i32 0)"),
    ("bad-port", "call void @__hpvm__bindOut(ptr %a, i32 0, i32 1, i32 0)"),
    ("type-mismatch", "call void @llvm.hpvm.bind.input(ptr %a, i32 2, i32 1, i1 false)"),
    ("type-mismatch", "call void @llvm.hpvm.bind.output(ptr %a, i32 1, i32 0, i1 false)"),
    ("type-mismatch", "call ptr @__hpvm__edge(ptr %a, ptr %b, i32 1, i32 1, i32 2, i32 0)"),
    (
        "connected-twice",
        "call void @llvm.hpvm.bind.output(ptr %a, i32 0, i32 0, i1 false)\n\
         call void @__hpvm__bindOut(ptr %b, i32 0, i32 0, i32 0)",
    ),
    ("edge-cycle", "call ptr @__hpvm__edge(ptr %a, ptr %a, i32 1, i32 0, i32 0, i32 1)"),
    (
        "edge-cycle",
        "call ptr @__hpvm__edge(ptr %a, ptr %b, i32 1, i32 0, i32 0, i32 0)\n\
         call ptr @__hpvm__edge(ptr %b, ptr %a, i32 1, i32 0, i32 0, i32 0)",
    ),
    ("recursive-node", "call ptr @llvm.hpvm.createNode(ptr @root)"),
    ("recursive-node", "call ptr @llvm.hpvm.createNode(ptr @middle)"),
];

#[test]
fn each_fault_is_explained() {
    let mut transcript = String::new();
    for &(code, lines) in FAULTS {
        let error = extract(&program(&format!("{ROOT}\n{lines}\n{REST}"))).expect_err(lines);
        assert_eq!(error.code(), Some(code), "{error}");
        transcript += &format!("{lines}\n{}\n", error.render(Format::Short));
    }
    insta::assert_snapshot!(transcript);
}

/// The number of nodes, or the code of the refusal.
fn size(text: &str) -> Result<usize, &'static str> {
    extract(text).map(|dataflow| dataflow.nodes().len()).map_err(|error| error.code().unwrap())
}

#[test]
fn a_root_without_children_is_internal_too() {
    let root = "define void @root() { unreachable }";
    assert_eq!(size(&program(root)), Err("bad-instruction"));
}

#[test]
fn level_100_is_the_last() {
    assert_eq!(size(&tower(100, &[])), Ok(101));
    assert_eq!(size(&tower(101, &[])), Err("too-large"));
}

#[test]
fn recursion_far_below_the_last_level_is_still_recursion() {
    assert_eq!(size(&tower(10_000, &["f5000"])), Err("recursive-node"));
}

#[test]
fn all_graphs_together_have_up_to_100_000_nodes() {
    let functions = creator("root", ["row"; 271]) + &creator("row", ["leaf"; 368]) + &leaf("leaf");
    assert_eq!(size(&program(&functions)), Ok(100_000));
    let one_more = "define void @again() {
      call ptr @llvm.hpvm.launch(ptr @leaf, ptr null, i1 false)
      ret void
    }";
    assert_eq!(size(&program(&(functions + one_more))), Err("too-large"));
}

#[test]
fn a_count_beyond_64_bits_does_not_wrap() {
    let double = |level| creator(&format!("f{level}"), vec![format!("f{}", level + 1); 2]);
    let functions = (0..80).map(double).collect::<String>() + &leaf("f80");
    assert_eq!(size(&program(&(functions + &creator("root", ["f0"])))), Err("too-large"));
}
