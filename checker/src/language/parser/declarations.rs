//! What stands at the top level of a file.

use super::scope::{Access, Scope};
use super::{File, Parser};
use crate::Checked;
use crate::language::syntax::{Claim, Function, Global, GlobalKind, Measure, Role, Variable};
use std::mem::{replace, take};

const ROLES: [(&str, Role); 2] = [("param", Role::Parameter), ("input", Role::Input)];

const MEASURES: [(&str, Measure); 3] = [
    ("degree", Measure::Degree),
    ("predicate_degree", Measure::PredicateDegree),
    ("predicates", Measure::Predicates),
];

impl<'t> Parser<'t> {
    /// file = {"const" constant | ("param" | "input") variables | "claim" claim | "fn" function | statement}
    pub(super) fn file(mut self) -> Checked<File> {
        let (mut globals, mut claims, mut declarations_use) = (Vec::new(), Vec::new(), Vec::new());
        let (mut functions, mut body) = (Vec::new(), Vec::new());
        while self.has_more_statements() {
            // A declaration does not see the locals of the statements around it.
            let mut main = take(&mut self.scope);
            if self.take("const") {
                globals.push(self.constant()?);
            } else if let Some(role) = self.take_one_of(&ROLES) {
                globals.extend(self.variables(role)?);
            } else if self.take("claim") {
                claims.push(self.claim()?);
            } else if self.take("fn") {
                functions.push(self.function()?);
            } else {
                self.scope = main;
                body.push(self.statement()?);
                main = take(&mut self.scope);
            }
            let uses = replace(&mut self.scope, main).uses;
            declarations_use.extend((uses.depth > 0).then_some(uses));
            self.end_of_statement()?;
        }
        let end = self.next().place;
        let main = self.scope.into_function("the program", end, 0, body);
        Ok(File { globals, claims, declarations_use, functions, main })
    }

    /// constant = name "=" expression
    fn constant(&mut self) -> Checked<Global> {
        let name = self.name()?;
        self.expect("=")?;
        let kind = GlobalKind::Constant(self.expression()?);
        Ok(Global { name: name.spelling.into(), place: name.place, kind })
    }

    /// variables = variable {"," variable}
    fn variables(&mut self, role: Role) -> Checked<Vec<Global>> {
        let mut variables = vec![self.variable(role)?];
        while self.take(",") {
            self.skip_line_ends();
            variables.push(self.variable(role)?);
        }
        Ok(variables)
    }

    /// variable = name ["[" sizes "]"] ["symmetric"] ["in" "{" values "}" ["symmetric"]]
    fn variable(&mut self, role: Role) -> Checked<Global> {
        let name = self.name()?;
        let sizes = if self.take("[") { self.list("]", Self::expression)? } else { Vec::new() };
        require!(sizes.len() <= 3, "{}: a value has at most three sizes", name.place);
        let mut variable = Variable { role, sizes, symmetric: self.take("symmetric"), domain: Vec::new() };
        if self.take("in") {
            self.expect("{")?;
            variable.domain = self.list("}", Self::expression)?;
            require!(!variable.domain.is_empty(), "{}: the domain is empty", name.place);
            variable.symmetric |= self.take("symmetric");
        }
        Ok(Global { name: name.spelling.into(), place: name.place, kind: GlobalKind::Variable(variable) })
    }

    /// claim = ["per_instance"] measure "<=" expression
    fn claim(&mut self) -> Checked<Claim> {
        let per_instance = self.take("per_instance");
        let Some(measure) = self.take_one_of(&MEASURES) else { return self.expected("a measure") };
        self.expect("<=")?;
        Ok(Claim { per_instance, measure, bound: self.expression()? })
    }

    /// function = name "(" names ")" block
    fn function(&mut self) -> Checked<Function> {
        let name = self.name()?;
        self.expect("(")?;
        let arguments = self.list(")", Self::name)?;
        for argument in &arguments {
            require!(self.scope.find(argument.spelling).is_none(), "{}: an argument is repeated", name.place);
            self.scope.declare(argument.spelling, Access::Writable);
        }
        let body = self.block()?;
        let scope: Scope<'t> = take(&mut self.scope);
        Ok(scope.into_function(name.spelling, name.place, arguments.len(), body))
    }
}
