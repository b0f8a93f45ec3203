//! The job layer as the Python package calls it: a command's name and its keywords in, a result out.
//! It is no part of the API.

mod arrays;
mod frame;
mod given;
mod ideals;
mod keywords;
mod matrices;
mod programs;
mod rendered;

pub use crate::hooks::{Hooks, Observer};
pub use crate::ideals::AskBlocks;
pub use crate::refusal::{Kind, Refusal, Remark};
pub use arrays::{Floats, OpenModel, answer_for_block};
pub use frame::{Column, frame_as_csv};
pub use given::Given;
pub use ideals::fit_blocks;
pub use keywords::{Keywords, keyword};
pub use rendered::Answer;

use crate::refusal::Result;

pub fn call(command: &str, keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let job = match command {
        "analyze" => programs::analyze,
        "prove" => programs::prove,
        "bound" => programs::bound,
        "run" => programs::run,
        "tune" => programs::tune,
        "verify" => programs::verify,
        "show" => programs::show,
        "sweep" => programs::sweep,
        "shatter" => programs::shatter,
        "hunt" => programs::hunt,
        "project" => matrices::project,
        "lra" => matrices::lra,
        "learn" => matrices::learn,
        "oavi_fit" => ideals::fit,
        "oavi_laws" => ideals::laws,
        "oavi_classify" => ideals::classify,
        "oavi_transform" => ideals::transform,
        "oavi_predict" => ideals::predict,
        algorithm => return matrices::algorithm(algorithm.parse()?, keywords, hooks),
    };
    job(keywords, hooks)
}

/// The threads have room for deep programs. They end with the work, so a process that forks later finds no
/// pool whose threads it has lost.
pub fn on_own_threads<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(crate::gj::interp::STACK_BYTES).build();
    pool.map_err(|cause| Refusal::limit(format!("cannot start threads: {cause}")))?.install(work)
}
