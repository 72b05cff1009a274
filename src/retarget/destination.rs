//! What a module can be retargeted to.

use std::fmt;
use std::str::FromStr;

use super::target::Consumer;
use crate::grammar::{BackEnd, DiKind, Release, Releases};

const NVVM: &str = "nvvm";

/// What is to read a retargeted module. It is parsed from text such as `14`, `7.0.1` or `nvvm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// A release of LLVM.
    Release(Release),
    /// NVIDIA's libNVVM.
    Nvvm,
}

impl Destination {
    /// The releases that a module can be moved to. Before them, debug info had another shape.
    pub const RELEASES: Releases =
        Releases::since(DiKind::DIGlobalVariableExpression.releases().first);

    /// The release in whose syntax the result is written.
    pub fn release(self) -> Release {
        match self {
            Self::Release(release) => release,
            Self::Nvvm => BackEnd::NvvmDialect.releases().first,
        }
    }

    pub(crate) fn consumer(self) -> Consumer {
        match self {
            Self::Release(_) => Consumer::Compiler,
            Self::Nvvm => Consumer::Nvvm,
        }
    }
}

impl FromStr for Destination {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == NVVM {
            return Ok(Self::Nvvm);
        }
        retarget_release(text).map(Self::Release).map_err(|error| format!("{error}, or `{NVVM}`"))
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Release(release) => release.fmt(f),
            Self::Nvvm => f.write_str(NVVM),
        }
    }
}

/// Reads the name of a release that a module can be moved to, such as `14` or `7.0.1`.
///
/// # Errors
/// A message that names the releases which [`retarget`](crate::passes::retarget) takes.
pub fn retarget_release(text: &str) -> Result<Release, String> {
    supported(text.parse().unwrap_or(Release::OLDEST))
}

pub(super) fn supported(release: Release) -> Result<Release, String> {
    let oldest = Destination::RELEASES.first;
    if release < oldest {
        return Err(format!("expected an LLVM release from {oldest} to {}", Release::NEWEST));
    }
    Ok(release)
}
