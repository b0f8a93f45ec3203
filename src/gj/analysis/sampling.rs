//! Points to run a program on: generic ones, degenerate ones, and ones steered to a test's boundary.

use crate::gj::graph::{Graph, ProductId};
use crate::gj::interp::{Point, SizedProgram};
use crate::numeric::{Random, Rational};
use malachite::base::num::arithmetic::traits::Pow;
use malachite::base::num::logic::traits::SignificantBits;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Steering stops where a coordinate would grow longer than this.
const MOST_BITS: u64 = 1024;
/// A variable with a larger exponent is not solved around.
const MOST_EXPONENT: u32 = 64;

#[derive(Clone, Copy, Debug)]
enum Style {
    Digits,
    PositiveDigits,
    /// Ties and zeros are common.
    Units,
    Sparse,
    Fractions,
    /// From 0 to 1.
    Proportions,
    /// Magnitudes far apart.
    Spread,
}

const STYLES: [Style; 7] = [
    Style::Digits,
    Style::PositiveDigits,
    Style::Units,
    Style::Proportions,
    Style::Fractions,
    Style::Sparse,
    Style::Spread,
];

fn number(style: Style, random: &mut Random) -> Rational {
    let sign = if random.random() { 1 } else { -1 };
    match style {
        Style::Digits => (sign * random.random_range(1..10)).into(),
        Style::PositiveDigits => random.random_range(1..10).into(),
        Style::Units => random.random_range(-1..=1).into(),
        Style::Sparse => (random.random_range(1..4) * i32::from(random.random_bool(0.3))).into(),
        Style::Fractions => Rational::from_signeds(sign * random.random_range(1..200), 16),
        Style::Proportions => Rational::from_signeds(random.random_range(1..64), 64),
        Style::Spread => Rational::from(sign * random.random_range(1..8)) << random.random_range(-12..=12),
    }
}

fn any_style(random: &mut Random) -> Style {
    STYLES[random.random_range(0..STYLES.len())]
}

/// The first few `round`s take each style in turn; later ones give each declaration its own.
pub fn fresh_point(program: &SizedProgram, round: usize, random: &mut Random) -> Point {
    let (mut point, common) = (Vec::new(), random.random_bool(0.3).then(|| any_style(random)));
    for declaration in &program.declarations {
        let style = STYLES.get(round).copied().or(common).unwrap_or_else(|| any_style(random));
        point.extend(
            declaration
                .variables()
                .map(|_| declaration.domain.choose(random).cloned().unwrap_or_else(|| number(style, random))),
        );
        let (rows, cols) = declaration.shape();
        // A heavy diagonal makes a symmetric matrix definite.
        if rows == cols
            && rows > 1
            && declaration.domain.is_empty()
            && round >= STYLES.len()
            && random.random_bool(0.3)
        {
            (0..rows).for_each(|i| point[declaration.variable(i, i)] += Rational::from(10 * rows));
        }
    }
    point
}

/// Draws one coordinate again, or ties it to another of its declaration.
pub fn perturb(program: &SizedProgram, point: &mut Point, random: &mut Random) {
    let variable = random.random_range(0..point.len().max(1));
    let Some(declaration) = program.declaration_of(variable) else { return };
    point[variable] = match declaration.domain.choose(random) {
        Some(value) => value.clone(),
        None if random.random_bool(0.3) => point[random.random_range(declaration.variables())].clone(),
        None => number(any_style(random), random),
    };
}

/// Moves one coordinate to where a factor of `test` vanishes, or just past it. Returns whether it could.
pub fn steer(
    program: &SizedProgram,
    graph: &Graph,
    test: ProductId,
    point: &mut Point,
    random: &mut Random,
) -> Option<()> {
    let polynomial = graph.polynomial(graph.factors(test).choose(random)?.0)?;
    let variable = polynomial.terms().choose(random)?.0.choose(random)?.0;
    if let Some(value) = program.declaration_of(variable as usize)?.domain.choose(random) {
        point[variable as usize] = value.clone();
        return Some(());
    }
    // The factor is rest + slope · x; a higher power of x is held at its present value.
    let [mut rest, mut slope] = [Rational::from(0), Rational::from(0)];
    for (monomial, coefficient) in polynomial.terms() {
        let (mut term, mut has_variable) = (Rational::from(coefficient), false);
        for &(other, exponent) in monomial {
            has_variable |= other == variable;
            let exponent = Some(exponent - u32::from(other == variable))
                .filter(|&exponent| exponent <= MOST_EXPONENT)?;
            term *= point.get(other as usize)?.pow(u64::from(exponent));
        }
        *(if has_variable { &mut slope } else { &mut rest }) += term;
    }
    let root = (slope != 0u8).then(|| -rest / slope)?;
    let offset = match random.random_range(0..3) {
        0 => Rational::from(0),
        1 => (&root - &point[variable as usize]) >> random.random_range(0..10),
        _ => number(Style::Digits, random) >> random.random_range(0..10),
    };
    point[variable as usize] = Some(root + offset).filter(|moved| moved.significant_bits() <= MOST_BITS)?;
    Some(())
}
