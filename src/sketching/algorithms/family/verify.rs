//! Computes the exact losses of a family's members under its patterns.

use super::instances::{butterfly_weight, indicator, low_members, rotation};
use super::{Construction, Family, Position};
use crate::hooks::Hooks;
use crate::numeric::Rational;
use crate::refusal::{Refusal, Result, message, setting};
use crate::sketching::algorithms::checks::{loss_bounds, surrogate};
use crate::sketching::algorithms::{Algorithm, Cycles, LossProgram, Method};
use crate::sketching::closed_form::Sizes;
use crate::sketching::lra::exact::loss_interval;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// Operations that verifying a family may take: some seconds' worth.
const MOST_WORK: f64 = 3e8;
/// And that trying every pattern on the whole matrices may take.
const MOST_WHOLE_WORK: f64 = 2e7;

type Interval = (Rational, Rational);

/// Why the losses that were computed stand for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// They are those of every member under every pattern.
    #[default]
    Exhaustive,
    /// A member meets only one column of the sketch that varies, and columns m apart are alike.
    ByColumns,
    /// A member's loss depends only on its own weight, and on how many others in its aggregate are 1.
    ByAggregates,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verification {
    /// How many exact losses were computed, and how many were not as constructed.
    pub losses: u64,
    pub violations: u64,
    pub coverage: Coverage,
}

/// Each of these members under each of their patterns.
fn losses(members: usize) -> f64 {
    members as f64 * (members as f64).exp2()
}

impl Family {
    /// Computes exact losses: all of them for a small family, and otherwise enough to stand for all.
    pub fn verify(&self, hooks: &Hooks) -> Result<Verification> {
        if losses(self.count as usize) * self.loss_work(self.sizes()) <= MOST_WHOLE_WORK {
            let members: Vec<Position> = self.members().collect();
            let violations = self.violations(&[&members], Self::whole_loss, hooks)?;
            Ok(Verification {
                losses: losses(members.len()) as u64,
                violations,
                coverage: Coverage::Exhaustive,
            })
        } else if self.construction == Construction::Rotation {
            self.verify_by_aggregates(hooks)
        } else {
            self.verify_by_columns(hooks)
        }
    }

    /// About the operations for one whole loss at these sizes.
    fn loss_work(&self, sizes: Sizes) -> f64 {
        let [n, d, m] = [sizes.n, sizes.d, sizes.m].map(|size| size as f64);
        100.0
            + match (self.program.algorithm, self.program.method) {
                (_, Method::Residual(Cycles { q, pre, post })) => {
                    let (cycles, sweeps) = (q as f64, pre as f64 + post as f64 + 1.0);
                    3.0 * n * n * (m + cycles * sweeps * (1.0 + cycles / 100.0))
                }
                (Algorithm::Butterfly, _) => n * m * (d + n * n.log2()),
                (Algorithm::Fewshot, _) => n * m * (d + n),
                _ => n * m * d,
            }
    }

    fn allow(&self, work: f64) -> Result<()> {
        if work <= MOST_WORK {
            return Ok(());
        }
        let cause =
            format!("verifying these {} instances is past the limit of {MOST_WORK:e} operations", self.count);
        Err(Refusal::limit(cause).with_help(message![setting("size"), " takes fewer"]))
    }

    /// All 2^count patterns are covered by trying each column's members under every pattern of that column. Columns
    /// m apart give the same matrices once rows of zeros are left out, so the first m stand for all.
    fn verify_by_columns(&self, hooks: &Hooks) -> Result<Verification> {
        let Sizes { n, m, .. } = self.sizes();
        let paths = if self.program.algorithm == Algorithm::Butterfly { m * u64::from(n.ilog2()) } else { 0 };
        let each = 100.0 + (self.fixed_columns() as f64).powi(3) + paths as f64;
        let distinct = self.members().take_while(|(_, column)| *column < m + self.fixed_columns());
        let distinct: Vec<Position> = distinct.take((MOST_WORK / each) as usize + 1).collect();
        let columns: Vec<&[Position]> = distinct.chunk_by(|a, b| a.1 == b.1).collect();
        let losses: f64 = columns.iter().map(|column| losses(column.len())).sum();
        self.allow(losses * each)?;
        let violations = self.violations(&columns, Self::trimmed_loss, hooks)?;
        Ok(Verification { losses: losses as u64, violations, coverage: Coverage::ByColumns })
    }

