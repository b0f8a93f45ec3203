//! Values that differ between paths: what each may be.

use super::super::{Checked, wrong};
use super::at;
use super::circuit::{Circuit, Op, is_undefined};
use serde::Deserialize;
use std::collections::HashSet;

/// An operation on two earlier values; or one of several, by the way in which a run entered a join.
#[derive(Deserialize)]
pub struct Set {
    op: Option<Op>,
    pub join: Option<usize>,
    pub of: Vec<usize>,
    /// The circuit's entries that it may be. They may be left out if it is free of parameters.
    members: Option<Vec<usize>>,
}

/// The circuit's entries, and after them the sets.
pub struct Values {
    pub circuit: Circuit,
    pub members: Vec<Option<Vec<usize>>>,
    /// Whether each is surely free of parameters.
    pub is_free: Vec<bool>,
}

pub fn cover(sets: &[Set], circuit: Circuit) -> Checked<Values> {
    let members = (0..circuit.forms.len()).map(|entry| Some(vec![entry])).collect();
    let is_free = circuit.forms.iter().map(|&(_, product)| circuit.is_free(product)).collect();
    let mut values = Values { circuit, members, is_free };
    for (index, set) in sets.iter().enumerate() {
        values.is_free.push(at("sets", index, values.derive(set))?);
        values.members.push(set.members.clone());
    }
    Ok(values)
}

impl Values {
    /// Returns whether the set is free of parameters.
    fn derive(&self, set: &Set) -> Checked<bool> {
        let listed: Option<HashSet<usize>> = set.members.as_ref().map(|all| all.iter().copied().collect());
        let is_known = listed.iter().flatten().all(|&member| member < self.circuit.forms.len());
        require!(is_known, "a member is not in the circuit");
        require!(set.of.iter().all(|&value| value < self.members.len()), "an operand is no earlier value");
        match (set.op, set.join, &set.of[..], &listed) {
            (None, Some(_), [_, ..], None) | (Some(_), None, [_, _], None) => self.needs_no_list(&set.of),
            (None, Some(_), [_, ..], Some(listed)) => self.lists_every_option(&set.of, listed),
            (Some(op), None, &[a, b], Some(listed)) => self.lists_every_pair(op, a, b, listed),
            _ => wrong("it is neither a choice at a join nor an operation on two values"),
        }?;
        Ok(listed.iter().flatten().all(|&member| self.is_free[member]))
    }

    fn members_of(&self, value: usize) -> Checked<&[usize]> {
        let Some(members) = &self.members[value] else { return wrong(format!("value {value} is unlisted")) };
        self.circuit.meter.spend(16 * members.len()).map(|()| &members[..])
    }

    /// Rule: what comes from values that are free of parameters is free of them too.
    fn needs_no_list(&self, operands: &[usize]) -> Checked<()> {
        let is_free = operands.iter().all(|&operand| self.is_free[operand]);
        require!(is_free, "it may depend on a parameter, and lists nothing");
        Ok(())
    }

    /// Rule: a choice has the members of all its options.
    fn lists_every_option(&self, options: &[usize], listed: &HashSet<usize>) -> Checked<()> {
        for &option in options {
            let is_listed = self.members_of(option)?.iter().all(|member| listed.contains(member));
            require!(is_listed, "a member of value {option} is missing");
        }
        Ok(())
    }

    /// Rule: every combination of operands is a member, unless it divides by zero. One value used twice is
    /// the same member twice.
    fn lists_every_pair(&self, op: Op, left: usize, right: usize, listed: &HashSet<usize>) -> Checked<()> {
        let Circuit { forms, results, .. } = &self.circuit;
        for first @ &a in self.members_of(left)? {
            let partners = if left == right { std::slice::from_ref(first) } else { self.members_of(right)? };
            for &b in partners.iter().filter(|&&b| !is_undefined(op, &forms[a], &forms[b])) {
                let swapped = || results.get(&(op, b, a)).filter(|_| matches!(op, Op::Add | Op::Multiply));
                let is_listed = results.get(&(op, a, b)).or_else(swapped).is_some_and(|c| listed.contains(c));
                require!(is_listed, "the combination of entries {a} and {b} is missing");
            }
        }
        Ok(())
    }
}
