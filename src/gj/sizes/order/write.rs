//! Orders as a paper writes them.

use super::{Factor, Growth, Order, Product};
use crate::gj::sizes::notation::{Notation, Written};
use crate::numeric::Natural;

impl Growth {
    /// Reads `O(n k log(e m / k))`.
    pub fn written(&self, notation: &dyn Notation) -> String {
        let (plain, rest) = self.rest.parted(notation);
        let factors = [plain, self.parameters.factored(notation), rest].into_iter().flatten().collect();
        let is_plain = self.parameters.0.len() == 1;
        let whole = if is_plain { self.parameters.times(&self.rest).factored(notation) } else { factors };
        format!("O({})", Written::product(whole, notation).text)
    }

    /// The same with a letter for the count of parameters, unless that count is as short as a letter.
    pub fn in_terms_of(&self, letter: &str, notation: &dyn Notation) -> Option<String> {
        let factors = [Written::tight(notation.name(letter))].into_iter().chain(self.rest.factored(notation));
        (self.parameters.0.len() > 1)
            .then(|| format!("O({})", Written::product(factors.collect(), notation).text))
    }
}

impl Order {
    pub fn written(&self, notation: &dyn Notation) -> Written {
        Written::product(self.factored(notation), notation)
    }

    fn factored(&self, notation: &dyn Notation) -> Vec<Written> {
        let (plain, rest) = self.parted(notation);
        plain.into_iter().chain(rest).collect()
    }

    /// The letters that all terms share; and then their sum without those, and the logarithms that they share.
    fn parted(&self, notation: &dyn Notation) -> (Vec<Written>, Vec<Written>) {
        let shared = self.0.iter().cloned().reduce(|shared, term| shared.without(&shared.without(&term)));
        let shared = shared.unwrap_or_default();
        let rest: Vec<Product> = self.0.iter().map(|term| term.without(&shared)).collect();
        let (logarithms, others): (Vec<_>, Vec<_>) =
            shared.0.iter().partition(|(factor, _)| factor.is_logarithm());
        let raised =
            |(factor, exponent): (&Factor, &Natural)| factor.written(notation).raised(exponent, notation);
        let sum = (rest.len() > 1).then(|| sum(&rest, notation));
        (
            others.into_iter().map(raised).collect(),
            sum.into_iter().chain(logarithms.into_iter().map(raised)).collect(),
        )
    }
}

/// Terms that differ only in one logarithm are joined: `H log h + H log H` is `H log(H h)`.
fn sum(terms: &[Product], notation: &dyn Notation) -> Written {
    let mut groups: Vec<(Product, Product)> = Vec::new();
    for term in terms {
        let mut logarithms = term.0.iter().filter(|(factor, _)| factor.is_logarithm());
        let (outside, inside) = match (logarithms.next(), logarithms.next()) {
            (Some((factor @ Factor::Log(inner), exponent)), None) if *exponent == 1 => {
                (term.without(&Product::of(factor.clone())), Product::of((**inner).clone()))
            }
            _ => (term.clone(), Product::default()),
        };
        match groups.iter_mut().find(|(theirs, within)| *theirs == outside && !within.0.is_empty()) {
            Some((_, within)) if !inside.0.is_empty() => *within = within.times(&inside),
            _ => groups.push((outside, inside)),
        }
    }
    groups.sort_by_key(|(outside, _)| std::cmp::Reverse(outside.0.values().sum::<Natural>()));
    let written = |(outside, inside): (Product, Product)| {
        let mut factors = Order(vec![outside]).factored(notation);
        factors.extend((!inside.0.is_empty()).then(|| Order(vec![inside]).written(notation).log(notation)));
        Written::product(factors, notation)
    };
    Written::sum(groups.into_iter().map(written).collect())
}

impl Factor {
    fn is_logarithm(&self) -> bool {
        matches!(self, Self::Log(_) | Self::LogRatio(..))
    }

    fn written(&self, notation: &dyn Notation) -> Written {
        match self {
            Self::Constant(name) => Written::tight(notation.name(name)),
            Self::Verbatim(letter) => letter.readable(notation),
            Self::Log(inner) => inner.written(notation).log(notation),
            Self::LogRatio(n, k) => {
                let above = [Written::tight("e".into())].into_iter().chain(n.factored(notation)).collect();
                Written::product(above, notation).over(k.written(notation)).log(notation)
            }
        }
    }
}
