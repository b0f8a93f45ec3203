//! The chart of the guaranteed excess risk against the count of samples.

use super::chart::{Axis, BLUE, Chart, GREY, INK, Mark, PINK, Point, Scale, Series, log10};
use crate::gj::bounds::{Accuracy, Patterns};
use crate::numeric::{Natural, to_float};
use crate::report::digits::{rounded_up, unrounded, upper_bound};
use crate::sketching::algorithms::MethodBound;
use malachite::base::num::logic::traits::SignificantBits;
use maud::Markup;

const MOST_POINTS: u64 = 40;

pub struct Guarantee {
    pub label: String,
    pub patterns: Patterns,
    /// What no count of samples removes.
    pub proxy_error: f64,
}

impl Guarantee {
    pub fn new(label: impl Into<String>, patterns: Patterns) -> Self {
        Self { label: label.into(), patterns, proxy_error: 0.0 }
    }

    pub fn of_method(label: impl Into<String>, bound: &MethodBound) -> Self {
        let proxy_error = bound.sample_reasoning.proxy_error.as_ref().map_or(0.0, to_float);
        Self { label: label.into(), patterns: bound.sample_patterns.clone(), proxy_error }
    }

    fn risk(&self, samples: &Natural, accuracy: &Accuracy) -> f64 {
        self.patterns.excess_risk(samples, accuracy) + self.proxy_error
    }

    fn point(&self, samples: &Natural, accuracy: &Accuracy) -> Point {
        (log10(samples), self.risk(samples, accuracy).log10())
    }
}

/// One or two guarantees. On the first, `needed` is marked, and so is any count of samples `at_hand`.
pub fn figure(
    guarantees: &[Guarantee],
    accuracy: &Accuracy,
    needed: &Natural,
    at_hand: Option<usize>,
) -> Markup {
    let marked: Vec<Natural> = std::iter::once(needed.clone()).chain(at_hand.map(Natural::from)).collect();
    let bits = || marked.iter().map(SignificantBits::significant_bits);
    let first = bits()
        .fold(needed.significant_bits().saturating_sub(11), |first, bits| first.min(bits.saturating_sub(1)));
    let last = bits().max().unwrap_or(0) + 6;
    let step = (last - first).div_ceil(MOST_POINTS) as usize;
    let counts: Vec<Natural> =
        (first..last).step_by(step).chain([last]).map(|bits| Natural::from(1u8) << bits).collect();

    let vacuous = to_float(&accuracy.width()).log10();
    let ends = [counts.first(), counts.last()].into_iter().flatten().map(|count| (log10(count), vacuous));
    let mut series = vec![Series::new("says nothing above this line", GREY, Mark::Dashed, ends)];
    for (guarantee, colour) in guarantees.iter().zip([BLUE, PINK]) {
        let points = counts.iter().map(|count| guarantee.point(count, accuracy));
        series.push(Series::new(&guarantee.label, colour, Mark::Line, points));
    }
    for (count, (colour, what)) in marked.iter().zip([(BLUE, "samples"), (INK, "samples at hand")]) {
        let risk = rounded_up(guarantees[0].risk(count, accuracy));
        let label = format!("{} {what}: ≤ {risk}", upper_bound(count));
        series.push(Series::new(label, colour, Mark::Dots, [guarantees[0].point(count, accuracy)]));
    }
    let chart = Chart {
        title: "Excess risk against samples".into(),
        x: Axis::new("samples", Scale::Logarithmic),
        y: Axis::new("upper bound on the excess risk", Scale::Logarithmic),
        series,
        is_square: false,
        note: format!(
            "For the parameters that do best on the sample. At each count it fails with probability at most {}.",
            unrounded(&accuracy.delta)
        ),
    };
    chart.figure()
}
