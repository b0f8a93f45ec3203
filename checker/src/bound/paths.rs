//! The unrolled program's steps: no path through them may be missing.

use super::super::number::true_signs;
use super::super::{Checked, wrong};
use super::sets::{Set, Values};
use super::{at, item};
use num_traits::{Signed, Zero};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

#[derive(Deserialize)]
pub struct Step {
    kind: String,
    /// The earlier steps that lead here, each with its outcome.
    from: Vec<(usize, usize)>,
    /// What is compared with 0, or split into its members.
    value: Option<usize>,
    #[serde(default)]
    pub assumed: bool,
}

/// A set of signs, as [`true_signs`] writes it.
type Signs = u8;
/// From a product to the signs that it may still have; one that is absent may have any.
pub type Facts = BTreeMap<usize, Signs>;
const ANY: Signs = 0b111;

pub struct Paths<'p> {
    pub steps: &'p [Step],
    pub values: Values,
    /// For each step and each of its outcomes, the step that follows.
    pub next: Vec<Vec<Option<usize>>>,
}

impl Step {
    pub fn counted_value(&self) -> Option<usize> {
        self.value.filter(|_| !self.assumed)
    }
}

pub fn link(steps: &[Step], values: Values) -> Checked<Paths<'_>> {
    require!(!steps.is_empty(), "the steps have no start");
    let mut paths = Paths { steps, values, next: Vec::new() };
    for (index, step) in steps.iter().enumerate() {
        at("steps", index, paths.append(index, step))?;
    }
    Ok(paths)
}

