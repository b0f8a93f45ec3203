//! The analyser's slow twin: it lists paths one by one, and reduces every value to lowest terms.
//!
//! It shares the parser and the evaluator with the analyser, and nothing else. Whether some real point takes
//! a path is too costly to decide, so the twin brackets each true measure:
//!
//! - [`Twin::inner`] counts the paths that given points take. The true value is at least this.
//! - [`Twin::outer`] counts every path that gives no predicate two signs. The true value is at most this.

mod functions;
mod path;
mod polynomial;

use crate::gj::interp::{Point, SizedProgram};
use crate::gj::lang::{Measure, Role};
use crate::refusal::{Refusal, Result};
use functions::Functions;
pub use path::Tested;
use path::{Counted, Guide, follow};

const MOST_PATHS: usize = 3_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures {
    pub degree: usize,
    pub predicate_degree: usize,
    pub predicates: usize,
    pub polynomials: usize,
    /// How many of the paths ran to their end.
    pub finished: usize,
}

impl Measures {
    pub fn of(&self, measure: Measure) -> usize {
        match measure {
            Measure::Degree => self.degree,
            Measure::PredicateDegree => self.predicate_degree,
            Measure::Predicates => self.predicates,
        }
    }
}

pub struct Inner {
    pub overall: Measures,
    /// For each group of points by itself.
    pub groups: Vec<Measures>,
}

pub struct Twin<'p> {
    program: &'p SizedProgram,
    functions: Functions,
}

impl<'p> Twin<'p> {
    pub fn new(program: &'p SizedProgram) -> Result<Self> {
        if program.variables() >= polynomial::MOST_VARIABLES {
            return Err(Refusal::limit("the program has too many variables for the twin"));
        }
        let learned = program.declarations.iter().filter(|declared| declared.role == Role::Parameter);
        Ok(Self {
            program,
            functions: Functions::new(learned.flat_map(|declared| declared.variables()).collect()),
        })
    }

    /// Points in a group that share their inputs bound the measures of that one instance from below.
    pub fn inner(&mut self, groups: &[Vec<Point>]) -> Result<Inner> {
        let (mut all, mut measures) = (Vec::new(), Vec::new());
        for group in groups {
            let first = all.len();
            for point in group {
                all.extend(self.follow(Guide::Point(point))?);
            }
            measures.push(self.measures(&all[first..]));
        }
        Ok(Inner { overall: self.measures(&all), groups: measures })
    }

    /// The tests of one run, in order. `None` if it does not finish.
    pub fn tests(&mut self, point: &Point) -> Result<Option<Vec<Tested>>> {
        Ok(self.follow(Guide::Point(point))?.map(|counted| counted.tests))
    }

    pub fn outer(&mut self) -> Result<Measures> {
        let (mut all, mut outcomes) = (Vec::new(), Vec::new());
        for _ in 0..MOST_PATHS {
            all.extend(self.follow(Guide::Outcomes(&mut outcomes))?);
            let Some(last_false) = outcomes.iter().rposition(|outcome| !outcome) else {
                return Ok(self.measures(&all));
            };
            outcomes.truncate(last_false);
            outcomes.push(true);
        }
        Err(Refusal::limit("the program has too many paths for the twin"))
    }

    fn follow(&mut self, guide: Guide) -> Result<Option<Counted>> {
        follow(self.program, &mut self.functions, guide).map_err(|fault| self.program.error(&fault))
    }

    fn measures(&self, paths: &[Counted]) -> Measures {
        let mut all = Counted::default();
        paths.iter().for_each(|path| all.join(path));
        let predicates = || all.predicates.iter().copied();
        Measures {
            degree: all.degree,
            predicate_degree: predicates()
                .map(|predicate| self.functions.degree(predicate))
                .max()
                .unwrap_or(0),
            predicates: all.predicates.len(),
            polynomials: predicates().map(|predicate| self.functions.polynomials(predicate)).sum(),
            finished: paths.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::interp::Limits;
    use crate::gj::lang::Source;

    fn compiled(body: &str) -> SizedProgram {
        let source = Source::new("test", &format!("param x, y\ninput a\n{body}"));
        SizedProgram::new(source, &[], Limits::default()).unwrap()
    }

    fn counts(measures: Measures) -> [usize; 4] {
        [measures.degree, measures.predicate_degree, measures.predicates, measures.polynomials]
    }

    /// A group for each value of the input.
    fn grid() -> Vec<Vec<Point>> {
        let group = |a: i32| (0..49).map(|at| [at / 7 - 3, at % 7 - 3, a].map(Into::into).to_vec()).collect();
        (-2..3).map(group).collect()
    }

    #[test]
    fn both_values_are_the_true_one_where_every_path_is_taken() {
        for (body, expected) in [
            ("return (x^2 - y^2) / (x - y) > a", [2, 1, 1, 1]),
            ("return a^5 * x > 1 / y", [2, 2, 1, 2]),
            ("return x < y and 3 * y > 3 * x and a * x < a * y", [1, 1, 2, 2]),
            ("if x < y and y < x { return x^9 > 0 }\nreturn a > 0", [1, 1, 1, 1]),
            ("if x > 0 { return x^4 > 1 / (y - y) }\nreturn true", [1, 1, 1, 1]),
            ("assume x^3 > y\nreturn y == 0", [1, 1, 1, 1]),
            ("return min([x, y, a * x + 1])", [1, 1, 6, 6]),
            ("return [x, y^2][argmax([x, a])] / (x + 1)", [2, 2, 3, 5]),
        ] {
            let program = compiled(body);
            let mut twin = Twin::new(&program).unwrap();
            assert_eq!(counts(twin.inner(&grid()).unwrap().overall), expected, "{body}");
            assert_eq!(counts(twin.outer().unwrap()), expected, "{body}");
        }
    }

    #[test]
    fn a_path_that_no_point_takes_parts_the_two_values() {
        let program = compiled("if x^2 < 0 { return y^3 > 1 }\nreturn true");
        let mut twin = Twin::new(&program).unwrap();
        assert_eq!(counts(twin.inner(&grid()).unwrap().overall), [2, 2, 1, 1]);
        assert_eq!(counts(twin.outer().unwrap()), [3, 3, 2, 2]);
    }

    #[test]
    fn one_instance_sees_one_side_of_a_test_of_inputs() {
        let program = compiled("if a > 0 { return x > 0 and y > 0 }\nreturn x > y");
        let inner = Twin::new(&program).unwrap().inner(&grid()).unwrap();
        assert_eq!(inner.groups.iter().map(|group| group.predicates).collect::<Vec<_>>(), [1, 1, 1, 2, 2]);
        assert_eq!(inner.overall.predicates, 3);
    }
}
