//! What `oavi transform` and `oavi predict` share.

use crate::cli::warning::warn;
use crate::ideals::{NewPoints, SavedModel};
use crate::io::check_distinct;
use crate::refusal::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ApplyArgs {
    /// A model that --out saved
    model: PathBuf,
    /// The points, with or without the label column: a text table, .npy or .mtx
    file: PathBuf,
    // The output is as long as the input, so only the form that will be printed is made.
    #[arg(from_global)]
    pub json: bool,
}

impl ApplyArgs {
    pub fn load(&self, out: Option<&Path>) -> Result<(SavedModel, NewPoints)> {
        [&self.model, &self.file]
            .into_iter()
            .try_for_each(|input| check_distinct(input.as_path(), &[out]))?;
        let model = SavedModel::open(&self.model)?;
        let points = model.read_points(&self.file)?;
        warn(&self.file, &points.doubts);
        Ok((model, points))
    }
}
