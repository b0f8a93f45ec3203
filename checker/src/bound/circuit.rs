//! Derives each value's form and degree again. A form is a rational number times a product of atoms with
//! signed exponents, and an atom is a polynomial with a bound on its degree in the parameters.

use super::super::number::{integer, long_rational, words};
use super::super::{Checked, Meter, wrong};
use super::polynomial::{self, Factors, Polynomial, collected, size, times};
use super::{Certificate, at, item};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};
use serde::Deserialize;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Compare,
}

/// A number, a variable, or an operation on two earlier entries.
#[derive(Deserialize)]
pub struct Entry {
    number: Option<String>,
    variable: Option<usize>,
    apply: Option<(Op, usize, usize)>,
    /// The written polynomial that its sum is a multiple of.
    expands: Option<usize>,
    #[serde(default)]
    rewrites: Vec<(usize, String)>,
    /// An earlier entry that it is equal to.
    same: Option<usize>,
}

/// A coefficient, and the number of a product. Product 0 is the empty one, which every constant has.
pub type Form = (BigRational, usize);
/// u + r · v, and the polynomial that it expands to. `Hash` on r itself would recurse without a bound.
type Sum = (usize, (BigInt, BigInt), usize, Option<usize>);

#[derive(Default)]
pub struct Circuit {
    pub forms: Vec<Form>,
    /// For each product, bounds on the degrees of its numerator and of its denominator.
    pub weights: Vec<[BigInt; 2]>,
    /// From an operation to the first entry that it is equal to.
    pub results: HashMap<(Op, usize, usize), usize>,
    pub meter: Meter,
    products: Vec<Rc<Factors>>,
    product_numbers: HashMap<Rc<Factors>, usize>,
    /// The atoms are the variables, then the written polynomials, then the sums that are not expanded.
    variables: usize,
    written: Vec<Polynomial>,
    degrees: Vec<BigInt>,
    /// Products that are identically 1.
    units: Vec<Factors>,
    /// Each sum is this multiple of this atom.
    sums: HashMap<Sum, (BigRational, usize)>,
}

pub fn replay(certificate: &Certificate, meter: Meter) -> Checked<Circuit> {
    meter.hold(8 * certificate.variables.len())?;
    let degrees: Vec<_> = certificate.variables.chars().map(|kind| u8::from(kind == 'p').into()).collect();
    let mut circuit = Circuit { variables: degrees.len(), degrees, meter, ..Circuit::default() };
    circuit.number(Factors::new())?;
    for (index, terms) in certificate.polynomials.iter().enumerate() {
        let written = at("polynomials", index, polynomial::read(terms, circuit.variables))?;
        let degree = written.iter().map(|(monomial, _)| circuit.weigh(monomial)[0].clone()).max();
        circuit.degrees.push(degree.unwrap_or_default());
        circuit.written.push(written);
    }
    for (index, (whole, parts)) in certificate.factorings.iter().enumerate() {
        circuit.units.push(at("factorings", index, circuit.factoring(*whole, polynomial::factors(parts)))?);
    }
    for (index, entry) in certificate.circuit.iter().enumerate() {
        let form = at("circuit", index, circuit.derive(entry).and_then(|form| circuit.merge(entry, form)))?;
        circuit.results.extend(entry.apply.map(|operation| (operation, entry.same.unwrap_or(index))));
        circuit.forms.push(form);
    }
    Ok(circuit)
}

pub fn is_undefined(op: Op, (x, _): &Form, (y, v): &Form) -> bool {
    (op == Op::Divide && y.is_zero()) || (op == Op::Power && x.is_zero() && *v == 0 && y.is_negative())
}

impl Circuit {
    fn derive(&mut self, entry: &Entry) -> Checked<Form> {
        let (coefficient, mut factors) = match (&entry.number, entry.variable, entry.apply) {
            (Some(number), None, None) => (long_rational(number, &self.meter)?, Factors::new()),
            (None, Some(atom), None) if atom < self.variables => (One::one(), vec![(atom, One::one())]),
            (None, None, Some((op, left, right))) => self.apply(op, left, right, entry.expands)?,
            _ => return wrong("it is not one number, one known variable or one operation"),
        };
        for (factoring, power) in &entry.rewrites {
            factors = self.product(&factors, item(&self.units, *factoring, "factoring")?, integer(power)?)?;
        }
        let product = if coefficient.is_zero() { 0 } else { self.number(factors)? };
        Ok((coefficient, product))
    }

