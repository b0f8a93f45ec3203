//! Formulas in the sizes, for LaTeX's mathematics.

use super::text::typewriter;
use crate::gj::sizes::notation::{Notation, Written};

pub struct Typeset;

impl Notation for Typeset {
    fn name(&self, name: &str) -> String {
        match name.chars().all(|c| c.is_ascii_alphanumeric()) {
            true if name.len() == 1 => name.into(),
            true => format!(r"\mathit{{{name}}}"),
            false => format!(r"\text{{{}}}", typewriter(name)),
        }
    }

    fn power(&self, base: &str, exponent: &Written) -> String {
        format!("{base}^{{{}}}", exponent.text)
    }

    fn log(&self) -> &'static str {
        r"\log"
    }

    fn whole_log(&self, argument: &str) -> String {
        format!(r"\lfloor\log_2{argument}\rfloor")
    }

    fn binom_sum(&self, n: &str, k: &str) -> String {
        format!(r"\binom{{{n}}}{{\le {k}}}")
    }

    fn times(&self, before_digit: bool) -> &'static str {
        // A new line keeps a long formula within TeX's limit on a line of input.
        if before_digit { " \\cdot\n" } else { r"\,\allowbreak " }
    }
}
