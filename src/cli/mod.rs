//! Arguments, files and exit status: the only code that touches the outside world.
//!
//! Each command is one file in `commands`. It gets modules from the `Session`, calls the
//! library, and hands the result back to the session. What is public here is shared with the
//! Python module.

#![expect(
    clippy::field_reassign_with_default,
    reason = "options are set as outside the crate, where they are non-exhaustive"
)]

mod commands;
mod draft;
mod escape;
mod failure;
mod heap;
mod highlight;
mod input;
mod messages;
mod output;
mod session;
mod threads;

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser};
use llwright::grammar::Releases;

use self::commands::Command;
use self::failure::Result;
pub use self::input::{ReadFault, read_file};
pub use self::output::{names_bitcode, write_file};
use self::session::Session;
pub use self::session::check_spares_container;
pub use self::threads::{STACK_SIZE, pool_for};

#[derive(Parser)]
#[command(name = "llwright", version, after_help = AFTER_HELP, about = format!(
    "Read, check and rewrite LLVM IR of every release from {}", Releases::ALL
))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    session: Session,
}

const AFTER_HELP: &str = "\
Examples:
  llwright verify *.ll
  llwright opt -p promote-pointer-kernargs-to-global kernel.ll -o out.ll
  llwright help opt

`-` as a file is standard input or output.
Exit status: 0 success, 1 refused input or a failed write, 2 a wrong command line.";

/// Runs the command, and returns its exit status. The first argument is the name of the program.
///
/// It takes over rayon's global pool and leaves its memory to the system, so a process calls it once.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let arguments = with_long_options(with_implied_command(arguments));
    let Arguments { command, session } = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        // This is how `--help` and `--version` end, too.
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    match command.run(&session, Arguments::command) {
        Ok(()) => 0,
        Err(failure) => {
            session.report(&failure.diagnostics);
            failure.status
        }
    }
}

/// The arguments. Under the name of Coriander's tool, the program is the command that replaces it.
fn with_implied_command(mut arguments: Vec<OsString>) -> impl Iterator<Item = OsString> {
    let name = arguments.first().and_then(|program| Path::new(program).file_stem());
    if name.is_some_and(|name| name == "patch_hostside") {
        arguments.splice(..1, ["llwright", "patch-hostside"].map(OsString::from));
    }
    arguments.into_iter()
}

/// Gives a second dash to the long options that LLVM's tools spell with one.
fn with_long_options(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    const LLVM_SPELLINGS: &str = "-passes -stats -time-passes -disable-verify -only-needed -internalize \
        -func -rfunc -glob -rglob -recursive -delete";
    let mut options_ended = false;
    arguments.map(move |argument| {
        options_ended |= argument == "--";
        let name = argument.as_encoded_bytes().split(|&byte| byte == b'=').next();
        if options_ended
            || !name.is_some_and(|name| LLVM_SPELLINGS.split(' ').any(|it| it.as_bytes() == name))
        {
            return argument;
        }
        [OsString::from("-"), argument].into_iter().collect()
    })
}
