//! Points that stay in blocks, perhaps on other machines. Only questions and sums travel, as JSON.

use super::cloud::{Cloud, IntegerCloud};
use super::exact::IntegerPoints;
use super::model::Exact;
use super::scaling::FloatMap;
use super::{Scaling, Subset, Term};
use crate::numeric::{Grid, Integer, Natural, Rational, add_multiple};
use crate::refusal::{Refusal, Result};
use malachite::base::num::arithmetic::traits::Lcm;
use serde::{Deserialize, Serialize};

/// Puts one question to every block, by [`answer_for_block`], and returns the answers in one fixed order.
pub type AskBlocks<'a> = dyn Fn(&str) -> Result<Vec<String>> + Sync + 'a;

/// Floats travel as their bits, so that nothing is rounded on the way.
#[derive(Serialize, Deserialize)]
enum Question {
    Ranges,
    FloatSums { maps: Vec<[u64; 2]>, known: Vec<Term>, fresh: Vec<Term> },
    Denominators { scaling: Vec<[Exact; 2]> },
    ExactSums { scaling: Vec<[Exact; 2]>, terms: Vec<Term> },
}

#[derive(Default, Serialize, Deserialize)]
struct Answer {
    count: usize,
    /// The ranges show whether a block is the one that answered before.
    ranges: Vec<[Exact; 2]>,
    /// It depends on the processor that holds the block.
    roundings: usize,
    floats: Vec<u64>,
    exact: Vec<Exact>,
}

/// A block may have no rows.
pub fn answer_for_block(block: &Grid, question: &str) -> Result<String> {
    let question = serde_json::from_str(question).map_err(garbled)?;
    let answer = if block.rows() == 0 { Answer::default() } else { answer(&Subset::all(block), question)? };
    serde_json::to_string(&answer).map_err(garbled)
}

fn answer(points: &Subset, question: Question) -> Result<Answer> {
    let (count, roundings) = (points.count(), points.roundings());
    let mut answer = Answer { count, ranges: stored(points.ranges()), roundings, ..Answer::default() };
    let integers = |scaling: &[[Exact; 2]]| IntegerPoints::new(points, &Scaling { ranges: opened(scaling) });
    match question {
        question if !question.suits(points.features()) => return Err(changed()),
        Question::Ranges => {}
        Question::FloatSums { maps, known, fresh } => {
            let map =
                |bits: [u64; 2]| FloatMap { low: f64::from_bits(bits[0]), factor: f64::from_bits(bits[1]) };
            let maps: Vec<FloatMap> = maps.into_iter().map(map).collect();
            let sums = points.float_sums(&maps, &Vec::from_iter(&known), &Vec::from_iter(&fresh))?;
            answer.floats = sums.into_iter().map(f64::to_bits).collect();
        }
        Question::Denominators { scaling } => {
            let integers = integers(&scaling);
            answer.exact = (0..points.features()).map(|j| Exact(integers.denominator(j).into())).collect();
        }
        Question::ExactSums { scaling, terms } => {
            let integers = integers(&scaling);
            let sum = |(sum, term)| Exact(Rational::from_integers(sum, integers.term_denominator(term)));
            answer.exact = integers.sums(&terms)?.into_iter().zip(&terms).map(sum).collect();
        }
    }
    Ok(answer)
}

impl Question {
    fn suits(&self, features: usize) -> bool {
        let within = |terms: &[Term]| terms.iter().flat_map(Term::factors).all(|feature| feature < features);
        match self {
            Self::Ranges => true,
            Self::FloatSums { maps, known, fresh } => {
                maps.len() == features && within(known) && within(fresh)
            }
            Self::Denominators { scaling } => scaling.len() == features,
            Self::ExactSums { scaling, terms } => scaling.len() == features && within(terms),
        }
    }
}

fn stored(ranges: &[(Rational, Rational)]) -> Vec<[Exact; 2]> {
    ranges.iter().map(|(low, high)| [Exact(low.clone()), Exact(high.clone())]).collect()
}

fn opened(ranges: &[[Exact; 2]]) -> Vec<(Rational, Rational)> {
    ranges.iter().map(|[low, high]| (low.0.clone(), high.0.clone())).collect()
}

fn garbled(cause: serde_json::Error) -> Refusal {
    Refusal::input(format!("a message between the blocks cannot be read: {cause}"))
}

fn changed() -> Refusal {
    Refusal::input("the blocks differ in width, or changed between two passes over them")
}

pub struct Blocks<'a> {
    ask: &'a AskBlocks<'a>,
    /// What each block that has rows first said of itself.
    first_answers: Vec<Answer>,
    ranges: Vec<(Rational, Rational)>,
}

impl<'a> Blocks<'a> {
    pub fn new(ask: &'a AskBlocks<'a>) -> Result<Self> {
        let first_answers = put(ask, &Question::Ranges)?;
        let first = first_answers.first().ok_or_else(|| Refusal::input("there are no points"))?;
        let mut ranges = opened(&first.ranges);
        for answer in &first_answers {
            if answer.ranges.len() != ranges.len() {
                return Err(changed());
            }
            for (range, (low, high)) in ranges.iter_mut().zip(opened(&answer.ranges)) {
                *range = (low.min(range.0.clone()), high.max(range.1.clone()));
            }
        }
        Ok(Self { ask, first_answers, ranges })
    }

    fn answers(&self, question: &Question) -> Result<Vec<Answer>> {
        let answers = put(self.ask, question)?;
        let is_same = |(now, then): (&Answer, &Answer)| now.count == then.count && now.ranges == then.ranges;
        let are_same =
            answers.len() == self.first_answers.len() && answers.iter().zip(&self.first_answers).all(is_same);
        if are_same { Ok(answers) } else { Err(changed()) }
    }
}

