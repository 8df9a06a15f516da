"""Composes the samples and pictures of rooms into the networks' inputs."""

import math
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

import samples
from augment import blend, degrade, distortion, log_uniform
from geometry import HAND_SIDE, PALM_SIDE, Region, rotation, scaling, shift, warp
from reader import Hand

MIN_REGION = 52  # pixels; the crop of a smaller hand is a blur that could be anything
MIN_CONTRAST = 22  # levels between a cut-out and what is behind it; with less, a network learns to guess


def _rooms(data: Path, rng: Generator) -> list[np.ndarray]:
    """Return the pictures with no hand, and the others with each hand's box covered by one of those."""
    empty = [cv2.imread(path, cv2.IMREAD_COLOR_RGB) for path in sorted(data.glob("boxes/hagrid-no-hands/images/*"))]
    rooms = 2 * empty
    for path in sorted(data.glob("boxes/hagrid-frames/images/*")):
        room = cv2.imread(path, cv2.IMREAD_COLOR_RGB)
        for _, box in samples.boxes(path, room):
            (left, top), (right, bottom) = ((box[:2] + side * 0.6 * box[2:]).clip(0).astype(int) for side in (-1, 1))
            hole, cover = room[top:bottom, left:right], empty[rng.integers(len(empty))]
            hole[:] = cv2.resize(cover[: len(cover) // 3, : cover.shape[1] // 4], hole.shape[1::-1])
        rooms.append(room)
    return rooms


class Scenes:
    def __init__(self, work: Path, data: Path, mannequin_share: float, rng: Generator) -> None:
        self.rng, self.samples = rng, samples.load(work)
        self.pixels = [s.pixels() for s in self.samples]
        self.rooms = _rooms(data, rng)
        weights = samples.weights(self.samples, mannequin_share)
        self._any, self._cutouts = weights.cumsum(), (weights * [s.is_cutout for s in self.samples]).cumsum()

    def _pick(self, running_sum: np.ndarray) -> int:
        return int(np.searchsorted(running_sum, self.rng.random() * running_sum[-1]))

    def room(self, side: int, smallest: float) -> np.ndarray:
        """Return a part of a picture with no hand."""
        rng = self.rng
        room = self.rooms[rng.integers(len(self.rooms))]
        height, width = room.shape[:2]
        size = log_uniform(rng, smallest, 1.2) * max(width, height)
        angle = rng.uniform(-math.pi, math.pi) if rng.random() < 0.4 else rng.normal(0, 0.15)
        centre = shift(-width * rng.uniform(0.25, 0.75), -height * rng.uniform(0.25, 0.75))
        return warp(room, Region(0, 0, size, angle).crop(side) @ distortion(rng) @ centre, side, cv2.BORDER_REFLECT)

    def _paste(self, under: np.ndarray, index: int, transform: np.ndarray) -> np.ndarray:
        layer = warp(self.pixels[index], transform, len(under), cv2.BORDER_CONSTANT)
        colour, alpha = cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB), layer[..., 3].copy()
        if self.samples[index].is_cutout and max(cv2.mean(cv2.absdiff(colour, under), alpha)) < MIN_CONTRAST:
            colour = cv2.convertScaleAbs(colour, alpha=0.6 if cv2.mean(colour, alpha)[0] > 110 else 1.6)
        return blend(under, colour, alpha / np.float32(255))

    def frame(self) -> tuple[np.ndarray, list[Hand]]:
        """Return an input for the palm network, and the hands in it."""
        rng = self.rng
        pixels = self.room(PALM_SIDE, 0.25)
        hands: list[Hand] = []
        for layer in range(rng.choice([0, 1, 2, 3], p=[0.1, 0.4, 0.35, 0.15])):
            index = self._pick(self._cutouts if layer else self._any)
            sample = self.samples[index]
            region = sample.hands[0].region
            size = log_uniform(rng, 32, 130 if layer else 360)
            if not sample.is_cutout:  # a photograph keeps about its own framing
                size = min(region.side * PALM_SIDE / max(self.pixels[index].shape) * log_uniform(rng, 0.6, 2.4), 360)
            x, y = rng.uniform(0.1, 0.9, 2) * PALM_SIDE
            if any(h.region.holds(x, y, 0.4 + 0.5 * size / h.region.side) for h in hands):
                continue
            angle = rng.uniform(-math.pi, math.pi) if rng.random() < 0.55 else rng.normal(0, 0.25)
            scale = scaling(size / region.side, size / region.side)
            transform = shift(x, y) @ distortion(rng) @ scale @ rotation(angle) @ shift(-region.x, -region.y)
            pixels = self._paste(pixels, index, transform)
            hands += [h.moved(transform) for h in sample.hands]
        pixels = degrade(rng, pixels, 9)
        bars = int(rng.choice([0, 0, 24, 24, 42]))  # of a frame that is 4:3 or 16:9
        axis = int(rng.random() < 0.75)
        np.moveaxis(pixels, 1 - axis, 0)[np.r_[:bars, PALM_SIDE - bars : PALM_SIDE]] = 0
        return pixels, [h for h in hands if bars < (h.region.x, h.region.y)[axis] < PALM_SIDE - bars]

    def crop(self) -> tuple[np.ndarray, Hand]:
        """Return an input for the landmark network, placed about as badly as a detector or a tracker does."""
        rng = self.rng
        index = self._pick(self._any)
        sample, distort = self.samples[index], distortion(rng)
        hand = sample.hands[rng.integers(len(sample.hands))]
        if hand.region.side < MIN_REGION:
            return self.crop()
        region, error = hand.moved(distort).region, rng.choice([0.5, 1, 1.7, 3], p=[0.33, 0.3, 0.25, 0.12])
        x, y = rng.normal(0, 0.04 * error * region.side, 2)
        side = region.side * math.exp(rng.normal(0.02, 0.11 * error))
        angle = rng.uniform(-math.pi, math.pi) if rng.random() < 0.06 else rng.normal(0, 0.2 * error)
        transform = Region(region.x + x, region.y + y, side, region.angle + angle).crop(HAND_SIDE) @ distort
        if sample.is_cutout:
            pixels = self._paste(self.room(HAND_SIDE, 0.15), index, transform)
        else:
            pixels = cv2.cvtColor(warp(self.pixels[index], transform, HAND_SIDE), cv2.COLOR_RGBA2RGB)
        return self.finish_crop(pixels), hand.moved(transform)

    def finish_crop(self, pixels: np.ndarray) -> np.ndarray:
        """Degrade a crop. It may also run over the frame's edge, where the nearest pixel is repeated."""
        rng = self.rng
        if rng.random() < 0.18:
            turn = Region(HAND_SIDE / 2, HAND_SIDE / 2, 1.42 * HAND_SIDE, rng.uniform(-math.pi, math.pi)).crop(318)
            inside = warp(pixels, turn, 318)[: 159 + rng.integers(20, 85)]
            pixels = warp(inside, np.linalg.inv(turn), HAND_SIDE)
        return degrade(rng, pixels, 22)
