//! Derives each entry's form again. A form equals its entry, as a rational function of the variables.

use super::atoms::Atoms;
use super::evidence::{Call, Certificate, Entry, Factoring, Function, Op, Operation, Rewrite};
use super::ids::{AtomId, EntryId, FactoringId, Id, List, ProductId, at};
use super::polynomial::{Factors, Polynomial};
use crate::number::{integer, long_rational, words};
use crate::{Checked, Meter, wrong};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};
use std::collections::HashMap;
use std::mem::replace;

/// A rational number times a product of atoms. The number 0 has the empty product.
#[derive(Clone)]
pub struct Form {
    pub coefficient: BigRational,
    pub product: ProductId,
}

/// A form whose product has no id yet.
struct Draft {
    coefficient: BigRational,
    factors: Factors,
}

/// u + (above/below) · v, for products with no negative exponent. The ratio is kept as two integers, since
/// hashing a fraction recurses without a bound.
#[derive(PartialEq, Eq, Hash)]
struct Sum {
    u: ProductId,
    above: BigInt,
    below: BigInt,
    v: ProductId,
    expands: Option<AtomId>,
}

/// A rational number times one atom.
#[derive(Clone)]
struct Multiple {
    factor: BigRational,
    atom: AtomId,
}

pub struct Circuit {
    pub atoms: Atoms,
    pub forms: List<EntryId, Form>,
    /// From an operation to the first entry that it is equal to.
    pub results: HashMap<Operation, EntryId>,
    /// Likewise, from a call.
    pub calls: HashMap<Call, EntryId>,
    pub meter: Meter,
    /// The variables that are the results of calls, and whether each has had its entry.
    called: HashMap<AtomId, bool>,
    /// For each factoring, parts / whole, which is identically 1.
    units: List<FactoringId, Factors>,
    sums: HashMap<Sum, Multiple>,
}

pub fn replay(certificate: &Certificate, meter: Meter) -> Checked<Circuit> {
    let mut atoms = Atoms::new(certificate.variables.chars().map(|kind| "pn".contains(kind)), &meter)?;
    for (place, terms) in certificate.polynomials.iter().enumerate() {
        atoms.add_written(at("polynomials", place, Polynomial::read(terms, atoms.variables()))?);
    }
    let kinds = certificate.variables.chars().enumerate();
    let called =
        kinds.filter(|(_, kind)| "fn".contains(*kind)).map(|(place, _)| (AtomId::at(place), false)).collect();
    let (forms, results, calls, units, sums) = Default::default();
    let mut circuit = Circuit { atoms, forms, results, calls, meter, called, units, sums };
    for (place, factoring) in certificate.factorings.iter().enumerate() {
        circuit.units.push(at("factorings", place, circuit.factoring(factoring))?);
    }
    for (place, entry) in certificate.circuit.iter().enumerate() {
        at("circuit", place, circuit.introduce(entry))?;
        let form = at("circuit", place, circuit.derive(entry))?;
        at("circuit", place, circuit.merge(entry, &form))?;
        let id = circuit.forms.push(form);
        if let Some(operation) = entry.apply {
            circuit.results.insert(operation, entry.same.unwrap_or(id));
        }
        if let Some(call) = &entry.call {
            circuit.calls.insert(call.clone(), id);
        }
    }
    Ok(circuit)
}

/// Whether the operation divides by the number 0.
pub fn is_undefined(op: Op, left: &Form, right: &Form) -> bool {
    match op {
        Op::Divide => right.coefficient.is_zero(),
        Op::Power => {
            left.coefficient.is_zero() && right.product == ProductId::ONE && right.coefficient.is_negative()
        }
        _ => false,
    }
}

impl Circuit {
    /// Rule: the result of a call is a variable with one entry, which comes after those of the arguments. It is
    /// free only if they all are.
    fn introduce(&mut self, entry: &Entry) -> Checked<()> {
        let was_seen = entry
            .variable
            .and_then(|variable| self.called.get_mut(&variable))
            .map(|seen| replace(seen, true));
        let (Some(Call { function, arguments }), Some(variable), Some(false)) =
            (&entry.call, entry.variable, was_seen)
        else {
            require!(
                entry.call.is_none() && was_seen.is_none(),
                "a call and its own new variable must come together"
            );
            return Ok(());
        };
        let count = arguments.len() as u64;
        let fits = match *function {
            Function::Root(index) => index >= 2 && count == 1,
            Function::Exp | Function::Log => count == 1,
            Function::Eigenvalue(size, index) => {
                index < size && count == u64::from(size) * (u64::from(size) + 1) / 2
            }
        };
        require!(fits, "its function does not fit its arguments");
        for &argument in arguments {
            let is_free = self.atoms.is_free(self.forms.get(argument)?.product);
            let may_vary = !self.atoms.atom_degree(variable).is_zero();
            require!(
                is_free || may_vary,
                "it is marked as free, but entry {argument} may depend on a parameter"
            );
        }
        Ok(())
    }

