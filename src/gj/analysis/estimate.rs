//! True degrees and identities, from values at random points modulo a random prime.
//!
//! Specialising can merge functions and lower degrees, never the reverse. So what the residues tell apart
//! is surely distinct, and the degree that they show is surely reached. What they do not show is likely
//! absent; docs/reference/analysis.md bounds the chance that it is not. Nothing here feeds a proven upper bound.
//!
//! Calls get independent values, though they may be related. So nothing is sure of a product that holds one.

use super::interpolation::least_degree;
use crate::gj::graph::{Extent, Graph, Holds, IndexMap, ProductId, Residues};
use crate::numeric::{Natural, PrimeField, Random};
use rustc_hash::FxHashMap;

/// Past any of these, a likely value repeats the proven one.
const MOST_FAILURE: f64 = 1e-6;
const MOST_MULTIPLICATIONS: u64 = 150_000_000;
const MOST_RESIDUES: usize = 24_000_000;
const MOST_PLACES: usize = 4096;
/// This many candidates are measured even where there is no hope of measuring all.
const FIRST_FEW: usize = 8;

type Points<'g> = Residues<'g, Box<dyn Fn(usize, usize) -> u64>>;

#[derive(Clone, Copy)]
struct LineDegree {
    at_least: usize,
    /// Two further places agreed with it.
    is_settled: bool,
}

/// What three points show of a predicate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fingerprint {
    /// It depends on a parameter, and this is the ratio of two of its values, which no multiple changes.
    Ratio(u64),
    FreeOfParameters,
    Unclear(ProductId),
}

pub struct Estimator<'g> {
    graph: &'g Graph,
    field: PrimeField,
    /// Two independent points, and the first again with the second's parameters.
    points: Points<'g>,
    /// The parameters move along a line, and the inputs stay fixed.
    line: Points<'g>,
    places: Vec<u64>,
    extents: Vec<Extent>,
    degrees: FxHashMap<ProductId, LineDegree>,
    interpolation_work: u64,
    failure: f64,
}

impl<'g> Estimator<'g> {
    pub fn new(graph: &'g Graph, random: &mut Random) -> Self {
        let field = PrimeField::random(random);
        let places: Vec<u64> = (0..MOST_PLACES).map(|_| field.sample(random)).collect();
        let mut draw = || -> Vec<(bool, u64, u64)> {
            graph.varying().map(|learned| (learned, field.sample(random), field.sample(random))).collect()
        };
        let (pairs, lines, along) = (draw(), draw(), places.clone());
        let at_point = move |variable: usize, point: usize| match (point, pairs[variable]) {
            (0, (_, first, _)) | (2, (false, first, _)) => first,
            (_, (_, _, second)) => second,
        };
        let on_line = move |variable: usize, place: usize| match lines[variable] {
            (true, start, slope) => field.add(start, field.multiply(slope, along[place])),
            (false, fixed, _) => fixed,
        };
        Self {
            graph,
            field,
            points: Residues::new(graph, field, Box::new(at_point)),
            line: Residues::new(graph, field, Box::new(on_line)),
            places,
            extents: graph.extents(),
            degrees: FxHashMap::default(),
            interpolation_work: 0,
            failure: 0.0,
        }
    }

    pub fn failure_probability(&self) -> f64 {
        self.failure
    }

    /// Takes the risk that non-zero polynomials, whose degrees and bits sum to `size`, vanish by chance.
    fn risk(&mut self, size: f64) -> bool {
        let failure = self.failure + size / 2f64.powi(60);
        let affordable = failure <= MOST_FAILURE;
        if affordable {
            self.failure = failure;
        }
        affordable
    }

    /// The predicates by fingerprint, but for those that seem free of parameters.
    fn classes(&mut self, predicates: &[ProductId]) -> IndexMap<Fingerprint, Vec<ProductId>> {
        let (field, mut tops, mut bottoms, mut prints) = (self.field, Vec::new(), Vec::new(), Vec::new());
        for &predicate in predicates {
            let [above, below] =
                self.points.fraction(predicate, 3, usize::MAX).unwrap_or([vec![0; 3], vec![0; 3]]);
            let cross = |i: usize, j: usize| field.multiply(above[i], below[j]);
            tops.push(cross(1, 0));
            bottoms.push(cross(0, 1));
            prints.push(match (below.contains(&0), cross(0, 2) == cross(2, 0), above.contains(&0)) {
                (false, true, _) => Some(Fingerprint::FreeOfParameters),
                (false, false, false) => None,
                _ => Some(Fingerprint::Unclear(predicate)),
            });
        }
        field.divide_all(&mut tops, &bottoms);
        let mut classes: IndexMap<Fingerprint, Vec<ProductId>> = IndexMap::default();
        for ((print, ratio), &predicate) in prints.into_iter().zip(tops).zip(predicates) {
            classes.entry(print.unwrap_or(Fingerprint::Ratio(ratio))).or_default().push(predicate);
        }
        classes.shift_remove(&Fingerprint::FreeOfParameters);
        classes
    }

