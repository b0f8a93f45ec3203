use super::*;
use crate::numeric::{Matrix, dot, seeded};
use proptest::prelude::*;
use rand::RngExt;

/// Correlated features, among them a copy, a constant and zeros. `noise` 0 is separable.
fn problem(seed: u64, points: usize, width: usize, noise: f64) -> (Matrix<f64>, Vec<f64>) {
    let mut random = seeded(seed, 0);
    let base = Matrix::from_fn(points, 4, |_, _| random.random_range(-1.0..1.0f64));
    let mixes = Matrix::from_fn(width, 4, |_, _| random.random_range(-1.0..1.0f64));
    let features = Matrix::from_fn(points, width, |i, j| match j {
        0 | 3 => base[(i, 0)] + 1.0,
        4 => 0.5,
        5 => 0.0,
        _ => dot(base.row(i), mixes.row(j)).abs(),
    });
    let side = |i: usize| (base[(i, 0)] + noise * random.random_range(-1.0..1.0f64)).signum();
    let mut signs: Vec<f64> = (0..points).map(side).collect();
    signs[0] = -signs[1];
    (features, signs)
}

fn residuals(features: &Matrix<f64>, signs: &[f64], score: &Score) -> Vec<f64> {
    let value =
        |i| score.intercept + (0..features.cols()).map(|j| features[(i, j)] * score.weights[j]).sum::<f64>();
    (0..signs.len()).map(|i| (1.0 - signs[i] * value(i)).max(0.0)).collect()
}

fn objective(features: &Matrix<f64>, signs: &[f64], cost: f64, score: &Score) -> f64 {
    let loss: f64 = residuals(features, signs, score).iter().map(|r| r * r).sum();
    score.weights.iter().map(|w| w.abs()).sum::<f64>() + cost * loss
}

/// By weak duality no score does better than Σ (α − α²/(4C)), for any α ≥ 0 with Σ αᵢyᵢ = 0 and
/// ‖Σ αᵢyᵢxᵢ‖∞ ≤ 1. This shrinks 2C times the residuals until they are such an α.
fn lower_bound(features: &Matrix<f64>, signs: &[f64], cost: f64, score: &Score) -> f64 {
    let (points, residuals) = (0..signs.len(), residuals(features, signs, score));
    let total = |sign| points.clone().filter(|&i| signs[i] == sign).map(|i| residuals[i]).sum::<f64>();
    let (above, below) = (total(1.0), total(-1.0));
    let share = |i: usize| above.min(below) / if signs[i] > 0.0 { above } else { below };
    let alpha: Vec<f64> = points.clone().map(|i| 2.0 * cost * residuals[i] * share(i)).collect();
    let pull = |j| points.clone().map(|i| alpha[i] * signs[i] * features[(i, j)]).sum::<f64>().abs();
    let excess = (0..features.cols()).map(pull).fold(1.0, f64::max);
    alpha.iter().map(|a| a / excess).map(|a| a - a * a / (4.0 * cost)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default()
    })]

    #[test]
    fn the_duality_gap_closes_from_cold_and_warm_starts(
        seed: u64, points in 2..200usize, width in 1..150usize, noise in prop::sample::select(vec![0.0, 0.3, 3.0]),
    ) {
        let (features, signs) = problem(seed, points, width, noise);
        let mut score = Score::zero(width);
        for cost in [10.0, 0.01, 1.0, 1000.0] {
            prop_assert!(minimise(&Features::new(features.clone()), &signs, cost, &mut score), "C = {}", cost);
            let found = objective(&features, &signs, cost, &score);
            let gap = found - lower_bound(&features, &signs, cost, &score);
            prop_assert!((-1e-9..1e-4).contains(&(gap / found)), "C = {}: {} of {}", cost, gap, found);
        }
    }
}

/// At x = ±1 the objective is |w| + 2C(1 − w)², which is least at w = max(0, 1 − 1/(4C)).
#[test]
fn two_points_have_the_known_minimum() {
    for (cost, weight) in [(0.2, 0.0), (1.0, 0.75), (10.0, 0.975)] {
        let mut score = Score::zero(1);
        assert!(minimise(&Features::new(Matrix::new(2, 1, vec![1.0, -1.0])), &[1.0, -1.0], cost, &mut score));
        assert!((score.weights[0] - weight).abs() < 1e-6 && score.intercept.abs() < 1e-6, "{score:?}");
    }
}

#[test]
fn a_weight_counts_as_repeats() {
    let (features, signs) = problem(4, 30, 3, 3.0);
    let rows: Vec<usize> = (0..30).chain([0, 0, 0]).collect();
    let (mut repeated, mut weighted, mut scaled) = (Score::zero(3), Score::zero(3), signs.clone());
    let repeated_signs: Vec<f64> = rows.iter().map(|&row| signs[row]).collect();
    assert!(minimise(&Features::new(features.select_rows(&rows)), &repeated_signs, 1.0, &mut repeated));
    scaled[0] *= 2.0;
    assert!(minimise(&Features::new(features), &scaled, 1.0, &mut weighted));
    assert!(repeated.on(&[0, 1, 2]).iter().zip(weighted.on(&[0, 1, 2])).all(|(a, b)| (a - b).abs() < 1e-5));
}

#[test]
fn the_products_with_chosen_columns_are_those_of_the_signed_matrix() {
    for (points, width) in [(2, 1), (37, 9), (9001, 70)] {
        let (rows, signs) = problem(3, points, width, 0.3);
        let (features, chosen) = (Features::new(rows.clone()), Vec::from_iter((0..width).rev()));
        let signed = features.signed(&signs, &chosen);
        let entry = |i: usize, j: usize| signs[i] * if j == 0 { 1.0 } else { rows[(i, chosen[j - 1])] };
        let factors = |count: usize| Vec::from_iter((1..=count).map(|at| (at % 3) as f64));
        let (x, y) = (factors(1 + width), factors(points));
        let times = (0..points).map(|i| (0..=width).map(|j| entry(i, j) * x[j]).sum::<f64>());
        let transposed = (0..=width).map(|j| (0..points).map(|i| entry(i, j) * y[i]).sum::<f64>());
        let found = [signed.times(&x), signed.transposed_times(&y)].concat();
        assert_eq!(found.len(), points + 1 + width);
        assert!(found.iter().zip(times.chain(transposed)).all(|(a, b)| (a - b).abs() < 1e-8));
    }
}

#[test]
fn the_updated_hessian_is_the_sum_over_the_short_rows() {
    let (rows, mut random) = (problem(1, 2500, 110, 0.0).0, seeded(2, 0));
    let (features, signs) = (Features::new(rows.clone()), vec![-1.0; 2500]);
    let signed = features.signed(&signs, &Vec::from_iter(0..110));
    let mut hessian = hessian::Hessian::new(&signed);
    for _ in 0..3 {
        let shortfalls: Vec<f64> = (0..2500).map(|_| random.random_range(-1.0..1.0)).collect();
        hessian.update(&shortfalls);
        for (i, j) in [(0, 0), (1, 109), (109, 1), (100, 97), (94, 95), (95, 96), (7, 8)] {
            let products = (0..2500).filter(|&k| shortfalls[k] > 0.0).map(|k| rows[(k, i)] * rows[(k, j)]);
            assert!((hessian.row(1 + i)[1 + j] - products.sum::<f64>()).abs() < 1e-6);
        }
    }
}
