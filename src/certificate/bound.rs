//! The certificate of a bound: the analyser's graph and paths, renumbered for the checker.

#[cfg(test)]
mod tests;

use super::Certificate;
use crate::gj::analysis::{Change, Origin, PathStep, Proof, Reading, Rewrite, Scalar, finite_domains};
use crate::gj::bounds::{Accuracy, SampleClaim};
use crate::gj::graph::{AtomId, Call, Function, Graph, IndexSet, Made, NodeId, Op, Polynomial};
use crate::gj::interp::{Operation, SizedProgram};
use crate::io::json::{exact, inline};
use crate::numeric::{Natural, serial};
use gjcheck_checker::program_digest;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

type Term = (String, Vec<(u32, u32)>);

#[derive(Serialize)]
pub struct Evidence {
    made_by: &'static str,
    program_digest: String,
    variables: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    domains: Vec<(usize, usize)>,
    polynomials: Vec<Vec<Term>>,
    factorings: Vec<(usize, Vec<(usize, u32)>)>,
    circuit: Vec<Entry>,
    sets: Vec<Set>,
    steps: Vec<Step>,
    cases: Vec<Option<(u32, usize)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<Choices>,
}

/// What the analyser chose of a reading. The checker works out the rest.
#[derive(Serialize)]
struct Choices {
    formula: &'static str,
    rewrites: BTreeSet<Rewrite>,
    change: Option<Change>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Called {
    Root(u32),
    Exp,
    Log,
    /// The size of the matrix, and the index.
    Eigenvalue(usize, usize),
}

#[derive(Default, Serialize)]
struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<(Called, Vec<usize>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apply: Option<(&'static str, usize, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expands: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rewrites: Vec<(usize, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    same: Option<usize>,
}

#[derive(Serialize)]
struct Set {
    #[serde(skip_serializing_if = "Option::is_none")]
    op: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    join: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<Called>,
    of: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    members: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Step {
    kind: &'static str,
    from: Vec<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    assumed: bool,
}

/// Numbers the graph's parts in the order of their first use.
struct Numbering<'g> {
    graph: &'g Graph,
    /// The program's own, and one for each call.
    variables: usize,
    circuit: Vec<Entry>,
    entries: FxHashMap<NodeId, usize>,
    polynomials: IndexSet<AtomId>,
    factorings: IndexSet<usize>,
}

#[derive(Serialize)]
pub struct Claims {
    #[serde(serialize_with = "serial::count")]
    pdim_upper: Natural,
    parameters: u64,
    #[serde(serialize_with = "serial::count")]
    degree: Natural,
    #[serde(serialize_with = "serial::count")]
    polynomials: Natural,
    per_instance: PerInstance,
    /// They follow from the cuts of the worst instance.
    samples: SampleClaim,
    assumptions: Vec<String>,
    constants: BTreeMap<String, String>,
    source: String,
}

#[derive(Serialize)]
struct PerInstance {
    #[serde(serialize_with = "serial::count")]
    pdim_upper: Natural,
    #[serde(serialize_with = "serial::count")]
    polynomials: Natural,
}

/// With the sample counts for the default accuracy.
pub fn bound(program: &SizedProgram, proof: &Proof) -> Certificate<Claims, Evidence> {
    bound_at(program, proof, &Accuracy::default())
}

pub fn bound_at(program: &SizedProgram, proof: &Proof, accuracy: &Accuracy) -> Certificate<Claims, Evidence> {
    let summary = proof.summary(program);
    let claims = Claims {
        pdim_upper: summary.overall.patterns.pdim_upper(),
        samples: summary.patterns().samples(accuracy).claim(),
        per_instance: PerInstance {
            pdim_upper: summary.pdim_upper(),
            polynomials: summary.per_instance.polynomials,
        },
        parameters: summary.parameters,
        degree: summary.predicate_degree.upper.0,
        polynomials: summary.polynomials,
        assumptions: [summary.assumptions, summary.restrictions].concat(),
        constants: program
            .constants
            .iter()
            .map(|(name, value)| (name.clone(), inline(&value.map(exact))))
            .collect(),
        source: program.program.source.text.clone(),
    };
    let digest = program_digest(&claims.source, &claims.constants, &claims.assumptions);
    let reading = summary.space.reading.map(Choices::from);
    let evidence = Evidence { reading, ..evidence(program, proof, digest) };
    Certificate::new(super::Kind::Bound, claims, evidence).calling(&program.program).within(program.limits)
}

fn evidence(program: &SizedProgram, proof: &Proof, program_digest: String) -> Evidence {
    let (circuit, entries, polynomials, factorings) = Default::default();
    let (graph, variables) = (&proof.graph, variables(proof));
    let mut numbering =
        Numbering { graph, variables: variables.len(), circuit, entries, polynomials, factorings };
    numbering.operations_and_calls(proof);
    // Sets are numbered after the circuit, so that must be whole first.
    for operand in proof.sets.all.iter().flat_map(|set| set.origin.operands()) {
        if let Scalar::Node(node) = operand {
            numbering.entry(*node);
        }
    }
    let factorings = numbering.factorings();
    let value = |scalar: &Scalar| match scalar {
        Scalar::Node(node) => numbering.entries[node],
        Scalar::Set(set) => numbering.circuit.len() + *set as usize,
    };
    let sets = proof.sets.all.iter().map(|set| Set {
        op: if let Origin::Result(op, _) = set.origin { Some(name(op)) } else { None },
        join: if let Origin::Choice(join, _) = set.origin { Some(join) } else { None },
        call: if let Origin::Call(function, _) = set.origin { Some(function.into()) } else { None },
        of: set.origin.operands().iter().map(value).collect(),
        members: set
            .members
            .as_ref()
            .map(|members| members.iter().map(|member| numbering.entries[member]).collect()),
    });
    let steps = proof.paths.iter().map(|step| {
        let (kind, value, counted) = match step {
            PathStep::Start => ("start", None, true),
            PathStep::Join { .. } => ("join", None, true),
            PathStep::End { answers, .. } => (if *answers { "answer" } else { "excluded" }, None, true),
            PathStep::Split { set, counted, .. } => ("split", Some(value(set)), *counted),
            PathStep::Test { difference, comparison, counted, .. } => {
                (comparison.symbol(), Some(value(difference)), *counted)
            }
        };
        Step {
            kind,
            from: step.sources().iter().map(|edge| (edge.step, edge.outcome)).collect(),
            value,
            assumed: !counted,
        }
    });
    Evidence {
        made_by: concat!("gjcheck ", env!("CARGO_PKG_VERSION")),
        program_digest,
        variables,
        polynomials: numbering
            .polynomials
            .iter()
            .filter_map(|&atom| proof.graph.polynomial(atom))
            .map(|polynomial| numbering.terms(polynomial))
            .collect(),
        domains: finite_domains(program).collect(),
        factorings,
        sets: sets.collect(),
        steps: steps.collect(),
        circuit: numbering.circuit,
        cases: proof.cases.splits.clone(),
        reading: None,
    }
}

fn variables(Proof { graph, calls, .. }: &Proof) -> String {
    let own = graph.is_parameter().iter().map(|&learned| if learned { 'p' } else { 'i' });
    let results = graph.calls().take(*calls).map(|(_, made)| graph.atom_reads(made.atom));
    own.chain(results.map(|reads| if reads.parameters { 'n' } else { 'f' })).collect()
}

impl From<Reading> for Choices {
    fn from(Reading { formula, rewrites, change }: Reading) -> Self {
        Self { formula: formula.name(), rewrites, change }
    }
}

impl From<Function> for Called {
    fn from(function: Function) -> Self {
        match function {
            Function::Root(index) => Self::Root(index),
            Function::Exp => Self::Exp,
            Function::Log => Self::Log,
            Function::Eigenvalue { size, index } => Self::Eigenvalue(size, index),
        }
    }
}

fn name(op: Op) -> &'static str {
    match op {
        Op::Arithmetic(Operation::Add) => "add",
        Op::Arithmetic(Operation::Subtract) => "subtract",
        Op::Arithmetic(Operation::Multiply) => "multiply",
        Op::Arithmetic(Operation::Divide) => "divide",
        Op::Arithmetic(Operation::Power) => "power",
        Op::Compare => "compare",
    }
}

impl Numbering<'_> {
    fn terms(&self, polynomial: &Polynomial) -> Vec<Term> {
        let power = |&(variable, exponent): &(u32, u32)| (self.variable(variable as usize) as u32, exponent);
        let terms = polynomial.terms().iter();
        terms
            .map(|(monomial, coefficient)| (coefficient.to_string(), monomial.iter().map(power).collect()))
            .collect()
    }

