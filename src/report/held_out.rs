//! What instances that were held out certify, as findings.

use super::digits::{rounded, rounded_up, unrounded};
use super::finding::{Finding, Sentence, Standing, math, sentence};
use crate::gj::bounds::Accuracy;
use crate::numeric::Rational;
use malachite::base::rounding_modes::RoundingMode;

/// The bound on the expected loss, and any certified gain over `rival`. They hold together.
pub fn findings(
    loss_upper: f64,
    gain_lower: Option<f64>,
    rival: &str,
    accuracy: &Accuracy,
    hypotheses: &[Sentence],
) -> Vec<Finding> {
    let shared = [clipping(accuracy), luck("those held out", accuracy)];
    let given = || hypotheses.iter().chain(&shared).cloned();
    let standing = if loss_upper < accuracy.high { Standing::Proved } else { Standing::Vacuous };
    let loss = Finding::new(standing, format!("The expected loss is at most {}", rounded_up(loss_upper)));
    let gain = gain_lower.map(|gain| {
        Finding::new(Standing::Proved, format!("It is at least {} below that of {rival}", rounded_down(gain)))
    });
    std::iter::once(loss).chain(gain).map(|finding| finding.under(given())).collect()
}

pub fn clipping(accuracy: &Accuracy) -> Sentence {
    let range = format!("[{}, {}]", unrounded(&accuracy.low), unrounded(&accuracy.high));
    sentence!["the loss is clipped to ", math(&range, &range)]
}

pub fn luck(drawn: &str, accuracy: &Accuracy) -> Sentence {
    format!("{drawn} are no unlucky draw, which has a probability of at most {}", unrounded(&accuracy.delta))
        .into()
}

/// To four digits, and never above `x`.
pub fn rounded_down(x: f64) -> String {
    Rational::try_from(x).map_or("-infinity".into(), |x| rounded(&x, 4, RoundingMode::Floor))
}
