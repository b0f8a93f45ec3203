//! Findings as the box at the top of a page.

use super::parts::{MOST_LISTED, left_out, line};
use crate::report::finding::{Finding, Numbered, under};
use maud::{Markup, html};

pub fn findings(findings: &[Finding]) -> Markup {
    let Numbered { findings, hypotheses } = Numbered::new(findings);
    html! {
        div.answer {
            @for (finding, numbers) in &findings {
                p { (line(&finding.statement.plain())) " " (finding.standing.badge()) " " (line(&under(numbers))) }
            }
            @if !hypotheses.is_empty() {
                ol.note { @for given in hypotheses.iter().take(MOST_LISTED) { li { (line(&given.plain())) } } }
                (left_out(hypotheses.len(), MOST_LISTED, "hypotheses"))
            }
        }
    }
}
