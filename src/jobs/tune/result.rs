//! What `tune` found. It serialises to the command's JSON object.

use super::Options;
use crate::gj::analysis::Hazards;
use crate::gj::bounds::{HeldOutMethod, Samples};
use crate::gj::tuning::{Course, Irrational, Method};
use crate::jobs::Outcome;
use crate::numeric::{Natural, Rational, serial};
use crate::refusal::{Remark, Setting};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

/// A mean loss is not clipped, and counts a run that failed as the top of the range.
#[derive(Serialize)]
pub struct Tuning {
    /// It and the gain hold together with probability 1 − δ, for the loss clipped to the range.
    pub expected_loss_upper: f64,
    /// Over the start, if a gain is certified.
    pub expected_gain_lower: Option<f64>,
    pub method: Method,
    /// A `--values` object of the parameters.
    pub best: Map<String, Value>,
    pub train_loss: f64,
    pub test_loss: f64,
    pub start: Map<String, Value>,
    pub start_train_loss: f64,
    pub start_test_loss: f64,
    pub baselines: Baselines,
    /// Only where the result is to be large.
    #[serde(flatten)]
    pub results: Option<Results>,
    pub instances: Counts,
    /// The losses at `best` that lie outside the range.
    pub clipped: Counts,
    /// The runs at `best` that fail.
    pub failed: Counts,
    pub failures: Vec<Failure>,
    pub held_out_method: HeldOutMethod,
    /// The instances held out are the training instances, so they bound nothing.
    pub is_test_reused: bool,
    pub uniform: Uniform,
    #[serde(flatten, serialize_with = "course_keys")]
    pub course: Course,
    pub assumptions: Vec<String>,
    /// The name and the best value of the one variable that is tuned, if there is just one.
    #[serde(skip)]
    pub only_variable: Option<(String, Rational)>,
    #[serde(skip)]
    pub options: Options,
}

impl Outcome for Tuning {}

/// Mean losses on the instances held out.
#[derive(Serialize)]
pub struct Baselines {
    pub start: f64,
}

/// The same figures for the program's own result, which is the two ends of the range less the loss.
#[derive(Serialize)]
pub struct Results {
    pub expected_result_lower: f64,
    pub train_result: f64,
    pub test_result: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Counts {
    pub training: usize,
    pub held_out: usize,
}

#[derive(Serialize)]
pub struct Failure {
    pub is_held_out: bool,
    #[serde(rename = "message", serialize_with = "plainly")]
    pub remark: Remark,
}

/// What holds for all parameters at once, from the training instances alone.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Uniform {
    Bound(Box<UniformBound>),
    Missing {
        #[serde(serialize_with = "plainly")]
        unavailable: Remark,
    },
}

#[derive(Serialize)]
pub struct UniformBound {
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper: Natural,
    /// Of the parameters that are best on this many instances.
    pub excess_risk: f64,
    /// Every training loss is this near its expectation.
    pub deviation: f64,
    pub vacuous: bool,
    pub samples: Samples,
    /// The lines at which a run may fail to finish.
    #[serde(skip)]
    pub hazards: Hazards,
}

fn plainly<S: Serializer>(remark: &Remark, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&remark.spelt(Setting::flag))
}

#[derive(Serialize)]
#[serde(untagged)]
enum CourseKeys<'a> {
    Pieces { pieces: u64, best_piece: [Option<String>; 2], irrational_optimum: Option<IrrationalKeys> },
    Combinations { combinations: u64 },
    Curve { passes: u64, is_cut_short: bool, curve: &'a [(u64, f64)] },
}

#[derive(Serialize)]
struct IrrationalKeys {
    polynomial: Vec<String>,
    between: [String; 2],
    train_loss: Option<f64>,
}

fn course_keys<S: Serializer>(course: &Course, out: S) -> Result<S::Ok, S::Error> {
    let irrational = |point: &Irrational| IrrationalKeys {
        polynomial: point.coefficients.iter().map(ToString::to_string).collect(),
        between: point.between.each_ref().map(Rational::to_string),
        train_loss: point.loss,
    };
    let keys = match *course {
        Course::Pieces(ref optimum) => CourseKeys::Pieces {
            pieces: optimum.pieces,
            best_piece: [&optimum.piece.low, &optimum.piece.high]
                .map(|end| end.as_ref().map(Rational::to_string)),
            irrational_optimum: optimum.irrational.as_ref().map(irrational),
        },
        Course::Combinations(ref all) => CourseKeys::Combinations { combinations: all.count },
        Course::Curve { passes, is_cut_short, ref curve } => {
            CourseKeys::Curve { passes, is_cut_short, curve }
        }
    };
    keys.serialize(out)
}
