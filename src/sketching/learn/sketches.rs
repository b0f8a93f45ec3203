//! Trains the four kinds of sketch, and measures them with the code that `lra` runs.

use super::butterfly::Butterfly;
use super::fewshot::Surrogate;
use super::pattern::Pattern;
use super::scw::Scw;
use super::training::{Curve, Split, mean, train};
use super::{Learned, Schedule, Settings, SketchKind, Stream, UNLEARNED_DRAWS, by_rows};
use crate::numeric::{Matrix, Sparse};
use crate::refusal::Result;
use crate::sketching::lra::float::{Approximation, Operand, optimal_loss};
use crate::sketching::lra::{Budget, count_sketch};
use nalgebra::DMatrix;
use rayon::prelude::*;

/// A left sketch, and perhaps a right one.
type Pair = (Sparse<f64>, Option<Sparse<f64>>);

pub(super) struct Sketching<'a> {
    pub settings: &'a Settings,
    pub kind: SketchKind,
    pub k: usize,
    pub safeguard: bool,
    pub schedule: Schedule,
    pub budget: Budget,
}

impl Sketching<'_> {
    pub fn learn(&self, matrices: &Split<DMatrix<f64>>, tick: &dyn Fn()) -> Result<Learned> {
        let (m, (n, d)) = (self.settings.m, matrices.training[0].shape());
        let mut guards = self.settings.random(Stream::Safeguard);
        let mut curves = Vec::new();
        let mut side = |matrices: &Split<DMatrix<f64>>, stream: Stream| -> Matrix<f64> {
            let (sketch, curve) = self.train(matrices, stream, tick);
            curves.push(curve);
            let sketch = by_rows(&sketch);
            if self.safeguard {
                sketch.stack(&count_sketch(m, sketch.cols(), &mut guards).to_dense())
            } else {
                sketch
            }
        };
        let matrix = side(matrices, Stream::Left);
        let two_sided = self.kind == SketchKind::Multisketch;
        let right = two_sided.then(|| side(&matrices.map(DMatrix::transpose), Stream::Right).transpose());

        let learned = (Sparse::from_dense(&matrix), right.as_ref().map(Sparse::from_dense));
        let mut random = self.settings.random(Stream::Unlearned);
        let mut draw = |cols: usize| count_sketch(m, cols, &mut random);
        let unlearned: Vec<Pair> =
            (0..UNLEARNED_DRAWS).map(|_| (draw(n), two_sided.then(|| draw(d).transpose()))).collect();
        let losses: Vec<_> =
            matrices.held_out.par_iter().map(|a| self.measure(a, &learned, &unlearned)).collect();
        let losses = losses.into_iter().collect::<Result<Vec<[f64; 3]>>>()?;
        let [test_loss, oblivious_loss, optimal_loss] =
            [0, 1, 2].map(|which| mean(&losses.iter().map(|row| row[which]).collect::<Vec<_>>()));
        Ok(Learned { matrix, right, curves, test_loss, oblivious_loss, optimal_loss })
    }

    fn train(
        &self,
        matrices: &Split<DMatrix<f64>>,
        stream: Stream,
        tick: &dyn Fn(),
    ) -> (DMatrix<f64>, Curve) {
        let (Settings { m, sparsity, .. }, k) = (*self.settings, self.k);
        let (n, random) = (matrices.training[0].nrows(), &mut self.settings.random(stream));
        if self.kind == SketchKind::Butterfly {
            let (butterfly, start) = Butterfly::new(m, n, random);
            return train(&butterfly, start, &matrices.map(|a| Scw { a, k }), self.schedule, random, tick);
        }
        let (pattern, start) = Pattern::sketch(m, n, sparsity, random);
        // Steps are in proportion to the starting weights.
        let schedule = Schedule { rate: self.schedule.rate * start.amax(), ..self.schedule };
        match self.kind {
            SketchKind::Fewshot => {
                train(&pattern, start, &matrices.map(|a| Surrogate::new(a, k)), schedule, random, tick)
            }
            _ => train(&pattern, start, &matrices.map(|a| Scw { a, k }), schedule, random, tick),
        }
    }

    /// The learned, the mean unlearned and the optimal loss on one matrix.
    fn measure(&self, a: &DMatrix<f64>, learned: &Pair, unlearned: &[Pair]) -> Result<[f64; 3]> {
        let mut a = Operand::dense(by_rows(a));
        let mut approximate =
            |(left, right): &Pair| Approximation::new(&mut a, left, right.as_ref(), self.budget);
        let found = approximate(learned)?;
        let losses =
            unlearned.iter().map(|pair| Ok(approximate(pair)?.loss(self.k))).collect::<Result<Vec<f64>>>()?;
        let optimal = optimal_loss(&a, &found, self.k, self.budget)?;
        Ok([found.loss(self.k), mean(&losses).max(optimal), optimal])
    }
}
