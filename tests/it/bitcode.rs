//! Bitcode that LLVM makes during the test is read as LLVM reads it.

use std::fs;

use llwright::diagnostic::Source;
use llwright::grammar::DiField;
use llwright::ir::Metadata;
use proptest::prelude::*;

use crate::support::{Outcome, Scratch, files_under, llvm, repository, seeded};

const CALLER: &str = "declare i32 @get(i32*)\n\ndefine i32 @f(i32* %p) {\n  %r = call i32 @get(i32* %p)\n  ret i32 %r\n}\n";

/// LLVM 14 cannot express `@other`.
const LIBRARY: &str = "
define i32 @get(ptr %p) {
  %v = call i32 @load(ptr %p)
  ret i32 %v
}

define internal i32 @load(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define void @other(target(\"spirv.Event\") %e) {
  ret void
}
";

/// Runs a script in which `llvm TOOL` is that tool of `release`.
pub fn with_llvm(scratch: &Scratch, release: &str, script: &str) -> Outcome {
    let mut definition = String::from("llvm() { case $1 in\n");
    for tool in script.split("llvm ").skip(1).filter_map(|rest| rest.split(' ').next()) {
        let path = llvm::tool(release, tool);
        definition += &format!("{tool}) '{}' \"${{@:2}}\";;\n", path.display());
    }
    scratch.run(&format!("{definition}esac; }}\n{script}"))
}

fn assemble(scratch: &Scratch, release: &str, text: &str, name: &str) -> Vec<u8> {
    scratch.write("m.ll", text);
    with_llvm(scratch, release, &format!("llvm llvm-as m.ll -o {name}")).success();
    fs::read(scratch.path(name)).unwrap()
}

/// The lines of a text, without the module's id and the order within `; preds`.
fn lines(text: &str) -> Vec<String> {
    let sorted = |line: &str| {
        let Some((label, blocks)) = line.split_once("; preds = ") else { return line.to_owned() };
        let mut blocks: Vec<_> = blocks.split(", ").collect();
        blocks.sort_unstable();
        format!("{label}; preds = {}", blocks.join(", "))
    };
    let lines = text.lines().filter(|line| !line.starts_with("; ModuleID"));
    lines.skip_while(|line| line.is_empty()).map(sorted).collect()
}

#[track_caller]
fn assert_read_as_by_llvm(release: &str, text: &str) {
    let scratch = Scratch::default();
    assemble(&scratch, release, text, "m.bc");
    let wanted = lines(&with_llvm(&scratch, release, "llvm llvm-dis m.bc -o -").success());
    let found = lines(&scratch.run("llwright opt <m.bc").success());
    for (found, wanted) in found.iter().zip(&wanted) {
        assert_eq!(found, wanted, "LLVM {release}");
    }
    assert_eq!(found.len(), wanted.len());
}

#[test]
fn modules_are_printed_as_llvm_dis_prints_them() {
    for path in [files_under("corpus", "ll"), files_under("tests/bitcode", "ll")].concat() {
        let release = path.file_stem().unwrap().to_str().unwrap().split_once('.').unwrap().1;
        assert_read_as_by_llvm(release, &fs::read_to_string(&path).unwrap());
    }
}

const DEBUG_UNIT: &str = r#"
    !llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!2}
    !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
    !1 = !DIFile(filename: "a.c", directory: "/")
    !2 = !{i32 2, !"Debug Info Version", i32 3}
"#;

/// In the file a record follows the instruction that it stands before, so the reader moves it.
#[test]
fn debug_records_keep_their_places_and_their_values() {
    let function = |name: &str, scope: u32, value: &str| {
        let rest = format!("!{scope}1, !DIExpression(), !DILocation(line: 1, scope: !{scope})");
        format!(
            r#"
            define i32 @{name}(i32 %a) !dbg !{scope} {{
            entry:
              #dbg_value(i32 %a, {rest})
              br label %loop
            loop:
              %i = phi i32 [ %a, %entry ], [ %next, %loop ]
              #dbg_value(i32 %i, {rest})
              #dbg_value({value}, {rest})
              %next = add i32 %i, 1, !note !{{}}
              #dbg_value(i32 %next, {rest})
              %done = icmp eq i32 %next, 9
              br i1 %done, label %exit, label %loop
            exit:
              ret i32 %next
            }}
            !{scope} = distinct !DISubprogram(name: "{name}", spFlags: DISPFlagDefinition, unit: !0)
            !{scope}1 = !DILocalVariable(name: "v", scope: !{scope})
            "#
        )
    };
    let text = [
        DEBUG_UNIT.to_owned(),
        function("earlier", 4, "i32 %a"),
        function("following", 5, "i32 %next"),
        function("following_in_a_list", 6, "!DIArgList(i32 %next)"),
        function("later", 7, "i1 %done"),
    ];
    assert_read_as_by_llvm("22", &text.concat());
}

/// A module with enough code for three threads. Each function adds to every table, and each
/// `@plain` one has a location that all of them share.
fn large_module() -> String {
    let mut text = String::from(
        r#"
        %last = type { i8 }
        %first = type { i16 }
        declare void @use(...)
        !3 = !DISubroutineType(types: !{})
        "#,
    );
    text += DEBUG_UNIT;
    // Long names make a function large at little cost.
    let long = "x".repeat(1000);
    // This record is longer than the part of a file that is fetched at once.
    text += &format!("module asm \"{}\"\n", long.repeat(100));
    for n in 1..=900 {
        let ty = if n < 800 { "%first" } else { "%last" };
        let width = n + 1;
        text += &format!(
            r#"
            define double @f{n}(i{width} %{long}{n}, {{ [999 x i8] }} %s) !dbg !{n}0 {{
              %a = alloca {ty}, !note !{{!"note {n}", i64 {n}}}
              #dbg_declare(ptr %a, !{n}1, !DIExpression(DW_OP_constu, {n}0000000000), !{n}2)
              %e = extractvalue {{ [999 x i8] }} %s, 0, {n}
              br label %b{n}
            b{n}:
              call void (...) @use(ptr blockaddress(@f{n}, %b{n}), <2 x i16> <i16 0, i16 {n}>,
                ptr align 1 dereferenceable({n}) getelementptr (i8, ptr @use, i64 {n}))
                "key"="{n}" [ "tag{n}"(i8 %e) ], !dbg !DILocation(line: {n}, scope: !{n}0)
              ret double {n}.5
            }}
            define void @plain{n}() {{
              ret void, !dbg !DILocation(line: 7, scope: !10)
            }}
            !{n}0 = distinct !DISubprogram(name: "f{n}", type: !3, spFlags: DISPFlagDefinition, unit: !0)
            !{n}1 = !DILocalVariable(name: "v{n}", scope: !{n}0, flags: DIFlagArtificial | DIFlagObjectPointer)
            !{n}2 = !DILocation(line: {n}, column: 2, scope: !{n}0)
            "#
        );
    }
    text
}

#[test]
fn a_large_module_is_read_alike_on_any_number_of_threads() {
    let scratch = Scratch::default();
    assemble(&scratch, "22", &large_module(), "m.bc");
    let wanted = lines(&with_llvm(&scratch, "22", "llvm llvm-dis m.bc -o -").success());
    for threads in 1..=3 {
        let found = scratch.run(&format!("llwright opt -j{threads} m.bc")).success();
        assert!(lines(&found) == wanted, "on {threads} threads");
    }
}

#[test]
fn a_fault_is_quoted_and_the_producer_named() {
    let scratch = Scratch::default();
    let text = "define i8 @f(i8 %x) {\n  switch i8 %x, label %b [\n    i8 1, label %b\n  ]\n\
        b:\n  %a = add i8 %c, 1\n  %c = add i8 %x, 2\n  ret i8 %a\n}\n";
    scratch.write("bad.ll", text);
    with_llvm(&scratch, "14", "llvm llvm-as -disable-verify bad.ll").success();
    let message = scratch.run("llwright verify bad.bc").failure(1);
    assert!(message.contains("bad.bc:9:") && message.contains("%a = add i8 %c, 1"), "{message}");
    assert!(message.contains("in `@f`"), "{message}");

    assemble(&scratch, "14", CALLER, "good.bc");
    assert!(scratch.run("llwright verify -v good.bc").success().contains("written by LLVM14."));
}

#[test]
fn the_release_of_another_producer_is_told_from_the_content() {
    for (release, name) in [("14", "corpus/shapes.14.ll"), ("22", "corpus/shapes.22.ll")] {
        let text = fs::read_to_string(repository(name)).unwrap();
        let mut bytes = assemble(&Scratch::default(), release, &text, "m.bc");
        // This changes one letter of `LLVM`.
        bytes[18] ^= 0x10;
        let module = llwright::read(Source::new("m.bc", bytes)).unwrap();
        let producer = module.sources().find_map(|source| source.producer()).unwrap();
        assert!(!producer.starts_with("LLVM"), "{producer}");
        assert_eq!(module.release(), release.parse().ok());
    }
}

#[test]
fn containers_are_opened() {
    let scratch = Scratch::default();
    assemble(&scratch, "22", "@a = global i8 1", "a.bc");
    assemble(&scratch, "14", "target triple = \"arm64-apple-macos\"\n@b = global i8 2", "b.bc");
    assemble(&scratch, "22", "@b = global i8 2", "c.bc");
    let script = "llvm llvm-ar rcS both.a a.bc b.bc; llvm llvm-cat -b a.bc c.bc -o both.bc";
    with_llvm(&scratch, "22", script).success();
    for file in ["both.a", "both.bc"] {
        let linked = scratch.run(&format!("llwright link {file}")).success();
        assert!(linked.contains("@a = global i8 1") && linked.contains("@b = global i8 2"));
        assert!(
            scratch.run(&format!("llwright fmt {file}")).failure(1).contains("holds 2 modules")
        );
    }
    let listed = scratch.run("llwright symbols both.a").success();
    assert_eq!(listed, "\nboth.a(a.bc):\nD a\n\nboth.a(b.bc):\nD b\n");
    scratch.write("empty.a", "!<arch>\n");
    assert!(scratch.run("llwright fmt empty.a").failure(1).contains("empty.a is empty"));
    scratch.write("fat.o", [&[0xCA, 0xFE, 0xBA, 0xBE][..], &[0; 60]].concat());
    assert!(scratch.run("llwright fmt fat.o").failure(1).contains("a universal file"));
    with_llvm(&scratch, "22", "llvm llvm-ar rcST thin.a a.bc").success();
    assert!(scratch.run("llwright link thin.a").failure(1).contains("a thin archive"));

    let embed = "@e = constant [0 x i8] zeroinitializer\n\
        module asm \".section .llvmbc\"\nmodule asm \".incbin \\22a.bc\\22\"\n";
    scratch.write("with.ll", embed);
    scratch.write("without.ll", "@e = global i8 0");
    let script = "for name in with without; do
        llvm llc -mtriple=x86_64-linux-gnu -filetype=obj $name.ll -o $name.o; done";
    with_llvm(&scratch, "22", script).success();
    assert!(scratch.run("llwright fmt with.o").success().contains("@a = global i8 1"));
    assert!(scratch.run("llwright fmt without.o").failure(1).contains("holds no bitcode"));
}

#[test]
fn a_library_moves_to_the_release_of_the_first_input() {
    let scratch = Scratch::default();
    assemble(&scratch, "14", CALLER, "caller.bc");
    assemble(&scratch, "22", LIBRARY, "library.bc");
    scratch.write("library.ll", LIBRARY);
    for library in ["library.bc", "library.ll"] {
        let linked =
            scratch.run(&format!("llwright link --only-needed caller.bc {library}")).success();
        assert!(linked.contains("define internal i32 @load(i32* %p)"), "{linked}");
        llvm::assert_accepts(14, linked);
        let message = scratch.run(&format!("llwright link caller.bc {library}")).failure(1);
        assert!(
            message.contains("is moved from LLVM") && message.contains("spirv.Event"),
            "{message}"
        );
    }
}

#[test]
fn only_the_needed_functions_of_libraries_are_read() {
    let scratch = Scratch::default();
    let library = |name, text| Source::new(name, assemble(&scratch, "22", text, name)).into();
    let calls_back = "declare void @other(target(\"spirv.Event\"))\n\
        define void @unused() { call void @other(target(\"spirv.Event\") poison)\n ret void }\n\
        declare i32 @get(ptr)\ndefine i32 @start() { %v = call i32 @get(ptr null)\n ret i32 %v }";
    let libraries = [library("first.bc", LIBRARY), library("second.bc", calls_back)];
    let user = llwright::parse(Source::new("user.ll", "declare i32 @start()")).unwrap();
    let modules = llwright::read_needed(&libraries, &[&user], Default::default()).unwrap();
    let names = modules.iter().flat_map(|it| it.definitions().map(|(id, _)| it.global_text(id)));
    assert_eq!(names.collect::<Vec<_>>(), ["@get", "@load", "@start"]);
}

#[test]
fn a_function_that_only_a_node_names_is_read() {
    let scratch = Scratch::default();
    let text = "define void @named() { ret void }\ndefine void @unused() { ret void }\n\
        !list = !{!0}\n!0 = !{ptr @named}";
    let library = Source::new("library.bc", assemble(&scratch, "22", text, "library.bc"));
    let modules = llwright::read_needed(&[library.into()], &[], Default::default()).unwrap();
    let names = modules[0].definitions().map(|(id, _)| modules[0].global_text(id));
    assert_eq!(names.collect::<Vec<_>>(), ["@named"]);
}

/// Changes the last byte of the three that are `name`, at whichever bit they start.
fn with_last_byte(mut bytes: Vec<u8>, name: [u8; 3], last: u8) -> Vec<u8> {
    let wanted = u32::from_le_bytes([name[0], name[1], name[2], 0]);
    let word = |bit: usize| u32::from_le_bytes(*bytes[bit / 8..].first_chunk().unwrap());
    let bit = (0..).find(|&bit| word(bit) >> (bit % 8) & 0xFF_FFFF == wanted).unwrap();
    let changed = word(bit) ^ u32::from(name[2] ^ last) << (16 + bit % 8);
    bytes[bit / 8..][..4].copy_from_slice(&changed.to_le_bytes());
    bytes
}

#[test]
fn damaged_names_never_give_text_that_cannot_be_read() {
    let scratch = Scratch::default();
    let text = r#"define void @"\F1\F2g"(i8 %"\F3\F4a", i8 %"\F3\F4b") { ret void }"#;
    let bytes = assemble(&scratch, "22", text, "m.bc");

    scratch.write("twice.bc", with_last_byte(bytes.clone(), *b"\xF3\xF4b", b'a'));
    let printed = scratch.run("llwright opt twice.bc").success();
    assert!(printed.contains(r#"(i8 %"\F3\F4a", i8 %"\F3\F4a.1")"#), "{printed}");

    for name in [*b"\xF1\xF2g", *b"\xF3\xF4a"] {
        scratch.write("zero.bc", with_last_byte(bytes.clone(), name, 0));
        assert!(scratch.run("llwright fmt zero.bc").failure(1).contains("zero byte"));
    }
}

#[test]
fn a_field_that_is_too_large_for_text_is_refused() {
    let cases = [
        ("!DIBasicType(flags: 1)", DiField::Flags, 1 << 33),
        ("!DISubprogram(spFlags: 1)", DiField::SpFlags, 1 << 33),
        ("!GenericDINode(tag: 1)", DiField::Tag, 1 << 33),
        ("!DIDerivedType(tag: 0, baseType: null, ptrAuthKey: 1)", DiField::PtrAuthKey, 8),
    ];
    for (node, field, large) in cases {
        let text = format!("!nodes = !{{!0}}\n!0 = {node}");
        let mut module = llwright::parse(Source::new("in.ll", text)).unwrap();
        let node = module.named_nodes("nodes")[0];
        let large = module.number_metadata(large);
        module[node].set_field(field, large);
        let bitcode = llwright::to_bitcode(&module).unwrap();
        let errors = llwright::read(Source::new("in.bc", bitcode)).unwrap_err().to_string();
        assert!(errors.contains("a field of debug info is out of range"), "{field:?}: {errors}");
    }
}

#[test]
fn a_debug_record_with_a_string_for_its_variable_is_refused() {
    let text = "define void @f() {\n #dbg_value(i8 0, !{}, !{}, !{})\n ret void\n}";
    let mut module = llwright::parse(Source::new("in.ll", text)).unwrap();
    let string = Metadata::String(module.symbol("variable"));
    let body = module.body_mut(module.find_global("f").unwrap());
    let record = body.insts().next().unwrap();
    body.operands_mut(record)[1] = body.wrap(string);
    let bitcode = llwright::to_bitcode(&module).unwrap();
    let errors = llwright::read(Source::new("in.bc", bitcode)).unwrap_err().to_string();
    assert!(errors.contains("unknown node"), "{errors}");
}

#[test]
fn an_empty_name_is_left_out_as_llvm_leaves_it_out() {
    // The name is the third string, so one changed bit makes it the second, which is empty.
    let text = r#"!nodes = !{!0, !1} !0 = !{!"a", !""} !1 = !DIGlobalVariable(name: "g", line: 7)"#;
    let module = llwright::parse(Source::new("in.ll", text)).unwrap();
    let bitcode = llwright::to_bitcode(&module).unwrap();
    let mut damaged = (32..8 * bitcode.len()).filter_map(|bit| {
        let mut bytes = bitcode.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        Some(llwright::read(Source::new("in.bc", bytes)).ok()?.to_string())
    });
    assert!(damaged.any(|text| text.contains("!DIGlobalVariable(scope: null, line: 7,")));
}

#[test]
fn damaged_files_are_refused_or_read_without_a_panic() {
    let scratch = Scratch::default();
    let paths = [
        "corpus/shapes.14.ll",
        "tests/bitcode/rare.14.ll",
        "tests/bitcode/rare.22.ll",
        "tests/bitcode/new.23.ll",
    ];
    let files = paths.map(|path| {
        let release = path.split('.').nth(1).unwrap();
        assemble(&scratch, release, &fs::read_to_string(repository(path)).unwrap(), "m.bc")
    });
    for file in &files {
        let errors = llwright::read(Source::new("cut.bc", &file[..file.len() / 2])).unwrap_err();
        assert!(errors.to_string().contains("cut.bc") && errors.to_string().contains("written by"));
    }
    proptest!(seeded(1500), |(file in 0..files.len(), bit: prop::sample::Index)| {
        let mut bytes = files[file].clone();
        let bit = 32 + bit.index(bytes.len() * 8 - 32);
        bytes[bit / 8] ^= 1 << (bit % 8);
        match llwright::read(Source::new("in.bc", bytes)) {
            Err(errors) => prop_assert!(errors.to_string().contains("in.bc")),
            Ok(module) => {
                let findings = llwright::verify(&module);
                let mut text = Vec::new();
                llwright::print(&module, &mut text).unwrap();
                if findings.has_errors() {
                    prop_assert!(findings.to_string().contains("in.bc"), "{findings}");
                } else if let Err(errors) = llwright::parse(Source::new("out.ll", text)) {
                    prop_assert!(false, "what is valid must be read again: {errors}");
                }
            }
        }
    });
}
