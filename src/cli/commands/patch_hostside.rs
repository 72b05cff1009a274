//! `llwright patch-hostside`

use std::path::PathBuf;

use llwright::diagnostic::Diagnostic;
use llwright::passes::patch_hostside;

use crate::cli::Result;
use crate::cli::session::{Checks, Session, leak};

/// Redirect the kernel launches of a CUDA or HIP host module to Coriander's runtime
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  llwright patch-hostside --hostrawfile host.ll --devicellfile device.ll --hostpatchedfile out.ll

Run under the name `patch_hostside`, as a link or a copy, llwright is this command.")]
pub struct Arguments {
    /// The host module, from `clang --cuda-host-only`
    #[arg(long, value_name = "FILE")]
    hostrawfile: PathBuf,
    /// The device module, from `clang --cuda-device-only`; its text is embedded
    #[arg(long, value_name = "FILE")]
    devicellfile: PathBuf,
    /// Where to write the patched host module
    #[arg(long, value_name = "FILE")]
    hostpatchedfile: PathBuf,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let host = session.read(&arguments.hostrawfile, arguments.checks);
    let device = session.read(&arguments.devicellfile, Checks::NONE);
    let (mut host, device) = (host?, leak(device?));
    let source = device.sources().next().expect("the module was read from a file");
    if source.text().len() != source.len() {
        return Err(Diagnostic::error(format!("cannot read {} again", source.name())).into());
    }
    patch_hostside(&mut host, device, source.text())?;
    session.write(host, &arguments.hostpatchedfile, arguments.checks)
}
