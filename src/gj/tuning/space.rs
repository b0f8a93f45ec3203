//! The values that the parameters may take.

use crate::gj::interp::SizedProgram;
use crate::gj::lang::Role;
use crate::numeric::{Rational, parse_exact, to_float};
use crate::refusal::{Place, Refusal, Result, setting};
use malachite::base::num::basic::traits::{One, Zero};
use std::str::FromStr;

/// A closed range for a parameter, or for one entry of it. `None` is no end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Within {
    pub name: String,
    pub low: Option<Rational>,
    pub high: Option<Rational>,
}

/// Reads `NAME=LOW..HIGH`, where either end may be left out.
impl FromStr for Within {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        // `0...5` could end at .5 or at 5.
        let parts = text.split_once('=').filter(|_| !text.contains("..."));
        let parts = parts.and_then(|(name, range)| Some((name, range.split_once("..")?)));
        let (name, (low, high)) = parts.ok_or("it must read NAME=LOW..HIGH")?;
        let end = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(parse_exact).transpose();
        Ok(Self { name: name.trim().to_string(), low: end(low)?, high: end(high)? })
    }
}

/// One real variable of a parameter.
#[derive(Clone, Debug)]
pub struct Coordinate {
    /// Its position in a point.
    pub variable: usize,
    pub low: Option<Rational>,
    pub high: Option<Rational>,
    /// The values of its declared domain that lie in the range, ascending. It is empty if any real will do.
    pub allowed: Vec<Rational>,
}

/// Whether `name` is that of the variable's declaration, or of its entry, as in `w[2]`.
pub fn is_named(program: &SizedProgram, variable: usize, name: &str) -> bool {
    let unspaced = |name: &str| name.replace(' ', "");
    program.declaration_of(variable).is_some_and(|declared| {
        declared.name == name || unspaced(&declared.entry_name(variable)) == unspaced(name)
    })
}

/// A coordinate for each variable of each parameter. Ranges for the same variable all hold.
pub fn space(program: &SizedProgram, ranges: &[Within]) -> Result<Vec<Coordinate>> {
    let refuse = |reason: String| Err(Refusal::input(reason).at(Place::Argument(setting("within"))));
    let (mut space, mut is_used) = (Vec::new(), vec![false; ranges.len()]);
    for declaration in program.declarations.iter().filter(|declaration| declaration.role != Role::Input) {
        for variable in declaration.variables() {
            let (mut low, mut high, name) = (None, None::<Rational>, declaration.entry_name(variable));
            for (range, is_used) in ranges.iter().zip(&mut is_used) {
                if is_named(program, variable, &range.name) {
                    (low, *is_used) = (low.max(range.low.clone()), true);
                    high = high.into_iter().chain(range.high.clone()).min();
                }
            }
            let mut coordinate = Coordinate { variable, low, high, allowed: Vec::new() };
            let mut allowed =
                Vec::from_iter(declaration.domain.iter().filter(|x| coordinate.admits(x)).cloned());
            allowed.sort();
            allowed.dedup();
            let is_crossed = coordinate.low.as_ref().is_some_and(|low| !coordinate.admits(low));
            if is_crossed || allowed.is_empty() != declaration.domain.is_empty() {
                return refuse(format!("no value is left for `{name}`"));
            }
            coordinate.allowed = allowed;
            space.push(coordinate);
        }
    }
    match ranges.iter().zip(is_used).find(|(_, is_used)| !is_used) {
        Some((range, _)) => refuse(format!("the program has no parameter `{}`", range.name)),
        None => Ok(space),
    }
}

impl Coordinate {
    /// Whether `x` lies in the range.
    pub fn admits(&self, x: &Rational) -> bool {
        self.low.as_ref().is_none_or(|low| low <= x) && self.high.as_ref().is_none_or(|high| x <= high)
    }

    /// The middle of a range, or else 0 where that is inside it.
    pub fn usual_start(&self) -> Rational {
        self.nearest(match (&self.low, &self.high) {
            (Some(low), Some(high)) => (low + high) >> 1u8,
            (Some(low), None) if *low >= 0u8 => low + Rational::ONE,
            (None, Some(high)) if *high <= 0u8 => high - Rational::ONE,
            _ => Rational::ZERO,
        })
    }

    /// The nearest value that the parameter may take.
    pub fn nearest(&self, x: Rational) -> Rational {
        let distance = |value: &&Rational| if **value < x { &x - *value } else { *value - &x };
        match (self.allowed.iter().min_by_key(distance), &self.low, &self.high) {
            (Some(value), ..) => value.clone(),
            (_, Some(low), _) if x < *low => low.clone(),
            (_, _, Some(high)) if x > *high => high.clone(),
            _ => x,
        }
    }
}

/// A coordinate in floats, as the optimisers see it. With a finite domain, what they move is an index.
pub struct Axis {
    pub low: f64,
    pub high: f64,
    allowed: Vec<f64>,
}

impl Axis {
    pub fn new(coordinate: &Coordinate) -> Self {
        let allowed: Vec<f64> = coordinate.allowed.iter().map(to_float).collect();
        if !allowed.is_empty() {
            return Self { low: 0.0, high: allowed.len() as f64, allowed };
        }
        let low = coordinate.low.as_ref().map_or(f64::NEG_INFINITY, to_float);
        Self { low, high: coordinate.high.as_ref().map_or(f64::INFINITY, to_float), allowed }
    }

    pub fn width(&self) -> Option<f64> {
        Some(self.high - self.low).filter(|width| width.is_finite())
    }

    /// The parameter's value at a place on the axis.
    pub fn value(&self, place: f64) -> f64 {
        self.allowed.get(place as usize).or(self.allowed.last()).copied().unwrap_or(place)
    }

    pub fn place(&self, value: f64) -> f64 {
        self.allowed.iter().position(|allowed| *allowed == value).map_or(value, |index| index as f64 + 0.5)
    }

    /// Mirrors a place at the ends, until it lies between them.
    pub fn folded(&self, place: f64) -> f64 {
        match self.width() {
            _ if (self.low..=self.high).contains(&place) => place,
            Some(0.0) => self.low,
            Some(width) => self.high - ((place - self.low).rem_euclid(2.0 * width) - width).abs(),
            None if place < self.low => 2.0 * self.low - place,
            None => 2.0 * self.high - place,
        }
    }
}
