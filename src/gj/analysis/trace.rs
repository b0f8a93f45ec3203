//! One run that also builds the graph's nodes, so that it shows which functions a point reaches.

use super::sets::settle;
use crate::gj::graph::{Function, Graph, NodeId, Op, ProductId};
use crate::gj::interp::{
    self, Arithmetic, Budget, Decide, Elementary, Limits, Operation, Real, Reals, Site, SizedProgram, Step,
    Unreduced, power_by_functions,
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

/// How runs hold their numbers. Either way they are exact, and within the limits they take the same paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fractions {
    Reduced,
    /// Quicker for a rational program whose values share long denominators.
    Unreduced,
}

/// The numbers that go with the nodes.
trait Numbers: Arithmetic {
    fn unknown(&self, value: &Rational) -> Self::Scalar;
    fn is_rational(number: &Self::Scalar) -> bool;
    fn enclosure(number: &Self::Scalar) -> Option<Enclosure>;
    fn compare(&mut self, left: &Self::Scalar, right: &Self::Scalar) -> Step<Ordering>;
}

impl Numbers for Reals {
    fn unknown(&self, value: &Rational) -> Self::Scalar {
        Real::from(value.clone()).unknown()
    }

    fn is_rational(number: &Self::Scalar) -> bool {
        number.number.as_rational().is_some()
    }

    fn enclosure(number: &Self::Scalar) -> Option<Enclosure> {
        number.number.enclosure(LOSS_BITS)
    }

    fn compare(&mut self, left: &Self::Scalar, right: &Self::Scalar) -> Step<Ordering> {
        self.order(&left.number, &right.number)
    }
}

impl Numbers for Unreduced {
    fn unknown(&self, value: &Rational) -> Self::Scalar {
        self.scalar(value, false)
    }

    fn is_rational(_: &Self::Scalar) -> bool {
        true
    }

    fn enclosure(number: &Self::Scalar) -> Option<Enclosure> {
        Some(Enclosure::point(number.number.reduced()))
    }

    fn compare(&mut self, left: &Self::Scalar, right: &Self::Scalar) -> Step<Ordering> {
        self.order(&left.number, &right.number)
    }
}

struct Tracer<'g, N> {
    graph: &'g mut Graph,
    numbers: &'g mut N,
    trace: &'g mut Trace,
}

type Paired<N> = (NodeId, <N as Arithmetic>::Scalar);

pub fn trace(
    program: &SizedProgram,
    point: &[Rational],
    graph: &mut Graph,
    limits: Limits,
    fractions: Fractions,
) -> Trace {
    let budget = program.budget_within(limits);
    match fractions {
        Fractions::Reduced => trace_in(Reals::new(budget, ()), program, point, graph),
        Fractions::Unreduced => trace_in(Unreduced::new(budget), program, point, graph),
    }
}

fn trace_in(
    mut numbers: impl Numbers,
    program: &SizedProgram,
    point: &[Rational],
    graph: &mut Graph,
) -> Trace {
    let mut trace = Trace::default();
    let tracer = Tracer { graph, numbers: &mut numbers, trace: &mut trace };
    let finished = run(program, point, tracer).is_ok();
    Trace { finished, steps: numbers.budget().spent() + 2 * point.len() as u64, ..trace }
}

fn run<N: Numbers>(program: &SizedProgram, point: &[Rational], tracer: Tracer<N>) -> Step<()> {
    let variable = |tracer: &mut Tracer<N>, index: usize| {
        Ok((tracer.graph.variable(index), tracer.numbers.unknown(&point[index])))
    };
    let mut evaluator = program.evaluator(tracer, variable)?;
    let result = interp::run(&program.program, &program.program.main, &mut evaluator)?;
    if let Some(loss) = result.as_scalar() {
        let threshold = (
            evaluator.arithmetic.graph.variable(point.len()),
            evaluator.arithmetic.numbers.unknown(&Rational::default()),
        );
        evaluator.arithmetic.holds(loss, Comparison::AtLeast, &threshold, evaluator.site)?;
        evaluator.arithmetic.trace.loss = N::enclosure(&loss.1);
    }
    Ok(())
}

impl<N: Numbers> Tracer<'_, N> {
    fn call(&mut self, function: Function, arguments: &[NodeId]) -> Step<NodeId> {
        let node = self.graph.call(function, arguments);
        settle(Ok(node), self.graph, self.numbers.budget())
    }
}

impl<N: Numbers> Arithmetic for Tracer<'_, N> {
    type Scalar = Paired<N>;

    fn budget(&mut self) -> &mut Budget {
        self.numbers.budget()
    }

    fn constant(&mut self, value: &Rational) -> Step<Paired<N>> {
        let number = self.numbers.constant(value)?;
        Ok((self.graph.constant(value), number))
    }

    fn apply(&mut self, operation: Operation, left: &Paired<N>, right: &Paired<N>) -> Step<Paired<N>> {
        let value = self.numbers.apply(operation, &left.1, &right.1)?;
        let node = self.graph.fold_or_apply(operation, left.0, right.0);
        let node = settle(node, self.graph, self.numbers.budget())?;
        // The graph sees a cancellation that an interval does not.
        let constant = self.graph.as_constant(node).filter(|_| !N::is_rational(&value));
        Ok((node, constant.map_or(value, |constant| self.numbers.unknown(constant))))
    }

    fn elementary(&mut self, function: Elementary, argument: &Paired<N>) -> Step<Paired<N>> {
        let value = self.numbers.elementary(function, &argument.1)?;
        Ok((self.call(function.into(), &[argument.0])?, value))
    }

    fn real_power(&mut self, base: &Paired<N>, exponent: &Paired<N>) -> Step<Paired<N>> {
        let value = self.numbers.real_power(&base.1, &exponent.1)?;
        Ok((power_by_functions(self, base, exponent)?.0, value))
    }

    fn eigenvalue(&mut self, symmetric: &Matrix<Paired<N>>, index: usize) -> Step<Paired<N>> {
        let (size, value) =
            (symmetric.rows(), self.numbers.eigenvalue(&symmetric.map(|entry| entry.1.clone()), index)?);
        let upper: Vec<NodeId> =
            (0..size).flat_map(|row| &symmetric.row(row)[row..]).map(|entry| entry.0).collect();
        Ok((self.call(Function::Eigenvalue { size, index }, &upper)?, value))
    }

    fn known(&mut self, scalar: &Paired<N>) -> Step<Option<Rational>> {
        Ok(self.graph.as_constant(scalar.0).cloned())
    }

    fn observe(&mut self, result: &Paired<N>, site: Site) {
        let product = self.graph.product_of(result.0);
        if !site.assuming && self.graph.may_depend_on_parameters(product) {
            self.trace.results.push(product);
        }
    }
}

impl<N: Numbers> Decide for Tracer<'_, N> {
    fn holds(
        &mut self,
        left: &Paired<N>,
        comparison: Comparison,
        right: &Paired<N>,
        site: Site,
    ) -> Step<bool> {
        let order =
            if left.0 == right.0 { Ordering::Equal } else { self.numbers.compare(&left.1, &right.1)? };
        if self.graph.as_constant(left.0).and(self.graph.as_constant(right.0)).is_none() {
            let difference = self.graph.apply(Op::Compare, left.0, right.0);
            let difference = settle(difference, self.graph, self.numbers.budget())?;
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
