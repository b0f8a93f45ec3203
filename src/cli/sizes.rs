//! The flags that give one of the five algorithms its sizes and its method.

use super::choice::choice;
use crate::numeric::parse_exact;
use crate::refusal::{Refusal, Result};
use crate::sketching::algorithms::{Algorithm, Cycles, Methods, Problem};
use crate::sketching::closed_form::{Projection, Sizes};

/// Sums of a few sizes then fit in 64 bits.
const LARGEST: u64 = 1_000_000_000_000_000;

#[derive(clap::Args, Clone, Debug, Default, PartialEq, Eq)]
pub struct SizeArgs {
    /// Rows of the input matrix
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    n: Option<u64>,
    /// Rows of the sketch; for amg, points of the coarse grid
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    m: Option<u64>,
    /// Rank of the approximation
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    k: Option<u64>,
    /// Columns of the input matrix [default: n]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    d: Option<u64>,
    /// Weights in each column of the sketch, or each row of the prolongation [default: 1]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    sparsity: Option<u64>,
    /// Two-grid cycles
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    q: Option<u64>,
    /// Smoothing steps before each coarse correction [default: 1]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    pre: Option<u64>,
    /// Smoothing steps after it [default: 1]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    post: Option<u64>,
    /// How to decide SCW's loss [default: all]
    #[arg(long, value_enum)]
    method: Option<Methods>,
    /// The form of the power method's projections [default: subsets]
    #[arg(long, value_parser = choice::<Projection>())]
    projection: Option<Projection>,
}

pub fn whole(text: &str) -> std::result::Result<u64, String> {
    let number = u64::try_from(&parse_exact(text)?).ok().filter(|number| *number <= LARGEST);
    number.ok_or_else(|| "it must be a whole number from 0 to 1e15".into())
}

/// The flags that mean nothing to an algorithm.
fn foreign_flags(algorithm: Algorithm) -> &'static [&'static str] {
    match algorithm {
        Algorithm::Scw | Algorithm::Multisketch => &["q", "pre", "post"],
        Algorithm::Butterfly => &["q", "pre", "post", "sparsity"],
        Algorithm::Fewshot => &["q", "pre", "post", "method", "projection"],
        Algorithm::Amg => &["k", "d", "method", "projection"],
    }
}

/// Leaves those out of the algorithm's help.
pub fn hide_foreign(algorithm: Algorithm) -> impl Fn(clap::Arg) -> clap::Arg {
    move |flag| {
        let is_foreign = foreign_flags(algorithm).contains(&flag.get_id().as_str());
        flag.hide(is_foreign)
    }
}

impl SizeArgs {
    fn numbers(&mut self) -> [(&'static str, &mut Option<u64>); 8] {
        let Self { n, m, k, d, sparsity, q, pre, post, .. } = self;
        [
            ("n", n),
            ("m", m),
            ("k", k),
            ("d", d),
            ("sparsity", sparsity),
            ("q", q),
            ("pre", pre),
            ("post", post),
        ]
    }

    /// The flags that were given.
    pub fn given(&self) -> Vec<&'static str> {
        let numbers = self.clone().numbers().map(|(name, value)| (name, value.is_some()));
        let choices = [("method", self.method.is_some()), ("projection", self.projection.is_some())];
        numbers.into_iter().chain(choices).filter(|(_, is_given)| *is_given).map(|(name, _)| name).collect()
    }

    /// Gives the size of this name a value, as `--vary` does.
    pub fn set(&mut self, name: &str, value: i64) -> Result<()> {
        let (_, size) = self.numbers().into_iter().find(|(known, _)| *known == name).ok_or_else(|| {
            Refusal::input(format!(
                "--vary: `{name}` is no size; they are n, m, k, d, sparsity, q, pre and post"
            ))
        })?;
        *size =
            Some(whole(&value.to_string()).map_err(|cause| Refusal::input(format!("--{name}: {cause}")))?);
        Ok(())
    }

    pub fn problem(&self, algorithm: Algorithm) -> Result<Problem> {
        let name = algorithm.name();
        if let Some(flag) = self.given().into_iter().find(|flag| foreign_flags(algorithm).contains(flag)) {
            let hint = if flag == "q" && algorithm.has_scw_loss() {
                "; the count of power steps follows from --eps"
            } else {
                ""
            };
            return Err(Refusal::input(format!("{name} has no --{flag}{hint}")));
        }
        let needed = |flag: &str, size: Option<u64>| match size {
            None => Err(Refusal::input(format!("{name} needs --{flag}"))),
            Some(0) => Err(Refusal::input(format!("--{flag} must be at least 1"))),
            Some(size) => Ok(size),
        };
        let (n, m, sparsity) = (needed("n", self.n)?, needed("m", self.m)?, self.sparsity.unwrap_or(1));
        if algorithm == Algorithm::Amg {
            let (q, pre, post) = (needed("q", self.q)?, self.pre.unwrap_or(1), self.post.unwrap_or(1));
            return Problem::multigrid(n, m, sparsity, Cycles { q, pre, post });
        }
        let sizes = Sizes { n, d: needed("d", self.d.or(self.n))?, m, k: needed("k", self.k)?, sparsity };
        Problem::sketching(
            algorithm,
            sizes,
            self.method.unwrap_or_default(),
            self.projection.unwrap_or_default(),
        )
    }
}
