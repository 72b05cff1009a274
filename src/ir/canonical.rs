//! Whether two values, attribute lists or nodes are the same, however they are spelled.
//!
//! The graph keeps spellings apart: `zeroinitializer` and `<i32 0, i32 0>` have different ids. This
//! file gives each thing a *form* without its spelling, and one [`Class`] to all things of one form.
//! It joins what LLVM joins when it reads a module, except that it folds no constant expression.

use super::{
    Argument, Attribute, Attributes, Captures, Constant, ConstantId, ConstantKind, GlobalId,
    HashMap, IndexMap, List, Memory, Metadata, Module, Node, NodeId, NodeKind, Operand, Set, Type,
    TypeId, Value,
};
use crate::grammar::{
    AttributeKind, Capture, DiField, DiKind, MemoryAccess, MemoryLocation, UnwindTable,
};

impl Module {
    /// Whether two operands of one function are the same value, however they are spelled.
    ///
    /// Constant expressions are not folded, so `add (i8 1, i8 1)` is not the same as `2`.
    ///
    /// ```
    /// let text = "@a = global <2 x i8> <i8 1, i8 1>\n@b = global <2 x i8> splat (i8 1)";
    /// let module = llwright::parse(llwright::diagnostic::Source::new("in.ll", text))?;
    /// let values: Vec<_> = module.globals().flat_map(|global| module[global].operands()).collect();
    /// assert!(values[0] != values[1] && module.same_value(values[0], values[1]));
    /// # Ok::<(), llwright::diagnostic::Diagnostics>(())
    /// ```
    #[must_use]
    pub fn same_value(&self, left: Value, right: Value) -> bool {
        if left == right {
            return true;
        }
        let mut canonical = Canonical::default();
        canonical.value(self, left) == canonical.value(self, right)
    }

    /// Whether two lists hold the same attributes, in any order and through any groups.
    #[must_use]
    pub fn same_attributes(&self, left: Attributes, right: Attributes) -> bool {
        left == right || self.attribute_forms(left) == self.attribute_forms(right)
    }

    /// Whether LLVM would make one node of these two: neither is `distinct`, and they hold the same
    /// things. Fields count in any order, and not at all if they repeat their default.
    #[must_use]
    pub fn same_node(&self, left: NodeId, right: NodeId) -> bool {
        if left == right {
            return true;
        }
        let mut canonical = Canonical::default();
        canonical.node(self, left) == canonical.node(self, right)
    }
}

/// A number that exactly the same things share. It means nothing to another [`Canonical`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Class(usize);

/// Sorts the values and the metadata of one module into classes. It reads each thing once, so keep
/// it for many questions, but not beyond an edit of a node.
#[derive(Default)]
pub(crate) struct Canonical {
    /// The class of a form is its index here, unless the form belongs to a cycle of nodes.
    forms: IndexMap<Form, Class>,
    values: HashMap<Value, Class>,
    nodes: HashMap<NodeId, Class>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    /// A global or a local value.
    Named(Value),
    /// A constant whose operands have been taken out of its kind and replaced by their classes.
    Constant(Constant, Vec<Class>),
    /// An array of `i8` that is not all zeros.
    Bytes(TypeId, Vec<u8>),
    /// A vector whose lanes are all the same.
    Splat(TypeId, Class),
    /// Metadata that has only one spelling.
    Metadata(Metadata),
    Number(i128),
    Node(NodeKind, Vec<(Option<DiField>, Class)>),
    /// A node that is the same only as itself.
    Distinct(NodeId),
}

impl Canonical {
    /// Makes `global` count as the same value as `other`. Call it before asking about either.
    pub fn identify(&mut self, global: GlobalId, other: GlobalId) {
        let class = self.class_of(Form::Named(other.into()));
        self.values.insert(global.into(), class);
    }

    /// The class of an operand.
    pub fn value(&mut self, module: &Module, value: Value) -> Class {
        if let Some(&known) = self.values.get(&value) {
            return known;
        }
        let form = match value {
            Value::Constant(constant) => self.constant_form(module, constant),
            _ => Form::Named(value),
        };
        let class = self.class_of(form);
        self.values.insert(value, class);
        class
    }

