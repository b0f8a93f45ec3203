//! The lemmas that were tried on instances.

use super::sizes_text;
use crate::sketching::algorithms::checks::{Check, InstanceKind, Lemma};
use crate::sketching::algorithms::{Algorithm, Method};
use crate::sketching::closed_form::Projection;

pub(super) fn text(checks: &[Check]) -> String {
    if checks.is_empty() {
        return "Nothing was tried on instances.\n".into();
    }
    let mut text = "ONLY TRIED, in exact arithmetic\n".to_string();
    for group in checks.chunk_by(|a, b| tried_at(a) == tried_at(b)) {
        text += &format!("  at {}\n", tried_at(&group[0]));
        text.extend(group.iter().map(|check| format!("    {:<62} {}\n", lemma(check), tally(check))));
    }
    text + &format!("  The instances: {}.\n", instance_kinds(checks))
}

pub fn tried_at(Check { lemma, program, is_smaller, .. }: &Check) -> String {
    let smaller = if *is_smaller { "a smaller size, " } else { "" };
    let whose = if lemma.is_two_sided() { "the returned matrix" } else { program.side.sketch_name() };
    let whose = (program.algorithm == Algorithm::Multisketch).then(|| format!(", for {whose}"));
    format!("{smaller}{}{}", sizes_text(program), whose.unwrap_or_default())
}

pub fn tally(Check { instances, violations, .. }: &Check) -> String {
    let failed = if violations.is_empty() { "" } else { "  FAILED" };
    format!("held on {} of {instances}{failed}", instances - violations.len() as u64)
}

pub fn instance_kinds(checks: &[Check]) -> String {
    let mut kinds: Vec<&str> = Vec::new();
    for kind in InstanceKind::CYCLE.iter().take(checks.first().map_or(0, |check| check.instances as usize)) {
        kinds.extend((!kinds.contains(&kind.name())).then(|| kind.name()));
    }
    kinds.join(", ")
}

pub fn lemma(check: &Check) -> &'static str {
    match (check.lemma, check.program.method) {
        (Lemma::Projection(Projection::Subsets), _) => "Lemma 1: the text projects onto the rows of SA",
        (Lemma::Projection(Projection::Decell), _) => {
            "Lemma 1, Decell's form: the text projects onto the rows of SA"
        }
        (Lemma::PowerMethod { .. }, _) => "Lemma 2: 0 ≤ proxy − loss ≤ the proxy error, to within 1e-30",
        (Lemma::SumCut { .. }, _) => "eigenvalue-sum: along a line, the cut has its degree",
        (Lemma::Inertia { .. }, _) => "inertia: 0 ≤ proxy − loss ≤ k/L, and a cut has its degree",
        (Lemma::Text, Method::Power { .. }) => "the text's answer flips at the directly computed proxy",
        (Lemma::Text, Method::Spectral) => "the spectral test's answer flips at the loss, to within 1e-30",
        (Lemma::Text, _) => "the text's answer flips at the directly computed loss",
    }
}
