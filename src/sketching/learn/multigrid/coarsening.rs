//! A prolongation from the graph of a matrix: Ruge and Stüben's splitting, with direct interpolation.

use super::coarse::product;
use crate::numeric::Sparse;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Unless told otherwise, a row keeps at most this many weights: a point of a 3-D grid has six neighbours.
pub const MOST_WEIGHTS: usize = 6;

/// A coupling is strong if it is this share of the largest in its row.
const STRONG: f64 = 0.25;
/// Coarse matrices also couple points that are two apart, at half the strength. Those must count as weak.
const STRONG_WHEN_COARSE: f64 = 0.6;

type Entry = (usize, usize, f64);

/// An n × m prolongation, where m is by default what one splitting gives. With `sparsity`, rows are cut to
/// that many weights, or filled up with stored zeros at the nearest coarse points.
pub fn prolongation(matrix: &Sparse<f64>, m: Option<usize>, sparsity: Option<usize>) -> Sparse<f64> {
    let most = sparsity.unwrap_or(MOST_WEIGHTS);
    let step = |a: &Sparse<f64>, strong: f64| {
        let is_coarse = topped_up(splitting(a, strong), m.unwrap_or(1));
        truncated(&interpolation(a, &is_coarse), most.max(MOST_WEIGHTS))
    };
    let (mut a, mut last) = (matrix.clone(), step(matrix, STRONG));
    let mut p = last.clone();
    while m.is_some_and(|m| p.cols() > m) {
        a = product(&last.transpose(), &product(&a, &last));
        last = step(&a, STRONG_WHEN_COARSE);
        p = truncated(&product(&p, &last), most.max(MOST_WEIGHTS));
    }
    let p = truncated(&p, most);
    if sparsity.is_some() { filled(p, matrix, most) } else { p }
}

fn rows(matrix: &Sparse<f64>) -> impl Iterator<Item = &[Entry]> {
    matrix.entries().chunk_by(|a, b| a.0 == b.0)
}

/// The entries of a row whose sign is opposite to the diagonal's, or all off the diagonal if there are none.
fn couplings(row: &[Entry]) -> Vec<Entry> {
    let diagonal = row.iter().find(|(i, j, _)| i == j).map_or(1.0, |entry| entry.2.signum());
    let others = row.iter().copied().filter(|(i, j, x)| i != j && *x != 0.0);
    let (opposite, alike): (Vec<Entry>, _) = others.partition(|entry| entry.2 * diagonal < 0.0);
    if opposite.is_empty() { alike } else { opposite }
}

/// Whether each point is coarse. The point that most others depend on becomes coarse, and those others fine.
/// At least one point is fine.
fn splitting(a: &Sparse<f64>, strong: f64) -> Vec<bool> {
    let n = a.rows();
    let (mut needs, mut needed_by) = (vec![Vec::new(); n], vec![Vec::new(); n]);
    for couplings in rows(a).map(couplings) {
        let largest = couplings.iter().map(|entry| entry.2.abs()).fold(0.0, f64::max);
        for &(i, j, _) in couplings.iter().filter(|entry| entry.2.abs() >= strong * largest) {
            needs[i].push(j);
            needed_by[j].push(i);
        }
    }
    let mut demand: Vec<usize> = needed_by.iter().map(Vec::len).collect();
    let mut queue: BinaryHeap<_> = (0..n).map(|point| (demand[point], Reverse(point))).collect();
    let mut is_coarse = vec![None; n];
    while let Some((_, Reverse(point))) = queue.pop() {
        if is_coarse[point].is_some() {
            continue;
        }
        is_coarse[point] = Some(demand[point] > 0 || !needs[point].is_empty());
        for &fine in &needed_by[point] {
            if is_coarse[fine].is_none() {
                is_coarse[fine] = Some(false);
                for &other in &needs[fine] {
                    demand[other] += 1;
                    queue.push((demand[other], Reverse(other)));
                }
            }
        }
    }
    is_coarse.into_iter().map(|decided| decided == Some(true)).collect()
}

/// Evenly spread fine points become coarse, until at least `fewest` are.
fn topped_up(mut is_coarse: Vec<bool>, fewest: usize) -> Vec<bool> {
    let fine: Vec<usize> = (0..is_coarse.len()).filter(|&point| !is_coarse[point]).collect();
    let lacking = fewest.saturating_sub(is_coarse.len() - fine.len());
    (0..lacking).for_each(|at| is_coarse[fine[(2 * at + 1) * fine.len() / (2 * lacking)]] = true);
    is_coarse
}

