use super::*;
use crate::numeric::{Grid, Matrix, Rational, parse_exact, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::RngExt;

const MAX_DEGREE: usize = 5;

fn number(text: &str) -> Rational {
    parse_exact(text).unwrap()
}

fn settings(psi: &str, tau: &str) -> Settings {
    Settings::new(number(psi), number(tau)).unwrap()
}

/// Few values, so that points repeat and columns are constant or equal. Some have no float, some
/// share one, and some lie outside the cube.
fn small_points() -> impl Strategy<Value = Matrix<Rational>> {
    let palettes = vec![
        vec!["0", "1"],
        vec!["0", "1/2", "1", "1"],
        vec!["0", "0.1", "0.3", "1/3", "0.7", "0.9", "1"],
        vec!["-1", "0", "1/7", "1.5", "2"],
        vec!["1000000.1", "1000000.2", "1000000.7"],
        vec!["0.1", "0.10000000000000000001", "0.10000000000000000003"],
        vec!["0", "1e-320", "1e-170", "1"],
        vec!["0", "1", "1e200", "-1e400"],
    ];
    (select(palettes), 1..7usize, 1..4usize).prop_flat_map(|(palette, rows, cols)| {
        let cols = if palette.iter().any(|text| text.contains('e')) { 1 } else { cols };
        prop::collection::vec(select(palette), rows * cols)
            .prop_map(move |entries| Matrix::new(rows, cols, entries.into_iter().map(number).collect()))
    })
}

fn assert_matches(ideal: &Ideal, plain: &twin::PlainIdeal, scaled: &Matrix<Rational>, settings: &Settings) {
    assert_eq!((&ideal.terms, ideal.steps.len()), (&plain.terms, plain.steps.len()));
    for (Decision { term, witness }, (plain_term, least)) in ideal.steps.iter().zip(&plain.steps) {
        let found = twin::measure(scaled, &ideal.terms, term, &witness.coefficients.exact(), &settings.tau);
        assert_eq!((term, witness.accepted), (plain_term, *least <= settings.psi));
        assert!(witness.mse_lower <= *least && witness.mse_lower <= found.lower.clone().max(0.into()));
        if witness.accepted {
            assert!(found.value <= settings.psi && found.norm <= settings.tau);
        } else {
            assert!(found.lower > settings.psi);
        }
        if settings.exact {
            assert_eq!(witness.mse, found.value);
        }
        if settings.exact && settings.oracle == Oracle::Auto && witness.accepted {
            assert_eq!((&witness.mse, &witness.mse_lower), (least, least));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_mode_and_oracle_agrees_with_the_twin(
        points in small_points(),
        scale in select(vec!["minmax", "minmax", "none", "-1..2"]),
        psi in select(vec!["0", "1e-6", "1/1000", "1/100", "1/16"]),
        tau in select(vec!["2", "7/3", "4", "1000"]),
        tie in prop::option::of((any::<prop::sample::Index>(), -1..=1)),
        reversed: bool,
        oracle in select(vec![Oracle::Cg, Oracle::Pcg, Oracle::Bpcg, Oracle::Agd]),
    ) {
        let grid = Grid::from_exact(&points);
        let subset = Subset::all(&grid);
        let scaling = Scaling::fit(&scale.parse().unwrap(), subset.ranges());
        let scaled = Matrix::from_fn(points.rows(), points.cols(), |i, j| scaling.apply(j, &points[(i, j)]));
        let order: Vec<usize> = (0..points.cols()).map(|j| if reversed { points.cols() - 1 - j } else { j }).collect();
        let max_degree = MAX_DEGREE + 1 - points.cols();
        let mut base = Settings { limits: FitLimits { max_degree, ..FitLimits::default() }, ..settings(psi, tau) };
        let plain = |base: &Settings| twin::fit(&scaled, &order, &base.psi, &base.tau, max_degree);
        if let (Some((index, nudge)), Some(first)) = (tie, plain(&base)) {
            base.psi = (&index.get(&first.steps).1 + number(&format!("{nudge}e-30"))).max(0.into());
        }
        let (expected, mut sample) = (plain(&base), Sample::new(&subset, &scaling, true));
        for (exact, oracle) in [(false, Oracle::Auto), (true, Oracle::Auto), (false, oracle), (true, oracle)] {
            let settings = Settings { exact, oracle, ..base.clone() };
            match (sample.fit(&order, &settings), &expected) {
                (Ok(ideal), Some(expected)) => assert_matches(&ideal, expected, &scaled, &settings),
                (found, _) => prop_assert!(expected.is_none() && matches!(found, Err(refusal) if refusal.is_limit())),
            }
        }
    }
}

fn random_grid(rows: usize, cols: usize) -> Grid {
    let mut random = seeded(2, 0);
    Grid::from_floats(cols, (0..rows * cols).map(|_| random.random::<f64>().powi(3)).collect())
}

fn fit_all(grid: &Grid, settings: &Settings) -> crate::refusal::Result<Ideal> {
    let table = crate::io::Table { points: grid.clone(), labels: None };
    fit_table(&table, &Scale::MinMax, Order::Natural, settings).map(|mut fitted| fitted.ideals.remove(0).1)
}

#[test]
fn each_solver_decides_ordinary_terms_without_help() {
    let grid = random_grid(60, 2);
    for tau in ["2", "20"] {
        for oracle in [Oracle::Auto, Oracle::Cg, Oracle::Pcg, Oracle::Bpcg, Oracle::Agd] {
            let ideal = fit_all(&grid, &Settings { oracle, ..settings("0.003", tau) }).unwrap();
            let settled_by = if oracle == Oracle::Auto { SettledBy::Float } else { SettledBy::Oracle };
            assert!(
                ideal.size() > 6 && ideal.steps.iter().all(|step| step.witness.settled_by == settled_by),
                "{oracle:?} {tau}"
            );
        }
    }
}

#[test]
fn neither_threads_nor_remembered_entries_change_a_bit() {
    let grid = random_grid(9000, 9);
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let alone = on(1).install(|| fit_all(&grid, &settings("0.005", "1000"))).unwrap();
    assert!(alone.size() > 64);
    let subset = Subset::all(&grid);
    let scaling = Scaling::fit(&Scale::MinMax, subset.ranges());
    let (mut sample, order) = (Sample::new(&subset, &scaling, true), Vec::from_iter(0..9));
    for psi in ["0.0065", "0.05"] {
        assert_eq!(sample.fit(&order, &settings(psi, "1000")), fit_all(&grid, &settings(psi, "1000")));
    }
    assert_eq!(on(3).install(|| sample.fit(&order, &settings("0.005", "1000"))), Ok(alone));
}

/// The points fill several runs of blocks, and end inside a block.
#[test]
fn float_errors_are_enclosed_on_many_points() {
    let grid = random_grid(4500, 2);
    let float = fit_all(&grid, &settings("0.001", "1000")).unwrap();
    let exact = fit_all(&grid, &Settings { exact: true, ..settings("0.001", "1000") }).unwrap();
    assert_eq!(float.terms, exact.terms);
    for (float, exact) in float.steps.iter().zip(&exact.steps) {
        let (float, least) = (&float.witness, &exact.witness.mse);
        assert_eq!(float.settled_by, SettledBy::Float);
        assert!(float.mse_lower <= *least && least - &float.mse_lower < number("1e-8"));
        assert!(float.mse < least + number("1e-14") && float.mse > least - number("1e-14"));
    }
}

#[test]
fn each_limit_names_its_option() {
    let (grid, default) = (random_grid(30, 2), FitLimits::default());
    for (limits, option) in [
        (FitLimits { max_degree: 2, ..default }, "max_degree"),
        (FitLimits { max_terms: 5, ..default }, "max_terms"),
        (FitLimits { max_work: 0, ..default }, "max_work"),
    ] {
        let refusal = fit_all(&grid, &Settings { limits, exact: true, ..settings("0", "1e9") }).unwrap_err();
        assert!(refusal.is_limit() && refusal.to_string().contains(option), "{refusal}");
    }
}

#[test]
fn sparse_generators_vanish_and_change_no_term() {
    let grid = random_grid(40, 3);
    let scaling = Scaling::fit(&Scale::MinMax, Subset::all(&grid).ranges());
    let scaled = Matrix::from_fn(40, 3, |i, j| scaling.apply(j, &grid.exact(i, j)));
    let in_use =
        |ideal: &Ideal| ideal.generators().map(|step| step.witness.coefficients.in_use()).sum::<usize>();
    for (tau, exact) in [("1000", false), ("2", false), ("1000", true)] {
        let settings = Settings { exact, ..settings("0.003", tau) };
        let [dense, sparse] =
            [false, true].map(|sparse| fit_all(&grid, &Settings { sparse, ..settings.clone() }).unwrap());
        assert!(sparse.terms == dense.terms && in_use(&sparse) < in_use(&dense));
        for Decision { term, witness } in sparse.generators() {
            let found =
                twin::measure(&scaled, &sparse.terms, term, &witness.coefficients.exact(), &settings.tau);
            assert!(
                found.value <= settings.psi && found.norm <= settings.tau && witness.mse_lower <= found.value
            );
        }
    }
}

#[test]
fn a_fit_up_to_a_degree_is_the_start_of_the_whole_one() {
    let (grid, settings) = (random_grid(60, 2), settings("0.0005", "1000"));
    let whole = fit_all(&grid, &settings).unwrap();
    for last in 1..9 {
        let part = fit_all(&grid, &Settings { up_to_degree: Some(last), ..settings.clone() }).unwrap();
        assert!(part.steps.iter().eq(whole.steps.iter().filter(|step| step.term.degree() <= last)));
        assert_eq!(part.is_complete, part.steps == whole.steps);
    }
}

#[test]
fn the_leading_coefficient_counts_toward_tau() {
    let points = Matrix::new(2, 1, vec![number("1/2"), number("1")]);
    let ideal = fit_points(&points, &Settings { exact: true, ..settings("1/20", "2") }).unwrap();
    let generators: Vec<_> =
        ideal.generators().map(|step| (step.term.to_string(), step.witness.coefficients.spelt())).collect();
    assert_eq!(generators, [("x1^2".into(), vec!["3/50".to_string(), "-47/50".into()])]);
}
