//! Applies a saved model to new points.

use super::features::{FeatureMap, scaled_points};
use super::linear::Classifier;
use crate::ideals::model::StoredClassifier;
use crate::ideals::{Model, Scaling};
use crate::numeric::{Grid, Matrix};
use crate::refusal::Refusal;

pub struct SavedModel {
    pub model: Model,
    map: FeatureMap,
    classifier: Option<Classifier>,
}

/// The first row that lies so far outside the model's ranges that a float overflows.
#[derive(Clone, Copy, Debug)]
pub struct Overflow(usize);

impl Overflow {
    pub fn refusal(self) -> Refusal {
        let cause = "lies so far outside the model's ranges that its features overflow a 64-bit float";
        Refusal::input(format!("point {} {cause}", self.0 + 1))
    }
}

impl SavedModel {
    /// The error is the cause.
    pub fn new(model: Model) -> Result<Self, String> {
        let map = FeatureMap::of_stored(&model.ideals);
        let classifier = model.classifier.as_ref().map(StoredClassifier::rounded);
        if !map.is_finite() || !classifier.iter().all(Classifier::is_finite) {
            return Err("the model is damaged: a coefficient is too large for a 64-bit float".into());
        }
        Ok(Self { model, map, classifier })
    }

    /// The rows of `grid` under the model's scaling. Feature j is in its column `places[j]`.
    pub fn scaled(&self, grid: &Grid, places: &[usize]) -> Matrix<f64> {
        let ranges =
            self.model.features.iter().map(|feature| (feature.low.0.clone(), feature.high.0.clone()));
        scaled_points(grid, places, &Scaling { ranges: ranges.collect() })
    }

    /// A row for each point, with the size of each generator.
    pub fn transform(&self, scaled: &Matrix<f64>) -> Result<Matrix<f64>, Overflow> {
        finite(self.map.matrix(scaled, &Vec::from_iter(0..scaled.rows())))
    }

    /// A row for each point, with each ideal's score, if the model has a classifier.
    pub fn scores(&self, scaled: &Matrix<f64>) -> Option<Result<Matrix<f64>, Overflow>> {
        Some(finite(self.classifier.as_ref()?.scores(&self.map, scaled, &Vec::from_iter(0..scaled.rows()))))
    }
}

fn finite(values: Matrix<f64>) -> Result<Matrix<f64>, Overflow> {
    match values.entries().iter().position(|x| !x.is_finite()) {
        Some(at) => Err(Overflow(at / values.cols())),
        None => Ok(values),
    }
}
