//! Trains a classifier on the generators of each class's ideal, and measures its test error.

mod result;

pub use result::{Class, Classification, Training};

use super::apply::NewPoints;
use super::points::PointOptions;
use crate::hooks::Hooks;
use crate::ideals::{
    Choice, Effort, FitLimits, Model, Protocol, Run, SavedModel, Search, Settings, Subset, best_class,
};
use crate::io::{EntryLimit, Input, Labels, Table, check_distinct, same_label, write_whole};
use crate::numeric::{Rational, to_float};
use crate::refusal::{Place, Refusal, Remark, Result, message, setting};
use rustc_hash::FxHashSet;
use std::path::PathBuf;

const DEFAULT_RUNS: u32 = 10;
/// The reciprocals of the values of ψ that are tried if none is given.
const DEFAULT_PSIS: [u32; 7] = [10, 20, 100, 200, 1000, 2000, 10_000];

#[derive(Clone, Debug)]
pub struct Options {
    pub points: PointOptions,
    /// Labelled points to test on, in place of random splits.
    pub test: Option<Input>,
    /// How many random splits. With 0, the model is trained and not tested.
    pub runs: Option<u32>,
    /// All that are given are tried.
    pub psi: Vec<Rational>,
    pub cost: Vec<Rational>,
    pub tau: Rational,
    /// By label. Other classes weigh 1.
    pub class_weight: Vec<(String, Rational)>,
    /// The probability that `expected_loss_upper` fails.
    pub delta: Rational,
    pub out: Option<PathBuf>,
    pub limits: FitLimits,
    pub max_entries: u64,
    pub seed: u64,
}

impl Options {
    pub fn new(file: Input) -> Self {
        Self {
            points: PointOptions::new(file),
            test: None,
            runs: None,
            psi: Vec::new(),
            cost: Self::default_costs(),
            tau: super::DEFAULT_TAU.into(),
            class_weight: Vec::new(),
            delta: super::default_delta(),
            out: None,
            limits: FitLimits::default(),
            max_entries: super::MAX_ENTRIES,
            seed: 0,
        }
    }

    pub fn default_costs() -> Vec<Rational> {
        vec![Rational::from_unsigneds(1u8, 10), 1.into(), 10.into()]
    }

    fn splits(&self) -> Result<u32> {
        match (self.runs, &self.test) {
            (Some(1..), Some(_)) => {
                Err(Refusal::input(message!["give ", setting("test"), " or ", setting("runs"), ", not both"]))
            }
            (_, Some(_)) => Ok(0),
            (runs, None) => Ok(runs.unwrap_or(DEFAULT_RUNS)),
        }
    }

    fn search(&self, splits: u32, hooks: &Hooks) -> Result<Search> {
        let defaults = DEFAULT_PSIS.map(|reciprocal| Rational::from_unsigneds(1, reciprocal));
        let psis = if self.psi.is_empty() { &defaults[..] } else { &self.psi };
        let settings = |psi: &Rational| {
            Ok(Settings {
                limits: self.limits,
                hooks: hooks.clone(),
                ..Settings::new(psi.clone(), self.tau.clone())?
            })
        };
        let effort = Effort { may_stop_early: self.psi.is_empty(), always_validates: splits > 0 };
        Search::new(
            psis.iter().map(settings).collect::<Result<_>>()?,
            self.cost.clone(),
            EntryLimit(self.max_entries),
            effort,
        )
    }

    fn class_weights(&self, labels: &Labels) -> Result<Vec<f64>> {
        let refuse = |reason: String| Refusal::input(reason).at(Place::Argument(setting("class_weight")));
        let mut weights = vec![1.0; labels.classes.len()];
        for (label, weight) in &self.class_weight {
            let class = class_named(&labels.classes, label)
                .ok_or_else(|| refuse(format!("no row has the label {label:?}")))?;
            weights[class] = to_float(weight);
            if !(1e-9..=1e9).contains(&weights[class]) {
                return Err(refuse(format!("a weight must be between 1e-9 and 1e9, not {weight}")));
            }
        }
        Ok(weights)
    }
}

