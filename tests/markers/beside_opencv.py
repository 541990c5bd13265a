"""Measures `campus markers` beside OpenCV: speed on real photos, and accuracy on generated ones.

Usage: python beside_opencv.py CAMPUS_BINARY, with CAMPUS_TEST_DATA set and opencv-python installed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

RUNS = 15
DICTIONARIES = ["DICT_ARUCO_ORIGINAL", "DICT_4X4_250", "DICT_5X5_250", "DICT_6X6_250", "DICT_APRILTAG_36h11"]
# A marker's side and the blur in pixels, and the noise in grey levels.
CONDITIONS = [(16, 0.6, 2), (40, 1.0, 5), (40, 2.0, 5), (80, 1.0, 25), (80, 4.0, 5)]
Markers = list[tuple[int, np.ndarray]]


def table(name: str) -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, name))


def ours(file: Path, dictionary: str, runs: int) -> tuple[Markers, float]:
    command = [sys.argv[1], "markers", "--json", "--dictionary", dictionary, *[str(file)] * runs]
    lines = [json.loads(line) for line in subprocess.run(command, capture_output=True, check=False).stdout.splitlines()]
    return [(m["id"], np.array(m["corners"])) for m in lines[0]["markers"]], min(line["ms"] for line in lines)


def opencv(file: Path, dictionary: str, runs: int) -> tuple[Markers, float]:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    detector = cv2.aruco.ArucoDetector(table(dictionary), settings)
    grey, times = cv2.cvtColor(cv2.imread(str(file)), cv2.COLOR_BGR2GRAY), []
    for _ in range(runs):
        # CPU time, so that a busy machine counts only against our own figure.
        start = time.thread_time()
        corners, ids, _ = detector.detectMarkers(grey)
        times.append(1e3 * (time.thread_time() - start))
    return [(int(i), c.reshape(4, 2)) for i, c in zip(np.ravel(ids), corners)], min(times)


def speed() -> None:
    folder = Path(os.environ["CAMPUS_TEST_DATA"], "markers")
    rows = []
    for name, photo in json.loads((folder / "expected.json").read_text())["images"].items():
        if photo["dictionary"].startswith("DICT"):
            own, other = (detect(folder / name, photo["dictionary"], RUNS)[1] for detect in (ours, opencv))
            rows.append((own, other, other / own))
            print(f"{own:5.2f} ms, OpenCV {other:5.2f} ms, {other / own:.1f} times  {name}")
    print("Medians: {:.2f} ms, OpenCV {:.2f} ms, {:.1f} times".format(*np.median(rows, axis=0)))


def generated(random: np.random.Generator, dictionary: str, side: int) -> tuple[np.ndarray, Markers]:
    """Twelve markers, turned any way and tilted by up to 45 degrees, drawn four times as large and reduced."""
    tile, cells = 2 * side + 40, table(dictionary).markerSize + 2
    square = np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
    tiles, truth = [], []
    for nth, marker in enumerate(random.choice(250, 12, replace=False).tolist()):
        tilt, spin = (cv2.Rodrigues(np.array(axis) * random.random())[0] for axis in ([0.79, 0, 0], [0, 0, 6.28]))
        points = (square - [0.5, 0.5, 0]) @ (tilt @ spin).T + [0, 0, 4]
        corners = points[:, :2] / points[:, 2:] * 4 * side + tile / 2 + random.random(2)
        ends = (square[:, :2] * cells * 32 - 0.5, (corners + 0.5) * 4 - 0.5)
        warp = cv2.getPerspectiveTransform(*(end.astype(np.float32) for end in ends))
        flat = table(dictionary).generateImageMarker(marker, cells * 32)
        large = cv2.warpPerspective(flat, warp, (4 * tile, 4 * tile), borderValue=255)
        tiles.append(cv2.resize(large, (tile, tile), interpolation=cv2.INTER_AREA))
        truth.append((marker, corners + [nth % 4 * tile, nth // 4 * tile]))
    return np.block([tiles[:4], tiles[4:8], tiles[8:]]) * 0.75 + 30, truth


def accuracy(file: Path) -> None:
    random = np.random.default_rng(1)
    for side, blur, noise in CONDITIONS:
        errors: dict[str, list[np.ndarray]] = {"ours": [], "opencv": []}
        for dictionary in DICTIONARIES:
            picture, truth = generated(random, dictionary, side)
            picture = cv2.GaussianBlur(picture, (0, 0), blur) + random.normal(0, noise, picture.shape)
            cv2.imwrite(str(file), picture.round().clip(0, 255).astype(np.uint8))
            for detect in (ours, opencv):
                found = detect(file, dictionary, 1)[0]
                errors[detect.__name__] += [np.hypot(*(c - t).T) for i, c in found for j, t in truth if i == j]
        results = (f"{name} {len(each)} of 60, {np.median(each):.2f} px" for name, each in errors.items())
        print(f"side {side}, blur {blur}, noise {noise}:", "; ".join(results))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    speed()
    with tempfile.TemporaryDirectory() as scratch:
        accuracy(Path(scratch, "generated.png"))
