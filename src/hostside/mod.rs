//! Redirects the kernel launches of a CUDA or HIP host module to Coriander's OpenCL runtime.
//!
//! 1. [`launches`] finds the calls of the functions in [`api`], and [`registration`] the code that
//!    registers kernels with the vendor's runtime.
//! 2. [`kernels`] finds each launch's kernel in the device module, and [`passing`] decides how its
//!    parameters reach the runtime. [`set_up`] checks classic launches against them.
//! 3. [`generate`] points each call at a new internal function. No block of the host is touched, so
//!    an `invoke` keeps its handler.
//!
//! Every refusal comes before the first edit. Before all that, [`device`] rewrites a device module
//! that the runtime could not read.

mod accesses;
mod api;
mod device;
mod generate;
mod hip;
mod kernels;
mod launches;
mod misreading;
mod names;
mod obstacle;
mod passing;
mod registration;
mod set_up;

pub use device::{Preparation, prepare_device};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{preserving_use_orders, remove_globals};
use crate::ir::Module;
use crate::triple::Triple;
use kernels::Kernels;
use launches::Launches;
use registration::Registration;

/// Rewrites the kernel launches of `host` into calls of Coriander's runtime, and removes the code
/// that registers kernels with CUDA or HIP.
///
/// `device` gives the kernels' signatures. `device_text` is its text, which is embedded for the
/// runtime to compile. The two modules may come from different releases, and must be valid. If the
/// runtime may not read `device`, call [`prepare_device`] first.
///
/// ```
/// use llwright::diagnostic::Source;
///
/// let device_text = "define void @tick() {\n  ret void\n}\n";
/// let host_text = "
///     define void @tick() {
///       call i32 @cudaLaunch(ptr @tick)
///       ret void
///     }
///     declare i32 @cudaLaunch(ptr)";
/// let mut host = llwright::parse(Source::new("host.ll", host_text))?;
/// let device = llwright::parse(Source::new("device.ll", device_text))?;
/// llwright::passes::patch_hostside(&mut host, &device, device_text.as_bytes())?;
/// assert!(host.find_global("cudaLaunch").is_none() && host.find_global("kernelGo").is_some());
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
///
/// # Errors
/// Each launch that names no kernel, and each parameter that the runtime cannot pass. Then `host`
/// is as it was.
pub fn patch_hostside(
    host: &mut Module,
    device: &Module,
    device_text: &[u8],
) -> Result<(), Diagnostics> {
    check_sides(host, device)?;
    let launches = Launches::find(host)?;
    let registration = Registration::find(host)?;
    let kernels = Kernels::find(host, device, &launches)?;
    set_up::check(host, device, &launches, &kernels)?;
    preserving_use_orders(host, |host| {
        generate::redirect(host, &launches, &kernels, device_text)?;
        registration.remove(host);
        let declarations = launches.replaced.iter().filter(|&&old| host[old].is_declaration());
        remove_globals(host, declarations.copied().collect::<Vec<_>>());
        Ok(())
    })
}

/// A device module launches nothing, so in the host's place it would pass unnoticed.
fn check_sides(host: &Module, device: &Module) -> Result<(), Diagnostic> {
    let for_gpu = |module| Triple::of(module).is_gpu();
    match (host.triple, device.triple) {
        (Some(triple), Some(_)) if for_gpu(host) && !for_gpu(device) => {
            Err(Diagnostic::error("the host module is for a GPU, and the device module is not")
                .at(host.span(triple.location))
                .help("swap the two"))
        }
        _ => Ok(()),
    }
}
