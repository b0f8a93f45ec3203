//! The .gj files whose functions a program may call.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The library as it was first released. Certificates of version 1 mean these texts, so they never change.
const FIRST_RELEASE: [(&str, &str); 7] = [
    ("choices", include_str!("first_release/choices.gj")),
    ("csanky", include_str!("first_release/csanky.gj")),
    ("power_method", include_str!("first_release/power_method.gj")),
    ("projection", include_str!("first_release/projection.gj")),
    ("sketches", include_str!("first_release/sketches.gj")),
    ("spectral", include_str!("first_release/spectral.gj")),
    ("steps", include_str!("first_release/steps.gj")),
];

/// The files that the second release added.
const SECOND_RELEASE: [(&str, &str); 2] = [
    ("elementary", include_str!("second_release/elementary.gj")),
    ("entrywise", include_str!("second_release/entrywise.gj")),
];

/// From a file's name to its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Library(BTreeMap<String, String>);

impl Library {
    pub fn first_release() -> Self {
        FIRST_RELEASE.into_iter().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each file's name and text, in the order of the names.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The names of the files that no release known to this checker had. A release that adds or changes a
    /// file must list its text here too.
    pub fn unreleased(&self) -> impl Iterator<Item = &str> {
        self.files()
            .filter(|file| !FIRST_RELEASE.contains(file) && !SECOND_RELEASE.contains(file))
            .map(|(name, _)| name)
    }
}

impl<'t> FromIterator<(&'t str, &'t str)> for Library {
    fn from_iter<I: IntoIterator<Item = (&'t str, &'t str)>>(files: I) -> Self {
        Self(files.into_iter().map(|(name, text)| (name.into(), text.into())).collect())
    }
}
