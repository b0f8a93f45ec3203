//! The limits on a check, for rules that return a bound and cannot fail.
//!
//! Past a limit each such rule answers "unbounded", which is always true, and the check ends undecided.

use super::size::Size;
use crate::{Checked, Meter, unreadable};
use std::cell::{Cell, RefCell};
use std::ops::{Add, Mul};

/// The longest chain of values that is followed, which the stack must hold.
const MAX_CHAIN: usize = 8_000;
const WORK_OF_A_RULE: f64 = 3_000.0;
/// Each pair of symbols may be compared or multiplied.
const WORK_OF_A_PAIR: f64 = 10.0;
/// A symbol, with its share of the map that holds its size.
const WORDS_OF_A_SYMBOL: f64 = 16.0;

pub struct Allowance<'m> {
    meter: &'m Meter,
    chain: Cell<usize>,
    failure: RefCell<Checked<()>>,
}

impl<'m> Allowance<'m> {
    pub fn new(meter: &'m Meter) -> Self {
        Self { meter, chain: Cell::new(0), failure: RefCell::new(Ok(())) }
    }

    fn note(&self, step: Checked<()>) -> bool {
        let mut failure = self.failure.borrow_mut();
        if failure.is_ok() {
            *failure = step;
        }
        failure.is_ok()
    }

    /// Pays for this many rules, and says whether to go on.
    pub fn pay(&self, rules: usize) -> bool {
        self.note(self.meter.spend(WORK_OF_A_RULE * rules as f64))
    }

    /// Pays for combining formulas of these lengths, and says whether to go on.
    pub fn pay_for_pairs(&self, symbols: u64, others: u64) -> bool {
        self.note(self.meter.spend(WORK_OF_A_PAIR * (symbols as f64 + 4.0) * (others as f64 + 4.0)))
    }

    /// Pays for one use of a formula, and says whether to go on.
    pub fn pay_for_symbols(&self, symbols: u64) -> bool {
        self.pay_for_pairs(symbols, symbols)
    }

    /// Combines any number of sizes. A short one costs as much as what it is combined with is long.
    pub fn fold(
        &self,
        start: Size,
        sizes: impl IntoIterator<Item = Size>,
        combine: fn(Size, Size) -> Size,
    ) -> Size {
        sizes.into_iter().fold(start, |all, next| {
            if self.pay_for_pairs(all.symbols(), next.symbols()) {
                combine(all, next)
            } else {
                Size::Unbounded
            }
        })
    }

    pub fn sum(&self, sizes: impl IntoIterator<Item = Size>) -> Size {
        self.fold(Size::zero(), sizes, Add::add)
    }

    pub fn product(&self, sizes: impl IntoIterator<Item = Size>) -> Size {
        self.fold(Size::one(), sizes, Mul::mul)
    }

    pub fn greatest(&self, sizes: impl IntoIterator<Item = Size>) -> Size {
        self.fold(Size::zero(), sizes, Size::join)
    }

    pub fn paid(&self, size: Size) -> Size {
        if self.pay_for_symbols(size.symbols()) { size } else { Size::Unbounded }
    }

    /// Pays for keeping this many symbols.
    pub fn keep(&self, symbols: u64) {
        self.note(self.meter.hold(WORDS_OF_A_SYMBOL * (1 + symbols) as f64));
    }

    /// Applies a rule that may apply others.
    pub fn apply(&self, rule: impl FnOnce()) {
        if self.chain.get() >= MAX_CHAIN {
            self.note(unreadable(format!("a chain of values is past the checker's limit of {MAX_CHAIN}")));
        }
        if self.pay(1) {
            self.chain.set(self.chain.get() + 1);
            rule();
            self.chain.set(self.chain.get() - 1);
        }
    }

    /// `verdict`, unless a limit was met on the way to it.
    pub fn vouch_for<T>(&self, verdict: Checked<T>) -> Checked<T> {
        self.failure.borrow().clone().and(verdict)
    }
}
