//! The local names of the function that is being parsed.

use crate::language::syntax::{Function, Place, Slot, Statement, Uses};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Writable,
    /// A loop's variable.
    ReadOnly,
}

#[derive(Default)]
pub struct Scope<'t> {
    pub uses: Uses,
    pub open_loops: usize,
    /// The name of each slot.
    locals: Vec<&'t str>,
    /// For each name, its declarations in the blocks that are open. The last hides the others.
    visible: HashMap<&'t str, Vec<(Slot, Access)>>,
    /// The names declared in the blocks that are open, in order.
    declared: Vec<&'t str>,
}

/// Where a block began.
pub struct Opening(usize);

impl<'t> Scope<'t> {
    pub fn declare(&mut self, name: &'t str, access: Access) -> Slot {
        let slot = Slot(self.locals.len());
        self.locals.push(name);
        self.declared.push(name);
        self.visible.entry(name).or_default().push((slot, access));
        slot
    }

    pub fn find(&self, name: &str) -> Option<(Slot, Access)> {
        self.visible.get(name)?.last().copied()
    }

    pub fn open_block(&self) -> Opening {
        Opening(self.declared.len())
    }

    pub fn close_block(&mut self, opening: Opening) {
        for name in self.declared.split_off(opening.0) {
            self.visible.entry(name).or_default().pop();
        }
    }

    pub fn into_function(self, name: &str, place: Place, arguments: usize, body: Vec<Statement>) -> Function {
        let locals = self.locals.into_iter().map(String::from).collect();
        Function { name: name.into(), place, arguments, locals, body, uses: self.uses }
    }
}
