//! Replaces a factor of a predicate by one of the same sign.
//!
//! Every rule ends in a · X + b · Y, for two new inputs. On each instance, a and b have values at which that has
//! exactly the factor's sign on every run that computes it.

use super::sketch::{Powers, Shape, Sketch, Term};
use crate::Checked;
use crate::bound::evidence::{Function, Rule};
use crate::bound::ids::PieceId;
use crate::number::lcm;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::collections::{BTreeMap, BTreeSet};

const MOST_ROUNDS: usize = 32;

/// F · Σ cᵢ log uᵢ + G, where each term with a logarithm may still have its own F.
struct Logarithms {
    coefficients: BTreeMap<PieceId, BigRational>,
    factors: BTreeSet<Powers>,
    rest: Vec<Term>,
}

impl Sketch<'_> {
    /// Each round replaces every factor that one of `rules` fits.
    pub fn rewritten(&mut self, mut predicate: Powers, rules: &[Rule]) -> Checked<Powers> {
        for _ in 0..MOST_ROUNDS {
            let mut next = predicate.clone();
            for (factor, exponent) in predicate.iter() {
                if let Some(replacement) = self.replacement(*factor, &predicate, rules)? {
                    let trade = replacement.times_power(&Powers::atom(*factor), -1, self.meter)?;
                    next = next.times_power(&trade, exponent.clone(), self.meter)?;
                }
            }
            if next == predicate {
                break;
            }
            predicate = next;
        }
        Ok(predicate)
    }

    fn replacement(
        &mut self,
        factor: PieceId,
        predicate: &Powers,
        rules: &[Rule],
    ) -> Checked<Option<Powers>> {
        if !self[factor].has_nodes || self[factor].is_positive() {
            return Ok(None);
        }
        self.meter.spend(rules.len())?;
        let terms = self.spread(Powers::atom(factor).into(), |piece| piece.has_nodes)?;
        let varying = |term: &Term| term.powers.only(|piece| self[piece].has_parameters);
        let sides: BTreeSet<Powers> = terms.iter().map(varying).collect();
        // The factor is A · X + B · Y, for free A and B, and products X and Y of such nodes.
        let has_two_sides_of = |fits: fn(Function) -> bool| {
            sides.len() <= 2
                && sides.iter().flat_map(Powers::atoms).all(|piece| self[piece].as_node().is_some_and(fits))
        };
        let (Some(x), Some(y)) = (sides.first(), sides.last()) else { return Ok(None) };
        if rules.contains(&Rule::TwoTerms) && has_two_sides_of(|function| function == Function::Exp) {
            self.by_exponents(x, y).map(Some)
        } else if rules.contains(&Rule::Roots)
            && has_two_sides_of(|function| matches!(function, Function::Root(_)))
        {
            self.by_radicands(x, y).map(Some)
        } else if rules.contains(&Rule::Logarithms) {
            self.by_arguments(terms, predicate)
        } else {
            Ok(None)
        }
    }

    fn argument(&self, call: PieceId) -> &Term {
        &self[call].shape.terms()[0]
    }

    /// The product of the calls' arguments to these powers, but for a constant that is not 0.
    fn arguments(&self, calls: &Powers) -> Checked<Powers> {
        let mut powers = Vec::new();
        self.meter.passing(|| {
            for (call, exponent) in calls.iter() {
                let raised = Powers::default().times_power(
                    &self.argument(*call).powers,
                    exponent.clone(),
                    self.meter,
                )?;
                self.meter.hold(raised.size())?;
                powers.extend(raised.iter().cloned());
            }
            Ok(())
        })?;
        Ok(powers.into_iter().collect())
    }

    /// a · X + b · Y, for new inputs a and b.
    fn weighed(&mut self, x: Powers, y: Powers) -> Checked<Powers> {
        let mut terms = Vec::new();
        for side in BTreeSet::from([x, y]) {
            let weight = Powers::atom(self.add(Shape::Input)?);
            terms.push(side.times_power(&weight, 1, self.meter)?.into());
        }
        Ok(self.sum(terms)?.powers)
    }

    /// Rule: A eᵘ + B eᵛ has one sign, or that of A (u − v − log(−B/A)).
    fn by_exponents(&mut self, x: &Powers, y: &Powers) -> Checked<Powers> {
        let mut exponents = Vec::new();
        for (call, times) in x.times_power(y, -1, self.meter)?.iter() {
            let (Term { coefficient, powers }, times) = (self.argument(*call), times.clone().into());
            self.pay(coefficient, &times)?;
            self.meter.hold(powers.size())?;
            exponents.push(Term { coefficient: coefficient * times, powers: powers.clone() });
        }
        let difference = self.sum(exponents)?;
        self.weighed(difference.powers, Powers::default())
    }

    /// Rule: neither X nor Y is negative, so A X + B Y has the sign of A |A|^(K − 1) X^K + B |B|^(K − 1) Y^K.
    /// If every index divides K, no root is left.
    fn by_radicands(&mut self, x: &Powers, y: &Powers) -> Checked<Powers> {
        let index = |call: PieceId| match self[call].shape {
            Shape::Call(Function::Root(index), _) => BigInt::from(index),
            _ => BigInt::one(),
        };
        let power = x
            .atoms()
            .chain(y.atoms())
            .try_fold(BigInt::one(), |power, call| lcm(&power, &index(call), self.meter))?;
        let raised = |side: &Powers| {
            let side = Powers::default().times_power(side, power.clone(), self.meter)?;
            self.arguments(&side.iter().map(|(call, times)| (*call, times / index(*call))).collect())
        };
        let (x, y) = (raised(x)?, raised(y)?);
        self.weighed(x, y)
    }

    /// `None` if a term holds a logarithm to another power than 1, or two.
    fn logarithms(&self, terms: Vec<Term>) -> Checked<Option<Logarithms>> {
        let is_log = |piece: PieceId| self[piece].as_node() == Some(Function::Log);
        let mut sum =
            Logarithms { coefficients: BTreeMap::new(), factors: BTreeSet::new(), rest: Vec::new() };
        for term in terms {
            if !term.powers.atoms().any(is_log) {
                sum.rest.push(term);
                continue;
            }
            let Some(log) = term.powers.only(is_log).as_atom() else { return Ok(None) };
            let coefficient = sum.coefficients.entry(log).or_insert_with(BigRational::zero);
            self.pay(coefficient, &term.coefficient)?;
            *coefficient += term.coefficient;
            sum.factors.insert(term.powers.only(|piece| piece != log));
        }
        Ok(Some(sum))
    }

    /// Rule: with cᵢ = c kᵢ for whole kᵢ, F · Σ cᵢ log uᵢ + G has the sign of c F (Π uᵢ^kᵢ − exp(−G/(c F))) where F
    /// is not 0. Each uᵢ is positive, so those with a negative kᵢ may go to the other side. If F and G are free, the
    /// exponential is a number, and F = 0 leaves one sign.
    fn by_arguments(&mut self, terms: Vec<Term>, predicate: &Powers) -> Checked<Option<Powers>> {
        let Some(Logarithms { coefficients, factors, rest }) = self.logarithms(terms)? else {
            return Ok(None);
        };
        let is_free =
            factors.iter().chain(rest.iter().map(|term| &term.powers)).all(|powers| self.is_free(powers));
        if is_free && coefficients.len() == 1 {
            // The terms of one logarithm sum to one free multiple of it.
            let argument =
                self.arguments(&coefficients.into_keys().map(|log| (log, BigInt::one())).collect())?;
            return self.weighed(argument, Powers::default()).map(Some);
        }
        let Some(factor) = factors.first().filter(|_| factors.len() == 1) else { return Ok(None) };
        if !is_free && !factor.atoms().all(|piece| self[piece].is_positive() || predicate.is_below(piece)) {
            return Ok(None);
        }
        let (unit, exponents) = self.whole_multiples(&coefficients)?;
        let (below, above) =
            (self.arguments(&exponents.denominator())?, self.arguments(&exponents.numerator())?);
        if is_free {
            return self.weighed(above, below).map(Some);
        }
        let mut moved = Vec::new();
        for Term { coefficient, powers } in rest {
            self.pay(&coefficient, &unit)?;
            moved.push(Term {
                coefficient: -coefficient / &unit,
                powers: powers.times_power(factor, -1, self.meter)?,
            });
            self.meter.hold(factor.size())?;
        }
        let exponent = self.sum(moved)?;
        let exponential = Powers::atom(self.add(Shape::Call(Function::Exp, vec![exponent]))?);
        let difference = self.weighed(above, below.times_power(&exponential, 1, self.meter)?)?;
        difference.times_power(factor, 1, self.meter).map(Some)
    }

    /// The c and the kᵢ. They have no common divisor, and the first that is not 0 is positive.
    fn whole_multiples(
        &self,
        coefficients: &BTreeMap<PieceId, BigRational>,
    ) -> Checked<(BigRational, Powers)> {
        let first =
            coefficients.values().find(|number| !number.is_zero()).cloned().unwrap_or_else(BigRational::one);
        let mut denominator = BigInt::one();
        for coefficient in coefficients.values() {
            self.pay(coefficient, &first)?;
            denominator = lcm(&denominator, (coefficient / &first).denom(), self.meter)?;
        }
        self.pay(&first, &denominator.clone().into())?;
        let (unit, mut multiples) = (first / denominator, Vec::new());
        for (log, coefficient) in coefficients {
            self.pay(coefficient, &unit)?;
            multiples.push((*log, (coefficient / &unit).to_integer()));
        }
        Ok((unit, multiples.into_iter().collect()))
    }
}
