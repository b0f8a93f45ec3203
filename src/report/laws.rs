//! The report of `oavi laws`.

use super::digits::counted;
use super::finding::{self, Finding, Standing, code, sentence};
use super::polynomial::Variables;
use super::{Report, html};
use crate::jobs::oavi::laws::{Law, Laws};
use crate::refusal::{Spelling, setting};

impl Report for Laws {
    fn text(&self, spelling: Spelling) -> String {
        format!("{}\n{}", finding::text(&self.findings()), self.notes(spelling).join("\n"))
    }

    fn page(&self, spelling: Spelling) -> Option<html::Page> {
        Some(html::laws(self, spelling))
    }
}

/// Every digit, since a law has none to spare.
fn in_full(x: f64) -> String {
    if (1e-3..1e6).contains(&x) { x.to_string() } else { format!("{x:e}") }
}

/// The leading term, and what it equals.
pub(super) fn sides(law: &Law, variables: &Variables) -> [String; 2] {
    let others = law.coefficients[1..].iter().map(|(term, c)| (term, -c));
    [variables.term(&law.coefficients[0].0), variables.sum(others, in_full)]
}

impl Laws {
    pub(super) fn findings(&self) -> Vec<Finding> {
        let variables = Variables::named(&self.names);
        let finding = |law: &Law| {
            let label =
                if law.label.is_empty() { "".into() } else { sentence!["Label ", code(&law.label), ": "] };
            let score =
                if law.score < 1e6 { format!("{:.0}", law.score) } else { format!("{:.1e}", law.score) };
            let equation = code(sides(law, &variables).join(" = "));
            Finding::new(Standing::Measured, sentence![label, equation, format!("   (score {score})")])
        };
        match self.laws.is_empty() {
            true => vec![Finding::new(
                Standing::Measured,
                format!("No law of degree at most {} was found", self.degree),
            )],
            false => self.laws.iter().map(finding).collect(),
        }
    }

    pub(super) fn notes(&self, spelling: Spelling) -> [String; 3] {
        [
            format!(
                "Laws are in the file's own units, and are fitted to its {}. None is proved.",
                counted(self.points, "point")
            ),
            "A score is the mean square with each column shuffled, over the mean square on the points."
                .into(),
            format!(
                "The search took terms up to degree {} ({}) and scores from {} ({}), and can miss a law.",
                self.degree,
                spelling(setting("up_to_degree")),
                self.min_score,
                spelling(setting("min_score"))
            ),
        ]
    }
}
