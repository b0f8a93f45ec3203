//! What a theorem for all sizes says.

use crate::gj::sizes::Size;
use crate::gj::sizes::notation::{Notation, Plain};
use crate::jobs::prove::Proved;
use crate::report::digits::unrounded;
use crate::report::finding::{Finding, Sentence, Standing, code, math, sentence};
use crate::report::guarantees;
use crate::report::latex::{Typeset, numbers};

/// A formula, as each notation writes it.
pub fn written(write: impl Fn(&dyn Notation) -> String) -> Sentence {
    math(write(&Plain), write(&Typeset))
}

pub fn formula(size: &Size) -> Sentence {
    written(|notation| size.readable(notation).text)
}

/// Reads `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = Sentence>) -> Sentence {
    let items: Vec<Sentence> = items.into_iter().collect();
    let last = items.len().saturating_sub(1);
    items.into_iter().enumerate().fold(Sentence::default(), |list, (at, item)| match at {
        0 => item,
        _ => sentence![list, if at == last { " and " } else { ", " }, item],
    })
}

fn letter(name: &str) -> Sentence {
    written(|notation| notation.name(name))
}

impl Proved {
    /// The order of growth, and the same with a letter for the count of parameters where that is shorter.
    pub(in crate::report) fn headline(&self) -> Sentence {
        let theorem = &self.proof.theorem;
        let growth = theorem.growth();
        let order = sentence!["the pseudo-dimension is ", written(|notation| growth.written(notation))];
        let is_free = |name: &&str| {
            self.proof
                .program
                .globals
                .iter()
                .all(|global| global.name != *name || !theorem.letters.contains(&global.name))
        };
        match ["W", "N", "P"]
            .into_iter()
            .find(is_free)
            .filter(|name| growth.in_terms_of(name, &Plain).is_some())
        {
            Some(name) => sentence![
                order,
                ", which is ",
                written(|notation| growth.in_terms_of(name, notation).unwrap_or_default()),
                " for its ",
                letter(name),
                " parameters"
            ],
            None => order,
        }
    }

    /// What the source itself assumes.
    pub(in crate::report) fn assumed(&self) -> Vec<Sentence> {
        guarantees::assumptions(&self.restrictions(), &self.proof.program.assumptions)
    }

    pub(in crate::report) fn for_all_sizes(&self) -> Finding {
        let theorem = &self.proof.theorem;
        let scope = match &theorem.letters[..] {
            [] => Sentence::default(),
            letters => sentence!["for all ", listed(letters.iter().map(|name| letter(name))), ": "],
        };
        let bound =
            sentence![scope, "pseudo-dimension ", math("≤", r"\le"), " ", formula(&theorem.dimension)];
        Finding::new(Standing::Proved, bound).under(self.assumed())
    }

    /// Reads `at n = 3 and k = 2: `, or nothing if there are no letters.
    fn at_these_sizes(&self) -> Sentence {
        let (letters, sizes) = (&self.proof.theorem.letters, &self.proof.at.sizes);
        let each = letters.iter().filter_map(|name| {
            let value = sizes.get(name)?;
            Some(written(|notation| format!("{} = {value}", notation.name(name))))
        });
        if letters.is_empty() { Sentence::default() } else { sentence!["at ", listed(each), ": "] }
    }

    /// The dimension and the sample counts at the sizes that were asked for.
    pub(in crate::report) fn at_given_sizes(&self) -> Vec<Finding> {
        let samples = self.samples.as_ref().map(|keys| &keys.samples);
        let mut findings =
            guarantees::of_program(&self.proof.at.pdim_upper, samples, &self.assumed(), &self.proof.hazards);
        let mut scope = self.at_these_sizes();
        for finding in &mut findings {
            let later = if scope.0.is_empty() { Sentence::default() } else { "at those sizes, ".into() };
            finding.statement = sentence![std::mem::replace(&mut scope, later), finding.statement.clone()];
        }
        findings
    }

    pub(in crate::report) fn findings(&self) -> Vec<Finding> {
        [self.for_all_sizes()].into_iter().chain(self.at_given_sizes()).collect()
    }

    /// Reasons to think that a hypothesis of the findings fails. They hold no text of the user's.
    pub(in crate::report) fn cautions(&self) -> Vec<String> {
        self.loss_outside_range.iter().map(|remark| remark.reason.to_string()).collect()
    }

    /// How the formulas are to be read.
    pub(in crate::report) fn terms(&self) -> Vec<Sentence> {
        let fixed = self.proof.fixed.iter().map(|(name, value)| {
            sentence![
                code(name),
                " ",
                math(format!("= {}", unrounded(value)), format!("{{}}= {}", numbers::exact(value)))
            ]
        });
        let mut terms = vec!["The bounds are for runs that end without an error.".into()];
        if !self.proof.fixed.is_empty() {
            terms.push(sentence!["They are for ", listed(fixed), "."]);
        }
        terms.push(super::functions::basis(&self.proof.theorem));
        if !self.proof.theorem.letters.is_empty() {
            terms.push("In a formula, read a size or a logarithm that is 0 as 1.".into());
        }
        if formula(&self.proof.theorem.dimension).plain().contains(", ≤") {
            let [name, sum] = [math("C(a, ≤b)", r"\binom{a}{\le b}"), math("C(a, j)", r"\binom{a}{j}")];
            terms.push(sentence![name, " is the sum of ", sum, " over ", math("j ≤ b", r"j \le b"), "."]);
        }
        terms
    }

    pub(in crate::report) fn claims(&self) -> Vec<Sentence> {
        let told = self.proof.theorem.claims.iter().map(|claim| {
            let verdict = match claim.is_proved {
                true => "proved for all sizes from 1 on",
                false => "not shown for all sizes",
            };
            let claimed = code(format!("{} <= {}", claim.measure.name(), claim.bound));
            sentence![format!("The claim on line {}, ", claim.line), claimed, ", is ", verdict, "."]
        });
        told.collect()
    }
}
