//! Reads a `--values` object: a number, a list or a list of rows for each parameter and input.

use crate::gj::interp::{Declaration, Point, SizedProgram};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Refusal, Result};
use serde_json::{Map, Value};

type Read<T> = std::result::Result<T, String>;

/// `file` is the name that messages give.
pub fn parse_point(file: &str, text: &str, program: &SizedProgram) -> Result<Point> {
    let read = || -> Read<Point> {
        let values: Map<String, Value> = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        let is_declared = |name: &String| program.declarations.iter().any(|declared| declared.name == *name);
        if let Some(name) = values.keys().find(|name| !is_declared(name)) {
            return Err(format!("the program has no parameter or input `{name}`; --set changes a constant"));
        }
        let mut point = Vec::new();
        for declaration in &program.declarations {
            let name = &declaration.name;
            let value = values.get(name).ok_or_else(|| format!("there is no value for `{name}`"))?;
            point.extend(variables(declaration, value).map_err(|cause| format!("`{name}`: {cause}"))?);
        }
        Ok(point)
    };
    read().map_err(|cause| Refusal::input(format!("{file}: {cause}")))
}

fn variables(declaration: &Declaration, value: &Value) -> Read<Vec<Rational>> {
    let (rows, cols) = declaration.shape();
    let entries = entries(value, rows, cols).ok_or_else(|| match declaration.sizes.len() {
        0 => "expected one number".to_string(),
        1 => format!("expected a list of {rows} numbers"),
        _ => format!("expected a list of {rows} rows, each of {cols} numbers"),
    })?;
    let mut variables = vec![None; declaration.variables().len()];
    for (at, entry) in entries.into_iter().enumerate() {
        let (i, j, entry) = (at / cols, at % cols, number(entry)?);
        if !declaration.domain.is_empty() && !declaration.domain.contains(&entry) {
            return Err(format!(
                "{entry} breaks the assumption `{}`",
                declaration.restriction().unwrap_or_default()
            ));
        }
        if *variables[declaration.variable(i, j) - declaration.first].get_or_insert_with(|| entry.clone())
            != entry
        {
            return Err(format!(
                "entries [{i}, {j}] and [{j}, {i}] differ, which breaks the assumption of symmetry"
            ));
        }
    }
    Ok(variables.into_iter().flatten().collect())
}

/// The entries by rows, if the shape fits. A single row or column may be a plain list.
fn entries(value: &Value, rows: usize, cols: usize) -> Option<Vec<&Value>> {
    let Value::Array(items) = value else { return (rows * cols == 1).then(|| vec![value]) };
    if !items.iter().any(Value::is_array) {
        return (items.len() == rows * cols && rows.min(cols) <= 1).then(|| items.iter().collect());
    }
    let given: Vec<&Vec<Value>> = items.iter().map(Value::as_array).collect::<Option<_>>()?;
    (given.len() == rows && given.iter().all(|row| row.len() == cols))
        .then(|| given.into_iter().flatten().collect())
}

fn number(value: &Value) -> Read<Rational> {
    match value {
        Value::Number(number) => parse_exact(number.as_str()),
        Value::String(text) => parse_exact(text),
        _ => Err(format!("`{:.40}` is not a number", value.to_string())),
    }
}
