//! `llwright verify`

use std::path::PathBuf;

use crate::cli::Result;
use crate::cli::session::{Checks, Session};

/// Accept or reject modules as llvm-as would
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright verify kernel.ll
  llwright verify --message-format short *.ll")]
pub struct Arguments {
    /// The .ll files
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    session.for_each(&arguments.inputs, Checks::ALL, |_, _| Ok(()))
}
