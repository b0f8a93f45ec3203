//! Tunes a program's parameters on instances, and says what the result is worth on others.

mod options;
mod result;
mod setup;
mod uniform;

pub use options::{Options, Start, USUAL_MAX_PIECES};
pub use result::{Counts, Tuning, Uniform};

use crate::gj::bounds::{Accuracy, HeldOut, HeldOutMethod};
use crate::gj::interp::{Cause, STACK_BYTES, SizedProgram};
use crate::gj::lang::Role;
use crate::gj::tuning::{self, Runs, Sample, Task, Tuned};
use crate::hooks::Hooks;
use crate::io::{check_distinct, json, write_whole};
use crate::numeric::{Rational, to_float};
use crate::refusal::{Kind, Message, Refusal, Remark, Result, message, setting};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use result::{Baselines, Failure, Results};
use serde_json::{Map, Value};
use setup::{Instances, Setup};

pub fn tune(options: &Options, hooks: &Hooks) -> Result<Tuning> {
    options.accuracy.validate()?;
    options.protected().try_for_each(|input| check_distinct(input, &[options.out.as_deref()]))?;
    let program = options.program.load(hooks)?;
    let setup = Setup::new(options, &program, hooks)?;
    // The workers run programs too, so they need the main thread's room for nesting.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|cause| Refusal::limit(format!("cannot start threads: {cause}")))?;
    let mirror = options.maximize.then(|| &options.accuracy.low + &options.accuracy.high);
    let tuning = pool.install(|| Job { options, program: &program, setup: &setup, mirror }.run())?;
    warn(&tuning, hooks);
    if let Some(path) = &options.out {
        write_whole(path, |file| writeln!(file, "{}", Value::Object(tuning.best.clone())))?;
    }
    Ok(tuning)
}

struct Job<'a> {
    options: &'a Options,
    program: &'a SizedProgram,
    setup: &'a Setup,
    mirror: Option<Rational>,
}

/// The runs at some parameters.
struct Trial {
    training: Runs,
    held_out: Runs,
}

impl Trial {
    fn count(&self, count: impl Fn(&Runs) -> usize) -> Counts {
        Counts { training: count(&self.training), held_out: count(&self.held_out) }
    }
}