    /// Rule: with calls, no atom below the line may be 0 on a run that computes the entry. A rewrite trades some
    /// atoms for others of the same product, so it may put one there anew only for atoms that all were there.
    fn rewrite(&self, factors: &Factors, Rewrite { factoring, power }: &Rewrite) -> Checked<Factors> {
        let unit =
            Factors::default().times_power(self.units.get(*factoring)?, integer(power)?, &self.meter)?;
        let after = factors.times_power(&unit, 1, &self.meter)?;
        let were_below = |atoms: Factors| atoms.atoms().all(|atom| factors.is_below(atom));
        let is_safe =
            self.called.is_empty() || were_below(after.denominator()) || were_below(unit.numerator());
        require!(is_safe, "factoring {factoring} divides it by a polynomial that may be 0");
        Ok(after)
    }

    fn derive(&mut self, entry: &Entry) -> Checked<Form> {
        let Draft { coefficient, mut factors } = match (&entry.number, entry.variable, entry.apply) {
            (Some(number), None, None) => {
                Draft { coefficient: long_rational(number, &self.meter)?, factors: Factors::default() }
            }
            (None, Some(atom), None) if atom.place() < self.atoms.variables() => {
                Draft { coefficient: BigRational::one(), factors: Factors::atom(atom) }
            }
            (None, None, Some(operation)) => self.apply(operation, entry.expands)?,
            _ => return wrong("it is not one number, one known variable or one operation"),
        };
        for rewrite in &entry.rewrites {
            factors = self.rewrite(&factors, rewrite)?;
        }
        let product =
            if coefficient.is_zero() { ProductId::ONE } else { self.atoms.product(factors, &self.meter)? };
        Ok(Form { coefficient, product })
    }

    /// Rule: two entries are one only if their forms are equal.
    fn merge(&self, entry: &Entry, form: &Form) -> Checked<()> {
        let Some(same) = entry.same else { return Ok(()) };
        let (x, Form { coefficient: y, product }) = (&form.coefficient, self.forms.get(same)?);
        let is_equal = x.numer() == y.numer() && x.denom() == y.denom() && form.product == *product;
        require!(is_equal, "it is not entry {same}");
        Ok(())
    }

    fn apply(&mut self, Operation { op, left, right }: Operation, expands: Option<AtomId>) -> Checked<Draft> {
        let (left, right) = (self.forms.get(left)?, self.forms.get(right)?);
        require!(!is_undefined(op, left, right), "it divides by zero");
        self.pay(&left.coefficient, &right.coefficient)?;
        let (left, right) = (left.clone(), right.clone());
        match op {
            Op::Add => self.sum(left, right, expands),
            Op::Subtract | Op::Compare => {
                self.sum(left, Form { coefficient: -right.coefficient, ..right }, expands)
            }
            Op::Multiply => Ok(Draft {
                coefficient: left.coefficient * right.coefficient,
                factors: self.product(left.product, right.product, 1)?,
            }),
            Op::Divide => Ok(Draft {
                coefficient: left.coefficient / right.coefficient,
                factors: self.product(left.product, right.product, -1)?,
            }),
            Op::Power => self.power(&left, &right),
        }
    }

    /// Pays for arithmetic on two fractions. Reducing the result takes quadratic time.
    fn pay(&self, x: &BigRational, y: &BigRational) -> Checked<()> {
        let length: f64 = [x.numer(), x.denom(), y.numer(), y.denom()].into_iter().map(words).sum();
        self.meter.spend(8.0 * length * length)?;
        self.meter.hold(length)
    }

    /// u times a power of v.
    fn product(&self, u: ProductId, v: ProductId, power: impl Into<BigInt>) -> Checked<Factors> {
        self.atoms.factors(u).times_power(self.atoms.factors(v), power, &self.meter)
    }

