//! All that a fit needs of its points: their number, their ranges, and sums of terms over them.

use super::scaling::{FloatMap, Scaling};
use super::term::Term;
use crate::numeric::{Integer, Rational};
use crate::refusal::Result;

/// At least one point, in this process's memory or elsewhere.
pub trait Cloud: Sync {
    fn count(&self) -> usize;

    /// The least and the greatest value of each feature.
    fn ranges(&self) -> &[(Rational, Rational)];

    /// A row for each fresh term, with the sum of its product with each known and each fresh term. Those
    /// with a later fresh term are unspecified.
    fn float_sums(&self, maps: &[FloatMap], known: &[&Term], fresh: &[&Term]) -> Result<Vec<f64>>;

    /// The most roundings that one product goes through on its way into a float sum, its own included.
    fn roundings(&self) -> usize;

    fn in_integers<'a>(&'a self, scaling: &'a Scaling) -> Result<Box<dyn IntegerCloud + 'a>>;
}

/// Scaled points, with each feature as integers over one positive denominator.
pub trait IntegerCloud: Send + Sync {
    fn denominator(&self, feature: usize) -> &Integer;

    /// Each term's sum over the points, times its denominator.
    fn sums(&self, terms: &[Term]) -> Result<Vec<Integer>>;

    /// The term's value at each point is an integer over this.
    fn term_denominator(&self, term: &Term) -> Integer {
        term.factors().map(|feature| self.denominator(feature)).product()
    }
}
