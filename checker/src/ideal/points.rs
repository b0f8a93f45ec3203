//! The points of a data file, scaled and grouped by their labels.

use crate::number::{lcm, product_cost, quotient_cost, unreduced_rational, words};
use crate::{Checked, Meter, unreadable};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::collections::BTreeMap;

/// The rows of a data file, as the table reader gives them.
pub trait Points {
    fn rows(&self) -> usize;
    /// Empty if there is no label column.
    fn label(&self, row: usize) -> &str;
    /// Its denominator is positive.
    fn number(&self, row: usize, feature: usize) -> BigRational;
}

/// Reads these feature columns and this label column, which count from 1.
pub type ReadPoints<'a> = dyn Fn(&[usize], Option<usize>) -> Result<Box<dyn Points>, String> + Sync + 'a;

/// Which numbers a feature's scaling maps to 0 and to 1.
pub enum Scale {
    /// Its least and its greatest value over all rows.
    MinMax,
    Range {
        low: BigRational,
        high: BigRational,
    },
}

/// One label's distinct points, with how often each occurs. Coordinates are numerators, in the claimed order.
#[derive(Default)]
pub struct Sample(pub BTreeMap<Vec<BigInt>, u64>);

pub struct Scaled<'p> {
    pub samples: BTreeMap<&'p str, Sample>,
    /// For each coordinate. They are positive.
    pub denominators: Vec<BigInt>,
}

struct Column {
    numerators: Vec<BigInt>,
    denominator: BigInt,
}

impl Scale {
    pub fn read(text: &str, meter: &Meter) -> Checked<Self> {
        match (text, text.split_once("..")) {
            ("minmax", _) => Ok(Self::MinMax),
            ("none", _) => Ok(Self::Range { low: Zero::zero(), high: One::one() }),
            (_, Some((low, high))) => Ok(Self::Range {
                low: unreduced_rational(low, meter)?,
                high: unreduced_rational(high, meter)?,
            }),
            _ => unreadable("`scale` is not minmax, none or LOW..HIGH"),
        }
    }

    pub fn sentence(&self) -> String {
        let ends = match self {
            Self::MinMax => "its least value over all rows is 0 and its greatest is 1".into(),
            Self::Range { low, high } => format!("{low} becomes 0 and {high} becomes 1"),
        };
        format!("Errors and norms are measured with each feature scaled so that {ends}.")
    }
}

impl Sample {
    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }
}

/// `order` lists the features, counted from 1.
pub fn scaled<'p>(
    points: &'p dyn Points,
    order: &[usize],
    scale: &Scale,
    meter: &Meter,
) -> Checked<Scaled<'p>> {
    let columns = order.iter().map(|feature| column(points, feature - 1, scale, meter));
    let mut columns = columns.collect::<Checked<Vec<_>>>()?;
    let mut samples: BTreeMap<&str, Sample> = BTreeMap::new();
    for row in 0..points.rows() {
        meter.note(500.0)?;
        let point = columns.iter_mut().map(|column| std::mem::take(&mut column.numerators[row])).collect();
        *samples.entry(points.label(row)).or_default().0.entry(point).or_default() += 1;
    }
    Ok(Scaled { samples, denominators: columns.into_iter().map(|column| column.denominator).collect() })
}

/// Rule: x becomes (x − low) / (high − low). Under `minmax`, a feature that is constant becomes 0.
fn column(points: &dyn Points, feature: usize, scale: &Scale, meter: &Meter) -> Checked<Column> {
    let rows = (0..points.rows()).map(|row| points.number(row, feature));
    let ends = match scale {
        Scale::MinMax => Vec::new(),
        Scale::Range { low, high } => vec![low.clone(), high.clone()],
    };
    let mut values = over_one_denominator(rows.chain(ends), points.rows() as f64, meter)?;
    let ends = values.split_off(points.rows());
    let (low, width) = match (&ends[..], values.iter().min(), values.iter().max()) {
        ([low, high], ..) => (low.clone(), high - low),
        (_, Some(least), Some(greatest)) if least < greatest => (least.clone(), greatest - least),
        (_, constant, _) => (constant.cloned().unwrap_or_default(), BigInt::one()),
    };
    require!(width.is_positive(), "the scale's range is empty");
    meter.hold(values.len() as f64 * (words(&low) - 1.0))?;
    Ok(Column { numerators: values.into_iter().map(|value| value - &low).collect(), denominator: width })
}

/// The numerators of about `count` fractions, over their least common denominator.
fn over_one_denominator(
    fractions: impl Iterator<Item = BigRational>,
    count: f64,
    meter: &Meter,
) -> Checked<Vec<BigInt>> {
    let (mut read, mut common) = (Vec::new(), BigInt::one());
    for fraction in fractions {
        let length = words(fraction.numer()) + words(fraction.denom());
        let division = quotient_cost(words(&common), words(fraction.denom()));
        meter.spend(product_cost(length, length) + 2.0 * division + product_cost(length, words(&common)))?;
        meter.hold(length + 2.0)?;
        if !(&common % fraction.denom()).is_zero() {
            let grown = lcm(&common, fraction.denom(), meter)?;
            meter.hold(count * (words(&grown) - words(&common)))?;
            common = grown;
        }
        read.push(fraction);
    }
    let numerator = |fraction: BigRational| {
        let lengths = (words(&common), words(fraction.denom()), words(fraction.numer()));
        meter.spend(quotient_cost(lengths.0, lengths.1) + product_cost(lengths.0, lengths.2))?;
        Ok(fraction.numer() * (&common / fraction.denom()))
    };
    read.into_iter().map(numerator).collect()
}
