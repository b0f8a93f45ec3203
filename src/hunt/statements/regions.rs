//! Statements behind the methods `eigenvalue-sum` and `inertia`, for one sketch and for multisketch's two.

use super::sketching::Instance;
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::generate::{Palette, matrix};
use crate::numeric::{Matrix, Rational};
use crate::sketching::algorithms::checks::Sketches;
use crate::sketching::closed_form::inertia_error;

fn like(case: &mut Case, name: &str, rows: usize, cols: usize) -> Matrix<Rational> {
    let palette = Palette::any(&mut case.draw);
    let drawn = matrix(&mut case.draw, palette, rows, cols);
    case.show_matrix(name, &drawn);
    drawn
}

/// The instance's sketch, perhaps with a right one, and a direction for both.
fn line(case: &mut Case, Instance { a, s, .. }: &Instance, is_two_sided: bool) -> [Sketches; 2] {
    let right = is_two_sided.then(|| like(case, "R", a.cols(), s.rows()));
    let left_step = like(case, "direction of S", s.rows(), s.cols());
    let right_step = is_two_sided.then(|| like(case, "direction of R", a.cols(), s.rows()));
    [Sketches { left: s.clone(), right }, Sketches { left: left_step, right: right_step }]
}

pub fn one_cut(case: &mut Case, is_two_sided: bool) -> Verdict {
    let instance = Instance::drawn(case, if is_two_sided { 3 } else { 4 });
    let [sketches, direction] = line(case, &instance, is_two_sided);
    require!(
        sketches.sum_cut_has_its_degree(&instance.a, instance.k, &direction),
        "along the direction, the cut is no polynomial of its closed form's degree"
    );
    Ok(())
}

pub fn inertia(case: &mut Case) -> Verdict {
    let (instance, is_two_sided) = (Instance::drawn(case, 3), case.draw.one_in(3));
    let [sketches, direction] = line(case, &instance, is_two_sided);
    let (Instance { a, k, .. }, levels) = (&instance, case.draw.between(2, 12));
    case.show_count("L", levels);
    let (level, levels) = (case.draw.between(1, levels - 1) as u64, levels as u64);
    require!(
        sketches.level_cut_holds(a, level, levels, &direction),
        "along the direction, cut {level} has too high a degree, or a sign that does not follow the eigenvalues"
    );
    let ((low, high), proxy) = (sketches.loss_interval(a, *k)?, sketches.inertia_proxy(a, *k, levels));
    let allowed = inertia_error(*k as u64, &levels.into());
    require!(
        sketches.inertia_is_close(a, *k, levels)?,
        "the proxy {proxy} is not within {allowed} above a loss from {low} to {high}"
    );
    case.compared((proxy - high).max(0.into()), allowed);
    Ok(())
}
