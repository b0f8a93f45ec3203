//! The bound of one of the five algorithms as a proposition.

use super::document::{COUNTING, MAKER, document, measures, proposition, sample_guarantee};
use super::numbers::{at_most, exact, math};
use super::text::typewriter;
use crate::report::algorithms::{best_of_each, is_clipped, rests_on_a_proxy, sketch_name};
use crate::report::digits::{rounded, rounded_up};
use crate::sketching::algorithms::{Algorithm, Bounds, Cycles, Method, MethodBound};
use crate::sketching::closed_form::Sizes;
use malachite::base::rounding_modes::RoundingMode;

const SCW_LOSS: &str = r"\[ L_S(A) = \frac{\lVert A - [A (SA)^\dagger (SA)]_k \rVert_F^2}{\lVert A \rVert_F^2}, \]
where $[\,\cdot\,]_k$ is a best approximation of rank at most $k$.";

pub fn algorithm(bounds: &Bounds) -> String {
    let proof: Vec<String> =
        best_of_each(bounds).map(|bound| reason(bound, bounds.other_side.is_some())).collect();
    let lower = bounds.lower.map(|family| {
        format!(
            "\nFor the lower bound, each of ${}$ matrices has loss $0$ or ${}$, as a weight of its own is $1$ or $0$.",
            family.count,
            exact(&(family.margin() << 1u8))
        )
    });
    let proof = format!("{}\n{COUNTING}{}", proof.join("\n"), lower.unwrap_or_default());
    document(&proposition(&hypotheses(bounds), conclusions(bounds), &proof))
}

/// Only the closed forms hold for any positions of the weights.
fn has_any_positions(bounds: &Bounds) -> bool {
    best_of_each(bounds).all(|bound| bound.is_closed_form)
}

fn cyclic(sparsity: u64, line: &str, cross: &str, first: &str) -> String {
    let places = if sparsity == 1 {
        format!("{cross} ${first}$")
    } else {
        format!("the ${sparsity}$ {cross}s from ${first}$ on,")
    };
    format!("{line} is zero except in {places} modulo $m$, counting from $0$")
}

fn hypotheses(bounds: &Bounds) -> String {
    let decider = &bounds.best().decider;
    let Sizes { n, d, m, k, sparsity } = decider.sizes;
    let pattern = |line: &str, cross: &str, first: &str| match (has_any_positions(bounds), sparsity) {
        (true, 1) => format!("{line} is zero except in one position, fixed beforehand"),
        (true, _) => format!("{line} is zero except in ${sparsity}$ positions, fixed beforehand"),
        (false, _) => cyclic(sparsity, line, cross, first),
    };
    let sizes = format!("Let $n = {n}$, $d = {d}$, $m = {m}$ and $k = {k}$.");
    let columns = pattern("column $j$", "row", "j");
    let sparse = format!("Let $S$ range over the real $m \\times n$ matrices whose {columns}.");
    let scw = format!("An instance is a non-zero real $n \\times d$ matrix $A$, and its loss is\n{SCW_LOSS}");
    match (decider.algorithm, decider.method) {
        (_, Method::Residual(Cycles { q, pre, post })) => format!(
            "Let $n = {n}$, $m = {m}$, $q = {q}$, $s_1 = {pre}$ and $s_2 = {post}$.\n\
             Let $P$ range over the real $n \\times m$ matrices whose {}.\n\
             An instance is a real $n \\times n$ matrix $A$ with no zero on its diagonal, a vector $b$ and a start $x$.\n\
             A two-grid cycle is $s_1$ Gauss--Seidel steps, the correction\n\
             \\[ x \\leftarrow x + P (P^\\top A P)^{{-1}} P^\\top (b - Ax), \\]\n\
             which is skipped where $P^\\top A P$ is singular, and $s_2$ more steps.\n\
             The loss is ${{\\lVert Ax - b \\rVert^2}}$ after $q$ cycles.\n",
            pattern("row $i$", "column", r"\lfloor im/n \rfloor")
        ),
        (Algorithm::Butterfly, _) => format!(
            "{sizes}\nLet $S$ range over the first $m$ rows of the products $B_{{\\log_2 n - 1}} \\cdots B_1 B_0$ of real\n\
             $n \\times n$ matrices, where row $j$ of $B_i$ is zero except in columns $j$ and $j \\mathbin{{\\mathrm{{xor}}}} 2^i$,\n\
             counting from $0$.\n{scw}\n"
        ),
        (Algorithm::Multisketch, _) => format!(
            "{sizes}\n{sparse}\nLet $R^\\top$ range over the $m \\times d$ matrices of the same form.\n{scw}\n\
             The loss of $R$ is $L_{{R^\\top}}(A^\\top)$. Each statement below is for either sketch with its own loss, and\n\
             not for the approximation that the two give together.\n"
        ),
        (Algorithm::Fewshot, _) => format!(
            "{sizes}\n{sparse}\nAn instance is a real $n \\times d$ matrix of rank at least $k$, with a matrix $U$ of its left singular\n\
             vectors for the non-zero singular values. Let $U_k$ be the first $k$ columns. The loss is the surrogate\n\
             \\[ L_S(U) = \\lVert U_k^\\top S^\\top S U - [I_k \\; 0] \\rVert_F^2, \\]\n\
             and not the error of the approximation.\n"
        ),
        _ => format!("{sizes}\n{sparse}\n{scw}\n"),
    }
}

