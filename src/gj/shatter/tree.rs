//! Records the paths that exact runs take, as a decision tree over + − × ÷ that the checker can replay.

use super::{ShatteredSet, places};
use crate::gj::interp::{Arithmetic, Budget, Decide, Operation, Site, SizedProgram, Step, Value, run};
use crate::gj::lang::{Comparison, Role};
use crate::numeric::Rational;
use crate::refusal::Result;
use malachite::base::num::logic::traits::BitIterable;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Constant(Rc<Rational>),
    Parameter(usize),
    Input(usize),
    /// The result of this step, counted along the path from the root.
    Step(usize),
}

/// An operator or a comparison, by its symbol, and its two operands.
pub type Instruction = (&'static str, Operand, Operand);

/// Steps, and then a test or an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub steps: Vec<Instruction>,
    pub test: Option<Instruction>,
    /// The blocks that follow if the test fails and if it holds, where some run went there.
    pub next: [Option<usize>; 2],
    pub answer: Option<bool>,
}

/// The root is the first block, and each block comes before those that follow it.
#[derive(Clone, Debug, Default)]
pub struct DecisionTree {
    pub blocks: Vec<Block>,
}

impl DecisionTree {
    /// The paths of each of the set's points on each of its instances.
    pub fn of(program: &SizedProgram, set: &ShatteredSet) -> Result<Self> {
        let mut tree = Self::default();
        for point in &set.points {
            set.instances.iter().try_for_each(|instance| tree.record(program, point, instance))?;
        }
        Ok(tree)
    }

    /// The same, with each instance's last input moved `shift` against its answer.
    pub fn with_shift(program: &SizedProgram, set: &ShatteredSet, shift: &Rational) -> Result<Self> {
        let mut tree = Self::default();
        for (pattern, point) in set.points.iter().enumerate() {
            for (bit, mut instance) in set.instances.iter().cloned().enumerate() {
                if let Some(threshold) = instance.last_mut() {
                    *threshold += if pattern >> bit & 1 == 1 { shift.clone() } else { -shift };
                }
                tree.record(program, point, &instance)?;
            }
        }
        Ok(tree)
    }

    /// Adds the path of one run. If the program returns a loss, `instance` ends with a threshold for it.
    /// Declared domains and assumptions become tests with one branch only.
    pub fn record(
        &mut self,
        program: &SizedProgram,
        point: &[Rational],
        instance: &[Rational],
    ) -> Result<()> {
        let path = path(program, point, instance).map_err(|fault| program.error(&fault))?;
        let mut at = 0;
        for (block, outcome) in path {
            // Equal outcomes so far give equal steps, so a block that exists is this one.
            if at == self.blocks.len() {
                self.blocks.push(block);
            }
            let (Some(outcome), end) = (outcome, self.blocks.len()) else { break };
            at = *self.blocks[at].next[usize::from(outcome)].get_or_insert(end);
        }
        Ok(())
    }
}

fn path(
    program: &SizedProgram,
    point: &[Rational],
    instance: &[Rational],
) -> Step<Vec<(Block, Option<bool>)>> {
    let places = places(program);
    let input =
        |place: usize| Traced { value: Rc::new(instance[place].clone()), operand: Operand::Input(place) };
    let variable = |recorder: &mut Recorder, index: usize| {
        let variable = match places[index] {
            (Role::Parameter, place) => {
                Traced { value: Rc::new(point[place].clone()), operand: Operand::Parameter(place) }
            }
            (_, place) => input(place),
        };
        for allowed in program.declaration_of(index).iter().flat_map(|declared| &declared.domain) {
            if recorder.holds(&variable, Comparison::Equal, &constant(allowed.clone()), Site::default())? {
                break;
            }
        }
        Ok(variable)
    };
    let recorder = Recorder {
        budget: program.budget(),
        done: Vec::new(),
        steps: Vec::new(),
        results: FxHashMap::default(),
    };
    let mut evaluator = program.evaluator(recorder, variable)?;
    let result = run(&program.program, &program.program.main, &mut evaluator)?;
    let mut recorder = evaluator.arithmetic;
    let answer = match result {
        Value::Boolean(answer) => answer,
        loss => recorder.holds(
            loss.scalar()?,
            Comparison::AtLeast,
            &input(instance.len() - 1),
            Site::default(),
        )?,
    };
    recorder.done.push((Block { steps: recorder.steps, answer: Some(answer), ..Block::default() }, None));
    Ok(recorder.done)
}