    /// The class of an operand of a node.
    pub fn metadata(&mut self, module: &Module, metadata: Metadata) -> Class {
        match (metadata, module.metadata_number(metadata)) {
            (Metadata::Node(node), _) => self.node(module, node),
            (Metadata::Value(value), _) => self.value(module, value),
            (_, Some(number)) => self.class_of(Form::Number(number)),
            (_, None) => self.class_of(Form::Metadata(metadata)),
        }
    }

    /// The class of a node. As in LLVM, two separate cycles of nodes are never the same.
    pub fn node(&mut self, module: &Module, root: NodeId) -> Class {
        // Each entry is a node whose operands are being classified, and how many are done.
        let mut path = Vec::new();
        self.enter_node(module, root, &mut path);
        while let Some((node, done)) = path.last_mut() {
            let node = *node;
            let Some(operand) = module[node].operands.get(*done) else {
                path.pop();
                self.finish_node(module, node);
                continue;
            };
            *done += 1;
            if let Metadata::Node(part) = operand.value {
                self.enter_node(module, part, &mut path);
            }
        }
        self.nodes[&root]
    }

    /// The constant of the same class that `llvm-dis` would print, so that the same values get
    /// equal ids and equal text. Equal lanes become a `splat` only if `splats` is set.
    pub fn respell(&mut self, module: &mut Module, value: Value, splats: bool) -> Value {
        let class = self.value(module, value);
        self.spell(module, class, splats)
    }

    fn class_of(&mut self, form: Form) -> Class {
        let fresh = Class(self.forms.len());
        *self.forms.entry(form).or_insert(fresh)
    }

    fn form_of(&self, class: Class) -> &Form {
        self.forms.get_index(class.0).expect("a class is the index of its form").0
    }

    fn constant_form(&mut self, module: &Module, constant: ConstantId) -> Form {
        use ConstantKind as Kind;
        let Constant { ty, mut kind } = module[constant];
        let operands = module.constant_operands(constant);
        let mut operands: Vec<_> = operands.map(|operand| self.value(module, operand)).collect();
        match &mut kind {
            Kind::Aggregate(_) | Kind::Splat(_) => {
                return self.aggregate_form(module, ty, operands);
            }
            Kind::Bytes(bytes) if module[*bytes].iter().any(|&byte| byte != 0) => {
                return Form::Bytes(ty, module[*bytes].to_vec());
            }
            Kind::Zero | Kind::Bytes(_) => kind = Kind::zero_of(module[ty]),
            Kind::Float { bits, .. } => kind = Kind::float(module[ty], *bits),
            Kind::Expr(expr) => expr.operands = List::EMPTY,
            Kind::PtrAuth(list) => {
                // The operands after the pointer and the key default to zero.
                while operands.len() > 2 && self.is_zero(module, operands[operands.len() - 1]) {
                    operands.pop();
                }
                *list = List::EMPTY;
            }
            Kind::BlockAddress { function, .. }
            | Kind::DsoLocalEquivalent(function)
            | Kind::NoCfi(function) => {
                if let Form::Named(Value::Global(same)) = *self.form_of(operands[0]) {
                    *function = same;
                }
            }
            _ => {}
        }
        Form::Constant(Constant { ty, kind }, operands)
    }

    /// `elements` are all that there are, or the one lane of a `splat`.
    fn aggregate_form(&self, module: &Module, ty: TypeId, elements: Vec<Class>) -> Form {
        let constant = |kind, operands| Form::Constant(Constant { ty, kind }, operands);
        if elements.iter().all(|&element| self.is_zero(module, element)) {
            return constant(ConstantKind::Zero, Vec::new());
        }
        for kind in [ConstantKind::Undef, ConstantKind::Poison] {
            if elements.iter().all(|&element| self.kind_of(element) == Some(kind)) {
                return constant(kind, Vec::new());
            }
        }
        let byte = |&element: &Class| match self.kind_of(element)? {
            ConstantKind::Int(byte) => Some(byte as u8),
            _ => None,
        };
        match module[ty] {
            Type::Array { element, .. }
                if module.literal_width(element) == Some(8)
                    && let Some(bytes) = elements.iter().map(byte).collect() =>
            {
                Form::Bytes(ty, bytes)
            }
            Type::Vector { .. } if elements.iter().all(|&lane| lane == elements[0]) => {
                Form::Splat(ty, elements[0])
            }
            _ => constant(ConstantKind::Aggregate(List::EMPTY), elements),
        }
    }

