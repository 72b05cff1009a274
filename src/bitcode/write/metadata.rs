//! Blocks of metadata, and attachments.

use super::bits::Bits;
use super::bitstream::Stream;
use super::fields::Literal;
use super::nodes::MODULE;
use super::state::Writer;
use crate::bitcode::format::STACK_ARITHMETIC;
use crate::grammar::{BlockCode, DiKind, DiWord, MetadataCode};
use crate::ir::{Attachment, List, NodeId, NodeKind, Symbol, TypeId};

impl Writer<'_> {
    /// The names of the kinds of attachment. A reader numbers those that LLVM does not know in this
    /// order, and `llvm-dis` prints by those numbers.
    pub fn metadata_kinds(&self, stream: &mut Stream) {
        if self.kinds.is_empty() {
            return;
        }
        let block = stream.enter(BlockCode::MetadataKinds);
        for (number, &kind) in self.kinds.keys().enumerate() {
            stream.push_size(number);
            stream.finish_with_text(MetadataCode::Kind, &self.module[kind]);
        }
        stream.exit(block);
    }

    /// The module's block, whose nodes have been encoded as `nodes`.
    pub fn module_metadata(&self, stream: &mut Stream, nodes: Vec<Bits>) {
        let module = self.module;
        if self.nodes.in_module() == 0 && module.named_metadata.is_empty() {
            return;
        }
        let block = stream.enter(BlockCode::Metadata);
        self.metadata_strings(stream, &self.nodes.blocks[MODULE as usize].strings);
        self.nodes.literals.keys().for_each(|&literal| self.literal(stream, literal));
        nodes.into_iter().for_each(|part| stream.bits.append(&part));
        for (&name, named) in module.named_metadata.iter() {
            stream.finish_with_text(MetadataCode::Name, &module[name]);
            stream.push_all(named.nodes.iter().map(|&node| self.nodes.node(node)));
            stream.finish(MetadataCode::Named);
        }
        for (number, global) in self.globals.iter().map(|&global| &module[global]).enumerate() {
            if !global.attachments.is_empty() && !global.is_function_definition() {
                stream.push_size(number);
                self.push_attachments(stream, global.attachments);
                stream.finish(MetadataCode::GlobalAttachment);
            }
        }
        stream.exit(block);
    }

    /// `[count, offset]`, and a blob with the lengths and, from that offset on, the characters.
    pub fn metadata_strings(&self, stream: &mut Stream, strings: &[Symbol]) {
        if strings.is_empty() {
            return;
        }
        let texts = strings.iter().map(|&string| &self.module[string]);
        let mut lengths = Bits::default();
        texts.clone().for_each(|text| lengths.variable(text.len() as u64, 6));
        let mut blob = lengths.into_bytes();
        stream.push_size(strings.len());
        stream.push_size(blob.len());
        blob.reserve(texts.clone().map(<[u8]>::len).sum());
        texts.for_each(|text| blob.extend_from_slice(text));
        stream.finish_with_text(MetadataCode::Strings, &blob);
    }

    pub fn metadata_nodes(&self, stream: &mut Stream, nodes: &[NodeId]) {
        for &node in nodes {
            self.module.prefetch_nodes_after(node);
            let node = &self.module[node];
            if let NodeKind::Debug(kind) = node.kind {
                self.debug_node(stream, kind, node);
            } else {
                stream.push_all(node.values().map(|value| self.nodes.or_null(value)));
                let code =
                    if node.distinct { MetadataCode::DistinctTuple } else { MetadataCode::Tuple };
                stream.finish(code);
            }
        }
    }

    /// `[(kind, node)...]`
    pub fn push_attachments(&self, stream: &mut Stream, attachments: List<Attachment>) {
        for attachment in &self.module[attachments] {
            stream.push_size(self.kinds.get_index_of(&attachment.kind).unwrap_or_default());
            stream.push(self.nodes.node(attachment.node));
        }
    }

    fn literal(&self, stream: &mut Stream, literal: Literal) {
        let (ty, number) = match literal {
            Literal::Value(value) => (self.module.constant_type(value), self.values.number(value)),
            Literal::Number(number) => (TypeId::I64, self.integer((TypeId::I64, number))),
            Literal::Expression(number) => {
                let code = DiKind::DIExpression.code().expect("an expression has a record");
                let operands = [STACK_ARITHMETIC << 1, DiWord::DwOpConsts.value(), number as u64];
                return stream.record(code, &operands);
            }
        };
        stream.push_all([self.ty(ty), number]);
        stream.finish(MetadataCode::Value);
    }
}
