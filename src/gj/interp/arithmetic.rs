//! What the evaluator needs of a kind of scalar.

use super::budget::Budget;
use super::fault::Step;
use crate::gj::lang::Comparison;
pub use crate::numeric::Operation;
use crate::numeric::Rational;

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
