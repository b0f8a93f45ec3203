//! The relations that hold among the columns of a table, in its own units.

use super::points::PointOptions;
use crate::hooks::Hooks;
use crate::ideals::laws::{self, Polynomial};
use crate::ideals::rows_by_class;
use crate::io::{Input, Table};
use crate::jobs::Outcome;
use crate::numeric::{Matrix, Rational, seeded, to_float};
use crate::refusal::{Refusal, Result, message, setting};
use serde::{Serialize, Serializer};

/// The points that a law keeps for its picture.
const MOST_DRAWN: usize = 1000;

#[derive(Clone, Debug)]
pub struct Options {
    pub points: PointOptions,
    /// By default it depends on the number of columns.
    pub up_to_degree: Option<usize>,
    pub min_score: Rational,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Laws {
    /// Best first.
    pub laws: Vec<Law>,
    /// The header's name for each feature.
    pub names: Vec<Option<String>>,
    pub points: usize,
    /// Every label's points were searched up to this degree.
    pub degree: usize,
    pub min_score: f64,
    #[serde(skip)]
    pub file: String,
}

#[derive(Serialize)]
pub struct Law {
    #[serde(serialize_with = "by_term")]
    pub coefficients: Polynomial,
    pub score: f64,
    pub mean_square: f64,
    /// Empty for a table without labels.
    pub label: String,
    /// Some of the points, evenly spread over the rows.
    #[serde(skip)]
    pub examples: Matrix<f64>,
}

impl Outcome for Laws {}

fn by_term<S: Serializer>(polynomial: &Polynomial, out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_map(polynomial.iter().map(|(term, c)| (term, c)))
}

impl Options {
    pub const MIN_SCORE: u32 = 100;

    pub fn new(file: Input) -> Self {
        Self {
            points: PointOptions::new(file),
            up_to_degree: None,
            min_score: Self::MIN_SCORE.into(),
            seed: 0,
        }
    }
}

pub fn laws(options: &Options, hooks: &Hooks) -> Result<Laws> {
    let Options { points, up_to_degree, seed, .. } = options;
    super::check_degree(*up_to_degree)?;
    let min_score = to_float(&options.min_score);
    if !(2.0..=1e9).contains(&min_score) {
        return Err(Refusal::input(message![setting("min_score"), " must be between 2 and 1e9"]));
    }
    let (table, layout) = points.load(hooks)?;
    if !table.points.floats().iter().all(|x| x.is_finite()) {
        return Err(points.file.refusal("a number is too large for a 64-bit float"));
    }
    let groups = groups(&table);
    let stage = hooks.stage("looking for laws", (groups.len() > 1).then_some(groups.len() as u64));
    let (mut all, mut degree, width) = (Vec::new(), usize::MAX, table.points.cols());
    for (label, rows) in groups {
        let points = Matrix::from_fn(rows.len(), width, |i, j| table.points.floats()[rows[i] * width + j]);
        let found = laws::find(&points, *up_to_degree, min_score, &mut seeded(*seed, 0), hooks)?;
        let examples =
            points.select_rows(&Vec::from_iter((0..rows.len()).step_by(rows.len().div_ceil(MOST_DRAWN))));
        all.extend(found.laws.into_iter().map(|laws::Law { polynomial, mean_square, score }| Law {
            coefficients: polynomial,
            score,
            mean_square,
            label: label.to_owned(),
            examples: examples.clone(),
        }));
        degree = degree.min(found.degree);
        stage.advance(1)?;
    }
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(Laws {
        laws: all,
        names: layout.feature_names(),
        points: table.points.rows(),
        degree,
        min_score,
        file: layout.file,
    })
}

/// Each label, with its rows.
fn groups(table: &Table) -> Vec<(&str, Vec<usize>)> {
    match &table.labels {
        Some(labels) => labels.classes.iter().map(String::as_str).zip(rows_by_class(labels)).collect(),
        None => vec![("", (0..table.points.rows()).collect())],
    }
}
