//! Whether a listing is worth waiting for.
//!
//! The theorem's count of predicates is only an upper bound, so it cannot show that a listing will fail. The
//! program is also listed at smaller sizes, within a share of the limits. No bound rests on this forecast.

use crate::gj::analysis;
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::program::{ExprKind, GlobalKind, StatementKind};
use crate::gj::sizes::{Numbers, Proof};
use crate::hooks::Hooks;
use crate::numeric::{Natural, Rational};
use crate::refusal::{Refusal, Result};

/// With fewer predicates than this on one instance, the listing is simply tried.
const MANY_PREDICATES: u32 = 1_000_000;
/// The sizes are divided by each of these in turn.
const DIVISORS: [u16; 2] = [16, 4];
/// The work is taken to grow this many times less than the predicates do.
const MARGIN: u16 = 4;

/// Refuses, as past a limit, a program that is far too large to list with these `settings`. `at` are the
/// theorem's numbers for them.
pub fn check_outlook(
    proof: &Proof,
    at: &Numbers,
    settings: &[(String, Rational)],
    hooks: &Hooks,
) -> Result<()> {
    let is_many = at.predicates.as_ref().is_none_or(|count| *count >= MANY_PREDICATES);
    let fails = |divisor| fails_when_divided(divisor, proof, at, settings, hooks).unwrap_or(false);
    if is_many && DIVISORS.into_iter().any(fails) {
        return Err(Refusal::limit("at these sizes the program is far too large to list"));
    }
    hooks.check()
}

fn fails_when_divided(
    divisor: u16,
    proof: &Proof,
    at: &Numbers,
    settings: &[(String, Rational)],
    hooks: &Hooks,
) -> Option<bool> {
    let is_free = |name: &str| settings.iter().any(|(set, _)| set == name) || is_a_number(proof, name);
    let shrunk = |size: &Natural| (size / Natural::from(divisor)).max(size.clone().min(2u8.into()));
    let smaller: Vec<(String, Rational)> = at
        .sizes
        .iter()
        .filter(|(name, _)| is_free(name))
        .map(|(name, size)| (name.clone(), shrunk(size).into()))
        .collect();
    let small = proof.numbers_at(&smaller, hooks).ok().filter(|small| small.sizes != at.sizes)?;
    // The count may be far too large, so no more than a quadratic growth of the work is assumed.
    let most = divisor * divisor;
    let share = match (&at.predicates, &small.predicates) {
        (Some(large), Some(small)) if *small > 0 => {
            u16::try_from(&(large / small / Natural::from(MARGIN))).map_or(most, |share| share.min(most))
        }
        _ => most,
    };
    let share = Some(share).filter(|share| *share >= MARGIN)?;
    let all = Limits::default();
    let limits = Limits { steps: all.steps / u64::from(share), nodes: all.nodes / usize::from(share), ..all };
    let program =
        SizedProgram::with_hooks(proof.program.source.clone(), &[settings, &smaller].concat(), limits, hooks);
    Some(program.and_then(|program| analysis::prove(&program)).is_err_and(|refusal| refusal.is_limit()))
}

/// Whether the constant is defined by a number, and so follows no other.
fn is_a_number(proof: &Proof, name: &str) -> bool {
    proof.program.globals.iter().filter(|global| global.name == name).any(|global| {
        let GlobalKind::Constant(definition) = &global.kind else { return false };
        matches!(&definition.body[..], [only] if matches!(&only.kind, StatementKind::Return(value) if matches!(value.kind, ExprKind::Number(_))))
    })
}
