//! Debug-info nodes. `grammar/bitcode-nodes.tsv` says where most fields stand, and this file adds
//! those that are not one operand each.

use num_bigint::BigInt;

use super::bitstream::Stream;
use super::fields::{Form, Layout};
use super::numbers::{rotated, wide};
use super::state::Writer;
use crate::bitcode::format::{NAMED_LANGUAGE, PTRAUTH_FIELDS, STACK_ARITHMETIC};
use crate::grammar::{Construct, DiField, DiKind, DiWord, NodeLayout};
use crate::ir::{Metadata, Node, Operand};

impl Writer<'_> {
    pub fn debug_node(&self, stream: &mut Stream, kind: DiKind, node: &Node) {
        let layout = self.fields.layout(node.kind).expect("a debug-info node has a layout");
        stream.push(0_u8);
        let flags = match kind {
            DiKind::DILocation => {
                self.push_location(stream, node, 1);
                0
            }
            DiKind::DIExpression => {
                stream.push_all(node.values().map(|element| self.number(element)));
                STACK_ARITHMETIC
            }
            DiKind::DIEnumerator => self.enumerator(stream, layout, node),
            DiKind::DISubrange if layout.blank.is_empty() => {
                self.old_subrange(stream, layout, node)
            }
            DiKind::GenericDINode => self.generic_node(stream, layout, node),
            _ => {
                self.push_fields(stream, layout, node);
                layout.version | self.packed_fields(stream, layout, kind, node)
            }
        };
        stream.operands()[0] = flags << 1 | u64::from(node.distinct);
        stream.finish(kind.code().expect("only a `!DIArgList` has no code, and it is not a node"));
    }

    /// `[line, column, scope, inlinedAt, isImplicitCode, atomGroup, atomRank]`. A node counts its
    /// scope from 0 and an instruction from 1, which `scope_offset` evens out.
    #[inline]
    pub fn push_location(&self, stream: &mut Stream, node: &Node, scope_offset: u64) {
        let mut operands = [0; 7];
        for &Operand { field, value } in &node.operands {
            match field {
                Some(DiField::Line) => operands[0] = self.number(value),
                Some(DiField::Column) => operands[1] = self.number(value),
                Some(DiField::Scope) => {
                    operands[2] = self.nodes.or_null(value).saturating_sub(scope_offset);
                }
                Some(DiField::InlinedAt) => operands[3] = self.nodes.or_null(value),
                Some(DiField::IsImplicitCode) => operands[4] = self.number(value),
                Some(DiField::AtomGroup) => operands[5] = self.number(value),
                _ => operands[6] = self.number(value),
            }
        }
        stream.operands().extend_from_slice(&operands[..self.fields.in_location]);
    }

    fn push_fields(&self, stream: &mut Stream, layout: &Layout, node: &Node) {
        let operands = stream.operands();
        operands.extend_from_slice(&layout.blank);
        for &operand in &node.operands {
            if let Some(position) = operand.field.and_then(|field| layout.slot(field).position) {
                operands[usize::from(position) + 1] = self.field_value(layout, operand);
            }
        }
    }

    #[inline(always)]
    fn field_value(&self, layout: &Layout, operand: Operand) -> u64 {
        match operand.field.map(|field| layout.slot(field).form) {
            Some(Form::Number) => self.number(operand.value),
            _ if layout.is_null_string(operand) => 0,
            _ => match layout.literal(self.module, operand) {
                Some(literal) => u64::from(self.nodes.literal(literal)) + 1,
                None => self.nodes.or_null(operand.value),
            },
        }
    }

    /// The operand for `field`; 0 if it is not written.
    fn field(&self, layout: &Layout, node: &Node, field: DiField) -> u64 {
        let operand = node.field(field).map(|value| Operand { field: Some(field), value });
        operand.map_or(0, |operand| self.field_value(layout, operand))
    }

    /// The low 64 bits of a number, however it is spelled.
    #[inline(always)]
    fn number(&self, value: Metadata) -> u64 {
        match value {
            Metadata::Int(number) => number.into(),
            _ => self.module.metadata_number(value).unwrap_or(0) as u64,
        }
    }

    /// Completes the operands of a node, and returns the flags that it adds to the first.
    fn packed_fields(
        &self,
        stream: &mut Stream,
        layout: &Layout,
        kind: DiKind,
        node: &Node,
    ) -> u64 {
        let number = |field| self.field(layout, node, field);
        let operands = stream.operands();
        let position = |field| layout.slot(field).position.map(|it| usize::from(it) + 1);
        match kind {
            DiKind::DINamespace => return number(DiField::ExportSymbols),
            DiKind::DILabel => return number(DiField::IsArtificial),
            DiKind::DIFile => {
                if let Some(source) = position(DiField::Source).filter(|&it| operands[it] == 0) {
                    operands.truncate(source);
                }
            }
            DiKind::DICompileUnit if node.field(DiField::SourceLanguageName).is_some() => {
                operands[1] = number(DiField::SourceLanguageName) | NAMED_LANGUAGE;
            }
            DiKind::DISubprogram if node.field(DiField::SpFlags).is_none() => {
                if let Some(flags) = position(DiField::SpFlags) {
                    let is_definition = self.module.is_subprogram_definition(node);
                    operands[flags] = number(DiField::Virtuality)
                        | (number(DiField::IsLocal) * DiWord::DISPFlagLocalToUnit.value())
                        | (u64::from(is_definition) * DiWord::DISPFlagDefinition.value())
                        | (number(DiField::IsOptimized) * DiWord::DISPFlagOptimized.value());
                }
            }
            DiKind::DIDerivedType => {
                if let Some(space) = position(DiField::DwarfAddressSpace)
                    && node.field(DiField::DwarfAddressSpace).is_some()
                {
                    // It counts from 1, and the largest number stands for none.
                    operands[space] = (operands[space] as u32).wrapping_add(1).into();
                }
                if layout.slot(DiField::PtrAuthKey).form != Form::Lost {
                    operands.push(pointer_authentication(number));
                }
            }
            DiKind::DIFixedPointType => {
                let place = operands.split_off(NodeLayout::FixedPointType.fields().len() + 1);
                for field in [DiField::Numerator, DiField::Denominator] {
                    let (width, words) = self.wide_field(node, field, false);
                    operands.push((words.len() as u64) << 32 | width);
                    operands.extend(words);
                }
                operands.extend(place);
            }
            _ => {}
        }
        0
    }

    /// `[width, name, word...]`, or in old releases `[value, name]`
    fn enumerator(&self, stream: &mut Stream, layout: &Layout, node: &Node) -> u64 {
        const WIDE: u64 = 2;
        let is_unsigned = self.field(layout, node, DiField::IsUnsigned);
        let name = self.field(layout, node, DiField::Name);
        if !self.is_in(Construct::WideEnumerator.releases()) {
            stream.push_all([rotated(self.field(layout, node, DiField::Value) as i64), name]);
            return is_unsigned;
        }
        let (width, words) = self.wide_field(node, DiField::Value, is_unsigned != 0);
        stream.push_all([width, name].into_iter().chain(words));
        WIDE | is_unsigned
    }

    /// `[count, lowerBound]`, of which the count is metadata from version 1 on.
    fn old_subrange(&self, stream: &mut Stream, layout: &Layout, node: &Node) -> u64 {
        stream.push(self.field(layout, node, DiField::Count));
        stream.push(rotated(self.field(layout, node, DiField::LowerBound) as i64));
        self.is_in(Construct::SubrangeCountNode.releases()).into()
    }

    /// `[tag, version, header, operand...]`
    fn generic_node(&self, stream: &mut Stream, layout: &Layout, node: &Node) -> u64 {
        let [tag, header] = [DiField::Tag, DiField::Header].map(|it| self.field(layout, node, it));
        stream.push_all([tag, 0, header]);
        if let Some(list) = node.node_field(DiField::Operands) {
            stream.push_all(self.module[list].values().map(|value| self.nodes.or_null(value)));
        }
        0
    }

    /// The width and the words of a number of any size. The text has no width, so it is 64 if that will do.
    fn wide_field(&self, node: &Node, field: DiField, is_unsigned: bool) -> (u64, Vec<u64>) {
        let number = match node.field(field) {
            Some(Metadata::WideInt(wide)) => self.module.wide_value(wide),
            other => other.map_or(0, |value| self.number(value)).into(),
        };
        let magnitude = if number < BigInt::ZERO { !&number } else { number.clone() };
        let width = (magnitude.bits() + u64::from(!is_unsigned)).max(u64::BITS.into());
        (width, wide(&number, width))
    }
}

/// The five `ptrAuth` fields, which share one operand. LLVM ignores them all if the key is zero.
fn pointer_authentication(number: impl Fn(DiField) -> u64) -> u64 {
    if number(DiField::PtrAuthKey) == 0 {
        return 0;
    }
    PTRAUTH_FIELDS.iter().fold(0, |bits, (field, place)| bits | number(*field) << place.start)
}
