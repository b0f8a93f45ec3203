//! Dynamic programs whose cells add two cells. One bound for the whole table would double at each write.
//!
//! Each cell gets a *grade*, such as j - i. If a cell only adds cells whose grades are lower, and together no
//! higher, then one of grade g has at most (g + 1)² times as many summands as come from outside the table.

use crate::gj::sizes::graph::{Flows, Graph, NodeId, ONE, Op, closure};
use crate::gj::sizes::induction::Group;
use crate::gj::sizes::work::Work;
use rustc_hash::FxHashSet;

/// The weights of a cell's row and column in its grade. A vector's index has the first.
const GRADINGS: [[i64; 2]; 5] = [[-1, 1], [1, -1], [1, 1], [0, 1], [1, 0]];
const MAX_SUMS: usize = 64;
const MAX_WAYS: usize = 64;

/// One way in which a written entry may be made: the reads of the table that it adds up.
#[derive(Clone, Default)]
struct Way {
    reads: Vec<NodeId>,
    is_sum: bool,
}

struct Table<'t> {
    graph: &'t Graph,
    work: &'t Work,
    /// All that both adds up the table and is added up by it.
    family: Group<NodeId>,
    /// The table, as it is at each place in the text.
    versions: FxHashSet<NodeId>,
    outside: Vec<NodeId>,
    sums: usize,
}

/// What enters a graded table from outside it. `None` if `carried` is no such table.
pub fn graded(carried: NodeId, graph: &Graph, flows: &Flows, work: &Work) -> Option<Vec<NodeId>> {
    if flows.is_scalar(carried) || flows.is_integer(carried) {
        return None;
    }
    let summands = |id: NodeId| {
        work.spend(1);
        flows.summands(&graph[id]).unwrap_or_default().to_vec()
    };
    let family = Group::around(carried, summands, |_| false);
    let earlier = |id: NodeId| match graph[id].op {
        Op::Store => Some(&graph[id].operands[..1]),
        _ => graph[id].whole_sources(),
    };
    let reached =
        closure([carried], |id| earlier(id).filter(|_| family.holds(id)).unwrap_or_default().to_vec());
    let (versions, outside): (Vec<_>, Vec<_>) = reached.into_iter().partition(|&id| family.holds(id));
    if versions.iter().any(|&id| earlier(id).is_none()) {
        return None;
    }
    let mut table =
        Table { graph, work, family, versions: versions.iter().copied().collect(), outside, sums: 0 };
    let mut writes = Vec::new();
    for store in versions.into_iter().filter(|&id| graph[id].op == Op::Store) {
        let (value, places) = (graph[store].operands[1], &graph[store].operands[2..]);
        writes.extend(table.ways(value, places, false)?.into_iter().map(|way| (places, way)));
    }
    let (axes, _) = writes.iter().find(|(_, way)| way.reads.len() == 2)?;
    let is_cell =
        |places: &[NodeId]| places.len() == axes.len() && places.iter().all(|&at| flows.is_scalar(at));
    let has_cells = writes.iter().all(|(places, way)| {
        way.reads.is_empty()
            || is_cell(places) && way.reads.iter().all(|&read| is_cell(&graph[read].operands[1..]))
    });
    let descends =
        |grading: &[i64; 2]| writes.iter().all(|(places, way)| table.descends(places, way, grading));
    (has_cells && GRADINGS.iter().any(descends)).then_some(table.outside)
}

impl Table<'_> {
    fn is_read(&self, id: NodeId) -> bool {
        self.graph[id].op == Op::Index && self.versions.contains(&self.graph[id].operands[0])
    }

    /// A read may come from another pass of a loop only if that leaves `places` alone, and if no second read
    /// could be taken to share its counters.
    fn ways(&mut self, value: NodeId, places: &[NodeId], is_paired: bool) -> Option<Vec<Way>> {
        let graph = self.graph;
        let sources =
            |id: NodeId| graph[id].entry_sources().filter(|_| self.family.holds(id) && !self.is_read(id));
        let copies = closure([value], |id| sources(id).unwrap_or_default().iter().copied());
        self.work.spend(copies.len());
        let mut ways = Vec::new();
        for id in copies {
            match graph[id].op {
                _ if !self.family.holds(id) => {
                    self.outside.push(id);
                    ways.push(Way::default());
                }
                _ if self.versions.contains(&id) => return None,
                _ if self.is_read(id) => ways.push(Way { reads: vec![id], is_sum: false }),
                Op::Carried(_) | Op::Last if is_paired => return None,
                Op::Carried(repeat) if places.iter().any(|&at| graph.is_within(graph[at].home, repeat)) => {
                    return None;
                }
                Op::Add | Op::Subtract => ways.extend(self.sums(&graph[id].operands, places, is_paired)?),
                _ if graph[id].entry_sources().is_some() => {}
                _ => return None,
            }
        }
        (ways.len() <= MAX_WAYS).then_some(ways)
    }

    fn sums(&mut self, sides: &[NodeId], places: &[NodeId], is_paired: bool) -> Option<Vec<Way>> {
        self.sums += 1;
        if self.sums > MAX_SUMS {
            return None;
        }
        let is_paired = is_paired || sides.iter().all(|&side| self.family.holds(side));
        let (left, right) =
            (self.ways(sides[0], places, is_paired)?, self.ways(sides[1], places, is_paired)?);
        let pairs = left.iter().flat_map(|a| right.iter().map(|b| [&a.reads[..], &b.reads].concat()));
        pairs.map(|reads| (reads.len() <= 2).then_some(Way { reads, is_sum: true })).collect()
    }

    fn descends(&self, written: &[NodeId], way: &Way, grading: &[i64; 2]) -> bool {
        // Whether the grade of `high` is above those of all `reads` together, by at least `gap`.
        let exceeds = |high: &[NodeId], reads: &[NodeId], gap: i64| {
            let lows = reads.iter().map(|&read| (&self.graph[read].operands[1..], -1));
            let grades = lows.chain([(high, 1)]).flat_map(|(places, sign)| {
                places.iter().zip(grading).map(move |(&at, weight)| (at, sign * weight))
            });
            self.work.spend(self.graph.ids().count() / 64);
            self.graph.is_never_negative(&grades.chain([(ONE, -gap)]).collect::<Vec<_>>())
        };
        if way.reads.is_empty() || !way.is_sum {
            return way.reads.is_empty() || exceeds(written, &way.reads, 0);
        }
        let is_positive = exceeds(written, &[], 1)
            || way.reads.iter().any(|&read| exceeds(&self.graph[read].operands[1..], &[], 0));
        is_positive
            && way.reads.iter().all(|&read| exceeds(written, &[read], 1))
            && exceeds(written, &way.reads, 0)
    }
}
