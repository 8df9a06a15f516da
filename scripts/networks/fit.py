"""The training loop of all the networks."""

import math
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from network import Network

BATCH = 16
WARM_UP = 60  # steps
REPORT_EVERY = 250  # steps; the network is saved as often


def fit(network: Network, losses: Callable[[], dict[str, Tensor]], steps: int, rate: float, path: Path) -> None:
    """Train with Adam and a cosine schedule. Each call of losses draws a batch and runs the network on it.

    The network is saved to path as it learns, and a run that was stopped goes on from there.
    """
    done = network.load(path) if path.exists() else 0
    network.save(path, done)
    optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
    sums: dict[str, float] = {}
    started = time.monotonic()
    for step in range(done + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = rate * min((step - done) / WARM_UP, (1 + math.cos(math.pi * step / steps)) / 2)
        parts = losses()
        optimiser.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        optimiser.step()
        sums = {name: sums.get(name, 0) + part.item() for name, part in parts.items()}
        if step % REPORT_EVERY == 0 or step == steps:
            means = ", ".join(f"{name} {total / REPORT_EVERY:.3f}" for name, total in sums.items())
            print(f"step {step} of {steps}, {time.monotonic() - started:.0f} s: {means}", flush=True)
            sums = {}
            network.save(path, step)
