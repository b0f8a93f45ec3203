//! Why no bound was found, traced back to the variable and the loop at fault.

use super::degrees::{Degrees, Variant};
use super::functions::Question;
use super::graph::{LoopId, NodeId, Op, closure};
use super::measures::{Measures, Quantity};
use super::theorem::Quote;
use crate::gj::lang::Source;
use crate::refusal::{Message, Place, Refusal, message, setting};

pub enum Defeat {
    /// Something of a variable grows from pass to pass in a way that no rule bounds.
    Growth {
        of: &'static str,
        variable: Box<Quote>,
        repeat: Box<Quote>,
    },
    /// A value that serves as an integer has no range.
    Range(Quote),
    /// An eigenvalue is not smooth, so formula C cannot take it.
    NoFormula(Quote),
    TooLong,
}

impl Defeat {
    pub fn of_degree(question: &Question, measures: &Measures, degrees: &Degrees) -> Self {
        let graph = measures.graph;
        let is_unbounded = |&id: &NodeId| !degrees.of(&[id], Variant::BothSides).is_bounded();
        let sides = question.sides.iter().chain(&question.cone).copied().filter(is_unbounded);
        let unbounded = closure(sides, |id| graph[id].inflows().iter().copied().filter(is_unbounded));
        let Some(&first) = unbounded.iter().min() else { return Self::TooLong };
        let mut needed = Vec::new();
        for &id in &unbounded {
            match graph[id].op {
                Op::Power | Op::Powers => needed
                    .extend([Quantity::Above, Quantity::Below].map(|side| (graph[id].operands[1], side))),
                Op::Det | Op::Inverse => needed.push((graph[id].operands[0], Quantity::Rows)),
                Op::Carried(repeat) => needed.push((graph[repeat].pass, Quantity::Above)),
                _ => {}
            }
        }
        Self::of_measures(needed, measures).unwrap_or_else(|| match graph[first].op {
            Op::Carried(repeat) => Self::growth("degree", first, repeat, measures),
            _ => Self::TooLong,
        })
    }

    pub fn of_size(parameter: NodeId, measures: &Measures) -> Self {
        Self::of_measures(vec![(parameter, Quantity::Rows), (parameter, Quantity::Cols)], measures)
            .unwrap_or(Self::TooLong)
    }

    /// Tables of outcomes and passes always make a cut, so only a loop without a bound can be at fault.
    pub fn of_count(test: NodeId, measures: &Measures) -> Self {
        let graph = measures.graph;
        let loops = graph.nest(graph[test].site).into_iter().map(|id| graph[id].pass);
        let earlier = graph.ids().take(test.0).filter(|&id| matches!(graph[id].op, Op::Pass(_)));
        Self::of_measures(loops.chain(earlier).map(|pass| (pass, Quantity::Above)).collect(), measures)
            .unwrap_or(Self::TooLong)
    }

    /// Blames the earliest node on which the first unbounded one of `needed` rests.
    fn of_measures(needed: Vec<(NodeId, Quantity)>, measures: &Measures) -> Option<Self> {
        let is_unbounded = |&(id, quantity): &(NodeId, Quantity)| !measures.of(id, quantity).is_bounded();
        let causes = closure(needed.into_iter().find(is_unbounded), |key| {
            measures.needs(key).into_iter().filter(is_unbounded)
        });
        let (id, quantity) = causes.into_iter().min()?;
        Some(match (&measures.graph[id].op, quantity) {
            (&Op::Carried(repeat), Quantity::Rows | Quantity::Cols) => {
                Self::growth("shape", id, repeat, measures)
            }
            (&Op::Carried(repeat), _) => Self::growth("value", id, repeat, measures),
            _ => Self::Range(measures.graph.quote(id)),
        })
    }

    fn growth(of: &'static str, variable: NodeId, repeat: LoopId, measures: &Measures) -> Self {
        let graph = measures.graph;
        Self::Growth {
            of,
            variable: graph.quote(variable).into(),
            repeat: graph.quote(graph[repeat].pass).into(),
        }
    }

    pub fn refusal(self, source: &Source) -> Refusal {
        let (reason, line, advice) = match self {
            Self::Growth { of, variable, repeat } => (
                format!(
                    "the {of} of {} grows in a way that no rule bounds, in the loop over `{}`",
                    named(&variable),
                    repeat.text
                ),
                Some(repeat.line),
                "compute it from the loop's variable, or give the loop a bound that is a constant",
            ),
            Self::Range(value) => (
                format!(
                    "a loop's bound, a size or an exponent rests on {}, whose range is not known",
                    named(&value)
                ),
                Some(value.line),
                "keep known integers apart from parameters and inputs, and compute them with `+`, `-`, `*` and `//`",
            ),
            Self::NoFormula(eigenvalue) => return no_formula(&eigenvalue, source),
            Self::TooLong => ("a formula grows too long".into(), None, "write repeated text as a loop"),
        };
        let help: Message = message![advice, "; or fix sizes with ", setting("set"), ", or analyse one size"];
        let refusal = Refusal::limit(format!("no bound for all sizes was found: {reason}")).with_help(help);
        refusal.at(Place::File { name: source.name.clone(), line })
    }
}

fn no_formula(eigenvalue: &Quote, source: &Source) -> Refusal {
    let reason = format!(
        "no bound for all sizes was found: no formula covers the eigenvalue {} together with `exp`, `log` or a real power of a parameter",
        named(eigenvalue)
    );
    Refusal::limit(reason)
        .with_help("make each exponential or logarithm a parameter of its own, or compare without it")
        .at(Place::File { name: source.name.clone(), line: Some(eigenvalue.line) })
}

fn named(Quote { text, function, .. }: &Quote) -> String {
    function.as_ref().map_or_else(|| format!("`{text}`"), |function| format!("`{text}` in `{function}`"))
}
