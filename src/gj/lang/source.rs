//! Source text, places in it, and messages that point at them.

use crate::refusal::{Excerpt, Kind, Message, Place, Refusal, Remark, message, setting};

/// Characters shown on either side of a place, so that a huge line gives a short message.
const EXCERPT_RADIUS: usize = 70;

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    /// Counted from 1.
    pub line: usize,
    /// Library text is never shown: messages and blame go to the user's call.
    pub in_library: bool,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub span: Span,
    pub reason: Message,
    /// The usual way round the problem.
    pub help: Option<Message>,
    pub kind: Kind,
}

impl Diagnostic {
    pub fn new(span: Span, reason: impl Into<Message>) -> Self {
        Self { span, reason: reason.into(), help: None, kind: Kind::Input }
    }

    pub fn with_help(self, help: impl Into<Message>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn too_deep(span: Span, max_depth: usize) -> Self {
        let option = setting("max_depth");
        let reason = message![format!("nesting is past the limit of {max_depth}; "), option, " raises it"];
        Self { kind: Kind::Limit { raised_by: Some(option) }, ..Self::new(span, reason) }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self { name: name.into(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// From a line's number to the start of its text, without the indent.
    pub fn excerpts(&self) -> impl Fn(usize) -> String {
        let lines: Vec<&str> = self.text.lines().collect();
        move |line| {
            let text = lines.get(line.wrapping_sub(1)).map_or("", |text| text.trim());
            let cut = if text.chars().nth(EXCERPT_RADIUS).is_some() { "…" } else { "" };
            format!("{text:.EXCERPT_RADIUS$}{cut}").replace(char::is_control, " ")
        }
    }

    pub fn whole_line(&self, line: usize) -> Span {
        let mut lines = self.text.split_inclusive('\n');
        let start = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        Span { start, end: start + lines.next().map_or(0, str::len), line, in_library: false }
    }

    pub fn error(&self, diagnostic: &Diagnostic) -> Refusal {
        let Diagnostic { span, reason, help, kind } = diagnostic;
        let (before, after) = self.text.split_at_checked(span.start).unwrap_or_default();
        let before: Vec<char> = before.rsplit('\n').next().unwrap_or_default().chars().collect();
        let column = before.len() + 1;
        let before = &before[before.len().saturating_sub(EXCERPT_RADIUS)..];
        let after: String = after.chars().take_while(|&c| c != '\n').take(EXCERPT_RADIUS).collect();
        let marked = after.char_indices().take_while(|(at, _)| span.start + at < span.end).count().max(1);
        let text = (before.iter().collect::<String>() + &after).replace(char::is_control, " ");
        let marked = before.len()..before.len() + marked;
        let place = Place::Source(Excerpt { name: self.name.clone(), line: span.line, column, text, marked });
        Refusal::new(*kind, Remark { place: Some(place), reason: reason.clone(), help: help.clone() })
    }
}
