//! What a checker needs, besides the source, to derive a theorem again without a search.

use super::counting::{Reset, Rule};
use super::degrees::Variant;
use super::functions::{Formula, Reading, Tally, Terms};
use super::graph::{Graph, NodeId};
use super::rounds::Stretch;
use super::test_degree::TestDegree;
use serde::Serialize;
use std::collections::BTreeMap;

/// Nodes are named by their line, and their rank among the nodes of that line.
#[derive(Clone, Debug, Serialize)]
pub struct Evidence {
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<Formula>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Change>,
    /// Whether sums of logarithms become products.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    products: bool,
    /// How the calls are counted, for each test that has any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    calls: BTreeMap<String, CallCount>,
    /// The variant that bounds each counted test's degree.
    degrees: BTreeMap<String, Variant>,
    /// The facts of the whole run as one round, if they bound its predicates.
    facts: Option<Vec<Fact>>,
    rounds: Option<Vec<Round>>,
}

#[derive(Clone, Debug, Serialize)]
struct Change {
    node: String,
    reciprocal: bool,
}

#[derive(Clone, Debug, Serialize)]
struct CallCount {
    tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Terms>,
}

#[derive(Clone, Debug, Serialize)]
struct Round {
    start: String,
    facts: Vec<Fact>,
}

#[derive(Clone, Debug, Serialize)]
struct Fact {
    node: String,
    rule: Rule,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cut: Vec<Vertex>,
}

#[derive(Clone, Debug, Serialize)]
struct Vertex {
    node: String,
    /// Each loop is named by its pass.
    over: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reset: Option<Reset<String>>,
}

impl Evidence {
    /// Whether the count of the whole run takes integers of one value to be one thing.
    pub(super) fn counts_integers_by_value(&self) -> bool {
        self.facts.iter().flatten().any(|fact| matches!(fact.rule, Rule::Range | Rule::Lattice))
    }
    pub(super) fn new(
        reading: &Reading,
        formula: Formula,
        tests: &BTreeMap<NodeId, TestDegree>,
        whole: Option<&Stretch>,
        rounds: Option<&[Stretch]>,
    ) -> Self {
        let Reading { graph, choices, questions, .. } = reading;
        let round =
            |stretch: &Stretch| Round { start: graph.name(stretch.start), facts: facts(graph, stretch) };
        let changes = choices.changes.iter();
        let with_calls = tests.iter().filter(|(id, _)| !questions[id].cone.is_empty());
        Self {
            formula: Some(formula).filter(|&formula| formula != Formula::Polynomials),
            changes: changes
                .map(|change| Change { node: graph.name(change.node), reciprocal: change.is_reciprocal })
                .collect(),
            products: choices.multiplies,
            calls: with_calls
                .map(|(&id, test)| (graph.name(id), CallCount { tally: test.tally, terms: test.terms }))
                .collect(),
            degrees: tests.iter().map(|(&test, degree)| (graph.name(test), degree.variant)).collect(),
            facts: whole.map(|whole| facts(graph, whole)),
            rounds: rounds.map(|rounds| rounds.iter().map(round).collect()),
        }
    }
}

fn facts(graph: &Graph, stretch: &Stretch) -> Vec<Fact> {
    let counting = &stretch.counting;
    let support = counting.support(stretch.tests.iter().filter_map(|&test| counting.predicates(test)));
    let facts = support.into_iter().map(|id| {
        let cut = counting[id].cut.iter().map(|(vertex, _)| Vertex {
            node: graph.name(vertex.node),
            over: vertex.tabulated_over(graph).into_iter().map(|id| graph.name(graph[id].pass)).collect(),
            reset: vertex
                .reset()
                .map(|Reset { condition, when }| Reset { condition: graph.name(condition), when }),
        });
        Fact { node: graph.name(counting[id].node), rule: counting[id].rule, cut: cut.collect() }
    });
    facts.collect()
}