    /// The results of calls come right after the program's variables.
    fn variable(&self, variable: usize) -> usize {
        self.graph.call_of(variable).map_or(variable, |(place, _)| self.graph.is_parameter().len() + place)
    }

    fn call(&mut self, call: &Call, made: &Made) {
        let arguments = call.arguments.iter().map(|&argument| self.entry(argument)).collect();
        let variable = Some(self.variable(made.atom.index()));
        self.entries.insert(made.result, self.circuit.len());
        self.circuit.push(Entry {
            variable,
            call: Some((call.function.into(), arguments)),
            ..Entry::default()
        });
    }

    /// In the order in which they were made.
    fn operations_and_calls(&mut self, proof: &Proof) {
        let mut calls = proof.graph.calls().take(proof.calls).peekable();
        for (done, (&(op, left, right), applied)) in
            proof.graph.operations().take(proof.operations).enumerate()
        {
            while let Some((call, made)) = calls.next_if(|(_, made)| made.operations_before <= done) {
                self.call(call, made);
            }
            let mut entry =
                Entry { apply: Some((name(op), self.entry(left), self.entry(right))), ..Entry::default() };
            if let Some(reason) = &applied.reason {
                entry.expands = reason.expanded.map(|atom| self.atom(atom));
                let cited = reason
                    .rewrites
                    .iter()
                    .map(|(factoring, times)| (self.factorings.insert_full(*factoring).0, times.to_string()));
                entry.rewrites = cited.collect();
            }
            // A result that is a plain number or variable is shown to be that one.
            if self.entries.contains_key(&applied.result) || self.leaf(applied.result).is_some() {
                entry.same = Some(self.entry(applied.result));
            } else {
                self.entries.insert(applied.result, self.circuit.len());
            }
            self.circuit.push(entry);
        }
        calls.for_each(|(call, made)| self.call(call, made));
    }

