//! Formula C. Each exponential, logarithm and root is an unknown v with one equation.

use super::degrees::Degrees;
use super::sketch::{Powers, Shape, Sketch};
use super::{Costs, Counting};
use crate::bound::evidence::Function;
use crate::bound::ids::PieceId;
use crate::number::words;
use crate::{Checked, wrong};
use num_bigint::BigInt;
use std::collections::BTreeSet;

/// `pieces` are those under `cuts` that have parameters. Every cut and guard costs the largest degree of any of them,
/// or of an equation.
///
/// Rule: for the argument N/D, `exp` has the equation D v = N and the guard D². `log` has D eᵛ = N and N D. A k-th root
/// has D vᵏ = N + η D and (N + η D) D. A guard is left out if no factor of it may change its sign.
pub fn costs(sketch: &Sketch, cuts: &[Powers], pieces: &BTreeSet<PieceId>) -> Checked<Costs> {
    let degrees = Degrees::new(sketch, pieces, |_| true)?;
    let (mut degree, mut guarded) = (BigInt::ZERO, Vec::new());
    for &node in pieces {
        let Shape::Call(function, arguments) = &sketch[node].shape else { continue };
        let (fraction, denominator) = (&arguments[0].powers, arguments[0].powers.denominator());
        let (above, below) = (degrees.of(&fraction.clone().numerator())?, degrees.of(&denominator)?);
        let (power, guard, signed) = match *function {
            Function::Exp => (1, &below * 2u8, &denominator),
            Function::Log => (1, &above + &below, fraction),
            Function::Root(index) => (index, (&above).max(&below) + &below, fraction),
            Function::Eigenvalue(..) => return wrong("formula C does not apply: a cut holds an eigenvalue"),
        };
        degree = degree.max(above).max(below + power);
        if signed.atoms().any(|piece| sketch[piece].may_change_sign()) {
            degree = degree.max(guard);
            guarded.push(node);
        }
    }
    let (mut exponentials, mut roots) = (0, 0);
    for cut in cuts {
        let nodes = sketch.nodes_under(cut.atoms())?;
        let of_roots = nodes.iter().filter(|(_, function)| matches!(function, Function::Root(_))).count();
        (exponentials, roots) = (exponentials.max(nodes.len() - of_roots), roots.max(of_roots));
        degree = degree.max(degrees.of(cut)?);
    }
    sketch.meter.hold((cuts.len() + guarded.len()) as f64 * words(&degree))?;
    Ok(Costs {
        counting: Counting::Chain { exponentials, roots },
        cuts: cuts
            .iter()
            .map(|cut| if sketch.is_free(cut) { BigInt::ZERO } else { degree.clone() })
            .collect(),
        guards: guarded.into_iter().map(|node| (node, degree.clone())).collect(),
    })
}
