//! Proves a program's theorem, and evaluates it.

use super::carried::{carried_degrees, lemmas};
use super::claims::judge;
use super::degrees::Degrees;
use super::derivation::{Derivation, derive};
use super::evidence::Evidence;
use super::functions::{Choices, Readings};
use super::graph::{Flows, translate};
use super::hazards::hazards;
use super::measures::Measures;
use super::numbers::{Constants, Numbers};
use super::size::{Probe, rough_log2};
use super::theorem::Theorem;
use super::work::Work;
use crate::gj::analysis::Hazards;
use crate::gj::interp::{Limits, with_deep_stack};
use crate::gj::lang::program::GlobalKind;
use crate::gj::lang::{self, Program, Source};
use crate::hooks::Hooks;
use crate::numeric::{Natural, Rational};
use crate::refusal::{Place, Refusal, Result, setting};

/// Larger values of a letter all count as this one in the large probe.
const LARGEST_DISTINCT_SIZE: f64 = 30.0;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Constants that have these values, and are no letters.
    pub fixed: Vec<(String, Rational)>,
    /// The sizes at which the theorem is evaluated. Other letters keep their definitions.
    pub at: Vec<(String, Rational)>,
    pub limits: Limits,
}

impl Request {
    /// Natural values become sizes, and the others are fixed.
    pub fn of_settings(settings: &[(String, Rational)], limits: Limits) -> Self {
        let is_last = |at: usize| settings[at + 1..].iter().all(|(name, _)| *name != settings[at].0);
        let last = (0..settings.len()).filter(|&at| is_last(at)).map(|at| settings[at].clone());
        let (at, fixed) = last.partition(|(_, value)| Natural::try_from(value).is_ok());
        Self { fixed, at, limits }
    }

    fn validate(&self, program: &Program) -> Result<()> {
        let constants =
            program.globals.iter().filter(|global| matches!(global.kind, GlobalKind::Constant(_)));
        let names: Vec<&str> = constants.map(|global| global.name.as_str()).collect();
        if let Some((name, _)) =
            self.fixed.iter().chain(&self.at).find(|(name, _)| !names.contains(&name.as_str()))
        {
            let known = if names.is_empty() { "none".to_string() } else { names.join(", ") };
            return Err(Refusal::input(format!(
                "{} has no constant `{name}`; it has {known}",
                program.source.name
            )));
        }
        for (name, value) in &self.at {
            let fault = if Natural::try_from(value).is_err() {
                format!("`{name}` is {:.40}, but a size must be a natural number", value.to_string())
            } else if self.fixed.iter().any(|(fixed, _)| fixed == name) {
                format!("`{name}` is fixed, so it is no size of the theorem")
            } else {
                continue;
            };
            return Err(Refusal::input(fault).at(Place::Argument(setting("at"))));
        }
        Ok(())
    }

    fn constants<'p>(&self, program: &'p Program, hooks: &Hooks) -> Result<Constants<'p>> {
        self.validate(program)?;
        Constants::new(program, &[&self.fixed[..], &self.at].concat(), self.limits, hooks)
    }
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub theorem: Theorem,
    pub program: Program,
    pub fixed: Vec<(String, Rational)>,
    /// At the sizes that were asked for.
    pub at: Numbers,
    /// Where a run at those sizes may fail to finish.
    pub hazards: Hazards,
    derivation: Derivation,
    request: Request,
}

impl Proof {
    /// With `sizes` in place of those that were asked for.
    pub fn numbers_at(&self, sizes: &[(String, Rational)], hooks: &Hooks) -> Result<Numbers> {
        let request = Request { at: [&self.request.at[..], sizes].concat(), ..self.request.clone() };
        if let Some((name, _)) = sizes.iter().find(|(name, _)| !self.theorem.letters.contains(name)) {
            return Err(Refusal::input(format!("`{name}` is no size of the theorem")));
        }
        Numbers::of(&self.derivation, &mut request.constants(&self.program, hooks)?)
    }

    pub fn evidence(&self) -> &Evidence {
        &self.derivation.evidence
    }
}

/// A theorem for all sizes. It is the one with the best order, unless another is clearly better at the
/// sizes that were asked for. A program that defeats the analysis is refused as past a limit.
pub fn prove(source: &Source, request: &Request, hooks: &Hooks) -> Result<Proof> {
    with_deep_stack(|| {
        let program = lang::compile(source.clone(), request.limits.depth)?;
        let is_open = |(name, _): &(String, Natural)| request.fixed.iter().all(|(fixed, _)| fixed != name);
        let sizes: Vec<(String, Natural)> =
            request.constants(&program, hooks)?.naturals().filter(is_open).collect();
        let mut best: Option<(Derivation, Numbers)> = None;
        for derivation in derivations(source, request, &sizes, hooks)? {
            let numbers = Numbers::of(&derivation, &mut request.constants(&program, hooks)?)?;
            if best.as_ref().is_none_or(|(_, best)| is_clearly_less(&numbers.pdim_upper, &best.pdim_upper)) {
                best = Some((derivation, numbers));
            }
        }
        let (derivation, at) = best.ok_or_else(super::work::too_large)?;
        let (theorem, fixed) = (derivation.theorem.clone(), request.fixed.clone());
        let hazards = hazards(&program, &request.constants(&program, hooks)?.scalars());
        Ok(Proof { theorem, program, fixed, at, hazards, derivation, request: request.clone() })
    })
}

