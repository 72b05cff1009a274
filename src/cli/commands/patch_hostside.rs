//! `llwright patch-hostside`

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use llwright::diagnostic::Diagnostic;
use llwright::grammar::Release;
use llwright::ir::Module;
use llwright::passes::{patch_hostside, retarget_release};

use super::retarget::read_retargeted;
use crate::cli::Result;
use crate::cli::output::text_of;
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
    /// Rewrite the device module for this release of LLVM, the runtime's own, before embedding it
    #[arg(long, value_name = "RELEASE", value_parser = retarget_release)]
    device_llvm: Option<Release>,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let host = session.read(&arguments.hostrawfile, arguments.checks);
    let device = match arguments.device_llvm {
        Some(release) => read_for(release, &arguments, session),
        None => read_verbatim(&arguments.devicellfile, session),
    };
    let (mut host, (device, device_text)) = (host?, device?);
    patch_hostside(&mut host, device, &device_text)?;
    session.write(host, &arguments.hostpatchedfile, arguments.checks)
}

/// The device module, and the text to embed.
type Device = (&'static Module, Cow<'static, [u8]>);

fn read_verbatim(path: &Path, session: &Session) -> Result<Device> {
    let device = leak(session.read(path, Checks::NONE)?);
    let source = device.sources().next().expect("the module was read from a file");
    if source.text().len() != source.len() {
        return Err(Diagnostic::error(format!("cannot read {} again", source.name())).into());
    }
    Ok((device, source.text().into()))
}

/// The runtime takes a kernel's parameters from the text that it gets, so the host must do so too.
fn read_for(release: Release, arguments: &Arguments, session: &Session) -> Result<Device> {
    let device = read_retargeted(&arguments.devicellfile, release, arguments.checks, session)?;
    let device = leak(device);
    session.verify_result(device, arguments.checks.by(release))?;
    Ok((device, text_of(device).into()))
}
