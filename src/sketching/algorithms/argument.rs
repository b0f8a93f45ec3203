//! The ways to count an algorithm's patterns of answers.

use super::{Algorithm, LossProgram, Method};
use crate::numeric::{Natural, Rational};
use crate::sketching::closed_form::{self, ClosedForm, Layout};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The tests of one of the library's programs.
    Program(Method),
    /// One cut, for SCW's loss itself.
    EigenvalueSum,
    /// A cut for each level but the last, for a proxy of SCW's loss.
    Inertia { levels: Natural },
}

impl Argument {
    /// Its key under `methods`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Program(method) => method.name(),
            Self::EigenvalueSum => "eigenvalue-sum",
            Self::Inertia { .. } => "inertia",
        }
    }

    pub fn levels(&self) -> Option<&Natural> {
        if let Self::Inertia { levels } = self { Some(levels) } else { None }
    }
}

/// Where the weights of a sparse matrix may lie for a bound to hold, from the most freedom to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Positions {
    Any,
    NoEmptyRow,
    /// Those of the library's programs.
    Cyclic,
}

/// An argument, applied to one loss.
#[derive(Clone, Debug)]
pub struct Reasoning {
    pub argument: Argument,
    /// For an argument that has no program, the spectral test's.
    pub program: LossProgram,
    /// The loss is that of the matrix that multisketch returns, and not that of one sketch.
    pub is_of_returned: bool,
    /// If the cuts are those of a proxy: it is no less than the loss, and exceeds it by at most this.
    pub proxy_error: Option<Rational>,
}

impl Reasoning {
    /// The tests of a program that decides the loss itself.
    pub(super) fn of(program: LossProgram) -> Self {
        Self {
            argument: Argument::Program(program.method),
            program,
            is_of_returned: false,
            proxy_error: None,
        }
    }

    pub(super) fn by_one_cut(&self) -> Self {
        Self { argument: Argument::EigenvalueSum, proxy_error: None, ..*self }
    }

    /// `levels` is not 0.
    pub(super) fn by_inertia(&self, levels: Natural) -> Self {
        let proxy_error = Some(closed_form::inertia_error(self.program.sizes.k, &levels));
        Self { argument: Argument::Inertia { levels }, proxy_error, ..*self }
    }

    pub fn has_program(&self) -> bool {
        matches!(self.argument, Argument::Program(_))
    }

    pub fn closed_form(&self) -> ClosedForm {
        let sizes = self.program.sketch_sizes();
        let layout = match self.program.algorithm {
            Algorithm::Butterfly => Layout::Butterfly,
            _ if self.is_of_returned => Layout::TwoSided,
            _ => Layout::Sparse { filled_rows: sizes.m },
        };
        match &self.argument {
            Argument::Program(_) => self.program.closed_form(),
            Argument::EigenvalueSum => closed_form::eigenvalue_sum(&sizes, layout),
            Argument::Inertia { levels } => closed_form::inertia(&sizes, layout, levels),
        }
    }
}
