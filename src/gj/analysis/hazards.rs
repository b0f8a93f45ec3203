//! Where a run may fail to finish: divisors that the program has not guarded, and assumptions.
//!
//! A sample count is for parameters that finish on every instance. A hazard that involves parameters alone,
//! or inputs alone, only narrows one of the two sets. One that involves both *ties* them, and then there
//! may be no such parameters.

use super::facts::Facts;
use super::paths::Path;
use super::sets::{Scalar, Sets};
use crate::gj::graph::{AtomId, Graph, IndexMap, IndexSet, Reads};
use crate::gj::interp::Fault;
use crate::gj::lang::Source;
use crate::refusal::Remark;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SourceLine {
    pub line: usize,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Hazards {
    /// Lines with a divisor or an `assume` that may tie parameters to inputs.
    pub ties: Vec<SourceLine>,
    /// Other lines with a divisor that may be 0.
    pub divisors: Vec<SourceLine>,
    /// Where some path divides by a value that is always 0.
    pub zero_divisions: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A factor of a divisor.
    Factor(AtomId),
    /// A divisor that is 0, or that is not known.
    Divisor,
    /// A part of an assumption, by the differences that it tests.
    Assumption(Vec<Scalar>),
}

/// One way in which a state may fail at a statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub line: usize,
    pub subject: Subject,
    pub reads: Reads,
}

/// The doubts of the states at one statement.
#[derive(Default)]
pub struct Visit {
    /// Each with what the tests on its path read.
    doubtful: Vec<(Vec<Doubt>, Reads)>,
    some_is_safe: bool,
}

impl Visit {
    pub fn add(&mut self, doubts: Vec<Doubt>, path: &Path) {
        if doubts.is_empty() { self.some_is_safe = true } else { self.doubtful.push((doubts, path.tested)) }
    }
}

#[derive(Default)]
pub struct HazardLog {
    divisors: IndexMap<(usize, Option<AtomId>), Reads>,
    tying_assumptions: BTreeSet<usize>,
    zero_divisions: BTreeMap<usize, Box<Fault>>,
}

impl HazardLog {
    /// `control` is what decides whether a run reaches the statement.
    pub fn record(&mut self, Visit { doubtful, some_is_safe }: Visit, control: Reads) {
        // If the states differ in their doubts, the tests that parted them decide which one a run has.
        let differ = some_is_safe || doubtful.windows(2).any(|pair| pair[0].0 != pair[1].0);
        for (doubts, tested) in doubtful {
            for Doubt { line, subject, reads } in doubts {
                let reads = reads | control | if differ { tested } else { Reads::default() };
                match subject {
                    Subject::Factor(atom) => *self.divisors.entry((line, Some(atom))).or_default() |= reads,
                    Subject::Divisor => *self.divisors.entry((line, None)).or_default() |= reads,
                    Subject::Assumption(_) => self.tying_assumptions.extend(reads.is_both().then_some(line)),
                }
            }
        }
    }

    pub fn record_zero_division(&mut self, fault: Box<Fault>, path: &Path) {
        let line = fault.span.map_or(1, |span| span.line);
        *self.divisors.entry((line, None)).or_default() |= path.tested;
        self.zero_divisions.entry(line).or_insert(fault);
    }

    pub fn hazards(self, graph: &Graph, source: &Source) -> Hazards {
        let definite = if self.divisors.is_empty() { <_>::default() } else { graph.definite_atoms() };
        let (mut ties, mut others) = (self.tying_assumptions, BTreeSet::new());
        for ((line, atom), reads) in self.divisors {
            if atom.and_then(|atom| definite.get(&atom)).is_none_or(|sign| sign.may_vanish) {
                if reads.is_both() { &mut ties } else { &mut others }.insert(line);
            }
        }
        let texts: Vec<&str> = source.text.lines().collect();
        let quoted = |&line: &usize| SourceLine {
            line,
            text: texts.get(line.wrapping_sub(1)).map_or("", |text| text.trim()).into(),
        };
        let warning = |fault: &Fault| Remark {
            reason: "a path always divides by zero here; no bound says anything of the runs that take it"
                .into(),
            ..fault.to_error(source).remark().clone()
        };
        Hazards {
            ties: ties.iter().map(quoted).collect(),
            divisors: others.difference(&ties).map(quoted).collect(),
            zero_divisions: self.zero_divisions.values().map(|fault| warning(fault)).collect(),
        }
    }
}

/// The doubts of a state that has divided by these values, each on its line.
pub fn of_divisors(
    divisors: &IndexSet<(usize, Scalar)>,
    path: &Path,
    graph: &Graph,
    sets: &Sets,
) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let guarded = if divisors.is_empty() { <_>::default() } else { non_zero_atoms(&path.facts, graph) };
    for (line, divisor) in divisors {
        // Which member a set is was decided on the way here.
        let chosen_by = if matches!(divisor, Scalar::Set(_)) { path.tested } else { Reads::default() };
        let mut doubt =
            |subject, reads| doubts.push(Doubt { line: *line, subject, reads: reads | chosen_by });
        let Some(members) = sets.members(divisor) else {
            doubt(Subject::Divisor, sets.reads(divisor, graph));
            continue;
        };
        for &member in members {
            if graph.orientation(member).is_eq() {
                doubt(Subject::Divisor, Reads::default());
            }
            for (atom, exponent) in graph.factors(graph.product_of(member)) {
                if *exponent > 0u8 && !guarded.contains(atom) {
                    doubt(Subject::Factor(*atom), graph.atom_reads(*atom));
                }
            }
        }
    }
    doubts
}

/// The factors of what a path knows not to be 0.
fn non_zero_atoms(facts: &Facts, graph: &Graph) -> IndexSet<AtomId> {
    let atoms_of = |product| graph.factors(product).iter().map(|factor| factor.0);
    let mut atoms: IndexSet<AtomId> = facts.non_zero().flat_map(atoms_of).collect();
    let mut done = 0;
    while let Some(&atom) = atoms.get_index(done) {
        atoms.extend(graph.known_parts(atom).iter().copied().flat_map(atoms_of));
        done += 1;
    }
    atoms
}
