//! Cuts: sets of values from which a node's operands can be recomputed, knowing the instance alone.

use super::flow::cheapest_separator;
use super::{Count, Counting, Fact, FactId, Reset, Rule};
use crate::gj::sizes::graph::{Graph, LoopId, NodeId, Op, closure};
use crate::gj::sizes::size::Size;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// Among cuts of one cost, these prefer few vertices, and then those that are easiest to explain.
const PLAIN_VERTEX_BITS: f64 = 0.001;
const DERIVED_VERTEX_BITS: f64 = 0.01;

/// The table of a node's values over all passes of some of its loops. In any other loop it means the
/// current pass, or the last if that loop has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub node: NodeId,
    /// Bit i is set if it is tabulated over the node's loop of depth i.
    depths: u64,
    part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    Whole,
    /// Only the passes from the last reset on.
    Since(Reset),
    /// Only the passes after it.
    After(Reset),
    /// In place of a carried value, the pass of its last reset.
    LastReset(Reset),
}

impl Vertex {
    fn new(graph: &Graph, node: NodeId, depths: u64, part: Part) -> Self {
        let part = match part {
            Part::Since(reset) | Part::After(reset) => {
                let repeat = graph[reset.condition].home;
                if repeat.is_some_and(|repeat| graph.is_within(graph[node].home, repeat)) {
                    part
                } else {
                    Part::Whole
                }
            }
            _ => part,
        };
        Self { node, depths: depths & ((1 << graph.depth(graph[node].home)) - 1), part }
    }

    pub fn reset(self) -> Option<Reset> {
        if let Part::LastReset(reset) = self.part { Some(reset) } else { None }
    }

    /// The sides of a `choose` whose condition the reset decides.
    fn restart_and_rest(self, graph: &Graph) -> Option<[NodeId; 2]> {
        let (Part::Since(reset) | Part::After(reset)) = self.part else { return None };
        reset.sides(self.node, graph)
    }

    /// Outermost first.
    pub fn tabulated_over(self, graph: &Graph) -> Vec<LoopId> {
        let mut loops = graph.nest(graph[self.node].home);
        loops.retain(|&id| self.depths & bit(graph, id) != 0);
        loops
    }
}

fn bit(graph: &Graph, id: LoopId) -> u64 {
    1 << graph[id].depth
}

/// What decides each vertex. `None` for an open one, which nothing decides.
type Edges = IndexMap<Vertex, Option<Vec<Vertex>>, FxBuildHasher>;

