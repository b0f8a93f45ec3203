//! A large matrix of exact numbers, held as floats wherever the float determines the number.

use super::{Matrix, Rational, parse_exact, to_float};
use rayon::prelude::*;

/// The powers of ten that a float holds exactly.
const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
    1e19, 1e20, 1e21, 1e22,
];

/// Two decimals of at most 15 digits never round to the same float.
const SHORT_DIGITS: u64 = 1_000_000_000_000_000;

/// Exact numbers by rows, each beside its nearest float. Most take no more room than that float.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    cols: usize,
    floats: Vec<f64>,
    /// Whether each float is the number itself. If not, it is a rounded short decimal, or is in `long`.
    binary: bool,
    /// The index of each other entry, ascending, and where its text ends in `spellings`.
    long: Vec<(usize, usize)>,
    spellings: String,
}

impl Grid {
    /// An empty grid, to be filled row by row.
    pub fn with_capacity(cols: usize, entries: usize) -> Self {
        Self { cols, floats: Vec::with_capacity(entries), ..Self::default() }
    }

    /// The binary fractions that these finite floats store.
    pub fn from_floats(cols: usize, floats: Vec<f64>) -> Self {
        Self { cols, floats, binary: true, ..Self::default() }
    }

    pub fn from_exact(matrix: &Matrix<Rational>) -> Self {
        let mut grid = Self::with_capacity(matrix.cols(), matrix.entries().len());
        for x in matrix.entries() {
            if !u64::try_from(x).is_ok_and(|digits| grid.push_short(false, digits, 0)) {
                grid.push_long(to_float(x), &x.to_string());
            }
        }
        grid
    }

    /// Appends ±`digits` / 10^`places`, or returns false if its float would not determine it.
    #[inline]
    pub fn push_short(&mut self, negative: bool, digits: u64, places: usize) -> bool {
        let Some(power) = POWERS_OF_TEN.get(places).filter(|_| digits < SHORT_DIGITS) else { return false };
        // Both operands are exact, so the quotient is correctly rounded.
        let size = digits as i64 as f64 / power;
        self.floats.push(if negative { -size } else { size });
        true
    }

    /// Appends the number that `parse_exact` reads in `spelling`. `nearest` is its nearest float.
    pub fn push_long(&mut self, nearest: f64, spelling: &str) {
        self.spellings.push_str(spelling);
        self.long.push((self.floats.len(), self.spellings.len()));
        self.floats.push(nearest);
    }

    /// Drops all rows but the first `rows`, and any unfinished one.
    pub fn truncate(&mut self, rows: usize) {
        self.floats.truncate(rows * self.cols);
        self.long.truncate(self.long.partition_point(|&(at, _)| at < self.floats.len()));
        self.spellings.truncate(self.long.last().map_or(0, |&(_, end)| end));
    }

    /// The rows of grids that were filled by pushing, one grid below another.
    pub fn stacked(cols: usize, parts: Vec<Self>) -> Self {
        let floats = vec![0.0; parts.iter().map(|part| part.floats.len()).sum()];
        let mut whole = Self { cols, floats, ..Self::default() };
        let (mut copies, mut rest, mut entries) = (Vec::new(), &mut whole.floats[..], 0);
        for part in parts {
            let bytes = whole.spellings.len();
            whole.long.extend(part.long.iter().map(|&(at, end)| (entries + at, bytes + end)));
            whole.spellings.push_str(&part.spellings);
            entries += part.floats.len();
            let room;
            (room, rest) = rest.split_at_mut(part.floats.len());
            copies.push((room, part.floats));
        }
        copies.into_par_iter().for_each(|(room, floats)| room.copy_from_slice(&floats));
        whole
    }

    pub fn rows(&self) -> usize {
        self.floats.len().checked_div(self.cols).unwrap_or(0)
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The nearest float to each entry, by rows. Past the floats' range it is infinite.
    pub fn floats(&self) -> &[f64] {
        &self.floats
    }

    /// Whether entries with equal floats are equal.
    pub fn floats_are_distinct(&self) -> bool {
        self.long.is_empty()
    }

    pub fn exact(&self, row: usize, col: usize) -> Rational {
        let at = row * self.cols + col;
        if self.binary {
            return Rational::try_from(self.floats[at]).expect("the floats are finite");
        }
        match self.long.binary_search_by_key(&at, |&(at, _)| at) {
            Ok(found) => {
                let start = found.checked_sub(1).map_or(0, |before| self.long[before].1);
                parse_exact(&self.spellings[start..self.long[found].1]).expect("the spelling was checked")
            }
            Err(_) => short_decimal(self.floats[at]),
        }
    }

    pub fn to_exact(&self) -> Matrix<Rational> {
        Matrix::from_fn(self.rows(), self.cols, |row, col| self.exact(row, col))
    }
}

/// The one decimal of at most 15 digits that rounds to `x`. At its number of places the product below
/// is within 10^15 · 2^-52 < 1/2 of its digits.
fn short_decimal(x: f64) -> Rational {
    let spelt = |&power: &f64| Some(((x * power).round(), power)).filter(|(digits, _)| digits / power == x);
    let (digits, power) = POWERS_OF_TEN.iter().find_map(spelt).expect("a short decimal was pushed");
    if power == 1.0 {
        return Rational::from(digits as i64);
    }
    Rational::from_signeds(digits as i128, power as i128)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_short_decimal_is_recovered(negative: bool, digits in 0..SHORT_DIGITS, cut in 0..15u32, places in 0..23usize) {
            let digits = digits / 10u64.pow(cut);
            let mut grid = Grid::with_capacity(1, 1);
            prop_assert!(grid.push_short(negative, digits, places));
            let expected = parse_exact(&format!("{}{digits}e-{places}", if negative { "-" } else { "" })).unwrap();
            prop_assert_eq!(grid.floats()[0], to_float(&expected));
            prop_assert_eq!(grid.exact(0, 0), expected);
        }
    }

    #[test]
    fn long_entries_survive_stacking_and_truncating() {
        let matrix = Matrix::from_fn(3, 2, |i, j| Rational::from_signeds(i as i64 - 1, 1 + 2 * j as i64));
        let mut grid = Grid::from_exact(&matrix);
        grid.push_long(0.5, "1/2");
        grid.truncate(3);
        let grid = Grid::stacked(2, vec![grid, Grid::from_exact(&matrix)]);
        assert_eq!(grid.to_exact(), matrix.stack(&matrix));
    }
}
