//! Proves that a term is 0 by multiplying it out, with the laws of powers and logarithms.
//!
//! Every rewriting keeps the value, so a sum that cancels is 0. One that does not cancel proves nothing.

use super::polynomial::{Atom, MOST_MONOMIALS, Monomial, Polynomial, product_steps};
use super::terms::{Table, Term, TermId};
use crate::gj::interp::{Budget, Elementary, Operation, Step};
use crate::numeric::{Natural, Rational};
use indexmap::IndexSet;
use malachite::base::num::arithmetic::traits::DivisibleBy;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// One run's expansions may take this many words of memory.
const MOST_WORDS: u64 = 30_000_000;
/// The logarithm of a rational number is split at its factors below this.
const SMALL_FACTORS: u32 = 256;

#[derive(PartialEq, Eq, Hash)]
enum Meaning {
    /// The root, which is not 0, of a sum of earlier atoms. A first root stands for a divisor.
    Root(Polynomial, i32),
    Exp(Polynomial),
    Log(Polynomial),
    Eigenvalue(Vec<Polynomial>, usize),
    /// A term that is too long to expand.
    Whole(TermId),
}

#[derive(Default)]
pub struct Expansions {
    atoms: IndexSet<Meaning, FxBuildHasher>,
    expanded: FxHashMap<TermId, Polynomial>,
    words: u64,
}

impl Expansions {
    pub fn cancels(&mut self, id: TermId, table: &Table, budget: &mut Budget) -> Step<bool> {
        // A run's terms nest too deeply for recursion.
        let mut pending = vec![id];
        while let Some(next) = pending.pop() {
            if self.expanded.contains_key(&next) {
                continue;
            }
            if self.words > MOST_WORDS {
                return Ok(false);
            }
            let operands = table.term(next).operands().iter();
            let missing: Vec<TermId> =
                operands.filter(|id| !self.expanded.contains_key(id)).copied().collect();
            if missing.is_empty() {
                budget.spend(self.steps_to_expand(next, table))?;
                let sum = self.expand(next, table).and_then(|sum| self.reduced(sum));
                let sum = sum.unwrap_or_else(|| self.atom(Meaning::Whole(next), 1));
                self.words += sum.words();
                self.expanded.insert(next, sum);
            } else {
                pending.push(next);
                pending.extend(missing);
            }
        }
        let mut sum = Some(self.expanded[&id].clone());
        while let Some(rest) = sum.as_ref().filter(|rest| rest.monomials().len() > 0) {
            budget.spend(product_steps(rest, rest))?;
            sum = self.without_powers_of_a_root(rest);
        }
        Ok(sum.is_some())
    }

    fn atom(&mut self, meaning: Meaning, exponent: i32) -> Polynomial {
        Monomial::power_of(self.atoms.insert_full(meaning).0, exponent).into()
    }

    /// Its operands are expanded.
    fn steps_to_expand(&self, id: TermId, table: &Table) -> u64 {
        let term = table.term(id);
        let operands: Vec<&Polynomial> = term.operands().iter().map(|id| &self.expanded[id]).collect();
        let beyond_reading = match (term, &operands[..]) {
            (Term::Operation(Operation::Multiply, _), [a, b]) => product_steps(a, b),
            (Term::Operation(Operation::Power, [_, exponent]), [base, _]) => {
                let times =
                    table.whole(*exponent).unwrap_or(0).clamp(0, MOST_MONOMIALS as i64).unsigned_abs();
                times * times * product_steps(base, base) / 2
            }
            (Term::Function(..), [a]) => u64::from(SMALL_FACTORS) * a.words() / 8 + product_steps(a, a),
            _ => 0,
        };
        beyond_reading + operands.iter().map(|operand| operand.words()).sum::<u64>()
    }

    /// Its operands are expanded.
    fn expand(&mut self, id: TermId, table: &Table) -> Option<Polynomial> {
        let term = table.term(id);
        let operands: Vec<Polynomial> = term.operands().iter().map(|id| self.expanded[id].clone()).collect();
        match (term, &operands[..]) {
            (Term::Number(number), _) => Polynomial::constant(number),
            (Term::Operation(Operation::Add, _), [a, b]) => a.clone().plus_multiple(1, b),
            (Term::Operation(Operation::Subtract, _), [a, b]) => a.clone().plus_multiple(-1, b),
            (Term::Operation(Operation::Multiply, _), [a, b]) => a.times(b),
            (Term::Operation(Operation::Divide, _), [a, b]) => a.times(&self.power(b, -1, 1)?),
            (Term::Operation(Operation::Power, [_, exponent]), [base, _]) => {
                self.power(base, table.whole(*exponent)?.try_into().ok()?, 1)
            }
            (Term::Function(Elementary::Root(index), _), [a]) => self.power(a, 1, (*index).try_into().ok()?),
            (Term::Function(Elementary::Exp, _), [a]) => self.exp(a),
            (Term::Function(Elementary::Log, _), [a]) => self.log(a),
            (Term::Eigenvalue { index, .. }, _) => Some(self.atom(Meaning::Eigenvalue(operands, *index), 1)),
            _ => None,
        }
    }

    /// To the exponent `times` / `index`. Unless that is a natural number, the base is not 0.
    fn power(&mut self, base: &Polynomial, times: i32, index: i32) -> Option<Polynomial> {
        if index == 1 && (times >= 0 || base.single().is_some()) {
            return base.power(times);
        }
        Some(self.atom(Meaning::Root(base.clone(), index), times))
    }

