//! Turns the names in `blockaddress` constants into blocks, now that all functions are read.

use super::merger::{Merger, Part};
use crate::ir::{BlockId, Constant, ConstantKind, GlobalId, HashMap, Module, Name};
use crate::syntax::parser::code::Code;

impl Merger<'_> {
    pub fn resolve_blocks(&mut self, parts: &[Part]) {
        let mut labels: HashMap<GlobalId, HashMap<Name, BlockId>> = HashMap::default();
        for Part { chunk, ids, .. } in parts {
            for (function, name, place) in &chunk.block_mentions {
                let function = ids.of(*function);
                let name = ids.of(*name);
                let blocks = labels
                    .entry(function)
                    .or_insert_with(|| blocks_by_name(&self.module, function));
                if !blocks.contains_key(&name) {
                    self.report(place.start, |merger| {
                        let function = merger.module.global_text(function);
                        let name = merger.module.name_text(b'%', name);
                        Code::Undefined
                            .error(format_args!("`{function}` has no block `{name}`"))
                            .at(merger.span(place.clone()))
                    });
                }
            }
        }
        if labels.is_empty() {
            return;
        }
        for id in self.module.interned::<Constant>() {
            if let Constant { ty, kind: ConstantKind::BlockName { function, block } } =
                self.module[id]
                && let Some(&block) = labels[&function].get(&block)
            {
                let redefined = self.module.redefine(
                    id,
                    Constant { ty, kind: ConstantKind::BlockAddress { function, block } },
                );
                debug_assert!(redefined, "a block has one name");
            }
        }
    }
}

fn blocks_by_name(module: &Module, function: GlobalId) -> HashMap<Name, BlockId> {
    let Some(body) = module[function].function().map(|function| function.body()) else {
        return HashMap::default();
    };
    body.blocks().filter_map(|block| Some((body[block].name.name()?, block))).collect()
}
