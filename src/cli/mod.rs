//! The command line: a file for each command.

mod accuracy;
mod algorithm;
mod analyze;
mod bound;
mod choice;
mod hunt;
mod learn;
mod lra;
mod matrix_limits;
mod oavi;
mod outcome;
mod page;
mod program;
mod progress;
mod project;
mod prove;
mod run;
mod shatter;
mod show;
mod sizes;
mod sweep;
mod terminal;
mod tune;
mod verify;

use crate::jobs::Status;
use crate::refusal::{Refusal, Result};
use clap::{Parser, Subcommand};
use outcome::{Json, Outcome};
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::OnceLock;

/// Exact runs, numeric generalisation bounds and checkable certificates for learned algorithms
#[derive(Parser)]
#[command(name = "gjcheck", version, after_help = "Example:\n  gjcheck scw --n 8 --m 3 --k 2")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object in place of the report
    #[arg(long, global = true)]
    json: bool,
    /// Seed of every random choice
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Args),
    Bound(bound::Args),
    Prove(prove::Args),
    Run(run::Args),
    Tune(tune::Args),
    Show(show::Args),
    Sweep(sweep::Args),
    Shatter(shatter::Args),
    #[command(flatten)]
    Algorithm(algorithm::Command),
    Project(project::Args),
    Lra(lra::Args),
    Learn(learn::Args),
    Oavi(oavi::Args),
    Verify(verify::Args),
    Hunt(hunt::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  gjcheck completions bash > gjcheck.bash")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

fn dispatch(command: Command, seed: u64) -> Result<Outcome> {
    match command {
        Command::Analyze(args) => analyze::run(args, seed),
        Command::Bound(args) => bound::run(args, seed),
        Command::Prove(args) => prove::run(args, seed),
        Command::Run(args) => run::run(args, seed),
        Command::Tune(args) => tune::run(args, seed),
        Command::Show(args) => show::run(args, seed),
        Command::Sweep(args) => sweep::run(args, seed),
        Command::Shatter(args) => shatter::run(args, seed),
        Command::Algorithm(command) => algorithm::run(command, seed),
        Command::Project(args) => project::run(args, seed),
        Command::Learn(args) => learn::run(args, seed),
        Command::Lra(args) => lra::run(args, seed),
        Command::Oavi(args) => oavi::run(args, seed),
        Command::Hunt(args) => hunt::run(args, seed),
        Command::Verify(args) => verify::run(args, seed),
        Command::Completions { shell } => Ok(completions(shell)),
    }
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "gjcheck", &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Outcome { json: Json::Made(serde_json::json!({ "script": text })), text, status: Status::Done }
}

/// Runs the command in the process's arguments.
pub fn command_line() -> ExitCode {
    command_line_of(std::env::args_os().collect()).into()
}

/// Runs a process's one command, and returns its exit status. The first word is the program's name.
pub fn command_line_of(words: Vec<OsString>) -> u8 {
    WORDS.get_or_init(|| words);
    crate::gj::interp::with_deep_stack(execute)
}

/// An interpreter's own arguments stand before these in the process's.
static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

fn words() -> &'static [OsString] {
    WORDS.get().map_or(&[], Vec::as_slice)
}

/// The parser quotes a stray word as it is. Without colours it strips every escape, and so also that word's.
fn without_escapes(error: clap::Error) -> clap::Error {
    if !words().iter().any(|word| word.to_string_lossy().contains(char::is_control)) {
        return error;
    }
    error.with_cmd(&<Cli as clap::CommandFactory>::command().color(clap::ColorChoice::Never))
}

fn execute() -> u8 {
    let cli = Cli::try_parse_from(words()).unwrap_or_else(|error| without_escapes(error).exit());
    let printed = |outcome: Outcome| match outcome.print(cli.json) {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Refusal::input(format!("cannot print: {cause}")))
        }
        _ => Ok(outcome.exit_code()),
    };
    dispatch(cli.command, cli.seed).and_then(printed).unwrap_or_else(|refusal| {
        terminal::tell("error", refusal.remark());
        if refusal.is_input() { 2 } else { 3 }
    })
}
