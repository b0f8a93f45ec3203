//! A projector and its rank, as JSON and as text.

use super::table::aligned;
use crate::io::json;
use crate::numeric::{Matrix, Rational};
use crate::sketching::lra::Projector;
use serde_json::{Value, json};

pub fn exact(found: &Projector<Rational>) -> (Value, String) {
    let json = json!({ "rank": found.rank, "projector": json::matrix(&found.matrix, json::exact) });
    (json, format!("Rank {}, exactly.\n\n{}", found.rank, titled(&found.matrix.map(Rational::to_string))))
}

pub fn float(found: &Projector<f64>, exact_rank: usize) -> (Value, String) {
    let Projector { rank, matrix } = found;
    // A projector is its own square.
    let defect = matrix.product(matrix).difference(matrix).sumsq().sqrt();
    let verdict = if *rank != exact_rank {
        format!(
            "Rank {rank} in floats, but the exact rank is {exact_rank}: rounding misjudged a test against zero.\n\
             The matrix below is not the projector. Use --mode exact."
        )
    } else if defect < 1e-6 {
        format!("Rank {rank} in floats, as in exact arithmetic.")
    } else {
        format!(
            "Rank {rank} in floats, as in exact arithmetic, but rounding has spoilt the projector P:\n\
             ‖P² − P‖ is {defect:.1e}, where it should be 0. Use --mode exact."
        )
    };
    let json =
        json!({ "rank": rank, "exact_rank": exact_rank, "projector": json::matrix(matrix, |&x| x.into()) });
    (json, format!("{verdict}\n\n{}", titled(&matrix.map(|x| format!("{x:.9}")))))
}

fn titled(cells: &Matrix<String>) -> String {
    format!("Projector onto the row space:\n{}", aligned(cells))
}
