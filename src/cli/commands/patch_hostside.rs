//! `llwright patch-hostside`

use std::borrow::Cow;
use std::path::PathBuf;

use llwright::diagnostic::Diagnostic;
use llwright::grammar::Release;
use llwright::ir::Module;
use llwright::passes::{Preparation, patch_hostside, prepare_device, retarget_release};

use crate::cli::Result;
use crate::cli::output::{Destination, text_of};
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
    /// Embed the device module as this release of LLVM spells it [default: as it is if a release
    /// from 4 to 8 reads it, else as 4]
    #[arg(long, value_name = "RELEASE", value_parser = retarget_release)]
    device_llvm: Option<Release>,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let host = session.read(&arguments.hostrawfile, arguments.checks);
    let device = read_device(&arguments, session);
    let mut host = host?;
    let (device, device_text) = device?;
    patch_hostside(&mut host, device, &device_text)?;
    session.write(host, Destination::by_name(&arguments.hostpatchedfile), arguments.checks)
}

/// The device module as the runtime is to get it, and the text to embed. The runtime takes a
/// kernel's parameters from that text, so the host must be patched for the same module.
fn read_device(
    arguments: &Arguments,
    session: &Session,
) -> Result<(&'static Module, Cow<'static, [u8]>)> {
    let mut device = session.read(&arguments.devicellfile, arguments.checks)?;
    let preparation = prepare_device(&mut device, arguments.device_llvm)
        .map_err(|refusals| session.refuse(refusals))?;
    let device = leak(device);
    if let Preparation::Rewritten { release, warnings } = preparation {
        session.report(&warnings);
        session.verify_result(device, arguments.checks.by(release))?;
        return Ok((device, text_of(device).into()));
    }
    let source = device.sources().next().expect("the module was read from a file");
    if source.text().len() != source.len() {
        return Err(Diagnostic::error(format!("cannot read {} again", source.name())).into());
    }
    Ok((device, source.text().into()))
}
