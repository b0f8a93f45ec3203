//! From a program's graph to its theorem.

use super::claims::counts_all_instances;
use super::counting::{Counting, FactId, Rule, Vertex};
use super::defeat::Defeat;
use super::degrees::Degrees;
use super::evidence::Evidence;
use super::functions::{Calls, Formula, Reading, chain_bits};
use super::graph::{LoopId, NodeId, closure};
use super::measures::Measures;
use super::rounds::{Planner, Stretch};
use super::size::{Probe, Size};
use super::test_degree::{Measuring, TestDegree};
use super::theorem::{CountedTest, CutValue, NamedLoop, NewParameter, Round, Theorem, ValueRule};
use std::collections::BTreeMap;

/// At least 8e. See [`dimension`].
const WARREN_FACTOR: usize = 22;

#[derive(Clone, Debug)]
pub struct Derivation {
    /// Its letters and claims are still to be filled in.
    pub theorem: Theorem,
    pub evidence: Evidence,
    /// The position among the globals of each parameter that a test may depend on.
    pub tested_parameters: Vec<usize>,
    /// How many parameters the changes of parameter have added to those.
    pub new_parameters: Size,
    /// Whether its predicates are those of all instances together, and not only of one.
    pub counts_all_instances: bool,
}

struct Deriving<'a> {
    reading: &'a Reading,
    formula: Formula,
    measures: &'a Measures<'a>,
    tests: &'a BTreeMap<NodeId, TestDegree>,
}

/// The parameters that a test may depend on: the declared ones with their positions, and the new ones.
fn tested_parameters(reading: &Reading) -> (Vec<(NodeId, usize)>, Vec<NodeId>) {
    let graph = &reading.graph;
    let sides = reading.questions.keys().flat_map(|&test| graph[test].operands.iter().copied());
    let tested = closure(sides, |id| graph[id].inflows().iter().copied());
    (
        graph.parameters.iter().copied().filter(|(id, _)| tested.contains(id)).collect(),
        reading.new_parameters.iter().copied().filter(|id| tested.contains(id)).collect(),
    )
}

fn measured_tests(reading: &Reading, measuring: &Measuring) -> Result<BTreeMap<NodeId, TestDegree>, Defeat> {
    let measured = reading.questions.iter().map(|(&id, question)| match measuring.test(id, question) {
        test if !test.degree.is_bounded() => {
            Err(Defeat::of_degree(question, measuring.measures, measuring.degrees))
        }
        test if !test.calls.total().is_bounded() => Err(Defeat::of_count(id, measuring.measures)),
        test => Ok((id, test)),
    });
    measured.collect()
}

/// The theorem whose bound is about the least at `probe`. `measures` are those of the reading's graph.
pub fn derive(
    reading: &Reading,
    measures: &Measures,
    degrees: &Degrees,
    probe: &Probe,
) -> Result<Derivation, Defeat> {
    let (declared, new) = tested_parameters(reading);
    let (declared, tested_parameters): (Vec<NodeId>, _) = declared.into_iter().unzip();
    if let Some(&parameter) = declared.iter().chain(&new).find(|&&id| !measures.cells(id).is_bounded()) {
        return Err(Defeat::of_size(parameter, measures));
    }
    let cells = |nodes: &[NodeId]| Size::sum(nodes.iter().map(|&id| measures.cells(id)));
    let parameters = cells(&declared).plus(&cells(&new));
    let formula = Formula::least(reading.questions.values(), &parameters, measures, degrees)?;
    let tests =
        measured_tests(reading, &Measuring { measures, degrees, probe, formula, parameters: &parameters })?;
    let mut planner = Planner::new(measures, probe, &tests);
    let whole = planner.whole();
    let rounds = if tests.is_empty() { None } else { planner.better_than(&whole) };
    if rounds.is_none() && !whole.is_bounded() {
        let test = whole.tests.iter().find(|&&test| whole.counting.predicates(test).is_none());
        return Err(test.map_or(Defeat::TooLong, |&test| Defeat::of_count(test, measures)));
    }
    let (deriving, whole) = (
        Deriving { reading, formula, measures, tests: &tests },
        Some(&whole).filter(|whole| whole.is_bounded()),
    );
    let theorem = deriving.theorem(parameters, whole, rounds.as_deref()).ok_or(Defeat::TooLong)?;
    let whole = whole.filter(|_| theorem.predicates.is_some());
    let evidence = Evidence::new(reading, formula, &tests, whole, rounds.as_deref());
    Ok(Derivation {
        counts_all_instances: counts_all_instances(measures.graph, measures.flows, &evidence),
        evidence,
        theorem,
        tested_parameters,
        new_parameters: cells(&new),
    })
}

/// By Warren's theorem, R_j rounds of c_j cuts of degree d_j give at most Π (4e d_j c_j s / n)^(n R_j)
/// patterns on s ≥ n instances. That is less than 2^s once s is above 2 n Σ R_j log₂(4e d_j c_j R).
///
/// Formula C is at most the same count for hyperplanes, times a factor that does not grow with s. Twice the
/// logarithm of each round's factor is added.
fn dimension(formula: Formula, parameters: &Size, rounds: &[Round]) -> Size {
    let all = Size::sum(rounds.iter().map(|round| round.count.clone())).bracketed();
    let bits = rounds.iter().map(|round| {
        let degree = if formula == Formula::Chain { Size::of(1) } else { round.cut_degree.bracketed() };
        let factors = [Size::of(WARREN_FACTOR), degree, round.cuts.bracketed(), all.clone()];
        round.count.bracketed().times(&Size::product(factors).log2())
    });
    let of_chains = rounds
        .iter()
        .filter(|_| formula == Formula::Chain)
        .map(|round| round.count.bracketed().times(&chain_bits(parameters, &round.cut_degree, &round.calls)));
    Size::product([Size::of(2), parameters.bracketed(), Size::sum(bits).bracketed()])
        .plus(&Size::sum(of_chains))
}

