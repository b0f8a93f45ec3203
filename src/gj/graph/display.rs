//! Writes products as .gj expressions, for people.

use super::{AtomId, Call, Factor, Function, Graph, NodeId, Polynomial, ProductId};
use crate::numeric::Natural;

/// A longer polynomial is cut short.
const TERMS_SHOWN: usize = 5;
const FACTORS_SHOWN: usize = 6;
/// The arguments of calls inside this many others are left out.
const CALLS_SHOWN: usize = 2;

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
        self.product_inside(product, 0)
    }

    /// `depth` counts the calls round it.
    fn product_inside(&self, product: ProductId, depth: usize) -> String {
        let factors = self.graph.factors(product);
        let alone = matches!(factors, [(_, exponent)] if *exponent == 1u8);
        let (above, below): (Vec<&Factor>, Vec<&Factor>) = factors.iter().partition(|factor| factor.1 > 0u8);
        let side = |factors: &[&Factor]| {
            let shown = factors.iter().take(FACTORS_SHOWN);
            let mut parts: Vec<String> = shown
                .map(|(atom, exponent)| power(self.atom(*atom, alone, depth), &exponent.size()))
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

    fn variable(&self, variable: usize, depth: usize) -> String {
        let Some((_, Call { function, arguments })) = self.graph.call_of(variable) else {
            return (self.name)(variable);
        };
        let argument = || if depth < CALLS_SHOWN { self.node(arguments[0], depth + 1) } else { "…".into() };
        match function {
            Function::Root(2) => format!("sqrt({})", argument()),
            Function::Root(index) => format!("root({}, {index})", argument()),
            Function::Exp => format!("exp({})", argument()),
            Function::Log => format!("log({})", argument()),
            Function::Eigenvalue { index, .. } => format!("eigenvalue([[{}, …], …], {index})", argument()),
        }
    }

    fn node(&self, node: NodeId, depth: usize) -> String {
        let (coefficient, product) = (self.graph.coefficient(node), self.graph.product_of(node));
        match product {
            ProductId::ONE => coefficient.to_string(),
            _ if *coefficient == 1u8 => self.product_inside(product, depth),
            _ if *coefficient == -1i8 => format!("-({})", self.product_inside(product, depth)),
            _ => format!("{coefficient} * ({})", self.product_inside(product, depth)),
        }
    }

    fn atom(&self, atom: AtomId, alone: bool, depth: usize) -> String {
        match (self.graph.as_variable(atom), self.graph.polynomial(atom)) {
            (Some(variable), _) => self.variable(variable, depth),
            (_, Some(polynomial)) if alone => self.polynomial(polynomial, depth),
            (_, Some(polynomial)) => format!("({})", self.polynomial(polynomial, depth)),
            _ => format!(
                "⟨large polynomial {}, of degree ≤ {}⟩",
                atom.index(),
                self.graph.atoms[atom.index()].degree
            ),
        }
    }

    fn polynomial(&self, polynomial: &Polynomial, depth: usize) -> String {
        let mut text = String::new();
        for (monomial, coefficient) in polynomial.terms().iter().take(TERMS_SHOWN) {
            let size = coefficient.unsigned_abs_ref();
            let number = (*size != 1u8 || monomial.is_empty()).then(|| size.to_string());
            let powers = monomial.iter().rev().map(|&(variable, exponent)| {
                power(self.variable(variable as usize, depth), &exponent.into())
            });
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
