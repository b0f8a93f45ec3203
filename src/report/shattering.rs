//! A shattered set, as JSON and as text.

use super::values::{role_json, role_text};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Role;
use crate::gj::shatter::{LARGEST_SET, Searched};
use crate::io::json::exact;
use crate::numeric::Rational;
use crate::sketching::closed_form::Sizes;
use crate::sketching::family::{Construction, Family, Verification};
use serde_json::{Value, json};

/// More points than this are left to `--json`.
const POINTS_SHOWN: usize = 8;

/// One of SCW's families.
pub struct Constructed {
    pub sizes: Sizes,
    pub eps: Rational,
    pub family: Option<Family>,
    pub verification: Verification,
    pub wanted: Option<u64>,
}

impl Constructed {
    pub fn shattered(&self) -> u64 {
        self.family.filter(|_| self.verification.violations == 0).map_or(0, |family| family.count)
    }

    pub fn json(&self) -> Value {
        let name = |family: Family| {
            if family.construction == Construction::RankOne { "rank-one" } else { "exchange" }
        };
        json!({
            "shattered": self.shattered(),
            "margin": exact(&self.family.map(|family| family.margin()).unwrap_or_default()),
            "eps": exact(&self.eps),
            "family": self.family.map(name),
            "losses": self.verification.losses,
            "violations": self.verification.violations,
        })
    }

    pub fn text(&self) -> String {
        let Verification { losses, violations, is_exhaustive } = self.verification;
        let (eps, Sizes { n, d, m, k, sparsity }) = (&self.eps, self.sizes);
        let Some(family) = self.family else {
            return format!(
                "Nothing is shattered at ε = {eps}: the loss lies in [0, 1], so ε must be below 1/2."
            );
        };
        if violations > 0 {
            return format!(
                "The family is NOT shattered: {violations} of {losses} exact losses are not as constructed."
            );
        }
        let (count, margin) = (family.count, family.margin());
        let members = match family.construction {
            Construction::RankOne => "Matrix t is eₜe₁ᵀ. Its loss is 0 where column t of the sketch is non-zero, and 1 where it is zero.".into(),
            Construction::Exchange => format!(
                "Matrix (i, t) has the columns e₁, …, e_k with eᵢ replaced by eₜ, and the sketch is [I X] above zeros.\n\
                 Its loss is 0 where S[i, t] is non-zero, and 1/{k} where it is zero."
            ),
        };
        let covering = if is_exhaustive {
            format!(": each matrix under each of the 2^{count} patterns")
        } else {
            format!(
                ". They cover all 2^{count} patterns, as each matrix meets only one\ncolumn of the sketch that varies, and columns m apart are alike"
            )
        };
        let short = self
            .wanted
            .filter(|&wanted| wanted > count)
            .map(|wanted| format!("Neither family has the {wanted} members that --size asks for.\n"));
        format!(
            "SCW's fat-shattering dimension is at least {count} at ε = {eps}, and at every ε < {margin}.\n{}\n\
             n = {n}, d = {d}, m = {m}, k = {k}, sparsity = {sparsity}\n{members}\n\
             Verified by {losses} exact losses{covering}.\n",
            short.unwrap_or_default(),
        )
    }
}

/// What the search found for a program.
pub struct Found<'a> {
    pub program: &'a SizedProgram,
    pub searched: &'a Searched,
    /// If the analyser was quick to prove one.
    pub pdim_upper: Option<u64>,
    pub wanted: Option<u64>,
}

impl Found<'_> {
    fn threshold<'v>(&self, instance: &'v [Rational]) -> Option<&'v Rational> {
        instance.last().filter(|_| self.searched.set.has_thresholds)
    }

    pub fn json(&self) -> Value {
        let Searched { set, runs, was_defined } = self.searched;
        let objects = |role: Role, lists: &[Vec<Rational>]| {
            lists.iter().map(|list| role_json(self.program, role, list)).collect::<Value>()
        };
        let thresholds: Option<Value> =
            set.instances.iter().map(|instance| self.threshold(instance).map(exact)).collect();
        json!({
            "shattered": set.instances.len(),
            "pdim_upper": self.pdim_upper,
            "instances": objects(Role::Input, &set.instances),
            "thresholds": thresholds.filter(|_| set.has_thresholds),
            "points": objects(Role::Parameter, &set.points),
            "runs": runs,
            "some_run_finished": was_defined,
        })
    }

    pub fn text(&self) -> String {
        let (name, Searched { set, runs, was_defined }) = (&self.program.program.source.name, self.searched);
        if !was_defined {
            return format!(
                "{name}: none of {runs} runs met the assumptions and divided by no zero, so nothing is shattered.\n\
                 --effort lengthens the search."
            );
        }
        let size = set.instances.len() as u64;
        let dimension = if set.has_thresholds { "pseudo-dimension" } else { "VC dimension of the answers" };
        let upper = self.pdim_upper.map_or(String::new(), |upper| format!(" ≤ {upper}"));
        let mut text = format!("{name}: {size} ≤ {dimension}{upper}\n");
        text += &match self.wanted {
            Some(wanted) if self.pdim_upper.is_some_and(|upper| upper < wanted) => {
                format!("The upper bound rules out a set of --size {wanted}.\n")
            }
            _ if self.wanted == Some(size) || self.pdim_upper == Some(size) => String::new(),
            _ if size == LARGEST_SET => "The search stops at this size.\n".into(),
            _ => format!(
                "{runs} exact runs found no larger set, which does not rule one out; --effort lengthens the search.\n"
            ),
        };
        if size == 0 {
            return text;
        }
        text += "\nThe instances:\n";
        for instance in &set.instances {
            let threshold = self
                .threshold(instance)
                .map_or(String::new(), |threshold| format!("; is the loss ≥ {threshold}?"));
            text += &format!("  {}{threshold}\n", role_text(self.program, Role::Input, instance));
        }
        if set.points.len() > POINTS_SHOWN {
            return text
                + &format!(
                    "\nExact runs give all {} patterns of answers; --json has the parameters for each.\n",
                    set.points.len()
                );
        }
        text += "\nTheir answers, in exact runs:\n";
        for (pattern, point) in set.points.iter().enumerate() {
            let answers: String =
                (0..size).map(|bit| if pattern >> bit & 1 == 1 { "true  " } else { "false " }).collect();
            text += &format!("  {answers} at {}\n", role_text(self.program, Role::Parameter, point));
        }
        text
    }
}
