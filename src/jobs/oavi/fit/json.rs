//! The JSON object of a fit. It borrows from the ideals, since a large fit has millions of coefficients.

use super::{FittedIdeals, Theorems};
use crate::ideals::{Decision, Fitted, Ideal, SettledBy, Term};
use crate::numeric::{Natural, Rational, serial, to_float};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Keys<'a> {
    #[serde(serialize_with = "serial::exact")]
    psi: &'a Rational,
    #[serde(serialize_with = "serial::exact")]
    tau: &'a Rational,
    #[serde(serialize_with = "serial::exact")]
    delta: &'a Rational,
    scale: String,
    names: &'a [Option<String>],
    order: Vec<usize>,
    up_to_degree: Option<usize>,
    ideals: Vec<IdealKeys<'a>>,
}

#[derive(Serialize)]
struct IdealKeys<'a> {
    label: &'a str,
    points: usize,
    terms: &'a [Term],
    generators: Generators<'a>,
    complete: bool,
    decided: Decided,
    theorem_10: SizeKeys,
    theorem_12: GapKeys,
}

#[derive(Serialize)]
struct Decided {
    oracle: usize,
    float: usize,
    exact: usize,
}

#[derive(Serialize)]
struct SizeKeys {
    applies: bool,
    size: usize,
    #[serde(serialize_with = "serial::optional_count")]
    bound: Option<Natural>,
}

#[derive(Serialize)]
struct GapKeys {
    applies: bool,
    bound: Option<f64>,
    vacuous: bool,
}

struct Generators<'a> {
    ideal: &'a Ideal,
    are_exact: bool,
}

#[derive(Serialize)]
struct GeneratorKeys<'a> {
    leading: &'a Term,
    coefficients: Coefficients<'a>,
    mse: MeanSquare,
    mse_lower: MeanSquare,
}

struct Coefficients<'a> {
    generator: &'a Decision,
    terms: &'a [String],
}

#[derive(Serialize)]
#[serde(untagged)]
enum MeanSquare {
    Exact(String),
    Float(f64),
}

impl Serialize for FittedIdeals {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Fitted { settings, scale, order, ideals, .. } = &self.fitted;
        let keys = Keys {
            psi: &settings.psi,
            tau: &settings.tau,
            delta: &self.delta,
            scale: scale.to_string(),
            names: &self.names,
            order: order.iter().map(|feature| feature + 1).collect(),
            up_to_degree: self.fitted.stopped_at(),
            ideals: ideals.iter().map(|(label, ideal)| self.ideal_keys(label, ideal)).collect(),
        };
        keys.serialize(out)
    }
}

impl FittedIdeals {
    fn ideal_keys<'a>(&self, label: &'a str, ideal: &'a Ideal) -> IdealKeys<'a> {
        let Theorems { size, gap, against_10, against_12 } = self.theorems(ideal);
        let [oracle, float, exact] =
            [SettledBy::Oracle, SettledBy::Float, SettledBy::Exact].map(|by| ideal.settled(by));
        let bound = size.as_ref().map(|size| size.bound.clone());
        IdealKeys {
            label,
            points: ideal.points,
            terms: &ideal.terms,
            generators: Generators { ideal, are_exact: self.fitted.settings.exact },
            complete: ideal.is_complete,
            decided: Decided { oracle, float, exact },
            theorem_10: SizeKeys { applies: against_10.is_none(), size: ideal.size(), bound },
            theorem_12: GapKeys {
                applies: against_12.is_none(),
                bound: gap.map(|gap| gap.bound),
                vacuous: gap.is_none_or(|gap| gap.vacuous),
            },
        }
    }
}

impl Serialize for Generators<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let terms: Vec<String> = self.ideal.terms.iter().map(Term::to_string).collect();
        let spelt = |x: &Rational, rounded: fn(&Rational) -> f64| match self.are_exact {
            true => MeanSquare::Exact(x.to_string()),
            false => MeanSquare::Float(rounded(x)),
        };
        out.collect_seq(self.ideal.generators().map(|generator| GeneratorKeys {
            leading: &generator.term,
            coefficients: Coefficients { generator, terms: &terms },
            mse: spelt(&generator.witness.mse, to_float),
            mse_lower: spelt(&generator.witness.mse_lower, |x| f64::rounding_from(x, RoundingMode::Floor).0),
        }))
    }
}

impl Serialize for Coefficients<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (coefficients, mut text) = (&self.generator.witness.coefficients, String::new());
        let mut map = out.serialize_map(None)?;
        map.serialize_entry(&self.generator.term.to_string(), "1")?;
        for (at, term) in self.terms.iter().enumerate().take(coefficients.len()) {
            text.clear();
            coefficients.spell(at, &mut text);
            if text != "0" {
                map.serialize_entry(term, &text)?;
            }
        }
        map.end()
    }
}
