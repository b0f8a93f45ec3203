//! A program's proved bound as a proposition.

use super::document::{COUNTING, MAKER, document};
use super::finding::{sentence as set, statement};
use super::numbers::exact;
use super::text::typewriter;
use crate::gj::analysis::{JudgedClaim, Verdict};
use crate::jobs::analyze::Listed;
use crate::report::finding::{Finding, Sentence, sentence};
use crate::report::values::scalar_constants;

pub const TERMS: &str = "The pseudo-dimension is the VC dimension of its answers, as functions of the input indexed by the \
    parameters.\nA run that returns a number answers whether it reaches a threshold, which is then part of the input.\n\
    A set counts as shattered only by parameters that give an answer on all of it.\n\
    The excess risk is how far the expected loss of parameters with the least mean loss on the sample\n\
    may lie above the infimum.";

const CUTS: &str = "A cut is one question, $h \\ge 0$ or $h > 0$, about a polynomial $h$ in the parameters.";

const CUTS_WITH_CALLS: &str = "A cut is one question, $h \\ge 0$ or $h > 0$, about a polynomial $h$ in the parameters\n\
    and in calls on them: roots, exponentials, logarithms or eigenvalues. The domain of a call may add a cut.";

const FROM_PATTERNS: &str = "That bounds the patterns of answers on any sample, and so the dimension.\n\
    A ghost sample, with the inequalities of Hoeffding and McDiarmid, gives the sample count.";

/// A document that proves `findings` from cuts. `reason` says which cuts fix the answer.
pub fn by_cuts(subject: &str, findings: &[Finding], reason: &Sentence, afterword: &str) -> String {
    proposition(subject, findings, &format!("{CUTS}\n{}\n{COUNTING}", set(reason)), afterword)
}

fn proposition(subject: &str, findings: &[Finding], proof: &str, afterword: &str) -> String {
    let statement = statement(findings);
    document(&format!(
        "\\begin{{proposition}}\n{subject}\n{TERMS}\n{statement}\\end{{proposition}}\n\n\
         \\begin{{proof}}\n{proof}\n\\end{{proof}}\n{afterword}"
    ))
}

pub fn analysis(listed: &Listed) -> String {
    let constants: String = scalar_constants(&listed.program)
        .map(|(name, value)| format!(",\n{} ${{}}= {}$", typewriter(name), exact(value)))
        .collect();
    let constants = constants.replacen(',', ", with", 1);
    let subject =
        format!("Consider the program {}{constants}.", typewriter(&listed.program.program.source.name));
    let reason = sentence![
        format!(
            "The analyser of {MAKER} follows every path, and shows that on each input the answer is fixed by\n"
        ),
        listed.basis(),
        "."
    ];
    let warnings = listed.cautions().into_iter().map(|caution| format!("\n\\emph{{Warning:}} {caution}.\n"));
    let unproved = listed.analysis.claims.iter().filter(|claim| claim.verdict != Verdict::Proved);
    let unused = unproved.map(|JudgedClaim { claim, verdict, .. }| {
        format!(
            "\n% The claim on line {} is {}. The proposition does not use it.",
            claim.line,
            verdict.name()
        )
    });
    let (findings, afterword) = (listed.findings(), warnings.chain(unused).collect::<String>());
    let formula: String = listed.formula().iter().map(|step| set(step) + "\n").collect();
    if formula.is_empty() {
        return by_cuts(&subject, &findings, &reason, &afterword);
    }
    let proof = format!("{CUTS_WITH_CALLS}\n{}\n{formula}{FROM_PATTERNS}", set(&reason));
    proposition(&subject, &findings, &proof, &afterword)
}
