//! Says how a listing bounds tests that hold roots, exponentials, logarithms or eigenvalues of the parameters.

use super::finding::{Sentence, math, sentence};
use super::guarantees::{self, at_most, counted};
use crate::gj::analysis::{Change, Formula, Reading, Rewrite};
use crate::gj::bounds::Cuts;

/// The cuts of one instance, by what the formula measures of them.
pub fn cuts(Reading { formula, .. }: &Reading, cuts: &Cuts) -> Sentence {
    match *formula {
        Formula::A => guarantees::cuts(cuts),
        Formula::B => {
            sentence!["sums of exponentials with at most ", counted(&cuts.total_degree(), "zero"), " in all"]
        }
        Formula::C { exponentials, roots } => sentence![
            counted(&cuts.count(), "cut"),
            " of degree at most ",
            at_most(&cuts.degree()),
            ", each over at most ",
            at_most(&exponentials.into()),
            " exponentials or logarithms and ",
            counted(&roots.into(), "root")
        ],
    }
}

/// Whole sentences: what was done to the tests, which formula then counts, and what that cites.
pub fn steps(Reading { formula, rewrites, change }: &Reading) -> Vec<Sentence> {
    let rewritten = rewrites.iter().map(|rewrite| match rewrite {
        Rewrite::Logarithms => "Sums of logarithms are compared as products of their arguments.",
        Rewrite::Roots => "Products of roots are compared by their powers.",
        Rewrite::TwoTerms => "A test of two exponential terms compares their exponents.",
    });
    let changed = change.map(|change| match change {
        Change::Calls => "Each call on parameters alone becomes a new parameter, which only adds behaviours.",
        Change::Products => {
            "Each product in parameters alone becomes a new parameter, which only adds behaviours."
        }
    });
    let counting = match formula {
        Formula::A => "Formula A counts the regions of polynomials. A root or an eigenvalue multiplies the degree by its sheets."
            .into(),
        Formula::B => sentence![
            "Formula B counts the zeros: ",
            math("t", "t"),
            " exponentials, with coefficients of degree ",
            math("δ", r"\delta"),
            ", have fewer than ",
            math("t (δ + 1)", r"t(\delta + 1)"),
            "."
        ],
        Formula::C { .. } => "Formula C counts the solutions of Lagrange equations, with an unknown for each call.".into(),
    };
    let cited = format!(
        "It rests on {}. The reduction to that is proved in gjcheck's manual, and has had no outside referee.",
        formula.source()
    );
    rewritten.chain(changed).map(Sentence::from).chain([counting, cited.into()]).collect()
}
