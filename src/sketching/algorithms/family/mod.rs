//! Families of instances that the five algorithms shatter. Each member has a weight of its own. Its loss is 0, or
//! nearly so, where that weight is 1, and a fixed gap where it is 0. docs/guide/shattering.md has the proofs.

mod evidence;
mod instances;
mod verify;

pub use verify::Coverage;

use crate::choice::choices;
use crate::numeric::Rational;
use crate::sketching::algorithms::{Algorithm, LossProgram, Problem};
use crate::sketching::closed_form::Sizes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    /// The matrices eₜe₁ᵀ, one for each column t of the sketch. The gap is 1.
    RankOne,
    /// The columns e₁, …, e_k with eᵢ replaced by eₜ, under the sketch [I X]: one for each weight of X.
    /// The gap is 1/k.
    Exchange,
    /// For few-shot: the columns e₁, …, e_k with one replaced by eₜ, so that they meet k rows of the sketch.
    /// The gap is 1.
    Basis,
    /// For multigrid: an error on two points, which smoothing only turns round. The gap is 1.
    Rotation,
}

choices!(Construction {
    RankOne = "rank-one": "One matrix of rank 1 for each column of the sketch",
    Exchange = "exchange": "One matrix of rank k for each weight beside the identity",
    Basis = "basis": "One set of k basis vectors for each further column of the sketch",
    Rotation = "rotation": "One system for each fine point but the last of its aggregate",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    /// It decides the loss that is shattered.
    pub program: LossProgram,
    pub construction: Construction,
    pub count: u64,
}

/// The row and the column of an entry of a sketch, or of a transposed prolongation.
type Position = (u64, u64);

impl Family {
    /// Of those that are ε-fat shattered, the largest, cut to `most` members. A tie goes to the wider margin.
    pub fn largest(problem: &Problem, eps: &Rational, most: u64) -> Option<Self> {
        let constructions: &[Construction] = match problem.algorithm() {
            Algorithm::Scw | Algorithm::Multisketch => &[Construction::RankOne, Construction::Exchange],
            Algorithm::Butterfly => &[Construction::RankOne],
            Algorithm::Fewshot => &[Construction::Basis],
            Algorithm::Amg => &[Construction::Rotation],
        };
        let whole = |construction| problem.programs().map(move |program| Self::whole(program, construction));
        let families = constructions.iter().copied().flat_map(whole);
        families
            .map(|family| Self { count: family.count.min(most), ..family })
            .filter(|family| family.count > 0 && *eps < family.margin())
            .min_by_key(|family| std::cmp::Reverse(family.count))
    }

    fn whole(program: LossProgram, construction: Construction) -> Self {
        let Sizes { n, m, k, sparsity, .. } = program.sketch_sizes();
        // Columns m apart have their weights in the same rows.
        let weights_above_row_k = |column: u64| {
            let (first, end) = (column % m, column % m + sparsity);
            end.min(k).saturating_sub(first) + end.saturating_sub(m).min(k)
        };
        let empty = Self { program, construction, count: 0 };
        let count = match construction {
            Construction::RankOne | Construction::Basis => n - empty.fixed_columns(),
            Construction::Exchange => {
                (k..n.min(k + m)).map(|column| weights_above_row_k(column) * (n - column).div_ceil(m)).sum()
            }
            Construction::Rotation => n - m,
        };
        Self { count, ..empty }
    }

    /// The loss of a member whose weight is 0.
    pub fn high_loss(&self) -> Rational {
        Rational::from_unsigneds(
            1,
            if self.construction == Construction::Exchange { self.sizes().k } else { 1 },
        )
    }

    /// At least the loss of a member whose weight is 1.
    pub fn low_loss(&self) -> Rational {
        Rational::from_unsigneds(u64::from(self.construction == Construction::Rotation), 1000)
    }

    fn threshold(&self) -> Rational {
        self.high_loss() >> 1u8
    }

    /// No loss is nearer to the threshold: the family is ε-fat shattered for every smaller ε.
    pub fn margin(&self) -> Rational {
        self.threshold() - self.low_loss()
    }

    /// As the sketch sees them.
    pub fn sizes(&self) -> Sizes {
        self.program.sketch_sizes()
    }

    /// The first columns of the sketch, which hold the identity under every pattern.
    fn fixed_columns(&self) -> u64 {
        match (self.construction, self.sizes().k) {
            (Construction::Exchange, k) | (Construction::Basis, k @ 2..) => k,
            _ => 0,
        }
    }

    /// The position of each member's weight, column by column.
    fn members(&self) -> impl Iterator<Item = Position> + use<> {
        let (family, Sizes { n, m, k, sparsity, .. }) = (*self, self.sizes());
        let in_column = move |column: u64| -> Vec<Position> {
            match family.construction {
                Construction::RankOne | Construction::Basis => vec![(column % m, column)],
                Construction::Exchange => {
                    let rows = (0..sparsity).map(|below| (column + below) % m);
                    rows.filter(|row| *row < k).map(|row| (row, column)).collect()
                }
                Construction::Rotation => {
                    let aggregate = family.aggregate(column);
                    Vec::from_iter((column != family.last_of(aggregate)).then_some((aggregate, column)))
                }
            }
        };
        (self.fixed_columns()..n).flat_map(in_column).take(self.count as usize)
    }

    /// The coarse point that a fine point's first weight belongs to.
    fn aggregate(&self, point: u64) -> u64 {
        let Sizes { n, m, .. } = self.sizes();
        (u128::from(point) * u128::from(m) / u128::from(n)) as u64
    }

    fn last_of(&self, aggregate: u64) -> u64 {
        let Sizes { n, m, .. } = self.sizes();
        (u128::from(aggregate + 1) * u128::from(n)).div_ceil(u128::from(m)) as u64 - 1
    }
}
