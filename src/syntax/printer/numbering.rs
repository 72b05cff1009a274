//! Names and numbers: those of the input where they still hold, and new ones where an edit broke them.

use std::borrow::Cow;

use crate::ir::spelling::write_number;
use crate::ir::{
    Block, Body, Global, HashMap, HashSet, IdMap, Inst, Item, LocalName, Location, Module, Name,
    Param, ParamId, Symbol, Value,
};

/// The name under which a local is printed.
#[derive(Clone, Copy)]
pub(super) struct PrintedName {
    pub name: LocalName,
    /// The `.1` that tells it from an earlier local of the same name; 0 for none.
    pub suffix: u32,
}

/// The locals of one function that cannot be printed under the names that they have.
#[derive(Default)]
pub(crate) struct LocalNames {
    params: IdMap<Param, Option<PrintedName>>,
    blocks: IdMap<Block, Option<PrintedName>>,
    insts: IdMap<Inst, Option<PrintedName>>,
    pub has_changes: bool,
}

impl LocalNames {
    pub fn new(module: &Module, body: &Body) -> Self {
        let mut names = Self::default();
        if body.edited {
            let named = names.renumber(body, module.presentation.numbering_gaps);
            names.tell_apart(module, body, named);
        }
        names
    }

    /// As [`new`](Self::new), for a caller that has no use for numbers.
    pub fn told_apart(module: &Module, body: &Body) -> Self {
        let mut names = Self::default();
        if body.edited {
            let named = |local| Some((local, body.name_of(local).name()?.text()?));
            let locals = body.locals().filter_map(named).filter(|(_, text)| !text.is_empty());
            names.tell_apart(module, body, locals.collect());
        }
        names
    }

    /// The name of `local`, unless it has only a number.
    pub fn text_of<'m>(
        &self,
        module: &'m Module,
        body: &Body,
        local: Value,
    ) -> Option<Cow<'m, [u8]>> {
        let PrintedName { name, suffix } = self.of(body, local);
        let text = &module[name.name()?.text().filter(|text| !text.is_empty())?];
        Some(if suffix == 0 { text.into() } else { with_suffix(text, suffix).into() })
    }

    #[inline]
    pub(super) fn of(&self, body: &Body, local: Value) -> PrintedName {
        let (changed, name) = match local {
            Value::Inst(inst) => (self.insts[inst], body[inst].name),
            Value::Param(param) => (self.params[param], body[param].name),
            Value::Block(block) => (self.blocks[block], body[block].name),
            _ => (None, LocalName::None),
        };
        changed.unwrap_or(PrintedName { name, suffix: 0 })
    }

    fn set(&mut self, local: Value, name: LocalName, suffix: u32) {
        let slot = match local {
            Value::Inst(inst) => &mut self.insts[inst],
            Value::Param(param) => &mut self.params[param],
            Value::Block(block) => &mut self.blocks[block],
            _ => unreachable!("only locals are renamed"),
        };
        *slot = Some(PrintedName { name, suffix });
        self.has_changes = true;
    }

    /// Numbers the locals without a name in order, and returns the others.
    fn renumber(&mut self, body: &Body, may_skip: bool) -> Vec<(Value, Symbol)> {
        // LLVM 10 to 17 miscount if the number of one parameter is written, but not an earlier one's.
        let is_numbered = |param: ParamId| matches!(body[param].name, LocalName::Number(_));
        let numbers_params = body.params().any(is_numbered);
        let mut named = Vec::new();
        let mut next = 0;
        // On nested iterators, `for_each` is much quicker than a `for` loop.
        body.locals().for_each(|local| {
            let own = body.name_of(local);
            let (name, number) = match (own, local) {
                (LocalName::Text(text), _) if !text.is_empty() => return named.push((local, text)),
                (LocalName::Number(number), _)
                    if may_skip && (next..u32::MAX / 2).contains(&number) =>
                {
                    (own, number)
                }
                (LocalName::Number(_), _)
                | (LocalName::None | LocalName::Text(_), Value::Inst(_)) => {
                    (LocalName::Number(next), next)
                }
                (_, Value::Param(_)) if numbers_params => (LocalName::Number(next), next),
                // Old releases cannot read a number on a parameter or a label.
                _ => (LocalName::Implicit(next), next),
            };
            if name != own {
                self.set(local, name, 0);
            }
            next = number + 1;
        });
        named
    }

    /// Gives a suffix to each local whose name an older one has.
    fn tell_apart(&mut self, module: &Module, body: &Body, mut locals: Vec<(Value, Symbol)>) {
        let taken: HashSet<Symbol> = locals.iter().map(|&(_, name)| name).collect();
        if taken.len() == locals.len() {
            return;
        }
        locals.sort_by_key(|&(local, _)| match local {
            Value::Inst(inst) => (1, inst.index()),
            Value::Block(block) if body[block].location == Location::NONE => (2, block.index()),
            _ => (0, 0),
        });
        let mut last_suffixes: HashMap<Symbol, u32> = HashMap::default();
        for (local, name) in locals {
            let is_free = |suffix: &u32| {
                module
                    .find_symbol(with_suffix(&module[name], *suffix))
                    .is_none_or(|other| !taken.contains(&other))
            };
            let suffix =
                last_suffixes.get(&name).and_then(|last| (last + 1..).find(is_free)).unwrap_or(0);
            last_suffixes.insert(name, suffix);
            if suffix > 0 {
                self.set(local, LocalName::Text(name), suffix);
            }
        }
    }
}

pub(super) fn with_suffix(name: &[u8], suffix: u32) -> Vec<u8> {
    let mut text = [name, b"."].concat();
    write_number(&mut text, suffix);
    text
}

/// New numbers for the unnamed globals whose own are out of sequence.
pub(super) fn global_numbers(module: &Module, items: &[Item]) -> IdMap<Global, Option<u32>> {
    let mut numbers = IdMap::default();
    let mut next = 0_u32;
    for item in items {
        if let Item::Global(global) = *item
            && let Name::Number(own) = module[global].name()
        {
            if own == next || module.presentation.numbering_gaps && own > next {
                next = own;
            } else {
                numbers[global] = Some(next);
            }
            next = next.saturating_add(1);
        }
    }
    numbers
}
