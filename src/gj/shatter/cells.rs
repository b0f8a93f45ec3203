//! Enlarges a shattered set of any program, one instance at a time.
//!
//! Parameter points are sorted into cells by their answers on the instances at hand. Varying the points
//! fills empty cells, and an instance is exchanged where that fills more. When no cell is empty the set is
//! shattered, and another instance joins it. Every answer comes from a run that was decided.

use super::runner::{Instance, Loss, Runner};
use super::variation::{Space, Values, plain, shared};
use super::{Goal, LARGEST_SET, Searched, ShatteredSet};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Role;
use crate::numeric::{Random, Rational};
use crate::refusal::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::rc::Rc;

const POINTS_PER_CELL: usize = 5;
/// Rounds without a newly filled cell, after which an exchange is made even if it loses cells.
const PATIENCE: u32 = 25;

/// Goes on from `start`, which may be empty.
pub fn enlarge(program: &SizedProgram, start: &ShatteredSet, goal: Goal, random: Random) -> Result<Searched> {
    Search::new(program, random).run(start, goal)
}

type Cells = Vec<Vec<Values>>;

fn filled(cells: &Cells) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

struct Search<'p> {
    runner: Runner<'p>,
    parameters: Space<'p>,
    inputs: Space<'p>,
    random: Random,
    instances: Vec<Instance>,
    /// `cells[p]` holds points whose answer on instance i is bit i of p. Once there are instances, some
    /// cell is not empty.
    cells: Cells,
    /// The count of steps at which to give up.
    deadline: u64,
}

impl<'p> Search<'p> {
    fn new(program: &'p SizedProgram, random: Random) -> Self {
        Self {
            runner: Runner::new(program),
            parameters: Space::new(program, Role::Parameter),
            inputs: Space::new(program, Role::Input),
            random,
            instances: Vec::new(),
            cells: Vec::new(),
            deadline: 0,
        }
    }

    fn has_time(&self) -> bool {
        self.runner.steps < self.deadline
    }

    fn run(mut self, start: &ShatteredSet, goal: Goal) -> Result<Searched> {
        self.deadline = goal.effort;
        let was_defined = self.resume(start) || self.start()?;
        let (mut set, mut stale) = (start.clone(), 0);
        while was_defined && self.has_time() && (set.instances.len() as u64) < goal.size.min(LARGEST_SET) {
            let before = filled(&self.cells);
            self.vary_points()?;
            if filled(&self.cells) < self.cells.len() {
                let (newest, any) =
                    (self.instances.len() - 1, self.random.random_range(0..self.instances.len()));
                let index = if self.random.random() { newest } else { any };
                self.exchange(index, stale > PATIENCE)?;
                stale = if stale > PATIENCE || filled(&self.cells) > before { 0 } else { stale + 1 };
            }
            if filled(&self.cells) == self.cells.len() {
                set = self.shattered();
                self.deadline = self.runner.steps.saturating_add(goal.effort);
                self.grow();
            }
        }
        Ok(Searched { set, runs: self.runner.runs, was_defined })
    }

    /// Whether there was a set to go on from.
    fn resume(&mut self, set: &ShatteredSet) -> bool {
        if set.instances.is_empty() {
            return false;
        }
        self.runner.returns_loss = Some(set.has_thresholds);
        self.instances =
            set.instances.iter().map(|list| Instance::from_list(list, set.has_thresholds)).collect();
        self.cells = set.points.iter().map(|point| vec![shared(point)]).collect();
        self.grow();
        true
    }

