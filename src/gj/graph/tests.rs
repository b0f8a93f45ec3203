use super::product::Weights;
use super::*;
use crate::numeric::{PrimeField, Random, seeded};
use Operation::{Add, Divide, Multiply, Power, Subtract};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The parameters x and y, and the input a.
fn graph() -> (Graph, [NodeId; 3]) {
    let mut graph = Graph::new(vec![true, true, false], 10_000);
    let variables = [0, 1, 2].map(|variable| graph.variable(variable));
    (graph, variables)
}

impl Graph {
    fn of(&mut self, left: NodeId, operation: Operation, right: NodeId) -> NodeId {
        self.apply(Op::Arithmetic(operation), left, right).unwrap()
    }

    fn with(&mut self, left: NodeId, operation: Operation, number: i64) -> NodeId {
        let right = self.constant(&number.into());
        self.of(left, operation, right)
    }

    fn degrees(&self, node: NodeId) -> [u64; 2] {
        let Weights { above, below } = self.weights(self.product_of(node));
        [above, below].map(|weight| weight.try_into().unwrap())
    }
}

#[test]
fn degrees_count_parameters_alone_and_a_shared_denominator_once() {
    let (mut g, [x, y, a]) = graph();
    let (scaled, below) = (g.of(a, Multiply, x), g.of(x, Add, y));
    let [first, second] = [scaled, y].map(|above| g.of(above, Divide, below));
    let (sum, cube) = (g.of(first, Add, second), g.with(first, Power, -3));
    assert_eq!([a, scaled, sum, cube].map(|node| g.degrees(node)), [[0, 0], [1, 0], [1, 1], [3, 3]]);

    let over_input = g.of(x, Divide, a);
    assert_eq!([sum, over_input].map(|node| g.polynomials(g.product_of(node))), [2, 1]);
}

#[test]
fn small_polynomials_cancel() {
    let (mut g, [x, y, a]) = graph();
    let [xx, yy] = [x, y].map(|variable| g.with(variable, Power, 2));
    let (squares, difference) = (g.of(xx, Subtract, yy), g.of(x, Subtract, y));
    assert_eq!(g.of(squares, Divide, difference), g.of(y, Add, x));

    let shifted = g.of(xx, Add, a);
    assert_eq!(g.of(shifted, Subtract, xx), a);
    let zero = g.of(shifted, Subtract, shifted);
    assert_eq!(g.apply(Op::Arithmetic(Divide), x, zero), Err(Refusal::DivisionByZero));
}

#[test]
fn spellings_of_one_predicate_share_a_product() {
    let (mut g, [x, y, _]) = graph();
    let [xx, yy] = [x, y].map(|variable| g.with(variable, Power, 2));
    let (sum, difference, zero) = (g.of(x, Add, y), g.of(x, Subtract, y), g.constant(&0.into()));
    let factored = g.of(sum, Multiply, difference);
    let [first, second] = [(yy, xx), (factored, zero)].map(|(a, b)| g.apply(Op::Compare, a, b).unwrap());
    assert_eq!(g.product_of(first), g.product_of(second));
    assert_eq!(g.orientation(first), g.orientation(second).reverse());
}

#[test]
fn a_large_sum_keeps_a_bound_and_a_huge_degree_is_refused() {
    let (mut g, [x, y, _]) = graph();
    let sum = g.of(x, Add, y);
    let power = g.with(sum, Power, 1 << 40);
    let more = g.with(power, Add, 1);
    assert_eq!(g.degrees(more), [1 << 40, 0]);
    assert!(g.polynomial(g.factors(g.product_of(more))[0].0).is_none());

    let exponent = g.constant(&(Rational::from(1) << 9_990u32));
    assert_eq!(g.apply(Op::Arithmetic(Power), more, exponent), Err(Refusal::TooManyBits));
}

/// Equally spaced places on a line in the parameters.
const PLACES: usize = 40;

