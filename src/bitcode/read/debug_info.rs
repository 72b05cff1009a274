//! Debug-info nodes, with the fields that `llvm-dis` prints.
//!
//! `grammar/bitcode-nodes.tsv` says where each field stands. As in LLVM, the flags and the length
//! of a record tell which of a node's layouts it has, so a vendor's snapshot is read correctly too.

use super::state::{Builder, DebugLocation, PlacedField};
use crate::bitcode::fault::{Fault, Result, known, narrow, require};
use crate::bitcode::format::{NAMED_LANGUAGE, PTRAUTH_FIELDS, absent};
use crate::bitcode::record::{Record, wide};
use crate::grammar::{DiField, DiKind, DiWord, FieldKind, FieldRule, NodeLayout};
use crate::ir::{Metadata, Node, NodeId, NodeKind, Operand, Symbol, WIDEST_INT, cut_to_width};

const OUT_OF_RANGE: &str = "a field of debug info is out of range";

impl Builder {
    /// The contents of the node `id`.
    pub(super) fn debug_node(
        &mut self,
        id: NodeId,
        kind: DiKind,
        record: &mut Record,
    ) -> Result<Node> {
        let header = record.number()?;
        let distinct = header & 1 != 0;
        let flags = header >> 1;
        let mut node = Node::new(NodeKind::Debug(kind), []);
        match kind {
            DiKind::DILocation => {
                let location = self.debug_location(record, 1)?;
                if !distinct {
                    self.locations.define(location, id);
                }
                node = self.location_node(location);
            }
            DiKind::DIExpression => node.operands = self.expression(flags, record.rest()).into(),
            DiKind::DIEnumerator => self.enumerator(&mut node, flags, record)?,
            DiKind::DISubrange if flags < 2 => self.old_subrange(&mut node, flags, record)?,
            DiKind::GenericDINode => self.generic_node(&mut node, record)?,
            _ => {
                let layout = self.layout(kind, flags, record.len());
                let layout = known("layout of a debug-info node", flags, |_| layout)?;
                node.operands = self.fields(layout, flags, record)?;
                self.packed_fields(&mut node, kind, flags, record)?;
            }
        }
        node.distinct = distinct;
        Ok(node)
    }

    /// `[line, column, scope, inlinedAt, isImplicitCode, atomGroup, atomRank]`. A node counts its
    /// scope from 0 and an instruction from 1, which `scope_offset` evens out.
    #[inline(always)]
    pub(super) fn debug_location(
        &self,
        record: &mut Record,
        scope_offset: u64,
    ) -> Result<DebugLocation> {
        Ok(DebugLocation {
            line: narrow(record.number()?)?,
            column: narrow::<u16>(record.number()?)?.into(),
            scope: self.metadata_or_null(record.number()?.saturating_add(scope_offset))?,
            inlined_at: self.metadata_or_null(record.number()?)?,
            is_implicit: record.or_zero() != 0,
            atom_group: record.or_zero(),
            atom_rank: narrow(record.or_zero())?,
        })
    }

    #[inline(always)]
    pub(super) fn location_node(&mut self, location: DebugLocation) -> Node {
        let mut operands = [Operand::from(Metadata::Null); 7];
        let mut count = 0;
        let mut add = |field, value| {
            operands[count] = Operand { field: Some(field), value };
            count += 1;
        };
        add(DiField::Line, Metadata::Int(location.line));
        if location.column != 0 {
            add(DiField::Column, Metadata::Int(location.column));
        }
        add(DiField::Scope, location.scope);
        if location.inlined_at != Metadata::Null {
            add(DiField::InlinedAt, location.inlined_at);
        }
        if location.is_implicit {
            add(DiField::IsImplicitCode, Metadata::Bool(true));
        }
        if location.atom_group != 0 {
            add(DiField::AtomGroup, self.module.number_metadata(location.atom_group.into()));
        }
        if location.atom_rank != 0 {
            add(DiField::AtomRank, Metadata::Int(location.atom_rank.into()));
        }
        Node::new(NodeKind::Debug(DiKind::DILocation), &operands[..count])
    }

