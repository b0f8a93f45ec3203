//! Each algorithm's .gj program, which its bound is proved for, against its loss by the definition.

use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::draw::Draw;
use crate::hunt::generate::{Palette, entries, matrix, non_zero_matrix, reflection};
use crate::numeric::Matrix;
use crate::sketching::algorithms::checks::{Instance, text_agrees};
use crate::sketching::algorithms::{Algorithm, Cycles, LossProgram, Method, Side};
use crate::sketching::closed_form::{Projection, Sizes};

fn program(draw: &mut Draw, algorithm: Algorithm) -> LossProgram {
    let n = if algorithm == Algorithm::Butterfly { draw.pick(&[2, 4, 4, 8]) } else { draw.between(1, 5) };
    let d = if algorithm == Algorithm::Amg { n } else { draw.between(1, 4) };
    let most = if algorithm == Algorithm::Multisketch { n.min(d) } else { n }.min(3);
    let m = draw.between(1, most).max(draw.between(1, most));
    let k = if algorithm == Algorithm::Amg { 1 } else { draw.between(1, m.min(d)) };
    let sparsity = if algorithm == Algorithm::Butterfly { 1 } else { draw.between(1, m) };
    let mut count = |least: usize| draw.between(least, 2) as u64;
    let method = match algorithm {
        Algorithm::Fewshot => Method::Surrogate,
        Algorithm::Amg => Method::Residual(Cycles { q: count(1), pre: count(0), post: count(0) }),
        _ if count(0) < 2 => Method::Spectral,
        _ => Method::Power { q: count(0), projection: draw.pick(&[Projection::Subsets, Projection::Decell]) },
    };
    let side =
        if algorithm == Algorithm::Multisketch { draw.pick(&[Side::Left, Side::Right]) } else { Side::Left };
    let [n, d, m, k, sparsity] = [n, d, m, k, sparsity].map(|size| size as u64);
    LossProgram { algorithm, sizes: Sizes { n, d, m, k, sparsity }, method, side }
}

fn instance(draw: &mut Draw, program: &LossProgram) -> Instance {
    let Sizes { n, d, k, sparsity, .. } = program.sizes;
    let [n, d, k, sparsity, columns] =
        [n, d, k, sparsity, program.sketch_sizes().n].map(|size| size as usize);
    let (algorithm, palette) = (program.algorithm, Palette::any(draw));
    let (rows, cols) =
        if algorithm == Algorithm::Butterfly { (n * n.ilog2() as usize, 2) } else { (columns, sparsity) };
    let weights = matrix(draw, palette, rows, cols);
    let mut given = if algorithm == Algorithm::Fewshot {
        let (basis, rank) = (reflection(draw, n), draw.between(k, n.min(d)));
        Matrix::from_fn(n, n.min(d), |i, j| if j < rank { basis[(i, j)].clone() } else { 0.into() })
    } else {
        non_zero_matrix(draw, n, d)
    };
    if algorithm != Algorithm::Amg {
        return Instance { weights, matrix: given, vectors: Matrix::zeros(0, n) };
    }
    // Smoothing divides by the diagonal.
    for i in 0..n {
        if given[(i, i)] == 0 {
            given[(i, i)] = 1.into();
        }
    }
    Instance { weights, matrix: given, vectors: entries(draw, palette, 2, n) }
}

pub fn decides_its_loss(case: &mut Case, algorithm: Algorithm) -> Verdict {
    let program = program(&mut case.draw, algorithm);
    let instance = instance(&mut case.draw, &program);
    program.named_sizes().into_iter().for_each(|(name, size)| case.show_count(name, size as usize));
    case.show("method", || format!("{:?}, {:?}", program.method, program.side).to_lowercase().into());
    case.show_matrix("weights", &instance.weights);
    case.show_matrix("matrix", &instance.matrix);
    case.show_matrix("b and x", &instance.vectors);
    let text = program.text(Default::default(), &Default::default())?;
    require!(
        text_agrees(&program, &text, &instance)?,
        "the library's `{}` misjudges the loss",
        program.text_name()
    );
    Ok(())
}
