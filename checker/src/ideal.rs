//! The rules for an approximate vanishing ideal, as docs/formats/certificate-ideal.md states them.

use super::number::{compare, integer, rational};
use super::{Case, Checked, Conclusion, Failure, Meter, unreadable, wrong};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use serde::Deserialize;
use std::collections::BTreeMap;

const MAX_DEGREE: usize = 1000;

/// The rows of a data file, as the table reader gives them.
pub trait Points {
    fn rows(&self) -> usize;
    /// Empty if there is no label column.
    fn label(&self, row: usize) -> &str;
    fn number(&self, row: usize, feature: usize) -> BigRational;
}

/// Reads these feature columns and this label column, which count from 1.
pub type ReadPoints<'a> = dyn Fn(&[usize], Option<usize>) -> Result<Box<dyn Points>, String> + Sync + 'a;

#[derive(Deserialize)]
pub struct Certificate {
    claims: Claims,
    ideals: Vec<Ideal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    psi: String,
    tau: String,
    features: Vec<usize>,
    label: Option<usize>,
    scale: String,
    order: Vec<usize>,
}

#[derive(Deserialize)]
struct Ideal {
    label: String,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    term: String,
    accepted: bool,
    numerators: Vec<String>,
    denominator: String,
}

/// The places in `order` of a term's factors, descending. Terms of one degree sort as the border does.
type Term = Vec<usize>;

/// The sum over the points of each of some terms.
type Moments = BTreeMap<Term, BigInt>;

/// One label's distinct points with their counts, as integers over a denominator for each variable.
struct Sample<'a> {
    points: BTreeMap<Vec<BigInt>, u64>,
    denominators: &'a [BigInt],
}

struct Rules<'a> {
    psi: BigRational,
    /// τ − 1.
    radius: BigRational,
    order: &'a [usize],
    meter: Meter,
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    let Certificate { claims, ideals } = &case.read()?;
    let (psi, radius) = (rational(&claims.psi)?, rational(&claims.tau)? - BigRational::one());
    require!(!psi.is_negative() && radius.numer() >= radius.denom(), "psi must be ≥ 0 and tau ≥ 2");
    check_columns(claims)?;
    let Some(read) = case.surroundings.data else {
        return unreadable("an ideal is checked against its points; give --data FILE");
    };
    let points = read(&claims.features, claims.label).map_err(Failure::Unreadable)?;
    let rules = Rules { psi, radius, order: &claims.order, meter: case.meter(1e12, 5e8) };
    let scaled = claims.order.iter().map(|x| rules.scaled_column(&*points, x - 1, &claims.scale));
    let (mut columns, denominators): (Vec<Vec<BigInt>>, Vec<BigInt>) = scaled.collect::<Checked<_>>()?;
    let mut groups: BTreeMap<&str, BTreeMap<Vec<BigInt>, u64>> = BTreeMap::new();
    for row in 0..points.rows() {
        let point = columns.iter_mut().map(|column| std::mem::take(&mut column[row])).collect();
        *groups.entry(points.label(row)).or_default().entry(point).or_default() += 1;
    }
    let mut conclusion = Conclusion::default();
    for Ideal { label, steps } in ideals {
        let name = if claims.label.is_some() { format!("label {label:?}") } else { "all points".into() };
        let Some(points) = groups.remove(label.as_str()) else {
            return wrong(format!("{name}: repeated, or not in the data"));
        };
        let count: u64 = points.values().sum();
        rules.replay(&name, steps, &Sample { points, denominators: &denominators })?;
        let generators = steps.iter().filter(|step| step.accepted).count();
        conclusion.prove(format!(
            "{name} ({count} points): the {generators} generators vanish approximately, and for each of the {} \
             other border terms no polynomial in the terms of O before it does",
            steps.len() - generators
        ), &[]);
    }
    require!(groups.is_empty(), "no ideal for the labels {:?}", groups.keys().take(5).collect::<Vec<_>>());
    let reader = "The table reader, which gives the data file's numbers and labels.";
    conclusion.trust(reader);
    Ok(conclusion)
}

