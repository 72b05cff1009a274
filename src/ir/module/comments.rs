//! Making and reading comments, and all the places that hold them.

use crate::ir::{Comments, HashMap, Item, Module, Superseded};
use crate::sorting::sort_by_key;

impl Comments {
    /// Comments with one line above for each line of `leading`, and `trailing` at the end of the
    /// line unless it is empty. The `;` is supplied.
    pub fn new(module: &mut Module, leading: &str, trailing: &str) -> Self {
        let mut text = String::new();
        for line in leading.split(['\n', '\r']).filter(|line| !line.is_empty()) {
            text.extend(["; ", line, "\n"]);
        }
        if !trailing.is_empty() {
            text.extend(["; ", &trailing.replace(['\n', '\r'], " ")]);
        }
        Self(module.symbol(text))
    }

    /// The leading lines, each with its newline, and the trailing comment.
    pub fn split(self, module: &Module) -> (&[u8], &[u8]) {
        if self == Self::NONE {
            return (&[], &[]);
        }
        let text = &module[self.0];
        text.split_at(memchr::memrchr(b'\n', text).map_or(0, |newline| newline + 1))
    }
}

impl Module {
    /// Replaces the comments of everything by what `map` makes of them.
    pub(crate) fn map_comments(&mut self, mut map: impl FnMut(&mut Module, Comments) -> Comments) {
        let mut old = Vec::new();
        self.for_each_comments(|comments| {
            if *comments != Comments::NONE {
                old.push(*comments);
            }
        });
        sort_by_key(&mut old, |comments| comments.0);
        old.dedup();
        let changes = old.into_iter().map(|comments| (comments, map(self, comments)));
        let changed: HashMap<_, _> = changes.filter(|(old, new)| old != new).collect();
        if !changed.is_empty() {
            self.for_each_comments(|comments| {
                *comments = *changed.get(comments).unwrap_or(comments)
            });
        }
    }

    /// Visits the comments of everything, removed things too.
    pub(crate) fn for_each_comments(&mut self, mut visit: impl FnMut(&mut Comments)) {
        let directives = [&mut self.source_filename, &mut self.data_layout, &mut self.triple];
        let directives = directives.into_iter().flatten().chain(&mut self.assembly);
        let gaps = self.presentation.layout.iter_mut().filter_map(|item| match item {
            Item::Gap(comments) => Some(comments),
            _ => None,
        });
        gaps.chain(directives.map(|it| &mut it.comments))
            .chain(self.type_definitions.values_mut().map(|it| &mut it.comments))
            .chain(self.comdats.values_mut().map(|it| &mut it.comments))
            .chain(self.attribute_groups.values_mut().map(|it| &mut it.comments))
            .chain(self.named_metadata.values_mut().map(|it| &mut it.comments))
            .chain(self.use_orders.iter_mut().map(|it| &mut it.comments))
            .chain(self.presentation.superseded.iter_mut().map(Superseded::comments_mut))
            .chain(self.summary.iter_mut().map(|it| &mut it.comments))
            .chain(self.nodes.0.iter_mut().map(|it| &mut it.comments))
            .for_each(&mut visit);
        for global in &mut self.globals.0 {
            visit(&mut global.comments);
            let Some(body) = global.function_mut().map(|function| &mut function.body) else {
                continue;
            };
            body.assert_not_lent();
            (body.blocks.0.iter_mut().map(|it| &mut it.comments))
                .chain(body.insts.0.iter_mut().map(|it| &mut it.comments))
                .chain(body.use_orders.iter_mut().map(|it| &mut it.comments))
                .chain([&mut body.closing_comments])
                .for_each(&mut visit);
        }
    }
}
