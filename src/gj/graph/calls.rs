//! Calls of functions that are not rational. The result of each is one more variable.
//!
//! The graph knows no identity between calls, such as log ab = log a + log b. So whatever it finds equal is
//! equal, but what it tells apart need not differ.

use super::{Atom, AtomId, Body, Graph, NodeId, Polynomial, ProductId, Reads};
use crate::gj::interp::Elementary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Root(u32),
    Exp,
    Log,
    /// Counted from the least. Its arguments are the upper triangle of a symmetric matrix, row by row.
    Eigenvalue {
        size: usize,
        index: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub function: Function,
    pub arguments: Box<[NodeId]>,
}

pub struct Made {
    pub atom: AtomId,
    pub result: NodeId,
    /// How many operations the graph had by then.
    pub operations_before: usize,
}

/// The calls that something holds. Each kind takes in those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    #[default]
    NoCall,
    /// On an instance these are just numbers.
    FreeCalls,
    CallsOnParameters,
}

impl From<Elementary> for Function {
    fn from(function: Elementary) -> Self {
        match function {
            Elementary::Root(index) => Self::Root(index),
            Elementary::Exp => Self::Exp,
            Elementary::Log => Self::Log,
        }
    }
}

impl Graph {
    /// The result has degree 1 if an argument may depend on a parameter, and otherwise degree 0.
    pub fn call(&mut self, function: Function, arguments: &[NodeId]) -> NodeId {
        self.work += 8 + arguments.len() as u64;
        let call = Call { function, arguments: arguments.into() };
        if let Some(made) = self.calls.get(&call) {
            return made.result;
        }
        let reads = (arguments.iter())
            .fold(Reads::default(), |all, &argument| all | self.reads(self.product_of(argument)));
        let atom = AtomId(self.atoms.len() as u32);
        self.atoms.push(Atom {
            degree: u8::from(reads.parameters).into(),
            has_inputs: reads.inputs,
            holds: if reads.parameters { Holds::CallsOnParameters } else { Holds::FreeCalls },
            call: Some(self.calls.len() as u32),
            body: Body::Written(self.written.len() as u32),
        });
        self.written.insert(Polynomial::variable(atom.index()), atom);
        self.stored_factors += 8 + arguments.len();
        let result = self.variable(atom.index());
        self.calls.insert(call, Made { atom, result, operations_before: self.operations.len() });
        result
    }

    /// Every call so far, arguments first.
    pub fn calls(&self) -> impl ExactSizeIterator<Item = (&Call, &Made)> {
        self.calls.iter()
    }

    /// The place among [`Self::calls`] of the one whose result this variable is, and that call.
    pub fn call_of(&self, variable: usize) -> Option<(usize, &Call)> {
        let place = self.atoms[variable].call? as usize;
        self.calls.get_index(place).map(|(call, _)| (place, call))
    }

    pub fn holds(&self, product: ProductId) -> Holds {
        self.factors(product).iter().map(|(atom, _)| self.atoms[atom.index()].holds).max().unwrap_or_default()
    }

    /// For each number up to that of the last variable, calls included, whether it may vary with the parameters.
    pub fn varying(&self) -> impl Iterator<Item = bool> {
        let end = self.calls.last().map_or(self.is_parameter.len(), |(_, made)| made.atom.index() + 1);
        self.atoms[..end].iter().map(|atom| atom.degree != 0u8)
    }
}
