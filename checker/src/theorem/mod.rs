//! A theorem for all sizes, checked on the source text. docs/formats/certificate-theorem.md has the format.
//!
//! The source is translated to a graph, and each node gets ranges, shapes and denominators by fixed rules. The
//! certificate supplies every choice: a variant for each test's degree, where rounds start, and the facts and cuts
//! that count predicates. The formulas that follow must be the claimed ones. No step depends on the sizes' values.

mod allowance;
mod counting;
mod degrees;
mod functions;
mod graph;
mod induction;
mod measures;
mod names;
mod rounds;
mod size;
mod sorts;

use crate::language::Program;
use crate::language::syntax::GlobalKind;
use crate::number::long_rational;
use crate::patterns::{CHAIN_THEOREM, SHEET_THEOREM, ZERO_THEOREM};
use crate::{Case, Checked, Conclusion, Meter, Version, wrong};
use allowance::Allowance;
use counting::Fact;
use degrees::Variant;
use functions::{CallCount, Change, Cutting, Formula, Question, TestCuts};
use graph::{Graph, Id, Op, reachable, translate};
use measures::Measures;
use names::Names;
use rounds::{Round, Splitting, WrittenRound, dimension};
use serde::Deserialize;
use size::Size;
use sorts::Sorts;
use std::collections::{BTreeMap, HashMap};

const MAX_WORK: f64 = 2e10;
const MAX_WORDS: f64 = 1e8;

/// One for each counted test.
type Questions = BTreeMap<Id, Question>;

#[derive(Deserialize)]
struct Certificate {
    claims: Claims,
    #[serde(default)]
    formula: Formula,
    #[serde(default)]
    changes: Vec<Change>,
    /// Whether sums of logarithms become products.
    #[serde(default)]
    products: bool,
    #[serde(default)]
    calls: BTreeMap<String, CallCount>,
    degrees: BTreeMap<String, Variant>,
    /// For the whole run as one round.
    facts: Option<Vec<Fact>>,
    rounds: Option<Vec<WrittenRound>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    source: String,
    /// The constants that are left open.
    sizes: Vec<String>,
    /// Those that are fixed.
    constants: BTreeMap<String, String>,
    parameters: String,
    predicate_degree: String,
    predicates: Option<String>,
    dimension: String,
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    require!(case.version >= Version::Two, "a theorem has no version 1");
    let certificate: Certificate = case.read()?;
    let meter = case.meter(MAX_WORK, MAX_WORDS);
    let program = case.program(&certificate.claims.source, &meter)?;
    let mut graph = graph_of(&program, &certificate.claims, &meter)?;
    let questions = functions::prepare(&mut graph, &certificate.changes, certificate.products, &meter)?;
    let (sorts, allowance) = (Sorts::of(&graph), Allowance::new(&meter));
    allowance.vouch_for(check_formulas(
        &certificate,
        &questions,
        &Measures::new(&graph, &sorts, &allowance),
    ))?;
    let is_as_written = certificate.changes.is_empty()
        && questions.values().all(|question| question.rewrites == 0 && question.below.is_empty());
    Ok(conclusion(&certificate, &program, is_as_written))
}

fn graph_of(program: &Program, claims: &Claims, meter: &Meter) -> Checked<Graph> {
    for name in claims.sizes.iter().chain(claims.constants.keys()) {
        let is_constant = matches!(program.globals[program.global(name)?.0].kind, GlobalKind::Constant(_));
        require!(is_constant, "`{name:.40}` is no constant");
    }
    require!(claims.sizes.iter().all(|size| !claims.constants.contains_key(size)), "a size is also fixed");
    let fixed =
        claims.constants.iter().map(|(name, value)| Ok((name.as_str(), long_rational(value, meter)?)));
    translate(program, &claims.sizes, &fixed.collect::<Checked<_>>()?, meter)
}

fn check_formulas(certificate: &Certificate, questions: &Questions, measures: &Measures) -> Checked<()> {
    let (claims, names) = (&certificate.claims, Names::of(measures.graph));
    let parameters = tested_parameters(questions, measures);
    let cutting = Cutting::new(measures, certificate.formula, &parameters)?;
    let tests = cuts_of_tests(certificate, questions, &cutting, &names, measures.graph)?;
    let splitting = Splitting { measures, names: &names, tests: &tests };
    let whole_run = certificate.facts.as_ref().map(|facts| splitting.whole_run(facts)).transpose()?;
    if let Some(claimed) = &claims.predicates {
        check_claim(
            "predicates",
            claimed,
            whole_run.as_ref().map_or(&Size::Unbounded, |run| &run.predicates),
        )?;
    }
    let rounds: Vec<Round> = match (&certificate.rounds, whole_run) {
        (Some(written), _) => splitting.rounds(written)?,
        (None, Some(whole_run)) => vec![whole_run],
        (None, None) => return wrong("it has neither facts nor rounds"),
    };
    let degree = measures.allowance.greatest(tests.values().map(|test| test.degree.clone()));
    check_claim("parameters", &claims.parameters, &parameters)?;
    check_claim("predicate_degree", &claims.predicate_degree, &degree)?;
    check_claim(
        "dimension",
        &claims.dimension,
        &dimension(certificate.formula, &parameters, &rounds, measures.allowance),
    )
}

