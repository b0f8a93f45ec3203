//! Instances as `--values` objects: one after another, or in one list.

use super::Reading;
use crate::io::Values;
use crate::io::table::line_breaks;
use crate::refusal::{Place, Refusal, Result};
use serde_json::value::RawValue;

/// Also where a stray line stands above the objects, so that it is refused as what it is.
pub fn is_json(text: &str) -> bool {
    let start = text.trim_start();
    start.strip_prefix('[').unwrap_or(start).trim_start().starts_with('{')
        || start.lines().take(5).any(|line| line.starts_with("{\""))
}

impl Reading<'_> {
    pub(super) fn json_lines(&mut self, text: &str) -> Result<()> {
        let (input, mut counted, mut line) = (self.input, 0, 1);
        // The bytes that are asked for ascend, so each line is counted once.
        let mut place_of = |start: usize| {
            line += line_breaks(&text[counted..start]);
            counted = start;
            Place::line(input, line)
        };
        let mut stream = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        loop {
            let start = text.len() - text[stream.byte_offset()..].trim_start().len();
            let Some(item) = stream.next() else { return Ok(()) };
            for object in item.and_then(objects).map_err(|cause| malformed(cause).at(place_of(start)))? {
                let members = serde_json::from_str(object.get())
                    .map_err(|_| Refusal::input("an instance must be an object that maps names to values"));
                let place = place_of(object.get().as_ptr().addr() - text.as_ptr().addr());
                self.push(place, members.and_then(|members| Values::of(&members, self.program)))?;
            }
        }
    }
}

fn objects(item: &RawValue) -> serde_json::Result<Vec<&RawValue>> {
    if item.get().starts_with('[') { serde_json::from_str(item.get()) } else { Ok(vec![item]) }
}

fn malformed(cause: serde_json::Error) -> Refusal {
    Refusal::input(format!("it is not JSON: {cause}"))
}
