//! Exact arithmetic that does not reduce its fractions.
//!
//! The entries of a projector, and of all that is made from it, share one long denominator. Cancelling it against
//! each numerator finds next to nothing, and would take most of a run's time.

use super::{
    Arithmetic, Budget, Cause, Decide, Fault, Operation, Site, SizedProgram, Step, Tagged, Value, run,
};
use crate::gj::lang::Comparison;
use crate::numeric::{Integer, Rational};
use malachite::base::num::arithmetic::traits::{DivExact, Gcd};
use malachite::base::num::basic::traits::One;
use malachite::base::num::logic::traits::SignificantBits;
use std::cmp::Ordering;
use std::rc::Rc;

/// The same result as [`SizedProgram::run_exact`].
pub fn run_unreduced(program: &SizedProgram, point: &[Rational]) -> Step<Value<Rational>> {
    let arithmetic = Unreduced::new(program.budget());
    let variable = |arithmetic: &mut Unreduced, index: usize| Ok(arithmetic.scalar(&point[index], false));
    let mut evaluator = program.evaluator(arithmetic, variable)?;
    Ok(run(&program.program, &program.program.main, &mut evaluator)?.map(|entry| entry.number.reduced()))
}

pub struct Fraction {
    above: Integer,
    /// Positive.
    below: Rc<Integer>,
}

impl Fraction {
    fn bits(&self) -> u64 {
        self.above.significant_bits().max(self.below.significant_bits())
    }

    pub fn reduced(&self) -> Rational {
        Rational::from_integers_ref(&self.above, &self.below)
    }

    /// The numerators of the two over the least common multiple of their denominators, and that multiple.
    fn in_common(&self, other: &Self) -> [Integer; 3] {
        let common = Integer::from(self.below.unsigned_abs_ref().gcd(other.below.unsigned_abs_ref()));
        let [ours, theirs] = [self, other].map(|fraction| (&*fraction.below).div_exact(&common));
        [&self.above * &theirs, &other.above * ours, &*self.below * theirs]
    }
}

pub struct Unreduced {
    budget: Budget,
    one: Rc<Integer>,
    /// Two denominators and their product. A product of matrices needs the same one for every term.
    last_product: [Rc<Integer>; 3],
}

impl Unreduced {
    pub fn new(budget: Budget) -> Self {
        let one = Rc::new(Integer::ONE);
        Self { budget, last_product: [0; 3].map(|_| Rc::clone(&one)), one }
    }

    pub fn order(&mut self, a: &Fraction, b: &Fraction) -> Step<Ordering> {
        self.budget.spend(1)?;
        Ok((&a.above * &*b.below).cmp(&(&b.above * &*a.below)))
    }

    pub fn scalar(&self, value: &Rational, known: bool) -> Tagged<Rc<Fraction>> {
        let above = Integer::from_sign_and_abs_ref(*value >= 0, value.numerator_ref());
        let below = value.denominator_ref();
        let below = if *below == 1 { Rc::clone(&self.one) } else { Rc::new(below.into()) };
        Tagged { number: Rc::new(Fraction { above, below }), known }
    }

    fn sum(left: &Fraction, right: &Fraction, is_difference: bool) -> Fraction {
        let combined = |a: &Integer, b: &Integer| if is_difference { a - b } else { a + b };
        if left.above == 0 || right.above == 0 || left.below == right.below {
            let below = Rc::clone(if left.above == 0 { &right.below } else { &left.below });
            return Fraction { above: combined(&left.above, &right.above), below };
        }
        let [a, b, below] = left.in_common(right);
        Fraction { above: combined(&a, &b), below: Rc::new(below) }
    }

    fn product(&mut self, left: &Fraction, right: &Fraction) -> Fraction {
        let (above, a, b) = (&left.above * &right.above, &left.below, &right.below);
        let below = if above == 0 {
            &self.one
        } else if **a == 1 {
            b
        } else if **b == 1 {
            a
        } else {
            if self.last_product[0] != *a || self.last_product[1] != *b {
                self.last_product = [Rc::clone(a), Rc::clone(b), Rc::new(&**a * &**b)];
            }
            &self.last_product[2]
        };
        Fraction { above, below: Rc::clone(below) }
    }

