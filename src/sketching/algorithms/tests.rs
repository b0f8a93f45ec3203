use super::checks::{self, Instance, InstanceKind, Trials};
use super::*;
use crate::hooks::Hooks;
use crate::numeric::seeded;
use crate::sketching::closed_form::{Projection, Sizes};

/// Every program and method, at each of a grid of small sizes.
fn grid() -> Vec<LossProgram> {
    let power = |q, projection| Method::Power { q, projection };
    let scw_methods = [
        Method::Spectral,
        power(0, Projection::Subsets),
        power(2, Projection::Subsets),
        power(1, Projection::Decell),
    ];
    let cycles = |q, pre, post| Method::Residual(Cycles { q, pre, post });
    let mut grid = Vec::new();
    for (n, d) in [(1, 1), (2, 1), (2, 3), (4, 2), (4, 4), (5, 3)] {
        for (m, k) in (1..=n.min(4)).flat_map(|m| (1..=m.min(d)).map(move |k| (m, k))) {
            let sizes = Sizes { n, d, m, k, sparsity: 1 + (n + d + k) % m };
            let left = |algorithm, method| LossProgram { algorithm, sizes, method, side: Side::Left };
            grid.extend(scw_methods.map(|method| left(Algorithm::Scw, method)));
            grid.push(left(Algorithm::Fewshot, Method::Surrogate));
            if n > 1 && n.is_power_of_two() && m < 4 {
                grid.extend(scw_methods.map(|method| left(Algorithm::Butterfly, method)));
            }
            if m <= d && n != d {
                grid.extend(
                    scw_methods.map(|method| LossProgram {
                        side: Side::Right,
                        ..left(Algorithm::Multisketch, method)
                    }),
                );
                grid.push(left(Algorithm::Multisketch, Method::Spectral));
            }
            if k == 1 {
                let square =
                    |method| LossProgram { sizes: Sizes { d: n, ..sizes }, ..left(Algorithm::Amg, method) };
                grid.extend([cycles(1, 0, 0), cycles(2, 1, 1), cycles(3, 0, 2)].map(square));
            }
        }
    }
    grid
}

#[test]
fn every_text_agrees_with_its_direct_implementation() {
    for (seed, program) in (0..).zip(grid()) {
        for check in checks::run(
            &program,
            &Argument::Program(program.method),
            false,
            Trials { instances: 8, seed, hooks: &Hooks::default() },
        )
        .unwrap()
        {
            assert!(check.violations.is_empty() && !check.is_smaller, "{check:?}");
        }
    }
}

#[test]
fn the_spectral_text_holds_with_a_large_compound_and_a_deep_butterfly() {
    for (algorithm, n, m, k) in
        [(Algorithm::Scw, 6, 5, 2), (Algorithm::Scw, 6, 5, 3), (Algorithm::Butterfly, 16, 3, 2)]
    {
        let sizes = Sizes { n, d: 6, m, k, sparsity: 1 };
        let program = LossProgram { algorithm, sizes, method: Method::Spectral, side: Side::Left };
        for kind in InstanceKind::CYCLE {
            let instance = Instance::draw(&program, kind, &mut seeded(1, 0));
            let text = program.text(Default::default(), &Hooks::default()).unwrap();
            assert!(checks::text_agrees(&program, &text, &instance).unwrap(), "{program:?} {instance:?}");
        }
    }
}

#[test]
fn the_degenerate_instances_reach_every_rank() {
    let sizes = Sizes { n: 8, d: 8, m: 3, k: 2, sparsity: 1 };
    let program =
        LossProgram { algorithm: Algorithm::Scw, sizes, method: Method::Spectral, side: Side::Left };
    let rank = |(index, kind)| {
        let instance = Instance::draw(&program, kind, &mut seeded(0, index));
        crate::sketching::lra::exact::rank(
            &instance.sketch(&program).product(&instance.matrix),
            Default::default(),
        )
        .unwrap()
    };
    let ranks: std::collections::BTreeSet<usize> =
        (0..16).zip(InstanceKind::CYCLE.into_iter().cycle()).map(rank).collect();
    assert_eq!(Vec::from_iter(ranks), [0, 1, 2, 3]);
}

#[test]
fn no_closed_form_is_below_the_analyser() {
    for program in grid() {
        let text = program.text(Default::default(), &Hooks::default()).unwrap();
        let (found, form) =
            (crate::gj::analysis::prove(&text).unwrap().summary(&text), Reasoning::of(program).summary());
        let counts = |summary: &crate::gj::analysis::Summary| {
            let measures =
                crate::gj::lang::Measure::ALL.map(|measure| summary.measure(measure).upper.0.clone());
            [&measures[..], &[summary.polynomials.clone(), summary.steps.clone()]].concat()
        };
        assert_eq!(found.parameters, form.parameters, "{program:?}");
        let (found, form) = (counts(&found), counts(&form));
        assert!(
            found.iter().zip(&form).all(|(found, form)| found <= form),
            "{program:?}: {found:?} against {form:?}"
        );
    }
}

#[test]
fn the_cuts_without_a_program_hold_on_every_kind_of_instance() {
    for (seed, program) in (0..).zip(grid()).filter(|(_, program)| program.method == Method::Spectral) {
        let is_two_sided = program.algorithm == Algorithm::Multisketch && program.side == Side::Left;
        for argument in [Argument::EigenvalueSum, Argument::Inertia { levels: (2 + seed % 7).into() }] {
            let trials = Trials { instances: 8, seed, hooks: &Hooks::default() };
            let found = checks::run(&program, &argument, is_two_sided, trials).unwrap();
            assert!(
                matches!(&found[..], [check] if check.violations.is_empty() && !check.is_smaller),
                "{found:?}"
            );
        }
    }
}
