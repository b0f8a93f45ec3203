//! The limits under which a source was unrolled, as a certificate records them.

use crate::gj::interp::{DEEPEST, Limits};
use crate::refusal::{Remark, message, setting};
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

/// How far a certificate may raise a default limit by recording it. The reader can go further.
const MOST_RAISED: u64 = 10;
/// Steps are time, so they are raised less.
const STEPS_RAISED: u64 = 3;
/// And the further steps that each of its bytes buys.
const STEPS_PER_BYTE: u64 = 100;
const MOST_STATES: usize = 10_000_000;

impl RecordedLimits {
    /// The limits as recorded, but no higher than keeps the time and memory that a certificate of `bytes`
    /// can ask for in proportion to it. Every node and every state is listed, so takes more than a byte.
    pub fn granted(self, bytes: usize) -> Limits {
        let default = Limits::default();
        let steps =
            (default.steps * STEPS_RAISED).saturating_add(STEPS_PER_BYTE.saturating_mul(bytes as u64));
        Limits {
            steps: self.max_steps.min(steps),
            entries: self.max_entries.min(default.entries * MOST_RAISED as usize),
            bits: self.max_bits.min(default.bits * MOST_RAISED),
            depth: self.max_depth.min(DEEPEST as usize),
            nodes: self.max_nodes.min(default.nodes.max(bytes.min(1 << 30))),
            states: self.max_states.clamp(1, default.states.max(bytes.min(MOST_STATES))),
        }
    }

    /// For the writer: each limit that is not granted in full, and that the unrolling may have needed.
    pub fn warnings(self, bytes: usize) -> impl Iterator<Item = Remark> {
        let granted = self.granted(bytes);
        let limits = [
            ("max_steps", self.max_steps, granted.steps),
            ("max_entries", self.max_entries as u64, granted.entries as u64),
            ("max_bits", self.max_bits, granted.bits),
        ];
        limits.into_iter().filter(|(_, recorded, granted)| granted < recorded).map(|(name, _, granted)| {
            Remark::new(message![
                "`verify` grants this certificate ",
                setting(name),
                format!(" only up to {granted}")
            ])
            .with_help("if the program needs more, give `verify` the same limit")
        })
    }
}
