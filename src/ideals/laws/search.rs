//! Finds the surface that best trades closeness to the points against its terms and its degree.
//!
//! Candidates minimise the mean square of a polynomial over that of its gradient, which is quick. A factor that is
//! small where the noise is large would lower that ratio, so they are then compared by their distances.

use super::Polynomial;
use super::basis::Basis;
use crate::hooks::Hooks;
use crate::ideals::float::Cholesky;
use crate::numeric::dot;
use crate::refusal::Result;
use rayon::prelude::*;

/// The factors by which a further term, and a further degree, must lower the squared distance.
const GAIN_FOR_A_TERM: f64 = 3.0;
const GAIN_FOR_A_DEGREE: f64 = 1.75;
/// Supports of one size and degree that are each extended by every term, and the size at which that ends.
const BEAM: usize = 16;
const MOST_ADDED_TERMS: usize = 6;
/// No law has more terms. Pruning a larger support drops several at a time.
const MOST_LAW_TERMS: usize = 24;
/// The share of a term's mean square that stands for rounding. It keeps the factorisation going past an exact law.
const ROUNDING: f64 = 1e-13;
const INVERSE_ITERATIONS: usize = 5;

#[derive(Clone, Debug)]
struct Surface {
    /// Places in the basis, ascending.
    support: Vec<usize>,
    coefficients: Vec<f64>,
    /// The mean square over that of the gradient.
    ratio: f64,
}

/// The best surface on the terms of `pool`, unless none is close enough to reach `min_score`.
pub fn best_surface(
    basis: &Basis,
    pool: &[usize],
    min_score: f64,
    hooks: &Hooks,
) -> Result<Option<Polynomial>> {
    let mut surfaces = by_adding(basis, pool, hooks)?;
    for end in (1..=pool.len()).filter(|&end| ends_a_degree(basis, pool, end)) {
        surfaces.extend(by_pruning(basis, pool[..end].to_vec(), hooks)?);
    }
    let measured = |surface: &Surface| {
        let polynomial = basis.in_own_units(&surface.support, &surface.coefficients);
        (basis.squared_distance(&polynomial), complexity(basis, &surface.support), polynomial)
    };
    surfaces.retain(|surface| complexity(basis, &surface.support).is_finite());
    let mut candidates: Vec<(f64, f64, Polynomial)> = surfaces.par_iter().map(measured).collect();
    // A power of a surface seems closer than it is. The surface itself must stay in the race, to beat it.
    candidates.retain(|candidate| candidate.0 <= 16.0 / min_score);
    let may_be_law = candidates.iter().any(|candidate| candidate.0 <= 2.0 / min_score);
    let best = candidates.into_iter().min_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)));
    Ok(best.filter(|_| may_be_law).map(|candidate| candidate.2))
}

fn ends_a_degree(basis: &Basis, pool: &[usize], end: usize) -> bool {
    pool.get(end).is_none_or(|&next| basis.terms[next].degree() > basis.terms[pool[end - 1]].degree())
}

/// The factor that a surface's squared distance is charged. On few points, a term must gain more than the best of
/// all terms would by chance.
fn complexity(basis: &Basis, support: &[usize]) -> f64 {
    if support.len() > MOST_LAW_TERMS || 2 * support.len() > basis.distinct_points {
        return f64::INFINITY;
    }
    let by_chance = (basis.terms.len() as f64).powf(4.0 / (basis.distinct_points - support.len()) as f64);
    let degree = basis.terms[support[support.len() - 1]].degree();
    by_chance.max(GAIN_FOR_A_TERM).powi(support.len() as i32) * GAIN_FOR_A_DEGREE.powi(degree as i32)
}

