"""What the fitting scripts share: arguments, features as a matrix, a loss, and the files that the weights go to."""

import argparse
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from benchmarks.accuracy_pages import FOLDS, read_json
from vexspider.extract.judge import model
from vexspider.extract.judge.model import Features

Array = NDArray[np.float64]
Weights = dict[str, dict[str, float]]
Loss = Callable[[Array], tuple[float, Array]]
"""Of some weights, with its gradient."""
Bounds = Sequence[tuple[float | None, float | None]]


def parser_of(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--layers", type=Path, help="keep the rendered layers here, and use those that are")
    return parser


def matrix(rows: Sequence[Features], names: Sequence[str]) -> Array:
    return np.array([[row.get(name, 0.0) for name in names] for row in rows], dtype=np.float64)


def names_of(rows: Iterable[Features]) -> list[str]:
    return sorted({name for row in rows for name in row})


def signs(names: Sequence[str], positive: str, free: str) -> Bounds:
    """A feature speaks only against, but for those that are named. That keeps a small sample from reversing it."""
    return [(None, None) if n in free.split() else (0, None) if n in positive.split() else (None, 0) for n in names]


def minimised(
    loss: Loss, names: Sequence[str], penalty: float, bounds: Bounds | None, prior: Array | None = None
) -> tuple[dict[str, float], float]:
    """The weights with the least loss, and that loss. The penalty is on the square of their distance from the prior."""
    start = np.zeros(len(names)) if prior is None else prior

    def penalised(w: Array) -> tuple[float, Array]:
        value, gradient = loss(w)
        return value + penalty * (w - start) @ (w - start), gradient + 2 * penalty * (w - start)

    result = minimize(penalised, start, jac=True, bounds=bounds, method="L-BFGS-B")
    return dict(zip(names, result.x, strict=True)), result.fun


def best_first(x: Any, merits: Sequence[Array], weights: Array, sharpness: float) -> Loss:
    """A conditional logit: of each group of rows, one of the best is to come first."""
    sizes = np.array(list(map(len, merits)))
    owner = np.repeat(np.arange(len(merits)), sizes)
    worth = np.concatenate([np.exp(sharpness * (own - own.max())) for own in merits])

    def loss(w: Array) -> tuple[float, Array]:
        odds = x @ w
        odds = np.exp(odds - np.maximum.reduceat(odds, sizes.cumsum() - sizes)[owner])
        total, good = np.bincount(owner, odds), np.bincount(owner, odds * worth)
        return weights @ np.log(total / good), x.T @ (weights[owner] * odds * (1 / total[owner] - worth / good[owner]))

    return loss


def store(fit_without: Callable[[int | None], Weights], layers: Path | None, *, halfway: bool = False) -> None:
    """Rewrite the models that are fitted, and keep the others. `layers` gets a fit without each fold of the sites.

    Weights that steer what is proposed move only `halfway`. Those that ship have seen every site, so a fold's do not.
    """

    def rounded(fitted: Weights) -> Weights:
        return {part: {n: round(float(w), 2) for n, w in own.items() if round(w, 2)} for part, own in fitted.items()}

    if layers:
        folds = read_json(path) if (path := layers / "folds.json").exists() else [{}] * FOLDS
        path.write_text(json.dumps([old | rounded(fit_without(fold)) for fold, old in enumerate(folds)]))
    shipped, new = read_json(path := Path(model.__file__).with_name("weights.json")), fit_without(None)
    if halfway:
        new = {part: {n: (shipped[part].get(n, 0.0) + w) / 2 for n, w in own.items()} for part, own in new.items()}
    path.write_text(json.dumps(shipped | rounded(new), indent=1) + "\n")
