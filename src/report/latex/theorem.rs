//! A theorem for all sizes, with the algorithm's listing and a proof that needs no tool.

use super::analysis::TERMS;
use super::document::{document, list};
use super::finding::{sentence as set, statement};
use super::functions::{self, CALLS, CHAIN_DIMENSION};
use super::text::typewriter;
use crate::gj::sizes::{Formula, Round, Size, Theorem};
use crate::jobs::prove::Proved;
use crate::report::theorem::reasons::Reason;
use crate::report::theorem::statement::formula;

const PREDICATES: &str = r"\emph{Predicates.} Fix an instance. Given the outcomes of a run's tests so far, each value is a rational function of the
parameters. Its \emph{degree} is the larger of those of its numerator and its denominator, and a test's \emph{predicate} is the
difference of its two sides. Written over a common denominator, a sum, a copy or a choice does not raise the degree, a product or a
quotient adds degrees, and a determinant or an inverse multiplies the degree by the number of rows; a loop repeats this, by
induction on its passes. To count the predicates of a test, we name values from which its sides can be computed again, knowing the
instance but not the parameters. Runs that agree on those values meet the same predicate there, so the product of the numbers of their
possibilities bounds the predicates. A test into which no parameter flows has no predicate to count.";

const CUTS: &str = r"\emph{Cuts.} A \emph{cut} is one question, $f \ge 0$ or $f > 0$, about a polynomial $f$ in the parameters. A predicate gives one cut,
or two if it is tested for equality. If a parameter may stand in its denominator, $f$ is its numerator times its denominator, which at most doubles the degree.";

const PATTERNS: &str = r"\emph{Patterns.} Let $\nu$ be the number of parameters that the tests depend on, and take $\sigma \ge \nu$ instances.
Pick a parameter point for each pattern of answers to their cuts, and move each cut's $0$ to a tiny threshold, positive for $>$ and
negative for $\ge$. The picked points keep their answers and have no tie. By Warren's theorem (\emph{Lower bounds for approximation by
nonlinear manifolds}, Trans.\ Amer.\ Math.\ Soc.\ 133, 1968, Theorem~3), $\Gamma\sigma$ cuts of degree at most $\Delta$ therefore have at most
$(4e\Delta\Gamma\sigma/\nu)^\nu$ patterns.";

const ONE_ROUND: &str = r"The answers to an instance's cuts fix its run, and so its answer.

\emph{Dimension.} If the instances are shattered, then $2^\sigma \le (4e\Delta\Gamma\sigma/\nu)^\nu$. With $\xi = \sigma/\nu$ and
$\Lambda = \log_2(4e\Delta\Gamma) > 2$, that reads $\xi \le \Lambda + \log_2 \xi$. As $\log_2 \xi \le \xi/2$ for $\xi \ge 4$, it follows that $\xi \le 2\Lambda$.
Since $8e < 22$,
\[ \sigma \le 2\nu \lfloor\log_2(22\Delta\Gamma)\rfloor , \]
and this holds for $\sigma < \nu$ too. It is the formula of the theorem.";

const GROUPS: &str = r"Number the rounds by their place and their pass, and leave those that a run skips empty. Group the parameter points by the
outcomes of the first few rounds on all the instances. Within a group each instance has one history, so its next round asks a fixed list of
cuts, which splits the group into at most that many parts. The last groups fix every answer.";

const MANY_ROUNDS: &str = r"\emph{Dimension.} Let $\rho = \sum_\iota \rho_\iota$. If the instances are shattered, then
$2^\sigma \le \prod_\iota (4e\Delta_\iota\Gamma_\iota\sigma/\nu)^{\nu\rho_\iota}$. With $\xi = \sigma/(\nu\rho)$ and
$\Lambda = \rho^{-1}\sum_\iota \rho_\iota\log_2(4e\Delta_\iota\Gamma_\iota\rho) > 2$, that reads $\xi \le \Lambda + \log_2 \xi$.
As $\log_2 \xi \le \xi/2$ for $\xi \ge 4$, it follows that $\xi \le 2\Lambda$. Since $8e < 22$,
\[ \sigma \le 2\nu \sum_\iota \rho_\iota \lfloor\log_2(22\Delta_\iota\Gamma_\iota\rho)\rfloor , \]
and this holds for $\sigma < \nu$ too. It is the formula of the theorem.";

