//! The bounds of one of the five algorithms as a proposition.

use super::document::{COUNTING, MAKER, document};
use super::finding::statement;
use super::numbers::{at_most, exact, math};
use super::text::typewriter;
use crate::report::algorithms::findings;
use crate::report::digits::rounded;
use crate::sketching::algorithms::{
    Algorithm, Argument, Bounds, Cycles, LossProgram, Method, MethodBound, Reasoning, Side,
};
use crate::sketching::closed_form::Sizes;
use malachite::base::rounding_modes::RoundingMode;

const SCW_LOSS: &str = r"An instance is a non-zero real $n \times d$ matrix $A$, and its loss is
\[ L_S(A) = \frac{\lVert A - [A (SA)^\dagger (SA)]_k \rVert_F^2}{\lVert A \rVert_F^2}, \]
where $[\,\cdot\,]_k$ is a best approximation of rank at most $k$.";

const EXCESS_RISK: &str = "The excess risk of some weights is their expected loss less the infimum over all weights,\n\
    for any distribution on the instances. Rows and columns count from $0$.";

const WRITTEN_PROOFS: &str =
    "The manual of gjcheck proves the closed forms. No machine has checked those proofs.";

pub fn algorithm(bounds: &Bounds) -> String {
    let setting = setting(&bounds.problem.program(Side::Left));
    document(&format!(
        "\\begin{{proposition}}\n{setting}\n{EXCESS_RISK}\n{}\\end{{proposition}}\n\n\\begin{{proof}}\n{}\n\\end{{proof}}\n",
        statement(&findings(bounds)),
        proof(bounds),
    ))
}

fn setting(program: &LossProgram) -> String {
    let Sizes { n, d, m, k, sparsity } = program.sizes;
    let weights = if sparsity == 1 { "one weight".into() } else { format!("${sparsity}$ weights") };
    let sizes = format!("Let $n = {n}$, $d = {d}$, $m = {m}$ and $k = {k}$.");
    let sparse = format!(
        "Let $S$ range over the real $m \\times n$ matrices with {weights} in each column, and zeros elsewhere."
    );
    match (program.algorithm, program.method) {
        (_, Method::Residual(Cycles { q, pre, post })) => format!(
            "Let $n = {n}$, $m = {m}$, $q = {q}$, $s_1 = {pre}$ and $s_2 = {post}$.\n\
             Let $P$ range over the real $n \\times m$ matrices with {weights} in each row, and zeros elsewhere.\n\
             An instance is a real $n \\times n$ matrix $A$ with no zero on its diagonal, a vector $b$ and a start $x$.\n\
             A two-grid cycle is $s_1$ Gauss--Seidel steps, the correction\n\
             \\[ x \\leftarrow x + P (P^\\top A P)^{{-1}} P^\\top (b - Ax), \\]\n\
             which is skipped where $P^\\top A P$ is singular, and $s_2$ more steps.\n\
             The loss is ${{\\lVert Ax - b \\rVert^2}}$ after $q$ cycles."
        ),
        (Algorithm::Butterfly, _) => format!(
            "{sizes}\nLet $S$ range over the first $m$ rows of the products $B_{{\\log_2 n - 1}} \\cdots B_1 B_0$ of real\n\
             $n \\times n$ matrices, where row $j$ of $B_i$ is zero except in columns $j$ and $j \\mathbin{{\\mathrm{{xor}}}} 2^i$.\n\
             {SCW_LOSS}"
        ),
        (Algorithm::Multisketch, _) => format!(
            "{sizes}\n{sparse}\nLet $R^\\top$ range over the $m \\times d$ matrices of the same form.\n{SCW_LOSS}\n\
             The loss of $R$ is $L_{{R^\\top}}(A^\\top)$. A statement for each sketch is for either sketch with its own loss.\n\
             One for the returned matrix is for the two together, with the loss\n\
             \\[ \\frac{{\\lVert A - [(AR)(AR)^\\dagger A (SA)^\\dagger (SA)]_k \\rVert_F^2}}{{\\lVert A \\rVert_F^2}}. \\]"
        ),
        (Algorithm::Fewshot, _) => format!(
            "{sizes}\n{sparse}\nAn instance is a real $n \\times d$ matrix of rank at least $k$, with a matrix $U$ of its left singular\n\
             vectors for the non-zero singular values. Let $U_k$ be the first $k$ columns. The loss is the surrogate\n\
             \\[ L_S(U) = \\lVert U_k^\\top S^\\top S U - [I_k \\; 0] \\rVert_F^2, \\]\n\
             and not the error of the approximation."
        ),
        _ => format!("{sizes}\n{sparse}\n{SCW_LOSS}"),
    }
}

