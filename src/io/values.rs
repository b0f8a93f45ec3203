//! Reads a `--values` object: a number, a list or a list of rows for each parameter and input.

use super::Input;
use crate::gj::interp::{Declaration, Point, SizedProgram};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Place, Refusal, Result, message, setting};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

/// A value, or the cause of its refusal.
type Parsed<T> = std::result::Result<T, String>;

/// Values for some of a program's declarations. Each obeys its declaration's shape, symmetry and domain.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values(Vec<Option<Vec<Rational>>>);

/// `file` is the name that messages give.
pub fn parse_point(file: &str, text: &str, program: &SizedProgram) -> Result<Point> {
    let values = Values::read(&Input::text(file, text), program)?;
    values.point(program, &Values::default()).map_err(|refusal| refusal.at(Place::file(file)))
}

impl Values {
    pub fn read(input: &Input, program: &SizedProgram) -> Result<Self> {
        let members = serde_json::from_str(&input.read_text()?)
            .map_err(|cause| input.refusal(format!("it is not a JSON object: {cause}")))?;
        Self::of(&members, program).map_err(|refusal| refusal.at(input.place()))
    }

    /// The refusal has no place yet.
    pub(super) fn of(Members(members): &Members, program: &SizedProgram) -> Result<Self> {
        let mut values = Self::default();
        for (name, value) in members {
            let Some(index) = program.declarations.iter().position(|declared| declared.name == *name) else {
                return Err(Refusal::input(format!("the program has no parameter or input `{name:.60}`"))
                    .with_help(message![setting("set"), " changes a constant"]));
            };
            if values.get(index).is_some() {
                return Err(Refusal::input(format!("`{name}` is given twice")));
            }
            let entries = numbers(&program.declarations[index], value);
            values.set(
                program,
                index,
                &entries.map_err(|cause| Refusal::input(format!("`{name}`: {cause}")))?,
            )?;
        }
        Ok(values)
    }

    /// Gives a declaration all its entries, by rows. The refusal has no place yet.
    pub(super) fn set(&mut self, program: &SizedProgram, index: usize, entries: &[Rational]) -> Result<()> {
        let declaration = &program.declarations[index];
        let named = |cause| Refusal::input(format!("`{}`: {cause}", declaration.name));
        self.0.resize(program.declarations.len(), None);
        self.0[index] = Some(variables(declaration, entries).map_err(named)?);
        Ok(())
    }

    /// The variables of the declaration at this index.
    pub fn get(&self, declaration: usize) -> Option<&[Rational]> {
        self.0.get(declaration)?.as_deref()
    }

    /// These values, with `fallback` for the others. The refusal has no place yet.
    pub fn point(&self, program: &SizedProgram, fallback: &Self) -> Result<Point> {
        let mut point = Vec::new();
        for (index, declaration) in program.declarations.iter().enumerate() {
            point.extend_from_slice(
                self.get(index).or(fallback.get(index)).ok_or_else(|| no_value(declaration))?,
            );
        }
        Ok(point)
    }
}

pub(super) fn no_value(declaration: &Declaration) -> Refusal {
    Refusal::input(format!("there is no value for `{}`", declaration.name))
}

/// An object's members in order. A map would keep only the last of two with one name.
pub(super) struct Members(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object that maps names to values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn numbers(declaration: &Declaration, value: &Value) -> Parsed<Vec<Rational>> {
    let (rows, cols) = declaration.shape();
    let entries = match declaration.sizes[..] {
        [layers, height, _] => entries_of_layers(value, layers, height, cols),
        _ => entries(value, rows, cols),
    };
    let entries = entries.ok_or_else(|| match declaration.sizes[..] {
        [] => "expected one number".to_string(),
        [_] => format!("expected a list of {rows} numbers"),
        [layers, height, _] => {
            format!("expected a list of {layers} matrices, each with {height} rows of {cols} numbers")
        }
        _ => format!("expected a list of {rows} rows, each of {cols} numbers"),
    })?;
    entries.into_iter().map(number).collect()
}

fn variables(declaration: &Declaration, entries: &[Rational]) -> Parsed<Vec<Rational>> {
    let cols = declaration.shape().1;
    let mut variables = vec![None; declaration.variables().len()];
    for (at, entry) in entries.iter().enumerate() {
        let (i, j) = (at / cols, at % cols);
        if !declaration.domain.is_empty() && !declaration.domain.contains(entry) {
            return Err(format!(
                "{entry} breaks the assumption `{}`",
                declaration.restriction().unwrap_or_default()
            ));
        }
        if *variables[declaration.variable(i, j) - declaration.first].get_or_insert(entry) != entry {
            return Err(format!(
                "entries [{i}, {j}] and [{j}, {i}] differ, which breaks the assumption of symmetry"
            ));
        }
    }
    Ok(variables.into_iter().flatten().cloned().collect())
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

fn entries_of_layers(value: &Value, layers: usize, rows: usize, cols: usize) -> Option<Vec<&Value>> {
    let given = value.as_array().filter(|given| given.len() == layers)?;
    Some(given.iter().map(|layer| entries(layer, rows, cols)).collect::<Option<Vec<_>>>()?.concat())
}

fn number(value: &Value) -> Parsed<Rational> {
    match value {
        Value::Number(number) => parse_exact(number.as_str()),
        Value::String(text) => parse_exact(text),
        _ => Err(format!("`{:.40}` is not a number", value.to_string())),
    }
}
