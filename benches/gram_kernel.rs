//! The Gram kernel on one thread, beside a large matrix product on one thread.
//!
//! Throughput is in floating-point operations. The kernel is credited only with the entries that a fit
//! needs, though its time includes scaling the points and evaluating the terms.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gjcheck::internal::{Gram, Grid, Scale, Scaling, Subset, Term, seeded};
use nalgebra::DMatrix;
use rand::RngExt;
use std::time::Instant;

const POINTS: usize = 100_000;
const SIDE: usize = 1024;

/// The first terms in the order of degree.
fn terms(features: usize, count: usize) -> Vec<Term> {
    let mut terms = vec![Term::default()];
    for at in 0..count {
        let last = terms[at].factors().last().unwrap_or(0);
        terms.extend((last..features).map(|x| terms[at].times(&Term::of([x]))).collect::<Vec<_>>());
    }
    terms.truncate(count);
    terms
}

/// Benchmarks `work`, and returns its best rate in operations a second, unless it is filtered out.
fn measure(criterion: &mut Criterion, name: &str, operations: usize, mut work: impl FnMut()) -> Option<f64> {
    let mut group = criterion.benchmark_group("gram");
    let mut best: Option<f64> = None;
    group.sample_size(10).throughput(Throughput::Elements(operations as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            let start = Instant::now();
            work();
            best = Some(best.unwrap_or(0.0).max(operations as f64 / start.elapsed().as_secs_f64()));
        })
    });
    best
}

fn gram_kernel(criterion: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut random = seeded(0, 0);
    let square = DMatrix::from_fn(SIDE, SIDE, |_, _| random.random::<f64>());
    let mut product = square.clone();
    let peak =
        measure(criterion, "matrix product", 2 * SIDE.pow(3), || product.gemm(1.0, &square, &square, 0.0));
    for (features, known, fresh) in [(3, 10, 10), (8, 45, 32), (50, 200, 32)] {
        let grid = Grid::from_floats(features, (0..POINTS * features).map(|_| random.random()).collect());
        let points = Subset::all(&grid);
        let mut gram = Gram::new(&points, &Scaling::fit(&Scale::MinMax, points.ranges()), false);
        let ids: Vec<_> = terms(features, known + fresh).iter().map(|term| gram.id(term)).collect();
        let name = format!("{features} features, {known} x {fresh} terms");
        let operations = POINTS * fresh * (2 * known + fresh + 1);
        let rate = measure(criterion, &name, operations, || {
            one_thread.install(|| gram.sum_missing(&ids[..known], &ids[known..]).unwrap())
        });
        if let Some((rate, peak)) = rate.zip(peak) {
            println!(
                "{name}: {:.1} GFLOP/s, {:.2} times the matrix product's {:.1}\n",
                rate / 1e9,
                rate / peak,
                peak / 1e9
            );
        }
    }
}

criterion_group!(benches, gram_kernel);
criterion_main!(benches);
