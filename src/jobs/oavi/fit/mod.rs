//! An ideal for each label.

mod json;
mod theorems;

pub use theorems::{Obstacle, Theorems};

use super::points::{Layout, PointOptions};
use crate::certificate;
use crate::hooks::Hooks;
use crate::ideals::{Cloud, FitLimits, Fitted, Model, Oracle, Order, Scale, Settings, fit_cloud, fit_table};
use crate::io::{Input, Table, check_distinct, write_whole};
use crate::jobs::{Mode, Outcome};
use crate::numeric::Rational;
use crate::refusal::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Options {
    pub points: PointOptions,
    pub method: Method,
    /// Whether reports show every generator and term.
    pub full: bool,
    pub out: Option<PathBuf>,
    pub certificate: Option<PathBuf>,
}

/// How to fit, wherever the points come from.
#[derive(Clone, Debug)]
pub struct Method {
    pub psi: Rational,
    pub tau: Rational,
    pub scale: Scale,
    pub mode: Mode,
    pub oracle: Oracle,
    pub order: Order,
    pub sparse: bool,
    pub up_to_degree: Option<usize>,
    /// The probability that Theorem 12's bound fails.
    pub delta: Rational,
    pub limits: FitLimits,
}

/// It serialises as docs/guide/ideals.md says.
#[derive(Clone, Debug)]
pub struct FittedIdeals {
    pub fitted: Fitted,
    pub layout: Layout,
    /// The header's name for each feature.
    pub names: Vec<Option<String>>,
    pub delta: Rational,
    /// The points, if they lie in a plane and so can be drawn.
    pub plane: Option<Table>,
    pub full: bool,
    /// By what they depend on: an ideal's number of points, and whether those lie in the unit cube.
    theorems: BTreeMap<(usize, bool), Theorems>,
}

impl Outcome for FittedIdeals {}

impl Options {
    pub fn new(file: Input) -> Self {
        Self {
            points: PointOptions::new(file),
            method: Method::default(),
            full: false,
            out: None,
            certificate: None,
        }
    }
}

impl Default for Method {
    fn default() -> Self {
        Self {
            psi: Rational::from_unsigneds(1u8, 200),
            tau: super::DEFAULT_TAU.into(),
            scale: Scale::MinMax,
            mode: Mode::Float,
            oracle: Oracle::Auto,
            order: Order::Natural,
            sparse: false,
            up_to_degree: None,
            delta: super::default_delta(),
            limits: FitLimits::default(),
        }
    }
}

pub fn fit(options: &Options, hooks: &Hooks) -> Result<FittedIdeals> {
    let Options { points, method, full, out, certificate } = options;
    method.settings(hooks)?;
    check_distinct(points.file.path(), &[out.as_deref(), certificate.as_deref()])?;
    let (table, layout) = points.load(hooks)?;
    let ideals = method.fit_table(&table, layout, hooks)?;
    points.warn_of_rounding(&ideals.fitted.scaling.ranges, &ideals.layout, hooks);
    if let Some(path) = out {
        write_whole(path, |file| file.write_all(ideals.model().text().as_bytes()))?;
    }
    if let Some(path) = certificate {
        certificate::of_ideals(&ideals.fitted, &ideals.layout.columns).write_for(&table, path, hooks)?;
    }
    Ok(FittedIdeals { plane: (table.points.cols() == 2).then_some(table), full: *full, ..ideals })
}

impl Method {
    /// Refuses what is out of range.
    pub fn settings(&self, hooks: &Hooks) -> Result<Settings> {
        let Self { oracle, sparse, up_to_degree, limits, .. } = *self;
        let base = Settings::new(self.psi.clone(), self.tau.clone())?;
        super::check_delta(&self.delta)?;
        super::check_degree(up_to_degree)?;
        let (exact, hooks) = (self.mode == Mode::Exact, hooks.clone());
        Ok(Settings { exact, oracle, sparse, up_to_degree, limits, hooks, ..base })
    }

    pub fn fit_table(&self, table: &Table, layout: Layout, hooks: &Hooks) -> Result<FittedIdeals> {
        Ok(self.described(fit_table(table, &self.scale, self.order, &self.settings(hooks)?)?, layout))
    }

    /// For points that need not be in memory.
    pub fn fit_cloud(&self, points: &dyn Cloud, hooks: &Hooks) -> Result<FittedIdeals> {
        let fitted = fit_cloud(points, &self.scale, self.order, &self.settings(hooks)?)?;
        Ok(self.described(fitted, Layout::unnamed(points.ranges().len())))
    }

    fn described(&self, fitted: Fitted, layout: Layout) -> FittedIdeals {
        let mut theorems = BTreeMap::new();
        for (_, ideal) in &fitted.ideals {
            let case = theorems.entry((ideal.points, ideal.in_unit_cube));
            case.or_insert_with(|| Theorems::of(&fitted, ideal, &self.delta));
        }
        let (names, delta) = (layout.feature_names(), self.delta.clone());
        FittedIdeals { fitted, layout, names, delta, plane: None, full: false, theorems }
    }
}

impl FittedIdeals {
    pub fn model(&self) -> Model {
        Model::new(&self.fitted, &self.layout.columns, &self.layout.names)
    }

    /// The certificate's text. The checker has not seen it, since that takes the points.
    pub fn certificate(&self) -> String {
        certificate::of_ideals(&self.fitted, &self.layout.columns).text()
    }

    /// `ideal` is one of these.
    pub fn theorems(&self, ideal: &crate::ideals::Ideal) -> &Theorems {
        &self.theorems[&(ideal.points, ideal.in_unit_cube)]
    }
}
