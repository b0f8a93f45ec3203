//! A program with its constants worked out, and the shapes of its parameters and inputs.

use super::{Matrix, Run, Scalar, Shape, Value};
use crate::language::syntax::{Expr, Global, GlobalKind, Role, Variable};
use crate::language::{GlobalId, Program};
use crate::number::long_rational;
use crate::{Checked, Meter};
use std::collections::BTreeMap;

pub struct SizedProgram<'p> {
    program: &'p Program,
    /// For each global, its value if it is a constant.
    constants: Vec<Option<Value>>,
    declarations: Vec<Declaration>,
}

/// A parameter or an input.
struct Declaration {
    id: GlobalId,
    role: Role,
    /// `None` for a scalar.
    shape: Option<Shape>,
    symmetric: bool,
    /// Empty if any real is allowed.
    domain: Vec<Scalar>,
}

/// Values for all the parameters, or for all the inputs.
pub struct Binding(Vec<(GlobalId, Value)>);

impl<'p> SizedProgram<'p> {
    /// Rule: constants are worked out in order. One that is stated as a number has that value, whatever the
    /// source gives it, as with `--set`. Any other that is stated must be what the source gives.
    pub fn new(program: &'p Program, stated: &BTreeMap<String, String>, meter: &Meter) -> Checked<Self> {
        for name in stated.keys() {
            let kind = &program.globals[program.global(name)?.0].kind;
            require!(matches!(kind, GlobalKind::Constant(_)), "`{name:.40}` is no constant of the source");
        }
        let mut sized =
            Self { program, constants: vec![None; program.globals.len()], declarations: Vec::new() };
        for (id, Global { name, place, kind }) in program.globals.iter().enumerate() {
            if let GlobalKind::Constant(formula) = kind {
                let value = sized.constant(formula, stated.get(name), meter);
                sized.constants[id] = Some(value.map_err(|failure| failure.within(place))?);
            }
        }
        for (id, Global { place, kind, .. }) in program.globals.iter().enumerate() {
            if let GlobalKind::Variable(variable) = kind {
                let declaration = sized.declaration(GlobalId(id), variable, meter);
                sized.declarations.push(declaration.map_err(|failure| failure.within(place))?);
            }
        }
        Ok(sized)
    }

    fn work_out(&self, formula: &Expr, meter: &Meter) -> Checked<Value> {
        Run { program: self.program, globals: &self.constants, meter }.evaluate(formula, &[])
    }

    fn constant(&self, formula: &Expr, stated: Option<&String>, meter: &Meter) -> Checked<Value> {
        let Some(stated) = stated else { return self.work_out(formula, meter) };
        if stated.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            return Ok(Value::Scalar(Scalar::known(long_rational(stated, meter)?)));
        }
        let value = self.work_out(formula, meter)?;
        meter.spend(value.entries().iter().map(Scalar::spelling_cost).sum::<f64>())?;
        require!(value.to_string() == *stated, "the constant is not as it is stated");
        Ok(value)
    }

    fn declaration(&self, id: GlobalId, variable: &Variable, meter: &Meter) -> Checked<Declaration> {
        let scalar = |formula: &Expr| self.work_out(formula, meter)?.scalar().cloned();
        let shape = match &variable.sizes[..] {
            [] => None,
            [rows] => Some(Shape::column(scalar(rows)?.size()?)),
            [rows, cols] => Some(Shape { rows: scalar(rows)?.size()?, cols: scalar(cols)?.size()? }),
            [layers, rows, cols, ..] => {
                let rows = scalar(layers)?.size()?.saturating_mul(scalar(rows)?.size()?);
                Some(Shape { rows, cols: scalar(cols)?.size()? })
            }
        };
        shape.unwrap_or(Shape::SCALAR).pay(meter)?;
        let is_square = variable.sizes.len() == 2 && shape.is_some_and(|shape| shape.rows == shape.cols);
        require!(is_square || !variable.symmetric, "only a square matrix can be symmetric");
        let domain = variable.domain.iter().map(scalar).collect::<Checked<_>>()?;
        Ok(Declaration { id, role: variable.role, shape, symmetric: variable.symmetric, domain })
    }

    fn declared(&self, role: Role) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(move |declaration| declaration.role == role)
    }

    /// How many numbers the parameters have, or the inputs.
    pub fn numbers(&self, role: Role) -> usize {
        self.declared(role).map(Declaration::numbers).sum()
    }

    /// Rule: the numbers go to the variables of this role in the order of their declarations.
    pub fn bind(&self, role: Role, numbers: &[Scalar], meter: &Meter) -> Checked<Binding> {
        meter.spend(20 * self.declarations.len())?;
        let wanted = self.numbers(role);
        require!(numbers.len() == wanted, "it has {} numbers, and the source takes {wanted}", numbers.len());
        let (mut rest, mut values) = (numbers, Vec::new());
        for declaration in self.declared(role) {
            let (own, later) = rest.split_at(declaration.numbers());
            values.push((declaration.id, declaration.value(own, meter)?));
            rest = later;
        }
        Ok(Binding(values))
    }

    /// What the program returns.
    pub fn run(&self, parameters: &Binding, inputs: &Binding, meter: &Meter) -> Checked<Value> {
        meter.spend(100 + 20 * self.constants.len())?;
        let mut globals = self.constants.clone();
        for (id, value) in parameters.0.iter().chain(&inputs.0) {
            globals[id.0] = Some(value.clone());
        }
        Run { program: self.program, globals: &globals, meter }.function(&self.program.main, Vec::new())
    }
}

impl Declaration {
    fn numbers(&self) -> usize {
        let Shape { rows, cols } = self.shape.unwrap_or(Shape::SCALAR);
        if self.symmetric { rows * (rows + 1) / 2 } else { rows * cols }
    }

    /// Rule: a matrix is given by rows, a symmetric one by the rows of its lower triangle, and an array
    /// layer after layer. An input with a finite domain is known.
    fn value(&self, numbers: &[Scalar], meter: &Meter) -> Checked<Value> {
        numbers.iter().try_for_each(|number| self.check_domain(number, meter))?;
        let is_known = self.role == Role::Input && !self.domain.is_empty();
        let number = |place: usize| numbers[place].clone().known_if(is_known);
        let Some(shape) = self.shape else { return Ok(Value::Scalar(number(0))) };
        let place = |row: usize, col: usize| {
            let (high, low) = (row.max(col), row.min(col));
            if self.symmetric { high * (high + 1) / 2 + low } else { row * shape.cols + col }
        };
        Ok(Matrix::build(shape, meter, |row, col| Ok(number(place(row, col))))?.into())
    }

    /// Rule: where a domain is declared, each entry is in it.
    fn check_domain(&self, number: &Scalar, meter: &Meter) -> Checked<()> {
        for allowed in &self.domain {
            if number.order(allowed, meter)?.is_eq() {
                return Ok(());
            }
        }
        require!(self.domain.is_empty(), "a number is outside its declared domain");
        Ok(())
    }
}
