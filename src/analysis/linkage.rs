//! What the rest of a program can do with a module's definitions: replace them, or jump into them.

use super::mentions::Mentions;
use crate::grammar::{Linkage, Preemption, Visibility};
use crate::ir::{BlockId, ConstantId, ConstantKind, GlobalId, HashSet, Module, Value};

/// Whether a definition that behaves differently may take the place of that of `global`.
/// `semantic_interposition` is the module flag of that name.
pub(crate) fn is_interposable(
    module: &Module,
    global: GlobalId,
    semantic_interposition: bool,
) -> bool {
    use Linkage::{Appending, Common, ExternWeak, Linkonce, Weak};
    let global = &module[global];
    let is_bound = global.is_local()
        || global.preemption == Some(Preemption::DsoLocal)
        || global.visibility != Visibility::Default;
    matches!(global.linkage, Appending | Common | ExternWeak | Linkonce | Weak)
        || semantic_interposition && !is_bound
}

/// The initialiser of `global`, if it is a constant that neither the linker nor the host can change.
pub(crate) fn fixed_value(
    module: &Module,
    global: GlobalId,
    semantic_interposition: bool,
) -> Option<Value> {
    let variable = module[global].variable()?;
    let may_change = !variable.constant
        || variable.externally_initialized
        || is_interposable(module, global, semantic_interposition);
    if may_change { None } else { variable.initializer }
}

/// The blocks that a `blockaddress` names, each with its function.
pub(crate) fn addressed_blocks(module: &Module) -> HashSet<(GlobalId, BlockId)> {
    let addressed = |constant: ConstantId| match module[constant].kind {
        ConstantKind::BlockAddress { function, block } => Some((function, block)),
        _ => None,
    };
    if !module.interned().any(|constant| addressed(constant).is_some()) {
        return HashSet::default();
    }
    Mentions::of(module).constants.iter().filter_map(addressed).collect()
}
