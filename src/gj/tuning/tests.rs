//! The runs in floats beside exact ones, and the optimisers on losses whose optimum is known.

use super::*;
use crate::gj::interp::{Limits, Point, SizedProgram};
use crate::gj::lang::Source;
use crate::numeric::seeded;
use rand::RngExt;

pub fn fraction(above: i64, below: i64) -> Rational {
    Rational::from_signeds(above, below)
}

pub struct Fixture {
    program: SizedProgram,
    space: Vec<Coordinate>,
    instances: Vec<Point>,
}

impl Fixture {
    pub fn new(text: &str, within: &[&str], instances: Vec<Point>) -> Self {
        let program = SizedProgram::new(Source::new("test.gj", text), &[], Limits::default()).unwrap();
        let ranges: Vec<Within> = within.iter().map(|range| range.parse().unwrap()).collect();
        Self { space: space(&program, &ranges).unwrap(), program, instances }
    }

    fn drawn(text: &str, within: &[&str], count: usize) -> Self {
        let (empty, mut random) = (Self::new(text, within, Vec::new()), seeded(0, 0));
        let mut point = || {
            Vec::from_iter(
                (0..empty.program.variables()).map(|_| fraction(random.random_range(-99..100), 101)),
            )
        };
        Self { instances: (0..count).map(|_| point()).collect(), ..empty }
    }

    pub fn task(&self) -> Task<'_> {
        Task { program: &self.program, space: &self.space, instances: &self.instances, mirror: None }
    }

    fn tuned(&self) -> (Method, Vec<f64>) {
        let mut sample = Sample::new(self.task());
        let start = start(&mut sample, &vec![None; self.space.len()]).unwrap();
        let tuned =
            tune(&sample, &start, &Strategy { method: None, passes: None, max_pieces: 1000, seed: 0 })
                .unwrap();
        (tuned.method, tuned.best.iter().map(to_float).collect())
    }
}

#[test]
fn the_loss_and_its_gradient_are_those_of_exact_runs() {
    let text = "param w[2], S[2, 2] symmetric\ninput A[2, 2], b[2]\n\
                let v = inverse(A + 3 * identity(2)) @ (S @ w - b)\n\
                for i in argsort(v) { v[1 - i] = v[i] * w[i]^3 - A[i, 1 - i] / (2 + w[0]^-2) }\n\
                return max(v) + sumsq(v) * det(S) + w[1]^0";
    assert_exact_gradient(text);
}

#[test]
fn so_are_those_of_roots_exponentials_and_eigenvalues() {
    assert_exact_gradient(
        "param w[2], S[2, 2] symmetric\ninput A[2, 2], b[2]\n\
         let v = softmax(A @ w) + tanh(S @ b) + sigmoid(1000 * w[1] - 1000)\n\
         return norm(v) * log(v[0] + 2) + w[0]^(b[0] * w[1]) + root(w[0], 5) + norm(w - w) + eigenvalue(S @ A, 0)",
    );
}

/// The program has five parameters.
fn assert_exact_gradient(text: &str) {
    let fixture = Fixture::drawn(text, &[], 40);
    let mirror = Rational::from(3);
    for task in [fixture.task(), Task { mirror: Some(&mirror), ..fixture.task() }] {
        let at = [31, -47, 59, 13, -71].map(|hundredths| fraction(hundredths, 100));
        let exact = |at: &[Rational]| task.runs(at).unwrap().score_bounds()[1].1.clone() / Rational::from(40);
        let measured = Sample::new(task).measure(&at.each_ref().map(to_float), true).unwrap();
        assert!((measured.loss - to_float(&exact(&at))).abs() < 1e-12);
        for (coordinate, slope) in measured.gradient.iter().enumerate() {
            let mut moved = at.clone();
            moved[coordinate] += fraction(1, 1 << 60);
            assert!((to_float(&((exact(&moved) - exact(&at)) << 60u8)) - slope).abs() < 1e-10);
        }
    }
}