    fn apply(&mut self, op: Op, a: usize, b: usize, atom: Option<usize>) -> Checked<(BigRational, Factors)> {
        let (left, right) = (item(&self.forms, a, "entry")?, item(&self.forms, b, "entry")?);
        require!(!is_undefined(op, left, right), "it divides by zero");
        self.pay([&left.0, &right.0])?;
        let ((x, u), (y, v)) = (left.clone(), right.clone());
        match op {
            Op::Add => self.sum((x, u), (y, v), atom),
            Op::Subtract | Op::Compare => self.sum((x, u), (-y, v), atom),
            Op::Multiply => Ok((x * y, self.product(&self.products[u], &self.products[v], 1)?)),
            Op::Divide => Ok((x / y, self.product(&self.products[u], &self.products[v], -1)?)),
            Op::Power if v == 0 && y.is_integer() => self.power((x, u), y.to_integer()),
            Op::Power => wrong("the exponent is no integer"),
        }
    }

    /// Pays for arithmetic on two fractions. Reducing the result takes quadratic time.
    fn pay(&self, numbers: [&BigRational; 2]) -> Checked<()> {
        let length: f64 = numbers.iter().map(|number| words(number.numer()) + words(number.denom())).sum();
        self.meter.spend(8.0 * length * length).and(self.meter.hold(length))
    }

    /// Rule: two values are one only if their forms are equal.
    fn merge(&self, entry: &Entry, (x, u): Form) -> Checked<Form> {
        if let Some(same) = entry.same {
            let (y, v) = item(&self.forms, same, "entry")?;
            require!((x.numer(), x.denom(), u) == (y.numer(), y.denom(), *v), "it is not entry {same}");
        }
        Ok((x, u))
    }

    /// Rule: × adds exponents, and ÷ subtracts them. This is `left` times a power of `right`.
    fn product(&self, left: &Factors, right: &Factors, power: impl Into<BigInt>) -> Checked<Factors> {
        let power = power.into();
        self.meter.pass(size(left) + size(right) * words(&power))?;
        let raised = right.iter().map(|(atom, exponent)| (*atom, exponent * &power));
        Ok(collected(left.iter().cloned().chain(raised)))
    }

    /// Rule: a power to a constant integer scales exponents.
    fn power(&self, (x, u): Form, exponent: BigInt) -> Checked<(BigRational, Factors)> {
        let growth = (x.numer().bits() + x.denom().bits()).saturating_sub(2) as f64;
        let length = growth * exponent.magnitude().to_u64().unwrap_or(u64::MAX) as f64 / 32.0;
        self.meter.spend(length * length).and(self.meter.hold(length))?;
        Ok((Pow::pow(&x, &exponent), self.product(&Factors::new(), &self.products[u], exponent)?))
    }

    /// Rule: in a sum, each atom's least exponent is a common factor, and the rest is one atom.
    fn sum(&mut self, (x, u): Form, (y, v): Form, expands: Option<usize>) -> Checked<(BigRational, Factors)> {
        if x.is_zero() || y.is_zero() || u == v {
            return Ok((x + y, self.product(&self.products[u.max(v)], &Factors::new(), 1)?));
        }
        // What the left has beyond the right is the numerator of their quotient.
        let mut beyond = self.product(&self.products[u], &self.products[v], -1)?;
        beyond.retain(|(_, exponent)| exponent.is_positive());
        let common = self.product(&self.products[u], &beyond, -1)?;
        let (u, v) = (self.number(beyond)?, self.number(self.product(&self.products[v], &common, -1)?)?);
        let ((x, u), (y, v)) = if u < v { ((x, u), (y, v)) } else { ((y, v), (x, u)) };
        let sum = (u, (y / &x).into_raw(), v, expands);
        let (multiple, atom) = match (self.sums.get(&sum), expands) {
            (Some(known), _) => known.clone(),
            (None, Some(atom)) => (self.expansion(&sum, atom)?, atom),
            (None, None) => {
                self.meter.hold(words(self.degree(u)) + words(self.degree(v)))?;
                self.degrees.push(self.degree(u).max(self.degree(v)).clone());
                (One::one(), self.degrees.len() - 1)
            }
        };
        self.pay([&x, &multiple])?;
        self.sums.insert(sum, (multiple.clone(), atom));
        Ok((x * multiple, self.product(&common, &vec![(atom, One::one())], 1)?))
    }

