//! `det` and `inverse`, by Gauss-Jordan elimination.

use super::{Matrix, Scalar, Shape};
use crate::{Checked, Meter};

pub fn determinant(matrix: &Matrix, meter: &Meter) -> Checked<Scalar> {
    matrix.shape.pay(meter)?;
    Ok(eliminate(&mut matrix.clone(), meter)?.known_if(is_known(matrix)))
}

/// The row operations that turn M into I turn [M I] into [I M⁻¹].
pub fn inverse(matrix: &Matrix, meter: &Meter) -> Checked<Matrix> {
    let (size, is_known) = (matrix.shape.rows, is_known(matrix));
    let mut both = Matrix::build(Shape { rows: size, cols: 2 * size }, meter, |row, col| {
        Ok(if col < size { matrix.at(row, col).clone() } else { Scalar::small((col - size == row).into()) })
    })?;
    require!(!eliminate(&mut both, meter)?.is(0), "it inverts a singular matrix");
    Matrix::build(matrix.shape, meter, |row, col| Ok(both.at(row, size + col).clone().known_if(is_known)))
}

fn is_known(matrix: &Matrix) -> bool {
    matrix.entries.iter().all(Scalar::is_known)
}

/// Returns the determinant of the square at the left of `matrix`. Unless that is 0, the square becomes I.
fn eliminate(matrix: &mut Matrix, meter: &Meter) -> Checked<Scalar> {
    let (Shape { rows, cols }, mut determinant) = (matrix.shape, Scalar::small(1));
    for step in 0..rows {
        // A pivot that may be 0 is the last choice, as dividing by it fails.
        let candidates = (step..rows).filter(|&row| !matrix.at(row, step).is(0));
        let Some(found) = candidates.min_by_key(|&row| matrix.at(row, step).is_in_doubt()) else {
            return Ok(Scalar::small(0));
        };
        if found != step {
            (0..cols).for_each(|col| matrix.entries.swap(found * cols + col, step * cols + col));
            determinant = determinant.times(&Scalar::small(-1), meter)?;
        }
        let pivot = matrix.at(step, step).clone();
        determinant = determinant.times(&pivot, meter)?;
        for col in step..cols {
            matrix.set(step, col, matrix.at(step, col).over(&pivot, meter)?);
        }
        for row in (0..rows).filter(|&row| row != step) {
            let factor = matrix.at(row, step).clone();
            for col in step..cols {
                let taken = factor.times(matrix.at(step, col), meter)?;
                matrix.set(row, col, matrix.at(row, col).minus(&taken, meter)?);
            }
        }
    }
    Ok(determinant)
}
