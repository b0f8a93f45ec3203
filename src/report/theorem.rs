//! A theorem for all sizes, in words.

use super::Report;
use crate::gj::sizes::{CountedTest, Round};
use crate::jobs::prove::Proved;
use crate::refusal::Spelling;

impl Report for Proved {
    fn text(&self, _: Spelling) -> String {
        let (theorem, at) = (&self.proof.theorem, &self.proof.at);
        let sizes: Vec<String> = at.sizes.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let summary = format!(
            "The pseudo-dimension is {}. Reading a size of 0 as 1, it is at most\n  {}\nAt {} it is at most {}.\n",
            self.order,
            theorem.dimension,
            sizes.join(", "),
            at.pdim_upper
        );
        summary + &theorem.rounds.iter().map(round).collect::<String>()
    }
}

fn round(round: &Round) -> String {
    format!(
        "Rounds from line {}: {}\n{}",
        round.line,
        round.count,
        round.tests.iter().map(test).collect::<String>()
    )
}

fn test(test: &CountedTest) -> String {
    let CountedTest { quote, predicate_degree, predicates, .. } = test;
    let cut =
        test.cut.iter().map(|value| format!("    {}: {} ({:?})\n", value.quote.text, value.cost, value.rule));
    format!(
        "  line {}, {}: degree {predicate_degree}, predicates {predicates}\n{}",
        quote.line,
        quote.text,
        cut.collect::<String>()
    )
}
