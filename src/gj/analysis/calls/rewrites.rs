//! Replaces a factor of a predicate by a cheaper one of the same sign.
//!
//! Every rule ends in a · X + b · Y, where a and b are new inputs. On each instance they have values at which
//! that has exactly the factor's sign, on every run that computes it. These values stand for the tests of signs
//! and ranges that a proof on paper would make.

use super::sketch::{PieceId, Powers, Shape, Sketch, Term};
use crate::gj::graph::Function;
use crate::gj::interp::Step;
use crate::numeric::{Integer, Natural, Rational};
use malachite::base::num::arithmetic::traits::{Gcd, Lcm};
use malachite::base::num::logic::traits::SignificantBits;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// Each round takes off one layer of calls. The checker makes as many.
const MOST_ROUNDS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rewrite {
    /// A sum of logarithms is compared as the product of their arguments.
    Logarithms,
    /// Two products of roots are compared by their powers.
    Roots,
    /// Two products of exponentials are compared by their exponents.
    TwoTerms,
}

impl Sketch {
    /// A product with the sign of `predicate`. The rules that it took are added to `used`.
    pub fn rewritten(&mut self, predicate: &Powers, used: &mut BTreeSet<Rewrite>) -> Step<Powers> {
        let mut product = predicate.clone();
        for _ in 0..MOST_ROUNDS {
            let (mut factors, mut has_changed) = (Vec::new(), false);
            for (factor, exponent) in product.iter() {
                match self.replacement(factor, &product)? {
                    Some((rule, replacement)) => {
                        used.insert(rule);
                        factors.extend(replacement.raised(exponent));
                        has_changed = true;
                    }
                    None => factors.push((factor, exponent.clone())),
                }
            }
            if !has_changed {
                break;
            }
            product = factors.into_iter().collect();
        }
        Ok(product)
    }

    fn replacement(&mut self, factor: PieceId, product: &Powers) -> Step<Option<(Rewrite, Powers)>> {
        if !self[factor].has_nodes || self[factor].is_positive() {
            return Ok(None);
        }
        let terms = self.spread(&Powers::of(factor).into(), |piece| piece.has_nodes)?;
        if let Some(sides) = self.two_sides(&terms, |function| function == Function::Exp) {
            return Ok(Some((Rewrite::TwoTerms, self.by_exponents(sides)?)));
        }
        if let Some(sides) = self.two_sides(&terms, |function| matches!(function, Function::Root(_))) {
            return Ok(Some((Rewrite::Roots, self.by_radicands(sides)?)));
        }
        Ok(self.by_arguments(terms, product)?.map(|replacement| (Rewrite::Logarithms, replacement)))
    }

    /// X and Y, if `terms` sum to A · X + B · Y for free A and B, and products X and Y of calls that `fit`.
    fn two_sides(&self, terms: &[Term], fits: impl Fn(Function) -> bool) -> Option<[Powers; 2]> {
        let varying = |term: &Term| term.powers.only(|piece| self[piece].reads.parameters);
        let sides: BTreeSet<Powers> = terms.iter().map(varying).collect();
        let is_fit = |piece: PieceId| self[piece].as_node().is_some_and(|(function, _)| fits(function));
        let applies = sides.len() <= 2 && sides.iter().flat_map(Powers::pieces).all(is_fit);
        applies.then_some([sides.first()?.clone(), sides.last()?.clone()])
    }

    fn argument(&self, call: PieceId) -> &Term {
        &self[call].terms()[0]
    }

    /// a · X + b · Y, for new inputs a and b.
    fn weighed(&mut self, [x, y]: [Powers; 2]) -> Step<Powers> {
        let mut terms = Vec::new();
        for side in BTreeSet::from([x, y]) {
            terms.push(side.times(&Powers::of(self.add(Shape::Input)?)).into());
        }
        Ok(self.sum(terms)?.powers)
    }

    /// A eᵘ + B eᵛ has one sign, or that of A (u − v − log(−B/A)).
    fn by_exponents(&mut self, [x, y]: [Powers; 2]) -> Step<Powers> {
        let exponent = |(call, times): (PieceId, &Integer)| {
            let Term { coefficient, powers } = self.argument(call);
            Term { coefficient: coefficient * Rational::from(times), powers: powers.clone() }
        };
        let exponents = x.over(&y).iter().map(exponent).collect();
        let difference = self.sum(exponents)?;
        self.weighed([difference.powers, Powers::default()])
    }

