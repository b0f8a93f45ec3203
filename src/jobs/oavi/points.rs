//! A file of points, and the choice of its columns.

use crate::hooks::Hooks;
use crate::io::{Columns, Input, PointFile, Table};
use crate::numeric::Rational;
use crate::refusal::{Remark, Result};
use malachite::base::num::arithmetic::traits::Abs;

/// A range narrower than its ends by this factor is a few hundred roundings wide.
const ROUNDING_ONLY: u64 = 10_000_000_000_000;

#[derive(Clone, Debug)]
pub struct PointOptions {
    pub file: Input,
    /// A column is `last`, a name, or a number from 1.
    pub label: Option<String>,
    pub drop: Vec<String>,
}

/// Which columns of a file were read, and what it calls them.
#[derive(Clone, Debug)]
pub struct Layout {
    pub file: String,
    pub columns: Columns,
    /// The header's name for each column of the file.
    pub names: Vec<Option<String>>,
}

impl PointOptions {
    pub fn new(file: Input) -> Self {
        Self { file, label: None, drop: Vec::new() }
    }

    pub(super) fn load(&self, hooks: &Hooks) -> Result<(Table, Layout)> {
        let file = PointFile::open(&self.file)?;
        let columns = file.choose(self.label.as_deref(), &self.drop)?;
        let table = file.read(&columns)?;
        let labels = table.labels.as_ref().and_then(|labels| labels.doubt()).map(Remark::new);
        file.doubts(&columns)
            .into_iter()
            .chain(labels)
            .for_each(|doubt| hooks.warn(doubt.at(self.file.place())));
        Ok((table, Layout::of(self.file.name(), &file, columns)))
    }

    /// Scaling to [0, 1] would make a feature out of such a column's rounding errors.
    pub(super) fn warn_of_rounding(&self, ranges: &[(Rational, Rational)], layout: &Layout, hooks: &Hooks) {
        for ((low, high), column) in ranges.iter().zip(&layout.columns.features) {
            if low != high && (high - low) * Rational::from(ROUNDING_ONLY) < low.abs() {
                let reason =
                    format!("column {} is constant but for rounding, which scaling magnifies", column + 1);
                let help = crate::refusal::message!["leave it out with ", crate::refusal::setting("drop")];
                hooks.warn(Remark::new(reason).with_help(help).at(self.file.place()));
            }
        }
    }
}

impl Layout {
    pub fn of(name: &str, file: &PointFile, columns: Columns) -> Self {
        let width = file.columns().last().map_or(0, |last| last + 1);
        let names = (0..width).map(|column| file.name(column).map(str::to_owned)).collect();
        Self { file: name.to_owned(), columns, names }
    }

    /// For points that have neither a file nor a header.
    pub fn unnamed(features: usize) -> Self {
        let columns = Columns { features: (0..features).collect(), label: None };
        Self { file: "the points".into(), columns, names: vec![None; features] }
    }

    pub fn feature_names(&self) -> Vec<Option<String>> {
        self.columns.features.iter().map(|&column| self.names[column].clone()).collect()
    }
}
