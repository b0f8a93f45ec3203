//! A valid certificate in words, with nothing left out or cut short.

use crate::Verified;
use serde_json::Value;
use std::fmt::{self, Display};

impl Display for Verified {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { envelope, conclusion } = self;
        if conclusion.trusts_unrolling() {
            writeln!(out, "The evidence holds, but it has NOT been tied to the source text.")?;
        } else {
            writeln!(out, "The certificate is valid.")?;
        }
        section(out, "Claims", claims("", &envelope.claims))?;
        if envelope.claims["constants"].as_object().is_some_and(|constants| !constants.is_empty()) {
            writeln!(out, "  The constants have the values listed, whatever the source gives them.")?;
        }
        section(out, "Hypotheses", conclusion.hypotheses().map(|(name, text)| format!("{name}: {text}")))?;
        section(out, "Proved", conclusion.proved().iter().map(ToString::to_string))?;
        section(out, "Trusted, not checked", conclusion.trusted().map(String::from))?;
        if envelope.version > crate::Version::One {
            let files = envelope.library.files().map(|(name, _)| name.to_string());
            section(out, "Library files that the source calls, as they were released", files)?;
        }
        Ok(())
    }
}

/// A line for each value, under its path of keys.
fn claims(path: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Object(fields) => {
            let inner = |key: &str| if path.is_empty() { key.into() } else { format!("{path}.{key}") };
            fields.iter().flat_map(|(key, value)| claims(&inner(key), value)).collect()
        }
        Value::Array(items) if !items.iter().all(Value::is_number) => items
            .iter()
            .enumerate()
            .flat_map(|(place, item)| claims(&format!("{path}[{place}]"), item))
            .collect(),
        Value::Array(items) if items.is_empty() => vec![format!("{path}: none")],
        Value::String(text) if text.contains(['\n', '\r']) => vec![format!("{path}:\n{}", text.trim_end())],
        Value::String(text) => vec![format!("{path}: {text}")],
        other => vec![format!("{path}: {other}")],
    }
}

/// Later lines of an item stand behind a bar, so that no text in a certificate can pass for a heading.
fn section(out: &mut fmt::Formatter, title: &str, items: impl IntoIterator<Item = String>) -> fmt::Result {
    for (place, item) in items.into_iter().enumerate() {
        if place == 0 {
            writeln!(out, "\n{title}:")?;
        }
        for (number, line) in item.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            writeln!(out, "{} {}", if number == 0 { "  -" } else { "      |" }, visible(line))?;
        }
    }
    Ok(())
}

/// With no character left that acts on a terminal or reorders the text around it.
pub fn visible(text: &str) -> String {
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| match c {
        '\t' => " ".into(),
        _ if acts(c) => format!("<U+{:04X}>", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(shown).collect()
}
