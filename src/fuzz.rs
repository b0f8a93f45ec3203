//! What the targets in fuzz/ call. A reader may refuse its bytes; a panic or a hang is the fault.

use crate::gj::analysis::analyze;
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::Source;
use crate::hunt::{STATEMENTS, Statement};
use crate::ideals::Model;
use crate::io::json::point_json;
use crate::io::{EntryLimit, MatrixFile, PointFile, Table, parse_point};
use crate::jobs::oavi::{predict, transform};
use crate::numeric::{Grid, Matrix, Rational};
use gjcheck_checker::{self as checker, Failure, Points};
use tempfile::NamedTempFile;

/// Small, so that a run which passes them ends quickly.
const LIMITS: Limits =
    Limits { steps: 20_000, entries: 400, bits: 2_000, depth: 40, nodes: 2_000, states: 4 };

type Reader = (&'static str, fn(&[u8]));

const READERS: [Reader; 5] = [
    ("read-program", program),
    ("read-values", values),
    ("read-table", table),
    ("read-certificate", certificate),
    ("read-model", model),
];

#[derive(Clone, Copy)]
pub enum Target {
    /// The bytes are a tape that draws a case.
    Statement(&'static Statement),
    /// The bytes are a file.
    Reader(Reader),
}

impl Target {
    pub fn all() -> impl Iterator<Item = Self> {
        let statements = STATEMENTS.iter().filter(|statement| statement.is_true);
        statements.map(Self::Statement).chain(READERS.map(Self::Reader))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Statement(statement) => statement.id,
            Self::Reader((name, _)) => name,
        }
    }

    /// Panics on a fault.
    pub fn run(&self, bytes: &[u8]) {
        match self {
            Self::Statement(statement) => {
                statement
                    .violation(bytes)
                    .inspect(|violation| panic!("{} is violated: {violation}", statement.id));
            }
            Self::Reader((_, read)) => read(bytes),
        }
    }
}

fn compiled(text: &str) -> Option<SizedProgram> {
    SizedProgram::new(Source::new("program", text), &[], LIMITS).ok()
}

fn file_of(bytes: &[u8], suffix: &str) -> NamedTempFile {
    let file = tempfile::Builder::new().suffix(suffix).tempfile().expect("a temporary file can be made");
    std::fs::write(&file, bytes).expect("a temporary file can be written");
    file
}

/// Compiles .gj text, runs it in both modes, and analyses it. The checker must not find its bound wrong.
fn program(bytes: &[u8]) {
    let Some(program) = compiled(&String::from_utf8_lossy(bytes)) else { return };
    let value = |at: usize| program.declaration_of(at).and_then(|declared| declared.domain.first().cloned());
    let point: Vec<Rational> =
        (0..program.variables()).map(|at| value(at).unwrap_or((at % 3).into())).collect();
    let faults = [program.run_real(&point).err(), program.run_float(&point).err()];
    faults.iter().flatten().for_each(|fault| drop(program.error(fault)));
    let Ok(analysis) = analyze(&program, 0) else { return };
    let certificate = serde_json::to_string(&crate::certificate::bound(&program, &analysis.proof));
    if let Err(Failure::Wrong(step)) = checker::verify(&certificate.unwrap_or_default(), None) {
        panic!("the checker rejects the analyser's bound: {step}");
    }
}

/// Values that are read must read back the same once written.
fn values(bytes: &[u8]) {
    let declarations = "param x, v[2]\ninput M[2, 3], K[2, 2] symmetric, e in {0, 1}, none[0]\nreturn x";
    let program = compiled(declarations).expect("the declarations compile");
    if let Ok(point) = parse_point("values", &String::from_utf8_lossy(bytes), &program) {
        assert_eq!(parse_point("values", &point_json(&program, &point).to_string(), &program), Ok(point));
    }
}

/// The bytes as a file of the kind that they start like. Its exact and float readings must have one shape.
fn table(bytes: &[u8]) {
    let kinds = [(&b"\x93NUMPY"[..], ".npy"), (b"%%", ".mtx")];
    let suffix =
        kinds.iter().find(|(start, _)| bytes.starts_with(start)).map_or(".csv", |(_, suffix)| suffix);
    let file = file_of(bytes, suffix);
    let exact = MatrixFile::open(file.path()).and_then(|file| file.into_exact(EntryLimit(100_000)));
    if let (Ok(exact), Ok(float)) = (exact, MatrixFile::open(file.path()).and_then(MatrixFile::into_floats)) {
        assert_eq!((exact.rows(), exact.cols()), float.shape());
    }
    if let Ok(points) = PointFile::open(file.path()) {
        for columns in [None, Some("last")].into_iter().filter_map(|label| points.choose(label, &[]).ok()) {
            drop(points.read(&columns));
        }
    }
}

/// An ideal's certificate is checked against three fixed points, in as many columns as it names.
fn certificate(bytes: &[u8]) {
    let read = |features: &[usize], _: Option<usize>| {
        let points = Matrix::from_fn(3, features.len(), |i, j| Rational::from(i * (j + 1) % 3) >> 1u8);
        Ok(Box::new(Table { points: Grid::from_exact(&points), labels: None }) as Box<dyn Points>)
    };
    drop(checker::verify(&String::from_utf8_lossy(bytes), Some(&read)));
}

/// A model that is read must read back the same once written. It is then applied to three fixed points.
fn model(bytes: &[u8]) {
    let Ok(model) = Model::parse(&String::from_utf8_lossy(bytes)) else { return };
    let table = ["0", "0.5", "-3e200"].map(|x| vec![x; model.features.len()].join(",") + "\n").concat();
    assert_eq!(Model::parse(&serde_json::to_string(&model).unwrap_or_default()), Ok(model));
    let (model, file) =
        (crate::io::Input::bytes("model.json", bytes.to_vec()), crate::io::Input::text("points.csv", table));
    drop(transform::transform(&transform::Options::new(model.clone(), file.clone()), &Default::default()));
    drop(predict::predict(&predict::Options::new(model, file), &Default::default()));
}