    fn kind_of(&self, class: Class) -> Option<ConstantKind> {
        match self.form_of(class) {
            Form::Constant(constant, _) => Some(constant.kind),
            _ => None,
        }
    }

    fn is_zero(&self, module: &Module, class: Class) -> bool {
        matches!(
            self.form_of(class),
            Form::Constant(constant, _) if constant.kind == ConstantKind::zero_of(module[constant.ty])
        )
    }

    fn spell(&self, module: &mut Module, class: Class, splats: bool) -> Value {
        match *self.form_of(class) {
            Form::Named(value) => value,
            Form::Bytes(ty, ref bytes) => {
                let bytes = module.symbol(bytes);
                module.constant(ty, ConstantKind::Bytes(bytes))
            }
            Form::Splat(ty, lane) => {
                let lane = self.spell(module, lane, splats);
                match module[ty] {
                    Type::Vector { length, scalable: false, .. } if !splats => {
                        module.aggregate(ty, &vec![lane; length as usize])
                    }
                    _ => module.constant(ty, ConstantKind::Splat(lane)),
                }
            }
            Form::Constant(constant, ref operands) => {
                let operands: Vec<_> =
                    operands.iter().map(|&operand| self.spell(module, operand, splats)).collect();
                module.constant_with_operands(constant, &operands)
            }
            _ => unreachable!("only values are respelled"),
        }
    }

    /// Gives a new node a class of its own, which is what a cycle that leads back to it will see.
    fn enter_node(&mut self, module: &Module, node: NodeId, path: &mut Vec<(NodeId, usize)>) {
        if let Some(&class) = self.nodes.get(&node) {
            if class == OPEN {
                let own = self.class_of(Form::Distinct(node));
                self.nodes.insert(node, own);
            }
        } else if module[node].distinct {
            let own = self.class_of(Form::Distinct(node));
            self.nodes.insert(node, own);
        } else {
            self.nodes.insert(node, OPEN);
            path.push((node, 0));
        }
    }

    fn finish_node(&mut self, module: &Module, id: NodeId) {
        let node = &module[id];
        if module.holds_itself(id) {
            return;
        }
        let mut operands = Vec::with_capacity(node.operands.len());
        for operand in module.significant_operands(node) {
            let class = match operand.value {
                Metadata::Node(part) => self.nodes[&part],
                other => self.metadata(module, other),
            };
            operands.push((operand.field, class));
        }
        let form = Form::Node(node.kind, operands);
        if self.nodes[&id] == OPEN {
            let class = self.class_of(form);
            self.nodes.insert(id, class);
        } else {
            // The rest of its cycle has already been told its class, so its copies join that one.
            self.forms.insert(form, self.nodes[&id]);
        }
    }
}

/// Stands for the class of a node whose operands are still being classified.
const OPEN: Class = Class(usize::MAX);

/// An attribute without its spelling.
#[derive(PartialEq, Eq)]
enum AttributeForm {
    Plain(Attribute),
    /// The words of `allockind`, sorted. The module may have no symbol for them.
    AllocKind(Vec<u8>),
}

impl Module {
    /// The same attributes, sorted and without groups, so that the same lists get equal ids.
    pub(crate) fn canonical_attributes(&mut self, list: Attributes) -> Attributes {
        let forms = self.attribute_forms(list);
        let spell = |form| match form {
            AttributeForm::Plain(attribute) => attribute,
            AttributeForm::AllocKind(words) => {
                Attribute::Keyword(AttributeKind::Allockind, Argument::String(self.symbol(words)))
            }
        };
        let attributes: Vec<_> = forms.into_iter().map(spell).collect();
        self.list(&attributes)
    }

