//! How far a finding can be trusted.

use crate::gj::analysis::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Proved,
    ClosedForm,
    Likely,
    Open,
    Refuted,
    Tried,
    Fitted,
    Measured,
    Vacuous,
    Given,
}

impl Standing {
    pub const ALL: [Self; 10] = {
        use Standing::*;
        [Proved, ClosedForm, Likely, Open, Refuted, Tried, Fitted, Measured, Vacuous, Given]
    };

    /// Its name, its style and its meaning.
    fn described(self) -> [&'static str; 3] {
        match self {
            Self::Proved => ["proved", "firm", "holds under the hypotheses on this page"],
            Self::ClosedForm => {
                ["closed form", "firm", "from a formula in gjcheck's manual, and not from its analyser"]
            }
            Self::Likely => ["likely", "soft", "passed a random test, and is not proved"],
            Self::Open => ["open", "soft", "neither proved nor refuted"],
            Self::Refuted => ["refuted", "bad", "exact runs break it"],
            Self::Tried => ["only tried", "soft", "run on some instances, which proves nothing of others"],
            Self::Fitted => ["fitted", "soft", "matches the sizes shown, and is not proved for others"],
            Self::Measured => ["measured", "plain", "observed on this data, in floating point"],
            Self::Vacuous => ["vacuous", "soft", "true, but too weak to say anything"],
            Self::Given => ["taken as given", "plain", "relied on, and not checked by this run"],
        }
    }

    pub fn name(self) -> &'static str {
        self.described()[0]
    }

    pub fn style(self) -> &'static str {
        self.described()[1]
    }

    /// Whether a theorem may state it.
    pub fn is_firm(self) -> bool {
        matches!(self, Self::Proved | Self::ClosedForm)
    }

    pub fn meaning(self) -> &'static str {
        self.described()[2]
    }
}

impl From<Verdict> for Standing {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Proved => Self::Proved,
            Verdict::Likely => Self::Likely,
            Verdict::Open => Self::Open,
            Verdict::Refuted => Self::Refuted,
        }
    }
}
