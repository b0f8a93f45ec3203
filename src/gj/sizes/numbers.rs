//! A theorem's numbers at given sizes.

use super::derivation::Derivation;
use super::functions::Formula;
use super::size::Sizes;
use super::theorem::{Round, Theorem};
use crate::gj::bounds::{Accuracy, Chain, Cuts, Patterns, Samples};
use crate::gj::interp::{Budget, Evaluator, Exact, Fault, Limits, Step, Value, run};
use crate::gj::lang::program::{Function, GlobalKind};
use crate::gj::lang::{Program, Role};
use crate::hooks::Hooks;
use crate::numeric::{Natural, Rational};
use crate::refusal::{Refusal, Result};

/// A parameter's size that takes more steps to work out is left to its formula.
const MAX_STEPS_FOR_SIZES: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Numbers {
    pub sizes: Sizes,
    /// Those that a test may depend on.
    pub parameters: Natural,
    /// All of them, unless they take too long to count.
    pub declared_parameters: Option<Natural>,
    /// A measure is `None` if it has no formula, or over a million bits.
    pub predicate_degree: Option<Natural>,
    pub predicates: Option<Natural>,
    pub pdim_upper: Natural,
    /// `None` if a round's measures are too long.
    patterns: Option<Patterns>,
}

/// A program's constants, without its parameters and inputs, which may be too large to hold.
pub struct Constants<'p> {
    program: &'p Program,
    exact: Evaluator<Exact>,
}

impl<'p> Constants<'p> {
    /// The last of `settings` that names a constant replaces its definition.
    pub fn new(
        program: &'p Program,
        settings: &[(String, Rational)],
        limits: Limits,
        hooks: &Hooks,
    ) -> Result<Self> {
        let budget = Budget::with_hooks(limits, hooks);
        let mut constants =
            Self { program, exact: Evaluator::new(Exact(budget), vec![Value::Unset; program.globals.len()]) };
        constants.work_out(settings).map_err(|fault| fault.to_error(&program.source))?;
        constants.exact.arithmetic.0 = Budget::new(Limits { steps: MAX_STEPS_FOR_SIZES, ..limits });
        Ok(constants)
    }

    fn work_out(&mut self, settings: &[(String, Rational)]) -> Step<()> {
        for (index, global) in self.program.globals.iter().enumerate() {
            let GlobalKind::Constant(definition) = &global.kind else { continue };
            self.exact.globals[index] = match settings.iter().rfind(|(name, _)| *name == global.name) {
                Some((_, value)) => {
                    Value::Scalar(self.exact.whole(value.clone()).map_err(|fault| fault.at(global.span))?)
                }
                None => run(self.program, definition, &mut self.exact)?,
            };
        }
        Ok(())
    }

    /// Those whose values are natural numbers, in the order of the source.
    pub fn naturals(&self) -> impl Iterator<Item = (String, Natural)> {
        self.program.globals.iter().zip(&self.exact.globals).filter_map(|(global, value)| match value {
            Value::Scalar(scalar) => Some((global.name.clone(), Natural::try_from(&*scalar.number).ok()?)),
            _ => None,
        })
    }

    /// The value of each global that is a scalar constant.
    pub fn scalars(&self) -> Vec<Option<Rational>> {
        self.exact
            .globals
            .iter()
            .map(|value| value.scalar().ok().map(|scalar| (*scalar.number).clone()))
            .collect()
    }

    fn extent(&mut self, size: &Function) -> Step<Natural> {
        let value = run(self.program, size, &mut self.exact)?;
        let size = self.exact.integer(value.scalar()?, "a size")?;
        Natural::try_from(size).map_err(|_| Fault::invalid("a size cannot be negative"))
    }

