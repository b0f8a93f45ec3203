//! Fits a whole table: an ideal for each label, under one scaling and one order.

use super::{Ideal, Order, Sample, Scale, Scaling, Settings, Subset};
use crate::io::{Labels, Table};
use crate::numeric::{Grid, Matrix, Rational};
use crate::refusal::{Refusal, Result};
use rayon::prelude::*;

#[derive(Clone, Debug)]
pub struct Fitted {
    pub settings: Settings,
    pub scale: Scale,
    pub scaling: Scaling,
    /// The features, in the order that arranges the border.
    pub order: Vec<usize>,
    /// Each with its label, which is empty for a table without labels.
    pub ideals: Vec<(String, Ideal)>,
}

pub fn fit_table(table: &Table, scale: &Scale, order: Order, settings: &Settings) -> Result<Fitted> {
    settings.limits.check_size(1 + table.points.cols(), 1)?;
    let all = Subset::all(&table.points);
    let (scaling, order) = (Scaling::fit(scale, &all), order.of(&all));
    let fit = |points: &Subset| Sample::new(points, &scaling, false).fit(&order, settings);
    let ideals = match &table.labels {
        None => vec![(String::new(), fit(&all)?)],
        Some(labels) => {
            let classes = rows_by_class(labels).into_par_iter();
            let ideals: Vec<_> = classes.map(|rows| fit(&Subset::of_rows(&table.points, rows))).collect();
            // Gathered in order, so that the refusal shown does not depend on the threads.
            labels
                .classes
                .iter()
                .zip(ideals)
                .map(|(label, ideal)| Ok((label.clone(), ideal?)))
                .collect::<Result<_>>()?
        }
    };
    Ok(Fitted { settings: settings.clone(), scale: scale.clone(), scaling, order, ideals })
}

/// Fits the rows of a matrix as they are: unscaled, and in the natural order.
pub fn fit_points(points: &Matrix<Rational>, settings: &Settings) -> Result<Ideal> {
    if points.entries().is_empty() {
        return Err(Refusal::input("there are no points, or no features"));
    }
    let table = Table { points: Grid::from_exact(points), labels: None };
    Ok(fit_table(&table, &Scale::None, Order::Natural, settings)?.ideals.remove(0).1)
}

pub(super) fn rows_by_class(labels: &Labels) -> Vec<Vec<usize>> {
    let mut rows = vec![Vec::new(); labels.classes.len()];
    labels.of_row.iter().enumerate().for_each(|(row, &class)| rows[class as usize].push(row));
    rows
}
