//! Files, streams, options and exit status: what is the same whatever the module.

use std::fs::{self, File};

use crate::support::{Scratch, llvm};

const TIDY: &str = "define i32 @f(i32 %a) {\n  ret i32 %a ; back\n}\n";
const UNTIDY: &str = "define i32 @f(i32 %a) {\n\tret  i32 %a   ; back\n}";
const BROKEN: &str = "define void @f() {\n  ret viod\n}\n";

/// More than is held in memory, or worked on by one thread.
fn large() -> String {
    let function =
        |n| format!("define i32 @f{n}(i32 %a) {{\n  %b = add i32 %a, {n}\n  ret i32 %b\n}}\n");
    (0..20_000).map(function).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_has(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "wanted {words:?} in:\n{message}");
}

mod input {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        for text in [TIDY.to_owned(), large()] {
            let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for saved in [windows.as_bytes(), &utf16, text.replace('\n', "\r").as_bytes()] {
                assert!(Scratch::with_input(saved).run("llwright fmt in.ll").success() == text);
            }
        }
    }

    #[test]
    fn comments_and_errors_keep_their_lines_however_those_end() {
        let commented = include_str!("../files/syntax/comments.ll");
        let formatted = Scratch::with_input(commented).run("llwright fmt in.ll").success();
        for end in ["\r\n", "\r", "\r\r\n"] {
            let format =
                |text: &str| Scratch::with_input(text.replace('\n', end)).run("llwright fmt in.ll");
            assert_eq!(format(commented).success(), formatted, "{end:?}");
            assert_has(&format(BROKEN).failure(1), &["in.ll:2:7"]);
        }
    }

    #[test]
    fn what_pasting_brings_along_is_named() {
        for (stray, name) in [("\u{a0}", "no-break space"), ("\x1b[0m", "colour code")] {
            let scratch = Scratch::with_input(TIDY.replace("ret ", &format!("ret{stray}")));
            assert_has(&scratch.run("llwright verify in.ll").failure(1), &["in.ll:2:6", name]);
        }
    }

    #[test]
    fn pipes_serve_as_files() {
        let scratch = Scratch::with_input(UNTIDY);
        for command in [
            "cat in.ll | llwright opt -S - -o -",
            "llwright opt -passes= <in.ll",
            "llwright fmt <(cat in.ll)",
        ] {
            assert_eq!(scratch.run(command).success(), TIDY);
        }
        assert_has(&scratch.run("echo oops | llwright verify -").failure(1), &["<stdin>:1:1"]);
    }

    #[test]
    fn a_name_may_be_any_bytes() {
        let script = r"cp -- in.ll $'-passes=\xe9 核.LL'; llwright fmt -- -passes=*";
        assert_eq!(Scratch::with_input(UNTIDY).run(script).success(), TIDY);
    }

    #[test]
    fn what_is_no_text_of_ir_is_refused_by_name() {
        let scratch = Scratch::with_input(TIDY);
        scratch.write("in.bc", b"BC\xC0\xDE");
        scratch.run("mkdir folder").success();
        File::create(scratch.path("huge.ll")).unwrap().set_len(5 << 30).unwrap();
        for (name, cause) in [
            ("in.bc", "ends before its module"),
            ("absent.ll", "No such file"),
            ("folder", "directory"),
            ("huge.ll", "4 GiB"),
        ] {
            assert_has(
                &scratch.run(&format!("llwright fmt {name}")).failure(1),
                &["error", name, cause],
            );
        }
    }

    #[test]
    fn an_error_in_a_large_file_is_quoted() {
        let message = Scratch::with_input(large() + "@g = global viod 0\n")
            .run("llwright fmt in.ll")
            .failure(1);
        assert_has(&message, &["in.ll:100000:13", "@g = global viod 0"]);
    }

    #[test]
    fn every_thread_has_the_stack_for_the_deepest_nesting() {
        let nest =
            |open: &str, core: &str, close: &str| open.repeat(990) + core + &close.repeat(990);
        let deep = [
            format!("@array = external global {}", nest("[1 x ", "i8", "]")),
            format!("@struct = external global {}", nest("{ ", "i8", " }")),
            format!(
                "@address = global ptr {}",
                nest("getelementptr (i8, ptr ", "@array", ", i64 1)")
            ),
            format!("!named = !{{!0}}\n!0 = {}", nest("!{", "", "}")),
        ];
        let scratch = Scratch::with_input(deep.join("\n"));
        scratch.run("for n in {1..40}; do cp in.ll $n.ll; done; llwright verify -j4 *.ll; llwright fmt -j4 -i *.ll").success();
    }
}

