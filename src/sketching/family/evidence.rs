//! Writes a family out for its certificate.

use super::{Family, Position};
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::shatter::{DecisionTree, LARGEST_SET, ShatteredSet};
use crate::numeric::{Natural, Rational};
use crate::refusal::{Refusal, Result};
use crate::sketching::algorithms::{Algorithm, Decider, Method, Side};
use crate::sketching::closed_form::Sizes;

/// Steps that the checker may be asked to replay, counted before zeros are folded away.
const MOST_REPLAYED: u64 = 400_000_000;

impl Family {
    /// The family as instances of the spectral test's text, with thresholds in the middle of the gap, and the
    /// paths that the text takes when they are moved `shift` towards the loss.
    pub fn written_out(&self, shift: &Rational) -> Result<(SizedProgram, ShatteredSet, DecisionTree)> {
        let decider = Decider {
            algorithm: Algorithm::Scw,
            sizes: self.sizes,
            method: Method::Spectral,
            side: Side::Left,
        };
        if self.count > LARGEST_SET
            || (decider.steps() * Natural::from(self.count)) << self.count > MOST_REPLAYED
        {
            return Err(Refusal::limit(format!(
                "a certificate lists a sketch for each of the 2^{} patterns, and replaying those at this size is \
                 past the limit of {MOST_REPLAYED} steps; --size takes fewer matrices",
                self.count
            )));
        }
        let program = decider.program(Limits::default())?;
        let Sizes { n, d, m, sparsity, .. } = self.sizes;
        let members: Vec<Position> = self.members().collect();
        let indicator = |length: u64, ones: Vec<u64>| -> Vec<Rational> {
            (0..length).map(|at| u8::from(ones.contains(&at)).into()).collect()
        };
        let instance = |member: Position, threshold: Rational| {
            let ones = self.matrix_ones(member).into_iter().map(|(i, j)| i * d + j).collect();
            [indicator(n * d, ones), vec![threshold]].concat()
        };
        let point = |members: &[Position], pattern: usize| {
            let ones = self.sketch_ones(members, pattern).into_iter();
            indicator(
                n * sparsity,
                ones.map(|(row, column)| column * sparsity + (row + m - column % m) % m).collect(),
            )
        };
        // The text sees the sketch only through SA, so each column's own patterns reach all its members' paths.
        let mut tree = DecisionTree::default();
        for column in members.chunk_by(|a, b| a.1 == b.1) {
            for (pattern, bit) in
                (0..1 << column.len()).flat_map(|pattern| (0..column.len()).map(move |bit| (pattern, bit)))
            {
                let threshold =
                    if pattern >> bit & 1 == 1 { self.margin() + shift } else { self.margin() - shift };
                tree.record(&program, &point(column, pattern), &instance(column[bit], threshold))?;
            }
        }
        let instances = members.iter().map(|&member| instance(member, self.margin())).collect();
        let points = (0..1 << members.len()).map(|pattern| point(&members, pattern)).collect();
        Ok((program, ShatteredSet { instances, points, has_thresholds: false }, tree))
    }
}
