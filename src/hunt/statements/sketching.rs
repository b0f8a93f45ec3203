//! Statements on SCW's loss.
//!
//! The loss is irrational in general. It is held between two exact numbers, and a statement is violated
//! only if it fails for every value between them.

use super::library::evaluate;
use crate::gj::interp::Value;
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::draw::Draw;
use crate::hunt::generate::{Palette, matrix, non_zero_matrix, nudged, ratio, reflection, singular_values};
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::lra::exact::{loss_interval, loss_reaches, proxy_loss};
use crate::sketching::power::proxy_error;

pub struct Instance {
    pub a: Matrix<Rational>,
    pub s: Matrix<Rational>,
    pub k: usize,
    /// The loss, where the way the instance was built tells it.
    loss: Option<Rational>,
}

impl Instance {
    pub fn drawn(case: &mut Case, most_rows: usize) -> Self {
        let draw = &mut case.draw;
        let (n, d) = (draw.between(1, 4).max(draw.between(1, 5)), draw.between(1, 4).max(draw.between(1, 4)));
        let m = draw.between(1, n.min(most_rows)).max(draw.between(1, n.min(most_rows)));
        // At the full rank nothing is truncated, so lower ones come more often.
        let k = draw.between(1, m.min(d)).min(draw.between(1, m.min(d)));
        let instance = if draw.one_in(3) { Self::of_known_loss(draw, [n, d, m, k]) } else { None };
        let instance = instance.unwrap_or_else(|| {
            let (a, palette) = (non_zero_matrix(draw, n, d), Palette::any(draw));
            Self { a, s: matrix(draw, palette, m, n), k, loss: None }
        });
        case.show_matrix("A", &instance.a);
        case.show_matrix("S", &instance.s);
        case.show_count("k", k);
        instance
    }

    /// A = UΣV, and S is some rows of Uᵀ, mixed. B then keeps just those singular values.
    fn of_known_loss(draw: &mut Draw, [n, d, m, k]: [usize; 4]) -> Option<Self> {
        let palette = Palette::any(draw);
        let (sigma, u) = (singular_values(draw, palette, n, d), reflection(draw, n));
        let first = draw.below(n);
        let mut rows: Vec<usize> = (0..m).map(|i| (first + i) % n).collect();
        rows[m - 1] = draw.pick(&[rows[m - 1], rows[m - 1], first]);
        let (a, s) = (
            u.product(&sigma).product(&reflection(draw, d)),
            reflection(draw, m).product(&u.select_rows(&rows)),
        );
        let mut kept: Vec<Rational> =
            (0..n).filter(|i| rows.contains(i)).map(|i| sigma.select_rows(&[i]).sumsq()).collect();
        kept.sort();
        let total = Some(sigma.sumsq()).filter(|total| *total != 0)?;
        Some(Self { a, s, k, loss: Some(ratio(1, 1) - kept.iter().rev().take(k).sum::<Rational>() / total) })
    }

    fn interval(&self) -> Result<(Rational, Rational)> {
        loss_interval(&self.a, &self.s, self.k)
    }

    fn answer_of(&self, expression: &str, r: &Rational) -> Result<Value<Rational>> {
        evaluate(expression, &[("A", &self.a), ("S", &self.s)], &[("r", r)])
    }
}

pub fn power_method(case: &mut Case) -> Verdict {
    let instance = Instance::drawn(case, 3);
    let (Instance { a, s, k, .. }, q, is_decell) = (&instance, case.draw.below(3), case.draw.one_in(2));
    case.show_count("q", q);
    let (proxy, allowed) =
        (proxy_loss(a, s, *k, q as u64)?, proxy_error(a.cols() as u64, *k as u64, q as u64));
    let (low, high) = instance.interval()?;
    require!(low <= proxy, "the proxy loss {proxy} is below the loss");
    require!(
        loss_reaches(a, s, *k, &(&proxy - &allowed))?,
        "the proxy loss {proxy} exceeds the loss by more than {allowed}"
    );
    case.compared((&proxy - high).max(0.into()), allowed);

    let r = nudged(&mut case.draw, &proxy);
    case.show_number("r", &r);
    let answer = instance.answer_of(&format!("proxy_loss_reaches(A, S, {k}, {q}, r, {is_decell})"), &r)?;
    require!(
        answer == Value::Boolean(proxy >= r),
        "the library's text misjudges the proxy loss {proxy} against r"
    );
    Ok(())
}

pub fn spectral(case: &mut Case) -> Verdict {
    let instance = Instance::drawn(case, 4);
    let Instance { a, s, k, loss } = &instance;
    let (mut low, mut high) = instance.interval()?;
    if let Some(loss) = loss {
        require!(
            low <= *loss && *loss <= high,
            "the loss is {loss}, outside the interval from {low} to {high}"
        );
        (low, high) = (loss.clone(), loss.clone());
    }
    let tenths = ratio(case.draw.signed(12), 10);
    let near = case.draw.pick(&[&low, &high, &tenths]);
    let r = nudged(&mut case.draw, near);
    case.show_number("r", &r);
    let answer = loss_reaches(a, s, *k, &r)?;
    require!(
        if answer { r <= high } else { r > low },
        "the test answers {answer} for a loss from {low} to {high}"
    );
    let in_text = instance.answer_of(&format!("loss_reaches(A, S, {k}, r)"), &r)?;
    require!(in_text == Value::Boolean(answer), "the library's text does not answer {answer}");
    Ok(())
}

pub fn safeguard(case: &mut Case) -> Verdict {
    let instance = Instance::drawn(case, 3);
    let (rows, palette) = (case.draw.between(1, 2), Palette::any(&mut case.draw));
    let more = matrix(&mut case.draw, palette, rows, instance.s.cols());
    case.show_matrix("more rows", &more);
    let (before, after) =
        (instance.interval()?, loss_interval(&instance.a, &instance.s.stack(&more), instance.k)?);
    require!(after.0 <= before.1, "the loss rises from at most {} to at least {}", before.1, after.0);
    case.compared(after.0, before.0);
    Ok(())
}
