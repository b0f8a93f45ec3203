//! What an algorithm's report concludes, in every format.

use super::for_each_sketch;
use crate::gj::bounds::{Accuracy, Samples};
use crate::numeric::{Natural, Rational};
use crate::report::digits::{rounded_up, unrounded, upper_bound};
use crate::report::finding::{Finding, Sentence, Standing, math, sentence};
use crate::report::latex::numbers;
use crate::sketching::algorithms::family::Family;
use crate::sketching::algorithms::{Algorithm, Bounds, LossBounds, MethodBound, Positions};

/// The best upper bound, the sample count and the lower bound; then the analyser's own bound, if that is another;
/// and then those for the returned matrix.
pub fn findings(bounds: &Bounds) -> Vec<Finding> {
    let each = for_each_sketch(bounds);
    let for_samples: Vec<_> = bounds.sides().map(LossBounds::best_for_samples).collect();
    let best: Vec<_> = bounds.sides().map(LossBounds::best).collect();
    let mut findings =
        vec![dimension(bounds, &best, each), samples(bounds, &for_samples, &bounds.samples(), each)];
    findings.extend(bounds.lower.map(|family| lower(bounds, &family)));
    let analysed: Option<Vec<_>> = bounds.sides().map(LossBounds::best_analysed).collect();
    if let Some(analysed) = analysed.filter(|_| standing(best) != Standing::Proved) {
        findings.push(dimension(bounds, &analysed, &format!("{each}, by the analyser alone")));
    }
    if let Some(returned) = &bounds.returned {
        let (whose, for_samples) = (", for the returned matrix", returned.best_for_samples());
        findings.push(dimension(bounds, &[returned.best()], whose));
        findings.push(samples(bounds, &[for_samples], &for_samples.samples, whose));
    }
    findings
}

/// A finding is only as firm as the least firm of the bounds behind it.
pub fn standing<'b>(bounds: impl IntoIterator<Item = &'b MethodBound>) -> Standing {
    if bounds.into_iter().any(MethodBound::is_closed_form) { Standing::ClosedForm } else { Standing::Proved }
}

fn number(text: &str) -> Sentence {
    math(text, numbers::math(text))
}

fn at_most(count: &Natural) -> Sentence {
    sentence![math("≤ ", r"{} \le {}"), number(&upper_bound(count))]
}

fn scale(relation: &str, eps: &Rational) -> Sentence {
    math(
        format!("ε {relation} {}", unrounded(eps)),
        format!(r"\varepsilon {relation} {}", numbers::exact(eps)),
    )
}

/// The bound that covers all of `methods`. One that comes from a proxy holds from the given ε on.
fn dimension(bounds: &Bounds, methods: &[&MethodBound], whose: &str) -> Finding {
    let upper = methods.iter().map(|bound| bound.pdim_upper.clone()).max().unwrap_or_default();
    let statement = if methods.iter().any(|bound| bound.reasoning.proxy_error.is_some()) {
        sentence![
            "Fat-shattering dimension ",
            at_most(&upper),
            ", at ",
            scale("=", &bounds.accuracy().eps),
            whose
        ]
    } else {
        let every = math("ε", r"\varepsilon");
        sentence![
            "Pseudo-dimension, and fat-shattering dimension ",
            at_most(&upper),
            ", at every ",
            every,
            whose
        ]
    };
    Finding::new(standing(methods.iter().copied()), statement)
        .under(positions(bounds, methods.iter().copied()))
}

fn samples(bounds: &Bounds, methods: &[&MethodBound], samples: &Samples, whose: &str) -> Finding {
    let count = samples.given.map_or_else(|| samples.count.clone(), Natural::from);
    let delta = &samples.delta;
    let statement = sentence![
        number(&upper_bound(&count)),
        " samples give an excess risk of at most ",
        number(&rounded_up(samples.excess_risk)),
        ", with probability ",
        math(format!("1 − {}", unrounded(delta)), format!("1 - {}", numbers::exact(delta))),
        whose,
    ];
    let drawn = "the samples are independent, and the weights are those with the least mean loss on them";
    let hypotheses = positions(bounds, methods.iter().copied()).into_iter().chain([drawn.into()]);
    Finding::new(standing(methods.iter().copied()), statement).under(hypotheses.chain(clipping(bounds)))
}

/// This run does not verify the family, so it stands as a closed form.
fn lower(bounds: &Bounds, family: &Family) -> Finding {
    let whose = bounds.other_side.as_ref().map(|_| format!(", for {}", family.program.side.sketch_name()));
    let statement = sentence![
        "Fat-shattering dimension ",
        math(format!("≥ {}", family.count), format!(r"{{}} \ge {}", family.count)),
        ", at every ",
        scale("<", &family.margin()),
        whose.unwrap_or_default(),
    ];
    let algorithm = bounds.problem.algorithm();
    let hypothesis = (algorithm != Algorithm::Butterfly).then(|| placed(algorithm, Positions::Cyclic));
    Finding::new(Standing::ClosedForm, statement).under(hypothesis)
}

/// Where the weights must lie for all of `methods` to hold.
pub fn positions<'b>(
    bounds: &Bounds,
    methods: impl IntoIterator<Item = &'b MethodBound>,
) -> Option<Sentence> {
    let narrowest = methods.into_iter().filter_map(MethodBound::positions).max();
    narrowest.map(|positions| placed(bounds.problem.algorithm(), positions))
}

fn placed(algorithm: Algorithm, positions: Positions) -> Sentence {
    let letter = |name: &str| math(name, name);
    match positions {
        Positions::Any => "the weights have any positions, fixed beforehand".into(),
        Positions::NoEmptyRow => {
            "the weights have positions, fixed beforehand, that leave no row of a sketch empty".into()
        }
        Positions::Cyclic => {
            let start = match algorithm {
                Algorithm::Amg => sentence![
                    "row ",
                    letter("i"),
                    " has them from column ",
                    math("⌊im/n⌋", r"\lfloor im/n \rfloor")
                ],
                _ => sentence!["column ", letter("j"), " has them from row ", letter("j")],
            };
            sentence!["the weights have cyclic positions: ", start, " on, modulo ", letter("m")]
        }
    }
}

/// Stated where the loss itself may leave the range.
pub(super) fn clipping(bounds: &Bounds) -> Option<Sentence> {
    let Accuracy { low, high, .. } = bounds.accuracy();
    let range =
        math(format!("[{low}, {high}]"), format!("[{}, {}]", numbers::exact(low), numbers::exact(high)));
    let may_leave = !bounds.problem.algorithm().has_scw_loss() || *low > 0 || *high < 1;
    may_leave.then(|| sentence!["the loss is clipped to ", range])
}
