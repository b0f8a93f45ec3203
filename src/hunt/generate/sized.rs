//! Draws short .gj programs with the sizes `n` and `m`, whose loops keep choices in every way that the language has.
//!
//! They are short so that no slack in one formula hides a fault in another.

use crate::hunt::draw::Draw;

const DECLARATIONS: &str = "const n = 3\nconst m = 2\nparam w[n], x, y\ninput a, b[n]\n";
/// `k` is always an index, and `c` a count.
const VARIABLES: &str = "let s = 0\nlet t = 1\nlet u = x\nlet k = 0\nlet c = 0\nlet flag = false\nlet v = w\n\
                         let grid = zeros(n, n)\nlet list = zeros(0)\n";
const DEEPEST: usize = 3;

// In a form, `S` stands for a scalar, `T` for a scalar variable, `I` for an index, `C` for a count, `B` for a
// condition, `V` for a vector of n entries, `Q` for an n × n matrix, and `A` for any matrix.
const ASSIGNMENTS: &[&str] = &[
    "T += S",
    "T = S",
    "T += S",
    "T = T * S",
    "T -= S",
    "T = T",
    "s = max(s + S, 0)",
    "s = min(s, S)",
    "k = I",
    "c += 1",
    "c += C",
    "c = 2 * c + 1",
    "c = C",
    "flag = B",
    "v[I] = S",
    "v[I] += S",
    "v = V",
    "grid[I, I] = S",
    "grid[I, I] += S",
    "grid[I, ..] = V",
    "grid = Q",
    "list = stack(list, [S])",
    "u = t; t = s; s = S",
    "T += 1 / (x - C + 1 / 2)",
    "T = T / (T + y)",
    "v[I] = v[I] + v[I]",
    "T += w[I]",
    "T = 0",
];
const SCALARS: &[&str] = &[
    "w[I]",
    "T",
    "x",
    "v[I]",
    "grid[I, I]",
    "w[I]",
    "T",
    "y",
    "b[I]",
    "C",
    "a",
    "(S + S)",
    "(S - S)",
    "(S * S)",
    "(S / S)",
    "(C * S)",
    "S^2",
    "x^C",
    "y^(C - C)",
    "abs(S)",
    "max(S, S)",
    "min(V)",
    "sum(A)",
    "sumsq(V)",
    "dot(V, V)",
    "trace(Q)",
    "det(Q)",
    "sum(list)",
    "x^rows(A)",
    "x^cols(A)",
];
const COUNTS: &[&str] = &[
    "I",
    "c",
    "1",
    "n",
    "m",
    "2",
    "(C + C)",
    "(C * C)",
    "(C // 2)",
    "(C % 3)",
    "2^I",
    "rows(A)",
    "cols(A)",
    "binom(n, I)",
    "xor(C, C)",
    "log2(C + 1)",
    "(n - I)",
    "(-I * -2)",
];
const INDICES: &[&str] = &["k", "0", "(n - 1)", "(n - 1 - I)", "(C % n)", "argmin(V)", "floor(S, 0, n - 1)"];
const CONDITIONS: &[&str] = &[
    "w[I] > 0",
    "S < S",
    "T > x",
    "flag",
    "b[I] > 0",
    "I < I",
    "S == S",
    "S >= S",
    "(B and B)",
    "(B or B)",
    "(not B)",
];
const VECTORS: &[&str] = &[
    "v",
    "w",
    "b",
    "ones(n)",
    "(V + V)",
    "(S * V)",
    "(V / S)",
    "(Q @ V)",
    "grid[.., I]",
    "sort(V)",
    "(V - S)",
    "relu(V)",
    "max(S, V)",
    "(V .* V)",
    "(S ./ V)",
    "(V .^ C)",
];
const SQUARES: &[&str] = &[
    "grid",
    "(x * identity(n))",
    "(Q + Q)",
    "(Q @ Q)",
    "(V @ transpose(V))",
    "transpose(Q)",
    "inverse(Q + y * identity(n))",
];
const MATRICES: &[&str] = &[
    "list",
    "v",
    "grid",
    "zeros(m, C)",
    "[V, V]",
    "[S, S, S]",
    "stack(V, V)",
    "transpose(A)",
    "V[I..]",
    "V[..I]",
    "Q[I.., ..I]",
    "Q[[0, 0], ..]",
    "(S * A)",
    "(ones(m, n) @ Q)",
    "(x + A)",
    "abs(A)",
    "min(A, S)",
];
/// The forms for each letter, and how many of the first need no room to nest.
const FORMS: [(char, &[&str], usize); 8] = [
    ('S', SCALARS, 11),
    ('T', &["s", "s", "t", "u"], 4),
    ('C', COUNTS, 6),
    ('I', INDICES, 3),
    ('B', CONDITIONS, 6),
    ('V', VECTORS, 4),
    ('Q', SQUARES, 2),
    ('A', MATRICES, 3),
];

