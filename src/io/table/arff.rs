//! Weka's ARFF, rewritten as a table with a header. Every line keeps its number.

use super::Flaw;
use super::cell::{self, Kind};

/// `None` if the text is not ARFF.
pub fn as_table(text: &str) -> Result<Option<String>, Flaw> {
    let is_content = |line: &&str| !line.is_empty() && !line.starts_with('%');
    let mut content = text.split(['\r', '\n']).map(str::trim).filter(is_content);
    if content.next().and_then(|line| after(line, "@relation")).is_none() {
        return Ok(None);
    }
    let first_row = content.find(|line| !line.starts_with('@')).unwrap_or_default();
    let separator = [",", "\t"].into_iter().find(|separator| first_row.contains(separator)).unwrap_or(" ");
    let (mut table, mut names, mut in_data, mut start) = (String::new(), Vec::new(), false, 0);
    for whole in text.split_inclusive(['\r', '\n']) {
        let line = whole.trim();
        if in_data && line.starts_with('{') {
            return Err(Flaw::row(start, "sparse ARFF is not read; save every value of each row"));
        } else if in_data && is_content(&line) {
            table += &if line.contains(['"', '\\']) { line.to_owned() } else { line.replace('\'', "\"") };
        } else if let Some(attribute) = after(line, "@attribute") {
            names.push(quoted_name(attribute));
        } else if after(line, "@data").is_some() {
            table += &names.join(separator);
            in_data = true;
        }
        table += &whole[whole.trim_end_matches(['\r', '\n']).len()..];
        start += whole.len();
    }
    Ok(Some(table))
}

/// What follows a keyword, in any letter case, that starts the line.
fn after<'t>(line: &'t str, keyword: &str) -> Option<&'t str> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

/// A name that is no word would be taken for data.
fn quoted_name(attribute: &str) -> String {
    let name = match attribute.chars().next() {
        Some(quote @ ('\'' | '"')) => attribute[1..].split(quote).next(),
        _ => attribute.split([' ', '\t', '{']).next(),
    };
    let name = name.unwrap_or_default().replace('"', "\"\"");
    if cell::kind(&name) == Kind::Word { format!("\"{name}\"") } else { format!("\"attribute {name}\"") }
}
