//! A bound on a program's dimension. docs/formats/certificate-bound.md defines the format.
//!
//! The evidence is the program unrolled. The modules check it in this order:
//! 1. `circuit`, over `atoms`: what each value is as a rational function, and so its degree.
//! 2. `sets`: what a value may be where paths were pooled.
//! 3. `steps`, `coverage`: every run is a walk through the steps.
//! 4. `assumed`: only counted tests decide where a walk ends.
//! 5. `count`, `cuts`: how many questions about the parameters those tests ask.
//! 6. `calls`: what those questions cost, if they hold roots, exponentials, logarithms or eigenvalues.

mod assumed;
mod atoms;
mod calls;
mod circuit;
mod claims;
mod count;
mod coverage;
mod cuts;
mod evidence;
mod ids;
mod polynomial;
mod sets;
mod signs;
mod steps;

pub use claims::program_digest;

use crate::conclusion::Hypothesis;
use crate::dimension::{SIGN_PATTERN_THEOREM, covers, outgrows_patterns};
use crate::patterns::{Cuts, PATTERN_THEOREM, SAMPLE_THEOREM, SampleClaim};
use crate::{Case, Checked, Conclusion, Version, unreadable};
use calls::Counting;
use claims::Claims;
use count::Measures;
use evidence::{Certificate, Function, Op, Operation, StepKind};
use ids::ProductId;
use num_traits::Signed;
use steps::Paths;

pub fn check(case: &Case) -> Checked<Conclusion> {
    let (certificate, bytes): (Certificate, f64) = (case.read()?, case.bytes());
    let Certificate { claims, sets, steps, .. } = &certificate;
    if claims.samples.is_some() != (case.version > Version::One) {
        return unreadable("the claims have `samples` in version 2, and not in version 1");
    }
    fits_its_claims(&certificate)?;
    let has_calls = certificate.variables.contains(['f', 'n']) || certificate.reading.is_some();
    require!(case.version > Version::One || !has_calls, "version 1 has no calls");

    let meter = case.meter((2e5 * bytes).min(2e9) + 200.0 * bytes, 1e8 + 4.0 * bytes.min(1e8));
    let paths = steps::link(steps, sets::cover(sets, circuit::replay(&certificate, meter)?)?)?;
    paths.none_is_missed()?;
    paths.assumptions_rejoin(sets)?;
    let measures = count::measure(&paths, &certificate)?;
    covers("the degree", &claims.degree, &measures.degree)?;
    covers("the number of polynomials", &claims.polynomials, &measures.all.polynomials.into())?;
    let per_instance = &claims.per_instance.polynomials;
    covers("the number of polynomials per instance", per_instance, &measures.worst.polynomials.into())?;

    let mut conclusion = Conclusion::default();
    let mut assumed: Vec<_> = claims.assumptions.iter().map(|text| conclusion.suppose(text)).collect();
    let may_not_finish = may_not_finish(&paths, &certificate);
    if may_not_finish {
        assumed.push(
            conclusion.suppose_of_failing_runs("A run that does not finish has no answer, and is left out."),
        );
    }
    conclusion.prove(
        format!("The degrees of {} values, and each identity among them.", certificate.circuit.len()),
        &[],
    );
    conclusion.prove(
        format!("No path is missed: each outcome of {} steps is followed or impossible.", steps.len()),
        &assumed,
    );
    match &claims.samples {
        None => by_signs(claims, &measures, &mut conclusion, &assumed)?,
        Some(samples) => {
            by_cuts(claims, &measures, &mut conclusion, &assumed)?;
            measures.space.patterns(&measures.worst.cuts).check_samples(samples)?;
            conclude_samples(samples, may_not_finish, &mut conclusion, &assumed);
        }
    }
    conclusion.trust_unrolling();
    conclusion.trust("That the program decides the loss that you have in mind.");
    Ok(conclusion)
}

/// Rule: the evidence has the claimed text's digest and parameters, and assumes something only if the claims do.
fn fits_its_claims(certificate: &Certificate) -> Checked<()> {
    let Certificate { claims, variables, steps, domains, .. } = certificate;
    let digest = program_digest(&claims.source, &claims.constants, &claims.assumptions);
    require!(digest == certificate.program_digest, "the evidence is for another program or other constants");
    require!(
        variables.chars().all(|kind| "pifn".contains(kind)),
        "a variable is neither `p` nor `i`, nor a call's `f` or `n`"
    );
    let (n, learned) = (claims.parameters, variables.matches('p').count());
    require!(learned == n as usize, "{n} parameters are claimed, and the evidence has {learned}");
    if claims.assumptions.is_empty() {
        require!(
            !steps.items().iter().any(|step| step.assumed),
            "a step is assumed, but the claims assume nothing"
        );
        require!(domains.is_empty(), "a domain is finite, but the claims assume nothing");
    }
    Ok(())
}

