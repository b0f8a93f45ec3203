//! What a result says, how far it can be trusted, and under what. Each format only lays these out.

mod sentence;
mod standing;

pub(crate) use sentence::sentence;
pub use sentence::{Piece, Sentence, code, math};
pub use standing::Standing;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub statement: Sentence,
    pub standing: Standing,
    /// Each completes "provided that …".
    pub hypotheses: Vec<Sentence>,
}

impl Finding {
    pub fn new(standing: Standing, statement: impl Into<Sentence>) -> Self {
        Self { statement: statement.into(), standing, hypotheses: Vec::new() }
    }

    pub fn under(mut self, hypotheses: impl IntoIterator<Item = Sentence>) -> Self {
        self.hypotheses.extend(hypotheses);
        self
    }
}

/// Findings, with each hypothesis stated once and numbered from 1.
pub struct Numbered<'a> {
    pub findings: Vec<(&'a Finding, Vec<usize>)>,
    pub hypotheses: Vec<&'a Sentence>,
}

impl<'a> Numbered<'a> {
    pub fn new(findings: &'a [Finding]) -> Self {
        let mut hypotheses = indexmap::IndexSet::new();
        let mut numbered = |finding: &'a Finding| {
            (finding, finding.hypotheses.iter().map(|given| hypotheses.insert_full(given).0 + 1).collect())
        };
        let findings = findings.iter().map(&mut numbered).collect();
        Self { findings, hypotheses: hypotheses.into_iter().collect() }
    }
}

/// Reads ` under (1), (2)`, or nothing if there are none.
pub fn under(numbers: &[usize]) -> String {
    let numbers: Vec<String> = numbers.iter().map(|number| format!("({number})")).collect();
    if numbers.is_empty() { String::new() } else { format!(" under {}", numbers.join(", ")) }
}

/// A line for each finding, and then one for each hypothesis.
pub fn text(findings: &[Finding]) -> String {
    let Numbered { findings, hypotheses } = Numbered::new(findings);
    let stated = findings.iter().map(|(finding, numbers)| {
        format!("{}, {}{}\n", finding.statement.plain(), finding.standing.name(), under(numbers))
    });
    let given = hypotheses.iter().zip(1..).map(|(given, number)| format!("  ({number}) {}\n", given.plain()));
    stated.chain(given).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_hypothesis_is_stated_once() {
        let [finishes, assumed] = ["every run finishes".into(), sentence![code("x >\u{1b} 0"), " holds"]];
        let findings = [
            Finding::new(Standing::Proved, sentence!["dimension ", math("≤ 3", r"\le 3")])
                .under([assumed.clone()]),
            Finding::new(Standing::Likely, "7 samples do").under([assumed, finishes]),
        ];
        let expected = "dimension ≤ 3, proved under (1)\n7 samples do, likely under (1), (2)\n  \
                        (1) x ><U+001B> 0 holds\n  (2) every run finishes\n";
        assert_eq!(text(&findings), expected);
    }
}
