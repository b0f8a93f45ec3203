//! Translates loops, with the two rewrites that keep the cells of a matrix apart.

use super::mentions::{Mention, mentions};
use super::translation::{Exit, Leaving, Translation};
use super::{Loop, LoopId, NodeId, Op, TRUE, ZERO, closure};
use crate::gj::lang::syntax::{Expr, ExprKind, Statement};
use crate::gj::sizes::work::too_large;
use crate::refusal::Result;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A set of loops is kept in the bits of one word.
const MAX_LOOP_DEPTH: usize = 32;

#[derive(Clone, Copy)]
enum Sequence {
    Range([NodeId; 2]),
    Subsets([NodeId; 2]),
    Entries(NodeId),
}

/// A local that the body writes.
struct Written {
    slot: usize,
    keeps_shape: bool,
    /// The places of the one cell of it that the body touches, if there is such a cell.
    only_cell: Option<Vec<NodeId>>,
}

impl<'f> Translation<'f> {
    /// If the body touches only one fixed cell of a matrix, that cell is carried in its place.
    pub fn repeat(
        &mut self,
        variable: &'f str,
        first: &'f Expr,
        last: Option<&'f Expr>,
        body: &'f [Statement],
    ) -> Result<()> {
        let sequence = match (&first.kind, last) {
            (_, Some(last)) => Sequence::Range([self.expression(first)?, self.expression(last)?]),
            (ExprKind::Call(name, sizes), None)
                if name.text == "subsets" && self.own_function(name).is_none() =>
            {
                Sequence::Subsets([self.expression(&sizes[0])?, self.expression(&sizes[1])?])
            }
            (_, None) => Sequence::Entries(self.expression(first)?),
        };
        let mentions = mentions(variable, body);
        self.spend(mentions.len() * self.frame.locals.len())?;
        let written = self.written(&mentions);
        let mut put_aside = Vec::new();
        for (slot, places) in written.iter().filter_map(|local| Some((local.slot, local.only_cell.as_ref()?)))
        {
            let matrix = self.frame.value(slot);
            let cell = self.read(matrix, places);
            self.set(slot, cell);
            self.frame.locals[slot].is_cell = true;
            put_aside.push((slot, matrix, places));
        }
        self.run_loop(variable, sequence, &written, body)?;
        for (slot, matrix, places) in put_aside {
            let stored = self.make(Op::Store, &[&[matrix, self.frame.value(slot)], &places[..]].concat());
            self.set(slot, stored);
            self.frame.locals[slot].is_cell = false;
        }
        Ok(())
    }

    fn written(&self, mentions: &[Mention]) -> Vec<Written> {
        let mut by_slot: BTreeMap<usize, Vec<&Mention>> = BTreeMap::new();
        for mention in mentions {
            self.frame
                .slot(mention.name)
                .into_iter()
                .for_each(|slot| by_slot.entry(slot).or_default().push(mention));
        }
        by_slot.retain(|_, uses| uses.iter().any(|mention| mention.is_write));
        let fixed_counter = |name: &&str| {
            let value = self.frame.value(self.frame.slot(name).filter(|slot| !by_slot.contains_key(slot))?);
            matches!(self.graph[value].op, Op::Counter(_)).then_some(value)
        };
        let written = by_slot.iter().map(|(&slot, uses)| {
            let is_alike =
                !self.frame.locals[slot].is_cell && uses.iter().all(|other| other.cell == uses[0].cell);
            let cell = uses[0].cell.as_ref().filter(|_| is_alike);
            Written {
                slot,
                keeps_shape: uses.iter().all(|mention| mention.is_indexed || !mention.is_write),
                only_cell: cell.and_then(|names| names.iter().map(fixed_counter).collect()),
            }
        });
        written.collect()
    }

    fn run_loop(
        &mut self,
        variable: &'f str,
        sequence: Sequence,
        written: &[Written],
        body: &'f [Statement],
    ) -> Result<()> {
        let (before, locals) = (self.frame.values.clone(), self.frame.locals.len());
        let (id, counter) = self.open_loop(variable, sequence)?;
        let item = match sequence {
            Sequence::Entries(vector) => self.make(Op::Index, &[vector, counter]),
            _ => counter,
        };
        let carried: Vec<(usize, NodeId)> =
            written.iter().map(|local| (local.slot, self.carry(id, local))).collect();
        let around = std::mem::replace(&mut self.frame.condition, TRUE);
        let earlier_exits = std::mem::take(&mut self.frame.exits);
        self.label(item, variable);
        self.frame.declare(variable, item);
        self.block(body)?;
        self.leave(Leaving::Continue);
        self.frame.keep_locals(locals);
        let exits = std::mem::replace(&mut self.frame.exits, earlier_exits);
        (self.frame.condition, self.frame.values) = (around, before);
        for &(slot, node) in &carried {
            self.spend(exits.len() + self.graph.nodes.len() - node.0)?;
            self.tie(slot, node, &exits);
            self.read_rows_from_before(id, node, counter);
        }
        self.close_loop(id, variable, &carried, exits);
        Ok(())
    }

