//! Draws and varies the values of a program's parameters, or of its inputs, within their declared domains.

use crate::gj::interp::{Declaration, SizedProgram};
use crate::gj::lang::Role;
use crate::numeric::{Random, Rational};
use malachite::base::num::logic::traits::SignificantBits;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::rc::Rc;

pub type Values = Vec<Rc<Rational>>;

pub fn shared(numbers: &[Rational]) -> Values {
    numbers.iter().cloned().map(Rc::new).collect()
}

pub fn plain(values: &Values) -> Vec<Rational> {
    values.iter().map(|value| (**value).clone()).collect()
}

/// Longer numbers would slow every later run.
const MOST_BITS: u64 = 80;

pub struct Space<'p> {
    declarations: Vec<&'p Declaration>,
    /// For each variable, the values that it may take; none if it is any real.
    domains: Vec<&'p [Rational]>,
}

impl<'p> Space<'p> {
    pub fn new(program: &'p SizedProgram, role: Role) -> Self {
        let declarations: Vec<_> =
            program.declarations.iter().filter(|declared| declared.role == role).collect();
        let domains =
            declarations.iter().flat_map(|&declared| declared.variables().map(|_| &declared.domain[..]));
        Self { domains: domains.collect(), declarations }
    }

    pub fn is_real(&self, place: usize) -> bool {
        self.domains[place].is_empty()
    }

    pub fn real_places(&self) -> Vec<usize> {
        (0..self.domains.len()).filter(|&place| self.is_real(place)).collect()
    }

    /// Half of the time all declarations share one style, so that an assumption on all of them can be met.
    pub fn fresh(&self, random: &mut Random) -> Values {
        let shared = random.random_bool(0.5).then(|| random.random_range(0..STYLES.len()));
        let mut values = Vec::new();
        for declared in &self.declarations {
            let style = STYLES[shared.unwrap_or_else(|| random.random_range(0..STYLES.len()))];
            values.extend(drawn(declared, style, random).into_iter().map(Rc::new));
        }
        values
    }

    /// A few entries changed, by steps of any scale.
    pub fn mutated(&self, values: &Values, random: &mut Random) -> Values {
        let mut changed = values.clone();
        while !values.is_empty() {
            let place = random.random_range(0..values.len());
            let old = &*changed[place];
            let new = match random.random_range(0..10) {
                _ if !self.is_real(place) => self.domains[place].choose(random).unwrap_or(old).clone(),
                0 => -old,
                1 => 0.into(),
                2 => (*values[random.random_range(0..values.len())]).clone(),
                3 | 4 => old << random.random_range(-3i64..=3),
                5 | 6 => any_scale(random),
                _ => old + any_scale(random),
            };
            if new.significant_bits() <= MOST_BITS {
                changed[place] = Rc::new(new);
            }
            if random.random_bool(0.6) {
                break;
            }
        }
        changed
    }

    /// A point on the line through the two, which keeps any linear equation that both meet; or a mix of
    /// their entries.
    pub fn crossed(&self, first: &Values, second: &Values, random: &mut Random) -> Values {
        let along = random.random_bool(0.7).then(|| Rational::from(random.random_range(-4..=8)) >> 2u8);
        let entry = |(place, (a, b)): (usize, (&Rc<Rational>, &Rc<Rational>))| {
            let between =
                along.as_ref().filter(|_| self.is_real(place)).map(|along| &**a + (&**b - &**a) * along);
            match between.filter(|between| between.significant_bits() <= MOST_BITS) {
                Some(between) => Rc::new(between),
                None => Rc::clone(if random.random() { a } else { b }),
            }
        };
        first.iter().zip(second).enumerate().map(entry).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    SmallIntegers,
    Integers,
    AnyScale,
    Sparse,
    Positive,
    UnitInterval,
    Ascending,
    Descending,
    SumToOne,
    HeavyDiagonal,
}

const STYLES: [Style; 10] = {
    use Style::*;
    [
        SmallIntegers,
        Integers,
        AnyScale,
        Sparse,
        Positive,
        UnitInterval,
        Ascending,
        Descending,
        SumToOne,
        HeavyDiagonal,
    ]
};

fn any_scale(random: &mut Random) -> Rational {
    let reach = if random.random_bool(0.8) { 4i64 } else { 14 };
    Rational::from(random.random_range(-8..=8)) << (random.random_range(-reach..=reach) - 2)
}

fn drawn(declared: &Declaration, style: Style, random: &mut Random) -> Vec<Rational> {
    let count = declared.variables().len();
    if !declared.domain.is_empty() {
        return (0..count).filter_map(|_| declared.domain.choose(random).cloned()).collect();
    }
    let lone = random.random_range(0..count.max(1));
    let entry = |place: usize| match style {
        Style::SmallIntegers | Style::HeavyDiagonal => random.random_range(-2..=2).into(),
        Style::Integers => random.random_range(-30..=30).into(),
        Style::AnyScale => any_scale(random),
        Style::Sparse => u8::from(place == lone).into(),
        Style::UnitInterval => Rational::from(random.random_range(1..32)) >> 5u8,
        Style::Positive | Style::Ascending | Style::Descending | Style::SumToOne => {
            random.random_range(1..=30).into()
        }
    };
    let mut values: Vec<Rational> = (0..count).map(entry).collect();
    let (rows, cols) = declared.shape();
    match style {
        Style::Ascending => values.sort(),
        Style::Descending => values.sort_by(|a, b| b.cmp(a)),
        Style::SumToOne => {
            let total: Rational = values.iter().sum();
            values.iter_mut().for_each(|value| *value /= &total);
        }
        Style::HeavyDiagonal if rows == cols => {
            (0..rows).for_each(|i| {
                values[declared.variable(i, i) - declared.first] += Rational::from(2 * rows + 1)
            });
        }
        _ => {}
    }
    values
}
