//! The kinds of index in a bound's certificate, and lists that take only their own kind.

use crate::{Checked, wrong};
use serde::Deserialize;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Id: Copy + Display {
    /// What a message calls one.
    const NOUN: &str;

    fn at(place: usize) -> Self;

    fn place(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident: $noun:literal),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        pub struct $name(usize);

        impl Id for $name {
            const NOUN: &str = $noun;

            fn at(place: usize) -> Self {
                Self(place)
            }

            fn place(self) -> usize {
                self.0
            }
        }

        impl Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    )*};
}

ids! {
    /// The variables, then the written polynomials, then the sums that are not expanded.
    AtomId: "atom",
    FactoringId: "factoring",
    /// Equal products have one number. The checker gives these out; no certificate holds one.
    ProductId: "product",
    EntryId: "entry",
    /// The circuit's entries, and after them the sets.
    ValueId: "value",
    StepId: "step",
    CaseId: "case",
    /// A part of a predicate that holds calls. The checker gives these out too.
    PieceId: "piece",
}

impl ProductId {
    /// The empty product, which every constant has.
    pub const ONE: Self = Self(0);
}

impl StepId {
    pub const START: Self = Self(0);
}

impl From<EntryId> for ValueId {
    fn from(entry: EntryId) -> Self {
        Self(entry.0)
    }
}

/// Indexing is for an id that has been checked; [`List::get`] is for one that a certificate gives.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct List<I, T> {
    items: Vec<T>,
    #[serde(skip)]
    id: PhantomData<I>,
}

impl<I: Id, T> List<I, T> {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn has(&self, id: I) -> bool {
        id.place() < self.len()
    }

    pub fn get(&self, id: I) -> Checked<&T> {
        self.items
            .get(id.place())
            .map_or_else(|| wrong(format!("there is no {} {id} to refer to", I::NOUN)), Ok)
    }

    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        I::at(self.len() - 1)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(place, item)| (I::at(place), item))
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// A list with `item` for each of these ids.
    pub fn each<U: Clone>(&self, item: U) -> List<I, U> {
        List { items: vec![item; self.len()], id: PhantomData }
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.items[id.place()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.place()]
    }
}

/// Names the place of a failure.
pub fn at<T>(list: &str, place: impl Display, result: Checked<T>) -> Checked<T> {
    result.map_err(|failure| failure.within(format_args!("{list}[{place}]")))
}
