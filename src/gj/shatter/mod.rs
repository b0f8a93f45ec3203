//! Lower bounds: sets of instances on which the parameters give every pattern of answers.

mod cells;
mod runner;
mod search;
mod tangent;
mod variation;

pub use search::{Goal, Searched, search};

use crate::gj::interp::SizedProgram;
use crate::gj::lang::Role;
use crate::numeric::Rational;

/// A set of s instances comes with 2^s parameter points.
pub const LARGEST_SET: u64 = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShatteredSet {
    /// The inputs of each instance, in the order of their declarations, and then any threshold.
    pub instances: Vec<Vec<Rational>>,
    /// At `points[p]`, the answer on instance i is bit i of p. There are none without instances.
    pub points: Vec<Vec<Rational>>,
    /// The program returns a loss, and the answer is whether that reaches the instance's threshold.
    pub has_thresholds: bool,
}

/// For each of the program's variables, its role and its place among the variables of that role.
pub fn places(program: &SizedProgram) -> Vec<(Role, usize)> {
    let (mut parameters, mut inputs) = (0.., 0..);
    let roles = program.declarations.iter().flat_map(|declared| declared.variables().map(|_| declared.role));
    let place = |role| if role == Role::Parameter { parameters.next() } else { inputs.next() };
    roles.clone().zip(roles.filter_map(place)).collect()
}
