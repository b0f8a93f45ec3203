//! The projector Z†Z onto a row space, by arithmetic and tests against zero alone.

use super::budget::{Budget, product_cost};
use super::csanky::{Scalar, csanky, decell};
use super::exact::integers::{dot, integer_rows, most_bits};
use super::exact::row_space;
use crate::hooks::Hooks;
use crate::numeric::{self, Integer, Matrix, Rational, seeded};
use crate::refusal::Result;
use crate::sketching::closed_form::Projection;
use malachite::base::num::logic::traits::SignificantBits;
use rand::RngExt;
use rayon::prelude::*;

/// Past this many operations, elimination takes the place of either form.
const MOST_BY_FORM: f64 = 1e8;

#[derive(Clone, Debug, PartialEq)]
pub struct Projector<T> {
    pub rank: usize,
    pub matrix: Matrix<T>,
}

/// An exact projector YᵀW / g, where Y's rows span the space.
pub struct Factored {
    rank: usize,
    rows: Matrix<Integer>,
    weighted: Matrix<Integer>,
    denominator: Integer,
}

impl Factored {
    /// By `form` where that is quick. Elimination gives the same projector.
    pub fn quickest(z: &Matrix<Rational>, form: Projection, budget: Budget, hooks: &Hooks) -> Result<Self> {
        let z = integer_rows(z);
        if exact_operations(&z, form) <= MOST_BY_FORM {
            Self::by_form(&z, form, budget)
        } else {
            Self::by_elimination(&z, budget, hooks)
        }
    }

    fn by_form(z: &Matrix<Integer>, form: Projection, budget: Budget) -> Result<Self> {
        budget.allow("the exact projector", exact_operations(z, form))?;
        let Fraction { rank, rows, inverse, denominator } = fraction(z, form);
        Ok(Self { rank, weighted: inverse.product(&rows), rows, denominator })
    }

    fn by_elimination(z: &Matrix<Integer>, budget: Budget, hooks: &Hooks) -> Result<Self> {
        let (rows, weighted, denominator) = row_space::factors(z, budget, hooks)?;
        Ok(Self { rank: rows.rows(), rows, weighted, denominator })
    }

    /// No numerator or denominator of the projector is longer, since its entries lie in [−1, 1].
    pub fn bits(&self) -> u64 {
        self.denominator.significant_bits()
    }

    pub fn expanded(&self, budget: Budget, hooks: &Hooks) -> Result<Projector<Rational>> {
        let (left, right, d) = (self.rows.transpose(), self.weighted.transpose(), self.rows.cols());
        // Each entry on or below the diagonal costs a gcd, worth about 30 products.
        let products = (d as f64).powi(2) / 2.0 * (30.0 + self.rows.rows() as f64);
        budget.allow("the exact projector", products * product_cost(self.bits() as f64))?;
        let mut entries = vec![Rational::from(0); d * d];
        entries.par_chunks_mut(d.max(1)).enumerate().try_for_each(|(i, row)| {
            for (j, entry) in row[..=i].iter_mut().enumerate() {
                *entry = Rational::from_integers(dot(left.row(i), right.row(j)), self.denominator.clone());
            }
            hooks.check()
        })?;
        (0..d).for_each(|i| (0..i).for_each(|j| entries[j * d + i] = entries[i * d + j].clone()));
        Ok(Projector { rank: self.rank, matrix: Matrix::new(d, d, entries) })
    }
}

/// By `form` at any size. Both forms give the same result.
pub fn project_exact(z: &Matrix<Rational>, form: Projection, budget: Budget) -> Result<Projector<Rational>> {
    Factored::by_form(&integer_rows(z), form, budget)?.expanded(budget, &Hooks::default())
}

/// The same steps in floats, where rounding easily turns a zero into a non-zero and so misjudges the rank.
pub fn project_float(z: &Matrix<f64>, form: Projection, budget: Budget) -> Result<Projector<f64>> {
    let (m, d) = (z.rows() as f64, z.cols() as f64);
    let kept = if form == Projection::Decell { m } else { m.min(d) };
    budget.allow("the projector", 2.0 * (operations(z, form) + kept * d * d))?;
    let Fraction { rank, rows, inverse, denominator } = fraction(z, form);
    let numerator = rows.transpose().product(&inverse).product(&rows);
    // Adding zero turns −0 into 0.
    Ok(Projector { rank, matrix: numerator.map(|entry| entry / denominator + 0.0) })
}

