"""An open trace, whose methods run the subcommands of the same names."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Union

from ._native import Call, InputError
from ._results import CheckFailed, Result, Table

FilePath = Union[str, "os.PathLike[str]"]  # noqa: UP007, for Python 3.9.
Time = Union[str, int, None]  # noqa: UP007
"""A time from the start of the trace: a text such as "1.5ms", or a number of nanoseconds."""


def _words(options: Mapping[str, object]) -> list[str]:
    """The command line for some keyword arguments."""
    words = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if value is True:
            words.append(flag)
        elif isinstance(value, Mapping):
            words += [f"{flag}={key}={item}" for key, item in value.items()]
        elif isinstance(value, (list, tuple)):
            words += [f"{flag}={item}" for item in value]
        elif name in ("from_", "to") and value is not None and not isinstance(value, str):
            words.append(f"{flag}={value}ns")
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return words


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def open(
    paths: FilePath | Iterable[FilePath],
    *,
    step: str | None = None,
    warm_up: int | None = None,
    phase: str | None = None,
    communication: str | Sequence[str] = (),
) -> Trace:
    """Reads a trace, a saved run, a recording, a snapshot or a folder, or several as one timeline.

    The other arguments say what the steps are, as the options of the same names do.
    """
    several = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    files = [os.fspath(path) for path in several]
    if not files:
        raise InputError("there is no file to open")
    choice = {
        "step": step,
        "warm_up": warm_up,
        "phase": phase,
        "communication": _listed(communication),
    }
    call = Call("open", words=[json.dumps(choice), *files])
    call.warn(stacklevel=2)
    return Trace(call, files, choice)


class Trace:
    """What `open` has read. It never reads the files again, and any thread may use it."""

    def __init__(self, call: Call, paths: list[str], choice: dict[str, Any]) -> None:
        self._call = call
        self._choice = choice
        self.paths = paths
        self.problems: list[dict[str, Any]] = call.answer["problems"]
        """What was wrong with the files, and what was done about it."""

    def __repr__(self) -> str:
        more = f" and {len(self.paths) - 1} more" if len(self.paths) > 1 else ""
        return f"<loopscope.Trace of {self._call.answer['slices']:,} slices: {self.paths[0]}{more}>"

    def slices(self, columns: str | Sequence[str] = ()) -> Table:
        """The table `slice`. By default it has every column but `args`, which is large."""
        return Table(Call("slices", [self._call], _listed(columns)))

    def query(self, sql: str) -> Table:
        """The rows of one SELECT. `loopscope.EXAMPLE_QUERIES` has some to start from."""
        return Table(Call("query", [self._call], [sql]))

    def summary(
        self,
        *,
        by: Literal["name", "category", "shape", "operator"] | None = None,
        details: bool = False,
        top: int | None = None,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Totals the slices."""
        return self._run("summary", by=by, details=details, top=top, from_=from_, to=to)

    def overview(self, *, top: int | None = None, from_: Time = None, to: Time = None) -> Result:
        """Says where a step's time goes, what costs most, and what to do about it."""
        return self._run("overview", top=top, from_=from_, to=to)

    def steps(self, *, from_: Time = None, to: Time = None) -> Result:
        """Lists the steps, each split into compute, copy, communication and idle."""
        return self._run("steps", from_=from_, to=to)

    def gpu(self, *, top: int | None = None, from_: Time = None, to: Time = None) -> Result:
        """Says how busy each GPU is, and why it waits."""
        return self._run("gpu", top=top, from_=from_, to=to)

    def efficiency(
        self,
        *,
        peak_tflops: float | None = None,
        peak_gbps: float | None = None,
        top: int | None = None,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Gives the time by class, and how near each operator is to the peak."""
        return self._run(
            "efficiency", peak_tflops=peak_tflops, peak_gbps=peak_gbps, top=top, from_=from_, to=to
        )

    def modules(self, *, least: float | None = None, from_: Time = None, to: Time = None) -> Result:
        """Gives the forward and backward time of each module."""
        return self._run("modules", least=least, from_=from_, to=to)

    def whatif(
        self,
        *,
        scale: Mapping[str, float] | None = None,
        scale_class: Mapping[str, float] | None = None,
        scale_module: Mapping[str, float] | None = None,
        no_launch_overhead: bool = False,
        hide_communication: bool = False,
        top: int | None = None,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Predicts a step's time with some work made faster, as in `scale={"aten::item": 0}`."""
        return self._run(
            "whatif",
            scale=scale,
            scale_class=scale_class,
            scale_module=scale_module,
            no_launch_overhead=no_launch_overhead,
            hide_communication=hide_communication,
            top=top,
            from_=from_,
            to=to,
        )

    def flame(
        self,
        *,
        bottom_up: bool = False,
        host: bool = False,
        slices: bool = False,
        by_module: bool = False,
        memory: bool = False,
        at: str | None = None,
        search: str | None = None,
        least: float = 0,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Gives the nodes of a flame graph that have at least `least` percent."""
        return self._run(
            "flame",
            bottom_up=bottom_up,
            host=host,
            slices=slices,
            by_module=by_module,
            memory=memory,
            at=at,
            search=search,
            least=least,
            from_=from_,
            to=to,
        )

    def memory(
        self, *, at: str | None = None, top: int | None = None, from_: Time = None, to: Time = None
    ) -> Result:
        """Gives the peak of memory, and what was alive at it or at another moment."""
        return self._run("memory", at=at, top=top, from_=from_, to=to)

    def ranks(self, *, top: int | None = None, from_: Time = None, to: Time = None) -> Result:
        """Finds the rank that the others wait for."""
        return self._run("ranks", top=top, from_=from_, to=to)

    def loops(self, *, operator: str | None = None, from_: Time = None, to: Time = None) -> Result:
        """Gives the loops of a saved run or a recording."""
        return self._run("loops", operator=operator, from_=from_, to=to)

    def compare(
        self,
        after: Trace,
        *,
        memory: bool = False,
        at: str | None = None,
        fail_above: float | None = None,
        top: int | None = None,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Says what changed from this trace to `after`. Steps are chosen as they are for this one.

        It raises `CheckFailed` if a step grew by more than `fail_above` percent.
        """
        return self._run(
            "compare",
            after,
            memory=memory,
            at=at,
            fail_above=fail_above,
            top=top,
            from_=from_,
            to=to,
        )

    def report(
        self,
        path: FilePath,
        *,
        baseline: Trace | None = None,
        anonymise: bool = False,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Writes the findings, tables and charts as one HTML file."""
        return self._run(
            "report", baseline, o=os.fspath(path), anonymise=anonymise, from_=from_, to=to
        )

    def export(
        self,
        path: FilePath,
        *,
        track: str | Sequence[str] = (),
        offset: Mapping[str, str] | None = None,
        anonymise: bool = False,
        marks: bool = False,
        from_: Time = None,
        to: Time = None,
    ) -> Result:
        """Writes the trace as Chrome JSON, CSV or SQLite, by the ending of `path`."""
        return self._run(
            "export",
            o=os.fspath(path),
            track=_listed(track),
            offset=offset,
            anonymise=anonymise,
            marks=marks,
            from_=from_,
            to=to,
        )

    def _run(self, command: str, other: Trace | None = None, /, **options: object) -> Result:
        if not isinstance(other, (Trace, type(None))):
            raise TypeError("the other side must be a trace from loopscope.open")
        operands = self.paths[:1]
        if command == "summary":
            options["communication"] = self._choice["communication"]
        elif command not in ("loops", "export"):
            options.update(self._choice)
        if other is not None and command == "report":
            options["baseline"] = other.paths[0]
        elif other is not None:
            operands.append(other.paths[0])
        traces = [self._call] if other is None else [self._call, other._call]
        call = Call("run", traces, [command, *_words(options), "--json", "--", *operands])
        answer = call.answer
        result = Result(answer["data"], answer["text"], answer["html"])
        if answer["status"] == 1:
            raise CheckFailed(answer["messages"][-1], result)
        if answer["status"] != 0:
            raise InputError(answer["messages"][-1])
        call.warn(stacklevel=3)
        return result
