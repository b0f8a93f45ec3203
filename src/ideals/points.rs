//! Some rows of a table.

use crate::numeric::{Grid, Rational};
use rayon::prelude::*;
use std::ops::Range;

/// Rows of a grid, at least one, with the exact range of each feature on them.
#[derive(Clone, Debug)]
pub struct Subset<'a> {
    grid: &'a Grid,
    /// `None` stands for all.
    rows: Option<Vec<usize>>,
    ranges: Vec<(Rational, Rational)>,
}

impl<'a> Subset<'a> {
    pub fn all(grid: &'a Grid) -> Self {
        Self::new(grid, None)
    }

    pub fn of_rows(grid: &'a Grid, rows: Vec<usize>) -> Self {
        Self::new(grid, Some(rows))
    }

    fn new(grid: &'a Grid, rows: Option<Vec<usize>>) -> Self {
        let mut subset = Self { grid, rows, ranges: Vec::new() };
        assert!(subset.count() > 0 && grid.cols() > 0);
        let extremes = subset.float_ranges().into_iter().enumerate();
        subset.ranges =
            extremes.map(|(feature, (low, high))| subset.exact_range(feature, low, high)).collect();
        subset
    }

    pub fn count(&self) -> usize {
        self.rows.as_ref().map_or(self.grid.rows(), Vec::len)
    }

    pub fn features(&self) -> usize {
        self.grid.cols()
    }

    pub fn ranges(&self) -> &[(Rational, Rational)] {
        &self.ranges
    }

    #[inline(always)]
    fn row(&self, point: usize) -> usize {
        self.rows.as_ref().map_or(point, |rows| rows[point])
    }

    pub(super) fn exact(&self, point: usize, feature: usize) -> Rational {
        self.grid.exact(self.row(point), feature)
    }

    /// The nearest float to each feature.
    #[inline(always)]
    pub(super) fn floats(&self, point: usize) -> &[f64] {
        let width = self.grid.cols();
        &self.grid.floats()[self.row(point) * width..][..width]
    }

    /// Writes the nearest floats to one feature of these points.
    #[inline(always)]
    pub(super) fn column(&self, points: Range<usize>, feature: usize, out: &mut [f64]) {
        let (floats, width) = (self.grid.floats(), self.grid.cols());
        match &self.rows {
            Some(rows) => {
                for (out, row) in out.iter_mut().zip(&rows[points]) {
                    *out = floats[row * width + feature];
                }
            }
            None => {
                let rows = floats[points.start * width..points.end * width].chunks_exact(width);
                for (out, row) in out.iter_mut().zip(rows) {
                    *out = row[feature];
                }
            }
        }
    }

    /// For each feature, the first point with the least float and the first with the greatest.
    fn float_ranges(&self) -> Vec<(Extreme, Extreme)> {
        const POINTS_AT_A_TIME: usize = 1 << 13;
        let (floats, width) = (self.grid.floats(), self.grid.cols());
        let at = |point: usize| {
            floats[self.row(point) * width..][..width].iter().map(move |&x| ((x, point), (x, point)))
        };
        let widen = |range: &mut (Extreme, Extreme), (low, high): (Extreme, Extreme)| {
            if low.0 < range.0.0 {
                range.0 = low;
            }
            if high.0 > range.1.0 {
                range.1 = high;
            }
        };
        let parts = (0..self.count()).into_par_iter().step_by(POINTS_AT_A_TIME).map(|first| {
            let mut ranges: Vec<_> = at(first).collect();
            for point in first..self.count().min(first + POINTS_AT_A_TIME) {
                ranges.iter_mut().zip(at(point)).for_each(|(range, here)| widen(range, here));
            }
            ranges
        });
        let merged = parts.reduce_with(|mut ranges, later| {
            ranges.iter_mut().zip(later).for_each(|(range, later)| widen(range, later));
            ranges
        });
        merged.unwrap_or_default()
    }

    /// Rounding is monotone, so an exact extreme is among the points with the extreme float.
    fn exact_range(&self, feature: usize, low: Extreme, high: Extreme) -> (Rational, Rational) {
        let tied = |(float, first): Extreme| {
            let end = if self.grid.floats_are_distinct() { first + 1 } else { self.count() };
            let is_tied = move |&point: &usize| {
                self.grid.floats()[self.row(point) * self.features() + feature] == float
            };
            (first..end).filter(is_tied).map(|point| self.exact(point, feature))
        };
        (tied(low).min().unwrap_or_default(), tied(high).max().unwrap_or_default())
    }
}

/// A float, and the point that has it.
type Extreme = (f64, usize);
