//! Changes of parameter.

use crate::language::syntax::Operator;
use crate::theorem::graph::{Graph, Id, ONE, Op};
use crate::theorem::names::Names;
use crate::theorem::sorts::{Sorts, spread};
use crate::{Checked, wrong};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    node: String,
    /// The new parameter is 1 over the node.
    reciprocal: bool,
}

/// Rule: what no input, test or pass decides is the same function of the parameters on every instance. So it, or its
/// reciprocal, may become a parameter: each old run is then a new one. Whatever is still in use is counted.
pub fn apply(graph: &mut Graph, changes: &[Change]) -> Checked<()> {
    let names = Names::of(graph);
    let nodes: Vec<Id> = changes.iter().map(|change| names.node(&change.node)).collect::<Checked<_>>()?;
    let sorts = Sorts::of(graph);
    let varying = spread(graph, Op::operands, |op| {
        matches!(
            op,
            Op::Input { .. } | Op::Test { .. } | Op::Pass(_) | Op::Carried { .. } | Op::Stop(_) | Op::Took(_)
        )
    });
    for (Change { node: name, reciprocal }, id) in changes.iter().zip(nodes) {
        require!(
            sorts.is_learned(id) && !varying.contains(&id),
            "{name:.40} is no expression in the parameters alone"
        );
        let Some((rows, cols)) = graph.exact_shape(id) else {
            return wrong(format!("the shape of {name:.40} is not known"));
        };
        if *reciprocal {
            require!((rows, cols) == (ONE, ONE), "{name:.40} is no scalar, and so has no reciprocal");
            let parameter = graph.add(id, Op::Parameter { rows, cols });
            multiply_instead(graph, id, parameter);
        } else {
            graph.set(id, Op::Parameter { rows, cols });
        }
    }
    Ok(())
}

fn multiply_instead(graph: &mut Graph, divisor: Id, reciprocal: Id) {
    for id in graph.ids() {
        if let Op::Binary(Operator::Divide, dividend, by) = graph[id].op
            && by == divisor
        {
            graph.set(id, Op::Binary(Operator::Multiply, dividend, reciprocal));
        }
    }
}
