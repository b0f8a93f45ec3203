//! Why a path stopped.

use crate::gj::lang::program::Function;
use crate::gj::lang::{Diagnostic, Source, Span};
use crate::refusal::{Kind, Refusal};
use std::fmt::Display;

pub type Step<T> = Result<T, Box<Fault>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    DivisionByZero,
    BrokenAssumption,
    /// A mistake in the program, such as shapes that do not fit.
    Invalid(String),
    Limit(String),
    /// Only in an analysis: an index or a size has several possible values, each to be tried in turn.
    SeveralValues,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    /// The innermost place in the user's text.
    pub span: Option<Span>,
    pub help: Option<String>,
    /// The outermost library function that it happened in.
    within: Option<String>,
}

impl Fault {
    pub fn new(cause: Cause) -> Box<Self> {
        Box::new(Self { cause, span: None, help: None, within: None })
    }

    pub fn invalid(reason: impl Into<String>) -> Box<Self> {
        Self::new(Cause::Invalid(reason.into()))
    }

    #[cold]
    pub fn limit(what: &str, most: impl Display, flag: &str) -> Box<Self> {
        Self::new(Cause::Limit(format!("{what} is past the limit of {most}; {flag} raises it")))
    }

    pub fn no_result(function: &Function) -> Box<Self> {
        Self::invalid(format!("{} ends without a `return`", function.name)).at(function.span)
    }

    pub fn not_an_answer(result: &str) -> Box<Self> {
        Self::invalid(format!("the result must be a boolean or a scalar loss, not {result}"))
            .with_help("return a test, as in `return sumsq(v) >= r`")
    }

    pub fn with_help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    pub fn at(mut self: Box<Self>, span: Span) -> Box<Self> {
        self.span = self.span.or((!span.in_library).then_some(span));
        self
    }

    pub fn inside(mut self: Box<Self>, function: &str) -> Box<Self> {
        if self.span.is_none() {
            self.within = Some(function.to_string());
        }
        self
    }

    pub fn to_error(&self, source: &Source) -> Refusal {
        let reason = match &self.cause {
            Cause::DivisionByZero => "division by zero",
            Cause::BrokenAssumption => "the values break this assumption",
            Cause::SeveralValues => "this integer has several possible values",
            Cause::Invalid(reason) | Cause::Limit(reason) => reason,
        };
        source.error(&Diagnostic {
            span: self.span.unwrap_or(Span { line: 1, ..Span::default() }),
            reason: self
                .within
                .as_ref()
                .map_or(reason.to_string(), |function| format!("in {function}: {reason}"))
                .into(),
            help: self.help.clone().map(Into::into),
            kind: if matches!(self.cause, Cause::Limit(_)) {
                Kind::Limit { raised_by: None }
            } else {
                Kind::Input
            },
        })
    }
}
