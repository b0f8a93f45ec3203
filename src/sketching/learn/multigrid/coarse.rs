//! Solves with the coarse matrix C = PᵀAP, by a sparse LU factorisation, unless it is singular.
//!
//! C counts as singular if changing each term of its entries in the last two digits could make it so. That
//! judges no entry against another, so the scales of the rows and the columns do not matter.

use crate::numeric::Sparse;
use rsparse::data::{Nmrc, Sprs, Symb};
use std::ops::RangeInclusive;

/// The least relative change that makes C singular is about 1 over the spectral radius of |C⁻¹| |Pᵀ| |A| |P|.
const SINGULAR_RADIUS: f64 = 1e14;

/// Pivots on the diagonal are safe while each stays within these shares of the entry that stood there.
const STEADY_PIVOTS: RangeInclusive<f64> = 1e-4..=10.0;

/// Otherwise a diagonal entry is the pivot while it is this share of the largest, which keeps the factors sparse.
const PIVOT_SHARE: f64 = 0.1;

/// The same matrix, stored by columns.
pub fn by_columns(matrix: &Sparse<f64>) -> Sprs<f64> {
    let entries = matrix.entries();
    rsparse::transpose(&Sprs {
        nzmax: entries.len(),
        m: matrix.cols(),
        n: matrix.rows(),
        p: (0..=matrix.rows()).map(|row| entries.partition_point(|entry| entry.0 < row) as isize).collect(),
        i: entries.iter().map(|entry| entry.1).collect(),
        x: entries.iter().map(|entry| entry.2).collect(),
    })
}

pub fn product(left: &Sparse<f64>, right: &Sparse<f64>) -> Sparse<f64> {
    let Sprs { m, n, p, i, x, .. } = rsparse::multiply(&by_columns(left), &by_columns(right));
    let places = (0..n).flat_map(|j| (p[j] as usize..p[j + 1] as usize).map(move |at| (at, j)));
    Sparse::new(m, n, places.map(|(at, j)| (i[at], j, x[at])).collect())
}

fn galerkin(a: &Sparse<f64>, p: &Sparse<f64>) -> Sprs<f64> {
    let p = by_columns(p);
    rsparse::multiply(&rsparse::transpose(&p), &rsparse::multiply(&by_columns(a), &p))
}

/// An order of the coarse points that keeps the factors sparse. Any order gives the same solutions.
pub struct Elimination {
    symbolic: Symb,
    /// About the entries of one factor.
    pub entries: f64,
    /// About the products in one factorisation.
    pub products: f64,
}

impl Elimination {
    pub fn new(a: &Sparse<f64>, p: &Sparse<f64>) -> Self {
        const NATURAL: i8 = -1;
        const MINIMUM_DEGREE: i8 = 0;
        let (coarse, order) = (galerkin(a, p), if p.cols() > 2 { MINIMUM_DEGREE } else { NATURAL });
        let symmetric = rsparse::add(&coarse, &rsparse::transpose(&coarse), 1.0, 1.0);
        let starts = rsparse::schol(&symmetric, order).cp;
        let lengths = || starts.windows(2).map(|ends| (ends[1] - ends[0]) as f64);
        Self {
            symbolic: rsparse::sqr(&symmetric, order, false),
            entries: lengths().sum(),
            products: lengths().map(|length| length * length).sum(),
        }
    }
}

/// Row `rows[i]` and column j of LU are row i and column `columns[j]` of C, with row i times `scales[i]`.
pub struct Factors {
    lu: Nmrc<f64>,
    rows: Vec<usize>,
    columns: Vec<usize>,
    scales: Vec<f64>,
}

