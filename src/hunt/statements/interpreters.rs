//! Holds the checker's parser and interpreter against gjcheck's. The two share no code.

use super::analyser::grid;
use crate::certificate::to_checker;
use crate::gj::interp::{Limits, SizedProgram, Value};
use crate::gj::lang::library::{FUNCTIONS, PROGRAMS};
use crate::gj::lang::{Role, Source};
use crate::hunt::case::{Case, Stop, Verdict, require};
use crate::hunt::draw::Draw;
use crate::hunt::generate::{Answer, program};
use crate::io::json::{exact, inline};
use crate::numeric::Rational;
use crate::numeric::logarithm::Enclosure;
use crate::refusal::Result;
use gjcheck_checker::interpreter::{self, Scalar};
use gjcheck_checker::language::{self, syntax};
use gjcheck_checker::{Failure, Meter};
use std::cmp::Ordering;
use std::collections::BTreeMap;

const MOST_STEPS: u64 = 2_000_000;

/// Values of every type and of awkward shapes.
const DECLARATIONS: &str = "const c = 2\nparam x, v[3]\ninput y, M[3, 3], K[2, 2] symmetric, R[1, 3], W[2, 3]\n\
     input T[2, 1, 2], k in {0, 1, c}, E[2] in {0, 1}\n";

const LEAVES: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "c",
    "1.5e1",
    ".25",
    "9223372036854775807",
    "x",
    "y",
    "k",
    "E",
    "v",
    "M",
    "K",
    "R",
    "W",
    "[1]",
    "[2, 0]",
    "[]",
    "true",
];

/// Each `$` stands for an expression of any type.
const FORMS: [&str; 78] = [
    "$ + $",
    "$ - $",
    "$ * $",
    "$ / $",
    "$ @ $",
    "$ // $",
    "$ % $",
    "$ ^ $",
    "sqrt($)",
    "root($, $)",
    "exp($)",
    "log($)",
    "eigenvalue($, $)",
    "$ .* $",
    "$ ./ $",
    "$ .^ c",
    "T[$]",
    "T[$, $, $]",
    "relu($)",
    "ceil($, -2, 3)",
    "-$",
    "+$",
    "($)",
    "$ < $",
    "$ <= $",
    "$ == $",
    "$ != $",
    "$ >= $",
    "$ > $",
    "not $",
    "$ and $",
    "$ or $",
    "[$, $]",
    "[$]",
    "$[$]",
    "$[$, $]",
    "$[..]",
    "$[$..]",
    "$[..$, $]",
    "M[$, $..$]",
    "v[$]",
    "R[$]",
    "rows($)",
    "cols($)",
    "zeros($)",
    "ones($, $)",
    "identity($)",
    "transpose($)",
    "trace($)",
    "stack($, $)",
    "sum($)",
    "sumsq($)",
    "dot($, $)",
    "det($)",
    "inverse($)",
    "binom($, $)",
    "binom_sum($, $)",
    "xor($, $)",
    "log2($)",
    "abs($)",
    "min($)",
    "min($, $)",
    "max($)",
    "max($, $)",
    "argmin($)",
    "argmax($)",
    "argsort($)",
    "sort($)",
    "floor($, -2, 3)",
    "pinv($)",
    "best_vertex(v[..2], transpose(W), $)",
    "characteristic($)",
    "project_rows($)",
    "project_rows_decell($)",
    "loss_reaches(M, $, 1, y)",
    "proxy_loss_reaches(M, W, 1, 2, $, x > 0)",
    "csanky_inverse($)",
    "row_basis($)",
];

const STATEMENTS: [&str; 12] = [
    "return $",
    "return $",
    "let a = M; a[$, $] = $; return a",
    "let a = R; let b = a; a[$] -= $\nreturn stack(a, b)",
    "let a = $; a *= $; return a",
    "let a = v\nfor e in $ { a[0] += e }\nreturn a",
    "let a = 0\nfor i in $..$ { if i == 1 { continue }\n if i > 3 { break } a = 2 * a + i }\nreturn a",
    "let a = []\nfor s in subsets($, $) { a = stack(a, s) }\nreturn a",
    "if $ { return 1 }\nelse if $ { let x = 2 } else { return 3 }\nreturn x",
    "assume $\nreturn 0",
    "fn abs(x) { return $ }\nfn subsets(a, b) { return [a, b] }\nfor e in subsets($, 1) { return abs(e) + min(v) }",
    "const d = $\nreturn d",
];

fn filled(form: &str, depth: usize, draw: &mut Draw) -> String {
    let mut pieces = form.split('$');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        let inner = if depth == 0 || draw.one_in(2) { draw.pick(&LEAVES) } else { draw.pick(&FORMS) };
        text + &filled(inner, depth.saturating_sub(1), draw) + piece
    })
}

/// Drops a character, or repeats one. Most such texts are no programs.
fn mistyped(text: &str, draw: &mut Draw) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let place = (draw.below(200) * 200 + draw.below(200)) % characters.len();
    if draw.one_in(2) {
        characters.remove(place);
    } else {
        characters.insert(place, characters[place]);
    }
    characters.into_iter().collect()
}

fn text(draw: &mut Draw) -> String {
    let text = match draw.weighted(&[30, 3, 3, 1]) {
        0 => DECLARATIONS.to_string() + &filled(draw.pick(&STATEMENTS), 2, draw),
        1 => program(draw, Answer::Boolean),
        2 => program(draw, Answer::Loss),
        _ => PROGRAMS[draw.below(PROGRAMS.len())].text.replace("n = 8", "n = 4").replace("q = 8", "q = 1"),
    };
    if draw.one_in(8) { mistyped(&text, draw) } else { text }
}

