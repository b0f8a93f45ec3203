//! Conjugate gradients.
//!
//! Rule: let A and M be symmetric and the same on every pass; M may be absent. Let z = M r, p = z at first, and
//! r' = r - α A p and p' = z' + β p, with α = r·z / p·Ap and β = r'·z' / r·z. Then residual k is M-orthogonal to all
//! before it. So it solves a linear system of order k in the moments of the first residual, and Cramer's rule bounds
//! its degree.

use super::Recurrence;
use crate::language::Builtin;
use crate::language::syntax::Operator::{Add, Divide, MatrixProduct, Multiply, Subtract};
use crate::theorem::graph::{Graph, Id, Op, reachable};
use crate::theorem::measures::Measures;

/// r and p are carried, and z and r·z may be.
const MOST_MEMBERS: usize = 4;

pub(super) fn recognise(members: &[Id], measures: &Measures) -> Option<Recurrence> {
    if members.len() > MOST_MEMBERS {
        return None;
    }
    let recurrence = members.iter().find_map(|&p| with_direction(p, members, measures.graph))?;
    let is_fit = |&matrix: &Id| {
        !measures.graph.belongs_to(matrix, recurrence.repeat) && is_symmetric(matrix, measures)
    };
    recurrence.data[1..].iter().all(is_fit).then_some(recurrence)
}

fn transposed(id: Id, graph: &Graph) -> Option<Id> {
    if let Op::Builtin(Builtin::Transpose, of) = &graph[id].op { of.first().copied() } else { None }
}

/// The X for which `id` is `X @ right`.
fn left_of(id: Id, right: Id, graph: &Graph) -> Option<Id> {
    graph.sides(id, MatrixProduct).and_then(|(left, own)| (own == right).then_some(left))
}

/// What `vector` is multiplied with, if `id` is an inner product of it. If that is no scalar, the pass fails.
fn partner(id: Id, vector: Id, graph: &Graph) -> Option<Id> {
    let (a, b) = match &graph[id].op {
        Op::Builtin(Builtin::Dot | Builtin::Sumsq, sides) => (*sides.first()?, *sides.last()?),
        &Op::Binary(MatrixProduct, row, b) => (transposed(row, graph)?, b),
        _ => return None,
    };
    [(a, b), (b, a)].into_iter().find_map(|(own, other)| (own == vector).then_some(other))
}

/// The data are the first residual, and then the matrices.
fn with_direction(p: Id, members: &[Id], graph: &Graph) -> Option<Recurrence> {
    let (repeat, first_z, next_p) = graph.as_carried(p)?;
    let (next_z, beta) = graph.commuted(next_p, Add).find_map(|(z, rest)| {
        graph.commuted(rest, Multiply).find_map(|(beta, vector)| (vector == p).then_some((z, beta)))
    })?;
    let preconditioned = graph.sides(next_z, MatrixProduct);
    let (m, next_r) = (preconditioned.map(|(m, _)| m), preconditioned.map_or(next_z, |(_, r)| r));
    let (r, step) = graph.sides(next_r, Subtract)?;
    let (_, first_r, _) = graph.as_carried(r).filter(|&(of, _, next)| of == repeat && next == next_r)?;
    let scaled =
        |id: Id| graph.commuted(id, Multiply).find(|&(alpha, _)| graph.sides(alpha, Divide).is_some());
    let (alpha, a) = match left_of(step, p, graph) {
        Some(alpha_a) => scaled(alpha_a)?,
        None => scaled(step).and_then(|(alpha, a_p)| Some((alpha, left_of(a_p, p, graph)?)))?,
    };

    let is_p_a_p = |id: Id| {
        let row = left_of(id, p, graph).and_then(|product| left_of(product, a, graph));
        row.and_then(|row| transposed(row, graph)) == Some(p)
            || partner(id, p, graph).and_then(|a_p| left_of(a_p, p, graph)) == Some(a)
    };
    let is_z_of = |z: Id, r: Id| m.map_or(z == r, |m| graph.sides(z, MatrixProduct) == Some((m, r)));
    let is_z = |id: Id| is_z_of(id, r) || graph.as_carried(id) == Some((repeat, first_z, next_z));
    let is_next_r_z = |id: Id| partner(id, next_r, graph) == Some(next_z);
    let is_r_z = |id: Id| match graph.as_carried(id) {
        Some((of, first, next)) => {
            of == repeat && partner(first, first_r, graph) == Some(first_z) && is_next_r_z(next)
        }
        None => partner(id, r, graph).is_some_and(is_z),
    };
    let is_alpha = graph.sides(alpha, Divide).is_some_and(|(above, below)| is_r_z(above) && is_p_a_p(below));
    let is_beta = graph.sides(beta, Divide).is_some_and(|(above, below)| is_next_r_z(above) && is_r_z(below));
    let is_covered = |&member: &Id| member == p || member == r || is_z(member) || is_r_z(member);
    let data = [first_r, a].into_iter().chain(m).collect();
    (is_z_of(first_z, first_r) && is_alpha && is_beta && members.iter().all(is_covered))
        .then_some(Recurrence { name: p, repeat, data, factor: 10, exponent: 3 })
}

/// Rule: scalars, I, square matrices of one number, X + Xᵀ and X Xᵀ are symmetric. Entrywise arithmetic, inverses,
/// copies and writes on the diagonal keep a matrix so.
fn is_symmetric(matrix: Id, measures: &Measures) -> bool {
    let (graph, sorts) = (measures.graph, measures.sorts);
    let mirrors = |a: Id, b: Id| transposed(a, graph) == Some(b);
    let needs = |id: Id| match &graph[id].op {
        _ if !measures.allowance.pay(1) => None,
        _ if sorts.is_scalar(id) || graph.symmetric.contains(&id) => Some(vec![]),
        Op::Builtin(Builtin::Identity, _) => Some(vec![]),
        Op::Builtin(Builtin::Zeros | Builtin::Ones, sizes) if sizes[0] == sizes[1] => Some(vec![]),
        &Op::Binary(Add | MatrixProduct, a, b) if mirrors(a, b) || mirrors(b, a) => Some(vec![]),
        op @ (Op::Binary(Add | Subtract | Multiply | Divide, ..)
        | Op::Negate(_)
        | Op::Builtin(Builtin::Inverse, _)) => Some(op.operands()),
        Op::Store { matrix, places, .. } if matches!(places[..], [i, j] if i == j && sorts.is_scalar(i)) => {
            Some(vec![*matrix])
        }
        op => op.whole_copy_of(),
    };
    reachable([matrix], |&id| needs(id).unwrap_or_default()).into_iter().all(|id| needs(id).is_some())
}
