//! The cuts of the five algorithms, as formulas in their sizes. docs/reference/algorithms.md derives each.

mod programs;
mod regions;
mod sizes;

pub use programs::{amg, butterfly, fewshot, power, spectral};
pub use regions::{Layout, eigenvalue_sum, inertia, inertia_error, levels_for_scale};
pub use sizes::{Cycles, Projection, Sizes, size_is};

use crate::gj::bounds::{Complexity, Cuts, Patterns};
use crate::numeric::Natural;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClosedForm {
    pub predicates: Natural,
    pub complexity: Complexity,
    /// They fix the answer on any one instance.
    pub cuts: Cuts,
    /// Rows of the sketches whose scale the loss ignores. Each holds a weight, so they are no more than those.
    pub scaled_rows: u64,
}

impl ClosedForm {
    /// Each scaled row is zero, or else can be scaled to meet one linear equation. Either way it loses a parameter.
    pub fn patterns(&self) -> Patterns {
        if self.cuts.is_empty() {
            return Patterns::one();
        }
        let free = self.complexity.parameters.saturating_sub(self.scaled_rows);
        Patterns::of(free, self.cuts.clone()).times(Patterns::constant(2u8, self.scaled_rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::Rational;

    const HEADLINE: Sizes = Sizes { n: 8, d: 8, m: 3, k: 2, sparsity: 1 };

    fn dimension(form: ClosedForm) -> u64 {
        u64::try_from(&form.patterns().pdim_upper()).unwrap()
    }

    #[test]
    fn known_measures() {
        for (form, degree, predicates) in [
            (power(&HEADLINE, 8, Projection::Subsets), 420u32, 511u32),
            (power(&HEADLINE, 8, Projection::Decell), 420, 339),
            (spectral(&HEADLINE), 18, 12),
            (butterfly(&HEADLINE, spectral(&HEADLINE)), 54, 12),
            (fewshot(&HEADLINE), 4, 1),
            (amg(8, 3, 1, 2), 24, 2),
        ] {
            assert_eq!((form.complexity.degree, form.predicates), (degree.into(), predicates.into()));
        }
    }

    #[test]
    fn known_dimensions() {
        let sparse = |sizes: &Sizes| Layout::Sparse { filled_rows: sizes.m };
        let middle = Sizes { n: 64, d: 64, m: 6, k: 3, sparsity: 1 };
        assert_eq!(dimension(eigenvalue_sum(&HEADLINE, sparse(&HEADLINE))), 41);
        assert_eq!(dimension(eigenvalue_sum(&middle, sparse(&middle))), 697);
        assert_eq!(dimension(eigenvalue_sum(&HEADLINE, Layout::TwoSided)), 96);
        let large = Sizes { n: 1024, d: 1024, m: 20, k: 10, sparsity: 1 };
        let levels = levels_for_scale(10, &Rational::from_unsigneds(1u8, 10));
        assert_eq!(levels, 51);
        assert!((16_530..16_600).contains(&dimension(inertia(&large, sparse(&large), &levels))));
    }

    #[test]
    fn a_sketch_with_one_weight_in_each_row_has_only_its_zeros_to_choose() {
        let square = Sizes { n: 3, ..HEADLINE };
        assert_eq!(dimension(eigenvalue_sum(&square, Layout::Sparse { filled_rows: 3 })), 3);
    }

    #[test]
    fn no_count_by_cuts_is_above_the_count_of_signs() {
        for (n, m, k) in [(1, 1, 1), (2, 2, 1), (8, 3, 2), (16, 6, 6), (64, 6, 3), (1024, 20, 10)] {
            let sizes = Sizes { n, d: n, m, k, sparsity: 1 };
            let powers = [Projection::Subsets, Projection::Decell].map(|form| power(&sizes, 8, form));
            for form in powers.into_iter().chain([spectral(&sizes), fewshot(&sizes), amg(n, m, 1, 2)]) {
                assert!(form.patterns().pdim_upper() <= form.complexity.pdim_upper(), "{form:?}");
            }
        }
    }
}
