//! The algorithm's loop over the border.

use super::exact::{ExactSolver, Moments};
use super::float::{Column, FloatSolver, Gram};
use super::term::border;
use super::{Cloud, Decision, Ideal, Oracle, Scaling, Settings, SettledBy, Term, Witness};
use crate::refusal::{Refusal, Result, message, setting};

/// Border terms whose Gram entries are summed in one pass over the points. Their products with each
/// other are mostly not needed, which is the price of fewer passes.
const TERMS_AT_A_TIME: usize = 32;

/// Scaled points, with what is known of their Gram matrix.
pub struct Sample<'a> {
    points: &'a dyn Cloud,
    in_unit_cube: bool,
    gram: Gram<'a>,
    moments: Moments<'a>,
}

impl<'a> Sample<'a> {
    /// With `remember`, later fits reuse the float Gram entries of earlier ones, at about 30 bytes
    /// each. That changes no result. Fitting the smallest ψ first reuses most.
    pub fn new(points: &'a dyn Cloud, scaling: &'a Scaling, remember: bool) -> Self {
        Self {
            points,
            in_unit_cube: scaling.maps_into_unit_cube(points.ranges()),
            gram: Gram::new(points, scaling, remember),
            moments: Moments::new(points, scaling),
        }
    }

    /// `order` lists each feature once.
    pub fn fit(&mut self, order: &[usize], settings: &Settings) -> Result<Ideal> {
        let advice = match self.in_unit_cube {
            true => message!["or raise ", setting("psi")],
            false => "or scale the points into the unit cube, outside which a run need not end".into(),
        };
        self.walk_border(order, settings)
            .map_err(|refusal| if refusal.is_limit() { refusal.with_help(advice) } else { refusal })
    }

    fn walk_border(&mut self, order: &[usize], settings: &Settings) -> Result<Ideal> {
        let limits = &settings.limits;
        let (mut terms, mut steps) = (vec![Term::default()], Vec::new());
        let mut solvers =
            Solvers { settings, float: FloatSolver::new(settings), exact: ExactSolver::new(settings) };
        let (mut ids, mut lower_degrees) = (vec![self.gram.id(&terms[0])], 0);
        let mut is_complete = false;
        for degree in 1.. {
            let border = border(&terms[lower_degrees..], order, limits.max_terms.saturating_add(1));
            is_complete = border.is_empty();
            if is_complete || settings.up_to_degree.is_some_and(|last| degree > last) {
                break;
            }
            if degree > limits.max_degree {
                let cause = format!("the border is not empty after degree {}", limits.max_degree);
                return Err(Refusal::past(setting("max_degree"), cause));
            }
            limits.check_size(1 + steps.len() + border.len(), degree)?;
            lower_degrees = terms.len();
            for batch in border.chunks(TERMS_AT_A_TIME) {
                let batch_ids: Vec<_> = batch.iter().map(|term| self.gram.id(term)).collect();
                settings.hooks.check()?;
                self.gram.sum_missing(&ids, &batch_ids)?;
                for (term, id) in batch.iter().zip(batch_ids) {
                    let column = self.gram.column(&ids, id);
                    let witness = solvers.witness(&terms, term, &column, &mut self.moments)?;
                    if !witness.accepted {
                        solvers.float.push(column);
                        terms.push(term.clone());
                        ids.push(id);
                    }
                    steps.push(Decision { term: term.clone(), witness });
                }
            }
        }
        Ok(Ideal { points: self.points.count(), in_unit_cube: self.in_unit_cube, terms, steps, is_complete })
    }
}

struct Solvers<'a> {
    settings: &'a Settings,
    float: FloatSolver,
    exact: ExactSolver,
}

impl Solvers<'_> {
    /// `terms` is O. A sparse generator takes the place of the best one only if it is a witness itself.
    fn witness(
        &mut self,
        terms: &[Term],
        term: &Term,
        column: &Column,
        moments: &mut Moments,
    ) -> Result<Witness> {
        let best = self.decide(terms, term, column, moments)?;
        let guess = if self.settings.sparse && best.accepted { self.float.few_terms(column) } else { None };
        let sparse = match guess {
            Some(c) if self.settings.exact => self.exact.problem(moments, terms, term)?.judge_floats(c),
            Some(c) => self.float.judge(column, c, best.settled_by),
            None => None,
        };
        let is_better =
            |sparse: &Witness| sparse.accepted && sparse.coefficients.in_use() < best.coefficients.in_use();
        Ok(match sparse.filter(is_better) {
            Some(sparse) => Witness { coefficients: sparse.coefficients, mse: sparse.mse, ..best },
            None => best,
        })
    }

    /// Tries the solvers from the cheapest to the one that always decides.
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
                float.judge(column, c, SettledBy::Oracle)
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
