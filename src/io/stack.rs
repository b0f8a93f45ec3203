//! Many matrices of one shape: a 3-D array, or a folder with a file for each.

use super::content::Content;
use super::{EntryLimit, FloatMatrix, Input, MatrixFile, Npy};
use crate::hooks::Hooks;
use crate::numeric::{Matrix, Sparse};
use crate::refusal::{Remark, Result};
use std::path::{Path, PathBuf};

/// A stored entry of a sparse matrix takes the room of this many floats.
const FLOATS_PER_STORED: f64 = 3.0;

/// What an input holds, where either will do.
pub enum Matrices {
    One(MatrixFile),
    Many(Stack),
}

impl Matrices {
    pub fn open(input: &Input) -> Result<Self> {
        let many = |members| Ok(Self::Many(Stack { input: input.clone(), members }));
        if let Some(folder) = input.path().filter(|path| path.is_dir()) {
            return many(Members::Files(visible_files(folder).map_err(|cause| input.unreadable(cause))?));
        }
        match Content::open(input)? {
            Content::Npy(npy) if npy.shape().len() == 3 => many(Members::Slices(npy.in_row_order()?)),
            content => MatrixFile::new(input.clone(), content).map(Self::One),
        }
    }
}

/// Its matrices are opened one at a time.
pub struct Stack {
    input: Input,
    members: Members,
}

enum Members {
    Slices(Npy),
    Files(Vec<PathBuf>),
}

impl Stack {
    pub fn open(input: &Input) -> Result<Self> {
        match Matrices::open(input)? {
            Matrices::Many(stack) => Ok(stack),
            Matrices::One(_) => Err(input
                .refusal("not a stack of matrices")
                .with_help("give a 3-D .npy file, or a folder with a file for each")),
        }
    }

    pub fn len(&self) -> usize {
        match &self.members {
            Members::Slices(npy) => npy.rows(),
            Members::Files(paths) => paths.len(),
        }
    }

    pub fn matrix(&self, index: usize) -> Result<MatrixFile> {
        match &self.members {
            Members::Slices(npy) => {
                let slice = npy.slice(index);
                MatrixFile::new(slice.input().clone(), Content::Npy(slice))
            }
            Members::Files(paths) => MatrixFile::open(&paths[index]),
        }
    }

    /// Each matrix in turn. `hooks` hear of the first file that has something left out.
    pub fn matrices<'s>(&'s self, hooks: &'s Hooks) -> impl Iterator<Item = Result<MatrixFile>> + 's {
        let mut has_warned = false;
        let mut warn = move |omissions: Vec<Remark>| {
            if !has_warned {
                has_warned = !omissions.is_empty();
                omissions.into_iter().for_each(|omission| hooks.warn(omission));
            }
        };
        if let Members::Slices(npy) = &self.members {
            warn(npy.omission().into_iter().collect());
        }
        (0..self.len()).map(move |index| {
            hooks.check().and_then(|()| self.matrix(index)).inspect(|file| warn(file.omissions()))
        })
    }

    /// At least two matrices of one shape, each with its name, in the form that `keep` gives.
    fn read<T>(
        &self,
        hooks: &Hooks,
        mut keep: impl FnMut(FloatMatrix) -> Result<T>,
    ) -> Result<Vec<(String, T)>> {
        let (mut kept, mut first_shape) = (Vec::<(String, T)>::new(), None);
        for file in self.matrices(hooks) {
            let file = file?;
            let (input, matrix) = (file.input().clone(), file.into_floats()?);
            let (shape, first) = (matrix.shape(), *first_shape.get_or_insert(matrix.shape()));
            if shape != first {
                let theirs = format!("{} is {} × {}", kept[0].0, first.0, first.1);
                let reason = format!("its shape is {} × {}, but {theirs}", shape.0, shape.1);
                return Err(input.refusal(reason).with_help("all must be of one size"));
            }
            kept.push((
                input.name().to_owned(),
                keep(matrix).map_err(|refusal| refusal.at(self.input.place()))?,
            ));
        }
        if kept.len() < 2 {
            let reason =
                format!("at least 2 matrices are needed, to train on and to hold out; found {}", kept.len());
            return Err(self.input.refusal(reason));
        }
        Ok(kept)
    }
}

/// At least two matrices of one shape, each with a name for messages.
pub fn read_stack(
    input: impl Into<Input>,
    limit: EntryLimit,
    hooks: &Hooks,
) -> Result<Vec<(String, Matrix<f64>)>> {
    let stack = Stack::open(&input.into())?;
    stack.read(hooks, |matrix| {
        let (rows, cols) = matrix.shape();
        limit.allow("the stack", stack.len() as f64 * rows as f64 * cols as f64)?;
        matrix.into_dense()
    })
}

/// The same, where only the non-zero entries take room.
pub fn read_sparse_stack(
    input: impl Into<Input>,
    limit: EntryLimit,
    hooks: &Hooks,
) -> Result<Vec<(String, Sparse<f64>)>> {
    let mut held = 0.0;
    Stack::open(&input.into())?.read(hooks, |matrix| {
        let (rows, cols) = matrix.shape();
        if !matches!(matrix, FloatMatrix::Sparse(_)) {
            limit.allow("the stack", held + rows as f64 * cols as f64)?;
        }
        let sparse = matrix.into_sparse()?;
        held += FLOATS_PER_STORED * sparse.entries().len() as f64;
        limit.allow("the stack", held).map(|()| sparse)
    })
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
