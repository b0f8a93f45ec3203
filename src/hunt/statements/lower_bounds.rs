//! The families of matrices that sketches shatter.

use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::generate::{Palette, entries, ratio};
use crate::numeric::{Matrix, Rational};
use crate::sketching::lra::exact::{loss_interval, loss_reaches};

fn indicator(holds: bool) -> Rational {
    u8::from(holds).into()
}

/// The loss is exactly `expected`, by the interval and by the spectral test.
fn has_loss(
    case: &mut Case,
    a: &Matrix<Rational>,
    s: &Matrix<Rational>,
    k: usize,
    expected: Rational,
) -> Verdict {
    case.show_matrix("A", a);
    case.show_matrix("S", s);
    case.show_count("k", k);
    let (low, high) = loss_interval(a, s, k)?;
    require!(low == expected && high == expected, "the loss is from {low} to {high}, not {expected}");
    let reaches = |r: Rational| loss_reaches(a, s, k, &r);
    require!(
        reaches(low)? && !reaches(high + (ratio(1, 1) >> 200u8))?,
        "the spectral test misses the loss {expected}"
    );
    Ok(())
}

/// A(i, t), which is the first k columns of the identity with e_t for column i, and S = [I, X] above zero rows.
struct Member {
    a: Matrix<Rational>,
    s: Matrix<Rational>,
    k: usize,
    /// (i, t).
    place: (usize, usize),
}

impl Member {
    fn drawn(case: &mut Case) -> Self {
        let draw = &mut case.draw;
        let k = draw.between(1, 4);
        let (n, d, m) = (k + draw.between(1, 3), k + draw.below(3), k + draw.below(2));
        let (i, t, palette) = (draw.below(k), draw.between(k, n - 1), Palette::any(draw));
        let x = entries(draw, palette, k, n - k);
        let a = Matrix::from_fn(n, d, |row, col| indicator(col < k && row == if col == i { t } else { col }));
        let entry = |row: usize, col: usize| {
            if row < k && col >= k { x[(row, col - k)].clone() } else { indicator(row < k && row == col) }
        };
        Self { a, s: Matrix::from_fn(m, n, entry), k, place: (i, t) }
    }
}

pub fn families(case: &mut Case) -> Verdict {
    if case.draw.one_in(2) {
        let Member { a, s, k, place } = Member::drawn(case);
        return has_loss(case, &a, &s, k, indicator(s[place] == 0) / Rational::from(k));
    }
    let draw = &mut case.draw;
    let (n, d) = (draw.between(1, 6), draw.between(1, 3));
    let (m, i, palette) = (draw.between(1, n.min(3)), draw.below(n), Palette::any(draw));
    let (k, mut s) = (draw.between(1, m.min(d)), entries(draw, palette, m, n));
    let kept_rows = draw.below(m + 1);
    (kept_rows..m).for_each(|row| s[(row, i)] = 0.into());
    let a = Matrix::from_fn(n, d, |row, col| indicator((row, col) == (i, 0)));
    has_loss(case, &a, &s, k, indicator((0..m).all(|row| s[(row, i)] == 0)))
}

pub fn margin_sqrt_k(case: &mut Case) -> Verdict {
    let Member { a, mut s, k, place } = Member::drawn(case);
    s[place] = 1.into();
    case.show_matrix("A", &a);
    case.show_matrix("S", &s);
    case.show_count("k", k);
    let (least, _) = loss_interval(&a, &s, k)?;
    s[place] = 0.into();
    let gap = loss_interval(&a, &s, k)?.1 - least;
    let ((i, t), reaches) = (place, &gap * &gap >= ratio(1, k as i64));
    require!(reaches, "setting S[{i}, {t}] to 0 raises the loss by {gap}, which is less than 1/√{k}");
    Ok(())
}
