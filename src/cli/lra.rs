//! `gjcheck lra`: sketched low-rank approximation of one matrix.

use super::matrix_limits::MatrixLimits;
use super::{Mode, Outcome, Status};
use crate::cli::progress::spinner;
use crate::cli::warning::warn;
use crate::io::{FloatMatrix, MatrixFile, MatrixOut, check_distinct};
use crate::numeric::{Rational, Sparse, seeded, to_float};
use crate::refusal::{Refusal, Result};
use crate::report::low_rank::{LowRank, Proxy};
use crate::sketching::lra::count_sketch;
use crate::sketching::lra::exact::{Reduced, two_sided_loss_interval};
use crate::sketching::lra::float::{Approximation, Operand, optimal_loss, optimal_loss_entries};
use std::path::{Path, PathBuf};

/// Up to this many rows and columns, the optimal loss comes unasked.
const OPTIMAL_UP_TO: usize = 500;

/// Approximate a matrix at rank k from a sketch of its rows
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck lra matrix.csv --k 2 --m 4 --out factors.npy")]
#[command(group(clap::ArgGroup::new("left").required(true).args(["sketch", "m"])))]
pub struct Args {
    /// The n × d matrix: a text table, .npy or .mtx
    file: PathBuf,
    /// Rank of the approximation
    #[arg(long)]
    k: usize,
    /// An m × n sketch
    #[arg(long, value_name = "FILE")]
    sketch: Option<PathBuf>,
    /// Draw a CountSketch with this many rows
    #[arg(long)]
    m: Option<usize>,
    /// A d × m sketch of the columns, to project on both sides
    #[arg(long, value_name = "FILE", conflicts_with = "q")]
    right_sketch: Option<PathBuf>,
    /// Also give the proxy loss after this many power steps
    #[arg(long)]
    q: Option<u64>,
    /// The arithmetic; exact encloses the loss in an interval
    #[arg(long, value_enum, default_value_t = Mode::Float)]
    mode: Mode,
    /// Give the optimal loss even past 500 × 500
    #[arg(long)]
    optimal: bool,
    /// Write the factors L above R, where A ≈ LRᵀ (.npy, .mtx, .csv, .tsv or .txt)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: MatrixLimits,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let out = args.out.as_deref().map(MatrixOut::new).transpose()?;
    for input in std::iter::once(&args.file).chain(&args.sketch).chain(&args.right_sketch) {
        check_distinct(input.as_path(), &[args.out.as_deref()])?;
    }
    let _spinner = spinner("Approximating");
    let (k, budget) = (args.k, args.limits.work());
    let mut a = operand(open(&args.file, &args)?);
    let (n, d) = (a.rows(), a.cols());
    let (s, right) = sketches(&args, (n, d), seed)?;
    let wants_optimal = args.optimal || n.max(d) <= OPTIMAL_UP_TO;
    if wants_optimal {
        args.limits.entries().allow("the optimal loss", optimal_loss_entries(n, d, k))?;
    }
    let named = |refusal: Refusal| {
        let is_placed = refusal.to_string().starts_with(&args.file.display().to_string());
        if refusal.is_input() && !is_placed { in_file(&args.file, &refusal.to_string()) } else { refusal }
    };

    let exact = (args.mode == Mode::Exact).then(|| exact_losses(&args, &s)).transpose().map_err(named)?;
    let found = Approximation::new(&mut a, &s, right.as_ref(), budget).map_err(named)?;
    let (loss_interval, exact_proxy) = exact.unzip();
    let loss = loss_interval.as_ref().map_or(found.loss(k), |(low, _)| to_float(low));
    let proxy = match (args.q, exact_proxy.flatten()) {
        (Some(q), Some(exact)) => Some(Proxy { q, loss: to_float(&exact), exact: Some(exact) }),
        (Some(q), None) => Some(Proxy { q, loss: found.proxy_loss(k, q, budget)?, exact: None }),
        (None, _) => None,
    };
    let optimal_loss =
        wants_optimal.then(|| optimal_loss(&a, &found, k, budget)).transpose()?.map(|best| best.min(loss));
    out.as_ref().map(|out| out.write(&found.factors(k))).transpose()?;

    let sketch = describe(&args, &s, seed);
    let report =
        LowRank { shape: (n, d), k, sketch, loss, loss_interval, optimal_loss, proxy, factors: args.out };
    Ok(Outcome { json: report.json(), text: report.text(), status: Status::Done })
}

fn in_file(path: &Path, cause: &str) -> Refusal {
    Refusal::input(format!("{}: {cause}", path.display()))
}

