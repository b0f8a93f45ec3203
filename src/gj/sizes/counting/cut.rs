//! Cuts: sets of values from which a node's operands can be recomputed, knowing the instance alone.

use super::flow::cheapest_separator;
use super::{Count, Counting, Fact, Rule};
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
}

impl Vertex {
    fn new(graph: &Graph, node: NodeId, depths: u64) -> Self {
        Self { node, depths: depths & ((1 << graph.depth(graph[node].home)) - 1) }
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
    fn deciders(&self, vertex: Vertex, current: Option<LoopId>) -> Option<Vec<Vertex>> {
        let (graph, node) = (self.measures.graph, &self.measures.graph[vertex.node]);
        let now = |&id: &NodeId| Vertex::new(graph, id, vertex.depths);
        let throughout =
            |id: NodeId, repeat: LoopId| Vertex::new(graph, id, vertex.depths | bit(graph, repeat));
        Some(match node.op {
            _ if self.is_known(vertex.node) => Vec::new(),
            _ if self.measures.flows.is_counted(node) => return None,
            Op::Pass(id) if vertex.depths & bit(graph, id) != 0 => Vec::new(),
            Op::Pass(id) if vertex.depths == 0 && graph.is_within(current, id) => return None,
            Op::Pass(id) => vec![now(&graph[id].stop)],
            Op::Carried(id) => {
                vec![now(&graph[id].pass), now(&node.operands[0]), throughout(node.operands[1], id)]
            }
            Op::Stop(id) | Op::Took(id) => {
                let conditions = graph[id].exit_conditions.iter().map(|&condition| throughout(condition, id));
                graph[id].bounds.iter().map(now).chain(conditions).collect()
            }
            _ => node.operands.iter().map(now).collect(),
        })
    }

    /// The vertices on the paths from `roots` to an open vertex, with their edges.
    fn undecided(&self, roots: &[Vertex], current: Option<LoopId>) -> Edges {
        let (mut edges, mut users) = (Edges::default(), FxHashMap::<Vertex, Vec<Vertex>>::default());
        closure(roots.iter().copied(), |vertex| {
            let deciders = if self.measures.work.spend(4) { self.deciders(vertex, current) } else { None };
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

    fn rough_cost(&mut self, vertex: Vertex, is_open: bool) -> f64 {
        // After its loop a pass can be one more, so `stop` is paid for in its place.
        if matches!(self.measures.graph[vertex.node].op, Op::Pass(_)) && !is_open {
            return f64::INFINITY;
        }
        let Some(values) = self.find(Count::Values, vertex.node) else { return f64::INFINITY };
        let is_plain = matches!(self[values].rule, Rule::Boolean | Rule::Pass | Rule::Stop);
        let bits = self[values].bits + if is_plain { PLAIN_VERTEX_BITS } else { DERIVED_VERTEX_BITS };
        bits * self.table_length(vertex).rough_value(self.probe)
    }

    /// Notes in `fact` the cut that is cheapest at the probe, and returns its cost.
    pub(super) fn cheapest_cut(&mut self, fact: &mut Fact) -> Option<Size> {
        let (graph, work) = (self.measures.graph, self.measures.work);
        let roots: Vec<Vertex> =
            graph[fact.node].operands.iter().map(|&operand| Vertex::new(graph, operand, 0)).collect();
        let edges = self.undecided(&roots, graph[fact.node].home);
        let costs: Vec<f64> =
            edges.iter().map(|(&vertex, deciders)| self.rough_cost(vertex, deciders.is_none())).collect();
        let positions = |vertices: &[Vertex]| -> Vec<usize> {
            vertices.iter().filter_map(|vertex| edges.get_index_of(vertex)).collect()
        };
        let successors: Vec<Option<Vec<usize>>> =
            edges.values().map(|deciders| deciders.as_deref().map(positions)).collect();
        let mut cut: Vec<Vertex> = cheapest_separator(&positions(&roots), &successors, &costs, work)?
            .iter()
            .map(|&at| edges.keys()[at])
            .collect();
        cut.sort_by_key(|vertex| (vertex.node, vertex.depths));
        for vertex in cut {
            let values = self.find(Count::Values, vertex.node)?;
            fact.cut.push((vertex, values));
            fact.premises.push(values);
        }
        Some(Size::product(fact.cut.iter().map(|&(vertex, values)| self.cost(vertex, &self[values].bound))))
    }
}
