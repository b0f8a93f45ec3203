//! A shattered set, in words.

use super::Report;
use super::algorithms::sizes_text;
use super::printable::printable;
use crate::gj::shatter::LARGEST_SET;
use crate::io::json::plain;
use crate::jobs::shatter::{Constructed, Found, Shattered};
use crate::refusal::{Spelling, setting};
use crate::sketching::algorithms::family::{Construction, Coverage, Family};
use crate::sketching::algorithms::{Algorithm, Side};
use serde_json::{Map, Value};

/// More points than this are left to the JSON.
const POINTS_SHOWN: usize = 8;

impl Report for Shattered {
    fn text(&self, spelling: Spelling) -> String {
        match self {
            Self::Constructed(constructed) => of_family(constructed, spelling),
            Self::Found(found) if found.some_run_finished => {
                headline(found, spelling) + &listing(found, spelling)
            }
            Self::Found(found) => format!(
                "{}: none of {} runs met the assumptions and had a result that was decided, so nothing is shattered.\n\
                 {} lengthens the search.",
                printable(&found.name),
                found.runs,
                spelling(setting("effort"))
            ),
        }
    }
}

fn of_family(constructed: &Constructed, spelling: Spelling) -> String {
    let Constructed { shattered, margin, eps, losses, violations, problem, .. } = constructed;
    let Some(family) = &constructed.family else {
        return format!(
            "No family of gjcheck's is shattered at these sizes and ε = {eps}. Each has a margin of at most 1/2."
        );
    };
    if *violations > 0 {
        return format!(
            "The family is NOT shattered: {violations} of {losses} exact losses are not as constructed."
        );
    }
    let subject = match problem.algorithm() {
        Algorithm::Scw => "SCW's".into(),
        Algorithm::Multisketch => {
            format!("For multisketch's sketch {}, the", family.program.side.sketch_name())
        }
        other => format!("For {other}, the"),
    };
    let short = constructed.wanted.filter(|wanted| wanted > shattered).map(|wanted| {
        format!("No family has the {wanted} members that {} asks for.\n", spelling(setting("size")))
    });
    let covering = match constructed.coverage {
        Coverage::Exhaustive => format!(": each instance under each of the 2^{shattered} patterns"),
        Coverage::ByColumns => format!(
            ". They cover all 2^{shattered} patterns, as each matrix meets only one\n\
             column of the sketch that varies, and columns m apart are alike"
        ),
        Coverage::ByAggregates => format!(
            ". They cover all 2^{shattered} patterns, as a loss depends only on its own\n\
             weight, and on how many others in its aggregate are 1"
        ),
    };
    format!(
        "{subject} fat-shattering dimension is at least {shattered} at ε = {eps}, and at every ε < {margin}.\n{}\n\
         {}\n{}\nVerified by {losses} exact losses{covering}.\n",
        short.unwrap_or_default(),
        sizes_text(&problem.program(Side::Left)),
        members(family),
    )
}

fn members(family: &Family) -> String {
    let (high, low) = (family.high_loss(), family.low_loss());
    let described = match family.construction {
        Construction::RankOne => {
            "Matrix t is eₜe₁ᵀ. Its loss is 0 where column t of the sketch is non-zero, and 1 where it is zero.".into()
        }
        Construction::Exchange => format!(
            "Matrix (i, t) has the columns e₁, …, e_k with eᵢ replaced by eₜ, and the sketch is [I X] above zeros.\n\
             Its loss is 0 where S[i, t] is non-zero, and {high} where it is zero."
        ),
        Construction::Basis => "Instance t has the singular vectors e₁, …, e_k with one replaced by eₜ, so that they meet k rows of\n\
             the sketch. Its loss is 0 where the weight of column t is 1, and 1 where that is 0."
            .into(),
        Construction::Rotation => format!(
            "System t has an error on point t and on the last point of its aggregate, which smoothing only negates.\n\
             Its loss is at most {low} where the weight of point t is 1, and 1 where that is 0."
        ),
    };
    let transposed = "\nFor R, these are the transposes of A and of the sketch.";
    described + if family.program.side == Side::Right { transposed } else { "" }
}

fn headline(found: &Found, spelling: Spelling) -> String {
    let &Found { shattered, pdim_upper, runs, wanted, .. } = found;
    let dimension =
        if found.thresholds.is_some() { "pseudo-dimension" } else { "VC dimension of the answers" };
    let upper = pdim_upper.map_or(String::new(), |upper| format!(" ≤ {upper}"));
    let remark = match wanted {
        Some(wanted) if pdim_upper.is_some_and(|upper| upper < wanted) => {
            format!("The upper bound rules out a set of {} {wanted}.\n", spelling(setting("size")))
        }
        _ if wanted == Some(shattered) || pdim_upper == Some(shattered) => String::new(),
        _ if shattered == LARGEST_SET => "The search stops at this size.\n".into(),
        _ => format!(
            "{runs} exact runs found no larger set, which does not rule one out; {} lengthens the search.\n",
            spelling(setting("effort"))
        ),
    };
    format!("{}: {shattered} ≤ {dimension}{upper}\n{remark}", printable(&found.name))
}

fn listing(found: &Found, spelling: Spelling) -> String {
    if found.shattered == 0 {
        return String::new();
    }
    let mut text = "\nThe instances:\n".to_string();
    for (place, instance) in found.instances.iter().enumerate() {
        let threshold =
            found.thresholds.as_ref().map(|thresholds| format!("; is the loss ≥ {}?", thresholds[place]));
        text += &format!("  {}{}\n", assignments(instance), threshold.unwrap_or_default());
    }
    if found.points.len() > POINTS_SHOWN {
        let (count, json) = (found.points.len(), spelling(setting("json")));
        return text
            + &format!(
                "\nExact runs give all {count} patterns of answers; {json} has the parameters for each.\n"
            );
    }
    text += "\nTheir answers, in exact runs:\n";
    for (pattern, point) in found.points.iter().enumerate() {
        let answers: String = (0..found.shattered)
            .map(|bit| if pattern >> bit & 1 == 1 { "true  " } else { "false " })
            .collect();
        text += &format!("  {answers} at {}\n", assignments(point));
    }
    text
}

/// Reads `x = 1, v = [2, 1/3]`.
fn assignments(values: &Map<String, Value>) -> String {
    values.iter().map(|(name, value)| format!("{name} = {}", plain(value))).collect::<Vec<_>>().join(", ")
}
