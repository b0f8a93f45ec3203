//! The proven part of an analysis: the graph, the paths through it, and what they count.

use super::census::Census;
use super::cuts::Space;
use super::explore::explore;
use super::hazards::Hazards;
use super::instances::{Cases, worst_instance};
use super::paths::PathStep;
use super::sets::Sets;
use super::summary::{PerInstance, Summary};
use super::symbolic::Symbolic;
use crate::gj::bounds::Complexity;
use crate::gj::graph::{Graph, ProductId, Speller};
use crate::gj::interp::{Declaration, SizedProgram};
use crate::numeric::Natural;
use crate::refusal::Result;

pub struct Proof {
    pub graph: Graph,
    /// The graph's first operations, which the paths rest on. Witnesses add more.
    pub operations: usize,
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
    let cases = worst_instance(&explored.paths, &graph, &sets);
    let operations = graph.operations().len();
    Ok(Proof {
        space: Space::of(census.predicates(), &graph, program),
        hazards: explored.hazards.hazards(&graph, &program.program.source),
        graph,
        operations,
        sets,
        paths: explored.paths,
        census,
        cases,
        longest_path: explored.longest_path,
    })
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
