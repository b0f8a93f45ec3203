//! Draws values for a program's parameters and inputs, as their declarations allow.

use crate::gj::interp::{Declaration, Point, SizedProgram};
use crate::hunt::draw::Draw;
use crate::hunt::generate::{Palette, matrix, nudged};
use crate::numeric::{Matrix, Rational, parse_exact};
use std::collections::BTreeSet;

pub struct Points<'p> {
    program: &'p SizedProgram,
    /// The numbers that the program names. Its tests change at them, and chance would seldom hit one.
    landmarks: Vec<Rational>,
}

impl<'p> Points<'p> {
    pub fn new(program: &'p SizedProgram) -> Self {
        let code = program.program.source.text.lines().filter_map(|line| line.split('#').next());
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"._/".contains(c)));
        let parts = words.flat_map(|word| word.split('/').chain([word]));
        let mut landmarks: BTreeSet<Rational> = parts.filter_map(|word| parse_exact(word).ok()).collect();
        landmarks.extend(program.constants.iter().flat_map(|(_, value)| value.entries()).cloned());
        landmarks.insert(0.into());
        Self { program, landmarks: landmarks.into_iter().collect() }
    }

    pub fn draw(&self, draw: &mut Draw) -> Point {
        let (shared, mut point) = (Palette::any(draw), Point::new());
        let mut earlier: Vec<Matrix<Rational>> = Vec::new();
        for declaration in &self.program.declarations {
            let value = self.value(draw, declaration, shared, &earlier);
            let is_variable = |&(i, j): &(usize, usize)| !declaration.symmetric || j <= i;
            let places = (0..value.entries().len()).map(|at| (at / value.cols(), at % value.cols()));
            point.extend(places.filter(is_variable).map(|place| value[place].clone()));
            earlier.push(value);
        }
        point
    }

    fn value(
        &self,
        draw: &mut Draw,
        declaration: &Declaration,
        shared: Palette,
        earlier: &[Matrix<Rational>],
    ) -> Matrix<Rational> {
        let ((rows, cols), domain) = (declaration.shape(), &declaration.domain);
        if !domain.is_empty() {
            // Leaning to one value gives nearly empty and nearly complete graphs too.
            let (usual, lean) = (draw.below(domain.len()), draw.pick(&[0, 0, 2, 8]));
            let entry = |_, _| domain.get(draw.below(domain.len() + lean)).unwrap_or(&domain[usual]).clone();
            return Matrix::from_fn(rows, cols, entry);
        }
        let alike: Vec<_> =
            earlier.iter().filter(|other| (other.rows(), other.cols()) == (rows, cols)).collect();
        match draw.weighted(&[9, 3, 2, 2 * alike.len().min(1)]) {
            0 => matrix(draw, shared, rows, cols),
            1 => {
                let own = Palette::any(draw);
                matrix(draw, own, rows, cols)
            }
            2 => Matrix::from_fn(rows, cols, |_, _| {
                let landmark = draw.pick(&self.landmarks) * Rational::from(draw.pick(&[1, 1, -1]));
                if draw.one_in(3) { nudged(draw, &landmark) } else { landmark }
            }),
            _ => {
                let (other, factor, is_near) = (draw.pick(&alike), draw.pick(&[1, 1, -1, 2]), draw.one_in(3));
                let multiple = other.map(|entry| entry * Rational::from(factor));
                if is_near { multiple.map(|entry| nudged(draw, entry)) } else { multiple }
            }
        }
    }
}
