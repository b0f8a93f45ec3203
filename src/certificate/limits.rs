//! The limits under which a source was unrolled, as a certificate records them.

use crate::gj::interp::Limits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RecordedLimits {
    pub max_steps: u64,
    pub max_entries: usize,
    pub max_bits: u64,
    pub max_depth: usize,
    pub max_nodes: usize,
    pub max_states: usize,
}

impl From<Limits> for RecordedLimits {
    fn from(limits: Limits) -> Self {
        Self {
            max_steps: limits.steps,
            max_entries: limits.entries,
            max_bits: limits.bits,
            max_depth: limits.depth,
            max_nodes: limits.nodes,
            max_states: limits.states,
        }
    }
}
