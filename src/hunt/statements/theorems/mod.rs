//! Holds theorems for all sizes against runs at small sizes, which the twin follows with every value written out.

#[cfg(test)]
mod tests;

use super::analyser::grid;
use crate::certificate;
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::Source;
use crate::gj::sizes::{CountedTest, Proof, Request, Round, Size, Sizes, Theorem, prove};
use crate::hooks::Hooks;
use crate::hunt::case::{Case, Stop, Verdict, require};
use crate::hunt::generate::sized_program;
use crate::hunt::twin::{Tested, Twin};
use crate::numeric::{Natural, Rational};
use gjcheck_checker::verify;
use std::collections::{BTreeMap, BTreeSet};

const MOST_STEPS: u64 = 50_000;
const PARAMETER_POINTS: usize = 40;
/// The analysis ignores it, and a run shows by it where each pass begins.
const PASS_MARK: &str = " assume 0 < 1";

type Run = Vec<Tested>;

pub fn cover_their_runs(case: &mut Case) -> Verdict {
    let text = with_passes_marked(&sized_program(&mut case.draw));
    let (n, m, seed) =
        (case.draw.pick(&[3, 4, 5, 4, 2, 1, 0]), case.draw.pick(&[2, 3, 4, 1, 0]), case.draw.below(256));
    case.show("program", || text.as_str().into());
    for (name, count) in [("n", n), ("m", m), ("seed", seed)] {
        case.show_count(name, count);
    }
    let proof = certified(&text)?;
    holds_at(&proof, &[("n", n), ("m", m)], seed as u64, PARAMETER_POINTS).map(drop)
}

fn with_passes_marked(text: &str) -> String {
    let opens_loop = |line: &str| line.trim_start().starts_with("for ") && line.ends_with('{');
    text.lines().flat_map(|line| [line, if opens_loop(line) { PASS_MARK } else { "" }, "\n"]).collect()
}

fn certified(text: &str) -> Result<Proof, Stop> {
    let proof = prove(&Source::new("program", text), &Request::default(), &Hooks::default())?;
    let failure = verify(&certificate::theorem(&proof).text(), None).err();
    require!(failure.is_none(), "the checker refuses the certificate: {failure:?}");
    Ok(proof)
}

/// The predicates that the runs met on one instance, and their highest degree.
fn holds_at(proof: &Proof, sizes: &[(&str, usize)], seed: u64, points: usize) -> Result<[usize; 2], Stop> {
    let settings: Vec<(String, Rational)> =
        sizes.iter().map(|&(name, size)| (name.into(), size.into())).collect();
    let (theorem, numbers) = (&proof.theorem, proof.numbers_at(&settings, &Hooks::default())?);
    let limits = Limits { steps: MOST_STEPS, ..Limits::default() };
    let program = SizedProgram::new(proof.program.source.clone(), &settings, limits)?;
    let (mut twin, mut runs) = (Twin::new(&program)?, BTreeSet::new());
    for point in grid(&program, seed, 1, points).concat() {
        match twin.tests(&point) {
            // A theorem says nothing of a run that fails, as one does that indexes an empty vector.
            Err(refusal) if refusal.is_input() => {}
            run => runs.extend(run?),
        }
    }
    let sample = Sample {
        theorem,
        source: &proof.program.source.text,
        sizes: &numbers.sizes,
        runs: runs.into_iter().collect(),
    };
    let (predicates, degree) =
        (distinct(sample.tests()), sample.tests().map(|test| test.degree).max().unwrap_or(0));
    sample.covers("the degree", [&theorem.predicate_degree], degree)?;
    if let Some(formula) = &theorem.predicates {
        sample.covers("the predicates", [formula], predicates)?;
    }
    sample.degrees_hold()?;
    theorem.rounds.iter().try_for_each(|round| sample.round_holds(round))?;
    // The formula relaxes the count of patterns, so it may not be the sharper of the two.
    if let Some(by_patterns) =
        numbers.patterns().and_then(|patterns| usize::try_from(&patterns.pdim_upper()).ok())
    {
        sample.covers("the dimension that the patterns allow", [&theorem.dimension], by_patterns)?;
    }
    Ok([predicates, degree])
}

