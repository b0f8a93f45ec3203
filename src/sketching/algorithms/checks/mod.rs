//! Tries the lemmas and the library's text exactly. This finds mistakes; it proves nothing.

mod direct;
mod instance;
mod regions;
mod statements;

pub use direct::{loss_bounds, surrogate};
pub use instance::{Instance, InstanceKind};
pub use regions::Sketches;
pub use statements::{projection_holds, proxy_is_close, text_agrees};

use super::{Algorithm, Argument, Cycles, LossProgram, Method, Side};
use crate::gj::interp::{Limits, SizedProgram};
use crate::hooks::Hooks;
use crate::numeric::{Matrix, Random, Rational, seeded};
use crate::refusal::Result;
use crate::sketching::closed_form::{Projection, Sizes};
use rand::RngExt;
use rayon::prelude::*;

/// A longer program, or a larger matrix, is tried at a smaller size.
const MOST_STEPS: u64 = 200_000;
const LARGEST_SIDE: u64 = 32;
/// Exact numbers grow with each power step or smoothing step.
const MOST_ITERATIONS: u64 = 16;
/// A cut is evaluated at as many points as its degree, which grows quickly with the rows.
const MOST_ROWS_OF_A_CUT: u64 = 4;
const MOST_LEVELS: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lemma {
    /// Lemma 1.
    Projection(Projection),
    /// Lemma 2.
    PowerMethod { q: u64 },
    /// The program against a direct implementation.
    Text,
    /// The degree of the one cut.
    SumCut { is_two_sided: bool },
    /// The proxy's error, and the degree and the sign of a cut.
    Inertia { levels: u64, is_two_sided: bool },
}

impl Lemma {
    /// Whether it is for the matrix that multisketch returns.
    pub fn is_two_sided(self) -> bool {
        matches!(self, Self::SumCut { is_two_sided: true } | Self::Inertia { is_two_sided: true, .. })
    }
}

#[derive(Clone, Debug)]
pub struct Check {
    pub lemma: Lemma,
    /// What it was tried on.
    pub program: LossProgram,
    /// Whether that is smaller than what the bound is for.
    pub is_smaller: bool,
    pub instances: u64,
    pub violations: Vec<Instance>,
}

impl Check {
    pub fn name(&self) -> &'static str {
        match (self.lemma, self.program.method) {
            (Lemma::Projection(Projection::Subsets), _) => "projection",
            (Lemma::Projection(Projection::Decell), _) => "projection-decell",
            (Lemma::PowerMethod { .. }, _) => "power-method",
            (Lemma::SumCut { is_two_sided: false }, _) => "eigenvalue-sum",
            (Lemma::SumCut { is_two_sided: true }, _) => "returned-eigenvalue-sum",
            (Lemma::Inertia { is_two_sided: false, .. }, _) => "inertia",
            (Lemma::Inertia { is_two_sided: true, .. }, _) => "returned-inertia",
            (Lemma::Text, Method::Spectral) => "spectral",
            (Lemma::Text, Method::Power { .. }) => "proxy-loss",
            (Lemma::Text, _) => self.program.algorithm.name(),
        }
    }
}

/// How much to try.
#[derive(Clone, Copy)]
pub struct Trials<'h> {
    pub instances: u64,
    pub seed: u64,
    pub hooks: &'h Hooks,
}

/// A program at a size that is quick to try, with its text compiled.
struct Subject {
    program: LossProgram,
    text: SizedProgram,
}

impl Subject {
    fn holds(&self, lemma: Lemma, instance: &Instance, random: &mut Random) -> Result<bool> {
        let (program, k) = (&self.program, self.program.sizes.k as usize);
        let (a, sketch) = (instance.sketched(program), || instance.sketch(program));
        match lemma {
            Lemma::Text => text_agrees(program, &self.text, instance),
            Lemma::Projection(form) => projection_holds(&sketch().product(&a), form),
            Lemma::PowerMethod { q } => proxy_is_close(&a, &sketch(), k, q),
            Lemma::SumCut { is_two_sided } => {
                let [sketches, direction] = self.line_from(sketch(), is_two_sided, random);
                Ok(sketches.sum_cut_has_its_degree(&a, k, &direction))
            }
            Lemma::Inertia { levels, is_two_sided } => {
                let [sketches, direction] = self.line_from(sketch(), is_two_sided, random);
                let cut_holds =
                    sketches.level_cut_holds(&a, random.random_range(1..levels), levels, &direction);
                Ok(cut_holds && sketches.inertia_is_close(&a, k, levels)?)
            }
        }
    }

