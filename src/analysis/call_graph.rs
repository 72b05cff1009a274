//! Which functions call which, and which of them recurse.

use super::aliases::Aliasees;
use super::digraph::Digraph;
use super::pointers::strip_constant_casts;
use crate::ir::{Body, Global, GlobalId, IdMap, InstId, Module};

/// The calls between the functions of a module, as they were when it was made.
///
/// A callee is found through constant casts and aliases. Declarations and intrinsics are callees too.
#[derive(Clone, Debug)]
pub struct CallGraph {
    graph: Digraph<Global>,
    calls_indirectly: IdMap<Global, bool>,
    is_recursive: IdMap<Global, bool>,
    bottom_up: Vec<GlobalId>,
}

impl CallGraph {
    /// The graph of every `call`, `invoke` and `callbr` in `module`.
    pub fn new(module: &Module) -> Self {
        Self::of_calls(module, |_, _, _| true)
    }

    /// The graph of the calls that are `wanted`, which is given the caller, its body and the call.
    pub fn of_calls(module: &Module, wanted: impl Fn(GlobalId, &Body, InstId) -> bool) -> Self {
        let aliasees = Aliasees::new(module);
        let mut edges = Vec::new();
        let mut calls_indirectly = IdMap::default();
        let mut last_caller: IdMap<Global, Option<GlobalId>> = IdMap::default();
        for (caller, body) in module.definitions() {
            for inst in body.insts() {
                let Some(site) = module.call_site(body, inst) else { continue };
                let callee = strip_constant_casts(module, site.callee);
                let is_asm = module.inline_asm(callee).is_some();
                if is_asm || !wanted(caller, body, inst) {
                    continue;
                }
                match callee.as_global().map(|global| aliasees.of(global)) {
                    Some(callee) if module[callee].function().is_some() => {
                        if last_caller[callee].replace(caller) != Some(caller) {
                            edges.push((caller, callee));
                        }
                    }
                    _ => calls_indirectly[caller] = true,
                }
            }
        }
        let graph = Digraph::new(module.global_id_bound(), &edges);
        let bottom_up = graph.postorder(module.functions());
        Self { is_recursive: graph.on_cycles(&bottom_up), graph, calls_indirectly, bottom_up }
    }

    /// The functions that `function` calls, each once, in the order of their first call.
    pub fn callees(&self, function: GlobalId) -> &[GlobalId] {
        self.graph.successors(function)
    }

    /// The functions that call `function`, each once, in the order of the text.
    pub fn callers(&self, function: GlobalId) -> &[GlobalId] {
        self.graph.predecessors(function)
    }

    /// Whether `function` calls through a pointer or an ifunc. Inline assembly does not count.
    pub fn calls_indirectly(&self, function: GlobalId) -> bool {
        self.calls_indirectly[function]
    }

    /// Whether a chain of direct calls leads from `function` back to it.
    pub fn is_recursive(&self, function: GlobalId) -> bool {
        self.is_recursive[function]
    }

    /// All functions. One that is not recursive comes after its callees and before its callers.
    pub fn bottom_up(&self) -> &[GlobalId] {
        &self.bottom_up
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Source;

    #[test]
    fn only_the_members_of_a_cycle_are_recursive() {
        let text = "@other = alias void (), ptr @odd
            define void @main(ptr %p) { call void @even() call void @even() call void %p() ret void }
            define void @even() { call void @other() ret void }
            define void @odd() { call void @even() call void @between() ret void }
            define void @between() { call void @again() ret void }
            define void @again() { call void @again() ret void }";
        let module = crate::parse(Source::new("in.ll", text)).unwrap();
        let functions = Vec::from_iter(module.functions());
        let [main, even, odd, between, again] = functions[..] else { panic!("five functions") };
        let graph = CallGraph::new(&module);
        assert_eq!(graph.callees(main), [even]);
        assert_eq!(graph.callers(even), [main, odd]);
        assert!(graph.calls_indirectly(main) && !graph.calls_indirectly(even));
        assert_eq!(graph.bottom_up(), [again, between, odd, even, main]);
        let recursive = functions.into_iter().filter(|&function| graph.is_recursive(function));
        assert_eq!(Vec::from_iter(recursive), [even, odd, again]);
    }
}
