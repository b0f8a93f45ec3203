//! Options that take one of a few words. Each front end lists and reads them from the one table.

use crate::refusal::{Refusal, Result};

pub trait Choice: Copy + Send + Sync + 'static {
    /// Each value, with its word and what it means.
    const CHOICES: &'static [(Self, &'static str, &'static str)];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Result<Self> {
        let found = Self::CHOICES.iter().find(|(_, known, _)| *known == word);
        found.map(|(value, ..)| *value).ok_or_else(|| {
            let words: Vec<&str> = Self::CHOICES.iter().map(|(_, known, _)| *known).collect();
            Refusal::input(format!("`{word}` is not one of {}", words.join(", ")))
        })
    }
}

/// Makes an enum a [`Choice`] that is parsed, shown and serialised as its word.
macro_rules! choices {
    ($choice:ty { $($value:ident = $word:literal: $meaning:literal),+ $(,)? }) => {
        impl $crate::choice::Choice for $choice {
            const CHOICES: &'static [(Self, &'static str, &'static str)] = &[$((Self::$value, $word, $meaning)),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$value => $word),+
                }
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::refusal::Refusal;

            fn from_str(word: &str) -> std::result::Result<Self, Self::Err> {
                $crate::choice::Choice::from_word(word)
            }
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str($crate::choice::Choice::word(*self))
            }
        }

        impl serde::Serialize for $choice {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }
    };
}
pub(crate) use choices;
