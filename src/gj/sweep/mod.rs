//! The measures and bounds of a program or an algorithm, over a grid of sizes.

mod fit;
mod formula;

pub use formula::DimensionFormula;

use crate::gj::analysis::{JudgedClaim, Summary, Verdict};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Measure;
use crate::numeric::Natural;
use crate::refusal::{Refusal, Result};
use crate::sketching::algorithms::Bounds;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub name: String,
    pub values: RangeInclusive<i64>,
}

/// A value for each axis.
pub type Size = Vec<i64>;

pub enum Finding {
    Program { program: Box<SizedProgram>, summary: Box<Summary>, claims: Vec<JudgedClaim> },
    Algorithm(Box<Bounds>),
}

pub struct Row {
    pub size: Size,
    pub finding: Finding,
}

pub struct Sweep {
    pub axes: Vec<Axis>,
    /// There is at least one.
    pub rows: Vec<Row>,
    /// Sizes that are impossible, or past a limit.
    pub skipped: Vec<(Size, Refusal)>,
}

impl Row {
    /// For an algorithm, that of its best method.
    pub fn summary(&self) -> &Summary {
        match &self.finding {
            Finding::Program { summary, .. } => summary,
            Finding::Algorithm(bounds) => &bounds.best().summary,
        }
    }

    /// No point was found that meets the program's assumptions.
    pub fn may_be_empty(&self) -> bool {
        let summary = self.summary();
        summary.some_run_finished == Some(false)
            && !summary.assumptions.is_empty()
            && matches!(self.finding, Finding::Program { .. })
    }

    pub fn claims(&self) -> &[JudgedClaim] {
        if let Finding::Program { claims, .. } = &self.finding { claims } else { &[] }
    }
}

/// Reads `n = 3, k = 2`.
pub fn describe(axes: &[Axis], size: &[i64]) -> String {
    axes.iter()
        .zip(size)
        .map(|(axis, value)| format!("{} = {value}", axis.name))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Every combination of values, with the last axis changing fastest. `only` may name those of an axis's
/// values that are possible.
pub fn grid(axes: &[Axis], most: u64, only: impl Fn(&Axis) -> Option<Vec<i64>>) -> Result<Vec<Size>> {
    axes.iter().try_fold(vec![Vec::new()], |sizes: Vec<Size>, axis| {
        let values = only(axis).unwrap_or_else(|| axis.values.clone().take(most as usize + 1).collect());
        if sizes.len().saturating_mul(values.len()) as u64 > most {
            return Err(Refusal::limit(format!(
                "--vary gives more sizes than the limit of {most}; --max-sizes raises it"
            )));
        }
        Ok(sizes.iter().flat_map(|size| values.iter().map(|&value| [&size[..], &[value]].concat())).collect())
    })
}

impl Sweep {
    /// An impossible size is an error on one axis, and is left out of a grid of several, where sizes such as
    /// k ≤ n rule each other out. Once a size is past a limit, those that are nowhere smaller are not tried.
    pub fn run(
        axes: Vec<Axis>,
        sizes: Vec<Size>,
        mut measure: impl FnMut(&[i64]) -> Result<Finding>,
    ) -> Result<Self> {
        let (mut rows, mut skipped, mut too_large) = (Vec::new(), Vec::new(), Vec::<Size>::new());
        for size in sizes {
            if let Some(smaller) =
                too_large.iter().find(|smaller| smaller.iter().zip(&size).all(|(a, b)| a <= b))
            {
                skipped.push((
                    size,
                    Refusal::limit(format!("not tried, as {} is past a limit", describe(&axes, smaller))),
                ));
                continue;
            }
            match measure(&size) {
                Ok(finding) => rows.push(Row { size, finding }),
                Err(error) if error.is_input() && axes.len() == 1 => {
                    return Err(located(&axes, &size, &error));
                }
                Err(error) => {
                    too_large.extend(error.is_limit().then(|| size.clone()));
                    skipped.push((size, error));
                }
            }
        }
        match skipped.first() {
            _ if !rows.is_empty() => Ok(Self { axes, rows, skipped }),
            Some((size, error)) => Err(located(&axes, size, error)),
            None => Err(Refusal::input("--vary holds no possible size")),
        }
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.rows.iter().flat_map(Row::claims).any(|claim| claim.verdict == verdict)
    }

    pub fn reached_a_limit(&self) -> bool {
        self.skipped.iter().any(|(_, error)| error.is_limit())
    }

    /// For each proven count that a polynomial in the sizes matches, its name and that polynomial as .gj
    /// text. It says nothing of other sizes.
    pub fn fitted(&self) -> Vec<(&'static str, String)> {
        let names: Vec<&str> = self.axes.iter().map(|axis| axis.name.as_str()).collect();
        let fit = |name: &'static str, count: &dyn Fn(&Summary) -> Natural| {
            let points: Vec<_> = self.rows.iter().map(|row| (&row.size[..], count(row.summary()))).collect();
            Some((name, fit::polynomial(&names, &points)?))
        };
        let measures = Measure::ALL
            .map(|measure| fit(measure.name(), &|summary| summary.measure(measure).upper.0.clone()));
        let parameters = fit("parameters", &|summary| summary.parameters.into());
        let polynomials = fit("polynomials", &|summary| summary.polynomials.clone());
        [parameters].into_iter().chain(measures).chain([polynomials]).flatten().collect()
    }
}

fn located(axes: &[Axis], size: &[i64], error: &Refusal) -> Refusal {
    error.clone().during(format!("at {}", describe(axes, size)))
}
