//! A shattered set. The source is run on each instance, at a parameter point for each pattern of answers.
//!
//! docs/formats/certificate-shattering.md defines the format.

mod threshold;

use crate::interpreter::{Binding, Scalar, SizedProgram};
use crate::language::Program;
use crate::language::syntax::Role;
use crate::number::long_rational;
use crate::{Case, Checked, Conclusion, Meter, Version, program_digest, wrong};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The budget of work grows with the certificate, so that a short one is judged or refused in seconds.
const LEAST_WORK: f64 = 4e9;
const WORK_PER_BYTE: f64 = 5e4;
const MOST_WORK: f64 = 6e10;

#[derive(Deserialize)]
struct Certificate {
    claims: Claims,
    /// Only in version 1.
    program_digest: Option<String>,
    shift: Option<String>,
    precision: Option<u32>,
    instances: Vec<Vec<String>>,
    points: Vec<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    shattered: usize,
    eps: Option<String>,
    source: String,
    constants: BTreeMap<String, String>,
}

/// What an instance's answer is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// What the program returns.
    Boolean,
    /// Whether the loss that the program returns reaches a threshold, which follows the instance's inputs.
    LossReaches,
}

/// One instance, as it is put where one of the two answers is wanted.
struct Trial {
    inputs: Binding,
    /// With [`Question::LossReaches`].
    threshold: Option<Scalar>,
}

struct Rules<'r> {
    program: SizedProgram<'r>,
    question: Question,
    shift: Option<Scalar>,
    meter: &'r Meter,
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    let certificate: Certificate = case.read()?;
    let Certificate { claims, instances, points, .. } = &certificate;
    let work = (LEAST_WORK + WORK_PER_BYTE * case.bytes()).min(MOST_WORK);
    let meter = &case.meter(work, 1e8 + 4.0 * case.bytes().min(1e8)).with_precision(certificate.precision)?;
    check_digest(case.version, &certificate)?;
    check_sizes(&certificate)?;
    let shift = shift(&certificate, meter)?;
    let source = case.program(&claims.source, meter)?;
    let program = SizedProgram::new(&source, &claims.constants, meter)?;
    let has_thresholds = instances.first().is_some_and(|first| first.len() > program.numbers(Role::Input));
    let question = if has_thresholds { Question::LossReaches } else { Question::Boolean };

    let mut conclusion = Conclusion::default();
    if shift.is_some() && question == Question::Boolean && !instances.is_empty() {
        threshold::check(&source, &mut conclusion)?;
    }
    Rules { program, question, shift, meter }.check_patterns(instances, points)?;
    conclude(&certificate, &source, &mut conclusion);
    Ok(conclusion)
}

/// Rule of version 1: the source and the constants are those that the certificate was written with.
fn check_digest(
    version: Version,
    Certificate { claims, program_digest: digest, .. }: &Certificate,
) -> Checked<()> {
    if version == Version::One {
        let is_unedited = *digest == Some(program_digest(&claims.source, &claims.constants, &[]));
        require!(is_unedited, "the source or its constants are not those that the set was found for");
    }
    Ok(())
}

/// Rule: there are at least as many instances as is claimed, and a point for each subset of them.
fn check_sizes(Certificate { claims, instances, points, .. }: &Certificate) -> Checked<()> {
    let size = instances.len();
    require!(claims.shattered <= size, "{} instances are claimed, but {size} are listed", claims.shattered);
    require!(size == 0 || (size < 32 && points.len() == 1 << size), "{size} instances need 2^{size} points");
    Ok(())
}

/// Rule: a claimed margin ε comes with a shift, and 0 ≤ ε < shift.
fn shift(certificate: &Certificate, meter: &Meter) -> Checked<Option<Scalar>> {
    let unfit = "a shift goes with a claimed eps, and 0 ≤ eps < shift";
    match (&certificate.claims.eps, &certificate.shift) {
        (None, None) => Ok(None),
        (Some(eps), Some(shift)) => {
            let (eps, shift) = (number(eps, meter)?, number(shift, meter)?);
            require!(
                Scalar::small(0).order(&eps, meter)?.is_le() && eps.order(&shift, meter)?.is_lt(),
                "{unfit}"
            );
            Ok(Some(shift))
        }
        _ => wrong(unfit),
    }
}

