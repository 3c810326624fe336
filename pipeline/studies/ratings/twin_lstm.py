"""The write-up's network: an embedding, an LSTM for each club, a dense layer and a sigmoid."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from pipeline.studies.ratings.slots import SLOTS, Matches

EPOCHS = 30  # The write-up gives no number. It is fixed, since stopping on the test season would flatter the result.


@dataclass(frozen=True)
class Setup:
    batch: int = 16
    hidden: int = 32
    embedding: int = 32
    dropout: float = 0.5


class TwinLstm(nn.Module):
    def __init__(self, width: int, outputs: int, setup: Setup) -> None:
        super().__init__()
        self.embed, self.drop = nn.Linear(width, setup.embedding), nn.Dropout(setup.dropout)
        self.home = nn.LSTM(setup.embedding, setup.hidden, batch_first=True)
        self.away = nn.LSTM(setup.embedding, setup.hidden, batch_first=True)
        self.dense = nn.Linear(2 * setup.hidden, outputs)

    def forward(self, windows: Tensor) -> Tensor:
        home, away = self.drop(self.embed(windows)).unbind(1)
        form = torch.cat([self.home(home)[0][:, -1], self.away(away)[0][:, -1]], dim=1)
        outputs: Tensor = self.dense(self.drop(form))
        return outputs


def rating_errors(matches: Matches, setup: Setup) -> list[tuple[float, float]]:
    """Training and test MSE on those who started, after each epoch."""

    def error(outputs: Tensor, ratings: Tensor) -> Tensor:
        return ((10 * outputs.sigmoid() - ratings)[ratings > 0] ** 2).mean()

    ratings, test = torch.from_numpy(matches.ratings), torch.tensor(matches.held_out)
    return [
        (error(outputs[~test], ratings[~test]).item(), error(outputs[test], ratings[test]).item())
        for outputs in _train(matches, setup, 2 * SLOTS, ratings, error)
    ]


def result_accuracy(matches: Matches, setup: Setup) -> tuple[float, float]:
    """The share of training and test matches whose result a win, draw or loss head gets right."""
    *_, outputs = _train(matches, setup, 3, torch.tensor(matches.results), nn.functional.cross_entropy)
    right = outputs.argmax(dim=1).numpy() == matches.results
    return right[~matches.held_out].mean(), right[matches.held_out].mean()


def _train(
    matches: Matches, setup: Setup, outputs: int, targets: Tensor, loss: Callable[[Tensor, Tensor], Tensor]
) -> Iterator[Tensor]:
    """Yields the outputs for every match after each epoch."""
    torch.manual_seed(0)
    random, training = np.random.default_rng(0), np.flatnonzero(~matches.held_out)
    network = TwinLstm(matches.encodings.shape[1], outputs, setup)
    optimiser = torch.optim.Adam(network.parameters(), 0.001, fused=True)

    def run(chosen: np.ndarray) -> Tensor:
        found: Tensor = network(torch.from_numpy(matches.encodings[matches.windows[chosen]]))
        return found

    for _ in range(EPOCHS):
        network.train()
        for batch in np.array_split(random.permutation(training), math.ceil(len(training) / setup.batch)):
            optimiser.zero_grad()
            torch.autograd.backward(loss(run(batch), targets[batch]))
            optimiser.step()
        network.eval()
        with torch.no_grad():
            everything = torch.cat([run(part) for part in np.array_split(np.arange(len(targets)), 16)])
        yield everything
