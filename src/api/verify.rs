//! Judges a certificate.

use super::Points;
use super::error::Result;
use crate::hooks::Hooks;
use crate::jobs::program::GivenLimits;
use crate::jobs::verify::{Verification, verify_text};

/// Checks the JSON text of a certificate, as `gjcheck verify` does. Only an ideal needs `points`.
///
/// A certificate that is wrong is not an error, so ask [`Verdict::is_valid`].
///
/// # Errors
///
/// If the certificate or the points cannot be read, the certificate has an unknown version, or a limit
/// is reached. Each is [`Error::Input`](super::Error::Input).
///
/// ```
/// use gjcheck::{Oavi, Points, verify};
///
/// let points = Points::from_rows(&[[0.0, 0.0], [1.0, 1.0], [2.0, 4.0], [3.0, 9.0]])?;
/// let certificate = Oavi::new("1e-6", "1000")?.fit(&points)?.certificate();
/// let verdict = verify(&certificate, Some(&points))?;
/// assert!(verdict.is_valid());
/// assert_eq!(verdict.claims()["tau"], "1000");
/// assert!(verdict.trusted()[0].contains("table reader"));
///
/// let moved = Points::from_rows(&[[0.0, 0.0], [1.0, 2.0], [2.0, 4.0], [3.0, 9.0]])?;
/// assert!(verify(&certificate, Some(&moved))?.failure().is_some());
/// assert!(verify("{}", None).is_err());
/// # Ok::<(), gjcheck::Error>(())
/// ```
pub fn verify(certificate: &str, points: Option<&Points>) -> Result<Verdict> {
    let points = points.map(|points| &points.0);
    Ok(Verdict(verify_text(certificate, points, GivenLimits::default(), &Hooks::default())?))
}

/// What the checker found.
#[derive(Clone, Debug)]
#[must_use = "a wrong certificate is a verdict, not an error"]
pub struct Verdict(Verification);

impl Verdict {
    /// Whether the claims follow from the evidence, and that is about the certificate's source.
    pub fn is_valid(&self) -> bool {
        self.0.valid
    }

    /// The claims that were judged, as the certificate states them. Compare them with what you expect:
    /// a certificate can be valid and claim something else.
    pub fn claims(&self) -> &serde_json::Value {
        &self.0.claims
    }

    /// The step that fails, if the certificate is not valid.
    pub fn failure(&self) -> Option<&str> {
        self.0.failure.as_deref()
    }

    /// The conditions that [`Self::proved`] names as H1, H2 and so on.
    pub fn hypotheses(&self) -> &[String] {
        &self.0.hypotheses
    }

    /// What was checked, a sentence each, with the hypotheses that it is under. It is empty if the
    /// certificate is not valid.
    pub fn proved(&self) -> &[String] {
        &self.0.proved
    }

    /// What valid claims rest on that was not checked.
    pub fn trusted(&self) -> &[String] {
        &self.0.trusted
    }
}