#[test]
fn each_kind_of_loss_gets_its_method_and_reaches_its_optimum() {
    let valley = "return 100 * (y - x^2)^2 + (1 - x)^2";
    for (body, within, method, optimum) in [
        (valley, &[][..], Method::Gradient, [1.0, 1.0]),
        (valley, &["x=..1/2"], Method::Gradient, [0.5, 0.25]),
        ("return (x * y - 4)^2 + (x - y)^2", &["x=0.."], Method::Gradient, [2.0, 2.0]),
        ("assume x + y <= 1\nreturn (x - 2)^2 + (y - 1)^2", &[], Method::Gradient, [1.0, 0.0]),
        (
            "assume 700 < x and x < 701\nreturn abs(x - 700.25) + abs(y + 3)",
            &[],
            Method::Gradient,
            [700.25, -3.0],
        ),
        ("return floor(abs(x - 30) * 4, 0, 200) + floor(abs(y) * 4, 0, 9)", &[], Method::Search, [30.0, 0.0]),
    ] {
        let (used, best) = Fixture::drawn(&format!("param x, y\n{body}"), within, 1).tuned();
        let tolerance = if method == Method::Search { 0.25 } else { 2e-3 };
        assert_eq!(used, method, "{body}");
        assert!(
            best.iter().zip(optimum).all(|(found, wanted)| (found - wanted).abs() < tolerance),
            "{body}: {best:?}"
        );
    }
}

#[test]
fn a_search_leaves_the_plateau_of_an_empty_interval_wherever_the_inputs_lie() {
    let text = "param low, high\ninput x, y\nreturn (low <= x and x <= high) != (y == 1)";
    for offset in [0, -2000] {
        let instance = |x: i32| [0, 0, x + offset, (30..45).contains(&x).into()].map(Rational::from).to_vec();
        let (_, best) = Fixture::new(text, &[], (0..100).map(instance).collect()).tuned();
        assert_eq!([best[0].ceil(), best[1].floor()], [30, 44].map(|end| f64::from(end + offset)));
    }
}

#[test]
fn finite_domains_are_tried_whole_or_searched() {
    let all = Fixture::drawn("param e[3] in {0, 1, 5}\nreturn (dot(e, [1, 10, 100]) - 105)^2", &[], 1);
    assert_eq!(all.tuned(), (Method::Exact, vec![5.0, 0.0, 1.0]));
    let (method, best) =
        Fixture::drawn("param e in {1, 4, 9}\nparam x\nreturn (e - 5)^2 + (x - e)^2", &[], 1).tuned();
    assert!(method == Method::Search && best[0] == 4.0 && (best[1] - 4.0).abs() < 1e-2);
}

#[test]
fn the_exact_method_is_used_only_where_it_proves_its_optimum() {
    let at = |x: i64| vec![vec![fraction(0, 1), fraction(x, 1)]];
    for (text, x, method) in [
        ("param w\ninput x\nreturn w < sqrt(x) or w > 3", 4, Method::Exact),
        ("param w\ninput x\nreturn w < sqrt(x) or w > 3", 2, Method::Search),
        ("param w\ninput x\nreturn exp(w) < x or w > 3", 4, Method::Search),
        ("param w in {1, 2, 3}\ninput x\nreturn (exp(w) - x)^2", 7, Method::Exact),
        ("param w in {2, 3}\ninput x\nreturn exp(x) + exp(-1000 * w)", 1, Method::Search),
    ] {
        let (used, best) = Fixture::new(text, &[], at(x)).tuned();
        assert!(used == method && (1.38..=3.0).contains(&best[0]), "{text}: {used:?}, {best:?}");
    }
}

#[test]
fn an_undecided_run_counts_against_the_tuned_parameters_on_either_side() {
    let fixture = Fixture::drawn("param w\nreturn exp(1e99 * w) > 1", &[], 1);
    let (runs, [low, high]) = (fixture.task().runs(&[1.into()]).unwrap(), [0, 1].map(Rational::from));
    assert_eq!([runs.lower_losses(&low, &high), runs.upper_losses(&high)], [[low], [high]]);
}

#[test]
fn an_assumption_that_only_rounding_breaks_is_no_obstacle() {
    let text = "param x, y\ninput p[2]\nassume sum(p) == 0.3\nreturn (x - p[0])^2 + (y - p[1])^2";
    let instances = vec![[0, 0, 1, 2].map(|tenths| fraction(tenths, 10)).to_vec()];
    assert_eq!(Fixture::new(text, &[], instances).tuned(), (Method::Gradient, vec![0.1, 0.2]));
}
