//! Multiplies a few long rows by a tall and narrow matrix, in SIMD registers.
//!
//! A general product would first copy the rows into panels, which costs as much as the arithmetic here.
//! The order of each sum does not depend on the width of the registers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use nalgebra::DMatrix;

/// The most floats in a register, and in a cache line.
const LINE: usize = 8;
/// This many rows of the narrow matrix stay in the first cache while all long rows pass.
const DEPTH: usize = 128;
/// Registers side by side in a tile of sums.
const TILE_WIDTH: usize = 3;

/// A matrix X by rows, each padded to whole cache lines.
pub struct Narrow {
    room: Vec<f64>,
    /// Where in `room` the first cache line starts.
    start: usize,
    rows: usize,
    cols: usize,
}

impl Narrow {
    /// Fewer columns would be mostly padding.
    pub const FEWEST_COLS: usize = LINE / 2 + 1;

    /// Given Xᵀ, which is not empty.
    pub fn new(transposed: &DMatrix<f64>) -> Self {
        let (cols, rows) = transposed.shape();
        let stride = cols.next_multiple_of(LINE);
        let mut room = vec![0.0; rows * stride + LINE];
        let start = room.as_ptr().align_offset(LINE * size_of::<f64>()).min(LINE);
        for (padded, row) in
            room[start..].chunks_exact_mut(stride).zip(transposed.as_slice().chunks_exact(cols))
        {
            padded[..cols].copy_from_slice(row);
        }
        Self { room, start, rows, cols }
    }

    fn stride(&self) -> usize {
        self.cols.next_multiple_of(LINE)
    }

    /// Appends the rows of BX, where `block` holds the rows of B.
    pub fn append_product(&self, block: &[f64], out: &mut Vec<f64>) {
        let count = block.len() / self.rows;
        let mut sums = vec![0.0; count.next_multiple_of(LINE) * self.stride()];
        dispatch!(Level::new(), simd => self.multiply(simd, block, &mut sums));
        sums.chunks_exact(self.stride()).take(count).for_each(|row| out.extend_from_slice(&row[..self.cols]));
    }

    /// All from here on is inlined, so that it is compiled for the instruction set that was detected.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, block: &[f64], sums: &mut [f64]) {
        // Only the widest instruction set has the registers for 24 sums.
        if S::f64s::LEN == LINE {
            self.in_tiles::<S, 8>(simd, block, sums);
        } else {
            self.in_tiles::<S, 4>(simd, block, sums);
        }
    }

    /// A tile that overhangs the block repeats its last row, and the extra sums are dropped.
    #[inline(always)]
    fn in_tiles<S: Simd, const HEIGHT: usize>(&self, simd: S, block: &[f64], sums: &mut [f64]) {
        let (count, stride, lanes) = (block.len() / self.rows, self.stride(), S::f64s::LEN);
        for first in (0..self.rows).step_by(DEPTH) {
            let depth = DEPTH.min(self.rows - first);
            let narrow = &self.room[self.start + first * stride..][..depth * stride];
            for left in (0..self.cols).step_by(TILE_WIDTH * lanes) {
                for top in (0..count).step_by(HEIGHT) {
                    let rows: [&[f64]; HEIGHT] = std::array::from_fn(|i| {
                        &block[(top + i).min(count - 1) * self.rows + first..][..depth]
                    });
                    let tile = Tile { rows, narrow, stride, left };
                    let sums = &mut sums[top * stride..];
                    match (self.cols - left).div_ceil(lanes) {
                        1 => tile.add_to::<S, 1>(simd, sums),
                        2 => tile.add_to::<S, 2>(simd, sums),
                        _ => tile.add_to::<S, TILE_WIDTH>(simd, sums),
                    }
                }
            }
        }
    }
}

/// Pieces of some long rows, the rows of the narrow matrix that they meet, and the first of its columns.
struct Tile<'t, const HEIGHT: usize> {
    rows: [&'t [f64]; HEIGHT],
    narrow: &'t [f64],
    stride: usize,
    left: usize,
}

impl<const HEIGHT: usize> Tile<'_, HEIGHT> {
    #[inline(always)]
    fn add_to<S: Simd, const WIDTH: usize>(&self, simd: S, sums: &mut [f64]) {
        let (lanes, zero) = (S::f64s::LEN, S::f64s::splat(simd, 0.0));
        let place = |i: usize, j: usize| i * self.stride + self.left + j * lanes;
        let mut partial = [[zero; WIDTH]; HEIGHT];
        for step in 0..self.rows[0].len() {
            let row = &self.narrow[place(step, 0)..][..WIDTH * lanes];
            let mut loaded = [zero; WIDTH];
            for j in 0..WIDTH {
                loaded[j] = S::f64s::from_slice(simd, &row[j * lanes..][..lanes]);
            }
            for (partial, row) in partial.iter_mut().zip(self.rows) {
                let factor = S::f64s::splat(simd, row[step]);
                for j in 0..WIDTH {
                    partial[j] = loaded[j].mul_add(factor, partial[j]);
                }
            }
        }
        for (i, partial) in partial.into_iter().enumerate() {
            for (j, part) in partial.into_iter().enumerate() {
                let out = &mut sums[place(i, j)..][..lanes];
                (S::f64s::from_slice(simd, out) + part).store_slice(out);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;
    use rand::RngExt;

    /// Small whole numbers make every sum exact.
    #[test]
    fn it_is_the_matrix_product() {
        let mut random = seeded(0, 0);
        for _ in 0..60 {
            let [count, length, cols] = [20, 300, 60].map(|most| random.random_range(1..most));
            let [block, transposed] = [(length, count), (cols, length)].map(|(rows, cols)| {
                DMatrix::from_fn(rows, cols, |_, _| f64::from(random.random_range(-9..9)))
            });
            let mut product = Vec::new();
            Narrow::new(&transposed).append_product(block.as_slice(), &mut product);
            assert_eq!(product, (transposed * block).as_slice());
        }
    }
}
