//! Wolfe's minimum-norm-point method on the ℓ1 ball, in any arithmetic.
//!
//! It keeps a *corral*: affinely independent vertices, with the point a positive combination of them.
//! In exact arithmetic each round lowers f, so no corral returns and the method ends at the minimum.

use crate::refusal::Result;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The ball's radius times plus or minus a unit vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vertex {
    pub term: usize,
    pub negative: bool,
}

impl Vertex {
    pub fn sign(self) -> f64 {
        if self.negative { -1.0 } else { 1.0 }
    }
}

pub trait Number:
    Clone
    + PartialOrd
    + From<i32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
}

impl Number for f64 {}
impl Number for crate::numeric::Rational {}

/// The linear algebra on a corral. Weights are sizes of coefficients, and sum to the radius.
pub trait Corral {
    type Number: Number;

    /// Factors in the last of `vertices`, or returns false if it depends on the others.
    fn push(&mut self, vertices: &[Vertex]) -> Result<bool>;
    fn truncate(&mut self, length: usize);
    /// The weights, of any sign, at which f is least on the affine hull.
    fn affine_minimum(&self, vertices: &[Vertex]) -> Vec<Self::Number>;
    /// The vertex toward which f falls fastest, unless `c` is optimal or good enough.
    fn descent(&self, c: &[Self::Number]) -> Option<Vertex>;
}

/// Starts from positive weights on the vertices `start`, and makes at most `rounds` rounds.
/// Returns the coefficients of the `terms` terms.
pub fn minimise<C: Corral>(
    corral: &mut C,
    start: Vec<(Vertex, C::Number)>,
    terms: usize,
    rounds: usize,
) -> Result<Vec<C::Number>> {
    let mut state = State { vertices: Vec::new(), weights: Vec::new() };
    state.extend(corral, start)?;
    for _ in 0..rounds {
        state.settle(corral)?;
        let size = state.vertices.len();
        let next = corral.descent(&state.point(terms)).filter(|vertex| !state.vertices.contains(vertex));
        state.extend(corral, next.map(|vertex| (vertex, 0.into())))?;
        if state.vertices.len() == size {
            break;
        }
    }
    Ok(state.point(terms))
}

struct State<N> {
    vertices: Vec<Vertex>,
    weights: Vec<N>,
}

impl<N: Number> State<N> {
    fn extend(
        &mut self,
        corral: &mut impl Corral,
        more: impl IntoIterator<Item = (Vertex, N)>,
    ) -> Result<()> {
        for (vertex, weight) in more {
            self.vertices.push(vertex);
            if corral.push(&self.vertices)? {
                self.weights.push(weight);
            } else {
                self.vertices.pop();
            }
        }
        Ok(())
    }

    /// Moves toward the affine minimum, dropping each vertex whose weight reaches 0 on the way.
    fn settle(&mut self, corral: &mut impl Corral<Number = N>) -> Result<()> {
        let zero = N::from(0);
        while !self.vertices.is_empty() {
            let target = corral.affine_minimum(&self.vertices);
            let reach = |i: usize| match &self.weights[i] {
                weight if *weight > zero => weight.clone() / (weight.clone() - target[i].clone()),
                _ => zero.clone(),
            };
            let blocked = (0..target.len()).filter(|&i| target[i] <= zero).map(|i| (i, reach(i)));
            let Some((leaving, step)) =
                blocked.reduce(|first, other| if other.1 < first.1 { other } else { first })
            else {
                self.weights = target;
                break;
            };
            for (weight, target) in self.weights.iter_mut().zip(target) {
                *weight = weight.clone() + step.clone() * (target - weight.clone());
            }
            let later: Vec<_> =
                self.vertices.drain(leaving..).zip(self.weights.drain(leaving..)).skip(1).collect();
            corral.truncate(leaving);
            self.extend(corral, later)?;
        }
        Ok(())
    }

    fn point(&self, terms: usize) -> Vec<N> {
        let mut c = vec![N::from(0); terms];
        for (vertex, weight) in self.vertices.iter().zip(self.weights.iter().cloned()) {
            c[vertex.term] = c[vertex.term].clone() + if vertex.negative { -weight } else { weight };
        }
        c
    }
}
