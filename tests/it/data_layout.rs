//! The data layout analysis, against LLVM's own answers.

use std::fmt::Write;

use llwright::analysis::{DataLayout, TypeLayouts};
use llwright::diagnostic::Source;
use llwright::ir::{Module, TypeId};
use proptest::prelude::*;
use proptest::sample::select;
use regex::Regex;

use crate::support::{self, llvm};

proptest! {
    #![proptest_config(support::seeded(32))]

    #[test]
    fn types_lie_where_llvm_puts_them(layout in layout(), types in prop::collection::vec(ty(), 16)) {
        let text = questions(&layout, &types);
        let folded = llvm::run(22, "opt", &["-S", "-passes=instsimplify"], &text).success();
        let answer = Regex::new(r"(?m)(?:align |@answer\(i64 )(\d+)\)?$").unwrap();
        let expected: Vec<u64> = answer.captures_iter(&folded).map(|found| found[1].parse().unwrap()).collect();
        prop_assert_eq!(answers(&parse(&text), types.len()), expected, "{}", text);
    }
}

proptest! {
    #![proptest_config(support::seeded(48))]

    #[test]
    fn a_specification_is_read_if_some_release_reads_it(text in specification()) {
        let module = format!("target datalayout = \"{text}\"\n");
        let accepted = ["22", "14", "3.8"].iter().any(|release| llvm::assemble(release, &module).is_ok());
        prop_assert_eq!(DataLayout::parse(text.as_bytes()).is_ok(), accepted);
    }
}

