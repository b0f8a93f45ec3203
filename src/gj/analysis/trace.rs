//! One run that also builds the graph's nodes, so that it shows which functions a point reaches.

use super::sets::settle;
use crate::gj::graph::{Function, Graph, NodeId, Op, ProductId};
use crate::gj::interp::{
    self, Arithmetic, Budget, Decide, Elementary, Limits, Operation, Real, Reals, Site, SizedProgram, Step,
    Tagged, power_by_functions,
};
use crate::gj::lang::Comparison;
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Matrix, Rational};
use std::cmp::Ordering;

/// An irrational loss is noted only if it is below 2^this, and to as many places.
const LOSS_BITS: u64 = 1000;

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
    /// Only a run that finishes is a witness. One that is undecided does not.
    pub finished: bool,
    /// What it returned, if that is a scalar.
    pub loss: Option<Enclosure>,
    pub steps: u64,
}

struct Tracer<'g> {
    graph: &'g mut Graph,
    reals: &'g mut Reals,
    trace: &'g mut Trace,
}

type Paired = (NodeId, Tagged<Real>);

pub fn trace(program: &SizedProgram, point: &[Rational], graph: &mut Graph, limits: Limits) -> Trace {
    let (mut trace, mut reals) = (Trace::default(), Reals::new(program.budget_within(limits), ()));
    let tracer = Tracer { graph, reals: &mut reals, trace: &mut trace };
    let finished = run(program, point, tracer).is_ok();
    Trace { finished, steps: reals.budget().spent() + 2 * point.len() as u64, ..trace }
}

fn run(program: &SizedProgram, point: &[Rational], tracer: Tracer) -> Step<()> {
    let variable = |tracer: &mut Tracer, index: usize| {
        Ok((tracer.graph.variable(index), Real::from(point[index].clone()).unknown()))
    };
    let mut evaluator = program.evaluator(tracer, variable)?;
    let result = interp::run(&program.program, &program.program.main, &mut evaluator)?;
    if let Some(loss) = result.as_scalar() {
        let threshold =
            (evaluator.arithmetic.graph.variable(point.len()), Real::from(Rational::default()).unknown());
        evaluator.arithmetic.holds(loss, Comparison::AtLeast, &threshold, evaluator.site)?;
        evaluator.arithmetic.trace.loss = loss.1.number.enclosure(LOSS_BITS);
    }
    Ok(())
}

impl Tracer<'_> {
    fn call(&mut self, function: Function, arguments: &[NodeId]) -> Step<NodeId> {
        let node = self.graph.call(function, arguments);
        settle(Ok(node), self.graph, self.reals.budget())
    }
}

impl Arithmetic for Tracer<'_> {
    type Scalar = Paired;

    fn budget(&mut self) -> &mut Budget {
        self.reals.budget()
    }

    fn constant(&mut self, value: &Rational) -> Step<Paired> {
        let number = self.reals.constant(value)?;
        Ok((self.graph.constant(value), number))
    }

    fn apply(&mut self, operation: Operation, left: &Paired, right: &Paired) -> Step<Paired> {
        let value = self.reals.apply(operation, &left.1, &right.1)?;
        let node = self.graph.fold_or_apply(operation, left.0, right.0);
        let node = settle(node, self.graph, self.reals.budget())?;
        // The graph sees a cancellation that an interval does not.
        let constant = self.graph.as_constant(node).filter(|_| value.number.as_rational().is_none());
        Ok((node, constant.map_or(value, |constant| Real::from(constant.clone()).unknown())))
    }

    fn elementary(&mut self, function: Elementary, argument: &Paired) -> Step<Paired> {
        let value = self.reals.elementary(function, &argument.1)?;
        Ok((self.call(function.into(), &[argument.0])?, value))
    }

    fn real_power(&mut self, base: &Paired, exponent: &Paired) -> Step<Paired> {
        let value = self.reals.real_power(&base.1, &exponent.1)?;
        Ok((power_by_functions(self, base, exponent)?.0, value))
    }

    fn eigenvalue(&mut self, symmetric: &Matrix<Paired>, index: usize) -> Step<Paired> {
        let (size, value) =
            (symmetric.rows(), self.reals.eigenvalue(&symmetric.map(|entry| entry.1.clone()), index)?);
        let upper: Vec<NodeId> =
            (0..size).flat_map(|row| &symmetric.row(row)[row..]).map(|entry| entry.0).collect();
        Ok((self.call(Function::Eigenvalue { size, index }, &upper)?, value))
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
        let order = if left.0 == right.0 {
            Ordering::Equal
        } else {
            self.reals.order(&left.1.number, &right.1.number)?
        };
        if self.graph.as_constant(left.0).and(self.graph.as_constant(right.0)).is_none() {
            let difference = self.graph.apply(Op::Compare, left.0, right.0);
            let difference = settle(difference, self.graph, self.reals.budget())?;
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
