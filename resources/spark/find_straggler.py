"""Finds the rank that the others wait for, among more traces than one machine can hold.

Usage: spark-submit find_straggler.py TRACES OUT

TRACES has a file for each rank, and OUT gets the Parquet tables `slice`, `step` and `collective`.
Every executor must see both folders, and have Loopscope's wheel and pyarrow. It prints JSON.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

from pyspark.sql import SparkSession

QUERIES = {
    "step": "SELECT rank, name, steady, duration_ns, compute_ns, communication_ns FROM step",
    # The nth collective of a name, group and step is the same one on every rank.
    "collective": """
        SELECT slice.rank, step.name AS step, collective.name,
               coalesce(process_group, '') AS process_group, slice.duration_ns,
               row_number() OVER (PARTITION BY step.id, process_group, collective.name
                                  ORDER BY slice.id) AS nth
        FROM collective JOIN slice ON slice.id = collective.slice_id
                        JOIN step ON step.id = slice.step
        WHERE steady AND peer IS NULL""",
}

# A collective ends on all its ranks together. So a rank on which it is shorter than usual came that
# much later than the others, and no common clock is needed.
LATENESS = """
    WITH usual AS (
        SELECT step, process_group, name, nth, percentile(duration_ns, 0.5) AS usual_ns
        FROM collective GROUP BY step, process_group, name, nth HAVING count(*) > 1),
    by_step AS (
        SELECT rank, step, sum(usual_ns - duration_ns) AS late_ns
        FROM collective JOIN usual USING (step, process_group, name, nth) GROUP BY rank, step)
    SELECT rank, avg(late_ns) AS late_ns, min(late_ns) AS least_ns, count(*) AS steps
    FROM by_step GROUP BY rank ORDER BY late_ns DESC LIMIT 10"""


def convert(path: Path, out: Path) -> str | None:
    """Runs on an executor. It returns why the file is left out or is in doubt, if it is."""
    import loopscope
    import pyarrow
    import pyarrow.parquet

    try:
        trace = loopscope.open(path)
        tables = {name: pyarrow.table(trace.query(sql)) for name, sql in QUERIES.items()}
        tables["slice"] = pyarrow.table(trace.slices())
    except loopscope.Error as error:
        return str(error)
    if tables["slice"]["rank"].null_count > 0:
        return f"{path}: it does not say which rank it is"
    for name, table in tables.items():
        (out / name).mkdir(parents=True, exist_ok=True)
        # Spark passes over a file whose name starts with a dot or an underscore.
        pyarrow.parquet.write_table(table, out / name / f"of_{path.name}.parquet")
    return f"{path}: {trace.problems[0]['message']}" if trace.problems else None


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    traces, out = (Path(argument).resolve() for argument in sys.argv[1:])
    if out.exists() and any(out.iterdir()):
        sys.exit(f"{out} is not empty, and its tables would be mixed with these")
    paths = sorted(path for path in traces.iterdir() if path.is_file())
    spark = SparkSession.builder.appName("find_straggler").getOrCreate()
    tasks = max(1, min(len(paths), 4 * spark.sparkContext.defaultParallelism))
    files = spark.sparkContext.parallelize(paths, tasks)
    problems = [text for text in files.map(lambda path: convert(path, out)).collect() if text]
    if not (out / "step").exists():
        sys.exit("\n".join(["No trace of a rank could be read.", *problems]))
    for name in QUERIES:
        spark.read.parquet(str(out / name)).createOrReplaceTempView(name)

    ranks, step_ns = spark.sql(
        "SELECT count(DISTINCT rank), percentile(duration_ns, 0.5) FROM step WHERE steady = 1"
    ).collect()[0]
    latest = [row.asDict() for row in spark.sql(LATENESS).collect()]
    if not latest:
        sys.exit("No collective of a steady step is on two ranks, so nothing can be said.")
    # Some rank is always last. A straggler is late in every step, by a share of it that matters.
    stragglers = [
        row["rank"] for row in latest if row["steps"] >= 2 and row["least_ns"] >= 0.02 * step_ns
    ]
    answer = {"ranks": ranks, "step_ns": step_ns, "stragglers": stragglers, "latest": latest}
    print(json.dumps(answer | {"problems": problems}, indent=1))


if __name__ == "__main__":
    main()
