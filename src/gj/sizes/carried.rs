//! The degrees of the variables that loops carry, from which a reader can follow the degrees of the tests.

use super::degrees::{Degrees, Variant};
use super::graph::{Op, closure};
use super::measures::Measures;
use super::size::{Probe, Size};
use super::theorem::{Lemma, Quote};

/// Each variable that a loop carries into a counted test, with a bound on its degree in every pass.
pub fn carried_degrees(measures: &Measures, degrees: &Degrees, probe: &Probe) -> Vec<(Quote, Size)> {
    let (graph, flows) = (measures.graph, measures.flows);
    let tests = graph.ids().filter(|&id| flows.is_counted(&graph[id]));
    let mut tested =
        closure(tests.flat_map(|test| graph[test].operands.clone()), |id| graph[id].inflows().to_vec());
    tested.retain(|&id| matches!(graph[id].op, Op::Carried(_)) && flows.is_learned(id));
    tested.sort();
    let mut found: Vec<(Quote, Size)> = Vec::new();
    for id in tested {
        let each = [Variant::BothSides, Variant::OneSide, Variant::EachEntry]
            .map(|variant| degrees.of(&[id], variant));
        let least = each.into_iter().min_by(|a, b| a.rough_bits(probe).total_cmp(&b.rough_bits(probe)));
        let (quote, degree) = (graph.quote(id), least.unwrap_or(Size::UNBOUNDED));
        // Several calls on one line share a name.
        match found.iter_mut().find(|(theirs, _)| *theirs == quote) {
            Some((_, theirs)) => *theirs = theirs.join(&degree),
            None => found.push((quote, degree)),
        }
    }
    found.retain(|(_, degree)| degree.is_bounded());
    found
}

/// The variables that a lemma has bounded so far, each at its outermost loop.
pub fn lemmas(measures: &Measures, degrees: &Degrees) -> Vec<(Quote, Lemma)> {
    let graph = measures.graph;
    let is_table = |id| measures.is_graded(id) && !measures.is_graded(graph[id].operands[0]);
    let lemma = |id| if is_table(id) { Some(Lemma::GradedTable) } else { degrees.lemma(id) };
    let carried = graph.ids().filter(|&id| matches!(graph[id].op, Op::Carried(_)));
    carried.filter_map(|id| Some((graph.quote(id), lemma(id)?))).collect()
}
