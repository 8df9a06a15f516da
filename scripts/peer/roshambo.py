"""Plays Kool A.I. and Greenberg against the bots of the International RoShamBo Programming Competition.

roshambo.py KOOLAI SEEDS
"""

import ctypes
import statistics
import subprocess
import sys
from collections.abc import Callable

import pyspiel

MOVES = ["rock", "paper", "scissors"]
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={pyspiel.ROSHAMBO_NUM_THROWS})")

Player = Callable[[pyspiel.State], int]


def bot(seat: int, name: str) -> Player:
    player: Player = pyspiel.make_roshambo_bot(seat, name).step
    return player


def kool_ai(program: subprocess.Popen[str], seed: int) -> Player:
    def step(state: pyspiel.State) -> int:
        assert program.stdin and program.stdout
        history = state.history()
        print(MOVES[history[-1]] if history else seed, file=program.stdin, flush=True)
        return MOVES.index(program.stdout.readline().strip())

    return step


def net(player: Player, opponent: str, seed: int) -> float:
    """Return a player's wins less its losses in one match."""
    ctypes.CDLL(None).srandom(seed)  # the bots draw from the C library
    other, state = bot(1, opponent), GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_actions([player(state), other(state)])
    return float(state.returns()[0])


def summary(results: list[float]) -> str:
    """Return the mean, and two standard errors of it."""
    return f"{statistics.mean(results):+7.1f} ± {2 * statistics.stdev(results) / len(results) ** 0.5:5.1f}"


def main() -> None:
    seeds, rows = range(1, int(sys.argv[2]) + 1), []
    print(f"{'opponent':16}  {'Kool A.I.':>15}  {'Greenberg':>15}")
    with subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        for i, name in enumerate(pyspiel.roshambo_bot_names()):
            ours = [net(kool_ai(program, 100 * seed + i), name, 100 * seed + i) for seed in seeds]
            theirs = [net(bot(0, "greenberg"), name, 100 * seed + i) for seed in seeds]
            print(f"{name:16}  {summary(ours)}  {summary(theirs)}", flush=True)
            rows.append((ours, theirs))
    means = [[statistics.mean(one_seed) for one_seed in zip(*player, strict=True)] for player in zip(*rows, strict=True)]
    print(f"{'mean':16}  {summary(means[0])}  {summary(means[1])}")


if __name__ == "__main__":
    main()
