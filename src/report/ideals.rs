//! The report of `oavi fit`.

use super::digits::{counted, rounded, short, unrounded};
use super::finding::{self, Finding, Standing, math, sentence};
use super::polynomial::Variables;
use super::printable::printable;
use super::{Report, html, latex};
use crate::ideals::{Decision, Fitted, Ideal, Oracle, Scale, SettledBy, Term};
use crate::jobs::oavi::fit::{FittedIdeals, Obstacle, Theorems};
use crate::numeric::{Rational, to_float};
use crate::refusal::{Spelling, setting};
use malachite::base::rounding_modes::RoundingMode;
use std::collections::BTreeSet;

/// Generators and terms that the short report shows for each ideal.
const SHOWN: usize = 20;
/// Ideals in the short report.
const IDEALS_SHOWN: usize = 100;

impl Report for FittedIdeals {
    fn text(&self, spelling: Spelling) -> String {
        let (ideals, variables) = (self.ideals_shown(), self.variables());
        let mut lines = vec![finding::text(&self.findings())];
        lines.extend(
            ideals.iter().flat_map(|(label, ideal)| self.ideal_lines(label, ideal, &variables, spelling)),
        );
        let more = self.fitted.ideals.len() - ideals.len();
        lines.extend((more > 0).then(|| {
            format!("and {} more; {} prints all\n", counted(more, "label"), spelling(setting("full")))
        }));
        lines.extend(self.conventions(spelling));
        lines.extend(self.legend(&variables));
        lines.join("\n")
    }

    fn page(&self, spelling: Spelling) -> Option<html::Page> {
        Some(html::ideals(self, spelling))
    }

    fn latex(&self) -> Option<String> {
        Some(latex::ideals(self))
    }
}

fn obstacle(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::PsiOutOfRange => "it needs 0 < psi < 1".into(),
        Obstacle::OutsideUnitCube => "some points lie outside the unit cube".into(),
        Obstacle::TauTooSmall(degree) => format!("it needs tau >= 1.5^{degree}"),
        Obstacle::ScalingIsFitted => "the scaling was fitted to the sample".into(),
    }
}

impl FittedIdeals {
    pub(super) fn findings(&self) -> [Finding; 2] {
        let Fitted { settings, ideals, .. } = &self.fitted;
        let generators =
            counted(ideals.iter().map(|(_, ideal)| ideal.generators().count()).sum(), "generator");
        let labels = self.layout.columns.label.map(|_| format!(" for {}", counted(ideals.len(), "label")));
        let at_most =
            |x: &Rational| math(format!("≤ {}", unrounded(x)), format!(r"\le {}", latex::exact_number(x)));
        let vanishing = sentence![
            format!("{generators}{}, each with a mean square ", labels.unwrap_or_default()),
            at_most(&settings.psi),
            " and an ",
            math("ℓ1", r"\ell_1"),
            " norm ",
            at_most(&settings.tau),
        ];
        let order_ideal = || math("O", r"\mathcal{O}");
        let stop =
            self.fitted.stopped_at().map(|last| format!("; terms past degree {last} were not examined"));
        let missed_none = sentence![
            "No term of ",
            order_ideal(),
            " leads such a polynomial whose other terms come earlier in ",
            order_ideal(),
            stop.unwrap_or_default(),
        ];
        [vanishing, missed_none].map(|statement| Finding::new(Standing::Proved, statement))
    }

    /// How many generators and terms of an ideal are printed.
    pub(super) fn shown(&self) -> usize {
        if self.full { usize::MAX } else { SHOWN }
    }

    fn ideals_shown(&self) -> &[(String, Ideal)] {
        let ideals = &self.fitted.ideals;
        if self.full { ideals } else { &ideals[..ideals.len().min(IDEALS_SHOWN)] }
    }

    /// The features that occur in what is printed of these ideals.
    pub(super) fn features_shown(&self, ideals: &[(String, Ideal)]) -> BTreeSet<usize> {
        let mut printed = BTreeSet::new();
        for (_, ideal) in ideals {
            let generators = || ideal.generators().take(self.shown());
            let used = generators()
                .map(|step| step.witness.coefficients.rounded().len())
                .fold(self.shown(), usize::max);
            let terms = ideal.terms.iter().take(used).chain(generators().map(|step| &step.term));
            printed.extend(terms.flat_map(Term::factors));
        }
        printed
    }

    /// A scaled variable is not its column, so it gets a prime.
    fn variables(&self) -> Variables {
        let mark = if self.fitted.scale == Scale::None { "" } else { "'" };
        Variables(Variables::named(&self.names).0.into_iter().map(|name| name + mark).collect())
    }

