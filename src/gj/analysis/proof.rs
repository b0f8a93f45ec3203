//! The proven part of an analysis: the graph, the paths through it, and what they count.

use super::calls;
use super::census::Census;
use super::cuts::Space;
use super::explore::explore;
use super::hazards::Hazards;
use super::instances::{Cases, all_asked, worst_instance};
use super::paths::PathStep;
use super::sets::Sets;
use super::summary::{PerInstance, Summary};
use super::symbolic::Symbolic;
use crate::gj::bounds::Complexity;
use crate::gj::graph::{Graph, Holds, ProductId, Speller};
use crate::gj::interp::{Declaration, SizedProgram};
use crate::numeric::Natural;
use crate::refusal::{Refusal, Result};

pub struct Proof {
    pub graph: Graph,
    /// The graph's first operations, which the paths rest on. Witnesses add more.
    pub operations: usize,
    /// Likewise, its first calls.
    pub calls: usize,
    pub sets: Sets,
    pub paths: Vec<PathStep>,
    pub census: Census,
    pub cases: Cases,
    space: Space,
    hazards: Hazards,
    longest_path: u64,
}

pub fn prove(program: &SizedProgram) -> Result<Proof> {
    let explored = explore(program).map_err(|fault| program.error(&fault))?;
    let Symbolic { graph, sets, census, .. } = explored.symbolic;
    let (space, tariff) =
        if census.predicates().any(|predicate| graph.holds(predicate) == Holds::CallsOnParameters) {
            let read = calls::read(&all_asked(&explored.paths, &graph, &sets), &graph, program);
            let (space, tariff) = read.map_err(|fault| program.error(&fault))?.ok_or_else(no_formula)?;
            (space, Some(tariff))
        } else {
            (Space::of(census.predicates(), &graph, program), None)
        };
    let cases = worst_instance(&explored.paths, &graph, &sets, tariff.as_ref());
    let (operations, calls) = (graph.operations().len(), graph.calls().len());
    Ok(Proof {
        space,
        hazards: explored.hazards.hazards(&graph, &program.program.source),
        graph,
        operations,
        calls,
        sets,
        paths: explored.paths,
        census,
        cases,
        longest_path: explored.longest_path,
    })
}

fn no_formula() -> Refusal {
    Refusal::limit(
        "no formula bounds tests that hold both eigenvalues and exponentials or logarithms of the parameters",
    )
    .with_help(
        "formula A takes no `exp` or `log`, and formula C no `eigenvalue`; for a 2 × 2 matrix, use `sqrt`",
    )
}

impl Proof {
    pub fn steepest(&self, products: impl Iterator<Item = ProductId>) -> Natural {
        products.map(|product| self.graph.degree(product)).max().cloned().unwrap_or_default()
    }

    pub fn complexity(&self) -> Complexity {
        Complexity {
            parameters: self.graph.is_parameter().iter().filter(|&&learned| learned).count() as u64,
            degree: self.steepest(self.census.predicates()),
            polynomials: self.census.predicates().map(|p| self.graph.polynomials(p)).sum::<usize>().into(),
        }
    }

    /// The upper bounds alone.
    pub fn summary(&self, program: &SizedProgram) -> Summary {
        let degree = self.steepest(self.census.results().chain(self.census.predicates()));
        let (predicates, polynomials) = (self.cases.predicates.into(), self.cases.polynomials.into());
        Summary {
            space: self.space.clone(),
            overall: self.space.bound(self.cases.all_cuts.clone()),
            per_instance: PerInstance {
                predicates,
                polynomials,
                bound: self.space.bound(self.cases.cuts.clone()),
            },
            hazards: self.hazards.clone(),
            assumptions: program.program.assumptions.clone(),
            restrictions: program.declarations.iter().filter_map(Declaration::restriction).collect(),
            blame: self.census.blame(&self.graph),
            ..Summary::closed_form(
                &self.complexity(),
                degree,
                self.census.predicates().len().into(),
                self.longest_path.into(),
            )
        }
    }

    /// Writes products with the program's own names.
    pub fn speller<'p>(&'p self, program: &'p SizedProgram) -> Speller<'p, impl Fn(usize) -> String> {
        let name = |variable| {
            program.declaration_of(variable).map_or("threshold".into(), |found| found.entry_name(variable))
        };
        Speller { graph: &self.graph, name }
    }
}
