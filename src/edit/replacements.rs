//! The replacements of values that a cursor has recorded, and not yet made.

use crate::ir::{HashMap, IdMap, Inst, Value};

/// Nearly all that is replaced is an instruction, so those have a table that needs no hashing.
#[derive(Default)]
pub(super) struct Replacements {
    of_insts: Option<IdMap<Inst, Option<Value>>>,
    of_others: HashMap<Value, Value>,
}

impl Replacements {
    pub fn is_empty(&self) -> bool {
        self.of_insts.is_none() && self.of_others.is_empty()
    }

    #[inline]
    pub fn get(&self, old: Value) -> Option<Value> {
        match old {
            Value::Inst(inst) => self.of_insts.as_ref()?[inst],
            _ => self.of_others.get(&old).copied(),
        }
    }

    pub fn insert(&mut self, old: Value, new: Value) -> Option<Value> {
        match old {
            Value::Inst(inst) => self.of_insts.get_or_insert_default()[inst].replace(new),
            _ => self.of_others.insert(old, new),
        }
    }

    /// Follows a chain of replacements to its end, and shortens it for the next time.
    #[inline]
    pub fn resolve(&mut self, mut value: Value) -> Value {
        let mut end = value;
        while let Some(next) = self.get(end) {
            end = next;
        }
        while value != end {
            value = self.insert(value, end).unwrap_or(end);
        }
        end
    }
}
