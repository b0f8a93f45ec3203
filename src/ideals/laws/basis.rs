//! The terms that laws are made of, with the mean products of their values and of their gradients.

use super::Polynomial;
use super::distance::typical_square;
use crate::hooks::Hooks;
use crate::ideals::Term;
use crate::ideals::term::border;
use crate::numeric::{Matrix, Random};
use crate::refusal::Result;
use indexmap::IndexMap;
use nalgebra::DMatrix;
use rustc_hash::{FxHashMap, FxHashSet};

/// The search sees a random choice of at most this many points.
const MOST_POINTS: usize = 20_000;
/// Of those, distances are measured at this many.
const MOST_EXAMPLES: usize = 400;
const POINTS_AT_A_TIME: usize = 256;
/// A column that varies by less than this share of its mean is centred. Others are not, since a shift would
/// turn a law with few terms into one with many.
const LEAST_RELATIVE_SPREAD: f64 = 1e-3;

/// The search takes (x − `origin`) / `unit` for a column x.
#[derive(Clone, Copy)]
struct Variable {
    origin: f64,
    unit: f64,
    /// The standard deviation of x.
    spread: f64,
}

pub struct Basis {
    /// Ascending by degree, and then as a border does.
    pub terms: Vec<Term>,
    /// The mean product of two terms.
    pub values: DMatrix<f64>,
    /// The mean inner product of their gradients, with each column measured in its standard deviation.
    pub gradients: DMatrix<f64>,
    /// The rows that the means are over.
    pub rows: Vec<usize>,
    /// How many of them differ.
    pub distinct_points: usize,
    /// Some of them, in their own units.
    pub examples: Matrix<f64>,
    /// Each column's standard deviation.
    pub spreads: Vec<f64>,
    variables: Vec<Variable>,
}

/// C(`variables` + `degree`, `degree`), or a number past every limit.
pub fn count_terms(variables: usize, degree: usize) -> usize {
    (1..=degree)
        .try_fold(1usize, |count, d| Some(count.checked_mul(variables + d)? / d))
        .unwrap_or(usize::MAX)
}

impl Variable {
    fn new(values: &[f64]) -> Self {
        let (count, size) =
            (values.len() as f64, values.iter().fold(f64::MIN_POSITIVE, |size, x| x.abs().max(size)));
        let mean = values.iter().map(|x| x / size).sum::<f64>() / count;
        let spread = (values.iter().map(|x| (x / size - mean).powi(2)).sum::<f64>() / count).sqrt();
        let (origin, unit) = match spread < LEAST_RELATIVE_SPREAD * mean.abs() {
            true => (mean, spread),
            false => (0.0, mean.hypot(spread)),
        };
        Self {
            origin: origin * size,
            unit: if unit > 0.0 { unit * size } else { 1.0 },
            spread: spread * size,
        }
    }
}

impl Basis {
    /// All terms up to `degree` in the columns `varying`.
    pub fn new(
        points: &Matrix<f64>,
        varying: &[usize],
        degree: usize,
        random: &mut Random,
        hooks: &Hooks,
    ) -> Result<Self> {
        let rows = rand::seq::index::sample(random, points.rows(), points.rows().min(MOST_POINTS)).into_vec();
        let column = |x: usize| rows.iter().map(|&row| points[(row, x)]).collect::<Vec<_>>();
        let variables: Vec<Variable> = (0..points.cols()).map(|x| Variable::new(&column(x))).collect();
        let terms = all_terms(varying, degree);
        let mut values = DMatrix::zeros(terms.len(), terms.len());
        for block in rows.chunks(POINTS_AT_A_TIME) {
            hooks.check()?;
            let scaled =
                |i: usize, x: usize| (points[(block[i], x)] - variables[x].origin) / variables[x].unit;
            let value = |t: usize, i: usize| terms[t].factors().map(|x| scaled(i, x)).product::<f64>();
            let block = DMatrix::from_fn(terms.len(), block.len(), value);
            values.gemm(1.0 / rows.len() as f64, &block, &block.transpose(), 1.0);
        }
        let bits = |&row: &usize| points.row(row).iter().map(|x| x.to_bits()).collect::<Vec<_>>();
        let distinct_points = rows.iter().map(bits).collect::<FxHashSet<_>>().len();
        let gradients = gradient_products(&terms, &values, &variables);
        let examples = points.select_rows(&rows[..rows.len().min(MOST_EXAMPLES)]);
        let spreads = variables.iter().map(|variable| variable.spread).collect();
        Ok(Self { terms, values, gradients, rows, distinct_points, examples, spreads, variables })
    }

    /// A typical squared distance from the points to the zero set of a polynomial in their own units.
    pub fn squared_distance(&self, polynomial: &Polynomial) -> f64 {
        typical_square(polynomial, (0..self.examples.rows()).map(|i| self.examples.row(i)), &self.spreads)
    }

    /// The polynomial in the columns themselves, with a leading coefficient of 1. `support` ascends.
    pub fn in_own_units(&self, support: &[usize], coefficients: &[f64]) -> Polynomial {
        let mut sum: IndexMap<Term, f64> = IndexMap::new();
        for (&term, &c) in support.iter().zip(coefficients).rev() {
            let mut product = vec![(Term::default(), c)];
            for x in self.terms[term].factors() {
                let Variable { origin, unit, .. } = self.variables[x];
                let times = |(term, c): (Term, f64)| {
                    [(term.times(&Term::of([x])), c / unit), (term, -c * origin / unit)]
                };
                product = product.into_iter().flat_map(times).filter(|(_, c)| *c != 0.0).collect();
            }
            product.into_iter().for_each(|(term, c)| *sum.entry(term).or_default() += c);
        }
        sum.sort_by_cached_key(|term, _| {
            std::cmp::Reverse(self.terms.iter().position(|other| other == term))
        });
        let leading = sum.first().map_or(1.0, |(_, &c)| c);
        sum.into_iter().map(|(term, c)| (term, c / leading)).collect()
    }
}

fn all_terms(varying: &[usize], degree: usize) -> Vec<Term> {
    let (mut terms, mut lower, order) = (vec![Term::default()], 0, Vec::from_iter(0..varying.len()));
    for _ in 0..degree {
        let next = border(&terms[lower..], &order, usize::MAX);
        lower = terms.len();
        terms.extend(next);
    }
    terms.iter().map(|term| Term::of(term.factors().map(|place| varying[place]))).collect()
}

/// A term's derivative is a multiple of another term, so these means are among `values`.
fn gradient_products(terms: &[Term], values: &DMatrix<f64>, variables: &[Variable]) -> DMatrix<f64> {
    let place: FxHashMap<&Term, usize> = terms.iter().zip(0..).collect();
    let derivatives = |term: &Term| -> Vec<(usize, f64, usize)> {
        let along = |(x, exponent): (usize, usize)| {
            (x, exponent as f64 * variables[x].spread / variables[x].unit, place[&term.over(x)])
        };
        term.powers().map(along).collect()
    };
    let derivatives: Vec<_> = terms.iter().map(derivatives).collect();
    DMatrix::from_fn(terms.len(), terms.len(), |s, t| {
        let pairs = derivatives[s].iter().flat_map(|a| derivatives[t].iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.0 == b.0).map(|(a, b)| a.1 * b.1 * values[(a.2, b.2)]).sum()
    })
}