pub fn rehearse(case: &Case, _points: &dyn Points) -> Checked<()> {
    let Certificate { claims, ideals } = &case.read()?;
    rational(&claims.psi).and(rational(&claims.tau))?;
    let steps = ideals.iter().flat_map(|ideal| &ideal.steps);
    steps
        .flat_map(|step| step.numerators.iter().chain([&step.denominator]))
        .try_for_each(|text| integer(text).map(drop))
}

/// The features ascend, the label is none of them, and `order` lists each variable once.
fn check_columns(Claims { features, label, order, .. }: &Claims) -> Checked<()> {
    let ascend = features.first().is_some_and(|&first| first > 0) && features.is_sorted_by(|a, b| a < b);
    let label_is_apart = label.is_none_or(|label| label > 0 && !features.contains(&label));
    require!(ascend && label_is_apart, "the columns must be distinct, ascend and count from 1");
    let mut sorted = order.clone();
    sorted.sort_unstable();
    require!(sorted.into_iter().eq(1..=features.len()), "`order` must list each variable once");
    Ok(())
}

/// The number that scaling maps to 0, and the factor by which it stretches.
fn scaling(scale: &str, values: &[BigRational]) -> Checked<(BigRational, BigRational)> {
    let range = values.iter().min_by(|a, b| compare(a, b)).zip(values.iter().max_by(|a, b| compare(a, b)));
    let (low, high) = match (scale, scale.split_once(".."), range) {
        ("none", ..) => (BigRational::zero(), BigRational::one()),
        ("minmax", _, Some((a, b))) if compare(a, b).is_eq() => return Ok((a.clone(), BigRational::zero())),
        ("minmax", _, Some((low, high))) => (low.clone(), high.clone()),
        (_, Some((low, high)), _) => (rational(low)?, rational(high)?),
        _ => return unreadable("`scale` is not minmax, none or LOW..HIGH"),
    };
    require!(compare(&low, &high).is_lt(), "the scale's range is empty");
    Ok((low.clone(), (high - low).recip()))
}

fn lcm(a: BigInt, b: &BigInt) -> BigInt {
    let remainder = &a % b;
    if remainder.is_zero() { a } else { a * BigRational::new(remainder, b.clone()).denom() }
}

fn words(bits: u64) -> f64 {
    (bits / 64 + 4) as f64
}

/// The terms of the next degree all of whose proper divisors are in O, in order. `last` is the sorted
/// part of O of the highest degree; divisors of lower degree divide its members, so are in O already.
fn border(last: &[Term], variables: usize) -> impl Iterator<Item = Term> {
    let below = move |x: usize| last.iter().take_while(move |t| t.first() <= Some(&x));
    let grown = (0..variables).flat_map(move |x| below(x).map(move |t| [&[x], &t[..]].concat()));
    let is_in_o = move |t: Term| last.binary_search(&t).is_ok();
    grown.filter(move |u: &Term| (0..u.len()).all(|i| is_in_o([&u[..i], &u[i + 1..]].concat())))
}

fn product(s: &Term, t: &Term) -> Term {
    let mut factors = [&s[..], &t[..]].concat();
    factors.sort_unstable_by(|a, b| b.cmp(a));
    factors
}

fn value(term: &Term, point: &[BigInt]) -> BigInt {
    term.iter().map(|&x| &point[x]).product()
}

/// O so far. Entry (s, t) of its Gram matrix is `sums[s][t]` / (m · `denominators[s]` · `denominators[t]`).
struct Gram {
    terms: Vec<Term>,
    sums: Vec<Vec<BigInt>>,
    denominators: Vec<BigInt>,
}

