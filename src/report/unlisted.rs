//! The report of `analyze`, which is the theorem's if the program is too large to list.

use super::{Report, html};
use crate::jobs::analyze::Analysed;
use crate::refusal::Spelling;

impl Report for Analysed {
    fn text(&self, spelling: Spelling) -> String {
        match self {
            Self::Listed(listed) => listed.text(spelling),
            Self::Unlisted(unlisted) => format!(
                "{}\nThis is the theorem for all sizes. There is no listing: {}.\n",
                unlisted.theorem.text_at_its_sizes(),
                unlisted.obstacle.spelt(spelling)
            ),
        }
    }

    fn page(&self, spelling: Spelling) -> Option<html::Page> {
        match self {
            Self::Listed(listed) => listed.page(spelling),
            Self::Unlisted(unlisted) => unlisted.theorem.page(spelling),
        }
    }

    fn latex(&self) -> Option<String> {
        match self {
            Self::Listed(listed) => listed.latex(),
            Self::Unlisted(unlisted) => unlisted.theorem.latex(),
        }
    }
}
