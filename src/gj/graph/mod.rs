//! Hash-consed rational functions, with proven bounds on their degrees.
//!
//! A node is a rational number times a product of atoms with signed exponents. An atom is a polynomial
//! with integer coefficients: written out if it is small, and otherwise known only as a sum of two
//! products. Two nodes are one only if these forms are equal, so no merge rests on chance. Every
//! operation is kept with its reason, for the checker to replay.

mod arithmetic;
mod calls;
mod catalogue;
mod definite;
mod display;
mod expansion;
mod exponent;
mod polynomial;
mod product;
mod reads;
mod residues;
#[cfg(test)]
mod tests;

pub use calls::{Call, Function, Holds, Made};
pub use definite::Definite;
pub use display::Speller;
pub use exponent::Exponent;
pub use polynomial::Polynomial;
pub use product::Factor;
pub use reads::Reads;
pub use residues::{Extent, Residues};

use crate::numeric::{Integer, Natural, Operation, Rational};
use catalogue::{Catalogue, Heading};
use product::Product;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Ordering;

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
pub type IndexSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

macro_rules! typed_indices {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

typed_indices!(
    NodeId,
    /// The first atoms are the program's variables, in order. A polynomial names a variable by its atom.
    AtomId,
    /// A node without its rational factor. Predicates with one product are the same predicate.
    ProductId
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Arithmetic(Operation),
    /// A difference whose small factors are multiplied out, so that two spellings of a predicate meet.
    Compare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    DivisionByZero,
    TooManyBits,
}

/// `a · u + b · v`, for coprime `a` > 0 and `b`, and products with no negative exponent and no common atom.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    pub terms: [(Integer, ProductId); 2],
}

#[derive(Clone, Copy, Debug)]
enum Body {
    Written(u32),
    Sum(u32),
}

struct Atom {
    /// In the parameters: exact for a written atom, and an upper bound for a sum.
    degree: Natural,
    has_inputs: bool,
    holds: Holds,
    /// Its place among the calls, if it is the result of one.
    call: Option<u32>,
    body: Body,
}

/// What an operation used beyond adding exponents and taking out common factors.
#[derive(Clone, Debug, Default)]
pub struct Reason {
    /// The written polynomial that its sum is a multiple of.
    pub expanded: Option<AtomId>,
    /// Factorings, each with the number of times that its parts replace its whole.
    pub rewrites: Vec<(usize, Integer)>,
}

pub struct Applied {
    pub result: NodeId,
    pub reason: Option<Box<Reason>>,
}

/// One for each list that has no entry twice.
#[derive(Default)]
struct Catalogues {
    products: Catalogue,
    nodes: Catalogue,
    sums: Catalogue,
    operations: Catalogue,
}

/// The place of a rational number among the graph's coefficients.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CoefficientId(u32);

impl CoefficientId {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);
}

pub struct Graph {
    is_parameter: Vec<bool>,
    max_bits: u64,
    coefficients: IndexSet<Rational>,
    products: Vec<Product>,
    /// Those of all products, one after another.
    factors: Vec<Factor>,
    nodes: Vec<(CoefficientId, ProductId)>,
    atoms: Vec<Atom>,
    written: IndexMap<Polynomial, AtomId>,
    /// Each sum is this multiple of this atom.
    sums: Vec<(Sum, Integer, AtomId)>,
    /// Identities: a written atom equals a product of written atoms.
    factorings: IndexSet<(AtomId, ProductId)>,
    /// The same, by the written atom.
    parts: FxHashMap<AtomId, Vec<ProductId>>,
    /// From a written atom and a possible divisor to the factoring, if it divides.
    divisions: FxHashMap<(AtomId, AtomId), Option<usize>>,
    operations: Vec<((Op, NodeId, NodeId), Applied)>,
    catalogues: Catalogues,
    calls: IndexMap<Call, Made>,
    written_terms: usize,
    stored_factors: usize,
    work: u64,
}

impl AtomId {
    pub fn of_variable(variable: u32) -> Self {
        Self(variable)
    }
}

impl ProductId {
    /// The empty product, which constants have.
    pub const ONE: ProductId = ProductId(0);
}

