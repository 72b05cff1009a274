//! LLVM's own tools, and other programs that judge. What is missing is installed, or the test fails.

use std::collections::BTreeSet;
use std::env;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use super::Outcome;

/// The releases that Debian has packages of. The others come from conda-forge, as all do
/// for a user who is not root.
const DEBIAN_RELEASES: [&str; 5] = ["14", "15", "16", "19", "22"];

/// The release of which conda-forge has the library, but not yet the tools.
const LIBRARY_RELEASE: &str = "23";

/// The path of one release's tool, such as `llvm-as`, `llc` or `clang`: `NAME-N` on the path, or
/// `~/.cache/llwright-llvm/N/bin/NAME`.
pub fn tool(release: impl Display, name: &str) -> PathBuf {
    let release = release.to_string();
    let prefix = cache().join(&release);
    if release == LIBRARY_RELEASE && ["llvm-as", "llvm-dis", "opt"].contains(&name) {
        return stand_in(&prefix, name);
    }
    let find = || {
        let cached = prefix.join("bin").join(name);
        on_path(&format!("{name}-{release}")).or(cached.exists().then_some(cached))
    };
    let installer = || {
        let is_clang = name.starts_with("clang");
        if DEBIAN_RELEASES.contains(&release.as_str()) && is_root() {
            return apt_get(&format!("{}-{release}", if is_clang { "clang" } else { "llvm" }));
        }
        let package = if is_clang { format!("clangxx={release}") } else { conda_package(&release) };
        let verb = if prefix.exists() { "install" } else { "create" };
        format!("micromamba {verb} -y -p '{}' -c conda-forge {package}", prefix.display())
    };
    find_or_install(&format!("{name} of LLVM {release}"), find, installer)
}

/// A script that runs `llvm_tool.py` as the tool `name`, over the library in `prefix`.
fn stand_in(prefix: &Path, name: &str) -> PathBuf {
    static WRITTEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let library = prefix.join(format!("lib/libLLVM.so.{LIBRARY_RELEASE}.1"));
    let installer = || {
        let verb = if prefix.exists() { "install" } else { "create" };
        let prefix = prefix.display();
        format!("micromamba {verb} -y -p '{prefix}' -c conda-forge libllvm{LIBRARY_RELEASE}")
    };
    let what = format!("the library of LLVM {LIBRARY_RELEASE}");
    find_or_install(&what, || library.exists().then(|| library.clone()), installer);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{LIBRARY_RELEASE}"));
    let mut written = WRITTEN.lock().unwrap();
    if written.insert(path.clone()) {
        let tool = super::repository("tests/support/llvm_tool.py");
        let call = format!("exec '{}' '{}' {name} \"$@\"", tool.display(), library.display());
        // A file that this process wrote could still be open in a child, and then cannot be run.
        let write =
            r#"printf '#!/bin/sh\n%s\n' "$1" > "$0.$$" && chmod +x "$0.$$" && mv "$0.$$" "$0""#;
        Outcome::of(Command::new("sh").args(["-c", write]).arg(&path).arg(call)).success();
    }
    path
}

/// The path of any other program, which the Debian `package` provides.
pub fn program(name: &str, package: &str) -> PathBuf {
    find_or_install(name, || on_path(name), || apt_get(package))
}

/// Runs one release's tool with `input` as its standard input.
pub fn run(
    release: impl Display,
    name: &str,
    arguments: &[&str],
    input: impl AsRef<[u8]>,
) -> Outcome {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    Outcome::of(Command::new(tool(release, name)).args(arguments).stdin(file))
}

/// Hands `text` to that release's `llvm-as`. The error is what it said, if only a warning.
pub fn assemble(release: impl Display, text: impl AsRef<[u8]>) -> Result<(), String> {
    let outcome = run(release, "llvm-as", &["-o", "/dev/null"], text);
    if outcome.status == 0 && outcome.stderr.is_empty() { Ok(()) } else { Err(outcome.stderr) }
}

/// Fails the test unless that release's `llvm-as` accepts `text` without a warning.
#[track_caller]
pub fn assert_accepts(release: impl Display, text: impl AsRef<[u8]>) {
    if let Err(message) = assemble(&release, &text) {
        panic!(
            "llvm-as {release} says:\n{message}\nof:\n{}",
            String::from_utf8_lossy(text.as_ref())
        );
    }
}

pub(super) fn find_or_install(
    what: &str,
    find: impl Fn() -> Option<PathBuf>,
    installer: impl FnOnce() -> String,
) -> PathBuf {
    if let Some(path) = find() {
        return path;
    }
    // Tests run in many threads and processes, and a package manager wants to be alone.
    fs::create_dir_all(cache()).unwrap();
    let lock = File::create(cache().join("lock")).unwrap();
    lock.lock().unwrap();
    find().unwrap_or_else(|| {
        let script = installer();
        // The test harness would swallow what `eprintln!` prints.
        let notice = format!("{what} is missing, so the tests run `{script}`\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        let outcome = super::shell(Path::new("."), &script);
        find().unwrap_or_else(|| {
            panic!("{what} is missing, and `{script}` did not install it:\n{}", outcome.stderr)
        })
    })
}

/// What to ask micromamba for, to get that release's tools.
fn conda_package(release: &str) -> String {
    match release.parse::<u8>() {
        Ok(8..) => format!("llvm-tools={release}"),
        Ok(5..) => format!("llvmdev={release}"),
        // These depend on a package `system` that conda-forge lacks, and that they run without.
        // A package that is named by its address is installed alone.
        _ => {
            let search = format!("micromamba search --json -c conda-forge llvmdev={release}");
            let found = super::shell(Path::new("."), &search).success();
            let found: serde_json::Value = serde_json::from_str(&found).unwrap();
            let address = found["result"]["pkgs"][0]["url"].as_str();
            address.unwrap_or_else(|| panic!("conda-forge has no LLVM {release}")).to_owned()
        }
    }
}

fn apt_get(package: &str) -> String {
    let apt_get = "DEBIAN_FRONTEND=noninteractive apt-get -qq";
    format!("{apt_get} update; {apt_get} install -y --no-install-recommends {package}")
}

fn is_root() -> bool {
    super::shell(Path::new("."), "id -u").stdout.trim() == "0"
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

pub(super) fn cache() -> PathBuf {
    env::home_dir().expect("a home folder").join(".cache/llwright-llvm")
}
