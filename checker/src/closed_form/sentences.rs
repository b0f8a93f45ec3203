//! Says what a closed form that has passed its checks is a bound for, and under what.

use super::claims::{Algorithm, Argument, Claims, Loss, Sizes, Subject};
use crate::{Conclusion, Hypothesis};

pub fn conclude(subject: &Subject, claims: &Claims, conclusion: &mut Conclusion) {
    let (loss, pdim_upper) = (loss(subject), &claims.pdim_upper);
    let positions = supposed_once(conclusion, positions(subject));
    let (bounded, consequence) = match &subject.argument {
        Argument::Power { steps } | Argument::PowerDecell { steps } => (
            format!("the power method's proxy, after {steps} steps, of {loss}"),
            format!(
                " That bounds the fat-shattering dimension of the loss at every scale that is at least the proxy \
                 error, {}.",
                proxy_error(subject.sizes, *steps)
            ),
        ),
        Argument::Inertia { levels } => (
            format!("the inertia proxy, with {levels} levels, of {loss}"),
            format!(
                " That bounds the fat-shattering dimension of the loss at every scale above {}/{}.",
                subject.sizes.k,
                levels * 2u8
            ),
        ),
        _ => (loss.clone(), String::new()),
    };
    conclusion.prove(
        format!("The pseudo-dimension is at most {pdim_upper} for {bounded}.{consequence}"),
        &[positions],
    );
    if let Some(samples) = &claims.samples {
        let drawn = "The samples are independent, and the loss is clipped to the stated range.";
        let drawn = supposed_once(conclusion, drawn);
        let sampled = if matches!(subject.argument, Argument::Inertia { .. }) { loss } else { bounded };
        conclusion.prove(format!("{} This is for {sampled}.", samples.sentence()), &[positions, drawn]);
    }
    let proof =
        format!("The closed form for {}, a written proof in docs/reference/algorithms.md.", method(subject));
    if conclusion.trusted().all(|trusted| trusted != proof) {
        conclusion.trust(proof);
    }
}

/// k (d − k) / (k + 1) · (2q)^(2q) / (2q + 1)^(2q + 1), with the powers left as they are.
fn proxy_error(Sizes { d, k, .. }: Sizes, steps: u64) -> String {
    let (d, k, even) = (u128::from(d), u128::from(k), 2 * u128::from(steps));
    format!("{}/{} · {even}^{even}/{odd}^{odd}", k * (d - k), k + 1, odd = even + 1)
}

fn supposed_once(conclusion: &mut Conclusion, condition: &str) -> Hypothesis {
    let earlier = conclusion.hypotheses().find(|(_, known)| *known == condition).map(|(name, _)| name);
    earlier.unwrap_or_else(|| conclusion.suppose(condition))
}

fn loss(subject: &Subject) -> String {
    let Sizes { n, d, m, k, sparsity } = subject.sizes;
    let (sizes, weights) = (format!("n = {n}, d = {d}, m = {m}, k = {k}"), format!("sparsity = {sparsity}"));
    match (subject.loss, &subject.argument) {
        (_, Argument::Residual { cycles }) => {
            format!("multigrid's squared residual after {cycles} cycles, at n = {n}, m = {m}, {weights}")
        }
        (Loss::Returned, _) => {
            format!("the loss of the matrix that multisketch returns, at {sizes}, {weights}")
        }
        (Loss::Surrogate, _) => format!("the few-shot surrogate loss, at {sizes}, {weights}"),
        _ if subject.algorithm == Algorithm::Butterfly => {
            format!("SCW's loss with a butterfly sketch, at {sizes}")
        }
        _ => format!("SCW's loss with one sparse sketch, at {sizes}, {weights}"),
    }
}

fn positions(subject: &Subject) -> &'static str {
    match subject.argument {
        _ if subject.algorithm == Algorithm::Butterfly => {
            "The sketch is the first m rows of a butterfly network."
        }
        Argument::EigenvalueSum | Argument::Inertia { .. } => {
            "The weights have positions, fixed beforehand, that leave no row of a sketch empty."
        }
        _ => "The weights have any positions, fixed beforehand.",
    }
}

fn method(subject: &Subject) -> &'static str {
    match subject.argument {
        Argument::Power { .. } | Argument::PowerDecell { .. } => "the power method",
        Argument::Spectral => "the spectral test",
        Argument::EigenvalueSum => "the method eigenvalue-sum",
        Argument::Inertia { .. } => "the method inertia",
        Argument::Surrogate => "few-shot",
        Argument::Residual { .. } => "multigrid",
    }
}
