//! Solves s ≥ needed(s), which is how both a dimension and a sample count are defined.

use crate::numeric::Natural;
use malachite::base::num::basic::traits::{One, Zero};

/// An s ≥ `start` with s ≥ `needed(s)`, where `needed` grows more slowly than s in the end. It is the least
/// such s if `needed` never falls and every number above a solution is one.
pub(super) fn least_solution(start: Natural, needed: impl Fn(&Natural) -> Natural) -> Natural {
    // Nothing below `low` is a solution. The stride ends the creep towards a nearly tangent crossing.
    let (mut low, mut stride) = (start, Natural::ZERO);
    let mut high = loop {
        let probe = &low + &stride;
        low = match needed(&probe) {
            more if more > probe => more,
            _ => break probe,
        };
        stride = (stride << 1u8) + Natural::ONE;
    };
    while low < high {
        let middle = (&low + &high) >> 1u8;
        match needed(&middle) {
            more if more > middle => low = more,
            _ => high = middle,
        }
    }
    high
}
