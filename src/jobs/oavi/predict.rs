//! A label for each new point, and each class's score.

use super::apply::{NewPoints, open_model, rows};
use crate::hooks::Hooks;
use crate::ideals::best_class;
use crate::io::{Input, LabelsOut, check_distinct};
use crate::jobs::Outcome;
use crate::numeric::Matrix;
use crate::refusal::Result;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Options {
    pub model: Input,
    pub file: Input,
    pub out: Option<PathBuf>,
    /// Whether the text report shows the scores too.
    pub scores: bool,
}

#[derive(Serialize)]
pub struct Predicted {
    pub labels: Vec<String>,
    /// One for each column of `scores`.
    pub classes: Vec<String>,
    #[serde(serialize_with = "rows")]
    pub scores: Matrix<f64>,
    #[serde(skip)]
    pub written_to: Option<PathBuf>,
    #[serde(skip)]
    pub shows_scores: bool,
}

impl Outcome for Predicted {}

impl Options {
    pub fn new(model: Input, file: Input) -> Self {
        Self { model, file, out: None, scores: false }
    }
}

pub fn predict(options: &Options, hooks: &Hooks) -> Result<Predicted> {
    let Options { model, file, out, .. } = options;
    let writer = out.as_deref().map(LabelsOut::new).transpose()?;
    [model, file].into_iter().try_for_each(|input| check_distinct(input.path(), &[out.as_deref()]))?;
    let _stage = hooks.stage("predicting", None);
    let saved = open_model(model)?;
    let scores = NewPoints::read(&saved, file, false, hooks)?.scores(&saved);
    let scores = scores.map_err(|refusal| refusal.at(model.place()))?;
    let classes: Vec<&str> = saved.model.ideals.iter().map(|ideal| ideal.label.as_str()).collect();
    let best: Vec<usize> = (0..scores.rows()).filter_map(|i| best_class(scores.row(i))).collect();
    writer.iter().try_for_each(|writer| writer.write(&classes, &best))?;
    Ok(Predicted {
        labels: best.into_iter().map(|class| classes[class].to_owned()).collect(),
        classes: classes.into_iter().map(str::to_owned).collect(),
        scores,
        written_to: out.clone(),
        shows_scores: options.scores,
    })
}
