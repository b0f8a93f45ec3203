//! The whole analysis, witnesses included, of the headline's two programs and of growing examples.

use criterion::{Criterion, criterion_group, criterion_main};
use gjcheck::Program;

const CASES: [(&str, &str, &str, &str); 6] = [
    ("scw_power", include_str!("../src/gj/lang/library/scw_power.gj"), "n", "8"),
    ("scw_spectral", include_str!("../src/gj/lang/library/scw_spectral.gj"), "n", "8"),
    ("minimum", include_str!("../examples/minimum.gj"), "t", "100"),
    ("minimum", include_str!("../examples/minimum.gj"), "t", "316"),
    ("knapsack", include_str!("../examples/knapsack.gj"), "n", "10"),
    ("elastic_net", include_str!("../examples/elastic_net.gj"), "d", "4"),
];

fn analyser(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("analyse");
    group.sample_size(10);
    for (name, text, size, value) in CASES {
        let program = Program::new(name, text).set(size, value).unwrap();
        group.bench_function(format!("{name} {size}={value}"), |bencher| {
            bencher.iter(|| program.analyze().unwrap())
        });
    }
    group.finish();
}

criterion_group!(benches, analyser);
criterion_main!(benches);
