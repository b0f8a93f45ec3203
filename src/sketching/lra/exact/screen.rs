//! Rules out candidates of the proxy loss in interval arithmetic, so that few are evaluated exactly.
//!
//! After many power steps all gains agree to more digits than a float has. So each is measured from that
//! of a reference candidate, in a form in which the common digits have cancelled exactly.
//!
//! Gram–Schmidt in the form H, done exactly, gives the reference an orthogonal basis U and splits the
//! vectors as T = UA + E with UᵀHE = 0. A candidate spans U + σD, where σD = EA⁻¹ on its columns and σ is
//! a power of 2 that keeps D in range. With P = UᵀHU, K = UᵀFU and Q = DᵀHD, it gains more than the
//! reference by σ² times
//!
//! tr((P + σ²Q)⁻¹ (UᵀFD / σ + DᵀFU / σ + DᵀFD − QP⁻¹K)).

use super::candidates::Candidates;
use super::integers::{dot, most_bits};
use super::interval::{Interval, solve};
use crate::hooks::Hooks;
use crate::numeric::{Integer, Matrix};
use crate::refusal::Result;
use crate::sketching::lra::subsets::subsets;
use malachite::base::num::arithmetic::traits::DivExact;
use malachite::base::num::logic::traits::SignificantBits;
use rayon::prelude::*;

/// F is taken over its divisor. Powers of 2 bring each column of U, and E as a whole, to about unit length.
/// The first five matrices have a row for each column of B.
pub struct Screen {
    /// Aᵀ, before any scaling.
    coordinates: Matrix<Interval>,
    /// EᵀFU / σ.
    cross: Matrix<Interval>,
    /// Eᵀ, EᵀH and EᵀF, with a power of 2 moved from the last two to the first.
    rest: Matrix<Interval>,
    rest_length: Matrix<Interval>,
    rest_gain: Matrix<Interval>,
    /// The diagonal matrix that turns EA⁻¹ into D.
    scales: Matrix<Interval>,
    /// P.
    lengths: Matrix<Interval>,
    /// P⁻¹K.
    reference: Matrix<Interval>,
    sigma_squared: Interval,
}

/// A column of U.
struct Direction {
    /// The column times `before`.
    vector: Vec<Integer>,
    /// The Gram determinants without and with it. Its squared length is `after` / `before`.
    before: Integer,
    after: Integer,
    /// Its coefficient in each vector, times `after`.
    coefficients: Vec<Integer>,
}

/// About log₂ √(above / below).
fn half_log(above: &Integer, below: &Integer) -> i64 {
    (above.significant_bits() as i64 - below.significant_bits() as i64) / 2
}

/// k steps of integer Gram–Schmidt, each on the longest vector left. Also Eᵀ and the largest squared length
/// in it, both times the last determinant.
fn orthogonalise(candidates: &Candidates, k: usize) -> (Vec<Direction>, Matrix<Integer>, Integer) {
    let mapped = candidates.vectors.product(&candidates.length_form);
    let (d, mut rest) = (mapped.rows(), candidates.vectors.clone());
    let mut lengths: Vec<Integer> = (0..d).map(|j| dot(rest.row(j), mapped.row(j))).collect();
    let mut directions: Vec<Direction> = Vec::new();
    for _ in 0..k {
        let longest = (0..d).max_by_key(|&j| &lengths[j]).unwrap_or(0);
        let before = directions.last().map_or(1.into(), |last| last.after.clone());
        let (vector, after) = (rest.row(longest).to_vec(), lengths[longest].clone());
        let coefficients: Vec<Integer> = (0..d).map(|j| dot(&vector, mapped.row(j))).collect();
        let reduce = |old: &Integer, j: usize, along: &Integer| {
            (&after * old - &coefficients[j] * along).div_exact(&before)
        };
        rest = Matrix::from_fn(d, rest.cols(), |j, i| reduce(&rest[(j, i)], j, &vector[i]));
        lengths = (0..d).map(|j| reduce(&lengths[j], j, &coefficients[j])).collect();
        directions.push(Direction { vector, before, after, coefficients });
    }
    (directions, rest, lengths.into_iter().max().unwrap_or_default())
}

impl Screen {
    /// The vectors must span more than k ≥ 1 dimensions.
    pub fn new(candidates: &Candidates, k: usize) -> Self {
        let Candidates { length_form, gain_form, divisor, .. } = candidates;
        let (u, rest, longest) = orthogonalise(candidates, k);
        let (d, last) = (rest.rows(), &u[k - 1].after);
        let sizes: Vec<i64> = u.iter().map(|column| half_log(&column.after, &column.before)).collect();
        let (rest_size, form_size) = (half_log(&longest, last), most_bits(length_form) as i64 / 2);
        let sigma = rest_size - sizes[k - 1];

        let gain_of_u = Matrix::from_fn(k, rest.cols(), |i, j| dot(&u[i].vector, gain_form.row(j)));
        let rest_divisor = last * divisor;
        let cross_divisors: Vec<Integer> = u.iter().map(|column| &column.before * &rest_divisor).collect();
        let diagonal = |entry: &dyn Fn(usize) -> Interval| {
            Matrix::from_fn(k, k, |i, j| if i == j { entry(i) } else { 0.into() })
        };
        let lengths = diagonal(&|i| Interval::ratio(&u[i].after, &u[i].before, -2 * sizes[i]));
        let gains = Matrix::from_fn(k, k, |i, j| {
            let below = &u[i].before * &u[j].before * divisor;
            Interval::ratio(&dot(gain_of_u.row(i), &u[j].vector), &below, -sizes[i] - sizes[j])
        });
        Self {
            coordinates: Matrix::from_fn(d, k, |j, i| Interval::ratio(&u[i].coefficients[j], &u[i].after, 0)),
            cross: Matrix::from_fn(d, k, |j, i| {
                Interval::ratio(
                    &dot(gain_of_u.row(i), rest.row(j)),
                    &cross_divisors[i],
                    -sizes[i] - rest_size - sigma,
                )
            }),
            rest: rest.map(|x| Interval::ratio(x, last, form_size - rest_size)),
            rest_length: rest.product(length_form).map(|x| Interval::ratio(x, last, -form_size - rest_size)),
            rest_gain: rest
                .product(gain_form)
                .map(|x| Interval::ratio(x, &rest_divisor, -form_size - rest_size)),
            scales: diagonal(&|i| Interval::power_of_2(sizes[k - 1] - sizes[i])),
            reference: solve(&lengths, &gains),
            lengths,
            sigma_squared: Interval::power_of_2(2 * sigma),
        }
    }

