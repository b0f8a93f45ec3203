//! Finds a model's features among the columns of a new file.

use crate::ideals::Model;
use crate::io::{Columns, PointFile, same_label};
use crate::numeric::{Rational, parse_exact};
use std::collections::{HashMap, HashSet};

pub struct Matched {
    /// The file's column for each feature, counted from 0.
    pub columns: Vec<usize>,
    /// The column of labels, if the file has one.
    pub label: Option<usize>,
    /// A sign that the columns are not the ones meant.
    pub doubt: Option<String>,
}

/// By name if both have names that tell the features apart, and else by place. The error is the cause.
pub fn match_columns(model: &Model, file: &PointFile) -> Result<Matched, String> {
    let present = file.columns();
    let names: Vec<&str> =
        model.features.iter().filter_map(|feature| feature.column.name.as_deref()).collect();
    let distinct: HashSet<&str> = names.iter().copied().filter(|name| !name.is_empty()).collect();
    if distinct.len() == model.features.len() && file.name(present[0]).is_some() {
        let (columns, name) =
            (by_name(&names, file)?, model.label.as_ref().and_then(|label| label.name.as_deref()));
        let label = name.and_then(|name| by_name(&[name], file).ok()?.pop());
        return Ok(Matched { label: label.filter(|label| !columns.contains(label)), columns, doubt: None });
    }
    let columns = by_place(model, &present)?;
    for (feature, &column) in model.features.iter().zip(&columns) {
        if let (Some(wanted), Some(found)) = (&feature.column.name, file.name(column))
            && wanted.to_lowercase() != found.to_lowercase()
        {
            return Err(format!(
                "column {} is named `{found}`, and the model has `{wanted}` there",
                column + 1
            ));
        }
    }
    let place = model.label.as_ref().map(|label| label.number - 1);
    let label = place.and_then(|place| {
        if present.len() == model.columns { present.get(place).copied() } else { Some(place) }
    });
    let label = label.filter(|label| present.contains(label) && !columns.contains(label));
    let has_all = present.len() == model.columns || present.last() == Some(&(model.columns - 1));
    Ok(Matched {
        doubt: label_among_features(model, file, &columns),
        label: label.filter(|_| has_all),
        columns,
    })
}

fn by_name(names: &[&str], file: &PointFile) -> Result<Vec<usize>, String> {
    let header: Vec<(usize, &str)> =
        file.columns().into_iter().filter_map(|column| Some((column, file.name(column)?))).collect();
    let mut alike: HashMap<String, Vec<(usize, &str)>> = HashMap::new();
    header
        .iter()
        .for_each(|&(column, name)| alike.entry(name.to_lowercase()).or_default().push((column, name)));
    let find = |&wanted: &&str| {
        let mut found = alike.get(&wanted.to_lowercase()).cloned().unwrap_or_default();
        // Another letter case will do, unless that is another feature's name.
        let is_exact = found.iter().any(|&(_, name)| name == wanted);
        found.retain(|&(_, name)| name == wanted || !is_exact && !names.contains(&name));
        match found[..] {
            [(column, _)] => Ok(column),
            [] => {
                let shown: Vec<&str> = header.iter().map(|&(_, name)| name).take(30).collect();
                Err(format!(
                    "no column `{wanted}`, which the model needs; the header starts {}",
                    shown.join(", ")
                ))
            }
            _ => Err(format!("several columns are named `{wanted}`, which the model needs")),
        }
    };
    let columns = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    if columns.iter().collect::<HashSet<_>>().len() < columns.len() {
        return Err("the model's columns differ only in letter case, so spell them as it does".into());
    }
    Ok(columns)
}

/// The file is laid out as the fitted one, with or without the label, or has the features alone.
fn by_place(model: &Model, present: &[usize]) -> Result<Vec<usize>, String> {
    let fitted: Vec<usize> = model.features.iter().map(|feature| feature.column.number - 1).collect();
    let label = model.label.as_ref().map(|label| label.number - 1);
    let has_the_same_gaps = present.last() == Some(&(model.columns - 1))
        && fitted.iter().all(|column| present.binary_search(column).is_ok());
    match (present.len(), label) {
        (count, _) if count == model.columns => Ok(fitted.iter().map(|&place| present[place]).collect()),
        (count, _) if count == fitted.len() => Ok(present.to_vec()),
        _ if has_the_same_gaps => Ok(fitted),
        (count, Some(label)) if count == model.columns - 1 => {
            Ok(fitted.iter().map(|&place| present[place - usize::from(place > label)]).collect())
        }
        (count, _) => {
            let mut widths = vec![format!("{} as in the fitted file", model.columns)];
            widths.extend(label.map(|_| format!("{} without its label", model.columns - 1)));
            if fitted.len() + usize::from(label.is_some()) < model.columns {
                widths.push(format!("{} for the features alone", fitted.len()));
            }
            Err(format!("the number of columns is {count}, and the model takes {}", widths.join(", or ")))
        }
    }
}

/// A file that lacks some other column is as wide as one that lacks the label. Its labels are then read
/// as a feature, in the label's place or the one before.
fn label_among_features(model: &Model, file: &PointFile, columns: &[usize]) -> Option<String> {
    let (present, number) = (file.columns(), model.label.as_ref()?.number);
    if present.len() + 1 != model.columns {
        return None;
    }
    let labels: HashSet<&str> = model.ideals.iter().map(|ideal| ideal.label.as_str()).collect();
    let is_label =
        |x: &Rational| labels.iter().any(|label| parse_exact(label).is_ok_and(|label| label == *x));
    let holds_labels = |&column: &usize| -> Option<usize> {
        let feature = &model.features[columns.iter().position(|&used| used == column)?];
        let features = vec![*columns.iter().find(|&&other| other != column)?];
        let values = file.read(&Columns { features, label: Some(column) }).ok()?.labels?.classes;
        let is_usual = is_label(&feature.low.0) && is_label(&feature.high.0);
        let are_labels = values.len() > 1
            && values.iter().all(|value| labels.iter().any(|label| same_label(label, value)));
        (are_labels && !is_usual).then_some(column)
    };
    let column =
        present[number.saturating_sub(2)..number.min(present.len())].iter().find_map(holds_labels)?;
    Some(format!(
        "column {} is read as a feature, but holds only the model's labels; is another column missing?",
        column + 1
    ))
}
