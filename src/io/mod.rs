//! Files in and out.

mod entry_limit;
mod file;
mod input;
pub mod json;
mod label_column;
mod matrix;
mod matrix_out;
mod mtx;
mod npy;
mod points;
mod sketch_version;
mod stack;
mod table;
mod values;

pub use entry_limit::EntryLimit;
pub use file::{check_distinct, check_folder, has_extension, read_text, write_whole};
pub use input::Input;
pub use label_column::LabelsOut;
pub use matrix::{FloatMatrix, MatrixFile};
pub use matrix_out::MatrixOut;
pub use mtx::{parse_mtx_exact, parse_mtx_float, write_mtx};
pub use npy::{Npy, write_npy};
pub use points::{Columns, PointFile};
pub use stack::read_stack;
pub use table::{Labels, Table};
pub use values::parse_point;
