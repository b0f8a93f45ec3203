//! What the rules of one kind conclude: what is proved, under which hypotheses, and on what trust.

use std::fmt::{self, Display};

const NOT_TIED: &str = "That the evidence is this source unrolled. The checker alone has NOT tied the evidence \
                        to the text, so the claims may be false of it; `gjcheck verify` unrolls it again.";

/// Names one of a conclusion's hypotheses. It is shown as H1, H2 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hypothesis(usize);

impl Display for Hypothesis {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "H{}", self.0 + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    /// One sentence.
    pub statement: String,
    pub under: Vec<Hypothesis>,
}

impl Display for Proved {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<String> = self.under.iter().map(Hypothesis::to_string).collect();
        let under = if names.is_empty() { "no hypothesis".into() } else { names.join(", ") };
        write!(out, "{} [under {under}]", self.statement)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conclusion {
    hypotheses: Vec<String>,
    proved: Vec<Proved>,
    trusted: Vec<String>,
    trusts_unrolling: bool,
    /// The hypotheses that are needed only if some run fails to finish, in ascending order.
    about_failing_runs: Vec<Hypothesis>,
}

impl Conclusion {
    /// A condition on the reader's problem, outside which a statement says nothing.
    pub fn suppose(&mut self, condition: impl Into<String>) -> Hypothesis {
        self.hypotheses.push(condition.into());
        Hypothesis(self.hypotheses.len() - 1)
    }

    /// A condition that is needed only if some run fails to finish, which the evidence has not ruled out.
    pub fn suppose_of_failing_runs(&mut self, condition: impl Into<String>) -> Hypothesis {
        let hypothesis = self.suppose(condition);
        self.about_failing_runs.push(hypothesis);
        hypothesis
    }

    pub fn prove(&mut self, statement: impl Into<String>, under: &[Hypothesis]) {
        self.proved.push(Proved { statement: statement.into(), under: under.to_vec() });
    }

    /// A theorem or a piece of code that the claims rest on, and that was not checked.
    pub fn trust(&mut self, what: impl Into<String>) {
        self.trusted.push(what.into());
    }

    /// A source is printed in full, so a reader could take its `claim` lines for checked.
    pub fn leave_out_claim_lines(&mut self, count: usize) {
        if count > 0 {
            self.trust("The source's own `claim` lines, which are no part of this certificate's claims.");
        }
    }

    /// The evidence was checked, but not that it comes from the certificate's source.
    pub fn trust_unrolling(&mut self) {
        self.trusts_unrolling = true;
    }

    /// For a caller who has unrolled the source and checked that evidence too. `by` is trusted instead.
    pub fn tie_to_source(&mut self, by: impl Into<String>) {
        self.trusts_unrolling = false;
        self.trust(by);
    }

    /// For a caller who knows every line at which a run may fail to finish, and has a sentence for each. The
    /// last hypothesis about such runs lists them. If there are none, no such hypothesis is needed.
    pub fn locate_failing_runs(&mut self, lines: &[String]) {
        let hypotheses = std::mem::take(&mut self.about_failing_runs);
        if lines.is_empty() {
            hypotheses.into_iter().rev().for_each(|needless| self.withdraw(needless));
        } else if let Some(last) = hypotheses.last() {
            self.hypotheses[last.0].extend(lines.iter().map(|line| format!("\n{line}")));
        }
    }

    fn withdraw(&mut self, needless: Hypothesis) {
        self.hypotheses.remove(needless.0);
        for Proved { under, .. } in &mut self.proved {
            under.retain(|hypothesis| *hypothesis != needless);
            under.iter_mut().filter(|later| **later > needless).for_each(|later| later.0 -= 1);
        }
    }

    pub fn trusts_unrolling(&self) -> bool {
        self.trusts_unrolling
    }

    pub fn hypotheses(&self) -> impl Iterator<Item = (Hypothesis, &str)> {
        self.hypotheses.iter().enumerate().map(|(place, condition)| (Hypothesis(place), condition.as_str()))
    }

    pub fn proved(&self) -> &[Proved] {
        &self.proved
    }

    pub fn trusted(&self) -> impl Iterator<Item = &str> {
        self.trusts_unrolling.then_some(NOT_TIED).into_iter().chain(self.trusted.iter().map(String::as_str))
    }
}
