//! What a sample count is asked to reach.

use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Place, Refusal, Result, message, setting};
use malachite::base::num::arithmetic::traits::Pow;

/// An excess risk of `eps` with probability 1 − `delta`, for a loss in `low..=high`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accuracy {
    pub eps: Rational,
    pub delta: Rational,
    pub low: Rational,
    pub high: Rational,
    /// The size of a sample that the user has. The excess risk is then reported at that size.
    pub samples: Option<u64>,
}

impl Accuracy {
    /// Reads exact numbers, and a range such as `0..1`. The result is valid.
    pub fn parse(eps: &str, delta: &str, range: &str) -> Result<Self> {
        let number = |name: &'static str, text: &str| {
            parse_exact(text)
                .map_err(|cause| Refusal::input(cause.to_string()).at(Place::Argument(setting(name))))
        };
        // `0...5` could end at .5 or at 5.
        let Some((low, high)) = range.split_once("..").filter(|_| !range.contains("...")) else {
            return Err(Refusal::input(message![setting("range"), " must read LOW..HIGH, not ", range]));
        };
        let accuracy = Self {
            eps: number("eps", eps)?,
            delta: number("delta", delta)?,
            low: number("range", low)?,
            high: number("range", high)?,
            samples: None,
        };
        accuracy.validate().map(|()| accuracy)
    }

    /// Every bound needs an accuracy that passes this.
    pub fn validate(&self) -> Result<()> {
        let require = |holds: bool, name: &'static str, rule: &str| {
            if holds { Ok(()) } else { Err(Refusal::input(message![setting(name), " must ", rule])) }
        };
        // Within these sizes every reported risk is an ordinary float.
        let ordinary = Rational::from(10).pow(-100i64)..=Rational::from(10).pow(100i64);
        require(self.eps > 0, "eps", "be above 0")?;
        require(ordinary.contains(&self.eps), "eps", "be from 1e-100 to 1e100")?;
        require(self.delta > 0 && self.delta < 1, "delta", "be above 0 and below 1")?;
        require(self.low < self.high, "range", "end above its start")?;
        require(ordinary.contains(&self.width()), "range", "be from 1e-100 to 1e100 wide")?;
        require(self.samples != Some(0), "samples", "be at least 1")
    }

    pub fn width(&self) -> Rational {
        &self.high - &self.low
    }

    /// For each of two bounds that must hold together.
    pub fn with_half_delta(&self) -> Self {
        Self { delta: &self.delta >> 1u8, ..self.clone() }
    }
}

impl Default for Accuracy {
    fn default() -> Self {
        let over = |below: u32| Rational::from_unsigneds(1, below);
        Self { eps: over(10), delta: over(20), low: 0.into(), high: 1.into(), samples: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly() {
        assert_eq!(Accuracy::parse("1e-1", "1/20", "0..1"), Ok(Accuracy::default()));
        assert_eq!(Accuracy::parse("0.1", "0.05", "-1.5..2.5").unwrap().width(), 4);
    }

    #[test]
    fn bad_values_name_their_option() {
        for (eps, delta, range, option) in [
            ("0", "0.05", "0..1", "`eps`"),
            ("1e-200", "0.05", "0..1", "`eps`"),
            ("x", "0.05", "0..1", "`eps`"),
            ("0.1", "1", "0..1", "`delta`"),
            ("0.1", "0.05", "1..1", "`range`"),
            ("0.1", "0.05", "0...5", "`range`"),
            ("0.1", "0.05", "1", "`range`"),
        ] {
            assert!(Accuracy::parse(eps, delta, range).unwrap_err().to_string().contains(option));
        }
        assert!(Accuracy { samples: Some(0), ..Accuracy::default() }.validate().is_err());
    }
}