    fn leaf(&self, node: NodeId) -> Option<Entry> {
        let number = self.graph.as_constant(node).map(ToString::to_string);
        let variable = match self.graph.factors(self.graph.product_of(node)) {
            [(atom, exponent)] if *exponent == 1u8 && *self.graph.coefficient(node) == 1u8 => {
                self.graph.as_variable(*atom)
            }
            _ => None,
        };
        (number.is_some() || variable.is_some()).then(|| Entry { number, variable, ..Entry::default() })
    }

    /// A node that no earlier operation gave is a leaf.
    fn entry(&mut self, node: NodeId) -> usize {
        if !self.entries.contains_key(&node) {
            self.entries.insert(node, self.circuit.len());
            self.circuit.push(self.leaf(node).unwrap_or_default());
        }
        self.entries[&node]
    }

    fn atom(&mut self, atom: AtomId) -> usize {
        match self.graph.as_variable(atom) {
            Some(variable) => self.variable(variable),
            None => self.variables + self.polynomials.insert_full(atom).0,
        }
    }

    fn factorings(&mut self) -> Vec<(usize, Vec<(usize, u32)>)> {
        let (graph, cited) = (self.graph, std::mem::take(&mut self.factorings));
        let spelt = |index: usize| {
            let (whole, parts) = graph.factoring(index);
            let whole = self.atom(whole);
            let parts = graph
                .factors(parts)
                .iter()
                .map(|(atom, exponent)| (self.atom(*atom), exponent.as_short_power().unwrap_or(0)));
            (whole, parts.collect())
        };
        cited.into_iter().map(spelt).collect()
    }
}
