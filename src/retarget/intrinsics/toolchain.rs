//! What the module's back end can compile in the target release, and which library it has.

use crate::analysis::mentioned_type;
use crate::grammar::{FloatType, Releases, without_heading};
use crate::ir::{Module, Type, TypeId};
use crate::retarget::target::{Consumer, Target, triple_or_host};
use crate::triple::{Family, ObjectFormat, Triple};

const GAPS: &str = without_heading(include_str!("../../../grammar/back-end-gaps.tsv"));

pub struct Toolchain {
    triple: Vec<u8>,
    /// The operations that the back end cannot compile, each with its type as the table spells it.
    gaps: Vec<(&'static str, &'static str)>,
}

impl Toolchain {
    pub fn new(module: &Module, target: &Target) -> Self {
        let triple = triple_or_host(module);
        let architecture = Triple::new(triple).architecture();
        let gap = |row: &'static str| {
            let mut cells = row.split('\t');
            let (operation, ty, family) = (cells.next()?, cells.next()?, cells.next()?);
            let first = cells.next()?.parse().ok()?;
            let last = cells.next()?.parse().ok()?;
            let releases = Releases { first, last };
            let holds = architecture.starts_with(family) && releases.contains(target.release);
            holds.then_some((operation, ty))
        };
        // A module on its way up asks nothing new of the back end.
        let matters = target.consumer != Consumer::Translator && target.release <= target.source;
        let gaps = if matters { GAPS.lines().filter_map(gap).collect() } else { Vec::new() };
        Self { triple: triple.to_vec(), gaps }
    }

    /// Whether the back end fails on `operation` for some type.
    pub fn has_gap(&self, operation: &str) -> bool {
        self.gaps.iter().any(|&(found, _)| found == operation)
    }

    /// Whether the back end fails on `operation` for `ty`, a floating-point type or a vector of one.
    pub fn has_gap_for(&self, module: &Module, operation: &str, ty: TypeId) -> bool {
        let Some(format) = module.float_format(module.scalar_type(ty)) else { return false };
        let prefix = if matches!(module[ty], Type::Vector { .. }) { "v." } else { "" };
        let is_this = |spelled: &str| spelled.strip_prefix(prefix) == Some(format.name());
        self.gaps.iter().any(|&(found, spelled)| found == operation && is_this(spelled))
    }

    /// Whether the back end fails on `operation` for `bfloat` or for its vectors, and the module has that type.
    pub fn has_bfloat_gap(&self, module: &Module, operation: &str) -> bool {
        let has_gap = |ty| self.has_gap_for(module, operation, ty);
        self.has_gap(operation) && mentioned_type(module, has_gap).is_some()
    }

    /// What the C library adds to the name of a mathematical function for `format`.
    /// `None` if there is no library, or it has no functions for that format.
    pub fn library_suffix(&self, format: FloatType) -> Option<&'static str> {
        let triple = Triple::new(&self.triple);
        let architecture = triple.architecture();
        if triple.is_gpu() || matches!(architecture, "dxil" | "bpfel" | "bpfeb") {
            return None;
        }
        let is_msvc = triple.mentions("msvc");
        let has_quad_long_double = match triple.family() {
            Family::AArch64 => triple.object_format() == ObjectFormat::Elf,
            Family::Mips => architecture.starts_with("mips64"),
            Family::RiscV | Family::Wasm => true,
            _ => architecture == "s390x",
        };
        match format {
            FloatType::Double => Some(""),
            // There, the functions for `float` exist only in the headers.
            FloatType::Float if is_msvc && architecture == "i386" => None,
            FloatType::Float => Some("f"),
            FloatType::X86Fp80 | FloatType::PpcFp128 if !is_msvc => Some("l"),
            FloatType::Fp128 if has_quad_long_double => Some("l"),
            FloatType::Fp128 if self.has_gnu_extensions() => Some("f128"),
            _ => None,
        }
    }

    /// Whether the C library has more than the standard asks for, such as `exp10`.
    pub fn has_gnu_extensions(&self) -> bool {
        let triple = Triple::new(&self.triple);
        triple.mentions("linux") && !triple.mentions("android")
    }
}
