//! Writes a size as a .gj expression that has its value at all natural values of the constants.

use super::{Letter, Size, Term};
use num_traits::One;

impl Size {
    /// `None` if it is unbounded.
    pub fn formula(&self) -> Option<String> {
        self.is_bounded().then(|| sum(self))
    }
}

fn sum(size: &Size) -> String {
    if size.is_zero() { "0".into() } else { size.terms().iter().map(term).collect::<Vec<_>>().join(" + ") }
}

fn term((monomial, coefficient): &Term) -> String {
    let mut factors = Vec::new();
    if monomial.is_empty() || !coefficient.is_one() {
        factors.push(coefficient.to_string());
    }
    factors.extend(monomial.iter().map(|(base, exponent)| match base {
        _ if *exponent == 1 => letter(base),
        Letter::Power(..) => format!("({})^{exponent}", letter(base)),
        _ => format!("{}^{exponent}", letter(base)),
    }));
    factors.join(" * ")
}

fn letter(letter: &Letter) -> String {
    match letter {
        Letter::Constant(name) => format!("max({name}, 1)"),
        Letter::Bracket(inner) => format!("({})", sum(inner)),
        Letter::Log(inner) if Size::number(2u8).is_at_most(inner) => format!("log2({})", sum(inner)),
        Letter::Log(inner) => format!("max(log2({}), 1)", sum(inner)),
        Letter::BinomSum(n, k) => format!("binom_sum({}, {})", sum(n), sum(k)),
        Letter::Power(base, exponent) => format!("{}^{}", beside_a_power(base), beside_a_power(exponent)),
        Letter::Unknown(number) => format!("X{number}"),
    }
}

/// Only a number, or one letter that is no power, needs no brackets there.
fn beside_a_power(size: &Size) -> String {
    let is_bare = match size.terms() {
        [(monomial, coefficient)] => match &monomial[..] {
            [] => true,
            [(Letter::Power(..), _)] => false,
            [(_, 1)] => coefficient.is_one(),
            _ => false,
        },
        _ => false,
    };
    if is_bare { sum(size) } else { format!("({})", sum(size)) }
}
