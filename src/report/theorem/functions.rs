//! What a theorem's proof does about roots, eigenvalues, exponentials and logarithms.

use super::reasons::{Reason, at_most, subject, value};
use super::statement::{formula, listed};
use crate::gj::sizes::{Calls, CountedTest, Formula, NewParameter, Rewrite, Theorem};
use crate::report::finding::{Sentence, code, math, sentence};

/// Reads `formula B, for …, which rests on Rolle's theorem`.
pub fn basis(theorem: &Theorem) -> Sentence {
    let scope = match theorem.formula {
        Formula::Polynomials => "polynomials",
        Formula::Sheets => "polynomials, roots and eigenvalues",
        Formula::Zeros => "sums of exponentials in one parameter",
        Formula::Chain => "exponentials and logarithms",
    };
    let (letter, cited) = (theorem.formula.letter(), theorem.formula.cites());
    format!(
        "The bound is by formula {letter}, for {scope}. It rests on {cited}, and on proofs of gjcheck's own."
    )
    .into()
}

pub fn changes(theorem: &Theorem) -> Option<Reason> {
    let named = |NewParameter { quote, is_reciprocal }: &NewParameter| {
        sentence![if *is_reciprocal { "the reciprocal of " } else { "" }, value(quote)]
    };
    let verb = match theorem.new_parameters.len() {
        0 => return None,
        1 => " holds no input, and is taken",
        _ => " hold no input, and each is taken",
    };
    let all = listed(theorem.new_parameters.iter().map(named));
    Some(
        sentence![
            "A change of parameter: ",
            all,
            verb,
            " as a parameter of its own. That only adds behaviours."
        ]
        .into(),
    )
}

/// How the predicates of a test become cuts, unless they are rational as they are written.
pub fn cuts(test: &CountedTest, by: Formula) -> Option<Reason> {
    if test.rewrites.is_empty() && test.calls.is_none() {
        return None;
    }
    let mut rewrites = test.rewrites.clone();
    rewrites.dedup();
    let mut details: Vec<Reason> = rewrites.into_iter().map(|rewrite| rewritten(rewrite).into()).collect();
    if !test.calls.is_none() {
        details.push(sentence!["Under one predicate lie ", calls(&test.calls), "."].into());
    }
    let measure = match by {
        Formula::Zeros if !test.calls.exponentials.is_zero() => {
            sentence![", and a cut has ", at_most(&test.cut_degree, "zero")]
        }
        Formula::Chain => {
            sentence![
                ", guards included. These and the equations of the calls have degree at most ",
                formula(&test.cut_degree)
            ]
        }
        _ if test.calls.is_none() => sentence![" of degree at most ", formula(&test.cut_degree)],
        _ => {
            sentence![", guards included, of degree at most ", formula(&test.cut_degree), " over all sheets"]
        }
    };
    Some(Reason {
        statement: sentence![subject(test), " makes ", at_most(&test.cuts, "cut"), measure, ":"],
        details,
    })
}

fn calls(calls: &Calls) -> Sentence {
    let exponentials =
        sentence![at_most(&calls.exponentials, "call"), " of ", code("exp"), " or ", code("log")];
    let kinds = [
        (&calls.exponentials, exponentials),
        (&calls.roots, at_most(&calls.roots, "root")),
        (&calls.eigenvalues, at_most(&calls.eigenvalues, "eigenvalue")),
    ];
    listed(kinds.into_iter().filter(|(count, _)| !count.is_zero()).map(|(_, told)| told))
}

fn rewritten(rewrite: Rewrite) -> Sentence {
    match rewrite {
        Rewrite::Monotone => {
            "Functions that are strictly monotone or constant are taken off its sides.".into()
        }
        Rewrite::MovedTerm => "A term is moved to the other side.".into(),
        Rewrite::TwoTerms => sentence![
            "Each side is ",
            math("A exp(u)", "A e^u"),
            " for a factor that holds no parameter, so the signs of the factors decide, or else the values ",
            math("u + log |A|", r"u + \log |A|"),
            " do."
        ],
        Rewrite::Products => {
            "The exponentials of its sides are compared, which turns sums of logarithms into products.".into()
        }
    }
}
