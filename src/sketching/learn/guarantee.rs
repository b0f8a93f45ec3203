//! What the closed forms promise for a training set of the size at hand.
//!
//! They hold for any one choice of positions. Where the data chose them, the answers form at most as many
//! patterns as those of all the possible choices together.

use super::{Layout, SketchKind};
use crate::gj::bounds::{Accuracy, Patterns, Samples};
use crate::numeric::Natural;
use crate::sketching::closed_form::{self, ClosedForm, Sizes};
use malachite::base::num::arithmetic::traits::BinomialCoefficient;

/// A set of matrices that was fixed before the data was seen, by the patterns of its answers.
#[derive(Clone, Debug)]
pub struct Class {
    pub patterns: Patterns,
    /// Multisketch's two sketches each have a class, and this is the larger one.
    is_one_of_two: bool,
}

impl Class {
    pub(super) fn of_sketch(kind: SketchKind, sizes: Sizes, layout: &Layout) -> Self {
        let is_one_of_two = kind == SketchKind::Multisketch;
        let sizes = if is_one_of_two {
            Sizes { n: sizes.n.max(sizes.d), d: sizes.n.min(sizes.d), ..sizes }
        } else {
            sizes
        };
        let sparse =
            closed_form::eigenvalue_sum(&sizes, closed_form::Layout::Sparse { filled_rows: sizes.m });
        let form = match (kind, layout) {
            (SketchKind::Butterfly, _) => closed_form::eigenvalue_sum(&sizes, closed_form::Layout::Butterfly),
            (SketchKind::Fewshot, _) => closed_form::fewshot(&sizes),
            (_, Layout::Random | Layout::Adjacent) => sparse,
            // Other positions may leave a row empty, and its scale is then no parameter to be saved.
            _ => ClosedForm { scaled_rows: 0, ..sparse },
        };
        let mut patterns = form.patterns();
        if matches!(layout, Layout::Chosen) && kind != SketchKind::Butterfly {
            patterns = patterns.times(choices(sizes.n, sizes.m, sizes.sparsity));
        }
        Self { patterns, is_one_of_two }
    }

    /// The n × m prolongations with at most `sparsity` weights in each row, at fixed positions.
    pub(super) fn of_prolongation(n: usize, m: usize, sparsity: usize, q: u64) -> Self {
        let form = closed_form::amg(n as u64, m as u64, sparsity as u64, q);
        Self { patterns: form.patterns(), is_one_of_two: false }
    }

    /// Those at any positions. Without `m` they have any of the n numbers of columns, and n gives the most
    /// patterns.
    pub(super) fn of_any_prolongation(n: usize, m: Option<usize>, sparsity: usize, q: u64) -> Self {
        let (most, widths) = m.map_or((n, n), |m| (m, 1));
        let sparsity = sparsity.min(most);
        let Self { patterns, .. } = Self::of_prolongation(n, most, sparsity, q);
        let patterns = patterns.times(choices(n as u64, most as u64, sparsity as u64));
        Self { patterns: patterns.times(Patterns::constant(widths, 1u8)), is_one_of_two: false }
    }

    pub fn guarantee(&self, samples: usize, accuracy: &Accuracy) -> Guarantee {
        let accuracy = if self.is_one_of_two { accuracy.with_half_delta() } else { accuracy.clone() };
        Guarantee {
            pdim_upper: self.patterns.pdim_upper(),
            needed: self.patterns.samples(&accuracy),
            excess_risk: self.patterns.uniform_excess_risk(&samples.into(), &accuracy),
            accuracy,
        }
    }
}

/// The ways for each of n lines to pick `sparsity` ≥ 1 of m places. Fewer are the same with a weight of 0.
fn choices(n: u64, m: u64, sparsity: u64) -> Patterns {
    Patterns::constant(Natural::binomial_coefficient(Natural::from(m), sparsity.into()), n)
}

/// For multisketch, each figure is that of the sketch with more parameters, at δ/2.
pub struct Guarantee {
    pub pdim_upper: Natural,
    pub accuracy: Accuracy,
    /// What it would take to reach the accuracy.
    pub needed: Samples,
    /// 2u for the training set. Half of it bounds the gap between any training loss and its expectation.
    pub excess_risk: f64,
}

impl Guarantee {
    /// No two losses in the range differ by more than its width anyway.
    pub fn is_vacuous(&self) -> bool {
        self.excess_risk >= self.accuracy.width()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chosen_positions_multiply_the_patterns_by_their_number() {
        let sizes = Sizes { n: 8, d: 8, m: 4, k: 2, sparsity: 2 };
        let given = Layout::Given { matrix: super::super::pattern::row_means(4, 8, 2), right: None };
        let [fixed, chosen] =
            [given, Layout::Chosen].map(|layout| Class::of_sketch(SketchKind::Ivy, sizes, &layout).patterns);
        assert_eq!(chosen, fixed.times(Patterns::constant(6u8, 8u8)));
        let fixed = Class::of_prolongation(9, 5, 2, 1).patterns;
        assert_eq!(
            Class::of_any_prolongation(9, Some(5), 2, 1).patterns,
            fixed.times(Patterns::constant(10u8, 9u8))
        );
    }
}
