//! The cheapest set of vertices that separates some from others, by Edmonds and Karp's maximum flow.

use crate::gj::sizes::work::Work;
use std::collections::VecDeque;

/// Arc i and arc i ^ 1 are each other's reverse.
struct Network {
    leaving: Vec<Vec<usize>>,
    heads: Vec<usize>,
    room: Vec<f64>,
}

impl Network {
    fn add(&mut self, from: usize, to: usize, capacity: f64) {
        for (from, to, room) in [(from, to, capacity), (to, from, 0.0)] {
            self.leaving[from].push(self.heads.len());
            self.heads.push(to);
            self.room.push(room);
        }
    }

    /// For each point that more flow can get to from `source`, the last arc of a shortest way there.
    fn search(&self, source: usize) -> Vec<Option<usize>> {
        let (mut arrivals, mut queue) = (vec![None; self.leaving.len()], VecDeque::from([source]));
        while let Some(point) = queue.pop_front() {
            for &arc in &self.leaving[point] {
                let head = self.heads[arc];
                if self.room[arc] > 0.0 && head != source && arrivals[head].is_none() {
                    arrivals[head] = Some(arc);
                    queue.push_back(head);
                }
            }
        }
        arrivals
    }
}

/// Vertices that meet every path from a root to a vertex whose `successors` are `None`. Rounding can
/// make the set dearer than the cheapest, but it always separates. `None` if no such set has a finite cost.
pub fn cheapest_separator(
    roots: &[usize],
    successors: &[Option<Vec<usize>>],
    costs: &[f64],
    work: &Work,
) -> Option<Vec<usize>> {
    let (entry, exit) = (|vertex: usize| 2 * vertex, |vertex: usize| 2 * vertex + 1);
    let (source, sink) = (entry(costs.len()), exit(costs.len()));
    let mut network = Network { leaving: vec![Vec::new(); sink + 1], heads: Vec::new(), room: Vec::new() };
    roots.iter().for_each(|&root| network.add(source, entry(root), f64::INFINITY));
    for (vertex, successors) in successors.iter().enumerate() {
        network.add(
            entry(vertex),
            exit(vertex),
            if costs[vertex].is_nan() { f64::INFINITY } else { costs[vertex] },
        );
        match successors {
            Some(successors) => {
                successors.iter().for_each(|&next| network.add(exit(vertex), entry(next), f64::INFINITY))
            }
            None => network.add(exit(vertex), sink, f64::INFINITY),
        }
    }
    while work.spend(1 + network.heads.len() / 8) {
        let arrivals = network.search(source);
        if arrivals[sink].is_none() {
            let is_cut =
                |&vertex: &usize| arrivals[entry(vertex)].is_some() && arrivals[exit(vertex)].is_none();
            return Some((0..costs.len()).filter(is_cut).collect());
        }
        let path: Vec<usize> =
            std::iter::successors(arrivals[sink], |&arc| arrivals[network.heads[arc ^ 1]]).collect();
        let flow = Some(path.iter().map(|&arc| network.room[arc]).fold(f64::INFINITY, f64::min))
            .filter(|flow| flow.is_finite())?;
        for arc in path {
            network.room[arc] -= flow;
            network.room[arc ^ 1] += flow;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::sizes::graph::closure;
    use crate::hooks::Hooks;
    use crate::numeric::seeded;
    use rand::RngExt;

    #[test]
    fn it_finds_the_cheapest_of_all_separating_sets() {
        const VERTICES: usize = 7;
        let mut random = seeded(1, 0);
        for _ in 0..200 {
            let costs: Vec<f64> = (0..VERTICES).map(|_| f64::from(random.random_range(1..9))).collect();
            let successors: Vec<Option<Vec<usize>>> = (0..VERTICES)
                .map(|vertex| {
                    (vertex < 5).then(|| (0..VERTICES).filter(|_| random.random_bool(0.3)).collect())
                })
                .collect();
            let separates = |cut: &Vec<usize>| {
                let onward =
                    |at: usize| successors[at].clone().filter(|_| !cut.contains(&at)).unwrap_or_default();
                closure([0, 1], onward).iter().all(|at| cut.contains(at) || successors[*at].is_some())
            };
            let cost = |cut: Vec<usize>| cut.iter().map(|&vertex| costs[vertex]).sum::<f64>();
            let subsets =
                (0..1 << VERTICES).map(|set| (0..VERTICES).filter(|at| set >> at & 1 == 1).collect());
            let least = subsets.filter(separates).map(cost).fold(f64::INFINITY, f64::min);
            let found =
                cheapest_separator(&[0, 1], &successors, &costs, &Work::new(&Hooks::default())).unwrap();
            assert!(separates(&found));
            assert_eq!(cost(found), least);
        }
    }
}
