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
/// Columns that are stored together. A tile of any registers lies within them.
const PANEL: usize = TILE_WIDTH * LINE;

/// A matrix X, cut into panels of up to `DEPTH` rows and `PANEL` columns, in the order in which they are used.
/// Each is stored by rows, which are padded to whole cache lines.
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
        let mut room: Vec<f64> = Vec::with_capacity(rows * cols.next_multiple_of(LINE) + LINE);
        let start = room.as_ptr().align_offset(LINE * size_of::<f64>()).min(LINE);
        room.resize(start, 0.0);
        for some_rows in transposed.as_slice().chunks(DEPTH * cols) {
            for left in (0..cols).step_by(PANEL) {
                for row in some_rows.chunks_exact(cols) {
                    room.extend_from_slice(&row[left..cols.min(left + PANEL)]);
                    room.resize(start + (room.len() - start).next_multiple_of(LINE), 0.0);
                }
            }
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
        let (mut panels, mut copies) = (&self.room[self.start..], [[0.0; DEPTH]; HEIGHT]);
        for first in (0..self.rows).step_by(DEPTH) {
            let depth = DEPTH.min(self.rows - first);
            for left in (0..stride).step_by(PANEL) {
                let width = PANEL.min(stride - left);
                let (panel, later) = panels.split_at(depth * width);
                panels = later;
                for top in (0..count).step_by(HEIGHT) {
                    let from = |i: usize| &block[(top + i).min(count - 1) * self.rows + first..];
                    let rows = pieces(std::array::from_fn(from), &mut copies);
                    for offset in (0..width).step_by(TILE_WIDTH * lanes) {
                        let tile = Tile { rows, panel: &panel[offset..], width };
                        let sums = &mut sums[top * stride + left + offset..];
                        match (width - offset) / lanes {
                            1 => tile.add_to::<S, 1>(simd, sums, stride),
                            2 => tile.add_to::<S, 2>(simd, sums, stride),
                            _ => tile.add_to::<S, TILE_WIDTH>(simd, sums, stride),
                        }
                    }
                }
            }
        }
    }
}

/// The start of each of `rests`, at a fixed length, which spares the innermost loop its checks of bounds.
#[inline(always)]
fn pieces<'p, const HEIGHT: usize>(
    rests: [&'p [f64]; HEIGHT],
    copies: &'p mut [[f64; DEPTH]; HEIGHT],
) -> [&'p [f64; DEPTH]; HEIGHT] {
    for (copy, rest) in copies.iter_mut().zip(rests).filter(|(_, rest)| rest.len() < DEPTH) {
        copy[..rest.len()].copy_from_slice(rest);
    }
    std::array::from_fn(|i| rests[i].first_chunk().unwrap_or(&copies[i]))
}

/// Pieces of some long rows, and a panel of this width from the first of its columns that they meet.
struct Tile<'t, const HEIGHT: usize> {
    rows: [&'t [f64; DEPTH]; HEIGHT],
    panel: &'t [f64],
    width: usize,
}

impl<const HEIGHT: usize> Tile<'_, HEIGHT> {
    #[inline(always)]
    fn add_to<S: Simd, const WIDTH: usize>(&self, simd: S, sums: &mut [f64], stride: usize) {
        let (lanes, zero) = (S::f64s::LEN, S::f64s::splat(simd, 0.0));
        let (mut partial, mut rest) = ([[zero; WIDTH]; HEIGHT], self.panel);
        for step in 0..DEPTH {
            let Some(row) = rest.get(..WIDTH * lanes) else { break };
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
            let Some(later) = rest.get(self.width..) else { break };
            rest = later;
        }
        for (i, partial) in partial.into_iter().enumerate() {
            for (j, part) in partial.into_iter().enumerate() {
                let out = &mut sums[i * stride + j * lanes..][..lanes];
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
