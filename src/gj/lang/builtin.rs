//! The built-ins that make no test. Those that do, such as `min`, are in the library's `choices`.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Rows,
    Cols,
    Zeros,
    Ones,
    Identity,
    Transpose,
    Trace,
    Sum,
    Sumsq,
    Dot,
    Stack,
    Binom,
    BinomSum,
    Xor,
    Log2,
    Det,
    Inverse,
    Sqrt,
    Root,
    Exp,
    Log,
    Eigenvalue,
}

impl Builtin {
    /// The built-in of this name, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Builtin, RangeInclusive<usize>)> {
        Some(match name {
            "rows" => (Self::Rows, 1..=1),
            "cols" => (Self::Cols, 1..=1),
            "zeros" => (Self::Zeros, 1..=2),
            "ones" => (Self::Ones, 1..=2),
            "identity" => (Self::Identity, 1..=1),
            "transpose" => (Self::Transpose, 1..=1),
            "trace" => (Self::Trace, 1..=1),
            "sum" => (Self::Sum, 1..=1),
            "sumsq" => (Self::Sumsq, 1..=1),
            "dot" => (Self::Dot, 2..=2),
            "stack" => (Self::Stack, 2..=usize::MAX),
            "binom" => (Self::Binom, 2..=2),
            "binom_sum" => (Self::BinomSum, 2..=2),
            "xor" => (Self::Xor, 2..=2),
            "log2" => (Self::Log2, 1..=1),
            "det" => (Self::Det, 1..=1),
            "inverse" => (Self::Inverse, 1..=1),
            "sqrt" => (Self::Sqrt, 1..=1),
            "root" => (Self::Root, 2..=2),
            "exp" => (Self::Exp, 1..=1),
            "log" => (Self::Log, 1..=1),
            "eigenvalue" => (Self::Eigenvalue, 2..=2),
            _ => return None,
        })
    }
}
