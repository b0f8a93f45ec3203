//! Arithmetic on a float together with its error, which has about twice the digits.

use crate::gj::interp::Elementary;
use crate::numeric::eigen::Spectrum;
use crate::numeric::{Matrix, dot};

/// Stands for an error that is too small for a float, but is not zero.
const LEAST: f64 = 5e-324;

/// A float and its error.
pub type Pair = (f64, f64);

pub fn not_zero(error: f64) -> f64 {
    if error == 0.0 { LEAST } else { error }
}

pub fn sum((a, a_error): Pair, (b, b_error): Pair) -> Pair {
    let rounded = a + b;
    let from_b = rounded - a;
    (rounded, (a - (rounded - from_b)) + (b - from_b) + (a_error + b_error))
}

pub fn product((a, a_error): Pair, (b, b_error): Pair) -> Pair {
    let rounded = a * b;
    let error = a.mul_add(b, -rounded) + (a * b_error + a_error * (b + b_error));
    let underflows =
        rounded.abs() < f64::MIN_POSITIVE && (a, a_error) != (0.0, 0.0) && (b, b_error) != (0.0, 0.0);
    (rounded, if underflows { not_zero(error) } else { error })
}

pub fn quotient((a, a_error): Pair, (b, b_error): Pair) -> Pair {
    let rounded = a / b;
    let error = (rounded.mul_add(-b, a) + (a_error - rounded * b_error)) / (b + b_error);
    let underflows = rounded.abs() < f64::MIN_POSITIVE && (a, a_error) != (0.0, 0.0);
    (rounded, if underflows { not_zero(error) } else { error })
}

/// By repeated squaring. The exponent is whole.
pub fn power(base: Pair, exponent: f64) -> Pair {
    let mut square = if exponent < 0.0 { quotient((1.0, 0.0), base) } else { base };
    let (mut result, mut left) = ((1.0, 0.0), exponent.abs());
    while left >= 1.0 {
        if left % 2.0 == 1.0 {
            result = product(result, square);
        }
        (square, left) = (product(square, square), (left / 2.0).floor());
    }
    result
}

/// `float` is the function's result in floats. The rest follows from how far its inverse misses the argument.
pub fn function(function: Elementary, argument: Pair, float: f64) -> Pair {
    let log_of_ratio = |inverse: Pair| (total(difference(argument, inverse)) / total(inverse)).ln_1p();
    match function {
        Elementary::Exp => exp(argument),
        Elementary::Log => (float, log_of_ratio(exp((float, 0.0)))),
        Elementary::Root(index) if float == 0.0 => (float, argument.1.abs().powf(f64::from(index).recip())),
        Elementary::Root(index) => {
            let index = f64::from(index);
            (float, float * (log_of_ratio(power((float, 0.0), index)) / index).exp_m1())
        }
    }
}

/// The base is positive.
pub fn real_power(base: Pair, exponent: Pair) -> Pair {
    if exponent.1 == 0.0 && exponent.0.fract() == 0.0 {
        return power(base, exponent.0);
    }
    exp(product(exponent, function(Elementary::Log, base, base.0.ln())))
}

/// The Rayleigh quotient, and then the pull of the nearest other eigenvalue, as in a matrix of two rows.
pub fn eigenvalue(symmetric: &Matrix<Pair>, Spectrum { values, vector }: &Spectrum, index: usize) -> Pair {
    let value = values[index];
    let residual = |row: usize| {
        let terms = symmetric.row(row).iter().zip(vector).map(|(&entry, &x)| product(entry, (x, 0.0)));
        total(terms.fold(product((-value, 0.0), (vector[row], 0.0)), sum))
    };
    let residuals: Vec<f64> = (0..vector.len()).map(residual).collect();
    let along = dot(&residuals, vector);
    let across = residuals.iter().zip(vector).map(|(rest, x)| rest - along * x).fold(0.0, f64::hypot);
    let gap_below = index.checked_sub(1).map_or(f64::INFINITY, |below| value - values[below]);
    let gap_above = values.get(index + 1).map_or(f64::INFINITY, |above| above - value);
    let pull = across * (across / gap_below.min(gap_above).max(across).max(LEAST));
    (value, if gap_below < gap_above { along + pull } else { along - pull })
}

fn total((float, error): Pair) -> f64 {
    float + error
}

fn difference(a: Pair, b: Pair) -> Pair {
    sum(a, (-b.0, -b.1))
}

/// The series at a small fraction of the argument, and then squares.
fn exp(argument: Pair) -> Pair {
    const TERMS: u8 = 14;
    const UNDERFLOW: f64 = -800.0;
    if total(argument) < UNDERFLOW {
        return (0.0, LEAST);
    }
    let halvings = ((argument.0.abs() + argument.1.abs()).log2().ceil() as i32).clamp(-5, 20) + 5;
    let (one, small) = ((1.0, 0.0), product(argument, (0.5f64.powi(halvings), 0.0)));
    let nested = |inner, order| sum(one, quotient(product(inner, small), (f64::from(order), 0.0)));
    (0..halvings).fold((1..=TERMS).rev().fold(one, nested), |root, _| product(root, root))
}
