//! The bound on each kind of node, from the bounds on others. The rules for ranges are those of intervals.

use super::{Key, Quantity};
use crate::gj::sizes::functions::Call;
use crate::gj::sizes::graph::{Flows, Graph, LoopId, NodeId, Op};
use crate::gj::sizes::size::Size;
use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::{Ceiling, Floor};

pub struct Rules<'r> {
    pub graph: &'r Graph,
    pub flows: &'r Flows,
    pub lookup: &'r dyn Fn(Key) -> Size,
}

/// The least natural number that is at least `value`.
fn rounded_up(value: Rational) -> Size {
    Natural::try_from(value.ceiling()).unwrap_or_default().into()
}

impl Rules<'_> {
    pub fn apply(&self, (node, quantity): Key) -> Size {
        match quantity {
            Quantity::Above | Quantity::Below => self.range(node, quantity),
            Quantity::Rows | Quantity::Cols => self.extent(node, quantity),
            Quantity::Summands => self.summands(node),
            Quantity::Factors => self.factors(node),
            Quantity::Degree => self.degree(node),
            Quantity::Calls(call) => self.calls(node, call),
        }
    }

    pub fn passes(&self, id: LoopId) -> Size {
        let [first, second] = self.graph[id].bounds;
        if self.graph[id].over_subsets { self.binomial(first, second) } else { self.gap(first, second) }
    }

    fn of(&self, node: NodeId, quantity: Quantity) -> Size {
        (self.lookup)((node, quantity))
    }

    fn each(&self, nodes: &[NodeId], quantity: Quantity) -> Vec<Size> {
        nodes.iter().map(|&node| self.of(node, quantity)).collect()
    }

    fn above(&self, node: NodeId) -> Size {
        self.of(node, Quantity::Above)
    }

    fn below(&self, node: NodeId) -> Size {
        self.of(node, Quantity::Below)
    }

    fn magnitude(&self, node: NodeId) -> Size {
        self.above(node).join(&self.below(node))
    }

    fn cells(&self, node: NodeId) -> Size {
        self.of(node, Quantity::Rows).times(&self.of(node, Quantity::Cols))
    }

    /// How many terms are added up in each entry of a sum or a product of matrices.
    pub fn terms(&self, node: NodeId) -> Size {
        let first = self.graph[node].operands[0];
        match self.graph[node].op {
            Op::MatrixProduct => self.of(first, Quantity::Cols),
            Op::Powers => self.terms(self.graph[node].operands[2]),
            Op::Trace => self.of(first, Quantity::Rows),
            Op::Sum | Op::Sumsq | Op::Dot => self.cells(first),
            _ => Size::of(1),
        }
    }

    /// At least C(n, k), which is also C(n, n - k).
    fn binomial(&self, n: NodeId, k: NodeId) -> Size {
        let k = match (&self.graph[k].op, &self.graph[k].operands[..]) {
            (Op::Subtract, &[from, fewer]) if from == n => fewer,
            _ => k,
        };
        self.above(n).binom_sum(&self.above(k))
    }

    /// The d for which `high` is written `low + d`.
    fn increment(&self, low: NodeId, high: NodeId) -> Option<NodeId> {
        match (&self.graph[high].op, &self.graph[high].operands[..]) {
            (Op::Add, &[same, step] | &[step, same]) if same == low => Some(step),
            _ => None,
        }
    }

    /// The d and h for which `low` is written `x * h` and `high` `(x + d) * h`, in either order.
    fn stride(&self, low: NodeId, high: NodeId) -> Option<[NodeId; 2]> {
        let (low, high) = (&self.graph[low], &self.graph[high]);
        if low.op != Op::Multiply || high.op != Op::Multiply {
            return None;
        }
        let common = (0..2).find(|&at| low.operands[at] == high.operands[at])?;
        Some([self.increment(low.operands[1 - common], high.operands[1 - common])?, low.operands[common]])
    }

    /// At least `high - low`.
    fn gap(&self, low: NodeId, high: NodeId) -> Size {
        if let Some(step) = self.increment(low, high) {
            self.above(step)
        } else if let Some([step, factor]) = self.stride(low, high) {
            self.product_range(step, factor, Quantity::Above)
        } else if let Some(Ok(least)) = self.graph.number(low).map(|low| Natural::try_from(low.floor())) {
            self.above(high).less(&least.into())
        } else {
            self.above(high).plus(&self.below(low))
        }
    }

    fn product_range(&self, a: NodeId, b: NodeId, side: Quantity) -> Size {
        self.above(a).times(&self.of(b, side)).join(&self.below(a).times(&self.of(b, opposite(side))))
    }

    fn extent(&self, node: NodeId, axis: Quantity) -> Size {
        let (x, is_rows) = (&self.graph[node].operands, axis == Quantity::Rows);
        let at = usize::from(!is_rows);
        match self.graph[node].op {
            Op::Parameter | Op::Input | Op::Zeros | Op::Ones => self.above(x[at]),
            Op::Identity => self.above(x[0]),
            Op::Span if is_rows => self.gap(x[0], x[1]),
            Op::Subset if is_rows => self.above(x[2]),
            Op::List if is_rows => Size::of(x.len()),
            // Each item is a row, however many entries it has.
            Op::List => x.iter().fold(Size::of(1), |most, &item| most.join(&self.cells(item))),
            Op::Index if is_rows || x.len() == 3 => self.cells(x[1 + at]),
            Op::Transpose => self.of(x[0], if is_rows { Quantity::Cols } else { Quantity::Rows }),
            Op::Stack if is_rows => Size::sum(self.each(x, axis)),
            Op::Stack | Op::Multiply | Op::Add | Op::Subtract => Size::join_all(self.each(x, axis)),
            Op::Choose => Size::join_all(self.each(&x[1..], axis)),
            Op::MatrixProduct => self.of(x[at], axis),
            Op::Exp | Op::Log | Op::Root | Op::Converted => self.of(x[0], axis),
            Op::Powers => self.of(x[2], axis),
            Op::Store | Op::Negate | Op::Divide | Op::Inverse | Op::Last => self.of(x[0], axis),
            _ => Size::of(1),
        }
    }

    fn range(&self, node: NodeId, side: Quantity) -> Size {
        let (x, is_above) = (&self.graph[node].operands, side == Quantity::Above);
        if let Some(sources) = self.graph[node].entry_sources() {
            return Size::join_all(self.each(sources, side));
        }
        match &self.graph[node].op {
            Op::Number(value) => rounded_up(if is_above { value.clone() } else { -value }),
            Op::Input if x.len() > 2 => Size::join_all(self.each(&x[2..], side)),
            Op::Negate => self.of(x[0], opposite(side)),
            Op::Add => Size::sum(self.each(x, side)),
            Op::Subtract if is_above => self.gap(x[1], x[0]),
            Op::Subtract => self.gap(x[0], x[1]),
            Op::Multiply | Op::MatrixProduct | Op::Dot => {
                self.terms(node).times(&self.product_range(x[0], x[1], side))
            }
            Op::Sum | Op::Trace => self.terms(node).times(&self.of(x[0], side)),
            Op::Sumsq if is_above => self.terms(node).times(&self.product_range(x[0], x[0], side)),
            Op::Divide if !self.flows.is_integer(x[1]) => Size::UNBOUNDED,
            Op::Divide | Op::Quotient => {
                let (same_sign, any_sign) = (self.of(x[0], side), self.magnitude(x[0]));
                if self.below(x[1]).is_zero() { same_sign } else { any_sign }
            }
            Op::Remainder => self.of(x[1], side),
            Op::Xor => {
                let (most, least) =
                    (self.magnitude(x[0]).plus(&self.magnitude(x[1])), self.each(x, Quantity::Below));
                if is_above || !least.iter().all(Size::is_zero) { most } else { Size::of(0) }
            }
            Op::Power => self.power_range(x[0], x[1], side),
            Op::Counter(id) if is_above => self.above(self.graph[*id].bounds[1]).less(&Size::of(1)),
            Op::Counter(_) => self.below(x[1]),
            Op::Span => self.of(x[usize::from(is_above)], side),
            _ => self.count_range(node, side),
        }
    }

    fn power_range(&self, base: NodeId, exponent: NodeId, side: Quantity) -> Size {
        let most = self.magnitude(base).power(&self.above(exponent));
        let (may_be_negative, may_divide) = (!self.below(base).is_zero(), !self.below(exponent).is_zero());
        if may_divide && !self.flows.is_integer(base) {
            Size::UNBOUNDED
        } else if side == Quantity::Above || may_be_negative {
            most
        } else {
            Size::of(0)
        }
    }

    /// The range of what is never negative. Anything else is unbounded.
    fn count_range(&self, node: NodeId, side: Quantity) -> Size {
        let x = &self.graph[node].operands;
        let above = |bound: &dyn Fn() -> Size| if side == Quantity::Above { bound() } else { Size::of(0) };
        match &self.graph[node].op {
            Op::Zeros | Op::Sumsq => Size::of(0),
            Op::Ones | Op::Identity => above(&|| Size::of(1)),
            Op::Letter(name) => above(&|| Size::constant(name)),
            Op::Pass(id) | Op::Stop(id) => above(&|| self.passes(*id)),
            Op::Rows => above(&|| self.of(x[0], Quantity::Rows)),
            Op::Cols => above(&|| self.of(x[0], Quantity::Cols)),
            Op::Subset => above(&|| self.above(x[1])),
            Op::Binom => above(&|| self.binomial(x[0], x[1])),
            Op::BinomSum => above(&|| self.above(x[0]).binom_sum(&self.above(x[1]))),
            Op::Root => above(&|| self.above(x[0])),
            Op::Log2 => above(&|| self.above(x[0]).log2()),
            _ => Size::UNBOUNDED,
        }
    }

    /// The generators are 1, and the entries of the nodes that have no [`Flows::summands`].
    fn summands(&self, node: NodeId) -> Size {
        if self.flows.is_integer(node) {
            return self.magnitude(node);
        }
        let Some(parts) = self.flows.summands(&self.graph[node]) else { return Size::of(1) };
        let (x, counts) = (&self.graph[node].operands, self.each(parts, Quantity::Summands));
        let sum = match self.graph[node].op {
            _ if self.graph[node].entry_sources().is_some() => return Size::join_all(counts),
            Op::Multiply | Op::MatrixProduct | Op::Dot => {
                Size::sum(counts).times(&self.magnitude(x[usize::from(parts[0] == x[0])]))
            }
            _ => Size::sum(counts),
        };
        sum.times(&self.terms(node))
    }

    fn factors(&self, node: NodeId) -> Size {
        match (self.graph[node].entry_sources(), self.graph[node].factors()) {
            (Some(sources), _) => Size::join_all(self.each(sources, Quantity::Factors)),
            (None, Some(factors)) => Size::sum(self.each(factors, Quantity::Factors)),
            (None, None) => Size::of(1),
        }
    }

    /// Degrees add in every operation.
    fn degree(&self, node: NodeId) -> Size {
        if !self.flows.is_learned(node) {
            return Size::of(0);
        }
        let (x, degrees) =
            (&self.graph[node].operands, self.each(self.graph[node].inflows(), Quantity::Degree));
        let repeats = match self.graph[node].op {
            Op::Parameter | Op::Exp | Op::Log => return Size::of(1),
            _ if self.graph[node].entry_sources().is_some() => return Size::join_all(degrees),
            Op::Power | Op::Powers => self.magnitude(x[1]).times(&self.terms(node)),
            Op::Eigenvalue => self.cells(x[0]),
            Op::Det | Op::Inverse => self.cells(x[0]).times(&self.of(x[0], Quantity::Rows)),
            Op::Sumsq => self.terms(node).times(&Size::of(2)),
            _ => self.terms(node),
        };
        Size::sum(degrees).times(&repeats)
    }

    fn calls(&self, id: NodeId, call: Call) -> Size {
        if !self.flows.is_learned(id) {
            return Size::of(0);
        }
        let (node, counts) = (&self.graph[id], self.each(self.graph[id].inflows(), Quantity::Calls(call)));
        let entries_of_each = match node.op {
            _ if node.entry_sources().is_some() => return Size::join_all(counts),
            Op::Parameter => return Size::of(0),
            Op::Det | Op::Inverse | Op::Eigenvalue => self.cells(node.operands[0]),
            _ => self.terms(id),
        };
        Size::sum(counts).times(&entries_of_each).plus(&Size::of(usize::from(node.call() == Some(call))))
    }
}

fn opposite(side: Quantity) -> Quantity {
    if side == Quantity::Above { Quantity::Below } else { Quantity::Above }
}
