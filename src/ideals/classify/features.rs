//! Scales points, and maps them to the sizes of the generators.

use super::products::from_rows;
use crate::ideals::model::StoredIdeal;
use crate::ideals::{Ideal, Scaling, Term};
use crate::numeric::{Grid, Matrix, Rational, dot, to_float};

/// Floats scale a feature whose range starts within this many of its widths from 0, and so lose at
/// most four digits. Others, such as times of day in seconds since 1970, are scaled exactly.
const MOST_WIDTHS_FROM_ZERO: f64 = 1e4;

/// Every row of `grid`, scaled. Feature j is in its column `places[j]`.
pub fn scaled_points(grid: &Grid, places: &[usize], scaling: &Scaling) -> Matrix<f64> {
    let exact: Vec<(&Rational, Rational)> = (0..places.len()).map(|j| scaling.affine(j)).collect();
    let in_floats = |(low, factor): &(&Rational, Rational)| {
        let (low, factor) = (to_float(low), to_float(factor));
        ((1e-290..1e290).contains(&factor) && low.abs() * factor <= MOST_WIDTHS_FROM_ZERO)
            .then_some((low, factor))
    };
    let rounded: Vec<_> = exact.iter().map(in_floats).collect();
    from_rows(grid.rows(), places.len(), |i, point| {
        for (j, &place) in places.iter().enumerate() {
            point[j] = match (rounded[j], &exact[j]) {
                (Some((low, factor)), _) => (grid.floats()[i * grid.cols() + place] - low) * factor,
                (None, (_, factor)) if *factor == 0 => 0.0,
                (None, (low, factor)) => to_float(&((grid.exact(i, place) - *low) * factor)),
            };
        }
    })
}

/// One ideal's generators, with rounded coefficients.
struct Polynomials {
    terms: Vec<Term>,
    /// A leading term, and coefficients for the first of `terms`.
    generators: Vec<(Term, Vec<f64>)>,
}

/// x ↦ (|g(x)|), over the generators g of one ideal after another.
pub struct FeatureMap(Vec<Polynomials>);

impl FeatureMap {
    pub fn of_ideals<'a>(ideals: impl Iterator<Item = &'a Ideal>) -> Self {
        let polynomials = |ideal: &Ideal| Polynomials {
            terms: ideal.terms.clone(),
            generators: ideal
                .generators()
                .map(|step| (step.term.clone(), step.witness.coefficients.rounded()))
                .collect(),
        };
        Self(ideals.map(polynomials).collect())
    }

    pub fn of_stored(ideals: &[StoredIdeal]) -> Self {
        let polynomials = |ideal: &StoredIdeal| Polynomials {
            terms: ideal.terms.clone(),
            generators: ideal
                .generators
                .iter()
                .map(|g| (g.leading.clone(), g.coefficients.iter().map(|c| to_float(&c.0)).collect()))
                .collect(),
        };
        Self(ideals.iter().map(polynomials).collect())
    }

    pub fn is_finite(&self) -> bool {
        let generators = self.0.iter().flat_map(|ideal| &ideal.generators);
        generators.flat_map(|(_, coefficients)| coefficients).all(|c| c.is_finite())
    }

    /// The number of generators.
    pub fn width(&self) -> usize {
        self.0.iter().map(|ideal| ideal.generators.len()).sum()
    }

    /// Writes the features of one scaled point.
    pub fn apply(&self, point: &[f64], features: &mut [f64]) {
        let value = |term: &Term| term.factors().map(|variable| point[variable]).product::<f64>();
        let mut features = features.iter_mut();
        let mut values = smallvec::SmallVec::<[f64; 128]>::new();
        for ideal in &self.0 {
            values.clear();
            values.extend(ideal.terms.iter().map(value));
            for ((leading, coefficients), feature) in ideal.generators.iter().zip(&mut features) {
                *feature = (value(leading) + dot(coefficients, &values)).abs();
            }
        }
    }

    /// The features of these rows of `points`.
    pub fn matrix(&self, points: &Matrix<f64>, rows: &[usize]) -> Matrix<f64> {
        from_rows(rows.len(), self.width(), |i, features| self.apply(points.row(rows[i]), features))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ideals::{Sample, Scale, Settings, Subset};
    use crate::numeric::parse_exact;
    use proptest::prelude::*;

    /// The twin: all in rationals.
    fn exact_features(ideal: &Ideal, point: &[Rational]) -> Vec<f64> {
        let value = |term: &Term| term.factors().map(|x| &point[x]).product::<Rational>();
        let size = |step: &crate::ideals::Step| {
            let rest = step.witness.coefficients.exact().into_iter().zip(&ideal.terms);
            to_float(&(value(&step.term) + rest.map(|(c, t)| c * value(t)).sum::<Rational>())).abs()
        };
        ideal.generators().map(size).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn floats_agree_with_rationals_wherever_the_range_lies(
            cells in prop::collection::vec(0..9i32, 60),
            offset in prop::sample::select(vec!["0", "-7/3", "1e9", "1e30"]),
            unit in prop::sample::select(vec!["1", "0", "1e-400", "1e400"]),
        ) {
            let (offset, unit) = (parse_exact(offset).unwrap(), parse_exact(unit).unwrap());
            let exact = Matrix::from_fn(20, 3, |i, j| match Rational::from(cells[3 * i + j]) {
                cell if j == 1 => (cell + &offset) * &unit,
                cell => cell,
            });
            let grid = Grid::from_exact(&exact);
            let fitted = Subset::of_rows(&grid, (0..12).collect());
            let scaling = Scaling::fit(&Scale::MinMax, &fitted);
            let settings = Settings::new(parse_exact("0.002").unwrap(), 1000.into()).unwrap();
            let ideal = Sample::new(&fitted, &scaling, false).fit(&[2, 0, 1], &settings).unwrap();
            let map = FeatureMap::of_ideals([&ideal, &ideal].into_iter());
            let found = map.matrix(&scaled_points(&grid, &[0, 1, 2], &scaling), &Vec::from_iter(0..20));
            for i in 0..20 {
                let point: Vec<_> = (0..3).map(|j| scaling.apply(j, &exact[(i, j)])).collect();
                let expected = exact_features(&ideal, &point).repeat(2);
                prop_assert_eq!(expected.len(), found.cols());
                prop_assert!(found.row(i).iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9));
            }
        }
    }
}
