//! The keywords of the commands on .gj programs and on certificates.

use super::given::{FromGiven, Given};
use super::keywords::{Keywords, fill};
use super::{Answer, Hooks};
use crate::gj::sweep::Axis;
use crate::gj::tuning::Within;
use crate::io::{Input, write_whole};
use crate::jobs::hunt::Target;
use crate::jobs::shatter::Subject;
use crate::jobs::tune::Start;
use crate::jobs::{analyze, bound, hunt, program, prove, run, shatter, show, sweep, tune, verify};
use crate::refusal::{Refusal, Result};
use crate::report::dot;
use std::ffi::OsString;
use std::path::PathBuf;

fn program(keywords: &mut Keywords) -> Result<program::Options> {
    let mut program = program::Options::new(keywords.required("program")?);
    keywords.set("set", &mut program.settings)?;
    Ok(program::Options { limits: keywords.limits()?, ..program })
}

pub fn analyze(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let program = program(&mut keywords)?;
    let mut options = analyze::Options::new(program.file.clone());
    (options.program, options.accuracy) = (program, keywords.accuracy()?);
    fill!(keywords, options => accept_likely, explain, certificate, seed);
    let graph: Option<PathBuf> = keywords.optional("dot")?;
    options.needs_listing = graph.is_some();
    keywords.page([&options.program.file], &[options.certificate.as_deref(), graph.as_deref()])?;
    keywords.latex()?;
    keywords.run(|| {
        let analysed = analyze::analyze(&options, hooks)?;
        if let (Some(path), Some(listed)) = (&graph, analysed.listed()) {
            write_whole(path, |out| dot::write(out, &listed.program, &listed.analysis.proof))?;
        }
        Ok(analysed)
    })
}

pub fn prove(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let program::Options { file, settings, limits } = program(&mut keywords)?;
    let mut options =
        prove::Options { settings, limits, accuracy: keywords.accuracy()?, ..prove::Options::new(file) };
    fill!(keywords, options => at, certificate);
    keywords.page([&options.file], &[options.certificate.as_deref()])?;
    keywords.latex()?;
    keywords.run(|| prove::prove(&options, hooks))
}

pub fn bound(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let [parameters, degree, predicates] =
        ["parameters", "degree", "predicates"].map(|name| keywords.required(name));
    let mut options = bound::Options::new(parameters?, degree?, predicates?);
    options.accuracy = keywords.accuracy()?;
    fill!(keywords, options => polynomial, one_sided);
    keywords.latex()?;
    keywords.run(|| bound::bound(&options, hooks))
}

pub fn run(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = run::Options::new(program(&mut keywords)?);
    fill!(keywords, options => values, data, mode);
    keywords.run(|| run::run(&options, hooks))
}

pub fn tune(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = tune::Options::new(program(&mut keywords)?, keywords.required("data")?);
    options.accuracy = keywords.accuracy()?;
    fill!(keywords, options => test, values, within, start, maximize, method, passes, max_pieces, out, seed);
    let inputs =
        [&options.program.file, &options.data].into_iter().chain(&options.test).chain(&options.values);
    keywords.page(inputs, &[options.out.as_deref()])?;
    keywords.run(|| tune::tune(&options, hooks))
}

pub fn verify(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = verify::Options::new(keywords.required("certificate")?);
    options.limits = keywords.limits()?;
    fill!(keywords, options => data);
    keywords.run(|| verify::verify(&options, hooks))
}

pub fn show(mut keywords: Keywords, _: &Hooks) -> Result<Answer> {
    let options = show::Options { name: keywords.optional("name")? };
    keywords.run(|| show::show(&options))
}

pub fn sweep(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let program::Options { file, settings, limits } = program(&mut keywords)?;
    let mut options =
        sweep::Options { settings, limits, ..sweep::Options::new(file, keywords.required("vary")?) };
    (options.sizes, options.accuracy) = (keywords.sizes()?, keywords.accuracy()?);
    fill!(keywords, options => source, accept_likely, max_sizes, seed);
    keywords.page([&options.file], &[])?;
    keywords.run(|| sweep::sweep(&options, hooks))
}

pub fn shatter(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    let mut options = shatter::Options::new(keywords.required("program")?);
    (options.sizes, options.limits) = (keywords.sizes()?, keywords.limits()?);
    keywords.set("set", &mut options.settings)?;
    fill!(keywords, options => size, effort, certificate, eps, seed);
    keywords.run(|| shatter::shatter(&options, hooks))
}

pub fn hunt(mut keywords: Keywords, hooks: &Hooks) -> Result<Answer> {
    if keywords.optional("list")? == Some(true) {
        return keywords.run(|| Ok(hunt::list()));
    }
    let mut options = hunt::Options { limits: keywords.limits()?, ..Default::default() };
    keywords.set("set", &mut options.settings)?;
    fill!(keywords, options => targets, cases, seconds, seed);
    keywords.run(|| hunt::hunt(&options, hooks))
}

impl FromGiven for Subject {
    fn from_given(given: Given) -> Result<Self> {
        given
            .choice()
            .map_or_else(|| Input::from_given(given).map(Self::Program), |name| Ok(Self::Algorithm(name)))
    }
}

impl FromGiven for Axis {
    fn from_given(given: Given) -> Result<Self> {
        given.assignment()?.parse().map_err(Refusal::input)
    }
}

impl FromGiven for Within {
    fn from_given(given: Given) -> Result<Self> {
        given.assignment()?.parse().map_err(Refusal::input)
    }
}

impl FromGiven for Start {
    fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::Word(word) => Ok(OsString::from(word).into()),
            Given::Pairs(_) => FromGiven::from_given(given).map(|(name, value)| Self::Value(name, value)),
            file => Input::from_given(file).map(Self::File),
        }
    }
}

impl FromGiven for Target {
    fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::Word(name) => Self::named(&name),
            lemma => Input::from_given(lemma).map(Self::Lemma),
        }
    }
}
