//! What the evaluator needs of a kind of scalar.

use super::budget::Budget;
use super::fault::{Fault, Step};
use crate::gj::lang::Comparison;
pub use crate::numeric::Operation;
use crate::numeric::{Matrix, Rational};

/// A known exponent with a larger denominator is not taken as a root.
const MOST_ROOT_IN_A_POWER: u32 = 1000;

/// A function of one scalar that leaves the rational numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Elementary {
    /// The k-th root, for a k of at least 2, of a number that is not negative.
    Root(u32),
    Exp,
    /// The natural logarithm.
    Log,
}

/// Where a result or a test belongs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    /// The line of the user's text; library code belongs to the line that called it.
    pub line: usize,
    /// Inside an `assume`, where nothing is counted.
    pub assuming: bool,
}

pub trait Arithmetic {
    type Scalar: Clone;

    /// The memory that an entry of a matrix takes, if its number is short. Long ones are paid for in steps.
    const ENTRY_BYTES: usize = size_of::<Self::Scalar>();

    fn budget(&mut self) -> &mut Budget;

    fn constant(&mut self, value: &Rational) -> Step<Self::Scalar>;

    /// For [`Operation::Power`], `right` came from [`Self::constant`] and is an integer.
    fn apply(
        &mut self,
        operation: Operation,
        left: &Self::Scalar,
        right: &Self::Scalar,
    ) -> Step<Self::Scalar>;

    /// `None` if there are no pairs.
    fn sum_of_products<'s>(
        &mut self,
        pairs: impl Iterator<Item = (&'s Self::Scalar, &'s Self::Scalar)>,
    ) -> Step<Option<Self::Scalar>>
    where
        Self::Scalar: 's,
    {
        let mut total = None;
        for (a, b) in pairs {
            let term = self.apply(Operation::Multiply, a, b)?;
            total = Some(match total {
                Some(total) => self.apply(Operation::Add, &total, &term)?,
                None => term,
            });
        }
        Ok(total)
    }

    /// The result is never known: the evaluator has dealt with a known argument whose result is rational.
    fn elementary(&mut self, _function: Elementary, _argument: &Self::Scalar) -> Step<Self::Scalar> {
        Err(only_rational())
    }

    /// A power whose exponent is no known integer. The result is never known.
    ///
    /// The base must be positive. A root lets 0 pass, which only adds behaviours to an analysis; an
    /// arithmetic that runs a program must refuse it.
    fn real_power(&mut self, base: &Self::Scalar, exponent: &Self::Scalar) -> Step<Self::Scalar> {
        power_by_functions(self, base, exponent)
    }

    /// Counted from the least. The matrix has at least two rows, and more than `index`. The result is never known.
    fn eigenvalue(&mut self, _symmetric: &Matrix<Self::Scalar>, _index: usize) -> Step<Self::Scalar> {
        Err(only_rational())
    }

    /// The value, if it is known without the parameters and inputs.
    fn known(&mut self, scalar: &Self::Scalar) -> Step<Option<Rational>>;

    /// Whether the next two are given. Simple expressions then cost one step, and are not observed.
    const HAS_SHORTCUT: bool = false;

    /// The same as [`Self::constant`], where that is quick.
    fn from_short(_number: i64) -> Option<Self::Scalar> {
        None
    }

    /// The same as [`Self::known`], where that is quick.
    fn as_short(_scalar: &Self::Scalar) -> Option<i64> {
        None
    }

    /// Told of each result of an operator or a built-in, but not of the steps inside one.
    fn observe(&mut self, _result: &Self::Scalar, _site: Site) {}

    /// How good a pivot this is, and 0 exactly for zero. `None` if scalars cannot be looked at.
    fn pivot_quality(&self, _scalar: &Self::Scalar) -> Option<f64> {
        None
    }
}

/// A real power as a power of a root, or else as exp(exponent · log base).
pub fn power_by_functions<A: Arithmetic + ?Sized>(
    arithmetic: &mut A,
    base: &A::Scalar,
    exponent: &A::Scalar,
) -> Step<A::Scalar> {
    if let Some((numerator, index)) = arithmetic.known(exponent)?.as_ref().and_then(as_power_of_root) {
        let (root, numerator) =
            (arithmetic.elementary(Elementary::Root(index), base)?, arithmetic.constant(&numerator)?);
        return arithmetic.apply(Operation::Power, &root, &numerator);
    }
    let logarithm = arithmetic.elementary(Elementary::Log, base)?;
    let product = arithmetic.apply(Operation::Multiply, exponent, &logarithm)?;
    arithmetic.elementary(Elementary::Exp, &product)
}

/// The p and q of an exponent p/q that is taken as the p-th power of a q-th root.
fn as_power_of_root(exponent: &Rational) -> Option<(Rational, u32)> {
    let index =
        u32::try_from(exponent.denominator_ref()).ok().filter(|&index| index <= MOST_ROOT_IN_A_POWER)?;
    Some((exponent * Rational::from(index), index))
}

fn only_rational() -> Box<Fault> {
    Fault::invalid("this value may be irrational, and only a rational one can stand here")
        .with_help("a `const` and a declaration are rational; `let` takes any real number")
}

/// An arithmetic that can follow one path.
pub trait Decide: Arithmetic {
    fn holds(
        &mut self,
        left: &Self::Scalar,
        comparison: Comparison,
        right: &Self::Scalar,
        site: Site,
    ) -> Step<bool>;
}