fn put(ask: &AskBlocks, question: &Question) -> Result<Vec<Answer>> {
    let texts = ask(&serde_json::to_string(question).map_err(garbled)?)?;
    let answers = texts.iter().map(|text| serde_json::from_str(text).map_err(garbled));
    Ok(answers.collect::<Result<Vec<Answer>>>()?.into_iter().filter(|answer| answer.count > 0).collect())
}

/// At least what any processor's kernel needs in a block. A block may move to another machine between passes.
const ROUNDINGS_IN_A_BLOCK: usize = 256;

impl Cloud for Blocks<'_> {
    fn count(&self) -> usize {
        self.first_answers.iter().map(|answer| answer.count).sum()
    }

    fn ranges(&self) -> &[(Rational, Rational)] {
        &self.ranges
    }

    fn float_sums(&self, maps: &[FloatMap], known: &[&Term], fresh: &[&Term]) -> Result<Vec<f64>> {
        let owned = |terms: &[&Term]| terms.iter().copied().cloned().collect();
        let maps = maps.iter().map(|map| [map.low.to_bits(), map.factor.to_bits()]).collect();
        let mut sums = vec![0.0; fresh.len() * (known.len() + fresh.len())];
        for answer in self.answers(&Question::FloatSums { maps, known: owned(known), fresh: owned(fresh) })? {
            if answer.roundings > ROUNDINGS_IN_A_BLOCK || answer.floats.len() != sums.len() {
                return Err(Refusal::input("a block was summed by another version of gjcheck"));
            }
            add_multiple(&mut sums, 1.0, &answer.floats.into_iter().map(f64::from_bits).collect::<Vec<_>>());
        }
        Ok(sums)
    }

    /// The blocks' sums are added in turn, so each block adds at most one rounding.
    fn roundings(&self) -> usize {
        ROUNDINGS_IN_A_BLOCK + self.first_answers.len()
    }

    fn in_integers<'a>(&'a self, scaling: &'a Scaling) -> Result<Box<dyn IntegerCloud + 'a>> {
        let mut common = vec![Natural::from(1u8); self.ranges.len()];
        for answer in self.answers(&Question::Denominators { scaling: stored(&scaling.ranges) })? {
            for (common, own) in common.iter_mut().zip(answer.exact) {
                *common = own.0.into_numerator().lcm(&*common);
            }
        }
        let denominators = common.into_iter().map(Integer::from).collect();
        Ok(Box::new(IntegerBlocks { blocks: self, scaling, denominators }))
    }
}

struct IntegerBlocks<'a> {
    blocks: &'a Blocks<'a>,
    scaling: &'a Scaling,
    denominators: Vec<Integer>,
}

impl IntegerCloud for IntegerBlocks<'_> {
    fn denominator(&self, feature: usize) -> &Integer {
        &self.denominators[feature]
    }

    fn sums(&self, terms: &[Term]) -> Result<Vec<Integer>> {
        let mut sums = vec![Rational::from(0); terms.len()];
        let question = Question::ExactSums { scaling: stored(&self.scaling.ranges), terms: terms.to_vec() };
        for answer in self.blocks.answers(&question)? {
            sums.iter_mut().zip(answer.exact).for_each(|(sum, part)| *sum += part.0);
        }
        let whole = |(sum, term): (Rational, _)| {
            Integer::try_from(sum * Rational::from(self.term_denominator(term))).map_err(|_| changed())
        };
        sums.into_iter().zip(terms).map(whole).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ideals::{Decision, Order, Scale, Settings, fit_cloud};
    use crate::numeric::{parse_exact, seeded};
    use rand::RngExt;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn blocks_give_the_ideal_of_their_union() {
        let mut random = seeded(3, 0);
        for (psi, exact) in [("0.002", false), ("0", false), ("0.002", true)] {
            let cells: Vec<f64> =
                (0..36).map(|at| f64::from(random.random_range(0..9)) / f64::from(1 << (at / 9))).collect();
            let grids = [0..9, 9..9, 9..12, 12..36].map(|part| Grid::from_floats(3, cells[part].to_vec()));
            let ask = |question: &str| grids.iter().map(|grid| answer_for_block(grid, question)).collect();
            let settings =
                Settings { exact, ..Settings::new(parse_exact(psi).unwrap(), 100_000.into()).unwrap() };
            let fit =
                |cloud: &dyn Cloud| fit_cloud(cloud, &Scale::MinMax, Order::Pearson, &settings).unwrap();
            let [spread, held] =
                [fit(&Blocks::new(&ask).unwrap()), fit(&Subset::all(&Grid::from_floats(3, cells)))];
            assert_eq!((&spread.scaling, &spread.order), (&held.scaling, &held.order));
            let [spread, held] = [&spread.ideals[0].1, &held.ideals[0].1];
            let verdict = |step: &Decision| (step.term.clone(), step.witness.accepted);
            assert!(spread.steps.iter().map(verdict).eq(held.steps.iter().map(verdict)));
            assert!(!exact || spread == held);
        }
    }

    #[test]
    fn a_block_that_changes_is_refused() {
        let passes = AtomicUsize::new(1);
        let ask = |question: &str| {
            let grid = Grid::from_floats(1, vec![0.0, passes.fetch_add(1, Ordering::Relaxed) as f64]);
            Ok(vec![answer_for_block(&grid, question)?])
        };
        let settings = Settings::new(0.into(), 9.into()).unwrap();
        let fitted = fit_cloud(&Blocks::new(&ask).unwrap(), &Scale::MinMax, Order::Natural, &settings);
        assert_eq!(fitted.err(), Some(changed()));
    }
}
