"""Records small PyTorch jobs with a planted fault, and checks that the first finding names it.

Usage: planted_faults.py FOLDER [CASE...]

It needs PyTorch and no GPU. A recording that FOLDER has already is used again. Each case is
recorded with and without Python stacks, and the healthy ones must raise no alarm.
"""

import argparse
import copy
import gc
import io
import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import nn, profiler

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
STEPS = 10
Fault = Callable[[int, nn.Module], object]


class Images(torch.utils.data.Dataset[tuple[torch.Tensor, int]]):
    """Random images. With `passes`, each is blurred that often, as a costly augmentation."""

    def __init__(self, passes: int) -> None:
        self.passes = passes

    def __len__(self) -> int:
        return 1024

    def __getitem__(self, index: int) -> tuple[torch.Tensor, int]:
        image = torch.randn(3, 96 if self.passes else 32, 96 if self.passes else 32)
        for _ in range(self.passes):
            image = nn.functional.avg_pool2d(image, 5, 1, 2)
        return image[:, :32, :32], index % 10


def rank_candidates(_step: int, _model: nn.Module) -> None:
    scores = [(index * 7919) % 10007 for index in range(600_000)]
    scores.sort()


def upload_metrics(_step: int, _model: nn.Module) -> None:
    with profiler.record_function("upload_metrics"):
        time.sleep(0.2)


def save_often(step: int, _model: nn.Module) -> None:
    if step % 3 == 0:
        with profiler.record_function("save_checkpoint"):
            for _ in range(6):
                torch.save(torch.zeros(20_000_000), io.BytesIO())


GARBAGE: list[list[int]] = []


def collect_garbage(_step: int, _model: nn.Module) -> None:
    gc.collect()


HISTORY: list[nn.Module] = []


def keep_history(_step: int, model: nn.Module) -> None:
    HISTORY.append(copy.deepcopy(model))


def check_rank(_step: int, _model: nn.Module) -> None:
    torch.linalg.svdvals(torch.randn(1100, 1100))


@dataclass
class Case:
    """`named` and `named_without_stacks` must be in the first finding's message."""

    fault: Fault | None = None
    named: str | None = None
    named_without_stacks: str | None = None
    passes: int = 0


CASES = {
    "healthy": Case(),
    "augmentation": Case(None, "DataLoader", "DataLoader", passes=24),
    "sorting": Case(rank_candidates, "rank_candidates", "not recorded"),
    "upload": Case(upload_metrics, "upload_metrics", "upload_metrics"),
    "checkpoint": Case(save_often, "checkpoint", "checkpoint"),
    "garbage": Case(collect_garbage, "garbage", "not recorded"),
    "history": Case(keep_history, "grows steadily", "grows steadily"),
    "svd": Case(check_rank, "svd", "svd"),
}


def record(path: Path, case: Case, with_stack: bool) -> None:
    torch.set_num_threads(1)
    GARBAGE[:] = [[index] for index in range(1_500_000 if case.fault is collect_garbage else 0)]
    layers: list[nn.Module] = [nn.Conv2d(3, 48, 3, padding=1)]
    for _ in range(3):
        layers += [nn.BatchNorm2d(48), nn.ReLU(), nn.Conv2d(48, 48, 3, padding=1)]
    model = nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(48, 10))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
    batches = iter(torch.utils.data.DataLoader(Images(case.passes), batch_size=16))
    with profiler.profile(
        schedule=profiler.schedule(wait=1, warmup=2, active=STEPS, repeat=1),
        on_trace_ready=lambda done: done.export_chrome_trace(str(path)),
        profile_memory=True,
        with_stack=with_stack,
    ) as recording:
        for step in range(STEPS + 3):
            images, labels = next(batches)
            torch.autograd.backward(nn.functional.cross_entropy(model(images), labels))
            optimizer.step()
            optimizer.zero_grad()
            if case.fault:
                case.fault(step, model)
            recording.step()


def is_right(findings: list[dict[str, Any]], named: str | None) -> bool:
    if named:
        return named in findings[0]["message"]
    return all(
        finding["kind"] in ("operator", "outside_operators") and finding["cause"] is None
        for finding in findings
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    wrong = 0
    for name in given.cases:
        case = CASES[name]
        for with_stack, named in ((True, case.named), (False, case.named_without_stacks)):
            path = given.folder / f"{name}{'_stacks' if with_stack else ''}.json.gz"
            if not path.exists():
                record(path, case, with_stack)
            overview = subprocess.check_output([LOOPSCOPE, "overview", path, "--json"])
            findings = json.loads(overview)["findings"]
            wrong += not is_right(findings, named)
            verdict = "right" if is_right(findings, named) else "WRONG"
            print(f"{verdict} {path.name}: {findings[0]['message']}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