    fn layout(&self, kind: DiKind, flags: u64, length: usize) -> Option<NodeLayout> {
        use NodeLayout as Layout;
        let fills = |layout: Layout| layout.fields().len() == length;
        Some(match kind {
            DiKind::DISubprogram if flags & 2 != 0 => Layout::Subprogram,
            DiKind::DISubprogram if flags & 1 != 0 => Layout::SubprogramWithBooleans,
            DiKind::DISubprogram if fills(Layout::SubprogramWithoutUnit) => {
                Layout::SubprogramWithoutUnit
            }
            DiKind::DISubprogram => Layout::SubprogramWithFunction,
            DiKind::DIGlobalVariable if flags < 2 => Layout::GlobalVariableWithValue,
            DiKind::DILocalVariable if flags == 0 && fills(Layout::TaggedLocalVariable) => {
                Layout::TaggedLocalVariable
            }
            DiKind::DINamespace if fills(Layout::LocatedNamespace) => Layout::LocatedNamespace,
            DiKind::DIModule if fills(Layout::UnlocatedModule) => Layout::UnlocatedModule,
            DiKind::DIStringType if fills(Layout::UnlocatedStringType) => {
                Layout::UnlocatedStringType
            }
            DiKind::DITemplateValueParameter if fills(Layout::ValueParameterWithoutDefault) => {
                Layout::ValueParameterWithoutDefault
            }
            DiKind::DIObjCProperty if !self.is_in(Layout::Property.releases()) => {
                Layout::PropertyWithGetterFirst
            }
            _ => *Layout::ALL.iter().find(|layout| layout.kind() == kind)?,
        })
    }

    fn fields(
        &mut self,
        layout: NodeLayout,
        flags: u64,
        record: &mut Record,
    ) -> Result<Box<[Operand]>> {
        let kind = layout.kind();
        let sizes_are_metadata = flags & if kind == DiKind::DICompositeType { 2 } else { 1 } != 0;
        let numbers = record.take(record.len().min(layout.fields().len()) as u64)?;
        // Both are put back below. Meanwhile the builder is needed for the values.
        let mut fields = std::mem::take(self.memo.fields.entry(layout).or_default());
        let mut operands = std::mem::take(&mut self.memo.operands);
        if fields.is_empty() {
            fields = self.placed_fields(layout);
        }
        operands.clear();
        for &PlacedField { mut rule, position, absent } in &fields {
            let Some(mut number) = numbers.get(position).copied() else { continue };
            if Some(number) == absent {
                continue;
            }
            if rule.field == DiField::Language && number & NAMED_LANGUAGE != 0 {
                rule = kind.field(DiField::SourceLanguageName).expect("a compile unit has both");
                number &= !NAMED_LANGUAGE;
            }
            let value = match rule.value {
                FieldKind::UnsignedOrNode if !sizes_are_metadata => self.unsigned(number),
                _ => self.field_value(kind, rule, number)?,
            };
            let says_nothing = match rule.value {
                FieldKind::UnsignedOrNode => value == Metadata::Int(0),
                FieldKind::NonEmptyString => value == Metadata::String(Symbol::EMPTY),
                _ => false,
            };
            if !says_nothing {
                operands.push(Operand { field: Some(rule.field), value });
            }
        }
        let exact = operands[..].into();
        self.memo.fields.insert(layout, fields);
        self.memo.operands = operands;
        Ok(exact)
    }

