//! A user's .gj program that should always answer true.

mod points;
mod simplify;
mod watched;

use super::case::{Case, Stop, Verdict};
use super::draw::Draw;
use super::search::{Effort, Instance, Tally, search};
use crate::gj::interp::SizedProgram;
use crate::io::json::point_json;
use crate::numeric::Rational;
use crate::refusal::Result;
use points::Points;
use watched::answer;

/// A counterexample is a `--values` object on which the program answers false.
pub fn hunt_lemma(
    program: &SizedProgram,
    effort: &Effort,
    tried: &dyn Fn(u64) -> Result<()>,
) -> Result<Tally> {
    let points = Points::new(program);
    let judge = |case: &mut Case| -> Verdict {
        let point = points.draw(&mut case.draw);
        case.shown.iter_mut().for_each(|shown| *shown = values(program, &point));
        case.sides = answer(program, &point, case.deadline)?;
        Ok(())
    };
    let cases = if program.variables() == 0 { 1 } else { effort.cases };
    let mut tally = search(&judge, &Effort { cases, ..*effort }, tried)?;
    if let Some(violation) = &mut tally.violation {
        let fails =
            |point: &[Rational]| matches!(answer(program, point, effort.deadline), Err(Stop::Violated(_)));
        let point = points.draw(&mut Draw::replay(&violation.tape));
        violation.counterexample =
            values(program, &simplify::simplest(program, point, &fails, effort.deadline));
    }
    Ok(tally)
}

fn values(program: &SizedProgram, point: &[Rational]) -> Instance {
    point_json(program, point).as_object().cloned().unwrap_or_default()
}
