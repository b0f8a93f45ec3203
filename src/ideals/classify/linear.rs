//! A linear classifier: a score for each class, trained against all the others.

use super::features::FeatureMap;
use super::svm::{self, Score};
use crate::ideals::ideal::binary_fraction;
use crate::ideals::model::{Exact, StoredIdeal};
use crate::numeric::{Matrix, Rational, to_float};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Classifier(Vec<Score>);

/// docs/guide/classification.md describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredClassifier {
    cost: Exact,
    scores: Vec<StoredScore>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredScore {
    intercept: Exact,
    weights: Vec<Exact>,
}

impl Classifier {
    pub fn zero(classes: usize, features: usize) -> Self {
        Self(vec![Score::zero(features); classes])
    }

    /// Trains from the present weights, and says whether every score reached its minimum.
    pub fn train(&mut self, features: &Matrix<f64>, classes: &[u32], cost: &Rational) -> bool {
        let train = |(class, score): (usize, &mut Score)| {
            let sign = |&other: &u32| if other as usize == class { 1.0 } else { -1.0 };
            svm::minimise(features, &classes.iter().map(sign).collect::<Vec<_>>(), to_float(cost), score)
        };
        if let [first, second] = &mut self.0[..] {
            let is_optimal = train((0, first));
            *second = first.negated();
            return is_optimal;
        }
        // No short cut at the first failure: which scores it skipped would depend on the threads.
        self.0.iter_mut().enumerate().par_bridge().map(train).reduce(|| true, |a, b| a && b)
    }

    /// The first class with the highest score, unless a score overflows.
    fn class_of(&self, features: &[f64]) -> Option<u32> {
        let mut best = (0, f64::NEG_INFINITY);
        for (class, score) in (0..).zip(&self.0) {
            let value = Some(score.at(features)).filter(|value| value.is_finite())?;
            if value > best.1 {
                best = (class, value);
            }
        }
        Some(best.0)
    }

    pub fn is_finite(&self) -> bool {
        let mut numbers = self.0.iter().flat_map(|score| score.weights.iter().chain([&score.intercept]));
        numbers.all(|x| x.is_finite())
    }

    /// The number of features that some score uses.
    pub fn features_in_use(&self) -> usize {
        (0..self.0[0].weights.len()).filter(|&j| self.0.iter().any(|score| score.weights[j] != 0.0)).count()
    }

    pub fn stored(&self, cost: &Rational) -> StoredClassifier {
        let exact = |&x: &f64| Exact(binary_fraction(x));
        let score = |score: &Score| StoredScore {
            intercept: exact(&score.intercept),
            weights: score.weights.iter().map(exact).collect(),
        };
        StoredClassifier { cost: Exact(cost.clone()), scores: self.0.iter().map(score).collect() }
    }
}

/// A row for each of these rows of `points`, with the class that each classifier gives it.
pub fn predict(
    map: &FeatureMap,
    classifiers: &[Classifier],
    points: &Matrix<f64>,
    rows: &[usize],
) -> Matrix<Option<u32>> {
    let mut classes = vec![None; rows.len() * classifiers.len()];
    classes.par_chunks_mut(classifiers.len()).zip(rows).with_min_len(256).for_each_init(
        || vec![0.0; map.width()],
        |features, (classes, &row)| {
            map.apply(points.row(row), features);
            classes.iter_mut().zip(classifiers).for_each(|(class, each)| *class = each.class_of(features));
        },
    );
    Matrix::new(rows.len(), classifiers.len(), classes)
}

impl StoredClassifier {
    /// Whether it has a score for each ideal, with a weight for each generator of them all.
    pub fn fits(&self, ideals: &[StoredIdeal]) -> bool {
        let generators: usize = ideals.iter().map(|ideal| ideal.generators.len()).sum();
        self.scores.len() == ideals.len() && self.scores.iter().all(|score| score.weights.len() == generators)
    }

    pub fn rounded(&self) -> Classifier {
        let score = |score: &StoredScore| Score {
            intercept: to_float(&score.intercept.0),
            weights: score.weights.iter().map(|weight| to_float(&weight.0)).collect(),
        };
        Classifier(self.scores.iter().map(score).collect())
    }
}
