//! `gjcheck verify`: runs the checker on a certificate.

use super::{Outcome, Status};
use crate::certificate::points_in;
use crate::io::read_text;
use crate::refusal::{Refusal, Result};
use gjcheck_checker::{self as checker, Failure, ReadPoints, Verified};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Check a certificate with the small independent checker
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck verify ideal.json --data points.csv")]
pub struct Args {
    /// A file written by --certificate
    certificate: PathBuf,
    /// The points that an ideal was fitted to
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let text = read_text(&args.certificate)?;
    let reader = args.data.as_deref().map(points_in);
    match checker::verify(&text, reader.as_ref().map(|reader| reader as &ReadPoints)) {
        Ok(verified) => Ok(valid(verified)),
        Err(Failure::Cancelled) => Err(Refusal::cancelled()),
        Err(Failure::Wrong(step)) => Ok(wrong(&text, &step)),
        Err(Failure::Unreadable(cause)) => {
            Err(Refusal::input(format!("{}: {cause}", args.certificate.display())))
        }
    }
}

fn valid(Verified { envelope, conclusion }: Verified) -> Outcome {
    let claims = envelope.claims;
    let proved: Vec<String> = conclusion.proved().iter().map(ToString::to_string).collect();
    let trusted: Vec<String> = conclusion.trusted().map(String::from).collect();
    let list = |title: &str, items: &[String]| {
        items.iter().fold(format!("\n{title}\n"), |text, item| format!("{text}  - {item}\n"))
    };
    let stated: Vec<String> = claims.as_object().into_iter().flatten().filter_map(short_claim).collect();
    let lists = [("Claims:", &stated), ("Proved:", &proved), ("Trusted, not checked:", &trusted)];
    let lists: String = lists
        .iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(title, items)| list(title, items))
        .collect();
    Outcome {
        text: format!("The certificate is valid.\n{lists}"),
        json: json!({ "valid": true, "claims": claims, "proved": proved, "trusted": trusted }),
        status: Status::Done,
    }
}

/// A claim on one line. A long one, such as a source text, is left to `--json`.
fn short_claim((key, value): (&String, &Value)) -> Option<String> {
    let spelt = value.to_string();
    let shown = if spelt.chars().count() <= 80 { spelt.trim_matches('"') } else { "(long; see --json)" };
    (!value.is_null()).then(|| format!("{key}: {shown}"))
}

fn wrong(certificate: &str, step: &str) -> Outcome {
    #[derive(serde::Deserialize)]
    struct Claimed {
        claims: Value,
    }
    let claims = serde_json::from_str(certificate).map_or(Value::Null, |claimed: Claimed| claimed.claims);
    Outcome {
        text: format!("The certificate is NOT valid.\n\nThe step that fails: {step}"),
        json: json!({ "valid": false, "claims": claims, "failure": step, "trusted": [] }),
        status: Status::Refuted,
    }
}
