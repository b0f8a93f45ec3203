//! Reads and writes parts of matrices.

use super::{Locals, Matrix, Run, Scalar, Shape, Value};
use crate::language::syntax::{Expr, ExprKind, Index};
use crate::{Checked, Meter, wrong};
use std::ops::Range;
use std::rc::Rc;

/// What one index picks along one side.
enum Positions {
    /// The index was a scalar.
    One(usize),
    Range(Range<usize>),
    List(Vec<usize>),
}

impl Positions {
    fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Range(range) => range.len(),
            Self::List(list) => list.len(),
        }
    }

    fn at(&self, place: usize) -> usize {
        match self {
            Self::One(position) => *position,
            Self::Range(range) => range.start + place,
            Self::List(list) => list[place],
        }
    }
}

/// Some entries of a matrix. Every position lies inside it.
pub struct Part {
    rows: Positions,
    cols: Positions,
    /// There was one index, so the part is a column even if it comes from a row.
    is_vector: bool,
}

impl Part {
    fn grid(&self) -> Shape {
        Shape { rows: self.rows.len(), cols: self.cols.len() }
    }

    fn shape(&self) -> Shape {
        if self.is_vector { Shape::column(self.rows.len() * self.cols.len()) } else { self.grid() }
    }

    /// Rule: the part is a scalar if every index is.
    pub fn read(&self, matrix: &Matrix, meter: &Meter) -> Checked<Value> {
        let entry = |row, col| matrix.at(self.rows.at(row), self.cols.at(col)).clone();
        if let (Positions::One(_), Positions::One(_)) = (&self.rows, &self.cols) {
            return Ok(Value::Scalar(entry(0, 0)));
        }
        let picked = Matrix::build(self.grid(), meter, |row, col| Ok(entry(row, col)))?;
        Ok(Matrix { shape: self.shape(), ..picked }.into())
    }

    /// Rule: the entries are written in order, so at a repeated position the last stays.
    pub fn write(&self, target: &mut Rc<Matrix>, value: &Value, meter: &Meter) -> Checked<()> {
        require!(self.shape().pairs_with(value.shape()?), "the value does not fit the place");
        meter.spend(value.entries().len() * 10)?;
        if Rc::strong_count(target) > 1 {
            target.shape.pay(meter)?;
        }
        let (target, width) = (Rc::make_mut(target), self.cols.len());
        for (place, entry) in value.entries().iter().enumerate() {
            target.set(self.rows.at(place / width), self.cols.at(place % width), entry.clone());
        }
        Ok(())
    }
}

impl Run<'_> {
    /// `whole[indices]`, if `whole` is an array. It is kept as one matrix, with each layer above the next.
    pub(super) fn layer(&self, whole: &Expr, indices: &[Index], locals: &Locals) -> Checked<Option<Matrix>> {
        let (ExprKind::Global(name), [Index::At(layer)]) = (&whole.kind, indices) else { return Ok(None) };
        let Some([layers, ..]) = self.program.array_sizes(self.program.global(name)?) else {
            return Ok(None);
        };
        let (stack, layers) = (self.evaluate(whole, locals)?, self.evaluate(layers, &[])?.scalar()?.size()?);
        let (stack, layer) = (stack.matrix()?, below(layers, self.evaluate(layer, locals)?.scalar()?)?);
        let shape = Shape { rows: stack.shape.rows / layers, ..stack.shape };
        Matrix::build(shape, self.meter, |row, col| Ok(stack.at(layer * shape.rows + row, col).clone()))
            .map(Some)
    }

    /// Rule: a matrix takes two indices. A column or a row may take one.
    pub(super) fn part(&self, shape: Shape, indices: &[Index], locals: &Locals) -> Checked<Part> {
        let down = |index| self.positions(index, shape.rows, locals);
        let across = |index| self.positions(index, shape.cols, locals);
        let (rows, cols) = match indices {
            [row, col] => (down(row)?, across(col)?),
            [row] if shape.cols == 1 => (down(row)?, Positions::One(0)),
            [col] if shape.rows == 1 => (Positions::One(0), across(col)?),
            _ => return wrong("a matrix takes two indices"),
        };
        Ok(Part { rows, cols, is_vector: indices.len() == 1 })
    }

    /// Rule: a position is below `size`, and the ends of a range are at most `size`. A range that ends
    /// before it starts is empty.
    fn positions(&self, index: &Index, size: usize, locals: &Locals) -> Checked<Positions> {
        let end = |end: &Option<Expr>, default: usize| match end {
            Some(end) => below(size + 1, self.evaluate(end, locals)?.scalar()?),
            None => Ok(default),
        };
        match index {
            Index::Range { from, to } => Ok(Positions::Range(end(from, 0)?..end(to, size)?)),
            Index::At(at) => match self.evaluate(at, locals)? {
                Value::Scalar(position) => below(size, &position).map(Positions::One),
                list => {
                    require!(list.shape()?.is_line(), "an index is a scalar or a vector");
                    list.shape()?.pay(self.meter)?;
                    let positions = list.entries().iter().map(|position| below(size, position));
                    positions.collect::<Checked<_>>().map(Positions::List)
                }
            },
        }
    }
}

fn below(bound: usize, position: &Scalar) -> Checked<usize> {
    let position = position.size()?;
    require!(position < bound, "an index is out of range");
    Ok(position)
}