    /// The number of real variables in each global that is a parameter. `None` if that takes too long.
    fn parameters(&mut self) -> Result<Option<Vec<Natural>>> {
        let mut counts = Vec::new();
        for global in &self.program.globals {
            let GlobalKind::Variable { role: Role::Parameter, sizes, symmetric, .. } = &global.kind else {
                counts.push(Natural::default());
                continue;
            };
            let extents: Step<Vec<Natural>> = sizes.iter().map(|size| self.extent(size)).collect();
            counts.push(
                match extents.map_err(|fault| fault.at(global.span).to_error(&self.program.source)) {
                    Ok(extents) if *symmetric && extents.len() == 2 => {
                        (&extents[0] * &extents[1] + &extents[0]) >> 1u8
                    }
                    Ok(extents) => extents.into_iter().product(),
                    Err(refusal) if refusal.is_limit() => return Ok(None),
                    Err(refusal) => return Err(refusal),
                },
            );
        }
        Ok(Some(counts))
    }
}

impl Numbers {
    pub(super) fn of(derivation: &Derivation, constants: &mut Constants) -> Result<Self> {
        let theorem = &derivation.theorem;
        let sizes = letters_values(theorem, constants)?;
        let too_long =
            || Refusal::limit("at these sizes the bound itself is past the limit of a million bits");
        let counts = constants.parameters()?;
        let parameters = match &counts {
            Some(counts) => {
                derivation.tested_parameters.iter().map(|&global| &counts[global]).sum::<Natural>()
                    + derivation.new_parameters.value(&sizes).ok_or_else(too_long)?
            }
            None => theorem.parameters.value(&sizes).ok_or_else(too_long)?,
        };
        let by_formula = theorem.dimension.value_or_above(&sizes).ok_or_else(too_long)?;
        let patterns = theorem.rounds.iter().try_fold(Patterns::one(), |patterns, round| {
            let of_one = match theorem.formula {
                Formula::Chain => Patterns::of_chain(parameters.clone(), &chain(round, &sizes)?),
                // With one parameter, a cut's zeros count as a polynomial's degree does.
                _ => Patterns::of(parameters.clone(), cuts(round, &sizes)?),
            };
            Some(patterns.times(of_one.power(round.count.value(&sizes)?)))
        });
        Ok(Self {
            parameters,
            declared_parameters: counts.map(|counts| counts.into_iter().sum()),
            predicate_degree: theorem.predicate_degree.value(&sizes),
            predicates: theorem.predicates.as_ref().and_then(|predicates| predicates.value(&sizes)),
            pdim_upper: patterns.iter().map(Patterns::pdim_upper).fold(by_formula, Natural::min),
            patterns,
            sizes,
        })
    }

    /// `None` if a measure has over a million bits.
    pub fn patterns(&self) -> Option<&Patterns> {
        self.patterns.as_ref()
    }

    pub fn samples(&self, accuracy: &Accuracy) -> Option<Samples> {
        self.patterns.as_ref().map(|patterns| patterns.samples(accuracy))
    }
}

fn letters_values(theorem: &Theorem, constants: &Constants) -> Result<Sizes> {
    let sizes: Sizes = constants.naturals().filter(|(name, _)| theorem.letters.contains(name)).collect();
    match theorem.letters.iter().find(|letter| !sizes.contains_key(*letter)) {
        Some(letter) => Err(Refusal::input(format!("at these sizes `{letter}` is not a natural number"))),
        None => Ok(sizes),
    }
}

/// Each test keeps its own degree.
fn cuts(round: &Round, sizes: &Sizes) -> Option<Cuts> {
    let mut cuts = Cuts::default();
    for test in &round.tests {
        cuts.add(test.cut_degree.value(sizes)?, test.cuts.value(sizes)?);
    }
    Some(cuts)
}

fn chain(round: &Round, sizes: &Sizes) -> Option<Chain> {
    Some(Chain {
        cuts: round.cuts.value(sizes)?,
        degree: round.cut_degree.value(sizes)?,
        exponentials: round.calls.exponentials.value(sizes)?,
        roots: round.calls.roots.value(sizes)?,
    })
}
