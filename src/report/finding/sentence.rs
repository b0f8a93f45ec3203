//! Words, formulas and users' text, kept apart so that each format can set them in its own way.

use crate::report::printable::printable;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Our own prose, with nothing in it that LaTeX would act on.
    Words(String),
    Math {
        plain: String,
        latex: String,
    },
    /// A user's text, which every format escapes.
    Code(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sentence(pub Vec<Piece>);

/// Joins words, formulas, code and other sentences.
macro_rules! sentence {
    ($($piece:expr),+ $(,)?) => {
        $crate::report::finding::Sentence::default()$(.and($piece))+
    };
}
pub(crate) use sentence;

pub fn math(plain: impl ToString, latex: impl ToString) -> Sentence {
    Sentence(vec![Piece::Math { plain: plain.to_string(), latex: latex.to_string() }])
}

pub fn code(text: impl ToString) -> Sentence {
    Sentence(vec![Piece::Code(text.to_string())])
}

impl Sentence {
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn plain(&self) -> String {
        let plain = |piece: &Piece| match piece {
            Piece::Words(text) | Piece::Math { plain: text, .. } | Piece::Code(text) => printable(text),
        };
        self.0.iter().map(plain).collect()
    }
}

impl From<String> for Sentence {
    fn from(words: String) -> Self {
        Self(vec![Piece::Words(words)])
    }
}

impl From<&str> for Sentence {
    fn from(words: &str) -> Self {
        words.to_string().into()
    }
}
