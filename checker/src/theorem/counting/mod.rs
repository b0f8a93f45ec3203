//! Counts the predicates that a test can have in one round.
//!
//! Fix an instance, and the outcomes of all earlier rounds. A node that was made before the round's first is then
//! *known*: as far as the round can read it, it has one value. Each fact bounds how many values some other node
//! can have, over all runs and all passes within the round. A fact may use only those before it.

mod cuts;

use super::graph::{Id, ONE, Op, reachable};
use super::measures::{Measure, Measures};
use super::names::Names;
use super::size::Size;
use crate::language::Builtin;
use crate::language::syntax::Operator;
use crate::{Checked, wrong};
use cuts::NamedVertex;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
pub struct Fact {
    node: String,
    rule: Rule,
    #[serde(default)]
    cut: Vec<NamedVertex>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Rule {
    Boolean,
    Pass,
    Stop,
    Scalar,
    Cells,
    WholeCopies,
    Made,
    Range,
    Copies,
    MadeEntries,
    Entrywise,
    Lattice,
    Monomials,
    Cut,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Count {
    /// The values of the node as a whole.
    Values,
    /// The values of all its entries together.
    Entries,
    /// The tuples of values of its operands.
    Operands,
}

pub struct Counts<'g> {
    measures: &'g Measures<'g>,
    names: &'g Names<'g>,
    start: Id,
    shown: HashMap<(Count, Id), Size>,
}

impl<'g> Counts<'g> {
    /// Checks the facts of the round whose first node is `start`.
    pub fn check(
        measures: &'g Measures<'g>,
        names: &'g Names<'g>,
        start: Id,
        facts: &[Fact],
    ) -> Checked<Self> {
        let mut counts = Self { measures, names, start, shown: HashMap::new() };
        for fact in facts {
            let id = names.node(&fact.node)?;
            let (count, bound) = counts
                .apply(fact, id)
                .map_err(|failure| failure.within(format!("the fact on {}", fact.node)))?;
            measures.allowance.keep(bound.symbols());
            counts.shown.insert((count, id), bound.join(Size::one()));
        }
        Ok(counts)
    }

    /// Rule: a test's operands decide its predicate.
    pub fn predicates(&self, test: Id) -> Checked<Size> {
        self.earlier(Count::Operands, test)
    }

    fn is_known(&self, id: Id) -> bool {
        id < self.start
    }

    fn earlier(&self, count: Count, id: Id) -> Checked<Size> {
        match (self.shown.get(&(count, id)), count) {
            (_, Count::Values) if self.is_known(id) => Ok(Size::one()),
            (_, Count::Entries) if self.is_known(id) => Ok(self.measures.cells(id)),
            (Some(bound), _) => Ok(self.measures.allowance.paid(bound.clone())),
            (None, _) => {
                wrong(format!("a fact is missing on a value of line {}", self.measures.graph[id].line))
            }
        }
    }

    fn earlier_on_each(&self, count: Count, ids: Vec<Id>) -> Checked<Vec<Size>> {
        ids.into_iter().map(|id| self.earlier(count, id)).collect()
    }

    fn total(&self, count: Count, ids: Vec<Id>) -> Checked<Size> {
        Ok(self.measures.allowance.sum(self.earlier_on_each(count, ids)?))
    }

