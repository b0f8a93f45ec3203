//! Counts the memory of the matrices that are alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The bytes of all its leases that have not been dropped.
#[derive(Clone, Debug, Default)]
pub struct Ledger(Arc<AtomicU64>);

/// A matrix holds one for as long as it lives.
#[derive(Debug)]
pub struct Lease {
    ledger: Ledger,
    bytes: u64,
}

impl Ledger {
    pub fn bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn lease(&self, bytes: u64) -> Lease {
        self.0.fetch_add(bytes, Relaxed);
        Lease { ledger: self.clone(), bytes }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.ledger.0.fetch_sub(self.bytes, Relaxed);
    }
}