impl Paths<'_> {
    /// Rule: every step but the start follows earlier ones, and no outcome leads to two steps.
    fn append(&mut self, index: usize, step: &Step) -> Checked<()> {
        let is_start = step.kind == "start";
        require!([index == 0, step.from.is_empty()] == [is_start; 2], "only the start follows no step");
        for &(earlier, outcome) in &step.from {
            let slot = self.next.get_mut(earlier).and_then(|outcomes| outcomes.get_mut(outcome));
            let was_free = slot.is_some_and(|slot| slot.replace(index).is_none());
            require!(was_free, "step {earlier} has no free outcome {outcome}");
        }
        let members = step.value.map(|value| item(&self.values.members, value, "value")).transpose()?;
        let is_free = step.value.is_some_and(|value| self.values.is_free[value]);
        let outcomes = match (step.kind.as_str(), members) {
            ("start" | "join", None) => 1,
            ("answer" | "excluded", None) => 0,
            ("split", Some(Some(members))) if is_free => members.len(),
            (_, Some(_)) if true_signs(&step.kind).is_some() => 2,
            _ => return wrong("its kind is unknown, or its value does not fit it"),
        };
        self.values.circuit.meter.hold(2 * outcomes).map(|()| self.next.push(vec![None; outcomes]))
    }

    /// The circuit's entries that a test may compare with 0. It is `None` for any other step, and for a
    /// test of a set that is free of parameters and not listed.
    pub fn tested(&self, step: usize) -> Option<&[usize]> {
        let step = self.steps.get(step)?;
        self.values.members[true_signs(&step.kind).and(step.value)?].as_deref()
    }

    /// Rule: an entry's sign is its coefficient's times its product's. Returns the product, and its signs
    /// that agree with `facts` and give `outcome`.
    fn signs_giving(&self, step: usize, entry: usize, outcome: usize, facts: &Facts) -> (usize, Signs) {
        let (coefficient, product) = &self.values.circuit.forms[entry];
        let of_value = true_signs(&self.steps[step].kind).unwrap_or(0) ^ if outcome == 0 { ANY } else { 0 };
        let of_product = match coefficient {
            zero if zero.is_zero() => (of_value >> 1 & 1) * ANY,
            negative if negative.is_negative() => of_value.reverse_bits() >> 5,
            _ => of_value,
        };
        let known = if *product == 0 { 0b100 } else { facts.get(product).copied().unwrap_or(ANY) };
        (*product, of_product & known)
    }

    /// What an outcome teaches, if the step tests one entry of the circuit and not a set.
    pub fn lesson(&self, step: usize, outcome: usize, facts: &Facts) -> Option<(usize, Signs)> {
        let entry = self.tested(step).and_then(|_| self.steps[step].value)?;
        (entry < self.values.circuit.forms.len()).then(|| self.signs_giving(step, entry, outcome, facts))
    }

    /// For each product, the last step at which its sign must rule an outcome out.
    fn last_needs(&self) -> Checked<HashMap<usize, usize>> {
        let (circuit, mut last) = (&self.values.circuit, HashMap::new());
        for step in (0..self.steps.len()).filter(|&step| self.next[step].contains(&None)) {
            let entries = self.tested(step).unwrap_or_default();
            circuit.meter.spend(32 * entries.len())?;
            last.extend(entries.iter().map(|&entry| (circuit.forms[entry].1, step)));
        }
        Ok(last)
    }

    /// Rule: an outcome that leads nowhere contradicts what every path to it has learned.
    pub fn none_is_missed(&self) -> Checked<()> {
        let (meter, last_needs) = (&self.values.circuit.meter, self.last_needs()?);
        let mut arriving: Vec<Option<Rc<Facts>>> = vec![None; self.steps.len()];
        let release = |facts: &Rc<Facts>| drop(meter.hold(-3.0 * facts.len() as f64));
        for step in 0..self.steps.len() {
            let facts = arriving[step].take().inspect(release).unwrap_or_default();
            let is_needed = |fact: &(usize, Signs)| last_needs.get(&fact.0).is_some_and(|&last| last > step);
            for (outcome, next) in self.next[step].iter().enumerate() {
                let Some(next) = *next else {
                    let contradicts = |&entry: &usize| self.signs_giving(step, entry, outcome, &facts).1 == 0;
                    let is_impossible = self.tested(step).is_some_and(|all| all.iter().all(contradicts));
                    require!(is_impossible, "steps[{step}]: a path is missed after outcome {outcome}");
                    continue;
                };
                let mut after = facts.clone();
                if let Some(lesson) = self.lesson(step, outcome, &facts).filter(is_needed) {
                    meter.spend(8 * facts.len())?;
                    after = Rc::new((*facts).clone().into_iter().filter(is_needed).chain([lesson]).collect());
                }
                let earlier = arriving[next].take().inspect(release);
                if let Some(other) = earlier.filter(|other| !Rc::ptr_eq(other, &after)) {
                    meter.spend(8 * other.len())?;
                    let either = |(&product, signs)| Some((product, signs | after.get(&product)?));
                    after = Rc::new(other.iter().filter_map(either).collect());
                }
                meter.hold(3 * after.len())?;
                arriving[next] = Some(after);
            }
        }
        Ok(())
    }

    /// For each step, whether a counted step's value rests on a choice that is made there.
    fn deciding_joins(&self, sets: &[Set]) -> Checked<Vec<bool>> {
        let mut is_needed = vec![false; self.values.members.len()];
        self.steps.iter().filter_map(Step::counted_value).for_each(|value| is_needed[value] = true);
        let (mut decides, first) = (vec![false; self.steps.len()], self.values.circuit.forms.len());
        for (index, set) in sets.iter().enumerate().rev() {
            let (is_set_needed, join) = (is_needed[first + index], set.join);
            set.of.iter().for_each(|&operand| is_needed[operand] |= is_set_needed);
            let is_join = |join: usize| self.steps.get(join).is_some_and(|step| step.kind == "join");
            require!(join.is_none_or(is_join), "sets[{index}]: its step is no join");
            join.into_iter().for_each(|join| decides[join] |= is_set_needed);
        }
        Ok(decides)
    }

    /// Rule: a test in an assumption cannot affect the answer, as all its outcomes that go on to answer
    /// meet again before anything is counted or chosen.
    pub fn assumptions_rejoin(&self, sets: &[Set]) -> Checked<()> {
        let (decides, mut meeting) = (self.deciding_joins(sets)?, vec![None; self.steps.len()]);
        for (index, step) in self.steps.iter().enumerate().rev() {
            // A meeting point is a step that counts or answers, or one way into a join that decides.
            let mut onward = self.next[index].iter().enumerate().filter_map(|(outcome, &next)| {
                let later = meeting[next?]?;
                Some(if decides[next?] { (index, Some(outcome)) } else { later })
            });
            let (first, counts) = (onward.next(), step.kind == "answer" || step.counted_value().is_some());
            let meets = counts || onward.all(|other| Some(other) == first);
            require!(meets, "steps[{index}]: an uncounted test affects the answer");
            meeting[index] = if counts { Some((index, None)) } else { first };
        }
        Ok(())
    }
}
