//! Laws: polynomials with few terms, in the data's own units, that are small on the points because of how the
//! columns go together. This is a search in floats, and proves nothing.
//!
//! Each round finds the best simple surface near the points, and keeps it if it passes the tests of `evidence`.
//! Either way, the multiples of its leading term leave the search, and with them its own multiples and powers.

mod basis;
mod distance;
mod evidence;
mod search;
#[cfg(test)]
mod tests;

use super::Term;
use crate::hooks::Hooks;
use crate::numeric::{Matrix, Random};
use crate::refusal::{Refusal, Result, setting};
use basis::{Basis, count_terms};
use evidence::Evidence;

/// By default the search takes the highest degree, up to `USUAL_DEGREE`, that has at most this many terms.
const USUAL_TERMS: usize = 330;
const USUAL_DEGREE: usize = 4;
const MOST_TERMS: usize = 1500;
const MOST_DEGREE: usize = 12;
/// The most surfaces that may fail the tests before the search ends.
const MOST_FAILURES: usize = 30;

/// The leading term comes first.
pub type Polynomial = Vec<(Term, f64)>;

#[derive(Clone, Debug)]
pub struct Law {
    /// Its leading coefficient is 1, and the others have no more digits than matter.
    pub polynomial: Polynomial,
    pub mean_square: f64,
    /// The mean square on the points with each column shuffled, over `mean_square`.
    pub score: f64,
}

pub struct Found {
    /// By falling score.
    pub laws: Vec<Law>,
    /// The highest degree that was searched.
    pub degree: usize,
}

pub fn value(polynomial: &[(Term, f64)], point: &[f64]) -> f64 {
    polynomial.iter().map(|(term, c)| term.factors().fold(*c, |product, x| product * point[x])).sum()
}

/// `points` has at least one row, and is finite.
pub fn find(
    points: &Matrix<f64>,
    up_to_degree: Option<usize>,
    min_score: f64,
    random: &mut Random,
    hooks: &Hooks,
) -> Result<Found> {
    let varies = |&x: &usize| (1..points.rows()).any(|i| points[(i, x)] != points[(0, x)]);
    let varying: Vec<usize> = (0..points.cols()).filter(varies).collect();
    let degree = degree(varying.len(), up_to_degree)?;
    let basis = Basis::new(points, &varying, degree, random, hooks)?;
    let evidence = Evidence::new(points, &basis, min_score, random);
    let (mut pool, mut laws, mut failures) = (Vec::from_iter(0..basis.terms.len()), Vec::new(), 0);
    // Past n − 1 independent laws in n variables, only isolated points would be left.
    while laws.len() + 1 < varying.len() && failures < MOST_FAILURES {
        let Some(polynomial) = search::best_surface(&basis, &pool, min_score, hooks)? else { break };
        pool.retain(|&term| !polynomial[0].0.divides(&basis.terms[term]));
        match evidence.law(polynomial, &laws) {
            Some(law) => laws.push(law),
            None => failures += 1,
        }
    }
    laws.sort_by(|a: &Law, b: &Law| b.score.total_cmp(&a.score));
    Ok(Found { laws, degree })
}

fn degree(variables: usize, wanted: Option<usize>) -> Result<usize> {
    let usual =
        (1..=USUAL_DEGREE).rfind(|&degree| count_terms(variables, degree) <= USUAL_TERMS).unwrap_or(1);
    let degree = wanted.unwrap_or(usual);
    if degree <= MOST_DEGREE && count_terms(variables, degree) <= MOST_TERMS {
        return Ok(degree);
    }
    let reason = format!(
        "laws of degree {degree} in {variables} columns are past the limit of {MOST_TERMS} terms and degree {MOST_DEGREE}"
    );
    let fewer = crate::refusal::message![
        "lower ",
        setting("up_to_degree"),
        ", or leave columns out with ",
        setting("drop")
    ];
    Err(Refusal::limit(reason).with_help(fewer))
}
