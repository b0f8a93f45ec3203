//! Fits a whole table: an ideal for each label, under one scaling and one order.

use super::{Cloud, Ideal, Order, Sample, Scale, Scaling, Settings, Subset};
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
    let all = Subset::all(&table.points);
    let Some(labels) = &table.labels else { return fit_cloud(&all, scale, order, settings) };
    let mut fitted = Fitted::prepared(&all, scale, order, settings)?;
    let classes = rows_by_class(labels).into_par_iter();
    let stage = settings.hooks.stage("fitting", Some(labels.classes.len() as u64));
    let fit = |rows| {
        fitted.fit(&Subset::of_rows(&table.points, rows)).and_then(|ideal| stage.advance(1).map(|()| ideal))
    };
    let ideals: Vec<_> = classes.map(fit).collect();
    // Gathered in order, so that the refusal shown does not depend on the threads.
    for (label, ideal) in labels.classes.iter().zip(ideals) {
        fitted.ideals.push((label.clone(), ideal?));
    }
    Ok(fitted)
}

/// One ideal for all the points.
pub fn fit_cloud(points: &dyn Cloud, scale: &Scale, order: Order, settings: &Settings) -> Result<Fitted> {
    let _stage = settings.hooks.stage("fitting", None);
    let mut fitted = Fitted::prepared(points, scale, order, settings)?;
    fitted.ideals.push((String::new(), fitted.fit(points)?));
    Ok(fitted)
}

impl Fitted {
    /// With no ideal yet.
    fn prepared(all: &dyn Cloud, scale: &Scale, order: Order, settings: &Settings) -> Result<Self> {
        settings.limits.check_size(1 + all.ranges().len(), 1)?;
        let (scaling, order) = (Scaling::fit(scale, all.ranges()), order.of(all, &settings.hooks)?);
        Ok(Self { settings: settings.clone(), scale: scale.clone(), scaling, order, ideals: Vec::new() })
    }

    fn fit(&self, points: &dyn Cloud) -> Result<Ideal> {
        Sample::new(points, &self.scaling, false).fit(&self.order, &self.settings)
    }

    /// The last degree that was examined, if some ideal goes on past it.
    pub fn stopped_at(&self) -> Option<usize> {
        self.settings.up_to_degree.filter(|_| self.ideals.iter().any(|(_, ideal)| !ideal.is_complete))
    }
}

/// Fits the rows of a matrix as they are: unscaled, and in the natural order.
pub fn fit_points(points: &Matrix<Rational>, settings: &Settings) -> Result<Ideal> {
    if points.entries().is_empty() {
        return Err(Refusal::input("there are no points, or no features"));
    }
    let table = Table { points: Grid::from_exact(points), labels: None };
    Ok(fit_table(&table, &Scale::None, Order::Natural, settings)?.ideals.remove(0).1)
}

pub fn rows_by_class(labels: &Labels) -> Vec<Vec<usize>> {
    let mut rows = vec![Vec::new(); labels.classes.len()];
    labels.of_row.iter().enumerate().for_each(|(row, &class)| rows[class as usize].push(row));
    rows
}
