//! Writes small polynomials out, which finds what cancels and what is spelt twice.

use super::polynomial::{Monomial, Polynomial};
use super::product::{Factor, Factors, combine};
use super::{Atom, AtomId, Body, Exponent, Graph, Holds, Reads, Reason, Sum};
use crate::numeric::Integer;

/// The most products of terms in one multiplication, and the most terms of a sum.
const MOST_TERMS: usize = 256;
/// Once this many terms are stored, only polynomials of [`FEW_TERMS`] are written out.
const TERMS_IN_ALL: usize = 2_000_000;
const FEW_TERMS: usize = 16;
const MOST_DEGREE: u64 = 1 << 20;
const MOST_BITS: u64 = 2048;
/// The most pairs of a factor above and one below that are tried for a cancellation.
const MOST_PAIRS: usize = 64;

impl Graph {
    fn most_terms(&self) -> usize {
        if self.written_terms < TERMS_IN_ALL { MOST_TERMS } else { FEW_TERMS }
    }

    /// `polynomial` is primitive, with a positive first coefficient.
    pub(super) fn written_atom(&mut self, polynomial: Polynomial) -> AtomId {
        let index = self.written.len() as u32;
        *self.written.entry(polynomial).or_insert_with_key(|polynomial| {
            let of_variable = |variable: usize| match self.is_parameter.get(variable) {
                Some(&parameters) => (Reads { parameters, inputs: !parameters }, Holds::NoCall),
                None => (self.atoms[variable].reads(), self.atoms[variable].holds),
            };
            let degree = polynomial.degree(|variable| of_variable(variable).0.parameters).into();
            self.written_terms += polynomial.terms().iter().map(|term| 1 + term.0.len() / 8).sum::<usize>();
            let (mut has_inputs, mut holds) = (false, Holds::NoCall);
            for power in polynomial.terms().iter().flat_map(|term| &term.0) {
                let (reads, held) = of_variable(power.0 as usize);
                (has_inputs, holds) = (has_inputs || reads.inputs, holds.max(held));
            }
            self.atoms.push(Atom { degree, has_inputs, holds, call: None, body: Body::Written(index) });
            AtomId(self.atoms.len() as u32 - 1)
        })
    }

    /// `coefficient` times `factors`, whose exponents are positive, if every step stays small.
    fn expand(&self, coefficient: &Integer, factors: &[Factor], work: &mut u64) -> Option<Polynomial> {
        let (mut monomial, mut others, mut degree) = (Monomial::new(), Vec::new(), 0u64);
        for (atom, exponent) in factors.iter().rev() {
            let (polynomial, exponent) = (self.polynomial(*atom)?, exponent.as_short_power()?);
            degree += polynomial.degree(|_| true) * u64::from(exponent);
            if degree > MOST_DEGREE {
                return None;
            }
            match self.as_variable(*atom) {
                Some(variable) => monomial.push((variable as u32, exponent)),
                None => others.push(std::iter::repeat_n(polynomial, exponent as usize)),
            }
        }
        let mut product = Polynomial::term(monomial, coefficient.clone());
        for factor in others.into_iter().flatten() {
            let products = product.terms().len() * factor.terms().len();
            if products > self.most_terms() || product.bits() + factor.bits() > MOST_BITS {
                return None;
            }
            *work += 2 * products as u64;
            product = product.times(factor);
        }
        Some(product).filter(|product| product.bits() <= MOST_BITS)
    }

    pub(super) fn expand_sum(&mut self, Sum { terms }: &Sum) -> Option<Polynomial> {
        let mut factors = terms.iter().flat_map(|(_, product)| self.factors(*product));
        if factors.any(|(atom, _)| self.polynomial(*atom).is_none()) {
            return None;
        }
        let mut work = 0;
        let mut expand = |(coefficient, product): &(Integer, _)| {
            self.expand(coefficient, self.factors(*product), &mut work)
        };
        let sum = expand(&terms[0]).and_then(|first| Some(first.plus(expand(&terms[1])?)));
        self.work += work;
        sum.filter(|sum| sum.terms().len() <= self.most_terms())
    }

    /// Records that `whole` is the product of `parts`, which may repeat an atom and come in any order.
    fn add_factoring(&mut self, whole: AtomId, parts: impl IntoIterator<Item = Factor>) -> usize {
        let parts =
            parts.into_iter().fold(Factors::new(), |all, part| combine(&all, &[part], Exponent::plus));
        let parts = self.product(&parts);
        let (index, is_new) = self.factorings.insert_full((whole, parts));
        if is_new {
            self.parts.entry(whole).or_default().push(parts);
        }
        index
    }