    /// Other aggregates, and points whose weight is 0, never get an error, and so are left out.
    fn verify_by_aggregates(&self, hooks: &Hooks) -> Result<Verification> {
        let most_members = (self.sizes().n.div_ceil(self.sizes().m) - 1).min(self.count);
        let alone = |points: u64| Sizes { n: points, d: points, m: 1, k: 1, sparsity: 1 };
        self.allow(most_members as f64 * self.loss_work(alone(most_members + 1)))?;
        let is_wrong = |case: u64| -> Result<u64> {
            hooks.check()?;
            let (points, is_high) = (case / 2 + 2, case % 2 == 1);
            let weights = indicator(points, 1, |(point, _)| point > 0 || !is_high);
            let instance = rotation(weights, [0, points - 1], &self.idle_diagonal());
            let loss = loss_bounds(&LossProgram { sizes: alone(points), ..self.program }, &instance)?;
            Ok(u64::from(!self.is_as_constructed(&loss, is_high)))
        };
        let violations = (0..2 * most_members).into_par_iter().map(is_wrong).sum::<Result<u64>>()?;
        Ok(Verification { losses: 2 * most_members, violations, coverage: Coverage::ByAggregates })
    }

    fn is_as_constructed(&self, (least, most): &Interval, is_high: bool) -> bool {
        if is_high { *least == self.high_loss() && least == most } else { *most <= self.low_loss() }
    }

    /// Tries the members of each group under every pattern of that group.
    fn violations(
        &self,
        groups: &[&[Position]],
        loss: fn(&Self, Position, &[Position]) -> Result<Interval>,
        hooks: &Hooks,
    ) -> Result<u64> {
        let cases = groups.par_iter().flat_map(|group| {
            (0..1usize << group.len()).into_par_iter().map(move |pattern| (group, pattern))
        });
        let wrong = cases.map(|(group, pattern)| {
            hooks.check()?;
            let low = low_members(group, pattern);
            (0..group.len()).try_fold(0, |wrong, bit| {
                let is_right =
                    self.is_as_constructed(&loss(self, group[bit], &low)?, pattern >> bit & 1 == 1);
                Ok(wrong + u64::from(!is_right))
            })
        });
        wrong.sum()
    }

    fn whole_loss(&self, member: Position, low: &[Position]) -> Result<Interval> {
        loss_bounds(&self.program, &self.instance(member, low))
    }

    /// Rows and columns of zeros in A, and the parts of S that they leave idle, do not change the loss.
    fn trimmed_loss(&self, member: Position, low: &[Position]) -> Result<Interval> {
        let (used, k) =
            (Vec::from_iter(self.matrix_ones(member).iter().map(|(row, _)| *row)), self.sizes().k);
        let ones = match self.program.algorithm {
            Algorithm::Butterfly => self.first_one_of_butterfly(member.1, low).into_iter().collect(),
            _ => self.sketch_ones(low),
        };
        let rows: BTreeSet<u64> =
            ones.iter().filter(|(_, column)| used.contains(column)).map(|(row, _)| *row).collect();
        let rows: Vec<u64> = if rows.is_empty() { vec![0] } else { rows.into_iter().collect() };
        let rank = used.len() as u64;
        let a = indicator(rank, rank, |(i, j)| i == j);
        let s =
            indicator(rows.len() as u64, rank, |(i, j)| ones.contains(&(rows[i as usize], used[j as usize])));
        if self.construction == Construction::Basis {
            let loss = surrogate(&a, &s, k as usize);
            return Ok((loss.clone(), loss));
        }
        loss_interval(&a, &s, k as usize)
    }

