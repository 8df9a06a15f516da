"""Runs handplay and MediaPipe in turn on the same clips and pictures. See scripts/compare."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

import cv2
import mediapipe as mp
import numpy as np
from mediapipe.python.solution_base import SolutionBase

FRAMES, FPS, SIZE = 300, 30, (640, 480)
ROUNDS = 5
NOISE = 3  # the deviation of sensor noise, in levels


def read(path: Path) -> Iterator[np.ndarray]:
    video = cv2.VideoCapture(str(path))
    while (picture := video.read()[1]) is not None:
        yield picture


def film(path: Path, pictures: Iterable[np.ndarray], sway: float) -> Path:
    """Writes pictures as a webcam gives them: swaying by some pixels, noisy, and in Motion JPEG."""
    rng = np.random.default_rng(1)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), FPS, SIZE)
    for i, picture in enumerate(islice(cycle(pictures), FRAMES)):
        height, width = picture.shape[:2]
        scale = min(SIZE[0] / width, SIZE[1] / height)
        x = (SIZE[0] - scale * width) / 2 + sway * np.sin(i / 9)
        y = (SIZE[1] - scale * height) / 2 + sway * np.cos(i / 7) / 2
        move = np.array([[scale, 0, x], [0, scale, y]])
        placed = cv2.warpAffine(picture, move, SIZE, borderMode=cv2.BORDER_REPLICATE)
        video.write(np.clip(placed + rng.normal(0, NOISE, placed.shape), 0, 255).astype(np.uint8))
    video.release()
    return path


def hands(still: bool = False) -> SolutionBase:
    return mp.solutions.hands.Hands(static_image_mode=still, max_num_hands=1, model_complexity=1)


def face() -> SolutionBase:
    return mp.solutions.face_mesh.FaceMesh(max_num_faces=1, refine_landmarks=True)


def landmarks(solution: SolutionBase, picture: np.ndarray) -> np.ndarray | None:
    found = solution.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).multi_hand_landmarks
    return np.array([[p.x, p.y] for p in found[0].landmark]) * picture.shape[1::-1] if found else None


def their_cost(solution: SolutionBase, clip: Path) -> float:
    """Returns CPU milliseconds a frame, over all threads, from the second frame on."""
    with solution:
        times = []
        for picture in read(clip):
            solution.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
            times.append(time.process_time())
    return 1000 * (times[-1] - times[0]) / (len(times) - 1)


def handplay(program: str, *args: str | Path) -> list[dict]:
    done = subprocess.run([program, *args, "--json"], check=True, stdout=subprocess.PIPE)
    return [json.loads(line) for line in done.stdout.splitlines()]


def compare_speed(program: str, clips: dict[str, Path]) -> None:
    cases = {
        "moving hand": (hands, clips["moving"], ["--game", "rpsls"]),
        "held hand": (hands, clips["held"], ["--game", "rpsls"]),
        "no hand": (hands, clips["face"], ["--game", "rpsls"]),
        "every frame": (hands, clips["moving"], ["--game", "rpsls", "--every-frame"]),
        "eyes": (face, clips["face"], ["--game", "staring"]),
    }
    costs: dict[str, list[np.ndarray]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, (solution, clip, flags) in cases.items():
            ours = handplay(program, "bench", "--video", clip, *flags)[0]["cpu_ms"]
            costs[name].append(np.array([ours, their_cost(solution(), clip)]))
    costs["mixed"] = list(np.mean([costs[name] for name in ("moving hand", "held hand", "no hand")], axis=0))

    print(f"CPU ms a frame, median of {ROUNDS}\n{'':12} handplay  MediaPipe  ratio (least to most)")
    for name, pairs in costs.items():
        ours, theirs = np.median(pairs, axis=0)
        ratios = [b / a for a, b in pairs]
        print(f"{name:12} {ours:8.2f} {theirs:10.2f}  {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


def compare_landmarks(program: str, pictures: Path) -> None:
    total, ours, theirs, gaps = 0, 0, 0, []
    with hands(still=True) as solution:
        for reading in handplay(program, "recognize", pictures, "--game", "rpsls"):
            if Path(reading["source"]).parent.name == "none":  # which may show no hand
                continue
            found = landmarks(solution, cv2.imread(reading["source"]))
            total, ours, theirs = total + 1, ours + bool(reading["hands"]), theirs + (found is not None)
            if reading["hands"] and found is not None:
                apart = min(np.linalg.norm(np.array(h["landmarks"])[:, :2] - found, axis=1).mean() for h in reading["hands"])
                gaps.append(apart / np.ptp(found, axis=0).max())
    print(f"\nOf {total} pictures of a gesture, handplay finds a hand in {ours} and MediaPipe in {theirs}.")
    print(f"Landmarks lie apart by {np.median(gaps):.1%} of the hand's size (median; 95th percentile {np.percentile(gaps, 95):.1%}).")


def main(program: str, scratch: Path, hand_video: Path, face_video: Path, pictures: Path) -> None:
    with hands() as solution:  # so that neither side pays for a search in a clip that is meant to have a hand
        with_hand = [p for p in islice(read(hand_video), 2 * FRAMES) if landmarks(solution, p) is not None]
    clips = {
        "moving": film(scratch / "moving.avi", with_hand, sway=30),
        "held": film(scratch / "held.avi", [with_hand[len(with_hand) // 2]], sway=1),
        "face": film(scratch / "face.avi", read(face_video), sway=3),
    }
    compare_speed(program, clips)
    compare_landmarks(program, pictures)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
