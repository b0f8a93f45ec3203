//! The first-order oracles. Each stops when it seems to have a witness, or after `ITERATIONS`.

use super::quadratic::{Quadratic, l1_norm};
use crate::ideals::Oracle;
use crate::ideals::wolfe::Vertex;
use crate::numeric::{add_multiple, dot};

const ITERATIONS: usize = 10_000;

pub fn minimise(oracle: Oracle, f: &Quadratic, psi: f64) -> Vec<f64> {
    match oracle {
        Oracle::Agd => accelerated(f, psi),
        _ => conditional(oracle, f, psi),
    }
}

/// A generator is refined to within ψ/1000 of the best. A rejection needs only some room.
fn is_settled(f: &Quadratic, c: &[f64], slope: &[f64], psi: f64) -> bool {
    let (value, gap) = f.value_and_gap(c, slope);
    !gap.is_finite() || gap <= if value <= psi { psi / 1000.0 } else { (value - psi) / 2.0 }
}

/// A convex combination of the ball's vertices.
struct Iterate<'a> {
    f: &'a Quadratic<'a>,
    /// For each term, the weights of its positive and its negative vertex.
    weights: Vec<[f64; 2]>,
    c: Vec<f64>,
    slope: Vec<f64>,
}

fn conditional(oracle: Oracle, f: &Quadratic, psi: f64) -> Vec<f64> {
    let mut at = Iterate {
        f,
        weights: vec![[0.0; 2]; f.cross.len()],
        c: vec![0.0; f.cross.len()],
        slope: f.cross.to_vec(),
    };
    at.weights[0] = [0.5; 2];
    for _ in 0..ITERATIONS {
        if is_settled(f, &at.c, &at.slope, psi) {
            break;
        }
        let global = Quadratic::steepest(&at.slope);
        match (oracle, at.best_and_worst_active()) {
            (Oracle::Pcg, Some((_, away))) => at.shift(away, global),
            (Oracle::Bpcg, Some((local, away)))
                if at.rate(away) - at.rate(local) >= dot(&at.c, &at.slope) - at.rate(global) =>
            {
                at.shift(away, local);
            }
            _ => at.approach(global),
        }
    }
    at.c
}

impl Iterate<'_> {
    fn rate(&self, vertex: Vertex) -> f64 {
        self.f.radius * vertex.sign() * self.slope[vertex.term]
    }

    fn weight(&mut self, vertex: Vertex) -> &mut f64 {
        &mut self.weights[vertex.term][usize::from(vertex.negative)]
    }

    fn best_and_worst_active(&self) -> Option<(Vertex, Vertex)> {
        let vertices =
            (0..self.c.len()).flat_map(|term| [false, true].map(|negative| Vertex { term, negative }));
        let active = vertices.filter(|vertex| self.weights[vertex.term][usize::from(vertex.negative)] > 0.0);
        let by_rate = |a: &Vertex, b: &Vertex| self.rate(*a).total_cmp(&self.rate(*b));
        active.clone().min_by(by_rate).zip(active.max_by(by_rate))
    }

    fn add(&mut self, vertex: Vertex, weight: f64) {
        let change = weight * self.f.radius * vertex.sign();
        *self.weight(vertex) += weight;
        self.c[vertex.term] += change;
        add_multiple(&mut self.slope, change, &self.f.gram[vertex.term]);
    }

    /// A pairwise step, with an exact line search.
    fn shift(&mut self, from: Vertex, to: Vertex) {
        let (gram, (s, t)) = (self.f.gram, (from.term, to.term));
        let curvature =
            self.f.radius.powi(2) * (gram[s][s] + gram[t][t] - 2.0 * from.sign() * to.sign() * gram[s][t]);
        let step = line_search(self.rate(from) - self.rate(to), curvature, *self.weight(from));
        self.add(from, -step);
        self.add(to, step);
    }

    /// A Frank-Wolfe step, with an exact line search.
    fn approach(&mut self, vertex: Vertex) {
        let (f, t, along) = (self.f, vertex.term, dot(&self.c, &self.slope));
        let between = f.radius * vertex.sign() * (self.slope[t] - f.cross[t]);
        let curvature = f.radius.powi(2) * f.gram[t][t] - 2.0 * between + along - dot(&self.c, f.cross);
        let step = line_search(along - self.rate(vertex), curvature, 1.0);
        self.weights.iter_mut().flatten().chain(&mut self.c).for_each(|x| *x *= 1.0 - step);
        self.slope.iter_mut().zip(f.cross).for_each(|(slope, cross)| *slope += step * (cross - *slope));
        self.add(vertex, step);
    }
}

/// The s in [0, `most`] that minimises `curvature` · s² − 2 · `fall` · s.
fn line_search(fall: f64, curvature: f64, most: f64) -> f64 {
    if curvature > 0.0 { (fall / curvature).max(0.0).min(most) } else { most }
}

/// Nesterov's method, restarted whenever its momentum points uphill.
fn accelerated(f: &Quadratic, psi: f64) -> Vec<f64> {
    // Gershgorin's bound on the largest eigenvalue.
    let lipschitz = f.gram.iter().map(|row| l1_norm(row)).fold(0.0, f64::max);
    let (mut c, mut slope, mut momentum) = (vec![0.0; f.cross.len()], f.cross.to_vec(), 1f64);
    let (mut ahead, mut slope_ahead) = (c.clone(), slope.clone());
    for _ in 0..ITERATIONS {
        if is_settled(f, &c, &slope, psi) {
            break;
        }
        let mut next = ahead.clone();
        add_multiple(&mut next, -1.0 / lipschitz, &slope_ahead);
        project(&mut next, f.radius);
        if (0..c.len()).map(|i| (ahead[i] - next[i]) * (next[i] - c[i])).sum::<f64>() > 0.0 {
            momentum = 1.0;
        }
        let next_momentum = (1.0 + (1.0 + 4.0 * momentum * momentum).sqrt()) / 2.0;
        let beyond = |new: &[f64], old: &[f64]| -> Vec<f64> {
            new.iter()
                .zip(old)
                .map(|(new, old)| new + (momentum - 1.0) / next_momentum * (new - old))
                .collect()
        };
        let next_slope = f.slope(&next);
        (ahead, slope_ahead) = (beyond(&next, &c), beyond(&next_slope, &slope));
        (c, slope, momentum) = (next, next_slope, next_momentum);
    }
    c
}

/// The nearest point of the ℓ1 ball: all sizes fall by one threshold, and stop at 0.
fn project(c: &mut [f64], radius: f64) {
    if l1_norm(c) <= radius {
        return;
    }
    let mut sizes: Vec<f64> = c.iter().map(|x| x.abs()).collect();
    sizes.sort_by(|a, b| b.total_cmp(a));
    let (mut total, mut threshold) = (0.0, 0f64);
    for (count, size) in (1..).zip(sizes) {
        total += size;
        threshold = threshold.max((total - radius) / f64::from(count));
    }
    c.iter_mut().for_each(|x| *x = (x.abs() - threshold).max(0.0).copysign(*x));
}