/// A paragraph for each method that a finding comes from.
fn proof(bounds: &Bounds) -> String {
    let mut paragraphs = indexmap::IndexSet::new();
    for loss in bounds.sides().chain(&bounds.returned) {
        let (best, for_samples) = (loss.best(), loss.best_for_samples());
        paragraphs
            .extend([reason(best, &best.reasoning), reason(for_samples, &for_samples.sample_reasoning)]);
        paragraphs.extend(loss.best_analysed().map(|bound| reason(bound, &bound.reasoning)));
    }
    paragraphs.insert(COUNTING.into());
    paragraphs.extend(bounds.lower.map(|family| {
        format!(
            "For the lower bound, each of ${}$ instances has a loss of at most ${}$ or of ${}$, as a weight of its own is\n\
             $1$ or $0$.",
            family.count,
            exact(&family.low_loss()),
            exact(&family.high_loss())
        )
    }));
    let has_closed_form =
        bounds.lower.is_some() || bounds.side.methods.iter().any(MethodBound::is_closed_form);
    paragraphs.extend(has_closed_form.then(|| WRITTEN_PROOFS.into()));
    Vec::from_iter(paragraphs).join("\n\n")
}

fn reason(bound: &MethodBound, reasoning: &Reasoning) -> String {
    let subject = match reasoning.program.algorithm {
        _ if reasoning.is_of_returned => "Consider the returned matrix. ".into(),
        Algorithm::Multisketch => format!("Consider ${}$. ", reasoning.program.side.sketch_name()),
        _ => String::new(),
    };
    let form = reasoning.closed_form();
    let (counter, cuts) =
        if bound.is_closed_form() { ("A closed form", &form.cuts) } else { ("The analyser", &bound.cuts) };
    let scale = (form.scaled_rows > 0).then(|| {
        format!(
            "\nThe loss ignores the scale of each of ${0}$ rows, which takes away ${0}$ variables for a factor of\n\
             $2^{{{0}}}$ in the count of patterns.",
            form.scaled_rows
        )
    });
    format!(
        "{subject}{}\n{counter} shows that, on each instance and threshold, the answer can change only on the zero sets of\n\
         polynomials that number at most ${}$, of degree at most ${}$ in ${}$ variables.{}",
        decided(reasoning),
        at_most(&cuts.count()),
        at_most(&cuts.degree()),
        bound.summary.parameters,
        scale.unwrap_or_default(),
    )
}

fn decided(reasoning: &Reasoning) -> String {
    let program =
        format!("The program {} of {MAKER} decides whether", typewriter(reasoning.program.text_name()));
    let error = reasoning.proxy_error.as_ref().map(|error| math(&rounded(error, 4, RoundingMode::Ceiling)));
    let closeness =
        format!("no less than the loss, and exceeds it by at most ${}$", error.unwrap_or_default());
    let regularised = "Add a small multiple of the identity to each Gram matrix that is inverted, so that the squared singular\n\
        values of the projected matrix are continuous in the weights.";
    match &reasoning.argument {
        Argument::Program(Method::Power { q, .. }) => format!(
            "{program} a proxy loss reaches a threshold. After ${q}$ steps of the derandomised\n\
             power method, the proxy is {closeness}."
        ),
        Argument::Program(Method::Spectral) => format!(
            "{program} the loss reaches a threshold, by the signs of the\n\
             coefficients of a shifted characteristic polynomial."
        ),
        Argument::Program(_) => format!("{program} the loss reaches a threshold."),
        Argument::EigenvalueSum => {
            format!(
                "{regularised} The loss then crosses a threshold only where some $k$ of them have a given sum."
            )
        }
        Argument::Inertia { levels } => format!(
            "{regularised} Rounding them down to ${}$ levels gives a proxy that is\n{closeness}.",
            at_most(levels)
        ),
    }
}