    /// Rule: a power to a constant integer raises the coefficient, and scales the exponents.
    fn power(&self, base: &Form, exponent: &Form) -> Checked<Draft> {
        require!(
            exponent.product == ProductId::ONE && exponent.coefficient.is_integer(),
            "the exponent is no integer"
        );
        let (x, exponent) = (&base.coefficient, exponent.coefficient.to_integer());
        let growth = (x.numer().bits() + x.denom().bits()).saturating_sub(2) as f64;
        let length = growth * exponent.magnitude().to_u64().unwrap_or(u64::MAX) as f64 / 32.0;
        self.meter.spend(length * length)?;
        self.meter.hold(length)?;
        Ok(Draft {
            coefficient: Pow::pow(x, &exponent),
            factors: self.product(ProductId::ONE, base.product, exponent)?,
        })
    }

    /// Rule: in a sum, each atom's least exponent is a common factor, and the rest is one atom.
    fn sum(&mut self, left: Form, right: Form, expands: Option<AtomId>) -> Checked<Draft> {
        if left.coefficient.is_zero() || right.coefficient.is_zero() || left.product == right.product {
            let product = if left.coefficient.is_zero() { right.product } else { left.product };
            let factors = self.product(product, ProductId::ONE, 1)?;
            return Ok(Draft { coefficient: left.coefficient + right.coefficient, factors });
        }
        // What the left has beyond the right is the numerator of their quotient.
        let left_rest = self.product(left.product, right.product, -1)?.numerator();
        let common = self.atoms.factors(left.product).times_power(&left_rest, -1, &self.meter)?;
        let right_rest = self.atoms.factors(right.product).times_power(&common, -1, &self.meter)?;
        let left = Form { product: self.atoms.product(left_rest, &self.meter)?, ..left };
        let right = Form { product: self.atoms.product(right_rest, &self.meter)?, ..right };

        // One order and one scale, so that multiples of a sum share its atom.
        let (first, second) = if left.product < right.product { (left, right) } else { (right, left) };
        let (above, below) = (second.coefficient / &first.coefficient).into_raw();
        let Multiple { factor, atom } =
            self.atom_of(Sum { u: first.product, above, below, v: second.product, expands })?;
        self.pay(&first.coefficient, &factor)?;
        let factors = common.times_power(&Factors::atom(atom), 1, &self.meter)?;
        Ok(Draft { coefficient: first.coefficient * factor, factors })
    }

    fn atom_of(&mut self, sum: Sum) -> Checked<Multiple> {
        if let Some(known) = self.sums.get(&sum) {
            return Ok(known.clone());
        }
        let multiple = match sum.expands {
            Some(atom) => Multiple { factor: self.expansion(&sum, atom)?, atom },
            None => {
                let ratio = BigRational::new_raw(sum.above.clone(), sum.below.clone());
                Multiple {
                    factor: BigRational::one(),
                    atom: self.atoms.add_sum(sum.u, ratio, sum.v, &self.meter)?,
                }
            }
        };
        self.sums.insert(sum, multiple.clone());
        Ok(multiple)
    }

    /// Rule: the sum, multiplied out, is a multiple of a written polynomial. Returns the multiple.
    fn expansion(&self, Sum { u, above, below, v, .. }: &Sum, atom: AtomId) -> Checked<BigRational> {
        // Both sides are taken times `below`, which keeps them whole.
        let expanded = |scale: &BigInt, factors: &Factors| self.atoms.expanded(scale, factors, &self.meter);
        let total = expanded(below, self.atoms.factors(*u))?.plus(expanded(above, self.atoms.factors(*v))?);
        let claimed = expanded(below, &Factors::atom(atom))?;
        match (total.first_coefficient(), claimed.first_coefficient()) {
            (None, None) => Ok(BigRational::zero()),
            (Some(found), Some(wanted))
                if total.scaled(wanted, &self.meter)? == claimed.scaled(found, &self.meter)? =>
            {
                self.pay(&found.clone().into(), &wanted.clone().into())?;
                Ok(BigRational::new(found.clone(), wanted.clone()))
            }
            _ => wrong(format!("its sum is no multiple of polynomial {atom}")),
        }
    }

    /// Rule: a non-zero written polynomial is the product of others. Returns their quotient, which is 1.
    fn factoring(&self, factoring: &Factoring) -> Checked<Factors> {
        let (whole, parts) = (Factors::atom(factoring.whole), Factors::read(&factoring.parts));
        let expanded = |factors: &Factors| self.atoms.expanded(&BigInt::one(), factors, &self.meter);
        let product = expanded(&parts)?;
        let holds = product.first_coefficient().is_some() && product == expanded(&whole)?;
        require!(holds, "the parts do not multiply to polynomial {}", factoring.whole);
        parts.times_power(&whole, -1, &self.meter)
    }
}
