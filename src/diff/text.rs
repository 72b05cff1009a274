//! The text of an item, with the names and numbers that do not count set apart.

use std::ops::Range;

use crate::analysis::addressed_blocks;
use crate::grammar::DiKind;
use crate::ir::{BlockId, COMPILE_UNITS, GlobalId, HashMap, HashSet, Item, Module, NodeId, Value};
use crate::syntax::printer::{Mark, Marked, Printer, Spellings};

/// One of the two modules, in normal form.
pub(super) struct Side<'a> {
    pub module: &'a Module,
    spellings: Spellings<'a>,
    /// The position of each block in the functions whose blocks have their address taken.
    block_positions: HashMap<(GlobalId, BlockId), usize>,
}

/// What has no name of its own, and counts by its content wherever it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Entity {
    Node(NodeId),
    Global(GlobalId),
}

/// Printed lines, and the same with a placeholder for each local and each [`Entity`].
#[derive(Default)]
pub(super) struct Text {
    shown: Vec<u8>,
    /// The text with the placeholders.
    skeleton: Vec<u8>,
    locals: Vec<Value>,
    uses: Vec<Use>,
    /// Where each line ends in each of the fields above.
    ends: Vec<Ends>,
}

#[derive(Clone, Copy, Default)]
struct Ends {
    shown: usize,
    skeleton: usize,
    locals: usize,
    uses: usize,
}

/// An entity in a line.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub entity: Entity,
    /// Its offset in the line as shown.
    offset: usize,
}

/// One line of a [`Text`].
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub shown: &'a [u8],
    pub skeleton: &'a [u8],
    pub locals: &'a [Value],
    pub uses: &'a [Use],
}

/// The placeholders. The printer escapes these bytes, so no text has them.
const LOCAL: u8 = 0;
const ENTITY: u8 = 1;

impl<'a> Side<'a> {
    pub fn new(module: &'a Module) -> Self {
        let addressed = addressed_blocks(module).into_iter().map(|(function, _)| function);
        let blocks =
            |function| module.body(function).blocks().map(move |block| (function, block)).zip(0..);
        let block_positions =
            addressed.collect::<HashSet<_>>().into_iter().flat_map(blocks).collect();
        Self { module, spellings: Spellings::new(module), block_positions }
    }

    pub fn items(&self, items: &[Item]) -> Text {
        let lists_units = matches!(items, [Item::NamedMetadata(name)] if self.module[*name] == *COMPILE_UNITS.as_bytes());
        let own = match *items {
            [Item::Node(node)] => Some(Marked::Node(node)),
            [Item::Global(global)] => Some(Marked::UnnamedGlobal(global)),
            _ => None,
        };
        self.text(own, lists_units, |printer| {
            for &item in items {
                printer.item(item);
            }
        })
    }

    pub fn entity(&self, entity: Entity) -> Text {
        self.items(&[match entity {
            Entity::Node(node) => Item::Node(node),
            Entity::Global(global) => Item::Global(global),
        }])
    }

    /// What `print` writes, as one line.
    pub fn fragment(&self, print: impl FnOnce(&mut Printer)) -> Text {
        self.text(None, false, |printer| {
            print(printer);
            printer.out.push(b'\n');
        })
    }

    /// Whether the content of `node` counts only in `!llvm.dbg.cu`.
    pub fn is_unit(&self, node: NodeId) -> bool {
        self.module[node].is(DiKind::DICompileUnit)
    }

