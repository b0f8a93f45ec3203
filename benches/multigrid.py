"""Sets the prolongation of `gjcheck learn --algorithm amg` beside pyamg's Ruge-Stueben solver.

    python3 benches/multigrid.py target/release/gjcheck [--side 64] [--spread 0.2]

The systems are five-point Poisson problems, with a coefficient from 1 - spread to 1 + spread on each edge.
Every convergence factor is measured here, by pyamg's own cycles, on systems that gjcheck has not seen.
It needs numpy, scipy and pyamg.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyamg
import scipy.io
from pyamg.relaxation.smoothing import change_smoothers
from scipy import sparse

TRAINING_SYSTEMS = 20
FRESH_SYSTEMS = 5
CYCLES = 25
MEASURED_CYCLES = 5


def poisson(side: int, spread: float, random: np.random.Generator) -> sparse.csr_matrix:
    difference = sparse.eye(side + 1, side) - sparse.eye(side + 1, side, k=-1)
    identity = sparse.eye(side)
    gradient = sparse.vstack([sparse.kron(identity, difference), sparse.kron(difference, identity)])
    coefficients = sparse.diags(random.uniform(1 - spread, 1 + spread, gradient.shape[0]))
    system = sparse.csr_matrix(gradient.T @ coefficients @ gradient)
    system.eliminate_zeros()
    return system


def forward(sweeps: int) -> tuple[str, dict[str, Any]]:
    return ("gauss_seidel", {"sweep": "forward", "iterations": sweeps})


def ruge_stueben(system: sparse.csr_matrix, sweeps: int, **options: Any) -> pyamg.MultilevelSolver:
    return pyamg.ruge_stuben_solver(
        system, presmoother=forward(sweeps), postsmoother=forward(sweeps), **options
    )


def two_grid(
    system: sparse.csr_matrix, prolongation: sparse.csr_matrix, sweeps: int
) -> pyamg.MultilevelSolver:
    fine, coarse = pyamg.MultilevelSolver.Level(), pyamg.MultilevelSolver.Level()
    fine.A, fine.P, fine.R = system, prolongation, prolongation.T.tocsr()
    coarse.A = (fine.R @ system @ prolongation).tocsr()
    solver = pyamg.MultilevelSolver([fine, coarse], coarse_solver="splu")
    change_smoothers(solver, forward(sweeps), forward(sweeps))
    return solver


def convergence_factor(solver: pyamg.MultilevelSolver) -> float:
    """With b = 0 the residual can fall without meeting the rounding of a solution."""
    size = solver.levels[0].A.shape[0]
    residuals: list[float] = []
    start = np.random.default_rng(1).normal(size=size)
    solver.solve(np.zeros(size), x0=start, tol=1e-300, maxiter=CYCLES, residuals=residuals)
    return float((residuals[-1] / residuals[-1 - MEASURED_CYCLES]) ** (1 / MEASURED_CYCLES))


def learned(
    binary: Path, systems: list[sparse.csr_matrix], flags: list[str]
) -> tuple[sparse.csr_matrix, float]:
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name) / "systems", Path(name) / "p.mtx"
        folder.mkdir()
        for index, system in enumerate(systems):
            scipy.io.mmwrite(folder / f"{index}.mtx", system)
        began = time.perf_counter()
        command = [str(binary), "learn", str(folder), "--algorithm", "amg", "--out", str(out), *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return sparse.csr_matrix(scipy.io.mmread(out)), time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Learned two-grid cycles beside pyamg. Other flags go to gjcheck."
    )
    parser.add_argument("binary", type=Path)
    parser.add_argument("--side", type=int, default=64)
    parser.add_argument("--spread", type=float, default=0.2)
    parser.add_argument("--q", type=int, default=8)
    parser.add_argument("--sweeps", type=int, default=1, help="before and after each coarse correction")
    options, others = parser.parse_known_args()
    random, sweeps = np.random.default_rng(0), options.sweeps
    systems = [poisson(options.side, options.spread, random) for _ in range(TRAINING_SYSTEMS + FRESH_SYSTEMS)]
    flags = ["--q", str(options.q), "--pre", str(sweeps), "--post", str(sweeps), *others]
    prolongation, seconds = learned(options.binary, systems[:TRAINING_SYSTEMS], flags)
    fresh = systems[TRAINING_SYSTEMS:]
    solvers = {
        "gjcheck, two grids": [two_grid(system, prolongation, sweeps) for system in fresh],
        "pyamg, two grids": [
            ruge_stueben(system, sweeps, max_levels=2, coarse_solver="splu") for system in fresh
        ],
        "pyamg, V-cycles": [ruge_stueben(system, sweeps) for system in fresh],
        "pyamg, its default of symmetric sweeps": [pyamg.ruge_stuben_solver(system) for system in fresh],
    }
    factors = {
        name: np.mean([convergence_factor(solver) for solver in group]) for name, group in solvers.items()
    }
    print(f"learned {prolongation.nnz} weights for {prolongation.shape[1]} coarse points in {seconds:.1f} s")
    for name, factor in factors.items():
        ratio = factors["gjcheck, two grids"] / factor
        print(f"{name:40} {factor:.3f} a cycle; gjcheck's over this: {ratio:.2f}")


if __name__ == "__main__":
    main()
