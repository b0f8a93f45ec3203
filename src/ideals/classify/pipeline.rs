//! Trains the whole pipeline on some rows, with ψ and C chosen by cross-validation.

use super::features::{FeatureMap, scaled_points};
use super::linear::{Classifier, predict};
use super::split::{FOLDS, Split};
use crate::ideals::{Fitted, Ideal, Limits, Model, Order, Sample, Scale, Scaling, Settings, Subset};
use crate::io::{Columns, EntryLimit, Labels};
use crate::numeric::{Grid, Matrix, Random, Rational};
use crate::refusal::{Refusal, Result};
use rayon::prelude::*;

/// The values that cross-validation chooses from.
pub struct Search {
    /// By ascending ψ.
    settings: Vec<Settings>,
    /// The values of C, ascending.
    costs: Vec<Rational>,
    entries: EntryLimit,
}

impl Search {
    /// Neither list is empty.
    pub fn new(
        mut psis: Vec<Rational>,
        mut costs: Vec<Rational>,
        tau: &Rational,
        limits: Limits,
        entries: EntryLimit,
    ) -> Result<Self> {
        if let Some(cost) = costs.iter().find(|cost| !(1e-6..=1e6).contains(&crate::numeric::to_float(cost)))
        {
            return Err(Refusal::input(format!("--cost must be between 1e-6 and 1e6, not {cost}")));
        }
        for values in [&mut psis, &mut costs] {
            values.sort();
            values.dedup();
        }
        let settings =
            psis.into_iter().map(|psi| Ok(Settings { limits, ..Settings::new(psi, tau.clone())? }));
        Ok(Self { settings: settings.collect::<Result<_>>()?, costs, entries })
    }

    /// How often one training reports progress.
    pub fn steps(&self) -> u64 {
        (FOLDS * self.settings.len() + 1) as u64
    }
}

pub struct Trained {
    pub fitted: Fitted,
    pub cost: Rational,
    classifier: Classifier,
    /// The share of the training rows that cross-validation got wrong at the chosen ψ and C.
    pub validation_error: f64,
    /// Whether every classifier on the way met the optimality conditions.
    pub converged: bool,
}

impl Trained {
    pub fn generators(&self) -> usize {
        self.fitted.ideals.iter().map(|(_, ideal)| ideal.generators().count()).sum()
    }

    pub fn generators_in_use(&self) -> usize {
        self.classifier.features_in_use()
    }

    pub fn model(&self, columns: &Columns, names: &[Option<String>]) -> Model {
        let mut model = Model::new(&self.fitted, columns, names);
        model.classifier = Some(self.classifier.stored(&self.cost));
        model
    }
}

/// A table under the scaling and the order of its training rows.
pub struct Pipeline<'a> {
    grid: &'a Grid,
    labels: &'a Labels,
    search: &'a Search,
    scaling: Scaling,
    order: Vec<usize>,
    /// Every row of the table.
    scaled: Matrix<f64>,
}

/// How the classifiers for one ψ did, one for each C.
struct Trial {
    classifiers: Vec<Classifier>,
    errors: Vec<usize>,
    converged: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(grid: &'a Grid, labels: &'a Labels, search: &'a Search, split: &Split) -> Result<Self> {
        search.settings[0].limits.check_size(1 + grid.cols(), 1)?;
        let training = Subset::of_rows(grid, split.kept.concat());
        let (scaling, order) = (Scaling::fit(&Scale::MinMax, &training), Order::Pearson.of(&training));
        let scaled = scaled_points(grid, &Vec::from_iter(0..grid.cols()), &scaling);
        Ok(Self { grid, labels, search, scaling, order, scaled })
    }

