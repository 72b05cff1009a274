//! `Node`, `MetadataOperand` and source locations.

use llwright::grammar::{DiField, DiKind};
use llwright::ir::{
    Attachment, GlobalId, List, Metadata, MetadataUse, MetadataUseId, Module, NodeId, NodeKind,
};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyMappingProxy};

use crate::data;
use crate::entity::Entity;
use crate::failure::Result;
use crate::handle::{Access, Handle};
use crate::text::Text;
use crate::values::Value;

/// A metadata node: a tuple, or a node of debug info.
#[pyclass(module = "llwright", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Node {
    pub handle: Handle,
    pub id: NodeId,
}

#[pymethods]
impl Node {
    /// `tuple`, or the name of a specialized node, such as `DILocation`.
    #[getter]
    fn kind(&self, py: Python) -> Result<&'static str> {
        self.handle.read(py, |module| match module[self.id].kind {
            NodeKind::Debug(kind) => kind.name(),
            _ => "tuple",
        })
    }

    /// Whether it is `distinct`.
    #[getter]
    fn is_distinct(&self, py: Python) -> Result<bool> {
        self.handle.read(py, |module| module[self.id].distinct)
    }

    /// The elements of a tuple or of a `DIExpression`.
    #[getter]
    fn operands(&self, py: Python) -> Result<Vec<Option<Item>>> {
        self.handle.look(py, |access| {
            let operands = access.module()[self.id].operands.iter();
            operands.filter(|it| it.field.is_none()).map(|it| item(access, it.value)).collect()
        })
    }

    /// The fields that are written in a node of debug info, by their name.
    #[getter]
    fn fields(&self, py: Python) -> Result<Entries<Option<Item>>> {
        self.handle.look(py, |access| {
            let operands = access.module()[self.id].operands.iter();
            let fields = operands
                .filter_map(|it| Some((Text::of(it.field?.name()), item(access, it.value))));
            Entries(fields.collect())
        })
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.handle.read(py, |module| self.text(module))
    }

    fn __repr__(&self, py: Python) -> String {
        self.handle.repr(py, |access| self.text(access.module()))
    }
}

impl Node {
    fn text(&self, module: &Module) -> String {
        let node = &module[self.id];
        let number = node.number().map(|number| format!("!{number} = ")).unwrap_or_default();
        let distinct = if node.distinct { "distinct " } else { "" };
        format!("{number}{distinct}{}", module.node_text(self.id))
    }
}

/// An argument of type `metadata`.
#[pyclass(module = "llwright", frozen, extends = Value)]
pub struct MetadataOperand {
    pub handle: Handle,
    pub function: GlobalId,
    pub id: MetadataUseId,
}

#[pymethods]
impl MetadataOperand {
    /// The node, string or value that it wraps; a list of values for a `DIArgList`.
    #[getter]
    fn value(&self, py: Python) -> Result<Option<Item>> {
        self.handle.look(py, |access| {
            let body = access.module().body(self.function);
            let wrapped = |value| Item::Handle(access.operand(self.function, value));
            match body[self.id] {
                MetadataUse::One(Metadata::Value(value)) => Some(wrapped(value)),
                MetadataUse::One(metadata) => item(access, metadata),
                _ => Some(Item::List(
                    body.wrapped_values(self.id).iter().copied().map(wrapped).collect(),
                )),
            }
        })
    }
}

/// An operand of a node, other than `null`.
#[derive(IntoPyObject)]
enum Item {
    Handle(Handle),
    Text(Text),
    Int(i128),
    Bool(bool),
    List(Vec<Item>),
}

fn item(access: &Access, metadata: Metadata) -> Option<Item> {
    let module = access.module();
    Some(match metadata {
        Metadata::Node(node) => Item::Handle(access.handle(Entity::Node(node))),
        Metadata::Value(value) => Item::Handle(access.constant(value)),
        Metadata::String(string) => Item::Text(Text::of(&module[string])),
        Metadata::Word(word) => Item::Text(Text::of(word.name())),
        Metadata::Bool(truth) => Item::Bool(truth),
        Metadata::Flags(flags) => {
            Item::List(module[flags].iter().filter_map(|&flag| item(access, flag)).collect())
        }
        _ => Item::Int(module.metadata_number(metadata)?),
    })
}

/// What Python gets as a read-only mapping. Assigning to a `dict` would seem to edit the module.
pub struct Entries<T>(pub Vec<(Text, T)>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Entries<T> {
    type Target = PyMappingProxy;
    type Output = Bound<'py, PyMappingProxy>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(PyMappingProxy::new(py, self.0.into_py_dict(py)?.as_mapping()))
    }
}

/// The nodes of `list` by their kind, and before them `location` as `dbg`.
pub fn attachments(
    access: &Access,
    location: Option<NodeId>,
    list: List<Attachment>,
) -> Entries<Handle> {
    let module = access.module();
    let location = location.map(|node| (Text::of("dbg"), node));
    let others = module[list].iter().map(|it| (Text::of(&module[it.kind]), it.node));
    let all = location.into_iter().chain(others);
    Entries(all.map(|(kind, node)| (kind, access.handle(Entity::Node(node)))).collect())
}

/// The fields of `llwright.SourceLocation`.
pub struct SourceLocation {
    file: Text,
    directory: Text,
    line: i128,
    column: i128,
}

impl SourceLocation {
    /// The place that the `!dbg` attachment `node` gives, if it names a file.
    pub fn of(module: &Module, node: NodeId) -> Option<SourceLocation> {
        let mut node = &module[node];
        if node.is(DiKind::DIGlobalVariableExpression) {
            node = &module[node.node_field(DiField::Var)?];
        }
        let scope = if node.is(DiKind::DILocation) {
            &module[node.node_field(DiField::Scope)?]
        } else {
            node
        };
        let file = &module[scope.node_field(DiField::File)?];
        let string = |field| {
            let symbol = file.field(field).and_then(Metadata::as_string);
            Text::of(&module[symbol.unwrap_or_default()])
        };
        let number =
            |field| node.field(field).and_then(|it| module.metadata_number(it)).unwrap_or(0);
        Some(SourceLocation {
            file: string(DiField::Filename),
            directory: string(DiField::Directory),
            line: number(DiField::Line),
            column: number(DiField::Column),
        })
    }
}

impl<'py> IntoPyObject<'py> for SourceLocation {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        data::instance(py, "SourceLocation", (self.file, self.directory, self.line, self.column))
    }
}
