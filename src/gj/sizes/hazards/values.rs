//! What an expression reads, the signs that its entries may have, and where it may fail.

use super::guards::{Guards, places};
use super::{Hazard, Walk};
use crate::gj::graph::Reads;
use crate::gj::lang::program::{Expr, ExprKind, Function, GlobalKind, Index, Statement, StatementKind};
use crate::gj::lang::{Builtin, Operator, Role};
use crate::numeric::Rational;
use std::cmp::Ordering;

/// A set of signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signs {
    negative: bool,
    pub zero: bool,
    positive: bool,
}

impl Signs {
    pub const ANY: Self = Self { negative: true, zero: true, positive: true };
    const NONE: Self = Self { negative: false, zero: false, positive: false };
    const ZERO: Self = Self { zero: true, ..Self::NONE };
    const POSITIVE: Self = Self { positive: true, ..Self::NONE };
    const NOT_NEGATIVE: Self = Self { negative: false, ..Self::ANY };

    pub fn allowing(allows: impl Fn(Ordering) -> bool) -> Self {
        let [negative, zero, positive] = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(allows);
        Self { negative, zero, positive }
    }

    fn of(number: &Rational) -> Self {
        Self::allowing(|sign| number.partial_cmp(&0) == Some(sign))
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            negative: self.negative && other.negative,
            zero: self.zero && other.zero,
            positive: self.positive && other.positive,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            negative: self.negative || other.negative,
            zero: self.zero || other.zero,
            positive: self.positive || other.positive,
        }
    }

    pub fn negated(self) -> Self {
        Self { negative: self.positive, positive: self.negative, ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        let may_cancel = (self.negative && other.positive) || (self.positive && other.negative);
        Self { zero: may_cancel || (self.zero && other.zero), ..self.or(other) }
    }

    fn times(self, other: Self) -> Self {
        Self {
            negative: (self.negative && other.positive) || (self.positive && other.negative),
            zero: self.zero || other.zero,
            positive: (self.positive && other.positive) || (self.negative && other.negative),
        }
    }

    /// A sum of any number of such terms, which may be none.
    fn summed(self) -> Self {
        self.or(Self::ZERO)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Known {
    pub reads: Reads,
    /// What decides its rows and columns.
    shape: Reads,
    may_be_empty: bool,
    signs: Signs,
    /// As an exponent, it may need a positive base.
    may_be_fraction: bool,
    /// A parameter, or an input that may be any real, surely flows into it. As an exponent, it then does need one.
    is_never_known: bool,
}

impl Known {
    pub const NOTHING_YET: Self = Self { is_never_known: true, ..Self::free(Signs::NONE) };
    pub const ANY_INTEGER: Self = Self::free(Signs::ANY);
    pub const ANY_NUMBER: Self = Self { may_be_fraction: true, ..Self::ANY_INTEGER };

    const fn free(signs: Signs) -> Self {
        let nothing = Reads { parameters: false, inputs: false };
        Self {
            reads: nothing,
            shape: nothing,
            may_be_empty: false,
            signs,
            may_be_fraction: false,
            is_never_known: false,
        }
    }

    fn of(number: &Rational) -> Self {
        Self { may_be_fraction: *number.denominator_ref() != 1, ..Self::free(Signs::of(number)) }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            reads: self.reads | other.reads,
            shape: self.shape | other.shape,
            may_be_empty: self.may_be_empty || other.may_be_empty,
            signs: self.signs.or(other.signs),
            may_be_fraction: self.may_be_fraction || other.may_be_fraction,
            is_never_known: self.is_never_known && other.is_never_known,
        }
    }

    pub fn or_above(self) -> Self {
        Self { signs: self.signs.plus(Signs::NOT_NEGATIVE), may_be_fraction: false, ..self }
    }

    pub fn chosen_by(self, control: Reads) -> Self {
        Self { reads: self.reads | control, ..self }
    }

    pub fn shaped_by(self, control: Reads) -> Self {
        Self { shape: self.shape | control, ..self.chosen_by(control) }
    }

    /// As a matrix whose rows and columns are `size`.
    pub fn sized_by(self, size: Self) -> Self {
        Self { may_be_empty: self.may_be_empty || size.signs.zero, ..self.shaped_by(size.reads) }
    }

    /// As entries that are written into another matrix, which keeps its shape.
    pub fn stored(self) -> Self {
        Self { shape: Reads::default(), ..self }
    }
}

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
pub struct Site<'s, 'p> {
    pub line: usize,
    /// What decides whether a run gets here.
    pub control: Reads,
    pub slots: &'s [Known],
    pub guards: &'s Guards<'p>,
}

impl Walk<'_> {
    pub(super) fn value(&mut self, expr: &Expr, site: Site) -> Known {
        let site = if expr.span.in_library { site } else { Site { line: expr.span.line, ..site } };
        let known = match &expr.kind {
            ExprKind::Number(number) => Known::of(number),
            ExprKind::Boolean(_) => Known::ANY_NUMBER,
            ExprKind::Local(slot) => site.slots[*slot],
            ExprKind::Global(index) => self.global(*index),
            ExprKind::Layer { array, index, .. } => {
                self.global(*array).chosen_by(self.value(index, site).reads)
            }
            ExprKind::List(items) if items.is_empty() => Known::ANY_NUMBER.sized_by(Known::ANY_INTEGER),
            ExprKind::List(items) => self.any_of(items, site),
            ExprKind::Negate(inner) => {
                let inner = self.value(inner, site);
                Known { signs: inner.signs.negated(), ..inner }
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest, site),
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, site),
            ExprKind::Index(matrix, indices) => {
                let places = self.places(indices, site);
                let picked = self.value(matrix, site).chosen_by(places.reads).shaped_by(places.shape);
                Known { may_be_empty: picked.may_be_empty || places.may_be_empty, ..picked }
            }
        };
        let exactly = self.difference_of_constants(expr).unwrap_or(Signs::ANY);
        Known { signs: known.signs.and(site.guards.signs(expr)).and(exactly), ..known }
    }

    /// What decides which entries they pick, and how many.
    pub(super) fn places(&mut self, indices: &[Index<Expr>], site: Site) -> Known {
        indices.iter().fold(Known::NOTHING_YET, |all, index| {
            let ends = places(std::slice::from_ref(index)).map(|place| self.value(place, site));
            let picked = ends.fold(Known::NOTHING_YET, Known::or);
            if picked.reads.parameters
                && places(std::slice::from_ref(index)).any(|place| !place.span.in_library)
            {
                self.lines.insert((site.line, Hazard::Index));
            }
            all.or(match index {
                Index::Range(None, None) | Index::At(_) => picked,
                Index::Range(..) => picked.sized_by(Known::ANY_INTEGER.chosen_by(picked.reads)),
            })
        })
    }

    fn any_of(&mut self, items: &[Expr], site: Site) -> Known {
        items.iter().fold(Known::NOTHING_YET, |all, item| all.or(self.value(item, site)))
    }

    fn global(&self, index: usize) -> Known {
        match (&self.program.globals[index].kind, &self.constants[index]) {
            (GlobalKind::Variable { role, sizes, domain, .. }, _) => {
                let is_parameter = *role == Role::Parameter;
                Known {
                    reads: Reads { parameters: is_parameter, inputs: !is_parameter },
                    may_be_empty: !sizes.iter().all(|size| self.is_a_positive_constant(size)),
                    is_never_known: is_parameter || domain.is_empty(),
                    ..Known::ANY_NUMBER
                }
            }
            (GlobalKind::Constant(_), value) => value.as_ref().map_or(Known::ANY_NUMBER, Known::of),
        }
    }

    fn constant<'e>(&'e self, expr: &'e Expr) -> Option<&'e Rational> {
        match &expr.kind {
            ExprKind::Number(number) => Some(number),
            ExprKind::Global(index) => self.constants[*index].as_ref(),
            _ => None,
        }
    }

    fn is_a_positive_constant(&self, size: &Function) -> bool {
        let [Statement { kind: StatementKind::Return(value), .. }] = &size.body[..] else { return false };
        self.constant(value).is_some_and(|size| *size > 0)
    }

    /// The sign of a divisor such as `n - 1`.
    fn difference_of_constants(&self, expr: &Expr) -> Option<Signs> {
        let ExprKind::Chain(first, rest) = &expr.kind else { return None };
        let [(Operator::Subtract, second)] = &rest[..] else { return None };
        let order = self.constant(first)?.cmp(self.constant(second)?);
        Some(Signs::allowing(|sign| sign == order))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], site: Site) -> Known {
        let first = self.value(first, site);
        rest.iter().fold(first, |left, (operator, next)| {
            let right = self.value(next, site);
            let (a, b, reads) = (left.signs, right.signs, left.reads | right.reads);
            let signs = match operator {
                Operator::Add => a.plus(b),
                Operator::Subtract => a.plus(b.negated()),
                Operator::Multiply => a.times(b),
                Operator::Product => a.times(b).summed(),
                Operator::Divide => {
                    self.divides_by_zero_if(b.zero, right.reads, site);
                    a.times(Signs { zero: false, ..b })
                }
                Operator::Quotient | Operator::Remainder => {
                    self.divides_by_zero_if(b.zero, right.reads, site);
                    if a.negative || b.negative { Signs::ANY } else { Signs::NOT_NEGATIVE }
                }
                Operator::Power if right.is_never_known => {
                    self.leaves_domain_if(a.zero || a.negative, left.reads, site);
                    Signs::POSITIVE
                }
                Operator::Power => {
                    self.divides_by_zero_if(a.zero && b.negative, reads, site);
                    // What picks the exponent decides whether the base must be positive.
                    self.leaves_domain_if(right.may_be_fraction && (a.zero || a.negative), reads, site);
                    let is_even =
                        self.constant(next).is_some_and(|exponent| *(exponent >> 1u8).denominator_ref() == 1);
                    Signs { negative: a.negative && !is_even, zero: a.zero, positive: true }
                }
            };
            let divides = *operator == Operator::Divide || (*operator == Operator::Power && b.negative);
            let both = left.or(right);
            Known {
                signs,
                may_be_fraction: divides || both.may_be_fraction,
                is_never_known: left.is_never_known || right.is_never_known,
                ..both
            }
        })
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr], site: Site) -> Known {
        let given = self.any_of(arguments, site);
        let signs = match builtin {
            Builtin::Rows | Builtin::Cols => {
                return Known::free(Signs { zero: given.may_be_empty, ..Signs::POSITIVE })
                    .chosen_by(given.shape);
            }
            Builtin::Zeros => return Known::free(Signs::ZERO).sized_by(given),
            Builtin::Ones => return Known::free(Signs::POSITIVE).sized_by(given),
            Builtin::Identity => return Known::free(Signs::NOT_NEGATIVE).sized_by(given),
            Builtin::Transpose | Builtin::Stack => given.signs,
            Builtin::Sum if !given.may_be_empty => given.signs.plus(given.signs),
            Builtin::Sum | Builtin::Trace => given.signs.summed(),
            Builtin::Dot => given.signs.times(given.signs).summed(),
            Builtin::Sumsq => Signs::NOT_NEGATIVE,
            Builtin::Binom | Builtin::BinomSum | Builtin::Xor | Builtin::Log2 | Builtin::Det => Signs::ANY,
            Builtin::Exp => Signs::POSITIVE,
            Builtin::Eigenvalue => Signs::ANY,
            Builtin::Sqrt | Builtin::Root => {
                self.leaves_domain_if(given.signs.negative, given.reads, site);
                // The first root is the number itself, of either sign.
                let may_be_first = arguments
                    .get(1)
                    .is_some_and(|index| self.constant(index).is_none_or(|index| *index == 1));
                Signs { negative: given.signs.negative && may_be_first, ..given.signs }
            }
            Builtin::Log => {
                self.leaves_domain_if(given.signs.negative || given.signs.zero, given.reads, site);
                Signs::ANY
            }
            Builtin::Inverse => {
                self.divides_by_zero_if(
                    !arguments.iter().all(|matrix| site.guards.is_invertible(matrix)),
                    given.reads,
                    site,
                );
                Signs::ANY
            }
        };
        let makes_fractions = matches!(
            builtin,
            Builtin::Exp
                | Builtin::Eigenvalue
                | Builtin::Sqrt
                | Builtin::Root
                | Builtin::Log
                | Builtin::Inverse
        );
        Known { signs, may_be_fraction: given.may_be_fraction || makes_fractions, ..given }
    }

    fn divides_by_zero_if(&mut self, may_fail: bool, reads: Reads, site: Site) {
        self.note(may_fail, Hazard::Divisor, reads, site);
    }

    fn leaves_domain_if(&mut self, may_fail: bool, reads: Reads, site: Site) {
        self.note(may_fail, Hazard::Argument, reads, site);
    }

    fn note(&mut self, may_fail: bool, hazard: Hazard, reads: Reads, site: Site) {
        if may_fail {
            self.lines
                .insert((site.line, if (reads | site.control).is_both() { Hazard::Tie } else { hazard }));
        }
    }
}