fn is_clearly_less(a: &Natural, b: &Natural) -> bool {
    a * Natural::from(10u8) < b * Natural::from(9u8)
}

/// The sizes at which a search looks for the least bound.
struct Probes<'p> {
    large: &'p Probe,
    /// Those that were asked for, if any were.
    given: Option<&'p Probe>,
}

impl Probes<'_> {
    /// The theorem that is the least at large sizes, and then those that may beat it at the given ones. If every
    /// reading is defeated, the refusal is that of the program as it is written.
    fn derivations(&self, readings: &Readings, source: &Source, work: &Work) -> Result<Vec<Derivation>> {
        let (mut for_large, mut for_given, mut refusal) = (Vec::new(), Vec::new(), None);
        for choices in readings.choices() {
            if !for_large.is_empty() && work.is_scarce() {
                break;
            }
            match self.of_reading(readings, choices, source, work) {
                Ok((large, given)) => {
                    for_large.push(large);
                    for_given.extend(given);
                }
                Err(failure) => refusal = refusal.or(Some(failure)),
            }
        }
        let bits = |derivation: &Derivation| derivation.theorem.dimension.rough_bits(self.large);
        for_large.sort_by(|a, b| bits(a).total_cmp(&bits(b)));
        for_large.truncate(if self.given.is_some() { usize::MAX } else { 1 });
        match refusal {
            Some(refusal) if for_large.is_empty() => Err(refusal),
            _ => Ok([for_large, for_given].concat()),
        }
    }

    fn of_reading(
        &self,
        readings: &Readings,
        choices: Choices,
        source: &Source,
        work: &Work,
    ) -> Result<(Derivation, Option<Derivation>)> {
        let reading = readings.read(choices)?;
        let flows = Flows::of(&reading.graph);
        let measures = Measures::new(&reading.graph, &flows, work);
        let degrees = Degrees::new(&measures);
        let for_large = derive(&reading, &measures, &degrees, self.large);
        work.check()?;
        let mut for_large = for_large.map_err(|defeat| defeat.refusal(source))?;
        let given = self.given.filter(|_| !work.is_scarce());
        let mut for_given = given
            .and_then(|given| derive(&reading, &measures, &degrees, given).ok())
            .filter(|_| work.check().is_ok());
        // A rewritten test does not rest on the degrees of the text's variables.
        if for_large.theorem.is_rational() {
            for_large.theorem.carried = carried_degrees(&measures, &degrees, self.large);
            for_given
                .iter_mut()
                .for_each(|other| other.theorem.carried.clone_from(&for_large.theorem.carried));
        }
        for derivation in std::iter::once(&mut for_large).chain(&mut for_given) {
            derivation.theorem.lemmas = lemmas(&measures, &degrees);
        }
        Ok((for_large, for_given))
    }
}

/// The theorem for large sizes, and then, if sizes were asked for, those that may be better at them.
fn derivations(
    source: &Source,
    request: &Request,
    sizes: &[(String, Natural)],
    hooks: &Hooks,
) -> Result<Vec<Derivation>> {
    let (file, work) = (lang::parse(source, request.limits.depth)?, Work::new(hooks));
    let letters: Vec<String> = sizes.iter().map(|(name, _)| name.clone()).collect();
    let graph = translate(&file, &source.text, &letters, &request.fixed, &work)?;
    let readings = Readings::new(graph, &work);
    let given: Probe = sizes.iter().map(|(name, value)| (name.clone(), rough_log2(value))).collect();
    // 256 (v + 1)², which keeps the order of the sizes and spreads them out.
    let enlarged = |bits: f64| 8.0 + 2.0 * (bits.exp2().min(LARGEST_DISTINCT_SIZE) + 1.0).log2();
    let large: Probe = given.iter().map(|(name, &bits)| (name.clone(), enlarged(bits))).collect();
    let probes = Probes { large: &large, given: Some(&given).filter(|_| !request.at.is_empty()) };
    let mut found = probes.derivations(&readings, source, &work)?;
    hooks.check()?;
    for Derivation { theorem, counts_all_instances, .. } in &mut found {
        theorem.letters.clone_from(&letters);
        theorem.claims = judge(&file, &source.text, &request.fixed, theorem, *counts_all_instances);
    }
    Ok(found)
}
