"""Makes crops of eyes, open, shut and covered, from photographs in which MediaPipe's face mesh finds them open."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from augment import darken_skin, degrade, log_uniform
from geometry import Region, move, scaling, shift, warp
from reader import session

SIDE = 32  # of the eye network's input, in pixels
EYE_SHARE = 0.22  # of a face's region: the side of an eye's, as in vision/internal/face
PATCH = 3 * SIDE  # of a stored eye, which shows twice its region
FACE_SIDE, MESH_SIDE, REGION_SCALE = 128, 192, 1.5
FACE_ANCHORS = np.array([(np.array([x, y]) + 0.5) * step for step, n in ((8, 2), (16, 6)) for y, x, _ in np.ndindex(128 // step, 128 // step, n)])
MIN_FACE, MIN_OPEN = 70, 0.18  # pixels of a face's region, and an eye's aspect ratio


@dataclass
class Eye:
    pixels: np.ndarray  # PATCH by PATCH, upright, with the eye in the middle
    outline: np.ndarray  # points 0 and 8 are its corners, 1 to 7 the lower lid, and 9 to 15 the upper

    @property
    def aspect(self) -> float:
        gaps = np.linalg.norm(self.outline[[3, 5, 0]] - self.outline[[11, 13, 8]], axis=1)
        return float((gaps[0] + gaps[1]) / (2 * gaps[2]))


def find_eyes(pictures: list[Path], networks: Path) -> list[Eye]:
    """Return the open eyes of the clearest face in each picture."""
    detector, mesh, eyes = session(networks / "face.onnx"), session(networks / "mesh.onnx"), []
    for path in pictures:
        pixels = cv2.imread(path, cv2.IMREAD_COLOR_RGB)
        view = Region(pixels.shape[1] / 2, pixels.shape[0] / 2, max(pixels.shape)).crop(FACE_SIDE)
        rows, logits = detector.run(None, {"input": warp(pixels, view, FACE_SIDE, cv2.BORDER_CONSTANT)[None]})
        if logits.max() < 0.5:
            continue
        row = rows[0, best := logits.argmax()]
        (x, y), _, right, left = move(row[:8].reshape(4, 2) + FACE_ANCHORS[best], np.linalg.inv(view))
        face = Region(x, y, REGION_SCALE * row[2] / view[0, 0], math.atan2(*(left - right)[::-1]))
        points, *outlines, presence = mesh.run(None, {"input": warp(pixels, face.crop(MESH_SIDE), MESH_SIDE)[None]})[:4]
        side = REGION_SCALE * np.ptp(points.reshape(-1, 3)[:, :2], axis=0).max() * face.side / MESH_SIDE
        for outline in outlines if presence.item() > 3 and side >= MIN_FACE else []:
            outline = move(outline.reshape(-1, 2)[:16], np.linalg.inv(face.crop(MESH_SIDE)))
            x, y = outline[[0, 8]].mean(0)
            patch = Region(x, y, 2 * EYE_SHARE * side, face.angle).crop(PATCH)
            eyes.append(Eye(warp(pixels, patch, PATCH), move(outline, patch)))
    return [eye for eye in eyes if eye.aspect >= MIN_OPEN]


def _shut(eye: Eye, share: float) -> np.ndarray:
    """Stretch the upper lid down over a share of the gap."""
    rows, columns = np.indices((PATCH, PATCH), np.float32) + 0.5
    lids = (eye.outline[points] for points in ([*range(9)], [0, *range(9, 16), 8]))
    lower, upper = (np.interp(columns[0], *lid[lid[:, 0].argsort()].T).astype(np.float32) for lid in lids)
    drop, brow = share * np.maximum(lower - upper, 0), upper - PATCH / 8
    source = np.where((rows > brow) & (rows < upper + drop), brow + (rows - brow) * (upper - brow) / (upper + drop - brow), rows)
    return cv2.remap(eye.pixels, columns - 0.5, source - 0.5, cv2.INTER_LINEAR)


def _add_glasses(rng: Generator, pixels: np.ndarray, is_dark: bool) -> np.ndarray:
    centre, size = PATCH * rng.normal([0.5, 0.53], 0.025), PATCH * rng.uniform([0.45, 0.28], [0.7, 0.55])
    lens = (tuple(centre), tuple(size), rng.normal(0, 8))
    tinted = cv2.ellipse(pixels.copy(), lens, rng.uniform(0, 50 if is_dark else 255, 3).tolist(), cv2.FILLED, cv2.LINE_AA)
    tint = rng.uniform(0.93, 1) if is_dark else rng.uniform(0, 0.25)
    rim = (rng.uniform(0, 200) * rng.uniform(0.5, 1, 3)).tolist()
    return cv2.ellipse(cv2.addWeighted(tinted, tint, pixels, 1 - tint, 0), lens, rim, int(rng.integers(1, 6)), cv2.LINE_AA)


def crop(rng: Generator, eyes: list[Eye], covers: list[np.ndarray]) -> tuple[np.ndarray, list[float]]:
    """Return an input, with the eye's aspect ratio and its offset as a share of the side. A covered eye has 0 and NaN."""
    eye, shut = eyes[rng.integers(len(eyes))], float(np.clip(rng.uniform(-0.9, 1.1), 0, 1))
    pixels, is_covered = _shut(eye, shut) if shut else eye.pixels, rng.random() < 0.15
    if rng.random() < 0.15:
        pixels = darken_skin(rng, pixels)
    if rng.random() < 0.3:
        pixels = _add_glasses(rng, pixels, is_covered)
    elif is_covered:
        cover = covers[rng.integers(len(covers))]
        x, y = rng.uniform(0.2, 0.8, 2) * cover.shape[1::-1]
        part = Region(x, y, len(cover) * log_uniform(rng, 0.1, 0.6), rng.uniform(0, math.tau))
        shape = (tuple(PATCH * rng.normal(0.5, 0.04, 2)), tuple(PATCH * rng.uniform(0.4, 1.2, 2)), 0)
        mask = cv2.ellipse(np.zeros((PATCH, PATCH), np.uint8), shape, 1, cv2.FILLED)
        pixels = cv2.copyTo(warp(cover, part.crop(PATCH), PATCH), mask, pixels.copy())
    x, y = PATCH * rng.normal(0.5, rng.choice([0.015, 0.06]), 2)
    view = shift(SIDE, 0) @ scaling(-1, 1) if rng.random() < 0.5 else np.eye(3)
    view = view @ Region(x, y, PATCH / 2 * math.exp(rng.normal(0, 0.1)), rng.normal(0, 0.12)).crop(SIDE)
    offset = move(np.full((1, 2), PATCH / 2), view)[0] / SIDE - 0.5
    pixels = warp(pixels, view, SIDE)
    pixels = degrade(rng, pixels, 0) if rng.random() < 0.5 else pixels
    pixels = cv2.add(pixels, rng.standard_normal(pixels.shape, np.float32) * rng.uniform(0, 4), dtype=cv2.CV_8U)
    return pixels, [0, math.nan, math.nan] if is_covered else [eye.aspect * (1 - shut), *offset]
