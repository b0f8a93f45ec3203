//! Reads the instances and the start, and holds some instances out.

use super::{Options, Start};
use crate::gj::interp::{Fault, Point, SizedProgram};
use crate::gj::lang::Role;
use crate::gj::tuning::{Coordinate, is_named, space};
use crate::hooks::Hooks;
use crate::io::{Input, Instance, Values, read_instances};
use crate::numeric::{Rational, seeded};
use crate::refusal::{Place, Refusal, Remark, Result, message, setting};
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

/// Instances as points, in which the parameters that are tuned are 0.
pub struct Instances {
    pub points: Vec<Point>,
    pub places: Vec<Place>,
}

pub struct Setup {
    pub space: Vec<Coordinate>,
    pub training: Instances,
    pub held_out: Instances,
    /// For each coordinate, any value that it was given to start from.
    pub start: Vec<Option<Rational>>,
    /// The instances held out are mostly training instances, so they bound nothing.
    pub is_test_reused: bool,
}

impl Setup {
    pub fn new(options: &Options, program: &SizedProgram, hooks: &Hooks) -> Result<Self> {
        let fixed =
            options.values.as_ref().map(|file| Values::read(file, program)).transpose()?.unwrap_or_default();
        let mut space = space(program, &options.within)?;
        space.retain(|coordinate| given(&fixed, program, coordinate).is_none());
        if space.is_empty() {
            return Err(options
                .program
                .file
                .refusal("the program has no parameter that is free to be tuned"));
        }
        let start = start(options, program, &space)?;
        let read = |file: &Input| read_instances(file, program, &fixed, hooks);
        let mut training = read(&options.data)?;
        let held_out = match &options.test {
            Some(file) => read(file)?,
            None => hold_out(&mut training, options)?,
        };
        let [training, held_out] = [training, held_out].map(|part| Instances::new(part, program, &fixed));
        let is_test_reused = options.test.is_some() && training.are_reused_in(&held_out);
        Ok(Self { space, training, held_out, start, is_test_reused })
    }
}

/// Takes a random fifth out of `all`. Both parts keep their order.
fn hold_out(all: &mut Vec<Instance>, options: &Options) -> Result<Vec<Instance>> {
    if all.len() < 2 {
        return Err(options.data.refusal("at least 2 instances are needed, to tune on and to hold out"));
    }
    let mut is_held_out = Vec::from_iter((0..all.len()).map(|at| at < (all.len() / 5).max(1)));
    is_held_out.shuffle(&mut seeded(options.seed, 0));
    let mut is_held_out = is_held_out.into_iter();
    Ok(all.extract_if(.., |_| is_held_out.next() == Some(true)).collect())
}

fn given<'v>(values: &'v Values, program: &SizedProgram, coordinate: &Coordinate) -> Option<&'v Rational> {
    let index =
        program.declarations.partition_point(|declared| declared.variables().end <= coordinate.variable);
    values.get(index)?.get(coordinate.variable - program.declarations[index].first)
}

fn start(options: &Options, program: &SizedProgram, space: &[Coordinate]) -> Result<Vec<Option<Rational>>> {
    let refuse = |reason| Err(Refusal::input(reason).at(Place::Argument(setting("start"))));
    let mut start = vec![None; space.len()];
    for source in &options.start {
        let found: Vec<Option<Rational>> = match source {
            Start::File(file) => {
                let values = Values::read(file, program)?;
                space.iter().map(|coordinate| given(&values, program, coordinate).cloned()).collect()
            }
            Start::Value(name, value) => {
                let is_meant = |coordinate: &Coordinate| is_named(program, coordinate.variable, name);
                space.iter().map(|coordinate| is_meant(coordinate).then(|| value.clone())).collect()
            }
        };
        if found.iter().all(Option::is_none) {
            return refuse(message!["it names no parameter that is tuned"]);
        }
        start = found.into_iter().zip(start).map(|(later, earlier)| later.or(earlier)).collect();
    }
    for (coordinate, value) in space.iter().zip(&start) {
        if let Some(value) = value.as_ref().filter(|&value| coordinate.nearest(value.clone()) != *value) {
            let name = program
                .declaration_of(coordinate.variable)
                .map(|declared| declared.entry_name(coordinate.variable));
            let outside =
                format!("{value} is outside the domain of `{}`, or outside ", name.unwrap_or_default());
            return refuse(message![outside, setting("within")]);
        }
    }
    Ok(start)
}

impl Instances {
    fn new(instances: Vec<Instance>, program: &SizedProgram, fixed: &Values) -> Self {
        let point = |own: &Values| {
            let mut point = vec![Rational::default(); program.variables()];
            for (index, declared) in program.declarations.iter().enumerate() {
                let own = own.get(index).filter(|_| declared.role == Role::Input);
                if let Some(values) = own.or(fixed.get(index)) {
                    point[declared.variables()].clone_from_slice(values);
                }
            }
            point
        };
        let (points, places) =
            instances.into_iter().map(|Instance { place, values }| (point(&values), place)).unzip();
        Self { points, places }
    }

    /// Whether `others` were plainly copied from these. Independent draws may repeat, but then they repeat
    /// among these too.
    fn are_reused_in(&self, others: &Self) -> bool {
        /// Fewer may agree by chance.
        const FEWEST_COPIES: usize = 5;
        if self.points == others.points {
            return true;
        }
        let distinct = FxHashSet::from_iter(&self.points);
        let copies =
            FxHashSet::from_iter(others.points.iter().filter(|point| distinct.contains(point))).len();
        distinct.len() == self.points.len()
            && copies >= FEWEST_COPIES.min(self.points.len())
            && 2 * copies > others.points.len()
    }

    /// The fault of one instance's run, at that instance, with the line of the program that it comes from.
    pub fn remark(&self, instance: usize, program: &SizedProgram, fault: &Fault) -> Remark {
        let Remark { place, reason, help } = program.error(fault).remark().clone();
        let source = match place {
            Some(Place::Source(at)) => format!(", at {}:{}: `{}`", at.name, at.line, at.text.trim()),
            _ => String::new(),
        };
        Remark { place: Some(self.places[instance].clone()), reason: message![reason, source], help }
    }
}
