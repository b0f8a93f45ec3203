//! The certificate of a bound that comes from a closed form.

use super::Certificate;
use crate::io::json::count;
use crate::refusal::{Refusal, Result};
use crate::sketching::algorithms::{Decider, Method};
use crate::sketching::closed_form::{Projection, Sizes};
use gjcheck_checker::{self as checker, Failure};
use serde_json::{Map, Value, json};

/// Refuses one that is past the checker's limits, which nobody could verify.
pub fn closed_form(decider: &Decider) -> Result<Certificate<Value, Map<String, Value>>> {
    let (Sizes { n, d, m, k, sparsity }, complexity) =
        (decider.sketch_sizes(), decider.closed_form().complexity);
    let (method, q) = match decider.method {
        Method::Power { q, projection: Projection::Subsets } => ("power", Some(q)),
        Method::Power { q, projection: Projection::Decell } => ("power-decell", Some(q)),
        Method::Residual(cycles) => ("direct", Some(cycles.q)),
        other => (other.name(), None),
    };
    let claims = json!({
        "algorithm": decider.algorithm.name(),
        "method": method,
        "n": n, "d": d, "m": m, "k": k, "sparsity": sparsity, "q": q,
        "parameters": complexity.parameters,
        "degree": count(&complexity.degree),
        "polynomials": count(&complexity.polynomials),
        "pdim_upper": count(&complexity.pdim_upper()),
    });
    let certificate = Certificate::new(super::Kind::ClosedForm, claims, Map::new());
    match checker::verify(&serde_json::to_string(&certificate).unwrap_or_default(), None) {
        Err(Failure::Unreadable(cause)) => Err(Refusal::limit(format!(
            "--certificate: the checker could not verify a bound of this size: {cause}"
        ))),
        _ => Ok(certificate),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::bounds::Complexity;
    use crate::numeric::{Natural, seeded};
    use rand::RngExt;

    /// Any measures may be claimed for the least closed form, which has degree 4 and one polynomial.
    fn passes(complexity: &Complexity, pdim_upper: &Natural) -> bool {
        let claims = json!({
            "algorithm": "fewshot", "method": "direct", "n": 1, "d": 1, "m": 1, "k": 1, "sparsity": 1,
            "parameters": complexity.parameters,
            "degree": count(&complexity.degree),
            "polynomials": count(&complexity.polynomials),
            "pdim_upper": count(pdim_upper),
        });
        let text = serde_json::to_string(&Certificate::new(
            crate::certificate::Kind::ClosedForm,
            claims,
            Map::new(),
        ))
        .unwrap();
        match checker::verify(&text, None) {
            Err(Failure::Unreadable(cause)) => panic!("{cause}"),
            verdict => verdict.is_ok(),
        }
    }

    #[test]
    fn the_checker_accepts_exactly_the_dimensions_that_the_bounds_give() {
        let random = &mut seeded(0, 0);
        for round in 0..300 {
            let (most_parameters, most_shift) = [(4, 1u8), (40, 8), (400, 150)][round % 3];
            let mut number = |least: u8| {
                Natural::from(random.random_range(least..30)) << random.random_range(0..most_shift)
            };
            let (degree, polynomials) = (number(4), number(1));
            let complexity =
                Complexity { parameters: random.random_range(1..most_parameters), degree, polynomials };
            let bound = complexity.pdim_upper();
            assert!(passes(&complexity, &bound) && passes(&complexity, &(&bound << 70u8)), "{complexity:?}");
            for less in [&bound - Natural::from(1u8), &bound >> 1u8, 0u8.into()] {
                assert!(!passes(&complexity, &less), "{complexity:?}");
            }
        }
    }
}