fn conclusions(bounds: &Bounds) -> Vec<String> {
    let (best, accuracy, samples) = (bounds.best(), &bounds.accuracy, bounds.samples());
    let dimension = at_most(&best.pdim_upper);
    let mut conclusions = vec![if rests_on_a_proxy(bounds) {
        format!(
            "The $\\varepsilon$-fat-shattering dimension of the losses, at $\\varepsilon = {}$, is at most ${dimension}$.",
            exact(&accuracy.eps)
        )
    } else {
        format!(
            "The pseudo-dimension of the losses is at most ${dimension}$, and so is their $\\varepsilon$-fat-shattering\n\
             dimension for every $\\varepsilon > 0$."
        )
    }];
    conclusions.extend(bounds.lower.map(|family| {
        let positions = has_any_positions(bounds)
            .then(|| format!(",\nif {}", cyclic(family.sizes.sparsity, "column $j$", "row", "j")));
        format!(
            "For every $\\varepsilon < {}$, the $\\varepsilon$-fat-shattering dimension is at least ${}${}.",
            exact(&family.margin()),
            family.count,
            positions.unwrap_or_default()
        )
    }));
    let learned = if best.decider.algorithm == Algorithm::Amg { "$P$" } else { "sketch" };
    let clipped = is_clipped(bounds)
        .then(|| format!("Clip the loss to $[{}, {}]$.\n", exact(&accuracy.low), exact(&accuracy.high)));
    let risk = math(&rounded_up(samples.excess_risk));
    conclusions
        .push(clipped.unwrap_or_default() + &sample_guarantee(&samples.count, accuracy, learned, &risk));
    conclusions
}

fn reason(bound: &MethodBound, names_its_sketch: bool) -> String {
    let decider = &bound.decider;
    let subject =
        if names_its_sketch { format!("For ${}$, the", sketch_name(decider.side)) } else { "The".into() };
    let decides = match (decider.method, &bound.proxy_error) {
        (Method::Power { q, .. }, Some(error)) => format!(
            "whether a proxy loss reaches a threshold. After ${q}$ steps of the derandomised\n\
             power method, the proxy is no less than the loss, and exceeds it by at most ${}$",
            math(&rounded(error, 4, RoundingMode::Ceiling))
        ),
        (Method::Spectral, _) => "whether the loss reaches a threshold, by the signs of the\n\
             coefficients of a shifted characteristic polynomial"
            .into(),
        _ => "whether the loss reaches a threshold".into(),
    };
    let counted = if bound.is_closed_form { "A closed form for its measures" } else { "The analyser" };
    format!(
        "{subject} program {} of {MAKER} decides {decides}.\n{counted} shows that, on each instance and threshold, {}.",
        typewriter(decider.text_name()),
        measures(&bound.summary.complexity()),
    )
}
