//! Reads the positions and the starting weights that the user gives as files.

use super::{Learner, Options, Pattern, right_path};
use crate::hooks::Hooks;
use crate::io::{Input, MatrixFile};
use crate::numeric::Sparse;
use crate::refusal::Result;
use crate::sketching::learn::{Layout, weights_for_pattern};

/// The layout for examples of n rows and d columns, and m if it is given or follows from a file.
pub fn layout(options: &Options, (n, d): (usize, usize), hooks: &Hooks) -> Result<(Layout, Option<usize>)> {
    let files = [options.pattern_file().cloned(), options.start.clone()];
    let is_upright = options.algorithm == Learner::Amg;
    let Some(matrix) = Side { length: n, m: options.m, is_upright }.read(&files, hooks)? else {
        let named = match options.pattern {
            Some(Pattern::Random) => Layout::Random,
            Some(Pattern::Adjacent) => Layout::Adjacent,
            _ => Layout::Chosen,
        };
        return Ok((named, options.m));
    };
    let (m, mut right) = (Some(if is_upright { matrix.cols() } else { matrix.rows() }), None);
    if options.algorithm == Learner::Multisketch {
        let [pattern, start] = files.map(|file| file.as_ref().map(partner).transpose());
        right = Side { length: d, m, is_upright: true }.read(&[pattern?, start?], hooks)?;
    }
    Ok((Layout::Given { matrix, right }, m))
}

fn partner(left: &Input) -> Result<Input> {
    let path =
        left.path().ok_or_else(|| left.refusal("multisketch needs a file, with NAME.right.EXT beside it"))?;
    Ok(Input::file(right_path(path)))
}

/// The shape that a file must have: m × `length`, or `length` × m if it is upright.
#[derive(Clone, Copy)]
struct Side {
    length: usize,
    m: Option<usize>,
    is_upright: bool,
}

impl Side {
    fn read(self, [pattern, start]: &[Option<Input>; 2], hooks: &Hooks) -> Result<Option<Sparse<f64>>> {
        let pattern = pattern.as_ref().map(|file| self.non_zeros(file, hooks)).transpose()?;
        let (pattern, start) = match (pattern, start) {
            (Some(pattern), Some(start)) => (pattern, start),
            (Some(pattern), None) => return Ok(Some(weights_for_pattern(&pattern))),
            (None, start) => return start.as_ref().map(|file| self.non_zeros(file, hooks)).transpose(),
        };
        let m = if self.is_upright { pattern.cols() } else { pattern.rows() };
        let weights = Self { m: Some(m), ..self }.non_zeros(start, hooks)?;
        let is_listed =
            |i, j| pattern.entries().binary_search_by_key(&(i, j), |entry| (entry.0, entry.1)).is_ok();
        if let Some((i, j, _)) = weights.entries().iter().find(|&&(i, j, _)| !is_listed(i, j)) {
            return Err(start.refusal(format!(
                "row {}, column {}: the pattern has no weight here",
                i + 1,
                j + 1
            )));
        }
        let zeros = pattern.entries().iter().map(|&(i, j, _)| (i, j, 0.0));
        Ok(Some(Sparse::new(
            pattern.rows(),
            pattern.cols(),
            zeros.chain(weights.entries().iter().copied()).collect(),
        )))
    }

    fn non_zeros(self, file: &Input, hooks: &Hooks) -> Result<Sparse<f64>> {
        let opened = MatrixFile::open(file)?;
        opened.omissions().into_iter().for_each(|omission| hooks.warn(omission));
        let matrix = opened.into_floats()?;
        let (rows, cols) = matrix.shape();
        let (length, m) = if self.is_upright { (rows, cols) } else { (cols, rows) };
        if length != self.length || self.m.is_some_and(|wanted| wanted != m) {
            let mut wanted = [self.m.map_or("m".into(), |m| m.to_string()), self.length.to_string()];
            wanted.rotate_left(self.is_upright.into());
            return Err(
                file.refusal(format!("its shape is {rows} × {cols}, but must be {}", wanted.join(" × ")))
            );
        }
        let entries =
            Vec::from_iter(matrix.into_sparse()?.entries().iter().copied().filter(|entry| entry.2 != 0.0));
        if entries.is_empty() {
            return Err(file.refusal("the matrix is zero, so it gives no positions"));
        }
        Ok(Sparse::new(rows, cols, entries))
    }
}
