//! Holds out a fifth of the examples, and sizes the training.

use super::training::Split;
use crate::numeric::{Random, seeded};
use crate::refusal::{Result, message, setting};
use crate::sketching::lra::Budget;
use rand::seq::SliceRandom;

/// Unless told otherwise, training takes at most about this many steps, or fewer once they cost this many
/// operations.
const USUAL_STEPS: usize = 3000;
const USUAL_OPERATIONS: f64 = 3e10;
const FEWEST_EPOCHS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Training {
    /// Without it, training stops when its curve is flat.
    pub epochs: Option<usize>,
    /// The size of the first steps, which each model scales to its weights.
    pub rate: f64,
    pub seed: u64,
    pub budget: Budget,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub epochs: usize,
    pub batch: usize,
    pub rate: f64,
    pub stops_when_flat: bool,
}

/// Each random choice has its own stream, so that no option changes an unrelated choice.
#[derive(Clone, Copy)]
pub enum Stream {
    Split,
    Left,
    Right,
    Safeguard,
    Unlearned,
    RightHandSides,
    Subspace,
}

impl Training {
    pub(super) fn random(&self, stream: Stream) -> Random {
        seeded(self.seed, stream as u64)
    }

    /// There are at least two examples.
    pub(super) fn split<T>(&self, mut training: Vec<T>) -> Split<T> {
        training.shuffle(&mut self.random(Stream::Split));
        let held_out = training.split_off(training.len() - (training.len() / 5).max(1));
        Split { training, held_out }
    }

    /// `loss_cost` is about the operations in the loss of one instance. Its gradient takes twice as many.
    pub(super) fn schedule<T>(&self, examples: &Split<T>, batch: usize, loss_cost: f64) -> Result<Schedule> {
        let epoch = loss_cost * (3 * examples.training.len() + examples.held_out.len()) as f64;
        let usual =
            (USUAL_STEPS / examples.training.len().div_ceil(batch)).min((USUAL_OPERATIONS / epoch) as usize);
        let epochs = self.epochs.unwrap_or(usual.max(FEWEST_EPOCHS));
        self.budget
            .allow("training", epoch * (epochs as f64 + 1.0))
            .map_err(|refusal| refusal.during(message!["with ", setting("epochs"), format!(" {epochs}")]))?;
        Ok(Schedule { epochs, batch, rate: self.rate, stops_when_flat: self.epochs.is_none() })
    }
}

/// Slows training each time that its curve has been flat for a while, and in the end stops it.
pub struct Brake {
    /// In epochs.
    patience: usize,
    times_flat: i32,
}

impl Brake {
    const FEWEST_STEPS: usize = 100;
    const FEWEST_EPOCHS: usize = 3;
    /// A gain counts if it is this share of the loss, or of all that was gained so far.
    const NOTABLE: f64 = 1e-3;
    const SLOWING: f64 = 0.3;
    const LAST_TIME: i32 = 3;

    pub fn new(steps_per_epoch: usize) -> Self {
        Self { patience: (Self::FEWEST_STEPS / steps_per_epoch).max(Self::FEWEST_EPOCHS), times_flat: 0 }
    }

    /// `losses` are those at the start and after each epoch so far.
    pub fn observe(&mut self, losses: &[f64]) {
        let epochs = losses.len() - 1;
        if epochs > 0 && epochs.is_multiple_of(self.patience) {
            let least = |losses: &[f64]| losses.iter().copied().fold(f64::INFINITY, f64::min);
            let (before, now) = (least(&losses[..=epochs - self.patience]), least(losses));
            self.times_flat += i32::from(before - now <= Self::NOTABLE * now.min(losses[0] - now));
        }
    }

    pub fn share_of_rate(&self) -> f64 {
        Self::SLOWING.powi(self.times_flat)
    }

    pub fn has_stopped(&self) -> bool {
        self.times_flat >= Self::LAST_TIME
    }
}
