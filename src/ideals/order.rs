//! The order of the features, which arranges each degree's border.

use super::cloud::IntegerCloud;
use super::float::Gram;
use super::{Cloud, Scale, Scaling, Term};
use crate::hooks::Hooks;
use crate::numeric::{Integer, Natural};
use crate::refusal::Result;
use malachite::base::num::arithmetic::traits::{FloorSqrt, Square, UnsignedAbs};
use rustc_hash::FxHashMap;

/// Features whose correlations with all earlier ones are summed in one pass over the points.
const FEATURES_AT_A_TIME: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Natural,
    Pearson,
}

crate::choice::choices!(Order {
    Natural = "natural": "As in the file",
    Pearson = "pearson": "Ascending by the sum of a feature's absolute correlations",
});

impl Order {
    pub fn of(self, points: &dyn Cloud, hooks: &Hooks) -> Result<Vec<usize>> {
        let (ranges, natural) = (points.ranges(), 0..points.ranges().len());
        if self == Self::Natural {
            return Ok(natural.collect());
        }
        // A constant feature correlates 0, and every other one has a sum of at least 1.
        let (mut order, varying): (Vec<usize>, Vec<usize>) =
            natural.partition(|&feature| ranges[feature].0 == ranges[feature].1);
        let scaling = Scaling::fit(&Scale::MinMax, ranges);
        let terms: Vec<Term> = varying.iter().map(|&feature| Term::of([feature])).collect();
        let mut groups = by_floats(points, &scaling, &terms, hooks)?;
        if groups.len() < terms.len() {
            let integers = points.in_integers(&scaling)?;
            let exact = ExactCorrelations::new(&*integers, points.count(), &terms)?;
            groups
                .iter_mut()
                .filter(|group| group.len() > 1)
                .try_for_each(|group| exact.sort(group, hooks))?;
        }
        order.extend(groups.into_iter().flatten().map(|place| varying[place]));
        Ok(order)
    }
}

/// The places of `terms`, in groups whose order rounding cannot have changed.
fn by_floats(
    points: &dyn Cloud,
    scaling: &Scaling,
    terms: &[Term],
    hooks: &Hooks,
) -> Result<Vec<Vec<usize>>> {
    let (gram, one) = (Gram::new(points, scaling, false), Term::default());
    let all: Vec<&Term> = [&one].into_iter().chain(terms).collect();
    let (mut means, mut variances, mut sums) = (Vec::new(), Vec::<f64>::new(), Vec::<f64>::new());
    for fresh in all[1..].chunks(FEATURES_AT_A_TIME) {
        hooks.check()?;
        let known = &all[..=sums.len()];
        for row in gram.means(known, fresh)?.chunks(known.len() + fresh.len()) {
            let i = sums.len();
            means.push(row[0]);
            let covariance = |j: usize| row[j + 1] - means[i] * means[j];
            variances.push(covariance(i));
            sums.push(1.0);
            for j in 0..i {
                let correlation = covariance(j).abs() / (variances[i] * variances[j]).sqrt();
                sums[i] += correlation;
                sums[j] += correlation;
            }
        }
    }
    // In the unit cube an entry is off by at most 2e + γ, and a covariance by under four times that.
    // If that is a share s < 1/100 of each variance, a correlation is off by under 3s.
    let error = terms.iter().map(|term| gram.term_error(term)).fold(0.0, f64::max);
    let off = 4.0 * (2.0 * error + gram.rounding(terms.len()));
    let share = off / variances.iter().copied().fold(1.0, f64::min);
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by(|&i, &j| sums[i].total_cmp(&sums[j]));
    let is_reliable = (0.0..0.01).contains(&share) && sums.iter().all(|sum| sum.is_finite());
    let are_apart = |i: usize, j: usize| is_reliable && sums[j] - sums[i] > 6.0 * share * terms.len() as f64;
    Ok(order.chunk_by(|&i, &j| !are_apart(i, j)).map(<[usize]>::to_vec).collect())
}

/// Each correlation is right to 256 bits.
struct ExactCorrelations<'a> {
    points: &'a dyn IntegerCloud,
    count: Integer,
    terms: &'a [Term],
    totals: Vec<Integer>,
    variances: Vec<Natural>,
}

