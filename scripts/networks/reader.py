"""Runs a palm network and a landmark network from their ONNX files."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from geometry import ANCHOR_OFFSETS, DEPTH_SCALE, PALM_SIDE, Region, hand_region, move, palm_region, scaling, shift, turn, warp


@dataclass
class Hand:
    points: np.ndarray  # 21 by 3, in the picture's pixels
    world: np.ndarray  # the same in metres
    right: float  # the probability that it is a right hand; NaN if unknown
    trust: float  # the weight of its landmarks in training, from 0 to 1
    shape: int = -1  # an index into SHAPES; -1 if unknown

    def moved(self, transform: np.ndarray) -> "Hand":
        right = self.right if np.linalg.det(transform) > 0 else 1 - self.right
        return Hand(move(self.points, transform), turn(self.world, transform), right, self.trust, self.shape)

    @property
    def region(self) -> Region:
        return hand_region(self.points)


def session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


class Reader:
    def __init__(self, palm: Path, hand: Path) -> None:
        self._palm, self._hand = session(palm), session(hand)
        self.side = self._hand.get_inputs()[0].shape[1]

    def palms(self, pixels: np.ndarray, view: np.ndarray, min_logit: float, most: int) -> list[Region]:
        """Return the hand regions of the best palms. The view is a transform to the network's input."""
        rows, logits = self._palm.run(None, {"input": warp(pixels, view, PALM_SIDE, cv2.BORDER_CONSTANT)[None]})
        found: list[Region] = []
        for i in np.argsort(-logits[0, :, 0])[:30]:
            if logits[0, i, 0] < min_logit or len(found) == most:
                break
            row = move((rows[0, i] + ANCHOR_OFFSETS[i]).reshape(-1, 2), np.linalg.inv(view)).ravel()
            row[2:4] = rows[0, i, 2] / np.sqrt(abs(np.linalg.det(view)))
            region = palm_region(row)
            if not any(other.holds(region.x, region.y, 0.25) for other in found):
                found.append(region)
        return found

    def read(self, pixels: np.ndarray, region: Region, mirrored: bool = False) -> Hand:
        """Read the hand in a region. Its trust is the network's presence score."""
        crop = region.crop(self.side)
        if mirrored:
            crop = shift(self.side, 0) @ scaling(-1, 1) @ crop
        points, presence, right, world = self._hand.run(None, {"input": warp(pixels, crop, self.side)[None]})[:4]
        hand = Hand(points.reshape(-1, 3) / [1, 1, DEPTH_SCALE], world.reshape(-1, 3), right.item(), presence.item())
        return hand.moved(np.linalg.inv(crop))
