"""Builds an untrained palm detector on a MobileNetV4 that was trained on ImageNet.

It has the anchors and the outputs of MediaPipe's detector, and layers that can all run in eight bits.
"""

import numpy as np
import onnx
import timm
from torch import nn

from builder import Builder
from geometry import ANCHOR_SIZES, ANCHORS, PALM_SIDE, PALM_VALUES

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
SCORE_RATE, BOX_RATE = 0.15, 1.5  # see builder.HIDDEN_RATE


class DetectorBuilder(Builder):
    def trained(self, x: str, conv: nn.Conv2d, norm: nn.BatchNorm2d) -> str:
        """Add a convolution of the backbone, with its batch normalisation folded in, and its activation."""
        filters, biases = nn.utils.fuse_conv_bn_weights(conv.weight, None, norm.running_mean, norm.running_var, norm.eps, norm.weight, norm.bias)
        if conv.in_channels == 3:  # the backbone expects normalised colours
            filters = filters / filters.new_tensor(timm.data.IMAGENET_DEFAULT_STD)[:, None, None]
            biases = biases - filters.sum((2, 3)) @ filters.new_tensor(timm.data.IMAGENET_DEFAULT_MEAN)
        x = self.conv(x, filters.detach().numpy(), biases.detach().numpy(), conv.stride[0], conv.groups)
        return self.node("Relu", x) if isinstance(norm.act, nn.ReLU) else x

    def merge(self, coarse: str, fine: str, channels: tuple[int, int, int], cells: int) -> str:
        """Add a step of the feature pyramid. The channels are those of coarse, of fine and of the result."""
        width = channels[2]
        size = self.constant([1, width, cells, cells], np.int64)
        larger = self.node("Resize", self.new(coarse, (channels[0], width, 1), 0.4), "", "", size, mode="nearest")
        x = self.node("Add", larger, self.new(fine, (channels[1], width, 1), 0.4))
        for _ in range(2):
            x = self.node("Relu", self.new(x, (width, width, 3), 1.3))
        return x

    def head(self, x: str, channels: int, biases: np.ndarray, rate: float) -> str:
        """Add outputs for each anchor. The biases have a row for each anchor of a cell."""
        x = self.node("Transpose", self.new(x, (channels, biases.size, 1), 0, biases.ravel(), rate), perm=[0, 2, 3, 1])
        return self.node("Reshape", x, self.constant([1, -1, biases.shape[1]], np.int64))


def build() -> tuple[onnx.ModelProto, dict[str, float]]:
    """Return the detector, and how fast each of its new weights should learn."""
    backbone, b = timm.create_model(BACKBONE, pretrained=True), DetectorBuilder(PALM_SIDE)
    x, stages = b.trained(b.pixels, backbone.conv_stem, backbone.bn1), []
    for stage in backbone.blocks[:4]:
        for block in stage:
            layers, before = [m for m in block.modules() if isinstance(m, nn.Conv2d | nn.BatchNorm2d)], x
            for conv, norm in zip(layers[::2], layers[1::2], strict=True):
                x = b.trained(x, conv, norm)
            x = b.node("Add", x, before) if block.has_skip else x
        stages.append(x)
    coarse = b.merge(stages[3], stages[2], (128, 96, 96), PALM_SIDE // 16)
    fine = b.merge(coarse, stages[1], (96, 64, 48), PALM_SIDE // 8)

    boxes, scores = [], []
    for x, channels, sizes in zip([fine, coarse], [48, 96], ANCHOR_SIZES.values(), strict=True):
        start = np.zeros((len(sizes), PALM_VALUES))
        start[:, 2:4] = np.array(sizes)[:, None] * PALM_SIDE
        boxes.append(b.head(x, channels, start, BOX_RATE))
        scores.append(b.head(x, channels, np.full((len(sizes), 1), -4), SCORE_RATE))
    outputs = {b.node("Concat", *parts, axis=1): [1, len(ANCHORS), width] for parts, width in ((boxes, PALM_VALUES), (scores, 1))}
    return b.model(outputs), b.rates
