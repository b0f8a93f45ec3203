//! Rigorous bounds on the rounding errors of float mode. docs/internals/rounding.md derives each, in this order.
//!
//! An overflow leaves an infinity or a NaN in a bound or in the value, and then nothing is decided.

use super::column::Column;
use super::quadratic::{Quadratic, l1_norm};
use crate::ideals::Term;
use crate::ideals::scaling::FloatMap;
use crate::numeric::{Rational, dot, to_float};

/// The relative error of one rounding.
const UNIT: f64 = f64::EPSILON / 2.0;

/// Covers the roundings made in computing a bound from non-negative numbers, up to 2^30 of them.
fn padded(bound: f64) -> f64 {
    bound * (1.0 + 1.0 / (1 << 20) as f64)
}

/// At least |(1 + δ₁)⋯(1 + δₙ) − 1| for n roundings.
pub fn gamma(roundings: usize) -> f64 {
    padded(roundings as f64 * UNIT)
}

/// One feature's scaling in floats.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub map: FloatMap,
    /// At least 1, and at least the size of each scaled value, true or float.
    size: f64,
    /// At least the distance of each float scaled value from the true one.
    error: f64,
}

impl Axis {
    /// For the map x ↦ (x − `low`) · `factor`, on points within `range`.
    pub fn new((low, factor): (&Rational, Rational), range: &(Rational, Rational)) -> Self {
        let map = FloatMap { low: to_float(low), factor: to_float(&factor) };
        let ends = [to_float(&range.0), to_float(&range.1)];
        let raw = ends[0].abs().max(ends[1].abs()) + map.low.abs();
        let scaled = map.scaled(ends[0]).abs().max(map.scaled(ends[1]).abs()).max(1.0);
        let is_in_range = raw < 1e300 && (factor == 0 || (1e-300..1e300).contains(&map.factor));
        let reading = map.factor * (UNIT * raw + f64::MIN_POSITIVE);
        let error = if is_in_range { padded(reading + 4.0 * UNIT * scaled) } else { f64::INFINITY };
        Self { map, size: (scaled + error).next_up(), error }
    }
}

/// At least the distance of a term's float value from its true value, at every point.
pub fn term_error(term: &Term, axes: &[Axis]) -> f64 {
    let (mut size, mut error) = (1.0, 0.0);
    for axis in term.factors().map(|feature| axes[feature]) {
        error = error * axis.size + size * axis.error + 2.0 * UNIT * size * axis.size;
        size *= axis.size * (1.0 + 4.0 * UNIT);
    }
    padded(error)
}

/// What bounds a term's part in the errors of the Gram matrix.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    /// At least the root mean square of its values, true or float.
    pub norm: f64,
    error: f64,
}

impl Spread {
    /// The term 1, whose values are exact.
    pub const ONE: Self = Self { norm: 1.0, error: 0.0 };

    pub fn of(column: &Column) -> Self {
        Self { norm: padded((column.own + f64::MIN_POSITIVE).sqrt() + column.error), error: column.error }
    }
}

/// What is certain about the true f at a float vector c.
pub struct Enclosure {
    /// Close to f(c).
    pub value: f64,
    /// At least f(c).
    pub above: f64,
    /// At most f(c) − ⟨∇f(c), c⟩ − radius · ‖∇f(c)‖∞, and so at most f on the whole ball.
    pub below: f64,
}

/// `spreads` are those of O, and `radius` is at least the true one.
pub fn enclose(f: &Quadratic, c: &[f64], spreads: &[Spread], column: &Column, radius: f64) -> Enclosure {
    let (own, slope) = (Spread::of(column), f.slope(c));
    let own_slope = f.own + dot(c, f.cross);
    let weighted = |part: fn(&Spread) -> f64| {
        part(&own) + c.iter().zip(spreads).map(|(c, spread)| c.abs() * part(spread)).sum::<f64>()
    };
    let (norms, errors) = (weighted(|spread| spread.norm), weighted(|spread| spread.error));
    let (short, long) = (gamma(c.len() + 2), gamma(column.roundings + c.len() + 2));
    let slope_error = |spread: &Spread| (long * spread.norm + spread.error) * norms + spread.norm * errors;
    let (mut value_error, mut steepest) = (slope_error(&own) + short * own_slope.abs(), 0f64);
    for ((c, slope), spread) in c.iter().zip(&slope).zip(spreads) {
        value_error += c.abs() * (slope_error(spread) + short * slope.abs());
        steepest = steepest.max(slope.abs() + slope_error(spread));
    }
    let along = dot(c, &slope);
    Enclosure {
        value: own_slope + along,
        above: (own_slope + along + padded(value_error)).next_up(),
        below: (own_slope - along - padded(value_error + 2.0 * radius * steepest)).next_down(),
    }
}

/// At least ‖c‖₁.
pub fn norm_above(c: &[f64]) -> f64 {
    (l1_norm(c) * (1.0 + gamma(2 * c.len() + 2))).next_up()
}
