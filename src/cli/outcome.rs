//! What a command that ran to its end hands back.

use crate::jobs::Status;
use crate::refusal::{Refusal, Result, Setting};
use crate::report::Report;
use crate::report::printable::printable_lines;
use std::io::{BufWriter, Write};

pub struct Outcome {
    pub json: serde_json::Value,
    /// The report for a person: the answer first, then what it rests on.
    pub text: String,
    pub status: Status,
}

impl Outcome {
    pub fn of(result: &impl Report) -> Result<Self> {
        let json = serde_json::to_value(result).map_err(|cause| Refusal::input(cause.to_string()))?;
        Ok(Self { json, text: result.text(Setting::flag), status: result.status() })
    }

    /// For a result as long as its input: only the form that will be printed is made, as text.
    pub fn in_one_form(result: &impl Report, as_json: bool) -> Result<Self> {
        let text = match as_json {
            true => serde_json::to_string(result).map_err(|cause| Refusal::input(cause.to_string()))?,
            false => result.text(Setting::flag),
        };
        Ok(Self { json: serde_json::Value::Null, text, status: result.status() })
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
        if let Some(document) = document {
            self.json["latex"] = document.as_str().into();
            self.text = document;
        }
        self
    }

    pub fn print(&self, as_json: bool) -> std::io::Result<()> {
        let mut out = BufWriter::new(std::io::stdout().lock());
        if as_json && !self.json.is_null() {
            serde_json::to_writer(&mut out, &self.json)?;
            writeln!(out)?;
        } else if as_json {
            writeln!(out, "{}", self.text)?;
        } else {
            writeln!(out, "{}", printable_lines(self.text.trim_end()))?;
        }
        out.flush()
    }
}
