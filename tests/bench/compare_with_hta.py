"""Sets `loopscope gpu` against HolisticTraceAnalysis, which must be installed.

Usage: compare_with_hta.py TRACE...         the time breakdown and overlap of both
       compare_with_hta.py --speed TRACE    whole processes, side by side
"""

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from trace_loading import LOOPSCOPE, measure

HTA = """
import json, os, sys
from hta.trace_analysis import TraceAnalysis
analysis = TraceAnalysis(trace_files={0: sys.argv[1]}, trace_dir="/")
times = analysis.get_temporal_breakdown(visualize=False).iloc[0]
overlap = analysis.get_comm_comp_overlap(visualize=False).iloc[0]["comp_comm_overlap_pctg"]
keys = ("idle_time(us)", "compute_time(us)", "non_compute_time(us)")
print(json.dumps([float(times[key]) for key in keys] + [float(overlap)]), flush=True)
os._exit(0)
"""
COMMUNICATION = "nccl|rccl|cross_device_reduce|all_?reduce|all_gather|reduce_scatter"
PARTS = ("idle", "compute", "the rest", "overlap")


def ours(trace: Path) -> list[float]:
    output = subprocess.check_output([LOOPSCOPE, "gpu", trace, "--json"])
    gpu = json.loads(output)["devices"][0]
    hidden, exposed = gpu["hidden_communication_ns"], gpu["communication_ns"]
    nanos = (gpu["idle_ns"], gpu["compute_ns"], gpu["copy_ns"] + exposed)
    return [ns / 1000 for ns in nanos] + [100 * hidden / max(hidden + exposed, 1)]


def theirs(trace: Path, **environment: str) -> list[float]:
    command = [sys.executable, "-c", HTA, trace.resolve()]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)
    return json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else []


def on_our_terms(trace: Path, folder: str) -> list[float]:
    """Takes away the four differences of definition that docs/gpu.md lists."""
    with (gzip.open if trace.suffix == ".gz" else open)(trace, "rb") as file:
        content = json.load(file)
    content["traceEvents"] = [
        event
        for event in content["traceEvents"]
        if event.get("cat") not in ("cuda_sync", "gpu_user_annotation")
        and not event.get("name", "").startswith("ProfilerStep")
    ]
    for event in content["traceEvents"]:
        if event.get("cat") == "kernel" and re.search(COMMUNICATION, event["name"]):
            event["name"] = "ncclKernel"
    copy = Path(folder, "trace.json")
    copy.write_text(json.dumps(content))
    return theirs(copy, HTA_DISABLE_NS_ROUNDING="1")


def differences(own: list[float], other: list[float]) -> str:
    if not other:
        return "it cannot read this"
    # Without communication it has no overlap, which it gives as NaN.
    pairs = [(part, a, b) for part, a, b in zip(PARTS, own, other, strict=True) if b >= 0]
    return ", ".join(f"{part} {100 * (a - b) / max(a, b, 1e-9):+.2f}%" for part, a, b in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", type=Path, nargs="+")
    parser.add_argument("--speed", action="store_true")
    given = parser.parse_args()
    for trace in given.traces:
        if given.speed:
            commands = ([LOOPSCOPE, "gpu", trace, "--json"], [sys.executable, "-c", HTA, trace])
            rounds = [[measure(command) for command in commands] for _ in range(3)]
            for side, name in enumerate(("loopscope", "HTA")):
                seconds, megabytes = (statistics.median(r[side][i] for r in rounds) for i in (0, 1))
                print(f"{name:10}{seconds:8.2f} s{megabytes:7.0f} MB")
            print(f"ratio {statistics.median(r[1][0] / r[0][0] for r in rounds):.0f}")
            continue
        own = ours(trace)
        print(f"{trace.name}: {dict(zip(PARTS, own, strict=True))}")
        print(f"  as it is:     {differences(own, theirs(trace))}")
        with tempfile.TemporaryDirectory() as folder:
            print(f"  on our terms: {differences(own, on_our_terms(trace, folder))}", flush=True)


if __name__ == "__main__":
    main()
