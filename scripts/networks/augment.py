"""Gives a picture the faults of real play: other skin, coloured light, back light, blur and noise."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from geometry import MIDDLE_MCP, WRIST, rotation, scaling, shift, warp
from reader import Hand


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def distortion(rng: Generator) -> np.ndarray:
    """Return a transform that may mirror a picture, and may stretch it as resizing to a square does."""
    stretch, axis = math.sqrt(rng.uniform(1.1, 2.2) if rng.random() < 0.5 else 1), rng.uniform(0, math.pi)
    return rotation(axis) @ scaling(stretch, 1 / stretch) @ rotation(-axis) @ scaling(rng.choice([-1, 1]), 1)


def _smooth_noise(rng: Generator, side: int, cells: int) -> np.ndarray:
    return cv2.resize(rng.standard_normal((cells, cells), np.float32), (side, side), interpolation=cv2.INTER_CUBIC)


def _curve(pixels: np.ndarray, gains: np.ndarray, gamma: float, haze: float = 0) -> np.ndarray:
    levels = np.linspace(0, 1, 256)[:, None, None] ** gamma * gains
    return cv2.LUT(pixels, (255 * np.clip(haze + (1 - haze) * levels, 0, 1)).astype(np.uint8))


def _saturate(pixels: np.ndarray, amount: float) -> np.ndarray:
    return cv2.transform(pixels, amount * np.eye(3) + (1 - amount) * np.array([0.3, 0.59, 0.11]))


def blend(under: np.ndarray, over: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    return cv2.blendLinear(under, over, 1 - alpha, alpha)


def darken_skin(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    """Darken whatever is redder than grey, and keep its highlights. Most people in the photographs have pale skin."""
    light, redness, _ = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb))
    skin = cv2.blur(np.clip((redness.astype(np.float32) - 130) / 7, 0, 1), (3, 3))
    usual, gamma = max(cv2.mean(light, (skin > 0.5).astype(np.uint8))[0], 40) / 255, rng.uniform(0.8, 3.5)
    grey = _curve(_saturate(pixels, rng.uniform(0.1, 0.9) / gamma), np.full(3, min(usual, rng.uniform(0.14, 0.45)) / usual**gamma), gamma)
    dark = _curve(grey, np.array([1.15, 0.95, 0.9]), 1)
    if rng.random() < 0.5:  # a light behind or beside the hand brightens one edge
        reach = rng.uniform(0.01, 0.05) * len(pixels)
        rim = cv2.GaussianBlur(1 - warp(skin, shift(*rng.normal(0, reach, 2)), len(skin)), (0, 0), reach / 2)
        dark = blend(dark, np.full_like(dark, rng.integers(170, 255)), rim * np.float32(rng.uniform(0.3, 0.9)))
    return blend(pixels, dark, skin)


def add_sleeve(rng: Generator, layer: np.ndarray, hand: Hand) -> None:
    """Cover the forearm of an RGBA cut-out. In the photographs most arms are bare."""
    wrist, size = hand.points[WRIST, :2], hand.region.side
    along = wrist - hand.points[MIDDLE_MCP, :2]
    if (length := np.linalg.norm(along)) < 0.2 * size:  # the hand points at the lens
        return
    along = rotation(rng.normal(0, 0.25))[:2, :2] @ along / length * size
    across, cuff = np.array([-along[1], along[0]]), wrist + along * rng.uniform(0, 0.12)
    end, width = cuff + along * rng.uniform(0.7, 1.5), rng.uniform(0.11, 0.18)
    corners = np.array([cuff + across * width, end + across * 1.5 * width, end - across * 1.5 * width, cuff - across * width])
    mask = cv2.fillConvexPoly(np.zeros(layer.shape[:2], np.uint8), corners.round().astype(np.int32), 1)
    folds = np.exp(0.12 * _smooth_noise(rng, len(layer), 12))[mask > 0, None]
    layer[mask > 0] = np.c_[((rng.uniform(20, 250) + rng.normal(0, 20, 3)) * folds).clip(0, 255), np.full(len(folds), 255)]


def _relight(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    if rng.random() < 0.5:
        shade = np.exp(_smooth_noise(rng, len(pixels), int(rng.integers(2, 7))) * rng.uniform(0.1, 0.45))
        pixels = cv2.multiply(pixels, cv2.merge([shade] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.2:  # glare from a window
        glare = np.clip(_smooth_noise(rng, len(pixels), 3) * 0.3, 0, 0.7)
        pixels = blend(pixels, np.full_like(pixels, 240), glare)
    pixels = _saturate(pixels, rng.uniform(0.3, 1.4))
    gains = np.exp(rng.normal(0, 0.55 if rng.random() < 0.3 else 0.08, 3))
    gains *= log_uniform(rng, 0.5, 1.4) / gains.max()
    pixels = _curve(pixels, gains, log_uniform(rng, 0.65, 1.6), rng.uniform(0, 0.3) * (rng.random() < 0.25))
    if (peak := np.percentile(pixels[::8, ::8].max(2), 99)) < 120:  # as handplay brightens a dim frame
        pixels = _curve(pixels, np.full(3, rng.uniform(120, 220) / max(peak, 44)), 1)
    return pixels


def motion_blur(rng: Generator, pixels: np.ndarray, longest: float) -> np.ndarray:
    reach, angle = max(round(rng.uniform(0.2, 1) * longest / 2), 1), rng.uniform(0, math.pi)
    x, y = round(reach * math.cos(angle)), round(reach * math.sin(angle))
    line = cv2.line(np.zeros((2 * reach + 1,) * 2, np.float32), (reach - x, reach - y), (reach + x, reach + y), 1)
    return cv2.filter2D(pixels, -1, line / line.sum())


def _blur(rng: Generator, pixels: np.ndarray, longest: float) -> np.ndarray:
    if not longest:
        return pixels
    if rng.random() < 0.2:
        return motion_blur(rng, pixels, longest)
    if rng.random() < 0.25:
        return cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.4, 0.4 + longest / 10))
    return pixels


def degrade(rng: Generator, pixels: np.ndarray, longest_blur: float) -> np.ndarray:
    """Return a square RGB picture as a worse camera, in worse light, might have taken it."""
    pixels = _degrade(rng, pixels, longest_blur) if rng.random() < 0.65 else pixels
    return _saturate(pixels, 0) if rng.random() < 0.12 else pixels


def _degrade(rng: Generator, pixels: np.ndarray, longest_blur: float) -> np.ndarray:
    if rng.random() < 0.22:
        pixels = darken_skin(rng, pixels)
    pixels = _blur(rng, _relight(rng, pixels), longest_blur)
    if rng.random() < 0.3:
        noise = _smooth_noise(rng, len(pixels), len(pixels) // 2) * rng.uniform(1, 7)
        pixels = cv2.add(pixels, cv2.merge([noise] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.4:
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.integers(25, 90)])[1], cv2.IMREAD_COLOR)
    return pixels
