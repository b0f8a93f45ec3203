//! The denominators of carried values. The first of four inductions on the pass that applies is used.

use super::denominator::{Atom, Denominator, Polynomial};
use super::{Denominators, InForce};
use crate::theorem::graph::{Id, LoopId, Op};
use crate::theorem::induction::{Context, Group, after_passes};
use crate::theorem::size::{Letter, Size};

/// How often a steady weight is widened before it is given up.
const WEIGHT_WIDENINGS: usize = 3;

struct Induction<'i> {
    denominators: &'i Denominators<'i>,
    context: InForce<'i>,
    group: Group<Id>,
    repeat: LoopId,
}

impl Denominators<'_> {
    /// The members of the group of `carried`, and their denominators on every pass and after the last.
    pub(super) fn by_induction(
        &self,
        carried: Id,
        repeat: LoopId,
        context: InForce,
    ) -> (Vec<Id>, Vec<Denominator>) {
        let graph = self.measures.graph;
        let inside = |id: Id| {
            let sources = graph[id].op.inflows();
            let is_paid = self.measures.allowance.pay(1 + sources.len());
            sources.into_iter().filter(|&source| is_paid && graph.belongs_to(source, repeat)).collect()
        };
        let group =
            Group::of(carried, inside, |id| matches!(graph[id].op, Op::Carried { of, .. } if of == repeat));
        if let Some(common) = self.by_cancellation(&group.members, context) {
            let denominators = vec![common; group.members.len()];
            return (group.members, denominators);
        }
        let induction = Induction { denominators: self, context, group, repeat };
        let firsts = induction.operands(0, context);
        let first = self.common_multiple(&firsts);
        let denominators = induction.steady(firsts).unwrap_or_else(|| {
            let weight = Size::one().join(first.weight());
            let common = induction.steady_weight(weight.clone()).or_else(|| induction.step(&first));
            vec![common.unwrap_or_else(|| induction.step_of_weight(weight)); induction.group.members.len()]
        });
        (induction.group.members, denominators)
    }
}

impl Induction<'_> {
    /// The denominators of the members' first values for `position` 0, and of their next values for 1.
    fn operands(&self, position: usize, context: InForce) -> Vec<Denominator> {
        let graph = self.denominators.measures.graph;
        let operands: Vec<Id> =
            self.group.members.iter().map(|&member| graph[member].op.operands()[position]).collect();
        self.denominators.of_each(&operands, context)
    }

    fn after_a_pass(&self, supposed: Vec<Denominator>) -> Vec<Denominator> {
        self.operands(1, &Context::supposing(&self.group, supposed, self.context))
    }

    /// A denominator of all the next values, if all the members have `supposed`.
    fn all_after_a_pass(&self, supposed: Denominator) -> Denominator {
        self.denominators.common_multiple(&self.after_a_pass(vec![supposed; self.group.members.len()]))
    }

    fn changes_with_the_pass(&self, atom: &Atom) -> bool {
        self.denominators.measures.graph.nest(atom.home).contains(&self.repeat)
    }

    fn accumulated(&self, weight: Size) -> Atom {
        Atom { polynomial: Polynomial::Accumulated(self.group.members[0]), weight, home: Some(self.repeat) }
    }

    fn unknown(&self) -> Letter {
        Letter::Unknown(self.context.depth())
    }

    fn passes(&self) -> Size {
        self.denominators.measures.passes(self.repeat)
    }

    /// Rule (steady): denominators that hold at first, and that a pass keeps, hold always. They may have no atom
    /// that changes with the pass, since on the next pass its name means another polynomial.
    fn steady(&self, mut steady: Vec<Denominator>) -> Option<Vec<Denominator>> {
        for _ in 0..self.group.widenings() {
            let nexts = self.after_a_pass(steady.clone());
            if !nexts.iter().all(|next| next.only(|atom| self.changes_with_the_pass(atom)).is_empty()) {
                return None;
            }
            let pairs = steady.iter().cloned().zip(nexts);
            let widened: Vec<Denominator> = pairs.map(|(old, next)| old.common_multiple(&next)).collect();
            if widened == steady {
                return Some(steady);
            }
            steady = widened;
        }
        None
    }

    /// Rule (steady weight): the whole denominator of a pass, multiplied out, is one atom. If a pass takes any atom
    /// of some weight to a denominator that is no heavier, that weight does for every pass.
    fn steady_weight(&self, mut weight: Size) -> Option<Denominator> {
        for _ in 0..WEIGHT_WIDENINGS {
            let next = self.all_after_a_pass(self.accumulated(weight.clone()).into()).weight();
            if next.is_at_most(&weight) {
                return Some(self.accumulated(weight).into());
            }
            weight = weight.join(next);
        }
        None
    }

    /// Rule (step): the members have the denominator `first` · X, with X = 1 at first. Let a pass take that to a
    /// divisor of `first` · X^a · C · N, where C is the same on each pass, and N may change but has a weight that
    /// is free of X's. After at most T passes, X is a product of at most T a^T factors C, and as many N.
    fn step(&self, first: &Denominator) -> Option<Denominator> {
        let x = Atom { home: None, ..self.accumulated(Size::letter(self.unknown())) };
        let next = self.all_after_a_pass(first.times(&x.clone().into()));
        let changing = next.only(|atom| self.changes_with_the_pass(atom)).weight();
        let constant = next.only(|atom| !self.changes_with_the_pass(atom) && *atom != x).beyond(first);
        let factors = self.passes() * next.exponent(&x).power(&self.passes());
        (changing.is_bounded() && !changing.mentions(&self.unknown())).then(|| {
            first.times(&constant.power(&factors)).times(&self.accumulated(changing * factors).into())
        })
    }

    /// Rule (step of the weight): as for a steady weight, but a pass takes the weight X to a X + c.
    fn step_of_weight(&self, first: Size) -> Denominator {
        let next = self.all_after_a_pass(self.accumulated(Size::letter(self.unknown())).into()).weight();
        let line = next.linear_in(&self.unknown());
        self.accumulated(line.map_or(Size::Unbounded, |line| after_passes(first, line, self.passes()))).into()
    }
}
