//! What was learned, and what is guaranteed of it.

use super::digits::{counted, rounded_up, short};
use super::finding::{self, Finding, Sentence, Standing};
use super::printable::printable;
use super::{Report, held_out, html};
use crate::jobs::learn::{Learner, Learning};
use crate::refusal::Spelling;
use crate::sketching::learn::{Baseline, Positions, UNLEARNED_DRAWS};

impl Report for Learning {
    fn text(&self, _: Spelling) -> String {
        [finding::text(&findings(self)), losses(self), setup(self), uniform_text(self), files(self)]
            .join("\n")
    }

    fn page(&self, _: Spelling) -> Option<html::Page> {
        Some(html::learning(self))
    }
}

pub(super) fn findings(result: &Learning) -> Vec<Finding> {
    let mut given: Vec<Sentence> = vec!["the matrices are independent draws from one distribution".into()];
    if result.positions.contains(&Positions::Given) {
        given.push("the matrix that was given was made without looking at them".into());
    }
    let (upper, gain, rival) =
        (result.expected_loss_upper, result.expected_gain_lower, baseline(result.gain_over));
    let mut findings = held_out::findings(upper, gain, rival, &result.options.accuracy, &given);
    let measured = format!(
        "Loss above the optimum: {} learned, {} unlearned",
        short(result.test_excess),
        short(result.oblivious_excess)
    );
    findings.push(Finding::new(Standing::Measured, measured));
    findings.extend(result.convergence_factor.map(|factor| {
        Finding::new(Standing::Measured, format!("A late cycle leaves {} of the residual", short(factor)))
    }));
    if result.guarantee.vacuous {
        let (count, risk) = (result.matrices.training, rounded_up(result.guarantee.excess_risk));
        findings.push(Finding::new(
            Standing::Vacuous,
            format!("From the {count} training matrices alone, the excess risk is at most {risk}"),
        ));
    }
    findings
}

pub(super) fn baseline(name: Baseline) -> &'static str {
    match name {
        Baseline::CountSketch => "CountSketch",
        Baseline::RowMeans => "row means",
        Baseline::StackedSvd => "stacked SVD",
        Baseline::Aggregation => "plain aggregation",
        Baseline::DirectInterpolation => "direct interpolation",
        Baseline::Start => "the start",
    }
}

fn losses(result: &Learning) -> String {
    let row =
        |name: &str, loss: f64| format!("  {name:<21} {loss:<11.4e} {:.4e}\n", loss - result.optimal_loss);
    format!(
        "Mean over the {} matrices held out:\n{:24}loss        above optimal\n{}{}  {:<21} {:.4e}\n",
        result.matrices.held_out,
        "",
        row("learned", result.test_loss),
        String::from_iter(result.baselines.iter().map(|(name, loss)| row(baseline(*name), *loss))),
        "optimal",
        result.optimal_loss,
    )
}

/// What was measured, and what was trained.
pub(super) fn setup(result: &Learning) -> String {
    let (options, m, (n, d)) = (&result.options, result.m, result.shape);
    let (loss, unlearned) = if options.algorithm == Learner::Amg {
        let q = options.q.unwrap_or_default();
        let loss =
            format!("‖Ax − b‖² after q = {q} two-grid cycles from x = 0, for a random b of unit length");
        (loss, format!("plain aggregation to {}", counted(m, "coarse point")))
    } else {
        let guarded = if options.safeguard {
            format!("; the learned sketch has {} with its safeguard", 2 * m)
        } else {
            String::new()
        };
        (
            format!("‖A − X‖² / ‖A‖² for the returned X of rank {}", options.k.unwrap_or_default()),
            format!("the mean of {UNLEARNED_DRAWS} draws of CountSketch with {m} rows{guarded}"),
        )
    };
    let epochs = result.curves.iter().map(|curve| curve.training.len() - 1).max().unwrap_or(0);
    format!(
        "The loss is {loss}.\n\
         Unlearned is {unlearned}.\n\
         {} weights were trained for {} on the other {} matrices, each {n} × {d}.\n\
         Their positions are {}.\n",
        result.parameters,
        counted(epochs, "epoch"),
        result.matrices.training,
        Vec::from_iter(result.positions.iter().map(|found| positions(*found))).join(", and on the right "),
    )
}

fn positions(positions: Positions) -> &'static str {
    match positions {
        Positions::Random => "random",
        Positions::Adjacent => "in runs of adjacent rows",
        Positions::Clustered => "in clusters of similar rows",
        Positions::Graph => "from the graph of the training matrices",
        Positions::Butterfly => "those of a butterfly network",
        Positions::Given => "those that were given",
    }
}

/// The guarantee that needs no matrices held out.
pub(super) fn uniform_text(result: &Learning) -> String {
    let (guarantee, accuracy) = (&result.guarantee, &result.guarantee.accuracy);
    let (count, risk) = (result.matrices.training, rounded_up(guarantee.excess_risk));
    let verdict = if guarantee.vacuous {
        format!(
            "Guarantee for {count} samples: vacuous. It allows an excess risk of {risk}, in a range {} wide.",
            accuracy.width()
        )
    } else {
        format!(
            "Guarantee for {count} samples: the expected loss is within {} of the training loss.\n\
             The best weights on the sample have an excess risk of at most {risk}; training may miss them.",
            rounded_up(guarantee.excess_risk / 2.0)
        )
    };
    let each = if result.options.algorithm == Learner::Multisketch { " for each sketch" } else { "" };
    format!(
        "{verdict}\n\
         For an excess risk of {}, {} samples suffice. The pseudo-dimension is at most {} (closed form).\n\
         This is for {}.\n\
         It assumes the same of the matrices, and by itself fails with probability at most {}{each}.\n",
        accuracy.eps, result.samples.count, guarantee.pdim_upper, guarantee.loss, accuracy.delta,
    )
}

fn files(result: &Learning) -> String {
    let first = if result.options.algorithm == Learner::Amg { "prolongation" } else { "sketch" };
    let named = [first, "right sketch"].into_iter().zip(result.options.outputs());
    named.map(|(what, path)| format!("The {what} is in {}.\n", printable(&path.to_string_lossy()))).collect()
}