impl Deriving<'_> {
    /// `None` if a formula is too long.
    fn theorem(
        &self,
        parameters: Size,
        whole: Option<&Stretch>,
        rounds: Option<&[Stretch]>,
    ) -> Option<Theorem> {
        let whole = whole.and_then(|whole| self.round(whole));
        let predicates = whole.as_ref().map(|whole| whole.predicates.clone());
        let mut rounds = match rounds {
            Some(rounds) => rounds.iter().map(|round| self.round(round)).collect::<Option<_>>()?,
            None => vec![whole?],
        };
        rounds.retain(|round| !round.tests.is_empty());
        let predicate_degree = Size::join_all(self.tests.values().map(|test| test.degree.clone()));
        let dimension = dimension(self.formula, &parameters, &rounds);
        let is_bounded = [&parameters, &predicate_degree, &dimension].iter().all(|size| size.is_bounded());
        let (letters, claims, carried) = Default::default();
        let new_parameters = self.reading.choices.changes.iter().map(|change| NewParameter {
            quote: self.measures.graph.quote(change.node),
            is_reciprocal: change.is_reciprocal,
        });
        is_bounded.then_some(Theorem {
            letters,
            parameters,
            new_parameters: new_parameters.collect(),
            formula: self.formula,
            predicate_degree,
            predicates,
            rounds,
            dimension,
            claims,
            lemmas: Vec::new(),
            carried,
        })
    }

    fn round(&self, stretch: &Stretch) -> Option<Round> {
        let graph = self.measures.graph;
        let tests: Vec<CountedTest> =
            stretch.tests.iter().map(|&test| self.test(test, &stretch.counting)).collect::<Option<_>>()?;
        let degrees = || stretch.tests.iter().map(|test| &self.tests[test]);
        let each_pass_of = self.named(graph.nest(graph[stretch.start].site));
        let round = Round {
            line: graph[stretch.start].line.max(1),
            count: Size::product(each_pass_of.iter().map(|repeat| repeat.passes.clone())),
            each_pass_of,
            predicate_degree: Size::join_all(degrees().map(|test| test.degree.clone())),
            predicates: Size::sum(tests.iter().map(|test| test.predicates.clone())),
            cuts: Size::sum(tests.iter().map(|test| test.cuts.clone())),
            cut_degree: Size::join_all(degrees().map(|test| test.cut_degree.clone())),
            calls: Calls::covering(degrees().map(|test| &test.calls)),
            tests,
        };
        [&round.count, &round.predicate_degree, &round.predicates]
            .iter()
            .all(|size| size.is_bounded())
            .then_some(round)
    }

    fn named(&self, loops: Vec<LoopId>) -> Vec<NamedLoop> {
        let graph = self.measures.graph;
        loops
            .into_iter()
            .map(|id| NamedLoop { variable: graph.quote(graph[id].pass), passes: self.measures.passes(id) })
            .collect()
    }

    fn test(&self, test: NodeId, counting: &Counting) -> Option<CountedTest> {
        let (degree, fact) = (&self.tests[&test], &counting[counting.predicates(test)?]);
        Some(CountedTest {
            quote: self.measures.graph.quote(test),
            is_loss: test == self.measures.graph.loss_test(),
            predicate_degree: degree.degree.clone(),
            predicates: fact.bound.clone(),
            is_equality: degree.is_equality,
            divides: degree.divides,
            rewrites: self.reading.questions[&test].rewrites.clone(),
            calls: degree.calls.clone(),
            cuts: degree.cuts(&fact.bound),
            cut_degree: degree.cut_degree.clone(),
            cut: fact.cut.iter().map(|&(vertex, values)| self.cut_value(vertex, values, counting)).collect(),
        })
    }

    fn cut_value(&self, vertex: Vertex, values: FactId, counting: &Counting) -> CutValue {
        let graph = self.measures.graph;
        CutValue {
            quote: graph.quote(vertex.node),
            rule: if vertex.reset().is_some() { ValueRule::Reset } else { reason(values, counting) },
            values: counting[values].bound.clone(),
            tabulated_over: self.named(vertex.tabulated_over(graph)),
            cost: counting.cost(vertex, &counting[values].bound),
        }
    }
}

fn reason(fact: FactId, counting: &Counting) -> ValueRule {
    match counting[fact].rule {
        Rule::Scalar => {
            counting[fact].premises.first().map_or(ValueRule::Cells, |&entries| reason(entries, counting))
        }
        Rule::Boolean => ValueRule::Boolean,
        Rule::Pass => ValueRule::Pass,
        Rule::Stop => ValueRule::Stop,
        Rule::Cells => ValueRule::Cells,
        Rule::WholeCopies | Rule::Copies => ValueRule::Copies,
        Rule::Made | Rule::MadeEntries | Rule::Cut => ValueRule::Made,
        Rule::Range => ValueRule::Range,
        Rule::Entrywise => ValueRule::Entrywise,
        Rule::Lattice => ValueRule::Lattice,
        Rule::Monomials => ValueRule::Monomials,
    }
}
