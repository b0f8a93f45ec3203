//! The header of a `.npy` file: what its entries are, and how they are laid out.

use super::Input;
use super::input::Reader;
use crate::refusal::Result;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use std::io::{Read, SeekFrom};

/// NumPy itself reads no longer header.
const LONGEST: usize = 10_000;
/// The dictionary and the shape need two. The parser's time doubles with each level of nesting.
const MOST_BRACKETS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Float,
    Signed,
    Unsigned,
    Boolean,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub shape: Vec<usize>,
    pub element: Element,
    /// Of one entry, in bytes.
    pub width: usize,
    pub big_endian: bool,
    pub by_columns: bool,
    /// The byte at which the entries start.
    pub start: u64,
    /// The bytes after the last entry.
    pub trailing: u64,
}

impl Header {
    /// Accepts booleans, integers and floats of up to 64 bits, if the file holds as many as its shape says.
    pub fn read(input: &Input) -> Result<Self> {
        let mut file = input.reader()?;
        let bytes = bounded(&mut *file)
            .map_err(|cause| input.refusal(format!("not a readable .npy file: {cause}")))?;
        let header = NpyHeader::from_reader(&bytes[..])
            .map_err(|cause| input.refusal(format!("not a readable .npy file: in its header, {cause}")))?;
        let (element, width, big_endian) = element(&header.dtype()).ok_or_else(|| {
            input.refusal(format!(
                "the dtype {} is not a real number of up to 64 bits",
                header.dtype().descr()
            ))
        })?;
        let (shape, start) = (header.shape(), bytes.len() as u64);
        let held =
            file.seek(SeekFrom::End(0)).map_err(|cause| input.unreadable(cause))?.saturating_sub(start);
        // An empty axis must not hide an overflow of the others.
        let full = shape.iter().try_fold(width as u64, |bytes, &length| bytes.checked_mul(length.max(1)));
        let needed = full
            .filter(|&bytes| usize::try_from(bytes).is_ok())
            .map(|bytes| if shape.contains(&0) { 0 } else { bytes });
        let Some(trailing) = needed.and_then(|needed| held.checked_sub(needed)) else {
            return Err(input.refusal(format!("cut short: {held} bytes are too few for the shape {shape:?}")));
        };
        let shape = shape.iter().map(|&length| length as usize).collect();
        Ok(Self {
            shape,
            element,
            width,
            big_endian,
            by_columns: header.order() == Order::Fortran,
            start,
            trailing,
        })
    }
}

/// The bytes up to the first entry, if they are safe to parse. The error is the cause.
fn bounded(file: &mut dyn Reader) -> std::result::Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    file.take(LONGEST as u64 + 12).read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
    let (before, length) = match *bytes.strip_prefix(b"\x93NUMPY").unwrap_or_default() {
        [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err("it does not start with NumPy's header".into()),
    };
    let Some(text) = bytes[before..].get(..length) else {
        return Err(format!("its header of {length} bytes is cut short, or longer than {LONGEST}"));
    };
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > MOST_BRACKETS {
        return Err("its header is nested, as for a dtype of records; save an array of plain numbers".into());
    }
    bytes.truncate(before + length);
    Ok(bytes)
}

/// The kind, the width in bytes, and whether it is big-endian.
fn element(dtype: &DType) -> Option<(Element, usize, bool)> {
    let DType::Plain(plain) = dtype else { return None };
    let width = plain.num_bytes()?;
    let element = match (plain.type_char(), width) {
        (TypeChar::Float, 2 | 4 | 8) => Element::Float,
        (TypeChar::Int, 1 | 2 | 4 | 8) => Element::Signed,
        (TypeChar::Uint, 1 | 2 | 4 | 8) => Element::Unsigned,
        (TypeChar::Bool, 1) => Element::Boolean,
        _ => return None,
    };
    Some((element, width, plain.endianness() == Endianness::Big))
}
