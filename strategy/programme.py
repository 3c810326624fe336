"""A mixed-integer programme, written a block at a time with arrays and maximised by HiGHS."""

import time
from dataclasses import dataclass, field
from typing import Any

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

Columns = NDArray[np.int_]
Term = tuple[ArrayLike, Columns]  # Coefficients, and the variables that they multiply.
_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    # These programmes are small, with tight relaxations: plain branching is quicker than HiGHS's usual preparations.
    "mip_allow_cut_separation_at_nodes": False,
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
    "mip_find_analytic_centre": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pool_soft_limit": 10,
}


@dataclass
class Limit:
    """How long some solves may take together."""

    seconds: float = np.inf
    reached: bool = False
    _started: float = field(default_factory=time.monotonic)

    def left(self) -> float:
        return max(0.0, self.seconds - (time.monotonic() - self._started))


@dataclass(frozen=True)
class Solution:
    objective: float
    values: NDArray[np.float64]  # By column.
    # By column, for a relaxation: its gain, less what it takes from the sums that it shares with many others.
    margins: NDArray[np.float64]


class Programme:
    def __init__(self) -> None:
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._sums: list[tuple[Columns, NDArray[Any], NDArray[Any]]] = []
        for name, value in _OPTIONS.items():
            self._highs.setOptionValue(name, value)
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)

    def variables(self, gain: ArrayLike, least: ArrayLike = 0, most: ArrayLike = 1, *, whole: bool = False) -> Columns:
        """New variables in the shape of `gain`, which is what a unit of each adds to the objective."""
        gains, lower, upper = (
            np.broadcast_to(part, np.shape(gain)).astype(float).ravel() for part in (gain, least, most)
        )
        columns = np.arange(len(gains), dtype=np.int32) + self._highs.getNumCol()
        self._highs.addVars(len(columns), lower, upper)
        self._highs.changeColsCost(len(columns), columns, gains)
        self._highs.changeColsIntegrality(len(columns), columns, np.full(len(columns), whole, dtype=np.uint8))
        return columns.reshape(np.shape(gain)).astype(int)

    def require(self, *terms: Term, least: ArrayLike = -np.inf, most: ArrayLike = np.inf) -> None:
        """Bound sums of terms. Each term's columns are indexed by [row] or [row, summand]."""
        rows = len(terms[0][1])
        if not rows:
            return
        columns = np.hstack([variables.reshape(rows, -1) for _, variables in terms]).astype(np.int32)
        factors = np.hstack([np.broadcast_to(f, variables.shape).reshape(rows, -1) for f, variables in terms])
        lower, upper = (np.broadcast_to(bound, rows).astype(float) for bound in (least, most))
        used, first = factors != 0, self._highs.getNumRow()
        starts = (np.cumsum(used.sum(axis=1)) - used.sum(axis=1)).astype(np.int32)
        self._highs.addRows(rows, lower, upper, int(used.sum()), starts, columns[used], factors[used].astype(float))
        if any(variables.ndim > 1 for _, variables in terms):
            self._sums.append((np.arange(rows) + first, columns, factors))

    def solve(self, limit: Limit, *, gap: float = 0, relaxed: bool = False) -> Solution | None:
        """The best solution found within `gap` of the optimum or by the limit, or None if there is none."""
        highs = self._highs
        for name, value in {"time_limit": limit.left(), "mip_abs_gap": float(gap), "solve_relaxation": relaxed}.items():
            highs.setOptionValue(name, value)
        highs.run()
        limit.reached |= highs.getModelStatus() == highspy.HighsModelStatus.kTimeLimit
        if highs.getInfo().primal_solution_status != highspy.SolutionStatus.kSolutionStatusFeasible:
            return None
        solution = highs.getSolution()
        margins, prices = np.array(highs.getLp().col_cost_), np.array(solution.row_dual)
        for rows, columns, factors in self._sums if relaxed else []:
            np.subtract.at(margins, columns, prices[rows, None] * factors)
        return Solution(highs.getObjectiveValue(), np.array(solution.col_value), margins)
