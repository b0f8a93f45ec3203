//! A margin is a distance between a loss and a threshold. For a program that returns true or false, this
//! finds from its text that it has a loss, and that its last input is the threshold.

use crate::language::syntax::{
    Comparison, Expr, ExprKind, GlobalKind, Role, Statement, StatementKind, Text, Variable,
};
use crate::language::{Callee, Program};
use crate::{Checked, Conclusion, wrong};
use std::collections::BTreeSet;

/// A function of the released library that tests a loss against one of its arguments.
struct LossTest {
    name: &'static str,
    threshold: usize,
    meaning: &'static str,
}

static LOSS_TESTS: [LossTest; 2] = [
    LossTest {
        name: "loss_reaches",
        threshold: 3,
        meaning: "That the library's loss_reaches(A, S, k, r) decides whether SCW's true loss is at least r.",
    },
    LossTest {
        name: "proxy_loss_reaches",
        threshold: 4,
        meaning: "That the library's proxy_loss_reaches decides whether the proxy loss is at least r. The margin \
                  is the proxy's.",
    },
];

/// Rule: the last input r is a scalar with no domain. Each `return` at the top level compares some value
/// with r, as `loss >= r` does, or hands r to a [`LossTest`]. Nothing else reads r.
///
/// So neither the path nor that value depends on r, and the value is the loss.
pub fn check(program: &Program, conclusion: &mut Conclusion) -> Checked<()> {
    let threshold = last_input(program)?;
    let (mut results, mut trusted) = (Vec::new(), BTreeSet::new());
    collect_results(&program.main.body, &mut results);
    for result in &results {
        if !is_comparison_with(threshold, result) {
            let Some(test) = loss_test_of(threshold, result, program) else {
                return wrong(format!(
                    "{}: a margin needs a loss, and this does not test one against the last input, `{threshold:.40}`",
                    result.place
                ));
            };
            trusted.insert(test.meaning);
        }
    }
    let reads = program.main.uses.globals.iter().filter(|(name, _)| name == threshold).count();
    require!(
        reads == results.len(),
        "the loss depends on its threshold, `{threshold:.40}`, so it has no margin"
    );
    trusted.into_iter().for_each(|meaning| conclusion.trust(meaning));
    Ok(())
}

fn last_input(program: &Program) -> Checked<&str> {
    let mut inputs = program.globals.iter().filter_map(|global| match &global.kind {
        GlobalKind::Variable(variable @ Variable { role: Role::Input, .. }) => Some((&global.name, variable)),
        _ => None,
    });
    match inputs.next_back() {
        Some((name, variable)) if variable.sizes.is_empty() && variable.domain.is_empty() => Ok(name),
        _ => wrong("a margin needs a threshold, and the last input is no free scalar"),
    }
}

fn collect_results<'p>(block: &'p [Statement], results: &mut Vec<&'p Expr>) {
    for statement in block {
        match &statement.kind {
            StatementKind::Return(result) => results.push(result),
            StatementKind::For { body, .. } => collect_results(body, results),
            StatementKind::If { arms, otherwise } => {
                arms.iter().for_each(|arm| collect_results(&arm.body, results));
                collect_results(otherwise, results);
            }
            _ => {}
        }
    }
}

fn is_global(name: &str, expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Global(found) if found == name)
}

/// `loss >= r`, `loss > r`, `r <= loss` or `r < loss`.
fn is_comparison_with(threshold: &str, result: &Expr) -> bool {
    match &result.kind {
        ExprKind::Compare(_, Comparison::AtLeast | Comparison::Greater, right) => is_global(threshold, right),
        ExprKind::Compare(left, Comparison::AtMost | Comparison::Less, _) => is_global(threshold, left),
        _ => false,
    }
}

/// A function of the source's own does not count, whatever its name.
fn loss_test_of(threshold: &str, result: &Expr, program: &Program) -> Option<&'static LossTest> {
    let ExprKind::Call(site, arguments) = &result.kind else { return None };
    let Ok(Callee::Function(id)) = program.callee(site) else { return None };
    let function = program.function(id);
    let test =
        LOSS_TESTS.iter().find(|test| function.place.text != Text::Source && function.name == test.name)?;
    is_global(threshold, arguments.get(test.threshold)?).then_some(test)
}