mod output {
    use super::*;

    #[test]
    fn a_replaced_file_keeps_its_mode_and_a_new_one_follows_the_umask() {
        let scratch = Scratch::with_input(UNTIDY);
        let script = "chmod 640 in.ll; umask 002; llwright opt -i in.ll; llwright opt in.ll -o new.ll; stat -c %a in.ll new.ll";
        assert_eq!(scratch.run(script).success(), "640\n664\n");
        assert_eq!(scratch.read("in.ll"), TIDY);
    }

    #[test]
    fn a_refusal_or_a_full_disk_leaves_the_old_file_and_no_litter() {
        for (text, limit, cause) in
            [(BROKEN.to_owned(), "unlimited", "viod"), (large(), "1", "out.ll")]
        {
            let scratch = Scratch::with_input(text);
            scratch.write("out.ll", "old");
            let script = format!("trap '' XFSZ; ulimit -f {limit}; llwright opt in.ll -o out.ll");
            assert_has(&scratch.run(&script).failure(1), &[cause]);
            assert_eq!(scratch.run("cat out.ll; ls -A").success(), "oldin.ll\nout.ll\n");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_process_that_is_killed_while_it_writes_leaves_no_draft() {
        let scratch = Scratch::with_input(large());
        let killed = "(ulimit -c 0 -f 1; llwright opt in.ll -o out.ll) 2>/dev/null || kill -l $?";
        assert_eq!(scratch.run(&format!("{killed}; ls -A")).stdout, "XFSZ\nin.ll\n");
    }

    #[test]
    fn only_a_regular_file_is_rewritten_in_place() {
        let scratch = Scratch::with_input(UNTIDY);
        for command in [
            "llwright fmt -i /dev/stdin <in.ll",
            "llwright opt -i <(cat in.ll)",
            "mkfifo fifo; llwright fmt -i in.ll fifo",
        ] {
            assert_has(&scratch.run(command).failure(2), &["not a regular file"]);
            assert_eq!(scratch.read("in.ll"), UNTIDY);
        }
    }

    #[test]
    fn a_comment_cannot_steer_a_terminal() {
        llvm::program("script", "bsdutils");
        let scratch = Scratch::with_input(TIDY.replace("back", "\x1b[2J"));
        for command in [
            "llwright fmt in.ll",
            "llwright opt in.ll -o /dev/stdout",
            "TERM=xterm llwright opt --diff -p internalize in.ll",
            "NO_COLOR=1 llwright opt --diff -p internalize in.ll",
        ] {
            let seen = scratch.run(&format!("script -qec '{command}' log")).success();
            assert!(seen.contains(r"; \1B[2J"), "{command}: {seen:?}");
        }
        scratch.run("llwright fmt in.ll | cmp - in.ll").success();
    }

    #[test]
    fn a_failed_write_names_its_target() {
        let scratch = Scratch::with_input(TIDY);
        for (target, name) in [
            (">/dev/full", "standard output"),
            ("-o absent/out.ll", "absent/out.ll"),
            ("-o .", "directory"),
            ("-o /dev/stdin < <(true)", "standard input"),
        ] {
            assert_has(&scratch.run(&format!("llwright fmt in.ll {target}")).failure(1), &[name]);
        }
        assert_has(
            &scratch.run("ln -s loop loop; llwright fmt in.ll -o loop").failure(1),
            &["loop"],
        );
    }

    #[test]
    fn links_are_followed_even_to_nothing() {
        let scratch = Scratch::with_input(UNTIDY);
        scratch.run("mkdir a; ln -s a/link first; ln -s ../out.ll a/link").success();
        for _ in ["dangling", "existing"] {
            scratch.run("llwright fmt in.ll -o first; test -L first; test -L a/link").success();
            assert_eq!(scratch.read("out.ll"), TIDY);
            scratch.write("out.ll", "old");
        }
    }

    #[test]
    fn special_files_are_written_to_and_not_replaced() {
        let scratch = Scratch::with_input(UNTIDY);
        let fifo = "mkfifo fifo; cat fifo & llwright fmt in.ll -o fifo; wait; test -p fifo";
        assert_eq!(scratch.run(fifo).success(), TIDY);
        scratch.run("echo old >log; llwright fmt in.ll -o /dev/stdout >>log").success();
        assert_eq!(scratch.read("log"), format!("old\n{TIDY}"));
    }

    #[test]
    fn a_closed_pipe_ends_the_command_quietly() {
        let head = Scratch::with_input(large()).run("llwright fmt in.ll | head -n 1");
        assert_eq!(head.success(), "define i32 @f0(i32 %a) {\n");
    }

    #[test]
    fn only_a_large_file_starts_threads() {
        llvm::program("strace", "strace");
        let starts_threads = |text| {
            let trace = "strace -qq -e trace=clone,clone3 llwright opt -j2 in.ll -o out.ll 2>&1";
            Scratch::with_input(text).run(trace).success().contains("clone")
        };
        assert_eq!([TIDY.to_owned(), large()].map(starts_threads), [false, true]);
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn only_the_heap_for_a_large_file_keeps_the_advice_to_use_huge_pages() {
        let has_advice = |text| {
            // The command cannot end until its output has been read.
            let script = "mkfifo out; llwright fmt -j1 in.ll >out & \
                { read -r _; cat /proc/$!/smaps; cat >/dev/null; } <out";
            Scratch::with_input(text).run(script).success().contains(" hg")
        };
        let kernel_takes_advice = fs::exists("/sys/kernel/mm/transparent_hugepage").unwrap();
        let larger = large() + &"; Some more text.\n".repeat(100_000);
        assert_eq!([large(), larger].map(has_advice), [false, kernel_takes_advice]);
    }

    #[test]
    fn the_number_of_threads_changes_no_byte() {
        let scratch = Scratch::with_input(large());
        scratch.run("llwright opt -j1 in.ll | cmp - in.ll; llwright opt --threads 5 in.ll | cmp - in.ll").success();
    }
}

mod many_files {
    use super::*;

    #[test]
    fn slow_work_shows_its_progress_on_a_terminal_only() {
        llvm::program("script", "bsdutils");
        let scratch = Scratch::with_input(TIDY);
        // The pause begins when llwright has opened the pipe, so it always waits that long.
        let slow_pipe = "rm -f slow; mkfifo slow; (sleep 0.6; cat in.ll) >slow &";
        let shows_bar =
            |command| scratch.run(&format!("{slow_pipe} {command}")).success().contains("/3 files");
        assert!(shows_bar("TERM=xterm script -qc 'llwright verify in.ll slow in.ll' log"));
        assert!(!shows_bar("TERM=xterm llwright verify in.ll slow in.ll 2>&1"));
    }

    #[test]
    fn errors_come_in_the_order_of_the_files() {
        let scratch = Scratch::with_input(large() + BROKEN);
        scratch.write("bad.ll", BROKEN);
        scratch.write("good.ll", TIDY);
        let message = scratch
            .run("llwright verify -j4 --message-format short in.ll good.ll absent.ll bad.ll")
            .failure(1);
        let starts: Vec<_> = message.lines().map(|line| line.split(':').next().unwrap()).collect();
        assert_eq!(starts, ["in.ll", "error", "bad.ll"]);
    }

    #[test]
    fn in_place_rewrites_what_check_objects_to_and_nothing_else() {
        let scratch = Scratch::with_input(UNTIDY);
        scratch.write("marked.ll", format!("\u{feff}{TIDY}"));
        scratch.write("tidy.ll", TIDY);
        let message = scratch.run("llwright fmt --check *.ll").failure(1);
        assert_has(&message, &["in.ll:2:1", "marked.ll:1:1"]);
        assert!(!message.contains("tidy.ll") && scratch.read("in.ll") == UNTIDY);

        scratch.run("touch -d @0 tidy.ll").success();
        scratch.write("bad.ll", BROKEN);
        assert_has(&scratch.run("llwright fmt -i *.ll").failure(1), &["bad.ll:2:7"]);
        assert_eq!(
            ["in.ll", "marked.ll", "bad.ll"].map(|name| scratch.read(name)),
            [TIDY, TIDY, BROKEN]
        );
        assert_eq!(
            fs::metadata(scratch.path("tidy.ll")).unwrap().modified().unwrap(),
            std::time::UNIX_EPOCH
        );
        scratch.run("llwright fmt --check in.ll marked.ll tidy.ll").success();
    }
}

mod messages {
    use super::*;

    #[test]
    fn a_wrong_command_line_is_status_2() {
        let scratch = Scratch::with_input(TIDY);
        let wrong = [
            "",
            "fmt",
            "fmt in.ll in.ll",
            "fmt -i --check in.ll",
            "opt -i",
            "opt --diff -o out in.ll",
            "opt -j0 in.ll",
            "opt -p nothing absent.ll",
            "passes nothing",
        ];
        for arguments in wrong {
            assert_ne!(scratch.run(&format!("llwright {arguments}")).failure(2), "");
        }
    }

    #[test]
    fn people_are_spared_a_flood_of_errors() {
        let function =
            |n| format!("define i32 @f{n}() {{\n  %a = add i32 %a, 1\n  ret i32 %a\n}}\n");
        let scratch = Scratch::with_input((0..60).map(function).collect::<String>());
        let count = |format| {
            let message = scratch.run(&format!("llwright verify in.ll --message-format {format}"));
            message.failure(1).matches("error").count()
        };
        assert_eq!((count("human"), count("short")), (50, 60));
    }

    #[test]
    fn json_is_one_object_a_line() {
        let message = Scratch::with_input(BROKEN)
            .run("llwright verify in.ll absent.ll --message-format json")
            .failure(1);
        let objects: Vec<serde_json::Value> =
            message.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(objects.len(), 2);
        let place = &objects[0]["labels"][0];
        assert!(place["file"] == "in.ll" && place["line"] == 2 && place["column"] == 7, "{place}");
    }

    #[test]
    fn colour_needs_a_terminal_and_no_objection() {
        llvm::program("script", "bsdutils");
        let scratch = Scratch::with_input(BROKEN);
        let is_colored = |script| scratch.run(script).stdout.contains("\x1b[");
        assert!(is_colored("TERM=xterm script -qc 'llwright verify in.ll' log"));
        assert!(!is_colored("TERM=xterm NO_COLOR=1 script -qc 'llwright verify in.ll' log"));
        assert!(!is_colored("TERM=xterm llwright verify in.ll 2>&1"));
    }

    #[test]
    fn every_command_has_examples_completions_and_a_man_page() {
        let scratch = Scratch::default();
        let help = scratch.run("llwright --help").success();
        let listed =
            help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
        let completions =
            scratch.run("llwright completions bash | tee script; bash -n script").success();
        scratch.run("llwright man .").success();
        for command in
            listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help")
        {
            assert_has(&scratch.run(&format!("llwright {command} --help")).success(), &["Example"]);
            assert_has(&completions, &[command]);
            assert_has(&scratch.read(&format!("llwright-{command}.1")), &[".SH SYNOPSIS"]);
        }
        assert_eq!(scratch.run("llwright man").success(), scratch.read("llwright.1"));
        assert_has(&scratch.run("llwright --version").success(), &[env!("CARGO_PKG_VERSION")]);
    }
}

mod following_a_pipeline {
    use super::*;

    const RENAME: &str = "llwright opt -p 'rename<from=f;to=g>' -p globaldce in.ll";

    #[test]
    fn a_diff_applies_to_the_input_and_gives_the_result() {
        llvm::program("patch", "patch");
        let scratch = Scratch::with_input([b"; caf\xe9\n", TIDY.as_bytes()].concat());
        scratch.run(&format!("{RENAME} -o out.ll; {RENAME} --diff >change; patch -s in.ll change; cmp in.ll out.ll")).success();
        assert_eq!(scratch.run("llwright opt --diff in.ll").success(), "");
    }

    #[test]
    fn counts_and_times_stay_out_of_the_result() {
        let outcome = Scratch::with_input(TIDY).run(&format!("{RENAME} -stats -time-passes"));
        assert_eq!(outcome.stdout, TIDY.replace("@f", "@g"));
        assert_has(
            &outcome.stderr,
            &["1 rename: ", "0 globaldce: ", "ms rename\n", "ms (total)\n"],
        );
    }

    #[test]
    fn invalid_input_passes_only_without_verification() {
        let invalid = "define i32 @f() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n";
        let scratch = Scratch::with_input(invalid);
        assert_has(&scratch.run(RENAME).failure(1), &["in.ll:2:"]);
        assert_eq!(
            scratch.run(&format!("{RENAME} --no-verify")).success(),
            invalid.replace("@f", "@g")
        );
    }
}
