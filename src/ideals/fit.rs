//! The algorithm's loop over the border.

use super::exact::{ExactSolver, Moments};
use super::float::{Column, FloatSolver, Gram};
use super::term::border;
use super::{Decider, Ideal, Oracle, Scaling, Settings, Step, Subset, Term, Witness};
use crate::refusal::{Refusal, Result};

/// Border terms whose Gram entries are summed in one pass over the points. Their products with each
/// other are mostly not needed, which is the price of fewer passes.
const TERMS_AT_A_TIME: usize = 32;

/// Scaled points, with what is known of their Gram matrix.
pub struct Sample<'a> {
    points: &'a Subset<'a>,
    in_unit_cube: bool,
    gram: Gram<'a>,
    moments: Moments<'a>,
}

impl<'a> Sample<'a> {
    /// With `remember`, later fits reuse the float Gram entries of earlier ones, at about 30 bytes
    /// each. That changes no result. Fitting the smallest ψ first reuses most.
    pub fn new(points: &'a Subset<'a>, scaling: &'a Scaling, remember: bool) -> Self {
        Self {
            points,
            in_unit_cube: scaling.maps_into_unit_cube(points),
            gram: Gram::new(points, scaling, remember),
            moments: Moments::new(points, scaling),
        }
    }

    /// `order` lists each feature once.
    pub fn fit(&mut self, order: &[usize], settings: &Settings) -> Result<Ideal> {
        let advice = match self.in_unit_cube {
            true => "raise --psi",
            false => "scale the points into the unit cube, outside which a run need not end",
        };
        self.walk_border(order, settings).map_err(|limit| Refusal::limit(format!("{limit}, or {advice}")))
    }

    /// It fails only at a limit.
    fn walk_border(&mut self, order: &[usize], settings: &Settings) -> Result<Ideal> {
        let limits = &settings.limits;
        let (mut terms, mut steps) = (vec![Term::default()], Vec::new());
        let mut solvers =
            Solvers { settings, float: FloatSolver::new(settings), exact: ExactSolver::new(settings) };
        let (mut ids, mut lower_degrees) = (vec![self.gram.id(&terms[0])], 0);
        for degree in 1.. {
            let border = border(&terms[lower_degrees..], order, limits.max_terms.saturating_add(1));
            if border.is_empty() {
                break;
            }
            if degree > limits.max_degree {
                let cause = format!("the border is not empty after degree {}", limits.max_degree);
                return Err(Refusal::limit(format!("{cause}; raise --max-degree")));
            }
            limits.check_size(1 + steps.len() + border.len(), degree)?;
            lower_degrees = terms.len();
            for batch in border.chunks(TERMS_AT_A_TIME) {
                let batch_ids: Vec<_> = batch.iter().map(|term| self.gram.id(term)).collect();
                self.gram.sum_missing(&ids, &batch_ids);
                for (term, id) in batch.iter().zip(batch_ids) {
                    let column = self.gram.column(&ids, id);
                    let witness = solvers.decide(&terms, term, &column, &mut self.moments)?;
                    if !witness.accepted {
                        solvers.float.push(column);
                        terms.push(term.clone());
                        ids.push(id);
                    }
                    steps.push(Step { term: term.clone(), witness });
                }
            }
        }
        Ok(Ideal { points: self.points.count(), in_unit_cube: self.in_unit_cube, terms, steps })
    }
}

struct Solvers<'a> {
    settings: &'a Settings,
    float: FloatSolver,
    exact: ExactSolver,
}

impl Solvers<'_> {
    /// Tries the solvers from the cheapest to the one that always decides. `terms` is O.
    fn decide(
        &mut self,
        terms: &[Term],
        term: &Term,
        column: &Column,
        moments: &mut Moments,
    ) -> Result<Witness> {
        let Self { settings, float, exact } = self;
        if settings.oracle != Oracle::Auto {
            let c = float.first_order(settings.oracle, column);
            let witness = if settings.exact {
                exact.problem(moments, terms, term)?.judge_floats(c)
            } else {
                float.judge(column, c, Decider::Oracle)
            };
            if let Some(witness) = witness {
                return Ok(witness);
            }
        }
        if !settings.exact
            && let Some(witness) = float.solve(column)
        {
            return Ok(witness);
        }
        exact.problem(moments, terms, term)?.solve(|| float.constrained_minimum(column))
    }
}