    /// The fields of `layout` in the order of printing.
    fn placed_fields(&self, layout: NodeLayout) -> Vec<PlacedField> {
        let kind = layout.kind();
        let place = |(position, names): (usize, &&[DiField])| {
            let rules = || names.iter().filter_map(|&name| kind.field(name));
            let rule = rules().find(|rule| self.is_in(rule.releases)).or(rules().next());
            let rule = rule.expect("a layout names only the fields of its node");
            let is_shown = rule.required || layout.shown().contains(&rule.field);
            PlacedField { rule, position, absent: (!is_shown).then(|| absent(kind, rule.field)) }
        };
        let mut fields: Vec<_> = layout.fields().iter().enumerate().map(place).collect();
        fields.sort_by_key(|field| kind.fields().iter().position(|rule| rule == field.rule));
        fields
    }

    #[inline(always)]
    fn field_value(&mut self, kind: DiKind, rule: &FieldRule, number: u64) -> Result<Metadata> {
        Ok(match rule.value {
            FieldKind::Unsigned { max } => {
                // An address space is stored as one more, so that 0 can stand for none.
                let number = number - u64::from(rule.field == DiField::DwarfAddressSpace);
                require(number <= max, OUT_OF_RANGE)?;
                self.unsigned(number)
            }
            FieldKind::Signed => self.module.number_metadata((number as i64).into()),
            FieldKind::Bool => Metadata::Bool(number != 0),
            FieldKind::Word { class, max } => {
                let value = self.word_or_number(class, number);
                let is_valid = number <= max || matches!(value, Metadata::Word(_));
                require(is_valid, OUT_OF_RANGE)?;
                value
            }
            FieldKind::NonNullNode if number == 0 => {
                return Err(Fault::new(format_args!("`{}` is `null`", rule.field.name())));
            }
            FieldKind::Flags(class) => {
                require(number <= u32::MAX.into(), OUT_OF_RANGE)?;
                self.debug_flags(class, number)
            }
            FieldKind::String | FieldKind::NonEmptyString => self.string_field(number)?,
            FieldKind::UnsignedOrNode => {
                let metadata = self.metadata_or_null(number)?;
                let size = metadata.as_value().and_then(|value| self.module.unsigned_value(value));
                size.map_or(metadata, |size| self.unsigned(size))
            }
            FieldKind::SignedOrNode if kind != DiKind::DISubrangeType => self.bound(number)?,
            _ => self.metadata_or_null(number)?,
        })
    }

    fn pointer_authentication(&mut self, node: &mut Node, bits: u32) -> Result {
        if bits == 0 {
            return Ok(());
        }
        let kind = DiKind::DIDerivedType;
        for (field, place) in PTRAUTH_FIELDS {
            let rule = kind.field(field).expect("a derived type has these fields");
            let number = (bits >> place.start) % (1 << place.len());
            let value = self.field_value(kind, rule, number.into())?;
            if value != Metadata::Int(0) {
                node.set_field(field, value);
            }
        }
        Ok(())
    }

