"""Trains the palm detector, and writes WORK/palm.onnx.

train_palm.py WORK DATA STEPS
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_iou

import detector
from fit import BATCH, fit
from geometry import ANCHOR_OFFSETS, ANCHORS, PALM_KEYPOINTS, PALM_SIDE
from network import Network
from reader import Hand
from scenes import Scenes

RATE = 4e-3
POSITIVES = 5  # anchors that must find each palm
PALM_SHARE = 0.35  # of its hand's region: the side of a palm's box, as MediaPipe draws it


def palm_row(hand: Hand) -> Tensor:
    """Return what the network should say of a hand: the box that leads to its region, and the keypoints."""
    size = hand.region.side * PALM_SHARE
    centre = hand.region.raised(-size / 2)
    return torch.tensor([centre.x, centre.y, size, size, *hand.points[PALM_KEYPOINTS, :2].ravel()], dtype=torch.float32)


def corners(centres: Tensor, sizes: Tensor) -> Tensor:
    return torch.cat([centres - sizes.clamp(min=1) / 2, centres + sizes.clamp(min=1) / 2], -1)


def frame_losses(rows: Tensor, logits: Tensor, hands: list[Hand]) -> Tensor:
    """Return the losses for missed palms, false palms and misplaced palms in one frame."""
    anchors = torch.from_numpy(ANCHORS)
    missed = misplaced = logits.new_zeros(())
    background = torch.ones_like(logits, dtype=torch.bool)
    for hand in hands:
        want = palm_row(hand)
        box = corners(want[:2], want[2:4])[None]
        found = box_iou(box, corners(rows[:, :2], rows[:, 2:4]).detach())[0]
        fitting = box_iou(box, corners(anchors[:, :2], anchors[:, 2:]))[0]
        background &= (found < 0.25) & (fitting < 0.3)
        if want[2] < 7 or want[:2].min() < 0 or want[:2].max() > PALM_SIDE:
            continue
        # Choosing by the network's own answers too lets each anchor keep to the palms that it is good at.
        chosen = (fitting + found * (0.5 + logits.detach().sigmoid())).topk(3 * POSITIVES).indices
        missed = missed + functional.softplus(-logits[chosen[:POSITIVES]]).mean()
        errors = (rows[chosen] - want).abs() / want[2]
        misplaced = misplaced + hand.trust * errors.mean()
    false = (functional.softplus(logits) * logits.sigmoid().square())[background].sum() / POSITIVES  # focal loss
    return torch.stack([0.5 * missed, 2 * false, 4 * misplaced])


def main() -> None:
    work, data, steps = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    scenes = Scenes(work, data, 0.22, np.random.default_rng(1))
    model, rates = detector.build()
    network = Network(model)
    network.sizes |= {name: torch.tensor(rate) for name, rate in rates.items()}

    def losses() -> dict[str, Tensor]:
        pixels, hands = zip(*(scenes.frame() for _ in range(BATCH)), strict=True)
        rows, logits = network(torch.from_numpy(np.stack(pixels)))
        each = map(frame_losses, rows + torch.from_numpy(ANCHOR_OFFSETS), logits[..., 0], hands)
        return dict(zip(["missed", "false", "misplaced"], torch.stack(list(each)).mean(0), strict=True))

    fit(network, losses, steps, RATE, work / "palm.onnx")


if __name__ == "__main__":
    main()
