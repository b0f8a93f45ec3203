//! A projector and its rank.

use super::Report;
use super::table::aligned_by;
use crate::jobs::project::{Flaw, Projected};
use crate::numeric::Rational;
use crate::refusal::{Spelling, setting};

impl Report for Projected {
    fn text(&self, spelling: Spelling) -> String {
        let (verdict, mut matrix) = match self {
            Self::Exact { rank, projector } => {
                (format!("Rank {rank}, exactly."), aligned_by(projector, Rational::to_string))
            }
            Self::Float { rank, exact_rank, projector, flaw } => {
                (in_floats(*rank, *exact_rank, *flaw, spelling), aligned_by(projector, |x| format!("{x:.9}")))
            }
        };
        matrix.insert_str(0, &format!("{verdict}\n\nProjector onto the row space:\n"));
        matrix
    }
}

fn in_floats(rank: usize, exact_rank: usize, flaw: Option<Flaw>, spelling: Spelling) -> String {
    let exact_mode = spelling(setting("mode").to("exact"));
    match flaw {
        Some(Flaw::Rank) => format!(
            "Rank {rank} in floats, but the exact rank is {exact_rank}: rounding misjudged a test against zero.\n\
             The matrix below is not the projector. Use {exact_mode}."
        ),
        Some(Flaw::Defect(defect)) => format!(
            "Rank {rank} in floats, as in exact arithmetic, but rounding has spoilt the projector P:\n\
             ‖P² − P‖ is about {defect:.1e}, where it should be 0. Use {exact_mode}."
        ),
        None => format!("Rank {rank} in floats, as in exact arithmetic."),
    }
}
