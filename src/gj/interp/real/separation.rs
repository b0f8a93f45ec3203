//! How near to 0 a number made of roots and eigenvalues can come without being 0.
//!
//! Such a number is U/L for algebraic integers U and L ≠ 0, in a field whose degree D is at most the product of
//! the degrees of its distinct roots and eigenvalues. Let all conjugates of U be at most 2^u in size, and
//! those of L at most 2^l. If U ≠ 0, the product of its conjugates is an integer other than 0. So
//! |U/L| ≥ 2^-(u (D − 1) + l).

use super::terms::{Table, Term, TermId};
use crate::gj::interp::{Elementary, Operation};
use malachite::base::num::logic::traits::SignificantBits;
use std::rc::Rc;

/// No run has the digits to use a bound with a larger D.
const MOST_DEGREE: u64 = 1 << 12;

/// The distinct roots and eigenvalues under a term, in order, each with its degree.
type Radicals = Rc<[(TermId, u64)]>;

pub struct Height {
    /// The u and the l.
    above: u64,
    below: u64,
    radicals: Radicals,
}

impl Height {
    /// The operands' heights are in the table.
    pub fn of(id: TermId, table: &Table) -> Option<Self> {
        let term = table.term(id);
        let operands: Vec<&Self> =
            term.operands().iter().map(|&id| table.height(id)).collect::<Option<_>>()?;
        let (above, below, degree) = match (term, &operands[..]) {
            (Term::Number(number), _) => {
                (number.numerator_ref().significant_bits(), number.denominator_ref().significant_bits(), 1)
            }
            (Term::Operation(Operation::Power, [_, exponent]), [base, _]) => {
                let exponent = table.whole(*exponent)?;
                let [u, l] = [base.above, base.below].map(|bits| bits.checked_mul(exponent.unsigned_abs()));
                if exponent < 0 { (l?, u?, 1) } else { (u?, l?, 1) }
            }
            (Term::Operation(Operation::Multiply, _), [a, b]) => (a.above + b.above, a.below + b.below, 1),
            (Term::Operation(Operation::Divide, _), [a, b]) => (a.above + b.below, a.below + b.above, 1),
            (Term::Operation(Operation::Add | Operation::Subtract, _), [a, b]) => {
                ((a.above + b.below).max(b.above + a.below) + 1, a.below + b.below, 1)
            }
            // L times the root is a k-th root of U L^(k−1).
            (Term::Function(Elementary::Root(index), _), [radicand]) => {
                let index = u64::from(*index);
                let power = radicand.below.checked_mul(index - 1)?.checked_add(radicand.above)?;
                (power.div_ceil(index), radicand.below, index)
            }
            // With the product of all denominators for L, U is an eigenvalue of a matrix of algebraic integers.
            (Term::Eigenvalue { .. }, entries) => {
                let size = entries.len().isqrt() as u64;
                let below = entries.iter().try_fold(0u64, |sum, entry| sum.checked_add(entry.below))?;
                let largest = entries.iter().map(|entry| entry.above).max()?;
                (below.checked_add(largest + size.significant_bits())?, below, size)
            }
            _ => return None,
        };
        let mut radicals: Vec<_> =
            operands.iter().flat_map(|operand| operand.radicals.iter().copied()).collect();
        radicals.extend((degree > 1).then_some((id, degree)));
        radicals.sort_unstable();
        radicals.dedup();
        let height = Self { above, below, radicals: radicals.into() };
        // This also keeps the sums above from overflowing.
        (above.max(below) <= u64::from(u32::MAX) && height.degree()? <= MOST_DEGREE).then_some(height)
    }

    fn degree(&self) -> Option<u64> {
        self.radicals.iter().try_fold(1u64, |product, (_, degree)| product.checked_mul(*degree))
    }

    /// The number is 0, or at least 2^this in size.
    pub fn least_magnitude(&self) -> Option<i64> {
        i64::try_from(self.above * (self.degree()? - 1) + self.below).ok().map(|bits| -bits)
    }
}
