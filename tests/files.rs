//! Runs each `.ll` file under `tests/files/` as its header says. `tests/README.md` has the form.

pub mod support;

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Trial};
use support::{Outcome, llvm};

/// One `; RUN:` line, and the releases of the `; LLVM:` line after it.
struct Run<'a> {
    command: &'a str,
    judges: Option<&'a str>,
}

fn main() {
    let root = support::repository("tests/files");
    let files = support::files_under("tests/files", "ll").into_iter();
    let trials = files.filter_map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_owned();
        let is_test = !name.iter().any(|folder| folder == "inputs");
        is_test.then(|| {
            Trial::test(name.display().to_string(), move || {
                check(&path);
                Ok(())
            })
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check(path: &Path) {
    let bytes = fs::read(path).unwrap();
    let input = String::from_utf8_lossy(&bytes);
    let (folder, name) = (path.parent().unwrap(), path.file_name().unwrap().to_str().unwrap());
    let mut transcript = String::new();
    for run in runs(&input) {
        let command = run.command.replace("%s", name);
        let outcome = support::shell(folder, &command);
        assert!((0..=2).contains(&outcome.status), "`{command}` crashed: {outcome:?}");
        judge(&run, &bytes, &outcome);
        let stdout =
            if outcome.stdout == input { "[the input, unchanged]\n" } else { &outcome.stdout };
        transcript += &format!("$ {command}\n{stdout}{}", outcome.stderr);
        if outcome.status != 0 {
            transcript += &format!("[status {}]\n", outcome.status);
        }
    }
    assert!(
        !transcript.is_empty(),
        "no `; RUN:` line: a file that is only read belongs in `inputs/`"
    );
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name.strip_suffix(".ll").unwrap(), transcript);
    });
}

fn runs(input: &str) -> Vec<Run<'_>> {
    let mut runs: Vec<Run> = Vec::new();
    for line in input.lines() {
        if let Some(command) = line.strip_prefix("; RUN:") {
            runs.push(Run { command: command.trim(), judges: None });
        } else if let Some(judges) = line.strip_prefix("; LLVM:") {
            for run in &mut runs {
                run.judges.get_or_insert(judges.trim());
            }
        }
    }
    runs
}

/// `llvm-as` must share the verdict of `verify`, and accept the output of any other command.
fn judge(run: &Run, input: &[u8], outcome: &Outcome) {
    let is_verify = run.command.starts_with("llwright verify");
    if !is_verify && outcome.status != 0 {
        return;
    }
    let judges = run.judges.expect("no `; LLVM:` line after the command: name releases, or `none`");
    for release in judges.split_whitespace().filter(|&word| word != "none") {
        if is_verify {
            let theirs = llvm::run(release, "llvm-as", &["-o", "/dev/null"], input);
            let agree = (theirs.status == 0) == (outcome.status == 0);
            assert!(agree, "llvm-as {release} disagrees: {theirs:?}\nllwright: {outcome:?}");
        } else {
            llvm::assert_accepts(release, &outcome.stdout);
        }
    }
}
