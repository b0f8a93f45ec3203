//! Counts exactly the patterns of tests whose factors are linear, and holds the analyser's cuts to them.

use super::analyser::compiled;
use crate::gj::analysis::prove;
use crate::gj::lang::Comparison;
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::draw::Draw;
use crate::numeric::Rational;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

/// For 1, 2 and 3 parameters. The faces of more would take too long to list.
const MOST_FORMS: [usize; 3] = [12, 6, 4];

/// A constant, and then the coefficient of each parameter.
type Form = Vec<Rational>;

/// Compares with 0 a product of powers of some of the forms.
struct Test {
    powers: Vec<(usize, i32)>,
    comparison: Comparison,
}

pub fn within_the_formula(case: &mut Case) -> Verdict {
    let n = case.draw.pick(&[1, 2, 2, 1, 2, 3]);
    let count = case.draw.between(1, MOST_FORMS[n - 1]);
    let forms: Vec<Form> =
        (0..count).map(|_| (0..=n).map(|_| case.draw.signed(9).into()).collect()).collect();
    let tests = tests(&mut case.draw, count);
    let text = program(n, &forms, &tests);
    case.show("program", || text.as_str().into());

    let outcomes = |point: &Vec<Rational>| {
        let signs: Vec<Ordering> = forms.iter().map(|form| at(form, point).cmp(&0.into())).collect();
        tests.iter().map(|test| test.outcome(&signs)).collect::<Option<Vec<bool>>>()
    };
    let patterns = faces(&forms, n).iter().filter_map(outcomes).collect::<BTreeSet<_>>().len();
    let program = compiled(&text)?;
    let bound = prove(&program)?.summary(&program).patterns().exactly(&1u8.into());
    require!(patterns <= bound, "the tests form {patterns} patterns, and their cuts allow {bound}");
    if bound > 1 {
        case.compared(patterns, bound);
    }
    Ok(())
}

/// Most tests have forms of their own, which makes the most patterns. Some share them, which makes ties.
fn tests(draw: &mut Draw, forms: usize) -> Vec<Test> {
    use Comparison::{AtLeast, AtMost, Unequal};
    let mut tests: Vec<Test> = Vec::new();
    for own in 0..forms {
        let form = if draw.one_in(4) { draw.below(forms) } else { own };
        let power = (form, draw.pick(&[1, 1, 1, -1, 2, -2, 3]));
        match tests.last_mut().filter(|_| draw.one_in(2)) {
            Some(test) => test.powers.push(power),
            None => {
                let comparisons =
                    [AtLeast, Comparison::Greater, AtMost, Comparison::Less, Comparison::Equal, Unequal];
                tests.push(Test { powers: vec![power], comparison: draw.pick(&comparisons) });
            }
        }
    }
    tests
}

impl Test {
    /// `None` where it divides by zero.
    fn outcome(&self, signs: &[Ordering]) -> Option<bool> {
        let mut product = Greater;
        for &(form, exponent) in &self.powers {
            product = match signs[form] {
                Equal if exponent < 0 => return None,
                Equal => Equal,
                Less if exponent % 2 != 0 => product.reverse(),
                Less | Greater => product,
            };
        }
        Some(self.comparison.holds(product))
    }
}

fn program(n: usize, forms: &[Form], tests: &[Test]) -> String {
    let mut text = format!("param x[{n}]\n");
    for (index, form) in forms.iter().enumerate() {
        let terms: String =
            form[1..].iter().zip(0..).map(|(factor, i)| format!(" + ({factor}) * x[{i}]")).collect();
        text += &format!("let f{index} = {}{terms}\n", form[0]);
    }
    text += "let odd = false\n";
    for Test { powers, comparison } in tests {
        let factors: Vec<String> =
            powers.iter().map(|(form, exponent)| format!("f{form}^({exponent})")).collect();
        text += &format!("if {} {} 0 {{ odd = not odd }}\n", factors.join(" * "), comparison.symbol());
    }
    text + "return odd\n"
}

/// The terms in the point's coordinates, and the constant.
fn at(form: &Form, point: &[Rational]) -> Rational {
    &form[0] + form[1..].iter().zip(point).map(|(factor, x)| factor * x).sum::<Rational>()
}

/// A point in every face of the arrangement, of every dimension.
///
/// Over a face of the projected arrangement, the hyperplanes keep their order along the last axis. So it is
/// enough to take each of them there, and a point in each gap.
fn faces(forms: &[Form], n: usize) -> Vec<Vec<Rational>> {
    if n == 0 {
        return vec![Vec::new()];
    }
    let (slanted, upright): (Vec<&Form>, Vec<&Form>) = forms.iter().partition(|form| form[n] != 0);
    let heights: Vec<Form> =
        slanted.iter().map(|form| form[..n].iter().map(|x| -x / &form[n]).collect()).collect();
    let mut projected: Vec<Form> = upright.iter().map(|form| form[..n].to_vec()).collect();
    for (place, first) in heights.iter().enumerate() {
        projected.extend(
            heights[..place].iter().map(|second| first.iter().zip(second).map(|(a, b)| a - b).collect()),
        );
    }
    let above = |base: Vec<Rational>| {
        let roots: BTreeSet<Rational> = heights.iter().map(|height| at(height, &base)).collect();
        let gaps = roots.iter().zip(roots.iter().skip(1)).map(|(low, high)| (low + high) >> 1u8);
        let [first, last] = [roots.first(), roots.last()].map(|end| end.cloned().unwrap_or_default());
        let ends = [first - Rational::from(1), last + Rational::from(1)];
        let places = roots.iter().cloned().chain(gaps).chain(ends);
        places.map(|place| [&base[..], &[place]].concat()).collect::<Vec<_>>()
    };
    faces(&projected, n - 1).into_iter().flat_map(above).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_of_a_generic_arrangement_is_found() {
        // Four planes in general position have 15 cells, 28 facets, 18 edges and 4 vertices.
        let forms: Vec<Form> = (1..5i32).map(|t| (0..4).map(|power| t.pow(power).into()).collect()).collect();
        let signs = |point: &Vec<Rational>| forms.iter().map(|form| at(form, point).cmp(&0.into())).collect();
        assert_eq!(faces(&forms, 3).iter().map(signs).collect::<BTreeSet<Vec<_>>>().len(), 65);
    }
}
