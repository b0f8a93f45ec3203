//! `gjcheck oavi transform`: the size of each generator at each new point.

use super::apply::ApplyArgs;
use crate::cli::progress::spinner;
use crate::cli::{Outcome, Status};
use crate::io::{EntryLimit, MatrixOut};
use crate::refusal::Result;
use serde_json::{Value, json};
use std::path::PathBuf;

/// A number on its way to standard output takes the room of up to this many floats.
const FLOATS_FOR_A_PRINTED_NUMBER: f64 = 16.0;

/// Map each point x to |g(x)|, for all generators g of a saved model
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi transform model.json new.csv --out features.csv")]
pub struct Args {
    #[command(flatten)]
    input: ApplyArgs,
    /// Write the features to a .csv, .tsv, .txt, .npy or .mtx file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Most floats held in memory
    #[arg(long, default_value_t = super::MAX_ENTRIES, value_name = "COUNT")]
    max_entries: u64,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let out = args.out.as_deref().map(MatrixOut::new).transpose()?;
    let _spinner = spinner("transforming");
    let (model, points) = args.input.load(args.out.as_deref())?;
    let generators = model.generators();
    let size = format!("{} x {} features", points.count(), generators.len());
    let (what, room) = match args.input.json || out.is_none() {
        true => (format!("printing {size}, which --out alone avoids,"), FLOATS_FOR_A_PRINTED_NUMBER),
        false => (format!("the matrix of {size}"), 1.0),
    };
    EntryLimit(args.max_entries).allow(&what, room * points.count() as f64 * generators.len() as f64)?;
    let features = model.transform(&points)?;
    out.iter().try_for_each(|out| out.write(&features))?;
    let mut outcome = Outcome { json: Value::Null, text: String::new(), status: Status::Done };
    if args.input.json {
        let columns = generators.iter().map(|(label, leading)| json!({ "label": label, "leading": leading }));
        outcome.json["features"] = crate::io::json::matrix(&features, |&x| x.into());
        outcome.json["generators"] = columns.collect();
    } else if let Some(out) = out {
        outcome.text = format!("Wrote {size} to {}", out.path().display());
    } else {
        let line = |i| features.row(i).iter().map(|x| format!("{x:?}")).collect::<Vec<_>>().join(",") + "\n";
        outcome.text = (0..features.rows()).map(line).collect();
    }
    Ok(outcome)
}
