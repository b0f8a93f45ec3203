//! Keywords, in the few plain types that `gjcheck._given` reduces them to.

use gjcheck::binding::{Given, Keywords};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyList, PyString, PyTuple};

pub fn keywords(options: &Bound<PyDict>) -> PyResult<Keywords> {
    pairs(options).map(Keywords::new)
}

fn pairs(dictionary: &Bound<PyDict>) -> PyResult<Vec<(String, Given)>> {
    dictionary.iter().map(|(name, value)| Ok((name.extract()?, given(&value)?))).collect()
}

fn given(value: &Bound<PyAny>) -> PyResult<Given> {
    Ok(if value.is_instance_of::<PyBool>() {
        Given::Truth(value.extract()?)
    } else if value.is_instance_of::<PyString>() {
        Given::Word(value.extract()?)
    } else if value.is_instance_of::<PyTuple>() {
        let (name, bytes): (String, Bound<PyBytes>) = value.extract()?;
        Given::Content { name, bytes: bytes.as_bytes().to_vec() }
    } else if let Ok(list) = value.cast::<PyList>() {
        Given::List(list.iter().map(|item| given(&item)).collect::<PyResult<_>>()?)
    } else if let Ok(dictionary) = value.cast::<PyDict>() {
        Given::Pairs(pairs(dictionary)?)
    } else {
        Given::Path(value.extract()?)
    })
}
