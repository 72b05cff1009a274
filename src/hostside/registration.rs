//! Removes the code that registers kernels and variables with the vendor's runtime.

use crate::analysis::{References, strip_constant_casts};
use crate::diagnostic::Diagnostic;
use crate::edit::{array_entries, remove_globals, set_array_entries};
use crate::ir::{GlobalId, GlobalKind, HashSet, Module, STRUCTOR_LISTS, USED_LISTS, Value};

/// The arrays whose entries may name registration code.
const LISTS: &[&str] = [STRUCTOR_LISTS, USED_LISTS].as_flattened();

/// The globals that register, which nothing else needs.
pub struct Registration(HashSet<GlobalId>);

impl Registration {
    pub fn find(host: &Module) -> Result<Self, Diagnostic> {
        let found = Self(host.globals().filter(|&global| registers(host, global)).collect());
        let lists = Vec::from_iter(LISTS.iter().filter_map(|name| host.find_global(name)));
        let mut references = References::new(host);
        for user in host.globals().filter(|user| !found.0.contains(user) && !lists.contains(user)) {
            references.add_contents(user);
            if let Some(used) = references.find(|used| found.0.contains(used)) {
                let [user_name, used_name] = [user, used].map(|global| host.global_text(global));
                return Err(Diagnostic::error(format!(
                    "`{user_name}` uses `{used_name}`, which has to be removed"
                ))
                .at(host.global_span(user))
                .note("Coriander's runtime has no registration, and only clang's own is removed"));
            }
        }
        Ok(found)
    }

    pub fn remove(&self, host: &mut Module) {
        let mut removed: Vec<_> = host.globals().filter(|global| self.0.contains(global)).collect();
        for name in LISTS {
            let Some(list) = host.find_global(name) else { continue };
            let entries = array_entries(host, list);
            let kept: Vec<_> =
                entries.iter().copied().filter(|&entry| !self.is_in(host, entry)).collect();
            match kept.len() {
                count if count == entries.len() => {}
                0 => removed.push(list),
                _ => set_array_entries(host, list, host.constant_type(kept[0]), &kept),
            }
        }
        remove_globals(host, removed);
        remove_comdats(host);
    }

    fn is_in(&self, host: &Module, entry: Value) -> bool {
        let mut references = References::new(host);
        references.add_value(entry);
        references.any(|global| self.0.contains(&global))
    }
}

fn registers(host: &Module, global: GlobalId) -> bool {
    let name = host.global_name(global);
    match host[global].kind {
        // With relocatable device code, clang exports the wrapper of the binary under an alias.
        GlobalKind::Alias(alias) => strip_constant_casts(host, alias.target)
            .as_global()
            .is_some_and(|target| is_generated(host.global_name(target))),
        _ if host[global].is_declaration() && has_prefix(name, &["Register", "Unregister"]) => true,
        _ => is_generated(name),
    }
}

/// Whether clang gives this name to a part of its registration code.
fn is_generated(name: &[u8]) -> bool {
    has_prefix(
        name,
        &[
            "_module_ctor",
            "_module_dtor",
            "_register_globals",
            "_fatbin",
            "_gpubin_handle",
            "_cuid",
        ],
    )
}

/// Whether `name` starts with `__cuda` or `__hip`, and then one of `stems`.
fn has_prefix(name: &[u8], stems: &[&str]) -> bool {
    let rest = name.strip_prefix(b"__cuda").or_else(|| name.strip_prefix(b"__hip"));
    rest.is_some_and(|rest| stems.iter().any(|stem| rest.starts_with(stem.as_bytes())))
}

fn remove_comdats(host: &mut Module) {
    let names = host.comdats.keys().copied();
    let removed: HashSet<_> = names.filter(|&name| is_generated(&host[name])).collect();
    host.comdats.retain(|name, _| !removed.contains(name));
    for global in host.globals_mut() {
        global.comdat.take_if(|name| removed.contains(name));
    }
}
