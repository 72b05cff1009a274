//! Metadata and debug records.

use super::marks::Marked;
use super::snippet::write_index;
use super::spellings::{FIELDS, NODE_HEADS};
use super::state::Printer;
use crate::grammar::{FieldKind, RecordKind};
use crate::ir::spelling::hex_escape;
use crate::ir::{
    Attachment, InstId, List, Metadata, MetadataUse, MetadataUseId, Node, NodeId, NodeKind,
    Operand, Symbol,
};

impl Printer<'_> {
    pub(super) fn node_definition(&mut self, id: NodeId) {
        self.module.prefetch_nodes_after(id);
        let node = &self.module[id];
        self.line(node.comments, |printer| {
            printer.node(id);
            printer.text(" = ");
            printer.word_if(node.distinct, "distinct");
            printer.node_contents(node);
        });
    }

    pub(super) fn named_metadata(&mut self, name: Symbol) {
        let named = &self.module.named_metadata[&name];
        self.line(named.comments, |printer| {
            printer.metadata_name(name);
            printer.text(" = !{");
            printer.list(&named.nodes, |printer, &node| printer.node(node));
            printer.text("}");
        });
    }

    /// Each attachment, after `separator`.
    #[inline(always)]
    pub(super) fn attachments(&mut self, separator: &str, attachments: List<Attachment>) {
        for attachment in &self.module[attachments] {
            self.text(separator);
            self.metadata_name(attachment.kind);
            self.out.push(b' ');
            self.node(attachment.node);
        }
    }

    pub fn metadata_name(&mut self, name: Symbol) {
        self.out.push(b'!');
        for (index, &byte) in self.module[name].iter().enumerate() {
            match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'$' | b'.' | b'_' => self.out.push(byte),
                b'0'..=b'9' if index > 0 => self.out.push(byte),
                _ => self.out.extend(hex_escape(byte)),
            }
        }
    }

    #[inline(never)]
    pub(super) fn debug_record(&mut self, kind: RecordKind, record: InstId) {
        self.text("    #");
        self.text(kind.name());
        self.out.push(b'(');
        for &operand in self.body.operands(record) {
            self.value(operand);
            self.text(", ");
        }
        self.node(self.body[record].debug_location.expect("a debug record has a location"));
        self.out.push(b')');
    }

    #[inline(never)]
    pub(super) fn metadata_operand(&mut self, operand: MetadataUseId) {
        match self.body[operand] {
            MetadataUse::One(metadata) => self.metadata(metadata),
            MetadataUse::ArgList(_) => {
                self.typed_values_between("!DIArgList(", self.body.wrapped_values(operand), ")")
            }
        }
    }

    /// A node's number, or the node itself if it has none.
    #[inline(always)]
    pub(super) fn node(&mut self, id: NodeId) {
        match self.module[id].number() {
            Some(number) => {
                let start = self.out.len();
                write_index(&mut self.out, Some(b'!'), number);
                self.mark(start, Marked::Node(id));
            }
            None => self.node_contents(&self.module[id]),
        }
    }

    #[inline(never)]
    pub fn node_contents(&mut self, node: &Node) {
        let NodeKind::Debug(kind) = node.kind else {
            self.out.push(b'!');
            return self.tuple_elements(node);
        };
        NODE_HEADS[kind as usize].append_to(&mut self.out);
        let fields = &*FIELDS;
        for (index, &Operand { field, value }) in node.operands.iter().enumerate() {
            let Some(field) = field else {
                self.text(if index > 0 { ", " } else { "" });
                self.metadata(value);
                continue;
            };
            fields[field as usize][usize::from(index > 0)].append_to(&mut self.out);
            let takes = || kind.field(field).map(|rule| rule.value);
            match value {
                Metadata::Int(number) => self.index(number),
                Metadata::Node(list) if takes() == Some(FieldKind::NodeList) => {
                    self.tuple_elements(&self.module[list])
                }
                Metadata::Node(node) => self.node(node),
                Metadata::String(string)
                    if matches!(takes(), Some(FieldKind::String | FieldKind::NonEmptyString)) =>
                {
                    self.string(string)
                }
                _ => self.metadata(value),
            }
        }
        self.out.push(b')');
    }

    fn tuple_elements(&mut self, node: &Node) {
        self.out.push(b'{');
        self.list(node.values(), Self::metadata);
        self.out.push(b'}');
    }

    #[inline(always)]
    fn metadata(&mut self, metadata: Metadata) {
        match metadata {
            Metadata::Null => self.text("null"),
            Metadata::Node(node) => self.node(node),
            Metadata::String(string) => self.optional_string("!", Some(string)),
            Metadata::Value(value) => self.typed_value(value),
            Metadata::Int(number) => self.index(number),
            Metadata::WideInt(wide) => self.text(&self.module.wide_value(wide).to_string()),
            Metadata::Bool(truth) => self.text(if truth { "true" } else { "false" }),
            Metadata::Word(word) => self.text(word.name()),
            Metadata::Flags(flags) => {
                self.separated(" | ", self.module[flags].iter().copied(), Self::metadata)
            }
        }
    }
}