/// The certificate's choice for each test that it names.
fn by_node<Choice: Copy>(choices: &BTreeMap<String, Choice>, names: &Names) -> Checked<HashMap<Id, Choice>> {
    choices.iter().map(|(name, choice)| Ok((names.node(name)?, *choice))).collect()
}

fn cuts_of_tests(
    certificate: &Certificate,
    questions: &Questions,
    cutting: &Cutting,
    names: &Names,
    graph: &Graph,
) -> Checked<BTreeMap<Id, TestCuts>> {
    let (variants, counts) = (by_node(&certificate.degrees, names)?, by_node(&certificate.calls, names)?);
    let counted = questions.iter().map(|(&test, question)| {
        let Some(&variant) = variants.get(&test) else {
            return wrong(format!("it gives no degree for a test on line {}", graph[test].line));
        };
        Ok((test, cutting.of(test, question, variant, counts.get(&test).copied())?))
    });
    counted.collect()
}

/// Rule: a parameter that flows into no test changes no outcome.
fn tested_parameters(tests: &Questions, measures: &Measures) -> Size {
    let graph = measures.graph;
    let sides = tests.keys().flat_map(|&test| graph[test].op.operands());
    let inflows = reachable(sides, |&id| graph[id].op.inflows());
    measures.allowance.sum(
        inflows
            .into_iter()
            .filter(|&id| matches!(graph[id].op, Op::Parameter { .. }))
            .map(|id| measures.cells(id)),
    )
}

/// Rule: a claim is the formula that the evidence gives, symbol for symbol.
fn check_claim(key: &str, claimed: &str, shown: &Size) -> Checked<()> {
    match shown.formula() {
        Some(formula) if formula == claimed => Ok(()),
        Some(formula) => {
            wrong(format!("`{key}` is claimed to be {claimed:.200}, but the evidence gives {formula:.200}"))
        }
        None => wrong(format!("the evidence does not bound `{key}`")),
    }
}

/// Unless the tests are rational `as_written`, the other formulas measure what they were rewritten to.
fn conclusion(certificate: &Certificate, program: &Program, as_written: bool) -> Conclusion {
    let (claims, mut conclusion) = (&certificate.claims, Conclusion::default());
    let mut under = vec![conclusion.suppose(
        "Instances and parameters have the shapes and values that the source declares, and the runs that are counted end without an error.",
    )];
    under.extend(
        program
            .assumptions()
            .into_iter()
            .map(|condition| conclusion.suppose(format!("The runs obey `assume {condition}`."))),
    );
    under.extend(
        claims
            .constants
            .iter()
            .map(|(name, value)| conclusion.suppose(format!("The constant {name} is {value}."))),
    );
    let scope = match &claims.sizes[..] {
        [] => "At its one size".to_string(),
        sizes => format!("For all natural values of {}", sizes.join(", ")),
    };
    let Claims { parameters, predicate_degree, dimension, .. } = claims;
    conclusion.prove(format!("{scope}, the pseudo-dimension of the source is at most {dimension}."), &under);
    if as_written {
        conclusion.prove(format!("{scope}, its tests depend on at most {parameters} parameters."), &under);
        conclusion.prove(format!("{scope}, its predicates have degree at most {predicate_degree}."), &under);
        if let Some(predicates) = &claims.predicates {
            conclusion.prove(format!("{scope}, one instance meets at most {predicates} predicates."), &under);
        }
    } else {
        conclusion.trust("The rewrites and the counts of calls of docs/internals/all-sizes-functions.md.");
    }
    match certificate.formula {
        Formula::Polynomials => {}
        Formula::Sheets => conclusion.trust(SHEET_THEOREM),
        Formula::Zeros => {
            [ZERO_THEOREM, SHEET_THEOREM].into_iter().for_each(|theorem| conclusion.trust(theorem))
        }
        Formula::Chain => conclusion.trust(CHAIN_THEOREM),
    }
    conclusion.trust("Warren's theorem (1968): m ≥ n polynomials of degree d in n variables have at most (4edm/n)^n patterns of non-zero signs.");
    conclusion.trust("The rules of docs/internals/all-sizes.md. Their proofs are this project's own, and have had no outside referee.");
    conclusion.leave_out_claim_lines(program.claims.len());
    conclusion
}