    /// What each scaled variable stands for.
    fn legend(&self, variables: &Variables) -> Vec<String> {
        let number = |x: &Rational| rounded(x, 15, RoundingMode::Nearest);
        let line = |feature: usize| {
            let (scaled, (low, high)) = (&variables.0[feature], &self.fitted.scaling.ranges[feature]);
            let column = scaled.strip_suffix('\'')?;
            let shift = if *low < 0 { format!("+ {}", number(&-low)) } else { format!("- {}", number(low)) };
            Some(match low == high {
                true => format!("  {scaled} = 0, since {column} is constant"),
                false => format!("  {scaled} = ({column} {shift}) / {}", number(&(high - low))),
            })
        };
        self.features_shown(self.ideals_shown()).into_iter().filter_map(line).collect()
    }

    pub(super) fn conventions(&self, spelling: Spelling) -> [String; 2] {
        let variables = match &self.fitted.scale {
            Scale::MinMax => "each scaled from its range in the file to [0, 1]".into(),
            Scale::None => "unscaled".into(),
            Scale::Fixed(low, high) => format!("scaled from [{low}, {high}] to [0, 1]"),
        };
        [
            format!("Coefficients are rounded here, and exact in {}.", spelling(setting("json"))),
            format!("The variables are the features, {variables}."),
        ]
    }

    fn ideal_lines(
        &self,
        label: &str,
        ideal: &Ideal,
        variables: &Variables,
        spelling: Spelling,
    ) -> Vec<String> {
        let shown = self.shown();
        let generators = ideal.generators().count();
        let title = if label.is_empty() { String::new() } else { format!("Label {}: ", printable(label)) };
        let (points, terms) = (counted(ideal.points, "point"), counted(ideal.terms.len(), "term"));
        let mut lines =
            vec![format!("{title}{} for {points}, with {terms} in O", counted(generators, "generator"))];
        for step in ideal.generators().take(shown) {
            let (mse, lower) =
                (to_float(&step.witness.mse), rounded(&step.witness.mse_lower, 5, RoundingMode::Floor));
            lines.push(format!("  {}", polynomial(step, &ideal.terms, variables)));
            lines.push(format!("      mean square {}; the least possible is at least {lower}", short(mse)));
        }
        if generators > shown {
            lines.push(format!(
                "  and {} more; {} prints all",
                generators - shown,
                spelling(setting("full"))
            ));
        }
        let mut names: Vec<String> =
            ideal.terms.iter().take(shown).map(|term| variables.term(term)).collect();
        names.extend((ideal.terms.len() > shown).then(|| "...".into()));
        lines.push(format!("  O: {}", names.join(", ")));
        lines.push(format!("  Theorem 7 holds: {}.", self.witnesses(ideal)));
        lines.extend(self.theorem_lines(ideal, spelling));
        lines.push(String::new());
        lines
    }

    pub(super) fn witnesses(&self, ideal: &Ideal) -> String {
        let (settings, all) = (&self.fitted.settings, ideal.steps.len());
        let exactly = if settings.exact { all } else { ideal.settled(SettledBy::Exact) };
        let how = match exactly {
            0 => "with bounded rounding errors".into(),
            _ if exactly == all => "exactly".into(),
            _ => format!("with bounded rounding errors, {exactly} of them exactly"),
        };
        let examined = if ideal.is_complete { "" } else { " that was examined" };
        let helped = if settings.oracle == Oracle::Auto { 0 } else { all - ideal.settled(SettledBy::Oracle) };
        let help = if helped == 0 { String::new() } else { format!("; the oracle left {helped} to `auto`") };
        format!("each border term{examined} has a witness, checked {how}{help}")
    }

    pub(super) fn theorem_lines(&self, ideal: &Ideal, spelling: Spelling) -> [String; 2] {
        let Theorems { size, gap, against_10, against_12 } = self.theorems(ideal);
        let tenth = match (size, against_10) {
            (Some(size), None) => format!("  Theorem 10: |G| + |O| = {} <= {}.", ideal.size(), size.bound),
            (_, cause) => {
                format!("  Theorem 10 does not apply: {}.", cause.map(obstacle).unwrap_or_default())
            }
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
            let fixed = spelling(setting("scale").to("LOW..HIGH"));
            format!("\n    This is conditional: {}. {fixed} fixes it beforehand.", obstacle(cause))
        }));
        [tenth, twelfth]
    }
}

fn polynomial(Decision { term, witness }: &Decision, terms: &[Term], variables: &Variables) -> String {
    let others = terms.iter().zip(witness.coefficients.rounded()).rev();
    variables.sum([(term, 1.0)].into_iter().chain(others), short)
}