/// Exact mode takes numbers too large or small for floats, so it rescales the matrix, which changes no loss.
/// It would change the factors that `--out` writes.
fn open(path: &Path, args: &Args) -> Result<FloatMatrix> {
    let file = MatrixFile::open(path)?;
    warn(path, file.omissions().into_iter().map(|remark| remark.reason));
    if args.mode == Mode::Float || args.out.is_some() {
        return file.into_floats();
    }
    let exact = file.into_exact(args.limits.entries())?;
    let sizes = exact.entries().iter().filter(|x| **x != 0).map(Rational::floor_log_base_2_abs);
    let shift = sizes.max().unwrap_or(0);
    Ok(FloatMatrix::Dense(exact.map(|x| to_float(&(x >> shift)))))
}

fn operand(matrix: FloatMatrix) -> Operand {
    match matrix {
        FloatMatrix::Dense(matrix) => Operand::dense(matrix),
        FloatMatrix::Sparse(matrix) => Operand::sparse(matrix),
        FloatMatrix::Stored(npy) => {
            let least_rows = if npy.by_columns() { 512 } else { 1 };
            Operand::streamed(
                npy.rows(),
                npy.cols(),
                least_rows,
                Box::new(move |rows, block| npy.read_rows(rows, block)),
            )
        }
    }
}

/// The left and the right sketch, checked against the matrix's shape, the rank and the memory limit.
fn sketches(args: &Args, (n, d): (usize, usize), seed: u64) -> Result<(Sparse<f64>, Option<Sparse<f64>>)> {
    let k = args.k;
    if !(1..=d).contains(&k) {
        return Err(Refusal::input(format!("--k is {k}, but must be from 1 to the matrix's {d} columns")));
    }
    let allow_size = |m: usize| {
        if m < k {
            return Err(Refusal::input(format!(
                "--k is {k}, but a sketch of size m = {m} has rank at most {m}"
            )));
        }
        args.limits.entries().allow("the approximation", 2.0 * m as f64 * (n as f64 + d as f64 + m as f64))
    };
    let read = |path: &Path, is_left: bool| {
        let sketch = open(path, args)?;
        let (rows, cols) = sketch.shape();
        let (m, fits, wanted) = if is_left {
            (rows, cols == n, format!("m × {n}"))
        } else {
            (cols, rows == d, format!("{d} × m"))
        };
        if !fits {
            return Err(in_file(
                path,
                &format!(
                    "the sketch's shape is {rows} × {cols}, but a matrix of {n} rows and {d} columns needs {wanted}"
                ),
            ));
        }
        allow_size(m)?;
        sketch.into_sparse()
    };
    let left = match (&args.sketch, args.m.unwrap_or(0)) {
        (Some(path), _) => read(path, true)?,
        (None, m) if m > n => {
            return Err(Refusal::input(format!("--m is {m}, but the matrix has only {n} rows")));
        }
        (None, m) => allow_size(m).map(|()| count_sketch(m, n, &mut seeded(seed, 0)))?,
    };
    Ok((left, args.right_sketch.as_deref().map(|path| read(path, false)).transpose()?))
}

/// The loss's interval, and the proxy loss if it was asked for. The files are read again, without rounding.
fn exact_losses(args: &Args, drawn: &Sparse<f64>) -> Result<((Rational, Rational), Option<Rational>)> {
    let (read, budget) =
        (|path: &Path| MatrixFile::open(path)?.into_exact(args.limits.entries()), args.limits.work());
    let a = read(&args.file)?;
    let s = match &args.sketch {
        Some(path) => read(path)?,
        None => drawn.to_dense().map(|&sign| Rational::from(sign as i32)),
    };
    if let Some(path) = &args.right_sketch {
        return Ok((two_sided_loss_interval(&a, &s, &read(path)?, args.k, budget)?, None));
    }
    let reduced = Reduced::new(&a, &s, budget)?;
    let proxy = args.q.map(|q| reduced.proxy_loss(args.k, q, budget)).transpose()?;
    Ok((reduced.loss_interval(args.k), proxy))
}

fn describe(args: &Args, s: &Sparse<f64>, seed: u64) -> String {
    let left = match &args.sketch {
        Some(path) => format!("the {} × {} sketch in {}", s.rows(), s.cols(), path.display()),
        None => format!("a {} × {} CountSketch drawn with --seed {seed}", s.rows(), s.cols()),
    };
    left + &args
        .right_sketch
        .as_ref()
        .map_or(String::new(), |path| format!(", and the right sketch in {}", path.display()))
}
