//! The page of `learn`.

use super::Page;
use super::bars::{self, Bar};
use super::chart::{Axis, BLUE, Chart, GREEN, INK, Mark, RED, Scale, Series};
use super::finding::findings;
use super::parts::{Standing, list, section, thinned};
use super::risk::{self, Guarantee};
use crate::jobs::learn::{Learner, Learning};
use crate::report::digits::short;
use crate::report::learning;
use crate::sketching::learn::Curve;
use maud::{Markup, html};

const MOST_EPOCHS: usize = 400;

pub fn learning(result: &Learning) -> Page {
    let Learning { guarantee, options, matrices, .. } = result;
    let bar = |label: &str, loss: f64, colour| Bar {
        label: label.into(),
        standing: None,
        value: short(loss),
        length: loss,
        colour,
    };
    let mut losses = Vec::from_iter(
        result.baselines.iter().map(|(name, loss)| bar(learning::baseline(*name), *loss, RED)),
    );
    losses.extend([bar("learned", result.test_loss, BLUE), bar("optimal", result.optimal_loss, GREEN)]);
    let sides: &[&str] =
        if result.curves.len() > 1 { &[" of the left sketch", " of the right sketch"] } else { &[""] };
    let trained = match options.algorithm {
        Learner::Fewshot => "mean surrogate loss",
        _ => "mean of the loss that training lowers",
    };
    let bound =
        Guarantee { label: "closed form".into(), patterns: guarantee.patterns.clone(), proxy_error: 0.0 };
    let body = html! {
        (findings(&learning::findings(result)))
        div.figures {
            (bars::figure(&format!("Mean loss on the {} matrices held out", matrices.held_out), &losses, &learning::setup(result)))
            @for (curve, side) in result.curves.iter().zip(sides) { (learning_curve(curve, side, trained)) }
        }
        (section("Guarantee from the training set", Some(Standing::ClosedForm), html! {
            div.figures {
                (list(&learning::uniform_text(result).lines().collect::<Vec<_>>()))
                (risk::figure(&[bound], &guarantee.accuracy, &result.samples.count, Some(matrices.training)))
            }
        }))
    };
    let what = match options.algorithm {
        Learner::Amg => "A multigrid prolongation",
        Learner::Ivy => "A sparse sketch",
        Learner::Butterfly => "A butterfly sketch",
        Learner::Multisketch => "Two sparse sketches",
        Learner::Fewshot => "A few-shot sketch",
    };
    let (n, d) = result.shape;
    let subtitle = format!("n = {n}, d = {d}, m = {}; parameters: {}", result.m, result.parameters);
    Page { title: format!("{what}, learned from {}", options.file), subtitle, body }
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
