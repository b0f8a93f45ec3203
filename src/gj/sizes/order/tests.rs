use super::*;
use crate::gj::sizes::size::Probe;
use crate::numeric::{Random, seeded};
use rand::RngExt;

fn letters() -> [Size; 4] {
    ["n", "m", "k", "h"].map(Size::constant)
}

fn written(size: &Size) -> String {
    Order::of(size).written(&Plain).text
}

#[test]
fn orders_read_as_in_a_paper() {
    let [n, m, k, h] = letters();
    let (one, two) = (Size::of(1), Size::of(2));
    for (size, expected) in [
        (n.times(&n).times(&Size::of(22)).plus(&n).log2().times(&two), "log n"),
        (n.times(&m.binom_sum(&k).times(&m).times(&k).log2()), "k n log(e m / k)"),
        (h.times(&h.times(&n).plus(&one).log2()), "h log(h n)"),
        (two.power(&n).times(&n).times(&m).log2(), "n + log m"),
        (n.plus(&one).power(&k).log2().plus(&k), "k log n"),
        (n.log2().log2().plus(&Size::of(7)), "log(log n)"),
        (n.plus(&m).bracketed().power(&two).plus(&n), "m^2 + n^2"),
        (two.power(&n.times(&two)), "(2^n)^2"),
        (m.times(&k).plus(&m).binom_sum(&m).log2(), "m log k"),
        (Size::of(9), "1"),
    ] {
        assert_eq!(written(&size), expected);
    }
}

#[test]
fn formulas_have_their_common_factors_taken_out() {
    let [n, m, k, _] = letters();
    let pairs = n.times(&n).plus(&n).times(&Size::of(22));
    assert_eq!(pairs.log2().times(&m.plus(&k)).readable(&Plain).text, "(k + m) ⌊log₂(22 n (n + 1))⌋");
    assert_eq!(Size::of(2).power(&n.times(&Size::of(3))).times(&m).readable(&Plain).text, "m · 2^(3 n)");
}

fn random_size(random: &mut Random, depth: usize) -> Size {
    let choice = random.random_range(0..if depth == 0 { 2 } else { 8 });
    if choice < 2 {
        let letter = letters()[random.random_range(0..4)].clone();
        return if random.random_range(0..5) == 0 { Size::of(2) } else { letter };
    }
    let (a, b) = (random_size(random, depth - 1), random_size(random, depth - 1));
    match choice {
        2 | 3 => a.plus(&b).bracketed(),
        4 => a.times(&b),
        5 => a.log2(),
        6 => a.power(&b).log2(),
        _ => a.binom_sum(&b).log2(),
    }
}

fn value(order: &Order, at: &Probe) -> f64 {
    fn of(factor: &Factor, at: &Probe) -> f64 {
        match factor {
            Factor::Constant(name) => at[&**name].exp2(),
            Factor::Verbatim(letter) => Size::from(letter.clone()).rough_value(at),
            Factor::Log(inner) => of(inner, at).log2().max(1.0),
            Factor::LogRatio(n, k) => (std::f64::consts::E * value(n, at) / value(k, at)).log2().max(1.0),
        }
    }
    let term = |term: &Product| {
        term.0.iter().map(|(factor, k)| of(factor, at).powi(i32::try_from(k).unwrap())).product::<f64>()
    };
    order.0.iter().map(term).sum()
}

/// The twin evaluates both, at sizes so far apart that a lost letter would cost a factor of 2³⁰.
#[test]
fn no_size_outgrows_its_order() {
    let mut random = seeded(0, 0);
    for _ in 0..2000 {
        let size = random_size(&mut random, 3);
        let order = Order::of(&size);
        for _ in 0..8 {
            let bits = ["n", "m", "k", "h"]
                .map(|name| (name.to_string(), [0.0, 1.0, 30.0][random.random_range(0..3)]));
            let at = Probe::from(bits);
            let ratio = size.rough_value(&at) / value(&order, &at).max(1.0);
            assert!(ratio < 1e4, "{size} is {ratio} times {} at {at:?}", written(&size));
        }
    }
}

/// A lost logarithm would hide in that constant, so the comparison is tried by itself.
#[test]
fn a_term_is_dropped_only_for_one_that_outgrows_it() {
    let [n, m, k, _] = letters();
    let choices = m.binom_sum(&k).log2();
    let is_within = |a: &Size, b: &Size| Order::of(a).is_within(&Order::of(b));
    assert!(is_within(&m.log2(), &choices) && is_within(&choices, &k.times(&m.log2())));
    assert!(is_within(&n.log2().times(&n.log2()), &n) && is_within(&k.log2(), &choices));
    for (a, b) in [
        (k.times(&m.log2()), choices.clone()),
        (m.log2().times(&k.log2()), choices.clone()),
        (m.log2().times(&m.log2()), choices.clone()),
        (n.times(&n.log2()), n.clone()),
        (n.log2(), m.clone()),
        (choices.clone(), k.clone()),
    ] {
        assert!(!is_within(&a, &b), "{a} against {b}");
    }
}