    fn quotient(left: &Fraction, right: &Fraction) -> Step<Fraction> {
        if right.above == 0 {
            return Err(Fault::new(Cause::DivisionByZero));
        }
        let [above, below, _] = left.in_common(right);
        let (above, below) = if below < 0 { (-above, -below) } else { (above, below) };
        Ok(Fraction { above, below: Rc::new(below) })
    }
}

impl Arithmetic for Unreduced {
    type Scalar = Tagged<Rc<Fraction>>;

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Self::Scalar> {
        self.budget.compute(value.significant_bits())?;
        Ok(self.scalar(value, true))
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: &Self::Scalar,
        right: &Self::Scalar,
    ) -> Step<Self::Scalar> {
        let (known, a, b) = (left.known && right.known, &*left.number, &*right.number);
        self.budget.compute(a.bits() + b.bits())?;
        let fraction = match operation {
            Operation::Add | Operation::Subtract => Self::sum(a, b, operation == Operation::Subtract),
            Operation::Multiply => self.product(a, b),
            Operation::Divide => Self::quotient(a, b)?,
            Operation::Power => {
                let power = self.budget.operate(operation, &a.reduced(), &b.reduced())?;
                return Ok(self.scalar(&power, known));
            }
        };
        Ok(Tagged { number: Rc::new(fraction), known })
    }

    /// The terms mostly share their denominator, and are then added in place.
    fn sum_of_products<'s>(
        &mut self,
        pairs: impl Iterator<Item = (&'s Self::Scalar, &'s Self::Scalar)>,
    ) -> Step<Option<Self::Scalar>> {
        let (mut total, mut known) = (None::<Fraction>, true);
        for (left, right) in pairs {
            known &= left.known && right.known;
            self.budget.compute(left.number.bits() + right.number.bits())?;
            let term = self.product(&left.number, &right.number);
            match &mut total {
                Some(total) if term.above == 0 || total.below == term.below => total.above += term.above,
                Some(total) => {
                    self.budget.compute(total.bits() + term.bits())?;
                    *total = Self::sum(total, &term, false);
                }
                None => total = Some(term),
            }
        }
        Ok(total.map(|total| Tagged { number: Rc::new(total), known }))
    }

    fn known(&mut self, scalar: &Self::Scalar) -> Step<Option<Rational>> {
        Ok(scalar.known.then(|| scalar.number.reduced()))
    }
}

impl Decide for Unreduced {
    fn holds(
        &mut self,
        left: &Self::Scalar,
        comparison: Comparison,
        right: &Self::Scalar,
        _: Site,
    ) -> Step<bool> {
        Ok(comparison.holds(self.order(&left.number, &right.number)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::interp::Limits;
    use crate::gj::lang::Source;
    use crate::numeric::seeded;
    use rand::RngExt;

    #[test]
    fn it_agrees_with_reduced_arithmetic() {
        let text = "input Z[2, 3], x, y\nlet P = project_rows(Z) * x\n\
                    if x / 3 < y - P[0, 0] { return P @ P / y - identity(3) * x^-2 }\n\
                    return inverse(P + identity(3) * max(x, y))";
        let program = SizedProgram::new(Source::new("mixed", text), &[], Limits::default()).unwrap();
        let random = &mut seeded(0, 0);
        let mut finished = 0;
        for _ in 0..200 {
            let mut number =
                || Rational::from_signeds(random.random_range(-3..=3), random.random_range(1..=6));
            let point: Vec<Rational> = (0..8).map(|_| number()).collect();
            let [fast, plain] = [run_unreduced(&program, &point), program.run_exact(&point)]
                .map(|run| run.map_err(|fault| fault.cause));
            finished += u32::from(plain.is_ok());
            assert_eq!(fast, plain, "{point:?}");
        }
        assert!((100..200).contains(&finished));
    }
}
