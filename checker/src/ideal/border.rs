//! The order in which terms are considered.

use super::{Claims, Step};
use crate::{Checked, Meter, unreadable, wrong};
use num_bigint::BigInt;

const MAX_DEGREE: usize = 1000;

/// A monomial, as the places in `order` of its factors, descending. Terms of one degree then sort as the
/// border does.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term(Vec<usize>);

/// A step, with the term that it was found to be for.
pub struct Decision<'c> {
    pub term: Term,
    pub step: &'c Step,
}

impl Term {
    pub fn factors(&self) -> &[usize] {
        &self.0
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut factors = [self.factors(), other.factors()].concat();
        factors.sort_unstable_by(|a, b| b.cmp(a));
        Self(factors)
    }

    pub fn at(&self, point: &[BigInt]) -> BigInt {
        self.0.iter().map(|&variable| &point[variable]).product()
    }

    /// The terms of one degree less that divide it.
    fn divisors(&self) -> impl Iterator<Item = Self> {
        let is_new = |place: &usize| *place == 0 || self.0[place - 1] != self.0[*place];
        (0..self.0.len()).filter(is_new).map(|place| Self([&self.0[..place], &self.0[place + 1..]].concat()))
    }

    /// As a certificate spells it: `x1^2*x3`.
    fn name(&self, order: &[usize]) -> String {
        let mut variables: Vec<usize> = self.0.iter().map(|&place| order[place]).collect();
        variables.sort_unstable();
        let power = |run: &[usize]| match run.len() {
            1 => format!("x{}", run[0]),
            exponent => format!("x{}^{exponent}", run[0]),
        };
        variables.chunk_by(|a, b| a == b).map(power).collect::<Vec<_>>().join("*")
    }
}

/// Rule: O starts as [1]. The steps are the border terms, degree after degree, until the border is empty or
/// `up_to_degree` is done. Each has a numerator for each term of O so far, and joins O unless it is accepted.
pub fn follow<'c>(steps: &'c [Step], claims: &Claims, meter: &Meter) -> Checked<Vec<Decision<'c>>> {
    let mut decisions: Vec<Decision> = Vec::new();
    let (mut highest, mut size_of_o) = (vec![Term::default()], 1);
    for degree in 1..=claims.up_to_degree.unwrap_or(usize::MAX) {
        let mut joining = Vec::new();
        for term in candidates(&highest, claims.order.len()) {
            meter.spend(100 * degree * degree.min(claims.order.len()))?;
            if !term.divisors().all(|divisor| highest.binary_search(&divisor).is_ok()) {
                continue;
            }
            if degree > MAX_DEGREE {
                return unreadable(format!("the degree is past the checker's limit of {MAX_DEGREE}"));
            }
            let step = step_for(&term.name(&claims.order), size_of_o, steps.get(decisions.len()))?;
            if !step.accepted {
                joining.push(term.clone());
                size_of_o += 1;
            }
            decisions.push(Decision { term, step });
        }
        if joining.is_empty() {
            break;
        }
        highest = joining;
    }
    require!(decisions.len() == steps.len(), "there are steps after the border is empty");
    Ok(decisions)
}

/// In order, each term of `highest` times each variable that comes no earlier than its factors.
///
/// `highest` is the sorted part of O of the highest degree. The border is those candidates whose divisors
/// are all in it: a divisor of lower degree divides one of these, so is in O already.
fn candidates(highest: &[Term], variables: usize) -> impl Iterator<Item = Term> {
    (0..variables).flat_map(move |variable| {
        let earlier = highest.iter().take_while(move |term| term.0.first() <= Some(&variable));
        earlier.map(move |term| Term([&[variable], term.factors()].concat()))
    })
}

fn step_for<'c>(name: &str, numerators: usize, next: Option<&'c Step>) -> Checked<&'c Step> {
    match next {
        Some(step) if step.term == name && step.numerators.len() == numerators => Ok(step),
        _ => wrong(format!("the next step must be {name}, with {numerators} numerators")),
    }
}
