//! The keywords of the commands on sketching algorithms and on matrices.

use super::given::{FromGiven, Given};
use super::keywords::{Keywords, fill};
use super::{Answer, Hooks};
use crate::io::Input;
use crate::jobs::learn::Pattern;
use crate::jobs::{algorithm, learn, lra, project};
use crate::refusal::Result;
use crate::sketching::algorithms::Algorithm;
use std::ffi::OsString;

pub fn algorithm(which: Algorithm, mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = algorithm::Options::new(which);
    (options.sizes, options.accuracy, options.limits) =
        (keywords.sizes()?, keywords.accuracy()?, keywords.limits()?);
    fill!(keywords, options => source, instances, certificate, seed);
    keywords.page([], &[options.certificate.as_deref()])?;
    keywords.latex()?;
    keywords.run(|| algorithm::algorithm(&options, hooks))
}

pub fn project(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = project::Options::new(keywords.required("matrix")?);
    fill!(keywords, options => projection, mode);
    fill!(keywords, options.limits => max_work, max_entries);
    keywords.run(|| project::project(&options, hooks))
}

pub fn lra(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = lra::Options::new(keywords.required("matrix")?, keywords.required("k")?);
    fill!(keywords, options => sketch, m, right_sketch, q, mode, optimal, out, seed);
    fill!(keywords, options.limits => max_work, max_entries);
    keywords.run(|| lra::lra(&options, hooks))
}

pub fn learn(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = learn::Options::new(keywords.required("matrices")?, keywords.required("algorithm")?);
    options.accuracy = keywords.accuracy()?;
    fill!(keywords, options => m, k, sparsity, q, pre, post, safeguard, pattern, start, epochs, rate, out, seed);
    fill!(keywords, options.limits => max_work, max_entries);
    let outputs = options.outputs();
    keywords.page([&options.file], &Vec::from_iter(outputs.iter().map(|path| Some(path.as_path()))))?;
    keywords.run(|| learn::learn(&options, hooks))
}

impl FromGiven for Pattern {
    fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::Word(word) => Ok(OsString::from(word).into()),
            matrix => Input::from_given(matrix).map(Self::File),
        }
    }
}