impl Job<'_> {
    fn run(&self) -> Result<Tuning> {
        let (Setup { training, held_out, .. }, strategy) = (self.setup, self.options.strategy()?);
        let mut sample = Sample::new(self.task(training));
        let start = tuning::start(&mut sample, &self.setup.start)?;
        self.screen(&mut sample, training, &start)?;
        self.screen(&mut Sample::new(self.task(held_out)), held_out, &start)?;
        let at_start = self.trial(&start)?;
        if !self.setup.start.contains(&None) {
            self.require_assumptions(
                &at_start.training,
                message![setting("start"), " does not obey the assumptions"],
            )?;
        }
        let tuned = tuning::tune(&sample, &start, &strategy)?;
        let at_best = self.trial(&tuned.best)?;
        self.require_assumptions(
            &at_best.training,
            "no parameters were found that obey the assumptions".into(),
        )?;
        if let Some((instance, fault)) = at_best.training.failures().next()
            && at_best.training.failures().count() == training.points.len()
        {
            let refusal = Refusal::new(Kind::Input, training.remark(instance, self.program, fault));
            return Err(refusal.during("no run finishes"));
        }
        self.judged(tuned, &at_best, &start, &at_start)
    }

    fn task<'a>(&'a self, instances: &'a Instances) -> Task<'a> {
        let (program, space, mirror) = (self.program, &self.setup.space, self.mirror.as_ref());
        Task { program, space, instances: &instances.points, mirror }
    }

    fn trial(&self, parameters: &[Rational]) -> Result<Trial> {
        let runs = |instances| self.task(instances).runs(parameters);
        Ok(Trial { training: runs(&self.setup.training)?, held_out: runs(&self.setup.held_out)? })
    }

    /// Refuses an instance whose inputs alone break an assumption.
    fn screen(&self, sample: &mut Sample, instances: &Instances, start: &[Rational]) -> Result<()> {
        match sample.first_bad_instance(start) {
            Some((instance, fault)) => {
                Err(Refusal::new(Kind::Input, instances.remark(instance, self.program, &fault)))
            }
            None => Ok(()),
        }
    }

    fn require_assumptions(&self, runs: &Runs, circumstance: Message) -> Result<()> {
        let Some((instance, fault)) =
            runs.failures().find(|(_, fault)| fault.cause == Cause::BrokenAssumption)
        else {
            return Ok(());
        };
        Err(Refusal::new(Kind::Input, self.setup.training.remark(instance, self.program, fault))
            .during(circumstance))
    }

    fn judged(&self, tuned: Tuned, at_best: &Trial, start: &[Rational], at_start: &Trial) -> Result<Tuning> {
        let Accuracy { low, high, .. } = &self.options.accuracy;
        let (held_out_method, upper, gain) = self.certified(at_best, at_start);
        let (train_loss, test_loss) = (at_best.training.mean(high), at_best.held_out.mean(high));
        let results = self.mirror.as_ref().map(|mirror| Results {
            expected_result_lower: Rational::try_from(upper)
                .map_or(f64::MIN, |upper| f64::rounding_from(mirror - upper, RoundingMode::Floor).0),
            train_result: to_float(mirror) - train_loss,
            test_result: to_float(mirror) - test_loss,
        });
        let failed = at_best.count(|runs| runs.failures().count());
        let name = |variable: usize| Some(self.program.declaration_of(variable)?.entry_name(variable));
        Ok(Tuning {
            expected_loss_upper: upper,
            expected_gain_lower: gain,
            method: tuned.method,
            best: self.named(&tuned.best),
            train_loss,
            test_loss,
            start: self.named(start),
            start_train_loss: at_start.training.mean(high),
            start_test_loss: at_start.held_out.mean(high),
            baselines: Baselines { start: at_start.held_out.mean(high) },
            results,
            instances: at_best.count(|runs| runs.0.len()),
            clipped: at_best.count(|runs| {
                runs.0.iter().flatten().filter(|loss| loss.high < *low || loss.low > *high).count()
            }),
            failed,
            failures: self.failures(at_best),
            held_out_method,
            is_test_reused: self.setup.is_test_reused,
            uniform: uniform::bound(self.options, at_best.training.0.len(), failed, &self.program.hooks)?,
            course: tuned.course,
            assumptions: self.program.program.assumptions.clone(),
            only_variable: match &self.setup.space[..] {
                [only] => name(only.variable).zip(tuned.best.first().cloned()),
                _ => None,
            },
            options: self.options.clone(),
        })
    }

    /// The method, the bound on the loss, and any gain. The training losses choose the method, so that the
    /// instances held out choose nothing.
    fn certified(&self, at_best: &Trial, at_start: &Trial) -> (HeldOutMethod, f64, Option<f64>) {
        let Accuracy { delta, low, high, .. } = self.options.accuracy.clone();
        let is_all_or_nothing =
            at_best.training.0.iter().flatten().all(|loss| loss.high <= low || loss.low >= high);
        let method = if is_all_or_nothing { HeldOutMethod::RelativeEntropy } else { HeldOutMethod::Betting };
        let (losses, rivals) = if self.setup.is_test_reused {
            Default::default()
        } else {
            (at_best.held_out.upper_losses(&high), at_start.held_out.lower_losses(&low, &high))
        };
        let bounds = HeldOut { delta, low, high }.shared_by(2);
        let gain = bounds.gain_lower(losses.iter().zip(&rivals));
        (method, bounds.loss_upper(method, &losses), Some(gain).filter(|gain| *gain > 0.0))
    }

    fn failures(&self, trial: &Trial) -> Vec<Failure> {
        let sets =
            [(false, &trial.training, &self.setup.training), (true, &trial.held_out, &self.setup.held_out)];
        let mut failures = Vec::new();
        for (is_held_out, runs, instances) in sets {
            let remarks =
                runs.failures().map(|(instance, fault)| instances.remark(instance, self.program, fault));
            failures.extend(remarks.map(|remark| Failure { is_held_out, remark }));
        }
        failures
    }

    /// The `--values` object of all parameters, also those that are held fixed.
    fn named(&self, parameters: &[Rational]) -> Map<String, Value> {
        let point = self.task(&self.setup.training).point(&self.setup.training.points[0], parameters);
        let declared = self.program.declarations.iter().filter(|declared| declared.role != Role::Input);
        declared.map(|declared| (declared.name.clone(), json::declared(declared, &point))).collect()
    }
}

fn warn(tuning: &Tuning, hooks: &Hooks) {
    if tuning.is_test_reused {
        let reason =
            message![setting("test"), " repeats the training instances, so it bounds no expected loss"];
        hooks.warn(Remark::new(reason));
    }
    if let Some(Failure { remark, .. }) = tuning.failures.first() {
        let count = format!(
            "{} of the runs at the best parameters failed. This is the first: ",
            tuning.failures.len()
        );
        hooks.warn(Remark { reason: message![count, remark.reason.clone()], ..remark.clone() });
    }
    let Counts { held_out: clipped, .. } = tuning.clipped;
    if clipped > 0 {
        let count = format!("{clipped} of the {} losses held out lie outside ", tuning.instances.held_out);
        hooks.warn(Remark::new(message![
            count,
            setting("range"),
            ", and the bounds are for them clipped to it"
        ]));
    }
}
