//! Computes the exact losses of a family's members under its patterns.

use super::{Construction, Family, Position};
use crate::numeric::{Matrix, Rational};
use crate::refusal::{Refusal, Result};
use crate::sketching::closed_form::Sizes;
use crate::sketching::lra::exact::loss_interval;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// Operations that verifying a family may take: some seconds' worth.
const MOST_WORK: f64 = 3e8;
/// And that trying every pattern on the whole matrices may take.
const MOST_WHOLE_WORK: f64 = 2e7;

type Interval = (Rational, Rational);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verification {
    /// How many exact losses were computed, and how many were not as constructed.
    pub losses: u64,
    pub violations: u64,
    /// Whether they were those of every member under every pattern.
    pub is_exhaustive: bool,
}

/// Each of these members under each of their patterns.
fn losses(members: usize) -> f64 {
    members as f64 * (members as f64).exp2()
}

impl Family {
    /// Computes exact losses: all of them for a small family, and otherwise enough to stand for all.
    pub fn verify(&self) -> Result<Verification> {
        let Sizes { n, d, m, .. } = self.sizes;
        let whole_work =
            losses(self.count as usize) * (100.0 + [n, d, m].map(|size| size as f64).iter().product::<f64>());
        if whole_work > MOST_WHOLE_WORK {
            return self.verify_by_columns();
        }
        let members: Vec<Position> = self.members().collect();
        let violations = self.violations(&[&members], Self::whole_loss)?;
        Ok(Verification { losses: losses(members.len()) as u64, violations, is_exhaustive: true })
    }

    /// A member's rows meet only one column of the sketch that varies. So all 2^count patterns are covered
    /// by trying each column's members under every pattern of that column. Columns m apart give the same
    /// matrices once rows of zeros are left out, so the first m stand for all.
    fn verify_by_columns(&self) -> Result<Verification> {
        let end = self.sizes.m + if self.construction == Construction::Exchange { self.sizes.k } else { 0 };
        let each = 100.0 + (self.rank() as f64).powi(3);
        let distinct = self.members().take_while(|(_, column)| *column < end);
        let distinct: Vec<Position> = distinct.take((MOST_WORK / each) as usize + 1).collect();
        let columns: Vec<&[Position]> = distinct.chunk_by(|a, b| a.1 == b.1).collect();
        let losses: f64 = columns.iter().map(|column| losses(column.len())).sum();
        if losses * each > MOST_WORK {
            return Err(Refusal::limit(format!(
                "verifying these {} matrices is past the limit of {MOST_WORK:e} operations; --size takes fewer",
                self.count
            )));
        }
        let violations = self.violations(&columns, Self::trimmed_loss)?;
        Ok(Verification { losses: losses as u64, violations, is_exhaustive: false })
    }

    /// Tries the members of each group under every pattern of that group.
    fn violations(
        &self,
        groups: &[&[Position]],
        loss: fn(&Self, &[Position], &[Position]) -> Result<Interval>,
    ) -> Result<u64> {
        let cases = groups.par_iter().flat_map(|group| {
            (0..1usize << group.len()).into_par_iter().map(move |pattern| (group, pattern))
        });
        let wrong = cases.map(|(group, pattern)| {
            let sketch = self.sketch_ones(group, pattern);
            (0..group.len()).try_fold(0, |wrong, bit| {
                let wanted = Rational::from_unsigneds((pattern >> bit & 1) as u64, self.rank());
                Ok(wrong
                    + u64::from(
                        loss(self, &self.matrix_ones(group[bit]), &sketch)? != (wanted.clone(), wanted),
                    ))
            })
        });
        wrong.sum()
    }

    fn whole_loss(&self, matrix: &[Position], sketch: &[Position]) -> Result<Interval> {
        let Sizes { n, d, m, k, .. } = self.sizes;
        let whole = |rows: u64, cols: u64, ones: &[Position]| {
            Matrix::from_fn(rows as usize, cols as usize, |i, j| {
                u8::from(ones.contains(&(i as u64, j as u64))).into()
            })
        };
        loss_interval(&whole(n, d, matrix), &whole(m, n, sketch), k as usize)
    }

    /// Rows and columns of zeros in A, and the parts of S that they leave idle, do not change the loss.
    fn trimmed_loss(&self, matrix: &[Position], sketch: &[Position]) -> Result<Interval> {
        let used: Vec<u64> = matrix.iter().map(|(row, _)| *row).collect();
        let rows: BTreeSet<u64> =
            sketch.iter().filter(|(_, column)| used.contains(column)).map(|(row, _)| *row).collect();
        let rows: Vec<u64> = if rows.is_empty() { vec![0] } else { rows.into_iter().collect() };
        let entry = |ones: &[Position], at: Position| Rational::from(u8::from(ones.contains(&at)));
        let a = Matrix::from_fn(used.len(), self.rank() as usize, |i, j| entry(matrix, (used[i], j as u64)));
        let s = Matrix::from_fn(rows.len(), used.len(), |i, j| entry(sketch, (rows[i], used[j])));
        loss_interval(&a, &s, self.sizes.k as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_sizes() -> impl Iterator<Item = Sizes> {
        let ranks = |n: u64, m: u64| {
            (1..=m).flat_map(move |k| (1..=m).map(move |sparsity| Sizes { n, d: k + 1, m, k, sparsity }))
        };
        (1..=7).flat_map(move |n| (1..=n.min(4)).flat_map(move |m| ranks(n, m)))
    }

    #[test]
    fn the_count_is_that_of_the_members_and_each_family_verifies() {
        for sizes in small_sizes() {
            let family = Family::largest(sizes, &Rational::from_unsigneds(1u8, 100), u64::MAX).unwrap();
            let all = |construction| Family { sizes, construction, count: u64::MAX }.members().count() as u64;
            assert_eq!(
                family.count,
                all(Construction::RankOne).max(all(Construction::Exchange)),
                "{sizes:?}"
            );
            assert!(
                matches!(family.verify_by_columns(), Ok(Verification { losses: 2.., violations: 0, .. })),
                "{sizes:?}"
            );
        }
    }

    #[test]
    fn every_pattern_holds_on_the_whole_matrices() {
        for (n, m, k, sparsity) in [(5, 2, 2, 1), (5, 2, 2, 2), (6, 3, 3, 3)] {
            let sizes = Sizes { n, d: 4, m, k, sparsity };
            let family = Family::largest(sizes, &Rational::from_unsigneds(1u8, 100), u64::MAX).unwrap();
            let losses = family.count << family.count;
            assert_eq!(family.verify(), Ok(Verification { losses, violations: 0, is_exhaustive: true }));
        }
    }

    #[test]
    fn a_wrong_family_is_caught() {
        let sizes = Sizes { n: 5, d: 4, m: 2, k: 2, sparsity: 2 };
        let family = Family { sizes, construction: Construction::Exchange, count: 2 };
        assert_eq!(family.violations(&[&[(0, 2), (0, 2)]], Family::whole_loss), Ok(2));
    }

    #[test]
    fn a_family_applies_only_below_its_margin() {
        let sizes = Sizes { n: 8, d: 8, m: 3, k: 2, sparsity: 3 };
        let count = |below: u32| {
            Family::largest(sizes, &Rational::from_unsigneds(1, below), u64::MAX).map(|family| family.count)
        };
        assert_eq!([5, 4, 3, 2].map(count), [Some(12), Some(8), Some(8), None]);
    }
}
