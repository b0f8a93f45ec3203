//! The losses of one matrix, and their means over many.

use super::Options;
use super::sketches::{Loaded, Sketches};
use crate::hooks::Hooks;
use crate::io::FloatMatrix;
use crate::numeric::{Matrix, Rational, to_float};
use crate::refusal::Result;
use crate::sketching::lra::exact::Reduced;
use crate::sketching::lra::float::{Approximation, Operand, optimal_loss, optimal_loss_entries};
use malachite::base::num::arithmetic::traits::{Ceiling, Floor, Pow};
use serde::{Serialize, Serializer};

/// Up to this many rows and columns, the optimal loss comes unasked.
const OPTIMAL_UP_TO: usize = 500;
/// A file in Fortran order costs a read for each column of a block, so its blocks are this tall.
const ROWS_BY_COLUMNS: usize = 512;
/// The ends of the mean's interval are rounded outwards to this many decimal places.
const MEAN_PLACES: u64 = 32;

type Interval = (Rational, Rational);

#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    pub loss: f64,
    /// In exact mode, the ends of an interval that holds the loss.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "ends")]
    pub loss_interval: Option<Interval>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal_loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proxy_loss: Option<Proxy>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Proxy {
    Exact(#[serde(serialize_with = "crate::numeric::serial::exact")] Rational),
    Float(f64),
}

impl Proxy {
    pub fn rounded(&self) -> f64 {
        match self {
            Self::Exact(exact) => to_float(exact),
            Self::Float(float) => *float,
        }
    }
}

fn ends<S: Serializer>(interval: &Option<Interval>, out: S) -> std::result::Result<S::Ok, S::Error> {
    interval.as_ref().map(|(low, high)| [low.to_string(), high.to_string()]).serialize(out)
}

impl Losses {
    /// The mean proxy loss is a float in either mode, as its denominator would grow with every matrix.
    pub fn mean(each: &[Self]) -> Self {
        let mean = |part: &dyn Fn(&Self) -> Option<f64>| {
            Some(each.iter().map(part).sum::<Option<f64>>()? / each.len() as f64)
        };
        Self {
            loss: mean(&|one| Some(one.loss)).unwrap_or(f64::NAN),
            loss_interval: mean_interval(each),
            optimal_loss: mean(&|one| one.optimal_loss),
            proxy_loss: mean(&|one| one.proxy_loss.as_ref().map(Proxy::rounded)).map(Proxy::Float),
        }
    }
}

fn mean_interval(each: &[Losses]) -> Option<Interval> {
    let unit = Rational::from(10).pow(MEAN_PLACES);
    let (mut lows, mut highs) = (Rational::from(0), Rational::from(0));
    each.first()?;
    for one in each {
        let (low, high) = one.loss_interval.as_ref()?;
        lows += Rational::from((low * &unit).floor());
        highs += Rational::from((high * &unit).ceiling());
    }
    let count = Rational::from(each.len());
    Some((Rational::from((lows / &count).floor()) / &unit, Rational::from((highs / count).ceiling()) / unit))
}

pub struct Measured {
    pub losses: Losses,
    /// L above R, if they are to be written.
    pub factors: Option<Matrix<f64>>,
    /// Whether rounding may have changed the space that the floats project onto.
    pub is_doubtful: bool,
}

pub fn measure(matrix: Loaded, sketches: &Sketches, options: &Options, hooks: &Hooks) -> Result<Measured> {
    let (k, budget, (n, d)) = (options.k, options.limits.work(), sketches.shape);
    let wants_optimal = options.optimal || n.max(d) <= OPTIMAL_UP_TO;
    if wants_optimal {
        options.limits.entries().allow("the optimal loss", optimal_loss_entries(n, d, k))?;
    }
    let exact = matrix.exact.zip(sketches.left.exact.as_ref());
    let (loss_interval, exact_proxy) =
        exact.map(|(a, s)| exactly(&a, s, sketches, options, hooks)).transpose()?.unzip();

    let mut a = operand(matrix.floats).heeding(hooks);
    let right = sketches.right.as_ref().map(|right| &right.floats);
    let found = Approximation::new(&mut a, &sketches.left.floats, right, budget)?;
    let loss = loss_interval.as_ref().map_or(found.loss(k), |(low, _)| to_float(low));
    let proxy_loss = match (options.q, exact_proxy.flatten()) {
        (_, Some(exact)) => Some(Proxy::Exact(exact)),
        (Some(q), None) => Some(Proxy::Float(found.proxy_loss(k, q, budget)?)),
        (None, None) => None,
    };
    let optimal_loss =
        wants_optimal.then(|| optimal_loss(&a, &found, k, budget)).transpose()?.map(|best| best.min(loss));
    Ok(Measured {
        losses: Losses { loss, loss_interval, optimal_loss, proxy_loss },
        factors: options.out.as_ref().map(|_| found.factors(k)),
        is_doubtful: found.is_doubtful(),
    })
}

/// The loss's interval, and the proxy loss if it was asked for.
fn exactly(
    a: &Matrix<Rational>,
    s: &Matrix<Rational>,
    sketches: &Sketches,
    options: &Options,
    hooks: &Hooks,
) -> Result<(Interval, Option<Rational>)> {
    let (k, budget) = (options.k, options.limits.work());
    let right = sketches.right.as_ref().and_then(|right| right.exact.as_ref());
    let reduced = Reduced::heeding(a, s, right, budget, hooks)?;
    let proxy = options.q.map(|q| reduced.proxy_loss(k, q, budget)).transpose()?;
    Ok((reduced.loss_interval(k)?, proxy))
}

fn operand(matrix: FloatMatrix) -> Operand {
    match matrix {
        FloatMatrix::Dense(matrix) => Operand::dense(matrix),
        FloatMatrix::Sparse(matrix) => Operand::sparse(matrix),
        FloatMatrix::Stored(npy) => {
            let least_rows = if npy.by_columns() { ROWS_BY_COLUMNS } else { 1 };
            Operand::streamed(
                npy.rows(),
                npy.cols(),
                least_rows,
                Box::new(move |rows, block| npy.read_rows_unchecked(rows, block)),
            )
        }
    }
}
