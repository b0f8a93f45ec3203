//! The test error of `oavi classify`, and what each training chose.

use super::Report;
use super::digits::{rounded, unrounded};
use super::finding::{self, Finding, Standing};
use super::table::table;
use crate::jobs::oavi::classify::{Classification, Training};
use crate::numeric::{Rational, to_float};
use crate::refusal::{Spelling, setting};
use malachite::base::rounding_modes::RoundingMode;

impl Report for Classification {
    fn text(&self, spelling: Spelling) -> String {
        let (points, classes) = (self.points(), self.classes.len());
        let mut text = finding::text(&self.findings());
        text += &format!(
            "Always answering the largest class gets {:.2}% wrong.\n\n",
            self.majority_error_percent
        );
        text += &format!("Points: {points}. Features: {}. Classes: {classes}.\n", self.features);
        if let Some(tested) = self.test_points.filter(|_| !self.runs.is_empty()) {
            text += &format!(
                "A run trains on {} random points, with psi and C cross-validated, and tests on the other {tested}.\n",
                points - tested
            );
        }
        let mut rows = vec![
            ["run", "psi", "C", "generators", "in use", "least psi tried", "validation", "test"]
                .map(String::from)
                .to_vec(),
        ];
        rows.extend(self.runs.iter().zip(1..).map(|(run, number)| row(format!("{number}"), run)));
        rows.extend(self.model.iter().map(|model| row("model".into(), model)));
        text += &format!("\n{}", table(&rows, 1));
        if self.model.as_ref().is_some_and(|model| model.test_error_percent.is_none()) {
            let test = spelling(setting("test"));
            text += &format!(
                "\nThe model is trained on all points, so it has no test error of its own; {test} gives one.\n"
            );
        }
        if !self.converged {
            text +=
                "\nSome classifiers stopped short of their minimum. The errors are theirs as they stood.\n";
        }
        text
    }
}

fn row(name: String, training: &Training) -> Vec<String> {
    let [psi, cost, least] =
        [&training.psi, &training.cost, &training.least_psi_tried].map(|x| to_float(x).to_string());
    let [validation, test] = [training.validation_error_percent, training.test_error_percent]
        .map(|error| error.map_or(String::new(), |error| format!("{error:.2}%")));
    vec![
        name,
        psi,
        cost,
        training.generators.to_string(),
        training.generators_in_use.to_string(),
        least,
        validation,
        test,
    ]
}

impl Classification {
    fn findings(&self) -> Vec<Finding> {
        self.bound().into_iter().chain(self.test_error()).collect()
    }

    fn bound(&self) -> Option<Finding> {
        let share = Rational::try_from(self.expected_loss_upper?).ok()?;
        let standing = if share < 1 { Standing::Proved } else { Standing::Vacuous };
        let (whose, hypotheses) = match self.runs.len() {
            0 => (
                "the model",
                [
                    "the test points are drawn independently, as new points will be",
                    "no choice depended on them, in this call or an earlier one",
                ],
            ),
            count => (
                if count == 1 { "the run's classifier" } else { "the runs' classifiers, on average," },
                [
                    "the points are drawn independently, and new ones come in the test rows' shares of the classes",
                    "the options and the seed were not chosen by looking at these points",
                ],
            ),
        };
        let statement = format!(
            "With probability {}, the expected error of {whose} is at most {}%",
            unrounded(&(Rational::from(1) - &self.delta)),
            rounded(&(share * Rational::from(100)), 3, RoundingMode::Ceiling)
        );
        Some(Finding::new(standing, statement).under(hypotheses.map(Into::into)))
    }

    fn test_error(&self) -> Option<Finding> {
        let source = match (self.runs.len(), self.test_error_deviation) {
            (0, _) => format!("on the {} points of the test file", self.test_points?),
            (_, None) => "from one run".into(),
            (runs, Some(deviation)) => {
                format!("the mean of {runs} runs, with a standard deviation of {deviation:.2}")
            }
        };
        Some(Finding::new(
            Standing::Measured,
            format!("Test error: {:.2}%, {source}", self.test_error_percent?),
        ))
    }
}