/// The result, or `None` for an error. A limit is passed on.
fn outcome<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(refusal) if refusal.is_input() => Ok(None),
        other => other.map(Some),
    }
}

pub fn agree(case: &mut Case) -> Verdict {
    let text = text(&mut case.draw);
    case.show("program", || text.as_str().into());
    let limits = Limits { steps: MOST_STEPS, bits: 10_000, ..Limits::default() };
    let Some(program) = outcome(SizedProgram::new(Source::new("program", &text), &[], limits))? else {
        let is_refused = by_the_checker(&text, &meter(256), |_| Ok(())).is_err();
        require!(is_refused, "only the checker reads the program");
        return Ok(());
    };
    for point in grid(&program, case.draw.below(256) as u64, 3, 1).concat() {
        case.show("point", || point.iter().map(exact).collect());
        let (ours, meter) =
            (outcome(program.run_real(&point).map_err(|fault| program.error(&fault)))?, meter(256));
        match (ours, run_by_the_checker(&program, &point, &meter)) {
            (None, Err(_)) => {}
            (Some(_), Err(failure)) => {
                require!(is_beyond_the_checker(&failure), "only the checker finds {failure:?}")
            }
            (None, Ok(theirs)) => {
                return Err(Stop::Violated(format!("only the checker gives a result, {theirs}")));
            }
            (Some(ours), Ok(theirs)) => {
                require!(
                    are_alike(&ours, &theirs, &meter),
                    "gjcheck gives {ours:?}, and the checker {theirs}"
                );
            }
        }
    }
    Ok(())
}

/// It proves fewer ties than gjcheck, and its numbers have a range of their own.
pub fn is_beyond_the_checker(failure: &Failure) -> bool {
    match failure {
        Failure::Wrong(step) => step.contains("does not tell two numbers apart"),
        other => matches!(other, Failure::Unreadable(cause) if cause.contains("the exponent of a number")),
    }
}

/// Rational results are spelt the same. Of others, the checker can prove no entry to be outside our enclosure.
pub fn are_alike(ours: &Value<Enclosure>, theirs: &interpreter::Value, meter: &Meter) -> bool {
    let spelt = theirs.to_string();
    if !spelt.contains("..") && ours.entries().iter().all(|entry| entry.low == entry.high) {
        return inline(&ours.map(|entry| exact(&entry.low))) == spelt;
    }
    let meets = |(ours, theirs): (&Enclosure, &Scalar)| {
        let [to_low, to_high] =
            [&ours.low, &ours.high].map(|end| theirs.order(&Scalar::known(to_checker(end)), meter));
        !to_low.is_ok_and(Ordering::is_lt) && !to_high.is_ok_and(Ordering::is_gt)
    };
    ours.shape().ok() == theirs.shape().ok().map(|shape| (shape.rows, shape.cols))
        && ours.entries().iter().zip(theirs.entries()).all(meets)
}

pub fn meter(precision: u32) -> Meter {
    Meter::new(1e3 * MOST_STEPS as f64, 1e8).with_precision(Some(precision)).unwrap_or_default()
}

pub fn run_by_the_checker(
    program: &SizedProgram,
    point: &[Rational],
    meter: &Meter,
) -> std::result::Result<interpreter::Value, Failure> {
    by_the_checker(&program.program.source.text, meter, |sized| {
        let parameters =
            sized.bind(syntax::Role::Parameter, &numbers(program, point, Role::Parameter), meter)?;
        let inputs = sized.bind(syntax::Role::Input, &numbers(program, point, Role::Input), meter)?;
        sized.run(&parameters, &inputs, meter)
    })
}

fn by_the_checker<T>(
    text: &str,
    meter: &Meter,
    work: impl FnOnce(&interpreter::SizedProgram) -> std::result::Result<T, Failure>,
) -> std::result::Result<T, Failure> {
    let library = FUNCTIONS.iter().map(|file| (file.name, file.text)).collect();
    let program = language::Program::read(text, &library, meter)?;
    work(&interpreter::SizedProgram::new(&program, &BTreeMap::new(), meter)?)
}

fn numbers(program: &SizedProgram, point: &[Rational], role: Role) -> Vec<Scalar> {
    let declared = program.declarations.iter().filter(|declaration| declaration.role == role);
    let numbers = declared.flat_map(|declaration| &point[declaration.variables()]);
    numbers.map(|number| Scalar::known(to_checker(number))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;

    /// Most drawn programs end in an error, so this also counts those that do not.
    #[test]
    fn the_interpreters_agree_on_results_and_on_errors() {
        let mut results = 0;
        for seed in 0..3000 {
            let text = text(&mut Draw::fresh(seeded(seed, 0)));
            let verdict = agree(&mut Case::new(Draw::fresh(seeded(seed, 0))));
            if let Err(Stop::Violated(reason)) = verdict {
                panic!("{reason}\n{text}");
            }
            let program = super::super::analyser::compiled(&text);
            results += usize::from(program.is_ok_and(|p| p.run_real(&grid(&p, 0, 1, 1)[0][0]).is_ok()));
        }
        assert!(results > 500, "{results}");
    }

    #[test]
    fn the_checker_knows_every_file_of_the_library() {
        let library: language::Library = FUNCTIONS.iter().map(|file| (file.name, file.text)).collect();
        assert_eq!(library.unreleased().collect::<Vec<_>>(), [""; 0]);
    }
}