impl Projector<f64> {
    /// About ‖P² − P‖, which is 0 for a projector. Its square is the mean of ‖(P² − P)v‖² over random vectors v
    /// whose entries have variance 1, and a few of them cost far less than P².
    pub fn defect(&self) -> f64 {
        const PROBES: usize = 8;
        let (p, mut random) = (&self.matrix, seeded(0, 0));
        let times = |v: &[f64]| (0..p.rows()).map(|i| numeric::dot(p.row(i), v)).collect::<Vec<f64>>();
        let probe = |_| {
            let once = times(
                &(0..p.cols()).map(|_| random.random_range(-1.0..1.0) * 3f64.sqrt()).collect::<Vec<_>>(),
            );
            times(&once).iter().zip(&once).map(|(twice, once)| (twice - once).powi(2)).sum::<f64>()
        };
        ((0..PROBES).map(probe).sum::<f64>() / PROBES as f64).sqrt()
    }
}

fn exact_operations(z: &Matrix<Integer>, form: Projection) -> f64 {
    let bits = z.rows().min(z.cols()) as f64 * (2.0 * most_bits(z) + (z.cols() as f64).log2());
    operations(z, form) * product_cost(bits / 2.0)
}

fn operations<T>(z: &Matrix<T>, form: Projection) -> f64 {
    let (m, d) = (z.rows() as f64, z.cols() as f64);
    let kept = m.min(d);
    match form {
        Projection::Subsets => (m - 0.8 * kept) * kept.powi(2) * (kept.powi(2) + d),
        Projection::Decell => m.powi(4) + 2.0 * m * m * d,
    }
}

/// The projector `rows`ᵀ · `inverse` · `rows` / `denominator`.
struct Fraction<T> {
    rank: usize,
    rows: Matrix<T>,
    inverse: Matrix<T>,
    denominator: T,
}

fn fraction<T: Scalar>(z: &Matrix<T>, form: Projection) -> Fraction<T> {
    let gram = |rows: &Matrix<T>| rows.product(&rows.transpose());
    let found =
        |rank, rows, inverse, c: T| Fraction { rank, rows, inverse, denominator: T::from(0).minus(&c) };
    let mut kept = found(0, Matrix::zeros(0, z.cols()), Matrix::zeros(0, 0), T::from(-1));
    if form == Projection::Decell {
        return decell(&gram(z)).map_or(kept, |(rank, b, c)| found(rank, z.clone(), b, c));
    }
    for i in 0..z.rows() {
        if kept.rank == z.cols() {
            break;
        }
        let tried = kept.rows.stack(&z.select_rows(&[i]));
        if let Some((b, c)) = csanky(&gram(&tried)).last().filter(|(_, c)| *c != T::from(0)) {
            kept = found(tried.rows(), tried, b, c);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::super::testing::{config, degenerate, plain_projector};
    use super::*;
    use proptest::prelude::*;

    const FORMS: [Projection; 2] = [Projection::Subsets, Projection::Decell];

    #[test]
    fn floats_misjudge_the_rank_of_proportional_rows() {
        let tenths = Matrix::new(2, 3, vec![1, 2, 3, 3, 6, 9]);
        for form in FORMS {
            let exact =
                project_exact(&tenths.map(|&x| Rational::from_signeds(x, 10)), form, Budget::default());
            let float = project_float(&tenths.map(|&x| f64::from(x) / 10.0), form, Budget::default());
            assert_eq!((exact.unwrap().rank, float.unwrap().rank), (1, 2));
        }
    }

    #[test]
    fn a_large_matrix_is_refused() {
        let refusal = project_exact(&Matrix::identity(400), Projection::Subsets, Budget::default());
        assert!(
            matches!(refusal, Err(refusal) if refusal.is_limit() && refusal.to_string().contains("max_work"))
        );
    }

    proptest! {
        #![proptest_config(config(128))]

        #[test]
        fn both_forms_and_elimination_give_the_projector(z in (1..6usize, 1..6usize).prop_flat_map(|(m, d)| degenerate(m, d))) {
            let expected = plain_projector(&z);
            let eliminated = Factored::by_elimination(&integer_rows(&z), Budget::default(), &Hooks::default()).unwrap();
            prop_assert_eq!(eliminated.rank, expected.trace());
            prop_assert_eq!(&eliminated.expanded(Budget::default(), &Hooks::default()).unwrap().matrix, &expected);
            for form in FORMS {
                let found = project_exact(&z, form, Budget::default()).unwrap();
                prop_assert_eq!(found.rank, expected.trace());
                prop_assert_eq!(&found.matrix, &expected);
            }
        }
    }
}
