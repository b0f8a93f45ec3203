//! The stated limits, and the running count against them.

use super::fault::{Cause, Fault, Step};
use super::lease::Ledger;
use super::value::Value;
use crate::hooks::Hooks;
use crate::numeric::{Operation, Rational, exact_operation, operation_bits, steps_for_bits};
use crate::refusal::setting;

/// Well under a millisecond of work.
const STEPS_BETWEEN_POLLS: u64 = 1 << 14;

/// All matrices together may take this many bytes for each entry that one may have: 1.6 GB by default.
const BYTES_PER_ENTRY: u64 = 1600;
/// Smaller matrices are not counted, since a program can hold only one for each of its names and operands.
const COUNTED_ENTRIES: usize = 64;

/// How much a run or an analysis may use before it is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Scalar operations and copied entries; work on long numbers counts by their length.
    pub steps: u64,
    /// Entries of one matrix.
    pub entries: usize,
    /// Bits of one exact number or degree.
    pub bits: u64,
    /// Nesting of blocks, brackets and calls.
    pub depth: usize,
    /// Operations in the analyser's graph.
    pub nodes: usize,
    /// States that the analyser keeps apart at one statement.
    pub states: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 200_000_000,
            entries: 1_000_000,
            bits: 1_000_000,
            depth: 200,
            nodes: 4_000_000,
            states: 2_000,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Budget {
    pub limits: Limits,
    spent: u64,
    ledger: Ledger,
    hooks: Hooks,
    /// The hooks are asked once `spent` reaches this.
    next_poll: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self::with_hooks(limits, &Hooks::default())
    }

    /// The first step asks the hooks, so that many short runs can be cancelled as well as a long one.
    pub fn with_hooks(limits: Limits, hooks: &Hooks) -> Self {
        Self { limits, spent: 0, ledger: Ledger::default(), hooks: hooks.clone(), next_poll: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Step<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent >= self.next_poll {
            self.poll()?;
        }
        self.afford(0)
    }

    #[cold]
    fn poll(&mut self) -> Step<()> {
        self.hooks.check().map_err(|_| Fault::new(Cause::Cancelled))?;
        self.next_poll = self.spent.saturating_add(STEPS_BETWEEN_POLLS);
        Ok(())
    }

    /// Refuses at once work that is sure to pass the limit.
    #[inline]
    pub fn afford(&self, steps: u64) -> Step<()> {
        if self.spent.saturating_add(steps) > self.limits.steps {
            return Err(Fault::limit("the number of steps", self.limits.steps, setting("max_steps")));
        }
        Ok(())
    }

    /// Pays for a new matrix.
    pub fn allocate(&mut self, rows: usize, cols: usize) -> Step<()> {
        let entries = rows.saturating_mul(cols);
        if entries.max(rows).max(cols) > self.limits.entries {
            return Err(Fault::limit("the size of a matrix", self.limits.entries, setting("max_entries")));
        }
        self.spend(entries as u64)
    }

    /// Counts a matrix towards the limit on memory for as long as it lives.
    #[inline]
    pub fn keep<S: Clone>(&self, value: &Value<S>, entry_bytes: usize) -> Step<()> {
        let Value::Matrix(matrix) = value else { return Ok(()) };
        if matrix.entries().len() < COUNTED_ENTRIES {
            return Ok(());
        }
        matrix.enter(&self.ledger, (matrix.entries().len() as u64).saturating_mul(entry_bytes as u64));
        let most = BYTES_PER_ENTRY.saturating_mul(self.limits.entries.max(Limits::default().entries) as u64);
        if self.ledger.bytes() > most {
            return Err(Fault::limit(
                "the memory of all matrices, in MB,",
                most / 1_000_000,
                setting("max_entries"),
            ));
        }
        Ok(())
    }

    /// Whether the matrices take so much memory that it pays to look for dead ones.
    #[inline]
    pub fn holds_much(&self) -> bool {
        self.ledger.bytes() > 1 << 26
    }

    /// Refuses a graph, or a table beside it, that has grown to this many nodes.
    #[inline]
    pub fn hold(&self, nodes: usize) -> Step<()> {
        if nodes > self.limits.nodes {
            return Err(Fault::limit("the size of the graph", self.limits.nodes, setting("max_nodes")));
        }
        Ok(())
    }

    pub fn too_many_bits(&self) -> Box<Fault> {
        Fault::limit("the size of a number, in bits,", self.limits.bits, setting("max_bits"))
    }

    /// Pays for an operation on numbers of this many bits.
    pub fn compute(&mut self, bits: u64) -> Step<()> {
        if bits > self.limits.bits {
            return Err(self.too_many_bits());
        }
        self.spend(steps_for_bits(bits))
    }

    /// One exact operation, paid for before it is done.
    pub fn operate(&mut self, operation: Operation, left: &Rational, right: &Rational) -> Step<Rational> {
        self.compute(operation_bits(operation, left, right))?;
        exact_operation(operation, left, right).ok_or_else(|| Fault::new(Cause::DivisionByZero))
    }
}
