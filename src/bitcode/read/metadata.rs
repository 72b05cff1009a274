//! Blocks of metadata, and attachments.

use super::state::{Builder, MetadataEntry};
use crate::bitcode::bits::Bits;
use crate::bitcode::bitstream::Block;
use crate::bitcode::fault::{Fault, Result, entry, known, narrow, require};
use crate::bitcode::record::Record;
use crate::grammar::{DiKind, MetadataCode};
use crate::ir::{Attachment, List, Metadata, NamedMetadata, Node, NodeId, NodeKind, Operand};

/// A block whose nodes have their ids, from `first` on, but not yet their contents.
pub(super) struct EmptyNodes {
    block: Block,
    first: NodeId,
}

impl Builder {
    /// Reads a block of the module itself, all but the contents of its nodes.
    pub(super) fn module_metadata(&mut self, block: Block) -> Result<EmptyNodes> {
        let first = self.next_node();
        let mut name = None;
        for mut record in self.metadata_entries(&block)? {
            match MetadataCode::from_code(record.code) {
                Some(MetadataCode::Kind) => {
                    let number = record.number()?;
                    let name = self.symbol(&mut record)?;
                    require(!name.is_empty(), "a kind of attachment has no name")?;
                    self.tables.metadata_kinds.insert(number, name);
                }
                Some(MetadataCode::Name) => name = Some(self.symbol(&mut record)?),
                Some(MetadataCode::Named) => {
                    let name = name.take().filter(|name| !name.is_empty());
                    let name = name.ok_or_else(|| Fault::new("named metadata has no name"))?;
                    let nodes = record.operands.iter().map(|&number| self.node(number));
                    let nodes: Vec<_> = nodes.collect::<Result<_>>()?;
                    let named = &mut self.module.named_metadata;
                    named.get_or_insert(name, NamedMetadata::default()).nodes.extend(nodes);
                }
                Some(MetadataCode::GlobalAttachment) => {
                    let number = record.number()?;
                    let holder = self.constant(number)?;
                    let global = known("global", number, |_| holder.as_global())?;
                    self.module[global].attachments = self.attachments(record)?;
                }
                _ => return Err(Fault::unknown("metadata record", record.code)),
            }
        }
        Ok(EmptyNodes { block, first })
    }

    /// Completes what [`module_metadata`](Self::module_metadata) began.
    pub(super) fn fill_nodes(&mut self, blocks: Vec<EmptyNodes>) -> Result {
        blocks.into_iter().try_for_each(|nodes| self.node_contents(&nodes.block, nodes.first))
    }

    /// Reads a block within a function.
    pub(super) fn local_metadata(&mut self, block: &Block) -> Result {
        let first = self.next_node();
        let others = self.metadata_entries(block)?;
        require(others.is_empty(), "a function holds a record that belongs to the module")?;
        self.node_contents(block, first)
    }

