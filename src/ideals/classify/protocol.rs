//! Measures the test error on random splits, and trains the model that is saved.

use super::pipeline::{Pipeline, Trained};
use super::search::Search;
use super::split::Split;
use crate::hooks::Stage;
use crate::ideals::table::rows_by_class;
use crate::io::Labels;
use crate::numeric::{Grid, Random, Rational, seeded};
use crate::refusal::{Refusal, Result, message, setting};

/// A table that can be classified.
pub struct Protocol<'a> {
    grid: &'a Grid,
    labels: &'a Labels,
    class_weights: Vec<f64>,
    search: &'a Search,
    classes: Vec<Vec<usize>>,
    seed: u64,
}

/// What one training chose.
pub struct Choice {
    pub psi: Rational,
    pub cost: Rational,
    pub generators: usize,
    pub generators_in_use: usize,
    pub validation_error: Option<f64>,
    pub least_psi_tried: Rational,
    pub converged: bool,
}

pub struct Run {
    pub choice: Choice,
    pub tested: usize,
    pub errors: usize,
}

impl Choice {
    pub fn of(trained: &Trained) -> Self {
        Self {
            psi: trained.fitted.settings.psi.clone(),
            cost: trained.cost.clone(),
            generators: trained.generators(),
            generators_in_use: trained.generators_in_use(),
            validation_error: trained.validation_error,
            least_psi_tried: trained.least_psi_tried.clone(),
            converged: trained.converged,
        }
    }
}

impl<'a> Protocol<'a> {
    /// `class_weights` has an entry for each class. With `splits`, each class must be large enough to be tested.
    pub fn new(
        grid: &'a Grid,
        labels: &'a Labels,
        class_weights: Vec<f64>,
        search: &'a Search,
        splits: bool,
        seed: u64,
    ) -> Result<Self> {
        if let [only] = &labels.classes[..] {
            let reason = format!("every row has the label {only:?}, and it takes two classes to classify");
            return Err(Refusal::input(reason));
        }
        let classes = rows_by_class(labels);
        // Every fold must leave a row to train on.
        let (least, purpose) = match splits {
            true => (3, "trained and tested"),
            false => (1 + usize::from(search.validates()), "cross-validated"),
        };
        let mut small = classes.iter().zip(&labels.classes).filter(|(rows, _)| rows.len() < least);
        let Some((rows, label)) = small.next() else {
            return Ok(Self { grid, labels, class_weights, search, classes, seed });
        };
        let size =
            if rows.len() == 1 { "a single point".into() } else { format!("only {} points", rows.len()) };
        let advice = match small.count() {
            0 => "check its spelling, or add or remove rows".into(),
            more => message![
                format!("{more} more of the {} classes are too small, so check ", classes.len()),
                setting("label")
            ],
        };
        let reason = format!("the class {label:?} has {size}, and each needs {least} to be {purpose}");
        Err(Refusal::input(reason).with_help(advice))
    }

    /// The number of rows in each class.
    pub fn class_sizes(&self) -> impl Iterator<Item = usize> {
        self.classes.iter().map(Vec::len)
    }

    /// Trains on a random 60% of the rows, and tests on the rest. Runs count from 1.
    pub fn run(&self, number: u32, stage: &Stage) -> Result<Run> {
        let mut random = seeded(self.seed, number.into());
        let split = Split::for_testing(&self.classes, &mut random);
        let (trained, errors) = self.train(&split, &mut random, stage)?;
        Ok(Run { choice: Choice::of(&trained), tested: split.held_out.len(), errors })
    }

    pub fn train_on_all_rows(&self, stage: &Stage) -> Result<Trained> {
        let all = Split { kept: self.classes.clone(), held_out: Vec::new() };
        Ok(self.train(&all, &mut seeded(self.seed, 0), stage)?.0)
    }

    fn train(&self, split: &Split, random: &mut Random, stage: &Stage) -> Result<(Trained, usize)> {
        Pipeline::new(self.grid, self.labels, &self.class_weights, self.search, split)?
            .train(split, random, stage)
    }
}
