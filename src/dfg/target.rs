//! Where nodes prefer to run.

use crate::analysis::strip_constant_casts;
use crate::diagnostic::printable_name;
use crate::ir::{GlobalId, HashMap, Module};

/// The device that a node prefers. Of a function's hints, the earliest variant here counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Hint 1, or `!hpvm_hint_cpu`.
    Cpu,
    /// Hint 2, or `!hpvm_hint_gpu`.
    Gpu,
    /// Hint 5, or `!hpvm_hint_cpu_gpu`.
    CpuOrGpu,
    /// Hint 3, or `!hpvm_hint_cudnn`.
    Cudnn,
    /// Hint 4, or `!hpvm_hint_promise`.
    Tensor,
    /// What follows `!hpvm_hint_` in the name of any other list.
    Other(String),
}

impl Target {
    /// `cpu`, `gpu`, `cpu_or_gpu`, `cudnn`, `tensor`, or the name of the other list.
    pub fn name(&self) -> &str {
        match self {
            Target::Cpu => "cpu",
            Target::Gpu => "gpu",
            Target::CpuOrGpu => "cpu_or_gpu",
            Target::Cudnn => "cudnn",
            Target::Tensor => "tensor",
            Target::Other(name) => name,
        }
    }

    pub(super) fn of_hint(number: u64) -> Option<Target> {
        Some(match number {
            1 => Target::Cpu,
            2 => Target::Gpu,
            3 => Target::Cudnn,
            4 => Target::Tensor,
            5 => Target::CpuOrGpu,
            _ => return None,
        })
    }

    fn of_list(name: &[u8]) -> Option<Target> {
        Some(match name.strip_prefix(b"hpvm_hint_")? {
            b"cpu" => Target::Cpu,
            b"gpu" => Target::Gpu,
            b"cpu_gpu" => Target::CpuOrGpu,
            b"cudnn" => Target::Cudnn,
            b"promise" => Target::Tensor,
            other => Target::Other(printable_name(other)),
        })
    }
}

/// The target of each function that a `!hpvm_hint_*` list names.
pub(super) fn listed_targets(module: &Module) -> HashMap<GlobalId, Target> {
    let mut targets = HashMap::default();
    for (&name, list) in module.named_metadata.iter() {
        let Some(target) = Target::of_list(&module[name]) else { continue };
        let values = list.nodes.iter().filter_map(|&node| module[node].values().next()?.as_value());
        for function in values.filter_map(|value| strip_constant_casts(module, value).as_global()) {
            let best = targets.entry(function).or_insert_with(|| target.clone());
            // Among other lists the first in the file counts, not the first by name.
            if target < *best && !matches!(target, Target::Other(_)) {
                *best = target.clone();
            }
        }
    }
    targets
}
