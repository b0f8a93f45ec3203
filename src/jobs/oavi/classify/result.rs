//! The errors of a classifier, and what can be concluded from them.

use super::Tested;
use crate::gj::bounds::error_rate_upper;
use crate::ideals::{Choice, Model, Run};
use crate::jobs::Outcome;
use crate::numeric::{Rational, serial};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use serde::Serialize;

#[derive(Serialize)]
pub struct Classification {
    /// With probability 1 − `delta`, at least the expected error rate: of the model if there is a test file,
    /// and else of the runs' classifiers on average, with the classes in the shares that they were tested in.
    pub expected_loss_upper: Option<f64>,
    #[serde(serialize_with = "serial::exact")]
    pub delta: Rational,
    pub test_error_percent: Option<f64>,
    /// The sample standard deviation of the runs' errors.
    pub test_error_deviation: Option<f64>,
    /// In one run, or in the test file.
    pub test_points: Option<usize>,
    /// The error of always answering the largest class.
    pub majority_error_percent: f64,
    pub classes: Vec<Class>,
    pub runs: Vec<Training>,
    /// On all rows.
    pub model: Option<Training>,
    pub converged: bool,
    #[serde(skip)]
    pub features: usize,
    #[serde(skip)]
    pub trained: Option<Model>,
}

#[derive(Serialize)]
pub struct Class {
    pub label: String,
    pub points: usize,
}

#[derive(Serialize)]
pub struct Training {
    #[serde(serialize_with = "serial::exact")]
    pub psi: Rational,
    #[serde(serialize_with = "serial::exact")]
    pub cost: Rational,
    pub generators: usize,
    pub generators_in_use: usize,
    #[serde(serialize_with = "serial::exact")]
    pub least_psi_tried: Rational,
    pub validation_error_percent: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test_error_percent: Option<f64>,
}

impl Outcome for Classification {}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

impl Training {
    fn new(choice: &Choice, test_error_percent: Option<f64>) -> Self {
        Self {
            psi: choice.psi.clone(),
            cost: choice.cost.clone(),
            generators: choice.generators,
            generators_in_use: choice.generators_in_use,
            least_psi_tried: choice.least_psi_tried.clone(),
            validation_error_percent: choice.validation_error.map(|share| 100.0 * share),
            test_error_percent,
        }
    }
}

impl Classification {
    pub(super) fn of_splits(classes: Vec<Class>, features: usize, runs: &[Run], delta: &Rational) -> Self {
        let errors: Vec<f64> = runs.iter().map(|run| percent(run.errors, run.tested)).collect();
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        let squares: f64 = errors.iter().map(|error| (error - mean).powi(2)).sum();
        let sizes = || classes.iter().map(|class| class.points);
        Self {
            expected_loss_upper: mean_of_bounds(runs, delta),
            delta: delta.clone(),
            test_error_percent: (!runs.is_empty()).then_some(mean),
            test_error_deviation: (runs.len() > 1).then(|| (squares / (runs.len() - 1) as f64).sqrt()),
            test_points: runs.first().map(|run| run.tested),
            majority_error_percent: percent(
                sizes().sum::<usize>() - sizes().max().unwrap_or(0),
                sizes().sum(),
            ),
            runs: runs
                .iter()
                .zip(errors)
                .map(|(run, error)| Training::new(&run.choice, Some(error)))
                .collect(),
            model: None,
            converged: runs.iter().all(|run| run.choice.converged),
            trained: None,
            classes,
            features,
        }
    }

    pub(super) fn add_model(&mut self, model: Model, choice: &Choice, tested: Option<Tested>) {
        let error = tested.as_ref().map(|tested| percent(tested.errors, tested.points));
        (self.model, self.trained) = (Some(Training::new(choice, error)), Some(model));
        self.converged &= choice.converged;
        if let Some(Tested { points, errors, may_be_fresh }) = tested {
            (self.test_error_percent, self.test_points) = (error, Some(points));
            self.expected_loss_upper =
                may_be_fresh.then(|| error_rate_upper(errors as u64, points as u64, &self.delta));
        }
    }

    pub fn points(&self) -> usize {
        self.classes.iter().map(|class| class.points).sum()
    }
}

/// The runs share points, so δ is divided among them. Given the labels and a run's training rows, its test
/// errors are independent, and Chernoff's bound does not need them to be equally likely.
fn mean_of_bounds(runs: &[Run], delta: &Rational) -> Option<f64> {
    let count = (!runs.is_empty()).then(|| Rational::from(runs.len()))?;
    let bound = |run: &Run| {
        Rational::try_from(error_rate_upper(run.errors as u64, run.tested as u64, &(delta / &count))).ok()
    };
    Some(
        f64::rounding_from(runs.iter().map(bound).sum::<Option<Rational>>()? / &count, RoundingMode::Ceiling)
            .0,
    )
}
