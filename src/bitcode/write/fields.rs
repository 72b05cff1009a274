//! Where and how the fields of debug-info nodes stand in the records of one release.

use crate::bitcode::format::absent;
use crate::grammar::{
    Construct, DiField, DiKind, Encoding, FieldKind, FieldRule, NodeLayout, Release,
};
use crate::ir::{Metadata, Module, NodeKind, Operand, Value};

pub(super) struct Fields {
    /// The layout of each kind of node, by the index of the kind.
    layouts: Vec<Layout>,
    /// How many fields a `!DILocation` has.
    pub in_location: usize,
}

/// A row of `grammar/bitcode-nodes.tsv`, cut to one release and indexed by field.
pub(super) struct Layout {
    kind: DiKind,
    /// The flags of the first operand, without `distinct`.
    pub version: u64,
    /// The other operands of a node that has no fields.
    pub blank: Vec<u64>,
    slots: [Slot; DiField::ALL.len()],
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The index of its operand after the first, unless it has none to itself.
    pub position: Option<u8>,
    pub form: Form,
}

/// What the operand for a field holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Number,
    /// The number of a string, where an empty one counts as `null`.
    String,
    Metadata,
    /// Metadata, where a bare number stands for a constant.
    Constant,
    /// Metadata, where a bare number stands for an expression.
    Expression,
    /// The release reads the field, but its bitcode has no place for it.
    Lost,
}

/// Metadata that the graph has no node for. It is always in the module's block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Literal {
    Value(Value),
    /// A field that is written as a bare number, and held as an `i64` constant.
    Number(i64),
    /// The same, held as an expression.
    Expression(i64),
}

impl Fields {
    pub fn of(release: Release) -> Self {
        let of_location = DiKind::DILocation.fields().iter();
        Self {
            layouts: DiKind::ALL.iter().map(|&kind| Layout::of(kind, release)).collect(),
            in_location: of_location.filter(|rule| rule.releases.contains(release)).count(),
        }
    }

    /// `None` for a tuple.
    #[inline(always)]
    pub fn layout(&self, kind: NodeKind) -> Option<&Layout> {
        match kind {
            NodeKind::Debug(kind) => Some(&self.layouts[kind as usize]),
            NodeKind::Tuple => None,
        }
    }
}

impl Layout {
    fn of(kind: DiKind, release: Release) -> Self {
        let unplaced = Slot { position: None, form: Form::Lost };
        let mut layout =
            Self { kind, version: 0, blank: Vec::new(), slots: [unplaced; DiField::ALL.len()] };
        let rules = || kind.fields().iter().filter(|rule| rule.releases.contains(release));
        let rows = NodeLayout::ALL.iter().filter(|it| it.kind() == kind);
        let rows: Vec<_> = rows.filter(|row| row.releases().contains(release)).collect();
        for (position, names) in rows.iter().flat_map(|row| row.fields()).enumerate() {
            if let Some(rule) = rules().find(|rule| names.contains(&rule.field)) {
                layout.slots[rule.field as usize].position = Some(position as u8);
                layout.blank.resize(position, 0);
                let is_true = rule.field == DiField::IsDefinition;
                layout.blank.push(absent(kind, rule.field) | u64::from(is_true));
            }
        }
        for rule in rules() {
            let slot = &mut layout.slots[rule.field as usize];
            slot.form = form(kind, rule, release);
            if rule.field == DiField::DebugBaseAddress {
                slot.form = Form::Lost;
            }
            if slot.form == Form::Constant && rule.field == DiField::Size {
                layout.version |= if kind == DiKind::DICompositeType { 2 } else { 1 };
            }
        }
        layout.version |= rows.first().map_or(0, |row| row.version());
        layout
    }

    #[inline(always)]
    pub fn slot(&self, field: DiField) -> Slot {
        self.slots[field as usize]
    }

    /// Whether `operand` says something that the record has no place for.
    #[inline(always)]
    pub fn loses(&self, module: &Module, operand: Operand) -> bool {
        self.form(operand) == Some(Form::Lost) && !module.is_default_field(self.kind, operand)
    }

    /// Whether `operand` is an empty string that counts as `null`.
    #[inline(always)]
    pub fn is_null_string(&self, operand: Operand) -> bool {
        operand.value.as_string().is_some_and(|string| string.is_empty())
            && self.form(operand) == Some(Form::String)
    }

    /// The metadata that `operand` stands for, if it is a bare number where the record has metadata.
    #[inline(always)]
    pub fn literal(&self, module: &Module, operand: Operand) -> Option<Literal> {
        let number = || match operand.value {
            Metadata::Int(number) => Some(number.into()),
            other => module.metadata_number(other).map(|number| number as i64),
        };
        match self.form(operand)? {
            Form::Constant => number().map(Literal::Number),
            Form::Expression => number().map(Literal::Expression),
            _ => None,
        }
    }

    #[inline(always)]
    fn form(&self, operand: Operand) -> Option<Form> {
        Some(self.slot(operand.field?).form)
    }
}

fn form(kind: DiKind, rule: &FieldRule, release: Release) -> Form {
    let constant_in = |construct: Construct| {
        if construct.releases().contains(release) { Form::Constant } else { Form::Number }
    };
    match (rule.value, kind, rule.field) {
        (_, _, DiField::Source) if Encoding::EmptySource.releases().contains(release) => {
            Form::Metadata
        }
        (FieldKind::String | FieldKind::NonEmptyString, ..) => Form::String,
        (FieldKind::Node | FieldKind::NonNullNode | FieldKind::NodeList, ..) => Form::Metadata,
        (FieldKind::UnsignedOrNode, ..) => constant_in(Construct::SizeNode),
        (_, DiKind::DISubrange, DiField::Count) => constant_in(Construct::SubrangeCountNode),
        (_, DiKind::DISubrange, _) => constant_in(Construct::SubrangeBoundNode),
        (_, DiKind::DIGenericSubrange, _) => Form::Expression,
        (FieldKind::SignedOrNode, ..) => Form::Constant,
        _ => Form::Number,
    }
}
