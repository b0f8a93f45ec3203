//! What one predicate of a test gives the pattern count, whatever its round.

use super::degrees::{Degrees, Variant};
use super::functions::{Call, Calls, Formula, Question, Tally, Terms, chain_bits, most_sheets};
use super::graph::{NodeId, Op};
use super::measures::Measures;
use super::size::{Probe, Size};

pub struct TestDegree {
    pub variant: Variant,
    pub tally: Tally,
    /// Set if its cuts count by their zeros.
    pub terms: Option<Terms>,
    /// Δ: the weight of the difference of its sides, and of each call under them and its argument.
    pub degree: Size,
    pub is_equality: bool,
    pub divides: bool,
    pub calls: Calls,
    /// The cuts of the parameter space that one predicate makes, with the guards of its calls.
    cuts_of_each: Size,
    pub cut_degree: Size,
    /// About what a round that holds it adds to log₂ of the patterns, for each parameter, besides its cuts.
    pub bits: f64,
}

pub struct Measuring<'a> {
    pub measures: &'a Measures<'a>,
    pub degrees: &'a Degrees<'a>,
    pub probe: &'a Probe,
    pub formula: Formula,
    pub parameters: &'a Size,
}

fn doubled_if(twice: bool, size: &Size) -> Size {
    size.times(&Size::of(1 + usize::from(twice)))
}

impl Measuring<'_> {
    /// The way whose `size` is the least at the probe. The first of equals wins.
    fn least<Way: Copy>(&self, first: Way, others: &[Way], size: impl Fn(&Way) -> Size) -> Way {
        let weighed = |way: &Way| (size(way).rough_bits(self.probe), *way);
        others
            .iter()
            .map(weighed)
            .fold(weighed(&first), |least, other| if other.0 < least.0 { other } else { least })
            .1
    }

    /// By formula A or C. The sign of a quotient is that of its numerator times its denominator.
    fn degree_and_guards(
        &self,
        degree: &Size,
        divides: bool,
        nodes: &[NodeId],
        calls: &Calls,
    ) -> (Size, Size) {
        let sheets = |kind: Call| most_sheets(nodes, kind, self.measures);
        if self.formula == Formula::Chain {
            (
                degree.join(&Size::of(1)).bracketed().times(&sheets(Call::Root).join(&Size::of(2))),
                calls.total(),
            )
        } else if nodes.is_empty() {
            (doubled_if(divides, degree), Size::of(0))
        } else {
            let all_sheets = sheets(Call::Root)
                .power(&calls.roots)
                .times(&sheets(Call::Eigenvalue).power(&calls.eigenvalues));
            // An eigenvalue's guard is its denominator.
            let guards = if divides { calls.total() } else { calls.roots.clone() };
            (doubled_if(divides, &degree.bracketed()).times(&all_sheets), guards)
        }
    }

    pub fn test(&self, test: NodeId, question: &Question) -> TestDegree {
        let (measures, sides) = (self.measures, &question.sides);
        let nodes = question.calls(measures.graph);
        let degree_by = |&variant: &Variant| {
            let inner = nodes.iter().flat_map(|&call| [call, measures.graph[call].operands[0]]);
            inner
                .fold(self.degrees.of(sides, variant), |most, id| most.join(&self.degrees.of(&[id], variant)))
        };
        let variant = self.least(Variant::BothSides, &[Variant::OneSide, Variant::EachEntry], degree_by);
        let calls_by = |&tally: &Tally| Calls::under(sides, &question.cone, tally, measures);
        let tally = self.least(Tally::Distinct, &[Tally::EachEntry], |tally| calls_by(tally).total());
        let (degree, calls, divides) = (degree_by(&variant), calls_by(&tally), self.degrees.divides(sides));
        let has_exponentials = nodes.iter().any(|&id| measures.graph[id].call() == Some(Call::Exponential));
        let terms = (self.formula == Formula::Zeros && has_exponentials).then(|| {
            self.least(Terms::ByDegree, &[Terms::ByExponentials], |terms| terms.zeros(&degree, &calls))
        });
        let (cut_degree, guards) = match terms {
            // The numerator and the denominator have their zeros each.
            Some(terms) => (doubled_if(divides, &terms.zeros(&degree, &calls)), Size::of(0)),
            None => self.degree_and_guards(&degree, divides, &nodes, &calls),
        };
        let cut_degree = cut_degree.join(&Size::of(1));
        let bits = match self.formula {
            Formula::Chain => {
                let of_all = chain_bits(self.parameters, &cut_degree, &calls).rough_value(self.probe);
                of_all / (2.0 * self.parameters.rough_value(self.probe).max(1.0))
            }
            _ => cut_degree.rough_bits(self.probe),
        };
        let is_equality = measures.graph[test].op == Op::Test { is_equality: true };
        let cuts_of_each = guards.plus(&Size::of(1 + usize::from(is_equality)));
        TestDegree {
            variant,
            tally,
            terms,
            degree,
            is_equality,
            divides,
            calls,
            cuts_of_each,
            cut_degree,
            bits,
        }
    }
}

impl TestDegree {
    pub fn cuts(&self, predicates: &Size) -> Size {
        predicates.times(&self.cuts_of_each.bracketed())
    }
}
