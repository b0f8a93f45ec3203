//! The unlearned sketch.

use crate::numeric::{Random, Sparse};
use rand::RngExt;

/// An m × n CountSketch: each column holds one random sign, in a uniformly random row. m ≥ 1.
pub fn count_sketch(m: usize, n: usize, random: &mut Random) -> Sparse<f64> {
    let mut entry = |j| (random.random_range(0..m), j, if random.random() { 1.0 } else { -1.0 });
    Sparse::new(m, n, (0..n).map(&mut entry).collect())
}
