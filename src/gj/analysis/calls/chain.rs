//! Formula C: each exponential, logarithm and root is an unknown with one equation.

use super::degrees::{Counted, Degrees};
use super::sketch::{PieceId, Powers, Sketch};
use super::{Costs, Formula};
use crate::gj::graph::Function;
use crate::gj::interp::Step;
use crate::numeric::Natural;
use malachite::base::num::basic::traits::{One, Zero};

/// `pieces` are those under `cuts` that may depend on a parameter. Every cut and guard costs the largest degree
/// of any of them, or of an equation. `None` if there is an eigenvalue, which is not smooth.
pub fn costs(sketch: &Sketch, cuts: &[Powers], pieces: &[PieceId]) -> Step<Option<(Formula, Costs)>> {
    let degrees = Degrees::new(sketch, pieces, Counted { parameter: 1, node: 1 })?;
    let (mut degree, mut guarded) =
        (cuts.iter().map(|cut| degrees.of(cut)).max().unwrap_or_default(), Vec::new());
    for &node in pieces {
        let Some((function, [argument, ..])) = sketch[node].as_node() else { continue };
        let (fraction, denominator) = (&argument.powers, argument.powers.below());
        let (above, below) = (degrees.of(&fraction.above()), degrees.of(&denominator));
        let (unknown, guard, signed) = match function {
            Function::Exp => (Natural::ONE, &below << 1u8, &denominator),
            Function::Log => (Natural::ONE, &above + &below, fraction),
            Function::Root(index) => (index.into(), (&above).max(&below) + &below, fraction),
            Function::Eigenvalue { .. } => return Ok(None),
        };
        degree = degree.max(above).max(below + unknown);
        if signed.pieces().any(|piece| sketch[piece].may_change_sign()) {
            degree = degree.max(guard);
            guarded.push(node);
        }
    }
    let (mut exponentials, mut roots) = (0, 0);
    for cut in cuts {
        let nodes = sketch.nodes_under(cut.pieces())?;
        let own_roots = nodes.iter().filter(|(_, function)| matches!(function, Function::Root(_))).count();
        (exponentials, roots) = (exponentials.max(nodes.len() - own_roots), roots.max(own_roots));
    }
    let costs = Costs {
        cuts: cuts.iter().map(|cut| if cut.is_empty() { Natural::ZERO } else { degree.clone() }).collect(),
        guards: guarded.into_iter().map(|node| (node, degree.clone())).collect(),
    };
    Ok(Some((Formula::C { exponentials, roots }, costs)))
}