#[test]
fn an_error_names_the_faulty_part() {
    let faulty = [
        "e--i8:8",
        "e-^",
        "m:v",
        "p:0:32",
        "p:64",
        "p:48:52",
        "pu:32:32",
        "p16777216:64:64",
        "a:",
        "a1:64",
        "i32:24",
        "i64:64:16",
        "i64:16777216",
        "v128:0",
        "n8:0",
        "ni:0",
        "Fx8",
        "S4",
        "A-1",
    ];
    let messages = faulty.map(|text| {
        let error = DataLayout::parse(text.as_bytes()).unwrap_err();
        format!("{text:16} {:?} {error}", error.range())
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn the_string_sets_spaces_and_widths() {
    let layout = DataLayout::parse(b"E-p:32:32-p7:160:256:256:32-pu8:64:64-A5-G1-P2-ni:7").unwrap();
    assert!(layout.is_big_endian() && !DataLayout::default().is_big_endian());
    assert_eq!([layout.alloca_space(), layout.global_space(), layout.program_space()], [5, 1, 2]);
    assert_eq!([0, 3, 7].map(|space| layout.pointer_bits(space)), [32, 32, 160]);
    assert_eq!([0, 7, 8].map(|space| layout.index_bits(space)), [32, 32, 64]);
    assert_eq!([0, 7, 8].map(|space| layout.is_non_integral(space)), [false, true, true]);
}

#[test]
fn the_three_sizes_differ() {
    let module = parse("@g0 = external global i36\n@g1 = external global <3 x i1>\n");
    let mut layouts = TypeLayouts::new(DataLayout::default());
    let sizes = [0, 1].map(|index| {
        let layout = layouts.get(&module, type_of(&module, index)).unwrap();
        [layout.size_in_bits(), layout.store_size(), layout.allocation_size()].map(Option::unwrap)
    });
    assert_eq!(sizes, [[36, 5, 8], [3, 1, 1]]);
}

#[test]
fn some_types_have_no_size() {
    let types = [
        "%opaque",
        "{ i8, %opaque }",
        "%ring",
        "<vscale x 2 x i8>",
        "[4611686018427387904 x i64]",
        "target(\"x\")",
    ];
    let mut text =
        "%opaque = type opaque\n%ring = type { [1 x %link] }\n%link = type { %ring }\n".to_owned();
    for (index, ty) in types.iter().enumerate() {
        writeln!(text, "@g{index} = external global {ty}").unwrap();
    }
    let (module, mut layouts) = (parse(&text), TypeLayouts::new(DataLayout::default()));
    for (index, ty) in types.iter().enumerate() {
        assert_eq!(layouts.allocation_size(&module, type_of(&module, index)), None, "{ty}");
    }
}

#[test]
fn named_structs_nest_to_any_depth() {
    const DEPTH: u64 = 50_000;
    let mut text = format!("%s0 = type {{}}\n@g0 = external global %s{DEPTH}\n");
    for depth in 1..=DEPTH {
        writeln!(text, "%s{depth} = type {{ %s{}, i8 }}", depth - 1).unwrap();
    }
    let (module, mut layouts) = (parse(&text), TypeLayouts::new(DataLayout::default()));
    assert_eq!(layouts.field_offsets(&module, type_of(&module, 0)), Some(&[0, DEPTH - 1][..]));
}

fn parse(text: &str) -> Module {
    llwright::parse(Source::new("in.ll", text)).unwrap()
}

fn type_of(module: &Module, index: usize) -> TypeId {
    module[module.find_global(format!("g{index}")).unwrap()].value_type()
}

/// For each type: its preferred and ABI alignments, which LLVM fills in, and then its size and
/// field offsets, which LLVM folds.
fn questions(layout: &str, types: &[(String, usize)]) -> String {
    let mut text =
        format!("target datalayout = \"{layout}-p9:64:64\"\ndeclare void @answer(i64)\n");
    for (index, (ty, fields)) in types.iter().enumerate() {
        writeln!(text, "@g{index} = external global {ty}\ndefine void @f{index}() {{").unwrap();
        writeln!(text, "  %slot = alloca {ty}\n  load volatile {ty}, ptr %slot").unwrap();
        let members = (0..*fields).map(|field| format!("i32 0, i32 {field}"));
        for indices in std::iter::once("i32 1".to_owned()).chain(members) {
            let address = format!("getelementptr ({ty}, ptr addrspace(9) null, {indices})");
            let offset = format!("%\"{indices}\"");
            writeln!(text, "  {offset} = ptrtoint ptr addrspace(9) {address} to i64").unwrap();
            writeln!(text, "  call void @answer(i64 {offset})").unwrap();
        }
        text += "  ret void\n}\n";
    }
    text
}

fn answers(module: &Module, count: usize) -> Vec<u64> {
    let mut layouts = TypeLayouts::new(DataLayout::of(module).unwrap());
    let mut answers = Vec::new();
    for ty in (0..count).map(|index| type_of(module, index)) {
        let layout = layouts.get(module, ty).unwrap();
        answers.extend([layout.preferred_alignment().bytes(), layout.alignment().bytes()]);
        answers.extend(layout.allocation_size());
        answers.extend(layouts.field_offsets(module, ty).unwrap_or_default());
    }
    answers
}

fn layout() -> impl Strategy<Value = String> {
    let head = select(&[
        "i1", "i16", "i24", "i32", "i64", "i128", "f16", "f32", "f64", "f80", "f128", "v16", "v64",
        "v96", "v128", "a", "p:32", "p:64", "p1:16", "p1:52", "p2:160",
    ]);
    let part = (head, 3..9, 0..2)
        .prop_map(|(head, abi, more)| format!("-{head}:{}:{}", 1 << abi, 1 << (abi + more)));
    prop::collection::vec(part, 0..8).prop_map(|parts| format!("e{}", parts.concat()))
}

/// A sized type, and how many fields it has.
fn ty() -> impl Strategy<Value = (String, usize)> {
    let scalar = prop_oneof![
        (1..200).prop_map(|bits| format!("i{bits}")),
        "i(1|8|16|32|64)|half|bfloat|float|double|x86_fp80|fp128|ppc_fp128",
        "ptr addrspace\\([0-3]\\)",
    ];
    let vector =
        (1..9, scalar.clone()).prop_map(|(length, element)| format!("<{length} x {element}>"));
    let target = select(&["\"spirv.Image\"", "\"dx.Handle\"", "\"spirv.Type\", 1, 24, 32"]);
    let leaf = prop_oneof![8 => scalar, 4 => vector, 1 => target.prop_map(|inside| format!("target({inside})"))];
    leaf.prop_map(|ty| (ty, 0)).prop_recursive(3, 16, 4, |inner| {
        let array = (0..4, inner.clone())
            .prop_map(|(length, (element, _))| (format!("[{length} x {element}]"), 0));
        let record =
            (prop::collection::vec(inner, 0..5), any::<bool>()).prop_map(|(fields, packed)| {
                let fields: Vec<_> = fields.into_iter().map(|(field, _)| field).collect();
                let (open, close) = if packed { ("<{", "}>") } else { ("{", "}") };
                (format!("{open} {} {close}", fields.join(", ")), fields.len())
            });
        prop_oneof![1 => array, 3 => record]
    })
}

/// One part of a data layout string, which is right about as often as not.
fn specification() -> impl Strategy<Value = String> {
    let number = "(0|8|16|32|32|64|64|128|12|24|65536|16777216|x)";
    let pattern = format!("([aefimnpsvAEGPS]|p|i|ni|Fi|Fn|m:[a-f]|F){number}?(:{number}){{0,4}}");
    prop::string::string_regex(&pattern).unwrap()
}
