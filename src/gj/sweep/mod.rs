//! The measures and bounds of a program or an algorithm, over a grid of sizes.

mod axis;
mod fit;
mod formula;

pub use axis::{Axis, GridPoint, describe, grid};
pub use formula::DimensionFormula;

use crate::gj::analysis::{JudgedClaim, Summary, Verdict};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Measure;
use crate::numeric::Natural;
use crate::refusal::{Kind, Refusal, Result, message, setting};

/// `A` is what is found of one of the five algorithms.
pub enum Measurement<A> {
    Program { program: Box<SizedProgram>, summary: Box<Summary>, claims: Vec<JudgedClaim> },
    Algorithm(Box<A>),
}

pub struct Row<A> {
    pub point: GridPoint,
    pub measurement: Measurement<A>,
}

pub struct Sweep<A> {
    pub axes: Vec<Axis>,
    pub rows: Vec<Row<A>>,
    /// Sizes that are impossible, or past a limit.
    pub skipped: Vec<(GridPoint, Refusal)>,
}

impl<A: AsRef<Summary>> Row<A> {
    /// For an algorithm, that of its best method.
    pub fn summary(&self) -> &Summary {
        match &self.measurement {
            Measurement::Program { summary, .. } => summary,
            Measurement::Algorithm(bounds) => (**bounds).as_ref(),
        }
    }

    /// No point was found that meets the program's assumptions.
    pub fn may_be_empty(&self) -> bool {
        let summary = self.summary();
        summary.some_run_finished == Some(false)
            && !summary.assumptions.is_empty()
            && matches!(self.measurement, Measurement::Program { .. })
    }

    pub fn claims(&self) -> &[JudgedClaim] {
        if let Measurement::Program { claims, .. } = &self.measurement { claims } else { &[] }
    }
}

impl<A: AsRef<Summary>> Sweep<A> {
    /// An impossible size is an error on one axis, and is left out of a grid of several, where sizes such as
    /// k ≤ n rule each other out. Once a size is past a limit, those that are nowhere smaller are not tried.
    pub fn run(
        axes: Vec<Axis>,
        sizes: Vec<GridPoint>,
        mut measure: impl FnMut(&[i64]) -> Result<Measurement<A>>,
    ) -> Result<Self> {
        let (mut rows, mut skipped, mut too_large) = (Vec::new(), Vec::new(), Vec::<GridPoint>::new());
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
                Ok(measurement) => rows.push(Row { point: size, measurement }),
                Err(error) if error.kind() == Kind::Cancelled => return Err(error),
                Err(error) if error.is_input() && axes.len() == 1 => {
                    return Err(located(&axes, &size, &error));
                }
                Err(error) => {
                    too_large.extend(error.is_limit().then(|| size.clone()));
                    skipped.push((size, error));
                }
            }
        }
        Ok(Self { axes, rows, skipped })
    }

    /// Why a sweep has no row.
    pub fn first_refusal(&self) -> Refusal {
        match self.skipped.first() {
            Some((size, error)) => located(&self.axes, size, error),
            None => Refusal::input(message![setting("vary"), " holds no possible size"]),
        }
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.rows.iter().flat_map(Row::claims).any(|claim| claim.verdict == verdict)
    }

    pub fn past_a_limit(&self) -> impl Iterator<Item = &GridPoint> {
        self.skipped.iter().filter(|(_, error)| error.is_limit()).map(|(point, _)| point)
    }

    /// For each proven count that a polynomial in the sizes matches, its name and that polynomial as .gj
    /// text. It says nothing of other sizes.
    pub fn fitted(&self) -> Vec<(&'static str, String)> {
        let names: Vec<&str> = self.axes.iter().map(|axis| axis.name.as_str()).collect();
        let fit = |name: &'static str, count: &dyn Fn(&Summary) -> Natural| {
            let points: Vec<_> = self.rows.iter().map(|row| (&row.point[..], count(row.summary()))).collect();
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
