//! A run that watches the clock, the assumptions and the last inequality.

use crate::gj::interp::{Budget, Cause, Fault, Real, Site, SizedProgram, Step, Tagged, Value, Watch};
use crate::gj::lang::Comparison;
use crate::hunt::case::{Sides, Stop, is_past};
use crate::io::json::point_text;
use crate::numeric::Rational;
use crate::refusal::Refusal;
use std::cmp::Ordering;
use std::time::Instant;

const STEPS_BETWEEN_CLOCK_READINGS: u64 = 10_000;
/// A case that needs more bits is counted apart, as the time is better spent on others.
const MOST_PRECISION: u64 = 1024;

#[derive(Clone)]
struct Watched {
    deadline: Option<Instant>,
    next_reading: u64,
    assumed_tests: usize,
    last_inequality: Option<([Real; 2], Ordering)>,
}

/// If the program answers true, the sides of the last inequality that it tested on the values.
pub fn answer(
    program: &SizedProgram,
    point: &[Rational],
    deadline: Option<Instant>,
) -> Result<Option<Sides>, Stop> {
    let watched = Watched { deadline, next_reading: 0, assumed_tests: 0, last_inequality: None };
    let mut assumed_tests = 0;
    let verdict = program.run_refining(point, watched, MOST_PRECISION, |evaluator, result| {
        assumed_tests = evaluator.arithmetic.watch.assumed_tests;
        Ok(match result? {
            Value::Boolean(true) => Ok(evaluator.arithmetic.watch.sides()),
            Value::Boolean(false) => Err(Stop::Violated("the program answers false".into())),
            other => {
                let reason = format!("`hunt` needs a boolean result, but this is {}", other.describe());
                let fault =
                    Fault::invalid(reason).with_help("return the lemma itself, as in `return loss <= bound`");
                Err(Stop::Refused(
                    program.error(&fault.at(program.program.source.whole_line(evaluator.site.line))),
                ))
            }
        })
    });
    verdict.map_err(|fault| match fault.cause {
        Cause::DivisionByZero => Stop::DivisionByZero,
        Cause::OutsideDomain(_) => Stop::OutsideDomain,
        Cause::Undecided => Stop::Undecided,
        Cause::OutOfRange => Stop::TooLarge,
        Cause::BrokenAssumption => Stop::BrokenAssumption(assumed_tests),
        Cause::Limit(_) if is_past(deadline) => Stop::OutOfTime,
        Cause::Limit(_) => Stop::PastLimit(program.error(&fault)),
        Cause::Cancelled => Stop::Refused(Refusal::cancelled()),
        _ => Stop::Refused(program.error(&fault).during(format!("at {:.400}", point_text(program, point)))),
    })?
}

impl Watch for Watched {
    fn step(&mut self, budget: &Budget) -> Step<()> {
        if budget.spent() >= self.next_reading {
            self.next_reading = budget.spent() + STEPS_BETWEEN_CLOCK_READINGS;
            if is_past(self.deadline) {
                return Err(Fault::beyond("the time is up"));
            }
        }
        Ok(())
    }

    fn test(&mut self, sides: [&Tagged<Real>; 2], comparison: Comparison, order: Ordering, site: Site) {
        let is_inequality = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        if site.assuming {
            self.assumed_tests += 1;
        } else if is_inequality && !sides.iter().all(|side| side.known) {
            self.last_inequality = Some((sides.map(|side| side.number.clone()), order));
        }
    }
}

impl Watched {
    /// An irrational side is given by one end of its enclosure, so that the sides keep their order.
    fn sides(&self) -> Option<Sides> {
        let (sides, order) = self.last_inequality.as_ref()?;
        let [left, right] = sides.each_ref().map(|side| side.enclosure(MOST_PRECISION));
        let (left, right) = (left?, right?);
        Some(match order {
            Ordering::Less => Sides { left: left.low, right: right.high },
            Ordering::Equal => Sides { left: right.low.clone(), right: right.low },
            Ordering::Greater => Sides { left: left.high, right: right.low },
        })
    }
}
