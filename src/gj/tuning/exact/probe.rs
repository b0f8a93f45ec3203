//! An arithmetic on functions of the one parameter. It follows the path of a point, or of all points just
//! past it, and finds how far that path is kept.

use super::line::Line;
use super::polynomial::Polynomial;
use super::quotient::Quotient;
use super::real::Real;
use super::roots::Signs;
use crate::gj::interp::{
    self, Arithmetic, Budget, Cause, Decide, Elementary, Fault, Operation, Reals, Site, Step, Tagged,
};
use crate::gj::lang::Comparison;
use crate::numeric::{Matrix, Rational};
use malachite::base::num::arithmetic::traits::Sign;
use malachite::base::num::logic::traits::BitIterable;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

/// A function of the parameter. It is `known` if it follows without the parameter and the inputs.
#[derive(Clone, Debug)]
pub enum Form {
    /// It is known.
    Whole(i64),
    Line {
        line: Line,
        known: bool,
    },
    Quotient {
        quotient: Rc<Quotient>,
        known: bool,
    },
}

impl Form {
    pub fn of(quotient: Quotient, known: bool) -> Self {
        match quotient.line() {
            Some(line) => Self::Line { line, known },
            None => Self::Quotient { quotient: Rc::new(quotient), known },
        }
    }

    #[inline]
    fn line(&self) -> Option<Line> {
        match self {
            Self::Whole(number) => Some(Line::whole(*number)),
            Self::Line { line, .. } => Some(*line),
            Self::Quotient { .. } => None,
        }
    }

    #[inline]
    fn is_known(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Line { known: true, .. } | Self::Quotient { known: true, .. })
    }

    pub fn quotient(&self) -> Cow<'_, Quotient> {
        match self {
            Self::Whole(number) => Cow::Owned(Line::whole(*number).into()),
            Self::Line { line, .. } => Cow::Owned((*line).into()),
            Self::Quotient { quotient, .. } => Cow::Borrowed(quotient),
        }
    }

    /// Its value, if it does not depend on the parameter.
    pub fn constant(&self) -> Option<Rational> {
        match self {
            Self::Whole(number) => Some((*number).into()),
            Self::Line { line, .. } => {
                (line.slope == 0).then(|| Rational::from_signeds(line.offset, line.below))
            }
            Self::Quotient { quotient, .. } => quotient.constant(),
        }
    }
}

/// The open interval from `start` to `end`, on which every test so far has one answer and no divisor is zero.
#[derive(Clone, Debug)]
pub struct Reach {
    pub start: Real,
    pub end: Real,
    /// Whether that end itself may take another path.
    pub start_may_differ: bool,
    pub end_may_differ: bool,
}

/// The same polynomials are tested on piece after piece of one instance.
pub type KnownSigns = FxHashMap<Polynomial, Rc<Signs>>;

pub struct Probe<'a> {
    pub budget: Budget,
    pub reach: Reach,
    /// The path is that of the reach's start itself, and not of the points just past it.
    pub is_at_start: bool,
    pub signs: &'a mut KnownSigns,
}

