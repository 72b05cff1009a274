//! LLVM finds in llwright's bitcode what it finds in that of its own `llvm-as`.

use std::fs;

use llwright::diagnostic::Source;
use llwright::ir::LocalName;

use crate::bitcode::with_llvm;
use crate::support::{Scratch, files_under, llvm, repository};

const TWICE: &str = "define i32 @twice(i32 %a) {\n  %b = add i32 %a, %a\n  ret i32 %b\n}\n";
const X86_64: &str = "target datalayout = \"e-m:e-i64:64-f80:128-n8:16:32:64-S128\"\n\
    target triple = \"x86_64-unknown-linux-gnu\"\n";

/// The lines of a text without comments, which name the file and follow the order of uses.
fn code(text: &str) -> Vec<&str> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines.map(|line| line.split("; preds = ").next().unwrap_or(line).trim_end()).collect()
}

/// Checks the bitcode that llwright makes of `text`, and returns what llwright reads in it.
#[track_caller]
pub fn assert_written_as_by_llvm(release: &str, text: &str) -> String {
    let scratch = Scratch::with_input(text);
    scratch.run(&format!("llwright fmt --llvm {release} in.ll -o ours.bc")).success();
    with_llvm(&scratch, release, "llvm llvm-as in.ll -o theirs.bc").success();
    let [found, wanted] = ["ours", "theirs"].map(|name| {
        with_llvm(&scratch, release, &format!("llvm llvm-dis {name}.bc -o -")).success()
    });
    for (found, wanted) in code(&found).iter().zip(code(&wanted)) {
        assert_eq!(*found, wanted, "LLVM {release}");
    }
    assert_eq!(code(&found).len(), code(&wanted).len());
    let [ours, theirs] = ["ours.bc", "theirs.bc"].map(|name| fs::read(scratch.path(name)).unwrap());
    assert_eq!(ours[..4], theirs[..4]);
    assert!(ours.len() <= theirs.len() * 115 / 100 + 512, "{} bytes", ours.len());
    let module = llwright::read(Source::new("ours.bc", ours)).unwrap();
    assert_eq!(module.release(), release.parse().ok());
    scratch.run("llwright opt ours.bc").success()
}

