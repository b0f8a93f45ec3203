//! Why a theorem holds: its rounds, and why each test has that many predicates.

use super::functions;
use super::statement::{formula, listed};
use crate::gj::sizes::{CountedTest, CutValue, Lemma, NamedLoop, Quote, Round, Size, ValueRule};
use crate::jobs::prove::Proved;
use crate::report::finding::{Sentence, code, sentence};

pub struct Reason {
    pub statement: Sentence,
    pub details: Vec<Reason>,
}

impl From<Sentence> for Reason {
    fn from(statement: Sentence) -> Self {
        Self { statement, details: Vec::new() }
    }
}

impl Proved {
    pub(in crate::report) fn reasons(&self) -> Vec<Reason> {
        let theorem = &self.proof.theorem;
        if theorem.rounds.is_empty() {
            return vec![Sentence::from("No parameter flows into a test or into the result.").into()];
        }
        let mut reasons =
            vec![sentence!["The tests depend on ", at_most(&theorem.parameters, "parameter"), "."].into()];
        reasons.splice(..0, functions::changes(theorem));
        reasons.extend(theorem.lemmas.iter().map(|(variable, lemma)| by_lemma(variable, *lemma).into()));
        if !theorem.carried.is_empty() {
            let degree = |(quote, degree): &(Quote, Size)| {
                sentence![value(quote), " has degree at most ", formula(degree), "."].into()
            };
            let details = theorem.carried.iter().map(degree).collect();
            reasons.push(Reason { statement: "In every pass of the loop that carries it:".into(), details });
        }
        if theorem.has_rounds() {
            let statement =
                "A run is split into rounds, each of which takes the outcomes of the earlier ones as known.";
            reasons.push(Sentence::from(statement).into());
            reasons.extend(theorem.rounds.iter().map(round));
        } else {
            let details = theorem.tests().map(test).collect();
            reasons.push(Reason {
                statement: "On one instance, a run can meet only these predicates.".into(),
                details,
            });
        }
        reasons.extend(theorem.tests().filter_map(|test| functions::cuts(test, theorem.formula)));
        reasons
    }
}

fn by_lemma(variable: &Quote, lemma: Lemma) -> Sentence {
    let reason = match lemma {
        Lemma::Elimination => {
            " undergoes Gaussian elimination, so each of its entries is a minor of the first matrix over a \
             leading minor. The product of the leading minors is a denominator on all passes."
        }
        Lemma::ConjugateGradients => {
            " is the direction of conjugate gradients for symmetric matrices. Each residual is orthogonal to the \
             earlier ones, so it solves a linear system in the moments of the first, and Cramer's rule \
             bounds its degree, and that of the direction, by a polynomial in the passes."
        }
        Lemma::GradedTable => {
            " is a table whose cells have grades, such as the length of an interval. A cell adds at most two \
             cells, of lower grades that together are no higher. By induction, its summands grow at most as the \
             square of its grade."
        }
    };
    sentence![value(variable), reason]
}

/// Reads `1 predicate` or `at most n predicates`.
pub(super) fn at_most(count: &Size, noun: &str) -> Sentence {
    match count.is_one() {
        true => format!("1 {noun}").into(),
        false => sentence!["at most ", formula(count), format!(" {noun}s")],
    }
}

/// Reads `best (line 9)` or `a (in larger, called on line 9)`.
pub(super) fn value(Quote { text, line, function }: &Quote) -> Sentence {
    match function {
        Some(function) => sentence![code(text), " (in ", code(function), format!(", line {line})")],
        None if *line == 0 => code(text),
        None => sentence![code(text), format!(" (line {line})")],
    }
}

fn loops(loops: &[NamedLoop]) -> Sentence {
    let over = listed(loops.iter().map(|named| value(&named.variable)));
    sentence![if loops.len() == 1 { "the loop over " } else { "the loops over " }, over]
}

fn round(round: &Round) -> Reason {
    let statement = match &round.each_pass_of[..] {
        [] => format!("One round begins on line {}:", round.line).into(),
        around => sentence![
            format!("A round begins on line {} in each pass of ", round.line),
            loops(around),
            ", which gives ",
            at_most(&round.count, "round"),
            ":"
        ],
    };
    Reason { statement, details: round.tests.iter().map(test).collect() }
}

pub(super) fn subject(test: &CountedTest) -> Sentence {
    match test.is_loss {
        true => "The test of the result against a threshold".into(),
        false => sentence!["The test ", value(&test.quote)],
    }
}

fn test(test: &CountedTest) -> Reason {
    let why = match test.cut.len() {
        0 => ", as no open choice decides its sides.",
        1 => ", as its sides are fixed by this value:",
        _ => ", as its sides are fixed by these values:",
    };
    let statement = sentence![
        subject(test),
        " has ",
        at_most(&test.predicates, "predicate"),
        " of degree at most ",
        formula(&test.predicate_degree),
        why
    ];
    Reason { statement, details: test.cut.iter().map(|cut| cut_value(cut).into()).collect() }
}

fn cut_value(cut: &CutValue) -> Sentence {
    let is = |what: &str| sentence![value(&cut.quote), format!(", which {what}")];
    let subject = match cut.rule {
        ValueRule::Pass => sentence!["the pass of the loop over ", value(&cut.quote)],
        ValueRule::Stop => sentence!["the pass that ended the loop over ", value(&cut.quote)],
        ValueRule::Reset => sentence!["the last pass, if any, on which ", value(&cut.quote), " restarted"],
        ValueRule::Boolean => is("is true or false"),
        ValueRule::Range => is("is an integer in a known range"),
        ValueRule::Made => is("is computed from values with few possibilities"),
        ValueRule::Copies => is("is only ever a copy of another value"),
        ValueRule::Entrywise => is("is computed from one entry of each operand"),
        ValueRule::Lattice => is("combines few values with small whole coefficients"),
        ValueRule::Monomials => is("is a short product of few values and their reciprocals"),
        ValueRule::Cells => is("is a matrix with few possibilities for each entry"),
    };
    let each = sentence![subject, ": ", at_most(&cut.values, "value")];
    match &cut.tabulated_over[..] {
        [] => sentence![each, "."],
        around => {
            sentence![each, " in each pass of ", loops(around), ", so ", formula(&cut.cost), " in all."]
        }
    }
}
