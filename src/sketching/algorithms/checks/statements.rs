//! The statements behind the bounds, each tried exactly on one instance. `Ok(false)` is a violation.

use super::Instance;
use super::direct::loss_bounds;
use crate::gj::interp::{Cause, Limits, SizedProgram, Step, Value, run_unreduced};
use crate::gj::lang::Source;
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::algorithms::{LossProgram, Method};
use crate::sketching::closed_form::Projection;
use crate::sketching::lra::exact;
use crate::sketching::power::proxy_error;
use malachite::base::num::arithmetic::traits::PowerOf2;

/// A program must answer false this many binary places above the loss.
const RESOLUTION: i64 = 100;

/// Lemma 1: the library's text gives the orthogonal projector onto the rows of `z`. A symmetric idempotent
/// that fixes those rows is that projector if its trace is their rank.
pub fn projection_holds(z: &Matrix<Rational>, form: Projection) -> Result<bool> {
    let function = if form == Projection::Decell { "project_rows_decell" } else { "project_rows" };
    let text = format!("input Z[{}, {}]\nreturn {function}(Z)", z.rows(), z.cols());
    let program = SizedProgram::new(Source::new(function, &text), &[], Limits::default())?;
    let Some(Value::Matrix(p)) = result(&program, program.run_exact(z.entries()))? else { return Ok(false) };
    Ok(p.transpose() == *p
        && p.product(&p) == *p
        && z.product(&p) == *z
        && p.trace() == exact::rank(z, Default::default())?)
}

/// Lemma 2: after q steps the proxy loss is at least the loss, and above it by at most the proxy error.
/// The loss is irrational, so a breach of less than 10^-30 could pass.
pub fn proxy_is_close(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize, q: u64) -> Result<bool> {
    let (low, high) = exact::loss_interval(a, s, k)?;
    let proxy = exact::proxy_loss(a, s, k, q)?;
    Ok(low <= proxy && proxy <= high + proxy_error(a.cols() as u64, k as u64, q))
}

/// The library's program answers true at the loss that a direct implementation finds, ties included, and
/// false just above it. With the spectral method this tries the spectral test against isolated roots.
pub fn text_agrees(program: &LossProgram, text: &SizedProgram, instance: &Instance) -> Result<bool> {
    let (low, high) = loss_bounds(program, instance)?;
    for (threshold, reached) in [(low, true), (high + Rational::power_of_2(-RESOLUTION), false)] {
        let point = instance.point(program, threshold);
        // Only the power method's fractions share their denominators.
        let is_power = matches!(program.method, Method::Power { .. });
        let run = if is_power { run_unreduced(text, &point) } else { text.run_exact(&point) };
        if result(text, run)? != Some(Value::Boolean(reached)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `None` if the text divides by zero, which it never may.
fn result(program: &SizedProgram, run: Step<Value<Rational>>) -> Result<Option<Value<Rational>>> {
    match run {
        Ok(value) => Ok(Some(value)),
        Err(fault) if fault.cause == Cause::DivisionByZero => Ok(None),
        Err(fault) => Err(program.error(&fault)),
    }
}
