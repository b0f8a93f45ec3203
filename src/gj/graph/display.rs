//! Writes products as .gj expressions, for people.

use super::{AtomId, Factor, Graph, Polynomial, ProductId};
use crate::numeric::Natural;

/// A longer polynomial is cut short.
const TERMS_SHOWN: usize = 5;
const FACTORS_SHOWN: usize = 6;

pub struct Speller<'g, N> {
    pub graph: &'g Graph,
    /// The name of each variable.
    pub name: N,
}

fn power(base: String, exponent: &Natural) -> String {
    if *exponent == 1u8 { base } else { format!("{base}^{exponent}") }
}

impl<N: Fn(usize) -> String> Speller<'_, N> {
    pub fn product(&self, product: ProductId) -> String {
        let factors = self.graph.factors(product);
        let alone = matches!(factors, [(_, exponent)] if *exponent == 1u8);
        let (above, below): (Vec<&Factor>, Vec<&Factor>) = factors.iter().partition(|factor| factor.1 > 0u8);
        let side = |factors: &[&Factor]| {
            let shown = factors.iter().take(FACTORS_SHOWN);
            let mut parts: Vec<String> = shown
                .map(|(atom, exponent)| power(self.atom(*atom, alone), exponent.unsigned_abs_ref()))
                .collect();
            parts.extend((factors.len() > FACTORS_SHOWN).then(|| "…".to_string()));
            if parts.is_empty() { "1".to_string() } else { parts.join(" * ") }
        };
        match below.len() {
            0 => side(&above),
            1 => format!("{} / {}", side(&above), side(&below)),
            _ => format!("{} / ({})", side(&above), side(&below)),
        }
    }

    fn atom(&self, atom: AtomId, alone: bool) -> String {
        match (self.graph.as_variable(atom), self.graph.polynomial(atom)) {
            (Some(variable), _) => (self.name)(variable),
            (_, Some(polynomial)) if alone => self.polynomial(polynomial),
            (_, Some(polynomial)) => format!("({})", self.polynomial(polynomial)),
            _ => format!(
                "⟨large polynomial {}, of degree ≤ {}⟩",
                atom.index(),
                self.graph.atoms[atom.index()].degree
            ),
        }
    }

    fn polynomial(&self, polynomial: &Polynomial) -> String {
        let mut text = String::new();
        for (monomial, coefficient) in polynomial.terms().iter().take(TERMS_SHOWN) {
            let size = coefficient.unsigned_abs_ref();
            let number = (*size != 1u8 || monomial.is_empty()).then(|| size.to_string());
            let powers = monomial
                .iter()
                .rev()
                .map(|&(variable, exponent)| power((self.name)(variable as usize), &exponent.into()));
            if !text.is_empty() {
                text += if *coefficient > 0u8 { " + " } else { " - " };
            }
            text += &number.into_iter().chain(powers).collect::<Vec<_>>().join(" * ");
        }
        match polynomial.terms().len().saturating_sub(TERMS_SHOWN) {
            0 => text,
            more => format!("{text} + … ({more} more)"),
        }
    }
}