    /// Adds the strings, values and nodes of `block` to the table, and returns its other records.
    /// A node may name a later one, so all get their ids before any gets its contents.
    fn metadata_entries<'r>(&mut self, block: &'r Block) -> Result<Vec<Record<'r>>> {
        let mut others = Vec::new();
        for mut record in block.records() {
            let entry = match MetadataCode::from_code(record.code) {
                code if is_node(code) => {
                    MetadataEntry::Plain(Metadata::Node(self.add_node(Node::tuple([]))))
                }
                Some(MetadataCode::String) => {
                    MetadataEntry::Plain(Metadata::String(self.symbol(&mut record)?))
                }
                Some(MetadataCode::Value) => self.wrapped_value(record)?,
                Some(MetadataCode::ArgumentList) => {
                    self.tables.argument_lists.push(record.operands.to_vec());
                    MetadataEntry::ArgumentList(narrow(
                        self.tables.argument_lists.len() as u64 - 1,
                    )?)
                }
                Some(MetadataCode::Strings) => {
                    self.metadata_strings(record)?;
                    continue;
                }
                Some(MetadataCode::IndexOffset | MetadataCode::Index) => continue,
                _ => {
                    others.push(record);
                    continue;
                }
            };
            self.tables.metadata.push(entry);
        }
        Ok(others)
    }

    fn node_contents(&mut self, block: &Block, first: NodeId) -> Result {
        let nodes = block.records().filter(|record| is_node(MetadataCode::from_code(record.code)));
        for (id, mut record) in (first.index()..).map(NodeId::from_index).zip(nodes) {
            let node = match MetadataCode::from_code(record.code) {
                Some(code) => Node {
                    distinct: code == MetadataCode::DistinctTuple,
                    ..self.tuple(record.rest())?
                },
                None => {
                    let kind = known("metadata record", record.code, DiKind::from_code)?;
                    self.debug_node(id, kind, &mut record)?
                }
            };
            record.finish()?;
            self.set_node(id, node);
        }
        Ok(())
    }

    /// `[(kind, node)...]`
    pub(super) fn attachments(&mut self, mut record: Record) -> Result<List<Attachment>> {
        self.memo.attachments.clear();
        while let Some(kind) = record.optional() {
            let kind =
                *known("kind of attachment", kind, |kind| self.tables.metadata_kinds.get(&kind))?;
            let node = self.node(record.number()?)?;
            self.memo.attachments.push(Attachment { kind, node });
        }
        Ok(self.module.list(&self.memo.attachments))
    }

    /// `[count, offset]`, and a blob with the lengths and, from that offset on, the characters.
    fn metadata_strings(&mut self, mut record: Record) -> Result {
        let damaged = || Fault::new("the strings of metadata are cut short");
        let count = record.number()?;
        let parts = record.blob.split_at_checked(narrow(record.number()?)?);
        let (lengths, mut characters) = parts.ok_or_else(damaged)?;
        let mut lengths = Bits::new(lengths);
        for _ in 0..count {
            let text = characters.split_off(..narrow(lengths.variable(6)?)?).ok_or_else(damaged)?;
            let string = Metadata::String(self.module.symbol(text));
            self.tables.metadata.push(MetadataEntry::Plain(string));
        }
        Ok(())
    }

    /// `[type, value]`
    fn wrapped_value(&mut self, mut record: Record) -> Result<MetadataEntry> {
        let ty = self.ty(&mut record)?;
        let number = record.number()?;
        Ok(match self.tables.values.get(narrow::<usize>(number)?) {
            Some(&(value, actual)) if value.is_constant() => {
                require(actual == ty, "metadata has the wrong type")?;
                MetadataEntry::Plain(Metadata::Value(value))
            }
            _ => MetadataEntry::Local(narrow(number)?, ty),
        })
    }

    pub(super) fn tuple(&self, numbers: &[u64]) -> Result<Node> {
        let mut elements = Vec::with_capacity(numbers.len());
        for &number in numbers {
            elements.push(Operand::from(self.metadata_or_null(number)?));
        }
        Ok(Node::new(NodeKind::Tuple, elements))
    }

    /// The metadata with this index.
    #[inline]
    pub(super) fn plain_metadata(&self, index: u64) -> Result<Metadata> {
        match entry("metadata", &self.tables.metadata, index)? {
            MetadataEntry::Plain(metadata) => Ok(metadata),
            _ => Err(Fault::new("a node holds a value that is local to a function")),
        }
    }

    /// The metadata with this number, which counts from 1 so that 0 can stand for `null`.
    #[inline]
    pub(super) fn metadata_or_null(&self, number: u64) -> Result<Metadata> {
        number.checked_sub(1).map_or(Ok(Metadata::Null), |index| self.plain_metadata(index))
    }

    pub(super) fn node(&self, index: u64) -> Result<NodeId> {
        let metadata = self.plain_metadata(index)?;
        known("node", index, |_| metadata.as_node())
    }
}

/// The records of debug-info nodes have the codes of their kinds, and no [`MetadataCode`].
fn is_node(code: Option<MetadataCode>) -> bool {
    matches!(code, Some(MetadataCode::Tuple | MetadataCode::DistinctTuple) | None)
}
