"""Checks what `loopscope whatif` predicts against what removing a delay really gains.

Usage: planted_delays.py FOLDER [CASE...]

It needs PyTorch, no GPU, and an idle machine. Each case is recorded with its delay and without it,
in turns, three times. The prediction is made from the recording with the delay alone. It exits 1 if
the median prediction of a case is more than 10% from the median real gain.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import torch
from torch import nn, profiler

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
ROUNDS = 3
STEPS = 12
# What to take out of each case's replay.
CASES = {
    "loader": ["--scale", "DataLoader=0"],
    "python": ["--scale", "score_candidates=0"],
    "sleep": ["--scale", "upload_metrics=0"],
    "checkpoint": ["--scale", "save_checkpoint=0"],
    "module": ["--scale-module", "Detour=0"],
}


class Samples(torch.utils.data.Dataset[torch.Tensor]):
    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.sample = torch.randn(64, 256)

    def __len__(self) -> int:
        return 4096

    def __getitem__(self, index: int) -> torch.Tensor:
        if self.delay:
            time.sleep(self.delay)
        return self.sample


class Detour(nn.Module):
    """Costly in both passes."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mix", torch.eye(256))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        for _ in range(24):
            x = x @ self.get_buffer("mix")
        return x


def score_candidates() -> int:
    total = 0
    for index in range(600_000):
        total += index * index
    return total


def delay_step(case: str, step: int) -> None:
    if case == "python":
        score_candidates()
    elif case == "sleep":
        with profiler.record_function("upload_metrics"):
            time.sleep(0.03)
    elif case == "checkpoint" and step % 4 == 0:
        with profiler.record_function("save_checkpoint"):
            time.sleep(0.2)


def record(path: Path, case: str) -> None:
    """Records a training loop with the delay of `case`, or with none if that is empty."""
    layers = [nn.Linear(256, 1024), nn.GELU(), nn.Linear(1024, 256)]
    model = nn.Sequential(*layers, *([Detour()] if case == "module" else []))
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3)
    samples = Samples(0.005 if case == "loader" else 0)
    batches = iter(torch.utils.data.DataLoader(samples, batch_size=8))
    with profiler.profile(
        schedule=profiler.schedule(wait=2, warmup=2, active=STEPS, repeat=1),
        on_trace_ready=lambda done: done.export_chrome_trace(str(path)),
        with_stack=True,
    ) as recording:
        for step in range(STEPS + 4):
            model(next(batches)).square().mean().backward()
            optimizer.step()
            optimizer.zero_grad()
            delay_step(case, step)
            recording.step()


def what_if(path: Path, *options: str) -> dict[str, Any]:
    command = [str(LOOPSCOPE), "whatif", str(path), "--warm-up", "0", "--json", *options]
    answer: dict[str, Any] = json.loads(subprocess.check_output(command))
    return answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    worst = 0.0
    for case in given.cases:
        predicted, real = [], []
        for turn in range(ROUNDS):
            slow, fast = (given.folder / f"{case}_{side}{turn}.json" for side in ("slow", "fast"))
            record(slow, case)
            record(fast, "")
            answer = what_if(slow, *CASES[case])
            predicted.append(answer["gain_ns"] / 1e6)
            real.append((answer["measured_ns"] - what_if(fast)["measured_ns"]) / 1e6)
        gains = statistics.median(predicted), statistics.median(real)
        error = gains[0] / gains[1] - 1
        worst = max(worst, abs(error))
        print(f"{case:12}predicted {gains[0]:6.1f} ms, real {gains[1]:6.1f} ms, error {error:+.1%}")
    sys.exit(worst > 0.1)


if __name__ == "__main__":
    main()