pub fn theorem(proved: &Proved) -> String {
    let name = typewriter(&proved.proof.program.source.name);
    let by = proved.proof.theorem.formula;
    let terms: String = proved.terms().iter().map(|term| set(term) + "\n").collect();
    let warnings: String =
        proved.cautions().iter().map(|caution| format!("\n\\emph{{Warning:}} {caution}.\n")).collect();
    document(&format!(
        "{listings}\n{TERMS}\n{terms}\n\
         \\begin{{theorem}}\nFor the program {name}, {headline}.\n{claim}\\end{{theorem}}\n\n\
         \\begin{{proof}}\n{proof}\n\\end{{proof}}\n\n\
         \\begin{{proposition}}\n{numbers}\\end{{proposition}}\n\n\
         \\begin{{proof}}\nTake the cuts of the last proof at these sizes, each with {degree}.\n{counting}\n\\end{{proof}}\n{warnings}",
        listings = listings(proved),
        degree = if by == Formula::Chain { "the degree of its round" } else { "its own degree" },
        counting = functions::counting(by),
        headline = set(&proved.headline()),
        claim = statement(&[proved.for_all_sizes()]),
        proof = proof(proved),
        numbers = statement(&proved.at_given_sizes()),
    ))
}

/// The program, and the library's functions that it calls.
fn listings(proved: &Proved) -> String {
    let source = &proved.proof.program.source;
    let own =
        format!("\\paragraph{{The program {}.}}\n{}", typewriter(&source.name), listing(&source.text, true));
    match proved.library().join("\n") {
        called if called.is_empty() => own,
        called => format!("{own}\\paragraph{{The functions that it calls.}}\n{}", listing(&called, false)),
    }
}

fn listing(text: &str, is_numbered: bool) -> String {
    let line = |(line, number): (&str, usize)| {
        let label = if is_numbered { number.to_string() } else { String::new() };
        format!("\\item[{{\\scriptsize {label}}}] \\mbox{{}}{}\n", typewriter(&line.replace('\t', "    ")))
    };
    let lines: String = text.lines().zip(1..).map(line).collect();
    format!(
        "\\mbox{{}}\n\\begin{{list}}{{}}{{\\setlength{{\\itemsep}}{{0pt}}\\setlength{{\\parsep}}{{0pt}}\\footnotesize\\raggedright}}\n{lines}\\end{{list}}\n"
    )
}

fn proof(proved: &Proved) -> String {
    let theorem = &proved.proof.theorem;
    let reasons = outline(&proved.reasons());
    if theorem.rounds.is_empty() {
        return format!("{reasons}So no instance has two answers.");
    }
    let ending = match theorem.formula {
        Formula::Chain => format!("{GROUPS}\n\n{CHAIN_DIMENSION}"),
        _ if theorem.has_rounds() => format!("{GROUPS}\n\n{MANY_ROUNDS}"),
        _ => ONE_ROUND.into(),
    };
    let calls = if theorem.is_rational() { String::new() } else { format!("{CALLS}\n\n") };
    let has_sheets =
        theorem.tests().any(|test| !(test.calls.roots.is_zero() && test.calls.eigenvalues.is_zero()));
    let patterns = functions::patterns(theorem.formula, has_sheets).unwrap_or_else(|| PATTERNS.into());
    format!("{calls}{PREDICATES}\n{reasons}\n{CUTS}\n{}\n{patterns}\n{ending}", cuts(theorem))
}

fn outline(reasons: &[Reason]) -> String {
    // The braces keep a bracket that starts a statement from being read as a label.
    list(
        "itemize",
        reasons.iter().map(|reason| format!("{{}}{}\n{}", set(&reason.statement), outline(&reason.details))),
    )
}

fn cuts(theorem: &Theorem) -> String {
    let equal = |symbol: &str, size: &Size| format!("${symbol} = {{}}$") + &set(&formula(size));
    let measures = |round: &Round, index: &str| {
        let [count, degree] = [(r"\Gamma", &round.cuts), (r"\Delta", &round.cut_degree)];
        let [count, degree] = [count, degree].map(|(symbol, size)| equal(&format!("{symbol}{index}"), size));
        let cuts = format!("at most {count} cuts, of degree at most {degree}");
        if theorem.formula != Formula::Chain {
            return cuts;
        }
        let [exponentials, roots] = [(r"\kappa", &round.calls.exponentials), (r"\tau", &round.calls.roots)];
        let [exponentials, roots] =
            [exponentials, roots].map(|(symbol, size)| equal(&format!("{symbol}{index}"), size));
        format!(
            "{cuts}, with at most {exponentials} exponentials and logarithms and {roots} roots under each"
        )
    };
    match &theorem.rounds[..] {
        [whole] if !theorem.has_rounds() && theorem.formula != Formula::Chain => {
            format!("So an instance has {}.\n", measures(whole, ""))
        }
        rounds => {
            let each = rounds.iter().zip(1..).map(|(round, number)| {
                let index = format!("_{{{number}}}");
                let count = equal(&format!(r"\rho{index}"), &round.count);
                format!(
                    "Each of the {count} rounds from line {} has {}.",
                    round.line,
                    measures(round, &index)
                )
            });
            format!("So on one instance, given the earlier rounds:\n{}", list("itemize", each))
        }
    }
}
