//! The flags that say how accurate a sample bound must be.

use crate::gj::bounds::Accuracy;
use crate::refusal::Result;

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
    /// Size of a sample that you have: the excess risk is then given at that size
    #[arg(long, value_name = "S")]
    samples: Option<u64>,
}

impl AccuracyArgs {
    pub fn validated(&self) -> Result<Accuracy> {
        let accuracy =
            Accuracy { samples: self.samples, ..Accuracy::parse(&self.eps, &self.delta, &self.range)? };
        accuracy.validate().map(|()| accuracy)
    }
}
