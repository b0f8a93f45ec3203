//! The candidates of the proxy loss, and what each gains.

use super::integers::{dot, primitive, solve};
use super::reduced::Reduced;
use crate::numeric::{Integer, Matrix};

/// Column j of (BBᵀ)^q B is a multiple of C tⱼ, for tⱼ = (G⁻¹H)^q G⁻¹ yⱼ. With T the chosen tⱼ as columns,
/// a candidate *gains* ‖ZZ†B‖² / ‖A‖² = tr((TᵀHT)† TᵀFT) / `divisor`, and its loss is 1 less its gain.
pub(super) struct Candidates {
    /// The tⱼ, as rows.
    pub vectors: Matrix<Integer>,
    /// H.
    pub length_form: Matrix<Integer>,
    /// F = det G · H G⁻¹ H.
    pub gain_form: Matrix<Integer>,
    /// det G · ‖A‖².
    pub divisor: Integer,
}

impl Reduced {
    pub(super) fn candidates(&self, q: u64) -> Candidates {
        let operator = self.operator();
        let step = primitive(operator.clone());
        let power =
            (0..u64::BITS - q.leading_zeros()).rev().fold(Matrix::identity(self.rank()), |power, bit| {
                let square = power.product(&power);
                primitive(if q >> bit & 1 == 1 { square.product(&step) } else { square })
            });
        Candidates {
            vectors: primitive(power.product(&self.adjugate)).product(&self.basis).transpose(),
            length_form: self.image_gram.clone(),
            gain_form: self.image_gram.product(&operator),
            divisor: &self.determinant * &self.total,
        }
    }
}

impl Candidates {
    /// A numerator and a positive denominator, not in lowest terms.
    pub fn gain(&self, subset: &[usize]) -> (Integer, Integer) {
        let chosen = self.vectors.select_rows(subset);
        let gram = |form: &Matrix<Integer>| {
            let mapped = chosen.product(form);
            Matrix::from_fn(subset.len(), subset.len(), |i, j| dot(chosen.row(i), mapped.row(j)))
        };
        let solved = solve(&gram(&self.length_form), &gram(&self.gain_form));
        let trace = solved.kept.iter().enumerate().map(|(i, &j)| &solved.solution[(i, j)]).sum();
        (trace, solved.determinant * &self.divisor)
    }
}
