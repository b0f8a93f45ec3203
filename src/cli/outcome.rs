//! What a command that ran to its end hands back.

use crate::jobs::Status;
use crate::refusal::{Refusal, Result, Setting};
use crate::report::Report;
use crate::report::printable::printable_lines;
use std::io::{BufWriter, StdoutLock, Write};

/// What a pipe holds.
const BUFFER_BYTES: usize = 1 << 16;

type Out = BufWriter<StdoutLock<'static>>;
type WriteJson = dyn Fn(&mut Out) -> serde_json::Result<()>;

pub enum Json {
    Made(serde_json::Value),
    /// Spelt as it is printed, and so never held whole.
    Streamed(Box<WriteJson>),
}

pub struct Outcome {
    pub json: Json,
    /// The report for a person: the answer first, then what it rests on.
    pub text: String,
    pub status: Status,
}

impl Outcome {
    pub fn of(result: &impl Report) -> Result<Self> {
        let json = serde_json::to_value(result).map_err(|cause| Refusal::input(cause.to_string()))?;
        Ok(Self { json: Json::Made(json), text: result.text(Setting::flag), status: result.status() })
    }

    /// For a result as long as its input: only the form that will be printed is made.
    pub fn in_one_form(result: impl Report + 'static, as_json: bool) -> Self {
        let text = if as_json { String::new() } else { result.text(Setting::flag) };
        let status = result.status();
        Self { json: Json::Streamed(Box::new(move |out| serde_json::to_writer(out, &result))), text, status }
    }

    pub fn exit_code(&self) -> u8 {
        match self.status {
            Status::Done => 0,
            Status::Refuted => 1,
            Status::Undecided => 3,
        }
    }

    /// A LaTeX document takes the place of the report, and joins the JSON object under `latex`.
    pub fn with_latex(mut self, document: Option<String>) -> Self {
        if let (Some(document), Json::Made(json)) = (document, &mut self.json) {
            json["latex"] = document.as_str().into();
            self.text = document;
        }
        self
    }

    pub fn print(&self, as_json: bool) -> std::io::Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, std::io::stdout().lock());
        match &self.json {
            Json::Made(json) if as_json => serde_json::to_writer(&mut out, json)?,
            Json::Streamed(write) if as_json => write(&mut out)?,
            _ => write!(out, "{}", printable_lines(self.text.trim_end()))?,
        }
        writeln!(out)?;
        out.flush()
    }
}