    /// What a fact counts, and its bound.
    fn apply(&self, fact: &Fact, id: Id) -> Checked<(Count, Size)> {
        use Count::{Entries, Operands, Values};
        use Operator::{Add, Divide, Multiply, Subtract};
        let (measures, sorts, op) = (self.measures, self.measures.sorts, &self.measures.graph[id].op);
        let one_more = |size: Size| size + Size::one();
        measures.allowance.vouch_for(Ok(measures.allowance.pay(1 + op.operands().len() + fact.cut.len())))?;
        Ok(match (fact.rule, op) {
            (Rule::Boolean, _) if sorts.is_boolean(id) => (Values, Size::number(2u8)),
            // Rule: a loop of at most T passes is in one of T passes, and ends at one of T + 1.
            (Rule::Pass, &Op::Pass(repeat)) => (Values, measures.passes(repeat)),
            (Rule::Stop, &Op::Stop(repeat)) => (Values, one_more(measures.passes(repeat))),
            // Rule: a scalar is its one entry. A matrix is its shape, and an entry for each cell.
            (Rule::Scalar, _) if sorts.is_scalar(id) => (Values, self.earlier(Entries, id)?),
            (Rule::Cells, _) => {
                let [rows, cols] =
                    [Measure::Rows, Measure::Cols].map(|axis| one_more(measures.of(id, axis)).bracketed());
                (Values, self.earlier(Entries, id)?.bracketed().power(&measures.cells(id)) * (rows * cols))
            }
            // Rule: copying makes nothing new.
            (Rule::WholeCopies, _) => (Values, self.total(Values, self.originals(id, Op::whole_copy_of))?),
            (Rule::Copies, _) => (Entries, self.total(Entries, self.originals(id, Op::copy_of))?),
            // Rule: operands decide a value, but not the outcome of a test.
            (Rule::Made | Rule::MadeEntries, Op::Test { .. }) => {
                return wrong("the operands of a test do not decide it");
            }
            (Rule::Made, _) => (Values, self.earlier(Operands, id)?),
            (Rule::MadeEntries, _) => (Entries, self.earlier(Operands, id)?.bracketed() * measures.cells(id)),
            // Rule: the integers from -b to a.
            (Rule::Range, _) if sorts.is_integer(id) => {
                (Entries, one_more(measures.of(id, Measure::Above) + measures.of(id, Measure::Below)))
            }
            // Rule: each entry comes from one entry of each operand.
            (
                Rule::Entrywise,
                Op::Negate(_)
                | Op::Binary(Add | Subtract | Multiply | Divide, ..)
                | Op::Builtin(Builtin::Exp | Builtin::Log | Builtin::Root, _),
            ) => (
                Entries,
                measures
                    .allowance
                    .product(self.earlier_on_each(Entries, op.operands())?.into_iter().map(Size::bracketed)),
            ),
            (Rule::Lattice, _) => (Entries, self.lattice(id)?),
            (Rule::Monomials, _) => (Entries, self.monomials(id)?),
            // These read other passes than the current one.
            (Rule::Cut, Op::Pass(_) | Op::Stop(_) | Op::Took(_) | Op::Carried { .. } | Op::Last(_)) => {
                return wrong("its operands do not decide it");
            }
            (Rule::Cut, _) => (Operands, self.cost_of_cut(id, &fact.cut)?),
            _ => return wrong("its rule does not apply to it"),
        })
    }

    /// All that following `parts` leads to from `id`.
    fn followed(&self, id: Id, parts: &dyn Fn(Id) -> Option<Vec<Id>>) -> Vec<Id> {
        let is_paid = |parts: &Vec<Id>| self.measures.allowance.pay(1 + parts.len());
        reachable([id], |&id| parts(id).filter(is_paid).unwrap_or_default())
    }

    /// The nodes that are known or no copies, and that `id` may be a copy of.
    fn originals(&self, id: Id, copy_of: fn(&Op) -> Option<Vec<Id>>) -> Vec<Id> {
        let parts = |id: Id| copy_of(&self.measures.graph[id].op).filter(|_| !self.is_known(id));
        self.followed(id, &parts).into_iter().filter(|&id| parts(id).is_none()).collect()
    }

    /// The nodes at which following `parts` ends. The way there may not enter a loop that began before the round,
    /// since the facts say nothing of its other passes.
    fn generators(&self, id: Id, parts: &dyn Fn(Id) -> Option<Vec<Id>>) -> Checked<Vec<Id>> {
        let reached = self.followed(id, parts);
        let is_in_earlier_loop = |&id: &Id| self.is_known(id) && self.measures.graph[id].home.is_some();
        require!(
            !reached.iter().any(is_in_earlier_loop),
            "it is built up in a loop that began before its round"
        );
        Ok(reached.into_iter().filter(|&id| parts(id).is_none()).collect())
    }

    /// Rule: a sum of at most H signed generators, out of g, gives each a coefficient from -H to H.
    fn lattice(&self, id: Id) -> Checked<Size> {
        let (graph, sorts) = (self.measures.graph, self.measures.sorts);
        let ends =
            self.generators(id, &|id| sorts.summands(&graph[id].op).filter(|_| !sorts.is_integer(id)))?;
        let (integers, others): (Vec<Id>, Vec<Id>) = ends.into_iter().partition(|&id| sorts.is_integer(id));
        let generators = self.total(Count::Entries, others)? + Size::number(integers.len().min(1));
        Ok(coefficient_lists(self.measures.of(id, Measure::Summands), &generators))
    }

    /// Rule: the same holds for the exponents in a product. The factor 1 changes nothing.
    fn monomials(&self, id: Id) -> Checked<Size> {
        let mut ends = self.generators(id, &|id| self.measures.graph[id].op.factors())?;
        ends.retain(|&id| id != ONE);
        let generators = self.total(Count::Entries, ends)?;
        Ok(coefficient_lists(self.measures.of(id, Measure::Factors), &generators))
    }
}

/// (2 H + 1)^g.
fn coefficient_lists(most: Size, generators: &Size) -> Size {
    (most.clone() + most + Size::one()).bracketed().power(generators)
}