    /// The likely number of distinct predicates, and of their polynomials.
    pub fn likely_count(&mut self, predicates: &[ProductId]) -> (usize, usize) {
        let (graph, classes) = (self.graph, self.classes(predicates));
        let extents = predicates.iter().map(|&predicate| graph.extent(predicate, &self.extents));
        let size: f64 = extents.map(|extent| extent.degree + extent.bits + 1.0).sum();
        // A cross-multiplied difference for each pair, and one for each predicate alone.
        if classes.len() < predicates.len() && self.risk(2.0 * (predicates.len() + 1) as f64 * size) {
            let fewest = |class: &Vec<ProductId>| class.iter().map(|&member| graph.polynomials(member)).min();
            return (classes.len(), classes.values().filter_map(fewest).sum());
        }
        (predicates.len(), predicates.iter().map(|&predicate| graph.polynomials(predicate)).sum())
    }

    /// Those of `predicates` that surely depend on a parameter and are no multiples of each other.
    pub fn surely_distinct(&mut self, predicates: &[ProductId]) -> Vec<ProductId> {
        let classes = self.classes(&self.rational(predicates.to_vec())).into_iter();
        classes
            .filter(|(print, _)| matches!(print, Fingerprint::Ratio(_)))
            .map(|(_, class)| class[0])
            .collect()
    }

    /// The likely largest degree of `products`, or `floor` if that is larger.
    pub fn likely_degree(&mut self, products: Vec<ProductId>, floor: Natural) -> Natural {
        let (products, mut largest) = (self.steepest_first(products), floor);
        for (done, &product) in products.iter().enumerate() {
            let upper = self.graph.degree(product);
            if *upper <= largest {
                break;
            }
            let measured =
                self.measure_if_worthwhile(&products, done, &largest).filter(|found| found.is_settled);
            match measured.filter(|found| *upper > found.at_least && self.risk(self.size_on_line(product))) {
                Some(found) => largest = largest.max(found.at_least.into()),
                None => return upper.clone(),
            }
        }
        largest
    }

    /// One of `products`, or `best`, with the largest degree that it was shown to reach. The search ends
    /// after `patience` multiplications without a larger one.
    pub fn surely_steepest(
        &mut self,
        products: Vec<ProductId>,
        mut best: Option<(ProductId, usize)>,
        patience: u64,
    ) -> Option<(ProductId, usize)> {
        let products = self.steepest_first(self.rational(products));
        let mut last_gain = self.interpolation_work;
        for (done, &product) in products.iter().enumerate() {
            let reached = best.map_or(0, |best| best.1);
            if *self.graph.degree(product) <= reached || self.interpolation_work - last_gain > patience {
                break;
            }
            match self.measure_if_worthwhile(&products, done, &reached.into()) {
                Some(found) if found.at_least > reached => {
                    (best, last_gain) = (Some((product, found.at_least)), self.interpolation_work)
                }
                _ => {}
            }
        }
        best
    }

    fn rational(&self, mut products: Vec<ProductId>) -> Vec<ProductId> {
        products.retain(|&product| self.graph.holds(product) == Holds::NoCall);
        products
    }

    fn steepest_first(&self, mut products: Vec<ProductId>) -> Vec<ProductId> {
        products.sort_by(|&a, &b| self.graph.degree(b).cmp(self.graph.degree(a)));
        products
    }

    /// The degree and the bits of the polynomials that must not vanish for a line to show the true degree.
    fn size_on_line(&self, product: ProductId) -> f64 {
        let Extent { degree, bits } = self.graph.extent(product, &self.extents);
        let variables = self.graph.is_parameter().len() + self.graph.calls().len();
        let factor_bits = bits + degree * (3.0 + (variables as f64).log2());
        4.0 * (degree + 1.0) * (degree + factor_bits + 1.0)
            + MOST_PLACES.pow(2) as f64 * (degree + MOST_PLACES as f64)
    }

    /// Measures `products[at]`, unless the budget cannot reach the end of those that may exceed `reached`.
    fn measure_if_worthwhile(
        &mut self,
        products: &[ProductId],
        at: usize,
        reached: &Natural,
    ) -> Option<LineDegree> {
        let product = products[at];
        if let Some(&known) = self.degrees.get(&product) {
            return Some(known);
        }
        let places_for = |degree: &Natural| {
            usize::try_from(degree).map_or(MOST_PLACES, |d| (2 * d.min(MOST_PLACES) + 3).min(MOST_PLACES))
        };
        let (enough, mut places) = (places_for(self.graph.degree(product)), places_for(reached).max(16));
        let waiting = products[at..].partition_point(|&other| self.graph.degree(other) > reached) as u64;
        if at >= FIRST_FEW && self.work() + waiting * (places * places) as u64 * 2 > MOST_MULTIPLICATIONS {
            return None;
        }
        let mut found = None;
        while self.work() < MOST_MULTIPLICATIONS {
            places = places.min(enough);
            let Some([above, below]) = self.line.fraction(product, places, MOST_RESIDUES) else { break };
            if below.contains(&0) {
                break;
            }
            let at_least = least_degree(self.field, &self.places[..places], above, below);
            self.interpolation_work += (places * places) as u64 * 3 / 2;
            let degree = *found.insert(LineDegree { at_least, is_settled: 2 * at_least + 3 <= places });
            self.degrees.insert(product, degree);
            if degree.is_settled || places == enough {
                break;
            }
            places *= 2;
        }
        found
    }

    fn work(&self) -> u64 {
        self.line.work + self.interpolation_work
    }
}