impl<'a> ExactCorrelations<'a> {
    fn new(points: &'a dyn IntegerCloud, count: usize, terms: &'a [Term]) -> Result<Self> {
        let (count, totals) = (Integer::from(count), points.sums(terms)?);
        let squares = points.sums(&terms.iter().map(|term| term.times(term)).collect::<Vec<_>>())?;
        let variance =
            |(square, total): (Integer, &Integer)| (square * &count - total.square()).unsigned_abs();
        let variances = squares.into_iter().zip(&totals).map(variance).collect();
        Ok(Self { points, count, terms, totals, variances })
    }

    /// Data with many ties has few distinct correlations, so each root is taken once.
    fn sum(&self, i: usize) -> Result<Natural> {
        let products: Vec<Term> = self.terms.iter().map(|term| term.times(&self.terms[i])).collect();
        let mut repeats: FxHashMap<(Natural, &Natural), u64> = FxHashMap::default();
        for (j, product) in self.points.sums(&products)?.into_iter().enumerate() {
            let covariance = (product * &self.count - &self.totals[i] * &self.totals[j]).unsigned_abs();
            *repeats.entry((covariance, &self.variances[j])).or_default() += 1;
        }
        let correlations = repeats.into_iter().map(|((covariance, variance), repeats)| {
            ((covariance.square() << 512u32) / (&self.variances[i] * variance)).floor_sqrt()
                * Natural::from(repeats)
        });
        Ok(correlations.sum())
    }

    /// Sums that agree to the precision of the correlations count as tied, and keep the order of the file.
    fn sort(&self, places: &mut Vec<usize>, hooks: &Hooks) -> Result<()> {
        let sum = |&i: &usize| hooks.check().and_then(|()| Ok((self.sum(i)?, i)));
        let mut sums = places.iter().map(sum).collect::<Result<Vec<_>>>()?;
        sums.sort();
        let ties = sums.chunk_by_mut(|(low, _), (high, _)| high - low <= self.terms.len());
        ties.for_each(|tie| tie.sort_by_key(|&(_, place)| place));
        *places = sums.into_iter().map(|(_, place)| place).collect();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ideals::Subset;
    use crate::numeric::{Grid, seeded};
    use rand::RngExt;

    #[test]
    fn ties_keep_the_order_of_the_file_and_constants_come_first() {
        let rows = [[0.1, 5.0, 1.0, 7.0, -0.2], [0.2, 1.0, 2.0, 7.0, -0.4], [0.4, 4.0, 4.0, 7.0, -0.8]];
        let grid = Grid::from_floats(5, rows.concat());
        assert_eq!(Order::Pearson.of(&Subset::all(&grid), &Hooks::default()).unwrap(), [3, 1, 0, 2, 4]);
        let constant = Grid::from_floats(2, vec![1.0, 2.0]);
        assert_eq!(Order::Pearson.of(&Subset::all(&constant), &Hooks::default()).unwrap(), [0, 1]);
    }

    /// Few values on few points make many ties, and the widest table takes two passes.
    #[test]
    fn floats_and_integers_give_one_order() {
        let mut random = seeded(1, 0);
        for (rows, cols, values) in [(20, 5, 1000), (4, 9, 3), (9, 140, 1000)].repeat(4) {
            let cell = |at| {
                if at < 2 * cols { (at / cols) as f64 } else { f64::from(random.random_range(0..values)) }
            };
            let grid = Grid::from_floats(cols, (0..rows * cols).map(cell).collect());
            let (points, hooks) = (Subset::all(&grid), Hooks::default());
            let scaling = Scaling::fit(&Scale::MinMax, points.ranges());
            let (integers, mut plain) = (points.in_integers(&scaling).unwrap(), Vec::from_iter(0..cols));
            let terms: Vec<Term> = (0..cols).map(|x| Term::of([x])).collect();
            ExactCorrelations::new(&*integers, rows, &terms).unwrap().sort(&mut plain, &hooks).unwrap();
            assert_eq!(Order::Pearson.of(&points, &hooks), Ok(plain));
            assert!(values < 1000 || by_floats(&points, &scaling, &terms, &hooks).unwrap().len() == cols);
        }
    }
}
