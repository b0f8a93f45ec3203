//! A family's matrices, and its weights under each pattern.

use super::{Construction, Family, Position};
use crate::numeric::{Matrix, Rational};
use crate::sketching::algorithms::checks::Instance;
use crate::sketching::algorithms::{Algorithm, Side};
use crate::sketching::closed_form::Sizes;

pub(super) fn indicator(rows: u64, cols: u64, is_one: impl Fn(Position) -> bool) -> Matrix<Rational> {
    Matrix::from_fn(rows as usize, cols as usize, |i, j| u8::from(is_one((i as u64, j as u64))).into())
}

/// Of `members`, those whose bit of `pattern` is 0. They are to have the low loss, and so the weight 1.
pub(super) fn low_members(members: &[Position], pattern: usize) -> Vec<Position> {
    members.iter().enumerate().filter(|(bit, _)| pattern >> bit & 1 == 0).map(|(_, &member)| member).collect()
}

/// Whether the weight is 1 by which `output` of a butterfly's `layer` takes its own input, or else its partner's.
/// Only the first layer has zeros: it lets through the columns of the low members.
pub(super) fn butterfly_weight(low: &[Position], layer: u64, output: u64, is_partner: bool) -> bool {
    layer > 0 || low.iter().any(|(_, column)| *column == output ^ u64::from(is_partner))
}

impl Family {
    /// One member, with the weights that give the low loss to the members `low`.
    pub(super) fn instance(&self, member: Position, low: &[Position]) -> Instance {
        let (Sizes { n, d, .. }, weights) = (self.sizes(), self.weights(low));
        if self.construction == Construction::Rotation {
            return rotation(weights, [member.1, self.last_of(member.0)], &self.idle_diagonal());
        }
        let (ones, cols) =
            (self.matrix_ones(member), if self.construction == Construction::Basis { n.min(d) } else { d });
        let matrix = indicator(n, cols, |position| ones.contains(&position));
        let matrix = if self.program.side == Side::Right { matrix.transpose() } else { matrix };
        Instance { weights, matrix, vectors: Matrix::zeros(0, 0) }
    }

    fn weights(&self, low: &[Position]) -> Matrix<Rational> {
        let Sizes { n, m, sparsity, .. } = self.sizes();
        match self.program.algorithm {
            Algorithm::Butterfly => indicator(n * u64::from(n.ilog2()), 2, |(row, which)| {
                butterfly_weight(low, row / n, row % n, which == 1)
            }),
            Algorithm::Amg => indicator(n, sparsity, |(point, which)| {
                let aggregate = self.aggregate(point);
                which == 0 && (point == self.last_of(aggregate) || low.contains(&(aggregate, point)))
            }),
            _ => {
                let ones = self.sketch_ones(low);
                indicator(n, sparsity, |(column, below)| ones.contains(&((column + below) % m, column)))
            }
        }
    }

    /// Where a member's matrix is 1: once in each of its first columns.
    pub(super) fn matrix_ones(&self, (row, column): Position) -> Vec<Position> {
        let rank = self.fixed_columns().max(1);
        let replaced = if row < rank { row } else { 0 };
        (0..rank).map(|j| (if j == replaced { column } else { j }, j)).collect()
    }

    /// Where a sparse sketch is 1.
    pub(super) fn sketch_ones(&self, low: &[Position]) -> Vec<Position> {
        (0..self.fixed_columns()).map(|i| (i, i)).chain(low.iter().copied()).collect()
    }

    /// For aggregates of up to g points, this δ leaves a low loss below δ²g² = 1/1024.
    pub(super) fn idle_diagonal(&self) -> Rational {
        Rational::from_unsigneds(1, self.sizes().n.div_ceil(self.sizes().m)) >> 5u8
    }
}

/// A has the block [1 1; −1 1] / 2 on two points, and is `idle` times the identity elsewhere. With b = 0, the start is
/// 1 on those two points. A step of smoothing negates it, and its residual is 1 at the first point and 0 elsewhere.
pub(super) fn rotation(weights: Matrix<Rational>, pair: [u64; 2], idle: &Rational) -> Instance {
    let (n, is_paired) = (weights.rows(), |point: usize| pair.contains(&(point as u64)));
    let entry = |i: usize, j: usize| match (is_paired(i) && is_paired(j), i == j) {
        (true, _) => Rational::from_signeds(if i > j { -1 } else { 1 }, 2),
        (false, true) => idle.clone(),
        (false, false) => 0.into(),
    };
    let vectors = indicator(2, n as u64, |(row, point)| row == 1 && pair.contains(&point));
    Instance { weights, matrix: Matrix::from_fn(n, n, entry), vectors }
}
