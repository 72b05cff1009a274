//! The target triple: which machine and system a module is for.

use bstr::ByteSlice;

use crate::ir::Module;

/// A target triple, such as `x86_64-unknown-linux-gnu`. A part that is missing or unknown matches nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triple<'t>(&'t [u8]);

/// The architectures that LLVM compiles with one back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    AArch64,
    /// `amdgcn` and `r600`.
    Amdgpu,
    /// 32-bit Arm, with Thumb.
    Arm,
    Mips,
    Nvptx,
    PowerPc,
    RiscV,
    Sparc,
    /// SPIR and SPIR-V.
    Spir,
    Wasm,
    X86,
    Other,
}

/// The kind of object file that a back end writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObjectFormat {
    Coff,
    Elf,
    MachO,
    Wasm,
    Xcoff,
}

const APPLE_SYSTEMS: [&str; 8] =
    ["darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "driverkit"];

impl<'t> Triple<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self(text)
    }

    pub fn of(module: &'t Module) -> Self {
        Self(module.triple_text())
    }

    /// The architecture under one name for all its spellings and versions: `i386` for `i686`, and
    /// `arm` for `thumbv7em`. It is empty if the module has no triple.
    pub fn architecture(self) -> &'t str {
        match self.spelled_architecture() {
            "amd64" | "x86_64h" => "x86_64",
            "i486" | "i586" | "i686" => "i386",
            "arm64" | "arm64e" | "arm64ec" => "aarch64",
            "arm64_32" => "aarch64_32",
            "ppc" | "ppc32" => "powerpc",
            "ppc64" => "powerpc64",
            "ppc64le" => "powerpc64le",
            "sparc64" => "sparcv9",
            "systemz" => "s390x",
            "bpf" => "bpfel",
            amd if amd.starts_with("amdgpu") => "amdgcn",
            arm if arm.starts_with("arm") || arm.starts_with("thumb") => {
                if arm.contains("eb") {
                    "armeb"
                } else {
                    "arm"
                }
            }
            other => other,
        }
    }

    /// The first part, as it is written.
    pub fn spelled_architecture(self) -> &'t str {
        self.0.split_str("-").next().and_then(|part| part.to_str().ok()).unwrap_or_default()
    }

    /// What follows `amdgpu` in an architecture such as `amdgpu9.0a`. It may be empty.
    pub fn amdgpu_version(self) -> Option<&'t str> {
        self.spelled_architecture().strip_prefix("amdgpu")
    }

    /// The processor that such an architecture names. The oldest families have no generic one.
    pub fn amdgpu_processor(self) -> Option<String> {
        let version = self.amdgpu_version()?;
        match version.split_once('.') {
            Some((major, model)) if model.len() == 2 => Some(format!("gfx{major}{model}")),
            Some((major, minor)) => Some(format!("gfx{major}-{minor}-generic")),
            None if matches!(version, "" | "6" | "7" | "8") => None,
            None => Some(format!("gfx{version}-generic")),
        }
    }

    pub fn family(self) -> Family {
        const PREFIXES: [(&str, Family); 13] = [
            ("aarch64", Family::AArch64),
            ("amdgcn", Family::Amdgpu),
            ("arm", Family::Arm),
            ("i386", Family::X86),
            ("mips", Family::Mips),
            ("nvptx", Family::Nvptx),
            ("powerpc", Family::PowerPc),
            ("r600", Family::Amdgpu),
            ("riscv", Family::RiscV),
            ("sparc", Family::Sparc),
            ("spir", Family::Spir),
            ("wasm", Family::Wasm),
            ("x86_64", Family::X86),
        ];
        let architecture = self.architecture();
        let found = PREFIXES.iter().find(|(prefix, _)| architecture.starts_with(prefix));
        found.map_or(Family::Other, |&(_, family)| family)
    }

    /// Whether it is for a GPU, whose code has no C library to call.
    pub fn is_gpu(self) -> bool {
        matches!(self.family(), Family::Amdgpu | Family::Nvptx | Family::Spir)
    }

    /// Whether the vendor, the system or the environment starts with `word`. LLVM too finds these
    /// in any position, and lets a version follow them.
    pub fn mentions(self, word: &str) -> bool {
        self.other_parts().any(|part| part.starts_with(word.as_bytes()))
    }

    /// The parts after the architecture.
    pub fn other_parts(self) -> impl Iterator<Item = &'t [u8]> {
        self.0.split_str("-").skip(1)
    }

    pub fn is_windows(self) -> bool {
        ["windows", "win32", "mingw", "cygwin"].iter().any(|system| self.mentions(system))
    }

    /// The format that the last part names, or else the system's usual one.
    pub fn object_format(self) -> ObjectFormat {
        let last = self.other_parts().last().unwrap_or_default();
        if last.ends_with(b"xcoff") || self.mentions("aix") {
            ObjectFormat::Xcoff
        } else if last.ends_with(b"coff") {
            ObjectFormat::Coff
        } else if last.ends_with(b"elf") {
            ObjectFormat::Elf
        } else if last.ends_with(b"macho") || APPLE_SYSTEMS.iter().any(|it| self.mentions(it)) {
            ObjectFormat::MachO
        } else if self.is_windows() || self.mentions("uefi") {
            ObjectFormat::Coff
        } else if self.family() == Family::Wasm {
            ObjectFormat::Wasm
        } else {
            ObjectFormat::Elf
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_has_its_architecture_family_and_format() {
        use Family as F;
        use ObjectFormat as O;
        for (text, architecture, family, format) in [
            ("i686-pc-windows-msvc19.0", "i386", F::X86, O::Coff),
            ("x86_64-pc-windows-elf", "x86_64", F::X86, O::Elf),
            ("x86_64-w64-mingw32", "x86_64", F::X86, O::Coff),
            ("arm64-apple-macosx14.0.0", "aarch64", F::AArch64, O::MachO),
            ("thumbebv7em-none-eabi", "armeb", F::Arm, O::Elf),
            ("ppc64-ibm-aix7.2", "powerpc64", F::PowerPc, O::Xcoff),
            ("wasm32", "wasm32", F::Wasm, O::Wasm),
            ("", "", F::Other, O::Elf),
        ] {
            let triple = Triple::new(text.as_bytes());
            let found = (triple.architecture(), triple.family(), triple.object_format());
            assert_eq!(found, (architecture, family, format), "{text}");
        }
    }
}
