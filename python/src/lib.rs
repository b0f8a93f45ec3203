//! `gjcheck._native`: hands keywords to the job layer, and its results back. The package's Python files wrap it.

#![cfg(feature = "extension")]

mod given;
mod waiting;

use given::keywords;
use gjcheck::binding::{self, Column};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};
use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};
use waiting::{raised, wait_for};

/// A job's result. Each form of it is made when it is asked for.
#[pyclass(frozen)]
struct Answer(Arc<Mutex<binding::Answer>>);

impl Answer {
    fn new(answer: binding::Answer) -> Self {
        Self(Arc::new(Mutex::new(answer)))
    }
}

#[pymethods]
impl Answer {
    fn render(&self, py: Python, form: &str) -> PyResult<Option<String>> {
        let (answer, form) = (self.0.clone(), form.to_owned());
        wait_for(py, None, move |_, _| answer.lock().unwrap_or_else(PoisonError::into_inner).render(&form))
    }
}

#[pyfunction]
fn call(py: Python, command: String, options: &Bound<PyDict>) -> PyResult<Answer> {
    let keywords = keywords(options)?;
    wait_for(py, None, move |hooks, _| binding::call(&command, keywords, hooks)).map(Answer::new)
}

/// `ask` puts a question to every block, by `answer_for_block`.
#[pyfunction]
fn fit_blocks(py: Python, ask: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Answer> {
    let keywords = keywords(options)?;
    wait_for(py, Some(ask), move |hooks, ask| binding::fit_blocks(ask, keywords, hooks)).map(Answer::new)
}

#[pyfunction]
fn answer_for_block(py: Python, block: PyBuffer<f64>, question: String) -> PyResult<String> {
    let block = floats(py, &block)?;
    wait_for(py, None, move |_, _| binding::answer_for_block(block, &question))
}

/// Each column is an array of 64-bit floats, or a list of strings.
#[pyfunction]
fn frame_as_csv(py: Python, header: Option<Vec<String>>, columns: Vec<Bound<PyAny>>) -> PyResult<Vec<u8>> {
    let column = |cells: &Bound<PyAny>| match cells.is_instance_of::<PyList>() {
        true => cells.extract().map(Column::Words),
        false => PyBuffer::<f64>::get(cells)?.to_vec(py).map(Column::Floats),
    };
    let columns = columns.iter().map(column).collect::<PyResult<Vec<_>>>()?;
    wait_for(py, None, move |_, _| binding::frame_as_csv(header.as_deref(), &columns)).map(String::into_bytes)
}

/// A model of `oavi fit` or `oavi classify`, parsed once.
#[pyclass(frozen)]
struct Model(Arc<binding::OpenModel>);

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Self> {
        py.detach(|| binding::OpenModel::parse(text)).map(Arc::new).map(Self).map_err(raised)
    }

    /// By rows, as 64-bit floats: the scores if `scores`, and else the features.
    fn apply<'py>(
        &self,
        py: Python<'py>,
        points: PyBuffer<f64>,
        scores: bool,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (model, points) = (self.0.clone(), floats(py, &points)?);
        let values = wait_for(
            py,
            None,
            move |_, _| if scores { model.scores(points) } else { model.features(points) },
        )?;
        PyByteArray::new_with(py, size_of_val(&values[..]), |bytes| {
            bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(bytes, x)| *bytes = x.to_ne_bytes());
            Ok(())
        })
    }
}

fn floats(py: Python, matrix: &PyBuffer<f64>) -> PyResult<binding::Floats> {
    Ok(binding::Floats { shape: matrix.shape().to_vec(), entries: matrix.to_vec(py)? })
}

/// Runs the command with these words, the first of which is its name, and returns its exit status.
#[pyfunction]
fn command_line(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| gjcheck::command_line_of(words))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Answer>()?;
    module.add_class::<Model>()?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(fit_blocks, module)?)?;
    module.add_function(wrap_pyfunction!(answer_for_block, module)?)?;
    module.add_function(wrap_pyfunction!(frame_as_csv, module)?)?;
    module.add_function(wrap_pyfunction!(command_line, module)?)
}
