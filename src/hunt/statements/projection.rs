//! Lemma 1, exactly and in floats.

use super::library::evaluate;
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::generate::{Palette, matrix};
use crate::numeric::{Matrix, Rational, to_float};
use crate::sketching::closed_form::Projection;
use crate::sketching::lra::{Budget, exact, project_exact, project_float};

const FORMS: [(Projection, &str); 2] =
    [(Projection::Subsets, "project_rows"), (Projection::Decell, "project_rows_decell")];

fn instance(case: &mut Case) -> Matrix<Rational> {
    let (rows, cols, palette) =
        (case.draw.between(1, 4), case.draw.between(1, 5), Palette::any(&mut case.draw));
    let z = matrix(&mut case.draw, palette, rows, cols);
    case.show_matrix("Z", &z);
    z
}

/// A symmetric idempotent matrix that fixes Z's rows and has Z's rank is the projector onto them.
pub fn both_forms(case: &mut Case) -> Verdict {
    let z = instance(case);
    let rank = exact::rank(&z, Budget::default())?;
    for (form, function) in FORMS {
        let found = project_exact(&z, form, Budget::default())?;
        let p = found.matrix;
        require!(p == p.transpose() && p.product(&p) == p, "{form:?} gives no orthogonal projector");
        require!(z.product(&p) == z, "{form:?} moves a row of Z");
        require!(p.trace() == rank && found.rank == rank, "{form:?} misses the rank, which is {rank}");
        let in_text = evaluate(&format!("{function}(Z)"), &[("Z", &z)], &[])?;
        require!(in_text == p.into(), "the library's `{function}` does not give the projector");
    }
    Ok(())
}

pub fn float_rank(case: &mut Case) -> Verdict {
    let z = instance(case);
    let rank = exact::rank(&z, Budget::default())?;
    let in_floats = project_float(&z.map(to_float), Projection::Subsets, Budget::default())?.rank;
    require!(in_floats == rank, "the rank is {rank}, and in floats it comes out as {in_floats}");
    Ok(())
}