#[derive(Clone)]
struct Traced {
    value: Rc<Rational>,
    operand: Operand,
}

impl Traced {
    fn known(&self) -> Option<&Rational> {
        matches!(self.operand, Operand::Constant(_)).then_some(&self.value)
    }

    fn is(&self, number: u8) -> bool {
        self.known().is_some_and(|value| *value == number)
    }
}

fn constant(value: Rational) -> Traced {
    let value = Rc::new(value);
    Traced { operand: Operand::Constant(Rc::clone(&value)), value }
}

/// What it records depends on the outcomes of earlier tests alone, never on the values otherwise.
struct Recorder {
    budget: Budget,
    /// The blocks so far, each with the outcome of its test.
    done: Vec<(Block, Option<bool>)>,
    /// Those of the block under way.
    steps: Vec<Instruction>,
    results: FxHashMap<Instruction, Traced>,
}

impl Recorder {
    /// By repeated squaring.
    fn power(&mut self, base: &Traced, exponent: &Rational) -> Step<Traced> {
        let mut power = constant(1.into());
        for bit in exponent.numerator_ref().bits().rev() {
            power = self.apply(Operation::Multiply, &power, &power)?;
            if bit {
                power = self.apply(Operation::Multiply, &power, base)?;
            }
        }
        if *exponent < 0 { self.apply(Operation::Divide, &constant(1.into()), &power) } else { Ok(power) }
    }
}

impl Arithmetic for Recorder {
    type Scalar = Traced;

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Traced> {
        Ok(constant(value.clone()))
    }

    fn apply(&mut self, operation: Operation, left: &Traced, right: &Traced) -> Step<Traced> {
        if let (Some(left), Some(right)) = (left.known(), right.known()) {
            return self.budget.operate(operation, left, right).map(constant);
        }
        let symbol = match operation {
            Operation::Power => return self.power(left, &right.value),
            Operation::Add | Operation::Subtract if right.is(0) => return Ok(left.clone()),
            Operation::Add if left.is(0) => return Ok(right.clone()),
            Operation::Multiply if left.is(0) || right.is(1) => return Ok(left.clone()),
            Operation::Multiply if left.is(1) || right.is(0) => return Ok(right.clone()),
            Operation::Add => "+",
            Operation::Subtract => "-",
            Operation::Multiply => "*",
            Operation::Divide => "/",
        };
        let step = (symbol, left.operand.clone(), right.operand.clone());
        if let Some(result) = self.results.get(&step) {
            return Ok(result.clone());
        }
        let value = Rc::new(self.budget.operate(operation, &left.value, &right.value)?);
        let result = Traced { value, operand: Operand::Step(self.results.len()) };
        self.steps.push(step.clone());
        self.results.insert(step, result.clone());
        Ok(result)
    }

    fn known(&mut self, scalar: &Traced) -> Step<Option<Rational>> {
        Ok(scalar.known().cloned())
    }
}

impl Decide for Recorder {
    fn holds(&mut self, left: &Traced, comparison: Comparison, right: &Traced, _: Site) -> Step<bool> {
        let outcome = comparison.holds(left.value.cmp(&right.value));
        if left.known().is_none() || right.known().is_none() {
            let test = Some((comparison.symbol(), left.operand.clone(), right.operand.clone()));
            let block = Block { steps: std::mem::take(&mut self.steps), test, ..Block::default() };
            self.done.push((block, Some(outcome)));
        }
        Ok(outcome)
    }
}
