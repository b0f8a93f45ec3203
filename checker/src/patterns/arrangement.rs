//! The patterns that cuts make in one space of parameters.

use super::Cuts;
use super::fixed::{Above, PLACES};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

/// Rule: with n ≥ 1 parameters and cuts of degrees dᵢ, the answers on s instances form at most B(s)
/// patterns, where B(s) is the coefficient of zⁿ in F(z) = 1/(1 − z) · Π ((1 + z) / (1 − (dᵢ − 1) z))^s.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub parameters: BigUint,
    /// There is at least one.
    pub cuts: Cuts,
}

/// The m cuts of one degree d, on all instances together.
struct Group {
    /// d − 1.
    ratio: BigInt,
    /// m d.
    weight: BigInt,
    /// The latest coefficient of G / ((1 + z) (1 − (d − 1) z)).
    coefficient: BigInt,
}

fn words(number: &BigUint) -> f64 {
    (1 + number.bits() / 64) as f64
}

impl Arrangement {
    /// B(s), exactly.
    ///
    /// G = (1 − z) F has G′ = Σ m d G / ((1 + z) (1 − (d − 1) z)), over the groups. That gives each
    /// coefficient of G from those before it, and B(s) is their sum up to zⁿ.
    pub fn patterns(&self, instances: &BigUint) -> BigUint {
        let mut groups: Vec<Group> = (self.cuts.iter())
            .map(|(degree, count)| Group {
                ratio: (degree - 1u8).into(),
                weight: (count * instances * degree).into(),
                coefficient: BigInt::zero(),
            })
            .collect();
        let (mut of_g, mut over_one_plus_z, mut sum) = (BigInt::one(), BigInt::zero(), BigInt::one());
        for power in (1u64..).take_while(|&power| BigUint::from(power) <= self.parameters) {
            over_one_plus_z = &of_g - over_one_plus_z;
            let mut derivative = BigInt::zero();
            for group in &mut groups {
                group.coefficient = &over_one_plus_z + &group.ratio * &group.coefficient;
                derivative += &group.weight * &group.coefficient;
            }
            of_g = derivative / power;
            sum += &of_g;
        }
        sum.into_parts().1
    }

    /// log₂ of F(z)/zⁿ, which is at least B(s) wherever F converges, as F has no negative coefficient.
    ///
    /// Let S be the sum of the degrees on all instances, d the largest, and D = max(S, 2n + 1) + n (d − 2).
    /// Then D > n and D > (d − 1) n, so F converges at z = n/D.
    pub fn log2_estimate(&self, instances: &BigUint) -> Above {
        let n = &self.parameters;
        let total = (self.cuts.total_degree() * instances).max(n * 2u8 + 1u8);
        let below = total + n * self.cuts.degree() - n * 2u8;
        let ln_of_group = |(degree, count): (&BigUint, &BigUint)| {
            // (1 + z) / (1 − (d − 1) z) is 1 + dn / (D − (d − 1) n).
            let rise = degree * n;
            times_ln_of_one_plus(&(count * instances), &rise, &(&below + n - &rise))
        };
        let ln_of_cuts: Above = self.cuts.iter().map(ln_of_group).sum();
        Above::log2(&below, n).times(n) + Above::log2(&below, &(&below - n)) + ln_of_cuts.over_ln_2()
    }

    /// About the products of words that [`Self::patterns`] takes beyond those of the estimate.
    pub fn exact_work(&self, instances: &BigUint) -> f64 {
        if self.parameters.is_one() {
            return 0.0;
        }
        let n = self.parameters.to_f64().unwrap_or(f64::INFINITY);
        (n * words(&(self.cuts.total_degree() * instances))).powi(2) * self.cuts.iter().len() as f64
    }

    /// About the products of words that [`Self::log2_estimate`] takes.
    pub fn estimate_work(&self, instances: &BigUint) -> f64 {
        let (n, s) = (words(&self.parameters), words(instances));
        let below = words(&self.cuts.count()) + s + words(&self.cuts.degree()) + n;
        let of_group = |(degree, count)| (words(count) + s) * (words(degree) + n) + below * (n + 8.0);
        20_000.0 + self.cuts.iter().map(of_group).sum::<f64>()
    }
}

/// count · ln(1 + x), for x = above/below.
///
/// ln(1 + x) ≤ x (6 + x)/(6 + 4x) for x ≥ 0, as the difference starts at 0 and has the derivative
/// 4x³/((1 + x)(6 + 4x)²). The last quotient falls with x, so x is rounded down in it.
fn times_ln_of_one_plus(count: &BigUint, above: &BigUint, below: &BigUint) -> Above {
    let (x, six) = ((above << PLACES) / below, BigUint::from(6u8) << PLACES);
    Above::ratio(&(count * above), below).times_ratio(&six + &x, six + x * 4u8)
}