impl Probe<'_> {
    /// The sign on the path. Without a `comparison`, it matters only whether the sign is zero.
    #[inline]
    fn sign(&mut self, form: &Form, comparison: Option<Comparison>) -> Step<Ordering> {
        match form.line().map(|line| (line, line.root())) {
            Some((Line { slope: 0, offset, .. }, _)) => Ok(offset.cmp(&0)),
            Some((Line { slope, .. }, Some(root))) => Ok(match root.cmp(&self.reach.start) {
                Ordering::Greater => self.noted(0.cmp(&slope), false, Some(&root), comparison),
                place => self.noted(slope.cmp(&0), place.is_eq(), None, comparison),
            }),
            _ => self.sign_of_quotient(&form.quotient(), comparison),
        }
    }

    /// The denominator divides a product of earlier divisors, so it is not zero on the path.
    fn sign_of_quotient(&mut self, quotient: &Quotient, comparison: Option<Comparison>) -> Step<Ordering> {
        let (above, is_root, next) = self.past_start(&quotient.above)?;
        let sign = if self.past_start(&quotient.below)?.0.is_lt() { above.reverse() } else { above };
        Ok(self.noted(sign, is_root, next.as_ref(), comparison))
    }

    /// The sign just past the start, whether the start is a root, and the next root.
    fn past_start(&mut self, polynomial: &Polynomial) -> Step<(Ordering, bool, Option<Real>)> {
        if polynomial.degree() == 0 {
            return Ok((polynomial.leading().sign(), false, None));
        }
        let signs = match self.signs.get(polynomial) {
            Some(signs) => signs.clone(),
            None => {
                let signs = Rc::new(Signs::of(polynomial, &mut self.budget)?);
                self.signs.insert(polynomial.clone(), signs.clone());
                signs
            }
        };
        let found = signs.roots.binary_search(&self.reach.start);
        let passed = found.map_or_else(|before| before, |at| at + 1);
        Ok((signs.between[passed], found.is_ok(), signs.roots.get(passed).cloned()))
    }

    /// Shortens the reach to the `next` root, and gives the sign on the path.
    #[inline]
    fn noted(
        &mut self,
        sign: Ordering,
        is_root: bool,
        next: Option<&Real>,
        test: Option<Comparison>,
    ) -> Ordering {
        let zero_differs = test.is_none_or(|test| test.holds(Ordering::Equal) != test.holds(sign));
        let reach = &mut self.reach;
        reach.start_may_differ |= is_root && zero_differs;
        match next.map(|next| (next, next.cmp(&reach.end))) {
            Some((next, Ordering::Less)) => (reach.end, reach.end_may_differ) = (next.clone(), zero_differs),
            Some((_, Ordering::Equal)) => reach.end_may_differ |= zero_differs,
            _ => {}
        }
        if is_root && self.is_at_start { Ordering::Equal } else { sign }
    }

    /// A function of numbers that do not depend on the parameter. A result that is not rational is undecided.
    fn rational_result(
        &mut self,
        arguments: &[Form],
        function: impl FnOnce(&mut Reals, Vec<Tagged<interp::Real>>) -> Step<Tagged<interp::Real>>,
    ) -> Step<Form> {
        let undecided = || Fault::new(Cause::Undecided);
        let constant = |form: &Form| form.constant().map(|number| interp::Real::from(number).unknown());
        let arguments = arguments.iter().map(constant).collect::<Option<_>>().ok_or_else(undecided)?;
        let mut reals = Reals::new(self.budget.clone(), ());
        let result = function(&mut reals, arguments)?.number;
        self.budget = reals.budget().clone();
        Ok(Form::of(result.as_rational().ok_or_else(undecided)?.into(), false))
    }

    fn inverse(&mut self, divisor: &Form) -> Step<Quotient> {
        if self.sign(divisor, None)?.is_eq() {
            return Err(Fault::new(Cause::DivisionByZero));
        }
        Ok(divisor.quotient().inverse())
    }

    fn apply_to_quotients(&mut self, operation: Operation, left: &Form, right: &Form) -> Step<Quotient> {
        match operation {
            Operation::Add => left.quotient().plus(&right.quotient(), &mut self.budget),
            Operation::Subtract => left.quotient().plus(&right.quotient().negated(), &mut self.budget),
            Operation::Multiply => left.quotient().times(&right.quotient(), &mut self.budget),
            Operation::Divide => self.inverse(right)?.times(&left.quotient(), &mut self.budget),
            Operation::Power => self.power(left, &right.constant().unwrap_or_default()),
        }
    }

    fn power(&mut self, base: &Form, exponent: &Rational) -> Step<Quotient> {
        let base = if *exponent < 0u8 { self.inverse(base)? } else { base.quotient().into_owned() };
        let mut power = Quotient::from(Line::whole(1));
        for bit in exponent.numerator_ref().bits().rev() {
            power = power.times(&power, &mut self.budget)?;
            if bit {
                power = power.times(&base, &mut self.budget)?;
            }
        }
        Ok(power)
    }
}

impl Arithmetic for Probe<'_> {
    type Scalar = Form;

    const HAS_SHORTCUT: bool = true;

    #[inline]
    fn from_short(number: i64) -> Option<Form> {
        Some(Form::Whole(number))
    }

    #[inline]
    fn as_short(scalar: &Form) -> Option<i64> {
        if let Form::Whole(number) = scalar { Some(*number) } else { None }
    }

    #[inline]
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Form> {
        Ok(i64::try_from(value).map_or_else(|_| Form::of(value.into(), true), Form::Whole))
    }

    #[inline]
    fn apply(&mut self, operation: Operation, left: &Form, right: &Form) -> Step<Form> {
        self.budget.spend(1)?;
        let known = left.is_known() && right.is_known();
        Ok(match left.line().zip(right.line()).and_then(|(left, right)| left.apply(operation, right)) {
            Some(Line { offset, below: 1, .. }) if known => Form::Whole(offset),
            Some(line) => Form::Line { line, known },
            None => Form::of(self.apply_to_quotients(operation, left, right)?, known),
        })
    }

    fn elementary(&mut self, function: Elementary, argument: &Form) -> Step<Form> {
        self.rational_result(std::slice::from_ref(argument), |reals, given| {
            reals.elementary(function, &given[0])
        })
    }

    fn real_power(&mut self, base: &Form, exponent: &Form) -> Step<Form> {
        self.rational_result(&[base.clone(), exponent.clone()], |reals, given| {
            reals.real_power(&given[0], &given[1])
        })
    }

    fn eigenvalue(&mut self, symmetric: &Matrix<Form>, index: usize) -> Step<Form> {
        let size = symmetric.rows();
        self.rational_result(symmetric.entries(), |reals, given| {
            reals.eigenvalue(&Matrix::new(size, size, given), index)
        })
    }

    fn known(&mut self, scalar: &Form) -> Step<Option<Rational>> {
        Ok(scalar.is_known().then(|| scalar.constant()).flatten())
    }
}

impl Decide for Probe<'_> {
    #[inline]
    fn holds(&mut self, left: &Form, comparison: Comparison, right: &Form, _: Site) -> Step<bool> {
        let difference = self.apply(Operation::Subtract, left, right)?;
        Ok(comparison.holds(self.sign(&difference, Some(comparison))?))
    }
}