    /// The product of each monomial's exponential.
    fn exp(&mut self, sum: &Polynomial) -> Option<Polynomial> {
        sum.monomials().try_fold(Polynomial::from(Monomial::default()), |product, (monomial, coefficient)| {
            product.times(&self.exp_of_monomial(monomial, coefficient)?)
        })
    }

    fn exp_of_monomial(&mut self, monomial: &Monomial, coefficient: &Rational) -> Option<Polynomial> {
        if *monomial == Monomial::default() {
            return Some(Monomial { power_of_e: coefficient.clone(), ..Monomial::default() }.into());
        }
        let short = i32::try_from(coefficient.denominator_ref()).ok().and_then(|index| {
            i32::try_from(&(coefficient * Rational::from(index))).ok().map(|times| (times, index))
        });
        let times = short.map_or(if *coefficient < 0 { -1 } else { 1 }, |(times, _)| times);
        if let (Some((_, index)), Some((&atom, _))) = (short, monomial.atoms.first_key_value())
            && *monomial == Monomial::power_of(atom, 1)
            && let Meaning::Log(base) = &self.atoms[atom]
        {
            return self.power(&base.clone(), times, index);
        }
        let unit = Polynomial::default().with(monomial.clone(), coefficient / Rational::from(times))?;
        Some(self.atom(Meaning::Exp(unit), times))
    }

    /// A positive number times exponentials has the sum of their logarithms.
    fn log(&mut self, argument: &Polynomial) -> Option<Polynomial> {
        let inner = |(&atom, &exponent): (&Atom, &i32)| match &self.atoms[atom] {
            Meaning::Exp(inner) => Some((inner.clone(), exponent)),
            _ => None,
        };
        let product = argument.single().and_then(|(monomial, coefficient)| {
            Some((monomial, coefficient, monomial.atoms.iter().map(inner).collect::<Option<Vec<_>>>()?))
        });
        let Some((monomial, coefficient, mut parts)) = product else {
            return Some(self.atom(Meaning::Log(argument.clone()), 1));
        };
        for (whole, sign) in [(coefficient.numerator_ref(), 1), (coefficient.denominator_ref(), -1)] {
            for (factor, times) in factors(whole) {
                parts.push((self.atom(Meaning::Log(Polynomial::constant(&factor.into())?), 1), sign * times));
            }
        }
        let start = Polynomial::constant(&monomial.power_of_e)?;
        parts.iter().try_fold(start, |sum, (part, times)| sum.plus_multiple(*times, part))
    }

    fn root(&self, atom: Atom) -> Option<(&Polynomial, i32)> {
        if let Meaning::Root(radicand, index) = &self.atoms[atom] { Some((radicand, *index)) } else { None }
    }

    /// Takes whole powers out of the roots of single monomials, which keeps sums short.
    fn reduced(&self, sum: Polynomial) -> Option<Polynomial> {
        let is_simple =
            |&atom: &Atom| self.root(atom).is_some_and(|(radicand, _)| radicand.single().is_some());
        let roots: Vec<Atom> = self.unreduced_roots(&sum).into_iter().filter(is_simple).collect();
        roots.into_iter().try_fold(sum, |sum, atom| self.substituted(&sum, atom, 0))
    }

    /// A multiple of the sum, by a number other than 0, in which the latest unreduced root is reduced. That
    /// brings in only earlier atoms, so repeating it comes to an end. `None` if there is no such root.
    fn without_powers_of_a_root(&self, sum: &Polynomial) -> Option<Polynomial> {
        let atom = *self.unreduced_roots(sum).first()?;
        let exponents = sum.monomials().map(|(monomial, _)| monomial.atoms.get(&atom).copied().unwrap_or(0));
        self.substituted(sum, atom, exponents.min()?.checked_neg()?)
    }

    /// The k-th roots that have an exponent outside 0..k, the latest first.
    fn unreduced_roots(&self, sum: &Polynomial) -> Vec<Atom> {
        let powers = sum.monomials().flat_map(|(monomial, _)| &monomial.atoms);
        let is_unreduced = |(atom, exponent): &(&Atom, &i32)| {
            self.root(**atom).is_some_and(|(_, index)| !(0..index).contains(*exponent))
        };
        let mut roots: Vec<Atom> = powers.filter(is_unreduced).map(|(&atom, _)| atom).collect();
        roots.sort_unstable_by(|a, b| b.cmp(a));
        roots.dedup();
        roots
    }

    /// The sum times y^`raised`, for a k-th root y, with the radicand in place of y^k.
    fn substituted(&self, sum: &Polynomial, atom: Atom, raised: i32) -> Option<Polynomial> {
        let (radicand, index) = self.root(atom)?;
        sum.monomials().try_fold(Polynomial::default(), |total, (monomial, coefficient)| {
            let mut rest = monomial.clone();
            let exponent = rest.atoms.remove(&atom).unwrap_or(0).checked_add(raised)?;
            let rest = rest.times(&Monomial::power_of(atom, exponent.rem_euclid(index)))?;
            let rest = Polynomial::default().with(rest, coefficient.clone())?;
            total.plus_multiple(1, &rest.times(&radicand.power(exponent.div_euclid(index))?)?)
        })
    }
}

/// The small primes in a positive number, and then what is left, each with its exponent.
fn factors(whole: &Natural) -> Vec<(Natural, i32)> {
    let (mut rest, mut found) = (whole.clone(), Vec::new());
    for factor in (2..SMALL_FACTORS).map(Natural::from) {
        let mut times = 0;
        while (&rest).divisible_by(&factor) {
            (rest, times) = (rest / &factor, times + 1);
        }
        found.extend((times > 0).then_some((factor, times)));
    }
    found.extend((rest > 1).then_some((rest, 1)));
    found
}
