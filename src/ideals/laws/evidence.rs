//! Tells a law from an artefact: of the columns' own distributions, of a few outliers, of chance, or of other laws.

use super::basis::Basis;
use super::distance::{gradient, typical_square};
use super::{Law, Polynomial, value};
use crate::ideals::Term;
use crate::numeric::{Matrix, Random, add_multiple, dot};
use rand::RngExt;

/// Points whose coordinates come from rows chosen independently.
const SHUFFLED_POINTS: usize = 20_000;
/// Points at which gradients are compared.
const GRADIENT_POINTS: usize = 101;
/// A new law's surface must cut those of the earlier ones at an angle with at least this sine.
const LEAST_SINE: f64 = 0.2;
/// How unlikely it must be that any surface of its size scores so well on unrelated columns.
const CHANCE: f64 = 1e-3;
/// The share by which rounding the coefficients may raise the mean square.
const ROOM_FOR_ROUNDING: f64 = 0.02;

pub struct Evidence<'a> {
    points: &'a Matrix<f64>,
    basis: &'a Basis,
    shuffled: Matrix<f64>,
    min_score: f64,
}

impl<'a> Evidence<'a> {
    pub fn new(points: &'a Matrix<f64>, basis: &'a Basis, min_score: f64, random: &mut Random) -> Self {
        let count = SHUFFLED_POINTS.min(1 + (1 << 22) / points.cols());
        let shuffled =
            Matrix::from_fn(count, points.cols(), |_, x| points[(random.random_range(0..points.rows()), x)]);
        Self { points, basis, shuffled, min_score }
    }

    /// The polynomial as a law, if it passes every test.
    pub fn law(&self, polynomial: Polynomial, earlier: &[Law]) -> Option<Law> {
        let polynomial = self.rounded(polynomial);
        let (here, shuffled) = (squares(&polynomial, self.points), squares(&polynomial, &self.shuffled));
        // Where a law is exact, its score is that of the least error that floats could show.
        let floor = mean(&shuffled) * f64::EPSILON.powi(2);
        let (mean_square, score) = (mean(&here), mean(&shuffled) / mean(&here).max(floor));
        let is_law = score.is_finite() && score >= self.min_score && self.holds_for_most(&polynomial);
        let is_new =
            || self.is_beyond_chance(polynomial.len(), score) && self.is_independent(&polynomial, earlier);
        (is_law && is_new()).then_some(Law { polynomial, mean_square, score })
    }

    /// A few outliers raise a score, and so does taking a power. Neither changes the typical distances.
    fn holds_for_most(&self, polynomial: &Polynomial) -> bool {
        let shuffled = (0..self.shuffled.rows() / 10 + 1).map(|i| self.shuffled.row(i));
        typical_square(polynomial, shuffled, &self.basis.spreads)
            >= 0.5 * self.min_score * self.basis.squared_distance(polynomial)
    }

    /// With the fewest digits that leave the mean square as it is.
    fn rounded(&self, polynomial: Polynomial) -> Polynomial {
        let to_digits = |digits: usize| -> Polynomial {
            let round = |c: f64| format!("{c:.*e}", digits - 1).parse().unwrap_or(c);
            polynomial.iter().map(|(term, c)| (term.clone(), round(*c))).collect()
        };
        let error = |polynomial: &Polynomial| -> f64 {
            self.basis.rows.iter().map(|&row| value(polynomial, self.points.row(row)).powi(2)).sum()
        };
        let most = (1.0 + ROOM_FOR_ROUNDING) * error(&polynomial);
        (4..17).map(to_digits).find(|rounded| error(rounded) <= most).unwrap_or(polynomial)
    }

    /// Each point beyond those that the coefficients can absorb comes this close with a chance of about
    /// 1/√score, and there are fewer than Nᵏ supports of k terms among N.
    fn is_beyond_chance(&self, terms: usize, score: f64) -> bool {
        let spare_points = self.basis.distinct_points.saturating_sub(terms - 1) as f64;
        spare_points * score.ln() / 2.0 > terms as f64 * (self.basis.terms.len() as f64).ln() - CHANCE.ln()
    }

    /// A consequence of the earlier laws, or an approximation to one, has a gradient in the span of theirs.
    fn is_independent(&self, polynomial: &Polynomial, earlier: &[Law]) -> bool {
        let sine = |&row: &usize| {
            let mut span: Vec<Vec<f64>> = Vec::new();
            let mut sine = 0.0;
            for polynomial in earlier.iter().map(|law| &law.polynomial).chain([polynomial]) {
                let mut direction = gradient(polynomial, self.points.row(row), &self.basis.spreads);
                normalise(&mut direction);
                for other in &span {
                    let along = dot(&direction, other);
                    add_multiple(&mut direction, -along, other);
                }
                sine = normalise(&mut direction);
                span.push(direction);
            }
            sine
        };
        let sines = || self.basis.rows.iter().take(GRADIENT_POINTS).map(sine).collect::<Vec<_>>();
        earlier.is_empty() || median(&mut sines()) >= LEAST_SINE
    }
}

/// Returns the length that the vector had. Zero stays zero.
fn normalise(vector: &mut [f64]) -> f64 {
    let length = dot(vector, vector).sqrt();
    vector.iter_mut().for_each(|x| *x /= length.max(f64::MIN_POSITIVE));
    length
}

fn squares(polynomial: &[(Term, f64)], points: &Matrix<f64>) -> Vec<f64> {
    (0..points.rows()).map(|row| value(polynomial, points.row(row)).powi(2)).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn median(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}
