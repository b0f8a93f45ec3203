//! Values that differ between paths: what each may be.

use super::circuit::{Circuit, is_undefined};
use super::evidence::{Call, Function, Op, Operation, Set};
use super::ids::{EntryId, Id, List, ValueId, at};
use crate::{Checked, wrong};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub struct Value {
    /// The entries that it may be, if they are listed. An entry's only member is itself.
    pub members: Option<Vec<EntryId>>,
    /// Whether it surely depends on no parameter.
    pub is_free: bool,
}

pub struct Values {
    pub circuit: Circuit,
    pub all: List<ValueId, Value>,
}

pub fn cover(sets: &[Set], circuit: Circuit) -> Checked<Values> {
    let mut all = List::default();
    for (entry, form) in circuit.forms.iter() {
        all.push(Value { members: Some(vec![entry]), is_free: circuit.atoms.is_free(form.product) });
    }
    let mut values = Values { circuit, all };
    for (place, set) in sets.iter().enumerate() {
        values.all.push(at("sets", place, values.derive(set))?);
    }
    Ok(values)
}

impl Values {
    /// The entry that a value is, unless it is a set.
    pub fn as_entry(&self, value: ValueId) -> Option<EntryId> {
        Some(EntryId::at(value.place())).filter(|&entry| self.circuit.forms.has(entry))
    }

    pub fn of_set(&self, place: usize) -> ValueId {
        ValueId::at(self.circuit.forms.len() + place)
    }

    fn derive(&self, set: &Set) -> Checked<Value> {
        let listed: Option<HashSet<EntryId>> = set.members.as_ref().map(|all| all.iter().copied().collect());
        let mut members = listed.iter().flatten();
        require!(
            members.clone().all(|&member| self.circuit.forms.has(member)),
            "a member is not in the circuit"
        );
        require!(set.of.iter().all(|&value| self.all.has(value)), "an operand is no earlier value");
        match (set.op, set.join, set.call, &set.of[..], &listed) {
            (None, Some(_), None, [_, ..], None)
            | (Some(_), None, None, [_, _], None)
            | (None, None, Some(_), [_, ..], None) => self.needs_no_list(&set.of)?,
            (None, Some(_), None, [_, ..], Some(listed)) => self.lists_every_option(&set.of, listed)?,
            (Some(op), None, None, &[left, right], Some(listed)) => {
                self.lists_every_pair(op, left, right, listed)?
            }
            (None, None, Some(function), [_, ..], Some(listed)) => {
                self.lists_every_call(function, &set.of, listed)?
            }
            _ => return wrong("it is neither a choice at a join nor an operation on two values, nor a call"),
        }
        Ok(Value {
            members: set.members.clone(),
            is_free: members.all(|&member| self.all[member.into()].is_free),
        })
    }

    fn members_of(&self, value: ValueId) -> Checked<&[EntryId]> {
        let Some(members) = &self.all[value].members else {
            return wrong(format!("value {value} is unlisted"));
        };
        self.circuit.meter.spend(16 * members.len())?;
        Ok(members)
    }

    /// Rule: what comes from values that are free of parameters is free of them too.
    fn needs_no_list(&self, operands: &[ValueId]) -> Checked<()> {
        let is_free = operands.iter().all(|&operand| self.all[operand].is_free);
        require!(is_free, "it may depend on a parameter, and lists nothing");
        Ok(())
    }

    /// Rule: a choice has the members of all its options.
    fn lists_every_option(&self, options: &[ValueId], listed: &HashSet<EntryId>) -> Checked<()> {
        for &option in options {
            let is_listed = self.members_of(option)?.iter().all(|member| listed.contains(member));
            require!(is_listed, "a member of value {option} is missing");
        }
        Ok(())
    }

    /// Rule: every combination of operands is a member, unless it divides by zero. One value used twice is
    /// the same member twice.
    fn lists_every_pair(
        &self,
        op: Op,
        left: ValueId,
        right: ValueId,
        listed: &HashSet<EntryId>,
    ) -> Checked<()> {
        let forms = &self.circuit.forms;
        for &a in self.members_of(left)? {
            let partners = if left == right { &[a] } else { self.members_of(right)? };
            for &b in partners.iter().filter(|&&b| !is_undefined(op, &forms[a], &forms[b])) {
                let is_listed = self.result(op, a, b).is_some_and(|result| listed.contains(result));
                require!(is_listed, "the combination of entries {a} and {b} is missing");
            }
        }
        Ok(())
    }

    /// Rule: the call on every combination of arguments is a member. One value used twice is the same member twice.
    fn lists_every_call(
        &self,
        function: Function,
        values: &[ValueId],
        listed: &HashSet<EntryId>,
    ) -> Checked<()> {
        let mut options = Vec::new();
        for &value in values.iter().collect::<BTreeSet<_>>() {
            options.push((value, self.members_of(value)?));
        }
        let combinations = options.iter().fold(1usize, |all, (_, members)| all.saturating_mul(members.len()));
        for mut combination in 0..combinations {
            self.circuit.meter.spend(64 * values.len())?;
            let mut chosen = BTreeMap::new();
            for (value, members) in &options {
                chosen.insert(value, members[combination % members.len()]);
                combination /= members.len();
            }
            let call = Call { function, arguments: values.iter().map(|value| chosen[value]).collect() };
            let is_listed = self.circuit.calls.get(&call).is_some_and(|result| listed.contains(result));
            require!(is_listed, "the call on a combination of members is missing");
        }
        Ok(())
    }

    /// A sum or a product may have been made in either order.
    fn result(&self, op: Op, a: EntryId, b: EntryId) -> Option<&EntryId> {
        let made = |left, right| self.circuit.results.get(&Operation { op, left, right });
        made(a, b).or_else(|| made(b, a).filter(|_| matches!(op, Op::Add | Op::Multiply)))
    }
}