fn number(text: &str, meter: &Meter) -> Checked<Scalar> {
    long_rational(text, meter).map(Scalar::known)
}

impl Rules<'_> {
    /// Rule: at point p, the answer on instance i is bit i of p.
    fn check_patterns(&self, instances: &[Vec<String>], points: &[Vec<String>]) -> Checked<()> {
        let mut trials = Vec::new();
        for (bit, instance) in instances.iter().enumerate() {
            let trial =
                |wanted| self.trial(instance, wanted).map_err(|f| f.within(format!("instance {bit}")));
            trials.push([trial(false)?, trial(true)?]);
        }
        for (pattern, point) in points.iter().enumerate() {
            let checked = self.meter.passing(|| self.check_point(pattern, point, &trials));
            checked.map_err(|failure| failure.within(format!("point {pattern}")))?;
        }
        Ok(())
    }

    fn check_point(&self, pattern: usize, point: &[String], trials: &[[Trial; 2]]) -> Checked<()> {
        let parameters = self.program.bind(Role::Parameter, &self.numbers(point)?, self.meter)?;
        for (bit, [for_false, for_true]) in trials.iter().enumerate() {
            let wanted = (pattern >> bit) & 1 == 1;
            let answer =
                self.meter.passing(|| self.answer(&parameters, if wanted { for_true } else { for_false }));
            let answer = answer.map_err(|failure| failure.within(format!("instance {bit}")))?;
            require!(answer == wanted, "it does not answer {wanted} on instance {bit}");
        }
        Ok(())
    }

    /// Rule: with a margin, the threshold is moved by the shift against the answer that is wanted. If the
    /// answer stands, the loss is at least that far from the threshold, on the right side.
    fn trial(&self, instance: &[String], wanted: bool) -> Checked<Trial> {
        let mut numbers = self.numbers(instance)?;
        if let (Some(shift), Some(threshold)) = (&self.shift, numbers.last_mut()) {
            let moved = if wanted { Scalar::plus } else { Scalar::minus };
            *threshold = moved(threshold, shift, self.meter)?;
        }
        let threshold = match self.question {
            Question::Boolean => None,
            Question::LossReaches => Some(numbers.pop().map_or_else(|| wrong("it has no threshold"), Ok)?),
        };
        Ok(Trial { inputs: self.program.bind(Role::Input, &numbers, self.meter)?, threshold })
    }

    fn answer(&self, parameters: &Binding, trial: &Trial) -> Checked<bool> {
        let result = self.program.run(parameters, &trial.inputs, self.meter)?;
        match &trial.threshold {
            Some(threshold) => Ok(result.scalar()?.order(threshold, self.meter)?.is_ge()),
            None => result.boolean(),
        }
    }

    fn numbers(&self, texts: &[String]) -> Checked<Vec<Scalar>> {
        texts.iter().map(|text| number(text, self.meter)).collect()
    }
}

/// A lower bound needs no hypothesis: each run was seen to meet the source's assumptions.
fn conclude(certificate: &Certificate, source: &Program, conclusion: &mut Conclusion) {
    let (size, shattered) = (certificate.instances.len(), certificate.claims.shattered);
    conclusion.prove(format!("Run on {size} instances, the source gives every pattern of answers."), &[]);
    for assumption in source.assumptions() {
        conclusion.prove(format!("No run breaks the assumption {assumption}."), &[]);
    }
    if let (Some(eps), Some(shift)) = (&certificate.claims.eps, &certificate.shift) {
        conclusion
            .prove(format!("Each loss is at least {shift} from its threshold, on the right side."), &[]);
        conclusion.prove(
            format!("So the fat-shattering dimension at the scale {eps} is at least {shattered}."),
            &[],
        );
    } else {
        conclusion.prove(format!("So the pseudo-dimension is at least {shattered}."), &[]);
    }
    conclusion
        .trust("That the source computes the loss that you have in mind, and allows only your instances.");
    conclusion.leave_out_claim_lines(source.claims.len());
}
