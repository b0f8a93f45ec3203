//! Analyses a .gj program.

use super::error::{Error, Result};
use crate::certificate;
use crate::gj::analysis::{Summary, Verdict, prove};
use crate::gj::interp::{Limits, SizedProgram, with_deep_stack};
use crate::gj::lang::Source;
use crate::io::Input;
use crate::jobs::analyze::{Options, list};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Setting;
use crate::report::Report;
use std::fmt;

/// An algorithm in the .gj language. It is `gjcheck analyze` with the default seed and limits.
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
    name: String,
    text: String,
    settings: Vec<(String, Rational)>,
}

impl Program {
    /// `name` is what messages and the report call it. The text is not read until it is analysed.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), settings: Vec::new() }
    }

    /// Gives a `const` another value, a decimal or a fraction that is read exactly.
    ///
    /// # Errors
    ///
    /// If `value` is not a number.
    pub fn set(mut self, constant: &str, value: &str) -> Result<Self> {
        self.settings.push((constant.into(), parse_exact(value).map_err(Error::Input)?));
        Ok(self)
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
    /// let refusal = Program::new("root.gj", "param x\nreturn sqrt(x) >= 1").analyze().unwrap_err();
    /// assert!(refusal.to_string().contains("root.gj:2"));
    /// ```
    pub fn analyze(&self) -> Result<Bound> {
        self.compiled(|program| {
            let listed = list(
                program.clone(),
                &Options::new(Input::text(&self.name, self.text.clone())),
                &program.hooks,
            )?;
            Ok(Bound {
                claims_are_proved: listed
                    .analysis
                    .claims
                    .iter()
                    .all(|claim| claim.verdict == Verdict::Proved),
                report: listed.text(Setting::plain),
                summary: listed.analysis.summary,
            })
        })
    }

    /// The JSON certificate of the bound, for [`verify`](super::verify()) and `gjcheck verify`.
    ///
    /// # Errors
    ///
    /// As [`Self::analyze`], and [`Error::Limit`] if the checker could not verify it.
    pub fn certificate(&self) -> Result<String> {
        self.compiled(|program| {
            Ok(certificate::bound(program, &prove(program)?).checked_text(&program.hooks)?)
        })
    }

    fn compiled<T: Send>(&self, work: impl Fn(&SizedProgram) -> Result<T> + Sync) -> Result<T> {
        with_deep_stack(|| {
            work(&SizedProgram::new(Source::new(&self.name, &self.text), &self.settings, Limits::default())?)
        })
    }
}

/// What [`Program::analyze`] proved. It prints as the report of `gjcheck analyze`.
#[derive(Clone, Debug)]
pub struct Bound {
    summary: Summary,
    claims_are_proved: bool,
    report: String,
}

impl Bound {
    /// An upper bound on the pseudo-dimension, from the worst single instance: `per_instance.pdim_upper`.
    pub fn dimension(&self) -> u64 {
        // The limits on parameters and on the bits of a degree keep it far below 2^64.
        u64::try_from(&self.summary.pdim_upper()).unwrap_or(u64::MAX)
    }

    /// How many real numbers are learned.
    pub fn parameters(&self) -> u64 {
        self.summary.parameters
    }

    /// An upper bound on the degree of a predicate in the parameters, in decimal, since it can be huge.
    pub fn predicate_degree(&self) -> String {
        self.summary.predicate_degree.upper.0.to_string()
    }

    /// An upper bound on the number of distinct predicates, over all paths and instances.
    pub fn predicates(&self) -> u64 {
        u64::try_from(&self.summary.predicates.upper.0).unwrap_or(u64::MAX)
    }

    /// Whether the upper bounds meet every `claim` in the program.
    pub fn claims_are_proved(&self) -> bool {
        self.claims_are_proved
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.report)
    }
}
