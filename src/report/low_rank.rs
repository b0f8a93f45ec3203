//! The losses of a sketched approximation.

use super::Report;
use crate::jobs::lra::{Losses, LowRank, Proxy};
use crate::numeric::{Natural, Rational, to_float};
use crate::refusal::{Spelling, setting};
use malachite::base::num::arithmetic::traits::{Floor, Pow};

impl Report for LowRank {
    fn text(&self, spelling: Spelling) -> String {
        let ((n, d), k) = (self.shape, self.options.k);
        let mut lines = losses(&self.losses, self.options.q, spelling);
        let each: Vec<f64> = self.results.iter().map(|one| one.loss).collect();
        let (least, most) = (each.iter().copied().reduce(f64::min), each.iter().copied().reduce(f64::max));
        if let Some((least, most)) = least.zip(most) {
            lines.push(format!(
                "\nThese are means over {} matrices, whose losses run from {least:.6} to {most:.6}.",
                each.len()
            ));
        }
        let this = if each.is_empty() { "this" } else { "each" };
        lines.push(format!(
            "\nA loss is ‖A − X‖² / ‖A‖² in Frobenius norms, for {this} {n} × {d} matrix A and X of rank {k}."
        ));
        lines.push(format!("X comes from {}.", self.sketches(spelling)));
        lines.extend(self.options.out.as_ref().map(|path| match each.len() {
            0 => format!(
                "{} holds the factors of X = LRᵀ: L is its first {n} rows, and R its last {d}.",
                path.display()
            ),
            _ => format!(
                "{} holds the factors of each X = LRᵀ in turn: {n} rows of L, then {d} of R.",
                path.display()
            ),
        }));
        lines.join("\n")
    }
}

impl LowRank {
    fn sketches(&self, spelling: Spelling) -> String {
        let (m, n, options) = (self.sketch_rows, self.shape.0, &self.options);
        let left = match &options.sketch {
            Some(input) => format!("the {m} × {n} sketch in {input}"),
            None => {
                format!("a {m} × {n} CountSketch drawn with {} {}", spelling(setting("seed")), options.seed)
            }
        };
        left + &options
            .right_sketch
            .as_ref()
            .map_or(String::new(), |input| format!(", and the right sketch in {input}"))
    }
}

fn losses(losses: &Losses, q: Option<u64>, spelling: Spelling) -> Vec<String> {
    let Losses { loss, loss_interval, optimal_loss, proxy_loss } = losses;
    let mut lines = vec![format!("Loss          {loss:.12}")];
    match loss_interval {
        Some((low, high)) if low == high => lines.push(format!("  exactly     {}", fraction(low, spelling))),
        Some((low, high)) => lines
            .extend([format!("  at least    {}", decimal(low)), format!("  at most     {}", decimal(high))]),
        None => {}
    }
    lines.push(match optimal_loss {
        Some(optimal) => format!("Optimal loss  {optimal:.12}  (the sketch costs {:.3e})", loss - optimal),
        None => format!("Optimal loss  not computed at this size without {}", spelling(setting("optimal"))),
    });
    if let Some((proxy, q)) = proxy_loss.as_ref().zip(q) {
        lines.push(format!("Proxy loss    {:.12}  (after q = {q} power steps)", proxy.rounded()));
    }
    if let (Some(Proxy::Exact(exact)), Some((_, high))) = (proxy_loss, loss_interval) {
        lines.push(format!("  exactly     {}", fraction(exact, spelling)));
        lines.extend((exact > high).then(|| format!("  over loss   {:.3e}", to_float(&(exact - high)))));
    }
    lines
}

fn fraction(x: &Rational, spelling: Spelling) -> String {
    let spelt = x.to_string();
    if spelt.len() <= 80 {
        spelt
    } else {
        format!("a fraction of {} digits, which {} prints", spelt.len() - 1, spelling(setting("json")))
    }
}

/// All the digits of an interval's end, which is a decimal in [0, 1].
fn decimal(x: &Rational) -> String {
    const PLACES: usize = 60;
    let digits = Natural::try_from((x * Rational::from(10).pow(PLACES as u64)).floor())
        .unwrap_or_default()
        .to_string();
    let digits = format!("{digits:0>0$}", PLACES + 1);
    format!("{}.{}", &digits[..1], &digits[1..]).trim_end_matches('0').trim_end_matches('.').into()
}
