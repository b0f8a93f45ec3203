//! What a GJ algorithm cannot do, and the usual way round it.

use super::source::{Diagnostic, Span};

pub const COMMENTS: &str = "a comment starts with `#`; `//` divides integers";

/// A call of a function that is neither the user's, the library's nor built in.
pub fn function(name: &str, span: Span) -> Diagnostic {
    let unknown = Diagnostic::new(span, format!("there is no function `{name}`"));
    match name.to_lowercase().as_str() {
        "sin" | "cos" | "tan" => Diagnostic::new(
            span,
            format!("`{name}` is left out, because with a periodic function the dimension can be infinite"),
        )
        .with_help("with t = tan(angle / 2), cos is (1 - t^2) / (1 + t^2) and sin is 2 * t / (1 + t^2)"),
        "ln" | "log10" => unknown.with_help("`log(x)` is the natural logarithm, and `log(x) / log(b)` has base b"),
        "cbrt" => unknown.with_help("write `root(x, 3)`"),
        "hypot" => unknown.with_help("write `norm([x, y])`"),
        "pow" | "power" => unknown.with_help("write `x^y`, or `x .^ y` for each entry"),
        "softplus" => unknown.with_help("write `log(1 + exp(x))`"),
        "maximum" | "minimum" | "clip" | "clamp" => unknown.with_help("`max(a, b)` and `min(a, b)` work entry by entry"),
        "svd" | "eig" | "eigh" | "eigenvalues" => unknown.with_help(
            "`eigenvalue(M, i)` counts from the least; a singular value is `sqrt(eigenvalue(transpose(A) @ A, i))`",
        ),
        "rand" | "random" => {
            unknown.with_help("a GJ algorithm is deterministic: make the random choices inputs")
        }
        "round" => unknown.with_help("`floor(x, low, high)` and `ceil(x, low, high)` round between two known integers"),
        "range" => unknown.with_help("write `for i in 0..n`"),
        "len" => unknown.with_help("`rows(v)` is the length of a vector"),
        "subsets" => Diagnostic::new(span, "`subsets` can only drive a loop: `for s in subsets(n, k) { … }`"),
        _ => unknown.with_help("`gjcheck show` lists the library's functions"),
    }
}

/// Adds the hint on comments to a mistake that lies in what looks like a `//` comment.
pub fn noticing_comments(mistake: Diagnostic, text: &str) -> Diagnostic {
    let Some((before, after)) = text.split_at_checked(mistake.span.start) else { return mistake };
    let Some((code, between)) = before.rsplit('\n').next().and_then(|line| line.split_once("//")) else {
        return mistake;
    };
    let comment = format!("{between}{}", after.lines().next().unwrap_or_default());
    let is_word = |word: &str| word.starts_with(char::is_alphabetic) && !matches!(word, "and" | "or");
    let words: Vec<&str> = comment.split_whitespace().take(2).collect();
    let is_prose = !words.is_empty() && words.iter().all(|word| is_word(word));
    if code.trim().is_empty() || is_prose { mistake.with_help(COMMENTS) } else { mistake }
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
        "⊙" | "∘" => "write `.*`",
        "√" => "write `sqrt(x)`",
        "'" => "write `transpose(M)`",
        ":" => "a range is `a..b`, and a block stands in `{ }`",
        _ => "a comment starts with `#`",
    })
}
