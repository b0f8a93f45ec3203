//! The built-in statements, true and false.

mod algorithms;
mod analyser;
mod cuts;
mod enclosures;
mod ideals;
mod interpreters;
mod irrational;
mod library;
mod lower_bounds;
mod patterns;
mod projection;
mod regions;
mod sketching;
mod theorems;

use super::case::{Case, Stop, Verdict};
use super::draw::Draw;
use super::search::{Effort, Tally, search};
use crate::refusal::Result;
use crate::sketching::algorithms::Algorithm::{Amg, Butterfly, Fewshot, Multisketch, Scw};
use algorithms::decides_its_loss;

#[derive(Debug, serde::Serialize)]
pub struct Statement {
    pub id: &'static str,
    /// False for a published statement that is known to fail as it stands.
    #[serde(rename = "true")]
    pub is_true: bool,
    pub says: &'static str,
    /// What the two sides of its inequality are, if it has one.
    #[serde(skip)]
    pub sides: Option<[&'static str; 2]>,
    #[serde(skip)]
    pub(super) judge: fn(&mut Case) -> Verdict,
}

const fn stands(id: &'static str, judge: fn(&mut Case) -> Verdict, says: &'static str) -> Statement {
    Statement { id, says, is_true: true, sides: None, judge }
}

const fn falls(id: &'static str, judge: fn(&mut Case) -> Verdict, says: &'static str) -> Statement {
    Statement { is_true: false, ..stands(id, judge, says) }
}

pub static STATEMENTS: &[Statement] = &[
    stands("projection", projection::both_forms, "Lemma 1: both forms give the projector onto the row space"),
    stands("power-method", sketching::power_method, "Lemma 2: 0 ≤ proxy loss − loss ≤ proxy_error")
        .between("proxy loss − loss", "proxy_error"),
    stands("spectral", sketching::spectral, "the spectral test decides whether SCW's loss reaches r"),
    stands(
        "eigenvalue-sum",
        |case| regions::one_cut(case, false),
        "SCW's one cut has degree at most 2k C(m, k)",
    ),
    stands(
        "returned",
        |case| regions::one_cut(case, true),
        "that of multisketch's matrix has degree at most 4k C(m, k)",
    ),
    stands("inertia", regions::inertia, "0 ≤ inertia proxy − loss ≤ k/L, and its cuts have degree 2m, or 4m")
        .between("proxy − loss", "k/L"),
    stands("safeguard", sketching::safeguard, "stacking rows under a sketch never raises the loss")
        .between("loss with more rows", "loss"),
    stands(
        "lower-bound",
        lower_bounds::families,
        "the two lower-bound families have losses 0 or 1, and 0 or 1/k",
    ),
    stands(
        "sign-patterns",
        patterns::within_the_bound,
        "a program's answers on s instances form at most B(s) patterns",
    )
    .between("patterns", "B(s)"),
    stands(
        "cuts",
        cuts::within_the_formula,
        "tests of products of linear forms, counted exactly, form at most B(1) patterns",
    )
    .between("patterns", "B(1)"),
    stands(
        "analyser",
        analyser::agrees_with_its_twin,
        "the analyser's measures agree with those of its slow twin",
    )
    .between("predicates met", "upper"),
    stands(
        "all-sizes",
        theorems::cover_their_runs,
        "no formula of `prove` is below what runs reach, and its certificate verifies",
    ),
    stands(
        "interpreters",
        interpreters::agree,
        "the checker's interpreter and gjcheck's give the same results",
    ),
    stands(
        "enclosures",
        enclosures::hold_the_exact_values,
        "intervals are narrow, and hold what exact arithmetic gives",
    ),
    stands("irrational-runs", irrational::runs_agree, "the checker's enclosure of a result meets gjcheck's"),
    stands(
        "ties",
        irrational::ties_are_never_guessed,
        "a run that decides a tie, or a near one, decides it rightly",
    ),
    stands(
        "related-values",
        irrational::related_values_refute_nothing,
        "an identity such as log ab = log a + log b refutes no claim",
    ),
    stands(
        "irrational-bounds",
        irrational::within_the_listed_bound,
        "with roots and exponentials, patterns and shattered sets obey the listed bound",
    )
    .between("patterns", "B(s)"),
    stands("irrational-theorems", irrational::within_the_theorem, "they also obey the theorem for all sizes")
        .between("patterns", "B(s)"),
    stands(
        "theorem-7",
        ideals::theorem_7,
        "each border term vanishes approximately, or provably cannot over O",
    )
    .between("a witness's error", "ψ"),
    stands("theorem-10", ideals::theorem_10, "on [0, 1]ⁿ, |G| + |O| ≤ C(D + n, D) if τ ≥ (3/2)^D")
        .between("|G| + |O|", "C(D + n, D)"),
    stands("scw", |case| decides_its_loss(case, Scw), "SCW's programs decide its loss"),
    stands("butterfly", |case| decides_its_loss(case, Butterfly), "the butterfly program decides its loss"),
    stands(
        "multisketch",
        |case| decides_its_loss(case, Multisketch),
        "the multisketch program decides each loss",
    ),
    stands("fewshot", |case| decides_its_loss(case, Fewshot), "the few-shot program decides its surrogate"),
    stands("amg", |case| decides_its_loss(case, Amg), "the multigrid program decides its residual"),
    falls(
        "radius-tau",
        ideals::radius_tau,
        "with the constraint ‖c‖₁ ≤ τ, every generator has norm at most τ",
    ),
    falls("theorem-10-symmetric", ideals::theorem_10_symmetric, "Theorem 10's size bound holds on [−1, 1]ⁿ"),
    falls(
        "theorem-7-any-terms",
        ideals::theorem_7_any_terms,
        "no polynomial led by a term of O vanishes approximately",
    ),
    falls(
        "margin-sqrt-k",
        lower_bounds::margin_sqrt_k,
        "the rank-k lower-bound family has a loss gap of 1/√k",
    ),
    falls("float-rank", projection::float_rank, "Csanky's rank test gives the same answer in floating point"),
];

impl Statement {
    const fn between(self, left: &'static str, right: &'static str) -> Self {
        Self { sides: Some([left, right]), ..self }
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        STATEMENTS.iter().find(|statement| statement.id.eq_ignore_ascii_case(id))
    }

    /// `tried` is told of each batch of cases.
    pub fn hunt(&self, effort: &Effort, tried: &dyn Fn(u64) -> Result<()>) -> Result<Tally> {
        search(&self.judge, effort, tried)
    }

    /// The reason and the instance, if the case that these bytes draw violates the statement.
    pub fn violation(&self, tape: &[u8]) -> Option<String> {
        let Err(Stop::Violated(reason)) = (self.judge)(&mut Case::new(Draw::replay(tape))) else {
            return None;
        };
        let mut case = Case::to_show(tape);
        let _ = (self.judge)(&mut case);
        Some(format!("{reason}\n{:#}", serde_json::Value::from(case.shown)))
    }
}
