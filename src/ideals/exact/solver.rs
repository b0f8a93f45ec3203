//! The true minimum for a border term.
//!
//! Term t has the values N_t / D_t for integers N_t, and S holds the sums of N_s N_t. With
//! y_t = c_t D_u / D_t for the border term u, m D_u² f(c) = S_uu + 2 Σ y_t S_tu + yᵀSy.

use super::Moments;
use super::bareiss::{Bareiss, Work};
use crate::ideals::wolfe::{self, Corral, Vertex};
use crate::ideals::{Coefficients, Settings, SettledBy, Term, Witness};
use crate::numeric::{Integer, Rational, over_common_denominator};
use crate::refusal::Result;
use malachite::base::num::arithmetic::traits::{Abs, Square};

/// O in integers. It catches up with O only when a term is put to it.
pub struct ExactSolver {
    psi: Rational,
    radius: Rational,
    work: Work,
    /// The lower triangle of S.
    sums: Vec<Vec<Integer>>,
    denominators: Vec<Integer>,
    /// The terms in `factor`.
    independent: Vec<usize>,
    factor: Bareiss,
}

/// One border term against O.
pub struct Problem<'a> {
    solver: &'a ExactSolver,
    cross: Vec<Integer>,
    own: Integer,
    denominator: Integer,
    points: Integer,
}

/// f at a point c.
struct Evaluation {
    value: Rational,
    /// f(c) − ⟨∇f(c), c⟩ − (τ − 1)‖∇f(c)‖∞. It equals `value` at a minimum on the ball.
    lower: Rational,
    steepest: Vertex,
}

impl ExactSolver {
    pub fn new(settings: &Settings) -> Self {
        let work = Work::new(settings.limits.max_work, &settings.hooks);
        Self {
            psi: settings.psi.clone(),
            radius: settings.radius(),
            sums: Vec::new(),
            denominators: Vec::new(),
            independent: Vec::new(),
            factor: Bareiss::new(&work),
            work,
        }
    }

    /// `terms` is O, and starts with the terms of every earlier call.
    pub fn problem(&mut self, moments: &mut Moments, terms: &[Term], term: &Term) -> Result<Problem<'_>> {
        self.work.check()?;
        for new in self.sums.len()..terms.len() {
            let row = moments.sums(&terms[..=new], &terms[new])?;
            if self.factor.push(self.independent.iter().chain([&new]).map(|&i| row[i].clone()).collect())? {
                self.independent.push(new);
            }
            self.sums.push(row);
            self.denominators.push(moments.denominator(&terms[new])?);
        }
        let mut cross = moments.sums(&[terms, std::slice::from_ref(term)].concat(), term)?;
        let own = cross.pop().unwrap_or_default();
        Ok(Problem {
            solver: self,
            cross,
            own,
            denominator: moments.denominator(term)?,
            points: moments.count().into(),
        })
    }

    fn entry(&self, s: usize, t: usize) -> &Integer {
        &self.sums[s.max(t)][s.min(t)]
    }
}

