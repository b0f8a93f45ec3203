//! Runs the checker.

use super::Points;
use super::error::{Error, Result};
use crate::certificate::read_points;
use gjcheck_checker::{self as checker, Failure, ReadPoints, Verified};

/// Checks the JSON text of a certificate, as `gjcheck verify` does. Only an ideal needs `points`.
///
/// A certificate that is wrong is not an error, so ask [`Verdict::is_valid`].
///
/// # Errors
///
/// If the certificate or the points cannot be read, or the certificate has another version.
///
/// ```
/// use gjcheck::{Oavi, Points, verify};
///
/// let points = Points::from_rows(&[[0.0, 0.0], [1.0, 1.0], [2.0, 4.0], [3.0, 9.0]])?;
/// let certificate = Oavi::new("1e-6", "1000")?.fit(&points)?.certificate();
/// let verdict = verify(&certificate, Some(&points))?;
/// assert!(verdict.is_valid());
/// assert!(verdict.trusted()[0].contains("table reader"));
///
/// let moved = Points::from_rows(&[[0.0, 0.0], [1.0, 2.0], [2.0, 4.0], [3.0, 9.0]])?;
/// assert!(verify(&certificate, Some(&moved))?.failure().is_some());
/// assert!(verify("{}", None).is_err());
/// # Ok::<(), gjcheck::Error>(())
/// ```
pub fn verify(certificate: &str, points: Option<&Points>) -> Result<Verdict> {
    let reader = points.map(|points| |features: &[usize], label| read_points(&points.0, features, label));
    match checker::verify(certificate, reader.as_ref().map(|reader| reader as &ReadPoints)) {
        Ok(Verified { conclusion, .. }) => Ok(Verdict(Ok((
            conclusion.proved().iter().map(ToString::to_string).collect(),
            conclusion.trusted().map(String::from).collect(),
        )))),
        Err(Failure::Cancelled) => Err(crate::refusal::Refusal::cancelled().into()),
        Err(Failure::Wrong(step)) => Ok(Verdict(Err(step))),
        Err(Failure::Unreadable(cause)) => Err(Error::Input(cause)),
    }
}

/// What the checker found.
#[derive(Clone, Debug)]
#[must_use = "a wrong certificate is a verdict, not an error"]
pub struct Verdict(std::result::Result<(Vec<String>, Vec<String>), String>);

impl Verdict {
    /// Whether the claims follow from the evidence.
    pub fn is_valid(&self) -> bool {
        self.0.is_ok()
    }

    /// The step that fails, if the certificate is not valid.
    pub fn failure(&self) -> Option<&str> {
        self.0.as_ref().err().map(String::as_str)
    }

    /// What was checked, a sentence each. It is empty if the certificate is not valid.
    pub fn proved(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |verified| &verified.0)
    }

    /// What valid claims rest on that was not checked.
    pub fn trusted(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |verified| &verified.1)
    }
}
