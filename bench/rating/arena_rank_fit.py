"""The peer's side of the arena benchmark: arena-rank's ratings and intervals for a file. Prints its first model."""

import sys

import pandas
from arena_rank.models.bradley_terry import BradleyTerry
from arena_rank.utils.data_utils import PairDataset

votes = PairDataset.from_pandas(pandas.read_csv(sys.argv[1]))
board = BradleyTerry(n_competitors=len(votes.competitors)).compute_ratings_and_cis(votes)
print(board["competitors"][int(board["ratings"].argmax())])
