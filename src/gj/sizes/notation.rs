//! Sizes as a person writes them: common factors taken out, and products without a sign.

use super::{Letter, Size, Term};
use crate::numeric::Natural;
use malachite::base::num::arithmetic::traits::Gcd;

/// What differs between plain text and a typeset formula.
pub trait Notation {
    fn name(&self, name: &str) -> String;
    /// `base` needs no more brackets. `exponent` needs them unless it is `tight`.
    fn power(&self, base: &str, exponent: &Written) -> String;
    fn log(&self) -> &'static str;
    /// ⌊log₂ `argument`⌋, which comes with its brackets.
    fn whole_log(&self, argument: &str) -> String;
    fn binom_sum(&self, n: &str, k: &str) -> String;
    /// Stands between two factors. The second may start with a digit.
    fn times(&self, before_digit: bool) -> &'static str;
}

pub struct Plain;

impl Notation for Plain {
    fn name(&self, name: &str) -> String {
        name.into()
    }

    fn power(&self, base: &str, exponent: &Written) -> String {
        format!("{base}^{}", exponent.within(Binding::Tight))
    }

    fn log(&self) -> &'static str {
        "log"
    }

    fn whole_log(&self, argument: &str) -> String {
        format!("⌊log₂{argument}⌋")
    }

    fn binom_sum(&self, n: &str, k: &str) -> String {
        format!("C({n}, ≤{k})")
    }

    fn times(&self, before_digit: bool) -> &'static str {
        if before_digit { " · " } else { " " }
    }
}

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Tight,
}

pub struct Written {
    pub text: String,
    binding: Binding,
}

impl Written {
    pub(super) fn tight(text: String) -> Self {
        Self { text, binding: Binding::Tight }
    }

    fn within(&self, least: Binding) -> String {
        if self.binding < least { format!("({})", self.text) } else { self.text.clone() }
    }

    pub(super) fn sum(mut terms: Vec<Self>) -> Self {
        if terms.len() <= 1 {
            return terms.pop().unwrap_or_else(|| Self::tight("0".into()));
        }
        let terms: Vec<String> = terms.into_iter().map(|term| term.text).collect();
        Self { text: terms.join(" + "), binding: Binding::Sum }
    }

    pub(super) fn product(mut factors: Vec<Self>, notation: &dyn Notation) -> Self {
        if factors.len() <= 1 {
            return factors.pop().unwrap_or_else(|| Self::tight("1".into()));
        }
        let joined = |text: String, next: String| {
            text + notation.times(next.starts_with(|c: char| c.is_ascii_digit())) + &next
        };
        let text = factors.iter().map(|factor| factor.within(Binding::Product)).reduce(joined);
        Self { text: text.unwrap_or_default(), binding: Binding::Product }
    }

    pub(super) fn over(self, divisor: Self) -> Self {
        let text = format!("{} / {}", self.within(Binding::Product), divisor.within(Binding::Tight));
        Self { text, binding: Binding::Sum }
    }

    fn power(self, exponent: &Self, notation: &dyn Notation) -> Self {
        Self { text: notation.power(&self.within(Binding::Tight), exponent), binding: Binding::Product }
    }

    pub(super) fn raised(self, exponent: &Natural, notation: &dyn Notation) -> Self {
        if *exponent == 1 { self } else { self.power(&Self::tight(exponent.to_string()), notation) }
    }

    /// As a function's argument: ` n`, or `(n + 1)`.
    fn argument(&self) -> String {
        if self.binding == Binding::Tight { format!(" {}", self.text) } else { format!("({})", self.text) }
    }

    pub(super) fn log(self, notation: &dyn Notation) -> Self {
        Self { text: format!("{}{}", notation.log(), self.argument()), binding: Binding::Product }
    }
}

impl Size {
    /// It has the size's value wherever every letter and every logarithm is at least 1.
    pub fn readable(&self, notation: &dyn Notation) -> Written {
        let Some(shared) = self.terms().iter().cloned().reduce(|shared, term| common(&shared, &term)) else {
            return Written::sum(Vec::new());
        };
        let mut factors = shared.readable(notation);
        if self.terms().len() > 1 {
            let rest = self.terms().iter().map(|term| quotient(term, &shared).readable(notation));
            let sum = Written::sum(rest.map(|factors| Written::product(factors, notation)).collect());
            // A logarithm reads best at the end.
            let logarithms =
                shared.factors.iter().filter(|(letter, _)| matches!(letter, Letter::Log(_))).count();
            factors.insert(factors.len() - logarithms, sum);
        }
        Written::product(factors, notation)
    }
}

fn exponent_in(term: &Term, letter: &Letter) -> u32 {
    term.factors.iter().find(|(theirs, _)| theirs == letter).map_or(0, |(_, exponent)| *exponent)
}

fn with_exponents(term: &Term, coefficient: Natural, exponent: impl Fn(&Letter, u32) -> u32) -> Term {
    let factors = term.factors.iter().map(|(letter, old)| (letter.clone(), exponent(letter, *old)));
    Term { factors: factors.filter(|(_, exponent)| *exponent > 0).collect(), coefficient }
}

fn common(a: &Term, b: &Term) -> Term {
    with_exponents(a, (&a.coefficient).gcd(&b.coefficient), |letter, own| own.min(exponent_in(b, letter)))
}

fn quotient(term: &Term, divisor: &Term) -> Term {
    with_exponents(term, &term.coefficient / &divisor.coefficient, |letter, own| {
        own - exponent_in(divisor, letter)
    })
}

impl Term {
    /// Its factors, with the logarithms last.
    fn readable(&self, notation: &dyn Notation) -> Vec<Written> {
        let number = (self.coefficient != 1).then(|| Written::tight(self.coefficient.to_string()));
        let mut factors: Vec<_> = self.factors.iter().collect();
        factors.sort_by_key(|(letter, _)| matches!(letter, Letter::Log(_)));
        let raised = |(letter, exponent): &(Letter, u32)| match letter {
            Letter::Power(base, inner) => {
                let exponent = inner.times(&Natural::from(*exponent).into());
                base.readable(notation).power(&exponent.readable(notation), notation)
            }
            _ => letter.readable(notation).raised(&(*exponent).into(), notation),
        };
        number.into_iter().chain(factors.into_iter().map(raised)).collect()
    }
}

impl Letter {
    pub(super) fn readable(&self, notation: &dyn Notation) -> Written {
        match self {
            Self::Constant(name) => Written::tight(notation.name(name)),
            Self::Bracket(sum) => sum.readable(notation),
            Self::Log(a) => Written::tight(notation.whole_log(&a.readable(notation).argument())),
            Self::BinomSum(n, k) => {
                Written::tight(notation.binom_sum(&n.readable(notation).text, &k.readable(notation).text))
            }
            Self::Power(a, b) => a.readable(notation).power(&b.readable(notation), notation),
            Self::Unknown(_) => Written::tight(notation.name("X")),
        }
    }
}
