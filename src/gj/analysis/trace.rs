//! One exact run that also builds the graph's nodes, so that it shows which functions a point reaches.

use super::sets::settle;
use crate::gj::graph::{Graph, NodeId, Op, ProductId};
use crate::gj::interp::{self, Arithmetic, Budget, Decide, Limits, Operation, Site, SizedProgram, Step};
use crate::gj::lang::Comparison;
use crate::numeric::Rational;
use malachite::base::num::logic::traits::SignificantBits;
use std::cmp::Ordering;
use std::rc::Rc;

#[derive(Clone, Copy, Debug)]
pub struct Tested {
    pub product: ProductId,
    /// The sign of that product at the point.
    pub sign: Ordering,
    pub counted: bool,
}

#[derive(Default)]
pub struct Trace {
    pub tests: Vec<Tested>,
    /// Those that may depend on a parameter.
    pub results: Vec<ProductId>,
    /// Only a run that finishes is a witness.
    pub finished: bool,
    /// What it returned, if that is a scalar.
    pub loss: Option<Rational>,
    pub steps: u64,
}

struct Tracer<'g> {
    graph: &'g mut Graph,
    budget: &'g mut Budget,
    trace: &'g mut Trace,
}

type Paired = (NodeId, Rc<Rational>);

pub fn trace(program: &SizedProgram, point: &[Rational], graph: &mut Graph, limits: Limits) -> Trace {
    let (mut trace, mut budget) = (Trace::default(), program.budget_within(limits));
    let tracer = Tracer { graph, budget: &mut budget, trace: &mut trace };
    let finished = run(program, point, tracer).is_ok();
    Trace { finished, steps: budget.spent() + 2 * point.len() as u64, ..trace }
}

fn run(program: &SizedProgram, point: &[Rational], tracer: Tracer) -> Step<()> {
    let variable =
        |tracer: &mut Tracer, index: usize| Ok((tracer.graph.variable(index), Rc::new(point[index].clone())));
    let mut evaluator = program.evaluator(tracer, variable)?;
    let result = interp::run(&program.program, &program.program.main, &mut evaluator)?;
    if let Some(loss) = result.as_scalar() {
        let threshold = (evaluator.arithmetic.graph.variable(point.len()), Rc::default());
        evaluator.arithmetic.holds(loss, Comparison::AtLeast, &threshold, evaluator.site)?;
        evaluator.arithmetic.trace.loss = Some((*loss.1).clone());
    }
    Ok(())
}

impl Arithmetic for Tracer<'_> {
    type Scalar = Paired;

    fn budget(&mut self) -> &mut Budget {
        self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Paired> {
        self.budget.compute(value.significant_bits())?;
        Ok((self.graph.constant(value), Rc::new(value.clone())))
    }

    fn apply(&mut self, operation: Operation, left: &Paired, right: &Paired) -> Step<Paired> {
        let value = self.budget.operate(operation, &left.1, &right.1)?;
        let node = self.graph.fold_or_apply(operation, left.0, right.0);
        Ok((settle(node, self.graph, self.budget)?, Rc::new(value)))
    }

    fn known(&mut self, scalar: &Paired) -> Step<Option<Rational>> {
        Ok(self.graph.as_constant(scalar.0).cloned())
    }

    fn observe(&mut self, result: &Paired, site: Site) {
        let product = self.graph.product_of(result.0);
        if !site.assuming && self.graph.may_depend_on_parameters(product) {
            self.trace.results.push(product);
        }
    }
}

impl Decide for Tracer<'_> {
    fn holds(&mut self, left: &Paired, comparison: Comparison, right: &Paired, site: Site) -> Step<bool> {
        self.budget.compute(left.1.significant_bits().max(right.1.significant_bits()))?;
        let order = left.1.cmp(&right.1);
        if self.graph.as_constant(left.0).and(self.graph.as_constant(right.0)).is_none() {
            let difference = self.graph.apply(Op::Compare, left.0, right.0);
            let difference = settle(difference, self.graph, self.budget)?;
            let sign = if self.graph.orientation(difference).is_lt() { order.reverse() } else { order };
            self.trace.tests.push(Tested {
                product: self.graph.product_of(difference),
                sign,
                counted: !site.assuming,
            });
        }
        Ok(comparison.holds(order))
    }
}
