//! No run leaves the graph of steps.

use super::evidence::Edge;
use super::ids::{List, ProductId, StepId};
use super::signs::Facts;
use super::steps::{Paths, Test};
use crate::{Checked, Meter};
use std::collections::HashMap;
use std::rc::Rc;

const WORDS_PER_FACT: f64 = 3.0;

/// For each step that is still to come, what every path to it so far has learned.
struct Arriving<'m> {
    facts: List<StepId, Option<Rc<Facts>>>,
    meter: &'m Meter,
}

impl Arriving<'_> {
    fn take(&mut self, step: StepId) -> Checked<Option<Rc<Facts>>> {
        let facts = self.facts[step].take();
        self.meter.hold(-WORDS_PER_FACT * facts.as_ref().map_or(0, |facts| facts.len()) as f64)?;
        Ok(facts)
    }

    fn add(&mut self, step: StepId, mut facts: Rc<Facts>) -> Checked<()> {
        if let Some(earlier) = self.take(step)?.filter(|earlier| !Rc::ptr_eq(earlier, &facts)) {
            self.meter.spend(8 * earlier.len())?;
            facts = Rc::new(earlier.either(&facts));
        }
        self.meter.hold(WORDS_PER_FACT * facts.len() as f64)?;
        self.facts[step] = Some(facts);
        Ok(())
    }
}

impl Paths<'_> {
    /// Rule: an outcome that leads nowhere contradicts what every path to it has learned.
    pub fn none_is_missed(&self) -> Checked<()> {
        let (meter, last_needs) = (&self.values.circuit.meter, self.last_needs()?);
        let mut arriving = Arriving { facts: self.steps.each(None), meter };
        for (step, _) in self.steps.iter() {
            let facts = arriving.take(step)?.unwrap_or_default();
            let is_needed = |product: ProductId| last_needs.get(&product).is_some_and(|&last| last > step);
            for (edge, next) in self.ways_out(step) {
                match (next, self.lesson(edge, &facts).filter(|fact| is_needed(fact.product))) {
                    (None, _) => require!(
                        self.is_impossible(edge, &facts),
                        "steps[{step}]: a path is missed after outcome {}",
                        edge.outcome
                    ),
                    (Some(next), None) => arriving.add(next, facts.clone())?,
                    (Some(next), Some(fact)) => {
                        meter.spend(8 * facts.len())?;
                        arriving.add(next, Rc::new(facts.about(is_needed).with(fact)))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the step is a test, and no member has a sign left that gives this outcome.
    fn is_impossible(&self, edge: Edge, facts: &Facts) -> bool {
        self.test(edge.step).is_some_and(|Test { comparison, members }| {
            members
                .iter()
                .all(|&member| self.signs_giving(member, comparison, edge.outcome, facts).signs.is_empty())
        })
    }

    /// For each product, the last step at which its sign must rule an outcome out. No fact is kept longer.
    fn last_needs(&self) -> Checked<HashMap<ProductId, StepId>> {
        let (circuit, mut last) = (&self.values.circuit, HashMap::new());
        for (step, _) in self.next.iter().filter(|(_, outcomes)| outcomes.contains(&None)) {
            let members = self.test(step).map_or(&[][..], |test| test.members);
            circuit.meter.spend(32 * members.len())?;
            last.extend(members.iter().map(|&member| (circuit.forms[member].product, step)));
        }
        Ok(last)
    }
}
