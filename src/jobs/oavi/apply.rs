//! A saved model, and the points of a file under its scaling.

use super::columns::{Matched, match_columns};
use crate::hooks::Hooks;
use crate::ideals::{Model, Overflow, SavedModel};
use crate::io::{Columns, Input, Labels, PointFile};
use crate::numeric::Matrix;
use crate::refusal::{Refusal, Remark, Result};

pub fn open_model(file: &Input) -> Result<SavedModel> {
    Model::parse(&file.read_text()?).and_then(SavedModel::new).map_err(|cause| file.refusal(cause))
}

pub(super) struct NewPoints<'a> {
    file: &'a Input,
    pub scaled: Matrix<f64>,
    pub labels: Option<Labels>,
}

impl<'a> NewPoints<'a> {
    /// With `labelled`, the file must also have the model's column of labels.
    pub fn read(saved: &SavedModel, input: &'a Input, labelled: bool, hooks: &Hooks) -> Result<Self> {
        let file = PointFile::open(input)?;
        let mismatch = |cause: String| input.refusal(format!("the columns do not match the model: {cause}"));
        let Matched { columns, label, doubt } = match_columns(&saved.model, &file).map_err(mismatch)?;
        if labelled && label.is_none() {
            return Err(mismatch("there is no column of labels".into()));
        }
        let mut features = columns.clone();
        features.sort_unstable();
        let places: Vec<usize> =
            columns.iter().map(|column| features.partition_point(|at| at < column)).collect();
        let table = file.read(&Columns { features, label: label.filter(|_| labelled) })?;
        let scaled = saved.scaled(&table.points, &places);
        // Only a classifier's ranges are known to be those of its data.
        let doubt =
            doubt.or_else(|| saved.model.classifier.as_ref().and_then(|_| out_of_range(&scaled, &columns)));
        file.omissions()
            .into_iter()
            .chain(doubt.map(Remark::new))
            .for_each(|doubt| hooks.warn(doubt.at(input.place())));
        Ok(Self { file: input, scaled, labels: table.labels })
    }

    pub fn overflow(&self, overflow: Overflow) -> Refusal {
        overflow.refusal().at(self.file.place())
    }

    /// A row for each point, with each ideal's score.
    pub fn scores(&self, saved: &SavedModel) -> Result<Matrix<f64>> {
        let missing = || Refusal::input("the model has no classifier; only `oavi classify` saves one");
        saved.scores(&self.scaled).ok_or_else(missing)?.map_err(|row| self.overflow(row))
    }
}

fn out_of_range(scaled: &Matrix<f64>, columns: &[usize]) -> Option<String> {
    let far_out = |j: usize| (0..scaled.rows()).filter(|&i| !(-1.0..=2.0).contains(&scaled[(i, j)])).count();
    let feature = (0..columns.len()).find(|&j| 2 * far_out(j) > scaled.rows())?;
    Some(format!(
        "most of column {} lies far outside the range that the model was trained on; check its place and unit",
        columns[feature] + 1
    ))
}

/// A matrix is a list of rows.
pub(super) fn rows<S: serde::Serializer>(
    matrix: &Matrix<f64>,
    out: S,
) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq((0..matrix.rows()).map(|i| matrix.row(i)))
}
