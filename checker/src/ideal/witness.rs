//! The rules for one border term u and its witness c.
//!
//! G is the Gram matrix of O and u: the mean over the points of each product of two of these terms. With
//! v = (c, 1) and h = G v, the mean square of u + Σ cₜ t is f(c) = hᵤ + Σ cₜ hₜ, and ∇f(c) is 2h on O.

use super::border::{Decision, Term};
use super::moments::{MomentId, Moments, Sums, TermId};
use crate::number::{integer, lcm, product_cost, quotient_cost, words};
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed};

pub struct Bounds {
    pub psi: BigRational,
    /// τ − 1, the radius of the ball in which c must lie.
    pub radius: BigRational,
}

/// One step, ready to be checked once the sums are known.
pub struct Trial {
    name: String,
    pub accepted: bool,
    /// v times its denominator, which is therefore the last of them, and positive.
    numerators: Vec<BigInt>,
    /// The moments of u with each term of O so far, and then with itself.
    row: Vec<MomentId>,
    /// The denominator of u's values.
    denominator: BigInt,
    /// A common multiple of that and the denominators of O's terms.
    common: BigInt,
    /// The moment of 1 with itself: the number of points.
    count: MomentId,
}

/// A fraction with a positive denominator. It is not reduced, which would cost more than all the rest.
struct Ratio {
    above: BigInt,
    below: BigInt,
}

impl Ratio {
    fn is_at_most(&self, bound: &BigRational) -> bool {
        &self.above * bound.denom() <= &self.below * bound.numer()
    }
}

/// Reads the witnesses, asks for the moments that they need, and pays for checking them.
pub fn trials(
    decisions: &[Decision],
    denominators: &[BigInt],
    moments: &mut Moments,
    bounds: &Bounds,
    meter: &Meter,
) -> Checked<Vec<Trial>> {
    let one = moments.term(&Term::default(), meter)?;
    let count = moments.product(one, one, meter)?;
    let (mut o, mut common_to_o): (Vec<TermId>, _) = (vec![one], BigInt::one());
    let (mut trials, mut longest_value) = (Vec::new(), 1.0f64);
    for Decision { term, step } in decisions {
        let own = moments.term(term, meter)?;
        let row = o
            .iter()
            .chain([&own])
            .map(|other| moments.product(*other, own, meter))
            .collect::<Checked<_>>()?;
        let texts = step.numerators.iter().chain([&step.denominator]);
        let numerators = texts.map(|text| integer(text)).collect::<Checked<Vec<_>>>()?;
        require!(
            numerators.last().is_some_and(Signed::is_positive),
            "term {}: the denominator is not positive",
            step.term
        );
        let denominator = denominator_of(term, denominators, meter)?;
        let common = lcm(&common_to_o, &denominator, meter)?;
        longest_value = longest_value.max(moments.words(term));
        if !step.accepted {
            o.push(own);
            common_to_o = common.clone();
        }
        let trial = Trial {
            name: step.term.clone(),
            accepted: step.accepted,
            numerators,
            row,
            denominator,
            common,
            count,
        };
        trial.pay(longest_value, bounds, meter)?;
        trials.push(trial);
    }
    Ok(trials)
}

fn denominator_of(term: &Term, denominators: &[BigInt], meter: &Meter) -> Checked<BigInt> {
    let lengths = || term.factors().iter().map(|&variable| words(&denominators[variable]));
    let length: f64 = lengths().sum();
    meter.spend(lengths().map(|factor| product_cost(length, factor)).sum::<f64>())?;
    Ok(term.at(denominators))
}

/// The trials are in the order of the steps, so those that were not accepted make up O.
pub fn check_all(trials: &[Trial], sums: &Sums, bounds: &Bounds, meter: &Meter) -> Checked<()> {
    let Some(first) = trials.first() else { return Ok(()) };
    let (count, one) = ([first.count], BigInt::one());
    let mut gram = Gram { rows: vec![&count], denominators: vec![&one], sums };
    for trial in trials {
        gram.rows.push(&trial.row);
        gram.denominators.push(&trial.denominator);
        trial
            .check(&gram, bounds, meter)
            .map_err(|failure| failure.within(format!("term {}", trial.name)))?;
        if trial.accepted {
            gram.rows.pop();
            gram.denominators.pop();
        }
    }
    Ok(())
}

