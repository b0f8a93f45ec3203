//! Draws expressions and programs with roots, exponentials, logarithms and eigenvalues.

use crate::hunt::draw::Draw;

/// Each `$` stands for an expression. Most forms are defined everywhere.
const FORMS: [&str; 26] = [
    "exp($)",
    "($ + $)",
    "($ * $)",
    "($ - $)",
    "exp($ * $)",
    "($ * exp($))",
    "sqrt($^2 + 1)",
    "sqrt($^2)",
    "log($^2 + 1)",
    "sigmoid($)",
    "tanh($)",
    "($^2 + 1)^$",
    "2^$",
    "($ / $)",
    "(1 / ($^2 + 1))",
    "root($^2 + 2, 3)",
    "($^2 + 1)^(-3/2)",
    "exp(-$^2)",
    "log(1 + exp($))",
    "softmax([$, $])[0]",
    "eigenvalue([[$, $], [0, 1]], 0)",
    "eigenvalue([[$, 1, 0], [0, 2, $], [0, 0, -1]], 1)",
    "max($, $)",
    "sqrt($)",
    "log($)",
    "($^2 + 2)^(1/19)",
];

/// Two spellings of one number, for all U and V.
const IDENTITIES: [[&str; 2]; 14] = [
    ["exp(U) * exp(V)", "exp(U + V)"],
    ["log((U^2 + 1)^2)", "2 * log(U^2 + 1)"],
    ["log(U^2 + 1) + log(V^2 + 2)", "log((U^2 + 1) * (V^2 + 2))"],
    ["sqrt(U^2 + 2)^2", "U^2 + 2"],
    ["sqrt(U^2 + 1) * sqrt(V^2 + 2)", "sqrt((U^2 + 1) * (V^2 + 2))"],
    ["sqrt(U^2 + 2) + 1", "sqrt(U^2 + 3 + 2 * sqrt(U^2 + 2))"],
    ["log(exp(U))", "U"],
    ["exp(log(U^2 + 1) / 3)", "root(U^2 + 1, 3)"],
    ["sigmoid(U) + sigmoid(-U)", "1"],
    ["tanh(U)", "-tanh(-U)"],
    ["sum(softmax([U, V, 1]))", "1"],
    ["2^U * 3^U", "6^U"],
    ["eigenvalue([[U, V], [V, 1]], 0) + eigenvalue([[U, V], [V, 1]], 1)", "U + 1"],
    ["eigenvalue([[U, 1], [1, -U]], 1)", "sqrt(U^2 + 1)"],
];

/// Terms of a sum over `i`, in the one parameter or the two. They meet each rewrite and each formula.
const TERMS: [&str; 16] = [
    "a[i] * exp(b[i] * x[0])",
    "a[i] * (b[i]^2 + 1)^x[0]",
    "a[i] * exp(b[i] * x[0]) * (x[0] - c)",
    "a[i] * exp(-(x[0] - b[i])^2)",
    "a[i] * exp(-b[i]^2 / x[0]^2)",
    "a[i] * exp(x[0]) + b[i] * x[0]",
    "a[i] / (exp(x[0]) - b[i])",
    "a[i] * sigmoid(b[i] * x[0] + x[n - 1])",
    "a[i] * (b[i]^2 + 1)^x[0] / (c^2 + 1)^x[n - 1]",
    "log((x[0] - a[i])^2 + 1)",
    "log(1 + exp(b[i] * x[0])) - a[i] * x[n - 1]",
    "a[i] * sqrt((x[0] - b[i])^2 + x[n - 1]^2)",
    "a[i] * sqrt((x[0] - b[i])^2)",
    "a[i] * (x[0]^2)^b[i]",
    "a[i] * log(x[0]^2 + 1) + b[i] * sqrt(x[n - 1]^2 + 1)",
    "a[i] * eigenvalue([[x[0], b[i]], [0, -x[n - 1]]], 1)",
];

/// It nests at most `depth` forms.
pub fn expression(draw: &mut Draw, depth: usize, leaves: &[&str]) -> String {
    if depth == 0 {
        return draw.pick(leaves).into();
    }
    let mut pieces = draw.pick(&FORMS).split('$');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        let inner = draw.below(depth);
        format!("{text}({}){piece}", expression(draw, inner, leaves))
    })
}

/// Two expressions that are equal wherever they are defined.
pub fn identity(draw: &mut Draw, leaves: &[&str]) -> [String; 2] {
    let [u, v] = [0; 2].map(|_| {
        let depth = draw.below(2);
        format!("({})", expression(draw, depth, leaves))
    });
    draw.pick(&IDENTITIES).map(|side| side.replace('U', &u).replace('V', &v))
}

/// A program that computes a value, and answers by where that lies among some levels.
pub struct Levelled {
    /// The parameters come first, and the levels last. It ends with the value in `g`.
    start: String,
    ending: &'static str,
    pub parameters: usize,
    pub levels: usize,
}

/// Each answer changes when `g` passes a level.
const ENDINGS: [&str; 7] = [
    "return g >= level[0]",
    "return g - level[0]",
    "return exp(g) > exp(level[0])",
    "return sigmoid(g - level[0]) < 1/2",
    "return (c^2 + 2)^g >= (c^2 + 2)^level[0]",
    "let odd = false\nfor j in 0..k {\n    if g > level[j] { odd = not odd }\n}\nreturn odd",
    "let product = 1\nfor j in 0..k { product = product * (g - level[j]) }\nreturn product + 1e-9 * c >= 0",
];

impl Levelled {
    pub fn drawn(draw: &mut Draw) -> Self {
        let (parameters, terms, ending) = (draw.pick(&[1, 1, 1, 2]), draw.between(1, 4), draw.pick(&ENDINGS));
        let levels = if ending.contains("level[j]") { draw.between(1, 3) } else { 1 };
        let leaves = ["x[0]", "a[i]", "x[n - 1]", "b[i]", "a[i] * x[0]", "x[0] - b[i]", "c", "2"];
        let (term, depth) = (draw.pick(&TERMS).to_string(), draw.below(3));
        let term = if depth == 0 { term } else { expression(draw, depth, &leaves) };
        let value = match draw.below(4) {
            0 | 1 => format!("let g = 0\nfor i in 0..t {{ g += {term} }}"),
            2 => format!("let g = {}", term.replace("[i]", "[0]")),
            _ => format!("let g = x[0]\nfor i in 0..t {{ g = {} }}", term.replace("x[0]", "g")),
        };
        let start = format!(
            "const n = {parameters}\nconst t = {terms}\nconst k = {levels}\n\
             param x[n]\ninput a[t], b[t], c, level[k]\n{value}\n"
        );
        Self { start, ending, parameters, levels }
    }

    pub fn text(&self) -> String {
        format!("{}{}\n", self.start, self.ending)
    }

    /// A program with the same variables, which returns the value.
    pub fn value_text(&self) -> String {
        format!("{}return g\n", self.start)
    }
}
