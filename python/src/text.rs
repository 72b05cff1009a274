//! Names and strings, which are bytes to LLVM.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

/// Bytes that Python sees as a `str`. As in file names, those that are not UTF-8 are surrogate escapes.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Text(pub Vec<u8>);

impl Text {
    pub fn of(bytes: impl AsRef<[u8]>) -> Text {
        Text(bytes.as_ref().to_vec())
    }
}

impl<'py> IntoPyObject<'py> for Text {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(text) = str::from_utf8(&self.0) {
            return Ok(PyString::new(py, text));
        }
        let bytes = PyBytes::new(py, &self.0);
        PyString::from_encoded_object(&bytes, Some(c"utf-8"), Some(c"surrogateescape"))
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Text> {
        let bytes =
            object.cast::<PyString>()?.call_method1("encode", ("utf-8", "surrogateescape"))?;
        Ok(Text::of(bytes.cast::<PyBytes>()?.as_bytes()))
    }
}
