//! Findings as a theorem.

use super::document::list;
use super::text::typewriter;
use crate::report::finding::{Finding, Numbered, Piece, Sentence};

pub fn sentence(sentence: &Sentence) -> String {
    let set = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Math { latex, .. } => format!("${latex}$"),
        Piece::Code(text) => typewriter(text),
    };
    sentence.0.iter().map(set).collect()
}

/// The body of a theorem: the hypotheses, and then what is proved under which. The rest is left out.
pub fn statement(findings: &[Finding]) -> String {
    let firm: Vec<Finding> = findings.iter().filter(|finding| finding.standing.is_firm()).cloned().collect();
    let Numbered { findings, hypotheses } = Numbered::new(&firm);
    let given =
        hypotheses.iter().zip(1..).map(|(given, number)| format!("[(H{number})] {}.", sentence(given)));
    let concluded = findings.iter().map(|(finding, numbers)| {
        let labels: Vec<String> = numbers.iter().map(|number| format!("(H{number})")).collect();
        let under = if labels.is_empty() { String::new() } else { format!("Under {}: ", labels.join(", ")) };
        // The braces keep a bracket that starts a statement from being read as a label.
        format!("{{}}{under}{}.", sentence(&finding.statement))
    });
    let opening = if hypotheses.is_empty() { "" } else { "Consider these hypotheses.\n" };
    format!("{opening}{}Then:\n{}", list("itemize", given), list("enumerate", concluded))
}
