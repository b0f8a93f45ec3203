//! Runs the program that a bound's certificate describes, and measures what the runs reach.
//!
//! It reads only the operations and the steps. Polynomials, factorings, merges, the members of sets and the
//! cases are the evidence under trial, so it does without them.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const PRIME: u64 = (1 << 61) - 1;
/// Places on a line in the parameters; one more probe lies off it and has other inputs.
const PLACES: usize = 14;

fn times(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

fn minus(a: u64, b: u64) -> u64 {
    (a + PRIME - b) % PRIME
}

/// A number at the run's point, and the function that gave it, as its values at the probes.
#[derive(Clone)]
struct Traced {
    number: BigRational,
    above: Vec<u64>,
    below: Vec<u64>,
}

impl Traced {
    fn constant(number: BigRational) -> Self {
        let residue = |n: &BigInt| vec![((n % PRIME + PRIME) % PRIME).to_u64().unwrap(); PLACES + 1];
        Self { above: residue(number.numer()), below: residue(number.denom()), number }
    }

    fn apply(&self, op: &str, other: &Self) -> Option<Self> {
        let each = |a: &[u64], b: &[u64], rule: fn(u64, u64) -> u64| -> Vec<u64> {
            a.iter().zip(b).map(|(&a, &b)| rule(a, b)).collect()
        };
        let (left, right) = (each(&self.above, &other.below, times), each(&self.below, &other.above, times));
        let (x, y, below) = (&self.number, &other.number, each(&self.below, &other.below, times));
        let (number, above, below) = match op {
            "add" => (x + y, each(&left, &right, |a, b| (a + b) % PRIME), below),
            "subtract" | "compare" => (x - y, each(&left, &right, minus), below),
            "multiply" => (x * y, each(&self.above, &other.above, times), below),
            "divide" if y.is_zero() => return None,
            "divide" => (x / y, left, right),
            _ => {
                let (one, op) = (Self::constant(BigInt::from(1).into()), ["multiply", "divide"]);
                let op = op[usize::from(y.is_negative())];
                return (0..y.abs().to_u8()?).try_fold(one, |power, _| power.apply(op, self));
            }
        };
        Some(Self { number, above, below })
    }

    /// The value at probe `i` over that at probe `j`, as a fraction.
    fn ratio(&self, i: usize, j: usize) -> (u64, u64) {
        (times(self.above[i], self.below[j]), times(self.above[j], self.below[i]))
    }

    fn is_multiple_of(&self, other: &Self) -> bool {
        [1, PLACES].into_iter().all(|probe| {
            let ((a, b), (c, d)) = (self.ratio(0, probe), other.ratio(0, probe));
            times(a, d) == times(b, c)
        })
    }

    /// Whether it is N/D on the line, for polynomials of at most these degrees.
    fn fits(&self, top: usize, bottom: usize) -> bool {
        let column = |values: &[u64], power: usize| -> Vec<u64> {
            (0..PLACES).map(|at| (0..power).fold(values[at], |all, _| times(all, at as u64))).collect()
        };
        let mut columns: Vec<_> = (0..=top).map(|power| column(&self.below, power)).collect();
        columns.extend((0..=bottom).map(|power| column(&self.above, power)));
        while let Some(pivot) = columns.pop() {
            let Some(at) = pivot.iter().position(|&entry| entry != 0) else { return true };
            for other in &mut columns {
                let factor = other[at];
                other
                    .iter_mut()
                    .zip(&pivot)
                    .for_each(|(a, &b)| *a = minus(times(*a, pivot[at]), times(b, factor)));
            }
        }
        false
    }
}

/// Lower bounds on the true measures.
#[derive(Debug, Default, PartialEq)]
pub struct Reached {
    pub degree: u64,
    pub polynomials: u64,
    pub per_instance: u64,
}

struct Run<'r> {
    certificate: &'r Value,
    variables: &'r [Traced],
    /// For each join passed, the place in its `from` of the way in.
    entered: BTreeMap<usize, usize>,
    /// Varies which option goes with which way in.
    salt: usize,
    known: BTreeMap<usize, Option<Traced>>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

impl Run<'_> {
    /// `None` if it divides by zero.
    fn value(&mut self, value: &Value) -> Option<Traced> {
        let value = index(value);
        if !self.known.contains_key(&value) {
            let derived = self.derive(value);
            self.known.insert(value, derived);
        }
        self.known[&value].clone()
    }

    fn derive(&mut self, value: usize) -> Option<Traced> {
        let circuit = list(&self.certificate["circuit"]);
        let (op, operands) = match circuit.get(value) {
            Some(entry) if entry["number"].is_string() => {
                return Some(Traced::constant(entry["number"].as_str()?.parse().unwrap()));
            }
            Some(entry) if entry["apply"].is_null() => {
                return Some(self.variables[index(&entry["variable"])].clone());
            }
            Some(entry) => (&entry["apply"][0], &list(&entry["apply"])[1..]),
            None => {
                let set = &self.certificate["sets"][value - circuit.len()];
                if set["op"].is_null() {
                    let way = self.entered.get(&index(&set["join"])).copied().unwrap_or(0);
                    let options = list(&set["of"]);
                    return self.value(&options[(way + self.salt / (value % 5 + 1)) % options.len()]);
                }
                (&set["op"], list(&set["of"]))
            }
        };
        self.value(&operands[0])?.apply(op.as_str()?, &self.value(&operands[1])?)
    }

    /// The step that answers, if one does, and the counted tests on the way. An error is a missed path.
    fn walk(&mut self) -> Result<Option<(usize, Vec<Traced>)>, String> {
        let (steps, mut at, mut tested) = (list(&self.certificate["steps"]), 0, Vec::new());
        loop {
            let (step, kind) = (&steps[at], steps[at]["kind"].as_str().unwrap());
            let outcome = match kind {
                "answer" => return Ok(Some((at, tested))),
                "excluded" => return Ok(None),
                "start" | "join" => 0,
                _ => {
                    let Some(value) = self.value(&step["value"]) else { return Ok(None) };
                    let outcome = self.outcome(step, kind, &value.number);
                    tested.extend((step["assumed"] != true).then_some(value));
                    outcome.ok_or(format!("step {at} splits a value that it does not list"))?
                }
            };
            let way_in =
                |step: &Value| list(&step["from"]).iter().position(|e| e[0] == at && e[1] == outcome);
            let next = steps.iter().enumerate().find_map(|(next, step)| Some((next, way_in(step)?)));
            let (next, way) =
                next.ok_or(format!("a run leaves step {at} by the missing outcome {outcome}"))?;
            self.entered.insert(next, way);
            at = next;
        }
    }

    fn outcome(&mut self, step: &Value, kind: &str, number: &BigRational) -> Option<usize> {
        if kind != "split" {
            let symbol = if number.is_zero() { '=' } else { ['>', '<'][usize::from(number.is_negative())] };
            return Some(usize::from(if kind == "!=" { symbol != '=' } else { kind.contains(symbol) }));
        }
        let Some(set) = index(&step["value"]).checked_sub(list(&self.certificate["circuit"]).len()) else {
            return Some(0);
        };
        let members = list(&self.certificate["sets"][set]["members"]);
        members.iter().position(|member| self.value(member).is_some_and(|member| member.number == *number))
    }
}

