//! Many matrices of one shape: a 3-D `.npy` file, or a folder with a file for each.

use super::{EntryLimit, Input, MatrixFile, Npy};
use crate::hooks::Hooks;
use crate::numeric::Matrix;
use crate::refusal::{Refusal, Result};
use std::path::{Path, PathBuf};

/// The matrices, each with a name for messages. There are at least two. `hooks` hear of the first file
/// that has columns left out.
pub fn read_stack(
    input: impl Into<Input>,
    limit: EntryLimit,
    hooks: &Hooks,
) -> Result<Vec<(String, Matrix<f64>)>> {
    let input = &input.into();
    let path = input.path().unwrap_or(Path::new(input.name()));
    let refuse = |cause: String| input.refusal(cause);
    let is_folder = input.path().is_some_and(Path::is_dir);
    let npy = (!is_folder && Npy::is_in(input)?).then(|| Npy::open(input)).transpose()?;
    let stack = match npy {
        Some(npy) if npy.shape().len() == 3 => slices(path, &npy, limit)?,
        _ if is_folder => {
            files(&visible_files(path).map_err(|cause| refuse(cause.to_string()))?, limit, hooks)?
        }
        _ => {
            return Err(refuse(
                "not a stack of matrices; give a 3-D .npy file, or a folder with a file for each".into(),
            ));
        }
    };
    if stack.len() < 2 {
        return Err(refuse(format!(
            "at least 2 matrices are needed, to train on and to hold out; found {}",
            stack.len()
        )));
    }
    Ok(stack)
}

fn slices(path: &Path, npy: &Npy, limit: EntryLimit) -> Result<Vec<(String, Matrix<f64>)>> {
    const BLOCK: usize = 64;
    limit.allow(&path.display().to_string(), npy.rows() as f64 * npy.cols() as f64)?;
    let (mut stack, mut block) = (Vec::new(), Vec::new());
    for first in (0..npy.rows()).step_by(BLOCK) {
        npy.read_rows(first..npy.rows().min(first + BLOCK), &mut block)?;
        for entries in block.chunks(npy.cols()) {
            let name = format!("{}: matrix {}", path.display(), stack.len() + 1);
            stack.push((name, Matrix::new(npy.shape()[1], npy.shape()[2], entries.to_vec())));
        }
    }
    Ok(stack)
}

/// By name, so that the split repeats. Hidden files and those that Windows leaves in folders are left out.
fn visible_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !(name.starts_with(['.', '~'])
            || name == "thumbs.db"
            || name == "desktop.ini"
            || entry.path().is_dir())
        {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn files(paths: &[PathBuf], limit: EntryLimit, hooks: &Hooks) -> Result<Vec<(String, Matrix<f64>)>> {
    let mut stack: Vec<(String, Matrix<f64>)> = Vec::new();
    let mut has_warned = false;
    for path in paths {
        let file = MatrixFile::open(path)?;
        if !has_warned && !file.omissions().is_empty() {
            file.omissions().into_iter().for_each(|omission| hooks.warn(omission));
            has_warned = true;
        }
        let (name, matrix) = (path.display().to_string(), file.into_floats()?);
        let (rows, cols) = matrix.shape();
        if let Some((first, other)) =
            stack.first().filter(|(_, first)| (first.rows(), first.cols()) != (rows, cols))
        {
            let theirs = format!("{first} is {} × {}", other.rows(), other.cols());
            return Err(Refusal::input(format!(
                "{name}: its shape is {rows} × {cols}, but {theirs}; all must be of one size"
            )));
        }
        limit.allow("the folder", paths.len() as f64 * rows as f64 * cols as f64)?;
        stack.push((name, matrix.into_dense()?));
    }
    Ok(stack)
}
