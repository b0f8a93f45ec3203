//! The forms that a result takes.

use super::keywords::keyword;
use crate::jobs::Status;
use crate::jobs::oavi::classify::Classification;
use crate::jobs::oavi::fit::FittedIdeals;
use crate::refusal::{Refusal, Result};
use crate::report::Report;
use std::any::Any;

/// A [`Report`] without its type.
pub trait Rendered: Any + Send {
    fn json(&self) -> Result<String>;
    fn outcome(&self) -> &'static str;
    fn report(&self) -> String;
    fn html(&self) -> Option<String>;
    fn document(&self) -> Option<String>;
}

impl<R: Report + Any + Send> Rendered for R {
    fn json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(|cause| Refusal::input(cause.to_string()))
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

/// `None` if the result has no such form.
pub fn render(result: &dyn Rendered, form: &str) -> Result<Option<String>> {
    let ideals = (result as &dyn Any).downcast_ref::<FittedIdeals>();
    let classifier =
        (result as &dyn Any).downcast_ref::<Classification>().and_then(|result| result.trained.as_ref());
    Ok(match form {
        "json" => Some(result.json()?),
        "status" => Some(result.outcome().into()),
        "text" => Some(result.report()),
        "html" => result.html(),
        "latex" => result.document(),
        "model" => {
            ideals.map(|ideals| ideals.model().text()).or_else(|| classifier.map(|model| model.text()))
        }
        "certificate" => ideals.map(FittedIdeals::certificate),
        _ => None,
    })
}
