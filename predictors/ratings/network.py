"""The rating LSTM: one encoder shared by all players and one by all clubs, so a newcomer needs no slot of his own."""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from predictors.ratings.inputs import Inputs
from predictors.ratings.timeline import Table

USUAL_RATING = 6.9
# A season has only 760 club windows. A larger or less noisy club encoder learns their results by heart.
PLAYER_UNITS, CLUB_UNITS, DENSE_UNITS = 16, 4, 32
PLAYER_DROPOUT, CLUB_DROPOUT, FORM_DROPOUT = 0.2, 0.7, 0.3
EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 4, 256, 0.004, 0.1


class Encoder(nn.Module):
    """Ten matches in, the LSTM's last state out."""

    def __init__(self, matches: Table, units: int, dropout: float) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.lstm = nn.LSTM(matches.shape[1], units, batch_first=True)

    def forward(self, windows: Table) -> Tensor:
        states: Tensor = self.lstm(self.drop(torch.from_numpy(windows)))[0]
        return states[:, -1]


class RatingNetwork(nn.Module):
    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        width = inputs.long_run.shape[1]
        self.player = Encoder(inputs.player_matches, PLAYER_UNITS, PLAYER_DROPOUT)
        self.club = Encoder(inputs.club_matches, CLUB_UNITS, CLUB_DROPOUT)
        self.drop = nn.Dropout(FORM_DROPOUT)
        self.dense = nn.Sequential(
            nn.Linear(PLAYER_UNITS + 2 * CLUB_UNITS + width, DENSE_UNITS), nn.SiLU(), nn.Linear(DENSE_UNITS, 1)
        )
        self.direct = nn.Linear(width, 1)
        nn.init.zeros_(self.direct.weight)

    def forward(self, inputs: Inputs, starts: NDArray[np.intp]) -> Tensor:
        player = self.player(inputs.player_matches[inputs.player[starts]])
        # Team-mates share their clubs' windows, and each is read once.
        windows = np.concatenate([inputs.club[starts], inputs.opponent[starts]])
        _, first, back = np.unique(windows[:, -1], return_index=True, return_inverse=True)
        clubs = self.club(inputs.club_matches[windows[first]])
        club, opponent = clubs.index_select(0, torch.from_numpy(back)).chunk(2)
        long_run = torch.from_numpy(inputs.long_run[starts])
        form = self.drop(torch.cat([player, club, opponent], dim=1))
        lift = self.dense(torch.cat([form, long_run], dim=1)) + self.direct(long_run)
        return 10 * torch.sigmoid(math.log(USUAL_RATING / (10 - USUAL_RATING)) + lift[:, 0] / 4)


def fit(inputs: Inputs, ratings: Table, seed: int) -> RatingNetwork:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = RatingNetwork(inputs)
    batches = math.ceil(len(ratings) / BATCH)
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, EPOCHS * batches)
    side = inputs.club[:, -1]
    for _ in range(EPOCHS):
        # Shuffled by side, so that a batch holds whole elevens.
        order = np.argsort(random.permutation(side.max() + 1)[side], kind="stable")
        for starts in np.array_split(order, batches):
            optimiser.zero_grad()
            loss = nn.functional.mse_loss(network(inputs, starts), torch.from_numpy(ratings[starts]))
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return network


@torch.no_grad()
def run(network: RatingNetwork, inputs: Inputs) -> Table:
    return np.asarray(network.eval()(inputs, np.arange(len(inputs.player))).numpy())
