//! Fraction-free elimination of a positive semidefinite integer matrix, a row at a time.

use crate::hooks::Hooks;
use crate::numeric::Integer;
use crate::refusal::{Refusal, Result, setting};
use malachite::base::num::arithmetic::traits::DivExact;
use malachite::base::num::logic::traits::SignificantBits;
use std::cell::Cell;
use std::rc::Rc;

/// Roughly the products of machine words that one fit's eliminations have made. It is a count, not a clock,
/// so a run stops at the same place on every machine.
#[derive(Clone)]
pub struct Work {
    done: Rc<Cell<u64>>,
    max_billions: u64,
    hooks: Hooks,
}

impl Work {
    pub fn new(max_billions: u64, hooks: &Hooks) -> Self {
        Self { done: Rc::default(), max_billions, hooks: hooks.clone() }
    }

    /// Counts the update of `entries` entries by a pivot: two products and a division each.
    fn add(&self, entries: usize, pivot: &Integer) {
        const WORDS_OF_OVERHEAD: u64 = 8;
        let each = 3 * (pivot.significant_bits() / 64 + WORDS_OF_OVERHEAD).pow(2);
        self.done.set(self.done.get().saturating_add(each.saturating_mul(entries as u64)));
    }

    pub fn check(&self) -> Result<()> {
        if self.done.get() <= self.max_billions.saturating_mul(1_000_000_000) {
            return self.hooks.check();
        }
        let reason = format!("exact arithmetic needs more than {} billion word products", self.max_billions);
        Err(Refusal::past(setting("max_work"), reason))
    }
}

pub struct Bareiss {
    /// Entry (i, j ≤ i) is the minor on rows 0, …, j − 1, i and columns 0, …, j.
    rows: Vec<Vec<Integer>>,
    work: Work,
}

impl Bareiss {
    pub fn new(work: &Work) -> Self {
        Self { rows: Vec::new(), work: work.clone() }
    }

    pub fn determinant(&self) -> Integer {
        self.rows.last().map_or(1.into(), |row| row[row.len() - 1].clone())
    }

    /// Borders the matrix by `row`, which ends on the diagonal. Returns false if that makes it singular.
    pub fn push(&mut self, mut row: Vec<Integer>) -> Result<bool> {
        self.eliminate(&mut row);
        self.work.check()?;
        let is_independent = row[self.rows.len()] != 0;
        self.rows.extend(is_independent.then_some(row));
        Ok(is_independent)
    }

    pub fn truncate(&mut self, size: usize) {
        self.rows.truncate(size);
    }

    /// The determinant times A⁻¹b, which is integral.
    pub fn solve(&self, mut b: Vec<Integer>) -> Vec<Integer> {
        self.eliminate(&mut b);
        let determinant = self.determinant();
        // Callers reduce each entry to lowest terms a few times, and a gcd costs several updates.
        const UPDATES_FOR_REDUCING: usize = 16;
        self.work.add(b.len() * (b.len() / 6 + UPDATES_FOR_REDUCING), &determinant);
        for i in (0..b.len()).rev() {
            let later: Integer = (i + 1..b.len()).map(|j| &self.rows[j][i] * &b[j]).sum();
            b[i] = (&determinant * &b[i] - later).div_exact(&self.rows[i][i]);
        }
        b
    }

    /// An entry of `b` past the matrix's size is the diagonal of a new row.
    fn eliminate(&self, b: &mut [Integer]) {
        let one = Integer::from(1);
        let mut previous = &one;
        for (j, pivot_row) in self.rows.iter().enumerate() {
            let (done, rest) = b.split_at_mut(j + 1);
            self.work.add(rest.len(), &pivot_row[j]);
            for (i, entry) in (j + 1..).zip(rest) {
                let below_pivot = self.rows.get(i).map_or(&done[j], |row| &row[j]);
                *entry = (&pivot_row[j] * &*entry - below_pivot * &done[j]).div_exact(previous);
            }
            previous = &pivot_row[j];
        }
    }
}