/// Version 1 counts sign patterns, in all the parameters.
fn by_signs(
    claims: &Claims,
    measures: &Measures,
    conclusion: &mut Conclusion,
    under: &[Hypothesis],
) -> Checked<()> {
    let (degree, all, worst) = (&measures.degree, measures.all.polynomials, measures.worst.polynomials);
    outgrows_patterns(claims.parameters, degree, &all.into(), &claims.pdim_upper)?;
    outgrows_patterns(claims.parameters, degree, &worst.into(), &claims.per_instance.pdim_upper)?;
    conclusion
        .prove(format!("The signs of {all} polynomials of degree at most {degree} fix the answer."), under);
    conclusion.prove(format!("On any one instance, the signs of {worst} of them do."), under);
    conclusion.prove(dimensions(claims), under);
    conclusion.trust(SIGN_PATTERN_THEOREM);
    Ok(())
}

fn by_cuts(
    claims: &Claims,
    measures: &Measures,
    conclusion: &mut Conclusion,
    under: &[Hypothesis],
) -> Checked<()> {
    let Measures { space, all, worst, .. } = measures;
    space.patterns(&all.cuts).check_dimension(&claims.pdim_upper)?;
    space.patterns(&worst.cuts).check_dimension(&claims.per_instance.pdim_upper)?;
    let told = |cuts: &Cuts| match space.counting {
        Some(Counting::Zeros) => format!("sums of exponentials with at most {} zeros", cuts.total_degree()),
        _ => format!("{} cuts of degree at most {}", cuts.count(), cuts.degree()),
    };
    let (tested, n, all) = (space.parameters, claims.parameters, told(&all.cuts));
    let fixed = match space.counting {
        Some(counting) => format!("By {counting}, {all}, in {tested} old or new parameters, fix the answer."),
        None => format!("{all}, in {tested} of the {n} parameters, fix the answer."),
    };
    conclusion.prove(fixed, under);
    conclusion.prove(format!("On any one instance, {} do.", told(&worst.cuts)), under);
    conclusion.prove(dimensions(claims), under);
    let theorems = space.counting.map_or(&[PATTERN_THEOREM][..], Counting::theorems);
    theorems.iter().for_each(|theorem| conclusion.trust(*theorem));
    Ok(())
}

fn dimensions(Claims { pdim_upper, per_instance, .. }: &Claims) -> String {
    let per_instance = &per_instance.pdim_upper;
    format!("So the pseudo-dimension is at most {pdim_upper}; by the count per instance, {per_instance}.")
}

fn conclude_samples(
    samples: &SampleClaim,
    may_not_finish: bool,
    conclusion: &mut Conclusion,
    assumed: &[Hypothesis],
) {
    let mut under = assumed.to_vec();
    under.push(conclusion.suppose(
        "The program returns a loss in the stated range, or tests whether one reaches a threshold, and the \
         samples are drawn independently from one distribution.",
    ));
    if may_not_finish {
        under.push(conclusion.suppose_of_failing_runs(
            "Every parameter value that may be learned finishes on every instance and threshold: it breaks no \
             assumption, divides by no zero, and leaves no function's domain.",
        ));
    }
    conclusion.prove(samples.sentence(), &under);
    conclusion.trust(SAMPLE_THEOREM);
}

/// Whether a path is excluded, a divisor is not a constant, or a function has a domain.
fn may_not_finish(paths: &Paths, certificate: &Certificate) -> bool {
    let forms = &paths.values.circuit.forms;
    let may_divide = |operation: Operation| match operation.op {
        Op::Divide => forms[operation.right].product != ProductId::ONE,
        Op::Power => forms[operation.right].coefficient.is_negative(),
        _ => false,
    };
    let called = certificate.circuit.iter().filter_map(|entry| Some(entry.call.as_ref()?.function));
    let mut functions = called.chain(certificate.sets.iter().filter_map(|set| set.call));
    paths.steps.items().iter().any(|step| step.kind == StepKind::Excluded)
        || functions.any(|function| matches!(function, Function::Root(_) | Function::Log))
        || certificate.circuit.iter().filter_map(|entry| entry.apply).any(may_divide)
        || certificate.sets.iter().any(|set| matches!(set.op, Some(Op::Divide | Op::Power)))
}
