//! What a program returned.

use super::Report;
use super::table::aligned;
use crate::gj::interp::Value;
use crate::io::json::plain;
use crate::jobs::run::{Answer, Number, Returned, Run};
use crate::refusal::Spelling;

impl Report for Run {
    /// One matrix has a line for each row, and many instances a line each.
    fn text(&self, spelling: Spelling) -> String {
        match &self.returned {
            Returned::Once { result: Answer(Value::Matrix(entries)) } => aligned(&entries.map(number)),
            Returned::Once { result } => inline(result),
            Returned::Undecided { undecided, .. } => undecided.spelt(spelling),
            Returned::ForEach { results, failures } => {
                let mut reasons = failures.iter().map(|failure| format!("failed: {}", failure.reason));
                let line = |result: &Option<Answer>| result.as_ref().map(inline).or_else(|| reasons.next());
                results.iter().filter_map(line).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

fn inline(Answer(value): &Answer) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    match value {
        Value::Unset => "null".into(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Scalar(scalar) => number(scalar),
        Value::Matrix(matrix) => {
            list((0..matrix.rows()).map(|row| list(matrix.row(row).iter().map(number).collect())).collect())
        }
    }
}

fn number(number: &Number) -> String {
    match number {
        Number::Enclosed { low, high } => format!("[{low} .. {high}]"),
        _ => plain(&serde_json::to_value(number).unwrap_or_default()),
    }
}
