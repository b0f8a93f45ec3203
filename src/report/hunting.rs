//! What a hunt found, as JSON and as text.

use super::digits::rounded;
use super::printable::shell_word;
use crate::gj::interp::SizedProgram;
use crate::hunt::{Finding, Instance, STATEMENTS, Statement};
use crate::io::json::{exact, plain};
use crate::numeric::Rational;
use malachite::base::num::logic::traits::SignificantBits;
use malachite::base::rounding_modes::RoundingMode;
use serde_json::{Value, json};

/// An exact number that is longer than this is rounded for a person.
const LONGEST_EXACT_BITS: u64 = 48;

pub struct Hunted {
    id: String,
    /// The built-in statement, unless it is a user's program.
    statement: Option<&'static Statement>,
    assumptions: Vec<String>,
    /// The command that ends at the same case.
    replay: String,
    pub finding: Finding,
}

impl Hunted {
    pub fn built_in(statement: &'static Statement, finding: Finding, seed: u64) -> Self {
        let replay = format!("gjcheck hunt {} --seed {seed} --cases {}", statement.id, finding.cases);
        Self { id: statement.id.into(), statement: Some(statement), assumptions: Vec::new(), replay, finding }
    }

    pub fn lemma(
        program: &SizedProgram,
        settings: &[(String, Rational)],
        finding: Finding,
        seed: u64,
    ) -> Self {
        let id = program.program.source.name.clone();
        let file = shell_word(&id);
        let settings: String =
            settings.iter().map(|(name, value)| format!(" --set {name}={value}")).collect();
        let replay = format!("gjcheck hunt {file}{settings} --seed {seed} --cases {}", finding.cases);
        Self { id, statement: None, assumptions: program.program.assumptions.clone(), replay, finding }
    }

    fn json(&self) -> Value {
        let (finding, violation) = (&self.finding, self.finding.violation.as_ref());
        let closest = finding.closest.as_ref().map(|(sides, instance)| {
            json!({ "left": exact(&sides.left), "right": exact(&sides.right), "slack": sides.slack().0, "case": instance })
        });
        json!({
            "id": self.id,
            "cases": finding.cases,
            "violated": violation.is_some(),
            "counterexample": violation.map(|violation| &violation.counterexample),
            "reason": violation.map(|violation| &violation.reason),
            "replay": violation.map(|_| &self.replay),
            "divisions_by_zero": finding.divisions_by_zero,
            "broken_assumptions": finding.broken_assumptions,
            "past_limit": finding.past_limit,
            "equalities": finding.equalities,
            "closest": closest,
            "assumptions": self.assumptions,
        })
    }

    fn text(&self) -> String {
        let Self { id, finding, .. } = self;
        let mut lines = vec![match (&finding.violation, finding.judged()) {
            (Some(_), _) => format!("{id}: VIOLATED, at case {}", finding.cases),
            (None, 0) if finding.cases == 0 => {
                format!("{id}: undecided, as no case ended in time; raise --seconds")
            }
            (None, 0) => {
                format!("{id}: undecided, as none of {} cases gave an answer; raise --cases", finding.cases)
            }
            (None, judged) => format!("{id}: no violation in {judged} cases"),
        }];
        lines.extend(self.statement.map(|statement| format!("statement: {}", statement.says)));
        lines.extend(self.assumptions.iter().map(|assumption| format!("assuming: {assumption}")));
        let apart = [
            (finding.divisions_by_zero, "divided by zero"),
            (finding.broken_assumptions, "broke an assumption"),
            (finding.past_limit, "passed a limit"),
        ];
        let apart: Vec<String> = apart
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}"))
            .collect();
        lines.extend((!apart.is_empty()).then(|| format!("counted apart: {}", apart.join(", "))));
        lines.extend(
            finding.limit.iter().flat_map(|message| message.lines().next()).map(|limit| format!("  {limit}")),
        );
        if let Some(violation) = &finding.violation {
            lines.extend([format!("but {}, at", violation.reason), instance_text(&violation.counterexample)]);
            if self.statement.is_none() {
                lines.push(format!("as --values: {}", Value::from(violation.counterexample.clone())));
            }
            lines.push(format!("replay: {}", self.replay));
        } else {
            lines.extend(self.tightness());
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n").replace('\n', "\n  ")
    }

    fn tightness(&self) -> Vec<String> {
        let (mut lines, equalities) = (Vec::new(), self.finding.equalities);
        if let Some((sides, instance)) = &self.finding.closest {
            let [left, right] = self
                .statement
                .and_then(|statement| statement.sides)
                .unwrap_or(["the left side", "the right"]);
            let (low, high, slack) = (number(&sides.left), number(&sides.right), sides.slack().0);
            let slack = if slack > 0.0 && slack < 1e-3 {
                format!("{slack:.1e}")
            } else {
                format!("{:.1}%", 100.0 * slack)
            };
            lines.push(format!("closest: {left} is {low} and {right} is {high}, a slack of {slack}"));
            lines.extend(self.statement.is_none().then(|| instance_text(instance)));
        }
        lines.extend((equalities > 0).then(|| format!("the two sides were equal in {equalities} cases")));
        lines
    }
}

fn number(x: &Rational) -> String {
    if x.significant_bits() <= LONGEST_EXACT_BITS {
        return x.to_string();
    }
    format!("about {}", rounded(x, 6, RoundingMode::Nearest))
}

/// An indented line for each value, and more for a program's text.
fn instance_text(instance: &Instance) -> String {
    let line = |(name, value): (&String, &Value)| match value.as_str() {
        Some(text) if text.contains('\n') => {
            format!("  {name}:\n    {}", text.trim_end().replace('\n', "\n    "))
        }
        _ => format!("  {name} = {}", plain(value)),
    };
    instance.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn json(hunted: &[Hunted]) -> Value {
    json!({ "statements": hunted.iter().map(Hunted::json).collect::<Value>() })
}

pub fn text(hunted: &[Hunted]) -> String {
    let count = |is: fn(&Finding) -> bool| hunted.iter().filter(|one| is(&one.finding)).count();
    let answer = match (count(|finding| finding.violation.is_some()), count(|finding| finding.judged() == 0))
    {
        (0, 0) => "Nothing is violated. That is evidence, not proof.".to_string(),
        (0, untried) => format!("Undecided: {untried} of {} could not be tried.", hunted.len()),
        (violated, _) => format!("Violated: {violated} of {}.", hunted.len()),
    };
    hunted.iter().fold(answer, |text, one| text + "\n\n" + &one.text())
}

pub fn list_json() -> Value {
    let entry = |statement: &Statement| json!({ "id": statement.id, "true": statement.is_true, "says": statement.says });
    json!({ "statements": STATEMENTS.iter().map(entry).collect::<Value>() })
}

pub fn list_text() -> String {
    let list = |is_true: bool| -> String {
        let chosen = STATEMENTS.iter().filter(|statement| statement.is_true == is_true);
        chosen.map(|statement| format!("  {:22}{}\n", statement.id, statement.says)).collect()
    };
    format!("True, and tried by default:\n{}\nFalse as they stand:\n{}", list(true), list(false))
}
