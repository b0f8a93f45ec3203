//! What a hunt found, in words.

use super::Report;
use super::digits::rounded;
use super::printable::printable;
use crate::hunt::Instance;
use crate::io::json::plain;
use crate::jobs::hunt::{Catalogue, Closest, Hunt, Hunted};
use crate::numeric::Rational;
use crate::refusal::{Spelling, setting};
use malachite::base::num::logic::traits::SignificantBits;
use malachite::base::rounding_modes::RoundingMode;
use serde_json::Value;

/// An exact number that is longer than this is rounded for a person.
const LONGEST_EXACT_BITS: u64 = 48;

impl Report for Hunt {
    fn text(&self, spelling: Spelling) -> String {
        let (all, count) =
            (self.statements.len(), |is: fn(&&Hunted) -> bool| self.statements.iter().filter(is).count());
        let answer = match (count(|hunted| hunted.violated), count(|hunted| hunted.judged == 0)) {
            (0, 0) => "Nothing is violated. That is evidence, not proof.".to_string(),
            (0, untried) => format!("Undecided: {untried} of {all} could not be tried."),
            (violated, _) => format!("Violated: {violated} of {all}."),
        };
        self.statements.iter().fold(answer, |text, hunted| text + "\n\n" + &section(hunted, spelling))
    }
}

fn heading(hunted: &Hunted, spelling: Spelling) -> String {
    let (id, cases, raise) = (printable(&hunted.id), hunted.cases, |name| spelling(setting(name)));
    match hunted.judged {
        _ if hunted.violated => format!("{id}: VIOLATED, at case {cases}"),
        0 if cases == 0 => format!("{id}: undecided, as no case ended in time; raise {}", raise("seconds")),
        0 => format!("{id}: undecided, as none of {cases} cases gave an answer; raise {}", raise("cases")),
        judged => format!("{id}: no violation in {judged} cases"),
    }
}

fn section(hunted: &Hunted, spelling: Spelling) -> String {
    let mut lines = vec![heading(hunted, spelling)];
    lines.extend(hunted.statement.map(|statement| format!("statement: {}", statement.says)));
    lines.extend(hunted.assumptions.iter().map(|assumption| format!("assuming: {}", printable(assumption))));
    let apart = [
        (hunted.divisions_by_zero, "divided by zero"),
        (hunted.outside_domain, "left a function's domain"),
        (hunted.undecided, "stayed undecided"),
        (hunted.broken_assumptions, "broke an assumption"),
        (hunted.past_limit, "passed a limit"),
    ];
    let apart: Vec<String> =
        apart.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
    lines.extend((!apart.is_empty()).then(|| format!("counted apart: {}", apart.join(", "))));
    let limit = hunted.limit.as_ref().map(|limit| limit.spelt(spelling)).unwrap_or_default();
    lines.extend(limit.lines().next().map(|limit| format!("  {}", printable(limit))));
    if let (Some(reason), Some(instance), Some(replay)) =
        (&hunted.reason, &hunted.counterexample, &hunted.replay)
    {
        lines.extend([format!("but {reason}, at"), instance_text(instance)]);
        if hunted.statement.is_none() {
            lines.push(format!("as {}: {}", spelling(setting("values")), Value::from(instance.clone())));
        }
        lines.push(format!("replay: {}", printable(replay)));
    } else {
        lines.extend(tightness(hunted));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n").replace('\n', "\n  ")
}

fn tightness(hunted: &Hunted) -> Vec<String> {
    let (mut lines, equalities) = (Vec::new(), hunted.equalities);
    if let Some(Closest { left: low, right: high, slack, case }) = &hunted.closest {
        let [left, right] =
            hunted.statement.and_then(|statement| statement.sides).unwrap_or(["the left side", "the right"]);
        let slack = if *slack > 0.0 && *slack < 1e-3 {
            format!("{slack:.1e}")
        } else {
            format!("{:.1}%", 100.0 * slack)
        };
        lines.push(format!(
            "closest: {left} is {} and {right} is {}, a slack of {slack}",
            number(low),
            number(high)
        ));
        lines.extend(hunted.statement.is_none().then(|| instance_text(case)));
    }
    lines.extend((equalities > 0).then(|| format!("the two sides were equal in {equalities} cases")));
    lines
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

impl Report for Catalogue {
    fn text(&self, _: Spelling) -> String {
        let list = |is_true: bool| -> String {
            let chosen = self.statements.iter().filter(|statement| statement.is_true == is_true);
            chosen.map(|statement| format!("  {:22}{}\n", statement.id, statement.says)).collect()
        };
        format!("True, and tried by default:\n{}\nFalse as they stand:\n{}", list(true), list(false))
    }
}
