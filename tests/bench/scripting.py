"""Times Python's tables, SQL and the report, and checks SQL's results against the SQLite export.

Usage: scripting.py TRACE LARGER

TRACE has about 300 MB, and LARGER ten million slices. It needs the wheel, pyarrow and Chromium.
"""

import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import loopscope
import pyarrow

GROUPING = "SELECT name, count(*), sum(duration_ns) FROM slice GROUP BY name"
LOOKUP = "SELECT id, name, start_ns, duration_ns, parent_id FROM slice WHERE id = {}"
PAINTED = "<script>document.title = 'ms ' + performance.now();</script>"


def seconds(work: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def rows(trace: loopscope.Trace, sql: str) -> list[tuple[object, ...]]:
    columns = pyarrow.table(trace.query(sql)).columns
    return list(zip(*(column.to_pylist() for column in columns), strict=True))


def time_report(path: Path, folder: Path) -> None:
    page = folder / "report.html"
    print(f"report: written in {seconds(lambda: loopscope.open(path).report(page)):.2f} s", end="")
    print(f", {page.stat().st_size / 1e6:.2f} MB", end="")
    page.write_text(page.read_text() + PAINTED)
    browser = [
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--dump-dom",
        page.as_uri(),
    ]
    start = time.perf_counter()
    dom = subprocess.run(browser, capture_output=True, text=True, check=True).stdout
    drawn = float(re.findall(r"<title>ms ([0-9.]+)", dom)[0]) / 1000
    print(
        f", drawn in {drawn:.2f} s, or {time.perf_counter() - start:.2f} s with the browser's start"
    )


def time_sql(path: Path, folder: Path) -> None:
    trace = loopscope.open(path)
    count = len(trace.slices("id"))
    first, again = seconds(lambda: trace.query(GROUPING)), seconds(lambda: trace.query(GROUPING), 3)
    ids = random.Random(0).sample(range(count), 500)
    lookup = statistics.mean(seconds(lambda: trace.query(LOOKUP.format(id))) for id in ids)  # noqa: B023
    print(
        f"{count:,} slices: grouping {first:.2f} s, then {again:.2f} s; "
        f"a lookup {1000 * lookup:.2f} ms"
    )
    trace.export(folder / "export.sqlite")
    export = sqlite3.connect(folder / "export.sqlite")
    start = time.perf_counter()
    right = export.execute(GROUPING).fetchall()
    print(f"the same grouping on the export: {time.perf_counter() - start:.2f} s")
    lookups = [LOOKUP.format(id) for id in ids]
    if rows(trace, GROUPING) != right or any(
        rows(trace, sql) != export.execute(sql).fetchall() for sql in lookups
    ):
        sys.exit("a result differs from the export's")


def main() -> None:
    trace, larger = map(Path, sys.argv[1:])
    opening = seconds(lambda: loopscope.open(trace), 5)
    whole = seconds(lambda: pyarrow.table(loopscope.open(trace).slices()), 5)
    print(f"open: {opening:.2f} s; open and an Arrow table: {whole:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        time_report(trace, Path(folder))
        time_sql(larger, Path(folder))


if __name__ == "__main__":
    main()
