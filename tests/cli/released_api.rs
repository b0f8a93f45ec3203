//! The first release's public API, which must compile and mean the same in every later one.

use gjcheck::{Bound, Error, Generator, Oavi, Points, Program, VanishingIdeal, Verdict, verify};
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

fn is_plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(value: T) -> T {
    value
}

fn is_shown(value: &(impl Clone + Display)) -> String {
    value.to_string()
}

#[test]
fn programs() -> Result<(), Error> {
    let text = "const n = 2; param w[n]; input x[n]; claim degree <= 1; return dot(w, x) >= 0";
    let program: Program = is_plain(Program::new("halfspace.gj", text).set("n", "3")?).clone();
    let bound: Bound = is_plain(program.analyze()?);
    let measures: (u64, u64, String, u64, bool) = (
        bound.dimension(),
        bound.parameters(),
        bound.predicate_degree(),
        bound.predicates(),
        bound.claims_are_proved(),
    );
    assert_eq!(measures, (3, 3, "1".into(), 1, true));
    assert!(is_shown(&bound).starts_with("halfspace.gj: pseudo-dimension"));

    let certificate: String = program.certificate()?;
    let verdict: Verdict = is_plain(verify(&certificate, None)?).clone();
    let (proved, trusted): (&[String], &[String]) = (verdict.proved(), verdict.trusted());
    assert!(verdict.is_valid() && !proved.is_empty() && !trusted.is_empty());
    assert_eq!(verdict.failure(), None::<&str>);
    Ok(())
}

#[test]
fn errors() {
    let refused = |text| is_plain(Program::new("p.gj", text).analyze().unwrap_err());
    let (input, limit) = (refused("return y"), refused("param w[10^9]; return w[0] > 0"));
    assert!(
        matches!(&input, Error::Input(message) if *message == is_shown(&input) && message.contains("p.gj:1"))
    );
    assert!(matches!(&limit, Error::Limit(message) if message.contains("limit")));
    assert_ne!(input, limit);
    assert!(std::error::Error::source(&input).is_none());
}

#[test]
fn ideals() -> Result<(), Error> {
    let points: Points = is_plain(Points::from_rows(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [3.0, 3.0]])?);
    let oavi: Oavi = is_plain(Oavi::new("1e-6", "1000")?.scale("none")?.exact()).clone();
    let ideal: VanishingIdeal = is_plain(oavi.fit(&points)?).clone();
    let (terms, values): (Vec<String>, Vec<f64>) = (ideal.terms(), ideal.evaluate(&[1.0, 1.0])?);
    assert_eq!((terms.len(), values[0]), (4, 0.0));
    let first: Generator<'_> = is_plain(ideal.generators().next().unwrap());
    let (copy, leading, coefficients): (_, String, Vec<String>) =
        (first, first.leading(), first.coefficients());
    assert!(!leading.is_empty() && coefficients.contains(&"-1".into()) && copy.mean_square() == 0.0);
    assert!(verify(&ideal.certificate(), Some(&points))?.is_valid());
    assert!(matches!(Points::open(std::path::PathBuf::from("no such file")), Err(Error::Input(_))));
    Ok(())
}
