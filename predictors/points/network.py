"""Small neural networks that correct a simple first guess. With little to learn from, the guess stands.

They are plain numpy: training takes seconds, and a forecast need not load a library that takes longer than it does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from safetensors.numpy import load, save

Array = NDArray[Any]
FEWEST_ROWS = _BATCH = 512
_ROWS_PER_MEMBER = 25_000
_KNOTS = 17
_SAMPLE = 20_000  # Rows that are enough to learn the inputs' scales.
_RATE, _WARM_UP = 0.003, 30


@dataclass(frozen=True)
class Lessons:
    """Arrays have a row per example and a column per output. `guess` is in log odds, or the log of a mean."""

    inputs: pd.DataFrame
    target: Array
    guess: Array
    weight: Array


@dataclass(frozen=True)
class Network:
    mean: Callable[[Array], Array]  # The inverse of a canonical link: `sigmoid` or `np.exp`.
    hidden: tuple[int, ...]
    epochs: int
    noise: float  # Added to the inputs while training.
    decay: float
    members: int  # At most: each must have `_ROWS_PER_MEMBER` to justify its time.

    def fit(self, lessons: Lessons) -> bytes:
        if len(lessons.inputs) < FEWEST_ROWS:
            return b""
        table = lessons.inputs.to_numpy(np.float32)
        tensors = _scales(table[:: 1 + len(table) // _SAMPLE])
        inputs = _scaled(table, tensors)
        count = min(self.members, max(len(inputs) // _ROWS_PER_MEMBER, 1))
        members = [self._descend(inputs, lessons, np.random.default_rng(member)) for member in range(count)]
        tensors |= {f"layer {depth}": np.stack(layers) for depth, layers in enumerate(zip(*members, strict=True))}
        return save({name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()})

    def correct(self, model: bytes, inputs: pd.DataFrame, guess: Array) -> Array:
        """The guess plus the members' mean correction."""
        if not model:
            return guess
        tensors = load(model)
        scaled = _scaled(inputs.to_numpy(np.float32), tensors)
        members = zip(*(tensors[f"layer {depth}"] for depth in range(len(self.hidden) + 1)), strict=True)
        return np.asarray(guess + np.mean([_forward(scaled, list(layers))[-1] for layers in members], axis=0))

    def _descend(self, inputs: Array, lessons: Lessons, rng: np.random.Generator) -> list[Array]:
        """AdamW, with a rate that falls to zero. The last row of each layer holds its biases."""
        target, guess, weight = (a.astype(np.float32) for a in (lessons.target, lessons.guess, lessons.weight))
        sizes = pairwise([inputs.shape[1], *self.hidden, target.shape[1]])
        layers = [np.pad(rng.standard_normal((a, b), np.float32) / a**0.5, ((0, 1), (0, 0))) for a, b in sizes]
        layers[-1] *= 0.1
        pace, scale = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
        noise = self.noise * rng.standard_normal((10 * _BATCH, inputs.shape[1]), np.float32)
        order = np.concatenate([rng.permutation(len(inputs)) for _ in range(self.epochs)])
        batches = order[len(order) % _BATCH :].reshape(-1, _BATCH)
        for step, batch in enumerate(batches, 1):
            *seen, output = _forward(inputs[batch] + noise[rng.integers(9 * _BATCH) :][:_BATCH], layers)
            error = (self.mean(output + guess[batch]) - target[batch]) * weight[batch]
            rate = _RATE * min(step / _WARM_UP, 1) * (1 - step / len(batches))
            for depth, layer in reversed(list(enumerate(layers))):
                slope = np.vstack([seen[depth].T @ error, error.sum(axis=0)])
                if depth:
                    error = (error @ layer[:-1].T) * (seen[depth] > 0)
                pace[depth] += 0.1 * (slope + 1e-12 - pace[depth])  # The offsets keep clear of slow, denormal numbers.
                scale[depth] += 0.01 * (slope**2 + 1e-12 - scale[depth])
                layer[:-1] *= 1 - rate * self.decay
                layer -= rate * (1 - 0.99**step) ** 0.5 * pace[depth] / np.sqrt(scale[depth])
        return layers


def input_table(features: pd.DataFrame, rows: Array, context: pd.DataFrame) -> pd.DataFrame:
    """Those rows of `features` beside `context`, in one block of memory that the learners can read without a copy."""
    table = np.empty((len(rows), features.shape[1] + context.shape[1]), np.float32)
    for column, (_, values) in enumerate(features.items()):
        table[:, column] = values.to_numpy()[rows]
    table[:, features.shape[1] :] = context.to_numpy(np.float32)
    return pd.DataFrame(table, columns=[*features, *context], copy=False)


def sigmoid(odds: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(odds / 2)


def logit(chance: Any) -> Any:
    chance = np.clip(chance, 1e-5, 1 - 1e-5)
    return np.log(chance / (1 - chance))


def _forward(inputs: Array, layers: list[Array]) -> list[Array]:
    seen = [inputs]
    for layer in layers[:-1]:
        seen.append(np.maximum(seen[-1] @ layer[:-1] + layer[-1], 0))
    return [*seen, seen[-1] @ layers[-1][:-1] + layers[-1][-1]]


def _scales(sample: Array) -> dict[str, Array]:
    """Each input becomes the mean of its rank and its value, standardised. Nothing is extrapolated."""
    missing = np.isnan(sample)
    knots, levels = np.zeros((2, sample.shape[1], _KNOTS))
    for column in np.flatnonzero(~missing.all(axis=0)):
        values = sample[~missing[:, column], column]
        points = np.unique(np.quantile(values, np.linspace(0, 1, _KNOTS)))
        level = np.linspace(0, 2, len(points)) + 2 * (points - points[0]) / (np.ptp(points) + 1e-9)
        spread = np.interp(values, points, level)
        for table, row in ((knots, points), (levels, (level - spread.mean()) / (spread.std() + 0.1))):
            table[column] = np.pad(row, (0, _KNOTS - len(row)), mode="edge")
    patterns = {missing[:, column].tobytes(): column for column in np.flatnonzero(missing.any(axis=0))}
    return {"knots": knots, "levels": levels, "gappy": np.array(list(patterns.values()), dtype=int)}


def _scaled(table: Array, scales: dict[str, Array]) -> Array:
    """A missing value counts as the mean, and is pointed out in a column of its own."""
    scaled = np.empty((len(table), table.shape[1] + len(scales["gappy"])), np.float32)
    for column, (knots, levels) in enumerate(zip(scales["knots"], scales["levels"], strict=True)):
        scaled[:, column] = np.nan_to_num(np.interp(table[:, column], knots, levels), copy=False)
    scaled[:, table.shape[1] :] = 2 * np.isnan(table[:, scales["gappy"]])
    return scaled
