//! `gjcheck oavi predict`: a label for each new point.

use super::apply::ApplyArgs;
use crate::cli::progress::spinner;
use crate::cli::{Outcome, Status};
use crate::io::LabelsOut;
use crate::refusal::Result;
use serde_json::Value;
use std::path::PathBuf;

/// Label each point, with a model that `oavi classify` saved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi predict model.json new.csv --out labels.csv")]
pub struct Args {
    #[command(flatten)]
    input: ApplyArgs,
    /// Write the labels to a file that a spreadsheet opens safely
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let out = args.out.as_deref().map(LabelsOut::new).transpose()?;
    let _spinner = spinner("predicting");
    let (model, points) = args.input.load(args.out.as_deref())?;
    let (labels, classes) = (model.labels(), model.predict(&points)?);
    out.iter().try_for_each(|out| out.write(&labels, &classes))?;
    let mut outcome = Outcome { json: Value::Null, text: String::new(), status: Status::Done };
    if args.input.json {
        outcome.json["labels"] = classes.iter().map(|&class| labels[class]).collect();
    } else if let Some(path) = &args.out {
        outcome.text = format!("Wrote a label for each of {} points to {}", classes.len(), path.display());
    } else {
        let lines: Vec<String> = labels.iter().map(|label| on_one_line(label) + "\n").collect();
        outcome.text = classes.iter().map(|&class| lines[class].as_str()).collect();
    }
    Ok(outcome)
}

fn on_one_line(label: &str) -> String {
    if label.contains(char::is_control) { label.escape_debug().collect() } else { label.to_owned() }
}
