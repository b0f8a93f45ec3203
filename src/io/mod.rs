//! Files in and out.

mod content;
mod draft;
mod entry_limit;
mod file;
mod input;
mod instances;
pub mod json;
mod label_column;
mod matrix;
mod matrix_out;
mod mtx;
mod npy;
mod npy_header;
mod points;
mod sketch_version;
mod sparse_npz;
mod stack;
mod table;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod unpack;
mod values;

pub use draft::write_whole;
pub use entry_limit::EntryLimit;
pub use file::{check_distinct, check_folder, has_extension};
pub use input::Input;
pub use instances::{Instance, read_instances};
pub use label_column::LabelsOut;
pub use matrix::{FloatMatrix, MatrixFile, out_of_range};
pub use matrix_out::MatrixOut;
pub use mtx::{parse_mtx_exact, parse_mtx_float};
pub use npy::Npy;
pub use points::{Columns, PointFile};
pub use stack::{Matrices, Stack, read_sparse_stack, read_stack};
pub use table::{Labels, Table, same_label};
pub use values::{Values, parse_point};
