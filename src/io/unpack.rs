//! Compressed input, which is unpacked into memory.

use super::Input;
use crate::refusal::{Refusal, Result};
use std::io::{Read, SeekFrom};

/// Text of this size takes under 3 GB once it is numbers.
const MOST_BYTES: u64 = 1 << 28;
/// A larger file may grow by this factor, so that memory stays in proportion to the input.
const MOST_GROWTH: u64 = 4;

/// The bytes that one input may still unpack to.
pub struct Room {
    most: u64,
    left: u64,
}

impl Room {
    pub fn for_packed(bytes: u64) -> Self {
        let most = MOST_BYTES.max(bytes.saturating_mul(MOST_GROWTH));
        Self { most, left: most }
    }

    /// The refusal has no place yet.
    pub fn unpack(&mut self, stream: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = stream.take(self.left.saturating_add(1)).read_to_end(&mut bytes);
        read.map_err(|cause| Refusal::input(format!("it cannot be unpacked: {cause}")))?;
        self.left = self.left.checked_sub(bytes.len() as u64).ok_or_else(|| {
            Refusal::limit(format!("it unpacks past the limit of {} MB", self.most >> 20))
                .with_help("save it without compression")
        })?;
        Ok(bytes)
    }
}

/// The arrays of a NumPy `.npz` file, each as a `.npy` file, by name and in order.
pub fn npz_arrays(input: &Input) -> Result<Vec<(String, Input)>> {
    let unreadable = |cause| input.refusal(format!("not a readable .npz file: {cause}"));
    let mut reader = input.reader()?;
    let mut room = Room::for_packed(reader.seek(SeekFrom::End(0)).map_err(|cause| input.unreadable(cause))?);
    let mut archive = zip::ZipArchive::new(reader).map_err(unreadable)?;
    if archive.file_names().any(|name| name == "[Content_Types].xml" || name == "content.xml") {
        return Err(input.refusal("it is a workbook, not a text file").with_help("save the sheet as CSV"));
    }
    if archive.is_empty() || !archive.file_names().all(|name| name.ends_with(".npy")) {
        return Err(input
            .refusal("it is a zip archive, not a text file or a .npz file")
            .with_help("unpack it"));
    }
    let count = archive.len();
    let array = |index: usize| {
        let member = archive.by_index(index).map_err(unreadable)?;
        let name = member.name().trim_end_matches(".npy").to_owned();
        let bytes = room.unpack(member).map_err(|refusal| refusal.at(input.place()))?;
        Ok((name.clone(), Input::unpacked(format!("{input}, array `{name}`"), bytes)))
    };
    (0..count).map(array).collect()
}
