"""Trains the small network that follows an open eye, and writes WORK/eye.onnx.

    train_eye.py WORK DATA NETWORKS STEPS

NETWORKS is the folder with MediaPipe's face.onnx and mesh.onnx, which are its teachers.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from builder import Builder
from eyes import SIDE, crop, find_eyes
from fit import fit
from network import Network

RATE, BATCH = 1.2e-2, 32
LAYERS = [(3, 16, 2), (16, 16, 1), (16, 24, 2), (24, 32, 2)]  # inputs, outputs and stride
HIDDEN = 32
NOISE = 1e-3  # a variance; a flat crop's grain is not raised to full contrast


def build() -> Network:
    b = Builder(SIDE)
    x = b.node("InstanceNormalization", b.pixels, b.constant(np.ones(3)), b.constant(np.zeros(3)), epsilon=NOISE)
    for inputs, outputs, stride in LAYERS:
        x = b.node("Relu", b.new(x, (inputs, outputs, 3), 1.4, stride=stride))
    features = LAYERS[-1][1] * (SIDE // 8) ** 2
    x = b.node("Reshape", x, b.constant([1, features, 1, 1], np.int64))
    x = b.new(b.node("Relu", b.new(x, (features, HIDDEN, 1), 1.4, rate=0.04)), (HIDDEN, 3, 1), 0.05, rate=0.03)
    network = Network(b.model({b.node("Reshape", x, b.constant([1, 3], np.int64)): [1, 3]}))
    network.sizes |= {name: torch.tensor(rate) for name, rate in b.rates.items()}
    return network


def main() -> None:
    (work, data, networks), steps = map(Path, sys.argv[1:4]), int(sys.argv[4])
    eyes = find_eyes(sorted([*data.glob("boxes/*/images/*"), *data.glob("train/hagrid-[3w]*/*/*"), *data.glob("train/webcam-*/*/*")]), networks)
    covers = [cv2.imread(path, cv2.IMREAD_COLOR_RGB) for path in sorted(data.glob("train/hagrid-crops/*/*"))]
    print(f"{len(eyes)} open eyes", flush=True)
    rng, network = np.random.default_rng(4), build()

    def losses() -> dict[str, Tensor]:
        pixels, answers = zip(*(crop(rng, eyes, covers) for _ in range(BATCH)), strict=True)
        got, wanted = network(torch.from_numpy(np.stack(pixels)))[0], torch.tensor(answers, dtype=torch.float32)
        errors = (got - wanted.nan_to_num()).abs() * wanted.isfinite()
        return {"aspect": 10 * errors[:, 0].mean(), "offset": 10 * errors[:, 1:].mean()}

    fit(network, losses, steps, RATE, work / "eye.onnx")


if __name__ == "__main__":
    main()
