//! Draws decision trees whose true measures are known.
//!
//! Each test asks for the sign of one variable, so the points of {−1, 0, 1}ⁿ take every path. No paths
//! join and the assumptions come first, so the analyser has no reason to count too much.

use crate::gj::interp::Point;
use crate::hunt::draw::Draw;

/// Each has the sign of its variable. They differ in degree, and in their number of polynomials.
const TESTED: [&str; 5] = ["a", "x", "y^3", "z / (z^2 + 1)", "b"];

pub fn tree(draw: &mut Draw) -> String {
    let mut text = String::from("param x, y, z\ninput a, b\n");
    for _ in 0..draw.below(4) {
        text += &format!("assume {}\n", test(draw));
    }
    text + &subtree(draw, 0)
}

/// A group for each instance, with every sign of every parameter.
pub fn tree_points() -> Vec<Vec<Point>> {
    let point = |at: i32| [1, 3, 9, 27, 81].map(|place| (at / place % 3 - 1).into()).to_vec();
    (0..9).map(|instance| (0..27).map(|at| point(27 * instance + at)).collect()).collect()
}

fn test(draw: &mut Draw) -> String {
    let (tested, comparison) = (draw.pick(&TESTED), draw.pick(&["<", "<=", "==", "!=", ">=", ">"]));
    if draw.one_in(2) { format!("0 {comparison} {tested}") } else { format!("{tested} {comparison} 0") }
}

fn subtree(draw: &mut Draw, depth: usize) -> String {
    let (start, indent) = (draw.taken.len(), "    ".repeat(depth));
    let text = match draw.weighted(&[1, 2, 6 * usize::from(depth < 3)]) {
        0 => format!("{indent}return true\n"),
        1 => format!("{indent}return {}\n", test(draw)),
        _ => {
            // Only tests of inputs can lower the count per instance, so they come more often.
            let test = if draw.one_in(3) { format!("{} > 0", draw.pick(&["a", "b"])) } else { test(draw) };
            let [passing, failing] = [(); 2].map(|()| subtree(draw, depth + 1));
            format!("{indent}if {test} {{\n{passing}{indent}}} else {{\n{failing}{indent}}}\n")
        }
    };
    draw.end_part(start);
    text
}
