//! Runs a program on given values, once or for each of many instances.

use super::{Mode, Outcome, Status, program};
use crate::gj::interp::{Cause, Doubt, Fault, SizedProgram, Step, Value};
use crate::hooks::Hooks;
use crate::io::{Input, Instance, Values, read_instances};
use crate::numeric::Rational;
use crate::numeric::logarithm::Enclosure;
use crate::refusal::{Place, Refusal, Remark, Result, Setting, message, setting};
use malachite::base::num::conversion::string::options::ToSciOptions;
use malachite::base::num::conversion::traits::ToSci;
use malachite::base::rounding_modes::RoundingMode;
use serde::{Serialize, Serializer};

/// All results together may have as many entries as this many of the largest matrices.
const MOST_MATRICES: usize = 4;
/// The significant digits of an enclosure's ends.
const DIGITS: u64 = 20;

#[derive(Clone, Debug)]
pub struct Options {
    pub program: program::Options,
    /// An object with a value for each parameter and input that `data` does not give.
    pub values: Option<Input>,
    /// Many instances.
    pub data: Option<Input>,
    pub mode: Mode,
}

impl Options {
    pub fn new(program: program::Options) -> Self {
        Self { program, values: None, data: None, mode: Mode::Exact }
    }
}

#[derive(Serialize)]
pub struct Run {
    #[serde(flatten)]
    pub returned: Returned,
    /// The text of each `assume`.
    pub assumptions: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Returned {
    Once {
        result: Answer,
    },
    /// A sign that the run needs was not found. There is no result.
    Undecided {
        result: (),
        #[serde(serialize_with = "plainly")]
        undecided: Remark,
    },
    /// An instance on which the run failed has `None`, and a failure.
    ForEach {
        results: Vec<Option<Answer>>,
        failures: Vec<Failure>,
    },
}

/// What a program returned. A matrix serialises to a list of rows.
pub struct Answer(pub Value<Number>);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Number {
    Exact(#[serde(serialize_with = "crate::numeric::serial::exact")] Rational),
    Float(f64),
    /// A number that was not shown to be rational lies between these decimals.
    Enclosed {
        low: String,
        high: String,
    },
}

impl From<&Enclosure> for Number {
    fn from(Enclosure { low, high }: &Enclosure) -> Self {
        if low == high {
            return Self::Exact(low.clone());
        }
        let decimal = |end: &Rational, way: RoundingMode| {
            let mut options = ToSciOptions::default();
            options.set_precision(DIGITS);
            options.set_rounding_mode(way);
            end.to_sci_with_options(options).to_string()
        };
        Self::Enclosed { low: decimal(low, RoundingMode::Floor), high: decimal(high, RoundingMode::Ceiling) }
    }
}

fn plainly<S: Serializer>(remark: &Remark, out: S) -> std::result::Result<S::Ok, S::Error> {
    out.serialize_str(&remark.spelt(Setting::flag))
}

#[derive(Serialize)]
pub struct Failure {
    /// Counted from 1.
    pub instance: usize,
    pub reason: String,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match &self.0 {
            Value::Unset => out.serialize_none(),
            Value::Boolean(truth) => truth.serialize(out),
            Value::Scalar(number) => number.serialize(out),
            Value::Matrix(matrix) => out.collect_seq((0..matrix.rows()).map(|i| matrix.row(i))),
        }
    }
}

impl Outcome for Run {
    fn status(&self) -> Status {
        match &self.returned {
            Returned::ForEach { failures, .. } if !failures.is_empty() => Status::Undecided,
            Returned::Undecided { .. } => Status::Undecided,
            _ => Status::Done,
        }
    }
}

pub fn run(options: &Options, hooks: &Hooks) -> Result<Run> {
    let preparing = hooks.stage("Running", None);
    let program = options.program.load(hooks)?;
    let fixed =
        options.values.as_ref().map(|input| Values::read(input, &program)).transpose()?.unwrap_or_default();
    let runner = Runner { options, program: &program, fixed, hooks };
    let returned = match &options.data {
        None => runner.once()?,
        Some(data) => {
            let instances = read_instances(data, &program, &runner.fixed, hooks)?;
            drop(preparing);
            runner.for_each(&instances)?
        }
    };
    Ok(Run { returned, assumptions: program.program.assumptions.clone() })
}

struct Runner<'r> {
    options: &'r Options,
    program: &'r SizedProgram,
    fixed: Values,
    hooks: &'r Hooks,
}

