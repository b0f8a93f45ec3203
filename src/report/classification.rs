//! The test error of `oavi classify`, and what each run chose.

use crate::ideals::{Choice, Run};
use crate::io::json::exact;
use crate::numeric::to_float;
use serde_json::{Value, json};

pub struct ClassificationReport {
    /// Each label, with its number of rows.
    pub classes: Vec<(String, usize)>,
    pub features: usize,
    /// At least one.
    pub runs: Vec<Run>,
    /// For the model that was saved.
    pub model: Option<Choice>,
}

fn error_percent(run: &Run) -> f64 {
    100.0 * run.errors as f64 / run.tested as f64
}

fn choice_json(choice: &Choice) -> Value {
    json!({
        "psi": exact(&choice.psi),
        "cost": exact(&choice.cost),
        "generators": choice.generators,
        "generators_in_use": choice.generators_in_use,
        "validation_error_percent": 100.0 * choice.validation_error,
    })
}

fn table_row([name, psi, cost, generators, in_use, validation, test]: [&str; 7]) -> String {
    let row = format!("{name:<6}{psi:>8}{cost:>7}{generators:>12}{in_use:>8}{validation:>12}{test:>9}");
    row.trim_end().to_owned()
}

fn choice_row(name: &str, choice: &Choice, test_error: &str) -> String {
    table_row([
        name,
        &to_float(&choice.psi).to_string(),
        &to_float(&choice.cost).to_string(),
        &choice.generators.to_string(),
        &choice.generators_in_use.to_string(),
        &format!("{:.2}%", 100.0 * choice.validation_error),
        test_error,
    ])
}

impl ClassificationReport {
    fn mean(&self) -> f64 {
        self.runs.iter().map(error_percent).sum::<f64>() / self.runs.len() as f64
    }

    /// The sample standard deviation of the runs' errors.
    fn deviation(&self) -> Option<f64> {
        let mean = self.mean();
        let squares: f64 = self.runs.iter().map(|run| (error_percent(run) - mean).powi(2)).sum();
        (self.runs.len() > 1).then(|| (squares / (self.runs.len() - 1) as f64).sqrt())
    }

    fn points(&self) -> usize {
        self.classes.iter().map(|(_, size)| size).sum()
    }

    /// The error of always answering the largest class.
    fn majority_error(&self) -> f64 {
        let largest = self.classes.iter().map(|&(_, size)| size).max().unwrap_or(0);
        100.0 * (self.points() - largest) as f64 / self.points() as f64
    }

    fn converged(&self) -> bool {
        self.runs.iter().map(|run| &run.choice).chain(&self.model).all(|choice| choice.converged)
    }

    pub fn json(&self) -> Value {
        let run = |run: &Run| {
            let mut fields = choice_json(&run.choice);
            fields["test_error_percent"] = error_percent(run).into();
            fields
        };
        let class = |(label, points): &(String, usize)| json!({ "label": label, "points": points });
        json!({
            "test_error_percent": self.mean(),
            "test_error_deviation": self.deviation(),
            "majority_error_percent": self.majority_error(),
            "classes": self.classes.iter().map(class).collect::<Value>(),
            "runs": self.runs.iter().map(run).collect::<Value>(),
            "model": self.model.as_ref().map(choice_json),
            "converged": self.converged(),
        })
    }

    pub fn text(&self) -> String {
        let spread = self.deviation().map_or("from one run".into(), |deviation| {
            format!("the mean of {} runs, with a standard deviation of {deviation:.2}", self.runs.len())
        });
        let (points, tested) = (self.points(), self.runs[0].tested);
        let mut lines = vec![
            format!("Test error: {:.2}%, {spread}", self.mean()),
            format!("Always answering the largest class gets {:.2}% wrong.", self.majority_error()),
            String::new(),
            format!("Points: {points}. Features: {}. Classes: {}.", self.features, self.classes.len()),
            format!(
                "A run trains on {} random points, with psi and C cross-validated, and tests on the other {tested}.",
                points - tested
            ),
            String::new(),
            table_row(["run", "psi", "C", "generators", "in use", "validation", "test"]),
        ];
        for (number, run) in (1..).zip(&self.runs) {
            lines.push(choice_row(&format!("{number}"), &run.choice, &format!("{:.2}%", error_percent(run))));
        }
        if let Some(choice) = &self.model {
            lines.push(choice_row("model", choice, ""));
            lines.push(
                "\nThe saved model is trained on all points, so it has no test error of its own.".into(),
            );
        }
        if !self.converged() {
            lines.push(
                "\nSome classifiers stopped short of their minimum. The errors are theirs as they stood."
                    .into(),
            );
        }
        lines.join("\n")
    }
}
