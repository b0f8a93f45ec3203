//! Refuses a long computation before it starts.

use crate::refusal::{Refusal, Result, setting};

/// What any one stage may cost, in billions of machine operations: roughly, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

impl Default for Budget {
    fn default() -> Self {
        Self(100)
    }
}

impl Budget {
    pub fn allow(self, stage: &str, operations: f64) -> Result<()> {
        let billions = operations / 1e9;
        if billions <= self.0 as f64 {
            return Ok(());
        }
        let needed =
            if billions < 1e6 { format!("{:.0}", billions.ceil()) } else { format!("{billions:.1e}") };
        let reason = format!("{stage} needs about {needed} billion operations, past the limit of {}", self.0);
        Err(Refusal::past(setting("max_work"), reason))
    }
}

/// About the operations in one product of two integers of this many bits.
pub fn product_cost(bits: f64) -> f64 {
    let words = bits / 64.0;
    20.0 + (2.0 * words.powf(1.6)).min(400.0 * words)
}
