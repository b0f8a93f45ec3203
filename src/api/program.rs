//! Analyses a .gj program.

use super::Bound;
use super::error::{Error, Result};
use super::progress::Progress;
use crate::certificate;
use crate::gj::analysis::prove;
use crate::gj::bounds::Accuracy;
use crate::gj::interp::with_deep_stack;
use crate::hooks::Hooks;
use crate::io::Input;
use crate::jobs::analyze::{Analysed, Options, analyze};
use crate::numeric::parse_exact;

/// An algorithm in the .gj language. It is `gjcheck analyze`, for programs that are small enough to list.
///
/// ```
/// use gjcheck::{Program, verify};
///
/// let text = "const n = 2; param w[n]; input x[n]; claim degree <= 1; return dot(w, x) >= 0";
/// let program = Program::new("halfspace.gj", text).set("n", "3")?;
///
/// let bound = program.analyze()?;
/// assert_eq!((bound.parameters(), bound.predicates()), (3, 1));
/// assert_eq!(bound.predicate_degree(), "1");
/// assert!(bound.dimension() >= 3); // half-spaces shatter 3 points
/// assert!(bound.claims_are_proved());
/// assert!(bound.to_string().starts_with("halfspace.gj: pseudo-dimension"));
///
/// assert!(verify(&program.certificate()?, None)?.is_valid());
/// # Ok::<(), gjcheck::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    options: Options,
    progress: Progress,
}

/// A limit on the work of an analysis. Each is the flag `--max-…` of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Scalar operations and copied entries.
    Steps,
    /// Entries of one matrix.
    Entries,
    /// Bits of one exact number.
    Bits,
    /// Nesting of blocks, brackets and calls.
    Depth,
    /// Nodes of the analyser's graph.
    Nodes,
    /// States that the analyser keeps apart before it pools them.
    States,
}

impl Program {
    /// `name` is what messages and the report call it. The text is not read until it is analysed.
    pub fn new(name: &str, text: &str) -> Self {
        let options = Options { needs_listing: true, ..Options::new(Input::text(name, text.to_string())) };
        Self { options, progress: Progress::default() }
    }

    /// Gives a `const` another value, a decimal or a fraction that is read exactly.
    ///
    /// # Errors
    ///
    /// If `value` is not a number.
    pub fn set(mut self, constant: &str, value: &str) -> Result<Self> {
        self.options.program.settings.push((constant.into(), parse_exact(value).map_err(Error::Input)?));
        Ok(self)
    }

    /// What [`Bound::samples`] is to reach: an excess risk of `eps` with probability 1 − `delta`, for a loss
    /// in `range`. The defaults are `0.1`, `0.05` and `0..1`.
    ///
    /// ```
    /// # use gjcheck::Program;
    /// let program = Program::new("step.gj", "param w; input x; if w > x { return 5 }; return 100");
    /// let unit = program.analyze()?;
    /// let wide = program.accuracy("0.1", "0.05", "5..100")?.analyze()?;
    /// assert!(unit.warnings()[0].contains("`range`") && wide.warnings().is_empty());
    /// assert!(wide.samples().len() > unit.samples().len());
    /// # Ok::<(), gjcheck::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one is not a number, or is out of its range.
    pub fn accuracy(mut self, eps: &str, delta: &str, range: &str) -> Result<Self> {
        self.options.accuracy = Accuracy::parse(eps, delta, range)?;
        Ok(self)
    }

    /// Raises or lowers a limit. A value that is out of range is refused by the analysis.
    #[must_use]
    pub fn limit(mut self, limit: Limit, most: u64) -> Self {
        let limits = &mut self.options.program.limits;
        *match limit {
            Limit::Steps => &mut limits.max_steps,
            Limit::Entries => &mut limits.max_entries,
            Limit::Bits => &mut limits.max_bits,
            Limit::Depth => &mut limits.max_depth,
            Limit::Nodes => &mut limits.max_nodes,
            Limit::States => &mut limits.max_states,
        } = Some(most);
        self
    }

    /// Seeds the search for witnesses. No proved bound depends on it.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// `report` hears the name of each stage of the work as it begins.
    #[must_use]
    pub fn on_stage(mut self, report: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.progress.on_stage(report);
        self
    }

    /// The work ends with [`Error::Cancelled`] once `is_cancelled` says so. It is asked often, from any thread.
    ///
    /// ```
    /// # use gjcheck::{Error, Program};
    /// let program = Program::new("p.gj", "param w; return w > 0").cancel_when(|| true);
    /// assert_eq!(program.analyze().unwrap_err(), Error::Cancelled);
    /// ```
    #[must_use]
    pub fn cancel_when(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.progress.cancel_when(is_cancelled);
        self
    }

    /// Measures the program over all its paths.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a mistake in the program or an unknown constant, and [`Error::Limit`] if it
    /// is too large.
    ///
    /// ```
    /// # use gjcheck::Program;
    /// let refusal = Program::new("wave.gj", "param x\nreturn sin(x) >= 1").analyze().unwrap_err();
    /// assert!(refusal.to_string().contains("wave.gj:2"));
    /// ```
    pub fn analyze(&self) -> Result<Bound> {
        self.with_hooks(|hooks| match analyze(&self.options, hooks)? {
            Analysed::Listed(listed) => Ok(Bound::of(&listed)),
            Analysed::Unlisted(unlisted) => Err(Error::Limit(unlisted.obstacle.to_string())),
        })
    }

    /// The JSON certificate of the listed bound, for [`verify`](super::verify()) and `gjcheck verify`.
    ///
    /// # Errors
    ///
    /// As [`Self::analyze`], and [`Error::Limit`] if the checker could not verify it.
    pub fn certificate(&self) -> Result<String> {
        self.with_hooks(|hooks| {
            let program = self.options.program.load(hooks)?;
            Ok(certificate::bound_at(&program, &prove(&program)?, &self.options.accuracy)
                .checked_text(hooks)?)
        })
    }

    fn with_hooks<T: Send>(&self, work: impl Fn(&Hooks) -> Result<T> + Sync) -> Result<T> {
        with_deep_stack(|| work(&self.progress.hooks()))
    }
}
