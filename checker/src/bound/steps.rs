//! The unrolled program as a graph of steps. A run is a walk through it.

use super::evidence::{Comparison, Edge, Step, StepKind};
use super::ids::{EntryId, List, StepId, at};
use super::sets::{Value, Values};
use super::signs::{Fact, Facts, Signs};
use crate::{Checked, wrong};

pub struct Paths<'p> {
    pub steps: &'p List<StepId, Step>,
    pub values: Values,
    /// For each step and each of its outcomes, the step that follows.
    pub next: List<StepId, Vec<Option<StepId>>>,
}

/// A test whose value is listed.
pub struct Test<'p> {
    pub comparison: Comparison,
    /// The entries that it may compare with 0.
    pub members: &'p [EntryId],
}

pub fn link(steps: &List<StepId, Step>, values: Values) -> Checked<Paths<'_>> {
    require!(steps.has(StepId::START), "the steps have no start");
    let mut paths = Paths { steps, values, next: List::default() };
    for (id, step) in steps.iter() {
        at("steps", id, paths.append(id, step))?;
    }
    Ok(paths)
}

impl Paths<'_> {
    /// Rule: every step but the start follows earlier ones, and no outcome leads to two steps.
    fn append(&mut self, id: StepId, step: &Step) -> Checked<()> {
        let is_start = step.kind == StepKind::Start;
        let is_in_place = is_start == (id == StepId::START) && is_start == step.from.is_empty();
        require!(is_in_place, "only the start follows no step");
        for &Edge { step: earlier, outcome } in &step.from {
            let is_open = self.next.has(earlier) && self.next[earlier].get(outcome) == Some(&None);
            require!(is_open, "step {earlier} has no free outcome {outcome}");
            self.next[earlier][outcome] = Some(id);
        }
        let outcomes = self.outcomes(step)?;
        self.values.circuit.meter.hold(2 * outcomes)?;
        self.next.push(vec![None; outcomes]);
        Ok(())
    }

    /// Rule: a split is not counted as a predicate, so its value must be free of parameters.
    fn outcomes(&self, step: &Step) -> Checked<usize> {
        match (step.kind, step.value.map(|value| self.values.all.get(value)).transpose()?) {
            (StepKind::Start | StepKind::Join, None) => Ok(1),
            (StepKind::Answer | StepKind::Excluded, None) => Ok(0),
            (StepKind::Split, Some(Value { members: Some(members), is_free: true })) => Ok(members.len()),
            (StepKind::Test(_), Some(_)) => Ok(2),
            _ => wrong("its value does not fit its kind"),
        }
    }

    /// `None` for any other step, and for a test of a set that is free of parameters and not listed.
    pub fn test(&self, step: StepId) -> Option<Test<'_>> {
        let Step { kind: StepKind::Test(comparison), value: Some(value), .. } = self.steps[step] else {
            return None;
        };
        Some(Test { comparison, members: self.values.all[value].members.as_deref()? })
    }

    /// The signs of an entry's product that agree with `facts`, and at which a test of it has this outcome.
    pub fn signs_giving(
        &self,
        entry: EntryId,
        comparison: Comparison,
        outcome: usize,
        facts: &Facts,
    ) -> Fact {
        let form = &self.values.circuit.forms[entry];
        let signs = Signs::giving(form, comparison, outcome == 1).and(facts.signs(form.product));
        Fact { product: form.product, signs }
    }

    /// Rule: an outcome teaches a fact only if one entry was tested. Of a set, it is not known which member was.
    pub fn lesson(&self, Edge { step, outcome }: Edge, facts: &Facts) -> Option<Fact> {
        let (test, entry) = (self.test(step)?, self.values.as_entry(self.steps[step].value?)?);
        Some(self.signs_giving(entry, test.comparison, outcome, facts))
    }

    /// Each outcome of a step, with the step that it leads to.
    pub fn ways_out(&self, step: StepId) -> impl Iterator<Item = (Edge, Option<StepId>)> {
        self.next[step].iter().enumerate().map(move |(outcome, &next)| (Edge { step, outcome }, next))
    }
}
