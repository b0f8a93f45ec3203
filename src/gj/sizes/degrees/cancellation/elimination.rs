//! Gaussian elimination without exchanges: U[i, j] -= U[i, c] / U[c, c] * U[c, j], for each c and all i > c.

use super::{Lemma, Recurrence, carried, operands};
use crate::gj::sizes::graph::{Graph, LoopId, NodeId, ONE, Op, ZERO};

/// The elimination that carries `matrix` through one of its two or three loops.
pub fn holding(matrix: NodeId, graph: &Graph) -> Option<Recurrence> {
    let mut outward = std::iter::successors(Some(matrix), |&inner| Some(carried(graph, inner)?.1)).take(3);
    outward.find_map(|outer| {
        let (repeat, first, _) = carried(graph, outer)?;
        let recurrence = Recurrence { name: outer, repeat, data: vec![first], lemma: Lemma::Elimination };
        versions(outer, graph)?.contains(&matrix).then_some(recurrence)
    })
}

/// The carried value and the loop that alone change `outer` in a pass, if that loop always runs to its end.
fn inner(outer: NodeId, graph: &Graph) -> Option<(NodeId, LoopId)> {
    let (around, _, next) = carried(graph, outer)?;
    let [inner] = operands(graph, next, Op::Last)?;
    let (repeat, first, _) = carried(graph, inner)?;
    let is_whole = graph[repeat].parent == Some(around) && graph[repeat].exit_conditions.is_empty();
    (first == outer && is_whole).then_some((inner, repeat))
}

/// The matrix in the loops over pivots, over rows, and over columns unless a row is written at once.
fn versions(by_pivot: NodeId, graph: &Graph) -> Option<Vec<NodeId>> {
    let (pivots, ..) = carried(graph, by_pivot)?;
    let (by_row, rows) = inner(by_pivot, graph)?;
    let by_column = inner(by_row, graph);
    let innermost = by_column.map_or(by_row, |(by_column, _)| by_column);
    let [written, value, i, j] = operands(graph, carried(graph, innermost)?.2, Op::Store)?;
    let [from, to] = match by_column {
        Some((_, columns)) => Some(graph[columns].bounds).filter(|_| graph[j].op == Op::Counter(columns))?,
        None => operands(graph, j, Op::Span)?,
    };
    let [old, product] = operands(graph, value, Op::Subtract)?;
    let (above, below) = quotient(product, graph)?;
    let [_, c, _] = operands(graph, below, Op::Index)?;
    let is_fixed = |bound: NodeId| !graph.is_within(graph[bound].home, pivots);
    let is_after_pivot = |bound: NodeId| graph.is_always_zero(&[(bound, 1), (c, -1), (ONE, -1)]);
    let covers_pivot = from == c || from == ZERO && graph.is_never_negative(&[(to, 1), (c, -1), (ONE, -1)]);
    let has_full_ranges = graph[c].op == Op::Counter(pivots)
        && graph[i].op == Op::Counter(rows)
        && is_after_pivot(graph[rows].bounds[0])
        && is_fixed(graph[rows].bounds[1])
        && is_fixed(to)
        && (covers_pivot || is_after_pivot(from));
    let all = [by_pivot, by_row, innermost];
    // A loop over columns that covers the pivot's overwrites the multiplier.
    let with_multiplier = if covers_pivot { &all[..2] } else { &all[..] };
    let reads = |id: NodeId, versions: &[NodeId], cell: [NodeId; 2]| {
        operands(graph, id, Op::Index)
            .is_some_and(|[matrix, row, col]| versions.contains(&matrix) && [row, col] == cell)
    };
    let is_step = |[a, b]: [NodeId; 2]| reads(a, with_multiplier, [i, c]) && reads(b, &all, [c, j]);
    let eliminates = written == innermost
        && reads(old, &all, [i, j])
        && reads(below, &all, [c, c])
        && (is_step(above) || is_step([above[1], above[0]]));
    (has_full_ranges && eliminates).then(|| all.to_vec())
}

/// ([a, b], d) for `a * b / d`, `a / d * b` and `b * (a / d)`.
fn quotient(id: NodeId, graph: &Graph) -> Option<([NodeId; 2], NodeId)> {
    if let Some([product, d]) = operands(graph, id, Op::Divide) {
        return Some((operands(graph, product, Op::Multiply)?, d));
    }
    let [left, right] = operands(graph, id, Op::Multiply)?;
    [(left, right), (right, left)]
        .into_iter()
        .find_map(|(ratio, b)| operands(graph, ratio, Op::Divide).map(|[a, d]| ([a, b], d)))
}
