//! An ideal's certificate, written by hand and then broken.

use gjcheck_checker::{self as checker, Failure, Points, Verified, verify};
use num_rational::BigRational;

/// The points 0 and 1.
struct Ends;

impl Points for Ends {
    fn rows(&self) -> usize {
        2
    }

    fn label(&self, _row: usize) -> &str {
        ""
    }

    fn number(&self, row: usize, _feature: usize) -> BigRational {
        BigRational::from_integer(row.into())
    }
}

/// x1 − 1/2 has the least error, 1/4, and x1² − x1 vanishes.
pub const CERTIFICATE: &str = r#"{
    "format": "gjcheck-certificate", "version": 1, "kind": "ideal",
    "claims": {"psi": "1/5", "tau": "2", "features": [1], "label": null, "scale": "none", "order": [1]},
    "ideals": [{"label": "", "steps": [
        {"term": "x1", "accepted": false, "numerators": ["-1"], "denominator": "2"},
        {"term": "x1^2", "accepted": true, "numerators": ["0", "-1"], "denominator": "1"}]}]}"#;

fn changed(from: &str, to: &str) -> Result<Verified, Failure> {
    assert!(CERTIFICATE.contains(from));
    verify(&CERTIFICATE.replace(from, to), Some(&|_, _| Ok(Box::new(Ends))))
}

#[test]
fn a_certificate_written_by_hand_passes() {
    for psi in ["0", "0.2499", "1/5", "-2/-10"] {
        let verified = changed("1/5", psi).unwrap();
        assert_eq!(verified.envelope.claims["psi"], psi);
        assert_eq!((verified.conclusion.proved().len(), verified.conclusion.trusted().count()), (1, 1));
    }
}

#[test]
fn a_wrong_step_is_named() {
    for (from, to, step) in [
        ("1/5", "1/4", "term x1: the witness does not show"),
        ("1/5", "-1", "psi must be"),
        (r#"["-1"]"#, r#"["0"]"#, "term x1: the witness does not show"),
        (r#"["0", "-1"]"#, r#"["1", "-1"]"#, "term x1^2: the generator's l1 norm"),
        (r#"["0", "-1"]"#, r#"["0", "0"]"#, "term x1^2: the generator's mean squared error"),
        (r#"["0", "-1"]"#, r#"["0"]"#, "must be x1^2, with 2 numerators"),
        (r#""denominator": "1""#, r#""denominator": "0""#, "not positive"),
        ("x1^2", "x1^3", "must be x1^2"),
        (r#""order": [1]"#, r#""order": [2]"#, "order"),
        (r#""label": """#, r#""label": "a""#, "not in the data"),
    ] {
        let failure = changed(from, to).unwrap_err();
        assert!(matches!(&failure, Failure::Wrong(found) if found.contains(step)), "{to}: {failure:?}");
    }
}

#[test]
fn unreadable_is_not_wrong() {
    for (from, to) in [
        (r#""version": 1"#, r#""version": 3"#),
        (checker::FORMAT, "other"),
        (r#""kind": "ideal""#, r#""kind": "other""#),
        ("1/5", "1/0"),
        ("1/5", "1e999999999"),
        (r#""scale""#, r#""unchecked": 1, "scale""#),
        ("]}]}", ""),
    ] {
        assert!(matches!(changed(from, to), Err(Failure::Unreadable(_))), "{to}");
    }
    assert!(matches!(verify(CERTIFICATE, None), Err(Failure::NoData)));
}

#[test]
fn a_fit_that_stops_at_a_degree_must_say_so() {
    let judged = |version: u8, claim: &str, steps: usize| {
        let text = CERTIFICATE.replace(r#""scale""#, &format!(r#"{claim} "scale""#));
        let mut certificate: serde_json::Value = serde_json::from_str(&text).unwrap();
        certificate["version"] = version.into();
        certificate["ideals"][0]["steps"].as_array_mut().unwrap().truncate(steps);
        verify(&certificate.to_string(), Some(&|_, _| Ok(Box::new(Ends))))
    };
    let stopped = judged(2, r#""up_to_degree": 1,"#, 1).unwrap();
    assert!(stopped.conclusion.proved()[0].statement.contains("of degree at most 1"));
    assert!(judged(2, r#""up_to_degree": 5,"#, 2).is_ok());
    for (claim, steps) in [("", 1), (r#""up_to_degree": 2,"#, 1), (r#""up_to_degree": 1,"#, 2)] {
        assert!(matches!(judged(2, claim, steps), Err(Failure::Wrong(_))), "{claim}");
    }
    assert!(matches!(judged(1, r#""up_to_degree": 1,"#, 1), Err(Failure::Unreadable(_))));
}
