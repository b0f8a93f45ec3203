//! Fits an approximate vanishing ideal.

use super::Points;
use super::error::{Error, Result};
use crate::hooks::Hooks;
use crate::ideals::{Decision, Ideal, Term};
use crate::io::Columns;
use crate::jobs::Mode;
use crate::jobs::oavi::fit::{FittedIdeals, Method};
use crate::jobs::oavi::points::Layout;
use crate::numeric::{parse_exact, to_float};

/// The oracle approximate vanishing ideal algorithm, which finds the polynomials that nearly vanish on
/// a set of points. It is `gjcheck oavi fit`.
///
/// ```
/// use gjcheck::{Oavi, Points};
///
/// let line = Points::from_rows(&[[0.0, 1.0], [0.5, 0.5], [1.0, 0.0]])?;
/// let ideal = Oavi::new("0", "1000")?.scale("none")?.exact().fit(&line)?;
/// assert_eq!(ideal.terms(), ["1", "x1", "x1^2"]);
///
/// let first = ideal.generators().next().unwrap();
/// assert_eq!(first.leading(), "x2");
/// assert_eq!(first.coefficients(), ["-1", "1"]); // x2 - 1 + x1
/// assert_eq!(first.mean_square(), 0.0);
/// assert_eq!(ideal.evaluate(&[2.0, 3.0])?, [4.0, 3.0]);
/// # Ok::<(), gjcheck::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Oavi {
    method: Method,
}

impl Oavi {
    /// A generator has a mean square of at most `psi`, and an ℓ1 norm of at most `tau` with its
    /// leading 1. Both are decimals or fractions, and are read exactly.
    ///
    /// # Errors
    ///
    /// If one is not a number, `psi` is negative, or `tau` is below 2.
    pub fn new(psi: &str, tau: &str) -> Result<Self> {
        let number = |text| parse_exact(text).map_err(Error::Input);
        let method = Method { psi: number(psi)?, tau: number(tau)?, ..Method::default() };
        method.settings(&Hooks::default())?;
        Ok(Self { method })
    }

    /// Sets the range of each feature that maps to \[0, 1\]: `minmax` (the default), `none` or `LOW..HIGH`.
    ///
    /// # Errors
    ///
    /// If it is none of these.
    pub fn scale(self, scale: &str) -> Result<Self> {
        let scale = scale.parse().map_err(|cause| Error::Input(format!("the scale `{scale}`: {cause}")))?;
        Ok(Self { method: Method { scale, ..self.method } })
    }

    /// Computes in rationals, so that each generator is the true minimum. The terms and the leading
    /// terms are the same without it.
    #[must_use]
    pub fn exact(mut self) -> Self {
        self.method.mode = Mode::Exact;
        self
    }

    /// Prefers generators with few terms. They still vanish approximately, and lead with the same terms.
    #[must_use]
    pub fn sparse(mut self) -> Self {
        self.method.sparse = true;
        self
    }

    /// Stops after the border of this degree, which is at least 1.
    #[must_use]
    pub fn up_to_degree(mut self, degree: usize) -> Self {
        self.method.up_to_degree = Some(degree);
        self
    }

    /// Sets the limit that [`Error::Limit`] calls `max_degree`. It is 64 by default.
    #[must_use]
    pub fn max_degree(mut self, degree: usize) -> Self {
        self.method.limits.max_degree = degree;
        self
    }

    /// Sets the limit on terms and generators together. It is 10,000 by default.
    #[must_use]
    pub fn max_terms(mut self, terms: usize) -> Self {
        self.method.limits.max_terms = terms;
        self
    }

    /// Sets the limit on exact elimination, in billions of products of machine words. It is 10 by default.
    #[must_use]
    pub fn max_work(mut self, billions: u64) -> Self {
        self.method.limits.max_work = billions;
        self
    }

    /// Every column is a feature.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a bad cell, and [`Error::Limit`] if the ideal grows past a limit.
    pub fn fit(&self, points: &Points) -> Result<VanishingIdeal> {
        let columns = Columns { features: points.0.columns(), label: None };
        let (table, layout) = (points.0.read(&columns)?, Layout::of("the points", &points.0, columns));
        Ok(VanishingIdeal(self.method.fit_table(&table, layout, &Hooks::default())?))
    }
}

/// The result of [`Oavi::fit`]. Its variables `x1`, `x2`, … are the scaled features.
#[derive(Clone, Debug)]
pub struct VanishingIdeal(FittedIdeals);

impl VanishingIdeal {
    fn ideal(&self) -> &Ideal {
        &self.0.fitted.ideals[0].1
    }

    /// The terms O that lead no generator, in order, spelt like `1` or `x1^2*x3`.
    pub fn terms(&self) -> Vec<String> {
        self.ideal().terms.iter().map(Term::to_string).collect()
    }

    /// The generators, in the order of their leading terms.
    pub fn generators(&self) -> impl Iterator<Item = Generator<'_>> {
        self.ideal().generators().map(Generator)
    }

    /// The value of each generator, in floats, at a point that is not yet scaled.
    ///
    /// # Errors
    ///
    /// If the point does not have one number for each feature.
    pub fn evaluate(&self, point: &[f64]) -> Result<Vec<f64>> {
        let features = self.0.names.len();
        if point.len() != features {
            return Err(Error::Input(format!(
                "the point has {} numbers, and the ideal {features} features",
                point.len()
            )));
        }
        let maps = (0..features).map(|feature| self.0.fitted.scaling.affine(feature));
        let scaled: Vec<f64> = point
            .iter()
            .zip(maps)
            .map(|(x, (low, factor))| (x - to_float(low)) * to_float(&factor))
            .collect();
        let value = |term: &Term| term.factors().map(|feature| scaled[feature]).product::<f64>();
        let values: Vec<f64> = self.ideal().terms.iter().map(value).collect();
        let tail = |step: &Decision| {
            step.witness.coefficients.rounded().iter().zip(&values).map(|(c, x)| c * x).sum::<f64>()
        };
        Ok(self.ideal().generators().map(|step| value(&step.term) + tail(step)).collect())
    }

    /// The JSON certificate that [`verify`](super::verify()) and `gjcheck verify` check against the points.
    pub fn certificate(&self) -> String {
        self.0.certificate()
    }
}

/// A polynomial that vanishes approximately: its leading term plus a combination of the terms before it.
#[derive(Clone, Copy, Debug)]
pub struct Generator<'a>(&'a Decision);

impl Generator<'_> {
    /// The leading term, whose coefficient is 1.
    pub fn leading(&self) -> String {
        self.0.term.to_string()
    }

    /// The exact coefficients, such as `-3/4`, of the first few of [`VanishingIdeal::terms`].
    pub fn coefficients(&self) -> Vec<String> {
        self.0.witness.coefficients.spelt()
    }

    /// The mean of its square over the points, rounded.
    pub fn mean_square(&self) -> f64 {
        to_float(&self.0.witness.mse)
    }
}