impl Counting<'_> {
    /// `current` is the innermost loop that is under way.
    fn deciders(&self, vertex: Vertex, current: Option<LoopId>, with_resets: bool) -> Option<Vec<Vertex>> {
        let (graph, node) = (self.measures.graph, &self.measures.graph[vertex.node]);
        let only = |id: NodeId, part: Part| Vertex::new(graph, id, vertex.depths, part);
        let now = |&id: &NodeId| only(id, vertex.part);
        let throughout = |id: NodeId, repeat: LoopId, part: Part| {
            Vertex::new(graph, id, vertex.depths | bit(graph, repeat), part)
        };
        Some(match node.op {
            _ if self.is_known(vertex.node) => Vec::new(),
            _ if self.measures.flows.is_counted(node) || vertex.reset().is_some() => return None,
            Op::Pass(id) if vertex.depths & bit(graph, id) != 0 => Vec::new(),
            Op::Pass(id) if vertex.depths == 0 && graph.is_within(current, id) => return None,
            Op::Pass(id) => vec![now(&graph[id].stop)],
            Op::Carried(id) => {
                let is_own = |reset: Reset| graph[reset.condition].home == Some(id);
                let may_reset =
                    with_resets && vertex.part == Part::Whole && vertex.depths & bit(graph, id) == 0;
                let reset = may_reset.then(|| Reset::of(vertex.node, graph, self.measures.work)).flatten();
                let before = match vertex.part {
                    Part::Since(reset) if is_own(reset) => Part::Whole,
                    Part::After(reset) if is_own(reset) => Part::Since(reset),
                    part => reset.map_or(part, Part::Since),
                };
                let last_reset = reset.map(|reset| only(vertex.node, Part::LastReset(reset)));
                [now(&graph[id].pass), now(&node.operands[0]), throughout(node.operands[1], id, before)]
                    .into_iter()
                    .chain(last_reset)
                    .collect()
            }
            Op::Stop(id) | Op::Took(id) => {
                let conditions =
                    graph[id].exit_conditions.iter().map(|&condition| throughout(condition, id, vertex.part));
                graph[id].bounds.iter().map(now).chain(conditions).collect()
            }
            _ => match (vertex.part, vertex.restart_and_rest(graph)) {
                (Part::Since(reset), Some([restart, rest])) => {
                    vec![only(restart, Part::Whole), only(rest, Part::After(reset))]
                }
                (_, Some([_, rest])) => vec![now(&rest)],
                _ => node.operands.iter().map(now).collect(),
            },
        })
    }

    /// The vertices on the paths from `roots` to an open vertex, with their edges.
    fn undecided(&self, roots: &[Vertex], current: Option<LoopId>, with_resets: bool) -> Edges {
        let (mut edges, mut users) = (Edges::default(), FxHashMap::<Vertex, Vec<Vertex>>::default());
        closure(roots.iter().copied(), |vertex| {
            let deciders =
                if self.measures.work.spend(4) { self.deciders(vertex, current, with_resets) } else { None };
            deciders.iter().flatten().for_each(|&decider| users.entry(decider).or_default().push(vertex));
            edges.insert(vertex, deciders.clone());
            deciders.unwrap_or_default()
        });
        let open = edges.iter().filter(|(_, deciders)| deciders.is_none()).map(|(&vertex, _)| vertex);
        let undecided: FxHashSet<Vertex> =
            closure(open, |vertex| users.remove(&vertex).unwrap_or_default()).into_iter().collect();
        edges.retain(|vertex, _| undecided.contains(vertex));
        edges
    }

    fn table_length(&self, vertex: Vertex) -> Size {
        Size::product(
            vertex.tabulated_over(self.measures.graph).into_iter().map(|id| self.measures.passes(id)),
        )
    }

    /// The number of tables of a vertex whose node has this many values.
    pub fn cost(&self, vertex: Vertex, values: &Size) -> Size {
        values.bracketed().power(&self.table_length(vertex))
    }

    /// The fact on the values in its table. Like the end of a loop, a reset is one of the passes or none.
    fn values(&mut self, vertex: Vertex) -> Option<FactId> {
        let graph = self.measures.graph;
        let repeat = vertex.reset().and_then(|reset| graph[reset.condition].home);
        self.find(Count::Values, repeat.map_or(vertex.node, |repeat| graph[repeat].stop))
    }

    fn rough_cost(&mut self, vertex: Vertex, is_open: bool) -> f64 {
        // After its loop a pass can be one more, so `stop` is paid for in its place.
        if matches!(self.measures.graph[vertex.node].op, Op::Pass(_)) && !is_open {
            return f64::INFINITY;
        }
        let Some(values) = self.values(vertex) else { return f64::INFINITY };
        let is_plain = matches!(self[values].rule, Rule::Boolean | Rule::Pass | Rule::Stop);
        let bits = self[values].bits + if is_plain { PLAIN_VERTEX_BITS } else { DERIVED_VERTEX_BITS };
        bits * self.table_length(vertex).rough_value(self.probe)
    }

    /// Notes in `fact` the cut that is cheapest at the probe, and returns its cost.
    pub(super) fn cheapest_cut(&mut self, fact: &mut Fact) -> Option<Size> {
        let plain = self.cheapest(fact.node, false);
        let has_table = plain.as_ref().is_none_or(|cut| cut.iter().any(|(vertex, _)| vertex.depths != 0));
        let with_resets = has_table.then(|| self.cheapest(fact.node, true)).flatten();
        let priced = plain.into_iter().chain(with_resets).map(|cut| {
            (Size::product(cut.iter().map(|&(vertex, values)| self.cost(vertex, &self[values].bound))), cut)
        });
        let (cost, cut) =
            priced.min_by(|(a, _), (b, _)| a.rough_bits(self.probe).total_cmp(&b.rough_bits(self.probe)))?;
        // The checker needs no fact to count a reset.
        fact.premises
            .extend(cut.iter().filter(|(vertex, _)| vertex.reset().is_none()).map(|&(_, values)| values));
        fact.cut = cut;
        Some(cost)
    }

    /// The cheapest cut below the operands of `user`. `with_resets`, there is none unless a reset applies.
    fn cheapest(&mut self, user: NodeId, with_resets: bool) -> Option<Vec<(Vertex, FactId)>> {
        let (graph, work) = (self.measures.graph, self.measures.work);
        let roots: Vec<Vertex> =
            graph[user].operands.iter().map(|&operand| Vertex::new(graph, operand, 0, Part::Whole)).collect();
        let edges = self.undecided(&roots, graph[user].home, with_resets);
        if with_resets && edges.keys().all(|vertex| vertex.reset().is_none()) {
            return None;
        }
        let costs: Vec<f64> =
            edges.iter().map(|(&vertex, deciders)| self.rough_cost(vertex, deciders.is_none())).collect();
        let positions = |vertices: &[Vertex]| -> Vec<usize> {
            vertices.iter().filter_map(|vertex| edges.get_index_of(vertex)).collect()
        };
        let successors: Vec<Option<Vec<usize>>> =
            edges.values().map(|deciders| deciders.as_deref().map(positions)).collect();
        // One whole table serves for all its parts.
        let whole =
            |vertex: Vertex| Vertex { part: vertex.reset().map_or(Part::Whole, Part::LastReset), ..vertex };
        let separator = cheapest_separator(&positions(&roots), &successors, &costs, work)?;
        let mut cut: Vec<Vertex> = separator.iter().map(|&at| whole(edges.keys()[at])).collect();
        cut.sort_by_key(|vertex| (vertex.node, vertex.depths, vertex.reset().is_some()));
        cut.dedup();
        cut.into_iter().map(|vertex| Some((vertex, self.values(vertex)?))).collect()
    }
}
