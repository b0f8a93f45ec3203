use super::*;
use crate::numeric::logarithm::ln;
use crate::numeric::{Natural, Rational, parse_exact, to_float};
use gjcheck_checker::patterns as checked;
use malachite::base::num::arithmetic::traits::{Pow, PowerOf2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Multiplies the series out, one cut of one instance at a time.
fn plain_patterns(n: usize, degrees: &[u32], instances: u64) -> Natural {
    let mut series = vec![Natural::from(1u8); n + 1];
    for &degree in (0..instances).flat_map(|_| degrees) {
        for k in (1..=n).rev() {
            series[k] = &series[k] + &series[k - 1];
        }
        for k in 1..=n {
            series[k] = &series[k] + &series[k - 1] * Natural::from(degree - 1);
        }
    }
    series.swap_remove(n)
}

fn cuts(degrees: &[u32]) -> Cuts {
    degrees.iter().map(|&degree| (degree, 1u8)).collect()
}

fn float_ln(number: &Natural) -> f64 {
    to_float(&ln(number).high)
}

#[test]
fn half_spaces_are_exact() {
    for n in [1u64, 3, 100, 100_000, u64::MAX] {
        assert_eq!(Patterns::of(n, Cuts::of(1u8, 1u8)).pdim_upper(), n);
    }
}

#[test]
fn constants_multiply_and_cap() {
    let scaled = |n: u64, degree: u32, rows: u64| {
        Patterns::of(n - rows, Cuts::of(degree, 1u8)).times(Patterns::constant(2u8, rows)).pdim_upper()
    };
    assert_eq!([scaled(8, 12, 3), scaled(64, 120, 6), scaled(1024, 3_695_120, 20)], [41u32, 697, 28_224]);
    let capped = Patterns::of(10u8, Cuts::of(3u8, 1u8)).or(Patterns::constant(2u8, 10u8));
    assert_eq!(capped.pdim_upper(), 10);
    assert_eq!(Patterns::constant(2u8, 100_000u32).pdim_upper(), 100_000);
    for constant in [Patterns::of(0u8, cuts(&[3])), Patterns::of(3u8, cuts(&[0])), capped.power(0u8)] {
        assert_eq!(constant.pdim_upper(), 0);
        // 2 ln 20 / 0.01 = 599.1, and 2 ln 40 / 0.01 = 737.8.
        let samples = constant.samples(&Accuracy::default());
        assert_eq!([&samples.count, &samples.uniform_count], [&600u32, &738]);
    }
}

#[test]
fn cases_are_covered_place_by_place() {
    assert_eq!(cuts(&[9, 1, 1, 1]).covering(&cuts(&[4, 4, 2])), cuts(&[9, 4, 2, 1]));
}

#[test]
fn extreme_sizes_end() {
    let huge = Cuts::of(Natural::power_of_2(1_000_000), Natural::power_of_2(1000));
    let patterns = Patterns::of(100_000u32, huge);
    let dimension = patterns.pdim_upper();
    assert!(dimension > 100_100_000_000u64 && dimension < 100_103_000_000u64);
    let accuracy = Accuracy { eps: parse_exact("1e-100").unwrap(), ..Accuracy::default() };
    assert!((patterns.samples(&accuracy).excess_risk / 1e-100 - 1.0).abs() < 1e-12);
    assert_eq!(patterns.excess_risk(&0u8.into(), &accuracy), f64::INFINITY);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn the_dimension_is_the_first_crossing(
        n in 1..6usize, degrees in prop::collection::vec(1..6u32, 1..4), rounds in 1..3u64, factor in 1..9u8
    ) {
        let plain = |s: u64| plain_patterns(n, &degrees, s).pow(rounds) * Natural::from(factor);
        let first = (0..).find(|&s| Natural::power_of_2(s) > plain(s)).unwrap();
        let patterns = Patterns::of(n, cuts(&degrees)).power(rounds).times(Patterns::constant(factor, 1u8));
        prop_assert_eq!(patterns.pdim_upper(), first - 1);
        let arrangement = Arrangement { parameters: n.into(), cuts: cuts(&degrees) };
        prop_assert_eq!(arrangement.patterns(&first.into()), plain_patterns(n, &degrees, first));
    }

    #[test]
    fn the_estimate_is_a_little_above_the_count(
        n in 1..200u64, groups in prop::collection::vec((0..12u64, 1..4u8), 1..4), per_parameter in 0..30u64
    ) {
        let cuts = groups.iter().map(|&(power, count)| (Natural::from(3u8).pow(power), count)).collect();
        let (arrangement, s) = (Arrangement { parameters: n.into(), cuts }, Natural::from(n * per_parameter + 1));
        let (estimate, exact) = (arrangement.ln_estimate(&s), ln(&arrangement.patterns(&s)).high);
        prop_assert!(estimate >= exact);
        prop_assert!(per_parameter < 5 || estimate <= exact * Rational::from_unsigneds(101u8, 100) + Rational::from(4));
    }

    #[test]
    fn the_counts_are_the_least_that_suffice(n in 1..40u64, degree in 1..999u32, count in 1..99u32, tenths in 1..30u32) {
        let arrangement = Arrangement { parameters: n.into(), cuts: Cuts::of(degree, count) };
        let accuracy = Accuracy { eps: Rational::from_unsigneds(tenths, 10), high: 3.into(), ..Accuracy::default() };
        let samples = Patterns::of(n, arrangement.cuts.clone()).samples(&accuracy);
        let risk = |s: u64, tail: f64| {
            3.0 * (31.0 / 30.0 * (float_ln(&arrangement.patterns(&(31 * s).into())) / 2.0).sqrt() + tail) / (s as f64).sqrt()
        };
        let of_best = |s: u64| risk(s, (2.0 * 20f64.ln()).sqrt());
        let uniform = |s: u64| 2.0 * risk(s, (40f64.ln() / 2.0).sqrt());
        let [least, least_uniform] = [&samples.count, &samples.uniform_count].map(|s| u64::try_from(s).unwrap());
        prop_assert!((samples.excess_risk / of_best(least) - 1.0).abs() < 1e-12);
        prop_assert!(of_best(least) <= accuracy.eps && of_best(least - 1) > accuracy.eps);
        prop_assert!(uniform(least_uniform) <= accuracy.eps && uniform(least_uniform - 1) > accuracy.eps);
    }

    #[test]
    fn cuts_are_no_worse_than_signs(n in 1..3000u64, small in any::<bool>(), bits in 0..300u64, polynomials in 1..9u8) {
        let parameters = if small { 1 + n % 4 } else { n };
        let signs = Complexity { parameters, degree: Natural::power_of_2(bits * (n % 2)), polynomials: polynomials.into() };
        prop_assert!(signs.by_cuts().pdim_upper() <= signs.pdim_upper());
        let fewer = signs.by_cuts().samples(&Accuracy::default()).uniform_count - Natural::from(1u8);
        let by_signs = (2.0 * to_float(&signs.ln_patterns(&fewer).low)).sqrt() + (40f64.ln() / 2.0).sqrt();
        prop_assert!(2.0 * by_signs / to_float(&fewer.into()).sqrt() > 0.1);
    }
}

/// The same bound, as the library and as the checker build it.
fn twins(n: u64, groups: &[(u64, u8)], rounds: u8, scale: u8) -> (Patterns, checked::Patterns) {
    let (mut ours, mut theirs) = (Cuts::default(), checked::Cuts::default());
    for &(power, count) in groups {
        ours.add(Natural::from(3u8).pow(power), count);
        theirs.add(num_bigint::BigUint::from(3u8).pow(power as u32), count);
    }
    (
        Patterns::of(n, ours).power(rounds).times(Patterns::constant(2u8, scale)),
        checked::Patterns::of(n, theirs).power(rounds).times(checked::Patterns::constant(2u8, scale)),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn the_checker_accepts_each_bound_and_nothing_much_lower(
        n in prop_oneof![1..9u64, 1..200u64, 5000..10_000_000u64],
        groups in prop::collection::vec((prop_oneof![0..2u64, 0..12u64, 0..300u64], 1..4u8), 1..4),
        rounds in 1..3u8,
        scale in 0..3u8,
    ) {
        let (ours, theirs) = twins(n, &groups, rounds, scale);
        let number = |value: &Natural| value.to_string().parse::<serde_json::Number>().unwrap();
        let lower = |value: &Natural| value - (value >> 6u8) - Natural::from(1u8);
        let dimension = ours.pdim_upper();
        prop_assert_eq!(theirs.check_dimension(&number(&dimension)), Ok(()));
        prop_assert!(theirs.check_dimension(&number(&lower(&dimension))).is_err());
        let samples = ours.samples(&Accuracy { low: Rational::from_signeds(-1, 3), ..Accuracy::default() });
        let check = |samples: &Samples| {
            theirs.check_samples(&serde_json::from_str(&serde_json::to_string(&samples.claim()).unwrap()).unwrap())
        };
        prop_assert_eq!(check(&samples), Ok(()));
        let fewer = Samples { count: lower(&samples.count), ..samples.clone() };
        let fewer_uniform = Samples { uniform_count: lower(&samples.uniform_count), ..samples };
        prop_assert!(check(&fewer).is_err() && check(&fewer_uniform).is_err());
    }
}

#[test]
fn zeros_on_a_line_give_a_logarithm() {
    let dimensions = [0u32, 1, 15, 99, 100_000_000].map(|zeros| Patterns::of_zeros(zeros).pdim_upper());
    assert_eq!(dimensions, [0u8, 1, 6, 9, 31]);
}

#[test]
fn formula_c_is_its_sum_and_the_checker_agrees() {
    for ([n, c, d, q, rho], expected) in
        [([1u64, 1, 1, 100, 0], 6030u64), ([1, 1, 9, 8, 0], 155), ([12, 1, 3, 3, 0], 1225)]
    {
        let chain = Chain { cuts: c.into(), degree: d.into(), exponentials: q.into(), roots: rho.into() };
        let ours = Patterns::of_chain(n, &chain);
        assert_eq!(ours.pdim_upper(), expected);
        let (unknowns, r) = (2 * n * (1 + q + rho), n * q);
        let solutions = Natural::power_of_2(r * (r - 1) / 2)
            * Natural::from(d + 1).pow(unknowns)
            * Natural::from(1 + unknowns * (d + 1)).pow(r);
        assert_eq!(ours.exactly(&50u8.into()), crate::numeric::binomial_sum(&(50 * c).into(), n) * solutions);
        let chain =
            checked::Chain { cuts: c.into(), degree: d.into(), exponentials: q.into(), roots: rho.into() };
        let theirs = checked::Patterns::of_chain(n, &chain);
        assert_eq!(theirs.check_dimension(&expected.into()), Ok(()));
        assert!(theirs.check_dimension(&(expected - 1).into()).is_err());
    }
}