impl Runner<'_> {
    fn once(&self) -> Result<Returned> {
        let point = self.point(&Values::default())?;
        let (result, doubt) = match self.answer(&point) {
            Err(fault) if fault.cause == Cause::Undecided => {
                return Ok(Returned::Undecided {
                    result: (),
                    undecided: self.program.error(&fault).remark().clone(),
                });
            }
            other => other.map_err(|fault| self.program.error(&fault))?,
        };
        doubt.into_iter().for_each(|doubt| self.hooks.warn(self.warning(doubt)));
        Ok(Returned::Once { result })
    }

    /// A run that is undefined or undecided is a failure of one instance. Any other fault ends the job.
    fn for_each(&self, instances: &[Instance]) -> Result<Returned> {
        let stage = self.hooks.stage("Running", Some(instances.len() as u64));
        let (mut results, mut failures, mut doubts, mut held) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (number, instance) in (1..).zip(instances) {
            match self.answer(&self.point(&instance.values)?) {
                Ok((answer, doubt)) => {
                    held += answer.0.entries().len().saturating_sub(1);
                    doubts.extend(doubt.map(|doubt| (doubt, &instance.place)));
                    results.push(Some(answer));
                }
                Err(fault) => {
                    let refusal =
                        || self.program.error(&fault).during(format!("for {}", named(&instance.place)));
                    failures.push(Failure { instance: number, reason: failure(&fault).ok_or_else(refusal)? });
                    results.push(None);
                }
            }
            self.allow(held).and_then(|()| stage.advance(1))?;
        }
        drop(stage);
        if let Some(Failure { instance, reason }) = failures.first() {
            self.warn_of_first(
                Remark::new(reason.as_str()),
                &instances[instance - 1].place,
                failures.len(),
                "fail",
            );
        }
        if let Some(&(doubt, place)) = doubts.first() {
            self.warn_of_first(self.warning(doubt), place, doubts.len(), "are in doubt");
        }
        Ok(Returned::ForEach { results, failures })
    }

    fn point(&self, values: &Values) -> Result<Vec<Rational>> {
        let place = || self.options.values.as_ref().map_or(Place::Argument(setting("values")), Input::place);
        values.point(self.program, &self.fixed).map_err(|refusal| refusal.at(place()))
    }

    fn answer(&self, point: &[Rational]) -> Step<(Answer, Option<Doubt>)> {
        Ok(match self.options.mode {
            Mode::Exact => (Answer(self.program.run_real(point)?.map(|x| x.into())), None),
            Mode::Float => {
                let (result, doubt) = self.program.run_float(point)?;
                (Answer(result.map(|&x| Number::Float(x))), doubt)
            }
        })
    }

    fn allow(&self, entries: usize) -> Result<()> {
        let most = self.program.limits.entries.saturating_mul(MOST_MATRICES);
        if entries <= most {
            return Ok(());
        }
        Err(Refusal::past(
            setting("max_entries"),
            format!("the results are past the limit of {most} entries"),
        ))
    }

    fn warning(&self, doubt: Doubt) -> Remark {
        let cause = match doubt {
            Doubt::Test { line } => format!("rounding may have decided a test on line {line} of the program"),
            Doubt::Operand => {
                "rounding may have changed a divisor from or to zero, or one integer to another".into()
            }
            Doubt::Domain => "rounding may have changed the sign under a root, a logarithm or a power".into(),
            Doubt::Result { error } if error.is_finite() => {
                format!("rounding has moved it by about {error:.1e}")
            }
            Doubt::Result { .. } => "its rounding error is too large to estimate".into(),
        };
        Remark::new(format!("the result cannot be trusted: {cause}"))
            .with_help(message!["use ", setting("mode").to("exact")])
    }

    fn warn_of_first(&self, remark: Remark, place: &Place, count: usize, verb: &str) {
        let others = if count > 1 { format!(" ({count} instances {verb})") } else { String::new() };
        self.hooks.warn(Remark { reason: remark.reason.and(others), ..remark }.at(place.clone()));
    }
}

/// Why the run has no result, unless the fault is not that one instance's.
fn failure(fault: &Fault) -> Option<String> {
    let cause = match fault.cause {
        Cause::DivisionByZero => "division by zero",
        Cause::OutsideDomain(domain) => domain.reason(),
        Cause::Undecided => "undecided: two numbers cannot be told apart",
        _ => return None,
    };
    Some(format!("{cause} on line {} of the program", fault.span.map_or(1, |span| span.line)))
}

/// An instance's place, for a refusal whose own place is in the program.
fn named(place: &Place) -> String {
    match place {
        Place::File { name, line: Some(line) } => format!("line {line} of {name}"),
        Place::File { name, line: None } => name.clone(),
        _ => "an instance".into(),
    }
}
