//! A sweep in JSON. docs/guide/sweep.md lists the keys.

use super::{Row, Swept};
use crate::gj::sizes::{Size, order::order};
use crate::gj::sweep::{GridPoint, Measurement};
use crate::jobs::algorithm::MethodKeys;
use crate::jobs::analyze::{AnalysisKeys, ClaimKeys, SampleKeys};
use crate::jobs::prove::AtKeys;
use crate::numeric::Natural;
use crate::numeric::serial::{Named, count};
use crate::refusal::Setting;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Keys<'s> {
    rows: Vec<RowKeys<'s>>,
    fitted: Named<'s, String>,
    dimension: Option<FormulaKeys<'s>>,
    skipped: Vec<SkippedKeys<'s>>,
    theorem: Option<TheoremKeys<'s>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Value<'s> {
    Single(i64),
    Several(&'s [i64]),
}

#[derive(Serialize)]
struct RowKeys<'s> {
    value: Value<'s>,
    sizes: Named<'s, i64>,
    #[serde(flatten)]
    measured: MeasuredKeys,
}

#[derive(Serialize)]
#[serde(untagged)]
enum MeasuredKeys {
    Program {
        #[serde(flatten)]
        analysis: Box<AnalysisKeys>,
        claims: Vec<ClaimKeys>,
        some_run_finished: Option<bool>,
    },
    Algorithm {
        #[serde(flatten)]
        best: Box<MethodKeys>,
        method: &'static str,
        #[serde(serialize_with = "count")]
        fat_upper: Natural,
    },
}

#[derive(Serialize)]
struct FormulaKeys<'s> {
    formula: String,
    claims: [usize; 2],
    verified_on: Vec<Named<'s, i64>>,
}

#[derive(Serialize)]
struct SkippedKeys<'s> {
    sizes: Named<'s, i64>,
    reason: String,
}

#[derive(Serialize)]
struct TheoremKeys<'s> {
    order: String,
    dimension: &'s Size,
    rows: Vec<AtKeys<'s>>,
}

impl Swept {
    fn sizes(&self, point: &GridPoint) -> Named<'_, i64> {
        Named(self.sweep.axes.iter().map(|axis| axis.name.as_str()).zip(point.iter().copied()).collect())
    }

    fn row<'s>(&'s self, Row { point, measurement }: &'s Row) -> RowKeys<'s> {
        let measured = match measurement {
            Measurement::Program { program, summary, claims } => MeasuredKeys::Program {
                analysis: Box::new(AnalysisKeys::new(summary, &self.accuracy)),
                claims: ClaimKeys::of(program, claims),
                some_run_finished: summary.some_run_finished,
            },
            Measurement::Algorithm(bounds) => {
                let mut best = Box::new(MethodKeys::new(bounds.best(), bounds.accuracy()));
                best.analysis.samples.samples = bounds.samples();
                MeasuredKeys::Algorithm {
                    best,
                    method: bounds.best().name(),
                    fat_upper: bounds.best().pdim_upper.clone(),
                }
            }
        };
        let value = if let [only] = point[..] { Value::Single(only) } else { Value::Several(point) };
        RowKeys { value, sizes: self.sizes(point), measured }
    }
}

impl Serialize for Swept {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let sweep = &self.sweep;
        let samples: Vec<Option<SampleKeys>> =
            self.by_theorem.values().map(|numbers| self.theorem.as_ref()?.samples_at(numbers)).collect();
        let rows =
            self.by_theorem.values().zip(&samples).map(|(at, samples)| AtKeys::new(at, samples.as_ref()));
        let theorem = self.theorem.as_ref().map(|proved| &proved.proof.theorem);
        let skipped = sweep.skipped.iter().map(|(point, refusal)| SkippedKeys {
            sizes: self.sizes(point),
            reason: refusal.spelt(Setting::flag),
        });
        let keys = Keys {
            rows: sweep.rows.iter().map(|row| self.row(row)).collect(),
            fitted: Named(sweep.fitted()),
            dimension: sweep.dimension_formula().map(|found| FormulaKeys {
                formula: found.formula,
                claims: found.lines,
                verified_on: found.verified_on.iter().map(|point| self.sizes(point)).collect(),
            }),
            skipped: skipped.collect(),
            theorem: theorem.map(|theorem| TheoremKeys {
                order: order(theorem),
                dimension: &theorem.dimension,
                rows: rows.collect(),
            }),
        };
        keys.serialize(out)
    }
}
