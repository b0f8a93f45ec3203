//! The values that a loop's variable takes.

use super::arithmetic::Arithmetic;
use super::evaluate::Evaluator;
use super::fault::{Fault, Step};
use super::forecast::ROUND_STEPS;
use super::value::Value;
use crate::gj::lang::program::Loop;
use crate::numeric::{Integer, Matrix};

/// The rounds that are still to come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rounds {
    Range { next: Integer, end: Integer },
    Subsets { next: Option<Vec<usize>>, of: usize },
}

impl Rounds {
    /// At least so many are still to come.
    pub fn known_to_come(&self) -> usize {
        match self {
            Self::Range { next, end } if next < end => usize::try_from(&(end - next)).unwrap_or(usize::MAX),
            _ => 0,
        }
    }
}

impl<A: Arithmetic> Evaluator<A> {
    pub fn rounds(&mut self, repeat: &Loop, locals: &[Value<A::Scalar>]) -> Step<Rounds> {
        let [first, second] = [&repeat.first, &repeat.second].map(|bound| {
            if let Some(short) = self.shortcut(bound, locals).as_ref().and_then(A::as_short) {
                return Ok(short.into());
            }
            let value = self.evaluate(bound, locals)?;
            value
                .scalar()
                .and_then(|scalar| self.integer(scalar, "a loop's bound"))
                .map_err(|fault| fault.at(bound.span))
        });
        let (first, second) = (first?, second?);
        let (count, rounds) = if repeat.over_subsets {
            if first < 0 || second < 0 {
                return Err(Fault::invalid("the sizes in `subsets` cannot be negative"));
            }
            let [of, size] = [&first, &second].map(|size| usize::try_from(size).unwrap_or(usize::MAX));
            self.arithmetic.budget().allocate(size.min(of), 1)?;
            let next = (size <= of).then(|| (0..size).collect());
            (self.binomial(&first, &second)?.into(), Rounds::Subsets { next, of })
        } else {
            (&second - &first, Rounds::Range { next: first, end: second })
        };
        if !repeat.may_leave && count > 0 {
            self.arithmetic
                .budget()
                .afford(u64::try_from(&count).unwrap_or(u64::MAX).saturating_mul(ROUND_STEPS))?;
        }
        self.foresee(repeat.round_end)?;
        Ok(rounds)
    }

    pub fn next_round(&mut self, rounds: &mut Rounds) -> Step<Option<Value<A::Scalar>>> {
        self.arithmetic.budget().spend(ROUND_STEPS)?;
        match rounds {
            Rounds::Range { next, end } if *next < *end => {
                let short = i64::try_from(&*next).ok().and_then(A::from_short);
                let value = short.map_or_else(|| self.whole(next.clone()), Ok)?;
                *next += Integer::from(1);
                Ok(Some(Value::Scalar(value)))
            }
            Rounds::Range { .. } => Ok(None),
            Rounds::Subsets { next, of } => {
                let Some(subset) = next.take() else { return Ok(None) };
                self.arithmetic.budget().allocate(subset.len(), 1)?;
                let entries = subset.iter().map(|&member| self.whole(member)).collect::<Step<_>>()?;
                let value = Matrix::new(subset.len(), 1, entries).into();
                *next = following(subset, *of);
                Ok(Some(value))
            }
        }
    }
}

/// The next subset of `0..of` of the same size, in lexicographic order.
fn following(mut subset: Vec<usize>, of: usize) -> Option<Vec<usize>> {
    let size = subset.len();
    let movable = (0..size).rfind(|&place| subset[place] < of - size + place)?;
    let start = subset[movable] + 1;
    subset[movable..].iter_mut().zip(start..).for_each(|(member, value)| *member = value);
    Some(subset)
}
