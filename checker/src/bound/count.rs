//! Counts the predicates and their cuts: over all instances, and on the worst one.

use super::calls::{self, Tariff};
use super::cuts::{Degrees, Questions, Space};
use super::evidence::{CaseSplit, Certificate, Edge};
use super::ids::{AtomId, CaseId, Id, List, ProductId, StepId};
use super::signs::{Fact, Facts, Signs};
use super::steps::{Paths, Test};
use crate::number::words;
use crate::patterns::Cuts;
use crate::{Checked, wrong};
use num_bigint::BigInt;
use num_traits::Zero;
use std::collections::{HashMap, HashSet};

/// What fixes the answer on some instances, counted in two ways.
#[derive(Default)]
pub struct Count {
    pub polynomials: usize,
    pub cuts: Cuts,
}

pub struct Measures {
    /// The largest degree of a predicate.
    pub degree: BigInt,
    pub space: Space,
    pub all: Count,
    /// It serves each single instance.
    pub worst: Count,
}

pub type Predicates = HashMap<ProductId, Questions>;

struct Counter<'c> {
    paths: &'c Paths<'c>,
    /// Whether a predicate lies at each step or after it. No walk goes further.
    matters: List<StepId, bool>,
    degrees: HashMap<ProductId, Degrees>,
    /// It takes their place where the predicates hold calls on parameters.
    tariff: Option<Tariff>,
}

pub fn measure(paths: &Paths, certificate: &Certificate) -> Checked<Measures> {
    let (atoms, mut counter) = (&paths.values.circuit.atoms, Counter::new(paths));
    let predicates = counter.predicates(&Facts::default())?;
    let space = match &certificate.reading {
        Some(reading) => {
            let (space, tariff) = calls::read(reading, &predicates, &paths.values.circuit, certificate)?;
            counter.tariff = Some(tariff);
            space
        }
        None => {
            let tested = atoms.parameters_in(predicates.keys().copied());
            let is_parameter = |variable: &AtomId| certificate.variables.as_bytes()[variable.place()] == b'p';
            require!(
                tested.iter().all(is_parameter),
                "a predicate holds a call on parameters, and there is no `reading`"
            );
            Space::new(&tested, &certificate.domains)
        }
    };
    Ok(Measures {
        degree: predicates
            .keys()
            .map(|&predicate| atoms.degree(predicate))
            .max()
            .cloned()
            .unwrap_or_default(),
        space,
        all: counter.count(&predicates)?,
        worst: counter.worst_case(&certificate.cases)?,
    })
}

impl<'c> Counter<'c> {
    fn new(paths: &'c Paths<'c>) -> Self {
        let mut matters = paths.steps.each(false);
        for (id, step) in paths.steps.iter().rev() {
            let counts = step.counted_value().is_some_and(|value| !paths.values.all[value].is_free);
            matters[id] = counts || paths.next[id].iter().flatten().any(|&next| matters[next]);
        }
        Self { paths, matters, degrees: HashMap::new(), tariff: None }
    }

    /// Rule: a predicate is the product of a counted test, if that may depend on a parameter. These are the
    /// ones that can be reached on an instance of which `facts` hold.
    fn predicates(&self, facts: &Facts) -> Checked<Predicates> {
        let (paths, circuit) = (self.paths, &self.paths.values.circuit);
        let (mut pending, mut seen) = (vec![StepId::START], HashSet::from([StepId::START]));
        let mut predicates = Predicates::new();
        while let Some(step) = pending.pop() {
            circuit.meter.spend(16 * (1 + paths.next[step].len()))?;
            if let Some(Test { comparison, members }) =
                paths.test(step).filter(|_| !paths.steps[step].assumed)
            {
                circuit.meter.spend(16 * members.len())?;
                let forms = members.iter().map(|&member| &circuit.forms[member]);
                for form in forms.filter(|form| !circuit.atoms.is_free(form.product)) {
                    predicates.entry(form.product).or_default().ask(Signs::giving(form, comparison, true));
                }
            }
            for (edge, next) in paths.ways_out(step) {
                let is_possible = paths.lesson(edge, facts).is_none_or(|fact| !fact.signs.is_empty());
                if let Some(next) = next.filter(|&next| is_possible && self.matters[next])
                    && seen.insert(next)
                {
                    pending.push(next);
                }
            }
        }
        Ok(predicates)
    }

    fn count(&mut self, predicates: &Predicates) -> Checked<Count> {
        let (circuit, mut count) = (&self.paths.values.circuit, Count::default());
        for (&predicate, questions) in predicates {
            circuit.meter.spend(words(circuit.atoms.degree(predicate)))?;
            count.polynomials += self.polynomials(predicate);
            let degrees =
                self.degrees.entry(predicate).or_insert_with(|| Degrees::of(predicate, &circuit.atoms));
            questions.add_cuts(degrees, &mut count.cuts);
        }
        if let Some(tariff) = &self.tariff {
            count.cuts = tariff.cuts(predicates, &circuit.meter)?;
        }
        Ok(count)
    }

    /// Rule: a predicate's sign is fixed by its numerator's, and by its denominator's if that may vary.
    fn polynomials(&self, predicate: ProductId) -> usize {
        if self.paths.values.circuit.atoms.weights(predicate).below.is_zero() { 1 } else { 2 }
    }

    /// Rule: every instance is in a case that is not split, so what covers those cases covers every instance.
    fn worst_case(&mut self, cases: &List<CaseId, Option<CaseSplit>>) -> Checked<Count> {
        let meter = &self.paths.values.circuit.meter;
        let (mut pending, mut worst) = (vec![(CaseId::at(0), Facts::default())], Count::default());
        while let Some((case, facts)) = pending.pop() {
            let Some(CaseSplit { test, failing }) = *cases.get(case)? else {
                let count = self.count(&self.predicates(&facts)?)?;
                meter.spend(worst.cuts.iter().map(|(degree, _)| 8 + degree.bits() / 64).sum::<u64>())?;
                worst.polynomials = worst.polynomials.max(count.polynomials);
                worst.cuts = worst.cuts.covering(&count.cuts);
                continue;
            };
            require!(case < failing && cases.has(failing), "cases[{case}]: it points at no later case");
            for outcome in [0, 1] {
                let Some(fact) = self.fact_about_inputs(Edge { step: test, outcome }, &facts) else {
                    return wrong(format!("cases[{case}]: it is not split by a test of inputs alone"));
                };
                meter.hold(16 + 2 * facts.len())?;
                pending.push((CaseId::at(failing.place() + outcome), facts.clone().with(fact)));
            }
        }
        Ok(worst)
    }

    /// Rule: only a test of inputs alone splits the instances, as its outcome is the same for all parameters.
    fn fact_about_inputs(&self, edge: Edge, facts: &Facts) -> Option<Fact> {
        if !self.paths.steps.has(edge.step) {
            return None;
        }
        self.paths.lesson(edge, facts).filter(|fact| self.paths.values.circuit.atoms.is_free(fact.product))
    }
}
