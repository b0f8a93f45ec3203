//! Trains the whole pipeline on some rows, with ψ and C chosen by cross-validation.

use super::features::{FeatureMap, scaled_points};
use super::linear::{Classifier, best_class};
use super::search::{Search, has_stalled};
use super::split::{FOLDS, Split};
use super::svm::Features;
use crate::hooks::Stage;
use crate::ideals::{Fitted, Ideal, Model, Order, Sample, Scale, Scaling, Settings, Subset};
use crate::io::{Columns, Labels};
use crate::numeric::{Grid, Matrix, Random, Rational};
use crate::refusal::{Result, message, setting};
use rayon::prelude::*;

pub struct Trained {
    pub fitted: Fitted,
    pub cost: Rational,
    classifier: Classifier,
    /// The share of the training rows that cross-validation got wrong at the chosen ψ and C.
    pub validation_error: Option<f64>,
    /// Where the search ended.
    pub least_psi_tried: Rational,
    /// Whether every classifier on the way met the optimality conditions.
    pub converged: bool,
}

impl Trained {
    pub fn generators(&self) -> usize {
        self.fitted.ideals.iter().map(|(_, ideal)| ideal.generators().count()).sum()
    }

    pub fn generators_in_use(&self) -> usize {
        self.classifier.features_in_use().len()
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
    class_weights: &'a [f64],
    search: &'a Search,
    scaling: Scaling,
    order: Vec<usize>,
    /// Every row of the table.
    scaled: Matrix<f64>,
}

/// How the classifiers for one ψ did, one for each C.
struct Trial {
    classifiers: Vec<Classifier>,
    /// The classes of the rows held out that each gets wrong.
    mistakes: Vec<Vec<u32>>,
    converged: bool,
}

/// One ψ, over all folds.
struct Validation {
    generators: usize,
    /// For each C, the weight of the rows that it gets wrong.
    errors: Vec<f64>,
    converged: bool,
}

fn generators(ideals: &[Ideal]) -> usize {
    ideals.iter().flat_map(Ideal::generators).count()
}

impl<'a> Pipeline<'a> {
    pub fn new(
        grid: &'a Grid,
        labels: &'a Labels,
        class_weights: &'a [f64],
        search: &'a Search,
        split: &Split,
    ) -> Result<Self> {
        let Settings { limits, hooks, .. } = &search.settings[0];
        limits.check_size(1 + grid.cols(), 1)?;
        let training = Subset::of_rows(grid, split.kept.concat());
        let (scaling, order) =
            (Scaling::fit(&Scale::MinMax, training.ranges()), Order::Pearson.of(&training, hooks)?);
        let scaled = scaled_points(grid, &Vec::from_iter(0..grid.cols()), &scaling);
        Ok(Self { grid, labels, class_weights, search, scaling, order, scaled })
    }

    /// Trains on the rows that are kept, and counts the errors on those held out.
    pub fn train(&self, split: &Split, random: &mut Random, stage: &Stage) -> Result<(Trained, usize)> {
        let Search { settings, costs, .. } = self.search;
        let tried = match self.search.validates() {
            true => self.cross_validate(&Split::folds(&split.kept, random), stage)?,
            false => Vec::new(),
        };
        // A tie goes to the simpler model: the larger ψ, then the smaller C.
        let pairs = (0..tried.len()).flat_map(|psi| (0..costs.len()).map(move |cost| (psi, cost)));
        let errors = |&(psi, cost): &(usize, usize)| tried[psi].errors[cost];
        let best = pairs.min_by(|a, b| errors(a).total_cmp(&errors(b)));
        let (psi, cost) = best.unwrap_or_default();
        let classes = self.classes(split);
        let ideals = self.fit_ideals(&mut self.samples(&classes, false), &settings[psi])?;
        let mut last = self.trial(&ideals, split, &costs[..=cost])?;
        stage.advance(self.search.steps() - (FOLDS * tried.len()) as u64)?;
        let fitted = Fitted {
            settings: settings[psi].clone(),
            scale: Scale::MinMax,
            scaling: self.scaling.clone(),
            order: self.order.clone(),
            ideals: self.labels.classes.iter().cloned().zip(ideals).collect(),
        };
        let weights =
            split.kept.iter().zip(self.class_weights).map(|(rows, weight)| rows.len() as f64 * weight);
        let trained = Trained {
            fitted,
            cost: costs[cost].clone(),
            classifier: last.classifiers.swap_remove(cost),
            validation_error: best.map(|best| errors(&best) / weights.sum::<f64>()),
            least_psi_tried: settings[tried.len().saturating_sub(1)].psi.clone(),
            converged: last.converged && tried.iter().all(|validation| validation.converged),
        };
        Ok((trained, last.mistakes[cost].len()))
    }