/// For m points, entry (s, t) is the sum of its moment over m · `denominators[s]` · `denominators[t]`.
struct Gram<'g> {
    /// The lower triangle.
    rows: Vec<&'g [MomentId]>,
    denominators: Vec<&'g BigInt>,
    sums: &'g Sums,
}

impl Gram<'_> {
    /// m L² G w, which is integral where L, `common`, is a multiple of every denominator.
    fn times(&self, w: &[BigInt], common: &BigInt, meter: &Meter) -> Checked<Vec<BigInt>> {
        let lifts: Vec<BigInt> = self.denominators.iter().map(|&denominator| common / denominator).collect();
        let lifted: Vec<BigInt> = w.iter().zip(&lifts).map(|(entry, lift)| entry * lift).collect();
        let entry = |s: usize| {
            let terms = lifted
                .iter()
                .enumerate()
                .map(|(t, factor)| &self.sums[self.rows[s.max(t)][s.min(t)]] * factor);
            let sum: BigInt = terms.sum();
            meter.note(w.len() as f64 * (40.0 + sum.bits() as f64))?;
            Ok(sum * &lifts[s])
        };
        (0..w.len()).map(entry).collect()
    }
}

impl Trial {
    /// `longest_value` bounds the length in words of any term so far, at any point.
    fn pay(&self, longest_value: f64, bounds: &Bounds, meter: &Meter) -> Checked<()> {
        let (size, common) = (self.numerators.len() as f64, words(&self.common));
        let lifted = self.numerators.iter().map(words).fold(0.0, f64::max) + common;
        let sum = 2.0 * longest_value + 1.0;
        let for_each_term = quotient_cost(common, common / 2.0) + 3.0 * product_cost(lifted + sum, lifted);
        let claims = [&bounds.psi, &bounds.radius].map(|bound| words(bound.numer()) + words(bound.denom()));
        let claims = claims[0] + claims[1];
        let comparing = 5.0 * product_cost(2.0 * lifted + sum + claims, claims);
        meter.spend(size * size * product_cost(sum, lifted) + size * for_each_term + comparing)?;
        meter.hold(2.0 * common)?;
        meter.pass(size * (3.0 * lifted + sum))
    }

    /// With q the witness's denominator, `h` is m q L² times the h above, and `unit` is m q² L².
    fn check(&self, gram: &Gram, bounds: &Bounds, meter: &Meter) -> Checked<()> {
        let (c, q) =
            (&self.numerators[..self.numerators.len() - 1], &self.numerators[self.numerators.len() - 1]);
        let mut h = gram.times(&self.numerators, &self.common, meter)?;
        let own = q * h.pop().unwrap_or_default();
        let others: BigInt = c.iter().zip(&h).map(|(c, h)| c * h).sum();
        let unit = &gram.sums[self.count] * (q * &self.common).pow(2);
        if self.accepted {
            let norm = Ratio { above: c.iter().map(BigInt::abs).sum(), below: q.clone() };
            return check_accepted(&norm, &Ratio { above: own + others, below: unit }, bounds);
        }
        let slope = h.iter().map(BigInt::abs).max().unwrap_or_default() * q * 2;
        check_rejected(own - others, slope, unit, bounds)
    }
}

/// Rule: a generator has ‖c‖₁ ≤ τ − 1 and f(c) ≤ ψ.
fn check_accepted(norm: &Ratio, error: &Ratio, bounds: &Bounds) -> Checked<()> {
    require!(norm.is_at_most(&bounds.radius), "the generator's l1 norm exceeds tau");
    require!(error.is_at_most(&bounds.psi), "the generator's mean squared error exceeds psi");
    Ok(())
}

/// Rule: a term joins O if f(c) − ⟨∇f(c), c⟩ − (τ − 1) ‖∇f(c)‖∞ > ψ. As f is convex, it lies above its
/// tangent plane at c, and the left side is the least value of that plane on the ball.
///
/// `intercept` is f(c) − ⟨∇f(c), c⟩ and `slope` is ‖∇f(c)‖∞, both times `unit`.
fn check_rejected(
    intercept: BigInt,
    slope: BigInt,
    unit: BigInt,
    Bounds { psi, radius }: &Bounds,
) -> Checked<()> {
    let least =
        Ratio { above: intercept * radius.denom() - slope * radius.numer(), below: unit * radius.denom() };
    require!(!least.is_at_most(psi), "the witness does not show that every error exceeds psi");
    Ok(())
}
