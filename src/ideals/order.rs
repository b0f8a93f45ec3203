//! The order of the features, which arranges each degree's border.

use super::exact::Moments;
use super::float::Gram;
use super::{Scale, Scaling, Subset, Term};
use crate::numeric::{Integer, Natural};
use malachite::base::num::arithmetic::traits::{FloorSqrt, Square, UnsignedAbs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    /// As in the file
    #[default]
    Natural,
    /// Ascending by the sum of a feature's absolute correlations
    Pearson,
}

impl Order {
    pub fn of(self, points: &Subset) -> Vec<usize> {
        let natural = 0..points.features();
        if self == Self::Natural {
            return natural.collect();
        }
        // A constant feature correlates 0, and every other one has a sum of at least 1.
        let (mut order, varying): (Vec<usize>, Vec<usize>) =
            natural.partition(|&feature| points.ranges()[feature].0 == points.ranges()[feature].1);
        let scaling = Scaling::fit(&Scale::MinMax, points);
        let terms: Vec<Term> = varying.iter().map(|&feature| Term::of([feature])).collect();
        let places =
            by_floats(points, &scaling, &terms).unwrap_or_else(|| by_integers(points, &scaling, &terms));
        order.extend(places.into_iter().map(|place| varying[place]));
        order
    }
}

/// The order, if rounding cannot have changed it.
fn by_floats(points: &Subset, scaling: &Scaling, terms: &[Term]) -> Option<Vec<usize>> {
    let mut gram = Gram::new(points, scaling, false);
    let ids: Vec<_> = [Term::default()].iter().chain(terms).map(|term| gram.id(term)).collect();
    gram.sum_missing(&ids[..1], &ids[1..]);
    let columns: Vec<_> = (1..ids.len()).map(|j| gram.column(&ids[..=j], ids[j])).collect();
    let covariance = |i: usize, j: usize| {
        columns[i.max(j)].cross[i.min(j) + 1] - columns[i].cross[0] * columns[j].cross[0]
    };
    let sum = |i: usize| -> f64 {
        (0..terms.len()).map(|j| covariance(i, j).abs() / (covariance(i, i) * covariance(j, j)).sqrt()).sum()
    };
    let sums: Vec<f64> = (0..terms.len()).map(sum).collect();
    // In the unit cube an entry is off by at most 2e + γ, and a covariance by under four times that.
    // If that is a share s < 1/100 of each variance, a correlation is off by under 3s.
    let off =
        4.0 * (2.0 * columns.iter().map(|column| column.error).sum::<f64>() + gram.rounding(terms.len()));
    let share = off / (0..terms.len()).map(|i| covariance(i, i)).fold(1.0, f64::min);
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by(|&i, &j| sums[i].total_cmp(&sums[j]));
    let apart = |pair: &[usize]| sums[pair[1]] - sums[pair[0]] > 6.0 * share * terms.len() as f64;
    ((0.0..0.01).contains(&share) && order.windows(2).all(apart)).then_some(order)
}

/// Each correlation is right to 256 bits, and sums that agree that far count as tied.
fn by_integers(points: &Subset, scaling: &Scaling, terms: &[Term]) -> Vec<usize> {
    let mut moments = Moments::new(points, scaling);
    let totals = moments.sums(terms, &Term::default());
    let covariances = |(term, total): (&Term, &Integer)| -> Vec<Natural> {
        let products = moments.sums(terms, term).into_iter().zip(&totals);
        products
            .map(|(product, other)| (product * Integer::from(points.count()) - total * other).unsigned_abs())
            .collect()
    };
    let covariance: Vec<Vec<Natural>> = terms.iter().zip(&totals).map(covariances).collect();
    let correlation = |i: usize, j: usize| {
        (((&covariance[i][j]).square() << 512u32) / (&covariance[i][i] * &covariance[j][j])).floor_sqrt()
    };
    let sums: Vec<Natural> =
        (0..terms.len()).map(|i| (0..terms.len()).map(|j| correlation(i, j)).sum()).collect();
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by_key(|&i| &sums[i]);
    order.chunk_by_mut(|&i, &j| &sums[j] - &sums[i] <= terms.len()).for_each(<[usize]>::sort_unstable);
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{Grid, seeded};
    use rand::RngExt;

    #[test]
    fn ties_keep_the_order_of_the_file_and_constants_come_first() {
        let rows = [[0.1, 5.0, 1.0, 7.0, -0.2], [0.2, 1.0, 2.0, 7.0, -0.4], [0.4, 4.0, 4.0, 7.0, -0.8]];
        let grid = Grid::from_floats(5, rows.concat());
        assert_eq!(Order::Pearson.of(&Subset::all(&grid)), [3, 1, 0, 2, 4]);
        let constant = Grid::from_floats(2, vec![1.0, 2.0]);
        assert_eq!(Order::Pearson.of(&Subset::all(&constant)), [0, 1]);
    }

    #[test]
    fn floats_and_integers_give_one_order() {
        let mut random = seeded(1, 0);
        for _ in 0..30 {
            let grid = Grid::from_floats(5, (0..100).map(|_| random.random_range(-3.0..3.0)).collect());
            let points = Subset::all(&grid);
            let (scaling, terms) =
                (Scaling::fit(&Scale::MinMax, &points), (0..5).map(|x| Term::of([x])).collect::<Vec<_>>());
            assert_eq!(by_floats(&points, &scaling, &terms), Some(by_integers(&points, &scaling, &terms)));
        }
    }
}
