//! The forms that a result takes.

use super::keywords::keyword;
use crate::jobs::Status;
use crate::jobs::learn::{Learner, Learning};
use crate::jobs::oavi::classify::Classification;
use crate::jobs::oavi::fit::FittedIdeals;
use crate::numeric::Sparse;
use crate::refusal::{Refusal, Result};
use crate::report::Report;
use serde::Serialize;
use serde_json::{Value, json};
use std::any::Any;

/// A job's result, whatever its type.
pub struct Answer {
    result: Box<dyn Rendered>,
    /// As with `--latex`, the document takes the place of the report, and joins the JSON object.
    is_latex: bool,
}

/// A [`Report`] without its type.
trait Rendered: Any + Send {
    fn json(&self, latex: Option<String>) -> serde_json::Result<String>;
    fn outcome(&self) -> &'static str;
    fn report(&self) -> String;
    fn html(&self) -> Option<String>;
    fn document(&self) -> Option<String>;
}

impl<R: Report + Any + Send> Rendered for R {
    fn json(&self, latex: Option<String>) -> serde_json::Result<String> {
        let Some(document) = latex else { return serde_json::to_string(self) };
        let mut keys = serde_json::to_value(self)?;
        keys["latex"] = document.into();
        Ok(keys.to_string())
    }

    fn outcome(&self) -> &'static str {
        match self.status() {
            Status::Done => "done",
            Status::Refuted => "refuted",
            Status::Undecided => "undecided",
        }
    }

    fn report(&self) -> String {
        self.text(keyword)
    }

    fn html(&self) -> Option<String> {
        self.page(keyword).map(|page| page.finished("the Python package"))
    }

    fn document(&self) -> Option<String> {
        self.latex()
    }
}

impl Answer {
    pub(super) fn new(result: impl Report + Any + Send, is_latex: bool) -> Self {
        Self { result: Box::new(result), is_latex }
    }

    /// `None` if the result has no such form.
    pub fn render(&self, form: &str) -> Result<Option<String>> {
        let result = &*self.result;
        let latex = || self.is_latex.then(|| result.document()).flatten();
        Ok(match form {
            "json" => Some(result.json(latex()).map_err(|cause| Refusal::input(cause.to_string()))?),
            "status" => Some(result.outcome().into()),
            "text" => latex().or_else(|| Some(result.report())),
            "html" => result.html(),
            "latex" => result.document(),
            "model" => self.model(),
            "certificate" => self.of_type().map(FittedIdeals::certificate),
            "matrices" => self.of_type().map(learned_matrices),
            _ => None,
        })
    }

    fn of_type<R: Any>(&self) -> Option<&R> {
        (&*self.result as &dyn Any).downcast_ref()
    }

    fn model(&self) -> Option<String> {
        match self.of_type::<FittedIdeals>() {
            Some(ideals) => Some(ideals.model().text()),
            None => Some(self.of_type::<Classification>()?.trained.as_ref()?.text()),
        }
    }
}

/// What `learn` would write to `out`, by name.
fn learned_matrices(learning: &Learning) -> String {
    let keys: Value = match learning.options.algorithm {
        Learner::Amg => json!({ "prolongation": Entries::of(&learning.matrix) }),
        _ => json!({
            "sketch": Entries::of(&learning.matrix),
            "right_sketch": learning.right.as_ref().map(Entries::of),
        }),
    };
    keys.to_string()
}

#[derive(Serialize)]
struct Entries<'a> {
    shape: [usize; 2],
    entries: &'a [(usize, usize, f64)],
}

impl<'a> Entries<'a> {
    fn of(matrix: &'a Sparse<f64>) -> Self {
        Self { shape: [matrix.rows(), matrix.cols()], entries: matrix.entries() }
    }
}
