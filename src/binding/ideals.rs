//! The keywords of the `oavi` commands.

use super::keywords::{Keywords, fill};
use super::{Answer, AskBlocks, Hooks};
use crate::ideals::Blocks;
use crate::jobs::oavi::{classify, fit, laws, predict, transform};
use crate::refusal::Result;

fn method(keywords: &mut Keywords) -> Result<fit::Method> {
    let mut method = fit::Method::default();
    fill!(keywords, method => psi, tau, scale, mode, oracle, order, sparse, up_to_degree, delta);
    fill!(keywords, method.limits => max_degree, max_terms, max_work);
    Ok(method)
}

pub fn fit(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = fit::Options::new(keywords.required("points")?);
    options.method = method(&mut keywords)?;
    fill!(keywords, options.points => label, drop);
    fill!(keywords, options => full, out, certificate);
    keywords.page([&options.points.file], &[options.out.as_deref(), options.certificate.as_deref()])?;
    keywords.latex()?;
    keywords.run(|| fit::fit(&options, hooks))
}

/// One ideal, for points that stay in their blocks.
pub fn fit_blocks(ask: &AskBlocks, mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let method = method(&mut keywords)?;
    method.settings(hooks)?;
    keywords.run(|| method.fit_cloud(&Blocks::new(ask)?, hooks))
}

pub fn laws(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = laws::Options::new(keywords.required("points")?);
    fill!(keywords, options.points => label, drop);
    fill!(keywords, options => up_to_degree, min_score, seed);
    keywords.page([&options.points.file], &[])?;
    keywords.run(|| laws::laws(&options, hooks))
}

pub fn classify(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = classify::Options::new(keywords.required("points")?);
    fill!(keywords, options.points => label, drop);
    fill!(keywords, options => test, runs, psi, cost, tau, class_weight, delta, out, max_entries, seed);
    fill!(keywords, options.limits => max_degree, max_terms, max_work);
    keywords.run(|| classify::classify(&options, hooks))
}

pub fn transform(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = transform::Options::new(keywords.required("model")?, keywords.required("points")?);
    fill!(keywords, options => out, max_entries);
    options.will_print = options.out.is_none();
    keywords.run(|| transform::transform(&options, hooks))
}

pub fn predict(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = predict::Options::new(keywords.required("model")?, keywords.required("points")?);
    fill!(keywords, options => out, scores);
    keywords.run(|| predict::predict(&options, hooks))
}
