//! Points as plain floats, for the estimators, which call too often to go through a file's format.

use crate::ideals::{self, Overflow, SavedModel};
use crate::io::Input;
use crate::jobs::oavi::apply::open_model;
use crate::numeric::{Grid, Matrix};
use crate::refusal::{Refusal, Result};

/// An array, by rows.
pub struct Floats {
    pub shape: Vec<usize>,
    pub entries: Vec<f64>,
}

impl Floats {
    fn into_grid(self) -> Result<Grid> {
        match self.shape[..] {
            _ if !self.entries.iter().all(|x| x.is_finite()) => {
                Err(Refusal::input("the points hold NaN or infinity"))
            }
            [rows, cols] if cols > 0 && rows.checked_mul(cols) == Some(self.entries.len()) => {
                Ok(Grid::from_floats(cols, self.entries))
            }
            _ => Err(Refusal::input("the points must be a matrix with at least one column")),
        }
    }
}

pub fn answer_for_block(block: Floats, question: &str) -> Result<String> {
    ideals::answer_for_block(&block.into_grid()?, question)
}

pub struct OpenModel(SavedModel);

impl OpenModel {
    pub fn parse(text: &str) -> Result<Self> {
        open_model(&Input::text("model", text)).map(Self)
    }

    /// By rows, the size of each generator at each point.
    pub fn features(&self, points: Floats) -> Result<Vec<f64>> {
        entries(self.0.transform(&self.scaled(points)?))
    }

    /// By rows, each class's score at each point.
    pub fn scores(&self, points: Floats) -> Result<Vec<f64>> {
        entries(
            self.0
                .scores(&self.scaled(points)?)
                .ok_or_else(|| Refusal::input("the model has no classifier"))?,
        )
    }

    fn scaled(&self, points: Floats) -> Result<Matrix<f64>> {
        let (grid, features) = (points.into_grid()?, self.0.model.features.len());
        if grid.cols() != features {
            return Err(Refusal::input(format!(
                "the points have {} features, and the model {features}",
                grid.cols()
            )));
        }
        Ok(self.0.scaled(&grid, &Vec::from_iter(0..features)))
    }
}

fn entries(values: std::result::Result<Matrix<f64>, Overflow>) -> Result<Vec<f64>> {
    values.map(Matrix::into_entries).map_err(Overflow::refusal)
}
