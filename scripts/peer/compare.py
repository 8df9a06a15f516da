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

FRAMES, FPS, SIZES = 300, 30, [(640, 480), (1280, 720)]
ROUNDS = 3
NOISE = 3  # the deviation of sensor noise, in levels


def read(path: Path) -> Iterator[np.ndarray]:
    video = cv2.VideoCapture(str(path))
    while (picture := video.read()[1]) is not None:
        yield picture


def film(path: Path, size: tuple[int, int], pictures: Iterable[np.ndarray], sway: float) -> Path:
    """Writes pictures in H.264, with a webcam's noise. They sway by a share of the frame's height."""
    rng = np.random.default_rng(1)
    noise = rng.normal(0, NOISE, (2 * size[1], size[0], 3)).round().astype(np.int16)
    raw = f"-f rawvideo -pixel_format bgr24 -video_size {size[0]}x{size[1]} -framerate {FPS} -i -"
    command = ["ffmpeg", "-y", "-loglevel", "error", *raw.split(), *"-c:v libx264 -preset veryfast -crf 18 -pix_fmt yuv420p".split(), path]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for i, picture in enumerate(islice(cycle(pictures), FRAMES)):
            height, width = picture.shape[:2]
            scale = min(size[0] / width, size[1] / height)
            x = (size[0] - scale * width) / 2 + sway * size[1] * np.sin(i / 9)
            y = (size[1] - scale * height) / 2 + sway * size[1] * np.cos(i / 7) / 2
            placed = cv2.warpAffine(picture, np.array([[scale, 0, x], [0, scale, y]]), size, borderMode=cv2.BORDER_REPLICATE)
            encoder.stdin.write(cv2.add(placed, noise[rng.integers(size[1]) :][: size[1]], dtype=cv2.CV_8U).tobytes())
    if encoder.returncode:
        sys.exit("ffmpeg could not write H.264")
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


def compare_speed(program: str, clips: dict[str, Path], size: tuple[int, int]) -> np.ndarray:
    """Prints a table, and returns both sides' mean cost over all clips in each round."""
    cases = {name: (hands, clip, ["--game", "rpsls"]) for name, clip in clips.items()}
    cases["eyes"] = (face, clips["no hand"], ["--game", "staring"])
    costs: dict[str, list[np.ndarray]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, (solution, clip, flags) in cases.items():
            ours = handplay(program, "bench", "--video", clip, *flags)[0]["cpu_ms"]
            costs[name].append(np.array([ours, their_cost(solution(), clip)]))
    costs["all"] = list(np.mean(list(costs.values()), axis=0))

    print(f"\n{size[0]}x{size[1]}: CPU ms a frame, median of {ROUNDS}\n{'':12} handplay  MediaPipe  ratio (least to most)")
    for name, pairs in costs.items():
        print_row(name, pairs)
    return np.array(costs["all"])


def print_row(name: str, pairs: Iterable[np.ndarray]) -> None:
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


def sources(hand_video: Path, face_video: Path, count_ins: list[Path]) -> dict[str, tuple[list[np.ndarray], float]]:
    """Returns the pictures of each clip, and how far they sway."""
    with hands() as solution:  # so that neither side pays for a search in a clip that is meant to have a hand
        seen = [(p, landmarks(solution, p) is not None) for p in islice(read(hand_video), 2 * FRAMES)]
    person = list(islice(read(face_video), FRAMES))
    clips = {
        "moving hand": ([p for p, has_hand in seen if has_hand], 0.06),
        "count-ins": ([p for path in count_ins for p in islice(read(path), FRAMES)], 0),
        "empty room": ([p for p, has_hand in seen if not has_hand][:1], 0),
        "no hand": (person, 0.006),
    }
    return {name: clip for name, clip in clips.items() if clip[0]}


def main(program: str, scratch: Path, hand_video: Path, face_video: Path, pictures: Path, *count_ins: Path) -> None:
    found, costs = sources(hand_video, face_video, list(count_ins)), []
    for size in SIZES:
        clips = {name: film(scratch / f"{name} {size[1]}.mp4", size, *source) for name, source in found.items()}
        costs.append(compare_speed(program, clips, size))
    print_row("both sizes", np.mean(costs, axis=0))
    compare_landmarks(program, pictures)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
