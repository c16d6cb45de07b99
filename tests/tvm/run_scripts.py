#!/usr/bin/env python3
"""Opens a folder of TVMScript files, and runs their kernels on `llvm` against `reference`.

    tests/tvm/run_scripts.py FOLDER [--run PATTERN]

If FOLDER has an index.json, a list of objects with `file` and `for_loops`, the loops are counted
too. Kernels run only in files whose names match PATTERN, and only if their shapes are fixed.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"


def loopscope(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([LOOPSCOPE, *arguments, "--json"], capture_output=True, text=True)


def walk(frames: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for frame in frames:
        yield frame
        yield from walk(frame["children"])


def check(path: Path, loops: int | None, run: bool) -> list[tuple[str, str | None]]:
    """Returns "open" or "run" for each trial, with what went wrong."""
    opened = loopscope("frames", path)
    if opened.returncode != 0:
        return [("open", opened.stderr)]
    frames = list(walk(json.loads(opened.stdout)["frames"]))
    found = sum(len(frame["loops"]) for frame in frames)
    trials = [("open", None if loops in (None, found) else f"{path}: {found} loops, not {loops}")]
    for frame in frames:
        if run and frame["label"].startswith("prim_func "):
            options = ["--function", frame["label"].split()[1], "--timeout", "300"]
            ran = loopscope("profile", path, *options, "--check", "--repeat", "1")
            if not re.search("--dim|nothing gives", ran.stderr):
                trials.append(("run", f"{path.name}: {ran.stderr}" if ran.returncode else None))
    return trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--run", metavar="PATTERN", default="^$")
    given = parser.parse_args()
    index = given.folder / "index.json"
    entries = json.loads(index.read_text()) if index.exists() else []
    loops = {entry["file"]: entry["for_loops"] for entry in entries}
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(
            lambda path: check(path, loops.get(path.name), bool(re.search(given.run, path.name))),
            sorted(given.folder.glob("*.py")),
        )
        trials = [trial for result in results for trial in result]
    for kind in ("open", "run"):
        outcomes = [failure for trial, failure in trials if trial == kind]
        for failure in filter(None, outcomes):
            print(failure.splitlines()[0])
        print(f"{kind}: {outcomes.count(None)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
