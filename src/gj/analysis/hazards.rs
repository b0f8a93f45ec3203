//! Where a run may fail to finish: divisors and arguments that the program has not guarded, and assumptions.
//!
//! A sample count is for parameters that finish on every instance. A hazard that involves parameters alone,
//! or inputs alone, only narrows one of the two sets. One that involves both *ties* them, and then there
//! may be no such parameters.

use super::facts::{Facts, Signs};
use super::paths::Path;
use super::sets::{Scalar, Sets};
use crate::gj::graph::{AtomId, Definite, Function, Graph, IndexMap, IndexSet, NodeId, Reads};
use crate::gj::interp::{Cause, Fault};
use crate::gj::lang::{Comparison, Source};
use crate::refusal::Remark;
use serde::Serialize;
use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SourceLine {
    pub line: usize,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Hazards {
    /// Lines with a divisor, an argument or an `assume` that may tie parameters to inputs.
    pub ties: Vec<SourceLine>,
    /// Other lines with a divisor that may be 0.
    pub divisors: Vec<SourceLine>,
    /// Other lines with an argument that may be outside its function's domain.
    pub arguments: Vec<SourceLine>,
    /// Other lines with an index that the parameters choose. A listing has none, as it checks every index.
    pub indices: Vec<SourceLine>,
    /// Where some path divides by a value that is always 0, or always leaves a function's domain.
    pub zero_divisions: Vec<Remark>,
}

/// What a value must be for a run to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    NotZero,
    NotNegative,
    Positive,
}

impl Need {
    fn is_met_by(self, Definite { is_negative, may_vanish }: Definite) -> bool {
        match self {
            Need::NotZero => !may_vanish,
            Need::NotNegative => !is_negative,
            Need::Positive => !is_negative && !may_vanish,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    /// Otherwise it is a function's argument.
    is_divisor: bool,
    /// All is well if this factor is so. `None` if the operand is known to be wrong, or is not known.
    factor: Option<(AtomId, Need)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Operand(Operand),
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
    operands: IndexMap<(usize, Operand), Reads>,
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
                    Subject::Operand(operand) => *self.operands.entry((line, operand)).or_default() |= reads,
                    Subject::Assumption(_) => self.tying_assumptions.extend(reads.is_both().then_some(line)),
                }
            }
        }
    }

    pub fn record_undefined(&mut self, fault: Box<Fault>, path: &Path) {
        let line = fault.span.map_or(1, |span| span.line);
        let operand = Operand { is_divisor: fault.cause == Cause::DivisionByZero, factor: None };
        *self.operands.entry((line, operand)).or_default() |= path.tested;
        self.zero_divisions.entry(line).or_insert(fault);
    }

    pub fn hazards(self, graph: &Graph, source: &Source) -> Hazards {
        let definite = if self.operands.is_empty() { <_>::default() } else { graph.definite_atoms() };
        let (mut ties, mut divisors, mut arguments) =
            (self.tying_assumptions, BTreeSet::new(), BTreeSet::new());
        let is_met =
            |(atom, need): (AtomId, Need)| definite.get(&atom).is_some_and(|&sign| need.is_met_by(sign));
        for ((line, Operand { is_divisor, factor }), reads) in self.operands {
            if !factor.is_some_and(is_met) {
                let others = if is_divisor { &mut divisors } else { &mut arguments };
                if reads.is_both() { &mut ties } else { others }.insert(line);
            }
        }
        let texts: Vec<&str> = source.text.lines().collect();
        let quoted = |&line: &usize| SourceLine {
            line,
            text: texts.get(line.wrapping_sub(1)).map_or("", |text| text.trim()).into(),
        };
        let warning = |fault: &Fault| {
            let deed = match fault.cause {
                Cause::OutsideDomain(domain) => format!("takes {}", domain.reason()),
                _ => "divides by zero".into(),
            };
            let reason =
                format!("a path always {deed} here; no bound says anything of the runs that take it");
            Remark { reason: reason.into(), ..fault.to_error(source).remark().clone() }
        };
        Hazards {
            indices: Vec::new(),
            ties: ties.iter().map(quoted).collect(),
            divisors: divisors.difference(&ties).map(quoted).collect(),
            arguments: arguments.difference(&ties).map(quoted).collect(),
            zero_divisions: self.zero_divisions.values().map(|fault| warning(fault)).collect(),
        }
    }
}

