//! The rules for + − × ÷ and powers on factored values.

use super::product::{Factors, combine};
use super::{
    Applied, Atom, AtomId, Body, CoefficientId, Exponent, Graph, Heading, NodeId, Op, Reason, Refusal, Sum,
};
use crate::numeric::{Integer, Operation, Rational, exact_operation, operation_bits, steps_for_bits};
use malachite::base::num::basic::traits::One;
use malachite::base::num::logic::traits::SignificantBits;

/// The [`operation_bits`] of 1 and 1, which most coefficients are.
const BITS_OF_TWO_ONES: u64 = 4;

impl Graph {
    /// For a power, `right` is a constant integer.
    pub fn apply(&mut self, op: Op, left: NodeId, right: NodeId) -> Result<NodeId, Refusal> {
        let commutes = matches!(op, Op::Arithmetic(Operation::Add | Operation::Multiply));
        let (left, right) = if commutes && right < left { (right, left) } else { (left, right) };
        self.work += 1;
        let operation = (op, left, right);
        let heading = Heading::of(operation, left.max(right).index());
        let is_this = |place: usize| self.operations[place].0 == operation;
        if let Some(place) = self.catalogues.operations.find(heading, is_this) {
            return Ok(self.operations[place].1.result);
        }
        let mut reason = Reason::default();
        let (coefficient, mut factors) = match op {
            Op::Arithmetic(Operation::Add) => self.add(left, right, false, &mut reason)?,
            Op::Arithmetic(Operation::Subtract) | Op::Compare => self.add(left, right, true, &mut reason)?,
            Op::Arithmetic(operation) => self.multiply(operation, left, right)?,
        };
        self.cancel(&mut factors, &mut reason);
        if op == Op::Compare {
            self.multiply_out(&mut factors, &mut reason);
        }
        let product = self.product(&factors);
        let longest = factors.iter().map(|factor| factor.1.bits()).max().unwrap_or(0);
        self.pay(longest.max(self.degree(product).significant_bits()))?;
        let result = self.node(coefficient, product);
        let reason = (reason.expanded.is_some() || !reason.rewrites.is_empty()).then(|| Box::new(reason));
        self.catalogues.operations.file(heading, self.operations.len());
        self.operations.push((operation, Applied { result, reason }));
        self.work += 8;
        Ok(result)
    }

    /// Like [`Self::apply`], but arithmetic on two constants, such as a loop's counter, leaves no record.
    pub fn fold_or_apply(
        &mut self,
        operation: Operation,
        left: NodeId,
        right: NodeId,
    ) -> Result<NodeId, Refusal> {
        if self.as_constant(left).and(self.as_constant(right)).is_none() {
            return self.apply(Op::Arithmetic(operation), left, right);
        }
        let value = self.on_coefficients(operation, left, right)?;
        Ok(self.constant(&value))
    }

    fn pay(&mut self, bits: u64) -> Result<(), Refusal> {
        if bits > self.max_bits {
            return Err(Refusal::TooManyBits);
        }
        self.work += steps_for_bits(bits);
        self.stored_factors += (bits / 256) as usize;
        Ok(())
    }

    fn on_coefficients(
        &mut self,
        operation: Operation,
        left: NodeId,
        right: NodeId,
    ) -> Result<Rational, Refusal> {
        self.pay(operation_bits(operation, self.coefficient(left), self.coefficient(right)))?;
        exact_operation(operation, self.coefficient(left), self.coefficient(right))
            .ok_or(Refusal::DivisionByZero)
    }

    /// × adds exponents, ÷ subtracts them, and a power scales them.
    fn multiply(
        &mut self,
        operation: Operation,
        left: NodeId,
        right: NodeId,
    ) -> Result<(CoefficientId, Factors), Refusal> {
        let coefficient = match (operation, self.nodes[left.index()].0, self.nodes[right.index()].0) {
            (Operation::Multiply, CoefficientId::ONE, CoefficientId::ONE) => {
                self.pay(BITS_OF_TWO_ONES)?;
                CoefficientId::ONE
            }
            _ => {
                let value = self.on_coefficients(operation, left, right)?;
                self.coefficient_id(&value)
            }
        };
        let [a, b] = [left, right].map(|node| self.factors(self.product_of(node)));
        let factors = match operation {
            _ if coefficient == CoefficientId::ZERO => Factors::new(),
            Operation::Multiply => combine(a, b, Exponent::plus),
            Operation::Divide => combine(a, b, Exponent::minus),
            _ => {
                let exponent = Integer::try_from(self.coefficient(right)).unwrap_or_default().into();
                combine(a, &[], |a, _| a.times(&exponent))
            }
        };
        Ok((coefficient, factors))
    }

