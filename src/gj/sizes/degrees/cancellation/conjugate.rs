//! Conjugate gradients, for a symmetric A and a symmetric preconditioner M, which may be left out:
//!
//! r' = r - α A p and p' = M r' + β p, with α = r·Mr / p·Ap, β = r'·Mr' / r·Mr, and p = M r at first.

use super::{Lemma, Recurrence, carried, operands};
use crate::gj::sizes::graph::{Flows, Graph, NodeId, Op, closure};

/// r and p, and perhaps M r and r·Mr.
const MOST_MEMBERS: usize = 4;

pub fn among(members: &[NodeId], graph: &Graph, flows: &Flows) -> Option<Recurrence> {
    let mut directions = members.iter().filter(|_| members.len() <= MOST_MEMBERS);
    let recurrence = directions.find_map(|&p| with_direction(p, members, graph))?;
    let is_fit = |&matrix: &NodeId| {
        !graph.is_within(graph[matrix].home, recurrence.repeat) && is_symmetric(matrix, graph, flows)
    };
    recurrence.data[1..].iter().all(is_fit).then_some(recurrence)
}

fn either_way([a, b]: [NodeId; 2]) -> [[NodeId; 2]; 2] {
    [[a, b], [b, a]]
}

/// The other factor of a product with `vector`.
fn factor(product: NodeId, vector: NodeId, graph: &Graph) -> Option<NodeId> {
    either_way(operands(graph, product, Op::Multiply)?)
        .into_iter()
        .find_map(|[a, b]| (b == vector).then_some(a))
}

/// The sides of an inner product.
fn paired(id: NodeId, graph: &Graph) -> Vec<[NodeId; 2]> {
    let of_row = |[row, b]: [NodeId; 2]| operands(graph, row, Op::Transpose).map(|[a]| [a, b]);
    let sides = operands(graph, id, Op::Dot)
        .or(operands(graph, id, Op::Sumsq).map(|[both]| [both; 2]))
        .or(operands(graph, id, Op::MatrixProduct).and_then(of_row));
    sides.into_iter().flat_map(either_way).collect()
}

/// The matrix that `id` applies to `vector`.
fn applied(id: NodeId, vector: NodeId, graph: &Graph) -> Option<NodeId> {
    operands(graph, id, Op::MatrixProduct).and_then(|[matrix, right]| (right == vector).then_some(matrix))
}

/// (α, A) for `α * (A @ p)` and `α * A @ p`, where α is a quotient.
fn scaled_image(id: NodeId, p: NodeId, graph: &Graph) -> Option<(NodeId, NodeId)> {
    let scaled = |id: NodeId| {
        either_way(operands(graph, id, Op::Multiply)?)
            .into_iter()
            .find(|&[alpha, _]| graph[alpha].op == Op::Divide)
    };
    match applied(id, p, graph) {
        Some(matrix) => scaled(matrix).map(|[alpha, a]| (alpha, a)),
        None => scaled(id).and_then(|[alpha, image]| Some((alpha, applied(image, p, graph)?))),
    }
}

/// Whether it is p·Ap, or `transpose(p) @ A @ p`.
fn is_quadratic_form(id: NodeId, a: NodeId, p: NodeId, graph: &Graph) -> bool {
    let row = applied(id, p, graph).and_then(|product| applied(product, a, graph));
    row.is_some_and(|row| operands(graph, row, Op::Transpose) == Some([p]))
        || paired(id, graph).into_iter().any(|[left, right]| left == p && applied(right, p, graph) == Some(a))
}

/// Its data are the first residual, A, and M if there is one.
fn with_direction(p: NodeId, members: &[NodeId], graph: &Graph) -> Option<Recurrence> {
    let (repeat, first_z, next_p) = carried(graph, p)?;
    let mut summands = either_way(operands(graph, next_p, Op::Add)?).into_iter();
    let (next_z, beta) = summands.find_map(|[z, rest]| Some((z, factor(rest, p, graph)?)))?;
    let (m, next_r) =
        operands(graph, next_z, Op::MatrixProduct).map_or((None, next_z), |[m, r]| (Some(m), r));
    let [r, step] = operands(graph, next_r, Op::Subtract)?;
    let (_, first_r, _) = carried(graph, r)?;
    let (alpha, a) = scaled_image(step, p, graph)?;
    let ([alpha_above, alpha_below], [beta_above, beta_below]) =
        (operands(graph, alpha, Op::Divide)?, operands(graph, beta, Op::Divide)?);
    let preconditions =
        |z: NodeId, r: NodeId| m.map_or(z == r, |m| operands(graph, z, Op::MatrixProduct) == Some([m, r]));
    let is_dot = |id: NodeId, sides: [NodeId; 2]| paired(id, graph).contains(&sides);
    let is_z = |id: NodeId| preconditions(id, r) || carried(graph, id) == Some((repeat, first_z, next_z));
    let is_norm = |id: NodeId| match carried(graph, id) {
        Some((of, first, next)) => {
            of == repeat && is_dot(first, [first_r, first_z]) && is_dot(next, [next_r, next_z])
        }
        None => paired(id, graph).into_iter().any(|[left, right]| left == r && is_z(right)),
    };
    let holds = carried(graph, r) == Some((repeat, first_r, next_r))
        && preconditions(first_z, first_r)
        && is_norm(alpha_above)
        && is_quadratic_form(alpha_below, a, p, graph)
        && is_dot(beta_above, [next_r, next_z])
        && is_norm(beta_below)
        && members.iter().all(|&member| member == p || member == r || is_z(member) || is_norm(member));
    holds.then(|| Recurrence {
        name: p,
        repeat,
        data: [first_r, a].into_iter().chain(m).collect(),
        lemma: Lemma::ConjugateGradients,
    })
}

/// Whether it is built from symmetric matrices and scalars, by steps that keep it symmetric.
fn is_symmetric(matrix: NodeId, graph: &Graph, flows: &Flows) -> bool {
    let is_mirror = |[a, b]: [NodeId; 2]| operands(graph, a, Op::Transpose) == Some([b]);
    let parts = |id: NodeId| -> Option<&[NodeId]> {
        match (&graph[id].op, &graph[id].operands[..]) {
            _ if flows.is_scalar(id) || graph.symmetric.contains(&id) => Some(&[]),
            (Op::Identity, _) => Some(&[]),
            (Op::Zeros | Op::Ones, &[rows, cols]) if rows == cols => Some(&[]),
            (Op::Add | Op::MatrixProduct, &[a, b]) if either_way([a, b]).into_iter().any(is_mirror) => {
                Some(&[])
            }
            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate | Op::Inverse, all) => Some(all),
            (Op::Store, all @ &[_, _, row, col]) if row == col && flows.is_scalar(row) => Some(&all[..1]),
            _ => graph[id].whole_sources(),
        }
    };
    closure([matrix], |id| parts(id).unwrap_or_default().iter().copied())
        .into_iter()
        .all(|id| parts(id).is_some())
}
