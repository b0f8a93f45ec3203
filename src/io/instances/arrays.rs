//! Instances as a `.npz` file: an array for each input, whose first axis counts the instances.

use super::Reading;
use crate::gj::interp::Declaration;
use crate::io::{Input, Npy, Values};
use crate::numeric::{Matrix, Rational};
use crate::refusal::{Remark, Result};

/// Instances that are read at a time.
const BLOCK: usize = 256;

impl Reading<'_> {
    pub(super) fn arrays(&mut self, arrays: &[(String, Input)]) -> Result<()> {
        let given = self.declared_arrays(arrays)?;
        let Some((_, first)) = given.first() else {
            return Err(self.input.refusal("no array is named after an input"));
        };
        let count = first.rows();
        if let Some((_, other)) = given.iter().find(|(_, npy)| npy.rows() != count) {
            let reason = format!("it holds {} instances, but the first array holds {count}", other.rows());
            return Err(other.input().refusal(reason));
        }
        self.allow(given.iter().map(|(_, npy)| count * npy.cols()).sum())?;
        for start in (0..count).step_by(BLOCK) {
            let rows = start..count.min(start + BLOCK);
            let read = |(index, npy): &(usize, Npy)| Ok((*index, npy.read_exact_rows(rows.clone())?));
            let blocks: Vec<(usize, Matrix<Rational>)> = given.iter().map(read).collect::<Result<_>>()?;
            for row in 0..rows.len() {
                let mut values = Values::default();
                let set = blocks
                    .iter()
                    .try_for_each(|(index, block)| values.set(self.program, *index, block.row(row)));
                self.push(self.numbered_place(), set.map(|()| values))?;
            }
        }
        Ok(())
    }

    /// Each array that is named after a declaration, with that declaration's index.
    fn declared_arrays(&self, arrays: &[(String, Input)]) -> Result<Vec<(usize, Npy)>> {
        if let Some((_, missing)) =
            self.needed().find(|(_, needed)| arrays.iter().all(|(name, _)| *name != needed.name))
        {
            let names: Vec<&str> = arrays.iter().take(30).map(|(name, _)| name.as_str()).collect();
            return Err(self.input.refusal(format!(
                "there is no array `{}`; it has {}",
                missing.name,
                names.join(", ")
            )));
        }
        let mut given = Vec::new();
        for (name, array) in arrays {
            match self.program.declarations.iter().position(|declared| declared.name == *name) {
                Some(index) => given.push((index, fitting(array, &self.program.declarations[index])?)),
                None => self
                    .hooks
                    .warn(Remark::new("it is no input of the program, and is left out").at(array.place())),
            }
        }
        Ok(given)
    }
}

/// Axes of length 1 do not count, so a row serves as a column.
fn fitting(array: &Input, declaration: &Declaration) -> Result<Npy> {
    let npy = Npy::open_instances(array)?;
    let long = |sizes: &[usize]| sizes.iter().copied().filter(|&size| size != 1).collect::<Vec<_>>();
    if long(&npy.shape()[1..]) == long(&declaration.sizes) {
        return Ok(npy);
    }
    let wanted: String = declaration.sizes.iter().map(|size| format!(", {size}")).collect();
    Err(array.refusal(format!("its shape is {:?}, but N instances need [N{wanted}]", npy.shape())))
}