fn class_named(classes: &[String], label: &str) -> Option<usize> {
    classes.iter().position(|class| same_label(class, label))
}

pub fn classify(options: &Options, hooks: &Hooks) -> Result<Classification> {
    let Options { points, test, out, .. } = options;
    let splits = options.splits()?;
    let search = options.search(splits, hooks)?;
    super::check_delta(&options.delta)?;
    [&points.file]
        .into_iter()
        .chain(test)
        .try_for_each(|input| check_distinct(input.path(), &[out.as_deref()]))?;
    let unlabelled =
        || Refusal::input(message!["give ", setting("label"), ", the column that holds each point's class"]);
    points.label.as_ref().ok_or_else(unlabelled)?;
    let (table, layout) = points.load(hooks)?;
    points.warn_of_rounding(Subset::all(&table.points).ranges(), &layout, hooks);
    let labels = table.labels.as_ref().ok_or_else(unlabelled)?;
    let weights = options.class_weights(labels)?;
    let protocol = Protocol::new(&table.points, labels, weights, &search, splits > 0, options.seed)
        .map_err(|refusal| refusal.at(points.file.place()))?;
    let class = |(label, points): (&String, usize)| Class { label: label.clone(), points };
    let classes = labels.classes.iter().zip(protocol.class_sizes()).map(class).collect();

    let trains_on_all = splits == 0 || out.is_some();
    let stage =
        hooks.stage("training", Some((u64::from(splits) + u64::from(trains_on_all)) * search.steps()));
    let runs = (1..=splits).map(|number| protocol.run(number, &stage)).collect::<Result<Vec<Run>>>()?;
    let mut result = Classification::of_splits(classes, table.points.cols(), &runs, &options.delta);
    if trains_on_all {
        let trained = protocol.train_on_all_rows(&stage)?;
        let model = trained.model(&layout.columns, &layout.names);
        // Saved first, so that a bad test file does not cost the training.
        out.iter().try_for_each(|path| write_whole(path, |file| file.write_all(model.text().as_bytes())))?;
        let tested = test.as_ref().map(|test| test_on(&model, &table, test, hooks)).transpose()?;
        result.add_model(model, &Choice::of(&trained), tested);
    }
    Ok(result)
}

/// How a model did on a file of its own.
struct Tested {
    points: usize,
    errors: usize,
    /// False if the file plainly holds training points.
    may_be_fresh: bool,
}

fn test_on(model: &Model, training: &Table, file: &Input, hooks: &Hooks) -> Result<Tested> {
    let saved = SavedModel::new(model.clone()).map_err(Refusal::input)?;
    let points = NewPoints::read(&saved, file, true, hooks)?;
    let (scores, warn) =
        (points.scores(&saved)?, |reason: String| hooks.warn(Remark::new(reason).at(file.place())));
    let known: Vec<String> = model.ideals.iter().map(|ideal| ideal.label.clone()).collect();
    let labels = points.labels.as_ref().ok_or_else(|| file.refusal("there is no column of labels"))?;
    let truth: Vec<Option<usize>> = labels.classes.iter().map(|label| class_named(&known, label)).collect();
    if let Some(new) = truth.iter().position(Option::is_none) {
        warn(format!("no training row has the label {:?}, so its rows count as errors", labels.classes[new]));
    }
    let is_wrong = |&row: &usize| best_class(scores.row(row)) != truth[labels.of_row[row] as usize];
    let bits = |row: &[f64]| row.iter().map(|x| x.to_bits()).collect::<Vec<_>>();
    let features = training.points.cols();
    let seen = saved.scaled(&training.points, &Vec::from_iter(0..features));
    let seen: FxHashSet<Vec<u64>> = seen.entries().chunks(features).map(bits).collect();
    let may_be_fresh = points.scaled.entries().chunks(features).any(|row| !seen.contains(&bits(row)));
    if !may_be_fresh {
        warn("every test point is also a training point, so the test error bounds nothing".into());
    }
    Ok(Tested { points: scores.rows(), errors: (0..scores.rows()).filter(is_wrong).count(), may_be_fresh })
}
