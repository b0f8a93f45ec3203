//! The certificate of the bounds that come from closed forms.

use super::{Certificate, Kind};
use crate::gj::bounds::SampleClaim;
use crate::numeric::{Natural, serial};
use crate::sketching::algorithms::{Algorithm, Argument, Bounds, Method, MethodBound};
use crate::sketching::closed_form::{Projection, Sizes};
use serde::Serialize;

/// One method's bounds for one loss.
#[derive(Serialize)]
pub struct Claims {
    algorithm: Algorithm,
    loss: &'static str,
    method: &'static str,
    proxy: Option<&'static str>,
    n: u64,
    d: u64,
    m: u64,
    k: u64,
    sparsity: u64,
    q: Option<u64>,
    #[serde(serialize_with = "serial::optional_count")]
    levels: Option<Natural>,
    #[serde(serialize_with = "serial::optional_count")]
    sample_levels: Option<Natural>,
    parameters: u64,
    #[serde(serialize_with = "serial::count")]
    degree: Natural,
    #[serde(serialize_with = "serial::count")]
    polynomials: Natural,
    #[serde(serialize_with = "serial::count")]
    pdim_upper: Natural,
    samples: SampleClaim,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    further: Vec<Claims>,
}

#[derive(Serialize)]
pub struct NoEvidence {}

/// For bounds whose best is a closed form. Every other closed form that a finding comes from is a further claim.
pub fn closed_form(bounds: &Bounds) -> Certificate<Claims, NoEvidence> {
    let losses = bounds.sides().chain(&bounds.returned);
    let mut cited: Vec<&MethodBound> =
        losses.flat_map(|loss| [loss.best(), loss.best_for_samples()]).collect();
    cited.dedup_by(|a, b| std::ptr::eq(*a, *b));
    let further = cited.into_iter().skip(1).filter(|bound| bound.is_closed_form()).map(claims).collect();
    Certificate::new(Kind::ClosedForm, Claims { further, ..claims(bounds.best()) }, NoEvidence {})
}

fn claims(bound: &MethodBound) -> Claims {
    let reasoning = &bound.reasoning;
    let (Sizes { n, d, m, k, sparsity }, complexity) =
        (reasoning.program.sketch_sizes(), reasoning.closed_form().complexity);
    let (method, proxy, q) = match reasoning.argument {
        Argument::Program(Method::Power { q, projection }) => {
            (if projection == Projection::Decell { "power-decell" } else { "power" }, Some("power"), Some(q))
        }
        Argument::Program(Method::Residual(cycles)) => ("direct", None, Some(cycles.q)),
        Argument::Inertia { .. } => ("inertia", Some("inertia"), None),
        _ => (bound.name(), None, None),
    };
    let loss = match reasoning.program.algorithm {
        Algorithm::Fewshot => "surrogate",
        Algorithm::Amg => "residual",
        _ if reasoning.is_of_returned => "returned",
        _ => "scw",
    };
    Claims {
        algorithm: reasoning.program.algorithm,
        loss,
        method,
        proxy,
        n,
        d,
        m,
        k,
        sparsity,
        q,
        levels: reasoning.argument.levels().cloned(),
        sample_levels: bound.sample_reasoning.argument.levels().cloned(),
        parameters: complexity.parameters,
        degree: complexity.degree,
        polynomials: complexity.polynomials,
        pdim_upper: bound.pdim_upper.clone(),
        samples: bound.samples.claim(),
        further: Vec::new(),
    }
}
