//! The exact method beside its slow twin, which runs the program at every point of a fine enough grid.

use super::*;
use crate::gj::tuning::tests::{Fixture, fraction};
use crate::numeric::{Random, seeded};
use rand::RngExt;

/// Every root that the drawn programs can meet is a multiple of 1/6, so this grid has each root, and a point of
/// each piece.
fn best_on_grid(task: &Task) -> [([usize; 2], Rational); 2] {
    let grid = (-60..=60).map(|twelfths| fraction(twelfths, 12)).filter(|x| task.space[0].admits(x));
    grid.map(|x| task.runs(&[x]).unwrap().score_bounds()).min().unwrap()
}

/// A product or quotient of factors with such roots, multiplied out by the run, or shifted by a long number.
fn drawn_test(random: &mut Random) -> String {
    let mut factor = || {
        let (slope, at) = (random.random_range(1..4), random.random_range(0..3));
        match random.random_range(0..5) {
            0 => format!("({slope} * x - a[{at}])^2"),
            1 => format!("(x^2 + {slope})"),
            2 => format!("((a[{at}] + 1e30) - ({slope} * x + 1e30))"),
            _ => format!("({slope} * x - a[{at}])"),
        }
    };
    let [first, second, third] = [factor(), factor(), factor()];
    let form = match random.random_range(0..5) {
        0 => format!("{first} * {second} * {third}"),
        1 => format!("{first} * {second} / {third}"),
        2 => format!("1 / {first} * ({second})^-1 + x - x"),
        _ => first,
    };
    format!("{form} {} 0", ["<", "<=", "==", "!=", ">=", ">"][random.random_range(0..6)])
}

fn drawn_program(random: &mut Random) -> String {
    let [first, second, third, fourth] = [(); 4].map(|()| drawn_test(random));
    let assumption = if random.random_ratio(1, 4) { format!("assume {fourth}") } else { String::new() };
    format!(
        "param x\ninput a[3]\nlet cost = [1, 2/3, 1/7]\nlet at = 0\n{assumption}\n\
         if {first} {{ at = 1 }} else if {second} {{ cost[at + 1] = 5 }}\n\
         for i in 0..2 {{ if {third} {{ at = at + i }} }}\n\
         return cost[at] * a[at] + cost[argmin([x, a[0], 2 * x - a[1]])]"
    )
}

#[test]
fn the_optimum_is_the_best_of_all_roots_and_pieces() {
    let mut random = seeded(0, 0);
    for case in 0..120 {
        let instance = |_| Vec::from_iter((0..4).map(|_| Rational::from(random.random_range(-2..3))));
        let instances = (0..4).map(instance).collect();
        let text = drawn_program(&mut random);
        let fixture =
            Fixture::new(&text, [&[][..], &["x=-1/2..1"], &["x=0.."], &["x=1..1"]][case % 4], instances);
        let (task, found) = (fixture.task(), optimum(&fixture.task(), 10_000).unwrap());
        assert!(task.space[0].admits(&found.value) && found.irrational.is_none());
        assert_eq!(task.runs(&[found.value]).unwrap().score_bounds(), best_on_grid(&task), "{text}");
    }
}

fn optimum_of(result: &str, inputs: &[i32]) -> Result<Optimum, Obstacle> {
    let instances = inputs.iter().map(|&input| vec![0.into(), input.into()]).collect();
    optimum(&Fixture::new(&format!("param x\ninput a\n{result}"), &[], instances).task(), 1000)
}

#[test]
fn a_narrow_piece_between_irrational_roots_is_found() {
    let Optimum { value, .. } =
        optimum_of("return not (x^2 > a and x^2 < a + 1e-40 and x > 0)", &[2, 3, 2]).unwrap();
    let excess = &value * &value - Rational::from(2);
    assert!(excess > 0 && excess < 1e-40);
}

#[test]
fn a_single_point_is_returned_if_it_is_rational_and_named_if_it_is_not() {
    let rational = optimum_of("if 27 * x^3 == a { return x }\nreturn 1", &[8]).unwrap();
    assert!(rational.value == fraction(2, 3) && rational.irrational.is_none());
    let both = optimum_of("return x^3 != a", &[2, 8, 2]).unwrap();
    let Irrational { coefficients, between: [low, high], loss } = both.irrational.unwrap();
    assert_eq!((both.value, coefficients), (2.into(), [-2, 0, 0, 1].map(Integer::from).to_vec()));
    assert!(&low * &low * &low < 2 && &high * &high * &high > 2 && loss == Some(1.0 / 3.0));
    assert!(optimum_of("return x^3 != a", &[2, 8]).unwrap().irrational.is_none());
}

#[test]
fn losses_that_differ_below_the_fixed_point_are_told_apart() {
    let found =
        optimum_of("if x > a and x < a + 1 { return 1/3 - a * 1e-60 }\nreturn 1/3", &[1, 5, 3]).unwrap();
    assert_eq!(found.piece, Gap { low: Some(5.into()), high: Some(6.into()) });
}

#[test]
fn a_slope_or_too_many_pieces_is_an_obstacle() {
    assert!(matches!(optimum_of("return max(x, a)", &[1]), Err(Obstacle::NotFlat)));
    assert!(matches!(optimum_of("return floor(x, 0, 1200)", &[1]), Err(Obstacle::TooManyPieces)));
}
