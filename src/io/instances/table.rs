//! Instances as the rows of a table, with a column for each entry of each input.

use super::Reading;
use crate::gj::interp::Declaration;
use crate::io::{Columns, PointFile, Values};
use crate::refusal::{Place, Remark, Result};
use rustc_hash::FxHashMap;

/// A declaration's index, and the column of each of its entries, by rows.
type Sources = Vec<(usize, Vec<usize>)>;

impl Reading<'_> {
    pub(super) fn table(&mut self, file: &PointFile) -> Result<()> {
        let present = file.columns();
        let has_header = present.iter().any(|&column| file.name(column).is_some());
        let sources = if has_header { self.by_name(file)? } else { self.by_position(&present)? };
        let mut features: Vec<usize> = sources.iter().flat_map(|(_, columns)| columns).copied().collect();
        features.sort_unstable();
        let columns = Columns { features, label: None };
        let grid = file.read(&columns)?.points;
        self.allow(grid.floats().len())?;
        file.doubts(&columns)
            .into_iter()
            .chain(self.unused(file, &columns.features))
            .for_each(|doubt| self.hooks.warn(doubt));
        let lines = file.lines();
        for row in 0..grid.rows() {
            let mut values = Values::default();
            let entry =
                |column: &usize| grid.exact(row, columns.features.partition_point(|other| other < column));
            let set = sources.iter().try_for_each(|(index, columns)| {
                values.set(self.program, *index, &columns.iter().map(entry).collect::<Vec<_>>())
            });
            let place =
                lines.get(row).map_or_else(|| self.numbered_place(), |&line| Place::line(self.input, line));
            self.push(place, set.map(|()| values))?;
        }
        Ok(())
    }

    fn by_name(&self, file: &PointFile) -> Result<Sources> {
        let mut named: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for column in file.columns() {
            named.entry(file.name(column).unwrap_or_default().replace(' ', "")).or_default().push(column);
        }
        let column_of = |name: String| match named.get(&name).map(Vec::as_slice) {
            Some(&[column]) => Ok(column),
            Some(_) => Err(self.input.refusal(format!("several columns are named `{name}`"))),
            None => Err(self
                .input
                .refusal(format!("there is no column `{name}`; its columns start {}", first_names(file)))
                .with_help("name a column after each input")),
        };
        let mut sources = Vec::new();
        for (index, declaration) in self.program.declarations.iter().enumerate() {
            let is_needed = self.needed().any(|(needed, _)| needed == index);
            if is_needed || entry_names(declaration).any(|name| named.contains_key(&name)) {
                sources.push((index, entry_names(declaration).map(column_of).collect::<Result<_>>()?));
            }
        }
        Ok(sources)
    }

    /// Without a header, the columns are the inputs' entries in order.
    fn by_position(&self, present: &[usize]) -> Result<Sources> {
        let entries = |declaration: &Declaration| declaration.sizes.iter().product::<usize>();
        let wanted: usize = self.needed().map(|(_, declaration)| entries(declaration)).sum();
        if wanted != present.len() {
            let names: Vec<&str> = self.needed().map(|(_, declaration)| declaration.name.as_str()).collect();
            let reason = format!(
                "it has {} columns and no header, but the inputs ({}) need {wanted}",
                present.len(),
                names.join(", ")
            );
            return Err(self.input.refusal(reason).with_help("name a column after each input"));
        }
        let mut columns = present.iter().copied();
        Ok(self
            .needed()
            .map(|(index, declared)| (index, columns.by_ref().take(entries(declared)).collect()))
            .collect())
    }

    fn unused(&self, file: &PointFile, used: &[usize]) -> Option<Remark> {
        let mut unused = file.columns().into_iter().filter(|column| used.binary_search(column).is_err());
        let first = file.name(unused.next()?)?;
        let reason = match unused.count() {
            0 => format!("the column `{first}` is no input of the program, and is left out"),
            more => {
                format!("the column `{first}` and {more} more are no inputs of the program, and are left out")
            }
        };
        Some(Remark::new(reason).at(self.input.place()))
    }
}

fn first_names(file: &PointFile) -> String {
    Vec::from_iter(file.columns().into_iter().filter_map(|column| file.name(column)).take(30)).join(", ")
}

/// As the program would write each entry, without blanks: `x`, `v[0]`, `M[0,1]`.
fn entry_names(declaration: &Declaration) -> impl Iterator<Item = String> {
    let (name, (rows, cols)) = (&declaration.name, declaration.shape());
    (0..rows * cols).map(move |at| match declaration.sizes[..] {
        [] => name.clone(),
        [_] => format!("{name}[{at}]"),
        [_, height, _] => format!("{name}[{},{},{}]", at / cols / height, at / cols % height, at % cols),
        _ => format!("{name}[{},{}]", at / cols, at % cols),
    })
}