impl Graph {
    pub fn new(is_parameter: Vec<bool>, max_bits: u64) -> Self {
        let variables = is_parameter.len();
        let mut graph = Self {
            is_parameter,
            max_bits,
            coefficients: [0u8, 1].map(Rational::from).into_iter().collect(),
            products: Vec::new(),
            factors: Vec::new(),
            nodes: Vec::new(),
            atoms: Vec::new(),
            written: IndexMap::default(),
            sums: Vec::new(),
            factorings: IndexSet::default(),
            parts: FxHashMap::default(),
            divisions: FxHashMap::default(),
            operations: Vec::new(),
            catalogues: Catalogues::default(),
            calls: IndexMap::default(),
            written_terms: 0,
            stored_factors: 0,
            work: 0,
        };
        graph.product(&[]);
        for variable in 0..variables {
            graph.written_atom(Polynomial::variable(variable));
        }
        graph
    }

    pub fn constant(&mut self, value: &Rational) -> NodeId {
        let coefficient = self.coefficient_id(value);
        self.node(coefficient, ProductId::ONE)
    }

    pub fn variable(&mut self, variable: usize) -> NodeId {
        let product = self.product(&[(AtomId(variable as u32), Exponent::ONE)]);
        self.node(CoefficientId::ONE, product)
    }

    fn coefficient_id(&mut self, value: &Rational) -> CoefficientId {
        let known = self.coefficients.get_index_of(value);
        CoefficientId(known.unwrap_or_else(|| self.coefficients.insert_full(value.clone()).0) as u32)
    }

    fn node(&mut self, coefficient: CoefficientId, product: ProductId) -> NodeId {
        let product = if coefficient == CoefficientId::ZERO { ProductId::ONE } else { product };
        let node = (coefficient, product);
        let heading = Heading::of(node, product.index());
        if let Some(place) = self.catalogues.nodes.find(heading, |place| self.nodes[place] == node) {
            return NodeId(place as u32);
        }
        self.catalogues.nodes.file(heading, self.nodes.len());
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn coefficient(&self, node: NodeId) -> &Rational {
        &self.coefficients[self.nodes[node.index()].0.0 as usize]
    }

    pub fn product_of(&self, node: NodeId) -> ProductId {
        self.nodes[node.index()].1
    }

    /// The sign of a node is this times the sign of its product.
    pub fn orientation(&self, node: NodeId) -> Ordering {
        self.coefficient(node).partial_cmp(&0u8).unwrap_or(Ordering::Equal)
    }

    pub fn as_constant(&self, node: NodeId) -> Option<&Rational> {
        (self.product_of(node) == ProductId::ONE).then(|| self.coefficient(node))
    }

    pub fn is_parameter(&self) -> &[bool] {
        &self.is_parameter
    }

    /// A variable is one of the program's, or the result of a call.
    pub fn as_variable(&self, atom: AtomId) -> Option<usize> {
        let is_variable = atom.index() < self.is_parameter.len() || self.atoms[atom.index()].call.is_some();
        is_variable.then_some(atom.index())
    }

    pub fn polynomial(&self, atom: AtomId) -> Option<&Polynomial> {
        let Body::Written(index) = self.atoms[atom.index()].body else { return None };
        self.written.get_index(index as usize).map(|(polynomial, _)| polynomial)
    }

    pub fn sum(&self, atom: AtomId) -> Option<&Sum> {
        let Body::Sum(index) = self.atoms[atom.index()].body else { return None };
        Some(&self.sums[index as usize].0)
    }

    pub fn factoring(&self, index: usize) -> (AtomId, ProductId) {
        self.factorings[index]
    }

    /// Products that `atom` was found to equal.
    pub fn known_parts(&self, atom: AtomId) -> &[ProductId] {
        self.parts.get(&atom).map_or(&[], Vec::as_slice)
    }

    /// Every operation so far, operands first.
    pub fn operations(&self) -> impl ExactSizeIterator<Item = (&(Op, NodeId, NodeId), &Applied)> {
        self.operations.iter().map(|(operation, applied)| (operation, applied))
    }

    /// The size that `--max-nodes` limits. Long products and polynomials count as several nodes.
    pub fn size(&self) -> usize {
        self.operations.len().max(self.nodes.len()).max((self.stored_factors + self.written_terms) / 8)
    }

    /// The steps done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
