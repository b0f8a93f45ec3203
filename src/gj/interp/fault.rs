//! Why a path stopped.

use crate::gj::lang::program::Function;
use crate::gj::lang::{Diagnostic, Source, Span, library};
use crate::refusal::{Kind, Message, Refusal, Setting, message};
use std::fmt::Display;

pub type Step<T> = Result<T, Box<Fault>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    DivisionByZero,
    OutsideDomain(Domain),
    BrokenAssumption,
    /// An interval does not show a sign that is needed.
    Undecided,
    /// An irrational number is too far from 1, either way, for an interval to hold it.
    OutOfRange,
    /// A mistake in the program, such as shapes that do not fit.
    Invalid(String),
    Limit(Limit),
    /// The caller asked for it. It says nothing of the program, so nothing may go on as after a limit.
    Cancelled,
    /// Only in an analysis: an index or a size has several possible values, each to be tried in turn.
    SeveralValues,
}

impl Cause {
    /// Whether the program has no value at these parameters and inputs, though it may have one at others.
    pub fn is_undefined(&self) -> bool {
        matches!(self, Self::DivisionByZero | Self::OutsideDomain(_))
    }

    /// Whether intervals could not follow this one run, which says nothing of the program.
    pub fn is_unsettled(&self) -> bool {
        matches!(self, Self::Undecided | Self::OutOfRange)
    }
}

/// The function whose domain a value has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    Root,
    Log,
    Power,
}

impl Domain {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Root => "a root of a negative number",
            Self::Log => "the logarithm of a number that is not positive",
            Self::Power => "a real power of a number that is not positive",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limit {
    pub reason: Message,
    pub raised_by: Option<Setting>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    /// The innermost place in the user's text.
    pub span: Option<Span>,
    pub help: Option<Message>,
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
    pub fn limit(what: &str, most: impl Display, option: Setting) -> Box<Self> {
        let reason = message![format!("{what} is past the limit of {most}; "), option, " raises it"];
        Self::new(Cause::Limit(Limit { reason, raised_by: Some(option) }))
    }

    /// A limit that no option raises.
    #[cold]
    pub fn beyond(reason: impl Into<Message>) -> Box<Self> {
        Self::new(Cause::Limit(Limit { reason: reason.into(), raised_by: None }))
    }

    pub fn no_result(function: &Function) -> Box<Self> {
        Self::invalid(format!("{} ends without a `return`", function.name)).at(function.span)
    }

    pub fn not_an_answer(result: &str) -> Box<Self> {
        Self::invalid(format!("the result must be a boolean or a scalar loss, not {result}"))
            .with_help("return a test, as in `return sumsq(v) >= r`")
    }

    pub fn with_help(mut self: Box<Self>, help: impl Into<Message>) -> Box<Self> {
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
        let (kind, reason) = match &self.cause {
            Cause::DivisionByZero => (Kind::Input, "division by zero".into()),
            Cause::OutsideDomain(domain) => (Kind::Input, domain.reason().into()),
            Cause::BrokenAssumption => (Kind::Input, "the values break this assumption".into()),
            Cause::Undecided => {
                (Kind::Limit { raised_by: None }, "undecided: two numbers here cannot be told apart".into())
            }
            Cause::OutOfRange => (
                Kind::Limit { raised_by: None },
                "the exponent of a number here is past the limit of about ±10^14".into(),
            ),
            Cause::SeveralValues => (Kind::Input, "this integer has several possible values".into()),
            Cause::Invalid(reason) => (Kind::Input, reason.as_str().into()),
            Cause::Limit(Limit { reason, raised_by }) => {
                (Kind::Limit { raised_by: *raised_by }, reason.clone())
            }
            Cause::Cancelled => return Refusal::cancelled(),
        };
        let reason = match &self.within {
            Some(function) => {
                message![format!("in `{}`: ", library::as_written(function.trim_matches('`'))), reason]
            }
            None => reason,
        };
        let span = self.span.unwrap_or(Span { line: 1, ..Span::default() });
        source.error(&Diagnostic { span, reason, help: self.help.clone(), kind })
    }
}