/// The distinct predicates so far, each with its count of polynomials.
#[derive(Default)]
struct Predicates(Vec<(Traced, u64)>, Reached);

impl Predicates {
    /// `None` if it is free of parameters.
    fn class_of(&mut self, value: &Traced) -> Option<usize> {
        let (first, second) = value.ratio(0, 1);
        if first == second {
            return None;
        }
        Some(self.0.iter().position(|known| known.0.is_multiple_of(value)).unwrap_or_else(|| {
            let degree = (1..).find(|&degree| value.fits(degree, degree)).unwrap();
            let polynomials = if value.fits(PLACES - 2, 0) || degree > 5 { 1 } else { 2 };
            self.1.degree = self.1.degree.max(degree as u64);
            self.1.polynomials += polynomials;
            self.0.push((value.clone(), polynomials));
            self.0.len() - 1
        }))
    }
}

/// An error is a missed path, or two answers where the counted signs are the same.
pub fn reached(certificate: &Value) -> Result<Reached, String> {
    let random = &mut Pcg64::seed_from_u64(0);
    let learned: Vec<bool> = certificate["variables"].as_str().unwrap().chars().map(|c| c == 'p').collect();
    let probed = |&moves: &bool| {
        let [start, slope, apart] = [(); 3].map(|()| random.random_range(0..PRIME));
        let line = (0..PLACES as u64).map(|at| (start + times(slope, at * u64::from(moves))) % PRIME);
        Traced { number: Zero::zero(), above: line.chain([apart]).collect(), below: vec![1; PLACES + 1] }
    };
    let (mut variables, mut predicates): (Vec<_>, _) =
        (learned.iter().map(probed).collect(), Predicates::default());
    for salt in 0..12 {
        let (mut classes, mut answers) = (BTreeSet::new(), BTreeMap::new());
        for round in 0..12 {
            for (variable, _) in variables.iter_mut().zip(&learned).filter(|(_, moves)| round == 0 || **moves)
            {
                variable.number = BigInt::from(random.random_range(-3..=3)).into();
            }
            let (entered, known) = Default::default();
            let walked = Run { certificate, variables: &variables, entered, salt, known }.walk()?;
            let Some((answer, tested)) = walked else { continue };
            let signed = |value: &Traced| Some((predicates.class_of(value)?, value.number.numer().sign()));
            let signs: Vec<_> = tested.iter().filter_map(signed).collect();
            classes.extend(signs.iter().map(|sign| sign.0));
            if *answers.entry(signs).or_insert(answer) != answer {
                return Err(format!("the counted signs do not decide whether step {answer} answers"));
            }
        }
        let polynomials = classes.iter().map(|&class| predicates.0[class].1).sum();
        predicates.1.per_instance = predicates.1.per_instance.max(polynomials);
    }
    Ok(predicates.1)
}
