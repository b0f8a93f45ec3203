//! Words in which an option is named by what it is, so that each front end can spell it in its own way.

use std::fmt::{self, Display};

/// An option of a job, by the name of its field: `max_steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: &'static str,
    /// The choice that a message proposes, such as `exact` for `mode`.
    pub value: Option<&'static str>,
}

/// How a front end writes an option.
pub type Spelling = fn(Setting) -> String;

pub const fn setting(name: &'static str) -> Setting {
    Setting { name, value: None }
}

impl Setting {
    pub const fn to(self, value: &'static str) -> Self {
        Self { value: Some(value), ..self }
    }

    /// As the command line writes it: `--mode exact`. So does JSON, which is the same from every front end.
    pub fn flag(self) -> String {
        let value = self.value.map_or(String::new(), |value| format!(" {value}"));
        format!("--{}{value}", self.name.replace('_', "-"))
    }

    /// For a reader who has no front end: `` `mode = exact` ``.
    pub fn plain(self) -> String {
        match self.value {
            Some(value) => format!("`{} = {value}`", self.name),
            None => format!("`{}`", self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

/// Joins texts, options and other messages: `message!["raise ", setting("max_steps")]`.
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::refusal::Message::default()$(.and($part))+
    };
}
pub(crate) use message;

impl Message {
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn spelt(&self, spelling: Spelling) -> String {
        let spelt = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting) => spelling(*setting),
        };
        self.0.iter().map(spelt).collect()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spelt(Setting::plain))
    }
}
