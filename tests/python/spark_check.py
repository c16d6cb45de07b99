"""Runs the Spark example in local mode on 256 made-up ranks, with a straggler and without one.

It needs Java, and a Python with the wheel, pyarrow and pyspark.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import loopscope
import pyarrow.parquet

EXAMPLE = Path(__file__).resolve().parents[2] / "resources/spark/find_straggler.py"
RANKS = 256
STEPS = 6
DELAY_US = 3000


def write_ranks(folder, slow_rank):
    """Each step computes for about 10 ms and then all-reduces. Each rank has its own clock."""
    dice = random.Random(1)
    events = [[] for _ in range(RANKS)]
    clocks = [dice.randrange(10**6) for _ in range(RANKS)]
    start = 0
    for step in range(STEPS):
        computes = [dice.randint(9950, 10050) + DELAY_US * (r == slow_rank) for r in range(RANKS)]
        end = max(computes) + 500
        for rank, compute in enumerate(computes):
            for category, name, at, length, correlation in [
                ("user_annotation", f"ProfilerStep#{step}", 0, end + 100, None),
                ("cuda_runtime", "cudaLaunchKernel", 5, 5, 1),
                ("cuda_runtime", "cudaLaunchKernel", 15, 5, 2),
                ("kernel", "gemm", 20, compute, 1),
                (
                    "kernel",
                    "ncclDevKernel_AllReduce_Sum_f32_RING_LL",
                    22 + compute,
                    end - compute,
                    2,
                ),
            ]:
                pid, tid = (0, 7) if category == "kernel" else (100, 100)
                args = {"correlation": 10 * step + correlation} if correlation else {}
                events[rank].append(
                    {"ph": "X", "cat": category, "name": name, "pid": pid, "tid": tid}
                    | {"ts": clocks[rank] + start + at, "dur": length, "args": args}
                )
        start += end + 100
    for rank, own in enumerate(events):
        trace = {"distributedInfo": {"rank": rank, "world_size": RANKS}, "traceEvents": own}
        (folder / f"rank{rank}.json").write_text(json.dumps(trace))


class SparkTest(unittest.TestCase):
    def run_job(self, slow_rank):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (traces := folder / "traces").mkdir()
        write_ranks(traces, slow_rank)
        (traces / "notes.txt").write_text("no trace")
        environment = os.environ | {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
        command = [sys.executable, EXAMPLE, traces, folder / "out"]
        answer = json.loads(subprocess.check_output(command, env=environment, cwd=folder))
        self.assertEqual(answer["ranks"], RANKS)
        self.assertEqual([("notes.txt" in text) for text in answer["problems"]], [True])
        slices = pyarrow.parquet.read_table(folder / "out/slice", columns=["rank"])
        self.assertEqual(len(slices), RANKS * STEPS * 5)
        return answer, loopscope.open(traces).ranks()

    def test_the_slow_rank_is_found(self):
        answer, whole = self.run_job(slow_rank=173)
        self.assertEqual(answer["stragglers"], [173])
        self.assertAlmostEqual(answer["latest"][0]["late_ns"], DELAY_US * 1000, delta=60_000)
        self.assertIn("173", json.dumps(whole["straggler"]))

    def test_healthy_ranks_have_none(self):
        answer, whole = self.run_job(slow_rank=None)
        self.assertEqual(answer["stragglers"], [])
        self.assertIsNone(whole["straggler"])


if __name__ == "__main__":
    unittest.main()
