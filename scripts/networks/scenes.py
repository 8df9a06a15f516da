"""Composes the samples and pictures of rooms into the networks' inputs."""

import math
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

import samples
from augment import add_sleeve, darken_skin, degrade, distortion, log_uniform, motion_blur
from geometry import PALM_SIDE, Region, rotation, scaling, shift, warp
from reader import Hand

MIN_REGION = 44  # pixels; the crop of a smaller hand is a blur that could be anything
MIN_CONTRAST = 30  # levels between a cut-out and what is behind it; with less, a network learns to guess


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


def _beside(rng: Generator, region: Region, nearest: float) -> Region:
    """Return a place for a hand that touches the one in a region. Nearest is a share of the region's side."""
    distance, heading = region.side * rng.uniform(nearest, nearest + 0.2), rng.uniform(-math.pi, math.pi)
    x, y = region.x + distance * math.cos(heading), region.y + distance * math.sin(heading)
    return Region(x, y, region.side * rng.uniform(0.8, 1.1), rng.uniform(-math.pi, math.pi))


class Scenes:
    def __init__(self, work: Path, data: Path, mannequin_share: float, rng: Generator) -> None:
        self.rng, self.samples = rng, samples.load(work)
        self.pixels = samples.map_pixels(work, self.samples)
        self.rooms = _rooms(data, rng)
        weights = samples.weights(self.samples, mannequin_share)
        is_cutout = np.array([s.is_cutout for s in self.samples])
        self._any, self._cutouts, self._photos = weights.cumsum(), (weights * is_cutout).cumsum(), (weights * ~is_cutout).cumsum()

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

    def _paste(self, under: np.ndarray, index: int, transform: np.ndarray, longest_blur: float) -> np.ndarray:
        """Draw a sample. A cut-out may get other skin, and a sleeve. Blur makes it move against the still room."""
        rng = self.rng
        layer = warp(self.pixels[index], transform, len(under), cv2.BORDER_CONSTANT)
        if self.samples[index].is_cutout:
            colour, alpha = cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB), layer[..., 3].copy()
            if rng.random() < 0.25:
                colour = darken_skin(rng, colour)
            if cv2.mean(cv2.absdiff(colour, under), alpha)[1] < MIN_CONTRAST:
                colour = cv2.convertScaleAbs(colour, alpha=0.5 if cv2.mean(under, alpha)[1] > 100 else 1.7)
            layer = cv2.merge([colour, alpha])
            if rng.random() < 0.35:
                add_sleeve(rng, layer, self.samples[index].hands[0].moved(transform))
        layer = cv2.cvtColor(layer, cv2.COLOR_RGBA2mRGBA)
        if longest_blur:
            layer = motion_blur(rng, layer, longest_blur)
        seen = cv2.multiply(under, cv2.merge([255 - layer[..., 3]] * 3), scale=1 / 255)
        return cv2.add(seen, cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))

    def _placing(self, index: int, place: Region) -> np.ndarray:
        """Return a transform that distorts a sample, turns it by the place's angle, and puts its hand there."""
        region = self.samples[index].hands[0].region
        scale = scaling(place.side / region.side, place.side / region.side)
        return shift(place.x, place.y) @ distortion(self.rng) @ scale @ rotation(place.angle) @ shift(-region.x, -region.y)

    def frame(self) -> tuple[np.ndarray, list[Hand]]:
        """Return an input for the palm network, and the hands in it."""
        rng = self.rng
        pixels = self.room(PALM_SIDE, 0.35)
        hands: list[Hand] = []
        bars, axis = int(rng.choice([0, 0, 24, 24, 42])), int(rng.random() < 0.75)  # of a frame that is 4:3 or 16:9
        margins = 18 + bars * np.eye(2)[axis]
        for layer in range(rng.choice([0, 1, 2, 3, 5], p=[0.06, 0.34, 0.2, 0.2, 0.2])):
            index = self._pick(self._cutouts if layer or rng.random() < 0.25 else self._photos)
            sample = self.samples[index]
            size = log_uniform(rng, 26, 120 if layer else 280)
            if not sample.is_cutout:  # a photograph keeps about its own framing
                size = min(
                    sample.hands[0].region.side * PALM_SIDE / max(self.pixels[index].shape) * log_uniform(rng, 0.55, 2), log_uniform(rng, 140, 330)
                )
            x, y = rng.uniform(margins, PALM_SIDE - margins)
            angle = rng.uniform(-math.pi, math.pi) if sample.is_cutout or rng.random() < 0.4 else rng.normal(0, 0.25)
            place = Region(x, y, size, angle)
            if hands and rng.random() < 0.25:
                place = _beside(rng, hands[-1].region, 0.45)
            elif any(h.region.holds(x, y, 0.4 + 0.5 * size / h.region.side) for h in hands):
                continue
            transform = self._placing(index, place)
            pixels = self._paste(pixels, index, transform, min(place.side / 5, 14) * (sample.is_cutout and rng.random() < 0.2))
            hands += [h.moved(transform) for h in sample.hands]
        pixels = degrade(rng, pixels, 7)
        np.moveaxis(pixels, 1 - axis, 0)[np.r_[:bars, PALM_SIDE - bars : PALM_SIDE]] = 0
        return pixels, [h for h in hands if bars < (h.region.x, h.region.y)[axis] < PALM_SIDE - bars]

    def crop(self, side: int) -> tuple[np.ndarray, Hand]:
        """Return an input for the landmark network, placed about as badly as a detector or a tracker does."""
        rng = self.rng
        index = self._pick(self._any)
        sample, distort = self.samples[index], distortion(rng)
        hand = sample.hands[rng.integers(len(sample.hands))]
        if hand.region.side < MIN_REGION:
            return self.crop(side)
        region, error = hand.moved(distort).region, rng.choice([0.5, 1, 1.7, 3], p=[0.35, 0.3, 0.23, 0.12])
        x, y = rng.normal(0, 0.04 * error * region.side, 2)
        size = region.side * math.exp(rng.normal(0.02, 0.11 * error))
        angle = rng.uniform(-math.pi, math.pi) if rng.random() < 0.07 else rng.normal(0, 0.2 * error)
        transform = Region(region.x + x, region.y + y, size, region.angle + angle).crop(side) @ distort
        hand = hand.moved(transform)
        pixels = self.room(side, 0.15) if sample.is_cutout else cv2.cvtColor(warp(self.pixels[index], transform, side), cv2.COLOR_RGBA2RGB)
        if error < 3 and rng.random() < (0.3 if sample.is_cutout else 0.08):  # a second hand, such as the palm that people throw onto
            other, place = self._pick(self._cutouts), _beside(rng, hand.region, 0.36 if sample.is_cutout else 0.55)
            pixels = self._paste(pixels, other, self._placing(other, place), 0)
        is_blurred = hand.region.side < side / 2 or size < 1.5 * MIN_REGION
        if sample.is_cutout:
            is_moving = not is_blurred and rng.random() < 0.2
            pixels, is_blurred = self._paste(pixels, index, transform, side / 6 * is_moving), is_blurred or is_moving
        return self.finish_crop(pixels, is_blurred), hand

    def finish_crop(self, pixels: np.ndarray, is_blurred: bool) -> np.ndarray:
        """Degrade a crop. It may also run over the frame's edge, where the nearest pixel is repeated."""
        rng, side = self.rng, len(pixels)
        if rng.random() < 0.18:
            wide = round(1.42 * side)
            turn = Region(side / 2, side / 2, wide, rng.uniform(-math.pi, math.pi)).crop(wide)
            pixels = warp(warp(pixels, turn, wide)[: round(wide / 2 + side * rng.uniform(0.09, 0.38))], np.linalg.inv(turn), side)
        if is_blurred:
            return degrade(rng, pixels, 0)
        if rng.random() < 0.1:  # a distant hand
            small = int(rng.uniform(1.2 * MIN_REGION, 2 * MIN_REGION))
            return cv2.resize(degrade(rng, cv2.resize(pixels, (small, small), interpolation=cv2.INTER_AREA), 0), (side, side))
        return degrade(rng, pixels, side / 9)
