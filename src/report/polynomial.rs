//! Polynomials in words, under the names of a file's columns.

use super::printable::printable;
use crate::ideals::Term;
use rustc_hash::FxHashMap;

/// What each variable is called in a formula.
pub struct Variables(pub Vec<String>);

impl Variables {
    /// A name that could be taken for part of a formula, or for another variable, is put in brackets.
    pub fn named(names: &[Option<String>]) -> Self {
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        names.iter().flatten().for_each(|name| *uses.entry(name).or_default() += 1);
        let usable =
            |feature: usize| names[feature].as_deref().filter(|name| !name.is_empty() && uses[name] == 1);
        let is_taken = |name: &str| {
            let number = name.strip_prefix('x').and_then(|number| number.parse::<usize>().ok());
            number.is_some_and(|number| (1..=names.len()).contains(&number) && usable(number - 1).is_none())
        };
        let is_word = |name: &str| {
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let spelt = |feature: usize| match usable(feature) {
            Some(name) if is_word(name) && !is_taken(name) => name.into(),
            Some(name) => format!("[{}]", printable(name)),
            None => format!("x{}", feature + 1),
        };
        Self((0..names.len()).map(spelt).collect())
    }

    pub fn term(&self, term: &Term) -> String {
        term.spelt(|feature| self.0[feature].clone())
    }

    /// Reads `x*y - 2*z + 1`. `size` spells a positive coefficient.
    pub fn sum<'a>(
        &self,
        summands: impl IntoIterator<Item = (&'a Term, f64)>,
        size: fn(f64) -> String,
    ) -> String {
        let mut text = String::new();
        for (term, c) in summands.into_iter().filter(|(_, c)| *c != 0.0) {
            text += match (text.is_empty(), c < 0.0) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            text += &match size(c.abs()) {
                size if term.degree() == 0 => size,
                size if size == "1" => self.term(term),
                size => format!("{size}*{}", self.term(term)),
            };
        }
        if text.is_empty() { "0".into() } else { text }
    }
}
