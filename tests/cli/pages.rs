//! `--html` on each command that has it.

use crate::scratch::Scratch;

pub const MINIMUM: &str = "const t = 4\nparam x\ninput v[t], r\nclaim predicates <= 10\n\
    let best = v[0] * x\nfor i in 1..t { if v[i] * x + i < best { best = v[i] * x + i } }\nreturn best >= r\n";

/// Rows of points near the unit circle, each followed by `rest`.
pub fn circle(count: usize, rest: &str) -> String {
    let point = |at: usize| {
        let (angle, radius) = (at as f64, 1.0 + 0.02 * (at as f64 * 0.377).sin());
        format!("{:.4},{:.4}{rest}\n", radius * angle.cos(), radius * angle.sin())
    };
    (0..count).map(point).collect()
}

/// The names of the elements in a page.
pub fn tags(page: &str) -> std::collections::BTreeSet<&str> {
    page.split('<').skip(1).filter_map(|rest| rest.trim_start_matches('/').split([' ', '>']).next()).collect()
}

/// The page that a command writes, which must stand alone.
fn page(scratch: &Scratch, line: &str, code: i32) -> String {
    scratch.run(&format!("{line} --html page.html"), code);
    let page = scratch.read("page.html");
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>"), "{line}");
    assert!(tags(&page).is_disjoint(&["script", "link", "img", "iframe"].into()), "{line}");
    for unwanted in ["src=", "href=", "url(", "@import", "NaN", "could not be drawn"] {
        assert!(!page.contains(unwanted), "{line}: {unwanted}");
    }
    page
}

fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "{part}\n{page}");
    }
}

/// The box that a page starts with.
fn answer(page: &str) -> &str {
    page.split_once("<div class=\"answer\">").unwrap().1.split_once("</div>").unwrap().0
}

#[test]
fn a_program_has_its_bound_and_its_lines() {
    let scratch = Scratch::new();
    let report = scratch.write("minimum.gj", MINIMUM).json("analyze minimum.gj");
    let (page, best) = (page(&scratch, "analyze minimum.gj", 0), &report["per_instance"]);
    let (dimension, samples) = (&best["pdim_upper"], &best["samples"]["count"]);
    assert_has(
        answer(&page),
        &[&format!("pseudo-dimension ≤ {dimension} "), &format!("{samples} samples"), ">proved<"],
    );
    assert_has(
        &page,
        &[&format!("≤ {}<", report["classic"]["pdim_upper"]), "<polyline", "gjcheck analyze minimum.gj"],
    );
    let blame = report["blame"].as_array().unwrap().iter().find(|blame| blame["line"] == 6).unwrap();
    let cells = [&blame["line"], &blame["degree"], &blame["predicates"]]
        .map(|n| format!("<td class=\"number\">{n}</td>"));
    assert_has(&page, &[&(cells.concat() + "<td><code>for i in 1..t { if v[i] * x + i &lt; best")]);
}

#[test]
fn a_program_has_a_lower_bound_from_a_shattered_set() {
    let scratch = Scratch::new();
    scratch.write("interval.gj", "param low, high\ninput x\nreturn low <= x and x <= high\n");
    assert_has(&page(&scratch, "analyze interval.gj", 0), &["<b>≥ 2</b>"]);
    scratch.write("blind.gj", "param w\ninput x\nreturn x >= 0\n");
    assert_has(&page(&scratch, "analyze blind.gj", 0), &["gave no lower bound"]);
}

#[test]
fn a_sweep_names_its_other_sizes_and_its_positions() {
    let scratch = Scratch::new();
    let line = "sweep fewshot --m 2 --k 1 --vary n=3..4 --source";
    assert_has(&page(&scratch, &format!("{line} analyser"), 0), &["n = 4, d = 4, m = 2, k = 1", "cyclic"]);
    assert!(!page(&scratch, &format!("{line} closed-form"), 0).contains("cyclic"));
}

#[test]
fn a_refuted_claim_is_part_of_the_answer() {
    let scratch = Scratch::new();
    scratch.write("minimum.gj", &MINIMUM.replace("<= 10", "<= 1"));
    assert_has(answer(&page(&scratch, "analyze minimum.gj", 1)), &[">refuted<"]);
    assert_has(answer(&page(&scratch, "sweep minimum.gj --vary t=2..4", 1)), &[">refuted<"]);
}