    /// From the largest ψ down. Trials wait, so as to run side by side, until the search could end at one.
    fn cross_validate(&self, folds: &[Split], stage: &Stage) -> Result<Vec<Validation>> {
        let classes: Vec<Vec<Subset>> = folds.iter().map(|fold| self.classes(fold)).collect();
        let mut samples: Vec<Vec<Sample>> =
            classes.iter().map(|classes| self.samples(classes, true)).collect();
        let (mut tried, mut waiting) = (Vec::new(), Vec::new());
        for settings in &self.search.settings {
            let ideals: Vec<_> =
                samples.par_iter_mut().map(|samples| self.fit_ideals(samples, settings)).collect();
            let ideals = ideals.into_iter().collect::<Result<Vec<_>>>()?;
            let may_stop =
                self.search.may_stop_at(generators(&ideals[0]), folds[0].kept.iter().map(Vec::len).sum());
            waiting.push(ideals);
            if may_stop {
                tried.extend(self.validate(&std::mem::take(&mut waiting), folds, stage)?);
                let least = |each: &Validation| each.errors.iter().copied().fold(f64::INFINITY, f64::min);
                if has_stalled(&tried.iter().map(|each| (each.generators, least(each))).collect::<Vec<_>>()) {
                    break;
                }
            }
        }
        tried.extend(self.validate(&waiting, folds, stage)?);
        Ok(tried)
    }

    /// `ideals` are by ψ, then by fold, then by class.
    fn validate(
        &self,
        ideals: &[Vec<Vec<Ideal>>],
        folds: &[Split],
        stage: &Stage,
    ) -> Result<Vec<Validation>> {
        let costs = &self.search.costs;
        let trial = |index: usize| {
            let (psi, fold) = (index / FOLDS, index % FOLDS);
            let trial = self.trial(&ideals[psi][fold], &folds[fold], costs)?;
            stage.advance(1).map(|()| (index, trial))
        };
        // The bridge starts the longest trials first, and gives a thread one feature matrix at a time.
        let mut trials =
            (0..ideals.len() * FOLDS).rev().par_bridge().map(trial).collect::<Result<Vec<_>>>()?;
        trials.sort_by_key(|&(index, _)| index);
        let validation = |(trials, ideals): (&[(usize, Trial)], &Vec<Vec<Ideal>>)| {
            let mistakes = |cost: usize| trials.iter().flat_map(move |(_, trial)| &trial.mistakes[cost]);
            let errors =
                |cost| mistakes(cost).fold(0.0, |sum, &class| sum + self.class_weights[class as usize]);
            Validation {
                generators: generators(&ideals[0]),
                errors: (0..costs.len()).map(errors).collect(),
                converged: trials.iter().all(|(_, trial)| trial.converged),
            }
        };
        Ok(trials.chunks(FOLDS).zip(ideals).map(validation).collect())
    }

    fn classes(&self, split: &Split) -> Vec<Subset<'a>> {
        split.kept.par_iter().map(|rows| Subset::of_rows(self.grid, rows.clone())).collect()
    }

    fn samples<'s>(&'s self, classes: &'s [Subset], remember: bool) -> Vec<Sample<'s>> {
        classes.iter().map(|points| Sample::new(points, &self.scaling, remember)).collect()
    }

    /// An ideal for each class.
    fn fit_ideals(&self, classes: &mut [Sample], settings: &Settings) -> Result<Vec<Ideal>> {
        let ideals: Vec<_> = classes.par_iter_mut().map(|sample| sample.fit(&self.order, settings)).collect();
        let ideals = ideals.into_iter().collect::<Result<Vec<_>>>()?;
        let (generators, rows) =
            (generators(&ideals), ideals.iter().map(|ideal| ideal.points).sum::<usize>());
        let what = format!("the matrix of {generators} generators at {rows} points");
        let allowed = self.search.entries.allow(&what, rows as f64 * generators as f64);
        allowed.map_err(|limit| limit.with_help(message!["or raise ", setting("psi")]))?;
        Ok(ideals)
    }

    /// Each C starts from the classifier for the one before.
    fn trial(&self, ideals: &[Ideal], split: &Split, costs: &[Rational]) -> Result<Trial> {
        let (map, rows) = (FeatureMap::of_ideals(ideals.iter()), split.kept.concat());
        let features = Features::new(map.matrix(&self.scaled, &rows));
        let classes: Vec<u32> = rows.iter().map(|&row| self.labels.of_row[row]).collect();
        let mut classifier = Classifier::zero(ideals.len(), map.width());
        let mut trial = Trial { classifiers: Vec::new(), mistakes: Vec::new(), converged: true };
        for cost in costs {
            self.search.settings[0].hooks.check()?;
            trial.converged &= classifier.train(&features, &classes, self.class_weights, cost);
            let scores = classifier.scores(&map, &self.scaled, &split.held_out);
            let truth = split.held_out.iter().map(|&row| self.labels.of_row[row]).enumerate();
            let wrong = truth.filter(|&(i, class)| best_class(scores.row(i)) != Some(class as usize));
            trial.mistakes.push(wrong.map(|(_, class)| class).collect());
            trial.classifiers.push(classifier.clone());
        }
        Ok(trial)
    }
}
