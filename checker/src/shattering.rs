//! Replays a decision tree on each instance, at a parameter point for each pattern of answers.
//!
//! docs/formats/certificate-shattering.md defines the format.

use super::number::{compare, rational, true_signs};
use super::{Case, Checked, Conclusion, Meter, program_digest};
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::rc::Rc;

type Number = Rc<BigRational>;

#[derive(Deserialize)]
pub struct Certificate {
    claims: Claims,
    program_digest: String,
    shift: Option<String>,
    instances: Vec<Vec<String>>,
    points: Vec<Vec<String>>,
    tree: Vec<Block>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    shattered: usize,
    eps: Option<String>,
    source: String,
    constants: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Block {
    steps: Vec<(char, Operand, Operand)>,
    test: Option<(String, Operand, Operand)>,
    #[serde(default)]
    next: [Option<usize>; 2],
    answer: Option<bool>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
enum Operand {
    Constant(Number),
    /// A place among the parameters (0), the inputs (1) or the steps so far (2).
    Place(usize, usize),
}

impl TryFrom<String> for Operand {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let place = |(list, letter)| Some(Self::Place(list, text.strip_prefix(letter)?.parse().ok()?));
        let constant = || Some(Self::Constant(rational(&text).ok()?.into()));
        (0..).zip(['p', 'x', 's']).find_map(place).or_else(constant).ok_or("an operand is not readable")
    }
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    let certificate: &Certificate = &case.read()?;
    let Certificate { claims, shift, instances, points, tree, .. } = certificate;
    let is_unedited = program_digest(&claims.source, &claims.constants, &[]) == certificate.program_digest;
    require!(is_unedited, "the source or its constants are not those that were unrolled");
    let [eps, shift] = [&claims.eps, shift].map(|text| text.as_deref().map(rational).transpose());
    let (shift, size) = (shift?, instances.len());
    let is_wide_enough = match (eps?, &shift) {
        (Some(eps), Some(shift)) => !eps.is_negative() && compare(&eps, shift).is_lt(),
        (eps, shift) => eps.is_none() && shift.is_none(),
    };
    require!(is_wide_enough, "a shift goes with a claimed eps, and 0 ≤ eps < shift");
    require!(claims.shattered <= size, "{} instances are claimed, but {size} are listed", claims.shattered);
    require!(size == 0 || (size < 32 && points.len() == 1 << size), "{size} instances need 2^{size} points");
    let numbers = |texts: &Vec<String>| texts.iter().map(|text| rational(text).map(Rc::new)).collect();
    let points: Vec<Vec<Number>> = points.iter().map(numbers).collect::<Checked<_>>()?;
    let meter = case.meter(2e9, 0.0);
    for (bit, wanted) in (0..size).flat_map(|bit| [(bit, false), (bit, true)]) {
        let mut inputs: Vec<Number> = numbers(&instances[bit])?;
        if let (Some(shift), Some(threshold)) = (&shift, inputs.last_mut()) {
            *threshold = Rc::new(if wanted { &**threshold + shift } else { &**threshold - shift });
        }
        for pattern in (0..points.len()).filter(|pattern| (pattern >> bit & 1 == 1) == wanted) {
            let (answer, reads_last) = replay(tree, &points[pattern], &inputs, &meter).unzip();
            meter.spend(0)?;
            require!(answer == Some(wanted), "point {pattern} does not answer {wanted} on instance {bit}");
            // Otherwise a spare number after the threshold could take the shift in its place.
            require!(reads_last == Some(true) || shift.is_none(), "instance {bit} ends in no threshold");
        }
    }
    let mut proved = vec![format!("On {size} instances, the points give every pattern of answers.")];
    let mut trusted = vec!["That the decision tree unrolls the source and its assumptions.".into()];
    if let Some(shift) = shift {
        proved.push(format!("Each answer stands when the last input is moved {shift} against it."));
        trusted.push("That the program decides whether a loss reaches its last input.".into());
    }
    let mut conclusion = Conclusion::default();
    proved.into_iter().for_each(|statement| conclusion.prove(statement, &[]));
    trusted.into_iter().for_each(|what: String| conclusion.trust(what));
    Ok(conclusion)
}

/// `None` if the run leaves the tree, divides by zero or passes the limit on work.
/// Otherwise the answer, and whether the run read the last input.
fn replay(tree: &[Block], point: &[Number], inputs: &[Number], meter: &Meter) -> Option<(bool, bool)> {
    let (mut at, mut results, mut reads_last) = (0, Vec::new(), false);
    let mut read = |operand: &Operand, results: &[Number]| {
        let number = match operand {
            Operand::Constant(number) => number,
            Operand::Place(list, place) => [point, inputs, results][*list].get(*place)?,
        };
        reads_last |= matches!(operand, Operand::Place(1, place) if place + 1 == inputs.len());
        // Reducing a fraction takes quadratic time.
        let bits = (number.numer().bits() + number.denom().bits()) as f64;
        let cost = if number.is_zero() { 2.0 } else { 8.0 + bits * (1.0 + bits / 256.0) };
        meter.spend(cost).ok().map(|()| Rc::clone(number))
    };
    loop {
        let block = tree.get(at)?;
        for (operator, a, b) in &block.steps {
            let (a, b) = (read(a, &results)?, read(b, &results)?);
            results.push(match operator {
                '+' | '-' if b.is_zero() => a,
                '*' if a.is_zero() => a,
                '*' if b.is_zero() => b,
                '+' => Rc::new(&*a + &*b),
                '-' => Rc::new(&*a - &*b),
                '*' => Rc::new(&*a * &*b),
                '/' if !b.is_zero() => Rc::new(&*a / &*b),
                _ => return None,
            });
        }
        let Some((comparison, a, b)) = &block.test else { return Some((block.answer?, reads_last)) };
        let order = compare(&*read(a, &results)?, &*read(b, &results)?);
        let holds = true_signs(comparison)? >> (order as i8 + 1) & 1;
        at = block.next[usize::from(holds)].filter(|&next| next > at)?;
    }
}
