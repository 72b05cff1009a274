//! Reading and editing one list of attributes. `llwright.Attributes` makes a mapping of it.

use llwright::diagnostic::{Diagnostic, Diagnostics};
use llwright::edit::{AttributeSet, Cursor, change_function_attributes, edit_attributes};
use llwright::grammar::AttributeKind;
use llwright::ir::{Argument, Attribute, Attributes, GlobalId, InstId, Module, ParamId};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString};

use crate::data;
use crate::failure::{Result, wrong_type};
use crate::handle::Handle;
use crate::text::Text;

/// The attributes in one place.
#[pyclass(module = "llwright._native", frozen)]
pub struct AttributeList {
    handle: Handle,
    holder: Holder,
}

/// What has a list of attributes.
#[derive(Clone, Copy)]
pub enum Holder {
    Global(GlobalId),
    Result(GlobalId),
    Parameter(GlobalId, ParamId),
    /// An instruction that is not a call has empty lists, which cannot be edited.
    Call(GlobalId, InstId, CallPart),
}

#[derive(Clone, Copy)]
pub enum CallPart {
    Whole,
    Result,
    Argument(usize),
}

/// The value that Python sees an attribute as having.
#[derive(IntoPyObject)]
enum Setting {
    Present(bool),
    Number(u64),
    Text(Text),
}

impl FromPyObject<'_, '_> for Setting {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Setting> {
        if object.is_instance_of::<PyBool>() {
            object.extract().map(Setting::Present)
        } else if object.is_instance_of::<PyInt>() {
            object.extract().map(Setting::Number)
        } else if object.is_instance_of::<PyString>() {
            object.extract().map(Setting::Text)
        } else {
            Err(wrong_type(&object, "True, an int or a str"))
        }
    }
}

#[pymethods]
impl AttributeList {
    /// Each name with its value.
    fn items(&self, py: Python) -> Result<Vec<(Text, Setting)>> {
        self.handle.read(py, |module| {
            module.attributes(self.holder.list(module)).filter_map(|it| entry(module, it)).collect()
        })
    }

    /// Adds an attribute, in place of any with this name.
    fn insert(&self, py: Python, name: Text, value: Setting) -> Result {
        self.handle.edit(py, |access| {
            let module = access.module_mut();
            let attribute = attribute(module, &name.0, value)?;
            self.holder.check(module, attribute)?;
            self.holder.change(module, |set| set.insert(attribute));
            // The attributes of an intrinsic that the text only calls would not be printed.
            if let Holder::Global(global) | Holder::Result(global) | Holder::Parameter(global, _) =
                self.holder
                && let Some(function) = module[global].function_mut()
            {
                function.undeclared = false;
            }
            Ok(())
        })
    }

    /// Removes the attributes with this name.
    fn remove(&self, py: Python, name: Text) -> Result {
        self.handle.edit(py, |access| {
            let module = access.module_mut();
            let is_named = |&it: &Attribute| entry(module, it).is_some_and(|(own, _)| own == name);
            let named =
                Vec::from_iter(module.attributes(self.holder.list(module)).filter(is_named));
            if !named.is_empty() {
                self.holder.change(module, |set| set.retain(|it| !named.contains(&it)));
            }
            Ok(())
        })
    }
}

impl AttributeList {
    /// The `llwright.Attributes` of `holder`, which is what `handle` names or a part of that.
    pub fn mapping<'py>(
        py: Python<'py>,
        handle: &Handle,
        holder: Holder,
    ) -> Result<Bound<'py, PyAny>> {
        let list = handle.look(py, |_| AttributeList { handle: handle.clone(), holder })?;
        Ok(data::instance(py, "Attributes", (list,))?)
    }
}

impl Holder {
    fn list(self, module: &Module) -> Attributes {
        match self {
            Holder::Global(global) => module[global].attributes,
            Holder::Result(function) => {
                module[function].function().map_or(Attributes::EMPTY, |it| it.result_attributes)
            }
            Holder::Parameter(function, param) => module.body(function)[param].attributes,
            Holder::Call(function, inst, part) => {
                let Some(call) = module.body(function)[inst].op.call() else {
                    return Attributes::EMPTY;
                };
                match part {
                    CallPart::Whole => module[call].attributes,
                    CallPart::Result => module[call].result_attributes,
                    CallPart::Argument(index) => module[module[call].argument_attributes][index],
                }
            }
        }
    }

