//! A bound's evidence, as it is written. Nothing here has been checked.

use super::ids::{AtomId, CaseId, EntryId, FactoringId, List, StepId, ValueId};
use serde::Deserialize;

/// An atom and its exponent.
pub type Power = (AtomId, u32);

#[derive(Deserialize)]
pub struct Term {
    pub coefficient: String,
    pub powers: Vec<Power>,
}

/// The claim that a written polynomial is the product of others.
#[derive(Deserialize)]
pub struct Factoring {
    pub whole: AtomId,
    pub parts: Vec<Power>,
}

/// A parameter that takes only this many values.
#[derive(Deserialize)]
pub struct Domain {
    pub parameter: AtomId,
    pub values: std::num::NonZeroU64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// A subtraction whose result is tested.
    Compare,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub struct Operation {
    pub op: Op,
    pub left: EntryId,
    pub right: EntryId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Function {
    Root(u32),
    Exp,
    Log,
    /// The size of the symmetric matrix, and the index. Its arguments are the upper triangle.
    Eigenvalue(u32, u32),
}

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct Call {
    pub function: Function,
    pub arguments: Vec<EntryId>,
}

/// Multiplies by a power of parts / whole, which is 1.
#[derive(Deserialize)]
pub struct Rewrite {
    pub factoring: FactoringId,
    pub power: String,
}

/// One of a number, a variable, and an operation on two earlier entries.
#[derive(Deserialize)]
pub struct Entry {
    pub number: Option<String>,
    pub variable: Option<AtomId>,
    /// What that variable is the result of, if it is not the program's own.
    pub call: Option<Call>,
    pub apply: Option<Operation>,
    /// The written polynomial that its sum is a multiple of.
    pub expands: Option<AtomId>,
    #[serde(default)]
    pub rewrites: Vec<Rewrite>,
    /// An earlier entry that it is equal to.
    pub same: Option<EntryId>,
}

/// An operation or a call on earlier values; or one of several, by the way in which a run entered a join.
#[derive(Deserialize)]
pub struct Set {
    pub op: Option<Op>,
    pub call: Option<Function>,
    pub join: Option<StepId>,
    pub of: Vec<ValueId>,
    /// The entries that it may be. They may be left out if it is free of parameters.
    pub members: Option<Vec<EntryId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Comparison {
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = ">=")]
    AtLeast,
    #[serde(rename = ">")]
    Greater,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Start,
    Join,
    /// Goes on by the member that a value is.
    Split,
    Answer,
    /// The run breaks an assumption or divides by zero.
    Excluded,
    /// Compares a value with 0. Its outcomes are 0 for false and 1 for true.
    #[serde(untagged)]
    Test(Comparison),
}

/// One way out of a step.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub struct Edge {
    pub step: StepId,
    pub outcome: usize,
}

#[derive(Deserialize)]
pub struct Step {
    pub kind: StepKind,
    pub from: Vec<Edge>,
    /// What is compared with 0, or split into its members.
    pub value: Option<ValueId>,
    /// It is inside an `assume`.
    #[serde(default)]
    pub assumed: bool,
}

impl Step {
    pub fn counted_value(&self) -> Option<ValueId> {
        self.value.filter(|_| !self.assumed)
    }
}

/// Splits a case of instances by a test of inputs.
#[derive(Clone, Copy, Deserialize)]
pub struct CaseSplit {
    pub test: StepId,
    /// The case in which it is false. The one in which it is true comes next.
    pub failing: CaseId,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Formula {
    A,
    B,
    C,
}

/// A way to replace a factor of a predicate by one of the same sign.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Logarithms,
    Roots,
    TwoTerms,
}

/// Which expressions in parameters alone become new parameters.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Calls,
    Products,
}

/// How to turn predicates that hold calls on parameters into cuts.
#[derive(Deserialize)]
pub struct Reading {
    pub formula: Formula,
    pub rewrites: Vec<Rule>,
    pub change: Option<Change>,
}

#[derive(Deserialize)]
pub struct Certificate {
    pub claims: super::claims::Claims,
    pub program_digest: String,
    /// `p` for each parameter, `i` for each input, `f` for each free call and `n` for each call on parameters.
    pub variables: String,
    #[serde(default)]
    pub domains: Vec<Domain>,
    pub polynomials: Vec<Vec<Term>>,
    pub factorings: Vec<Factoring>,
    pub circuit: Vec<Entry>,
    pub sets: Vec<Set>,
    pub steps: List<StepId, Step>,
    pub cases: List<CaseId, Option<CaseSplit>>,
    pub reading: Option<Reading>,
}