    /// Looks for one point and one instance at which the program is defined.
    fn start(&mut self) -> Result<bool> {
        while self.has_time() {
            let [point, inputs] = [&self.parameters, &self.inputs].map(|space| {
                let fresh = space.fresh(&mut self.random);
                if self.random.random_bool(0.3) { space.mutated(&fresh, &mut self.random) } else { fresh }
            });
            if let Some(answer) = self.runner.loss(&point, &inputs)?.and_then(|loss| loss.reaches(&1.into()))
            {
                self.cells = vec![Vec::new(); 2];
                self.cells[usize::from(answer)].push(point);
                self.instances.push(Instance { inputs, threshold: 1.into() });
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shattered(&self) -> ShatteredSet {
        let has_thresholds = self.runner.returns_loss == Some(true);
        let instances = self.instances.iter().map(|instance| instance.listed(has_thresholds)).collect();
        let points = self.cells.iter().map(|cell| plain(&cell[0])).collect();
        ShatteredSet { instances, points, has_thresholds }
    }

    /// The new instance starts as a copy of the first, so that no point needs a run.
    fn grow(&mut self) {
        let size = self.cells.len();
        self.instances.push(self.instances[0].clone());
        self.cells.resize(2 * size, Vec::new());
        (1..size).step_by(2).for_each(|pattern| self.cells.swap(pattern, pattern + size));
    }

    /// A point of the first cell that is not empty, from `pattern` on.
    fn point_near(&mut self, pattern: usize) -> Values {
        let (before, after) = self.cells.split_at(pattern);
        let cell = after.iter().chain(before).find(|cell| !cell.is_empty());
        cell.and_then(|cell| cell.choose(&mut self.random)).cloned().unwrap_or_default()
    }

    /// Varies the neighbours of empty cells, for as long as that keeps filling them.
    fn vary_points(&mut self) -> Result<()> {
        let (size, bits) = (self.cells.len(), self.instances.len());
        let mut empty: Vec<usize> = (0..size).filter(|&pattern| self.cells[pattern].is_empty()).collect();
        let mut failures = 0;
        while failures < 16 + size / 2 && self.has_time() {
            let Some(&wanted) = empty.choose(&mut self.random) else { break };
            let [first, second] = [0; 2].map(|_| {
                let neighbour = wanted ^ (1 << self.random.random_range(0..bits));
                self.point_near(neighbour)
            });
            let point = match self.random.random_range(0..8) {
                0 => self.parameters.fresh(&mut self.random),
                1..=3 => self.parameters.crossed(&first, &second, &mut self.random),
                _ => self.parameters.mutated(&first, &mut self.random),
            };
            failures += 1;
            if let Some(pattern) = self.runner.pattern(&point, &self.instances)? {
                if self.cells[pattern].is_empty() {
                    empty.retain(|&other| other != pattern);
                    failures = 0;
                }
                admit(&mut self.cells[pattern], point, &mut self.random);
            }
        }
        Ok(())
    }

    /// Tries other inputs in the place of one instance, and keeps them unless fewer cells are filled.
    fn exchange(&mut self, index: usize, by_force: bool) -> Result<()> {
        let inputs = self.candidate(index)?;
        let mut losses = Vec::new();
        for (pattern, cell) in self.cells.iter().enumerate() {
            for point in cell {
                if !self.has_time() {
                    return Ok(());
                }
                losses.extend(
                    self.runner.loss(point, &inputs)?.map(|loss| (pattern & !(1 << index), loss, point)),
                );
            }
        }
        let place = |others: usize, loss: &Loss, threshold: &Rational| {
            loss.reaches(threshold).map(|answer| others | usize::from(answer) << index)
        };
        let reached = |threshold: &Rational| {
            let mut is_filled = vec![false; self.cells.len()];
            let patterns = losses.iter().filter_map(|(others, loss, _)| place(*others, loss, threshold));
            patterns.for_each(|pattern| is_filled[pattern] = true);
            is_filled.into_iter().filter(|&is| is).count()
        };
        let thresholds: Vec<Rational> = if self.runner.returns_loss == Some(true) {
            (0..12)
                .filter_map(|_| losses.choose(&mut self.random))
                .map(|(_, loss, _)| loss.as_threshold())
                .collect()
        } else {
            vec![1.into()]
        };
        let Some(threshold) = thresholds.into_iter().max_by_key(reached) else { return Ok(()) };
        if reached(&threshold) >= if by_force { 1 } else { filled(&self.cells) } {
            let mut cells = vec![Vec::new(); self.cells.len()];
            for (others, loss, point) in losses {
                if let Some(pattern) = place(others, &loss, &threshold) {
                    admit(&mut cells[pattern], point.clone(), &mut self.random);
                }
            }
            self.cells = cells;
            self.instances[index] = Instance { inputs, threshold };
        }
        Ok(())
    }

    fn candidate(&mut self, index: usize) -> Result<Values> {
        let own = &self.instances[index].inputs;
        let other = &self.instances[self.random.random_range(0..self.instances.len())].inputs;
        let inputs = match self.random.random_range(0..8) {
            0..=3 => self.inputs.fresh(&mut self.random),
            4 => self.inputs.crossed(own, other, &mut self.random),
            5 => self.inputs.mutated(other, &mut self.random),
            _ => self.inputs.mutated(own, &mut self.random),
        };
        if self.runner.returns_loss == Some(true) || inputs.is_empty() || self.random.random_bool(0.3) {
            return Ok(inputs);
        }
        // A threshold is usually declared last.
        let place =
            if self.random.random() { inputs.len() - 1 } else { self.random.random_range(0..inputs.len()) };
        if self.inputs.is_real(place) { self.moved_to_boundary(inputs, place) } else { Ok(inputs) }
    }

    /// Moves one input to near where the answer changes for some point: an instance on which all points
    /// agree is of no use.
    fn moved_to_boundary(&mut self, inputs: Values, place: usize) -> Result<Values> {
        let pattern = self.random.random_range(0..self.cells.len());
        let point = self.point_near(pattern);
        let with = |value: &Rational| {
            let mut moved = inputs.clone();
            moved[place] = Rc::new(value.clone());
            moved
        };
        let mut near = (*inputs[place]).clone();
        let answer = self.runner.loss(&point, &inputs)?;
        for attempt in 0..16 {
            let step = Rational::from(if attempt % 2 == 0 { 1 } else { -1 }) << (3 * (attempt / 2));
            let mut far = &near + step;
            if self.runner.loss(&point, &with(&far))?.is_some_and(|other| Some(other) != answer) {
                for _ in 0..self.random.random_range(3..12) {
                    let middle = (&near + &far) >> 1u8;
                    let is_same = self.runner.loss(&point, &with(&middle))? == answer;
                    *if is_same { &mut near } else { &mut far } = middle;
                }
                return Ok(with(if self.random.random() { &near } else { &far }));
            }
        }
        Ok(inputs)
    }
}

/// A full cell gives up one of its points.
fn admit(cell: &mut Vec<Values>, point: Values, random: &mut Random) {
    if cell.len() == POINTS_PER_CELL {
        cell.swap_remove(random.random_range(0..POINTS_PER_CELL));
    }
    cell.push(point);
}
