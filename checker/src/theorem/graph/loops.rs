//! Translates a loop's body once, for any pass.

use super::making::Translation;
use super::statements::{Exit, Values};
use super::uses::{self, Use};
use super::{Bounds, Id, Loop, LoopId, Op, TRUE, ZERO, reachable};
use crate::language::syntax::{Sequence, Slot, Statement};
use crate::{Checked, unreadable};
use std::collections::{BTreeMap, HashMap};

const MAX_NESTED_LOOPS: usize = 32;

/// The uses in a loop's body of each variable that is declared before it and written in it.
type Written<'p> = BTreeMap<Slot, Vec<Use<'p>>>;

/// What a loop runs over, worked out before its first pass.
#[derive(Clone, Copy)]
enum Items {
    Within(Bounds),
    EntriesOf(Id),
}

/// A matrix that is put aside while a loop works on one cell of it.
struct SetAside {
    slot: Slot,
    matrix: Id,
    places: Vec<Id>,
}

impl Translation<'_> {
    /// Rule: if the body uses a matrix at one fixed cell only, that cell is read before the loop, carried as a
    /// variable, and written back after it.
    pub fn repeat(&mut self, variable: Slot, over: &Sequence, body: &[Statement]) -> Checked<()> {
        let items = match over {
            Sequence::Range { from, to } => {
                Items::Within(Bounds::Range { from: self.expression(from)?, to: self.expression(to)? })
            }
            Sequence::Subsets { of, size } => {
                Items::Within(Bounds::Subsets { of: self.expression(of)?, size: self.expression(size)? })
            }
            Sequence::Entries(vector) => Items::EntriesOf(self.expression(vector)?),
        };
        let written = self.written_in(body)?;
        let set_aside: Vec<SetAside> =
            written.keys().filter_map(|&slot| self.only_cell(slot, &written)).collect();
        for SetAside { slot, matrix, places } in &set_aside {
            let cell = self.read(*matrix, places.clone());
            self.frame.set(*slot, cell);
            self.frame.cells.insert(*slot);
        }
        self.passes(variable, items, &written, body)?;
        for SetAside { slot, matrix, places } in set_aside {
            let stored = self.make(Op::Store { matrix, value: self.frame.value(slot), places });
            self.frame.set(slot, stored);
            self.frame.cells.remove(&slot);
        }
        Ok(())
    }

    fn written_in<'b>(&self, body: &'b [Statement]) -> Checked<Written<'b>> {
        let (mut all, mut written) = (Vec::new(), Written::new());
        uses::in_block(body, &mut all);
        self.pay(body.last().map_or(0, |last| last.place.end - body[0].place.start))?;
        for found in all.into_iter().filter(|found| self.frame.declared(found.slot).is_some()) {
            written.entry(found.slot).or_default().push(found);
        }
        written.retain(|_, uses| uses.iter().any(|found| found.is_write));
        Ok(written)
    }

    /// A cell is fixed if each index is a variable that the body leaves alone, and that holds an outer counter.
    fn only_cell(&self, slot: Slot, written: &Written) -> Option<SetAside> {
        let indices = written[&slot][0].cell()?;
        let is_only = written[&slot].iter().all(|other| other.cell().as_ref() == Some(&indices));
        let counter = |index: Slot| {
            let value = self.frame.declared(index).filter(|_| !written.contains_key(&index))?;
            matches!(self.graph[value].op, Op::Counter { .. }).then_some(value)
        };
        let places = indices.into_iter().map(counter).collect::<Option<_>>()?;
        (is_only && !self.frame.cells.contains(&slot)).then(|| SetAside {
            slot,
            matrix: self.frame.value(slot),
            places,
        })
    }

    fn passes(&mut self, variable: Slot, items: Items, written: &Written, body: &[Statement]) -> Checked<()> {
        self.pay_for_variables()?;
        let before = self.frame.values.clone();
        let (repeat, counter, item) = self.begin(items)?;
        let carried: Values =
            written.iter().map(|(&slot, uses)| (slot, self.carry(repeat, slot, uses))).collect();
        let condition_outside = std::mem::replace(&mut self.frame.condition, TRUE);
        let exits_outside = std::mem::take(&mut self.frame.exits);
        self.frame.set(variable, item);
        self.block(body)?;
        self.frame.leave(Exit::Continue);
        let exits = std::mem::replace(&mut self.frame.exits, exits_outside);
        (self.frame.values, self.frame.condition) = (before, condition_outside);
        for (&slot, &id) in &carried {
            self.pay(exits.len() + self.graph.nodes.len() - id.0)?;
            self.set_next(slot, id, &exits);
            self.read_from_before(id, counter)?;
        }
        self.end(repeat, &carried, exits)
    }

    /// The loop, its counter or subset, and the value of its variable.
    fn begin(&mut self, items: Items) -> Checked<(LoopId, Id, Id)> {
        if self.graph.nest(self.site).len() >= MAX_NESTED_LOOPS {
            return unreadable(format!("its loops nest past the checker's limit of {MAX_NESTED_LOOPS}"));
        }
        let bounds = match items {
            Items::Within(bounds) => bounds,
            Items::EntriesOf(vector) => Bounds::Range { from: ZERO, to: self.length(vector) },
        };
        let repeat = LoopId(self.graph.loops.len());
        let pass = self.fresh_in(Some(repeat), Op::Pass(repeat));
        self.graph.loops.push(Loop {
            parent: self.site,
            bounds,
            pass,
            stop: pass,
            exit_conditions: Vec::new(),
        });
        self.site = Some(repeat);
        let counter = self.fresh(match bounds {
            Bounds::Range { from, .. } => Op::Counter { of: repeat, pass, first: from },
            Bounds::Subsets { of, size } => Op::Subset { pass, of, size },
        });
        Ok(match items {
            Items::Within(_) => (repeat, counter, counter),
            Items::EntriesOf(matrix) => {
                (repeat, counter, self.make(Op::Index { matrix, places: vec![counter] }))
            }
        })
    }

    /// Rule: a variable that is only written through indices keeps its shape.
    fn carry(&mut self, repeat: LoopId, slot: Slot, uses: &[Use]) -> Id {
        let first = self.frame.value(slot);
        let carried = self.fresh_in(Some(repeat), Op::Carried { of: repeat, first, next: first });
        if !uses.iter().any(|found| found.is_write && found.indices.is_empty()) {
            self.graph.nodes[carried.0].shape = self.graph[first].shape;
        }
        self.frame.set(slot, carried);
        carried
    }

    /// Rule: the next pass gets a variable's value at the first `continue` whose condition holds.
    fn set_next(&mut self, slot: Slot, carried: Id, exits: &[(Id, Exit)]) {
        let ways = exits.iter().filter_map(|(condition, exit)| match exit {
            Exit::Continue(values) => Some((*condition, *values.get(&slot)?)),
            _ => None,
        });
        let value = self.first_of(ways.collect()).unwrap_or(carried);
        if let Op::Carried { next, .. } = &mut self.graph.nodes[carried.0].op {
            *next = value;
        }
    }

    /// The places of all writes that lead from `carried` to its next value, if nothing else does.
    fn writes_to(&self, carried: Id) -> Option<Vec<Vec<Id>>> {
        let Op::Carried { of: repeat, next, .. } = self.graph[carried].op else { return None };
        let earlier = |id: Id| match self.graph[id].op {
            _ if id == carried => Some(vec![]),
            Op::Store { matrix, .. } => Some(vec![matrix]),
            Op::Choose { then, otherwise, .. } => Some(vec![then, otherwise]),
            Op::Last(value) if id > carried => Some(vec![value]),
            Op::Carried { of: inner, first, next } if inner > repeat => Some(vec![first, next]),
            _ => None,
        };
        let history = reachable([next], |&id| earlier(id).unwrap_or_default());
        let writes = history.iter().filter_map(|&id| match &self.graph[id].op {
            Op::Store { places, .. } => Some(places.clone()),
            _ => None,
        });
        history.iter().all(|&id| earlier(id).is_some()).then(|| writes.collect())
    }

    /// Rule: if each pass writes only the row of its counter, then at the top of that pass this row is still as
    /// it was before the loop. The same holds for columns, and for the entries of a vector.
    fn read_from_before(&mut self, carried: Id, counter: Id) -> Checked<()> {
        let (&Op::Carried { first, .. }, Op::Counter { .. }) =
            (&self.graph[carried].op, &self.graph[counter].op)
        else {
            return Ok(());
        };
        let Some(writes) = self.writes_to(carried) else { return Ok(()) };
        self.pay(writes.len() * (self.graph.nodes.len() - carried.0) / 64)?;
        for node in &mut self.graph.nodes[carried.0..] {
            let Op::Index { matrix, places } = &mut node.op else { continue };
            let is_counters = |axis: usize| {
                places[axis] == counter
                    && writes.iter().all(|write| write.len() == places.len() && write[axis] == counter)
            };
            if *matrix == carried && (0..places.len()).any(is_counters) {
                *matrix = first;
            }
        }
        Ok(())
    }

    /// Rule: after the loop, a variable has its value at the `break` that was taken, or else its value at the top
    /// of the pass after the last. A `return` that was taken is an exit of the text around the loop.
    fn end(&mut self, repeat: LoopId, carried: &Values, exits: Vec<(Id, Exit)>) -> Checked<()> {
        self.site = self.graph[repeat].parent;
        self.graph.loops[repeat.0].stop = self.fresh_in(self.site, Op::Stop(repeat));
        if exits.iter().any(|(_, exit)| !matches!(exit, Exit::Continue(_))) {
            self.graph.loops[repeat.0].exit_conditions =
                exits.iter().map(|(condition, _)| *condition).collect();
        }
        let (mut lasts, mut breaks) = (HashMap::new(), Vec::new());
        for (_, exit) in exits {
            match exit {
                Exit::Continue(_) => {}
                Exit::Break(values) => breaks.push((self.fresh_in(self.site, Op::Took(repeat)), values)),
                Exit::Return(value) => {
                    let took = self.fresh_in(self.site, Op::Took(repeat));
                    let condition = self.make(Op::And(self.frame.condition, took));
                    let value = self.last(repeat, value, &mut lasts);
                    self.frame.exits.push((condition, Exit::Return(value)));
                }
            }
        }
        for (slot, &at_top) in carried {
            self.pay(breaks.len())?;
            let ways = breaks
                .iter()
                .filter_map(|(took, values)| Some((*took, *values.get(slot)?)))
                .chain([(TRUE, at_top)]);
            let ways = ways.map(|(took, value)| (took, self.last(repeat, value, &mut lasts))).collect();
            let value = self.first_of(ways).unwrap_or(at_top);
            self.frame.set(*slot, value);
        }
        Ok(())
    }

    /// Rule: a value that does not belong to the loop is the same on every pass.
    fn last(&mut self, repeat: LoopId, value: Id, lasts: &mut HashMap<Id, Id>) -> Id {
        if self.graph[value].home != Some(repeat) {
            return value;
        }
        *lasts.entry(value).or_insert_with(|| self.fresh_in(self.site, Op::Last(value)))
    }
}
