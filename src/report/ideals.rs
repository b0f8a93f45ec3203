//! The report of `oavi fit`.

use super::digits::{counted, rounded, short};
use super::printable::printable;
use crate::ideals::{Decider, Fitted, Ideal, Oracle, Scale, Step, Term};
use crate::ideals::{GeneralisationGap, IdealSize};
use crate::io::json::{count, exact};
use crate::numeric::{Rational, to_float};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

/// Generators and terms that the short report shows for each ideal.
pub(super) const SHOWN: usize = 20;

pub struct IdealsReport<'a> {
    pub fitted: &'a Fitted,
    /// The header's name for each feature.
    pub names: Vec<Option<String>>,
    pub delta: Rational,
}

/// What Theorems 10 and 12 say of one ideal.
pub struct Theorems {
    /// Both are missing unless 0 < ψ < 1.
    pub size: Option<IdealSize>,
    pub gap: Option<GeneralisationGap>,
    /// The first hypothesis of each that fails.
    pub against_10: Option<String>,
    pub against_12: Option<String>,
}

impl IdealsReport<'_> {
    pub fn theorems(&self, ideal: &Ideal) -> Theorems {
        let settings = &self.fitted.settings;
        let size = IdealSize::new(&settings.psi, self.names.len() as u64);
        let against_10 = match &size {
            None => Some("it needs 0 < psi < 1".to_string()),
            Some(_) if !ideal.in_unit_cube => Some("some points lie outside the unit cube".into()),
            Some(size) => {
                (!size.allows(&settings.tau)).then(|| format!("it needs tau >= 1.5^{}", size.degree))
            }
        };
        let is_fitted = self.fitted.scale == Scale::MinMax;
        let against_12 =
            against_10.clone().or_else(|| is_fitted.then(|| "the scaling was fitted to the sample".into()));
        let gap = size.as_ref().map(|size| size.generalisation_gap(&settings.tau, ideal.points, &self.delta));
        Theorems { size, gap, against_10, against_12 }
    }

    pub fn json(&self) -> Value {
        let Fitted { settings, scale, order, ideals, .. } = self.fitted;
        let mut report = json!({
            "psi": exact(&settings.psi),
            "tau": exact(&settings.tau),
            "delta": exact(&self.delta),
            "scale": scale.to_string(),
            "names": self.names,
            "order": order.iter().map(|feature| feature + 1).collect::<Vec<_>>(),
        });
        report["ideals"] = ideals.iter().map(|(label, ideal)| self.ideal_json(label, ideal)).collect();
        report
    }

    fn ideal_json(&self, label: &str, ideal: &Ideal) -> Value {
        let terms: Vec<String> = ideal.terms.iter().map(Term::to_string).collect();
        let Theorems { size, gap, against_10, against_12 } = self.theorems(ideal);
        let mut report = json!({
            "label": label,
            "points": ideal.points,
            "terms": terms,
            "generators": [],
            "decided": {
                "oracle": decided(ideal, Decider::Oracle),
                "float": decided(ideal, Decider::Float),
                "exact": decided(ideal, Decider::Exact),
            },
            "theorem_10": { "applies": against_10.is_none(), "size": ideal.size(), "bound": size.map(|size| count(&size.bound)) },
            "theorem_12": {
                "applies": against_12.is_none(),
                "bound": gap.map(|gap| gap.bound),
                "vacuous": gap.is_none_or(|gap| gap.vacuous),
            },
        });
        let generators = ideal.steps.par_iter().filter(|step| step.witness.accepted);
        report["generators"] =
            Value::Array(generators.map(|step| self.generator_json(step, &terms)).collect());
        report
    }

    fn generator_json(&self, Step { term, witness }: &Step, terms: &[String]) -> Value {
        let (leading, spelt) = (term.to_string(), witness.coefficients.spelt());
        let mut coefficients = Map::with_capacity(spelt.len() + 1);
        coefficients.insert(leading.clone(), "1".into());
        for (term, c) in terms.iter().zip(spelt).filter(|(_, c)| c != "0") {
            coefficients.insert(term.clone(), c.into());
        }
        let (mse, mse_lower) = if self.fitted.settings.exact {
            (exact(&witness.mse), exact(&witness.mse_lower))
        } else {
            (
                to_float(&witness.mse).into(),
                f64::rounding_from(&witness.mse_lower, RoundingMode::Floor).0.into(),
            )
        };
        Value::from_iter([
            ("leading", leading.into()),
            ("coefficients", coefficients.into()),
            ("mse", mse),
            ("mse_lower", mse_lower),
        ])
    }

    /// Without `in_full`, long lists are cut short.
    pub fn text(&self, in_full: bool) -> String {
        let ideals = &self.fitted.ideals;
        let shown = if in_full { usize::MAX } else { SHOWN };
        let mut lines: Vec<String> =
            ideals.iter().flat_map(|(label, ideal)| self.ideal_lines(label, ideal, shown)).collect();
        lines.extend(self.conventions());
        lines.join("\n")
    }

    /// What holds of every generator shown.
    pub(super) fn conventions(&self) -> [String; 3] {
        let Fitted { settings, scale, .. } = self.fitted;
        let variables = match scale {
            Scale::MinMax => "each scaled from its range in the file to [0, 1]".into(),
            Scale::None => "unscaled".into(),
            Scale::Fixed(low, high) => format!("scaled from [{low}, {high}] to [0, 1]"),
        };
        [
            format!(
                "Each generator has a mean square <= psi = {} and an l1 norm <= tau = {}.",
                settings.psi, settings.tau
            ),
            format!("The variables are the features, {variables}."),
            "Coefficients are rounded here, and exact in --json.".into(),
        ]
    }

    fn ideal_lines(&self, label: &str, ideal: &Ideal, shown: usize) -> Vec<String> {
        let generators = ideal.generators().count();
        let title = if label.is_empty() { String::new() } else { format!("Label {}: ", printable(label)) };
        let (points, terms) = (counted(ideal.points, "point"), counted(ideal.terms.len(), "term"));
        let mut lines =
            vec![format!("{title}{} for {points}, with {terms} in O", counted(generators, "generator"))];
        for step in ideal.generators().take(shown) {
            let (mse, lower) =
                (to_float(&step.witness.mse), rounded(&step.witness.mse_lower, 5, RoundingMode::Floor));
            lines.push(format!("  {}", self.polynomial(step, &ideal.terms)));
            lines.push(format!("      mean square {}; the least possible is at least {lower}", short(mse)));
        }
        if generators > shown {
            lines.push(format!("  and {} more; --full prints all", generators - shown));
        }
        let mut names: Vec<String> = ideal.terms.iter().take(shown).map(|term| self.term(term)).collect();
        names.extend((ideal.terms.len() > shown).then(|| "...".into()));
        lines.push(format!("  O: {}", names.join(", ")));
        lines.push(format!("  Theorem 7 holds: {}.", self.witnesses(ideal)));
        lines.extend(self.theorem_lines(ideal));
        lines.push(String::new());
        lines
    }

    pub(super) fn witnesses(&self, ideal: &Ideal) -> String {
        let (settings, all) = (&self.fitted.settings, ideal.steps.len());
        let exactly = if settings.exact { all } else { decided(ideal, Decider::Exact) };
        let how = match exactly {
            0 => "with bounded rounding errors".into(),
            _ if exactly == all => "exactly".into(),
            _ => format!("with bounded rounding errors, {exactly} of them exactly"),
        };
        let helped = if settings.oracle == Oracle::Auto { 0 } else { all - decided(ideal, Decider::Oracle) };
        let help = if helped == 0 { String::new() } else { format!("; the oracle left {helped} to `auto`") };
        format!("each border term has a witness, checked {how}{help}")
    }

    pub(super) fn theorem_lines(&self, ideal: &Ideal) -> [String; 2] {
        let Theorems { size, gap, against_10, against_12 } = self.theorems(ideal);
        let tenth = match (size, &against_10) {
            (Some(size), None) => format!("  Theorem 10: |G| + |O| = {} <= {}.", ideal.size(), size.bound),
            (_, cause) => format!("  Theorem 10 does not apply: {}.", cause.clone().unwrap_or_default()),
        };
        let Some(gap) = gap.filter(|_| against_10.is_none()) else {
            return [tenth, "  Theorem 12 does not apply, for the same reason.".into()];
        };
        let bound = Rational::try_from(gap.bound)
            .map_or("infinity".into(), |bound| rounded(&bound, 5, RoundingMode::Ceiling));
        let mut twelfth = format!(
            "  Theorem 12: for independent points in the cube, with probability {}, each expected square\n    \
             exceeds its mean square by at most {bound}.",
            Rational::from(1) - &self.delta
        );
        twelfth.extend(gap.vacuous.then_some(" That is vacuous: no square exceeds tau^2."));
        twelfth.extend(against_12.map(|cause| {
            format!("\n    This is conditional: {cause}. --scale LOW..HIGH fixes it beforehand.")
        }));
        [tenth, twelfth]
    }

    fn polynomial(&self, Step { term, witness }: &Step, terms: &[Term]) -> String {
        let summands = witness.coefficients.rounded().into_iter().zip(terms).rev().filter(|(c, _)| *c != 0.0);
        summands.fold(self.term(term), |text, (c, term)| {
            let (sign, size) = (if c < 0.0 { '-' } else { '+' }, short(c.abs()));
            match (term.degree(), size.as_str()) {
                (0, _) => format!("{text} {sign} {size}"),
                (_, "1") => format!("{text} {sign} {}", self.term(term)),
                _ => format!("{text} {sign} {size}*{}", self.term(term)),
            }
        })
    }

    /// A name that could be taken for part of a formula is put in brackets.
    fn term(&self, term: &Term) -> String {
        let is_word = |name: &str| {
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_unique = |name: &&str| self.names.iter().flatten().filter(|other| other == name).count() == 1;
        term.spelt(|feature| {
            match self.names[feature].as_deref().filter(|name| !name.is_empty()).filter(is_unique) {
                Some(name) if is_word(name) => name.into(),
                Some(name) => format!("[{}]", printable(name)),
                None => format!("x{}", feature + 1),
            }
        })
    }
}

fn decided(ideal: &Ideal, decider: Decider) -> usize {
    ideal.steps.iter().filter(|step| step.witness.decider == decider).count()
}
