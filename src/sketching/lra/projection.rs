//! The projector Z†Z onto a row space, by arithmetic and tests against zero alone.

use super::budget::{Budget, product_cost};
use super::csanky::{Scalar, csanky, decell};
use super::exact::integers::{integer_rows, most_bits};
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::closed_form::Projection;

#[derive(Clone, Debug, PartialEq)]
pub struct Projector<T> {
    pub rank: usize,
    pub matrix: Matrix<T>,
}

/// Both forms give the same result.
pub fn project_exact(z: &Matrix<Rational>, form: Projection, budget: Budget) -> Result<Projector<Rational>> {
    let z = integer_rows(z);
    let bits = z.rows().min(z.cols()) as f64 * (2.0 * most_bits(&z) + (z.cols() as f64).log2());
    // Each entry of the result costs a gcd, worth about 30 products.
    let products = operations(&z, form) + 30.0 * (z.cols() as f64).powi(2);
    budget.allow("the exact projector", products * product_cost(bits / 2.0))?;
    let (rank, numerator, denominator) = fraction(&z, form);
    Ok(Projector { rank, matrix: numerator.map(|entry| Rational::from_integers_ref(entry, &denominator)) })
}

/// The same steps in floats, where rounding easily turns a zero into a non-zero and so misjudges the rank.
pub fn project_float(z: &Matrix<f64>, form: Projection, budget: Budget) -> Result<Projector<f64>> {
    budget.allow("the projector", 2.0 * operations(z, form))?;
    let (rank, numerator, denominator) = fraction(z, form);
    // Adding zero turns −0 into 0.
    Ok(Projector { rank, matrix: numerator.map(|entry| entry / denominator + 0.0) })
}

fn operations<T>(z: &Matrix<T>, form: Projection) -> f64 {
    let (m, d) = (z.rows() as f64, z.cols() as f64);
    let kept = m.min(d + 1.0);
    match form {
        Projection::Subsets => (m - 0.8 * kept) * kept.powi(2) * (kept.powi(2) + d) + kept * d * d,
        Projection::Decell => m.powi(4) + m * d * (m + d),
    }
}

/// The rank, and the projector as a matrix over one denominator.
fn fraction<T: Scalar>(z: &Matrix<T>, form: Projection) -> (usize, Matrix<T>, T) {
    let gram = |rows: &Matrix<T>| rows.product(&rows.transpose());
    let found = match form {
        Projection::Decell => decell(&gram(z)).map(|(rank, b, c)| (rank, z.clone(), b, c)),
        Projection::Subsets => (0..z.rows()).fold(None, |kept: Option<(usize, Matrix<T>, _, _)>, i| {
            let row = z.select_rows(&[i]);
            let tried = kept.as_ref().map_or_else(|| row.clone(), |(_, rows, ..)| rows.stack(&row));
            let invertible = csanky(&gram(&tried)).last().filter(|(_, c)| *c != T::from(0));
            invertible.map(|(b, c)| (tried.rows(), tried, b, c)).or(kept)
        }),
    };
    match found {
        Some((rank, rows, b, c)) => (rank, rows.transpose().product(&b).product(&rows), T::from(0).minus(&c)),
        None => (0, Matrix::zeros(z.cols(), z.cols()), T::from(1)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{config, degenerate, plain_projector};
    use super::*;
    use crate::refusal::Refusal;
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
            matches!(refusal, Err(refusal) if refusal.is_limit() && refusal.to_string().contains("--max-work"))
        );
    }

    proptest! {
        #![proptest_config(config(128))]

        #[test]
        fn both_forms_give_the_projector(z in (1..6usize, 1..6usize).prop_flat_map(|(m, d)| degenerate(m, d))) {
            let expected = plain_projector(&z);
            for form in FORMS {
                let found = project_exact(&z, form, Budget::default()).unwrap();
                prop_assert_eq!(found.rank, expected.trace());
                prop_assert_eq!(&found.matrix, &expected);
            }
        }
    }
}
