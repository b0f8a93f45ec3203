//! Gaussian elimination without exchanges.
//!
//! Rule: let pass c do U[i, j] -= U[i, c] U[c, j] / U[c, c] for all i from c + 1 and all j from 0, c or c + 1, up to
//! ends that stay fixed. After k passes each entry that is still in play is a minor of order k + 1 of the first
//! matrix, over its leading minor of order k. The product of the leading minors is a denominator of every entry.

use super::Recurrence;
use crate::language::syntax::Operator::{Divide, Multiply, Subtract};
use crate::theorem::graph::{Bounds, Combination, Graph, Id, LoopId, ONE, Op, ZERO};
use crate::theorem::measures::Measures;

/// `matrix` may be carried by the loop over pivots, over rows or over columns.
pub(super) fn recognise(matrix: Id, measures: &Measures) -> Option<Recurrence> {
    let mut candidate = matrix;
    for _ in 0..3 {
        let (repeat, first, _) = measures.graph.as_carried(candidate)?;
        if versions(candidate, measures).is_some_and(|versions| versions.contains(&matrix)) {
            return Some(Recurrence { name: candidate, repeat, data: vec![first], factor: 1, exponent: 2 });
        }
        candidate = first;
    }
    None
}

/// The loop that alone changes `outer` in a pass and has no early exit, and the value that it carries.
fn nested(outer: Id, graph: &Graph) -> Option<(LoopId, Id)> {
    let (around, _, next) = graph.as_carried(outer)?;
    let Op::Last(inner) = graph[next].op else { return None };
    let (repeat, first, _) = graph.as_carried(inner)?;
    (first == outer && graph[repeat].parent == Some(around) && graph[repeat].exit_conditions.is_empty())
        .then_some((repeat, inner))
}

/// The range of `counter`, if it is the variable of this loop.
fn range(counter: Id, repeat: LoopId, graph: &Graph) -> Option<(Id, Id)> {
    match (&graph[counter].op, graph[repeat].bounds) {
        (Op::Counter { of, .. }, Bounds::Range { from, to }) if *of == repeat => Some((from, to)),
        _ => None,
    }
}

/// (a, b, d) for a product that is a b / d.
fn fraction(id: Id, graph: &Graph) -> Option<(Id, Id, Id)> {
    match graph.sides(id, Divide) {
        Some((product, d)) => graph.sides(product, Multiply).map(|(a, b)| (a, b, d)),
        None => graph
            .commuted(id, Multiply)
            .find_map(|(ratio, b)| graph.sides(ratio, Divide).map(|(a, d)| (a, b, d))),
    }
}

/// The matrix at the top of a pass over pivots, over rows, and of the innermost loop.
fn versions(at_pivot: Id, measures: &Measures) -> Option<[Id; 3]> {
    let (graph, allowance) = (measures.graph, measures.allowance);
    let (pivots, ..) = graph.as_carried(at_pivot)?;
    let (rows, at_row) = nested(at_pivot, graph)?;
    let columns = nested(at_row, graph);
    let innermost = columns.map_or(at_row, |(_, at_column)| at_column);
    let Op::Store { matrix, value, places } = &graph[graph.as_carried(innermost)?.2].op else { return None };
    let (&[i, j], true) = (&places[..], *matrix == innermost) else { return None };
    let (from, to) = match (columns, &graph[j].op) {
        (Some((columns, _)), _) => range(j, columns, graph)?,
        (None, &Op::Span { from, to }) => (from, to),
        _ => return None,
    };
    let (old, product) = graph.sides(*value, Subtract)?;
    let (a, b, pivot) = fraction(product, graph)?;
    let c = *graph[pivot].op.operands().get(1)?;
    range(c, pivots, graph)?;

    let beyond_pivot = |bound: Id| Combination(vec![(bound, 1), (c, -1), (ONE, -1)]);
    let (first_row, end_of_rows) = range(i, rows, graph)?;
    let clears_column = from == c || from == ZERO && beyond_pivot(to).is_never_negative(graph, allowance);
    let has_ranges = beyond_pivot(first_row).is_zero(graph, allowance)
        && (clears_column || beyond_pivot(from).is_zero(graph, allowance))
        && !graph.belongs_to(end_of_rows, pivots)
        && !graph.belongs_to(to, pivots);

    // Row c, and row i before its turn, are the same in all versions. But clearing U[i, c] loses the multiplier.
    let all = [at_pivot, at_row, innermost];
    let is_cell = |id: Id, cell: [Id; 2], versions: &[Id]| matches!(&graph[id].op, Op::Index { matrix, places } if versions.contains(matrix) && *places == cell);
    let is_multiplier = |id: Id| is_cell(id, [i, c], if clears_column { &all[..2] } else { &all });
    let has_reads = is_cell(old, [i, j], &all)
        && is_cell(pivot, [c, c], &all)
        && [(a, b), (b, a)].into_iter().any(|(a, b)| is_multiplier(a) && is_cell(b, [c, j], &all));
    (has_ranges && has_reads).then_some(all)
}
