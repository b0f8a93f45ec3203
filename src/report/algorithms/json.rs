//! The bounds of one of the five algorithms, as JSON.

use super::{loss, sketch_name, without_power_steps};
use crate::gj::bounds::Accuracy;
use crate::io::json::{self as spelt, count, exact};
use crate::report::analysis::{self, samples_json};
use crate::sketching::algorithms::checks::{Check, Instance};
use crate::sketching::algorithms::{Algorithm, Bounds, Decider, Method, MethodBound, SideBound};
use serde_json::{Map, Value, json};

pub fn json(bounds: &Bounds) -> Value {
    let (best, accuracy) = (bounds.best(), &bounds.accuracy);
    let mut keys = json!({
        "algorithm": best.decider.algorithm.name(),
        "sizes": sizes_json(&without_power_steps(&best.decider)),
        "parameters": bounds.parameters,
        "loss": loss(best.decider.algorithm),
        "fat_upper": count(&best.pdim_upper),
        "method": best.decider.method.name(),
        "samples": samples_json(&bounds.samples(), accuracy),
        "methods": methods_json(&bounds.side, accuracy),
        "checks": bounds.checks.iter().map(check_json).collect::<Value>(),
    });
    if best.decider.algorithm == Algorithm::Scw {
        keys["fat_lower"] = bounds.lower.map_or(0, |family| family.count).into();
    }
    if let Some((name, error)) = &bounds.side.refused {
        keys["refused"] = json!({ *name: error.to_string() });
    }
    if let Some(other) = &bounds.other_side {
        keys["sketch"] = sketch_name(best.decider.side).into();
        keys["other_sketch"] = json!({
            "sketch": sketch_name(other.best.decider.side),
            "fat_upper": count(&other.best.pdim_upper),
            "method": other.best.decider.method.name(),
            "methods": methods_json(other, accuracy),
        });
    }
    keys
}

fn methods_json(side: &SideBound, accuracy: &Accuracy) -> Value {
    let entry =
        |bound: &MethodBound| (bound.decider.method.name().to_string(), method_json(bound, accuracy).into());
    Value::Object(side.methods().into_iter().map(entry).collect())
}

/// The analysis keys, and where they come from.
pub fn method_json(bound: &MethodBound, accuracy: &Accuracy) -> Map<String, Value> {
    let mut keys = analysis::json(&bound.summary, accuracy);
    keys.insert("samples".into(), samples_json(&bound.samples, accuracy));
    keys.insert("source".into(), source(bound).into());
    if let (Method::Power { q, .. }, Some(error)) = (bound.decider.method, &bound.proxy_error) {
        keys.extend([("q".into(), q.into()), ("proxy_error".into(), exact(error))]);
    }
    keys
}

pub fn source(bound: &MethodBound) -> &'static str {
    if bound.is_closed_form { "closed-form" } else { "analyser" }
}

fn sizes_json(decider: &Decider) -> Value {
    Value::Object(decider.named_sizes().into_iter().map(|(name, size)| (name.into(), size.into())).collect())
}

fn check_json(check: &Check) -> Value {
    let instance = |Instance { weights, matrix, vectors }: &Instance| {
        let [weights, matrix, vectors] = [weights, matrix, vectors].map(|part| spelt::matrix(part, exact));
        json!({ "weights": weights, "matrix": matrix, "vectors": vectors })
    };
    json!({
        "name": check.name(),
        "instances": check.instances,
        "violations": check.violations.len(),
        "sizes": sizes_json(&check.decider),
        "counterexample": check.violations.first().map(instance),
    })
}
