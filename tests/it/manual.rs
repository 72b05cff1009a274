//! The commands shown in the manual do what it says. `tests/README.md` has the form.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use regex::Regex;

use crate::support::markdown::code_blocks;
use crate::support::{LLWRIGHT, Scratch, files_under, llvm, repository};

#[test]
fn each_console_block_is_true() {
    let commands: usize = pages().par_iter().map(|page| run_page(page)).sum();
    assert!(commands > 0);
}

#[test]
fn each_link_leads_to_a_file() {
    let link = Regex::new(r"\]\(([^)#:]+)(?:#[^)]*)?\)").unwrap();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for (_, [target]) in link.captures_iter(&prose).map(|found| found.extract()) {
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_first_command_of_the_readme_retargets_a_kernel() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    let first = code_blocks(&readme)[0].1.lines().next().unwrap();
    let arguments = first.strip_prefix("cargo run --release -- ").unwrap();
    let rewritten = checkout().run(&format!("llwright {arguments}")).success();
    assert!(rewritten.contains("load float, float* "), "{rewritten}");
    llvm::assert_accepts(7, rewritten);
}

#[test]
fn the_command_of_the_bazel_rule_needs_only_what_the_rule_lists() {
    let page = fs::read_to_string(repository("docs/build-step.md")).unwrap();
    let field = |name| {
        let pattern = Regex::new(&format!(r#"(?m)^    {name} = \[?"(.*)"\]?,$"#)).unwrap();
        pattern.captures(&page).unwrap()[1].to_owned()
    };
    let [source, out, tool, command] = ["srcs", "outs", "tools", "cmd"].map(field);
    let command = command.replace(&format!("$(execpath {tool})"), &tool);
    let command = command.replace("$<", &source).replace("$@", &out);

    let scratch = Scratch::default();
    scratch.write(&source, fs::read(repository("corpus/words.22.ll")).unwrap());
    scratch.run(&format!("install -D '{LLWRIGHT}' {tool}; env -i {command}")).success();
    assert!(scratch.read(&source).contains("@share(") && !scratch.read(&out).contains("@share("));
    llvm::assert_accepts(22, scratch.read(&out));
}

fn pages() -> Vec<PathBuf> {
    [vec![repository("README.md")], files_under("docs", "md")].concat()
}

fn checkout() -> Scratch {
    let scratch = Scratch::default();
    scratch.run(&format!("cp -r '{}'{{corpus,examples}} .", repository("").display())).success();
    scratch
}

/// Returns how many commands it ran.
fn run_page(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let step = Regex::new(r"(?m)\A((?:.*\\\n)*.*)\n((?s:.*))").unwrap();
    let prompt = Regex::new(r"(?m)^\$ ").unwrap();
    let scratch = checkout();
    let mut commands = 0;
    for (language, block) in code_blocks(&text) {
        if let Some((_, title)) = language.split_once(" title=") {
            scratch.write(title.trim_matches('"'), block);
        } else if language == "console" {
            for entry in prompt.split(block).skip(1) {
                let (_, [command, shown]) = step.captures(entry).unwrap().extract();
                run_command(page, &scratch, command, shown);
                commands += 1;
            }
        }
    }
    commands
}

fn run_command(page: &Path, scratch: &Scratch, command: &str, shown: &str) {
    install_programs(command);
    let outcome = scratch.run(&format!("exec 2>&1\n{command}"));
    let place = format!("{}: {command}\n{}", page.display(), outcome.stdout);
    let may_fail = shown.contains("error") || command.starts_with("llwright diff");
    assert!(outcome.status == 0 || may_fail, "status {} in {place}", outcome.status);
    let pattern = |line: &str| match line.trim() {
        "..." => r"(?:.*\n)*".to_owned(),
        _ => regex::escape(line.trim_end()) + r"[ \t]*\n",
    };
    let wanted = format!(r"\A{}\s*\z", shown.trim_end().lines().map(pattern).collect::<String>());
    assert!(Regex::new(&wanted).unwrap().is_match(&outcome.stdout), "other output in {place}");
}

fn install_programs(command: &str) {
    let tools = Regex::new(r"\b(clang|llc|lli|opt|llvm-[a-z]+)-(\d+)\b").unwrap();
    for (_, [name, release]) in tools.captures_iter(command).map(|found| found.extract()) {
        llvm::tool(release, name);
    }
    for (name, package) in [("make", "make"), ("cmake", "cmake"), ("dot", "graphviz")] {
        if command.split("| ").any(|part| part.starts_with(&format!("{name} "))) {
            llvm::program(name, package);
        }
    }
}