impl Problem<'_> {
    /// A generator is the true minimum. A rejection stops as soon as it is certain.
    ///
    /// `guess` gives a float minimum on the ball. A good one saves time, and any will do.
    pub fn solve(&self, guess: impl FnOnce() -> Vec<f64>) -> Result<Witness> {
        let ExactSolver { psi, radius, work, .. } = self.solver;
        let witness = |c, mse: Rational, mse_lower| Witness {
            accepted: mse <= *psi,
            coefficients: Coefficients::Rational(c),
            mse,
            mse_lower,
            settled_by: SettledBy::Exact,
        };
        let (c, least) = self.free_minimum();
        if least > *psi || self.is_in_ball(&c) {
            return Ok(witness(c, least.clone(), least));
        }
        let guess = guess();
        let start = self.start(&guess, radius);
        if let Some(rejection) = self.judge_floats(guess).filter(|witness| !witness.accepted) {
            return Ok(Witness { settled_by: SettledBy::Exact, ..rejection });
        }
        let mut corral = ExactCorral { problem: self, factor: Bareiss::new(work) };
        let c = wolfe::minimise(&mut corral, start, c.len(), usize::MAX)?;
        let Evaluation { value, lower, .. } = self.evaluate(&c);
        Ok(witness(c, value, lower))
    }

    /// The witness that an oracle's floats are, if any.
    pub fn judge_floats(&self, c: Vec<f64>) -> Option<Witness> {
        let exact: Vec<Rational> = c.iter().map(|&x| x.try_into().ok()).collect::<Option<_>>()?;
        let Evaluation { value, lower, .. } = self.evaluate(&exact);
        let accepted = value <= self.solver.psi && self.is_in_ball(&exact);
        (accepted || lower > self.solver.psi).then(|| Witness {
            accepted,
            coefficients: Coefficients::Binary(c),
            mse: value,
            mse_lower: lower.max(0.into()),
            settled_by: SettledBy::Oracle,
        })
    }

    fn is_in_ball(&self, c: &[Rational]) -> bool {
        let (numerators, common) = over_common_denominator(c);
        numerators.into_iter().map(Abs::abs).sum::<Integer>() <= &self.solver.radius * Rational::from(common)
    }

    /// A point at which ∇f = 0, and f there.
    fn free_minimum(&self) -> (Vec<Rational>, Rational) {
        let ExactSolver { independent, factor, denominators, .. } = self.solver;
        let y = factor.solve(independent.iter().map(|&t| -&self.cross[t]).collect());
        let (determinant, mut c) = (factor.determinant(), vec![Rational::from(0); self.cross.len()]);
        let mut value = &self.own * &determinant;
        for (&t, y) in independent.iter().zip(y) {
            value += &y * &self.cross[t];
            c[t] = Rational::from_integers(y * &denominators[t], &determinant * &self.denominator);
        }
        (c, Rational::from_integers(value, determinant * &self.points * (&self.denominator).square()))
    }

    fn evaluate(&self, c: &[Rational]) -> Evaluation {
        let ExactSolver { denominators, radius, .. } = self.solver;
        let y = c
            .iter()
            .zip(denominators)
            .map(|(c, below)| c * Rational::from_integers_ref(&self.denominator, below));
        let (y, common) = over_common_denominator(&y.collect::<Vec<_>>());
        let common = Integer::from(common);
        let against = |row: &dyn Fn(usize) -> Integer| {
            (0..y.len()).filter(|&t| y[t] != 0).map(|t| row(t) * &y[t]).sum::<Integer>()
        };
        let slope = |s: usize| against(&|t| self.solver.entry(s, t).clone()) + &self.cross[s] * &common;
        let slopes: Vec<Integer> = (0..y.len()).map(slope).collect();
        let own = (against(&|t| self.cross[t].clone()) + &self.own * &common) * &common;
        let along = against(&|t| slopes[t].clone());
        let sizes = slopes
            .iter()
            .zip(denominators)
            .map(|(slope, below)| Rational::from_integers_ref(slope, below).abs());
        let (size, term) = sizes.zip(0..).max().unwrap_or_default();
        let unit = Rational::from(&self.points * (&common * &self.denominator).square());
        let descent = (size * radius * Rational::from(common * &self.denominator)) << 1u8;
        Evaluation {
            value: Rational::from(&own + &along) / &unit,
            lower: (Rational::from(own - along) - descent) / unit,
            steepest: Vertex { term, negative: slopes[term] > 0 },
        }
    }

    /// Equal weights on the vertices that `guess` uses. If one is dropped as dependent, the weights sum
    /// to less than the radius, but only until the first affine minimum replaces them.
    fn start(&self, guess: &[f64], radius: &Rational) -> Vec<(Vertex, Rational)> {
        let used = (0..guess.len()).filter(|&term| guess[term] != 0.0);
        let mut vertices: Vec<Vertex> =
            used.map(|term| Vertex { term, negative: guess[term] < 0.0 }).collect();
        if vertices.is_empty() {
            vertices.push(Vertex { term: 0, negative: false });
        }
        let weight = radius / Rational::from(vertices.len());
        vertices.into_iter().map(|vertex| (vertex, weight.clone())).collect()
    }
}

/// Factors the vertices' part of S plus DDᵀ. That is positive definite exactly when they are affinely
/// independent, and on the affine hull it adds only a constant to f.
struct ExactCorral<'a> {
    problem: &'a Problem<'a>,
    factor: Bareiss,
}

fn signed(x: &Integer, negative: bool) -> Integer {
    if negative { -x } else { x.clone() }
}

impl Corral for ExactCorral<'_> {
    type Number = Rational;

    fn push(&mut self, vertices: &[Vertex]) -> Result<bool> {
        let (solver, Some(last)) = (self.problem.solver, vertices.last()) else { return Ok(false) };
        let entry = |other: &Vertex| {
            signed(solver.entry(last.term, other.term), last.negative != other.negative)
                + &solver.denominators[last.term] * &solver.denominators[other.term]
        };
        self.factor.push(vertices.iter().map(entry).collect())
    }

    fn truncate(&mut self, length: usize) {
        self.factor.truncate(length);
    }

    fn affine_minimum(&self, vertices: &[Vertex]) -> Vec<Rational> {
        let Problem { solver, cross, denominator, .. } = self.problem;
        let costs: Vec<Integer> =
            vertices.iter().map(|vertex| solver.denominators[vertex.term].clone()).collect();
        let weighted = |b: Vec<Integer>| -> Vec<Integer> {
            self.factor.solve(b).into_iter().zip(&costs).map(|(x, cost)| x * cost).collect()
        };
        let pull =
            weighted(vertices.iter().map(|vertex| signed(&cross[vertex.term], vertex.negative)).collect());
        let (ones, unit) = (weighted(costs.clone()), self.factor.determinant() * denominator);
        // Each weight is (λ · one − pull) / unit, for the λ = above / below at which they sum to the radius.
        let radius = &solver.radius;
        let (top, bottom) = (Integer::from(radius.numerator_ref()), Integer::from(radius.denominator_ref()));
        let above = top * &unit + pull.iter().sum::<Integer>() * &bottom;
        let below = ones.iter().sum::<Integer>() * bottom;
        let common = unit * &below;
        ones.iter()
            .zip(pull)
            .map(|(one, pull)| Rational::from_integers_ref(&(&above * one - &below * pull), &common))
            .collect()
    }

    fn descent(&self, c: &[Rational]) -> Option<Vertex> {
        let Evaluation { value, lower, steepest } = self.problem.evaluate(c);
        (lower < value && lower <= self.problem.solver.psi).then_some(steepest)
    }
}
