//! What a program returned.

use super::Report;
use super::table::aligned;
use crate::gj::interp::Value;
use crate::io::json::plain;
use crate::jobs::run::{Answer, Returned, Run};
use crate::refusal::Spelling;

impl Report for Run {
    /// One matrix has a line for each row, and many instances a line each.
    fn text(&self, _: Spelling) -> String {
        match &self.returned {
            Returned::Once { result: Answer(Value::Matrix(entries)) } => aligned(&entries.map(inline)),
            Returned::Once { result } => inline(result),
            Returned::ForEach { results, failures } => {
                let mut reasons = failures.iter().map(|failure| format!("failed: {}", failure.reason));
                let line = |result: &Option<Answer>| result.as_ref().map(inline).or_else(|| reasons.next());
                results.iter().filter_map(line).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

fn inline(value: &impl serde::Serialize) -> String {
    plain(&serde_json::to_value(value).unwrap_or_default())
}
