//! The summands of a table whose cells add two of its cells.
//!
//! Rule: give each cell a grade, such as j - i. Let all that enters the table from outside have U summands in all.
//! Let each write be free of the table; or copy a cell of no higher grade; or, at a grade g ≥ 1, add one or two cells
//! whose grades are below g, and together at most g. Then a cell of grade g has at most U (max(g, 0) + 1)² summands,
//! by induction on the writes: for x, y < g and x + y ≤ g, (x + 1)² + (y + 1)² + 1 ≤ (g + 1)².

use super::Measures;
use crate::language::syntax::Operator::{Add, Subtract};
use crate::theorem::graph::{Combination, Id, ONE, Op, reachable};
use crate::theorem::induction::Group;
use std::collections::BTreeSet;

/// The weights of a cell's indices in its grade. No grade reaches the rows plus the columns.
const GRADINGS: [[i64; 2]; 5] = [[-1, 1], [1, -1], [1, 1], [0, 1], [1, 0]];
const MAX_SUMS: usize = 64;
const MAX_WAYS: usize = 64;

type Cell<'g> = &'g [Id];

/// One way in which a written entry may be made.
#[derive(Default)]
struct Way<'g> {
    reads: Vec<Cell<'g>>,
    is_sum: bool,
}

struct Table<'g> {
    measures: &'g Measures<'g>,
    /// All that is both a summand of the table and has it for one.
    family: Group<Id>,
    /// The nodes that are the table itself.
    versions: BTreeSet<Id>,
    outside: Vec<Id>,
    sums: usize,
}

impl Measures<'_> {
    /// What enters the table from outside, if the rule applies to it.
    pub(super) fn graded_table(&self, carried: Id) -> Option<Vec<Id>> {
        let (graph, sorts) = (self.graph, self.sorts);
        if sorts.is_scalar(carried) || sorts.is_integer(carried) {
            return None;
        }
        let is_paid = |parts: &Vec<Id>| self.allowance.pay(1 + parts.len());
        let family = Group::of(
            carried,
            |id| sorts.summands(&graph[id].op).filter(is_paid).unwrap_or_default(),
            |_| false,
        );
        let before = |id: Id| match &graph[id].op {
            Op::Store { matrix, .. } => Some(vec![*matrix]),
            op => op.whole_copy_of(),
        };
        let history =
            reachable([carried], |&id| before(id).filter(|_| family.has_on_cycle(id)).unwrap_or_default());
        let (versions, outside): (Vec<Id>, Vec<Id>) =
            history.into_iter().partition(|&id| family.has_on_cycle(id));
        let mut table =
            Table { measures: self, family, versions: versions.iter().copied().collect(), outside, sums: 0 };
        let mut writes: Vec<(Cell, Way)> = Vec::new();
        for version in versions {
            before(version)?;
            if let Op::Store { value, places, .. } = &graph[version].op {
                let ways = table.ways(*value, places, false)?.into_iter().filter(|way| !way.reads.is_empty());
                writes.extend(ways.map(|way| (&places[..], way)));
            }
        }
        let indices = writes.iter().find(|(_, way)| way.reads.len() == 2)?.0.len();
        let mut cells = writes.iter().flat_map(|(written, way)| way.reads.iter().chain([written]));
        let are_alike =
            cells.all(|cell| cell.len() == indices && cell.iter().all(|&index| sorts.is_scalar(index)));
        let fits = |grading| writes.iter().all(|(written, way)| table.is_allowed(written, way, grading));
        self.allowance.keep(table.outside.len() as u64);
        (are_alike && GRADINGS.into_iter().any(fits)).then_some(table.outside)
    }
}

impl<'g> Table<'g> {
    fn cell_read(&self, id: Id) -> Option<Cell<'g>> {
        match &self.measures.graph[id].op {
            Op::Index { matrix, places } if self.versions.contains(matrix) => Some(places),
            _ => None,
        }
    }

    /// Rule: a node must mean one value in all the indices that are compared. So a read may be kept from another
    /// pass only if that loop does not change the cell `written`, and if it `is_paired` with no other read.
    fn ways(&mut self, value: Id, written: Cell, is_paired: bool) -> Option<Vec<Way<'g>>> {
        let (graph, allowance) = (self.measures.graph, self.measures.allowance);
        let copies = reachable([value], |&id| {
            let is_followed = self.family.has_on_cycle(id) && self.cell_read(id).is_none();
            graph[id]
                .op
                .copy_of()
                .filter(|parts| is_followed && allowance.pay(parts.len()))
                .unwrap_or_default()
        });
        let mut ways = Vec::new();
        for id in copies {
            match (&graph[id].op, self.cell_read(id)) {
                _ if !self.family.has_on_cycle(id) => {
                    self.outside.push(id);
                    ways.push(Way::default());
                }
                _ if self.versions.contains(&id) => return None,
                (_, Some(cell)) => ways.push(Way { reads: vec![cell], is_sum: false }),
                (Op::Carried { .. } | Op::Last(_), _) if is_paired => return None,
                (Op::Carried { of, .. }, _) if written.iter().any(|&index| graph.belongs_to(index, *of)) => {
                    return None;
                }
                (&Op::Binary(Add | Subtract, a, b), _) => {
                    ways.extend(self.ways_of_sum([a, b], written, is_paired)?)
                }
                (op, _) => drop(op.copy_of()?),
            }
        }
        (ways.len() <= MAX_WAYS).then_some(ways)
    }

    fn ways_of_sum(&mut self, sides: [Id; 2], written: Cell, is_paired: bool) -> Option<Vec<Way<'g>>> {
        self.sums += 1;
        if self.sums > MAX_SUMS {
            return None;
        }
        let is_paired = is_paired || sides.iter().all(|&side| self.family.has_on_cycle(side));
        let (lefts, rights) =
            (self.ways(sides[0], written, is_paired)?, self.ways(sides[1], written, is_paired)?);
        self.measures.allowance.pay(lefts.len() * rights.len());
        let both =
            lefts.iter().flat_map(|left| rights.iter().map(|right| [&left.reads[..], &right.reads].concat()));
        both.map(|reads| (reads.len() <= 2).then_some(Way { reads, is_sum: true })).collect()
    }

    fn is_allowed(&self, written: Cell, way: &Way, grading: [i64; 2]) -> bool {
        // Whether grade(high) ≥ Σ grade(low) + margin.
        let is_above = |high: Cell, lows: &[Cell], margin: i64| {
            let mut terms = vec![(ONE, -margin)];
            terms.extend(high.iter().copied().zip(grading));
            terms.extend(lows.iter().flat_map(|low| low.iter().copied().zip(grading.map(|weight| -weight))));
            Combination(terms).is_never_negative(self.measures.graph, self.measures.allowance)
        };
        let is_positive = || is_above(written, &[], 1) || way.reads.iter().any(|read| is_above(read, &[], 0));
        let is_above_each = || way.reads.iter().all(|read| is_above(written, &[read], 1));
        is_above(written, &way.reads, 0) && (!way.is_sum || is_above_each() && is_positive())
    }
}
