//! Joining the `appending` variables of one name.

use super::linker::Linker;
use crate::analysis::strip_constant_casts;
use crate::edit::set_array_entries;
use crate::grammar::Linkage;
use crate::ir::{Canonical, ConstantKind, GlobalId, Module, Type, TypeId, Value, is_structor_list};

/// A `zeroinitializer` of a few bytes can stand for more elements than any memory holds.
const MOST_IMPLIED_ELEMENTS: u64 = 1 << 24;

impl Linker {
    /// Gives `list` the elements of all `parts`, of which it is one.
    pub(super) fn join(&mut self, module: &mut Module, list: GlobalId, parts: &[GlobalId]) {
        let Type::Array { element, .. } = module[module[list].value_type()] else { return };
        let definitions: Vec<_> =
            parts.iter().copied().filter(|&part| !module[part].is_declaration()).collect();
        let mut elements = Vec::new();
        for &part in &definitions {
            if let Some(fault) = mismatch(module, list, part, element) {
                return self.conflict(module, fault, [list, part]);
            }
            match elements_of(module, part, element) {
                Some(more) => elements.extend(more),
                None if definitions.len() == 1 => return,
                None => {
                    return self.conflict(
                        module,
                        "cannot be joined: its elements are too many to write out",
                        [list, part],
                    );
                }
            }
        }
        let written = elements.len();
        let name = self.origin(list).name.text().unwrap_or_default();
        if is_structor_list(&module[name]) {
            elements.retain(|&entry| !self.has_overridden_key(module, entry));
        }
        if definitions.len() == 1 && elements.len() == written {
            return;
        }
        set_array_entries(module, list, element, &elements);
    }

    /// Whether the third field of a constructor's entry names a definition that has been overridden.
    fn has_overridden_key(&self, module: &Module, entry: Value) -> bool {
        let key = entry.as_constant().and_then(|entry| module.constant_operands(entry).nth(2));
        key.and_then(|key| strip_constant_casts(module, key).as_global())
            .is_some_and(|key| self.overridden[key])
    }
}

fn mismatch(
    module: &Module,
    list: GlobalId,
    part: GlobalId,
    element: TypeId,
) -> Option<&'static str> {
    let (list, part) = (&module[list], &module[part]);
    let [one, other] =
        [list, part].map(|global| global.variable().map(|variable| variable.constant));
    if part.linkage != Linkage::Appending {
        Some("is `appending` in only one of two inputs")
    } else if !matches!(module[part.value_type()], Type::Array { element: own, .. } if own == element)
    {
        Some("cannot be joined: the types of its elements differ")
    } else if one != other {
        Some("cannot be joined: it is `constant` in only one of two inputs")
    } else if list.section.unwrap_or_default() != part.section.unwrap_or_default() {
        Some("cannot be joined: its sections differ")
    } else {
        None
    }
}

fn elements_of(module: &mut Module, variable: GlobalId, element: TypeId) -> Option<Vec<Value>> {
    let Type::Array { length, .. } = module[module[variable].value_type()] else { return None };
    match module.constant_kind(module[variable].variable()?.initializer?)? {
        ConstantKind::Aggregate(elements) => Some(module[elements].to_vec()),
        ConstantKind::Bytes(bytes) => {
            let bytes = module[bytes].to_vec();
            Some(bytes.into_iter().map(|byte| module.int(element, byte.into())).collect())
        }
        filler @ (ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison)
            if length <= MOST_IMPLIED_ELEMENTS =>
        {
            let filler = module.constant(element, filler);
            Some(vec![Canonical::default().respell(module, filler, false); length as usize])
        }
        _ => None,
    }
}