fn distinct<'t>(tests: impl IntoIterator<Item = &'t Tested>) -> usize {
    tests
        .into_iter()
        .filter(|test| test.is_counted())
        .map(|test| test.predicate)
        .collect::<BTreeSet<_>>()
        .len()
}

/// Where the twin puts it.
fn line_of(test: &CountedTest) -> Option<usize> {
    (!test.is_loss).then_some(test.quote.line)
}

struct Sample<'s> {
    theorem: &'s Theorem,
    source: &'s str,
    sizes: &'s Sizes,
    runs: Vec<Run>,
}

impl Sample<'_> {
    fn tests(&self) -> impl Iterator<Item = &Tested> {
        self.runs.iter().flatten().filter(|test| test.is_counted())
    }

    /// The sum of the formulas is at least what is reached. One that is too long to work out is.
    fn covers<'f>(
        &self,
        what: &str,
        formulas: impl IntoIterator<Item = &'f Size>,
        reached: usize,
    ) -> Verdict {
        let bound: Option<Natural> = formulas.into_iter().map(|formula| formula.value(self.sizes)).sum();
        require!(
            bound.as_ref().is_none_or(|bound| *bound >= reached),
            "{what}: the theorem has {}, but runs reach {reached}",
            bound.unwrap_or_default()
        );
        Ok(())
    }

    fn degrees_hold(&self) -> Verdict {
        let reached: BTreeSet<_> = self.tests().map(|test| (test.line, test.degree)).collect();
        reached.into_iter().try_for_each(|(line, degree)| {
            let on_line = self.theorem.tests().filter(|test| line_of(test) == line);
            let highest = Size::join_all(on_line.map(|test| test.predicate_degree.clone()));
            self.covers(&format!("the degree on line {line:?}"), [&highest], degree)
        })
    }

    /// Only lines whose tests are all in this round can be told apart in a run.
    fn round_holds(&self, round: &Round) -> Verdict {
        let others = self.theorem.rounds.iter().filter(|other| !std::ptr::eq(*other, round));
        let shared: BTreeSet<_> = others.flat_map(|other| &other.tests).map(line_of).collect();
        let lines: BTreeSet<_> =
            round.tests.iter().map(line_of).filter(|line| !shared.contains(line)).collect();
        let is_own = |test: &Tested| test.is_counted() && lines.contains(&test.line);
        let in_a_run = self.runs.iter().map(|run| distinct(run.iter().filter(|test| is_own(test)))).max();
        let what = format!("the predicates of one run in the rounds from line {}", round.line);
        self.covers(&what, [&round.count.times(&round.predicates)], in_a_run.unwrap_or(0))?;

        let split = round.each_pass_of.last().map(|repeat| &repeat.variable);
        let is_marked =
            |line: usize| self.source.lines().nth(line - 1).is_some_and(|text| text.ends_with(PASS_MARK));
        if split.is_some_and(|variable| variable.function.is_some() || !is_marked(variable.line)) {
            return Ok(());
        }
        let begins_pass =
            |test: &Tested| test.is_assumed && split.is_some_and(|variable| test.line == Some(variable.line));
        let mut by_history: BTreeMap<(&[Tested], Option<usize>), Vec<&Tested>> = BTreeMap::new();
        for run in &self.runs {
            let mut history = None;
            for (position, test) in run.iter().enumerate() {
                if begins_pass(test) {
                    history = None;
                } else if is_own(test) {
                    by_history
                        .entry((*history.get_or_insert(&run[..position]), test.line))
                        .or_default()
                        .push(test);
                }
            }
        }
        by_history.into_iter().try_for_each(|((_, line), tests)| {
            let formulas =
                round.tests.iter().filter(|test| line_of(test) == line).map(|test| &test.predicates);
            self.covers(&format!("the predicates of one round on line {line:?}"), formulas, distinct(tests))
        })
    }
}
