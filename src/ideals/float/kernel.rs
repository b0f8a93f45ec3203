//! Sums products of terms over the points, a block at a time, in SIMD registers.
//!
//! The order of every sum is fixed by the number of points alone.

use crate::ideals::scaling::FloatMap;
use crate::ideals::{Subset, Term};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Points whose terms are evaluated at once.
const BLOCK: usize = 256;
/// An odd number of cache lines between terms keeps them from competing for the same cache sets.
const STRIDE: usize = BLOCK + 8;
/// The most blocks that one thread adds up in turn.
const BLOCKS_IN_A_RUN: usize = 8;
/// The floats in a cache line.
const LINE: usize = 8;
/// Fresh terms in a tile of sums.
const TILE_WIDTH: usize = 4;

/// How a block of a term's values is made.
#[derive(Clone, Copy)]
enum Node {
    One,
    Variable(usize),
    /// Of two earlier nodes.
    Product(usize, usize),
}

pub struct Kernel<'a> {
    points: &'a Subset<'a>,
    maps: &'a [FloatMap],
    nodes: Vec<Node>,
    /// Each node that is a variable, with its feature.
    variables: Vec<(usize, usize)>,
    /// The node of each known term, and then of each fresh one.
    terms: Vec<usize>,
    known: usize,
}

impl<'a> Kernel<'a> {
    pub fn new(points: &'a Subset<'a>, maps: &'a [FloatMap], known: &[&Term], fresh: &[&Term]) -> Self {
        let mut kernel = Self {
            points,
            maps,
            nodes: Vec::new(),
            variables: Vec::new(),
            terms: Vec::new(),
            known: known.len(),
        };
        let mut made = FxHashMap::default();
        kernel.terms = known.iter().chain(fresh).map(|term| kernel.node(term, &mut made)).collect();
        kernel
    }

