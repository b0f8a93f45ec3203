//! Finds instances whose answer changes at a given parameter point, and the direction in which it does.

use super::super::runner::{Compared, Instance};
use super::super::variation::Values;
use super::{Builder, Centre};
use crate::numeric::{Rational, dot, to_float};
use crate::refusal::Result;
use malachite::base::num::arithmetic::traits::PowerOf2;
use malachite::base::num::logic::traits::SignificantBits;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::rc::Rc;

/// Differences are taken over 2^-this. They are exact or have far more digits, so little cancels.
const DIFFERENCE_BITS: i64 = 40;
/// A gradient must predict what happens at this distance.
const PROBE: f64 = 1.0 / 65536.0;
const SECANT_STEPS: usize = 10;

pub struct Tie {
    pub instance: Instance,
    /// A unit vector in the centre's moved parameters, along which the answer turns true.
    pub gradient: Vec<f64>,
    /// How far along it the centre already is from the edge.
    pub offset: f64,
}

/// What decides an instance: the sign of one test, counted along the run, or else the loss against its threshold.
#[derive(Clone, Copy)]
enum Deciding {
    Test(usize),
    Loss,
}

impl Centre {
    /// `step` has an entry for each moved parameter.
    fn shifted(&self, step: &[f64], factor: f64) -> Values {
        let mut point = self.point.clone();
        for (&place, entry) in self.moved.iter().zip(step) {
            point[place] = Rc::new(&*point[place] + Rational::try_from(entry * factor).unwrap_or_default());
        }
        point
    }
}

impl Builder<'_> {
    /// One attempt, from the latest run, which was at the centre on `inputs` and gave `loss`.
    pub(super) fn tie(&mut self, centre: &Centre, inputs: Values, loss: Rational) -> Result<Option<Tie>> {
        let Some((instance, deciding)) = self.on_the_edge(&centre.point, inputs, loss)? else {
            return Ok(None);
        };
        let Some(gap) = self.gap(&centre.point, &instance, deciding)? else { return Ok(None) };
        let mut gradient = Vec::new();
        for &place in &centre.moved {
            let mut point = centre.point.clone();
            point[place] = Rc::new(&*point[place] + Rational::power_of_2(-DIFFERENCE_BITS));
            let Some(moved) = self.gap(&point, &instance, deciding)? else { return Ok(None) };
            gradient.push(to_float(&((moved - &gap) << DIFFERENCE_BITS)));
        }
        let length = dot(&gradient, &gradient).sqrt();
        if !length.is_normal() || !self.is_smooth(centre, &instance, deciding, &gradient)? {
            return Ok(None);
        }
        let mut answer = |factor: f64| {
            self.runner.pattern(&centre.shifted(&gradient, factor / length), std::slice::from_ref(&instance))
        };
        let scale = match (answer(-PROBE)?, answer(PROBE)?) {
            (Some(0), Some(1)) => length,
            (Some(1), Some(0)) => -length,
            _ => return Ok(None),
        };
        let gradient = gradient.iter().map(|entry| entry / scale).collect();
        Ok(Some(Tie { instance, gradient, offset: to_float(&gap) / scale }))
    }

    /// A loss is its own threshold. Otherwise one input is moved until the last test ties.
    fn on_the_edge(
        &mut self,
        point: &Values,
        inputs: Values,
        loss: Rational,
    ) -> Result<Option<(Instance, Deciding)>> {
        if self.runner.returns_loss == Some(true) {
            return Ok(Some((Instance { inputs, threshold: loss }, Deciding::Loss)));
        }
        let real = self.inputs.real_places();
        // A threshold is usually declared last.
        let place = if self.random.random_bool(0.7) { real.last() } else { real.choose(&mut self.random) };
        let Some(last) = self.runner.tests.len().checked_sub(1) else { return Ok(None) };
        let (mut instance, deciding) = (Instance { inputs, threshold: 1.into() }, Deciding::Test(last));
        if let Some(&place) = place {
            self.solve_for(place, point, &mut instance, deciding)?;
        }
        Ok(Some((instance, deciding)))
    }

    /// The secant method, whose first step is exact where the test is linear in this input.
    fn solve_for(
        &mut self,
        place: usize,
        point: &Values,
        instance: &mut Instance,
        deciding: Deciding,
    ) -> Result<()> {
        let mut before: Option<(Rational, Rational)> = None;
        for _ in 0..SECANT_STEPS {
            let Some(gap) = self.gap(point, instance, deciding)?.filter(|gap| *gap != 0) else { break };
            let input = (*instance.inputs[place]).clone();
            let next = match before {
                None => &input + Rational::from(1),
                Some((_, earlier_gap)) if earlier_gap == gap => break,
                Some((earlier, earlier_gap)) => &input - &gap * (&input - earlier) / (&gap - earlier_gap),
            };
            instance.inputs[place] = Rc::new(shortened(next));
            before = Some((input, gap));
        }
        Ok(())
    }

    /// Whether the gradient also predicts a random step and its opposite, as it does not at a kink.
    fn is_smooth(
        &mut self,
        centre: &Centre,
        instance: &Instance,
        deciding: Deciding,
        gradient: &[f64],
    ) -> Result<bool> {
        let step: Vec<f64> =
            gradient.iter().map(|_| f64::from(self.random.random_range(-64..=64)) / 64.0).collect();
        let tolerance = 0.01 * dot(gradient, gradient).sqrt();
        for factor in [PROBE, -PROBE] {
            let gap = self.gap(&centre.shifted(&step, factor), instance, deciding)?;
            if !gap.is_some_and(|gap| (to_float(&gap) / factor - dot(gradient, &step)).abs() < tolerance) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if the run does not finish, or makes too few tests.
    fn gap(&mut self, point: &Values, instance: &Instance, deciding: Deciding) -> Result<Option<Rational>> {
        let loss = match self.runner.loss(point, &instance.inputs) {
            // These points have longer numbers than the user's limits need allow for.
            Err(refusal) if refusal.is_limit() => {
                self.deadline = 0;
                None
            }
            other => other?,
        };
        Ok(loss.and_then(|loss| match deciding {
            Deciding::Test(place) => self.runner.tests.get(place).and_then(Compared::gap),
            Deciding::Loss => Some(loss.roughly() - &instance.threshold),
        }))
    }
}

/// Long numbers would slow every later run.
fn shortened(number: Rational) -> Rational {
    if number.significant_bits() <= 128 {
        number
    } else {
        Rational::try_from(to_float(&number)).unwrap_or_default()
    }
}
