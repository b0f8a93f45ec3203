use super::*;
use crate::gj::lang::Source;
use crate::numeric::{Matrix, Rational, seeded, to_float};
use crate::refusal::Result;
use rand::RngExt;
use std::rc::Rc;

pub(super) fn compiled(text: &str) -> Result<SizedProgram> {
    SizedProgram::new(Source::new("test.gj", text), &[], Limits::default())
}

/// Every variable is 2.
pub(super) fn exact(text: &str) -> Result<Value<Rational>> {
    let program = compiled(text)?;
    program.run_exact(&vec![2.into(); program.variables()]).map_err(|fault| program.error(&fault))
}

pub(super) fn spelt(value: &Value<Rational>) -> String {
    let row = |entries: &[Rational]| entries.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    match value {
        Value::Boolean(truth) => truth.to_string(),
        Value::Matrix(matrix) => {
            format!("[{}]", (0..matrix.rows()).map(|i| row(matrix.row(i))).collect::<Vec<_>>().join("; "))
        }
        _ => row(value.entries()),
    }
}

#[test]
fn expressions_have_their_documented_values() {
    for (expression, expected) in [
        ("1 + 2 * 3 - 4 / 8", "13/2"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-2", "1/4"),
        ("0^0", "1"),
        ("0.1 + 0.2 == 0.3", "true"),
        ("1e-3", "1/1000"),
        ("[-7 // 2, -7 % 2, 7 % -2]", "[-4; 1; -1]"),
        ("[xor(5, 3), log2(8), log2(9), binom(5, 2), binom(2, 5)]", "[6; 3; 3; 10; 0]"),
        (
            "[binom_sum(5, -1), binom_sum(5, 1), binom_sum(5, 3), binom_sum(5, 9), binom_sum(0, 0)]",
            "[0; 6; 26; 32; 1]",
        ),
        ("binom_sum(10^30, 2) == 1 + 10^30 + binom(10^30, 2)", "true"),
        ("not 1 < 2 or 2 < 3 and 3 < 4", "true"),
        ("false and 1 / 0 > 0", "false"),
        ("true or 1 / 0 > 0", "true"),
        ("[[1, 2], [3, 4]] @ [1, 1]", "[3; 7]"),
        ("[[1, 2], [3, 4]][1, ..]", "[3 4]"),
        ("[[1, 2], [3, 4]][.., 1]", "[2; 4]"),
        ("[[1, 2], [3, 4]][[1, 0], 0..1]", "[3; 1]"),
        ("[5, 6, 7][1..]", "[6; 7]"),
        ("stack(zeros(0, 5), identity(2), ones(1, 2))", "[1 0; 0 1; 1 1]"),
        ("[trace(identity(3)), sum([1, 2]), sumsq([1, 2]), dot([1, 2], [3, 4])]", "[3; 3; 5; 11]"),
        ("[abs(-2), min(3, 1), max(3, 1), min([4, 2, 3]), max([4, 5, 3])]", "[2; 1; 3; 2; 5]"),
        ("[argmin([2, 1, 1]), argmax([2, 2, 1])]", "[1; 0]"),
        ("[floor(-0.5, -3, 3), floor(2, -3, 3), floor(9, -3, 3), floor(-9, -3, 3)]", "[-1; 2; 3; -3]"),
        ("argsort([3, 1, 3, 0])", "[3; 1; 0; 2]"),
        ("sort([3, 1, 2])", "[1; 2; 3]"),
        ("det([[1, 2], [3, 4]])", "-2"),
        ("inverse([[0, 1], [2, 0]])", "[0 1/2; 1 0]"),
        ("pinv([[1, 1], [1, 1]])", "[1/4 1/4; 1/4 1/4]"),
        ("best_vertex([-1, -2], [[1, 1], [-1, 0], [0, -1]], [3, 0, 0])", "[0; 3]"),
        ("rows(best_vertex([1], [[1], [-1]], [0, -1]))", "0"),
    ] {
        assert_eq!(spelt(&exact(&format!("return {expression}")).unwrap()), expected, "{expression}");
    }
}

#[test]
fn statements_do_what_they_say() {
    for (text, expected) in [
        ("let a = [1, 2]; let b = a; b[0] = 9; return stack(a, b)", "[1; 2; 9; 2]"),
        ("fn f(v) { v[0] = 9; return v }\nlet a = [1]; return stack(f(a), a)", "[9; 1]"),
        ("let x = 8; x += 1; x -= 3; x *= 2; x /= 4; return x", "3"),
        ("let s = 0; for i in 0..9 { if i == 1 { continue }; if i == 4 { break }; s += i }; return s", "5"),
        ("let s = 0; for i in 3..3 { s = 1 }; return s", "0"),
        ("let s = 0; for x in [4, 5] { s = 10 * s + x }; return s", "45"),
        (
            "let M = zeros(0); for s in subsets(3, 2) { M = stack(M, transpose(s)) }; return M",
            "[0 1; 0 2; 1 2]",
        ),
        ("let x = 1; if true { let x = 2; x = 3 }; return x", "1"),
        ("if 1 > 2 { return 1 } else if 2 > 3 { return 2 } else { return 3 }", "3"),
        ("fn smaller(a, b) { return 7 }\nreturn [smaller(1, 2), min(1, 2)]", "[7; 1]"),
        ("param x; let j = 0; if x > 1 { j = 1 }; return [5, 6][j]", "6"),
        ("let M = zeros(2, 2); M[0, ..] = [1, 2]; return M", "[1 2; 0 0]"),
    ] {
        assert_eq!(spelt(&exact(text).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    for (second_line, naming) in [
        ("return sin(x) > 1", "infinite"),
        ("return ln(x) > 1", "`log(x)`"),
        ("while x > 0 { }", "bound that is known"),
        ("fn f(a) { return f(a) }; return f(x)", "recursive"),
        ("return 1 < x < 3", "chained"),
        ("return y", "`y`"),
        ("x = 1; return x", "`x`"),
        ("return [1, 2][x]", "index"),
        ("return [1, 2][2]", "out of range"),
        ("return [1, 2] + [1, 2, 3]", "shapes must be equal"),
        ("return [1, 2] * [1, 2]", "`@`"),
        ("return 1 / (x - 2)", "division by zero"),
        ("return inverse([[1, 2], [x, 4]])", "division by zero"),
        ("assume x < 0; return true", "assumption"),
        ("let y = x", "without a `return`"),
    ] {
        let refusal = exact(&format!("param x\n{second_line}")).err().filter(|refusal| refusal.is_input());
        let message =
            refusal.unwrap_or_else(|| panic!("{second_line} is not refused as bad input")).to_string();
        assert!(message.starts_with("test.gj:2:") && message.contains(naming), "{message}");
    }
}

#[test]
fn a_limit_names_its_flag() {
    let nested = format!("return {}1{}", "(".repeat(500), ")".repeat(500));
    for (text, flag) in [
        ("let s = 0; for i in 0..10^12 { s += 1 }; return s", "max_steps"),
        ("return zeros(10^5, 10^5)", "max_entries"),
        ("return 3^(10^9)", "max_bits"),
        (&nested, "max_depth"),
    ] {
        let refusal = with_deep_stack(|| exact(text)).err().filter(|refusal| refusal.is_limit());
        let message = refusal.unwrap_or_else(|| panic!("{text} meets no limit")).to_string();
        assert!(message.contains(flag), "{message}");
    }
}

/// The result or the refusal, and the steps that were spent on it.
fn spent(program: &SizedProgram) -> (Step<Value<Tagged<Rc<Rational>>>>, u64) {
    let two = |_: &mut Exact, _| Ok(Tagged { number: Rc::new(2.into()), known: false });
    let mut evaluator = program.evaluator(Exact(program.budget()), two).unwrap();
    (run(&program.program, &program.program.main, &mut evaluator), evaluator.arithmetic.0.spent())
}

#[test]
fn work_that_is_sure_to_pass_the_limit_is_never_begun() {
    let doubling =
        |i: usize| format!("fn f{i}(x, n) {{ return f{0}(x, 2 * n) + f{0}(x, 2 * n + 1) }}\n", i - 1);
    let calls = (1..40).map(doubling).collect::<String>() + "fn f0(x, n) { return x }\n";
    for body in [
        "for i in 0..10^4 { for j in 0..10^3 { for k in 0..10^3 { s += x } } }",
        "for i in 0..10^6 { for j in 0..i { if x > j { s += 1 } } }",
        "if x > 0 { for a in v { for b in v { for c in subsets(rows(v), 2) { s += a } } } }",
        "s = grid(5) + grid(10^6)",
        "s = f39(x, 1)",
    ] {
        let grid = "fn grid(n) { let t = 0; for i in 0..n { for j in 0..n { t += 1 } }; return t }";
        let program =
            compiled(&format!("input x, v[1000]\n{calls}{grid}\nlet s = 0\n{body}\nreturn s")).unwrap();
        let (result, steps) = spent(&program);
        assert!(matches!(result.unwrap_err().cause, Cause::Limit(_)) && steps < 10_000, "{body}: {steps}");
    }
    assert!(compiled(&format!("{calls}const c = f39(1, 1)\nreturn c")).unwrap_err().is_limit());
}

#[test]
fn work_that_only_looks_long_is_done() {
    for body in [
        "for i in 0..10^6 { for j in 0..10^6 { s += 1; if j == 1 { break } }; if i == 1 { break } }",
        "let n = 10^6\nn = 2\nfor i in 0..n { for j in 0..n { s += 1 } }",
        "let n = 10^6\nif x > 0 { n = 2 }\nfor i in 0..n { for j in 0..n { s += 1 } }",
        "let n = 10^9\nfor i in 0..5 { if i > 0 { for j in 0..n { s += 1 } }; n = 1 }",
        "for i in 0..4 { s += 1; if x > 0 { continue }; for j in 0..10^12 { s += 1 } }",
        "for i in 0..4 { for j in 0..10^9 * (-i) + 1 - i { s += 4 } }",
        "s = early(x)",
    ] {
        let early = "fn early(x) { if x > 0 { return 4 }; for i in 0..10^12 { x += 1 }; return x }";
        assert_eq!(
            spelt(&exact(&format!("input x\n{early}\nlet s = 0\n{body}\nreturn s")).unwrap()),
            "4",
            "{body}"
        );
    }
}

#[test]
fn only_the_matrices_that_are_alive_count_towards_the_memory() {
    let lets = |value: &dyn Fn(usize) -> String| {
        (1..30).map(|i| format!("let z{i} = {}\n", value(i))).collect::<String>()
    };
    let chained = lets(&|i| format!("transpose(z{})", i - 1));
    assert_eq!(spelt(&exact(&format!("let z0 = ones(1000, 1000)\n{chained}return z29[1, 2]")).unwrap()), "1");
    let uses: String = (1..30).map(|i| format!(" + z{i}[0, 0]")).collect();
    let refusal = exact(&format!("{}return 0{uses}", lets(&|_| "ones(1000, 1000)".into()))).unwrap_err();
    assert!(refusal.is_limit() && refusal.to_string().contains("memory"), "{refusal}");
}

#[test]
fn a_cancelled_run_is_no_limit() {
    struct Cancelled;
    impl crate::hooks::Observer for Cancelled {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let program = SizedProgram {
        hooks: crate::hooks::Hooks::new(std::sync::Arc::new(Cancelled)),
        ..compiled("return 1").unwrap()
    };
    assert_eq!(program.error(&program.run_exact(&[]).unwrap_err()), crate::refusal::Refusal::cancelled());
}

#[test]
fn a_program_may_give_binom_sum_its_own_meaning() {
    for text in ["fn binom_sum(a) { return a }\nreturn binom_sum(7)", "let binom_sum = 7\nreturn binom_sum"] {
        assert_eq!(spelt(&exact(text).unwrap()), "7");
    }
}

/// Small entries, so that singular matrices and zero pivots are common.
fn small_matrices(most: usize) -> impl Iterator<Item = Matrix<Rational>> {
    let mut random = seeded(0, 0);
    (0..150).map(move |case| {
        let (rows, cols) = (1 + case % most, 1 + case / most % most);
        Matrix::from_fn(rows, cols, |_, _| Rational::from(random.random_range(-1..=1)))
    })
}

#[test]
fn minors_elimination_and_csanky_agree() {
    let mut evaluator = Evaluator::new(Exact(Budget::new(Limits::default())), Vec::new());
    let plain = |matrix: &Matrix<Tagged<Rc<Rational>>>| matrix.map(|entry| (*entry.number).clone());
    let mut singular = 0;
    for matrix in small_matrices(5).filter(|matrix| matrix.rows() == matrix.cols()) {
        let matrix = matrix.map(|entry| Tagged { number: Rc::new(entry.clone()), known: false });
        let determinant = evaluator.determinant(&matrix).unwrap().number;
        let (by_csanky, adjugate) = evaluator.csanky(&matrix).unwrap();
        assert_eq!(by_csanky.number, determinant);
        let Some((by_elimination, inverse)) = evaluator.eliminate(&matrix).unwrap() else {
            assert_eq!(*determinant, 0);
            singular += 1;
            continue;
        };
        assert_eq!(by_elimination.number, determinant);
        assert_eq!(plain(&evaluator.inverse(&matrix).unwrap()), plain(&inverse));
        assert_eq!(plain(&adjugate).map(|entry| entry / &*determinant), plain(&inverse));
        let product = evaluator.product(&matrix, &inverse).unwrap();
        assert_eq!(plain(&product), plain(&evaluator.identity(matrix.rows()).unwrap()));
    }
    assert!(singular > 0);
}

fn run_on(matrix: &Matrix<Rational>, body: &str) -> Value<Rational> {
    let text = format!("input A[{}, {}]\n{body}", matrix.rows(), matrix.cols());
    compiled(&text).unwrap().run_exact(matrix.entries()).unwrap()
}

#[test]
fn pinv_meets_the_four_penrose_equations() {
    let errors = "let P = pinv(A)
        return sumsq(A @ P @ A - A) + sumsq(P @ A @ P - P) +
            sumsq(A @ P - transpose(A @ P)) + sumsq(P @ A - transpose(P @ A))";
    small_matrices(4).for_each(|matrix| assert_eq!(spelt(&run_on(&matrix, errors)), "0"));
}

#[test]
fn argsort_is_a_stable_sort() {
    for matrix in small_matrices(7) {
        let mut order: Vec<usize> = (0..matrix.rows()).collect();
        order.sort_by_key(|&i| matrix[(i, 0)].clone());
        assert_eq!(run_on(&matrix, "return argsort(A[.., 0])").entries(), order);
    }
}

#[test]
fn floats_follow_the_exact_run() {
    let text = "input A[12, 12]\nreturn inverse(A @ transpose(A) + identity(12)) * det(A[0..3, 0..3] + 9 * identity(3))";
    let (program, mut random) = (compiled(text).unwrap(), seeded(0, 1));
    let point: Vec<Rational> = (0..144).map(|_| Rational::from(random.random_range(-3..=3))).collect();
    let (exact, float) = (program.run_exact(&point).unwrap(), program.run_float(&point).unwrap().0);
    assert_eq!(float.entries().len(), 144);
    for (exact, float) in exact.entries().iter().zip(float.entries()) {
        assert!((to_float(exact) - float).abs() < 1e-8);
    }
}
