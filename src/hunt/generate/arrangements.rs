//! Draws programs and instances that form nearly as many patterns as their measures allow.
//!
//! Random programs form so few that a bound which forgot the degree would still hold for them.

use crate::gj::interp::Point;
use crate::hunt::draw::Draw;
use crate::numeric::seeded;
use rand::seq::SliceRandom;

/// Each instance cuts one parameter's axis at its own roots, and its answer flips at each of them.
/// The points lie one in each cell of the cuts, in a group for each instance.
pub fn arrangement(draw: &mut Draw, instances: usize, seed: u64) -> (String, Vec<Vec<Point>>) {
    let axes = draw.pick(&[1, 1, 2]);
    let most_roots = if axes == 1 { 16 } else { 3 };
    let degree = draw.between(1, most_roots);
    let tests = draw.between(1, (most_roots / degree).min(8));
    let text = format!(
        "param x[{axes}]\n\
         input axis[{axes}], roots[{tests}, {degree}]\n\
         let odd = false\n\
         for i in 0..{tests} {{\n    \
             let product = 1\n    \
             for j in 0..{degree} {{ product = product * (dot(axis, x) - roots[i, j]) }}\n    \
             if product < 0 {{ odd = not odd }}\n\
         }}\n\
         return odd\n"
    );
    // Roots are odd and parameters are even.
    let (roots, cuts) = (tests * degree, tests * degree * instances.div_ceil(axes));
    let mut places: Vec<usize> = (0..cuts).map(|cut| 2 * cut + 1).collect();
    places.shuffle(&mut seeded(seed, 0));
    let point = |instance: usize, cell: usize| -> Point {
        let learned = [cell % (cuts + 1), cell / (cuts + 1)].map(|at| 2 * at).into_iter().take(axes);
        let axis = (0..axes).map(|axis| usize::from(axis == instance % axes));
        let own = places.iter().copied().skip(instance / axes * roots).take(roots);
        learned.chain(axis).chain(own).map(Into::into).collect()
    };
    let cells = (cuts + 1).pow(axes as u32);
    (text, (0..instances).map(|instance| (0..cells).map(|cell| point(instance, cell)).collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::interp::{Limits, SizedProgram, Value};
    use crate::gj::lang::Source;

    #[test]
    fn each_answer_flips_at_each_of_its_roots() {
        // One axis, and two tests of degree 3.
        let (text, groups) = arrangement(&mut Draw::replay(&[0, 2, 1]), 4, 0);
        let program = SizedProgram::new(Source::new("test", &text), &[], Limits::default()).unwrap();
        for group in groups {
            let answers: Vec<Value<_>> =
                group.iter().map(|point| program.run_exact(point).unwrap()).collect();
            assert_eq!(answers.len(), 25);
            assert_eq!(answers.windows(2).filter(|pair| pair[0] != pair[1]).count(), 6);
        }
    }
}
