//! The page of `learn`.

use super::Page;
use super::bars::{self, Bar};
use super::chart::{Axis, BLUE, Chart, GREEN, INK, Mark, RED, Scale, Series};
use super::parts::{Standing, answer, list, section, thinned};
use super::risk::{self, Guarantee};
use crate::report::digits::{rounded_up, short};
use crate::report::learning::Learning;
use crate::sketching::learn::{Algorithm, Curve, SketchKind};
use maud::{Markup, html};
use std::path::Path;

const MOST_EPOCHS: usize = 400;

pub fn learning(report: &Learning, file: &Path) -> Page {
    let Learning { plan, learned, guarantee, .. } = report;
    let count = plan.training_count();
    let measured = format!(
        "Loss above the optimum: {} learned, {} unlearned",
        short(report.test_excess()),
        short(report.oblivious_excess())
    );
    let promised = format!(
        "The best weights on {count} samples have an excess risk of at most {}, in a range {} wide",
        rounded_up(guarantee.excess_risk),
        guarantee.accuracy.width()
    );
    let standing = if guarantee.is_vacuous() { Standing::Vacuous } else { Standing::ClosedForm };
    let bar = |label: &str, loss: f64, colour| Bar {
        label: label.into(),
        standing: None,
        value: short(loss),
        length: loss,
        colour,
    };
    let losses = [
        bar("unlearned", learned.oblivious_loss, RED),
        bar("learned", learned.test_loss, BLUE),
        bar("optimal", learned.optimal_loss, GREEN),
    ];
    let sides: &[&str] =
        if learned.curves.len() > 1 { &[" of the left sketch", " of the right sketch"] } else { &[""] };
    let trained = if plan.settings.is(SketchKind::Fewshot) {
        "mean surrogate loss"
    } else {
        "mean of the loss that training lowers"
    };
    let bound = Guarantee::new("closed form", guarantee.complexity.clone());
    let body = html! {
        (answer([(Standing::Measured, measured), (standing, promised)]))
        div.figures {
            (bars::figure(&format!("Mean loss on the {} matrices held out", plan.held_out_count()), &losses, &report.setup()))
            @for (curve, side) in learned.curves.iter().zip(sides) { (learning_curve(curve, side, trained)) }
        }
        (section("Guarantee", Some(Standing::ClosedForm), html! {
            div.figures {
                (list(&report.guarantee_text().lines().collect::<Vec<_>>()))
                (risk::figure(&[bound], &guarantee.accuracy, &guarantee.needed.count, Some(count)))
            }
        }))
    };
    let what = match plan.settings.algorithm {
        Algorithm::Multigrid(_) => "A multigrid prolongation",
        Algorithm::Sketch { kind: SketchKind::Ivy, .. } => "A sparse sketch",
        Algorithm::Sketch { kind: SketchKind::Butterfly, .. } => "A butterfly sketch",
        Algorithm::Sketch { kind: SketchKind::Multisketch, .. } => "Two sparse sketches",
        Algorithm::Sketch { kind: SketchKind::Fewshot, .. } => "A few-shot sketch",
    };
    let subtitle = format!(
        "n = {}, d = {}, m = {}; parameters: {}",
        plan.shape.0, plan.shape.1, plan.settings.m, guarantee.parameters
    );
    Page { title: format!("{what}, learned from {}", file.display()), subtitle, body }
}

fn learning_curve(curve: &Curve, side: &str, loss: &str) -> Markup {
    let losses = || curve.training.iter().chain(&curve.held_out).copied();
    let (least, most) = (losses().fold(f64::INFINITY, f64::min), losses().fold(0.0, f64::max));
    let is_wide = least > 0.0 && most > 30.0 * least;
    let points = |losses: &[f64]| -> Vec<_> {
        losses
            .iter()
            .enumerate()
            .map(|(epoch, &loss)| (epoch as f64, if is_wide { loss.log10() } else { loss }))
            .collect()
    };
    let (training, held_out) = (points(&curve.training), points(&curve.held_out));
    let chart = Chart {
        title: format!("Learning curve{side}"),
        x: Axis::new("epoch", Scale::Whole),
        y: Axis::new(loss, if is_wide { Scale::Logarithmic } else { Scale::Linear }),
        series: vec![
            Series::new("training", INK, Mark::Line, thinned(&training, MOST_EPOCHS).copied()),
            Series::new("held out", BLUE, Mark::Line, thinned(&held_out, MOST_EPOCHS).copied()),
            Series::new(
                format!("kept: epoch {}", curve.kept),
                INK,
                Mark::Dots,
                training.get(curve.kept).copied(),
            ),
        ],
        is_square: false,
        note: if training.len() > MOST_EPOCHS {
            format!("{MOST_EPOCHS} evenly spread epochs are drawn.")
        } else {
            String::new()
        },
    };
    chart.figure()
}
