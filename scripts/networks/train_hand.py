"""Fine-tunes a landmark network for crops of a given size, and writes OUT/hand.onnx.

    train_hand.py WORK DATA START OUT SIDE STEPS

START is a folder with the hand.onnx to start from, and a palm.onnx, whose false palms it learns to refuse.
"""

import itertools
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor
from torch.nn import functional

from fit import BATCH, fit
from geometry import DEPTH_SCALE, PALM_SIDE, Region, warp
from network import Network, load
from reader import Hand, Reader
from samples import SHAPES
from scenes import Scenes

RATE = 1.3e-3
NEGATIVES = 3  # crops with no hand in each batch
SEARCH_EVERY, SEARCHED_ROOMS = 2000, 1000  # steps between searches for false hands, and pictures in each
SHAPE_RATE = 2.0  # stands for the size of the new output's weights, which start at zero


def resize_input(model: onnx.ModelProto, side: int) -> None:
    """Make the network take crops of another size, and give its landmarks in their pixels."""
    graph = model.graph
    _, height, width, _ = graph.input[0].type.tensor_type.shape.dim
    landmarks = next(node for node in graph.node if node.op_type == "Gemm")
    for tensor in graph.initializer:
        if tensor.name in landmarks.input:
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor) * (side / width.dim_value), tensor.name))
    height.dim_value = width.dim_value = side
    del graph.value_info[:]


def add_shape_output(model: onnx.ModelProto) -> None:
    """Add a softmax over the shapes to the pooled features."""
    graph = model.graph
    first = next(node for node in graph.node if node.op_type == "Gemm")
    features = next(t.dims[1] for t in graph.initializer if t.name == first.input[1])
    graph.initializer.append(numpy_helper.from_array(np.zeros((len(SHAPES), features), np.float32), "shape_weights"))
    graph.initializer.append(numpy_helper.from_array(np.zeros(len(SHAPES), np.float32), "shape_biases"))
    graph.node.append(helper.make_node("Gemm", [first.input[0], "shape_weights", "shape_biases"], ["shape_logits"], transB=1))
    graph.node.append(helper.make_node("Softmax", ["shape_logits"], ["shapes"]))
    graph.output.append(helper.make_tensor_value_info("shapes", onnx.TensorProto.FLOAT, [1, len(SHAPES)]))


def false_hands(scenes: Scenes, reader: Reader) -> list[np.ndarray]:
    """Search pictures with no hand as handplay does, and return the crops that are not firmly refused."""
    crops = []
    for _ in range(SEARCHED_ROOMS):
        room = scenes.room(3 * PALM_SIDE, 0.15)
        whole = Region(len(room) / 2, len(room) / 2, len(room) * scenes.rng.choice([1, 1, 1.8]))
        for region in reader.palms(room, whole.crop(PALM_SIDE), -1.8, 2):
            for _ in range(2):
                if (hand := reader.read(room, region)).trust < 0.03:
                    break
                crops.append(warp(room, region.crop(reader.side), reader.side))
                region = hand.region
    return crops


def hand_losses(outputs: list[Tensor], hands: list[Hand], side: int) -> dict[str, Tensor]:
    """Return the losses of a batch whose first crops show the hands, and whose others show none."""

    def wanted(name: str) -> Tensor:
        return torch.tensor(np.array([getattr(h, name) for h in hands]), dtype=torch.float32)

    def centred(world: Tensor) -> Tensor:
        return world - world.mean(1, keepdim=True).detach()

    points, _, right, world, shapes = (output[: len(hands)] for output in outputs)
    presence, trust, is_real = outputs[1][:, 0], wanted("trust"), wanted("right").isfinite()
    place = wanted("points") * torch.tensor([1, 1, DEPTH_SCALE])
    world, true_world = world.view(-1, 21, 3), wanted("world")
    world_error = torch.where(is_real[:, None, None], world - true_world, 0.5 * (centred(world) - centred(true_world)))
    side_error = functional.binary_cross_entropy_with_logits(right[:, 0], wanted("right").nan_to_num(), reduction="none")
    return {
        "points": (trust * (points.view(-1, 21, 3) - place).abs().mean((1, 2))).mean() * 90 / side,
        "world": (trust * world_error.abs().mean((1, 2))).mean() * 200,
        "presence": 2 * functional.binary_cross_entropy_with_logits(presence, (torch.arange(BATCH) < len(hands)).float()),
        "side": 0.3 * (trust * is_real * side_error).mean(),
        "shape": functional.cross_entropy(shapes, wanted("shape").long(), ignore_index=-1, label_smoothing=0.03),
    }


def main() -> None:
    (work, data, start, out), (side, steps) = map(Path, sys.argv[1:5]), map(int, sys.argv[5:])
    rng = np.random.default_rng(2)
    scenes = Scenes(work, data, 0.25, rng)
    model = load(start / "hand.onnx")
    resize_input(model, side)
    if model.graph.output[-1].name != "shapes":
        add_shape_output(model)
    network = Network(model)
    network.sizes["shape_weights"] = torch.tensor(SHAPE_RATE)
    hard: list[np.ndarray] = []
    batches = itertools.count()

    def negative() -> np.ndarray:
        if not hard or rng.random() < 0.25:
            return scenes.finish_crop(scenes.room(side, 0.08), False)
        crop = hard[int(len(hard) * rng.random() ** 0.6)]  # the latest are the hardest
        view = Region(side / 2, side / 2, side * rng.uniform(0.85, 1.05), rng.normal(0, 0.15)).crop(side)
        return scenes.finish_crop(np.ascontiguousarray(warp(crop, view, side)[:, :: rng.choice([-1, 1])]), rng.random() < 0.5)

    def losses() -> dict[str, Tensor]:
        if next(batches) % SEARCH_EVERY == SEARCH_EVERY // 4:
            hard.extend(false_hands(scenes, Reader(start / "palm.onnx", out / "hand.onnx")))
            print(f"{len(hard)} false hands so far", flush=True)
        pixels, hands = zip(*(scenes.crop(side) for _ in range(BATCH - NEGATIVES)), strict=True)
        batch = np.stack([*pixels, *(negative() for _ in range(NEGATIVES))])
        return hand_losses(network(torch.from_numpy(batch)), list(hands), side)

    fit(network, losses, steps, RATE, out / "hand.onnx")


if __name__ == "__main__":
    main()
