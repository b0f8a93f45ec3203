//! Ranges and shapes, by the rules of intervals.

use super::{Measure, Rules};
use crate::language::Builtin;
use crate::language::syntax::Operator;
use crate::theorem::graph::{Bounds, Id, LoopId, Op};
use crate::theorem::size::{Letter, Size};
use Measure::{Above, Below, Cols, Rows};
use num_rational::BigRational;

fn other(side: Measure) -> Measure {
    if side == Above { Below } else { Above }
}

/// The least natural number that is at least `value`.
fn rounded_up(value: &BigRational) -> Size {
    Size::number(value.ceil().to_integer().to_biguint().unwrap_or_default())
}

impl Rules<'_> {
    pub fn passes(&self, repeat: LoopId) -> Size {
        match self.graph[repeat].bounds {
            Bounds::Range { from, to } => self.difference(to, from),
            Bounds::Subsets { of, size } => self.binomial(of, size),
        }
    }

    pub fn magnitude(&self, id: Id) -> Size {
        self.of(id, Above).join(self.of(id, Below))
    }

    /// How many terms each entry of the node adds up.
    pub fn terms(&self, id: Id) -> Size {
        match &self.graph[id].op {
            Op::Binary(Operator::MatrixProduct, left, _) => self.of(*left, Cols),
            Op::Powers { combination, .. } => self.terms(*combination),
            Op::Builtin(Builtin::Trace, matrix) => self.of(matrix[0], Rows),
            Op::Builtin(Builtin::Sum | Builtin::Sumsq | Builtin::Dot, matrices) => self.cells(matrices[0]),
            _ => Size::one(),
        }
    }

    /// Rule: C(n, k) = C(n, n - k). It falls as k grows, so it is bounded by the sum up to a bound on k.
    fn binomial(&self, n: Id, k: Id) -> Size {
        let k = match self.graph[k].op {
            Op::Binary(Operator::Subtract, same, fewer) if same == n => fewer,
            _ => k,
        };
        Size::binom_sum(self.of(n, Above), self.of(k, Above))
    }

    /// The d for which `high` is written `low + d` or `d + low`.
    fn excess(&self, high: Id, low: Id) -> Option<Id> {
        let Op::Binary(Operator::Add, a, b) = self.graph[high].op else { return None };
        [(a, b), (b, a)].into_iter().find(|&(same, _)| same == low).map(|(_, excess)| excess)
    }

    /// The d and h for which `high` is written `(x + d) * h` and `low` `x * h`, or both the other way round.
    fn scaled_excess(&self, high: Id, low: Id) -> Option<(Id, Id)> {
        match (&self.graph[high].op, &self.graph[low].op) {
            (&Op::Binary(Operator::Multiply, a, b), &Op::Binary(Operator::Multiply, c, d)) if a == c => {
                Some((self.excess(b, d)?, a))
            }
            (&Op::Binary(Operator::Multiply, a, b), &Op::Binary(Operator::Multiply, c, d)) if b == d => {
                Some((self.excess(a, c)?, b))
            }
            _ => None,
        }
    }

    /// At least `high - low`, and 0.
    fn difference(&self, high: Id, low: Id) -> Size {
        if let Some(excess) = self.excess(high, low) {
            return self.of(excess, Above);
        }
        if let Some((excess, factor)) = self.scaled_excess(high, low) {
            return self.product(excess, factor, Above);
        }
        match self.graph.number(low).and_then(|low| low.floor().to_integer().to_biguint()) {
            Some(low) => self.of(high, Above).less(&Size::number(low)),
            None => self.of(high, Above) + self.of(low, Below),
        }
    }

    /// Rule: a product is positive where the signs agree, and negative where they differ.
    fn product(&self, a: Id, b: Id, side: Measure) -> Size {
        (self.of(a, Above) * self.of(b, side)).join(self.of(a, Below) * self.of(b, other(side)))
    }

    pub fn range(&self, id: Id, side: Measure) -> Size {
        let op = &self.graph[id].op;
        if let Some(originals) = op.copy_of() {
            return self.greatest(&originals, side);
        }
        match (op, side) {
            (Op::Number(value), Above) => rounded_up(value),
            (Op::Number(value), _) => rounded_up(&-value),
            (Op::Input { domain, .. }, _) if !domain.is_empty() => self.greatest(domain, side),
            (Op::Negate(inner), _) => self.of(*inner, other(side)),
            (Op::Binary(operator, a, b), _) => self.terms(id) * self.binary_range(*operator, *a, *b, side),
            (Op::Builtin(builtin, arguments), _) => {
                self.terms(id) * self.builtin_range(*builtin, arguments, side)
            }
            (Op::Span { to, .. }, Above) => self.of(*to, Above),
            (Op::Span { from, .. } | Op::Counter { first: from, .. }, Below) => self.of(*from, Below),
            // A counter is a whole number below the end of its range.
            (Op::Counter { of: repeat, .. }, Above) => match self.graph[*repeat].bounds {
                Bounds::Range { to, .. } => self.of(to, Above).less(&Size::one()),
                Bounds::Subsets { .. } => Size::Unbounded,
            },
            (Op::Letter(name), Above) => Size::letter(Letter::Constant(name.clone())),
            (Op::Pass(repeat) | Op::Stop(repeat), Above) => self.passes(*repeat),
            (Op::Subset { of, .. }, Above) => self.of(*of, Above),
            (Op::Letter(_) | Op::Pass(_) | Op::Stop(_) | Op::Subset { .. }, Below) => Size::zero(),
            _ => Size::Unbounded,
        }
    }

    /// For `@`, this is the range of one term.
    fn binary_range(&self, operator: Operator, a: Id, b: Id, side: Measure) -> Size {
        match operator {
            Operator::Add => self.total(&[a, b], side),
            Operator::Subtract if side == Above => self.difference(a, b),
            Operator::Subtract => self.difference(b, a),
            Operator::Multiply | Operator::MatrixProduct => self.product(a, b, side),
            Operator::Divide if !self.sorts.is_integer(b) => Size::Unbounded,
            // Rule: a whole divisor is not 0, so it enlarges nothing. Only a negative one changes the sign.
            Operator::Divide | Operator::Quotient => {
                let (with_its_sign, with_any_sign) = (self.of(a, side), self.magnitude(a));
                if self.of(b, Below).is_zero() { with_its_sign } else { with_any_sign }
            }
            // Rule: a remainder lies between 0 and the divisor.
            Operator::Remainder => self.of(b, side),
            // Rule: a negative power of an integer is at most 1 in magnitude, and of anything else unbounded.
            Operator::Power => {
                let magnitude = self.magnitude(a).power(&self.of(b, Above));
                let (base_is_not_negative, may_invert) =
                    (self.of(a, Below).is_zero(), !self.of(b, Below).is_zero());
                if may_invert && !self.sorts.is_integer(a) {
                    Size::Unbounded
                } else if side == Below && base_is_not_negative {
                    Size::zero()
                } else {
                    magnitude
                }
            }
        }
    }

    /// For a sum, this is the range of one term.
    fn builtin_range(&self, builtin: Builtin, x: &[Id], side: Measure) -> Size {
        match (builtin, side) {
            (Builtin::Sum | Builtin::Trace, _) => self.of(x[0], side),
            (Builtin::Dot, _) => self.product(x[0], x[1], side),
            (Builtin::Sumsq, Above) => self.product(x[0], x[0], Above),
            // Rule: |a xor b| ≤ |a| + |b|, and it is negative only if a or b is.
            (Builtin::Xor, _) => {
                let (magnitude, negatives) =
                    (self.magnitude(x[0]) + self.magnitude(x[1]), self.total(x, Below));
                if side == Below && negatives.is_zero() { Size::zero() } else { magnitude }
            }
            // `range` has dealt with the copies.
            (Builtin::Det | Builtin::Inverse | Builtin::Stack | Builtin::Transpose, _) => Size::Unbounded,
            (Builtin::Sqrt | Builtin::Exp | Builtin::Log | Builtin::Eigenvalue, _) => Size::Unbounded,
            (Builtin::Zeros, _) | (_, Below) => Size::zero(),
            (Builtin::Ones | Builtin::Identity, _) => Size::one(),
            (Builtin::Rows, _) => self.of(x[0], Rows),
            (Builtin::Cols, _) => self.of(x[0], Cols),
            (Builtin::Binom, _) => self.binomial(x[0], x[1]),
            (Builtin::BinomSum, _) => Size::binom_sum(self.of(x[0], Above), self.of(x[1], Above)),
            // Rule: a root is at most the larger of its radicand and 1, and a size other than 0 is at least 1.
            (Builtin::Root, _) => self.of(x[0], Above),
            (Builtin::Log2, _) => self.of(x[0], Above).log2(),
            (Builtin::Sumsq, _) => Size::Unbounded,
        }
    }

    pub fn rows(&self, id: Id) -> Size {
        match &self.graph[id].op {
            Op::Parameter { rows, .. } | Op::Input { rows, .. } | Op::Subset { size: rows, .. } => {
                self.of(*rows, Above)
            }
            Op::Builtin(Builtin::Zeros | Builtin::Ones | Builtin::Identity, sizes) => {
                self.of(sizes[0], Above)
            }
            Op::Span { from, to } => self.difference(*to, *from),
            Op::List(items) => Size::number(items.len()),
            // A place picks a row for each of its entries. One place alone gives a column, even from a row.
            Op::Index { places, .. } => self.cells(places[0]),
            Op::Builtin(Builtin::Transpose, matrix) => self.of(matrix[0], Cols),
            Op::Builtin(Builtin::Stack, parts) => self.total(parts, Rows),
            Op::Binary(Operator::MatrixProduct, left, _) => self.of(*left, Rows),
            op => self.kept_extent(op, Rows),
        }
    }

    pub fn cols(&self, id: Id) -> Size {
        match &self.graph[id].op {
            Op::Parameter { cols, .. } | Op::Input { cols, .. } => self.of(*cols, Above),
            Op::Builtin(Builtin::Zeros | Builtin::Ones | Builtin::Identity, sizes) => {
                self.of(sizes[sizes.len() - 1], Above)
            }
            // Each item of a list is a row, however many entries it has.
            Op::List(items) => {
                self.allowance.fold(Size::one(), items.iter().map(|&item| self.cells(item)), Size::join)
            }
            Op::Index { places, .. } => places.get(1).map_or_else(Size::one, |&place| self.cells(place)),
            Op::Builtin(Builtin::Transpose, matrix) => self.of(matrix[0], Rows),
            Op::Builtin(Builtin::Stack, parts) => self.greatest(parts, Cols),
            Op::Binary(Operator::MatrixProduct, _, right) => self.of(*right, Cols),
            op => self.kept_extent(op, Cols),
        }
    }

    /// Rule: these have the shape of an operand. What remains has one entry on this axis.
    fn kept_extent(&self, op: &Op, axis: Measure) -> Size {
        match op {
            Op::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, a, b)
            | Op::Choose { then: a, otherwise: b, .. } => self.greatest(&[*a, *b], axis),
            Op::Binary(Operator::Divide, first, _) => self.of(*first, axis),
            Op::Store { matrix, .. } | Op::Negate(matrix) | Op::Last(matrix) => self.of(*matrix, axis),
            Op::Builtin(Builtin::Inverse | Builtin::Exp | Builtin::Log | Builtin::Root, matrix) => {
                self.of(matrix[0], axis)
            }
            Op::Converted(model) | Op::Powers { combination: model, .. } => self.of(*model, axis),
            _ => Size::one(),
        }
    }
}
