//! The reports of `oavi transform` and `oavi predict`: a line for each point.

use super::Report;
use crate::jobs::oavi::predict::Predicted;
use crate::jobs::oavi::transform::Transformed;
use crate::refusal::Spelling;
use crate::report::printable::printable;
use rayon::prelude::*;

fn numbers(row: &[f64], separator: &str) -> String {
    row.iter().map(|x| format!("{x:?}")).collect::<Vec<_>>().join(separator)
}

fn on_one_line(label: &str) -> String {
    if label.contains(char::is_control) { label.escape_debug().collect() } else { printable(label) }
}

impl Report for Transformed {
    fn text(&self, _: Spelling) -> String {
        let (rows, cols) = (self.features.rows(), self.features.cols());
        match &self.written_to {
            Some(path) => format!("Wrote {rows} x {cols} features to {}", printable(&path.to_string_lossy())),
            None => (0..rows).into_par_iter().map(|i| numbers(self.features.row(i), ",") + "\n").collect(),
        }
    }
}

impl Report for Predicted {
    fn text(&self, _: Spelling) -> String {
        if self.shows_scores {
            let header: Vec<String> = self.classes.iter().map(|class| on_one_line(class)).collect();
            let line = |(i, label): (usize, &String)| {
                format!("{}\t{}\n", on_one_line(label), numbers(self.scores.row(i), "\t"))
            };
            return format!("label\t{}\n", header.join("\t"))
                + &self.labels.iter().enumerate().map(line).collect::<String>();
        }
        match &self.written_to {
            Some(path) => format!(
                "Wrote a label for each of {} points to {}",
                self.labels.len(),
                printable(&path.to_string_lossy())
            ),
            None => self.labels.iter().map(|label| on_one_line(label) + "\n").collect(),
        }
    }
}
