//! Keywords, in the few plain types that `gjcheck._given` reduces them to.

use gjcheck::binding::{Given, Keywords};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyString, PyTuple};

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
        let (name, parts): (String, Vec<PyBuffer<u8>>) = value.extract()?;
        Given::Content { name, bytes: joined(value.py(), &parts)? }
    } else if let Ok(list) = value.cast::<PyList>() {
        Given::List(list.iter().map(|item| given(&item)).collect::<PyResult<_>>()?)
    } else if let Ok(dictionary) = value.cast::<PyDict>() {
        Given::Pairs(pairs(dictionary)?)
    } else {
        Given::Path(value.extract()?)
    })
}

/// The job keeps a copy, since Python may change an array while the job runs.
fn joined(py: Python, parts: &[PyBuffer<u8>]) -> PyResult<Vec<u8>> {
    let (mut bytes, mut start) = (vec![0; parts.iter().map(|part| part.len_bytes()).sum()], 0);
    for part in parts {
        part.copy_to_slice(py, &mut bytes[start..][..part.len_bytes()])?;
        start += part.len_bytes();
    }
    Ok(bytes)
}
