//! Gives the checker a table's numbers in its own arithmetic.

use crate::io::{Columns, PointFile, Table};
use crate::numeric::{Natural, Rational};
use gjcheck_checker::Points;
use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;

/// The columns count from 1, and the checker has found them distinct and the features ascending.
pub fn read_points(
    file: &PointFile,
    features: &[usize],
    label: Option<usize>,
) -> Result<Box<dyn Points>, String> {
    let features = features.iter().map(|number| number - 1).collect();
    let columns = Columns { features, label: label.map(|number| number - 1) };
    Ok(Box::new(file.read(&columns).map_err(|refusal| refusal.to_string())?))
}

impl Points for Table {
    fn rows(&self) -> usize {
        self.points.rows()
    }

    fn label(&self, row: usize) -> &str {
        self.labels.as_ref().map_or("", |labels| &labels.classes[labels.of_row[row] as usize])
    }

    fn number(&self, row: usize, feature: usize) -> BigRational {
        to_checker(&self.points.exact(row, feature))
    }
}

pub fn to_checker(x: &Rational) -> BigRational {
    let sign = if *x < 0 { Sign::Minus } else { Sign::Plus };
    BigRational::new_raw(
        BigInt::from_biguint(sign, convert(x.numerator_ref())),
        convert(x.denominator_ref()).into(),
    )
}

fn convert(n: &Natural) -> BigUint {
    BigUint::from_bytes_le(&n.limbs().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<u8>>())
}
