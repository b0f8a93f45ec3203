//! The flags that say how accurate a sample bound must be.

use crate::gj::bounds::Accuracy;
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Refusal, Result};
use malachite::base::num::arithmetic::traits::Pow;

#[derive(clap::Args, Clone, Debug)]
pub struct AccuracyArgs {
    /// Excess risk that the sample count must reach
    #[arg(long, default_value = "0.1", allow_hyphen_values = true)]
    eps: String,
    /// Probability that the guarantee fails
    #[arg(long, default_value = "0.05", allow_hyphen_values = true)]
    delta: String,
    /// Range that the loss lies in
    #[arg(long, default_value = "0..1", value_name = "LOW..HIGH", allow_hyphen_values = true)]
    range: String,
}

impl AccuracyArgs {
    pub fn validated(&self) -> Result<Accuracy> {
        let number = |flag: &str, text: &str| {
            parse_exact(text).map_err(|cause| Refusal::input(format!("{flag}: {cause}")))
        };
        let require = |holds: bool, rule: &str, given: &str| {
            if holds { Ok(()) } else { Err(Refusal::input(format!("{rule}, not {given}"))) }
        };
        // `0...5` could end at .5 or at 5.
        let ends = self.range.split_once("..").filter(|_| !self.range.contains("..."));
        let (low, high) =
            ends.ok_or_else(|| Refusal::input(format!("--range must read LOW..HIGH, not {}", self.range)))?;
        let accuracy = Accuracy {
            eps: number("--eps", &self.eps)?,
            delta: number("--delta", &self.delta)?,
            low: number("--range", low)?,
            high: number("--range", high)?,
        };
        // Within these sizes every reported risk is an ordinary float.
        let ordinary = Rational::from(10).pow(-100i64)..=Rational::from(10).pow(100i64);
        require(accuracy.eps > 0, "--eps must be above 0", &self.eps)?;
        require(ordinary.contains(&accuracy.eps), "--eps must be from 1e-100 to 1e100", &self.eps)?;
        require(
            accuracy.delta > 0 && accuracy.delta < 1,
            "--delta must be above 0 and below 1",
            &self.delta,
        )?;
        require(accuracy.low < accuracy.high, "--range must end above its start", &self.range)?;
        require(
            ordinary.contains(&accuracy.width()),
            "--range must be from 1e-100 to 1e100 wide",
            &self.range,
        )?;
        Ok(accuracy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(eps: &str, delta: &str, range: &str) -> Result<Accuracy> {
        AccuracyArgs { eps: eps.into(), delta: delta.into(), range: range.into() }.validated()
    }

    #[test]
    fn flags_are_read_exactly() {
        assert_eq!(read("1e-1", "1/20", "0..1"), Ok(Accuracy::default()));
        assert_eq!(read("0.1", "0.05", "-1.5..2.5").unwrap().width(), 4);
    }

    #[test]
    fn bad_values_name_their_flag() {
        for (eps, delta, range, flag) in [
            ("0", "0.05", "0..1", "--eps"),
            ("1e-200", "0.05", "0..1", "--eps"),
            ("x", "0.05", "0..1", "--eps"),
            ("0.1", "1", "0..1", "--delta"),
            ("0.1", "0.05", "1..1", "--range"),
            ("0.1", "0.05", "0...5", "--range"),
            ("0.1", "0.05", "1", "--range"),
        ] {
            assert!(read(eps, delta, range).unwrap_err().to_string().starts_with(flag));
        }
    }
}
