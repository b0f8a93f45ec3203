//! The slow, obvious twin of the fit: each term's values are written out, and all is done in rationals.

use super::Term;
use crate::numeric::{Matrix, Rational};
use malachite::base::num::arithmetic::traits::Abs;

pub struct PlainIdeal {
    pub terms: Vec<Term>,
    /// Each border term with the least error that it can have.
    pub steps: Vec<(Term, Rational)>,
}

pub struct Measures {
    pub value: Rational,
    /// The convexity bound at this point.
    pub lower: Rational,
    /// With the leading 1.
    pub norm: Rational,
}

type Vector = Vec<Rational>;

pub fn values(points: &Matrix<Rational>, term: &Term) -> Vector {
    (0..points.rows()).map(|i| term.factors().map(|j| &points[(i, j)]).product()).collect()
}

fn mean_product(a: &Vector, b: &Vector) -> Rational {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<Rational>() / Rational::from(a.len())
}

fn plus(a: &Vector, factor: &Rational, b: &Vector) -> Vector {
    a.iter().zip(b).map(|(a, b)| a + factor * b).collect()
}

/// Measures `term` + Σ cᵢ `terms`ᵢ.
pub fn measure(
    points: &Matrix<Rational>,
    terms: &[Term],
    term: &Term,
    c: &[Rational],
    tau: &Rational,
) -> Measures {
    let columns: Vec<Vector> = terms[..c.len()].iter().map(|term| values(points, term)).collect();
    let residual =
        c.iter().zip(&columns).fold(values(points, term), |sum, (c, column)| plus(&sum, c, column));
    let gradient: Vector = columns.iter().map(|column| mean_product(column, &residual) << 1u8).collect();
    let along: Rational = gradient.iter().zip(c).map(|(g, c)| g * c).sum();
    let (value, one) = (mean_product(&residual, &residual), Rational::from(1));
    let lower = &value - along - (tau - &one) * gradient.iter().map(Abs::abs).max().unwrap();
    Measures { value, lower, norm: one + c.iter().map(Abs::abs).sum::<Rational>() }
}

/// `None` if the border is not empty past `max_degree`.
pub fn fit(
    points: &Matrix<Rational>,
    order: &[usize],
    psi: &Rational,
    tau: &Rational,
    max_degree: usize,
) -> Option<PlainIdeal> {
    let (mut terms, mut steps, radius) = (vec![Term::default()], Vec::new(), tau - Rational::from(1));
    for degree in 1..=max_degree + 1 {
        let border = border(&terms, order, degree);
        if border.is_empty() {
            return Some(PlainIdeal { terms, steps });
        }
        for term in border {
            let b = values(points, &term);
            let ends =
                |t: &Term| [plus(&b, &radius, &values(points, t)), plus(&b, &-&radius, &values(points, t))];
            let least = least_mean_square(&terms.iter().flat_map(ends).collect::<Vec<_>>());
            if least > *psi {
                terms.push(term.clone());
            }
            steps.push((term, least));
        }
    }
    None
}

fn border(terms: &[Term], order: &[usize], degree: usize) -> Vec<Term> {
    let multiples = |term: &Term| order.iter().map(|&x| term.times(&Term::of([x]))).collect::<Vec<_>>();
    let mut border: Vec<Term> =
        terms.iter().filter(|term| term.degree() + 1 == degree).flat_map(multiples).collect();
    border.retain(|u| u.factors().all(|x| terms.iter().any(|t| t.times(&Term::of([x])) == *u)));
    border.sort_by_key(|u| {
        order.iter().rev().map(|&x| u.factors().filter(|&y| y == x).count()).collect::<Vec<_>>()
    });
    border.dedup();
    border
}

/// The least mean square in the convex hull. It returns only where no vertex offers a descent.
fn least_mean_square(vertices: &[Vector]) -> Rational {
    let mut held = vec![(&vertices[0], Rational::from(1))];
    loop {
        let zero = vec![Rational::from(0); vertices[0].len()];
        let x = held.iter().fold(zero, |sum, (vertex, weight)| plus(&sum, weight, vertex));
        let best = vertices.iter().min_by_key(|vertex| mean_product(vertex, &x)).unwrap();
        if mean_product(best, &x) >= mean_product(&x, &x) {
            return mean_product(&x, &x);
        }
        held.push((best, 0.into()));
        let mut step = Rational::from(0);
        while step < 1 {
            let target = affine_weights(&held.iter().map(|(vertex, _)| *vertex).collect::<Vec<_>>());
            let reaches =
                held.iter().zip(&target).filter(|(_, goal)| **goal < 0).map(|((_, w), goal)| w / (w - goal));
            step = reaches.min().unwrap_or(1.into());
            held.iter_mut().zip(target).for_each(|((_, weight), goal)| *weight += &step * (goal - &*weight));
            held.retain(|(_, weight)| *weight > 0);
        }
    }
}

/// The weights of the shortest vector in the affine hull, by Gauss-Jordan elimination.
fn affine_weights(vertices: &[&Vector]) -> Vector {
    let (size, one) = (vertices.len(), Rational::from(1));
    let row = |a: &&Vector| vertices.iter().map(|b| mean_product(a, b) + &one).chain([one.clone()]).collect();
    let mut rows: Vec<Vector> = vertices.iter().map(row).collect();
    for j in 0..size {
        for i in (0..size).filter(|&i| i != j) {
            rows[i] = plus(&rows[i], &-(&rows[i][j] / &rows[j][j]), &rows[j]);
        }
    }
    let weights: Vector = (0..size).map(|i| &rows[i][size] / &rows[i][i]).collect();
    let total: Rational = weights.iter().sum();
    weights.into_iter().map(|weight| weight / &total).collect()
}
