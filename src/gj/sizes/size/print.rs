//! Sizes as .gj expressions.

use super::{Letter, Size, Term};
use std::fmt::{self, Display};

/// How a constant is written.
#[derive(Clone, Copy)]
enum Style {
    /// `n`, which is right where n is at least 1.
    Plain,
    /// `max(n, 1)`, which is right at 0 too.
    Guarded,
}

impl Size {
    /// A .gj expression that has its value at all natural sizes, 0 included.
    pub fn formula(&self) -> String {
        self.written(Style::Guarded)
    }

    fn written(&self, style: Style) -> String {
        match self.terms() {
            [] if self.is_bounded() => "0".into(),
            [] => "unbounded".into(),
            terms => terms.iter().map(|term| term.written(style)).collect::<Vec<_>>().join(" + "),
        }
    }

    /// In brackets, unless it binds as tightly as a name.
    fn operand(&self, style: Style) -> String {
        let is_tight = match self.terms() {
            [Term { factors, coefficient }] => match &factors[..] {
                [] => true,
                [(letter, 1)] => *coefficient == 1 && !matches!(letter, Letter::Power(..)),
                _ => false,
            },
            _ => false,
        };
        if is_tight { self.written(style) } else { format!("({})", self.written(style)) }
    }
}

impl Term {
    fn written(&self, style: Style) -> String {
        let number = (self.coefficient != 1 || self.factors.is_empty()).then(|| self.coefficient.to_string());
        let letters = self.factors.iter().map(|(letter, exponent)| match (letter, exponent) {
            (_, 1) => letter.written(style),
            (Letter::Power(..), _) => format!("({})^{exponent}", letter.written(style)),
            _ => format!("{}^{exponent}", letter.written(style)),
        });
        number.into_iter().chain(letters).collect::<Vec<_>>().join(" * ")
    }
}

impl Letter {
    fn written(&self, style: Style) -> String {
        match (self, style) {
            (Self::Constant(name), Style::Plain) => name.to_string(),
            (Self::Constant(name), Style::Guarded) => format!("max({name}, 1)"),
            (Self::Bracket(sum), _) => format!("({})", sum.written(style)),
            (Self::Log(a), _) if Size::of(2).is_at_most(a) => format!("log2({})", a.written(style)),
            (Self::Log(a), _) => format!("max(log2({}), 1)", a.written(style)),
            (Self::BinomSum(a, b), _) => format!("binom_sum({}, {})", a.written(style), b.written(style)),
            (Self::Power(a, b), _) => format!("{}^{}", a.operand(style), b.operand(style)),
            (Self::Unknown(level), _) => format!("X{level}"),
        }
    }
}

/// A .gj expression that has its value wherever every constant is at least 1.
impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.written(Style::Plain))
    }
}

impl serde::Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.formula())
    }
}
