//! What a GJ algorithm cannot do, and the usual way round it.

use super::source::{Diagnostic, Span};

const ROOTS: &str = "compare squares: for x, y >= 0, test `x >= y^2` in place of `sqrt(x) >= y`; \
                     `sumsq(v)` is the squared norm";
const LOGARITHMS: &str = "make the logarithm an input of its own, or learn the parameter on a logarithmic scale; \
                          to compare logarithms, compare their arguments";
const EXPONENTIALS: &str = "compare the exponents, with logarithms as inputs; in place of a Gaussian kernel \
                            use a polynomial kernel such as `(dot(u, v) + c)^p`";
pub const REAL_POWERS: &str = "for a root, compare squares or higher powers; for `a^x`, take logarithms as inputs \
                               and compare `x * log_a`; or use a polynomial kernel";

/// A call of a function that is neither the user's, the library's nor built in.
pub fn function(name: &str, span: Span) -> Diagnostic {
    let irrational = |what: &str, help: &str| {
        let reason =
            format!("`{name}` takes {what}, and a GJ algorithm has only rational arithmetic and sign tests");
        Diagnostic::new(span, reason).with_help(help)
    };
    let unknown = Diagnostic::new(span, format!("there is no function `{name}`"));
    match name.to_lowercase().as_str() {
        "sqrt" | "norm" | "hypot" | "cbrt" => irrational("a square root or the like", ROOTS),
        "log" | "ln" | "log10" => irrational("a logarithm", LOGARITHMS),
        "exp" | "sigmoid" | "tanh" | "softmax" => irrational("an exponential", EXPONENTIALS),
        "pow" => unknown.with_help(format!("write `x^n` for a whole n; {REAL_POWERS}")),
        "sin" | "cos" | "tan" => irrational(
            "an angle",
            "with t = tan(angle / 2), cos is (1 - t^2) / (1 + t^2) and sin is 2 * t / (1 + t^2)",
        ),
        "svd" | "eig" | "eigenvalues" => irrational(
            "the roots of a polynomial",
            "use power steps, or test the coefficients of `characteristic(M)`; see `gjcheck show spectral`",
        ),
        "rand" | "random" => {
            unknown.with_help("a GJ algorithm is deterministic: make the random choices inputs")
        }
        "round" | "ceil" => unknown.with_help("`floor(x, low, high)` rounds down between two known integers"),
        "range" => unknown.with_help("write `for i in 0..n`"),
        "len" => unknown.with_help("`rows(v)` is the length of a vector"),
        "subsets" => Diagnostic::new(span, "`subsets` can only drive a loop: `for s in subsets(n, k) { … }`"),
        _ => unknown.with_help("`gjcheck show` lists the library's functions"),
    }
}

pub fn unbounded_loop(span: Span) -> Diagnostic {
    Diagnostic::new(span, "a loop needs a bound that is known in advance")
        .with_help("write `for step in 0..most { if done { break } … }`")
}

pub fn recursion(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(span, format!("`{name}` is recursive, so its running time has no known bound"))
        .with_help("use a `for` loop, with a table of the smaller cases")
}

pub fn symbol(text: &str, span: Span) -> Diagnostic {
    let unknown = Diagnostic::new(span, format!("`{}` is not part of the language", text.escape_debug()));
    unknown.with_help(match text {
        "**" => "write `^` for a power",
        "&&" | "&" => "write `and`",
        "||" | "|" => "write `or`, or `abs(x)` for a size",
        "!" => "write `not`",
        "..=" => "a range leaves out its end: write `a..b + 1`",
        "≤" | "≥" | "≠" => "write `<=`, `>=` or `!=`",
        "−" | "–" => "write `-`",
        "×" | "·" => "write `*`, or `@` for a matrix product",
        "'" => "write `transpose(M)`",
        ":" => "a range is `a..b`, and a block stands in `{ }`",
        _ => "a comment starts with `#`",
    })
}