    /// Trains on the rows that are kept, and counts the errors on those held out.
    pub fn train(
        &self,
        split: &Split,
        random: &mut Random,
        step: &(dyn Fn() + Sync),
    ) -> Result<(Trained, usize)> {
        let Search { settings, costs, .. } = self.search;
        let trials = self.cross_validate(&Split::folds(&split.kept, random), step)?;
        let errors = |&(psi, cost): &(usize, usize)| -> usize {
            trials[psi * FOLDS..][..FOLDS].iter().map(|trial| trial.errors[cost]).sum()
        };
        // A tie goes to the simpler model: the larger ψ, then the smaller C.
        let pairs = (0..settings.len()).rev().flat_map(|psi| (0..costs.len()).map(move |cost| (psi, cost)));
        let (psi, cost) = pairs.min_by_key(errors).unwrap_or_default();
        let ideals = self.fit_ideals(split, &settings[psi..=psi])?.remove(0);
        let mut last = self.trial(&ideals, split, &costs[..=cost]);
        step();
        let fitted = Fitted {
            settings: settings[psi].clone(),
            scale: Scale::MinMax,
            scaling: self.scaling.clone(),
            order: self.order.clone(),
            ideals: self.labels.classes.iter().cloned().zip(ideals).collect(),
        };
        let trained = Trained {
            fitted,
            cost: costs[cost].clone(),
            classifier: last.classifiers.swap_remove(cost),
            validation_error: errors(&(psi, cost)) as f64
                / split.kept.iter().map(Vec::len).sum::<usize>() as f64,
            converged: last.converged && trials.iter().all(|trial| trial.converged),
        };
        Ok((trained, last.errors[cost]))
    }

    /// A trial for each ψ, and within it for each fold.
    fn cross_validate(&self, folds: &[Split], step: &(dyn Fn() + Sync)) -> Result<Vec<Trial>> {
        let Search { settings, costs, .. } = self.search;
        let ideals: Vec<_> = folds.par_iter().map(|fold| self.fit_ideals(fold, settings)).collect();
        let ideals = ideals.into_iter().collect::<Result<Vec<_>>>()?;
        let trial = |index: usize| {
            let (psi, fold) = (index / FOLDS, index % FOLDS);
            let trial = self.trial(&ideals[fold][psi], &folds[fold], costs);
            step();
            (index, trial)
        };
        // The bridge starts the longest trials first, and gives a thread one feature matrix at a time.
        let mut trials: Vec<_> = (0..settings.len() * FOLDS).par_bridge().map(trial).collect();
        trials.sort_by_key(|&(index, _)| index);
        Ok(trials.into_iter().map(|(_, trial)| trial).collect())
    }

    /// For each of the settings, an ideal for each class. Later ones reuse the first one's Gram entries.
    fn fit_ideals(&self, split: &Split, settings: &[Settings]) -> Result<Vec<Vec<Ideal>>> {
        let fit_class = |rows: &Vec<usize>| -> Result<Vec<Ideal>> {
            let points = Subset::of_rows(self.grid, rows.clone());
            let mut sample = Sample::new(&points, &self.scaling, settings.len() > 1);
            settings.iter().map(|settings| sample.fit(&self.order, settings)).collect()
        };
        let mut ideals = vec![Vec::new(); settings.len()];
        for of_class in split.kept.par_iter().map(fit_class).collect::<Vec<_>>() {
            ideals.iter_mut().zip(of_class?).for_each(|(ideals, ideal)| ideals.push(ideal));
        }
        let rows: usize = split.kept.iter().map(Vec::len).sum();
        for ideals in &ideals {
            let generators = ideals.iter().flat_map(Ideal::generators).count();
            let what = format!("the matrix of {generators} generators at {rows} points");
            let allowed = self.search.entries.allow(&what, rows as f64 * generators as f64);
            allowed.map_err(|limit| Refusal::limit(format!("{limit}, or raise --psi")))?;
        }
        Ok(ideals)
    }

    /// Each C starts from the classifier for the one before.
    fn trial(&self, ideals: &[Ideal], split: &Split, costs: &[Rational]) -> Trial {
        let (map, rows) = (FeatureMap::of_ideals(ideals.iter()), split.kept.concat());
        let features = map.matrix(&self.scaled, &rows);
        let classes: Vec<u32> = rows.iter().map(|&row| self.labels.of_row[row]).collect();
        let (mut classifier, mut converged) = (Classifier::zero(ideals.len(), map.width()), true);
        let mut classifiers = Vec::new();
        for cost in costs {
            converged &= classifier.train(&features, &classes, cost);
            classifiers.push(classifier.clone());
        }
        let predicted = predict(&map, &classifiers, &self.scaled, &split.held_out);
        let errors = |cost: usize| {
            let truth = split.held_out.iter().map(|&row| Some(self.labels.of_row[row]));
            truth.enumerate().filter(|&(i, class)| predicted[(i, cost)] != class).count()
        };
        Trial { errors: (0..costs.len()).map(errors).collect(), classifiers, converged }
    }
}
