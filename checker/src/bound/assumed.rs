//! The tests inside an `assume` are not counted, so they must not affect the answer.

use super::evidence::{Edge, Set, Step, StepKind};
use super::ids::{List, StepId};
use super::steps::Paths;
use crate::Checked;

/// The first place from some step on at which it matters how a run got there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meeting {
    /// A step that is counted or that answers.
    Step(StepId),
    /// One way into a join that chooses a value which a counted step needs.
    Choice(Edge),
}

impl Paths<'_> {
    /// Rule: all outcomes of an uncounted step that go on to an answer meet again before anything is counted
    /// or chosen.
    pub fn assumptions_rejoin(&self, sets: &[Set]) -> Checked<()> {
        let decides = self.deciding_joins(sets)?;
        // It stays `None` for a step from which no run goes on to be counted or to answer.
        let mut meeting: List<StepId, Option<Meeting>> = self.steps.each(None);
        for (id, step) in self.steps.iter().rev() {
            if step.kind == StepKind::Answer || step.counted_value().is_some() {
                meeting[id] = Some(Meeting::Step(id));
                continue;
            }
            let meeting_after = |(edge, next): (Edge, Option<StepId>)| {
                let next = next?;
                meeting[next].map(|later| if decides[next] { Meeting::Choice(edge) } else { later })
            };
            let mut onward = self.ways_out(id).filter_map(meeting_after);
            let first = onward.next();
            let rejoins = onward.all(|other| Some(other) == first);
            drop(onward);
            require!(rejoins, "steps[{id}]: an uncounted test affects the answer");
            meeting[id] = first;
        }
        Ok(())
    }

    /// For each step, whether a counted step's value rests on a choice that is made there.
    fn deciding_joins(&self, sets: &[Set]) -> Checked<List<StepId, bool>> {
        let (mut is_needed, mut decides) = (self.values.all.each(false), self.steps.each(false));
        for value in self.steps.items().iter().filter_map(Step::counted_value) {
            is_needed[value] = true;
        }
        for (place, set) in sets.iter().enumerate().rev() {
            let is_set_needed = is_needed[self.values.of_set(place)];
            for &operand in &set.of {
                is_needed[operand] |= is_set_needed;
            }
            if let Some(join) = set.join {
                let is_join = self.steps.has(join) && self.steps[join].kind == StepKind::Join;
                require!(is_join, "sets[{place}]: its step is no join");
                decides[join] |= is_set_needed;
            }
        }
        Ok(decides)
    }
}