    /// Rule: u + r · v, multiplied out, is a multiple of a written polynomial. Returns the multiple.
    fn expansion(&self, (u, (above, below), v, _): &Sum, atom: usize) -> Checked<BigRational> {
        let terms = [self.expanded(below, &self.products[*u])?, self.expanded(above, &self.products[*v])?];
        let (total, whole) = (collected(terms.into_iter().flatten()), vec![(atom, One::one())]);
        let claimed = self.expanded(below, &whole)?;
        let (Some((_, found)), Some((_, wanted))) = (total.first(), claimed.first()) else {
            require!(total == claimed, "its sum is no multiple of polynomial {atom}");
            return Ok(Zero::zero());
        };
        let scaled = |by: &BigInt, terms| times(&vec![(Factors::new(), by.clone())], terms, &self.meter);
        let is_multiple = scaled(wanted, &total)? == scaled(found, &claimed)?;
        require!(is_multiple, "its sum is no multiple of polynomial {atom}");
        self.pay([&found.clone().into(), &wanted.clone().into()])?;
        Ok(BigRational::new(found.clone(), wanted.clone()))
    }

    /// Rule: a non-zero written polynomial is the product of others. Returns their quotient, which is 1.
    fn factoring(&self, atom: usize, parts: Factors) -> Checked<Factors> {
        let (one, whole) = (BigInt::one(), vec![(atom, One::one())]);
        let product = self.expanded(&one, &parts)?;
        let holds = !product.is_empty() && product == self.expanded(&one, &whole)?;
        require!(holds, "the parts do not multiply to polynomial {atom}");
        self.product(&parts, &whole, -1)
    }

    /// `scale` is not zero, and the exponents are positive.
    fn expanded(&self, scale: &BigInt, factors: &Factors) -> Checked<Polynomial> {
        let (monomial, others) = factors.split_at(factors.partition_point(|f| f.0 < self.variables));
        let mut product = vec![(monomial.to_vec(), scale.clone())];
        for (atom, exponent) in others {
            let base = self.written.get(atom - self.variables);
            let Some(base) = base else { return wrong(format!("atom {atom} is no written polynomial")) };
            // The product grows with each step, so a hopeless power is refused before the first.
            let steps = exponent.to_u64().unwrap_or(u64::MAX);
            self.meter.spend((steps as f64).powi(2))?;
            for _ in 0..steps {
                product = times(&product, base, &self.meter)?;
            }
        }
        Ok(product)
    }

    /// Rule: the degree above the line, or below it, is at most its atoms' degrees times their exponents.
    fn weigh(&self, factors: &Factors) -> [BigInt; 2] {
        let mut weights = [BigInt::ZERO; 2];
        for (atom, exponent) in factors {
            weights[usize::from(exponent.is_negative())] += exponent.abs() * &self.degrees[*atom];
        }
        weights
    }

    /// Equal products get one number.
    fn number(&mut self, factors: Factors) -> Checked<usize> {
        if let Some(&known) = self.product_numbers.get(&factors) {
            return Ok(known);
        }
        let work: f64 = factors.iter().map(|(atom, e)| words(e) * words(&self.degrees[*atom])).sum();
        self.meter.spend(work)?;
        let weights = self.weigh(&factors);
        self.meter.hold(size(&factors) + words(&weights[0]) + words(&weights[1]))?;
        let factors = Rc::new(factors.to_vec());
        self.product_numbers.insert(factors.clone(), self.products.len());
        self.products.push(factors);
        self.weights.push(weights);
        Ok(self.products.len() - 1)
    }

    pub fn is_free(&self, product: usize) -> bool {
        self.weights[product].iter().all(Zero::is_zero)
    }

    pub fn degree(&self, product: usize) -> &BigInt {
        let [above, below] = &self.weights[product];
        above.max(below)
    }
}