/// The doubts of a state that has had these needs, each on its line.
pub fn of_needs(
    needs: &IndexSet<(usize, Scalar, Need)>,
    path: &Path,
    graph: &Graph,
    sets: &Sets,
) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let guarded = if needs.is_empty() { <_>::default() } else { non_zero_atoms(&path.facts, graph) };
    for &(line, value, need) in needs {
        // Which member a set is was decided on the way here.
        let chosen_by = if matches!(value, Scalar::Set(_)) { path.tested } else { Reads::default() };
        let mut doubt = |factor, reads| {
            let subject = Subject::Operand(Operand { is_divisor: need == Need::NotZero, factor });
            doubts.push(Doubt { line, subject, reads: reads | chosen_by });
        };
        let Some(members) = sets.members(&value) else {
            doubt(None, sets.reads(&value, graph));
            continue;
        };
        for &member in members {
            let Some(factors) = needs_of_factors(member, need, &path.facts, graph) else {
                doubt(None, graph.reads(graph.product_of(member)));
                continue;
            };
            for (atom, need) in factors {
                if need != Need::NotZero || !guarded.contains(&atom) {
                    doubt(Some((atom, need)), graph.atom_reads(atom));
                }
            }
        }
    }
    doubts
}

/// Needs of its factors that, with `facts`, would meet the need of `value`. `None` if there are none such.
fn needs_of_factors(value: NodeId, need: Need, facts: &Facts, graph: &Graph) -> Option<Vec<(AtomId, Need)>> {
    let (product, mut sign) = (graph.product_of(value), graph.orientation(value));
    let comparison = match need {
        Need::NotZero => Comparison::Unequal,
        Need::NotNegative => Comparison::AtLeast,
        Need::Positive => Comparison::Greater,
    };
    if facts.signs(product).and(Signs::giving(false, comparison, value, graph)).is_empty() {
        return Some(Vec::new());
    }
    let mut needs = Vec::new();
    for (atom, exponent) in graph.factors(product) {
        let signs = graph.product_of_atom(*atom).map_or(Signs::ALL, |alone| facts.signs(alone));
        if need != Need::NotNegative && *exponent > 0u8 && signs.has(Equal) {
            needs.extend(may_vanish_with(*atom, graph).into_iter().map(|factor| (factor, Need::NotZero)));
        }
        if need != Need::NotZero && exponent.is_odd() {
            match (signs.has(Less), signs.has(Greater)) {
                (true, true) => needs.push((*atom, Need::NotNegative)),
                (true, false) => sign = sign.reverse(),
                (false, _) => {}
            }
        }
    }
    (sign == Greater || (sign != Equal && need == Need::NotZero)).then_some(needs)
}

/// Atoms of which one is 0 wherever `atom` is.
fn may_vanish_with(atom: AtomId, graph: &Graph) -> Vec<AtomId> {
    let Some((_, call)) = graph.call_of(atom.index()) else { return vec![atom] };
    let argument = call.arguments[0];
    match call.function {
        Function::Root(_) if graph.orientation(argument) != Equal => graph
            .factors(graph.product_of(argument))
            .iter()
            .filter(|factor| factor.1 > 0u8)
            .map(|factor| factor.0)
            .collect(),
        Function::Log if graph.as_constant(argument).is_some_and(|constant| *constant != 1u8) => Vec::new(),
        _ => vec![atom],
    }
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