#[test]
fn modules_are_written_as_llvm_as_writes_them() {
    for path in [files_under("corpus", "ll"), files_under("tests/bitcode", "ll")].concat() {
        let release = path.file_stem().unwrap().to_str().unwrap().split_once('.').unwrap().1;
        assert_written_as_by_llvm(release, &fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn debug_info_is_whole_in_old_and_new_releases() {
    let input = repository("corpus/words.22.ll");
    for release in ["5", "7", "14", "19", "23"] {
        let retarget = format!("llwright retarget --to {release} '{}'", input.display());
        let text = Scratch::default().run(&retarget).success();
        assert!(assert_written_as_by_llvm(release, &text).contains("!DILocalVariable"));
    }
}

#[test]
fn what_llvm_as_upgrades_is_upgraded() {
    let text = fs::read_to_string(repository("tests/bitcode/outdated.22.ll")).unwrap();
    insta::assert_snapshot!(assert_written_as_by_llvm("22", &text));
}

#[test]
fn an_overload_on_a_struct_without_a_name_keeps_its_number_and_its_place() {
    let text = "%0 = type { i8 }\ndeclare void @llvm.lifetime.start.p0s_s.0(i64, %0*)\ndeclare void @last()\n";
    assert!(assert_written_as_by_llvm("14", text).trim_end().ends_with("@last()"));
}

#[test]
fn a_module_from_before_5_is_moved_to_5() {
    let scratch =
        Scratch::with_input("define void @f() {\n  fence singlethread acquire\n  ret void\n}\n");
    scratch.run("llwright opt in.ll -o out.bc").success();
    let text = with_llvm(&scratch, "5", "llvm llvm-dis out.bc -o -").success();
    assert!(text.contains("fence syncscope(\"singlethread\") acquire"), "{text}");

    let warning = scratch.run("llwright opt --llvm 4 in.ll -o out.bc").failure(0);
    assert!(warning.contains("the bitcode is for LLVM 5, and not for 4"), "{warning}");
    let refusal = scratch.run("llwright retarget --to 4 in.ll -o out.bc").failure(2);
    assert!(refusal.contains("cannot write bitcode that LLVM 4 reads"), "{refusal}");
}

#[test]
fn what_bitcode_cannot_hold_is_refused_at_its_line() {
    let unit = "!llvm.dbg.cu = !{!0}\n!0 = distinct !DICompileUnit(language: DW_LANG_C, \
        file: !DIFile(filename: \"a\", directory: \"\"), debugBaseAddress: true)\n";
    let cases = [
        ("--llvm 14", "define void @f() {\n  alloca i8, addrspace(3)\n  ret void\n}\n", "`alloca`"),
        ("--llvm 9", unit, "`debugBaseAddress`"),
        ("", "define void @f() {\n  ret void, !dbg !{}\n}\n", "`!dbg`"),
        (
            "",
            "define void @f(ptr %p) {\n  call void @llvm.retired(i8 0)\n  ret void\n}\ndeclare void @llvm.retired()\n",
            "intrinsic",
        ),
        ("", "\ndeclare void @f(i8* in)\n", "`in`"),
        ("", "define i8 @f() {\n  %a = add i8 %a, 1\n  ret i8 %a\n}\n", "%a"),
    ];
    for (option, text, word) in cases {
        let scratch = Scratch::with_input(text);
        let message = scratch.run(&format!("llwright fmt {option} in.ll -o out.bc")).failure(1);
        assert!(message.contains("in.ll:2:") && message.contains(word), "{message}");
        assert!(!scratch.path("out.bc").exists());
    }
}

#[test]
fn the_options_and_the_name_choose_the_format() {
    let cases = [
        ("opt in.bc >out", false),
        ("opt in.bc --emit bitcode >out", true),
        ("link in.ll -o x.bc; mv x.bc out", true),
        ("extract --func twice -S in.bc -o x.bc; mv x.bc out", false),
        ("retarget --to 7 --emit text in.bc -o x.bc; mv x.bc out", false),
        ("retarget --to 7 --emit bitcode in.ll -o out", true),
        ("opt -i in.bc; mv in.bc out", true),
        ("fmt -i in.bc in.ll; mv in.bc out", true),
        ("fmt -i in.bc in.ll; mv in.ll out", false),
        ("fmt -i -S in.bc; mv in.bc out", false),
        (
            "patch-hostside --hostrawfile in.ll --devicellfile in.ll --hostpatchedfile x.bc; mv x.bc out",
            true,
        ),
    ];
    for (words, is_bitcode) in cases {
        let scratch = Scratch::with_input(TWICE);
        scratch.run(&format!("set -e; llwright fmt in.ll -o in.bc; llwright {words}")).success();
        let output = fs::read(scratch.path("out")).unwrap();
        assert_eq!(output.starts_with(b"BC"), is_bitcode, "{words}");
        assert!(scratch.run("llwright opt out").success().contains("@twice"));
    }
}

#[test]
fn a_terminal_is_not_given_bitcode() {
    llvm::program("script", "bsdutils");
    for target in ["-", "/dev/tty"] {
        let command = format!("script -qec 'llwright opt --emit bitcode in.ll -o {target}' log");
        let outcome = Scratch::with_input(TWICE).run(&command);
        assert_eq!(outcome.status, 1);
        assert!(outcome.stdout.contains("not written to a terminal"), "{}", outcome.stdout);
    }
}

#[test]
fn an_archive_is_not_replaced_by_its_module() {
    let scratch = Scratch::with_input(TWICE);
    with_llvm(&scratch, "22", "llwright fmt in.ll -o in.bc; llvm llvm-ar rcS lib.a in.bc")
        .success();
    let archive = fs::read(scratch.path("lib.a")).unwrap();
    for command in ["fmt -i lib.a", "opt -i lib.a", "link --emit bitcode lib.a -o ./lib.a"] {
        let message = scratch.run(&format!("llwright {command}")).failure(1);
        assert!(message.contains("lib.a is an object or an archive"), "{message}");
        assert_eq!(fs::read(scratch.path("lib.a")).unwrap(), archive);
    }
}

#[test]
fn apple_targets_get_the_wrapper() {
    for triple in ["x86_64-apple-macosx11", "arm64-apple-ios", "thumbv7em-none-unknown-macho"] {
        let scratch = Scratch::with_input(format!("target triple = \"{triple}\"\n{TWICE}"));
        with_llvm(&scratch, "22", "llwright fmt in.ll -o a.bc; llvm llvm-as in.ll -o b.bc")
            .success();
        let [ours, theirs] = ["a.bc", "b.bc"].map(|name| fs::read(scratch.path(name)).unwrap());
        assert_eq!((&ours[..12], &ours[16..24]), (&theirs[..12], &theirs[16..24]));
        assert_eq!(ours.len() % 16, 0);
        assert!(with_llvm(&scratch, "22", "llvm llvm-dis a.bc -o -").success().contains("@twice"));
    }
}

#[test]
fn archivers_and_linkers_take_it() {
    let linker = llvm::program("ld.lld-22", "lld-22");
    let scratch = Scratch::with_input(format!("{X86_64}{TWICE}"));
    let start = "declare i32 @twice(i32)\ndefine void @_start() {\n  %r = call i32 @twice(i32 21)\n  \
        call void asm sideeffect \"syscall\", \"{ax},{di}\"(i32 60, i32 %r)\n  unreachable\n}\n";
    scratch.write("start.ll", format!("{X86_64}{start}"));
    let script =
        "set -e; llwright retarget --to 7 in.ll -o twice.bc; llwright opt start.ll -o start.bc
        llvm llvm-ar rcs lib.a twice.bc; llvm llvm-nm --print-armap lib.a start.bc";
    let symbols = with_llvm(&scratch, "22", script).success();
    for line in ["twice in twice.bc", "T twice", "T _start", "U twice"] {
        assert!(symbols.contains(line), "{symbols}");
    }
    scratch.run(&format!("'{}' start.bc lib.a -o program", linker.display())).success();
    let script = "llvm llvm-objdump -d program";
    assert!(with_llvm(&scratch, "22", script).success().contains("$0x2a, %edi"));
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let function = |index: usize| {
        let sums =
            (0..60).map(|it| format!("  %v{it} = add i32 %a, {}, !n !{{i32 {it}}}\n", index * it));
        format!("define void @f{index}(i32 %a) {{\n{}  ret void\n}}\n", String::from_iter(sums))
    };
    let scratch = Scratch::with_input(String::from_iter((0..900).map(function)));
    let script = "set -e; for j in 1 3; do llwright fmt -j $j in.ll -o $j.bc; done; cmp 1.bc 3.bc
        llvm llvm-extract -S --func f899 3.bc -o -";
    assert!(with_llvm(&scratch, "22", script).success().contains("%v59 = add i32 %a, 53041"));
}

#[test]
fn locals_that_an_edit_left_with_one_name_are_told_apart() {
    let mut module = llwright::parse(Source::new("in.ll", TWICE)).unwrap();
    let name = LocalName::Text(module.symbol("a"));
    let body = module.body_mut(module.find_global("twice").unwrap());
    let sum = body.insts().next().unwrap();
    body[sum].name = name;
    let scratch = Scratch::default();
    scratch.write("in.bc", llwright::to_bitcode(&module).unwrap());
    let text = with_llvm(&scratch, "22", "llvm llvm-dis in.bc -o -").success();
    assert!(text.contains("%a.1 = add i32 %a, %a"), "{text}");
}

#[test]
fn a_function_is_loaded_with_those_that_have_the_addresses_of_its_blocks() {
    let scratch = Scratch::with_input(
        "define void @f() {\n  br label %b\nb:\n  ret void\n}\n\
        define ptr @g() {\n  ret ptr blockaddress(@f, %b)\n}\n",
    );
    let script = "llwright fmt in.ll -o in.bc; : >none.ll; llvm llvm-link -S none.ll in.bc";
    assert!(with_llvm(&scratch, "22", script).success().contains("blockaddress(@f, %b)"));
}
