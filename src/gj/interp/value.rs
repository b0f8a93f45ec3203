//! The values of the language.

use super::fault::{Fault, Step};
use super::lease::{Lease, Ledger};
use crate::numeric::Matrix;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value<S> {
    /// Not yet assigned, or never read again.
    #[default]
    Unset,
    Boolean(bool),
    Scalar(S),
    Matrix(Shared<S>),
}

/// A matrix that is copied only when changed, and hashed only once.
#[derive(Clone, Debug)]
pub struct Shared<S>(Arc<Stored<S>>);

#[derive(Debug)]
struct Stored<S> {
    matrix: Matrix<S>,
    hash: OnceLock<u64>,
    lease: OnceLock<Lease>,
}

impl<S> From<Matrix<S>> for Stored<S> {
    fn from(matrix: Matrix<S>) -> Self {
        Self { matrix, hash: OnceLock::new(), lease: OnceLock::new() }
    }
}

/// A copy needs a lease of its own.
impl<S: Clone> Clone for Stored<S> {
    fn clone(&self) -> Self {
        self.matrix.clone().into()
    }
}

impl<S: Clone> Shared<S> {
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub fn make_mut(&mut self) -> &mut Matrix<S> {
        let Stored { matrix, hash, .. } = Arc::make_mut(&mut self.0);
        hash.take();
        matrix
    }

    /// Enters the matrix in `ledger` for as long as it lives, unless it is in one already.
    pub(super) fn enter(&self, ledger: &Ledger, bytes: u64) {
        self.0.lease.get_or_init(|| ledger.lease(bytes));
    }

    pub fn is_hashed(&self) -> bool {
        self.0.hash.get().is_some()
    }
}

impl<S> Deref for Shared<S> {
    type Target = Matrix<S>;

    fn deref(&self) -> &Matrix<S> {
        &self.0.matrix
    }
}

impl<S: PartialEq> PartialEq for Shared<S> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl<S: Eq> Eq for Shared<S> {}

impl<S: Hash> Hash for Shared<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.get_or_init(|| FxBuildHasher.hash_one(&**self)).hash(state);
    }
}

impl<S> From<Matrix<S>> for Value<S> {
    fn from(matrix: Matrix<S>) -> Self {
        Value::Matrix(Shared(Arc::new(matrix.into())))
    }
}

impl<S: Clone> Value<S> {
    pub fn describe(&self) -> String {
        match self {
            Value::Unset => "a value that is not yet defined".to_string(),
            Value::Boolean(_) => "a boolean".to_string(),
            Value::Scalar(_) => "a scalar".to_string(),
            Value::Matrix(matrix) if matrix.cols() == 1 => format!("a vector of size {}", matrix.rows()),
            Value::Matrix(matrix) => format!("a matrix of shape {} × {}", matrix.rows(), matrix.cols()),
        }
    }

    pub fn mismatch(&self, wanted: &str) -> Box<Fault> {
        Fault::invalid(format!("expected {wanted}, found {}", self.describe()))
    }

    /// A 1 × 1 matrix serves as a scalar.
    pub fn as_scalar(&self) -> Option<&S> {
        match self.entries() {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn scalar(&self) -> Step<&S> {
        self.as_scalar().ok_or_else(|| self.mismatch("a scalar"))
    }

    pub fn matrix(&self) -> Step<&Matrix<S>> {
        match self {
            Value::Matrix(matrix) => Ok(matrix),
            _ => Err(self.mismatch("a vector or a matrix")),
        }
    }

    /// Rows and columns; a scalar is 1 × 1.
    pub fn shape(&self) -> Step<(usize, usize)> {
        match self {
            Value::Scalar(_) => Ok((1, 1)),
            Value::Matrix(matrix) => Ok((matrix.rows(), matrix.cols())),
            _ => Err(self.mismatch("a number or a matrix")),
        }
    }

    pub fn entries(&self) -> &[S] {
        match self {
            Value::Scalar(scalar) => std::slice::from_ref(scalar),
            Value::Matrix(matrix) => matrix.entries(),
            _ => &[],
        }
    }

    /// Changes the entry at this place in [`Self::entries`].
    pub fn set_entry(&mut self, at: usize, entry: S) {
        match self {
            Value::Matrix(matrix) => {
                let place = (at / matrix.cols(), at % matrix.cols());
                matrix.make_mut()[place] = entry;
            }
            _ => *self = Value::Scalar(entry),
        }
    }

    /// The value of the same shape with each entry changed.
    pub fn try_map<T, E>(&self, mut change: impl FnMut(&S) -> Result<T, E>) -> Result<Value<T>, E> {
        Ok(match self {
            Value::Unset => Value::Unset,
            Value::Boolean(truth) => Value::Boolean(*truth),
            Value::Scalar(scalar) => Value::Scalar(change(scalar)?),
            Value::Matrix(matrix) => {
                let entries = matrix.entries().iter().map(change).collect::<Result<_, E>>()?;
                Matrix::new(matrix.rows(), matrix.cols(), entries).into()
            }
        })
    }

    pub fn map<T>(&self, mut change: impl FnMut(&S) -> T) -> Value<T> {
        let Ok(changed) = self.try_map(|entry| Ok::<T, std::convert::Infallible>(change(entry)));
        changed
    }
}