    /// The fields that are not one operand each, or whose printing depends on another.
    fn packed_fields(
        &mut self,
        node: &mut Node,
        kind: DiKind,
        flags: u64,
        record: &mut Record,
    ) -> Result {
        let number_in = |field| node.field(field).and_then(|it| self.module.metadata_number(it));
        match kind {
            DiKind::DINamespace if flags & 1 != 0 => {
                node.set_field(DiField::ExportSymbols, Metadata::Bool(true));
            }
            DiKind::DILabel if flags & 1 != 0 => {
                node.set_field(DiField::IsArtificial, Metadata::Bool(true));
            }
            DiKind::DISubprogram => {
                let virtuality = number_in(DiField::SpFlags).or(number_in(DiField::Virtuality));
                if virtuality.unwrap_or(0) & 3 != 0 && node.field(DiField::VirtualIndex).is_none() {
                    node.set_field(DiField::VirtualIndex, Metadata::Int(0));
                }
            }
            DiKind::DIDerivedType => {
                self.pointer_authentication(node, narrow(record.or_zero())?)?
            }
            DiKind::DIFixedPointType => {
                let is_rational =
                    node.field(DiField::Kind) == Some(Metadata::Word(DiWord::Rational));
                for field in [DiField::Numerator, DiField::Denominator] {
                    let shape = record.number()?;
                    let words = record.take(shape >> 32)?;
                    let number = self.wide_field(words, shape & u64::from(u32::MAX), false)?;
                    if is_rational {
                        node.set_field(field, number);
                    }
                }
                for Operand { field, value } in
                    self.fields(NodeLayout::FixedPointPlace, 0, record)?
                {
                    node.set_field(field.expect("a layout has only fields"), value);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `[width, name, word...]`, or in old releases `[value, name]`
    fn enumerator(&mut self, node: &mut Node, flags: u64, record: &mut Record) -> Result {
        let is_unsigned = flags & 1 != 0;
        let is_wide = flags & 2 != 0;
        let first = record.number()?;
        node.set_field(DiField::Name, self.string_field(record.number()?)?);
        let value = if is_wide {
            self.wide_field(record.rest(), first, is_unsigned)?
        } else if is_unsigned {
            self.unsigned(rotated(first) as u64)
        } else {
            self.module.number_metadata(rotated(first).into())
        };
        node.set_field(DiField::Value, value);
        if is_unsigned {
            node.set_field(DiField::IsUnsigned, Metadata::Bool(true));
        }
        Ok(())
    }

    /// `[count, lowerBound]`, of which the count is metadata from version 1 on.
    fn old_subrange(&mut self, node: &mut Node, version: u64, record: &mut Record) -> Result {
        let count = match (version, record.number()?) {
            (0, count) => self.module.number_metadata((count as i64).into()),
            (_, count) => self.bound(count)?,
        };
        node.set_field(DiField::Count, count);
        let lower_bound = rotated(record.number()?);
        if lower_bound != 0 {
            node.set_field(DiField::LowerBound, self.module.number_metadata(lower_bound.into()));
        }
        Ok(())
    }

    /// `[tag, version, header, operand...]`
    fn generic_node(&mut self, node: &mut Node, record: &mut Record) -> Result {
        let rule = DiKind::GenericDINode.field(DiField::Tag).expect("a generic node has a tag");
        let tag = self.field_value(DiKind::GenericDINode, rule, record.number()?)?;
        node.set_field(DiField::Tag, tag);
        require(record.number()? == 0, "a `!GenericDINode` has an unknown version")?;
        if let header @ 1.. = record.or_zero() {
            node.set_field(DiField::Header, self.string_field(header)?);
        }
        if !record.is_empty() {
            let operands = self.tuple(record.rest())?;
            node.set_field(DiField::Operands, Metadata::Node(self.add_node(operands)));
        }
        Ok(())
    }

    #[inline(always)]
    fn string_field(&self, number: u64) -> Result<Metadata> {
        match self.metadata_or_null(number)? {
            Metadata::Null => Ok(Metadata::String(Symbol::EMPTY)),
            string @ Metadata::String(_) => Ok(string),
            _ => Err(Fault::new("a name in debug info is not a string")),
        }
    }

    /// Metadata that is printed as a bare number if it is an integer.
    fn bound(&mut self, number: u64) -> Result<Metadata> {
        let metadata = self.metadata_or_null(number)?;
        let bound = metadata.as_value().and_then(|value| self.module.signed_value(value));
        Ok(bound.map_or(metadata, |bound| self.module.number_metadata(bound.into())))
    }

    fn wide_field(&mut self, words: &[u64], width: u64, is_unsigned: bool) -> Result<Metadata> {
        require((1..=WIDEST_INT.into()).contains(&width), "a number has an impossible width")?;
        Ok(self.module.big_number_metadata(&cut_to_width(wide(words), width, !is_unsigned)))
    }
}

/// A number whose lowest bit says that the others are inverted.
fn rotated(operand: u64) -> i64 {
    let magnitude = (operand >> 1) as i64;
    if operand & 1 == 0 { magnitude } else { !magnitude }
}