    /// Refuses an attribute that never stands in such a place.
    fn check(self, module: &Module, attribute: Attribute) -> Result<(), Diagnostic> {
        let (place, takes): (_, fn(AttributeKind) -> bool) = match self {
            Holder::Call(function, inst, _) if module.body(function)[inst].op.call().is_none() => {
                let span = module.span(module.body(function)[inst].location);
                return Err(Diagnostic::error("only a call has attributes").at(span));
            }
            Holder::Global(global) if module[global].function().is_none() => {
                ("variable", |_| false)
            }
            Holder::Global(_) => ("function", AttributeKind::on_function),
            Holder::Call(_, _, CallPart::Whole) => ("call", AttributeKind::on_function),
            Holder::Result(_) | Holder::Call(_, _, CallPart::Result) => {
                ("result", AttributeKind::on_result)
            }
            Holder::Parameter(..) | Holder::Call(_, _, CallPart::Argument(_)) => {
                ("parameter", AttributeKind::on_parameter)
            }
        };
        match attribute.kind() {
            Some(kind) if !takes(kind) => Err(Diagnostic::error(format!(
                "`{}` is not an attribute of a {place}",
                kind.name()
            ))),
            _ => Ok(()),
        }
    }

    fn change(self, module: &mut Module, change: impl Fn(&mut AttributeSet)) {
        // The members of a group are spelled out, so that its other users keep theirs.
        let changed = |module: &mut Module| {
            let members = Vec::from_iter(module.attributes(self.list(module)));
            let list = module.list(&members);
            edit_attributes(module, list, &change)
        };
        match self {
            Holder::Global(global) => {
                change_function_attributes(module, [global], |_, set| change(set));
            }
            Holder::Result(function) => {
                let list = changed(module);
                module[function].function_mut().expect("it is a function").result_attributes = list;
            }
            Holder::Parameter(function, param) => {
                module.body_mut(function)[param].attributes = changed(module);
            }
            Holder::Call(function, inst, part) => {
                let list = changed(module);
                let mut call = module[module.body(function)[inst].op.call().expect("it is a call")];
                match part {
                    CallPart::Whole => call.attributes = list,
                    CallPart::Result => call.result_attributes = list,
                    CallPart::Argument(index) => {
                        call.argument_attributes =
                            module.edit_list(call.argument_attributes, |lists| lists[index] = list);
                    }
                }
                Cursor::new(module, function).change_call(inst, |old| *old = call);
            }
        }
    }
}

fn entry(module: &Module, attribute: Attribute) -> Option<(Text, Setting)> {
    let (kind, argument) = match attribute {
        Attribute::Keyword(kind, argument) => (kind, argument),
        Attribute::String(key, value) => {
            let value = Text::of(&module[value.unwrap_or_default()]);
            return Some((Text::of(&module[key]), Setting::Text(value)));
        }
        _ => return None,
    };
    let setting = match argument {
        Argument::None => Setting::Present(true),
        Argument::Int(number) => Setting::Number(number),
        _ => {
            let text = module.attribute_text(attribute);
            Setting::Text(Text::of(text.split_once('(')?.1.strip_suffix(')')?))
        }
    };
    Some((Text::of(kind.name()), setting))
}

/// The attribute whose [`entry`] is `name` and `setting`.
fn attribute(module: &mut Module, name: &[u8], setting: Setting) -> Result<Attribute, Diagnostics> {
    let is_keyword = AttributeKind::from_name(name).is_some();
    let word = String::from_utf8_lossy(name);
    match setting {
        Setting::Present(false) => Err(Diagnostic::error("an attribute cannot be `False`")
            .help("remove it with `del` or `pop`")
            .into()),
        // Some keywords, such as `nooutline`, were strings without a value in older releases.
        Setting::Text(Text(value)) if !is_keyword || value.is_empty() => {
            let value = if value.is_empty() { None } else { Some(module.symbol(value)) };
            Ok(Attribute::String(module.symbol(name), value))
        }
        _ if !is_keyword => Err(Diagnostic::error(format!("LLVM has no attribute `{word}`"))
            .help("the value of a string attribute is a `str`, which may be empty")
            .into()),
        Setting::Present(true) => module.parse_attribute(&word),
        Setting::Number(number) => module.parse_attribute(&format!("{word}({number})")),
        Setting::Text(Text(value)) => {
            module.parse_attribute(&format!("{word}({})", String::from_utf8_lossy(&value)))
        }
    }
}
