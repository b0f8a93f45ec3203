//! An exact run that watches the clock, the assumptions and the last inequality.

use crate::gj::interp::{
    Arithmetic, Budget, Cause, Decide, Exact, Fault, Site, SizedProgram, Step, Tagged, Value, run,
};
use crate::gj::lang::{Comparison, Span};
use crate::hunt::case::{Sides, Stop, is_past};
use crate::io::json::point_text;
use crate::numeric::{Operation, Rational};
use crate::refusal::Refusal;
use std::rc::Rc;
use std::time::Instant;

const STEPS_BETWEEN_CLOCK_READINGS: u64 = 10_000;

type Scalar = Tagged<Rc<Rational>>;

struct Watched {
    exact: Exact,
    deadline: Option<Instant>,
    next_reading: u64,
    assumed_tests: usize,
    last_inequality: Option<[Rc<Rational>; 2]>,
}

/// If the program answers true, the sides of the last inequality that it tested on the values.
pub fn answer(
    program: &SizedProgram,
    point: &[Rational],
    deadline: Option<Instant>,
) -> Result<Option<Sides>, Stop> {
    let exact = Exact(program.budget());
    let watched = Watched { exact, deadline, next_reading: 0, assumed_tests: 0, last_inequality: None };
    let stop = |fault: Box<Fault>, assumed_tests: usize| match fault.cause {
        Cause::DivisionByZero => Stop::DivisionByZero,
        Cause::BrokenAssumption => Stop::BrokenAssumption(assumed_tests),
        Cause::Limit(_) if is_past(deadline) => Stop::OutOfTime,
        Cause::Limit(_) => Stop::PastLimit(program.error(&fault)),
        Cause::Cancelled => Stop::Refused(Refusal::cancelled()),
        _ => Stop::Refused(program.error(&fault).during(format!("at {:.400}", point_text(program, point)))),
    };
    let variable =
        |_: &mut Watched, at: usize| Ok(Tagged { number: Rc::new(point[at].clone()), known: false });
    let mut evaluator = program.evaluator(watched, variable).map_err(|fault| stop(fault, 0))?;
    let result = run(&program.program, &program.program.main, &mut evaluator);
    let Watched { assumed_tests, last_inequality, .. } = evaluator.arithmetic;
    match result.map_err(|fault| stop(fault, assumed_tests))? {
        Value::Boolean(true) => Ok(last_inequality
            .map(|sides| sides.map(Rc::unwrap_or_clone))
            .map(|[left, right]| Sides { left, right })),
        Value::Boolean(false) => Err(Stop::Violated("the program answers false".into())),
        other => {
            let reason = format!("`hunt` needs a boolean result, but this is {}", other.describe());
            let fault =
                Fault::invalid(reason).with_help("return the lemma itself, as in `return loss <= bound`");
            Err(Stop::Refused(program.error(&fault.at(whole_line(program, evaluator.site.line)))))
        }
    }
}

fn whole_line(program: &SizedProgram, line: usize) -> Span {
    let mut lines = program.program.source.text.split_inclusive('\n');
    let start = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
    Span { start, end: start + lines.next().map_or(0, str::len), line, in_library: false }
}

impl Watched {
    fn in_time(&mut self) -> Step<()> {
        let spent = self.exact.0.spent();
        if spent >= self.next_reading {
            self.next_reading = spent + STEPS_BETWEEN_CLOCK_READINGS;
            if is_past(self.deadline) {
                return Err(Fault::beyond("the time is up"));
            }
        }
        Ok(())
    }
}

impl Arithmetic for Watched {
    type Scalar = Scalar;

    fn budget(&mut self) -> &mut Budget {
        self.exact.budget()
    }

    fn constant(&mut self, value: &Rational) -> Step<Scalar> {
        self.in_time()?;
        self.exact.constant(value)
    }

    fn apply(&mut self, operation: Operation, left: &Scalar, right: &Scalar) -> Step<Scalar> {
        self.in_time()?;
        self.exact.apply(operation, left, right)
    }

    fn known(&mut self, scalar: &Scalar) -> Step<Option<Rational>> {
        self.exact.known(scalar)
    }

    fn pivot_quality(&self, scalar: &Scalar) -> Option<f64> {
        self.exact.pivot_quality(scalar)
    }
}

impl Decide for Watched {
    fn holds(&mut self, left: &Scalar, comparison: Comparison, right: &Scalar, site: Site) -> Step<bool> {
        let is_inequality = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        if site.assuming {
            self.assumed_tests += 1;
        } else if is_inequality && !(left.known && right.known) {
            self.last_inequality = Some([left.number.clone(), right.number.clone()]);
        }
        self.exact.holds(left, comparison, right, site)
    }
}
