//! Counts the predicates: over all instances, and on the worst one.

use super::super::{Checked, wrong};
use super::item;
use super::paths::{Facts, Paths};
use super::sets::Values;
use num_traits::Zero;
use std::collections::HashSet;

pub struct Counter<'c> {
    paths: &'c Paths<'c>,
    /// Whether a predicate lies at each step or after it.
    matters: Vec<bool>,
}

impl<'c> Counter<'c> {
    pub fn new(paths: &'c Paths<'c>) -> Self {
        let mut matters = vec![false; paths.steps.len()];
        for (index, step) in paths.steps.iter().enumerate().rev() {
            let counts = step.counted_value().is_some_and(|value| !paths.values.is_free[value]);
            matters[index] = counts || paths.next[index].iter().flatten().any(|&next| matters[next]);
        }
        Self { paths, matters }
    }

    /// Rule: a predicate is the product of a counted test, if that may depend on a parameter. These are the
    /// ones that can be reached on an instance of which `facts` hold.
    pub fn predicates(&self, facts: &Facts) -> Checked<HashSet<usize>> {
        let Paths { steps, values: Values { circuit, is_free, .. }, next } = self.paths;
        let (mut pending, mut seen, mut predicates) = (vec![0], HashSet::from([0]), HashSet::new());
        while let Some(step) = pending.pop() {
            let tested = self.paths.tested(step).unwrap_or_default();
            circuit.meter.spend(16 * (1 + tested.len() + next[step].len()))?;
            let counted = tested.iter().filter(|&&entry| !steps[step].assumed && !is_free[entry]);
            predicates.extend(counted.map(|&entry| circuit.forms[entry].1));
            for (outcome, next) in next[step].iter().enumerate() {
                let possible = self.paths.lesson(step, outcome, facts).is_none_or(|(_, signs)| signs != 0);
                pending.extend(next.filter(|&next| possible && self.matters[next] && seen.insert(next)));
            }
        }
        Ok(predicates)
    }

    /// Rule: a predicate's sign is fixed by its numerator's, and by its denominator's if that may vary.
    pub fn polynomials(&self, predicates: &HashSet<usize>) -> usize {
        let weights = &self.paths.values.circuit.weights;
        predicates.iter().map(|&predicate| if weights[predicate][1].is_zero() { 1 } else { 2 }).sum()
    }

    /// Rule: a test of inputs alone splits the instances in two, so the worst case bounds every instance.
    pub fn worst_case(&self, cases: &[Option<(usize, usize)>]) -> Checked<usize> {
        let circuit = &self.paths.values.circuit;
        let (mut pending, mut worst) = (vec![(0, Facts::new())], 0);
        while let Some((case, facts)) = pending.pop() {
            let Some((step, first)) = *item(cases, case, "case")? else {
                worst = worst.max(self.polynomials(&self.predicates(&facts)?));
                continue;
            };
            require!(case < first && first < cases.len(), "cases[{case}]: it points at no later case");
            for outcome in [0, 1] {
                let lesson = self.paths.lesson(step, outcome, &facts);
                let Some(lesson) = lesson.filter(|&(product, _)| circuit.is_free(product)) else {
                    return wrong(format!("cases[{case}]: it is not split by a test of inputs alone"));
                };
                circuit.meter.hold(16 + 2 * facts.len())?;
                pending.push((first + outcome, facts.clone().into_iter().chain([lesson]).collect()));
            }
        }
        Ok(worst)
    }
}