    fn attribute_forms(&self, list: Attributes) -> Vec<AttributeForm> {
        // Of two with one keyword or key the later holds, so it must come first.
        let mut attributes: Vec<_> = self.attributes(list).collect();
        attributes.reverse();
        attributes.sort_by_key(|&attribute| self.attribute_rank(attribute));
        attributes.dedup_by_key(|&mut attribute| self.attribute_rank(attribute));
        let form = |attribute| match attribute {
            Attribute::Keyword(AttributeKind::Allockind, Argument::String(words)) => {
                let mut words: Vec<_> = self[words].split(|&byte| byte == b',').collect();
                words.sort_unstable();
                words.dedup();
                AttributeForm::AllocKind(words.join(&b','))
            }
            Attribute::Keyword(kind, argument) => {
                AttributeForm::Plain(Attribute::Keyword(kind, canonical_argument(kind, argument)))
            }
            Attribute::String(key, Some(value)) if value.is_empty() => {
                AttributeForm::Plain(Attribute::String(key, None))
            }
            _ => AttributeForm::Plain(attribute),
        };
        attributes.into_iter().map(form).collect()
    }

    /// Whether `node` is one of its own operands, which makes it distinct to LLVM.
    pub(crate) fn holds_itself(&self, node: NodeId) -> bool {
        self[node].values().any(|value| value == Metadata::Node(node))
    }

    /// The operands of `node` in a fixed order, without the fields that repeat their default.
    pub(crate) fn significant_operands(&self, node: &Node) -> Vec<Operand> {
        let mut operands = node.operands.to_vec();
        if let NodeKind::Debug(kind) = node.kind {
            operands.retain(|&operand| !self.is_default_field(kind, operand));
            operands.sort_by_key(|operand| operand.field);
        }
        operands
    }

    /// Whether a debug-info node of `kind` would mean the same without this field.
    pub(crate) fn is_default_field(&self, kind: DiKind, Operand { field, value }: Operand) -> bool {
        use DiField as F;
        let Some(field) = field else { return false };
        if let Some(default) = kind.field(field).and_then(|rule| rule.default) {
            return self.metadata_number(value) == Some(default.into());
        }
        match field {
            _ if value == Metadata::Null => true,
            // In these fields, zero or an empty string differs from no value.
            F::Count | F::LowerBound | F::UpperBound | F::Stride | F::Bias | F::Rank => false,
            F::DwarfAddressSpace | F::CoroSuspendIdx | F::EnumKind | F::Source => false,
            _ => {
                value.as_string().is_some_and(|string| string.is_empty())
                    || self.metadata_number(value) == Some(0)
            }
        }
    }

    /// Whether `value` holds a constant expression, which LLVM may fold to another spelling.
    pub(crate) fn has_expression(&self, value: Value) -> bool {
        value.as_constant().is_some_and(|constant| {
            matches!(self[constant].kind, ConstantKind::Expr(_))
                || self.constant_operands(constant).any(|operand| self.has_expression(operand))
        })
    }
}

fn canonical_argument(kind: AttributeKind, argument: Argument) -> Argument {
    match argument {
        Argument::UnwindTable(UnwindTable::Async) => Argument::None,
        Argument::Ints(least, None) if kind == AttributeKind::VscaleRange => {
            Argument::Ints(least, Some(least))
        }
        Argument::Memory(written) => {
            let accesses = MemoryLocation::ALL.iter().map(|&it| (it, written.access(it)));
            Argument::Memory(Memory::new(written.default.unwrap_or(MemoryAccess::None), accesses))
        }
        Argument::Captures(written) => {
            let other = without_implied_captures(written.other);
            let result = without_implied_captures(written.result);
            let repeats = written.result.is_empty() || result == other;
            Argument::Captures(Captures {
                other,
                result: if repeats { Set::EMPTY } else { result },
            })
        }
        _ => argument,
    }
}

fn without_implied_captures(mut parts: Set<Capture>) -> Set<Capture> {
    if parts.is_empty() {
        return parts.with(Capture::None);
    }
    if parts.contains(Capture::Address) {
        parts = parts.without(Capture::AddressIsNull);
    }
    if parts.contains(Capture::Provenance) {
        parts = parts.without(Capture::ReadProvenance);
    }
    parts
}
