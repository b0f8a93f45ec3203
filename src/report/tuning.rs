//! The tuned parameters, and what is guaranteed of them.

use super::digits::{counted, rounded, rounded_up, short, unrounded, upper_bound};
use super::finding::{self, Finding, Sentence, Standing, code, sentence};
use super::held_out::{self, rounded_down};
use super::printable::{excerpt, printable};
use super::{Report, guarantees, html};
use crate::gj::tuning::{Course, Method, Optimum};
use crate::io::json::plain;
use crate::jobs::tune::{Tuning, Uniform};
use crate::refusal::{Remark, Spelling, setting};
use malachite::base::rounding_modes::RoundingMode;
use serde_json::{Map, Value};

const MOST_FAILURES: usize = 10;
const LONGEST_VALUE: usize = 600;

impl Report for Tuning {
    fn text(&self, spelling: Spelling) -> String {
        let parts = [
            finding::text(&findings(self)),
            parameters(self),
            losses(self),
            notes(self, spelling).join("\n"),
        ];
        parts.join("\n")
    }

    fn page(&self, spelling: Spelling) -> Option<html::Page> {
        Some(html::tuning(self, spelling))
    }
}

pub(super) fn findings(tuning: &Tuning) -> Vec<Finding> {
    let independent: Sentence = "the instances are independent draws from one distribution".into();
    let unseen = "the instances held out chose nothing, in the program or in the options";
    let given = [independent.clone(), unseen.into()];
    let (upper, gain) = (tuning.expected_loss_upper, tuning.expected_gain_lower);
    let mut findings = held_out::findings(upper, gain, "the start", &tuning.options.accuracy, &given);
    let Finding { standing, hypotheses, .. } = findings[0].clone();
    findings.extend(tuning.results.as_ref().map(|results| {
        let statement =
            format!("The expected result is at least {}", rounded_down(results.expected_result_lower));
        Finding::new(standing, statement).under(hypotheses)
    }));
    findings.extend(optimality(tuning));
    if let Uniform::Bound(bound) = &tuning.uniform {
        let Tuning { instances, options, .. } = tuning;
        let statement = format!(
            "Any parameters with the least loss on {} have an excess risk of at most {}, in a range {} wide",
            counted(instances.training, "instance"),
            rounded_up(bound.excess_risk),
            unrounded(&options.accuracy.width()),
        );
        let given = [
            independent,
            held_out::clipping(&options.accuracy),
            held_out::luck("the training instances", &options.accuracy),
        ];
        findings.push(
            Finding::new(if bound.vacuous { Standing::Vacuous } else { Standing::Proved }, statement)
                .under(given.into_iter().chain(guarantees::finishing(&bound.hazards)).chain(assumed(tuning))),
        );
    }
    findings
}

fn assumed(tuning: &Tuning) -> Option<Sentence> {
    (!tuning.assumptions.is_empty())
        .then(|| "only parameters that keep the assumptions are considered".into())
}

/// What is known of other parameters, on the training instances.
fn optimality(tuning: &Tuning) -> Vec<Finding> {
    let loss = short(tuning.train_loss);
    let ranges = if tuning.options.within.is_empty() { "" } else { " in the given range" };
    let least = |among: &str| {
        let statement = format!(
            "The training loss of {loss} is the least of all {among}{ranges} at which as many runs finish"
        );
        Finding::new(Standing::Proved, statement).under(assumed(tuning))
    };
    match &tuning.course {
        Course::Pieces(optimum) => match &optimum.irrational {
            None => vec![least("real parameters")],
            Some(point) => {
                let near = rounded(&point.between[0], 15, RoundingMode::Nearest);
                let there =
                    point.loss.map_or(String::new(), |loss| format!(", with a loss of {}", short(loss)));
                let statement = sentence!["An irrational point near ", code(near), " is better still", there];
                vec![least("rational parameters"), Finding::new(Standing::Proved, statement)]
            }
        },
        Course::Combinations(all) => vec![least(&format!("{} values of the parameters", all.count))],
        Course::Curve { .. } => {
            vec![Finding::new(
                Standing::Measured,
                format!("The training loss of {loss} is the least that was found"),
            )]
        }
    }
}

