//! The bounds that follow from measures counted by hand.

use super::finding::{self, Finding, Sentence, sentence};
use super::guarantees::{self, at_most, counted};
use super::{Report, latex};
use crate::jobs::bound::Bounded;
use crate::refusal::Spelling;

impl Bounded {
    fn findings(&self) -> Vec<Finding> {
        let kind = if self.polynomial { "polynomial" } else { "rational function" };
        let sides =
            if self.one_sided { ", and each test of one asks the same one-sided question" } else { "" };
        let measures = sentence![
            "on each instance, the answer is fixed by the signs of at most ",
            counted(&self.predicates, kind),
            " of degree at most ",
            at_most(&self.degree),
            " in ",
            counted(&self.parameters, "real parameter"),
            sides
        ];
        let finishes: Sentence =
            "every parameter value that may be learned gives an answer on every instance".into();
        let samples =
            guarantees::samples(&self.samples).into_iter().map(|found| found.under([finishes.clone()]));
        let all = [guarantees::dimension(&self.pdim_upper)].into_iter().chain(samples);
        all.map(|finding| finding.under([measures.clone()])).collect()
    }
}

impl Report for Bounded {
    fn text(&self, _spelling: Spelling) -> String {
        format!(
            "{}\nThe bound is from {}.\n",
            finding::text(&self.findings()),
            guarantees::cuts(&self.cuts).plain()
        )
    }

    fn latex(&self) -> Option<String> {
        let reason =
            sentence!["On each instance, those signs are fixed by ", guarantees::cuts(&self.cuts), "."];
        Some(latex::by_cuts("Consider a program with real parameters.", &self.findings(), &reason, ""))
    }
}
