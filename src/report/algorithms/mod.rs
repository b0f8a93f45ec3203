//! The bounds of one of the five algorithms, in words.

mod findings;
mod methods;
mod trials;

pub(super) use findings::{findings, positions, standing};
pub(super) use methods::{MethodTable, method_notes, method_tables, premises, sample_premises};
pub(super) use trials::{instance_kinds, lemma, tally, tried_at};

use super::table::table;
use super::{Report, finding, html, latex};
use crate::jobs::algorithm::{Bounded, loss};
use crate::refusal::{Spelling, setting};
use crate::sketching::algorithms::{Algorithm, Bounds, LossProgram, Side};

impl Report for Bounded {
    fn text(&self, spelling: Spelling) -> String {
        let bounds = &self.bounds;
        let warning = bounds.is_contradicted().then(|| contradiction(spelling) + "\n");
        let tables = method_tables(bounds).into_iter().map(|MethodTable { standing, heading, rows }| {
            format!(
                "{}: {heading}\n{}",
                if standing == finding::Standing::Proved { "PROVED" } else { "CLOSED FORM" },
                table(&rows, usize::MAX)
            )
        });
        let rest = [
            titled("NOTES", &method_notes(bounds, spelling)),
            titled("TAKEN AS GIVEN", &premises(bounds)),
            trials::text(&bounds.checks),
        ];
        let sections = warning.into_iter().chain([answer(bounds)]).chain(tables).chain(rest);
        sections.filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn page(&self, spelling: Spelling) -> Option<html::Page> {
        Some(html::algorithm(&self.bounds, spelling))
    }

    fn latex(&self) -> Option<String> {
        (!self.bounds.is_contradicted()).then(|| latex::algorithm(&self.bounds))
    }
}

pub(super) fn contradiction(spelling: Spelling) -> String {
    format!(
        "A CHECK FAILED, so none of these bounds can be trusted. {} has the instance.",
        spelling(setting("json"))
    )
}

pub fn title(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Scw => "SCW low-rank approximation with a learned sparse sketch",
        Algorithm::Butterfly => "SCW low-rank approximation with a learned butterfly sketch",
        Algorithm::Multisketch => "Low-rank approximation with two learned sketches",
        Algorithm::Fewshot => "Few-shot low-rank approximation",
        Algorithm::Amg => "Algebraic multigrid with a learned prolongation",
    }
}

pub(super) fn subtitle(bounds: &Bounds) -> String {
    format!("{}; parameters: {}", sizes_text(&bounds.problem.program(Side::Left)), bounds.parameters())
}

pub(super) fn sizes_text(program: &LossProgram) -> String {
    program.named_sizes().iter().map(|(name, size)| format!("{name} = {size}")).collect::<Vec<_>>().join(", ")
}

pub(super) fn loss_line(bounds: &Bounds) -> String {
    format!("The loss is {}.", loss(bounds.problem.algorithm()))
}

pub(super) fn for_each_sketch(bounds: &Bounds) -> &'static str {
    if bounds.other_side.is_some() { ", for each sketch" } else { "" }
}

fn answer(bounds: &Bounds) -> String {
    let stated = finding::text(&findings(bounds));
    let stated: Vec<&str> = stated.lines().collect();
    let heading = format!("{}\n{}\n", title(bounds.problem.algorithm()), subtitle(bounds));
    format!("{}\n{}\n", titled(&heading, &stated), loss_line(bounds))
}

fn titled(heading: &str, lines: &[impl AsRef<str>]) -> String {
    let lines: String = lines.iter().map(|line| format!("  {}\n", line.as_ref())).collect();
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}
