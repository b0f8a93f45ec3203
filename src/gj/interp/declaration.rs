//! A parameter or an input, with its sizes worked out.

use super::fault::Step;
use super::value::Value;
use crate::gj::lang::Role;
use crate::numeric::{Matrix, Rational};
use std::ops::Range;

/// A value for each of a program's real variables, in the order of their declarations.
pub type Point = Vec<Rational>;

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub role: Role,
    /// None for a scalar, one for a vector, two for a matrix, three for an array of matrices.
    pub sizes: Vec<usize>,
    pub symmetric: bool,
    /// The values that each entry may take; empty if it is any real.
    pub domain: Vec<Rational>,
    /// The position in a [`Point`] of its first variable.
    pub first: usize,
}

impl Declaration {
    /// An array is kept as the stack of its matrices.
    pub fn shape(&self) -> (usize, usize) {
        match self.sizes[..] {
            [layers, rows, cols] => (layers.saturating_mul(rows), cols),
            _ => (self.sizes.first().copied().unwrap_or(1), self.sizes.get(1).copied().unwrap_or(1)),
        }
    }

    /// Its positions in a [`Point`]. A symmetric matrix has one for each entry on or below the diagonal.
    pub fn variables(&self) -> Range<usize> {
        let (rows, cols) = self.shape();
        self.first..self.first + if self.symmetric { rows * (rows + 1) / 2 } else { rows * cols }
    }

    pub fn variable(&self, i: usize, j: usize) -> usize {
        let (low, high) = (i.min(j), i.max(j));
        self.first + if self.symmetric { high * (high + 1) / 2 + low } else { i * self.shape().1 + j }
    }

    /// The entry that a variable is, as the program would write it.
    pub fn entry_name(&self, variable: usize) -> String {
        let at = variable - self.first;
        match self.sizes[..] {
            [] => self.name.clone(),
            [_] => format!("{}[{at}]", self.name),
            _ if self.symmetric => {
                let high = ((8 * at + 1).isqrt() - 1) / 2;
                format!("{}[{}, {high}]", self.name, at - high * (high + 1) / 2)
            }
            [_, rows, cols] => {
                format!("{}[{}, {}, {}]", self.name, at / cols / rows, at / cols % rows, at % cols)
            }
            [_, cols, ..] => format!("{}[{}, {}]", self.name, at / cols, at % cols),
        }
    }

    /// Its value, given a scalar for each variable.
    pub fn value<S: Clone>(&self, mut scalar: impl FnMut(usize) -> Step<S>) -> Step<Value<S>> {
        if self.sizes.is_empty() {
            return scalar(self.first).map(Value::Scalar);
        }
        let (rows, cols) = self.shape();
        let entries = (0..rows * cols).map(|at| scalar(self.variable(at / cols, at % cols)));
        Ok(Matrix::new(rows, cols, entries.collect::<Step<_>>()?).into())
    }

    /// What the declaration assumes beyond its shape, as it would be written.
    pub fn restriction(&self) -> Option<String> {
        restriction(&self.name, self.symmetric, self.domain.iter())
    }
}

/// Reads `A symmetric in {0, 1}`. A declaration with neither has no restriction.
pub fn restriction(
    name: &str,
    symmetric: bool,
    domain: impl Iterator<Item = impl ToString>,
) -> Option<String> {
    let values: Vec<String> = domain.map(|value| value.to_string()).collect();
    let domain = if values.is_empty() { String::new() } else { format!(" in {{{}}}", values.join(", ")) };
    let shape = if symmetric { " symmetric" } else { "" };
    (symmetric || !values.is_empty()).then(|| format!("{name}{shape}{domain}"))
}