    /// Multiplies by (parts / whole)^times, which is 1.
    fn rewrite(&self, factoring: usize, times: Exponent, factors: &mut Factors, reason: &mut Reason) {
        let (whole, parts) = self.factorings[factoring];
        let unit = combine(self.factors(parts), &[(whole, Exponent::ONE)], Exponent::minus);
        *factors = combine(factors, &unit, |own, unit| own.plus(&unit.times(&times)));
        reason.rewrites.push((factoring, times.integer()));
    }

    /// Leaves no written atom but the variables divisible by a variable, and none equal to 1.
    pub(super) fn take_out_monomial(&mut self, atom: AtomId, factors: &mut Factors, reason: &mut Reason) {
        let Some(polynomial) = self.polynomial(atom).filter(|_| self.as_variable(atom).is_none()) else {
            return;
        };
        let (common, terms) = (polynomial.common_monomial(), polynomial.terms().len());
        if common.is_empty() && terms > 1 {
            return;
        }
        let mut parts: Factors =
            common.iter().map(|&(variable, power)| (AtomId(variable), power.into())).collect();
        if terms > 1 {
            let Some(rest) = polynomial.divided_by(&Polynomial::term(common, 1.into()), terms, &mut 0) else {
                return;
            };
            self.work += (terms * terms / 4) as u64;
            parts.push((self.written_atom(rest), Exponent::ONE));
        }
        let factoring = self.add_factoring(atom, parts);
        self.rewrite(factoring, Exponent::ONE, factors, reason);
    }

    /// The written atoms, other than variables, above the line or below it.
    fn written_factors(&self, factors: &[Factor], above: bool) -> Factors {
        factors.iter().filter(|factor| self.is_written(factor, above)).cloned().collect()
    }

    fn is_written(&self, (atom, exponent): &Factor, above: bool) -> bool {
        (*exponent > 0u8) == above
            && matches!(self.atoms[atom.index()].body, Body::Written(_))
            && self.as_variable(*atom).is_none()
    }

    /// Splits a written atom while one on the other side of the line divides it.
    pub(super) fn cancel(&mut self, factors: &mut Factors, reason: &mut Reason) {
        while [false, true].iter().all(|&side| factors.iter().any(|factor| self.is_written(factor, side))) {
            let [above, below] = [true, false].map(|side| self.written_factors(factors, side));
            if above.len() * below.len() > MOST_PAIRS {
                return;
            }
            let mut pairs = above.iter().flat_map(|a| below.iter().flat_map(move |b| [(a, b), (b, a)]));
            let found =
                pairs.find_map(|(whole, part)| Some((self.division(whole.0, part.0)?, whole.1.clone())));
            let Some((factoring, times)) = found else { return };
            self.rewrite(factoring, times, factors, reason);
        }
    }

    fn division(&mut self, whole: AtomId, divisor: AtomId) -> Option<usize> {
        self.work += 1;
        if let Some(&known) = self.divisions.get(&(whole, divisor)) {
            return known;
        }
        let mut work = 0;
        let quotient =
            self.polynomial(whole)?.divided_by(self.polynomial(divisor)?, self.most_terms(), &mut work);
        self.work += work;
        let factoring = quotient.map(|quotient| {
            let quotient = self.written_atom(quotient);
            self.add_factoring(whole, [(divisor, Exponent::ONE), (quotient, Exponent::ONE)])
        });
        self.divisions.insert((whole, divisor), factoring);
        factoring
    }

    /// Leaves at most one written atom, other than variables, on each side of the line.
    pub(super) fn multiply_out(&mut self, factors: &mut Factors, reason: &mut Reason) {
        for (above, times) in [(true, -1), (false, 1)] {
            let parts = combine(&self.written_factors(factors, above), &[], |exponent, _| {
                Integer::from(exponent.size()).into()
            });
            if parts.len() < 2 && parts.iter().all(|part| part.1 == 1u8) {
                continue;
            }
            let mut work = 0;
            if let Some(whole) = self.expand(&1.into(), &parts, &mut work) {
                let whole = self.written_atom(whole);
                let factoring = self.add_factoring(whole, parts);
                self.rewrite(factoring, Integer::from(times).into(), factors, reason);
            }
            self.work += work;
        }
    }
}
