//! From cuts to a dimension and a sample count. docs/reference/bounds.md has the proofs.
//!
//! A caller builds the bound B(s) on the patterns of answers from what it has checked itself. The rules
//! here say whether a claimed number follows from that bound.

mod arrangement;
mod cuts;
mod exponential;
mod fixed;
mod samples;

pub use cuts::Cuts;
pub use exponential::{CHAIN_THEOREM, Chain, SHEET_THEOREM, ZERO_THEOREM};
pub use samples::SampleClaim;

use crate::number::integer;
use crate::{Checked, unreadable};
use arrangement::Arrangement;
use fixed::Above;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use serde_json::Number;

/// What [`Patterns::check_dimension`] rests on.
pub const PATTERN_THEOREM: &str = "The count of the patterns that cuts make, from docs/reference/bounds.md. It \
    rests on the count of critical points by Catanese, Hoşten, Khetan and Sturmfels (2006).";

/// What [`Patterns::check_samples`] rests on besides.
pub const SAMPLE_THEOREM: &str = "The step from patterns to a sample count, from docs/reference/bounds.md. It \
    rests on the inequalities of Hoeffding and McDiarmid.";

/// Up to this much work, arrangements are counted exactly.
const EXACT_WORK: f64 = (1 << 24) as f64;

/// Past this much work, a bound is not evaluated at all.
const MAX_WORK: f64 = 2e10;

/// A bound B(s) on how many patterns the answers on s instances form, as the parameters vary. It is the
/// least of some products, each of which is such a bound.
#[derive(Clone, Debug)]
pub struct Patterns(Vec<Product>);

#[derive(Clone, Debug, Default)]
struct Product(Vec<Power>);

#[derive(Clone, Debug)]
struct Power {
    base: Base,
    exponent: BigUint,
}

#[derive(Clone, Debug)]
enum Base {
    Constant(BigUint),
    Arrangement(Arrangement),
}

/// Reads a claimed count.
pub fn natural(name: &str, claimed: &Number) -> Checked<BigUint> {
    let value = integer(claimed.as_str())?;
    require!(value >= 0.into(), "{name} is negative");
    Ok(value.into_parts().1)
}

impl Patterns {
    /// The answers do not depend on the parameters.
    pub fn one() -> Self {
        Self(vec![Product::default()])
    }

    /// The answer on each instance is fixed by these cuts, in this many real parameters.
    pub fn of(parameters: impl Into<BigUint>, cuts: Cuts) -> Self {
        let parameters = parameters.into();
        if parameters.is_zero() || cuts.is_empty() {
            return Self::one();
        }
        Self::single(Base::Arrangement(Arrangement { parameters, cuts }))
    }

    /// base^exponent, for any number of instances.
    pub fn constant(base: impl Into<BigUint>, exponent: impl Into<BigUint>) -> Self {
        let base = base.into();
        if base <= BigUint::one() { Self::one() } else { Self::single(Base::Constant(base)).power(exponent) }
    }

    fn single(base: Base) -> Self {
        Self(vec![Product(vec![Power { base, exponent: BigUint::one() }])])
    }

    pub fn times(mut self, other: Self) -> Self {
        if let ([ours], [theirs]) = (&mut self.0[..], &other.0[..]) {
            ours.0.extend_from_slice(&theirs.0);
            return self;
        }
        let joined = |ours: &Product, theirs: &Product| Product([&ours.0[..], &theirs.0[..]].concat());
        Self(self.0.iter().flat_map(|ours| other.0.iter().map(move |theirs| joined(ours, theirs))).collect())
    }

    pub fn power(mut self, exponent: impl Into<BigUint>) -> Self {
        let exponent = exponent.into();
        if exponent.is_zero() {
            return Self::one();
        }
        for power in self.0.iter_mut().flat_map(|product| &mut product.0) {
            power.exponent *= &exponent;
        }
        self
    }

    /// The lesser of two bounds on the same answers.
    pub fn or(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Rule: B(s) < 2^s at s = `pdim_upper` + 1. Then no s instances are shattered, and so no more are.
    pub fn check_dimension(&self, pdim_upper: &Number) -> Checked<()> {
        let s = natural("pdim_upper", pdim_upper)? + 1u8;
        if self.0.iter().any(|product| product.has_spare_hyperplane(&s)) {
            return Ok(());
        }
        require!(
            self.log2(&s)?.is_below(&s),
            "2^s does not exceed B(s) at s = {s}, so pdim_upper = {pdim_upper} does not follow"
        );
        Ok(())
    }

    /// log₂ B(s).
    fn log2(&self, instances: &BigUint) -> Checked<Above> {
        let arrangements = self.0.iter().flat_map(Product::arrangements);
        if arrangements.map(|arrangement| arrangement.estimate_work(instances)).sum::<f64>() > MAX_WORK {
            return unreadable("B(s) is past the checker's limit on work");
        }
        let logarithms = self.0.iter().map(|product| product.log2(instances));
        logarithms.min().map_or_else(|| unreadable("there is no bound on the patterns"), Ok)
    }
}

impl Product {
    fn arrangements(&self) -> impl Iterator<Item = &Arrangement> {
        self.0.iter().filter_map(|power| match &power.base {
            Base::Arrangement(arrangement) => Some(arrangement),
            Base::Constant(_) => None,
        })
    }

    /// With one cut of degree 1, B(s) = Σ_{j ≤ n} C(s, j). For s > n that lacks a term of 2^s, though by too
    /// little for a rounded logarithm to show.
    fn has_spare_hyperplane(&self, instances: &BigUint) -> bool {
        matches!(&self.0[..], [Power { base: Base::Arrangement(only), exponent }]
            if exponent.is_one() && only.cuts.total_degree().is_one() && *instances > only.parameters)
    }

    fn log2(&self, instances: &BigUint) -> Above {
        let work: f64 = self.arrangements().map(|arrangement| arrangement.exact_work(instances)).sum();
        let log2_of = |base: &Base| match base {
            Base::Constant(constant) => Above::log2(constant, &BigUint::one()),
            Base::Arrangement(arrangement) if work <= EXACT_WORK => {
                Above::log2(&arrangement.patterns(instances), &BigUint::one())
            }
            Base::Arrangement(arrangement) => arrangement.log2_estimate(instances),
        };
        self.0.iter().map(|power| log2_of(&power.base).times(&power.exponent)).sum()
    }
}
