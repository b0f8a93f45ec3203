//! A theorem for all sizes: what it says, why, and its report as text.

mod functions;
pub(super) mod reasons;
pub(super) mod statement;

use super::finding::{self, Sentence};
use super::printable::printable;
use super::{Report, html, latex};
use crate::jobs::prove::Proved;
use crate::refusal::Spelling;
use reasons::Reason;

impl Proved {
    /// The report that leads with the numbers at the given sizes.
    pub(super) fn text_at_its_sizes(&self) -> String {
        let findings = [self.at_given_sizes(), vec![self.for_all_sizes()]].concat();
        self.told([
            format!("{}: {}", self.name(), finding::text(&findings)),
            format!("As the sizes grow, {}.\n", self.headline().plain()),
        ])
    }

    fn name(&self) -> String {
        printable(&self.proof.program.source.name)
    }

    fn told(&self, opening: [String; 2]) -> String {
        let rest = [
            self.cautions().iter().map(|caution| format!("Warning: {caution}.\n")).collect(),
            paragraph(&self.terms()),
            outline(&self.reasons(), 0),
            paragraph(&self.claims()),
        ];
        opening.into_iter().chain(rest).filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

impl Report for Proved {
    fn text(&self, _: Spelling) -> String {
        self.told([
            format!("{}: {}.\n", self.name(), self.headline().plain()),
            finding::text(&self.findings()),
        ])
    }

    fn page(&self, _: Spelling) -> Option<html::Page> {
        Some(html::theorem(self))
    }

    fn latex(&self) -> Option<String> {
        Some(latex::theorem(self))
    }
}

fn paragraph(sentences: &[Sentence]) -> String {
    sentences.iter().map(|sentence| sentence.plain() + "\n").collect()
}

fn outline(reasons: &[Reason], depth: usize) -> String {
    let told = |Reason { statement, details }: &Reason| {
        format!("{}{}\n{}", "  ".repeat(depth), statement.plain(), outline(details, depth + 1))
    };
    reasons.iter().map(told).collect()
}
