//! A keyword's value, and how each type of option is read from one.

use crate::choice::Choice;
use crate::ideals::Scale;
use crate::io::Input;
use crate::numeric::{Natural, Rational, parse_exact, to_float};
use crate::refusal::{Refusal, Result};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum Given {
    Truth(bool),
    /// Text, or a number as a flag would spell it.
    Word(String),
    Path(PathBuf),
    /// What a file would hold.
    Content {
        name: String,
        bytes: Vec<u8>,
    },
    List(Vec<Given>),
    Pairs(Vec<(String, Given)>),
}

pub trait FromGiven: Sized {
    fn from_given(given: Given) -> Result<Self>;
}

fn expected<T>(what: &str) -> Result<T> {
    Err(Refusal::input(format!("it must be {what}")))
}

impl Given {
    /// The choice that this word names, if it is such a word.
    pub fn choice<T: Choice>(&self) -> Option<T> {
        if let Self::Word(word) = self { T::from_word(word).ok() } else { None }
    }

    /// `NAME=VALUE`, from an entry of a dictionary or from that word itself.
    pub fn assignment(self) -> Result<String> {
        match self {
            Self::Word(word) => Ok(word),
            entry => <(String, String)>::from_given(entry).map(|(name, value)| format!("{name}={value}")),
        }
    }
}

impl FromGiven for Given {
    fn from_given(given: Given) -> Result<Self> {
        Ok(given)
    }
}

impl FromGiven for bool {
    fn from_given(given: Given) -> Result<Self> {
        if let Given::Truth(truth) = given { Ok(truth) } else { expected("True or False") }
    }
}

impl FromGiven for String {
    fn from_given(given: Given) -> Result<Self> {
        if let Given::Word(word) = given { Ok(word) } else { expected("a string") }
    }
}

impl FromGiven for Rational {
    fn from_given(given: Given) -> Result<Self> {
        if let Given::Word(word) = given {
            parse_exact(&word).map_err(Refusal::input)
        } else {
            expected("a number")
        }
    }
}

impl FromGiven for f64 {
    fn from_given(given: Given) -> Result<Self> {
        Rational::from_given(given).map(|number| to_float(&number))
    }
}

macro_rules! whole_numbers {
    ($($whole:ty),+) => {$(
        impl FromGiven for $whole {
            fn from_given(given: Given) -> Result<Self> {
                Self::try_from(&Rational::from_given(given)?).or_else(|_| expected("a whole number, from 0 and not too large"))
            }
        }
    )+};
}
whole_numbers!(u32, u64, usize, Natural);

impl<T: Choice> FromGiven for T {
    fn from_given(given: Given) -> Result<Self> {
        T::from_word(&String::from_given(given)?)
    }
}

impl FromGiven for Scale {
    fn from_given(given: Given) -> Result<Self> {
        String::from_given(given)?.parse().map_err(Refusal::input)
    }
}

impl FromGiven for PathBuf {
    fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::Word(word) => Ok(word.into()),
            Given::Path(path) => Ok(path),
            _ => expected("a path"),
        }
    }
}

impl FromGiven for Input {
    fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::Content { name, bytes } => Ok(Self::bytes(name, bytes)),
            other => PathBuf::from_given(other).map(Self::file),
        }
    }
}

impl<T: FromGiven> FromGiven for Option<T> {
    fn from_given(given: Given) -> Result<Self> {
        T::from_given(given).map(Some)
    }
}

/// A flag that may be repeated takes a list, a dictionary or a single value.
impl<T: FromGiven> FromGiven for Vec<T> {
    fn from_given(given: Given) -> Result<Self> {
        match given {
            Given::List(items) => items.into_iter().map(T::from_given).collect(),
            Given::Pairs(pairs) => {
                pairs.into_iter().map(|pair| T::from_given(Given::Pairs(vec![pair]))).collect()
            }
            single => Ok(vec![T::from_given(single)?]),
        }
    }
}

/// An entry of a dictionary.
impl<T: FromGiven> FromGiven for (String, T) {
    fn from_given(given: Given) -> Result<Self> {
        let Given::Pairs(pairs) = given else { return expected("a dictionary") };
        let Ok([(name, value)]) = <[_; 1]>::try_from(pairs) else { return expected("a dictionary") };
        let value = T::from_given(value).map_err(|refusal| refusal.during(format!("`{name}`")))?;
        Ok((name, value))
    }
}
