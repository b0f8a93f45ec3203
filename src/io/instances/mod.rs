//! Reads many instances of a program's inputs: as JSON Lines, as a `.npz` file, or as a table.

mod arrays;
mod json_lines;
mod table;
#[cfg(test)]
mod tests;

use super::content::{Container, Content};
use super::values::no_value;
use super::{Input, PointFile, Values};
use crate::gj::interp::{Declaration, SizedProgram};
use crate::gj::lang::Role;
use crate::hooks::Hooks;
use crate::refusal::{Place, Refusal, Result, setting};

/// All instances together may take the room of this many of the largest matrices.
const MOST_MATRICES: usize = 20;
/// An instance's own room, and that of each of its values, counted in numbers.
const OVERHEAD: usize = 2;

#[derive(Clone, Debug)]
pub struct Instance {
    /// Where it stands in its file.
    pub place: Place,
    pub values: Values,
}

/// At least one instance, each with a value for every input that `fixed` has none for. An instance may also give
/// a parameter, but no other value than `fixed` gives it.
pub fn read_instances(
    input: &Input,
    program: &SizedProgram,
    fixed: &Values,
    hooks: &Hooks,
) -> Result<Vec<Instance>> {
    let mut reading = Reading { input, program, fixed, hooks, instances: Vec::new(), held: 0 };
    match Container::open(input)? {
        Container::Npz(arrays) => reading.arrays(&arrays)?,
        Container::Text(text) if json_lines::is_json(&text) => reading.json_lines(&text)?,
        other => reading.table(&PointFile::new(input.clone(), Content::of(input, other)?)?)?,
    }
    if reading.instances.is_empty() {
        return Err(input.refusal("it holds no instance"));
    }
    Ok(reading.instances)
}

struct Reading<'r> {
    input: &'r Input,
    program: &'r SizedProgram,
    fixed: &'r Values,
    hooks: &'r Hooks,
    instances: Vec<Instance>,
    /// The room that they take, counted in numbers.
    held: usize,
}

impl Reading<'_> {
    /// The declarations that every instance must give, with their indices.
    fn needed(&self) -> impl Iterator<Item = (usize, &Declaration)> {
        let declarations = self.program.declarations.iter().enumerate();
        declarations
            .filter(|&(index, declared)| declared.role == Role::Input && self.fixed.get(index).is_none())
    }

    /// The place of the next instance, in a file that has no lines.
    fn numbered_place(&self) -> Place {
        Place::file(format!("{}, instance {}", self.input, self.instances.len() + 1))
    }

    fn allow(&self, numbers: usize) -> Result<()> {
        let most = self.program.limits.entries.saturating_mul(MOST_MATRICES);
        if numbers <= most {
            return Ok(());
        }
        let reason = format!("the instances need more room than the limit of {most} numbers");
        Err(Refusal::past(setting("max_entries"), reason).at(self.input.place()))
    }

    fn push(&mut self, place: Place, values: Result<Values>) -> Result<()> {
        self.hooks.check()?;
        let values =
            values.and_then(|values| self.checked(values)).map_err(|refusal| refusal.at(place.clone()))?;
        let given =
            (0..self.program.declarations.len()).map(|index| values.get(index).map_or(0, <[_]>::len) + 1);
        self.held += OVERHEAD + given.sum::<usize>();
        self.instances.push(Instance { place, values });
        self.allow(self.held)
    }

    fn checked(&self, values: Values) -> Result<Values> {
        if let Some((_, missing)) = self.needed().find(|&(index, _)| values.get(index).is_none()) {
            return Err(no_value(missing));
        }
        for (index, Declaration { name, role, .. }) in self.program.declarations.iter().enumerate() {
            if *role != Role::Input
                && values.get(index).zip(self.fixed.get(index)).is_some_and(|(own, fixed)| own != fixed)
            {
                return Err(Refusal::input(format!("the parameter `{name}` already has another value"))
                    .with_help("leave parameters out of the instances"));
            }
        }
        Ok(values)
    }
}
