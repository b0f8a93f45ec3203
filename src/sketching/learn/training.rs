//! Adam on minibatches. Sums over instances have a fixed order, so the threads never change a result.

use super::schedule::{Brake, Schedule};
use crate::hooks::Stage;
use crate::numeric::Random;
use crate::refusal::Result;
use nalgebra::{DMatrix, DVector};
use rand::seq::SliceRandom;
use rayon::prelude::*;

const MOMENTUM: f64 = 0.9;
const SIZE_MEMORY: f64 = 0.99;

/// How the learned matrix is made from its weights.
pub trait Model: Sync {
    fn matrix(&self, weights: &DVector<f64>) -> DMatrix<f64>;
    /// The gradient in the weights, from that in the matrix's entries.
    fn pull_back(&self, weights: &DVector<f64>, gradient: DMatrix<f64>) -> DVector<f64>;
}

/// For instances that take the weights themselves, as one column.
pub struct Bare;

impl Model for Bare {
    fn matrix(&self, weights: &DVector<f64>) -> DMatrix<f64> {
        DMatrix::from_column_slice(weights.len(), 1, weights.as_slice())
    }

    fn pull_back(&self, _: &DVector<f64>, gradient: DMatrix<f64>) -> DVector<f64> {
        gradient.column(0).into()
    }
}

/// One instance's loss, as a function of the learned matrix.
pub trait Instance: Sync {
    fn loss(&self, matrix: &DMatrix<f64>) -> f64;
    fn gradient(&self, matrix: &DMatrix<f64>) -> DMatrix<f64>;
}

pub type AnyLoss<'a> = Box<dyn Instance + Send + 'a>;

impl Instance for AnyLoss<'_> {
    fn loss(&self, matrix: &DMatrix<f64>) -> f64 {
        (**self).loss(matrix)
    }

    fn gradient(&self, matrix: &DMatrix<f64>) -> DMatrix<f64> {
        (**self).gradient(matrix)
    }
}

/// The mean of the loss that is trained: at the start, and then after each epoch.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Curve {
    pub training: Vec<f64>,
    pub held_out: Vec<f64>,
    /// The entry with the least training loss, whose weights are the result.
    pub kept: usize,
}

pub struct Split<T> {
    pub training: Vec<T>,
    pub held_out: Vec<T>,
}