/// Random operations, each with its values at the places by plain arithmetic.
fn grow(g: &mut Graph, field: PrimeField, values: &mut Vec<(NodeId, Vec<u64>)>, random: &mut Random) {
    let ((left, mut result), (mut right, other)) =
        (values.choose(random).unwrap().clone(), values.choose(random).unwrap().clone());
    let each = |result: &mut Vec<u64>, rule: fn(PrimeField, u64, u64) -> u64| {
        result.iter_mut().zip(&other).for_each(|(a, &b)| *a = rule(field, *a, b));
    };
    let arithmetic = [Add, Add, Subtract, Multiply, Multiply, Divide, Power].map(Op::Arithmetic);
    let op = *arithmetic.choose(random).filter(|_| random.random_bool(0.9)).unwrap_or(&Op::Compare);
    match op {
        Op::Arithmetic(Add) => each(&mut result, PrimeField::add),
        Op::Arithmetic(Subtract) | Op::Compare => each(&mut result, PrimeField::subtract),
        Op::Arithmetic(Multiply) => each(&mut result, PrimeField::multiply),
        Op::Arithmetic(Divide) if other.contains(&0) => return,
        Op::Arithmetic(Divide) => field.divide_all(&mut result, &other),
        Op::Arithmetic(Power) => {
            let exponent: u8 = random.random_range(0..6);
            let bases = std::mem::replace(&mut result, vec![field.one(); PLACES]);
            for _ in 0..exponent {
                result.iter_mut().zip(&bases).for_each(|(a, &b)| *a = field.multiply(*a, b));
            }
            right = g.constant(&exponent.into());
        }
    }
    values.extend(g.apply(op, left, right).ok().map(|node| (node, result)));
}

/// Differences of a higher order than the degree vanish.
fn fits_degree(field: PrimeField, mut values: Vec<u64>, degree: u64) -> bool {
    for _ in 0..=degree.min(PLACES as u64) {
        values = values.windows(2).map(|pair| field.subtract(pair[1], pair[0])).collect();
    }
    values.iter().all(|&difference| difference == 0)
}

#[test]
fn a_form_has_the_value_of_its_operations_and_no_more_than_its_degrees() {
    let (mut rewritten, mut unexpanded) = (0, 0);
    for seed in 0..150 {
        let random = &mut seeded(seed, 0);
        let (field, (mut g, variables)) = (PrimeField::random(random), graph());
        let lines = [true, true, false].map(|moves| {
            let (start, slope) = (field.sample(random), if moves { field.sample(random) } else { 0 });
            std::iter::successors(Some(start), |&at| Some(field.add(at, slope)))
                .take(PLACES)
                .collect::<Vec<_>>()
        });
        let mut values: Vec<_> = variables.into_iter().zip(lines.clone()).collect();
        values.extend([0, 1, -2].map(|n| (g.constant(&n.into()), vec![field.reduce(&n.into()); PLACES])));
        // (x + y + a + 1)⁹ is too long to write out, so sums with it stay unexpanded.
        let (mut base, mut bases) = (g.constant(&1.into()), vec![field.one(); PLACES]);
        for (variable, line) in variables.into_iter().zip(&lines) {
            base = g.of(base, Add, variable);
            bases.iter_mut().zip(line).for_each(|(a, &b)| *a = field.add(*a, b));
        }
        let ninth = |&base: &u64| (0..9).fold(field.one(), |power, _| field.multiply(power, base));
        values.push((g.with(base, Power, 9), bases.iter().map(ninth).collect()));
        (0..60).for_each(|_| grow(&mut g, field, &mut values, random));

        let mut residues = Residues::new(&g, field, |variable, place| lines[variable][place]);
        for (node, plain) in values {
            let [above, below] = residues.fraction(g.product_of(node), PLACES, usize::MAX).unwrap();
            let (top, bottom) = g.coefficient(node).to_numerator_and_denominator();
            let top = Integer::from_sign_and_abs(g.orientation(node).is_ge(), top);
            let [top, bottom] = [top, bottom.into()].map(|number| field.reduce(&number));
            for ((&plain, &above), &below) in plain.iter().zip(&above).zip(&below) {
                assert_ne!(below, 0, "seed {seed}");
                let cleared = field.multiply(plain, field.multiply(bottom, below));
                assert_eq!(cleared, field.multiply(top, above), "seed {seed}");
            }
            let [most_above, most_below] = g.degrees(node);
            assert!(fits_degree(field, above, most_above), "seed {seed}");
            assert!(fits_degree(field, below, most_below), "seed {seed}");
        }
        rewritten += g.factorings.len();
        unexpanded += g.atoms.iter().filter(|atom| matches!(atom.body, Body::Sum(_))).count();
    }
    assert!(rewritten > 25 && unexpanded > 50, "{rewritten} factorings and {unexpanded} large sums");
}
