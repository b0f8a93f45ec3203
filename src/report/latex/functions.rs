//! The parts of a theorem's proof that deal with roots, eigenvalues, exponentials and logarithms.

use super::document::COUNTING;
use crate::gj::sizes::Formula;

pub const CALLS: &str = r"\emph{Calls.} A root, an eigenvalue, an exponential or a logarithm of values into which no parameter flows is a constant of the
instance. Any other is a \emph{call}. A real power $x^y$ is $\exp(y \log x)$, or a power of a root if $y$ is a fixed fraction. We treat each call
as one more variable, so that below ``rational function'' means a function of the parameters and the calls, in lowest terms. An exponential or a
logarithm has degree $1$. If $\Psi^k$ is a denominator of $x$, the $k$-th root of $x$ is $\upsilon/\Psi$, and if $\Psi$ is a denominator of a symmetric matrix, its eigenvalue
is $\upsilon/\Psi$. In both cases $\upsilon$ is a zero of a monic polynomial over the parameters and earlier calls, and counts with the degree that makes that polynomial's terms weigh
alike. The calls \emph{under} a predicate are those in it, those in their arguments, and so on. Where a test is rewritten, its degree is that of the
rewritten predicate, and a test's degree also bounds that of each argument under it.";

const GUARDS: &str = r"\emph{Guards.} A call on $\Phi/\Psi$ has a \emph{guard}, one more cut that keeps it inside its domain: $\Phi\Psi > 0$ for a root or a logarithm, and
$\Psi^2 > 0$ for an exponential or an eigenvalue. With each predicate we count the guards of all calls under it, whichever round made them.
Pick a parameter point for each pattern of answers to the cuts of $\sigma \ge \nu$ instances, where $\nu$ is the number of parameters that the tests depend on.
Move each cut's $0$ to a tiny generic threshold, positive for $>$ and negative for $\ge$. Add a far smaller positive number to each radicand, outer roots
first, and then give the guards still smaller positive thresholds. The picked points keep their answers, have no tie, and meet the guards of the calls that their runs make.";

const SHEETS: &str = r"\emph{Sheets.} A $k$-th root has $k$ \emph{sheets}, the zeros of its polynomial, and an eigenvalue has as many as its matrix has rows. Multiply a cut or a guard, less its
threshold, over all choices of a sheet for each call under it. The product is a polynomial in the parameters alone, whose degree is at most the cut's times the number
of choices; that is the degree given above. It is monic in the threshold, and so is not $0$ at the picked points. In a connected region where no such product vanishes, by
induction through the guards, each cut is undefined throughout, or is continuous and stays on one side of its threshold.";

const REGIONS: &str = r"\emph{Patterns.} So the picked points lie in different regions. By Warren's theorem (\emph{Lower bounds for approximation by
nonlinear manifolds}, Trans.\ Amer.\ Math.\ Soc.\ 133, 1968, Theorems~2 and~3), $\Gamma\sigma$ polynomials of degree at most $\Delta$ leave at most
$(4e\Delta\Gamma\sigma/\nu)^\nu$ regions, and so patterns.";

const ZEROS: &str = r"\emph{Zeros.} There is one parameter $\theta$, so $\nu = 1$, and each exponential is $\exp(a\theta + b)$ for constants $a$ and $b$ of the instance. With $\kappa$ of them under a predicate of
degree $\delta$, its numerator and its denominator each combine at most $\binom{\kappa + 1 + \delta}{\delta}$ functions $\theta^j e^{a\theta}$. Divide such a combination by one of its exponentials, and
differentiate: by Rolle's theorem and induction, it is $0$ everywhere or has fewer zeros than that, with multiplicity. A cut's answer changes no more often than it has zeros, and we call the bound on those its degree.";

const INTERVALS: &str = r"\emph{Patterns.} Along the line, the answers to the $\Gamma\sigma$ cuts of $\sigma \ge 1$ instances change at most $\Delta\Gamma\sigma$ times. So they have at most
$1 + \Delta\Gamma\sigma \le (4e\Delta\Gamma\sigma/\nu)^\nu$ patterns.";

