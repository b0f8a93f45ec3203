//! Shrinks a counterexample's numbers themselves, which goes on where shrinking its tape stops.

use crate::gj::interp::{Point, SizedProgram};
use crate::hunt::case::is_past;
use crate::hunt::draw::Draw;
use crate::hunt::generate::ratio;
use crate::hunt::shrink::MOST_TRIES;
use crate::numeric::{Rational, seeded};
use malachite::base::num::arithmetic::traits::{Abs, Ceiling, Floor, Pow, Sign};
use std::ops::Range;
use std::time::Instant;

const FRESH_STARTS: usize = 200;

struct Simplifier<'s> {
    program: &'s SizedProgram,
    fails: &'s dyn Fn(&[Rational]) -> bool,
    best: Point,
    tries: usize,
    deadline: Option<Instant>,
}

/// The simplest point found on which the program still `fails`. It stays within the declared domains.
pub fn simplest(
    program: &SizedProgram,
    point: Point,
    fails: &dyn Fn(&[Rational]) -> bool,
    deadline: Option<Instant>,
) -> Point {
    let all = 0..point.len();
    let mut simplifier = Simplifier { program, fails, best: point, tries: 0, deadline };
    simplifier.zero_halves(all.clone());
    simplifier.start_afresh();
    loop {
        let before = simplifier.best.clone();
        simplifier.change_together(all.clone());
        program.declarations.iter().for_each(|declared| simplifier.change_together(declared.variables()));
        simplifier.zero_halves(all.clone());
        all.clone().for_each(|at| simplifier.change_entry(at));
        if simplifier.best == before {
            return before;
        }
    }
}

/// 0, then 1, then −1, and on by the size of numerator and denominator.
fn cost(x: &Rational) -> Rational {
    Rational::from((x.numerator_ref() + x.denominator_ref()) << 2u8)
        + Rational::from(u8::from(*x < 0))
        + Rational::from(2 * u8::from(*x.denominator_ref() != 1))
}

impl Simplifier<'_> {
    fn is_spent(&self) -> bool {
        self.tries >= MOST_TRIES || is_past(self.deadline)
    }

    /// Keeps the point with these entries changed, if that is simpler and still fails.
    fn adopts(&mut self, entries: Range<usize>, change: impl FnMut(&Rational) -> Rational) -> bool {
        if self.is_spent() {
            return false;
        }
        self.tries += entries.len() / 2_000;
        let changed: Point = self.best[entries.clone()].iter().map(change).collect();
        let total = |entries: &[Rational]| entries.iter().map(cost).sum::<Rational>();
        let domain = |at: usize| self.program.declaration_of(at).map_or(&[][..], |declared| &declared.domain);
        let is_allowed =
            entries.clone().zip(&changed).all(|(at, x)| domain(at).is_empty() || domain(at).contains(x));
        if !is_allowed || total(&changed) >= total(&self.best[entries.clone()]) {
            return false;
        }
        self.tries += 1 + self.best.len() / 2_000;
        let point = [&self.best[..entries.start], &changed, &self.best[entries.end..]].concat();
        let still_fails = (self.fails)(&point);
        if still_fails {
            self.best = point;
        }
        still_fails
    }

    /// A counterexample of high rank may have no simpler neighbour, while a few entries of ±1 would do.
    fn start_afresh(&mut self) {
        let (mut draw, count) = (Draw::fresh(seeded(0, 0)), self.best.len());
        for round in 0..FRESH_STARTS {
            let sparsity = (count / (1 + round % 4)).max(1);
            self.adopts(0..count, |_| if draw.one_in(sparsity) { draw.pick(&[1, 1, -1]) } else { 0 }.into());
        }
    }

    /// Changes that keep the relations among entries, which changing one at a time would break.
    fn change_together(&mut self, entries: Range<usize>) {
        self.adopts(entries.clone(), |x| (x.sign() as i8).into());
        self.adopts(entries.clone(), |x| x.floor().into());
        self.adopts(entries.clone(), |x| -x);
        for at in entries.clone().take(32) {
            let size = (&self.best[at]).abs();
            if size != 0 {
                self.adopts(entries.clone(), |x| x / &size);
                for simple in [0, 1, 2] {
                    let change =
                        |x: &Rational| if x.abs() == size { x / &size * ratio(simple, 1) } else { x.clone() };
                    self.adopts(entries.clone(), change);
                }
            }
        }
    }

    fn zero_halves(&mut self, entries: Range<usize>) {
        let is_zero = self.best[entries.clone()].iter().all(|x| *x == 0);
        if entries.len() > 1 && !is_zero && !self.is_spent() && !self.adopts(entries.clone(), |_| 0.into()) {
            let middle = entries.start + entries.len() / 2;
            self.zero_halves(entries.start..middle);
            self.zero_halves(middle..entries.end);
        }
    }

    fn change_entry(&mut self, at: usize) {
        if self.is_spent() || self.best[at] == 0 {
            return;
        }
        let x = self.best[at].clone();
        let mut simpler: Vec<Rational> = [0, 2, -2, 4, -4, 1, -1].map(|halves| ratio(halves, 2)).into();
        for digits in [0u64, 1, 2, 3, 6, 12] {
            let scale = Rational::from(10).pow(digits);
            simpler.extend(
                [(&x * &scale).floor(), (&x * &scale).ceiling()].map(|whole| Rational::from(whole) / &scale),
            );
        }
        simpler.extend((1..12u8).map(|halvings| Rational::from((&x - (&x >> halvings)).floor())));
        simpler.sort_by_cached_key(cost);
        simpler.dedup();
        simpler.iter().any(|value| self.adopts(at..at + 1, |_| value.clone()));
    }
}
