//! The stored model: the generators, with what it takes to apply them to new points.

use super::{Fitted, Term};
use crate::io::Columns;
use crate::numeric::{Rational, parse_exact};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "gjcheck-model";
/// Version 2 adds `up_to_degree`. A model without it is written as version 1, which earlier releases read.
const VERSIONS: [u64; 2] = [1, 2];

/// docs/guide/ideals.md describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    format: String,
    version: u64,
    pub psi: Exact,
    pub tau: Exact,
    /// The degree at which the fit stopped short. An ideal may then have no generator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub up_to_degree: Option<usize>,
    /// How many columns the file had, the label and dropped ones included.
    pub columns: usize,
    pub label: Option<Column>,
    /// x1, x2, and so on.
    pub features: Vec<Feature>,
    /// The variables, counted from 1, in the order that arranged the border.
    pub order: Vec<usize>,
    pub ideals: Vec<StoredIdeal>,
    /// Only `oavi classify` saves one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub classifier: Option<StoredClassifier>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// Counted from 1.
    pub number: usize,
    pub name: Option<String>,
}

/// It is scaled by x ↦ (x − low) / (high − low), and to 0 if the two are equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    pub column: Column,
    pub low: Exact,
    pub high: Exact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredIdeal {
    pub label: String,
    pub terms: Vec<Term>,
    pub generators: Vec<Generator>,
}

/// `leading`, plus each coefficient times the term at its place in `terms`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generator {
    pub leading: Term,
    pub coefficients: Vec<Exact>,
}

/// docs/guide/classification.md describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredClassifier {
    pub cost: Exact,
    pub scores: Vec<StoredScore>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredScore {
    pub intercept: Exact,
    pub weights: Vec<Exact>,
}

impl StoredClassifier {
    /// Whether it has a score for each ideal, with a weight for each generator of them all.
    fn fits(&self, ideals: &[StoredIdeal]) -> bool {
        let generators: usize = ideals.iter().map(|ideal| ideal.generators.len()).sum();
        self.scores.len() == ideals.len() && self.scores.iter().all(|score| score.weights.len() == generators)
    }
}

/// A number that is stored as a string.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Exact(pub Rational);

impl TryFrom<String> for Exact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_exact(&text).map(Self)
    }
}

impl From<Exact> for String {
    fn from(number: Exact) -> Self {
        number.0.to_string()
    }
}

impl Model {
    /// `names` has an entry for each column of the file.
    pub fn new(fitted: &Fitted, columns: &Columns, names: &[Option<String>]) -> Self {
        let column = |index: usize| Column { number: index + 1, name: names[index].clone() };
        let feature = |(&index, (low, high)): (&usize, &(Rational, Rational))| Feature {
            column: column(index),
            low: Exact(low.clone()),
            high: Exact(high.clone()),
        };
        let generator = |step: &super::Decision| Generator {
            leading: step.term.clone(),
            coefficients: step.witness.coefficients.exact().into_iter().map(Exact).collect(),
        };
        let ideals = fitted.ideals.iter().map(|(label, ideal)| StoredIdeal {
            label: label.clone(),
            terms: ideal.terms.clone(),
            generators: ideal.generators().map(generator).collect(),
        });
        Self {
            format: FORMAT.into(),
            version: VERSIONS[usize::from(fitted.stopped_at().is_some())],
            up_to_degree: fitted.stopped_at(),
            psi: Exact(fitted.settings.psi.clone()),
            tau: Exact(fitted.settings.tau.clone()),
            columns: names.len(),
            label: columns.label.map(column),
            features: columns.features.iter().zip(&fitted.scaling.ranges).map(feature).collect(),
            order: fitted.order.iter().map(|feature| feature + 1).collect(),
            ideals: ideals.collect(),
            classifier: None,
        }
    }

    pub fn text(&self) -> String {
        // Every key is a string, so this cannot fail.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// In a model that is parsed, every index is in range.
    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            format: String,
            version: u64,
        }
        let head: Head =
            serde_json::from_str(text).map_err(|cause| format!("not a readable model: {cause}"))?;
        if head.format != FORMAT {
            return Err(format!("not a model: its `format` is not \"{FORMAT}\""));
        }
        if !VERSIONS.contains(&head.version) {
            return Err(format!(
                "the model has version {}, and this program reads versions 1 and 2",
                head.version
            ));
        }
        let model: Self =
            serde_json::from_str(text).map_err(|cause| format!("the model is damaged: {cause}"))?;
        model.fault().map_or(Ok(model), |fault| Err(format!("the model is damaged: {fault}")))
    }

    fn fault(&self) -> Option<&'static str> {
        let numbers: Vec<usize> = self.features.iter().map(|feature| feature.column.number).collect();
        let label = self.label.as_ref().map(|label| label.number);
        let in_range = |term: &Term| term.factors().all(|variable| variable < self.features.len());
        let is_sound = |ideal: &StoredIdeal| {
            let fits = |generator: &Generator| {
                in_range(&generator.leading) && generator.coefficients.len() <= ideal.terms.len()
            };
            ideal.terms.iter().all(in_range) && ideal.generators.iter().all(fits)
        };
        let checks = [
            (!numbers.is_empty() && !self.ideals.is_empty(), "it has no features or no ideals"),
            (numbers.is_sorted_by(|a, b| a < b), "its features do not ascend"),
            (
                numbers.iter().chain(&label).all(|number| (1..=self.columns).contains(number)),
                "a column is out of range",
            ),
            (label.is_none_or(|label| !numbers.contains(&label)), "its label is also a feature"),
            (
                self.features.iter().all(|feature| feature.low.0 <= feature.high.0),
                "a range ends below its start",
            ),
            (self.ideals.iter().all(is_sound), "a generator uses a feature or a term that the model lacks"),
            (
                self.up_to_degree.is_some() || self.ideals.iter().all(|ideal| !ideal.generators.is_empty()),
                "an ideal has no generators",
            ),
            (
                self.classifier.as_ref().is_none_or(|classifier| classifier.fits(&self.ideals)),
                "its classifier does not fit its ideals",
            ),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = include_str!("../../tests/stored/model-v1.json");

    #[test]
    fn the_stored_sample_opens_and_is_written_the_same() {
        let model = Model::parse(STORED).unwrap();
        assert_eq!(model.features[1].column.name.as_deref(), Some("height"));
        assert_eq!(model.ideals[0].generators[0].leading.to_string(), "x2");
        assert_eq!(model.text(), STORED);
    }

    #[test]
    fn a_damaged_model_is_refused() {
        for (from, to, cause) in [
            ("\"version\":1", "\"version\":3", "version 3"),
            (FORMAT, "other", "not a model"),
            ("\"leading\":\"x2\"", "\"leading\":\"x3\"", "lacks"),
            ("\"leading\":\"x2\"", "\"leading\":\"y\"", "not a term"),
            ("\"columns\":3", "\"columns\":1", "out of range"),
            ("]}]}", "", "not a readable model"),
        ] {
            assert!(Model::parse(&STORED.replace(from, to)).unwrap_err().contains(cause), "{to}");
        }
    }
}