    /// An entry of a butterfly is the product of the weights on the one path from its column to its row. Further
    /// ones in that column would add nothing to the row space of SA.
    fn first_one_of_butterfly(&self, column: u64, low: &[Position]) -> Option<Position> {
        let Sizes { n, m, .. } = self.sizes();
        let is_open = |row: u64, layer: u64| {
            let settled = (2 << layer) - 1;
            butterfly_weight(
                low,
                layer,
                (row & settled) | (column & !settled),
                (row ^ column) >> layer & 1 == 1,
            )
        };
        (0..m)
            .find(|&row| (0..u64::from(n.ilog2())).all(|layer| is_open(row, layer)))
            .map(|row| (row, column))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketching::algorithms::{Problem, Side};

    fn sketching(algorithm: Algorithm, [n, d, m, k, sparsity]: [u64; 5]) -> Option<Problem> {
        Problem::sketching(algorithm, Sizes { n, d, m, k, sparsity }, Default::default(), Default::default())
            .ok()
    }

    fn largest(problem: &Problem, below: u32) -> Option<Family> {
        Family::largest(problem, &Rational::from_unsigneds(1, below), u64::MAX)
    }

    fn small_problems() -> Vec<Problem> {
        let mut problems = Vec::new();
        for (n, m) in (1..=5).flat_map(|n| (1..=n.min(3)).map(move |m| (n, m))) {
            for (k, sparsity) in (1..=m).flat_map(|k| [(k, 1), (k, m)]) {
                let algorithms =
                    [Algorithm::Scw, Algorithm::Butterfly, Algorithm::Multisketch, Algorithm::Fewshot];
                problems.extend(
                    algorithms.into_iter().filter_map(|name| sketching(name, [n, 3, m, k, sparsity])),
                );
            }
            for (q, pre, post) in [(1, 0, 0), (2, 1, 1), (3, 1, 0), (2, 0, 2)] {
                problems.push(Problem::multigrid(n, m, 1 + q % m, Cycles { q, pre, post }).unwrap());
            }
        }
        problems
    }

    #[test]
    fn each_family_has_its_count_and_verifies_both_whole_and_in_parts() {
        let (hooks, mut kinds) = (&Hooks::default(), BTreeSet::new());
        for family in small_problems().iter().filter_map(|problem| largest(problem, 100)) {
            assert_eq!(
                Family { count: u64::MAX, ..family }.members().count() as u64,
                family.count,
                "{family:?}"
            );
            let whole = Verification {
                losses: family.count << family.count,
                violations: 0,
                coverage: Coverage::Exhaustive,
            };
            assert_eq!(family.verify(hooks), Ok(whole), "{family:?}");
            let in_parts = match family.construction {
                Construction::Rotation => family.verify_by_aggregates(hooks),
                _ => family.verify_by_columns(hooks),
            };
            assert!(matches!(in_parts, Ok(Verification { losses: 2.., violations: 0, .. })), "{family:?}");
            kinds.insert((
                family.program.algorithm.name(),
                family.construction.to_string(),
                family.program.side == Side::Right,
            ));
        }
        assert!(kinds.len() >= 8, "{kinds:?}");
    }

    #[test]
    fn a_wrong_family_is_caught() {
        let program = sketching(Algorithm::Scw, [5, 4, 2, 2, 2]).unwrap().program(Side::Left);
        let family = Family { program, construction: Construction::Exchange, count: 2 };
        assert_eq!(family.violations(&[&[(0, 2), (0, 2)]], Family::whole_loss, &Hooks::default()), Ok(2));
    }

    #[test]
    fn a_family_applies_only_below_its_margin() {
        let problem = sketching(Algorithm::Scw, [8, 8, 3, 2, 3]).unwrap();
        let count = |below: u32| largest(&problem, below).map(|family| family.count);
        assert_eq!([5, 4, 3, 2].map(count), [Some(12), Some(8), Some(8), None]);
    }
}
