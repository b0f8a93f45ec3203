//! Fills a job's options from keywords that are named as its flags.

use super::Answer;
use super::given::{FromGiven, Given};
use crate::gj::bounds::Accuracy;
use crate::io::{Input, check_distinct, write_whole};
use crate::jobs::program::GivenLimits;
use crate::jobs::sizes::SizeOptions;
use crate::refusal::{Place, Refusal, Result, Setting, setting};
use crate::report::Report;
use std::path::{Path, PathBuf};

/// An option as a keyword: `mode="exact"`.
pub fn keyword(option: Setting) -> String {
    match option {
        Setting { name: "json", .. } => "`to_dict()`".into(),
        Setting { name, value: Some(value) } => format!("`{name}={value:?}`"),
        Setting { name, value: None } => format!("`{name}`"),
    }
}

/// Sets each of these fields from the keyword of its name, if that is given.
macro_rules! fill {
    ($keywords:ident, $options:expr => $($field:ident),+) => {
        $($keywords.set(stringify!($field), &mut $options.$field)?;)+
    };
}
pub(super) use fill;

pub struct Keywords {
    unread: Vec<(String, Given)>,
    known: Vec<&'static str>,
    page: Option<PathBuf>,
    is_latex: bool,
}

impl Keywords {
    pub fn new(given: Vec<(String, Given)>) -> Self {
        Self { unread: given, known: Vec::new(), page: None, is_latex: false }
    }

    pub(super) fn optional<T: FromGiven>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let given =
            self.unread.iter().position(|(given, _)| given == name).map(|at| self.unread.remove(at).1);
        given.map(T::from_given).transpose().map_err(|refusal| refusal.at(Place::Argument(setting(name))))
    }

    pub(super) fn required<T: FromGiven>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| Refusal::input("it must be given").at(Place::Argument(setting(name))))
    }

    pub(super) fn set<T: FromGiven>(&mut self, name: &'static str, option: &mut T) -> Result<()> {
        if let Some(given) = self.optional(name)? {
            *option = given;
        }
        Ok(())
    }

    pub(super) fn accuracy(&mut self) -> Result<Accuracy> {
        let usual = Accuracy::default();
        let mut spelt = |name, usual: String| self.optional(name).map(|given| given.unwrap_or(usual));
        let (eps, delta) = (spelt("eps", usual.eps.to_string())?, spelt("delta", usual.delta.to_string())?);
        let range = spelt("range", format!("{}..{}", usual.low, usual.high))?;
        let accuracy =
            Accuracy { samples: self.optional("samples")?, ..Accuracy::parse(&eps, &delta, &range)? };
        accuracy.validate().map(|()| accuracy)
    }

    pub(super) fn limits(&mut self) -> Result<GivenLimits> {
        let (keywords, mut limits) = (self, GivenLimits::default());
        fill!(keywords, limits => max_steps, max_entries, max_bits, max_depth, max_nodes, max_states);
        Ok(limits)
    }

    pub(super) fn sizes(&mut self) -> Result<SizeOptions> {
        let (keywords, mut sizes) = (self, SizeOptions::default());
        fill!(keywords, sizes => n, m, k, d, sparsity, q, pre, post, method, projection);
        Ok(sizes)
    }

    /// Takes `latex`.
    pub(super) fn latex(&mut self) -> Result<()> {
        self.optional("latex").map(|given| self.is_latex = given == Some(true))
    }

    /// Takes `html`, and refuses a page or another output that would replace a file of the run.
    pub(super) fn page<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = &'a Input>,
        outputs: &[Option<&Path>],
    ) -> Result<()> {
        self.page = self.optional("html")?;
        let outputs = [outputs, &[self.page.as_deref()]].concat();
        inputs
            .into_iter()
            .map(Input::path)
            .chain([None])
            .try_for_each(|input| check_distinct(input, &outputs))
    }

    /// Runs the job unless a keyword is left over, and writes its page if one was asked for.
    pub(super) fn run<R: Report + Send + 'static>(
        mut self,
        job: impl FnOnce() -> Result<R>,
    ) -> Result<Answer> {
        // Every command takes a seed, whether or not it draws anything.
        if !self.known.contains(&"seed") {
            self.optional::<u64>("seed")?;
        }
        if let Some((name, _)) = self.unread.first() {
            return Err(Refusal::input(format!(
                "there is no keyword `{name}`; there are {}",
                self.known.join(", ")
            )));
        }
        let answer = Answer::new(job()?, self.is_latex);
        if let Some(path) = &self.page
            && let Some(page) = answer.render("html")?
        {
            write_whole(path, |file| file.write_all(page.as_bytes()))?;
        }
        Ok(answer)
    }
}
