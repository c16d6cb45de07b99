"""Loopscope's analyses of traces, for scripts and notebooks.

trace = loopscope.open("trace.json.gz")
print(trace.overview())
frame = polars.DataFrame(trace.query("SELECT name, duration_ns FROM slice"))
"""

from ._native import Error, InputError, TraceWarning, description
from ._results import CheckFailed, Result, Table
from ._torch import trace_handler
from ._trace import Trace, open

__version__: str = description()["version"]
EXAMPLE_QUERIES: dict[str, str] = description()["examples"]
"""The text of each query that comes with Loopscope, by name."""

__all__ = [
    "EXAMPLE_QUERIES",
    "CheckFailed",
    "Error",
    "InputError",
    "Result",
    "Table",
    "Trace",
    "TraceWarning",
    "open",
    "trace_handler",
]