    /// The places, in the order of [`subsets`], of the candidates not proved to gain less than some other.
    pub fn survivors(&self, hooks: &Hooks) -> Result<Vec<usize>> {
        // The best proven advantage so far starts at the reference's, which is 0. What each thread keeps
        // depends on its share of the work, but the last filter leaves the same candidates.
        let may_reach = |high: f64, best: f64| high >= best || high.is_nan();
        let all = subsets(self.coordinates.rows(), self.coordinates.cols()).enumerate().par_bridge();
        let shares = all.try_fold(
            || (0.0f64, Vec::new()),
            |(best, mut kept), (place, subset)| {
                let advantage = self.advantage(&subset);
                kept.extend(may_reach(advantage.high, best).then_some((advantage.high, place)));
                hooks.check().map(|()| (best.max(advantage.low), kept))
            },
        );
        let (bests, kept): (Vec<f64>, Vec<Vec<(f64, usize)>>) =
            shares.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let best = bests.into_iter().fold(0.0, f64::max);
        let kept = kept.into_iter().flatten().filter(|(high, _)| may_reach(*high, best));
        let mut places: Vec<usize> = kept.map(|(_, place)| place).collect();
        places.sort_unstable();
        Ok(places)
    }

    /// The candidate's gain less the reference's, over σ².
    fn advantage(&self, subset: &[usize]) -> Interval {
        let mix = solve(&self.coordinates.select_rows(subset).transpose(), &self.scales).transpose();
        let mixed = |rows: &Matrix<Interval>| mix.product(&rows.select_rows(subset));
        let (drift, cross) = (mixed(&self.rest).transpose(), mixed(&self.cross));
        let q = mixed(&self.rest_length).product(&drift);
        let mut gains = mixed(&self.rest_gain).product(&drift).difference(&q.product(&self.reference));
        let mut lengths = self.lengths.clone();
        for (i, j) in (0..subset.len()).flat_map(|i| (0..subset.len()).map(move |j| (i, j))) {
            gains[(i, j)] += cross[(i, j)];
            gains[(i, j)] += cross[(j, i)];
            lengths[(i, j)] += &self.sigma_squared * &q[(i, j)];
        }
        solve(&lengths, &gains).trace()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Reduced;
    use super::*;
    use crate::numeric::{Rational, seeded};
    use crate::sketching::lra::Budget;
    use crate::sketching::lra::testing::{config, instance};
    use proptest::prelude::*;
    use rand::RngExt;

    #[test]
    fn a_generic_instance_leaves_one_candidate_however_many_steps() {
        let mut random = seeded(0, 0);
        let mut draw =
            |rows, cols| Matrix::from_fn(rows, cols, |_, _| Rational::from(random.random_range(-9..=9)));
        let reduced = Reduced::new(&draw(6, 12), &draw(4, 6), Budget::default()).unwrap();
        for (k, q) in [(2, 0), (3, 17), (2, 400)] {
            assert_eq!(
                Screen::new(&reduced.candidates(q), k).survivors(&Hooks::default()).unwrap().len(),
                1,
                "q = {q}"
            );
        }
    }

    proptest! {
        #![proptest_config(config(192))]

        #[test]
        fn advantages_are_enclosed((a, s, k) in instance(), q in 0..30u64) {
            let reduced = Reduced::new(&a, &s, Budget::default()).unwrap();
            if reduced.rank() <= k {
                return Ok(());
            }
            let candidates = reduced.candidates(q);
            let gain = |subset: &[usize]| {
                let (above, below) = candidates.gain(subset);
                Rational::from_integers(above, below)
            };
            let pivot = |u: &Direction| u.coefficients.iter().rposition(|c| *c == u.after).unwrap();
            let reference = gain(&orthogonalise(&candidates, k).0.iter().map(pivot).collect::<Vec<_>>());
            let screen = Screen::new(&candidates, k);
            let sigma_squared = Rational::try_from(screen.sigma_squared.high).unwrap();
            for subset in subsets(a.cols(), k) {
                let (found, exact) = (screen.advantage(&subset), (gain(&subset) - &reference) / &sigma_squared);
                prop_assert!(found.low.is_nan() || (found.low <= exact && exact <= found.high));
            }
            let gains: Vec<Rational> = subsets(a.cols(), k).map(|subset| gain(&subset)).collect();
            prop_assert_eq!(screen.survivors(&Hooks::default()).unwrap().iter().map(|&place| &gains[place]).max(), gains.iter().max());
        }
    }
}
