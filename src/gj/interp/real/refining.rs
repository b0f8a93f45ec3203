//! Repeats a run with more digits, until it is decided.

use super::terms::Terms;
use super::{FIRST_PRECISION, Real, Reals, Watch};
use crate::gj::interp::{Cause, Evaluator, Fault, Limit, SizedProgram, Step, Tagged, Value, run};
use crate::numeric::Rational;
use crate::numeric::logarithm::Enclosure;
use crate::refusal::{message, setting};

/// An interval may keep this share of the bits that an exact number may have, as its functions cost far more.
const SHARE_OF_BITS: u64 = 16;
/// A result is narrow enough once its ends share this many bits, or it lies within 2^-`NEAR_ZERO` of 0.
const RESULT_BITS: u64 = 80;
const NEAR_ZERO: i64 = 2000;

impl SizedProgram {
    /// What the program returns. An entry that is not shown to be rational has two different ends.
    pub fn run_real(&self, point: &[Rational]) -> Step<Value<Enclosure>> {
        let mut rough = None;
        let narrow = self.run_refining(point, (), u64::MAX, |evaluator, result| {
            let (reals, line, mut is_final) = (&mut evaluator.arithmetic, evaluator.site.line, true);
            let enclosed = result?.try_map(|entry| {
                let number = reals.simplified(&entry.number)?;
                is_final &= reals.is_final(&number);
                reals.written_out(&number).map_err(|fault| fault.at(self.program.source.whole_line(line)))
            })?;
            if is_final {
                return Ok(enclosed);
            }
            rough = Some(enclosed);
            Err(Fault::new(Cause::Undecided))
        });
        narrow.or_else(|fault| rough.filter(|_| fault.cause == Cause::Undecided).ok_or(fault))
    }

    /// What `read` makes of the first run that it does not find undecided, with at most `most_bits` of precision.
    ///
    /// The first run is the quick one. The others record their terms, and together have the steps of one run.
    pub fn run_refining<W: Watch + Clone, T>(
        &self,
        point: &[Rational],
        watch: W,
        most_bits: u64,
        mut read: impl FnMut(&mut Evaluator<Reals<W>>, Step<Value<Tagged<Real>>>) -> Step<T>,
    ) -> Step<T> {
        let longest = self.limits.bits / SHARE_OF_BITS;
        let mut attempt = |reals: Reals<W>| {
            let reals = Reals { longest_power: longest, ..reals };
            let mut evaluator = self.evaluator(reals, |_, at| Ok(Real::from(point[at].clone()).unknown()))?;
            let result = run(&self.program, &self.program.main, &mut evaluator);
            Step::Ok((read(&mut evaluator, result), evaluator.arithmetic.budget))
        };
        let mut doubt = match attempt(Reals::new(self.budget(), watch.clone()))?.0 {
            Err(fault) if fault.cause == Cause::Undecided => fault,
            decided => return decided,
        };
        let (mut budget, mut precision) = (self.budget(), FIRST_PRECISION);
        let (cause, option) = loop {
            let reals =
                Reals { precision, terms: Some(Terms::default()), ..Reals::new(budget, watch.clone()) };
            let (result, spent) = attempt(reals)?;
            match result {
                Err(fault) if fault.cause == Cause::Undecided => doubt = fault,
                Err(fault) if is_out_of_steps(&fault) => {
                    break (format!("the steps ran out at {precision} bits"), setting("max_steps"));
                }
                decided => return decided,
            }
            if precision > most_bits.min(longest) / 2 {
                break (format!("{precision} bits were kept"), setting("max_bits"));
            }
            (budget, precision) = (spent, 2 * precision);
        };
        Err(doubt.with_help(message![format!("{cause}; unless this is an exact tie, raise "), option]))
    }
}

fn is_out_of_steps(fault: &Fault) -> bool {
    matches!(&fault.cause, Cause::Limit(Limit { raised_by, .. }) if *raised_by == Some(setting("max_steps")))
}

impl<W> Reals<W> {
    /// Whether another run could say no more of a result that is worth saying.
    fn is_final(&self, number: &Real) -> bool {
        let Real::Enclosed(number) = number else { return true };
        let interval = &number.interval;
        let may_prove_rational = self.terms.is_none() && interval.short_rational().is_some();
        let is_near_zero = interval.sign().is_none() && interval.magnitude() < -NEAR_ZERO;
        !may_prove_rational && (interval.accuracy() >= RESULT_BITS || is_near_zero)
    }

    /// A number that is too small to write out is enclosed from 0.
    fn written_out(&mut self, number: &Real) -> Step<Enclosure> {
        let mut bits = self.budget.limits.bits;
        if let Real::Enclosed(number) = number {
            let magnitude = number.interval.magnitude();
            if magnitude < 0 && magnitude.unsigned_abs() > bits {
                bits = bits.min(NEAR_ZERO.unsigned_abs());
            }
            self.budget.compute(magnitude.unsigned_abs().min(bits))?;
        }
        let Some(enclosure) = number.enclosure(bits) else {
            number.sign()?;
            return Err(self.budget.too_many_bits());
        };
        Ok(enclosure)
    }
}
