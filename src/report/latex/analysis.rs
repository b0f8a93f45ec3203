//! A program's proved bound as a proposition.

use super::document::{COUNTING, MAKER, document, list, measures, proposition, sample_guarantee};
use super::numbers::{at_most, exact};
use super::text::typewriter;
use crate::gj::analysis::{Analysis, JudgedClaim, Summary, Verdict};
use crate::gj::bounds::Accuracy;
use crate::gj::interp::SizedProgram;
use crate::report::analysis::emptiness;
use crate::report::values::scalar_constants;

pub fn analysis(program: &SizedProgram, analysis: &Analysis, accuracy: &Accuracy) -> String {
    let summary = &analysis.summary;
    let complexity = summary.per_instance_complexity();
    let dimension = at_most(&complexity.pdim_upper());
    let samples = sample_guarantee(
        &complexity.samples(accuracy).count,
        accuracy,
        r"$\theta \in \Theta$",
        &exact(&accuracy.eps),
    );
    let conclusions = vec![
        format!(
            r"The answers, as a family of functions on $X$ indexed by $\Theta$, have VC dimension at most ${dimension}$.
A run that returns a number answers whether it is at least a threshold, which is then part of the input."
        ),
        format!(
            "Suppose that each input is an instance $x$ with a real threshold $r$, that $X$ has every threshold for each of\n\
             its instances, and that the program decides whether a loss $L_\\theta(x)$ is at least $r$. Then the\n\
             pseudo-dimension of $\\{{L_\\theta : \\theta \\in \\Theta\\}}$ is at most ${dimension}$."
        ),
        format!(
            "Suppose also that the loss lies in $[{}, {}]$.\n{samples}",
            exact(&accuracy.low),
            exact(&accuracy.high)
        ),
    ];
    let proof =
        format!("The analyser of {MAKER} shows that, on each input, {}.\n{COUNTING}", measures(&complexity));
    let mut body = proposition(&hypotheses(program, summary), conclusions, &proof);
    body.extend(emptiness(summary).map(|cause| format!("\n\\emph{{Warning:}} {cause}.\n")));
    for JudgedClaim { claim, verdict, .. } in
        analysis.claims.iter().filter(|claim| claim.verdict != Verdict::Proved)
    {
        body += &format!(
            "\n% The claim on line {} is {}. The proposition does not use it.",
            claim.line,
            verdict.name()
        );
    }
    document(&body)
}

fn hypotheses(program: &SizedProgram, summary: &Summary) -> String {
    let constants: Vec<String> = scalar_constants(program)
        .map(|(name, value)| format!("{} ${{}}= {}$", typewriter(name), exact(value)))
        .collect();
    let constants =
        if constants.is_empty() { String::new() } else { format!(", with\n{}", constants.join(",\n")) };
    let mut conditions = vec!["the run divides by no zero".to_string()];
    conditions.extend(
        summary.restrictions.iter().map(|text| format!("the declaration {} is met", typewriter(text))),
    );
    conditions.extend(
        summary
            .assumptions
            .iter()
            .map(|text| format!("{} holds wherever the run assumes it", typewriter(text))),
    );
    let conditions = match &conditions[..] {
        [only] => format!(" {only}.\n"),
        _ => {
            let end = |at: usize| if at + 1 == conditions.len() { '.' } else { ';' };
            format!(
                ":\n{}",
                list("itemize", conditions.iter().enumerate().map(|(at, text)| format!("{text}{}", end(at))))
            )
        }
    };
    format!(
        "Consider the program {}{constants}.\n\
         Let $\\Theta$ be a set of values for its ${}$ real parameter{}, and $X$ a set of inputs, such that for every\n\
         $\\theta \\in \\Theta$ and every input in $X${conditions}",
        typewriter(&program.program.source.name),
        summary.parameters,
        if summary.parameters == 1 { "" } else { "s" },
    )
}
