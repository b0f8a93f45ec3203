//! Applies a saved model to a file of new points.

use super::columns::{Matched, match_columns};
use super::features::{FeatureMap, scaled_points};
use super::linear::{Classifier, StoredClassifier, predict};
use crate::ideals::{Model, Scaling, Term};
use crate::io::{Columns, PointFile};
use crate::numeric::Matrix;
use crate::refusal::{Refusal, Result};
use std::path::{Path, PathBuf};

pub struct SavedModel {
    path: PathBuf,
    model: Model,
    map: FeatureMap,
    classifier: Option<Classifier>,
}

/// A file's points, under a model's scaling.
pub struct NewPoints {
    path: PathBuf,
    scaled: Matrix<f64>,
    /// Signs that the file's columns are not the ones meant.
    pub doubts: Vec<String>,
}

impl NewPoints {
    pub fn count(&self) -> usize {
        self.scaled.rows()
    }

    fn all_rows(&self) -> Vec<usize> {
        (0..self.count()).collect()
    }

    fn overflow(&self, row: usize) -> Refusal {
        let cause = "lies so far outside the model's ranges that its features overflow a 64-bit float";
        Refusal::input(format!("{}: point {} {cause}", self.path.display(), row + 1))
    }
}

impl SavedModel {
    pub fn open(path: &Path) -> Result<Self> {
        let model = Model::read(path)?;
        let map = FeatureMap::of_stored(&model.ideals);
        let classifier = model.classifier.as_ref().map(StoredClassifier::rounded);
        if !map.is_finite() || !classifier.iter().all(Classifier::is_finite) {
            let cause = "the model is damaged: a coefficient is too large for a 64-bit float";
            return Err(Refusal::input(format!("{}: {cause}", path.display())));
        }
        Ok(Self { path: path.to_owned(), model, map, classifier })
    }

    pub fn labels(&self) -> Vec<&str> {
        self.model.ideals.iter().map(|ideal| ideal.label.as_str()).collect()
    }

    /// For each column of `transform`, the label of its ideal and its leading term.
    pub fn generators(&self) -> Vec<(&str, &Term)> {
        let ideals = self.model.ideals.iter();
        ideals.flat_map(|ideal| ideal.generators.iter().map(|g| (ideal.label.as_str(), &g.leading))).collect()
    }

    pub fn read_points(&self, path: &Path) -> Result<NewPoints> {
        let file = PointFile::open(path)?;
        let Matched { columns, doubt } = match_columns(&self.model, &file).map_err(|cause| {
            Refusal::input(format!("{}: the columns do not match the model: {cause}", path.display()))
        })?;
        let mut features = columns.clone();
        features.sort_unstable();
        let places: Vec<usize> =
            columns.iter().map(|column| features.partition_point(|at| at < column)).collect();
        let grid = file.read(&Columns { features, label: None })?.points;
        let ranges =
            self.model.features.iter().map(|feature| (feature.low.0.clone(), feature.high.0.clone()));
        let scaled = scaled_points(&grid, &places, &Scaling { ranges: ranges.collect() });
        let doubt = doubt.or_else(|| self.column_out_of_range(&scaled, &columns));
        let doubts =
            file.omissions().into_iter().map(|remark| remark.reason.to_string()).chain(doubt).collect();
        Ok(NewPoints { path: path.to_owned(), scaled, doubts })
    }

    /// Only a classifier's ranges are known to be those of its data.
    fn column_out_of_range(&self, scaled: &Matrix<f64>, columns: &[usize]) -> Option<String> {
        self.classifier.as_ref()?;
        let far_out =
            |j: usize| (0..scaled.rows()).filter(|&i| !(-1.0..=2.0).contains(&scaled[(i, j)])).count();
        let feature = (0..columns.len()).find(|&j| 2 * far_out(j) > scaled.rows())?;
        Some(format!(
            "most of column {} lies far outside the range that the model was trained on; check its place and unit",
            columns[feature] + 1
        ))
    }

    /// A row for each point, all finite.
    pub fn transform(&self, points: &NewPoints) -> Result<Matrix<f64>> {
        let features = self.map.matrix(&points.scaled, &points.all_rows());
        match features.entries().iter().position(|x| !x.is_finite()) {
            Some(at) => Err(points.overflow(at / features.cols())),
            None => Ok(features),
        }
    }

    /// For each point, its place in `labels`.
    pub fn predict(&self, points: &NewPoints) -> Result<Vec<usize>> {
        let Some(classifier) = &self.classifier else {
            let cause = "the model has no classifier; save one with `gjcheck oavi classify --out`";
            return Err(Refusal::input(format!("{}: {cause}", self.path.display())));
        };
        let classes =
            predict(&self.map, std::slice::from_ref(classifier), &points.scaled, &points.all_rows());
        let class =
            |(row, class): (usize, &Option<u32>)| Ok(class.ok_or_else(|| points.overflow(row))? as usize);
        classes.entries().iter().enumerate().map(class).collect()
    }
}
