//! One case of a statement: what it was, and how it came out.

use super::draw::Draw;
use crate::io::json;
use crate::numeric::{Matrix, Rational, to_float};
use crate::refusal::Refusal;
use malachite::base::num::arithmetic::traits::Abs;
use serde_json::{Map, Value};
use std::time::Instant;

/// `Ok` if the statement holds in this case.
pub type Verdict = Result<(), Stop>;

/// Draws a case and judges it.
pub type Judge<'j> = dyn Fn(&mut Case) -> Verdict + Sync + 'j;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// What fails.
    Violated(String),
    DivisionByZero,
    OutsideDomain,
    /// Intervals did not settle a test.
    Undecided,
    /// The case is outside the statement's hypotheses, after this many of their tests.
    BrokenAssumption(usize),
    /// The case is too large to judge, and that was quickly seen.
    TooLarge,
    /// The user's program passed a limit.
    PastLimit(Refusal),
    OutOfTime,
    /// The user's program is at fault, or the job is cancelled, so the search ends.
    Refused(Refusal),
}

/// A built-in statement draws valid instances only, so refusing one as bad input is a fault.
impl From<Refusal> for Stop {
    fn from(error: Refusal) -> Self {
        if error.is_input() {
            Self::Violated(format!("a valid instance is refused: {error}"))
        } else {
            Self::TooLarge
        }
    }
}

/// The two sides of an inequality that held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sides {
    pub left: Rational,
    pub right: Rational,
}

impl Sides {
    /// The gap as a share of the larger side, and the gap itself. It ranks cases, and decides none.
    pub fn slack(&self) -> (f64, f64) {
        let (gap, size) = ((&self.right - &self.left).abs(), (&self.left).abs().max((&self.right).abs()));
        if gap == 0 { (0.0, 0.0) } else { (to_float(&(&gap / size)), to_float(&gap)) }
    }
}

pub struct Case {
    pub draw: Draw,
    pub deadline: Option<Instant>,
    pub sides: Option<Sides>,
    /// The instance, written out only for a case that will be shown.
    pub shown: Option<Map<String, Value>>,
}

impl Case {
    pub fn new(draw: Draw) -> Self {
        Self { draw, deadline: None, sides: None, shown: None }
    }

    /// The case on this tape, which writes out its instance.
    pub fn to_show(tape: &[u8]) -> Self {
        Self { shown: Some(Map::new()), ..Self::new(Draw::replay(tape)) }
    }

    /// A panic in the code under test is a violation, to be shrunk like any other.
    pub fn judged_by(&mut self, judge: &Judge) -> Verdict {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| judge(self)))
            .unwrap_or_else(|_| Err(Stop::Violated("gjcheck panics".into())))
    }

    pub fn show(&mut self, name: &str, value: impl FnOnce() -> Value) {
        if let Some(shown) = &mut self.shown {
            shown.insert(name.to_string(), value());
        }
    }

    pub fn show_count(&mut self, name: &str, count: usize) {
        self.show(name, || count.into());
    }

    pub fn show_number(&mut self, name: &str, number: &Rational) {
        self.show(name, || json::exact(number));
    }

    pub fn show_matrix(&mut self, name: &str, matrix: &Matrix<Rational>) {
        self.show(name, || json::matrix(matrix, json::exact));
    }

    /// Records how close the statement's inequality came.
    pub fn compared(&mut self, left: impl Into<Rational>, right: impl Into<Rational>) {
        self.sides = Some(Sides { left: left.into(), right: right.into() });
    }
}

pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// Violates the statement, for the reason given, unless the condition holds.
macro_rules! require {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err($crate::hunt::case::Stop::Violated(format!($($reason)+)));
        }
    };
}
pub(super) use require;
