//! What the analysis proves, and why. Every size in it is bounded.

use super::functions::{Calls, Formula, Rewrite};
use super::size::Size;
use crate::gj::lang::Measure;
use serde::Serialize;

/// It holds for all natural values of the letters, on runs that end without an error.
#[derive(Clone, Debug)]
pub struct Theorem {
    /// The constants that are left open, in the order of the source.
    pub letters: Vec<String>,
    /// n: the parameters that a test may depend on.
    pub parameters: Size,
    /// Expressions in the parameters that stand for parameters themselves. n counts them.
    pub new_parameters: Vec<NewParameter>,
    /// What counts the patterns of a round.
    pub formula: Formula,
    /// Δ: the degree of every predicate. Where it holds calls, it is the weight that [`CountedTest`] describes.
    pub predicate_degree: Size,
    /// P: the predicates that one instance can meet, without rounds.
    pub predicates: Option<Size>,
    /// What the dimension rests on, in the order of the text. Empty if no test is counted.
    pub rounds: Vec<Round>,
    /// At least the pseudo-dimension: 2 n Σ R_j ⌊log₂(22 d_j c_j R)⌋, for the `count` R_j, `cut_degree`
    /// d_j and `cuts` c_j of each of `rounds`, and R = Σ R_j. Formula C puts 1 for d_j, and adds
    /// Σ R_j (r² + 2 L ⌊log₂ 4d_j⌋ + 2 r ⌊log₂ 4Ld_j⌋), with each round's r = nq and L = 2n (1 + q + ρ).
    pub dimension: Size,
    pub claims: Vec<ClaimForAllSizes>,
    /// The variables that are bounded by more than an induction on the pass.
    pub lemmas: Vec<(Quote, Lemma)>,
    /// The degrees of the variables that loops carry into tests. They explain the proof, and are no part of it.
    pub carried: Vec<(Quote, Size)>,
}

impl Theorem {
    /// Whether runs are split at all. If not, `rounds` holds at most the whole run, once.
    pub fn has_rounds(&self) -> bool {
        self.rounds.len() > 1 || self.rounds.iter().any(|round| !round.each_pass_of.is_empty())
    }

    /// Whether every test is taken as it is written, and compares rational functions of the declared parameters.
    pub fn is_rational(&self) -> bool {
        self.formula == Formula::Polynomials
            && self.new_parameters.is_empty()
            && self.tests().all(|test| test.rewrites.is_empty())
    }

    pub fn tests(&self) -> impl Iterator<Item = &CountedTest> {
        self.rounds.iter().flat_map(|round| &round.tests)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct NewParameter {
    #[serde(flatten)]
    pub quote: Quote,
    /// The parameter is 1 over the quoted value.
    pub is_reciprocal: bool,
}

/// A stretch of the text, each visit to which is one round. Its measures take the outcomes of all
/// earlier rounds as known.
#[derive(Clone, Debug, Serialize)]
pub struct Round {
    /// The line on which it begins.
    pub line: usize,
    /// It is visited once in each pass of these loops, outermost first.
    pub each_pass_of: Vec<NamedLoop>,
    /// How many visits a run makes at most.
    pub count: Size,
    pub predicate_degree: Size,
    pub predicates: Size,
    /// The cuts of the parameter space that its predicates make, and their degree.
    pub cuts: Size,
    pub cut_degree: Size,
    #[serde(skip_serializing_if = "Calls::is_none")]
    pub calls: Calls,
    #[serde(skip)]
    pub tests: Vec<CountedTest>,
}

/// A piece of the program, as its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Quote {
    /// A variable's name, or a short expression.
    pub text: String,
    /// The line of the user's text. Library code belongs to the line that called it.
    pub line: usize,
    /// The function that `text` stands in, if any.
    pub function: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NamedLoop {
    /// Its variable.
    #[serde(flatten)]
    pub variable: Quote,
    pub passes: Size,
}

/// A test that a parameter flows into.
#[derive(Clone, Debug, Serialize)]
pub struct CountedTest {
    #[serde(flatten)]
    pub quote: Quote,
    /// It is the comparison of the returned loss with a threshold, which the text does not show.
    pub is_loss: bool,
    /// What replaced its operands before the rest was measured, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rewrites: Vec<Rewrite>,
    /// An exponential or a logarithm has degree 1, and a root or an eigenvalue has its weight. The degrees of
    /// their arguments are covered too.
    pub predicate_degree: Size,
    /// The product of the costs in `cut`.
    pub predicates: Size,
    /// An equality makes two cuts of the parameter space for each predicate, and any other test one.
    pub is_equality: bool,
    /// Whether a parameter may stand in a denominator, which doubles the degree of those cuts.
    pub divides: bool,
    #[serde(skip_serializing_if = "Calls::is_none")]
    pub calls: Calls,
    /// The cuts of the parameter space that its predicates and the guards of their calls make.
    pub cuts: Size,
    /// Their degree with its sheets, their number of zeros under formula B, or the d of formula C.
    pub cut_degree: Size,
    /// Values from which its operands can be recomputed without the parameters.
    pub cut: Vec<CutValue>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CutValue {
    #[serde(flatten)]
    pub quote: Quote,
    pub rule: ValueRule,
    /// How many values it can have.
    pub values: Size,
    /// It is needed on every pass of these loops, outermost first.
    pub tabulated_over: Vec<NamedLoop>,
    /// `values` to the power of the product of those loops' passes.
    pub cost: Size,
}

/// What a loop was recognised as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lemma {
    Elimination,
    ConjugateGradients,
    GradedTable,
}

/// Why a value is one of few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueRule {
    /// It is true or false.
    Boolean,
    /// It is the pass that the loop of this variable is in.
    Pass,
    /// It is the pass at which the loop of this variable ended.
    Stop,
    /// It is the last pass on which this running value restarted, or none.
    Reset,
    /// It is an integer in a known range.
    Range,
    /// It is made from a few other values.
    Made,
    /// It is a copy of one of few values.
    Copies,
    /// Each entry is made from one entry of each operand.
    Entrywise,
    /// It is a combination of few values, with small whole coefficients.
    Lattice,
    /// It is a short product of few values and their reciprocals.
    Monomials,
    /// It is a matrix, each entry of which is one of few values.
    Cells,
}

#[derive(Clone, Debug)]
pub struct ClaimForAllSizes {
    pub line: usize,
    pub measure: Measure,
    /// The bound as it is written.
    pub bound: String,
    /// Whether a formula meets it wherever every letter is at least 1. If not, nothing is said of it.
    pub is_proved: bool,
}
