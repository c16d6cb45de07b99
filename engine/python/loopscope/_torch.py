"""A handler for PyTorch's profiler. It does not import PyTorch."""

from __future__ import annotations

import os
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ._native import Error
from ._trace import FilePath, open


class Profiler(Protocol):
    def export_chrome_trace(self, path: str, /) -> object: ...


def _findings_text(path: Path, report: bool) -> str:
    trace = open(path)
    if report:
        trace.report(path.with_name(path.name.removesuffix(".pt.trace.json") + ".html"))
    overview = trace.overview()
    # What follows the last finding is tables, which the saved trace can give again.
    paragraphs = str(overview).split("\n\n")
    messages = [finding["message"] for finding in overview["findings"]]
    last = max(
        (i for i, text in enumerate(paragraphs) if any(m in text for m in messages)), default=2
    )
    return "\n\n".join(paragraphs[: last + 1] + overview["advice"])


def trace_handler(folder: FilePath = ".", *, report: bool = False) -> Callable[[Profiler], None]:
    """For `on_trace_ready`: saves each trace in `folder`, and prints its findings.

    With `report`, it also writes an HTML report beside the trace. Of several ranks, each saves its
    trace and only rank 0 prints. A trace that cannot be analysed does not stop the training.
    """

    def handle(profiler: Profiler) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        path = Path(folder, f"{socket.gethostname()}_{os.getpid()}.{time.time_ns()}.pt.trace.json")
        profiler.export_chrome_trace(str(path))
        if os.environ.get("RANK", "0") != "0":
            return
        try:
            print(f"Saved {path}\n{_findings_text(path, report)}", flush=True)
        except (Error, MemoryError) as error:
            print(f"Saved {path}, which Loopscope could not analyse: {error}", file=sys.stderr)

    return handle
