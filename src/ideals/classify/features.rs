//! Scales points, and maps them to the sizes of the generators.

use super::products::from_rows;
use crate::ideals::model::{Generator, StoredIdeal};
use crate::ideals::{Decision, Ideal, Scaling, Term};
use crate::numeric::{Grid, Matrix, Rational, to_float};
use nalgebra::{DMatrix, DMatrixViewMut};
use rayon::prelude::*;

const POINTS_AT_A_TIME: usize = 64;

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
    leading: Vec<Term>,
    /// A row for each generator, and a column for each term.
    coefficients: DMatrix<f64>,
}

impl Polynomials {
    /// Each generator has a leading term, and coefficients for the first of `terms`.
    fn new(terms: &[Term], generators: impl Iterator<Item = (Term, Vec<f64>)>) -> Self {
        let (leading, rows): (Vec<Term>, Vec<Vec<f64>>) = generators.unzip();
        let entry = |i: usize, j: usize| rows[i].get(j).copied().unwrap_or(0.0);
        Self {
            terms: terms.to_vec(),
            leading,
            coefficients: DMatrix::from_fn(rows.len(), terms.len(), entry),
        }
    }

    /// Writes |g(x)| for each generator g, with a column for each point x.
    fn apply(&self, points: &[&[f64]], mut sizes: DMatrixViewMut<f64>) {
        let value =
            |term: &Term, point: &[f64]| term.factors().map(|variable| point[variable]).product::<f64>();
        let values =
            DMatrix::from_fn(self.terms.len(), points.len(), |t, i| value(&self.terms[t], points[i]));
        sizes.gemm(1.0, &self.coefficients, &values, 0.0);
        for (mut column, point) in sizes.column_iter_mut().zip(points) {
            for (size, term) in column.as_mut_slice().iter_mut().zip(&self.leading) {
                *size = (*size + value(term, point)).abs();
            }
        }
    }
}

/// x ↦ (|g(x)|), over the generators g of one ideal after another.
pub struct FeatureMap(Vec<Polynomials>);

impl FeatureMap {
    pub fn of_ideals<'a>(ideals: impl Iterator<Item = &'a Ideal>) -> Self {
        let generator = |step: &Decision| (step.term.clone(), step.witness.coefficients.rounded());
        Self(ideals.map(|ideal| Polynomials::new(&ideal.terms, ideal.generators().map(generator))).collect())
    }

    pub fn of_stored(ideals: &[StoredIdeal]) -> Self {
        let generator =
            |g: &Generator| (g.leading.clone(), g.coefficients.iter().map(|c| to_float(&c.0)).collect());
        let polynomials =
            |ideal: &StoredIdeal| Polynomials::new(&ideal.terms, ideal.generators.iter().map(generator));
        Self(ideals.iter().map(polynomials).collect())
    }

    /// The map to these features alone, which ascend.
    pub fn restricted(&self, features: &[usize]) -> Self {
        let mut first = 0;
        let part = |ideal: &Polynomials| {
            let own = first..first + ideal.leading.len();
            let kept: Vec<usize> = features.iter().filter(|j| own.contains(*j)).map(|j| j - first).collect();
            first = own.end;
            let leading = kept.iter().map(|&i| ideal.leading[i].clone()).collect();
            Polynomials {
                terms: ideal.terms.clone(),
                leading,
                coefficients: ideal.coefficients.select_rows(&kept),
            }
        };
        Self(self.0.iter().map(part).collect())
    }

    pub fn is_finite(&self) -> bool {
        self.0.iter().flat_map(|ideal| &ideal.coefficients).all(|c| c.is_finite())
    }

    /// The number of generators.
    pub fn width(&self) -> usize {
        self.0.iter().map(|ideal| ideal.leading.len()).sum()
    }

    /// The features of these rows of the scaled `points`.
    pub fn matrix(&self, points: &Matrix<f64>, rows: &[usize]) -> Matrix<f64> {
        let width = self.width();
        let mut entries = vec![0.0; rows.len() * width];
        let blocks = entries.par_chunks_mut(POINTS_AT_A_TIME * width.max(1));
        blocks.zip(rows.par_chunks(POINTS_AT_A_TIME)).for_each(|(block, rows)| {
            let points: Vec<&[f64]> = rows.iter().map(|&row| points.row(row)).collect();
            // nalgebra stores by columns, so it sees the block transposed.
            let (mut block, mut first) = (DMatrixViewMut::from_slice(block, width, rows.len()), 0);
            for ideal in self.0.iter().filter(|ideal| !ideal.leading.is_empty()) {
                ideal.apply(&points, block.rows_mut(first, ideal.leading.len()));
                first += ideal.leading.len();
            }
        });
        Matrix::new(rows.len(), width, entries)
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
        let size = |step: &Decision| {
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
            let scaling = Scaling::fit(&Scale::MinMax, fitted.ranges());
            let settings = Settings::new(parse_exact("0.002").unwrap(), 1000.into()).unwrap();
            let ideal = Sample::new(&fitted, &scaling, false).fit(&[2, 0, 1], &settings).unwrap();
            let map = FeatureMap::of_ideals([&ideal, &ideal].into_iter());
            let found = map.matrix(&scaled_points(&grid, &[0, 1, 2], &scaling), &Vec::from_iter(0..20));
            let kept = [0, map.width() - 1];
            let part = map.restricted(&kept).matrix(&scaled_points(&grid, &[0, 1, 2], &scaling), &[7]);
            prop_assert!(kept.iter().zip(part.row(0)).all(|(&j, x)| (found[(7, j)] - x).abs() < 1e-9));
            for i in 0..20 {
                let point: Vec<_> = (0..3).map(|j| scaling.apply(j, &exact[(i, j)])).collect();
                let expected = exact_features(&ideal, &point).repeat(2);
                prop_assert_eq!(expected.len(), found.cols());
                prop_assert!(found.row(i).iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9));
            }
        }
    }
}