    /// The sketch `left` with a random right one if that is needed, and a random direction for both.
    fn line_from(&self, left: Matrix<Rational>, is_two_sided: bool, random: &mut Random) -> [Sketches; 2] {
        let mut drawn = |side, kind| {
            let program = LossProgram { side, ..self.program };
            Instance::draw(&program, kind, random).sketch(&program)
        };
        let step = drawn(self.program.side, InstanceKind::Generic);
        [(left, InstanceKind::Sparse), (step, InstanceKind::Generic)].map(|(left, kind)| Sketches {
            left,
            right: is_two_sided.then(|| drawn(Side::Right, kind).transpose()),
        })
    }
}

/// Tries each lemma that this argument for `wanted` rests on, at its size if that is quick enough.
pub fn run(
    wanted: &LossProgram,
    argument: &Argument,
    is_two_sided: bool,
    trials: Trials,
) -> Result<Vec<Check>> {
    let lemmas = |program: &LossProgram| match (argument, program.method) {
        (Argument::EigenvalueSum, _) => vec![Lemma::SumCut { is_two_sided }],
        (Argument::Inertia { levels }, _) => {
            let levels = u64::try_from(levels).unwrap_or(u64::MAX).clamp(2, MOST_LEVELS);
            vec![Lemma::Inertia { levels, is_two_sided }]
        }
        (_, Method::Power { q, projection }) => {
            vec![Lemma::Projection(projection), Lemma::PowerMethod { q }, Lemma::Text]
        }
        _ => vec![Lemma::Text],
    };
    let program = affordable(wanted, argument);
    let subject = Subject { program, text: program.text(Limits::default(), trials.hooks)? };
    let check = |lemma: Lemma| {
        let violation = |index: u64| -> Result<Option<Instance>> {
            trials.hooks.check()?;
            let kind = InstanceKind::CYCLE[index as usize % InstanceKind::CYCLE.len()];
            let random = &mut seeded(trials.seed, index);
            let instance = Instance::draw(&program, kind, random);
            Ok((!subject.holds(lemma, &instance, random)?).then_some(instance))
        };
        let tried = (0..trials.instances).into_par_iter().filter_map(|index| violation(index).transpose());
        let violations = tried.collect::<Result<_>>()?;
        Ok(Check { lemma, program, is_smaller: program != *wanted, instances: trials.instances, violations })
    };
    lemmas(&program).into_iter().map(check).collect()
}

fn affordable(wanted: &LossProgram, argument: &Argument) -> LossProgram {
    let Sizes { n, d, m, k, sparsity } = wanted.sizes;
    let is_short = wanted.steps() <= MOST_STEPS
        && n.max(d) <= LARGEST_SIDE
        && (matches!(argument, Argument::Program(_)) || m <= MOST_ROWS_OF_A_CUT);
    let (rows, most_iterations) = if is_short { (m, MOST_ITERATIONS) } else { (m.min(4), 4) };
    let (n, d, k) = if is_short { (n, d, k) } else { (n.min(8), d.min(6), k.min(2)) };
    let d = if wanted.algorithm == Algorithm::Amg { n } else { d };
    let method = match wanted.method {
        Method::Power { q, projection } => Method::Power { q: q.min(most_iterations), projection },
        Method::Residual(Cycles { q, pre, post }) => {
            let (pre, post) = (pre.min(3), post.min(3));
            Method::Residual(Cycles { q: q.min(most_iterations / (pre + post).max(1)).max(1), pre, post })
        }
        other => other,
    };
    LossProgram { sizes: Sizes { n, d, m: rows, k, sparsity: sparsity.min(rows) }, method, ..*wanted }
}
