//! Reads a 100,000 × 100,000 matrix with a million non-zeros, sketches it at m = 40 and k = 10, and takes
//! its factors. Where the system reports peak memory, the run fails past 500 MB.

use criterion::Criterion;
use gjcheck::internal::{Approximation, Budget, Operand, count_sketch, parse_mtx_float, seeded};
use rand::RngExt;
use std::io::{BufWriter, Result, Write};

const SIZE: usize = 100_000;
const PER_ROW: usize = 10;
const MOST_MEGABYTES: f64 = 500.0;

fn write_matrix(file: impl Write) -> Result<()> {
    let (mut file, mut random) = (BufWriter::new(file), seeded(0, 0));
    writeln!(file, "%%MatrixMarket matrix coordinate real general\n{SIZE} {SIZE} {}", SIZE * PER_ROW)?;
    for row in 1..=SIZE {
        for col in rand::seq::index::sample(&mut random, SIZE, PER_ROW) {
            writeln!(file, "{row} {} {}", col + 1, random.random_range(-1.0..1.0))?;
        }
    }
    file.flush()
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

fn main() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    write_matrix(&file)?;
    let sketch = count_sketch(40, SIZE, &mut seeded(0, 1));
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("sparse 100000 x 100000, m=40 k=10", |bencher| {
        bencher.iter(|| {
            let text = std::fs::read_to_string(&file).unwrap();
            let mut a = Operand::sparse(parse_mtx_float("matrix", &text).unwrap());
            Approximation::new(&mut a, &sketch, None, Budget::default()).unwrap().factors(10)
        })
    });
    if let Some(peak) = peak_megabytes() {
        println!("peak memory: {peak:.0} MB, which is {:.2} of the target", peak / MOST_MEGABYTES);
        assert!(peak < MOST_MEGABYTES);
    }
    Ok(())
}
