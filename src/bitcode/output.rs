//! From a module to a file: which release it is for, and what must be upgraded first.

use std::io;

use super::write::encode;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::grammar::{Encoding, Release, Releases};
use crate::ir::Module;
use crate::release::{Compatibility, Origin, presumed_release};
use crate::retarget::{is_current, retarget, upgraded};

/// The releases whose bitcode [`to_bitcode`] writes.
pub const BITCODE_RELEASES: Releases = Encoding::StringTable.releases();

const OLDEST_WRITTEN: Release = BITCODE_RELEASES.first;

/// The bitcode of `module`, as the `llvm-as` of its release would make it of the text.
///
/// That is the [release](Module::release) that the module was read or
/// [retargeted](crate::passes::retarget) for, or else the one that its text is taken to be from. A
/// module from before LLVM 5 is written for 5. The bytes are the same on any number of threads.
///
/// ```
/// use llwright::diagnostic::Source;
/// use llwright::grammar::Release;
///
/// let mut module = llwright::parse(Source::new("one.ll", "@one = constant ptr null"))?;
/// llwright::passes::retarget(&mut module, Release::major(7))?;
/// let bitcode = llwright::to_bitcode(&module)?;
///
/// let again = llwright::read(Source::new("one.bc", bitcode))?;
/// assert_eq!(again.release(), Some(Release::major(7)));
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
///
/// # Errors
/// Each place that the release does not read, or that its bitcode cannot hold.
///
/// # Panics
/// It may if an edit has left an instruction without the operands that it needs. The module is not
/// [verified](crate::verify()), and an invalid one gives bitcode that LLVM refuses.
pub fn to_bitcode(module: &Module) -> Result<Vec<u8>, Diagnostics> {
    Ok(Bitcode::of(module)?.pieces.concat())
}

/// The bytes of [`to_bitcode`], in the pieces in which they were encoded. Writing them out saves
/// the memory and the time of joining them.
#[derive(Clone, Debug)]
pub struct Bitcode {
    pieces: Vec<Vec<u8>>,
}

impl Bitcode {
    /// Encodes `module`.
    ///
    /// # Errors
    /// As for [`to_bitcode`].
    pub fn of(module: &Module) -> Result<Self, Diagnostics> {
        // Finding the release is a walk that cannot be shared among threads, and the quick guess is
        // nearly always right. So the other threads encode for that release meanwhile.
        let guess = presumed_release(module);
        let encode_for_guess = || {
            let needs_nothing = guess >= OLDEST_WRITTEN && is_current(module, guess);
            needs_nothing.then(|| encode(module, guess))
        };
        let (compatibility, encoded) =
            module.workload().join(|| Compatibility::of(module), encode_for_guess);
        let release = Origin::among(module, || compatibility.releases()).release;
        if release >= OLDEST_WRITTEN && !compatibility.fits(release) {
            return Err(Compatibility::refusals(module, release).collect());
        }
        match encoded {
            Some(pieces) if release == guess => Ok(Self { pieces: pieces? }),
            _ => Self::unchecked(module, release),
        }
    }

    /// As [`of`](Self::of), for a module that is known to fit `release`: it was read from the bitcode
    /// of that release, or retargeted to it, or has passed
    /// [`verify_edited`](crate::passes::verify_edited) as a module of that release. This saves a
    /// walk. Any other module may give bitcode that LLVM refuses.
    ///
    /// # Errors
    /// Each place that the release reads as text, but that its bitcode cannot hold.
    pub fn unchecked(module: &Module, release: Release) -> Result<Self, Diagnostics> {
        if release < OLDEST_WRITTEN {
            return Self::of(&moved_to_oldest(module)?);
        }
        Ok(Self { pieces: encode(&*upgraded(module, release)?, release)? })
    }

    /// Writes the file to `out`.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_to(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.pieces.iter().try_for_each(|piece| out.write_all(piece))
    }
}

/// A warning says that something is lost, and here nobody would see it, so it is a reason to refuse.
fn moved_to_oldest(module: &Module) -> Result<Module, Diagnostics> {
    let mut module = module.clone();
    let mut losses = retarget(&mut module, OLDEST_WRITTEN)?;
    if losses.is_empty() {
        return Ok(module);
    }
    let message = format!(
        "bitcode is for LLVM {OLDEST_WRITTEN} or later, which cannot hold all of this module"
    );
    losses.push(
        Diagnostic::error(message)
            .help(format!("`retarget --to {OLDEST_WRITTEN}` writes the rest")),
    );
    Err(losses)
}