    /// The loop, and its counter or subset.
    fn open_loop(&mut self, variable: &str, sequence: Sequence) -> Result<(LoopId, NodeId)> {
        let bounds = match sequence {
            Sequence::Range(bounds) | Sequence::Subsets(bounds) => bounds,
            Sequence::Entries(vector) => [ZERO, self.length(vector)],
        };
        let (id, parent, depth) = (LoopId(self.graph.loops.len()), self.site, self.graph.depth(self.site));
        if depth >= MAX_LOOP_DEPTH {
            return Err(too_large());
        }
        let (over_subsets, pass) =
            (matches!(sequence, Sequence::Subsets(_)), self.fresh_in(Some(id), Op::Pass(id), &[]));
        self.graph.loops.push(Loop {
            parent,
            depth,
            over_subsets,
            bounds,
            pass,
            stop: pass,
            exit_conditions: Vec::new(),
        });
        self.site = Some(id);
        self.label(pass, variable);
        Ok(match over_subsets {
            true => (id, self.fresh(Op::Subset, &[pass, bounds[0], bounds[1]])),
            false => (id, self.fresh(Op::Counter(id), &[pass, bounds[0]])),
        })
    }

    fn carry(&mut self, id: LoopId, local: &Written) -> NodeId {
        let first = self.frame.value(local.slot);
        let carried = self.fresh_in(Some(id), Op::Carried(id), &[first]);
        if local.keeps_shape {
            self.graph.nodes[carried.0].shape = self.graph[first].shape;
        }
        self.set(local.slot, carried);
        carried
    }

    /// Gives `carried` its next value.
    fn tie(&mut self, slot: usize, carried: NodeId, exits: &[Exit]) {
        let ways = exits.iter().filter_map(|exit| match &exit.leaving {
            Leaving::Continue(values) => Some((exit.condition, values[slot])),
            _ => None,
        });
        let next = self.first_of(&ways.collect::<Vec<_>>()).unwrap_or(carried);
        self.label(next, self.frame.locals[slot].name);
        self.graph.nodes[carried.0].operands.push(next);
    }

    /// If pass i writes only row i, a read of row i at the top of that pass sees the matrix from before the
    /// loop. The same holds for columns.
    fn read_rows_from_before(&mut self, id: LoopId, carried: NodeId, counter: NodeId) {
        let graph = &self.graph;
        let &[first, next] = &graph[carried].operands[..] else { return };
        let mut only_stores = !graph[id].over_subsets;
        let history = closure([next], |node| match (&graph[node].op, &graph[node].operands[..]) {
            _ if node == carried => Vec::new(),
            (Op::Store, operands) => operands[..1].to_vec(),
            (Op::Choose, operands) => operands[1..].to_vec(),
            (Op::Last, operands) if node > carried => operands.to_vec(),
            (Op::Carried(inner), operands) if *inner > id => operands.to_vec(),
            _ => {
                only_stores = false;
                Vec::new()
            }
        });
        let writes: Vec<&[NodeId]> = history
            .iter()
            .filter(|&&node| graph[node].op == Op::Store)
            .map(|&node| &graph[node].operands[2..])
            .collect();
        let is_untouched = |places: &[NodeId]| {
            let is_own = |axis: usize| {
                writes.iter().all(|write| write.len() == places.len() && write[axis] == counter)
            };
            (0..places.len()).any(|axis| places[axis] == counter && is_own(axis))
        };
        let reads = graph.ids().skip(carried.0).filter(|&node| {
            let read = &graph[node];
            only_stores
                && read.op == Op::Index
                && read.operands[0] == carried
                && is_untouched(&read.operands[1..])
        });
        for read in reads.collect::<Vec<_>>() {
            self.graph.nodes[read.0].operands[0] = first;
        }
    }

    fn close_loop(&mut self, id: LoopId, variable: &str, carried: &[(usize, NodeId)], exits: Vec<Exit>) {
        self.site = self.graph[id].parent;
        let stop = self.fresh_in(self.site, Op::Stop(id), &[]);
        self.label(stop, variable);
        self.graph.loops[id.0].stop = stop;
        if exits.iter().any(|exit| !matches!(exit.leaving, Leaving::Continue(_))) {
            self.graph.loops[id.0].exit_conditions = exits.iter().map(|exit| exit.condition).collect();
        }
        let (mut lasts, mut breaks) = (FxHashMap::default(), Vec::new());
        for exit in exits {
            match exit.leaving {
                Leaving::Continue(_) => {}
                Leaving::Break(values) => breaks.push((self.took(id, variable), values)),
                Leaving::Return(value) => {
                    let took = self.took(id, variable);
                    let condition = self.make(Op::And, &[self.frame.condition, took]);
                    let leaving = Leaving::Return(self.last(id, value, &mut lasts));
                    self.frame.exits.push(Exit { condition, leaving });
                }
            }
        }
        for &(slot, node) in carried {
            let ways = breaks.iter().map(|(took, values)| (*took, values[slot])).chain([(TRUE, node)]);
            let ways: Vec<_> = ways.map(|(took, value)| (took, self.last(id, value, &mut lasts))).collect();
            self.first_of(&ways).into_iter().for_each(|value| self.set(slot, value));
        }
    }

    fn took(&mut self, id: LoopId, variable: &str) -> NodeId {
        let took = self.fresh_in(self.site, Op::Took(id), &[]);
        self.label(took, &format!("how the loop over {variable} ends"));
        took
    }

    fn last(&mut self, id: LoopId, value: NodeId, made: &mut FxHashMap<NodeId, NodeId>) -> NodeId {
        if self.graph[value].home != Some(id) {
            return value;
        }
        *made.entry(value).or_insert_with(|| {
            let last = self.fresh_in(self.site, Op::Last, &[value]);
            self.graph.nodes[last.0].quote = self.graph[value].quote.clone();
            for (axis, extent) in self.graph[value].shape.into_iter().enumerate() {
                if self.graph[extent.node()].home != Some(id) {
                    self.graph.nodes[last.0].shape[axis] = extent;
                }
            }
            last
        })
    }
}