/// The closest surfaces of each size, by a beam search. It finds short laws on few points.
fn by_adding(basis: &Basis, pool: &[usize], hooks: &Hooks) -> Result<Vec<Surface>> {
    let mut supports: Vec<Vec<usize>> = pool.iter().map(|&term| vec![term]).collect();
    let mut best = Vec::new();
    for size in 1..=MOST_ADDED_TERMS {
        hooks.check()?;
        let fitted = supports.par_iter().filter(|support| size == 1 || !has_common_factor(basis, support));
        let mut surfaces: Vec<Surface> = fitted.filter_map(|support| Some(fit(basis, support)?.0)).collect();
        surfaces.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        // Terms of a high degree would crowd the others out, so each degree has its own places.
        let mut taken = vec![0; 1 + basis.terms[basis.terms.len() - 1].degree()];
        surfaces.retain(|surface| {
            let taken = &mut taken[basis.terms[surface.support[size - 1]].degree()];
            *taken += 1;
            *taken <= BEAM
        });
        best.extend(surfaces.iter().cloned());
        if size > 1 {
            supports = surfaces.into_iter().map(|surface| surface.support).collect();
        }
        supports = extended(&supports, pool);
    }
    Ok(best)
}

fn extended(supports: &[Vec<usize>], pool: &[usize]) -> Vec<Vec<usize>> {
    let with = |support: &[usize], term: usize| {
        let at = support.binary_search(&term).err()?;
        Some([&support[..at], &[term], &support[at..]].concat())
    };
    let mut larger: Vec<Vec<usize>> =
        supports.iter().flat_map(|support| pool.iter().filter_map(|&term| with(support, term))).collect();
    larger.sort_unstable();
    larger.dedup();
    larger
}

/// A surface of each size, by dropping the terms that matter least. It finds laws whose parts say nothing alone.
fn by_pruning(basis: &Basis, mut support: Vec<usize>, hooks: &Hooks) -> Result<Vec<Surface>> {
    let mut surfaces = Vec::new();
    while let Some((surface, factor)) = fit(basis, &support) {
        hooks.check()?;
        let without = |i: usize| [&support[..i], &support[i + 1..]].concat();
        let worth = |i: usize| match support.len() > MOST_LAW_TERMS {
            true => surface.coefficients[i].powi(2) / factor.inverse_diagonal(i),
            false => fit(basis, &without(i)).map_or(f64::INFINITY, |(rest, _)| rest.ratio),
        };
        let mut ranked: Vec<(f64, usize)> =
            (0..support.len()).into_par_iter().map(|i| (worth(i), support[i])).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dropped = 1 + support.len().saturating_sub(MOST_LAW_TERMS) / 8;
        surfaces.extend((!has_common_factor(basis, &support)).then_some(surface));
        support = ranked[dropped..].iter().map(|&(_, term)| term).collect();
        support.sort_unstable();
    }
    Ok(surfaces)
}

fn has_common_factor(basis: &Basis, support: &[usize]) -> bool {
    let divides_all = |x: usize| support.iter().all(|&term| basis.terms[term].factors().any(|y| y == x));
    basis.terms[support[0]].factors().any(divides_all)
}

/// The closest surface on these terms, by inverse iteration, with a factor of the terms' mean products.
fn fit(basis: &Basis, support: &[usize]) -> Option<(Surface, Cholesky)> {
    let mut factor = Cholesky::default();
    for (at, &s) in support.iter().enumerate() {
        let row = support[..at].iter().map(|&t| basis.values[(t, s)]).collect();
        factor.push(row, basis.values[(s, s)] * (1.0 + ROUNDING) + ROUNDING * ROUNDING).then_some(())?;
    }
    let pull = |c: &[f64]| -> Vec<f64> {
        support
            .iter()
            .map(|&s| support.iter().zip(c).map(|(&t, c)| basis.gradients[(t, s)] * c).sum())
            .collect()
    };
    // Unequal entries, so that the start is not orthogonal to a symmetric law such as x − y.
    let mut coefficients: Vec<f64> = (1..=support.len()).map(|at| (at as f64).sqrt()).collect();
    let (mut pulled, mut ratio) = (pull(&coefficients), f64::NAN);
    for _ in 0..INVERSE_ITERATIONS {
        coefficients = factor.solve(pulled.clone());
        let mean_square = dot(&coefficients, &pulled);
        pulled = pull(&coefficients);
        let gradient = dot(&coefficients, &pulled);
        ratio = mean_square / gradient;
        pulled.iter_mut().chain(&mut coefficients).for_each(|x| *x /= gradient.sqrt());
    }
    let surface = Surface { support: support.to_vec(), coefficients, ratio };
    (ratio > 0.0 && ratio.is_finite()).then_some((surface, factor))
}
