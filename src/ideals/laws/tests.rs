use super::*;
use crate::numeric::seeded;
use rand::RngExt;
use rand_distr::StandardNormal;

/// The laws of `count` points, made by `point` from uniform draws, with this relative noise.
fn laws_of<const N: usize>(count: usize, noise: f64, point: impl Fn([f64; 4]) -> [f64; N]) -> Vec<Law> {
    let mut random = seeded(5, 0);
    let mut row =
        |_| point(random.random()).map(|x| x * (1.0 + noise * random.sample::<f64, _>(StandardNormal)));
    let points = Matrix::new(count, N, (0..count).flat_map(&mut row).collect());
    find(&points, None, 100.0, &mut seeded(0, 0), &Hooks::default()).unwrap().laws
}

/// Each coefficient must be right to 3%.
#[track_caller]
fn assert_laws(found: &[Law], expected: &[&[(&str, f64)]]) {
    let is_same = |law: &Law, expected: &[(&str, f64)]| {
        let agrees = |((term, c), (name, wanted)): (&(Term, f64), &(&str, f64))| {
            term.to_string() == *name && (c / wanted - 1.0).abs() < 0.03
        };
        law.polynomial.len() == expected.len() && law.polynomial.iter().zip(expected).all(agrees)
    };
    let are_found = expected.iter().all(|expected| found.iter().any(|law| is_same(law, expected)));
    assert!(are_found && found.len() == expected.len(), "{found:?}");
}

#[test]
fn a_law_is_found_alone_in_the_units_of_the_data() {
    let gas = |[v, t, ..]: [f64; 4]| {
        [8.314 * (250.0 + 150.0 * t) / (0.01 + 0.04 * v), 0.01 + 0.04 * v, 250.0 + 150.0 * t]
    };
    assert_laws(&laws_of(300, 0.002, gas), &[&[("x1*x2", 1.0), ("x3", -8.314)]]);
    let orbit = |[u, ..]: [f64; 4]| [1e11 * (3.0 * u).exp(), 2e7 * (4.5 * u).exp()];
    assert_laws(&laws_of(12, 0.001, orbit), &[&[("x1^3", 1.0), ("x2^2", -2.5e18)]]);
    let circle = |[u, ..]: [f64; 4]| [3.0 + (7.0 * u).cos(), 4.0 + (7.0 * u).sin(), 7.0];
    let expanded = [("x2^2", 1.0), ("x1^2", 1.0), ("x2", -8.0), ("x1", -6.0), ("1", 24.0)];
    assert_laws(&laws_of(300, 0.001, circle), &[&expanded]);
    let clock = |[u, v, ..]: [f64; 4]| [1.7e9 + 100.0 * u, 5.0 * u, v];
    assert_laws(&laws_of(50, 0.0, clock), &[&[("x2", 1.0), ("x1", -0.05), ("1", 8.5e7)]]);
}

#[test]
fn consequences_of_laws_are_left_out() {
    let circuit =
        |[i, r, ..]: [f64; 4]| [1.0 + i, 1.0 + r, (1.0 + i) * (1.0 + r), (1.0 + i).powi(2) * (1.0 + r)];
    for noise in [0.0, 0.002] {
        let laws = laws_of(100, noise, circuit);
        let is_short = |law: &Law| law.polynomial.len() == 2 && law.polynomial[0].0.degree() == 2;
        assert!(laws.len() == 2 && laws.iter().all(is_short), "{laws:?}");
        assert!(laws.iter().all(|law| value(&law.polynomial, &circuit([0.3; 4])).abs() < 0.01));
    }
}

#[test]
fn artefacts_are_no_laws() {
    assert_laws(&laws_of(300, 0.0, |[a, b, c, _]| [a, b, c]), &[]);
    assert_laws(&laws_of(7, 0.0, |[a, b, c, _]| [a, b, c]), &[]);
    assert_laws(&laws_of(1, 0.0, |[a, b, ..]| [a, b]), &[]);
    assert_laws(&laws_of(300, 0.0, |[a, b, c, _]| [1.0 / a, 1.0 / b, (9.0 * c).exp()]), &[]);
    assert_laws(&laws_of(300, 0.0, |[a, b, c, _]| [a.round(), b.round(), c]), &[]);
    assert_laws(&laws_of(300, 0.0, |[a, b, ..]| [a, a + 0.25 * b]), &[]);
}
