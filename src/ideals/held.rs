//! Sums over points that are in memory.

use super::cloud::{Cloud, IntegerCloud};
use super::exact::IntegerPoints;
use super::float::Kernel;
use super::scaling::FloatMap;
use super::{Scaling, Subset, Term};
use crate::numeric::Rational;
use crate::refusal::Result;

impl Cloud for Subset<'_> {
    fn count(&self) -> usize {
        Subset::count(self)
    }

    fn ranges(&self) -> &[(Rational, Rational)] {
        Subset::ranges(self)
    }

    fn float_sums(&self, maps: &[FloatMap], known: &[&Term], fresh: &[&Term]) -> Result<Vec<f64>> {
        Ok(Kernel::new(self, maps, known, fresh).sums())
    }

    fn roundings(&self) -> usize {
        Kernel::roundings(self.count())
    }

    fn in_integers<'a>(&'a self, scaling: &'a Scaling) -> Result<Box<dyn IntegerCloud + 'a>> {
        Ok(Box::new(IntegerPoints::new(self, scaling)))
    }
}
