//! What an analysis proved.

use crate::gj::analysis::Verdict;
use crate::jobs::analyze::{AnalysisKeys, Listed};
use crate::numeric::Natural;
use crate::refusal::Setting;
use crate::report::Report;
use std::fmt;

/// What [`Program::analyze`](super::Program::analyze) proved. It prints as the report of `gjcheck analyze`.
#[derive(Clone, Debug)]
pub struct Bound {
    keys: AnalysisKeys,
    warnings: Vec<String>,
    claims_are_proved: bool,
    report: String,
}

impl Bound {
    pub(super) fn of(listed: &Listed) -> Self {
        Self {
            keys: listed.keys.clone(),
            warnings: listed.warnings().iter().map(|warning| warning.spelt(Setting::plain)).collect(),
            claims_are_proved: listed.analysis.claims.iter().all(|claim| claim.verdict == Verdict::Proved),
            report: listed.text(Setting::plain),
        }
    }

    /// An upper bound on the pseudo-dimension, from the worst single instance: `per_instance.pdim_upper`.
    pub fn dimension(&self) -> u64 {
        // The limits on parameters and on the bits of a degree keep it far below 2^64.
        saturated(&self.keys.per_instance.pdim_upper)
    }

    /// How many samples reach the [accuracy](super::Program::accuracy), in decimal: `per_instance.samples.count`.
    pub fn samples(&self) -> String {
        self.keys.per_instance.samples.samples.count.to_string()
    }

    /// The lines that may tie parameters to inputs. The sample count is false if one does.
    pub fn unchecked_lines(&self) -> Vec<usize> {
        self.keys.samples.unchecked.iter().map(|tie| tie.line).collect()
    }

    /// Reasons to doubt that the bounds are about what was meant, such as a loss outside its range.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How many real numbers are learned.
    pub fn parameters(&self) -> u64 {
        self.keys.parameters
    }

    /// An upper bound on the degree of a predicate in the parameters, in decimal, since it can be huge.
    pub fn predicate_degree(&self) -> String {
        self.keys.predicate_degree.upper.to_string()
    }

    /// An upper bound on the number of distinct predicates, over all paths and instances.
    pub fn predicates(&self) -> u64 {
        saturated(&self.keys.predicates.upper)
    }

    /// Whether the upper bounds meet every `claim` in the program.
    pub fn claims_are_proved(&self) -> bool {
        self.claims_are_proved
    }
}

fn saturated(count: &Natural) -> u64 {
    u64::try_from(count).unwrap_or(u64::MAX)
}

impl fmt::Display for Bound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.report)
    }
}