    /// `own` is what the text defines, if that is an entity.
    fn text(
        &self,
        mut own: Option<Marked>,
        lists_units: bool,
        print: impl FnOnce(&mut Printer),
    ) -> Text {
        let mut printer = Printer::new(&self.spellings);
        printer.marks = Some(Vec::new());
        print(&mut printer);
        let mut text = Text::default();
        let mut copied = 0;
        for Mark { range, what } in printer.marks.unwrap_or_default() {
            text.copy(&printer.out, copied..range.start);
            copied = range.end;
            match what {
                _ if own.take_if(|own| *own == what).is_some() => text.skeleton.extend(b"self"),
                Marked::Local(local) => {
                    text.locals.push(local);
                    text.skeleton.push(LOCAL);
                }
                Marked::Block(function, block) => {
                    let position = self.block_positions.get(&(function, block));
                    text.skeleton.extend(format!("{position:?}").bytes());
                }
                Marked::Node(node) if self.is_unit(node) && !lists_units => {
                    text.skeleton.extend(b"!unit")
                }
                Marked::Node(node) => text.add_use(Entity::Node(node), range.start),
                Marked::UnnamedGlobal(global) => text.add_use(Entity::Global(global), range.start),
            }
        }
        text.copy(&printer.out, copied..printer.out.len());
        Text { shown: printer.out, ..text }
    }
}

impl Text {
    fn copy(&mut self, shown: &[u8], range: Range<usize>) {
        for newline in memchr::memchr_iter(b'\n', &shown[range.clone()]) {
            self.ends.push(Ends {
                shown: range.start + newline + 1,
                skeleton: self.skeleton.len() + newline + 1,
                locals: self.locals.len(),
                uses: self.uses.len(),
            });
        }
        self.skeleton.extend_from_slice(&shown[range]);
    }

    fn add_use(&mut self, entity: Entity, start: usize) {
        self.uses
            .push(Use { entity, offset: start - self.ends.last().map_or(0, |ends| ends.shown) });
        self.skeleton.push(ENTITY);
    }

    /// All the lines as one.
    pub fn whole(&self) -> Line<'_> {
        Line {
            shown: &self.shown,
            skeleton: &self.skeleton,
            locals: &self.locals,
            uses: &self.uses,
        }
    }

    /// Each line, with its newline.
    pub fn lines(&self) -> Vec<Line<'_>> {
        let starts = std::iter::once(Ends::default()).chain(self.ends.iter().copied());
        let line = |(start, end): (Ends, &Ends)| Line {
            shown: &self.shown[start.shown..end.shown],
            skeleton: &self.skeleton[start.skeleton..end.skeleton],
            locals: &self.locals[start.locals..end.locals],
            uses: &self.uses[start.uses..end.uses],
        };
        starts.zip(&self.ends).map(line).collect()
    }
}

impl<'a> Line<'a> {
    /// The block that this line labels, or the result of its instruction.
    pub fn definition(&self) -> Option<Value> {
        matches!(self.skeleton, [LOCAL, ..] | [b' ', b' ', LOCAL, ..]).then(|| self.locals[0])
    }

    /// The first word, or the first after the `=` of an instruction.
    pub fn keyword(&self) -> &'a [u8] {
        let rest =
            self.skeleton.strip_prefix(&[b' ', b' ', LOCAL, b' ', b'=']).unwrap_or(self.skeleton);
        rest.trim_ascii().split(|&byte| byte == b' ').next().unwrap_or_default()
    }

    /// For each local, what precedes it in its list: in a header, its type and attributes.
    pub fn local_prefixes(&self) -> impl Iterator<Item = &'a [u8]> {
        let pieces = self.skeleton.split(|&byte| byte == LOCAL).take(self.locals.len());
        pieces.filter_map(|piece| {
            Some(piece.rsplit(|byte| b"(,".contains(byte)).next()?.trim_ascii())
        })
    }

    /// The field or attachment that `used` stands in, such as `scope:` or `!dbg`; empty for none.
    pub fn role(&self, used: Use) -> &'a [u8] {
        let word =
            self.shown[..used.offset].trim_ascii_end().rsplit(|byte| b" ({".contains(byte)).next();
        word.filter(|word| matches!(word, [.., b':'] | [b'!', .., b'a'..=b'z' | b'A'..=b'Z']))
            .unwrap_or_default()
    }
}
