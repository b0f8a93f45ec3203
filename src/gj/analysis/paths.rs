//! The program unrolled: every path is a walk through these steps. The checker replays them.

use super::facts::Facts;
use super::sets::Scalar;
use crate::gj::graph::Reads;
use crate::gj::lang::Comparison;

/// One way out of a step: false or true from a test, a member's place from a split, and otherwise 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edge {
    pub step: u32,
    pub outcome: u32,
}

/// Steps come after those that lead to them. One inside an `assume` is not `counted`.
#[derive(Clone, Debug)]
pub enum PathStep {
    Start,
    Test {
        from: Edge,
        difference: Scalar,
        comparison: Comparison,
        counted: bool,
        line: u32,
    },
    /// Tries each member of a set of known integers in turn.
    Split {
        from: Edge,
        set: Scalar,
        counted: bool,
    },
    Join {
        from: Box<[Edge]>,
    },
    /// A path that breaks an assumption or divides by zero does not answer.
    End {
        from: Edge,
        answers: bool,
    },
}

impl PathStep {
    pub fn sources(&self) -> &[Edge] {
        match self {
            PathStep::Start => &[],
            PathStep::Join { from } => from,
            PathStep::Test { from, .. } | PathStep::Split { from, .. } | PathStep::End { from, .. } => {
                std::slice::from_ref(from)
            }
        }
    }
}

/// Where some paths have got to, and what they all know.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub edge: Edge,
    pub facts: Facts,
    /// Operations and tests on the longest of them.
    pub length: u64,
    /// What their tests read.
    pub tested: Reads,
}

pub struct Paths(pub Vec<PathStep>);

impl Paths {
    /// Appends `step`, and returns its first way out.
    pub fn push(&mut self, step: PathStep) -> Edge {
        self.0.push(step);
        Edge { step: self.0.len() as u32 - 1, outcome: 0 }
    }

    /// One path that stands for all of `paths`, if there are any.
    pub fn join(&mut self, mut paths: Vec<Path>) -> Option<Path> {
        if paths.len() < 2 {
            return paths.pop();
        }
        let edge = self.push(PathStep::Join { from: paths.iter().map(|path| path.edge).collect() });
        paths.into_iter().reduce(|a, b| Path {
            edge,
            facts: a.facts.joined(&b.facts),
            length: a.length.max(b.length),
            tested: a.tested | b.tested,
        })
    }
}
