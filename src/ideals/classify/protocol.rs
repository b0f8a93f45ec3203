//! Measures the test error on random splits, and trains the model that is saved.

use super::pipeline::{Pipeline, Search, Trained};
use super::split::{LEAST_CLASS_SIZE, Split};
use crate::ideals::table::rows_by_class;
use crate::io::Labels;
use crate::numeric::{Grid, Random, Rational, seeded};
use crate::refusal::Result;

/// A table that can be classified.
pub struct Protocol<'a> {
    grid: &'a Grid,
    labels: &'a Labels,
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
    pub validation_error: f64,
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
            converged: trained.converged,
        }
    }
}

impl<'a> Protocol<'a> {
    /// The error is the cause, without the file's name.
    pub fn new(
        grid: &'a Grid,
        labels: &'a Labels,
        search: &'a Search,
        seed: u64,
    ) -> std::result::Result<Self, String> {
        let classes = rows_by_class(labels);
        if let [only] = &labels.classes[..] {
            return Err(format!("every row has the label {only:?}, and it takes two classes to classify"));
        }
        let mut small = classes.iter().zip(&labels.classes).filter(|(rows, _)| rows.len() < LEAST_CLASS_SIZE);
        let Some((rows, label)) = small.next() else {
            return Ok(Self { grid, labels, search, classes, seed });
        };
        let size =
            if rows.len() == 1 { "a single point".into() } else { format!("only {} points", rows.len()) };
        let advice = match small.count() {
            0 => "check its spelling, or add or remove rows".into(),
            more => format!("{more} more of the {} classes are too small, so check --label", classes.len()),
        };
        Err(format!(
            "the class {label:?} has {size}, and each needs {LEAST_CLASS_SIZE} to be trained and tested; {advice}"
        ))
    }

    /// Each label, with its number of rows.
    pub fn class_sizes(&self) -> Vec<(String, usize)> {
        self.labels.classes.iter().cloned().zip(self.classes.iter().map(Vec::len)).collect()
    }

    /// Trains on a random 60% of the rows, and tests on the rest. Runs count from 1.
    pub fn run(&self, number: u32, step: &(dyn Fn() + Sync)) -> Result<Run> {
        let mut random = seeded(self.seed, number.into());
        let split = Split::for_testing(&self.classes, &mut random);
        let (trained, errors) = self.train(&split, &mut random, step)?;
        Ok(Run { choice: Choice::of(&trained), tested: split.held_out.len(), errors })
    }

    pub fn train_on_all_rows(&self, step: &(dyn Fn() + Sync)) -> Result<Trained> {
        let all = Split { kept: self.classes.clone(), held_out: Vec::new() };
        Ok(self.train(&all, &mut seeded(self.seed, 0), step)?.0)
    }

    fn train(
        &self,
        split: &Split,
        random: &mut Random,
        step: &(dyn Fn() + Sync),
    ) -> Result<(Trained, usize)> {
        Pipeline::new(self.grid, self.labels, self.search, split)?.train(split, random, step)
    }
}
