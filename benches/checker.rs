//! Making a certificate beside checking it. The headline's certificate is that of `scw_spectral`.

use criterion::{Criterion, criterion_group, criterion_main};
use gjcheck::{Program, verify};

const PROGRAMS: [(&str, &str); 2] = [
    ("scw_spectral", include_str!("../src/gj/lang/library/scw_spectral.gj")),
    ("scw_power", include_str!("../src/gj/lang/library/scw_power.gj")),
];

fn checker(criterion: &mut Criterion) {
    for (name, text) in PROGRAMS {
        let program = Program::new(name, text);
        let certificate = program.certificate().unwrap();
        println!("{name}: the certificate has {} bytes", certificate.len());
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        group.bench_function("make", |bencher| bencher.iter(|| program.certificate().unwrap()));
        group.bench_function("check", |bencher| {
            bencher.iter(|| assert!(verify(&certificate, None).unwrap().is_valid()))
        });
        group.finish();
    }
}

criterion_group!(benches, checker);
criterion_main!(benches);
