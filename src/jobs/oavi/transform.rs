//! The size of each generator at each new point.

use super::apply::{NewPoints, open_model, rows};
use crate::hooks::Hooks;
use crate::ideals::{SavedModel, Term};
use crate::io::{EntryLimit, Input, MatrixOut, check_distinct};
use crate::jobs::Outcome;
use crate::numeric::Matrix;
use crate::refusal::Result;
use serde::Serialize;
use std::path::PathBuf;

/// A number on its way to standard output takes the room of up to this many floats.
const FLOATS_FOR_A_PRINTED_NUMBER: f64 = 16.0;

#[derive(Clone, Debug)]
pub struct Options {
    pub model: Input,
    pub file: Input,
    pub out: Option<PathBuf>,
    pub max_entries: u64,
    /// Whether the front end will spell every feature out, which takes more room.
    pub will_print: bool,
}

#[derive(Serialize)]
pub struct Transformed {
    #[serde(serialize_with = "rows")]
    pub features: Matrix<f64>,
    /// One for each column of `features`.
    pub generators: Vec<FeatureName>,
    #[serde(skip)]
    pub written_to: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct FeatureName {
    pub label: String,
    pub leading: Term,
}

impl Outcome for Transformed {}

impl Options {
    pub fn new(model: Input, file: Input) -> Self {
        Self { model, file, out: None, max_entries: super::MAX_ENTRIES, will_print: false }
    }
}

pub fn transform(options: &Options, hooks: &Hooks) -> Result<Transformed> {
    let Options { model, file, out, max_entries, will_print } = options;
    let writer = out.as_deref().map(MatrixOut::new).transpose()?;
    [model, file].into_iter().try_for_each(|input| check_distinct(input.path(), &[out.as_deref()]))?;
    let _stage = hooks.stage("transforming", None);
    let saved = open_model(model)?;
    let (points, generators) = (NewPoints::read(&saved, file, false, hooks)?, feature_names(&saved));
    let size = format!("{} x {} features", points.scaled.rows(), generators.len());
    let (what, room) = match will_print {
        true => (
            format!("printing {size}, which writing them to a file alone avoids,"),
            FLOATS_FOR_A_PRINTED_NUMBER,
        ),
        false => (format!("the matrix of {size}"), 1.0),
    };
    EntryLimit(*max_entries).allow(&what, room * points.scaled.rows() as f64 * generators.len() as f64)?;
    let features = saved.transform(&points.scaled).map_err(|row| points.overflow(row))?;
    writer.iter().try_for_each(|writer| writer.write(&features))?;
    Ok(Transformed { features, generators, written_to: out.clone() })
}

fn feature_names(saved: &SavedModel) -> Vec<FeatureName> {
    let names = saved.model.ideals.iter().flat_map(|ideal| {
        ideal
            .generators
            .iter()
            .map(|g| FeatureName { label: ideal.label.clone(), leading: g.leading.clone() })
    });
    names.collect()
}
