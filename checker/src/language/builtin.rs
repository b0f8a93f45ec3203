//! The functions that the language itself defines. None of them makes a test.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Rows,
    Cols,
    Zeros,
    Ones,
    Identity,
    Transpose,
    Trace,
    Stack,
    Sum,
    Sumsq,
    Dot,
    Det,
    Inverse,
    Binom,
    BinomSum,
    Xor,
    Log2,
    Sqrt,
    Root,
    Exp,
    Log,
    Eigenvalue,
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "rows" => Self::Rows,
            "cols" => Self::Cols,
            "zeros" => Self::Zeros,
            "ones" => Self::Ones,
            "identity" => Self::Identity,
            "transpose" => Self::Transpose,
            "trace" => Self::Trace,
            "stack" => Self::Stack,
            "sum" => Self::Sum,
            "sumsq" => Self::Sumsq,
            "dot" => Self::Dot,
            "det" => Self::Det,
            "inverse" => Self::Inverse,
            "binom" => Self::Binom,
            "binom_sum" => Self::BinomSum,
            "xor" => Self::Xor,
            "log2" => Self::Log2,
            "sqrt" => Self::Sqrt,
            "root" => Self::Root,
            "exp" => Self::Exp,
            "log" => Self::Log,
            "eigenvalue" => Self::Eigenvalue,
            _ => return None,
        })
    }

    /// How many arguments it takes.
    pub fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Zeros | Self::Ones => 1..=2,
            Self::Stack => 2..=usize::MAX,
            Self::Dot | Self::Binom | Self::BinomSum | Self::Xor | Self::Root | Self::Eigenvalue => 2..=2,
            _ => 1..=1,
        }
    }
}
