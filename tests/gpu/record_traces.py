"""Records small PyTorch programs on a GPU, with answers that do not come from Loopscope.

Usage: record_traces.py FOLDER [CASE...]

It needs PyTorch and an NVIDIA GPU. Each case writes its recordings, and CASE.truth.json with what
PyTorch itself counted or what a clock measured. Each runs in a process of its own, so that none
sees the memory or the profiler's state of another.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn, profiler
from torch.utils.flop_counter import FlopCounterMode

Step = Callable[[], object]
Truth = dict[str, object]
DEVICE = "cuda"
STEPS = 10


def wall_ns(step: Step) -> int:
    """The time of a step without the profiler, as the median of five batches."""
    batches = []
    for _ in range(6):
        torch.cuda.synchronize()
        start = time.perf_counter_ns()
        for _ in range(20):
            step()
        torch.cuda.synchronize()
        batches.append((time.perf_counter_ns() - start) // 20)
    return int(statistics.median(batches[1:]))


def record(path: Path, step: Step, steps: int = STEPS, detailed: bool = False) -> Truth:
    for _ in range(3):
        step()
    torch.cuda.synchronize()
    with profiler.profile(
        schedule=profiler.schedule(wait=1, warmup=2, active=steps, repeat=1),
        on_trace_ready=lambda done: done.export_chrome_trace(str(path)),
        record_shapes=detailed,
        profile_memory=detailed,
        with_stack=detailed,
        experimental_config=torch._C._profiler._ExperimentalConfig(enable_cuda_sync_events=True),
    ) as recording:
        for _ in range(steps + 3):
            step()
            recording.step()
    on_device = [
        row
        for row in recording.key_averages()
        if row.device_type == torch.autograd.DeviceType.CUDA and not row.is_user_annotation
    ]
    return {"device_us": {row.key: [row.count, row.device_time_total] for row in on_device}}


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, -1, 64)).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + attended.transpose(1, 2).flatten(2)
        return x + self.mlp(x)


def training_step(batch: int, compiled: bool = False) -> Step:
    """A step of one transformer block in bfloat16, which ends by reading its loss."""
    model = Block(1024).to(DEVICE, torch.bfloat16)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-5, fused=True)
    forward = torch.compile(model) if compiled else model
    x = torch.randn(batch, 1024, 1024, device=DEVICE, dtype=torch.bfloat16)

    def step() -> float:
        optimizer.zero_grad()
        loss = forward(x).square().mean()
        loss.backward()
        optimizer.step()
        return float(loss.item())

    return step


def training(folder: Path) -> Truth:
    step = training_step(32)
    with FlopCounterMode(display=False) as counter:
        step()
    flops = {str(op): count for op, count in counter.get_flop_counts()["Global"].items()}
    unprofiled_ns = wall_ns(step)
    torch.cuda.reset_peak_memory_stats()
    truth = record(folder / "training.json", step, steps=3, detailed=True)
    peak = torch.cuda.max_memory_allocated()
    return truth | {"flops": flops, "wall_ns": unprofiled_ns, "peak_bytes": peak}


def compiled(folder: Path) -> Truth:
    step = training_step(32, compiled=True)
    return {"wall_ns": wall_ns(step)} | record(folder / "compiled.json", step, 3, detailed=True)


def small_network() -> Step:
    """So small that the GPU waits for every launch."""
    layers = [layer for _ in range(10) for layer in (nn.Linear(256, 256), nn.GELU())]
    model = nn.Sequential(*layers).to(DEVICE).requires_grad_(False)
    x = torch.randn(16, 256, device=DEVICE)
    return lambda: model(x)


def captured(work: Step) -> Step:
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return graph.replay


def awaited(work: Step) -> Step:
    return lambda: (work(), torch.cuda.synchronize())


def graph(folder: Path) -> Truth:
    """One eager step, the capture, and then replays, all in one recording."""
    network = small_network()
    network()
    with profiler.profile(record_shapes=True) as recording:
        with profiler.record_function("eager"):
            awaited(network)()
        with profiler.record_function("capture"):
            replay = captured(network)
        for _ in range(STEPS):
            with profiler.record_function("replay"):
                awaited(replay)()
    recording.export_chrome_trace(str(folder / "graph.json"))
    return {"replays": STEPS, "wall_ns": wall_ns(awaited(replay))}


def snapshot(folder: Path) -> Truth:
    """Each step keeps 4 MiB, and the last request is for more than any GPU has."""
    torch.cuda.memory._record_memory_history(stacks="python")
    step, kept = training_step(4), []

    def keep_activations() -> None:
        kept.append(torch.ones(1 << 20, device=DEVICE))

    for _ in range(6):
        step()
        keep_activations()
    try:
        torch.empty(1 << 40, device=DEVICE, dtype=torch.uint8)
    except torch.OutOfMemoryError:
        torch.cuda.memory._dump_snapshot(str(folder / "snapshot.pickle"))
    stats = torch.cuda.memory_stats()
    keys = ("requested_bytes.all.peak", "requested_bytes.all.current", "reserved_bytes.all.current")
    return {key: stats[key] for key in keys}


def products(count: int, side: int = 4096) -> Step:
    matrix = torch.randn(side, side, device=DEVICE, dtype=torch.bfloat16)
    return lambda: [matrix @ matrix for _ in range(count)]


def work_on_host(seconds: float) -> None:
    with profiler.record_function("prepare_batch"):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            pass


def pairs() -> dict[str, tuple[Step, Step]]:
    """Each program before one change, and after it."""
    network, six, twelve = small_network(), products(6), products(12)
    network()
    loss = torch.ones(1, device=DEVICE)
    pageable, on_device = torch.randn(4 << 20), torch.empty(4 << 20, device=DEVICE)
    pinned = pageable.pin_memory()
    side_stream = torch.cuda.Stream()

    def upload() -> None:
        with profiler.record_function("upload_batch"):
            on_device.copy_(pageable)

    def prefetch() -> None:
        with torch.cuda.stream(side_stream):
            on_device.copy_(pinned, non_blocking=True)

    def with_side_work(cycles: int) -> None:
        side_stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side_stream), profiler.record_function("side_work"):
            torch.cuda._sleep(cycles)
        torch.cuda._sleep(4_000_000)
        torch.cuda.current_stream().wait_stream(side_stream)
        torch.cuda.synchronize()

    return {
        "launches": (awaited(network), awaited(captured(network))),
        "item": (
            lambda: (work_on_host(0.003), twelve(), loss.item()),
            lambda: (work_on_host(0.003), twelve()),
        ),
        "gemm": (awaited(twelve), awaited(six)),
        "hidden_gemm": (
            lambda: (work_on_host(0.004), twelve()),
            lambda: (work_on_host(0.004), six()),
        ),
        "host": (awaited(lambda: (work_on_host(0.003), twelve())), awaited(twelve)),
        "upload": (awaited(lambda: (upload(), twelve())), awaited(lambda: (prefetch(), twelve()))),
        "download": (awaited(lambda: (on_device.cpu(), twelve())), awaited(twelve)),
        "side_stream": (lambda: with_side_work(6_000_000), lambda: with_side_work(600_000)),
    }


def changes(folder: Path) -> Truth:
    steps = {
        f"{name}_{side}": step
        for name, pair in pairs().items()
        for side, step in zip(("before", "after"), pair, strict=True)
    }
    # The profiler leaves launches slower, so the plain times are taken first.
    truth: Truth = {name: wall_ns(step) for name, step in steps.items()}
    for name, step in steps.items():
        record(folder / f"{name}.json", step)
    return truth


def bare_step(folder: Path) -> Truth:
    """The training step without a profiler, for Nsight Compute to measure."""
    step = training_step(32)
    step()
    with torch.cuda.profiler.profile():
        step()
    return {}


CASES = {case.__name__: case for case in (training, compiled, graph, snapshot, changes, bare_step)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cases", nargs="*", default=[name for name in CASES if name != "bare_step"])
    given = parser.parse_args()
    if len(given.cases) > 1:
        runs = [[sys.executable, __file__, str(given.folder), name] for name in given.cases]
        sys.exit(max(subprocess.run(run).returncode for run in runs))
    given.folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    if truth := CASES[given.cases[0]](given.folder):
        (given.folder / f"{given.cases[0]}.truth.json").write_text(json.dumps(truth, indent=1))


if __name__ == "__main__":
    main()
