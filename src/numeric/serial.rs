//! Exact numbers in serialised results, for `#[serde(serialize_with = "…")]`.

use super::Natural;
use serde::ser::{Error, Serialize, Serializer};

/// A count or a degree is a JSON integer of any size.
pub fn count<S: Serializer>(number: &Natural, out: S) -> Result<S::Ok, S::Error> {
    number.to_string().parse::<serde_json::Number>().map_err(Error::custom)?.serialize(out)
}

pub fn optional_count<S: Serializer>(number: &Option<Natural>, out: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => count(number, out),
        None => out.serialize_none(),
    }
}

/// An exact number is a string, such as `"3/4"`.
pub fn exact<S: Serializer>(number: &impl std::fmt::Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(number)
}

/// An object whose keys stay in their order.
pub struct Named<'n, T>(pub Vec<(&'n str, T)>);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