#[test]
fn each_algorithm_says_where_its_bound_comes_from() {
    let scratch = Scratch::new();
    for name in ["scw --k 1", "butterfly --k 1", "multisketch --k 1", "fewshot --k 1", "amg --q 1"] {
        for (source, standing) in [("analyser", ">proved<"), ("closed-form", ">closed form<")] {
            let line = format!("{name} --n 4 --m 2 --instances 2 --source {source}");
            let (page, report) = (page(&scratch, &line, 0), scratch.json(&line));
            assert_has(answer(&page), &[&format!("dimension ≤ {},", report["fat_upper"]), standing]);
            assert_has(&page, &["classic O(nT)", ">only tried<", ">taken as given<"]);
            assert_has(&page, &[&format!("<b>≥ {}</b>", report["fat_lower"])]);
            assert_eq!(page.contains("class=\"listing\""), source == "analyser", "{line}");
        }
    }
    page(&scratch, "scw --n 1e12 --m 2000 --k 900 --eps 1e-100 --instances 0", 0);
}

#[test]
fn a_sweep_marks_what_is_only_fitted() {
    let scratch = Scratch::new();
    scratch.write("minimum.gj", &MINIMUM.replace("<= 10", "<= t * t"));
    let of_file = page(&scratch, "sweep minimum.gj --vary t=2..7", 0);
    assert_has(
        &of_file,
        &["Dimension against t", "Polynomials <span class=\"badge soft\">fitted<", "parameters = 1"],
    );
    let of_grid = page(&scratch, "sweep scw --n 8 --vary m=1..3 --vary k=1..2 --source closed-form", 0);
    assert_has(
        &of_grid,
        &["against m, k = 1", "against k, m = 3", "lower bound", "Sizes left out", ">closed form<"],
    );
}

#[test]
fn learning_has_a_curve_for_each_sketch() {
    let scratch = crate::learning::examples();
    let page = page(&scratch, "learn frames --algorithm multisketch --m 3 --k 2 --epochs 5", 0);
    assert_has(answer(&page), &[">measured<", ">vacuous<"]);
    assert_has(&page, &["curve of the left sketch", "curve of the right sketch", "20 samples at hand"]);
    scratch.refuses("learn frames --algorithm ivy --m 3 --k 2 --html frames/0.csv", 2, "is read as input");
}

#[test]
fn only_two_features_are_drawn() {
    let scratch = Scratch::new();
    scratch.write("two.csv", &circle(50, "")).write("three.csv", &circle(50, ",1"));
    let two = page(&scratch, "oavi fit two.csv --psi 0.001", 0);
    assert_eq!(two.matches("<circle").count(), 50);
    assert_has(&two, &["<polyline", "g₁ = 0"]);
    assert!(!page(&scratch, "oavi fit three.csv", 0).contains("<svg"));
    for points in ["5,5\n", "0,1e-200\n0,2e-200\n", "-1e100,1\n1e100,2\n"] {
        let page = page(
            scratch.write("odd.csv", points),
            "oavi fit odd.csv --scale none --psi 0 --tau 1e300 --mode exact",
            0,
        );
        assert_has(&page, &["<circle"]);
    }
}

#[test]
fn a_page_stays_small_on_large_input() {
    let scratch = Scratch::new();
    let labelled: String = (0..400).map(|label| circle(4, &format!(",{label}"))).collect();
    scratch.write("many.csv", &(circle(60_000, "") + "3,3\n")).write("labels.csv", &labelled);
    scratch
        .write("long.gj", &format!("#{}\n{}{MINIMUM}", "x".repeat(1 << 20), "# a remark\n".repeat(30_000)));
    for (line, kept) in [
        ("oavi fit many.csv", "do not show density"),
        ("oavi fit labels.csv --label last", "388 more ideals"),
        ("analyze long.gj", "return best"),
        ("sweep fewshot --m 2 --k 1 --vary n=2..601 --source closed-form", "400 more sizes"),
    ] {
        let page = page(&scratch, line, 0);
        assert!(page.len() < 400_000 && page.contains(kept), "{line}: {} bytes", page.len());
    }
}

#[test]
fn no_output_replaces_another_file() {
    let scratch = Scratch::new();
    scratch.write("minimum.gj", MINIMUM).write("page.html", "earlier").write("bad.gj", "return");
    for flag in ["html", "dot", "certificate"] {
        scratch.refuses(&format!("analyze minimum.gj --{flag} ./minimum.gj"), 2, "would overwrite");
    }
    scratch.refuses("scw --n 4 --m 2 --k 1 --html page.html --certificate page.html", 2, "would overwrite");
    scratch.refuses(
        "sweep minimum.gj --vary t=2..3 --html missing/page.html",
        2,
        "its folder does not exist",
    );
    scratch.refuses("analyze bad.gj --html page.html", 2, "bad.gj:1");
    assert_eq!([scratch.read("minimum.gj"), scratch.read("page.html")], [MINIMUM, "earlier"]);
}