impl<T: Sync> Split<T> {
    pub fn map<'a, U: Send>(&'a self, change: impl Fn(&'a T) -> U + Sync) -> Split<U> {
        let changed = |part: &'a [T]| part.par_iter().map(&change).collect();
        Split { training: changed(&self.training), held_out: changed(&self.held_out) }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn mean_loss(instances: &[impl Instance], matrix: &DMatrix<f64>) -> f64 {
    mean(&instances.par_iter().map(|instance| instance.loss(matrix)).collect::<Vec<f64>>())
}

/// The held-out instances are only measured: nothing is chosen by them. `stage` advances after each epoch.
pub fn train<T: Instance>(
    model: &dyn Model,
    start: DVector<f64>,
    Split { training, held_out }: &Split<T>,
    schedule: Schedule,
    random: &mut Random,
    stage: &Stage,
) -> Result<(DMatrix<f64>, Curve)> {
    let (mut weights, mut order) = (start, Vec::from_iter(training));
    let batches = order.len().div_ceil(schedule.batch);
    let (mut adam, mut brake) = (Adam::new(weights.len()), Brake::new(batches));
    let (mut best, mut curve) = (model.matrix(&weights), Curve::default());
    let steps = schedule.epochs as f64 * batches as f64;
    for epoch in 0..=schedule.epochs {
        let matrix = model.matrix(&weights);
        curve.training.push(mean_loss(training, &matrix));
        curve.held_out.push(mean_loss(held_out, &matrix));
        if curve.training[epoch] < curve.training[curve.kept] {
            (best, curve.kept) = (matrix, epoch);
        }
        if schedule.stops_when_flat {
            brake.observe(&curve.training);
        }
        if epoch == schedule.epochs || brake.has_stopped() {
            stage.advance((schedule.epochs - epoch) as u64)?;
            break;
        }
        order.shuffle(random);
        for batch in order.chunks(schedule.batch) {
            let gradient = model.pull_back(&weights, mean_gradient(batch, &model.matrix(&weights)));
            // The rate falls to zero, so that the batches' noise dies out.
            let rate = schedule.rate * brake.share_of_rate() * (1.0 - adam.steps / steps);
            adam.step(&mut weights, &gradient, rate);
            stage.advance(0)?;
        }
        stage.advance(1)?;
    }
    Ok((best, curve))
}

fn mean_gradient(batch: &[&impl Instance], matrix: &DMatrix<f64>) -> DMatrix<f64> {
    let gradients: Vec<DMatrix<f64>> = batch.par_iter().map(|instance| instance.gradient(matrix)).collect();
    gradients.iter().fold(matrix * 0.0, |sum, gradient| sum + gradient) / batch.len() as f64
}

/// Running means of the gradient and of its square.
struct Adam {
    direction: DVector<f64>,
    size: DVector<f64>,
    steps: f64,
}

impl Adam {
    fn new(weights: usize) -> Self {
        Self { direction: DVector::zeros(weights), size: DVector::zeros(weights), steps: 0.0 }
    }

    fn step(&mut self, weights: &mut DVector<f64>, gradient: &DVector<f64>, rate: f64) {
        self.steps += 1.0;
        if !gradient.norm_squared().is_finite() {
            return;
        }
        self.direction.axpy(1.0 - MOMENTUM, gradient, MOMENTUM);
        self.size.axpy(1.0 - SIZE_MEMORY, &gradient.component_mul(gradient), SIZE_MEMORY);
        let rate = rate * (1.0 - SIZE_MEMORY.powf(self.steps)).sqrt() / (1.0 - MOMENTUM.powf(self.steps));
        // Relative, as losses differ widely in size. It stills a weight whose gradient is rounding alone.
        let floor = 1e-8 * self.size.max().sqrt() + f64::MIN_POSITIVE;
        weights.zip_zip_apply(&self.direction, &self.size, |weight, direction, size| {
            *weight -= rate * direction / (size.sqrt() + floor);
        });
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::numeric::seeded;
    use rand::RngExt;

    pub fn random_matrix(rows: usize, cols: usize, seed: u64) -> DMatrix<f64> {
        let mut random = seeded(seed, 99);
        DMatrix::from_fn(rows, cols, |_, _| random.random_range(-1.0..1.0))
    }

    /// Compares the gradient in each of `count` weights with a central difference.
    pub fn assert_gradient(model: &dyn Model, count: usize, instance: &dyn Instance) {
        for seed in 0..4 {
            let weights: DVector<f64> = random_matrix(count, 1, seed).column(0).map(|x| x + x.signum() / 2.0);
            let gradient = model.pull_back(&weights, instance.gradient(&model.matrix(&weights)));
            let differences = DVector::from_fn(count, |at, _| {
                let moved = |by: f64| {
                    instance.loss(
                        &model.matrix(&weights.map_with_location(|i, _, x| if i == at { x + by } else { x })),
                    )
                };
                (moved(1e-6) - moved(-1e-6)) / 2e-6
            });
            assert!(gradient.norm() > 1e-5);
            assert!((&gradient - &differences).norm() < 1e-5 * gradient.norm(), "{gradient} {differences}");
        }
    }

    struct Target(f64);

    impl Instance for Target {
        fn loss(&self, matrix: &DMatrix<f64>) -> f64 {
            (matrix[0] - self.0).powi(2)
        }

        fn gradient(&self, matrix: &DMatrix<f64>) -> DMatrix<f64> {
            matrix.map(|x| 2.0 * (x - self.0))
        }
    }

    fn trained(epochs: usize, stops_when_flat: bool) -> (DMatrix<f64>, Curve) {
        let split = Split { training: vec![Target(2.0), Target(4.0)], held_out: vec![Target(1.0)] };
        let schedule = Schedule { epochs, batch: 2, rate: 0.1, stops_when_flat };
        let stage = crate::hooks::Hooks::default().stage("", None);
        train(&Bare, vec![1.0].into(), &split, schedule, &mut seeded(0, 0), &stage).unwrap()
    }

    #[test]
    fn training_finds_the_minimum_without_looking_at_what_is_held_out() {
        let (matrix, curve) = trained(300, false);
        assert!((matrix[0] - 3.0).abs() < 1e-3);
        assert_eq!((curve.training.len(), curve.training[0], curve.held_out[0]), (301, 5.0, 0.0));
        assert_eq!(curve.held_out[curve.kept], Target(1.0).loss(&matrix));
    }

    #[test]
    fn training_stops_when_its_curve_is_flat() {
        let (matrix, curve) = trained(100_000, true);
        assert!((matrix[0] - 3.0).abs() < 1e-3 && curve.training.len() < 1000);
    }
}
