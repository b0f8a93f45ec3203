use super::*;
use crate::gj::bounds::Cuts;

#[test]
fn each_cut_has_its_own_degree() {
    type DegreesAndCounts = &'static [(u8, u8)];
    let table: [(&str, u64, DegreesAndCounts); 11] = [
        ("return x >= a", 1, &[(1, 1)]),
        ("return x >= a and a - x > 0", 1, &[(1, 1)]),
        ("return x >= a and x <= a", 1, &[(1, 2)]),
        ("return x == a", 1, &[(1, 2)]),
        ("return x^9 * y > a and x > b and x + y > b", 2, &[(10, 1), (1, 2)]),
        ("return (x - a) / (x - b) >= 0", 1, &[(2, 1)]),
        ("return (x - a) / (x - b) == 0", 1, &[(1, 2)]),
        ("return (x - a) / y^2 >= 0", 2, &[(1, 1)]),
        ("return (x - a) / b >= 0", 1, &[(1, 1)]),
        ("if a > 0 { return x >= b and y >= b }\nreturn x^3 >= b", 2, &[(3, 1), (1, 1)]),
        ("assume y > 0\nlet unused = y * y\nreturn (x + a + b + 1)^40 > 1", 1, &[(40, 1)]),
    ];
    for (body, parameters, cuts) in table {
        let summary = analysed(body).summary;
        assert_eq!(summary.space.parameters, parameters, "{body}");
        assert_eq!(summary.per_instance.bound.cuts, cuts.iter().copied().collect::<Cuts>(), "{body}");
    }
}

#[test]
fn finite_domains_bound_the_patterns() {
    for (body, dimension) in [
        ("param w[4] in {0, 1, 1}\nreturn dot(w, v)^3 >= a + 1", 4),
        ("param w[4] in {0, 1}\nreturn w[0]^3 >= a", 1),
        // As two reals they are a half-plane, which is better than 2 (1 + s).
        ("param w in {0, 1}\nreturn x >= a + w * b", 2),
    ] {
        assert_eq!(analysed(body).summary.pdim_upper(), dimension, "{body}");
    }
}

#[test]
fn a_claim_about_one_instance_is_refuted_only_on_one_instance() {
    for (body, verdict) in [
        ("if a > 0 { return x > a }\nreturn x > b", Verdict::Proved),
        ("return x > a and x > b", Verdict::Refuted),
        // No instance meets both, but the analyser does not reason between predicates.
        ("if a > 1 and x > 0 { return true }\nreturn a < 0 and y > 0", Verdict::Open),
    ] {
        let judged = analysed(&format!("claim per_instance predicates <= 1\n{body}")).claims.remove(0);
        assert_eq!(judged.verdict, verdict, "{body}");
    }
}
