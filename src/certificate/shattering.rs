//! The certificate of a shattered set.

use super::Certificate;
use crate::gj::interp::{self, SizedProgram};
use crate::gj::shatter::{Block, DecisionTree, Instruction, Operand, ShatteredSet};
use crate::io::json::{exact, inline};
use crate::numeric::Rational;
use gjcheck_checker::program_digest;
use serde_json::{Value, json};

/// The answers stand when each threshold is moved `shift` against them, which is more than `eps`.
pub struct Margin {
    pub eps: Rational,
    pub shift: Rational,
}

pub fn shattering(
    program: &SizedProgram,
    set: &ShatteredSet,
    tree: &DecisionTree,
    margin: Option<Margin>,
) -> Certificate<Value, Value> {
    let lists = |lists: &[Vec<Rational>]| {
        lists.iter().map(|list| list.iter().map(exact).collect::<Value>()).collect::<Value>()
    };
    let spelt = |(name, value): &(String, interp::Value<Rational>)| (name.clone(), inline(&value.map(exact)));
    let (source, constants) = (&program.program.source.text, program.constants.iter().map(spelt).collect());
    let digest = program_digest(source, &constants, &[]);
    let claims = json!({
        "shattered": set.instances.len(),
        "eps": margin.as_ref().map(|margin| exact(&margin.eps)),
        "source": source,
        "constants": constants,
    });
    let evidence = json!({
        "program_digest": digest,
        "shift": margin.map(|margin| exact(&margin.shift)),
        "instances": lists(&set.instances),
        "points": lists(&set.points),
        "tree": tree.blocks.iter().map(block).collect::<Value>(),
    });
    Certificate::new(super::Kind::Shattering, claims, evidence).calling(&program.program)
}

fn block(block: &Block) -> Value {
    let steps: Value = block.steps.iter().map(instruction).collect();
    match &block.test {
        Some(test) => json!({ "steps": steps, "test": instruction(test), "next": block.next }),
        None => json!({ "steps": steps, "answer": block.answer }),
    }
}

fn instruction((symbol, left, right): &Instruction) -> Value {
    let spelt = |operand: &Operand| match operand {
        Operand::Constant(number) => number.to_string(),
        Operand::Parameter(place) => format!("p{place}"),
        Operand::Input(place) => format!("x{place}"),
        Operand::Step(place) => format!("s{place}"),
    };
    json!([symbol, spelt(left), spelt(right)])
}
