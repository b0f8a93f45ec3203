//! The verdict on a certificate. A valid one is put into words by the checker, as it is when that runs alone.

use super::Report;
use super::printable::printable;
use crate::jobs::verify::Verification;
use crate::refusal::Spelling;

impl Report for Verification {
    fn text(&self, _spelling: Spelling) -> String {
        if let Some(verified) = &self.verified {
            return verified.to_string();
        }
        let step: Vec<String> = self.failure.iter().flat_map(|step| step.lines()).map(printable).collect();
        format!("The certificate is NOT valid.\n\nThe step that fails: {}", step.join("\n  "))
    }
}
