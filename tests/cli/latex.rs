//! `--latex`. The test that compiles its output needs pdflatex, and runs with `--ignored`.

use crate::pages::{MINIMUM, circle};
use crate::scratch::Scratch;

/// The document, with each run of blanks and line ends as one blank.
fn latex(scratch: &Scratch, line: &str) -> String {
    scratch.text(&format!("{line} --latex")).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_has(document: &str, parts: &[&str]) {
    for part in parts {
        assert!(document.contains(part), "{part}\n{document}");
    }
}

#[test]
fn a_proposition_has_every_hypothesis() {
    let scratch = Scratch::new();
    scratch.write(
        "assumes.gj",
        "const t = 2\nparam x\ninput a in {0, 1}, r\nassume x > 0\nreturn a + 1 / (x - 1)^t >= r\n",
    );
    let line = "analyze assumes.gj --set t=3 --eps 1/3 --delta 0.01 --range -1..2";
    let best = &scratch.json(line)["per_instance"];
    assert_has(
        &latex(&scratch, line),
        &[
            r"\begin{proposition}",
            r"\texttt{t} ${}= 3$",
            "divides by no zero",
            r"\texttt{x\ >\ 0}",
            r"\texttt{a\ in\ \symbol{123}0,\ 1\symbol{125}}",
            &format!(r"pseudo-dimension $\le {}$", best["pdim_upper"]),
            "a loss in $[-1, 2]$",
            &format!("${}$ samples: an excess risk of at most $1/3$", best["samples"]["count"]),
            "probability $1 - 0.01$",
        ],
    );
}

#[test]
fn an_algorithm_claims_no_more_than_its_method_shows() {
    let scratch = Scratch::new();
    let of = |flags: &str| latex(&scratch, &format!("{flags} --n 4 --m 2 --instances 0"));
    let (spectral, power) = (of("scw --k 1 --method spectral"), of("scw --k 1 --method power"));
    assert_has(&spectral, &["Pseudo-dimension", "cyclic positions", r"\ge 4$"]);
    assert_has(&power, &[r"at $\varepsilon = 0.1$", "proxy"]);
    assert!(!power.contains("Pseudo-dimension") && !power.contains("at most $0.1$"), "{power}");
    assert_has(
        &of("scw --k 1"),
        &["no row of a sketch empty", "by the analyser alone", "No machine has checked"],
    );
    assert_has(&of("scw --k 1 --method spectral --source closed-form"), &["any positions, fixed beforehand"]);
    assert_has(
        &of("multisketch --k 1"),
        &["$1 - 0.025$", "either sketch with its own loss", "for the returned matrix"],
    );
    assert_has(&of("fewshot --k 1"), &["surrogate", "clipped to $[0, 1]$"]);
    assert_has(&of("amg --q 1"), &["no zero on its diagonal", "clipped to"]);
}

#[test]
fn json_stays_one_object() {
    let scratch = Scratch::new();
    scratch.write("minimum.gj", MINIMUM).write("circle.csv", &circle(20, ""));
    for line in ["analyze minimum.gj", "fewshot --n 4 --m 2 --k 1", "oavi fit circle.csv"] {
        let mut report = scratch.json(&format!("{line} --latex"));
        let document = report.as_object_mut().unwrap().remove("latex").unwrap();
        assert_eq!((document, report), (scratch.text(&format!("{line} --latex")).into(), scratch.json(line)));
    }
}

#[test]
fn an_ideal_says_where_it_is_rounded() {
    let scratch = Scratch::new();
    scratch.write("line.csv", "0,0\n3,1\n").write("circle.csv", &circle(60, ""));
    let exact = latex(&scratch, "oavi fit line.csv --psi 0 --mode exact --scale none");
    assert_has(
        &exact,
        &[r"g_{1} &= x_{2} - \frac{1}{3}\, x_{1} \\ g_{2} &= x_{1}^{2} - 3\, x_{1}", "are exact"],
    );
    let rounded = latex(&scratch, "oavi fit circle.csv --psi 1e-7");
    assert_has(&rounded, &[r"g_{1} &\approx", "rounded to $6$ significant digits", r"\\ &\qquad {}"]);
}

#[test]
#[ignore = "needs pdflatex"]
fn every_document_compiles_within_its_margins() {
    let scratch = crate::users_text::files();
    scratch.write("circle.csv", &circle(60, ""));
    for line in [
        "analyze odd&<b>_$#.gj",
        "oavi fit odd&<b>_$#.csv --label last",
        "oavi fit circle.csv --psi 1e-9 --full",
        "scw --n 1e12 --m 200 --k 90 --eps 1e-30 --instances 0",
        "butterfly --n 4 --m 2 --k 1 --method power",
        "multisketch --n 4 --m 2 --k 1",
        "fewshot --n 4 --m 2 --k 1 --sparsity 2",
        "amg --n 4 --m 2 --q 1",
    ] {
        scratch.write("paper.tex", &scratch.text(&format!("{line} --latex")));
        let mut pdflatex = std::process::Command::new("pdflatex");
        pdflatex
            .args(["-halt-on-error", "-interaction=nonstopmode", "paper.tex"])
            .current_dir(scratch.path(""));
        let output = pdflatex.output().unwrap();
        let log = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !log.contains("Overfull"), "{line}\n{log}");
    }
}