    /// The least exponent of each atom is a common factor, and the rest is one atom.
    fn add(
        &mut self,
        left: NodeId,
        right: NodeId,
        subtracts: bool,
        reason: &mut Reason,
    ) -> Result<(CoefficientId, Factors), Refusal> {
        self.pay(operation_bits(Operation::Add, self.coefficient(left), self.coefficient(right)))?;
        let (x, y) = (self.coefficient(left).clone(), self.coefficient(right));
        let y = if subtracts { -y } else { y.clone() };
        let [a, b] = [left, right].map(|node| self.factors(self.product_of(node)));
        if x == 0u8 || y == 0u8 || a == b {
            let (factors, sum) = (if x == 0u8 { b } else { a }, x + y);
            let factors = if sum == 0u8 { Factors::new() } else { factors.into() };
            return Ok((self.coefficient_id(&sum), factors));
        }
        let common = combine(a, b, |a, b| a.min(b).clone());
        let [u, v] = [a, b].map(|side| combine(side, &common, Exponent::minus));
        let (u, v) = (self.product(&u), self.product(&v));
        let ((x, u), (y, v)) = if u < v { ((x, u), (y, v)) } else { ((y, v), (x, u)) };
        let (scale, [x, y]) = if x == y { (x, [Integer::ONE; 2]) } else { as_coprime(x, y) };
        let (multiple, atom) = self.sum_atom(Sum { terms: [(x, u), (y, v)] });
        let mut factors = combine(&common, &[(atom, Exponent::ONE)], Exponent::plus);
        if self.polynomial(atom).is_some() {
            reason.expanded = Some(atom);
            if multiple == 0u8 {
                return Ok((CoefficientId::ZERO, Factors::new()));
            }
            self.take_out_monomial(atom, &mut factors, reason);
        }
        let coefficient = if multiple == 1u8 { scale } else { scale * Rational::from(multiple) };
        Ok((self.coefficient_id(&coefficient), factors))
    }

    fn sum_atom(&mut self, sum: Sum) -> (Integer, AtomId) {
        let heading = Heading::of(&sum, sum.terms[1].1.index());
        if let Some(place) = self.catalogues.sums.find(heading, |place| self.sums[place].0 == sum) {
            let (_, multiple, atom) = &self.sums[place];
            return (multiple.clone(), *atom);
        }
        let found = match self.expand_sum(&sum) {
            Some(mut polynomial) => (polynomial.make_primitive(), self.written_atom(polynomial)),
            None => {
                let [u, v] = sum.terms.each_ref().map(|(_, product)| self.degree(*product));
                let has_inputs = sum.terms.iter().any(|(_, product)| self.reads(*product).inputs);
                let holds = self.holds(sum.terms[0].1).max(self.holds(sum.terms[1].1));
                self.atoms.push(Atom {
                    degree: u.max(v).clone(),
                    has_inputs,
                    holds,
                    call: None,
                    body: Body::Sum(self.sums.len() as u32),
                });
                (1.into(), AtomId(self.atoms.len() as u32 - 1))
            }
        };
        self.catalogues.sums.file(heading, self.sums.len());
        self.sums.push((sum, found.0.clone(), found.1));
        found
    }
}

/// Two numbers that are not 0, as multiples of one number. The multiples are coprime, and the first is positive.
fn as_coprime(x: Rational, y: Rational) -> (Rational, [Integer; 2]) {
    let ratio = y / &x;
    let (above, below) = ratio.to_numerator_and_denominator();
    (x / Rational::from(&below), [below.into(), Integer::from_sign_and_abs(ratio > 0u8, above)])
}
