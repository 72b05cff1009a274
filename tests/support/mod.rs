//! What the integration tests share: running llwright, and asking LLVM.

pub mod llvm;
pub mod markdown;
pub mod nvvm;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// The binary under test.
pub const LLWRIGHT: &str = env!("CARGO_BIN_EXE_llwright");

/// A path within the repository.
pub fn repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the repository that have this extension, sorted.
pub fn files_under(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(repository(folder)).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// Runs `cases` cases from a fixed seed, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` is set.
pub fn seeded(cases: u32) -> Config {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status, or -1 after a signal.
    pub status: i32,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl Outcome {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Outcome {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Standard output, of a command that must have succeeded without a message.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(
            self.status == 0 && self.stderr.is_empty(),
            "status {}: {}",
            self.status,
            self.stderr
        );
        self.stdout
    }

    /// Standard error, of a command that must have ended with `status` and printed nothing else.
    #[track_caller]
    pub fn failure(self, status: i32) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{}", self.stderr);
        self.stderr
    }
}

/// Runs a bash `script` in `folder`, with the binary under test on the path as `llwright`.
/// It stops at the first command that fails.
pub fn shell(folder: &Path, script: &str) -> Outcome {
    let path = env::var_os("PATH").unwrap_or_default();
    let built = Path::new(LLWRIGHT).parent().unwrap().to_owned();
    let path = env::join_paths([built].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-e", "-o", "pipefail", "-c", script]).current_dir(folder).stdin(Stdio::null());
    Outcome::of(bash.env("PATH", path).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR"))
}

/// An empty folder that goes when the test ends.
#[derive(Debug)]
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }
}

impl Scratch {
    /// A folder that holds `text` as `in.ll`.
    pub fn with_input(text: impl AsRef<[u8]>) -> Scratch {
        let scratch = Scratch::default();
        scratch.write("in.ll", text);
        scratch
    }

    /// The full path of a file in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Makes or replaces a file.
    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `script` in it, as [`shell`] does.
    pub fn run(&self, script: &str) -> Outcome {
        shell(self.0.path(), script)
    }
}
