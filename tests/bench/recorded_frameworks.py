#!/usr/bin/env python3
"""Records real frameworks, and checks that their samples fall in the right loops and operators.

Usage: recorded_frameworks.py pytorch|growth|tvm|halide PYTHON
       recorded_frameworks.py onnxruntime PYTHON MODEL.onnx

PYTHON is an interpreter that has that package. It exits 1 if a target is missed.
"""

import bisect
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from recorded_loops import LOOPSCOPE, record, run

PROGRAMS = Path(__file__).parent / "recorded"


def loops_while(folder, name):
    """The loops from the start of the first slice of this name to the end of the last."""
    events = [
        one
        for one in json.loads((folder / "run.json").read_text())["traceEvents"]
        if one["ph"] == "X"
    ]
    start = min(one["ts"] for one in events)
    named = [one for one in events if one["name"] == name]
    return json.loads(
        run(
            LOOPSCOPE,
            "loops",
            folder / "run.json",
            "--json",
            "--from",
            f"{named[0]['ts'] - start}us",
            "--to",
            f"{named[-1]['ts'] + named[-1]['dur'] - start}us",
        )
    )


def record_pytorch(folder, python, seconds):
    trace = folder / "trace.json"
    record(folder, python, PROGRAMS / "with_pytorch.py", trace, seconds, options=["--trace", trace])


def pytorch(folder, python):
    record_pytorch(folder, python, 10)
    report, passed = loops_while(folder, "step"), True
    for functions, operators in [
        ("conv.*kernel|jit.*conv", "convolution"),
        ("sgemm", "aten::mm"),
        (r"^kernel(\.|$)", "Compiled"),
    ]:

        def share(row, functions=functions):
            return sum(
                part
                for name, part in zip(row["functions"], row["function_shares"], strict=False)
                if re.search(functions, name)
            )

        own = sum(
            one["self_share"] for one in report["functions"] if re.search(functions, one["name"])
        )
        right = sum(share(row) for row in report["operators"] if operators in row["name"])
        whole = max(own, sum(map(share, report["operators"])))
        print(
            f"{functions:24} {whole * report['samples']:6.0f} samples, "
            f"{right / whole:.2%} under {operators}"
        )
        passed = passed and right >= 0.99 * whole
    files = json.loads((folder / "run.json").read_text())["loopscopeRecording"]["recording"][
        "files"
    ]
    kept = {file["path"] for file in files if file["text"] and "torchinductor" in file["path"]}
    hot = sum(loop["self_share"] for loop in report["loops"] if loop["file"] in kept)
    print(f"{hot:.1%} of the samples are on loops of Inductor's source")
    return passed and hot > 0


def onnxruntime(folder, python, model):
    printed, _ = record(
        folder,
        python,
        PROGRAMS / "with_onnx_runtime.py",
        model,
        folder,
        10,
        options=["--trace", folder],
    )
    report = loops_while(folder, "model_run")
    in_loops = sum(
        row["loop_share"] for row in report["operators"] if row["name"].endswith("_kernel_time")
    )
    waiting = sum(
        row["waiting_share"] for row in report["operators"] if row["name"].endswith("_kernel_time")
    )
    # ONNX Runtime's own reading of its clock is the judge of the fitted one.
    profile, origin = printed.split()
    saved = json.loads((folder / "run.json").read_text())
    nodes = [one for one in json.loads(Path(profile).read_text()) if one["cat"] == "Node"]
    fitted = [one["ts"] for one in saved["traceEvents"] if one.get("cat") == "Node"]
    error = fitted[0] - nodes[0]["ts"] + (saved["baseTimeNanoseconds"] - int(origin)) / 1000
    times = [
        ns / 1000
        for ns in saved["loopscopeRecording"]["samples"]["time_ns"]
        if fitted[0] < ns / 1000 < fitted[-1]
    ]
    moved = sum(
        bisect.bisect(fitted, at) != bisect.bisect(fitted, at + error) for at in times
    ) / len(times)
    print(
        f"In loops under a node: {in_loops:.1%} working and {waiting:.1%} waiting. "
        f"The clock is off by {error:.0f} us (stated: {report['clock_error_ns'] / 1000:.0f}), "
        f"which moves {moved:.1%} to another node."
    )
    return in_loops + waiting - moved >= 0.9


def has_nest(report, module, depth):
    loops = [loop for loop in report["loops"] if loop["module"] == module]
    hottest = max(loops, key=lambda loop: loop["self_share"])
    print(
        f"{module}: {sum(loop['self_share'] for loop in loops):.0%} of the samples "
        f"are in {len(loops)} loops; "
        f"hottest: {hottest['function']}, {hottest['label']}, depth {hottest['depth']}"
    )
    return hottest["depth"] >= depth and hottest["self_share"] > 0.2


def tvm(folder, python):
    program = PROGRAMS / "with_tvm.py"
    return all(
        [
            has_nest(record(folder, python, program, folder / "matmul.so")[1], "matmul.so", 2),
            has_nest(record(folder, python, program)[1], "[generated code]", 2),
        ]
    )


def halide(folder, python):
    return has_nest(record(folder, python, PROGRAMS / "with_halide.py")[1], "[generated code]", 1)


def measured(*command):
    """Its seconds, and the peak of memory in MB."""
    start = time.monotonic()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.monotonic() - start, usage.ru_maxrss / 1024


def growth(folder, python):
    # Without this, PyTorch's profiler fragments the heap, and the program runs out of memory.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = "1000000"
    opening = {}
    for seconds in [10, 60, 600]:
        trace, saved = folder / "trace.json", folder / "run.json"
        # The shell notes when the program has ended. The memory is that of the recorder alone.
        recorder = subprocess.Popen(
            list(
                map(
                    str,
                    [
                        LOOPSCOPE,
                        "record",
                        "-o",
                        saved,
                        "--trace",
                        trace,
                        "--",
                        "sh",
                        "-c",
                        f'"$@" && touch {folder}/ended',
                        "sh",
                        python,
                        PROGRAMS / "with_pytorch.py",
                        trace,
                        seconds,
                    ],
                )
            ),
            stderr=subprocess.DEVNULL,
        )
        peak = 0
        while recorder.poll() is None:
            if found := re.search(
                r"VmHWM:\s+(\d+)", Path(f"/proc/{recorder.pid}/status").read_text()
            ):
                peak = int(found[1]) / 1024
            time.sleep(0.05)
        assert recorder.returncode == 0
        saving = time.time() - (folder / "ended").stat().st_mtime
        window, memory = measured(LOOPSCOPE, "screenshot", saved, "-o", folder / "window.png")
        opening[seconds] = saving + window
        print(
            f"{seconds:4} s: saved in {saving:.2f} s with {peak:.0f} MB; "
            f"{saved.stat().st_size / 1e6:.1f} MB; "
            f"on screen in {window:.2f} s with {memory:.0f} MB",
            flush=True,
        )
    return opening[10] <= 3 and opening[600] <= 10 * opening[60]


if __name__ == "__main__":
    check = {one.__name__: one for one in [pytorch, onnxruntime, tvm, halide, growth]}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if check(Path(scratch), *sys.argv[2:]) else 1)
