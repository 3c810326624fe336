"""The rating LSTM: one encoder shared by all players and one by all clubs, so a newcomer needs no slot of his own."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from predictors.ratings.inputs import Inputs
from predictors.ratings.timeline import Table

USUAL_RATING = 6.9


@dataclass(frozen=True)
class Settings:
    hidden: int = 16
    dense: int = 48
    dropout: float = 0.6
    decay: float = 0.1
    rate: float = 0.004
    batch: int = 256
    epochs: int = 3
    seed: int = 0


class RatingNetwork(nn.Module):
    def __init__(self, inputs: Inputs, settings: Settings) -> None:
        super().__init__()
        self.player = nn.LSTM(inputs.player_matches.shape[1], settings.hidden, batch_first=True)
        self.club = nn.LSTM(inputs.club_matches.shape[1], settings.hidden, batch_first=True)
        width = inputs.long_run.shape[1]
        self.drop = nn.Dropout(settings.dropout)
        self.dense = nn.Sequential(
            nn.Linear(3 * settings.hidden + width, settings.dense), nn.SiLU(), nn.Linear(settings.dense, 1)
        )
        self.direct = nn.Linear(width, 1)
        nn.init.zeros_(self.direct.weight)

    def forward(self, inputs: Inputs, starts: np.ndarray) -> Tensor:
        player = self.player(torch.from_numpy(inputs.player_matches[inputs.player[starts]]))[0][:, -1]
        # Team-mates share their clubs' windows, and each is read once.
        windows = np.concatenate([inputs.club[starts], inputs.opponent[starts]])
        _, first, back = np.unique(windows[:, -1], return_index=True, return_inverse=True)
        clubs = self.club(torch.from_numpy(inputs.club_matches[windows[first]]))[0][:, -1]
        club, opponent = clubs.index_select(0, torch.from_numpy(back)).chunk(2)
        long_run = torch.from_numpy(inputs.long_run[starts])
        form = self.drop(torch.cat([player, club, opponent], dim=1))
        lift = self.dense(torch.cat([form, long_run], dim=1)) + self.direct(long_run)
        return 10 * torch.sigmoid(np.log(USUAL_RATING / (10 - USUAL_RATING)) + lift[:, 0] / 4)


def fit(inputs: Inputs, ratings: Table, settings: Settings) -> RatingNetwork:
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    network = RatingNetwork(inputs, settings)
    batches = -(-len(ratings) // settings.batch)
    optimiser = torch.optim.AdamW(network.parameters(), settings.rate, weight_decay=settings.decay, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, settings.epochs * batches)
    side = inputs.club[:, -1]
    for _ in range(settings.epochs):
        # Shuffled by side, so that a batch holds whole elevens.
        order = np.argsort(random.permutation(side.max() + 1)[side], kind="stable")
        for starts in np.array_split(order, batches):
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.mse_loss(network(inputs, starts), torch.from_numpy(ratings[starts])))
            optimiser.step()
            schedule.step()
    return network


@torch.no_grad()
def run(network: RatingNetwork, inputs: Inputs) -> Table:
    return np.asarray(network.eval()(inputs, np.arange(len(inputs.player))).numpy())
