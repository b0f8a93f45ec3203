//! Holds intervals against exact rational arithmetic, which needs no rounding to be right.

use crate::hunt::case::{Case, Stop, Verdict, require};
use crate::hunt::generate::{Palette, entries, ratio};
use crate::numeric::interval::{Eigenvalue, Interval, eigenvalue_of_intervals, eigenvalue_of_rationals};
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Matrix, Operation, Rational, exact_operation};
use malachite::base::num::arithmetic::traits::{Abs, Pow};
use std::convert::Infallible;

/// Far more places than any end here has.
const PLACES: u64 = 1 << 16;

/// Few bits show a rounding that goes the wrong way, and many a series that ends too soon.
pub fn hold_the_exact_values(case: &mut Case) -> Verdict {
    let (bits, palette) = (case.draw.pick(&[4, 7, 16, 53, 128]), Palette::any(&mut case.draw));
    let [x, y] = [0; 2].map(|_| palette.number(&mut case.draw));
    case.show_count("bits", bits as usize);
    case.show_number("x", &x);
    case.show_number("y", &y);
    match case.draw.below(5) {
        0 => operations(&x, &y, case.draw.between(0, 9) as u64, bits),
        1 => root(
            &(x.abs() + ratio(1, 1000) * y.abs() + ratio(1, 1 << 40)),
            case.draw.pick(&[2, 3, 7, 17]),
            bits,
        ),
        2 => exp(&x.clamp(ratio(-40, 1), ratio(40, 1)), bits),
        3 => log(&(x.abs() + ratio(1, 1 << 40)).min(ratio(1 << 50, 1)), bits),
        _ => eigenvalue(case, palette, bits),
    }
}

fn ends(interval: Option<Interval>) -> Result<Enclosure, Stop> {
    interval
        .and_then(|interval| interval.enclosure_within(PLACES))
        .ok_or(Stop::Violated("there is no interval".into()))
}

/// No wider than a few units in the last place of `scale`.
fn is_narrow(Enclosure { low, high }: &Enclosure, scale: &Rational, bits: u64) -> Verdict {
    require!(high - low <= (scale.abs() << 5u8) >> bits, "the interval from {low} to {high} is too wide");
    Ok(())
}

fn operations(x: &Rational, y: &Rational, exponent: u64, bits: u64) -> Verdict {
    let [a, b] = [x, y].map(|number| Interval::around(number, bits));
    for (operation, right, interval) in [
        (Operation::Add, y, Some(a.plus(&b, bits))),
        (Operation::Subtract, y, Some(a.minus(&b, bits))),
        (Operation::Multiply, y, Some(a.times(&b, bits))),
        (Operation::Divide, y, a.over(&b, bits)),
        (Operation::Power, &exponent.into(), a.power(exponent, bits)),
    ] {
        let Some(exact) =
            exact_operation(operation, x, right).filter(|_| *x != 0 || operation != Operation::Power)
        else {
            continue;
        };
        let Enclosure { low, high } = ends(interval)?;
        require!(low <= exact && exact <= high, "{operation:?} gives {low} to {high}, without {exact}");
    }
    Ok(())
}

fn root(x: &Rational, index: u64, bits: u64) -> Verdict {
    let found = ends(Interval::around(x, bits).root(index, bits))?;
    require!(
        (&found.low).pow(index) <= *x && *x <= (&found.high).pow(index),
        "root {index} of {x} is missed"
    );
    is_narrow(&found, &found.high, bits)
}

/// Taylor's series, summed exactly until its terms halve and are below 2^-400 of the sum.
fn slow_exp(x: &Rational) -> Enclosure {
    let (size, mut sum, mut term, mut order) = (x.abs(), ratio(1, 1), ratio(1, 1), 0u64);
    while &size << 1u8 > order || term > &sum >> 400u16 {
        order += 1;
        term = term * &size / Rational::from(order);
        sum += &term;
    }
    let (low, high) = (sum.clone(), sum + term);
    if *x >= 0 {
        Enclosure { low, high }
    } else {
        Enclosure { low: ratio(1, 1) / high, high: ratio(1, 1) / low }
    }
}

fn exp(x: &Rational, bits: u64) -> Verdict {
    let (found, exact) = (ends(Interval::around(x, bits + 8).exp(bits))?, slow_exp(x));
    require!(found.low <= exact.low && exact.high <= found.high, "exp({x}) is missed");
    is_narrow(&found, &found.high, bits)
}

fn log(x: &Rational, bits: u64) -> Verdict {
    let found = ends(Interval::around(x, bits).log(bits))?;
    require!(slow_exp(&found.low).high <= *x && *x <= slow_exp(&found.high).low, "log({x}) is missed");
    is_narrow(&found, &((&found.high).abs() + ratio(1, 1)), bits)
}

fn eigenvalue(case: &mut Case, palette: Palette, bits: u64) -> Verdict {
    let size = case.draw.between(2, 5);
    let (drawn, index) = (entries(&mut case.draw, palette, size, size), case.draw.below(size));
    let matrix = Matrix::from_fn(size, size, |i, j| drawn[(i.min(j), i.max(j))].clone());
    case.show_matrix("M", &matrix);
    let pay = &mut |_| Ok::<(), Infallible>(());
    let Ok(of_intervals) =
        eigenvalue_of_intervals(&matrix.map(|entry| Interval::around(entry, bits)), index, bits, pay);
    let of_rationals = match eigenvalue_of_rationals(&matrix, index, bits, pay) {
        Ok(Eigenvalue::Rational(exact)) => Enclosure::point(exact),
        Ok(Eigenvalue::Within(interval)) => ends(Some(interval))?,
    };
    for found in [of_rationals, ends(Some(of_intervals))?] {
        let (below, above) = (inertia(&matrix, &found.low)[0], inertia(&matrix, &found.high)[1]);
        require!(
            below <= index && index < size - above,
            "eigenvalue {index} is not from {} to {}",
            found.low,
            found.high
        );
        is_narrow(&found, &matrix.entries().iter().fold(ratio(1, 1), |sum, entry| sum + entry.abs()), bits)?;
    }
    Ok(())
}

/// How many eigenvalues lie below `level`, and how many above. By Sylvester's law these are the signs of the
/// pivots, when rows and columns are combined alike.
fn inertia(symmetric: &Matrix<Rational>, level: &Rational) -> [usize; 2] {
    let (size, mut rest, mut counts) = (symmetric.rows(), symmetric.clone(), [0; 2]);
    (0..size).for_each(|i| rest[(i, i)] -= level);
    let combined = |matrix: &Matrix<Rational>, into: usize, from: usize, factor: Rational| {
        let mut change = Matrix::<Rational>::identity(size);
        change[(into, from)] = factor;
        change.product(matrix).product(&change.transpose())
    };
    for step in 0..size {
        let Some(other) = (step..size).find(|&other| rest[(step, other)] != 0) else { continue };
        if rest[(step, step)] == 0 {
            let factor = if rest[(other, other)] == -(&rest[(step, other)] << 1u8) { -1 } else { 1 };
            rest = combined(&rest, step, other, factor.into());
        }
        counts[usize::from(rest[(step, step)] > 0)] += 1;
        for row in step + 1..size {
            rest = combined(&rest, row, step, -&rest[(row, step)] / &rest[(step, step)]);
        }
    }
    counts
}
