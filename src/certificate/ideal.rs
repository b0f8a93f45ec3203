//! The certificate of a fit: its settings, and a witness for each border term.

use super::Certificate;
use crate::ideals::{Decision, Fitted};
use crate::io::Columns;
use crate::numeric::over_common_denominator;
use serde_json::{Value, json};

pub fn of_ideals(fitted: &Fitted, columns: &Columns) -> Certificate<Value, Value> {
    let from_one = |indices: &[usize]| indices.iter().map(|index| index + 1).collect::<Vec<_>>();
    let mut claims = json!({
        "psi": fitted.settings.psi.to_string(),
        "tau": fitted.settings.tau.to_string(),
        "features": from_one(&columns.features),
        "label": columns.label.map(|label| label + 1),
        "scale": fitted.scale.to_string(),
        "order": from_one(&fitted.order),
    });
    if let Some(degree) = fitted.stopped_at() {
        claims["up_to_degree"] = degree.into();
    }
    let ideals = fitted.ideals.iter().map(|(label, ideal)| {
        Value::from_iter([
            ("label", label.as_str().into()),
            ("steps", ideal.steps.iter().map(step).collect::<Value>()),
        ])
    });
    Certificate::new(super::Kind::Ideal, claims, Value::from_iter([("ideals", ideals.collect::<Value>())]))
}

fn step(Decision { term, witness }: &Decision) -> Value {
    let (numerators, denominator) = over_common_denominator(&witness.coefficients.exact());
    json!({
        "term": term,
        "accepted": witness.accepted,
        "numerators": numerators.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "denominator": denominator.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ideals::{Order, Scale, Scaling, Settings, Subset, fit_table, twin};
    use crate::io::{PointFile, Table};
    use crate::numeric::{Matrix, Random, Rational, parse_exact, seeded};
    use gjcheck_checker::{Failure, verify};
    use malachite::base::num::arithmetic::traits::Floor;
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    use std::path::Path;

    fn stored_points() -> &'static Path {
        Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/points.csv"))
    }

    fn verdict(certificate: &str) -> Result<Value, Failure> {
        let file = PointFile::open(stored_points()).unwrap();
        verify(certificate, Some(&|features, label| crate::certificate::read_points(&file, features, label)))
            .map(|verified| verified.envelope.claims)
    }

    fn read(columns: &Columns) -> Table {
        PointFile::open(stored_points()).unwrap().read(columns).unwrap()
    }

    #[test]
    fn the_stored_sample_is_valid() {
        assert_eq!(verdict(include_str!("../../tests/stored/ideal-v1.json")).unwrap()["psi"], "1/200");
    }

    /// Judges the claims by the plain twin, point by point.
    fn assert_true(certificate: &Value) {
        let claims = &certificate["claims"];
        let number = |value: &Value| parse_exact(value.as_str().unwrap()).unwrap();
        let index = |value: &Value| value.as_u64().map(|number| number as usize - 1);
        let indices =
            |key: &str| claims[key].as_array().unwrap().iter().filter_map(index).collect::<Vec<_>>();
        let table = read(&Columns { features: indices("features"), label: index(&claims["label"]) });
        let scaling = Scaling::fit(
            &claims["scale"].as_str().unwrap().parse().unwrap(),
            Subset::all(&table.points).ranges(),
        );
        let (psi, tau) = (number(&claims["psi"]), number(&claims["tau"]));
        let ideals = certificate["ideals"].as_array().unwrap();
        let labels = table.labels.unwrap();
        assert_eq!(ideals.len(), labels.classes.len());
        for (class, label) in (0..).zip(&labels.classes) {
            let rows: Vec<usize> =
                (0..labels.of_row.len()).filter(|&row| labels.of_row[row] == class).collect();
            let points = Matrix::from_fn(rows.len(), table.points.cols(), |i, j| {
                scaling.apply(j, &table.points.exact(rows[i], j))
            });
            let truth = twin::fit(&points, &indices("order"), &psi, &tau, 20).unwrap();
            let steps =
                ideals.iter().find(|ideal| ideal["label"] == **label).unwrap()["steps"].as_array().unwrap();
            assert_eq!(steps.len(), truth.steps.len());
            for (step, (term, least)) in steps.iter().zip(&truth.steps) {
                assert_eq!((&step["term"], &step["accepted"]), (&json!(term), &json!(*least <= psi)));
                let c: Vec<Rational> = step["numerators"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|n| number(n) / number(&step["denominator"]))
                    .collect();
                let found = twin::measure(&points, &truth.terms, term, &c, &tau);
                assert!(*least > psi || found.value <= psi && found.norm <= tau);
            }
        }
    }

    /// Changes one field, at a random depth.
    fn mutate(value: &mut Value, random: &mut Random) {
        let deeper = random.random_bool(0.85);
        match value {
            Value::Object(fields) => {
                let key = fields.keys().nth(random.random_range(0..fields.len())).unwrap().clone();
                if deeper { mutate(&mut fields[&key], random) } else { _ = fields.remove(&key) }
            }
            Value::Array(items) => {
                let (i, j) = (random.random_range(0..items.len()), random.random_range(0..items.len()));
                match random.random_range(0..3) {
                    _ if deeper => mutate(&mut items[i], random),
                    0 => _ = items.remove(i),
                    1 => items.insert(i, items[j].clone()),
                    _ => items.swap(i, j),
                }
            }
            Value::Bool(flag) => *flag = !*flag,
            Value::String(text) => {
                let pick =
                    |options: &[&str], random: &mut Random| options.choose(random).unwrap().to_string();
                *text = match parse_exact(text) {
                    Ok(x) if deeper => {
                        let changed = &x
                            * parse_exact(&pick(&["-1", "0", "1/3", "0.9", "1.001", "1.1", "3"], random))
                                .unwrap();
                        if text.len() > 4 && !text.contains('/') {
                            changed.floor().to_string()
                        } else {
                            changed.to_string()
                        }
                    }
                    _ => pick(&["", "1", "x1", "x2^2", "ring", "line", "none", "minmax", "-1..9"], random),
                }
            }
            _ => *value = random.random_range(0..5).into(),
        }
    }

    #[test]
    fn no_changed_field_makes_the_checker_accept_a_false_claim() {
        let (columns, mut random) = (Columns { features: vec![0, 1], label: Some(2) }, seeded(1, 0));
        let (mut accepted, mut wrong) = (0, 0);
        for (psi, tau, exact, order) in [
            ("0.005", 1000, false, Order::Natural),
            ("0.002", 2, true, Order::Pearson),
            ("0.01", 2, false, Order::Natural),
        ] {
            let settings =
                Settings { exact, ..Settings::new(parse_exact(psi).unwrap(), tau.into()).unwrap() };
            let fitted = fit_table(&read(&columns), &Scale::MinMax, order, &settings).unwrap();
            let original = serde_json::to_value(of_ideals(&fitted, &columns)).unwrap();
            assert!(verdict(&original.to_string()).is_ok());
            assert_true(&original);
            for _ in 0..500 {
                let mut changed = original.clone();
                mutate(
                    &mut changed[["claims", "ideals", "ideals"].choose(&mut random).unwrap()],
                    &mut random,
                );
                match verdict(&changed.to_string()) {
                    Ok(_) if changed != original => {
                        assert_true(&changed);
                        accepted += 1;
                    }
                    Err(Failure::Wrong(_)) => wrong += 1,
                    _ => {}
                }
            }
        }
        assert!(accepted > 20 && wrong > 500, "{accepted} accepted, {wrong} wrong");
    }
}
