"""Counts how often `compare` finds a change between real runs of one program, and a real one.

Usage: false_changes.py FOLDER [--runs N] [--judge LOOPSCOPE ...]

It saves runs of the bundled examples in FOLDER, unless they are there already, and compares each
run with the next. Nothing changed between them, so every significant row is a false alarm. After
every second run of convnet.py it also runs a copy with two kernels edited, and counts how often
their rows are significant. Give --judge more than once to count with several builds.
"""

import argparse
import itertools
import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LOOPSCOPE = ROOT / "build/release/bin/loopscope"
EXAMPLES = ROOT / "resources/examples"
# One kernel holds about half of a step, and the other a fiftieth. Each goes over its input channels
# twice.
EDITED_KERNELS = ["conv_down", "conv_stem"]
EDITS = {
    "T.grid(32, 8, 8, 32, 3, 3)": "T.grid(32, 8, 8, 64, 3, 3)",
    "data[vc, vy * 2 + vky, vx * 2 + vkx] * weight[vf, vc, vky, vkx]": (
        "data[vc // 2, vy * 2 + vky, vx * 2 + vkx] * weight[vf, vc // 2, vky, vkx]"
    ),
    "T.grid(32, 32, 32, 3, 3, 3)": "T.grid(32, 32, 32, 6, 3, 3)",
    "padded[vc, vy + vky, vx + vkx] * weight[vf, vc, vky, vkx]": (
        "padded[vc // 2, vy + vky, vx + vkx] * weight[vf, vc // 2, vky, vkx]"
    ),
}


def write_edited(folder: Path) -> Path:
    text = (EXAMPLES / "convnet.py").read_text()
    for old, new in EDITS.items():
        if text.count(old) != 1:
            raise SystemExit(f"convnet.py no longer has exactly one {old}")
        text = text.replace(old, new)
    path = folder / "edited.py"
    path.write_text(text)
    return path


def record(loopscope: Path, program: Path, folder: Path, number: int) -> Path:
    path = folder / f"{program.stem}_{number:02}.json"
    if not path.exists():
        subprocess.run([loopscope, "profile", program, "-o", path], check=True, capture_output=True)
    return path


def compare(loopscope: Path, before: Path, after: Path) -> dict[str, Any]:
    command: list[str | Path] = [loopscope, "compare", before, after, "--json"]
    result: dict[str, Any] = json.loads(subprocess.check_output(command))
    return result


def significant_rows(result: dict[str, Any]) -> list[str]:
    return [row["name"] for row in result["rows"] if row["significant"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--judge", type=Path, action="append", help="the first also records")
    given = parser.parse_args()
    judges: list[Path] = given.judge or [LOOPSCOPE]
    given.folder.mkdir(parents=True, exist_ok=True)

    edited = write_edited(given.folder)
    runs: dict[str, list[Path]] = {"convnet.py": [], "keywords.onnx": []}
    edits: list[tuple[Path, Path]] = []
    for name, paths in runs.items():
        for number in range(given.runs):
            paths.append(record(judges[0], EXAMPLES / name, given.folder, number))
            if name == "convnet.py" and number % 2 == 1:
                edits.append((paths[-1], record(judges[0], edited, given.folder, number)))

    for judge in judges:
        print(judge)
        for name, paths in runs.items():
            results = [compare(judge, *pair) for pair in itertools.pairwise(paths)]
            rows = sum(bool(significant_rows(result)) for result in results)
            steps = sum(bool(result["significant"]) for result in results)
            largest = max(abs(result["change"]) for result in results)
            print(
                f"  {name}: of {len(results)} pairs, {rows} have a significant row and {steps} a"
                f" significant step. The median step moves by up to {largest:.0%}."
            )
        results = [compare(judge, *pair) for pair in edits]
        for kernel in EDITED_KERNELS:
            found = sum(kernel in significant_rows(result) for result in results)
            print(f"  {kernel}, edited: significant in {found} of {len(results)} pairs.")


if __name__ == "__main__":
    main()
