//! A linear classifier: a score for each class, trained against all the others.

use super::features::FeatureMap;
use super::svm::{self, Features, Score};
use crate::ideals::ideal::binary_fraction;
use crate::ideals::model::{Exact, StoredClassifier, StoredScore};
use crate::numeric::{Matrix, Rational, dot, to_float};
use rayon::prelude::*;

const POINTS_AT_A_TIME: usize = 512;

#[derive(Clone, Debug)]
pub struct Classifier(Vec<Score>);

impl Classifier {
    pub fn zero(classes: usize, features: usize) -> Self {
        Self(vec![Score::zero(features); classes])
    }

    /// Trains from the present weights, and says whether every score reached its minimum.
    pub fn train(
        &mut self,
        features: &Features,
        classes: &[u32],
        class_weights: &[f64],
        cost: &Rational,
    ) -> bool {
        let train = |(class, score): (usize, &mut Score)| {
            let sign = |&other: &u32| {
                class_weights[other as usize].sqrt() * if other as usize == class { 1.0 } else { -1.0 }
            };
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

    pub fn is_finite(&self) -> bool {
        let mut numbers = self.0.iter().flat_map(|score| score.weights.iter().chain([&score.intercept]));
        numbers.all(|x| x.is_finite())
    }

    /// The features that some score uses.
    pub fn features_in_use(&self) -> Vec<usize> {
        (0..self.0[0].weights.len()).filter(|&j| self.0.iter().any(|score| score.weights[j] != 0.0)).collect()
    }

    /// A row for each of these rows of the scaled `points`, with each class's score.
    pub fn scores(&self, map: &FeatureMap, points: &Matrix<f64>, rows: &[usize]) -> Matrix<f64> {
        let in_use = self.features_in_use();
        let map = map.restricted(&in_use);
        let weights: Vec<Vec<f64>> =
            self.0.iter().map(|score| in_use.iter().map(|&j| score.weights[j]).collect()).collect();
        let block = |rows: &[usize]| {
            let features = map.matrix(points, rows);
            let score = |i, class: usize| self.0[class].intercept + dot(&weights[class], features.row(i));
            Matrix::from_fn(rows.len(), self.0.len(), score).into_entries()
        };
        Matrix::new(
            rows.len(),
            self.0.len(),
            rows.par_chunks(POINTS_AT_A_TIME).flat_map_iter(block).collect(),
        )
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

/// The first class with the highest score, unless a score overflowed.
pub fn best_class(scores: &[f64]) -> Option<usize> {
    let best =
        (0..scores.len()).reduce(|best, class| if scores[class] > scores[best] { class } else { best });
    best.filter(|_| scores.iter().all(|score| score.is_finite()))
}

impl StoredClassifier {
    pub fn rounded(&self) -> Classifier {
        let score = |score: &StoredScore| Score {
            intercept: to_float(&score.intercept.0),
            weights: score.weights.iter().map(|weight| to_float(&weight.0)).collect(),
        };
        Classifier(self.scores.iter().map(score).collect())
    }
}