pub(super) fn assignments(values: &Map<String, Value>) -> Vec<String> {
    values.iter().map(|(name, value)| format!("{name} = {}", excerpt(&plain(value), LONGEST_VALUE))).collect()
}

fn parameters(tuning: &Tuning) -> String {
    let lines = assignments(&tuning.best).into_iter().map(|line| format!("  {line}\n"));
    format!("The best parameters, by method {}:\n{}", tuning.method, String::from_iter(lines))
}

/// A row of headings, and then the mean losses at the best and at the start.
pub(super) fn table(tuning: &Tuning) -> [Vec<String>; 3] {
    let counts = tuning.instances;
    [
        vec![
            "mean loss".into(),
            format!("{} training", counts.training),
            format!("{} held out", counts.held_out),
        ],
        vec!["best".into(), short(tuning.train_loss), short(tuning.test_loss)],
        vec!["start".into(), short(tuning.start_train_loss), short(tuning.start_test_loss)],
    ]
}

fn losses(tuning: &Tuning) -> String {
    table(tuning).map(|row| format!("  {:<10} {:<16} {}\n", row[0], row[1], row[2])).concat()
}

/// How the result was reached, and what it leaves out.
pub(super) fn notes(tuning: &Tuning, spelling: Spelling) -> Vec<String> {
    let said = |remark: &Remark| printable(remark.spelt(spelling).lines().next().unwrap_or_default());
    let (accuracy, mut notes) = (&tuning.options.accuracy, Vec::new());
    if tuning.options.maximize {
        notes.push(format!(
            "The loss is {} less the program's result.",
            unrounded(&(&accuracy.low + &accuracy.high))
        ));
    }
    notes.push(format!("The start is {}.", assignments(&tuning.start).join(", ")));
    notes.push(course(tuning, spelling));
    notes.push(match &tuning.uniform {
        Uniform::Bound(bound) => format!(
            "The pseudo-dimension is at most {}. For an excess risk of {}, {} instances suffice.",
            upper_bound(&bound.pdim_upper),
            unrounded(&accuracy.eps),
            upper_bound(&bound.samples.count)
        ),
        Uniform::Missing { unavailable } => format!("There is no uniform bound: {}.", said(unavailable)),
    });
    if !tuning.failures.is_empty() {
        notes.push(format!(
            "Runs failed on {} and {} held out. Each counts as a loss of {}.",
            counted(tuning.failed.training, "training instance"),
            tuning.failed.held_out,
            unrounded(&accuracy.high)
        ));
        notes.extend(
            tuning.failures.iter().take(MOST_FAILURES).map(|failure| format!("  {}", said(&failure.remark))),
        );
    }
    let saved = tuning.options.out.iter().map(|path| printable(&path.to_string_lossy()));
    notes.extend(saved.map(|path| format!("The best parameters are in {path}.")));
    notes
}

fn course(tuning: &Tuning, spelling: Spelling) -> String {
    match &tuning.course {
        Course::Pieces(optimum) => {
            format!("The instances have {} pieces in all. {}", optimum.pieces, piece(optimum))
        }
        Course::Combinations(_) => "Every value of the parameters was run.".into(),
        Course::Curve { passes, is_cut_short, .. } => {
            let what =
                if tuning.method == Method::Gradient { "Following the gradient" } else { "The search" };
            let more = format!(", which is its limit; {} raises it", spelling(setting("passes")));
            format!(
                "{what} took {passes} passes over the instances{}.",
                if *is_cut_short { &more } else { "" }
            )
        }
    }
}

fn piece(optimum: &Optimum) -> String {
    match [&optimum.piece.low, &optimum.piece.high]
        .map(|end| end.as_ref().map(|end| excerpt(&unrounded(end), LONGEST_VALUE)))
    {
        _ if optimum.piece.low.as_ref() == Some(&optimum.value) => "The best value is a single point.".into(),
        [Some(low), Some(high)] => format!("Every value between {low} and {high} is as good."),
        [Some(low), None] => format!("Every value above {low} is as good."),
        [None, Some(high)] => format!("Every value below {high} is as good."),
        [None, None] => "Every value is as good.".into(),
    }
}
