//! The page of `tune`.

use super::Page;
use super::chart::{Axis, BLUE, Chart, INK, Mark, Point, Scale, Series};
use super::finding::findings;
use super::parts::{list, section, table, thinned, verbatim};
use crate::gj::tuning::Course;
use crate::jobs::tune::Tuning;
use crate::numeric::to_float;
use crate::refusal::Spelling;
use crate::report::tuning as words;
use maud::{Markup, html};

const MOST_STEPS: usize = 600;

pub fn tuning(tuning: &Tuning, spelling: Spelling) -> Page {
    let chart = match (&tuning.course, &tuning.only_variable) {
        (Course::Pieces(optimum), Some((name, best))) => {
            landscape(&optimum.profile, name, (to_float(best), tuning.train_loss))
        }
        (Course::Curve { curve, passes, .. }, _) => learning_curve(curve, *passes),
        (Course::Combinations(all), only) => {
            let name = only.as_ref().map_or("combination of the parameters", |(name, _)| name);
            let dots = Series::new("training", INK, Mark::Dots, thinned(&all.profile, MOST_STEPS).copied());
            against_parameter(dots, all.profile.len(), name, (all.best, tuning.train_loss))
        }
        (Course::Pieces(_), None) => html! {},
    };
    let body = html! {
        (findings(&words::findings(tuning)))
        div.figures { (chart) (table(&words::table(tuning), 1)) }
        (section("Best parameters", None, verbatim(&words::assignments(&tuning.best))))
        (section("How they were found", None, list(&words::notes(tuning, spelling))))
        (section("Assumptions", None, verbatim(&tuning.assumptions)))
    };
    let (options, counts) = (&tuning.options, tuning.instances);
    Page {
        title: format!("{}, tuned on {}", options.program.file, options.data),
        subtitle: format!(
            "method {}; instances: {} training, {} held out",
            tuning.method, counts.training, counts.held_out
        ),
        body,
    }
}

/// Each stretch is its two ends and its loss. One without an end is drawn a little past all the others.
fn landscape(stretches: &[[f64; 3]], name: &str, best: Point) -> Markup {
    let ends = || stretches.iter().flat_map(|&[low, high, _]| [low, high]).filter(|end| end.is_finite());
    let (least, most) = (ends().fold(best.0, f64::min), ends().fold(best.0, f64::max));
    let margin = if least < most { (most - least) / 20.0 } else { 1.0 };
    let drawn = |end: f64| end.max(least - margin).min(most + margin);
    let steps = thinned(stretches, MOST_STEPS)
        .flat_map(|&[low, high, loss]| [(drawn(low), loss), (drawn(high), loss)]);
    against_parameter(Series::new("training", INK, Mark::Line, steps), stretches.len(), name, best)
}

/// `training` shows some or all of `count` losses.
fn against_parameter(training: Series, count: usize, name: &str, best: Point) -> Markup {
    let chart = Chart {
        title: "Training loss against the parameter".into(),
        x: Axis::new(name, Scale::Linear),
        y: Axis::new("mean loss", Scale::Linear),
        series: vec![training, Series::new("best", BLUE, Mark::Dots, [best])],
        is_square: false,
        note: match count {
            0 => "At every value some run fails, so no mean is drawn.".into(),
            1..=MOST_STEPS => String::new(),
            all => format!("{MOST_STEPS} of the {all} losses are drawn."),
        },
    };
    chart.figure()
}

fn learning_curve(curve: &[(u64, f64)], passes: u64) -> Markup {
    let (first, last) = (curve.first().map_or(0.0, |step| step.1), curve.last().map_or(0.0, |step| step.1));
    let is_wide = last > 0.0 && first > 30.0 * last;
    let steps = thinned(curve, MOST_STEPS).copied().chain([(passes, last)]);
    let points = steps.map(|(pass, loss)| (pass as f64, if is_wide { loss.log10() } else { loss }));
    let chart = Chart {
        title: "Learning curve".into(),
        x: Axis::new("passes over the instances", Scale::Whole),
        y: Axis::new("least mean loss so far", if is_wide { Scale::Logarithmic } else { Scale::Linear }),
        series: vec![Series::new("training", INK, Mark::Line, points)],
        is_square: false,
        note: String::new(),
    };
    chart.figure()
}
