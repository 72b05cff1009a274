//! The named metadata that LLVM knows: module flags, and lists of strings.

use super::CODE;
use super::attachments::needs;
use crate::grammar::Change;
use crate::ir::{HashMap, Location, Metadata, NodeId, Symbol};
use crate::release::{FlagBehaviour, ModuleFlag};
use crate::verify::report::{Check, Fault, Report};
use crate::verify::state::Verifier;

impl Verifier<'_> {
    pub(in crate::verify) fn check_named_metadata(&self, report: &mut Report) {
        for (&name, named) in self.module.named_metadata.iter() {
            let mut nodes = named.nodes.iter();
            if !report.add(named.location, nodes.try_for_each(|&node| self.node_exists(node))) {
                continue;
            }
            let place =
                |node: NodeId| Some(self.module[node].location).filter(|&it| it != Location::NONE);
            let mut add = |node, check| report.add(place(node).unwrap_or(named.location), check);
            match &self.module[name] {
                list if list == ModuleFlag::LIST.as_bytes() => {
                    let mut flags = HashMap::default();
                    let mut valid = named.nodes.clone();
                    valid.retain(|&flag| add(flag, self.module_flag(flag, &mut flags)));
                    for flag in valid {
                        add(flag, self.requirement(flag, &flags));
                    }
                    report.add(named.location, self.flags_together(&flags));
                }
                b"llvm.errno.tbaa" if named.nodes.is_empty() => {
                    let fault = fault!("`!llvm.errno.tbaa` must list at least one tag");
                    report.add(named.location, self.enforce(Change::CheckedErrnoTags, fault));
                }
                b"llvm.errno.tbaa" => {
                    for &tag in &named.nodes {
                        let blame = |fault: Fault| {
                            self.enforce(
                                Change::CheckedErrnoTags,
                                fault!("this tag {}", fault.message()),
                            )
                        };
                        let has_base = needs(
                            self.element(tag, 0).as_node().is_some() && self.length(tag) >= 3,
                            "a base type, an access type and an offset",
                        );
                        add(tag, has_base.and_then(|()| self.access_tag(tag)).or_else(blame));
                    }
                }
                list @ b"llvm.ident" => {
                    for &node in &named.nodes {
                        add(node, self.sole_string(node, list));
                    }
                }
                list @ b"llvm.commandline" => {
                    for &node in &named.nodes {
                        let check = self.sole_string(node, list);
                        add(
                            node,
                            check.or_else(|fault| self.enforce(Change::CheckedCommandLine, fault)),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    /// The number in the module flag `key`. It may be asked for before the flags have been checked.
    pub(in crate::verify) fn flag_number(&self, key: &str) -> Option<u64> {
        // A node of another module cannot even be read.
        self.module
            .named_nodes(ModuleFlag::LIST)
            .iter()
            .try_for_each(|&it| self.node_exists(it))
            .ok()?;
        ModuleFlag::find(self.module, key)?.number(self.module)
    }

    fn sole_string(&self, node: NodeId, list: &[u8]) -> Check {
        ensure!(
            self.length(node) == 1 && self.text(self.element(node, 0)).is_some(),
            "a node of `!{}` must hold one string",
            list.escape_ascii()
        );
        Ok(())
    }

    fn module_flag(&self, flag: NodeId, flags: &mut HashMap<Symbol, NodeId>) -> Check {
        use FlagBehaviour::{Append, AppendUnique, Max, Min, Require};
        ensure!(self.length(flag) == 3, "a module flag must hold a behaviour, a name and a value");
        let Some(behaviour) = FlagBehaviour::read(self.module, self.element(flag, 0)) else {
            return Err(fault!(
                "the behaviour of a module flag must be an integer from 1 to {}",
                Min as u8
            ));
        };
        let Metadata::String(name) = self.element(flag, 1) else {
            return Err(fault!("the name of a module flag must be a string"));
        };
        let text = self.module[name].escape_ascii();
        let value = self.element(flag, 2);
        if behaviour != Require
            && let Some(first) = flags.insert(name, flag)
        {
            let fault = fault!("the module flag `{text}` is given twice");
            return Err(fault.label(self.node_span(first), "first given here"));
        }
        let number = self.integer(value);
        let is_pair = |node| self.length(node) == 2 && self.text(self.element(node, 0)).is_some();
        let (fits, wanted) = match (behaviour, &self.module[name]) {
            (Require, _) => {
                (value.as_node().is_some_and(is_pair), "a node with a name and a value")
            }
            (_, b"ptrauth-init-fini" | b"ptrauth-init-fini-address-discrimination") => (
                matches!(self.unsigned(value), Some(0 | 1))
                    || self.waives(Change::UnsignedConstructors),
                "0 or 1",
            ),
            (_, b"amdgpu.buffer.oob.mode" | b"amdgpu.tbuffer.oob.mode") => (
                behaviour == Max && matches!(self.unsigned(value), Some(0..=2))
                    || self.waives(Change::CheckedBufferModes),
                "0, 1 or 2, with the behaviour 7",
            ),
            (_, b"CG Profile") => (
                value.as_node().is_some_and(|list| {
                    self.module[list].values().all(|it| self.is_call_count(it))
                }) || self.waives(Change::CheckedCallGraph),
                "a list of nodes that each hold two functions and a count",
            ),
            (Append | AppendUnique, _) => (value.as_node().is_some(), "a node"),
            (Min, _) => (
                number.is_some_and(|it| self.module.signed_value(it).is_none_or(|it| it >= 0)),
                "an integer that is not negative",
            ),
            (Max, _) => (number.is_some(), "an integer"),
            (_, b"wchar_size") => {
                (number.is_some() || self.waives(Change::CheckedWcharSize), "an integer")
            }
            (_, b"SemanticInterposition") => {
                (number.is_some() || self.waives(Change::CheckedInterposition), "an integer")
            }
            _ => return Ok(()),
        };
        ensure!(fits, "the value of the module flag `{text}` must be {wanted}");
        Ok(())
    }

    /// What the module flags ask of each other, and of the other named metadata.
    fn flags_together(&self, flags: &HashMap<Symbol, NodeId>) -> Check {
        let module = self.module;
        let has = |name: &str| module.find_symbol(name).is_some_and(|it| flags.contains_key(&it));
        let [platform, version] = ["aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"];
        if has(platform) != has(version) {
            let fault =
                fault!("the module flags `{platform}` and `{version}` must be given together");
            self.enforce(Change::PairedPauthFlags, fault)?;
        }
        let is_on = |name| self.flag_number(name) == Some(1);
        let [signed, by_address] =
            ["ptrauth-init-fini", "ptrauth-init-fini-address-discrimination"];
        if is_on(by_address) && !is_on(signed) {
            self.enforce(
                Change::UnsignedConstructors,
                fault!("the module flag `{by_address}` needs `{signed}`"),
            )?;
        }
        let options = module.find_symbol("llvm.linker.options");
        if has("Linker Options")
            && !options.is_some_and(|it| module.named_metadata.contains_key(&it))
        {
            let fault =
                fault!("the module flag `Linker Options` has become `!llvm.linker.options`");
            self.enforce(Change::NamedLinkerOptions, fault)?;
        }
        Ok(())
    }

    fn is_call_count(&self, entry: Metadata) -> bool {
        let is_function = |metadata: Metadata| {
            let value = metadata
                .as_value()
                .map(|it| crate::analysis::strip_constant_casts(self.module, it));
            let global = value.and_then(|value| value.as_global());
            metadata == Metadata::Null
                || global.is_some_and(|it| self.module[it].function().is_some())
        };
        entry.as_node().is_some_and(|node| {
            self.length(node) == 3
                && is_function(self.element(node, 0))
                && is_function(self.element(node, 1))
                && self.integer(self.element(node, 2)).is_some()
        })
    }

    /// Checks that the module has the flag that `flag` requires, if it requires any.
    fn requirement(&self, flag: NodeId, flags: &HashMap<Symbol, NodeId>) -> Check {
        if let Some(ModuleFlag {
            behaviour: FlagBehaviour::Require,
            value: Metadata::Node(pair),
            ..
        }) = ModuleFlag::read(self.module, flag)
            && let Metadata::String(name) = self.element(pair, 0)
        {
            let text = self.module[name].escape_ascii();
            let &other =
                flags.get(&name).ok_or_else(|| fault!("the required flag `{text}` is missing"))?;
            if !self.is_same(self.element(other, 2), self.element(pair, 1)) {
                let fault = fault!("the flag `{text}` does not have the required value");
                return Err(fault.label(self.node_span(other), "its value is given here"));
            }
        }
        Ok(())
    }
}
