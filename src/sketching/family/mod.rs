//! Two families of matrices that SCW's sketch shatters. Each member has a weight of its own, and has loss 0
//! where that weight is 1 and a fixed gap more where it is 0.

mod evidence;
mod verify;

pub use verify::Verification;

use crate::numeric::Rational;
use crate::sketching::closed_form::Sizes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    /// The matrices eₜe₁ᵀ, one for each column t of the sketch. The gap is 1.
    RankOne,
    /// The columns e₁, …, e_k with eᵢ replaced by eₜ, under the sketch [I X]: one for each weight of X.
    /// The gap is 1/k.
    Exchange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    pub sizes: Sizes,
    pub construction: Construction,
    pub count: u64,
}

/// The row and the column of an entry.
type Position = (u64, u64);

impl Family {
    /// Of those that are ε-fat shattered, the largest, cut to `most` members. A tie goes to the wider margin.
    pub fn largest(sizes: Sizes, eps: &Rational, most: u64) -> Option<Self> {
        let Sizes { n, m, k, sparsity, .. } = sizes;
        // Columns m apart have their weights in the same rows.
        let weights_above_row_k = |column: u64| {
            let (first, end) = (column % m, column % m + sparsity);
            end.min(k).saturating_sub(first) + end.saturating_sub(m).min(k)
        };
        let exchanges =
            (k..n.min(k + m)).map(|column| weights_above_row_k(column) * (n - column).div_ceil(m));
        [(Construction::Exchange, exchanges.sum()), (Construction::RankOne, n)]
            .map(|(construction, count)| Self { sizes, construction, count: count.min(most) })
            .into_iter()
            .filter(|family| *eps < family.margin())
            .max_by_key(|family| family.count)
    }

    /// Half of the gap: the family is ε-fat shattered for every smaller ε.
    pub fn margin(&self) -> Rational {
        Rational::from_unsigneds(1, 2 * self.rank())
    }

    /// The rank of each member.
    fn rank(&self) -> u64 {
        if self.construction == Construction::Exchange { self.sizes.k } else { 1 }
    }

    /// The position in the sketch of each member's weight, column by column.
    fn members(&self) -> impl Iterator<Item = Position> + use<> {
        let (Sizes { n, m, k, sparsity, .. }, is_exchange) =
            (self.sizes, self.construction == Construction::Exchange);
        let (first, depth, rows) = if is_exchange { (k, sparsity, k) } else { (0, 1, m) };
        let weights =
            (first..n).flat_map(move |column| (0..depth).map(move |below| ((column + below) % m, column)));
        weights.filter(move |(row, _)| *row < rows).take(self.count as usize)
    }

    /// Where a member's matrix is 1.
    fn matrix_ones(&self, (row, column): Position) -> Vec<Position> {
        match self.construction {
            Construction::RankOne => vec![(column, 0)],
            Construction::Exchange => {
                (0..self.sizes.k).map(|j| (if j == row { column } else { j }, j)).collect()
            }
        }
    }

    /// Where the sketch is 1 if, of `members`, those in `pattern` are to have the high loss.
    fn sketch_ones(&self, members: &[Position], pattern: usize) -> Vec<Position> {
        let identity = if self.construction == Construction::Exchange { self.sizes.k } else { 0 };
        let low =
            members.iter().enumerate().filter(|(bit, _)| pattern >> bit & 1 == 0).map(|(_, &member)| member);
        (0..identity).map(|i| (i, i)).chain(low).collect()
    }
}