struct Writer<'d> {
    draw: &'d mut Draw,
    /// For each loop around this place, an index that changes with its pass.
    indices: Vec<String>,
    text: String,
}

pub fn sized_program(draw: &mut Draw) -> String {
    let mut writer = Writer { draw, indices: Vec::new(), text: [DECLARATIONS, VARIABLES].concat() };
    writer.repeat(0);
    writer.statements(0, 0);
    let last = writer.draw.pick(&[
        "return s > y",
        "return S > y",
        "return S",
        "return s + t + u + sum(v) + c * x > 1",
        "return B",
    ]);
    writer.line(0, last);
    writer.text
}

impl Writer<'_> {
    fn filled(&mut self, form: &str, room: usize) -> String {
        let mut text = String::new();
        for letter in form.chars() {
            let Some(&(_, forms, plain)) = FORMS.iter().find(|(own, ..)| *own == letter) else {
                text.push(letter);
                continue;
            };
            if letter == 'I' && !self.indices.is_empty() && !self.draw.one_in(4) {
                text += &self.indices[self.indices.len() - 1 - self.draw.below(self.indices.len())];
                continue;
            }
            let nests = room > 0 && self.draw.one_in(2);
            let form = self.draw.pick(if nests { forms } else { &forms[..plain] });
            text += &self.filled(form, room.saturating_sub(1));
        }
        text
    }

    fn line(&mut self, depth: usize, form: &str) {
        let line = self.filled(form, 2);
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn statements(&mut self, depth: usize, least: usize) {
        for _ in 0..least + self.draw.weighted(&[4, 3, 1]) {
            let (start, nests) = (self.draw.taken.len(), usize::from(depth < DEEPEST));
            match self.draw.weighted(&[6, 4 * nests, 2 * nests]) {
                0 => {
                    let form = self.draw.pick(ASSIGNMENTS);
                    self.line(depth, form);
                }
                1 => self.branch(depth),
                _ => self.repeat(depth),
            }
            self.draw.end_part(start);
        }
    }

    fn branch(&mut self, depth: usize) {
        self.line(depth, "if B {");
        let in_loop = usize::from(!self.indices.is_empty());
        let exit =
            ["", "break", "continue", "return true"][self.draw.weighted(&[10, 2 * in_loop, in_loop, 1])];
        self.statements(depth + 1, usize::from(exit.is_empty()));
        if !exit.is_empty() {
            self.line(depth + 1, exit);
        }
        if self.draw.one_in(4) {
            self.line(depth, "} else {");
            self.statements(depth + 1, 1);
        }
        self.line(depth, "}");
    }

    fn repeat(&mut self, depth: usize) {
        let name = format!("i{depth}");
        let (over, index) = match self.draw.weighted(&[8, 1, 1, 2, 1, 1]) {
            0 => ("0..n", name.clone()),
            1 => ("I..n", name.clone()),
            2 => ("0..I", name.clone()),
            3 => ("0..m", format!("({name} % n)")),
            4 => ("subsets(n, I)", format!("(sum({name}) % n)")),
            _ => ("0..C", format!("({name} % n)")),
        };
        self.line(depth, &format!("for {name} in {over} {{"));
        self.indices.push(index);
        self.statements(depth + 1, 1);
        self.indices.pop();
        self.line(depth, "}");
    }
}