impl Rules<'_> {
    /// One feature of all rows, scaled, as integers over a common denominator.
    fn scaled_column(&self, points: &dyn Points, x: usize, scale: &str) -> Checked<(Vec<BigInt>, BigInt)> {
        let values: Vec<BigRational> = (0..points.rows()).map(|row| points.number(row, x)).collect();
        let (low, factor) = scaling(scale, &values)?;
        let common = values.iter().map(BigRational::denom).fold(low.denom().clone(), lcm);
        let unit = factor / &common;
        let size = words(common.bits() + low.numer().bits() + unit.numer().bits());
        self.meter.hold(values.len() as f64 * size)?;
        let whole = |x: &BigRational| x.numer() * (&common / x.denom());
        let shift = whole(&low);
        Ok((values.iter().map(|x| (whole(x) - &shift) * unit.numer()).collect(), unit.denom().clone()))
    }

    fn name(&self, term: &Term) -> String {
        let mut variables: Vec<usize> = term.iter().map(|&place| self.order[place]).collect();
        variables.sort_unstable();
        let exponent = |count: usize| if count == 1 { String::new() } else { format!("^{count}") };
        let power = |run: &[usize]| format!("x{}{}", run[0], exponent(run.len()));
        variables.chunk_by(|a, b| a == b).map(power).collect::<Vec<_>>().join("*")
    }

    /// The steps are the border terms, degree after degree, until the border is empty.
    fn replay(&self, name: &str, mut steps: &[Step], sample: &Sample) -> Checked<()> {
        let (mut last, count) = (vec![Term::new()], BigInt::from(sample.points.values().sum::<u64>()));
        let mut gram = Gram { terms: last.clone(), sums: vec![vec![count]], denominators: vec![1.into()] };
        for _ in 0..=MAX_DEGREE {
            let terms: Vec<Term> = border(&last, self.order.len()).take(steps.len() + 1).collect();
            if terms.is_empty() {
                require!(steps.is_empty(), "{name}: there are steps after the border is empty");
                return Ok(());
            }
            let (before, mut size) = (gram.terms.len(), gram.terms.len());
            for (i, term) in terms.iter().enumerate() {
                let wanted = self.name(term);
                let fits = steps.get(i).is_some_and(|s| s.term == wanted && s.numerators.len() == size);
                require!(fits, "{name}: the next step must be {wanted}, with {size} numerators");
                size += usize::from(!steps[i].accepted);
            }
            let moments = self.moments(&gram.terms, &terms, steps, sample)?;
            for (term, step) in terms.iter().zip(steps) {
                let row = gram.terms.iter().chain([term]).map(|t| moments[&product(t, term)].clone());
                gram.sums.push(row.collect());
                gram.denominators.push(value(term, sample.denominators));
                self.check_witness(&format!("{name}, term {}", step.term), step, &gram)?;
                if step.accepted {
                    gram.sums.pop();
                    gram.denominators.pop();
                } else {
                    gram.terms.push(term.clone());
                }
            }
            (last, steps) = (gram.terms[before..].to_vec(), &steps[terms.len()..]);
        }
        unreadable(format!("the degree is past the checker's limit of {MAX_DEGREE}"))
    }

    /// The sum over the points of each border term times itself and times each term of O before it.
    fn moments(&self, old: &[Term], border: &[Term], steps: &[Step], sample: &Sample) -> Checked<Moments> {
        let terms: Vec<&Term> = old.iter().chain(border).collect();
        let longest = |x: usize| sample.points.keys().map(|point| point[x].bits()).max().unwrap_or(0);
        let bits: Vec<u64> = (0..self.order.len()).map(longest).collect();
        let (mut kept, mut pairs): (Vec<usize>, _) = ((0..old.len()).collect(), BTreeMap::new());
        for (u, step) in (old.len()..terms.len()).zip(steps) {
            for &t in kept.iter().chain([&u]) {
                let moment = product(terms[t], terms[u]);
                let (size, degree) = (words(moment.iter().map(|&x| bits[x]).sum()), moment.len() as f64);
                self.meter.hold(size + degree)?;
                if pairs.insert(moment, (t, u, BigInt::zero())).is_none() {
                    self.meter.spend(sample.points.len() as f64 * size * (size + degree))?;
                }
            }
            kept.extend((!step.accepted).then_some(u));
        }
        let mut sums: Vec<&mut (usize, usize, BigInt)> = pairs.values_mut().collect();
        for (point, &count) in &sample.points {
            let values: Vec<BigInt> = terms.iter().map(|term| value(term, point)).collect();
            let weighted: Vec<BigInt> = values.iter().map(|value| value * count).collect();
            for (t, u, sum) in sums.iter_mut().filter(|(_, u, _)| !values[*u].is_zero()) {
                *sum += &weighted[*t] * &values[*u];
            }
        }
        Ok(pairs.into_iter().map(|(moment, (_, _, sum))| (moment, sum)).collect())
    }

    /// The last row of `gram` is that of the step's term. With v = (c, 1) = n / q, and L a common
    /// denominator of the terms, h = Gv · m q L² is integral.
    fn check_witness(&self, place: &str, step: &Step, gram: &Gram) -> Checked<()> {
        let q = integer(&step.denominator)?;
        require!(q.is_positive(), "{place}: the denominator is not positive");
        let mut n = step.numerators.iter().map(|text| integer(text)).collect::<Checked<Vec<_>>>()?;
        n.push(q.clone());
        let common = gram.denominators.iter().fold(BigInt::one(), lcm);
        let longest = |all: &[BigInt]| words(all.iter().map(BigInt::bits).max().unwrap_or(0) + common.bits());
        let entry = gram.sums.iter().map(|row| longest(row)).fold(0.0, f64::max);
        self.meter.spend(n.len() as f64 * (longest(&n) + entry) * (longest(&n) + n.len() as f64 * entry))?;
        let lifts: Vec<BigInt> = gram.denominators.iter().map(|denominator| &common / denominator).collect();
        let lifted: Vec<BigInt> = n.iter().zip(&lifts).map(|(n, lift)| n * lift).collect();
        let row =
            |s: usize| (0..n.len()).map(|t| &gram.sums[s.max(t)][s.min(t)] * &lifted[t]).sum::<BigInt>();
        let mut h: Vec<BigInt> = (0..n.len()).map(|s| row(s) * &lifts[s]).collect();
        let own = &q * h.pop().unwrap_or_default();
        let others: BigInt = n.iter().zip(&h).map(|(n, h)| n * h).sum();
        let unit = &gram.sums[0][0] * (&q * &common).pow(2);
        if step.accepted {
            let norm: BigInt = n[..h.len()].iter().map(BigInt::abs).sum();
            self.check_accepted(place, [norm, q], [own + others, unit])
        } else {
            let steepest = h.iter().map(BigInt::abs).max().unwrap_or_default() * &q;
            self.check_rejected(place, own - others, steepest * 2, &unit)
        }
    }

    /// ‖c‖₁ ≤ τ − 1 and f(c) ≤ ψ. Each is given as a numerator and a positive denominator.
    fn check_accepted(&self, place: &str, norm: [BigInt; 2], error: [BigInt; 2]) -> Checked<()> {
        let at_most = |[a, b]: [BigInt; 2], most: &BigRational| a * most.denom() <= b * most.numer();
        require!(at_most(norm, &self.radius), "{place}: the generator's l1 norm exceeds tau");
        require!(at_most(error, &self.psi), "{place}: the generator's mean squared error exceeds psi");
        Ok(())
    }

    /// f(c) − ⟨∇f(c), c⟩ − (τ − 1)‖∇f(c)‖∞ > ψ. By convexity the left side bounds f on the whole ball.
    /// `intercept` is f(c) − ⟨∇f(c), c⟩ and `slope` is ‖∇f(c)‖∞, both times `unit`.
    fn check_rejected(&self, place: &str, intercept: BigInt, slope: BigInt, unit: &BigInt) -> Checked<()> {
        let lower = intercept * self.radius.denom() - slope * self.radius.numer();
        let exceeds = lower * self.psi.denom() > unit * self.radius.denom() * self.psi.numer();
        require!(exceeds, "{place}: the witness does not show that every error exceeds psi");
        Ok(())
    }
}
