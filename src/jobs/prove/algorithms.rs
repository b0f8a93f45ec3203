//! The five algorithms, as texts of the library.

use super::Options;
use crate::gj::lang::{Source, library};
use crate::io::Input;
use crate::numeric::Rational;
use std::path::Path;

/// An algorithm that is proved from a text of the library.
pub struct Algorithm {
    name: &'static str,
    text: &'static str,
    /// The constants that choose a method, and are no sizes. Each is fixed at 0 unless it is set.
    switches: &'static [&'static str],
}

static ALGORITHMS: [Algorithm; 5] = [
    Algorithm { name: "scw", text: "scw_spectral", switches: &[] },
    Algorithm { name: "butterfly", text: "butterfly", switches: &["power", "decell"] },
    Algorithm { name: "multisketch", text: "multisketch", switches: &["right", "power", "decell"] },
    Algorithm { name: "fewshot", text: "fewshot", switches: &[] },
    Algorithm { name: "amg", text: "amg", switches: &[] },
];

impl Algorithm {
    pub fn named_by(file: &Input) -> Option<&'static Self> {
        ALGORITHMS.iter().find(|algorithm| file.path() == Some(Path::new(algorithm.name)))
    }

    pub fn source(&self) -> Option<Source> {
        library::entry(self.text).map(library::Entry::source)
    }

    /// The user's settings, the switches, and the power steps `q` of a text that is told to take none.
    pub fn fixed(&self, options: &Options) -> Vec<(String, Rational)> {
        let setting =
            |name: &str| options.settings.iter().rfind(|(set, _)| set == name).map(|(_, value)| value);
        let has_idle_steps = self.switches.contains(&"power")
            && setting("power").is_none_or(|power| *power != 1)
            && options.at.iter().all(|(size, _)| size != "q");
        let unset = self
            .switches
            .iter()
            .copied()
            .chain(has_idle_steps.then_some("q"))
            .filter(|name| setting(name).is_none());
        unset.map(|name| (name.to_string(), 0.into())).chain(options.settings.iter().cloned()).collect()
    }
}