impl Factors {
    /// `None` if PᵀAP is singular.
    pub fn new(a: &Sparse<f64>, p: &Sparse<f64>, elimination: &Elimination) -> Option<Self> {
        let (m, mut coarse) = (p.cols(), galerkin(a, p));
        let scales: Vec<f64> = terms_times(a, p, &vec![1.0; m]).iter().map(|size| 1.0 / size).collect();
        if !scales.iter().all(|scale| scale.is_finite()) {
            return None;
        }
        coarse.x.iter_mut().zip(&coarse.i).for_each(|(entry, &row)| *entry *= scales[row]);
        let order = |given: &Option<Vec<isize>>| {
            (0..m).map(|at| given.as_ref().map_or(at, |order| order[at] as usize)).collect()
        };
        let columns: Vec<usize> = order(&elimination.symbolic.q);
        let factored = |share| rsparse::lu(&coarse, &mut elimination.symbolic.clone(), share).ok();
        // A search for large pivots is misled by the columns' scales, so the diagonal comes first.
        let lu =
            factored(0.0).filter(|lu| is_steady(&coarse, lu, &columns)).or_else(|| factored(PIVOT_SHARE))?;
        let factors = Self { rows: order(&lu.pinv), columns, lu, scales };
        Some(factors).filter(|factors| factors.radius(a, p) < SINGULAR_RADIUS)
    }

    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let (mut work, mut solution) = (vec![0.0; right.len()], vec![0.0; right.len()]);
        self.rows.iter().enumerate().for_each(|(i, &row)| work[row] = right[i] * self.scales[i]);
        rsparse::lsolve(&self.lu.l, &mut work);
        rsparse::usolve(&self.lu.u, &mut work);
        self.columns.iter().zip(work).for_each(|(&column, entry)| solution[column] = entry);
        solution
    }

    pub fn solve_transposed(&self, right: &[f64]) -> Vec<f64> {
        let mut work: Vec<f64> = self.columns.iter().map(|&column| right[column]).collect();
        rsparse::utsolve(&self.lu.u, &mut work);
        rsparse::ltsolve(&self.lu.l, &mut work);
        self.rows.iter().zip(&self.scales).map(|(&row, scale)| work[row] * scale).collect()
    }

    /// An estimate, by the power method. Near a singular matrix C⁻¹ is almost uvᵀ, so C⁻¹ with the signs of v
    /// acts as |C⁻¹| does, and two steps are enough.
    fn radius(&self, a: &Sparse<f64>, p: &Sparse<f64>) -> f64 {
        let irregular: Vec<f64> = (1..=p.cols()).map(|at| (at as f64).sin()).collect();
        let signs = self.solve_transposed(&irregular);
        let step = |x: &[f64]| -> Vec<f64> {
            let sizes = terms_times(a, p, x);
            let signed: Vec<f64> =
                sizes.iter().zip(&signs).map(|(size, sign)| size.copysign(*sign)).collect();
            self.solve(&signed).into_iter().map(f64::abs).collect()
        };
        let first = step(&vec![1.0; p.cols()]);
        step(&first).iter().sum::<f64>() / first.iter().sum::<f64>()
    }
}

/// The last pivot divides no row, so it may be as small as it likes.
fn is_steady(coarse: &Sprs<f64>, lu: &Nmrc<f64>, columns: &[usize]) -> bool {
    columns.iter().enumerate().all(|(step, &column)| {
        let diagonal =
            (coarse.p[column] as usize..coarse.p[column + 1] as usize).find(|&at| coarse.i[at] == column);
        let pivot = lu.u.x[lu.u.p[step + 1] as usize - 1];
        let share = diagonal.map_or(f64::INFINITY, |at| (pivot / coarse.x[at]).abs());
        STEADY_PIVOTS.contains(&share) || step + 1 == columns.len() && share < *STEADY_PIVOTS.end()
    })
}

/// |Pᵀ| |A| |P| x.
fn terms_times(a: &Sparse<f64>, p: &Sparse<f64>, x: &[f64]) -> Vec<f64> {
    let (mut fine, mut image, mut coarse) = (vec![0.0; a.rows()], vec![0.0; a.rows()], vec![0.0; x.len()]);
    p.entries().iter().for_each(|&(i, j, weight)| fine[i] += weight.abs() * x[j]);
    a.entries().iter().for_each(|&(i, j, entry)| image[i] += entry.abs() * fine[j]);
    p.entries().iter().for_each(|&(i, j, weight)| coarse[j] += weight.abs() * image[i]);
    coarse
}

#[cfg(test)]
mod tests {
    use super::super::super::pattern::aggregation;
    use super::*;
    use crate::numeric::seeded;
    use rand::RngExt;

    fn factors(a: &Sparse<f64>, p: &Sparse<f64>) -> Option<Factors> {
        Factors::new(a, p, &Elimination::new(a, p))
    }

    /// The Laplacian of a random connected digraph, with whole weights, plus `shift` at its first point.
    fn laplacian(n: usize, shift: f64, seed: u64) -> Sparse<f64> {
        let (mut random, mut entries) = (seeded(seed, 0), vec![(0, 0, shift)]);
        for i in 0..n {
            for j in [(i + 1) % n, random.random_range(0..n)] {
                let weight = f64::from(random.random_range(1..100));
                entries.extend([(i, i, weight), (i, j, -weight)]);
            }
        }
        Sparse::new(n, n, entries)
    }

    #[test]
    fn singular_matrices_are_told_from_badly_scaled_ones() {
        for (n, seed) in [2, 3, 4, 9, 40].into_iter().flat_map(|n| (0..30).map(move |seed| (n, seed))) {
            let mut random = seeded(seed, 1);
            let scales: Vec<f64> = (0..2 * n).map(|_| 2f64.powi(random.random_range(-100..100))).collect();
            let scaled = |a: Sparse<f64>| {
                Sparse::new(
                    n,
                    n,
                    a.entries().iter().map(|&(i, j, x)| (i, j, x * scales[i] * scales[n + j])).collect(),
                )
            };
            let identity = aggregation(n, n, 1);
            assert!(factors(&laplacian(n, 0.0, seed), &aggregation(n, n.div_ceil(2), 1)).is_none());
            assert!(factors(&scaled(laplacian(n, 0.0, seed)), &identity).is_none(), "{n} {seed}");
            assert!(factors(&scaled(laplacian(n, 50.0, seed)), &identity).is_some(), "{n} {seed}");
        }
    }
}
