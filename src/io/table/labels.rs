//! The label column: a class for each row.

use super::cell;
use crate::numeric::parse_exact;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    /// The distinct labels: words in the order of their text, then numbers by value.
    pub classes: Vec<String>,
    /// For each row, its index in `classes`.
    pub of_row: Vec<u32>,
}

impl Labels {
    /// A sign that some label is a slip. It is no refusal: `a` and `A` are two classes in a table of letters.
    pub fn doubt(&self) -> Option<String> {
        let letters = |label: &str| match label.parse::<f64>() {
            Ok(number) if label.len() <= 15 => number.to_string(),
            _ => label.trim_matches(|c: char| c.is_whitespace() || c == '.').to_lowercase(),
        };
        let mut seen = std::collections::HashMap::new();
        if let Some((first, second)) =
            self.classes.iter().find_map(|label| Some((seen.insert(letters(label), label)?, label)))
        {
            return Some(format!("the labels {first:?} and {second:?} look alike, and count as two classes"));
        }
        let mut sizes = vec![0usize; self.classes.len()];
        self.of_row.iter().for_each(|&class| sizes[class as usize] += 1);
        let single = sizes.iter().position(|&size| size == 1)?;
        Some(format!("only one row has the label {:?}; check its spelling", self.classes[single]))
    }
}

/// Whether two labels name one class, as `+1` and `1` do.
pub fn same_label(first: &str, second: &str) -> bool {
    unsigned(first) == unsigned(second)
}

fn unsigned(label: &str) -> &str {
    let is_whole = |digits: &&str| digits.parse::<u64>().is_ok_and(|number| number.to_string() == *digits);
    label.strip_prefix('+').filter(is_whole).unwrap_or(label)
}

#[derive(Default)]
pub struct LabelsBuilder {
    spellings: IndexSet<String, FxBuildHasher>,
    of_row: Vec<u32>,
}

impl LabelsBuilder {
    /// The error is the cause, without a place.
    #[inline]
    pub fn push(&mut self, cell: &str) -> Result<(), String> {
        let repeated = self.of_row.last().copied().filter(|&last| self.spellings[last as usize] == cell);
        let index = match repeated.or_else(|| self.spellings.get_index_of(cell).map(|index| index as u32)) {
            Some(index) => index,
            None if ["", "?", "nan", "#n/a"].iter().any(|mark| cell.eq_ignore_ascii_case(mark)) => {
                return Err("the label is missing".into());
            }
            // Decoding has lost those letters, and two labels may differ only in them.
            None if cell.contains(char::REPLACEMENT_CHARACTER) => {
                return Err("the label is not valid UTF-8; save the file in UTF-8".into());
            }
            None => self.spellings.insert_full(cell.to_owned()).0 as u32,
        };
        self.of_row.push(index);
        Ok(())
    }

    pub fn append(&mut self, below: &Self) {
        let indices: Vec<u32> =
            below.spellings.iter().map(|text| self.spellings.insert_full(text.clone()).0 as u32).collect();
        self.of_row.extend(below.of_row.iter().map(|&index| indices[index as usize]));
    }

    pub fn finish(mut self) -> Labels {
        let shown: IndexSet<String> = self.spellings.iter().map(|text| cell::label(text)).collect();
        // `+1` keeps its sign unless the column also has `1`, since saved models and certificates name it so.
        let name = |text: &String| {
            let label = cell::label(text);
            shown.get(unsigned(&label)).cloned().unwrap_or(label)
        };
        let mut classes: IndexSet<String> = self.spellings.iter().map(name).collect();
        classes.sort_by_cached_key(|text| (parse_exact(text).ok(), text.clone()));
        let class_of = |text: &String| classes.get_index_of(&name(text)).unwrap_or(0) as u32;
        let indices: Vec<u32> = self.spellings.iter().map(class_of).collect();
        self.of_row.iter_mut().for_each(|index| *index = indices[*index as usize]);
        Labels { classes: classes.into_iter().collect(), of_row: self.of_row }
    }
}
