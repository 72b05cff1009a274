//! Merging the module flags of the inputs, each key by its behaviour.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{
    Canonical, Class, HashMap, HashSet, IndexMap, Metadata, Module, Name, Node, NodeId, Symbol,
};
use crate::release::FlagBehaviour::{
    Append, AppendUnique, Error, Max, Min, Override, Require, Warning,
};
use crate::release::{FlagBehaviour, ModuleFlag};
use crate::sorting::sort_by_key;

/// What is merged into one flag of the result.
#[derive(PartialEq, Eq, Hash)]
enum Group {
    Key(Symbol),
    Requirement(Class),
    /// A node that is not a well-formed flag. It stays for the verifier to report.
    Other(NodeId),
}

/// The flags of the result, given those of each input that has any.
pub(super) fn merge(
    module: &mut Module,
    inputs: &[Vec<NodeId>],
    report: &mut Diagnostics,
) -> Vec<NodeId> {
    let mut canonical = Canonical::default();
    let mut groups: IndexMap<Group, Vec<NodeId>> = IndexMap::default();
    for node in inputs.concat() {
        let group = match ModuleFlag::read(module, node) {
            Some(flag) if flag.behaviour == Require => {
                Group::Requirement(canonical.metadata(module, flag.value))
            }
            Some(flag) => Group::Key(flag.key),
            None => Group::Other(node),
        };
        groups.entry(group).or_default().push(node);
    }
    let mut merger = Merger { module, canonical, inputs: inputs.len(), report };
    let merged: Vec<_> = groups
        .iter()
        .map(|(group, nodes)| match group {
            Group::Key(_) => merger.merge_key(nodes),
            Group::Requirement(_) | Group::Other(_) => nodes[0],
        })
        .collect();
    check_requirements(module, &merged, report);
    merged
}

fn key_text(module: &Module, key: Symbol) -> String {
    module.name_text(b'!', Name::Text(key)).split_off(1)
}

struct Merger<'a> {
    module: &'a mut Module,
    canonical: Canonical,
    inputs: usize,
    report: &'a mut Diagnostics,
}

impl Merger<'_> {
    /// The one flag for `nodes`, which share a key.
    fn merge_key(&mut self, nodes: &[NodeId]) -> NodeId {
        let mut flags: Vec<_> =
            nodes.iter().filter_map(|&node| ModuleFlag::read(self.module, node)).collect();
        if flags.iter().any(|flag| flag.behaviour == Override) {
            flags.retain(|flag| flag.behaviour == Override);
        }
        // The debug info of an input with an older version has been dropped, as LLVM drops it.
        if self.module[flags[0].key] == *b"Debug Info Version" {
            let newest = flags.iter().map(|flag| flag.number(self.module)).max();
            flags.retain(|flag| Some(flag.number(self.module)) == newest);
        }
        let extremes = flags.iter().filter(|flag| matches!(flag.behaviour, Max | Min));
        let decisive =
            *extremes.rev().max_by_key(|flag| flag.behaviour == Min).unwrap_or(&flags[0]);
        // `Max` and `Min` take the place of `Warning`, and of what older releases wrote for them.
        let yields = |flag: &ModuleFlag| {
            let key = &self.module[flag.key];
            // Clang changed the behaviour of RISC-V's flag too, but LLVM does not upgrade that one.
            let has_changed = FlagBehaviour::upgraded(key).is_some() || key == b"SmallDataLimit";
            let is_outdated = matches!(flag.behaviour, Error | Max) && has_changed;
            (flag.behaviour == Warning || is_outdated)
                && matches!(decisive.behaviour, Max | Min)
                && flag.number(self.module).is_some()
        };
        if let Some(&other) =
            flags.iter().find(|flag| flag.behaviour != decisive.behaviour && !yields(flag))
        {
            self.complain(Diagnostic::error, "has behaviours that do not merge", [decisive, other]);
            return decisive.node;
        }
        let class = self.canonical.metadata(self.module, decisive.value);
        if let Some(&other) =
            flags.iter().find(|flag| self.canonical.metadata(self.module, flag.value) != class)
        {
            if matches!(decisive.behaviour, Error | Override) {
                self.complain(
                    Diagnostic::error,
                    "has different values, which must be equal",
                    [decisive, other],
                );
            } else if flags.iter().any(|flag| flag.behaviour == Warning) {
                self.complain(Diagnostic::warning, "has different values", [decisive, other]);
            }
        }
        let value = self.merged_value(decisive, &flags).unwrap_or(decisive.value);
        if value == decisive.value {
            return decisive.node;
        }
        let mut node = self.module[decisive.node].clone();
        node.operands[2].value = value;
        self.module.add_node(node)
    }

    /// `None` if the value of `decisive` stays.
    fn merged_value(&mut self, decisive: ModuleFlag, flags: &[ModuleFlag]) -> Option<Metadata> {
        let module = &mut *self.module;
        match decisive.behaviour {
            Max => flags.iter().rev().max_by_key(|flag| flag.number(module)).map(|flag| flag.value),
            Min if flags.len() == self.inputs => {
                flags.iter().min_by_key(|flag| flag.number(module)).map(|flag| flag.value)
            }
            Min => {
                let ty = module.constant_type(decisive.value.as_value()?);
                module.int_width(ty).map(|_| Metadata::Value(module.int(ty, 0)))
            }
            Append | AppendUnique if flags.len() > 1 => {
                let mut seen = HashSet::default();
                let lists = flags.iter().filter_map(|flag| flag.value.as_node());
                let elements = lists.flat_map(|list| module[list].values());
                let joined = Node::tuple(elements.filter(|&element| {
                    decisive.behaviour == Append
                        || seen.insert(self.canonical.metadata(module, element))
                }));
                Some(Metadata::Node(module.add_node(joined)))
            }
            _ => None,
        }
    }

    fn complain(
        &mut self,
        severity: fn(String) -> Diagnostic,
        fault: &str,
        mut flags: [ModuleFlag; 2],
    ) {
        let module = &*self.module;
        sort_by_key(&mut flags, |flag| flag.node);
        let [one, other] = flags;
        self.report.push(
            severity(format!("the module flag `{}` {fault}", key_text(module, one.key)))
                .at(module.span(module[other.node].location))
                .label(module.span(module[one.node].location), "also set here"),
        );
    }
}

fn check_requirements(module: &Module, merged: &[NodeId], report: &mut Diagnostics) {
    let mut canonical = Canonical::default();
    let flags = merged.iter().filter_map(|&node| ModuleFlag::read(module, node));
    let (requirements, settings): (Vec<_>, Vec<_>) =
        flags.partition(|flag| flag.behaviour == Require);
    let settings: HashMap<_, _> = settings.into_iter().map(|flag| (flag.key, flag)).collect();
    for requirement in requirements {
        let Some(pair) = requirement.value.as_node() else { continue };
        let pair: Vec<_> = module[pair].values().collect();
        let [Metadata::String(key), value] = pair[..] else {
            continue;
        };
        let found = settings.get(&key);
        let wanted = canonical.metadata(module, value);
        if found.is_none_or(|flag| canonical.metadata(module, flag.value) != wanted) {
            let place =
                found.map(|flag| module.span(module[flag.node].location)).unwrap_or_default();
            report.push(
                Diagnostic::error(format_args!(
                    "the module flag `{}` lacks the value that is required of it",
                    key_text(module, key)
                ))
                .label(module.span(module[requirement.node].location), "required here")
                .label(place, "set here"),
            );
        }
    }
}