/// A fine point's equation, solved as if its fine neighbours had the weighted mean of its coarse ones.
fn interpolation(a: &Sparse<f64>, is_coarse: &[bool]) -> Sparse<f64> {
    let coarse: Vec<usize> = (0..a.rows()).filter(|&point| is_coarse[point]).collect();
    let mut entries: Vec<Entry> =
        coarse.iter().enumerate().map(|(column, &point)| (point, column, 1.0)).collect();
    let sum = |entries: &[Entry]| entries.iter().map(|entry| entry.2).sum::<f64>();
    for row in rows(a).filter(|row| !is_coarse[row[0].0]) {
        let mut couplings = couplings(row);
        let lumped =
            row.iter().filter(|entry| couplings.binary_search_by_key(&entry.1, |kept| kept.1).is_err());
        let share = -sum(&couplings) / lumped.map(|entry| entry.2).sum::<f64>();
        couplings.retain(|entry| is_coarse[entry.1]);
        let total = sum(&couplings);
        // A coarse matrix may have a zero on its diagonal, and the row then stays empty.
        let weighted =
            |&(i, j, x): &Entry| (i, coarse.partition_point(|&point| point < j), share * (x / total));
        entries.extend(couplings.iter().map(weighted).filter(|entry| entry.2.is_finite()));
    }
    Sparse::new(a.rows(), coarse.len(), entries)
}

fn largest_first(row: &[Entry]) -> Vec<Entry> {
    let mut row = row.to_vec();
    row.sort_by(|a, b| b.2.abs().total_cmp(&a.2.abs()));
    row
}

/// Each row keeps its largest weights, and the sum of the sizes of all.
fn truncated(p: &Sparse<f64>, most: usize) -> Sparse<f64> {
    let size = |row: &[Entry]| row.iter().map(|entry| entry.2.abs()).sum::<f64>();
    let cut = |row: &[Entry]| {
        let mut kept = largest_first(row);
        if row.len() > most && size(row) > 0.0 {
            let growth = size(row) / size(&kept[..most]);
            kept.iter_mut().for_each(|entry| entry.2 *= growth);
        }
        kept.into_iter().take(most)
    };
    Sparse::new(p.rows(), p.cols(), rows(p).flat_map(cut).collect())
}

/// Stores zeros in each row, at the coarse points that its neighbours use most, and then at theirs.
fn filled(mut p: Sparse<f64>, a: &Sparse<f64>, sparsity: usize) -> Sparse<f64> {
    const FARTHEST: usize = 4;
    let changed = |matrix: &Sparse<f64>, change: fn(f64) -> f64| {
        let entries = matrix.entries().iter().map(|&(i, j, x)| (i, j, change(x)));
        Sparse::new(matrix.rows(), matrix.cols(), entries.collect())
    };
    for _ in 0..FARTHEST {
        let mut entries = p.entries().to_vec();
        for reached in rows(&product(&changed(a, f64::abs), &changed(&p, |weight| 1.0 + weight.abs()))) {
            let own = p.in_rows(reached[0].0..reached[0].0 + 1);
            let others =
                largest_first(reached).into_iter().filter(|new| own.iter().all(|old| old.1 != new.1));
            entries.extend(others.take(sparsity - own.len()).map(|(i, j, _)| (i, j, 0.0)));
        }
        p = Sparse::new(p.rows(), p.cols(), entries);
    }
    p
}

#[cfg(test)]
mod tests {
    use super::super::super::pattern::fullest_row;
    use super::*;

    fn poisson(width: usize, height: usize) -> Sparse<f64> {
        let mut entries = Vec::new();
        for point in 0..width * height {
            entries.push((point, point, if height == 1 { 2.0 } else { 4.0 }));
            let later = [(point % width + 1 < width, point + 1), (point / width + 1 < height, point + width)];
            for (_, other) in later.into_iter().filter(|(exists, _)| *exists) {
                entries.extend([(point, other, -1.0), (other, point, -1.0)]);
            }
        }
        Sparse::new(width * height, width * height, entries)
    }

    #[test]
    fn a_line_is_interpolated_linearly() {
        let p = prolongation(&poisson(7, 1), Some(1), None);
        assert_eq!(p.to_dense().entries(), [0.25, 0.5, 0.75, 1.0, 0.75, 0.5, 0.25]);
    }

    #[test]
    fn a_grid_is_split_like_a_chessboard() {
        let p = prolongation(&poisson(8, 8), None, None);
        assert_eq!(p.cols(), 32);
        assert!(p.entries().iter().all(|&(i, _, x)| x == if (i / 8 + i % 8) % 2 == 0 { 1.0 } else { 0.25 }));
    }

    #[test]
    fn every_size_and_sparsity_is_met_and_no_column_is_empty() {
        let diagonal = Sparse::new(30, 30, (0..30).map(|i| (i, i, -2.0)).collect());
        for (a, m) in [poisson(6, 5), diagonal].iter().flat_map(|a| (1..=30).map(move |m| (a, m))) {
            let p = prolongation(a, Some(m), Some(m.min(3)));
            assert!(p.cols() == m && fullest_row(&p) <= m.min(3));
            assert!(
                rows(&p.transpose()).filter(|column| column.iter().any(|entry| entry.2 == 1.0)).count() == m
            );
        }
    }
}