    fn node(&mut self, term: &Term, made: &mut FxHashMap<Term, usize>) -> usize {
        if let Some(&node) = made.get(term) {
            return node;
        }
        let node = match term.split_last() {
            None => Node::One,
            Some((variable, rest)) if rest.degree() == 0 => {
                self.variables.push((self.nodes.len(), variable));
                Node::Variable(variable)
            }
            Some((variable, rest)) => {
                Node::Product(self.node(&rest, made), self.node(&Term::of([variable]), made))
            }
        };
        self.nodes.push(node);
        made.insert(term.clone(), self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// A row for each fresh term, with a sum for each known and each fresh term. Those with a later
    /// fresh term are unspecified.
    pub fn sums(&self) -> Vec<f64> {
        self.sum_runs(0..self.points.count().div_ceil(self.run_length()))
    }

    /// In points. A few runs have about one length, so that threads finish together.
    fn run_length(&self) -> usize {
        let blocks = self.points.count().div_ceil(BLOCK).max(1);
        BLOCK * blocks.div_ceil(blocks.div_ceil(BLOCKS_IN_A_RUN))
    }

    /// The most roundings that one product goes through on its way into a sum, its own included.
    pub fn roundings(points: usize) -> usize {
        let lanes = dispatch!(Level::new(), simd => lanes(simd));
        1 + BLOCK / lanes + lanes + BLOCKS_IN_A_RUN + points.next_power_of_two().ilog2() as usize
    }

    fn sum_runs(&self, runs: Range<usize>) -> Vec<f64> {
        if runs.len() == 1 {
            return dispatch!(Level::new(), simd => self.sum_run(simd, runs.start * self.run_length()));
        }
        let middle = runs.start + runs.len() / 2;
        let (mut sums, more) =
            rayon::join(|| self.sum_runs(runs.start..middle), || self.sum_runs(middle..runs.end));
        sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        sums
    }

    /// All from here on is inlined, so that it is compiled for the instruction set that was detected.
    #[inline(always)]
    fn sum_run<S: Simd>(&self, simd: S, first: usize) -> Vec<f64> {
        let mut room = vec![0.0; self.nodes.len() * STRIDE + 8];
        let to_cache_line = room.as_ptr().align_offset(64).min(8);
        let values = &mut room[to_cache_line..];
        let mut sums = vec![0.0; (self.terms.len() - self.known) * self.terms.len()];
        let end = self.points.count().min(first + self.run_length());
        for start in (first..end).step_by(BLOCK) {
            self.evaluate(start..end.min(start + BLOCK), values);
            // Only the widest instruction set has the registers for sixteen sums.
            if lanes(simd) == 8 {
                self.accumulate::<S, 4>(simd, values, &mut sums);
            } else {
                self.accumulate::<S, 3>(simd, values, &mut sums);
            }
        }
        sums
    }

    /// Points past the end count as zeros in every term.
    #[inline(always)]
    fn evaluate(&self, points: Range<usize>, values: &mut [f64]) {
        self.gather(points.clone(), values);
        for (index, node) in self.nodes.iter().enumerate() {
            let (earlier, rest) = values.split_at_mut(index * STRIDE);
            let (out, padding) = rest[..BLOCK].split_at_mut(points.len());
            padding.fill(0.0);
            match *node {
                Node::One => out.fill(1.0),
                Node::Variable(feature) => {
                    let map = self.maps[feature];
                    for x in out {
                        *x = map.scaled(*x);
                    }
                }
                Node::Product(left, right) => {
                    let factors = block(earlier, left).iter().zip(block(earlier, right));
                    for (out, (left, right)) in out.iter_mut().zip(factors) {
                        *out = left * right;
                    }
                }
            }
        }
    }

    /// Copies in the variables, unscaled. A narrow table is quicker to read by columns, and a wide one by rows.
    #[inline(always)]
    fn gather(&self, points: Range<usize>, values: &mut [f64]) {
        if self.points.features() <= LINE {
            for &(node, feature) in &self.variables {
                self.points.column(points.clone(), feature, &mut values[node * STRIDE..][..points.len()]);
            }
            return;
        }
        for (line, first) in points.clone().step_by(LINE).enumerate() {
            // `array::from_fn` is not inlined here, and would cost more than the copying.
            let mut rows = [self.points.floats(first); LINE];
            for (row, point) in rows.iter_mut().zip(first..points.end) {
                *row = self.points.floats(point);
            }
            for &(node, feature) in &self.variables {
                let out = &mut values[node * STRIDE + line * LINE..][..LINE];
                out.iter_mut().zip(&rows).for_each(|(out, row)| *out = row[feature]);
            }
        }
    }

    /// A tile that overhangs an edge repeats the last term, and its extra sums are dropped.
    #[inline(always)]
    fn accumulate<S: Simd, const HEIGHT: usize>(&self, simd: S, values: &[f64], sums: &mut [f64]) {
        let count = self.terms.len();
        for left in (self.known..count).step_by(TILE_WIDTH) {
            let end = count.min(left + TILE_WIDTH);
            let term = |at: usize| block(values, self.terms[at.min(end - 1)]);
            let columns = std::array::from_fn(|j| term(left + j));
            for top in (0..end).step_by(HEIGHT) {
                let tile = tile::<S, HEIGHT>(simd, std::array::from_fn(|i| term(top + i)), columns);
                for (j, products) in (left..end).zip(tile) {
                    let out = &mut sums[(j - self.known) * count..][top..end];
                    for (sum, product) in out.iter_mut().zip(products) {
                        *sum += product;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn lanes<S: Simd>(_: S) -> usize {
    S::f64s::LEN
}

#[inline(always)]
fn block(values: &[f64], node: usize) -> &[f64; BLOCK] {
    values[node * STRIDE..].first_chunk().expect("each node has a block")
}

#[inline(always)]
fn tile<S: Simd, const HEIGHT: usize>(
    simd: S,
    rows: [&[f64; BLOCK]; HEIGHT],
    columns: [&[f64; BLOCK]; TILE_WIDTH],
) -> [[f64; HEIGHT]; TILE_WIDTH] {
    let (lanes, zero) = (lanes(simd), S::f64s::splat(simd, 0.0));
    let mut partial = [[zero; HEIGHT]; TILE_WIDTH];
    for step in 0..BLOCK / lanes {
        let mut loaded = [zero; HEIGHT];
        for i in 0..HEIGHT {
            loaded[i] = S::f64s::from_slice(simd, &rows[i][step * lanes..][..lanes]);
        }
        for j in 0..TILE_WIDTH {
            let column = S::f64s::from_slice(simd, &columns[j][step * lanes..][..lanes]);
            for i in 0..HEIGHT {
                partial[j][i] = loaded[i].mul_add(column, partial[j][i]);
            }
        }
    }
    let mut sums = [[0.0; HEIGHT]; TILE_WIDTH];
    for j in 0..TILE_WIDTH {
        for i in 0..HEIGHT {
            sums[j][i] = partial[j][i].reduce_sum();
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{Grid, seeded};
    use rand::RngExt;

    /// Small integers make every sum exact, in any order.
    #[test]
    fn the_sums_are_the_plain_ones_at_every_width_and_count() {
        let random = &mut seeded(0, 0);
        for (width, count) in [1, LINE, LINE + 1, 30]
            .into_iter()
            .flat_map(|width| [1, 7, 257, 2049, 4500].map(|count| (width, count)))
        {
            let grid = Grid::from_floats(
                width,
                (0..width * count).map(|_| random.random_range(-9..=9).into()).collect(),
            );
            let maps: Vec<_> =
                (0..width).map(|feature| FloatMap { low: feature as f64, factor: 2.0 }).collect();
            let terms: Vec<Term> =
                (0..11).map(|at| Term::of((0..at % 4).map(|_| random.random_range(0..width)))).collect();
            let (known, fresh) =
                (terms[..6].iter().collect::<Vec<_>>(), terms[6..].iter().collect::<Vec<_>>());
            let (all, some): (Vec<_>, Vec<_>) =
                ((0..count).collect(), (0..count).filter(|row| row % 3 != 1).collect());
            for (points, rows) in [(Subset::all(&grid), all), (Subset::of_rows(&grid, some.clone()), some)] {
                let sums = Kernel::new(&points, &maps, &known, &fresh).sums();
                for (j, i) in (6..11).flat_map(|j| (0..=j).map(move |i| (j, i))) {
                    let term = terms[i].times(&terms[j]);
                    let at = |row: &usize| -> f64 {
                        term.factors().map(|x| maps[x].scaled(grid.floats()[row * width + x])).product()
                    };
                    assert_eq!(sums[(j - 6) * 11 + i], rows.iter().map(at).sum::<f64>(), "{width} × {count}");
                }
            }
        }
    }
}
