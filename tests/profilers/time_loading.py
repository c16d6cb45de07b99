"""Times the reading of each profiler's format at two sizes, and a memory snapshot beside Python.

Usage: time_loading.py FOLDER [--events N] [--snapshot-bytes N] [--only FORMAT]...

The files are made in FOLDER, unless they are there from an earlier run.
"""

import argparse
import json
import multiprocessing
import pickle
import random
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import writers
from writers import Allocator, Launch, Stack

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))
from trace_loading import LOOPSCOPE, measure

ROUNDS = 3
# It leaves without freeing anything, which favours Python.
PICKLE_LOAD = "import os, pickle, sys; s = pickle.load(open(sys.argv[1], 'rb')); os._exit(0)"


def launches(events: int) -> list[Launch]:
    names = [f"void kernel_{i}<float, 128>(float const*, int)" for i in range(200)]
    return [
        Launch(names[i % 200], i % 2, i * 10_000, i * 10_000 + 6000, 3000 + i % 7 * 1000)
        for i in range(events // 2)
    ]


def stacks(count: int, frame: str) -> list[Stack]:
    """Stacks of 10 to 50 frames, each of which branches off an earlier one."""
    chance = random.Random(1)
    made: list[Stack] = [[]]
    for _ in range(count):
        depth = chance.randint(10, 50)
        start = chance.choice(made)[: depth - 3]
        numbers = (chance.randrange(2000) for _ in range(depth - len(start)))
        made.append([*start, *(frame.format(number) for number in numbers)])
    return made[1:]


def samples(events: int) -> list[tuple[Stack, int]]:
    known = stacks(5000, "function_{}")
    chance = random.Random(2)
    return [(chance.choice(known), 1) for _ in range(events)]


def ncu(path: Path, events: int) -> None:
    """An event is a row, which has one metric of one launch."""
    metrics = [("Duration", "ns"), *((f"Metric {i}", "%") for i in range(49))]
    header = '"ID","Process ID","Process Name","Kernel Name","Metric Name","Metric Unit"'
    with path.open("w") as file:
        file.write(header + ',"Metric Value"\n')
        for i in range(events):
            name, unit = metrics[i % 50]
            file.write(
                f'"{i // 50}","9","a","kernel_{i // 50 % 200}","{name}","{unit}","{i % 977}"\n'
            )


def trtexec(path: Path, events: int) -> None:
    layers = (
        json.dumps({"name": f"Conv_{i % 5000} + Relu_{i % 5000}", "timeMs": 1, "averageMs": 0.01})
        for i in range(events)
    )
    path.write_text('[{"count": 100},\n' + ",\n".join(layers) + "]")


FORMATS: dict[str, Callable[[Path, int], object]] = {
    "xplane.pb": lambda path, n: path.write_bytes(writers.xplane(launches(n))),
    "rocprof_csv": lambda path, n: writers.rocprof_csv(path, launches(n)),
    "rocprof.json": lambda path, n: writers.rocprof_json(path, launches(n)),
    "rocpd3.db": lambda path, n: writers.rocpd(path, launches(n), 3),
    "rocpd4.db": lambda path, n: writers.rocpd(path, launches(n), 4),
    "folded": lambda path, n: path.write_text(writers.folded(samples(n))),
    "speedscope.json": lambda path, n: path.write_text(writers.speedscope(samples(n))),
    "pprof": lambda path, n: path.write_bytes(writers.pprof(samples(n))),
    "ncu.csv": ncu,
    "trtexec.json": trtexec,
}


def snapshot(path: Path, size: int) -> None:
    """As in PyTorch's own, every event has a list of its own, and lists share their frames."""
    bytes_per_allocation = 508
    known = stacks(2000, "model.py:{0}:function_{0}")
    allocator = Allocator(1 << 36)
    for i in range(size // bytes_per_allocation):
        offset = i % 4000 << 22
        if offset in allocator.live:
            allocator.free(offset)
        allocator.allocate(offset, (i * 7919 % 8000 + 1) << 9, known[i % 2000])
    with path.open("wb") as file:
        pickle.dump(allocator.snapshot(), file, protocol=4)


def made(path: Path, write: Callable[[Path, int], object], size: int) -> Path:
    """In a process of its own, since a command's peak memory counts from that of its parent."""
    if not path.exists():
        partial = path.with_name(f"partial.{path.name}")
        process = multiprocessing.get_context("fork").Process(target=write, args=(partial, size))
        process.start()
        process.join()
        if process.exitcode != 0:
            sys.exit(f"{path} could not be made")
        partial.rename(path)
    return path


def medians(*commands: list[str | Path]) -> list[tuple[float, ...]]:
    """The seconds and megabytes of each command. They take turns."""
    rounds = [[measure(command) for command in commands] for _ in range(ROUNDS)]
    return [
        tuple(map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--snapshot-bytes", type=int, default=1_000_000_000)
    parser.add_argument("--only", action="append", choices=[*FORMATS, "snapshot"])
    given = parser.parse_args()
    chosen = given.only or [*FORMATS, "snapshot"]
    given.folder.mkdir(parents=True, exist_ok=True)

    for name in filter(FORMATS.__contains__, chosen):
        # A speedscope file is held whole, and ten million such deep stacks are past its limit.
        events = given.events // 2 if name == "speedscope.json" else given.events
        sizes = events, 10 * events
        files = [made(given.folder / f"{n}.{name}", FORMATS[name], n) for n in sizes]
        small, large = medians(*([LOOPSCOPE, "summary", file] for file in files))
        print(
            f"{name:16}{events / small[0] / 1e6:5.1f} million events a second; ten times as "
            f"many take {large[0] / small[0]:4.1f} times as long, and {large[1]:.0f} MB",
            flush=True,
        )
    if "snapshot" in chosen:
        size = given.snapshot_bytes
        file = made(given.folder / f"{size}.pickle", snapshot, size)
        ours, *pythons = medians(
            [LOOPSCOPE, "memory", file],
            [sys.executable, "-c", PICKLE_LOAD, file],
            [sys.executable, "-c", f"import gc; gc.disable(); {PICKLE_LOAD}", file],
        )
        print(
            f"a snapshot of {file.stat().st_size / 1e6:.0f} MB: {ours[0]:.2f} s, {ours[1]:.0f} MB"
        )
        for name, (seconds, megabytes) in zip(("pickle.load", "without gc"), pythons, strict=True):
            print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB, {seconds / ours[0]:.1f} times")


if __name__ == "__main__":
    main()
