//! Monomials, and the border of a set of them.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::fmt;

/// A monomial: the variable of each factor, ascending. Variable 0 is written `x1`. The default is 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Term(SmallVec<[u32; 4]>);

impl Term {
    pub fn of(variables: impl IntoIterator<Item = usize>) -> Self {
        let mut factors: SmallVec<_> = variables.into_iter().map(|variable| variable as u32).collect();
        factors.sort_unstable();
        Self(factors)
    }

    pub fn degree(&self) -> usize {
        self.0.len()
    }

    pub fn factors(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&variable| variable as usize)
    }

    /// Each variable with its exponent.
    pub fn powers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.chunk_by(|a, b| a == b).map(|run| (run[0] as usize, run.len()))
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::of(self.factors().chain(other.factors()))
    }

    /// The last variable, and the term without it.
    pub fn split_last(&self) -> Option<(usize, Self)> {
        self.0.split_last().map(|(&last, rest)| (last as usize, Self(rest.into())))
    }

    /// The term with one factor `variable` fewer, if it has one.
    pub fn over(&self, variable: usize) -> Self {
        self.factors().position(|x| x == variable).map_or_else(|| self.clone(), |factor| self.without(factor))
    }

    pub fn divides(&self, other: &Self) -> bool {
        self.powers()
            .all(|(variable, exponent)| other.factors().filter(|&x| x == variable).count() >= exponent)
    }

    fn without(&self, factor: usize) -> Self {
        let mut rest = self.clone();
        rest.0.remove(factor);
        rest
    }

    /// Such as `width^2*height`, or `1`.
    pub fn spelt(&self, name: impl Fn(usize) -> String) -> String {
        let power = |(variable, exponent)| match exponent {
            1 => name(variable),
            _ => format!("{}^{exponent}", name(variable)),
        };
        if self.0.is_empty() { "1".into() } else { self.powers().map(power).collect::<Vec<_>>().join("*") }
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        const MAX_DEGREE: usize = 1 << 16;
        let mut factors = Vec::new();
        for power in text.split('*').filter(|_| text != "1") {
            let (name, exponent) = power.split_once('^').unwrap_or((power, "1"));
            let variable = name.strip_prefix('x')?.parse::<u32>().ok()?.checked_sub(1)?;
            let exponent =
                exponent.parse().ok().filter(|&exponent| exponent <= MAX_DEGREE - factors.len())?;
            factors.extend(std::iter::repeat_n(variable as usize, exponent));
        }
        Some(Self::of(factors))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spelt(|variable| format!("x{}", variable + 1)))
    }
}

impl TryFrom<String> for Term {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text:.40}` is not a term"))
    }
}

impl From<Term> for String {
    fn from(term: Term) -> Self {
        term.to_string()
    }
}

/// The first `most` terms of the next degree all of whose proper divisors are in O.
///
/// `last` is the part of O of the highest degree. It and the result ascend by the reversed exponent
/// tuple, with the variables arranged as in `order`.
pub fn border(last: &[Term], order: &[usize], most: usize) -> Vec<Term> {
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(at, &variable)| place[variable] = at);
    let members: FxHashSet<&Term> = last.iter().collect();
    let highest: Vec<usize> =
        last.iter().map(|term| term.factors().map(|x| place[x]).max().unwrap_or(0)).collect();
    // A term arises once, from its highest variable, and that variable is what sorts it first.
    let grown = order.iter().enumerate().flat_map(|(at, &variable)| {
        let below = &last[..highest.partition_point(|&highest| highest <= at)];
        below.iter().map(move |term| Term::of(term.factors().chain([variable])))
    });
    grown
        .filter(|term| (0..term.degree()).all(|factor| members.contains(&term.without(factor))))
        .take(most)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn border_of(last: &str, order: &[usize]) -> String {
        let last: Vec<Term> = last.split(' ').map(|text| Term::parse(text).unwrap()).collect();
        border(&last, order, 100).iter().map(Term::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Example 6 of Wirth, Kera and Pokutta's slides: O = {1, x, y, xy, y²}.
    #[test]
    fn the_published_example() {
        assert_eq!(border_of("x1*x2 x2^2", &[0, 1]), "x1*x2^2 x2^3");
    }

    #[test]
    fn the_border_follows_the_order_of_the_variables() {
        assert_eq!(border_of("1", &[2, 0, 1]), "x3 x1 x2");
        assert_eq!(border_of("x1 x2 x3", &[0, 1, 2]), "x1^2 x1*x2 x2^2 x1*x3 x2*x3 x3^2");
        assert_eq!(border_of("x3 x1", &[2, 1, 0]), "x3^2 x1*x3 x1^2");
    }

    #[test]
    fn other_text_is_not_a_term() {
        for text in ["", "x0", "y1", "x1^", "x1^999999999999", "2", "x1**x2"] {
            assert_eq!(Term::parse(text), None, "{text}");
        }
    }
}