    /// Neither X nor Y is negative, so A X + B Y has the sign of A |A|^(K − 1) X^K + B |B|^(K − 1) Y^K.
    fn by_radicands(&mut self, sides: [Powers; 2]) -> Step<Powers> {
        let index = |call: PieceId| match self[call].shape {
            Shape::Call(Function::Root(index), _) => Natural::from(index),
            _ => Natural::from(1u8),
        };
        let power = sides.iter().flat_map(Powers::pieces).map(index).fold(Natural::from(1u8), Lcm::lcm);
        self.compute(power.significant_bits())?;
        let raised = sides.each_ref().map(|side| {
            self.product_of_arguments(
                side.iter().map(|(call, times)| (call, times * Integer::from(&power / index(call)))),
            )
        });
        let [x, y] = raised;
        self.weighed([x?, y?])
    }

    /// But for a constant factor.
    fn product_of_arguments(&self, calls: impl Iterator<Item = (PieceId, Integer)>) -> Step<Powers> {
        let mut factors = Vec::new();
        for (call, times) in calls {
            let argument = &self.argument(call).powers;
            self.pay(argument.size() * (1 + times.significant_bits() / 64))?;
            factors.extend(argument.raised(&times));
        }
        Ok(factors.into_iter().collect())
    }

    /// F · Σ cᵢ log uᵢ + G, with cᵢ = c kᵢ for whole kᵢ, has the sign of F (Π uᵢ^kᵢ − exp(−G/(c F))) where F is not 0.
    fn by_arguments(&mut self, terms: Vec<Term>, product: &Powers) -> Step<Option<Powers>> {
        let is_log = |piece: PieceId| matches!(self[piece].as_node(), Some((Function::Log, _)));
        let is_free =
            terms.iter().all(|term| !self.reads(&term.powers.only(|piece| !is_log(piece))).parameters);
        let (with_logs, rest): (Vec<Term>, Vec<Term>) =
            terms.into_iter().partition(|term| term.powers.pieces().any(is_log));
        let (mut coefficients, mut factors) = (BTreeMap::<PieceId, Rational>::new(), BTreeSet::new());
        for term in with_logs {
            let Some(log) = term.powers.only(is_log).as_piece() else { return Ok(None) };
            *coefficients.entry(log).or_default() += term.coefficient;
            factors.insert(term.powers.only(|piece| piece != log));
        }
        if is_free && coefficients.len() == 1 {
            // One logarithm may have any free coefficient.
            let argument = self.product_of_arguments(coefficients.into_keys().map(|log| (log, 1.into())))?;
            return self.weighed([argument, Powers::default()]).map(Some);
        }
        let Some(factor) = factors.first().filter(|_| factors.len() == 1) else { return Ok(None) };
        let is_never_zero = |piece: PieceId| self[piece].is_positive() || product.exponent(piece) < 0u8;
        if !is_free && !factor.pieces().all(is_never_zero) {
            return Ok(None);
        }
        let unit = self.common_unit(coefficients.values())?;
        let whole = |(log, coefficient): (&PieceId, &Rational)| {
            (*log, Integer::try_from(coefficient / &unit).unwrap_or_default())
        };
        let exponents: Powers = coefficients.iter().map(whole).collect();
        let [above, below] = [exponents.above(), exponents.below()]
            .map(|side| self.product_of_arguments(side.iter().map(|(log, times)| (log, times.clone()))));
        let (above, below) = (above?, below?);
        if is_free {
            return self.weighed([above, below]).map(Some);
        }
        let moved = |term: &Term| Term {
            coefficient: -(&term.coefficient / &unit),
            powers: term.powers.over(factor),
        };
        let exponent = self.sum(rest.iter().map(moved).collect())?;
        let exponential = Powers::of(self.add(Shape::Call(Function::Exp, vec![exponent]))?);
        Ok(Some(self.weighed([above, below.times(&exponential)])?.times(factor)))
    }

    /// The largest number of which each of `numbers` is a whole multiple, or 1 if all are 0. It has the sign of
    /// the first that is not 0, so that a sum and its negative are rewritten alike.
    fn common_unit<'n>(&self, numbers: impl Iterator<Item = &'n Rational> + Clone) -> Step<Rational> {
        let is_positive = numbers.clone().find(|number| **number != 0u8).is_none_or(|first| *first > 0u8);
        let (mut above, mut below) = (Natural::from(0u8), Natural::from(1u8));
        for number in numbers {
            self.compute(number.significant_bits() + below.significant_bits())?;
            (above, below) = (above.gcd(number.numerator_ref()), below.lcm(number.denominator_ref()));
        }
        Ok(Rational::from_sign_and_naturals(is_positive, above.max(1u8.into()), below))
    }
}