const CHAIN: &str = r"\emph{Patterns.} Give each call an unknown $v$ and an equation: $\Psi v = \Phi$ for an exponential, whose value is $e^v$; $\Psi e^v = \Phi$ for a logarithm; and its monic polynomial for a root.
Count $v$ and $e^v$ with degree $1$. Then $\Delta$ bounds the degree of each cut, guard and equation. A pattern's \emph{cell} is the set of parameters that lie on the same side as its picked point of each cut and
guard that its runs use. It is closed, and its functions are smooth on it. Fix a generic centre, and take the cell's nearest point. By Sard's theorem at most $\nu$ cuts are tight there, the point is a
non-degenerate solution of their Lagrange equations, and no multiplier is $0$. Two patterns part at some cut. If they shared the point and the tight cuts, that cut would be tight and its multiplier would have both
signs. So there are no more patterns than solutions. Write in the calls under the tight cuts, each with its unknown, its equation and a multiplier. With at most $\kappa$ exponentials and logarithms and $\tau$ roots under one cut,
that gives at most $\lambda = 2\nu(1 + \kappa + \tau)$ equations of degree at most $\Delta + 1$, in as many unknowns and at most $\mu = \nu\kappa$ of their exponentials. By Khovanskii's theorem (\emph{Fewnomials}, 1991; as
quoted by Gabrielov and Vorobjov, 2004, Theorem~3.1) they have at most
\[ \Omega = 2^{\mu(\mu - 1)/2} (\Delta + 1)^\lambda (1 + \lambda(\Delta + 1))^\mu \]
non-degenerate solutions. The tight cuts can be chosen in at most $(e\Gamma\sigma/\nu)^\nu$ ways, so there are at most $(4e\Gamma\sigma/\nu)^\nu \Omega$ patterns. This follows the plan of Karpinski and Macintyre (1997).";

/// With rounds or without: one round has ρ = 1.
pub const CHAIN_DIMENSION: &str = r"\emph{Dimension.} Let $\rho = \sum_\iota \rho_\iota$, and give each round its own $\lambda_\iota$, $\mu_\iota$ and $\Omega_\iota$. If the instances are shattered, then
$2^\sigma \le \prod_\iota ((4e\Gamma_\iota\sigma/\nu)^\nu \Omega_\iota)^{\rho_\iota}$. With $\xi = \sigma/(\nu\rho)$ and
$\Lambda = \rho^{-1}\sum_\iota \rho_\iota(\log_2(4e\Gamma_\iota\rho) + \nu^{-1}\log_2\Omega_\iota) > 2$, that reads $\xi \le \Lambda + \log_2 \xi$.
As $\log_2 \xi \le \xi/2$ for $\xi \ge 4$, it follows that $\xi \le 2\Lambda$. Since $8e < 22$ and $\Delta_\iota \ge 2$,
\[ \sigma \le \sum_\iota \rho_\iota \bigl(2\nu \lfloor\log_2(22\Gamma_\iota\rho)\rfloor + \mu_\iota^2 + 2\lambda_\iota\lfloor\log_2(4\Delta_\iota)\rfloor + 2\mu_\iota\lfloor\log_2(4\lambda_\iota\Delta_\iota)\rfloor\bigr) , \]
and this holds for $\sigma < \nu$ too. It is the formula of the theorem.";

const SAMPLES: &str = "That bounds the dimension. A ghost sample, with the inequalities of Hoeffding and McDiarmid, gives the sample count.";

/// From the cuts of one round to its patterns. `None` where the cuts are polynomials.
pub fn patterns(formula: Formula, has_sheets: bool) -> Option<String> {
    let parts: &[&str] = match formula {
        Formula::Polynomials => return None,
        Formula::Sheets => &[GUARDS, SHEETS, REGIONS],
        Formula::Zeros if has_sheets => &[GUARDS, SHEETS, ZEROS, INTERVALS],
        Formula::Zeros => &[ZEROS, INTERVALS],
        Formula::Chain => &[GUARDS, CHAIN],
    };
    Some(parts.join("\n\n"))
}

/// From the cuts at given sizes to the numbers.
pub fn counting(formula: Formula) -> String {
    match formula {
        Formula::Polynomials | Formula::Sheets => COUNTING.into(),
        Formula::Zeros => format!(
            "A round's patterns on any sample are at most one more than its cuts' degrees added up.\n{SAMPLES}"
        ),
        Formula::Chain => format!(
            "A round's patterns on any sample are at most $\\Omega$ times the number of sets of at most $\\nu$ of its cuts.\n{SAMPLES}"
        ),
    }
}
