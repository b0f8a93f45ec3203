//! Why a job gave no result, as data. A front end puts it into its own words.

mod message;
mod place;

pub(crate) use message::message;
pub use message::{Message, Setting, Spelling, setting};
pub use place::{Excerpt, Place};

use std::fmt::{self, Display};

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Bad usage or input.
    Input,
    /// A stated limit was reached, or a question stays undecided.
    Limit { raised_by: Option<Setting> },
    /// The caller's hook asked for it.
    Cancelled,
}

/// What is said, and of what. A refusal is one of these, and so is a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub place: Option<Place>,
    pub reason: Message,
    /// The usual way round.
    pub help: Option<Message>,
}

impl Remark {
    pub fn new(reason: impl Into<Message>) -> Self {
        Self { place: None, reason: reason.into(), help: None }
    }

    /// A place that is already known is the more exact one, and stays.
    pub fn at(self, place: Place) -> Self {
        Self { place: self.place.or(Some(place)), ..self }
    }

    pub fn with_help(self, help: impl Into<Message>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn spelt(&self, spelling: Spelling) -> String {
        let reason = self.reason.spelt(spelling);
        let help = self.help.as_ref().map(|help| help.spelt(spelling));
        match &self.place {
            Some(place) => place.around(&reason, help.as_deref(), spelling),
            None => place::on_one_line(&reason, help.as_deref()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    kind: Kind,
    /// Boxed, since every `Result` is as large as its error.
    remark: Box<Remark>,
}

impl Refusal {
    pub fn new(kind: Kind, remark: Remark) -> Self {
        Self { kind, remark: Box::new(remark) }
    }

    pub fn input(reason: impl Into<Message>) -> Self {
        Self::new(Kind::Input, Remark::new(reason))
    }

    /// A limit that no option raises.
    pub fn limit(reason: impl Into<Message>) -> Self {
        Self::new(Kind::Limit { raised_by: None }, Remark::new(reason))
    }

    /// A limit that `option` raises. The message ends by saying so.
    pub fn past(option: Setting, reason: impl Into<Message>) -> Self {
        let reason = message![reason, "; ", option, " raises it"];
        Self::new(Kind::Limit { raised_by: Some(option) }, Remark::new(reason))
    }

    pub fn cancelled() -> Self {
        Self::new(Kind::Cancelled, Remark::new("the job was cancelled"))
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn is_limit(&self) -> bool {
        matches!(self.kind, Kind::Limit { .. })
    }

    pub fn is_input(&self) -> bool {
        self.kind == Kind::Input
    }

    pub fn remark(&self) -> &Remark {
        &self.remark
    }

    /// A place that is already known is the more exact one, and stays.
    pub fn at(self, place: Place) -> Self {
        Self::new(self.kind, self.remark.at(place))
    }

    pub fn with_help(self, help: impl Into<Message>) -> Self {
        Self::new(self.kind, self.remark.with_help(help))
    }

    /// Puts words such as "at n = 3" before the reason.
    pub fn during(mut self, circumstance: impl Into<Message>) -> Self {
        self.remark.reason = message![circumstance, ": ", std::mem::take(&mut self.remark.reason)];
        self
    }

    pub fn spelt(&self, spelling: Spelling) -> String {
        self.remark.spelt(spelling)
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spelt(Setting::plain))
    }
}

impl std::error::Error for Refusal {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_names_its_own_options() {
        let refusal = Refusal::past(setting("max_work"), "it is too much").at(Place::line("a.csv", 3));
        let shouted = refusal.spelt(|option| option.name.to_uppercase());
        assert_eq!(shouted, "a.csv: line 3: it is too much; MAX_WORK raises it");
        assert_eq!(refusal.to_string(), "a.csv: line 3: it is too much; `max_work` raises it");
    }

    #[test]
    fn the_first_place_stays() {
        let refusal = Refusal::input("no").at(Place::Argument(setting("k"))).at(Place::file("a.csv"));
        assert_eq!(refusal.with_help("try 2").to_string(), "`k`: no; try 2");
    }
}
