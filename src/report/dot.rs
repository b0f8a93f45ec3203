//! An analysis as a Graphviz drawing: the tests, and the paths between them as they fork and merge.

use super::printable::excerpt;
use crate::gj::analysis::{PathStep, Proof, Scalar};
use crate::gj::interp::SizedProgram;
use std::io::{Result, Write};

/// Graphviz refuses a quoted string of more than 16 KB.
const LONGEST_LABEL: usize = 1000;

/// In a quoted label, only these have a meaning of their own.
fn escaped(text: &str) -> String {
    excerpt(text, LONGEST_LABEL).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

pub fn write(out: &mut dyn Write, program: &SizedProgram, proof: &Proof) -> Result<()> {
    let (speller, graph) = (proof.speller(program), &proof.graph);
    writeln!(
        out,
        "digraph paths {{\n  label=\"{}\";\n  node [shape=box];",
        escaped(&program.program.source.name)
    )?;
    for (index, step) in proof.paths.iter().enumerate() {
        let look = match step {
            PathStep::Start => "label=start, shape=oval".to_string(),
            PathStep::Join { .. } => "shape=point".to_string(),
            PathStep::Split { .. } => "label=\"each value of an index\"".to_string(),
            PathStep::End { answers: true, .. } => "label=answer, shape=oval".to_string(),
            PathStep::End { answers: false, .. } => "label=excluded, shape=oval, style=dashed".to_string(),
            PathStep::Test { difference, comparison, counted, line, .. } => {
                let members = proof.sets.members(difference).unwrap_or_default();
                let degree = proof.steepest(members.iter().map(|&member| graph.product_of(member)));
                let tested = match *difference {
                    Scalar::Node(node) => {
                        match (graph.coefficient(node), speller.product(graph.product_of(node))) {
                            (coefficient, product) if *coefficient == 1u8 => product,
                            (coefficient, product) => format!("{coefficient} * ({product})"),
                        }
                    }
                    Scalar::Set(_) if members.is_empty() => "a function of the inputs".to_string(),
                    Scalar::Set(_) => format!("one of {} functions", members.len()),
                };
                let style = if *counted && degree != 0u8 { "solid" } else { "dashed" };
                let (tested, symbol) = (escaped(&tested), comparison.symbol());
                format!("label=\"line {line}, degree {degree}\\n{tested} {symbol} 0\", style={style}")
            }
        };
        writeln!(out, "  s{index} [{look}];")?;
        for edge in step.sources() {
            let is_test = matches!(proof.paths[edge.step as usize], PathStep::Test { .. });
            let label = if is_test { format!(" [label={}]", edge.outcome == 1) } else { String::new() };
            writeln!(out, "  s{} -> s{index}{label};", edge.step)?;
        }
    }
    writeln!(out, "}}")
}
