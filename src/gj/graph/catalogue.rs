//! Finds the place of an entry in one of the graph's lists.
//!
//! One hash table for a whole list would miss the processor's cache at nearly every operation. But new entries are
//! mostly made of recent ones. So each is filed by its *anchor*, the number of its newest part, in one of many small
//! tables, and only a few of those are in use at a time.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

const ANCHORS_IN_A_TABLE: usize = 256;

#[derive(Default)]
pub struct Catalogue {
    tables: Vec<HashTable<Card>>,
}

#[derive(Clone, Copy)]
struct Card {
    hash: u32,
    place: u32,
}

/// Where a key is filed, or would be.
#[derive(Clone, Copy)]
pub struct Heading {
    table: usize,
    hash: u32,
}

impl Heading {
    /// Equal keys must have equal anchors.
    #[inline]
    pub fn of(key: impl Hash, anchor: usize) -> Self {
        Self { table: anchor / ANCHORS_IN_A_TABLE, hash: FxBuildHasher.hash_one(key) as u32 }
    }
}

/// A table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Catalogue {
    /// `has_key` says whether the entry at a place is the one sought, so no match rests on a hash.
    #[inline]
    pub fn find(&self, Heading { table, hash }: Heading, has_key: impl Fn(usize) -> bool) -> Option<usize> {
        let is_sought = |card: &Card| card.hash == hash && has_key(card.place as usize);
        self.tables.get(table)?.find(widened(hash), is_sought).map(|card| card.place as usize)
    }

    /// For a key that is not yet filed.
    #[inline]
    pub fn file(&mut self, Heading { table, hash }: Heading, place: usize) {
        if table >= self.tables.len() {
            let likely_size = self.tables.last().map_or(0, HashTable::len).min(4 * ANCHORS_IN_A_TABLE);
            self.tables.resize_with(table, HashTable::new);
            self.tables.push(HashTable::with_capacity(likely_size));
        }
        let card = Card { hash, place: place as u32 };
        self.tables[table].insert_unique(widened(hash), card, |card| widened(card.hash));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::graph::IndexSet;
    use crate::numeric::seeded;
    use rand::RngExt;

    #[test]
    fn it_numbers_keys_as_one_table_does_even_where_hashes_meet() {
        let random = &mut seeded(0, 0);
        let (mut catalogue, mut keys, mut plain) = (Catalogue::default(), Vec::new(), IndexSet::default());
        for _ in 0..50_000 {
            let key: (usize, usize) = (random.random_range(0..3000), random.random_range(0..10));
            let heading = Heading::of(key.0, key.0);
            let place = catalogue.find(heading, |place| keys[place] == key).unwrap_or_else(|| {
                catalogue.file(heading, keys.len());
                keys.push(key);
                keys.len() - 1
            });
            assert_eq!(place, plain.insert_full(key).0);
        }
    }
}
