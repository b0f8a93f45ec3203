//! Fits an approximate vanishing ideal.

use super::Points;
use super::error::{Error, Result};
use crate::certificate;
use crate::ideals::{Fitted, Ideal, Order, Scale, Settings, Step, Term, fit_table};
use crate::io::Columns;
use crate::numeric::{parse_exact, to_float};

/// The oracle approximate vanishing ideal algorithm, which finds the polynomials that nearly vanish on
/// a set of points. It is `gjcheck oavi fit` with the default limits.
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
    settings: Settings,
    scale: Scale,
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
        Ok(Self { settings: Settings::new(number(psi)?, number(tau)?)?, scale: Scale::MinMax })
    }

    /// Sets the range of each feature that maps to \[0, 1\]: `minmax` (the default), `none` or `LOW..HIGH`.
    ///
    /// # Errors
    ///
    /// If it is none of these.
    pub fn scale(self, scale: &str) -> Result<Self> {
        let scale = scale.parse().map_err(|cause| Error::Input(format!("the scale `{scale}`: {cause}")))?;
        Ok(Self { scale, ..self })
    }

    /// Computes in rationals, so that each generator is the true minimum. The terms and the leading
    /// terms are the same without it.
    #[must_use]
    pub fn exact(mut self) -> Self {
        self.settings.exact = true;
        self
    }

    /// Every column is a feature.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a bad cell, and [`Error::Limit`] if the ideal grows past a limit.
    pub fn fit(&self, points: &Points) -> Result<VanishingIdeal> {
        let columns = Columns { features: points.0.columns(), label: None };
        let fitted = fit_table(&points.0.read(&columns)?, &self.scale, Order::Natural, &self.settings)?;
        Ok(VanishingIdeal { fitted, columns })
    }
}

/// The result of [`Oavi::fit`]. Its variables `x1`, `x2`, … are the scaled features.
#[derive(Clone, Debug)]
pub struct VanishingIdeal {
    fitted: Fitted,
    columns: Columns,
}

impl VanishingIdeal {
    fn ideal(&self) -> &Ideal {
        &self.fitted.ideals[0].1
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
        let features = self.columns.features.len();
        if point.len() != features {
            return Err(Error::Input(format!(
                "the point has {} numbers, and the ideal {features} features",
                point.len()
            )));
        }
        let maps = (0..features).map(|feature| self.fitted.scaling.affine(feature));
        let scaled: Vec<f64> = point
            .iter()
            .zip(maps)
            .map(|(x, (low, factor))| (x - to_float(low)) * to_float(&factor))
            .collect();
        let value = |term: &Term| term.factors().map(|feature| scaled[feature]).product::<f64>();
        let values: Vec<f64> = self.ideal().terms.iter().map(value).collect();
        let tail = |step: &Step| {
            step.witness.coefficients.rounded().iter().zip(&values).map(|(c, x)| c * x).sum::<f64>()
        };
        Ok(self.ideal().generators().map(|step| value(&step.term) + tail(step)).collect())
    }

    /// The JSON certificate that [`verify`](super::verify()) and `gjcheck verify` check against the points.
    pub fn certificate(&self) -> String {
        certificate::of_ideals(&self.fitted, &self.columns).text()
    }
}

/// A polynomial that vanishes approximately: its leading term plus a combination of the terms before it.
#[derive(Clone, Copy, Debug)]
pub struct Generator<'a>(&'a Step);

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
