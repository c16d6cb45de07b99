"""The Python package and SQL. Right values come from the command line, the export and the files."""

import contextlib
import gzip
import io
import json
import os
import pickle
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

import loopscope

try:
    import duckdb
    import pandas
    import polars
    import pyarrow
except ImportError as error:
    if "CI" in os.environ:
        raise
    print(f"Skipped: {error}")
    sys.exit(77)

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
TRAINING = FIXTURES / "h100/training.json.gz"
RANKS = FIXTURES / "traces/pipeline_slow_stage"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


def command(*arguments):
    line = [sys.executable, "-m", "loopscope", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"})


def rows(trace, sql):
    columns = pyarrow.table(trace.query(sql)).columns
    return list(zip(*(column.to_pylist() for column in columns), strict=True))


class WithFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.trace = loopscope.open(TRAINING)


class AnalysesTest(WithFolder):
    def test_each_method_gives_what_its_command_does(self):
        names = "summary overview steps gpu efficiency modules whatif flame memory ranks".split()
        for name in names:
            with self.subTest(name):
                printed = json.loads(command(name, TRAINING, "--json").stdout)
                self.assertEqual(getattr(self.trace, name)(), printed)
        self.assertEqual(f"{self.trace.overview()}\n", command("overview", TRAINING).stdout)
        for name, path in [("loops", "saved_loops_v1.json"), ("memory", "h100/snapshot.pickle.gz")]:
            printed = json.loads(command(name, FIXTURES / path, "--json").stdout)
            self.assertEqual(getattr(loopscope.open(FIXTURES / path), name)(), printed)

    def test_arguments_become_options(self):
        ours = loopscope.open(TRAINING, warm_up=0).whatif(scale={"aten::item": 0}, to=17_400_000)
        options = ["--warm-up", 0, "--scale", "aten::item=0", "--to", "17.4ms", "--json"]
        self.assertEqual(ours, json.loads(command("whatif", TRAINING, *options).stdout))
        self.assertGreater(ours["gain_ns"], 0)

    def test_a_folder_is_one_job(self):
        printed = json.loads(command("ranks", RANKS, "--json").stdout)
        self.assertEqual(loopscope.open(RANKS).ranks()["straggler"], printed["straggler"])
        printed = json.loads(command("steps", RANKS, "--json").stdout)
        self.assertEqual(
            loopscope.open(sorted(RANKS.iterdir())).steps()["steady"], printed["steady"]
        )

    def test_each_rank_has_its_device_and_its_path(self):
        ours, printed = (
            loopscope.open(RANKS).gpu(),
            json.loads(command("gpu", RANKS, "--json").stdout),
        )
        for key, name in [("devices", "name"), ("critical_paths", "step")]:
            self.assertEqual([row[name] for row in ours[key]], [row[name] for row in printed[key]])

    def test_two_openings_of_one_name_are_compared(self):
        path, sides = self.folder / "trace.json.gz", []
        for side in ("after", "before"):
            shutil.copy(FIXTURES / f"h100/gemm_{side}.json.gz", path)
            sides.append(loopscope.open(path))
        path.unlink()
        fast, slow = sides
        self.assertAlmostEqual(slow.compare(fast, fail_above=5)["mean_change"], -0.487, delta=0.01)
        with self.assertRaisesRegex(loopscope.CheckFailed, "the limit is 5%") as caught:
            fast.compare(slow, fail_above=5)
        self.assertGreater(caught.exception.result["mean_change"], 0.9)

    def test_errors_carry_the_commands_messages(self):
        missing = self.folder / "missing.json"
        with self.assertRaises(loopscope.InputError) as caught:
            loopscope.open(missing)
        self.assertEqual(f"loopscope: {caught.exception}\n", command("overview", missing).stderr)
        self.assertRaisesRegex(loopscope.InputError, "Nope", loopscope.open, TRAINING, step="Nope")
        self.assertRaisesRegex(
            loopscope.InputError, "no class", self.trace.whatif, scale_class={"x": 1}
        )
        self.assertRaisesRegex(TypeError, "cannot leave its process", pickle.dumps, self.trace)

    def test_a_file_that_is_cut_short_warns(self):
        (cut := self.folder / "cut.json").write_bytes(
            gzip.decompress(TRAINING.read_bytes())[:400_000]
        )
        with self.assertWarnsRegex(loopscope.TraceWarning, "cut short"):
            self.assertEqual(loopscope.open(cut).problems[0]["kind"], "cut_short")

    def test_a_notebook_gets_html(self):
        html = self.trace.overview()._repr_html_()
        self.assertIn("<table>", html)
        self.assertIn("CatArrayBatchedCopy&#60;", html)

    def test_the_handler_saves_the_trace_and_prints_its_findings(self):
        class Profiler:
            text = gzip.decompress(TRAINING.read_bytes())

            def export_chrome_trace(self, path):
                Path(path).write_bytes(self.text)

        handler, profiler = loopscope.trace_handler(self.folder / "new", report=True), Profiler()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            handler(profiler)
        findings = self.trace.overview()["findings"]
        self.assertIn(findings[0]["remedy"], printed.getvalue())
        for finding in findings:
            self.assertIn(finding["message"], printed.getvalue())
        self.assertEqual(
            sorted(path.suffix for path in self.folder.glob("new/*")), [".html", ".json"]
        )
        profiler.text = b"no trace"
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            handler(profiler)
        self.assertIn("could not analyse", printed.getvalue())

    def test_another_thread_runs_meanwhile_and_can_interrupt(self):
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.assertRaises(KeyboardInterrupt, self.trace.query, ENDLESS)
        # This would wait for ever if the other query had not been cancelled.
        self.assertEqual(rows(self.trace, "SELECT 1"), [(1,)])


class ArrowTest(WithFolder):
    def test_every_reader_gets_the_files_kernels(self):
        events = json.loads(gzip.decompress(TRAINING.read_bytes()))["traceEvents"]
        right = sum(round(1000 * event["dur"]) for event in events if event.get("cat") == "kernel")
        slices = self.trace.slices()
        del self.trace
        pyarrow.table(slices).validate(full=True)
        frame = pandas.DataFrame.from_arrow(slices)
        self.assertEqual(frame[frame.category == "kernel"].duration_ns.sum(), right)
        self.assertEqual(
            polars.DataFrame(slices).filter(category="kernel")["duration_ns"].sum(), right
        )
        total = duckdb.sql("SELECT sum(duration_ns) FROM slices WHERE category = 'kernel'")
        self.assertEqual(total.fetchall(), [(right,)])

    def test_slices_are_the_table_of_sql(self):
        whole = pyarrow.table(self.trace.query("SELECT * FROM slice"))
        slices = pyarrow.table(self.trace.slices(whole.column_names))
        self.assertEqual(slices.to_pydict(), whole.to_pydict())
        self.assertNotIn("args", self.trace.slices().columns)

    def test_a_column_gets_the_widest_type_of_its_cells(self):
        mixed = "SELECT 1, 1, NULL, x'00ff' UNION ALL SELECT 2.5, 'b', 3, ''"
        self.assertEqual(rows(self.trace, mixed), [(1.0, "1", None, "00ff"), (2.5, "b", 3, "")])
        empty = pyarrow.table(self.trace.query("SELECT id, name, flops FROM slice WHERE 0"))
        self.assertEqual(list(map(str, empty.schema.types)), ["int64", "large_string", "double"])


class SqlTest(WithFolder):
    def exported(self, trace):
        trace.export(path := self.folder / f"{time.time_ns()}.sqlite")
        return self.enterContext(contextlib.closing(sqlite3.connect(path)))

    def test_the_exports_tables_are_the_same(self):
        for trace in (self.trace, loopscope.open(RANKS)):
            database = self.exported(trace)
            for table in ("slice", "flow", "counter", "metadata"):
                names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
                sql = f"SELECT {', '.join(names)} FROM {table}"
                self.assertEqual(rows(trace, sql), database.execute(sql).fetchall())

    def test_no_index_changes_a_result(self):
        database, dice = self.exported(self.trace), random.Random(7)
        columns = "id start_ns duration_ns parent_id launch_id name kind pid tid category".split()
        samples = database.execute(f"SELECT {', '.join(columns)} FROM slice").fetchall()

        def condition():
            index = dice.randrange(len(columns))
            value, other = (dice.choice(samples)[index] for _ in range(2))
            literal, second = (
                database.execute("SELECT quote(?)", [one]).fetchone()[0] for one in (value, other)
            )
            literal = dice.choice(
                3 * [literal] + [f"CAST({literal} AS TEXT)", f"{literal} + 0.5", f"{literal} + 0"]
            )
            tests = [f"{sign} {literal}" for sign in ("=", "=", "<", "<=", ">", ">=", "IS")]
            tests += [f"IN ({literal}, {second})", f"= upper({literal}) COLLATE NOCASE"]
            return f"s.{columns[index]} {dice.choice(tests)}"

        for _ in range(400):
            where, key = (
                " AND ".join(condition() for _ in range(dice.randint(1, 2))),
                dice.choice(columns),
            )
            sql = dice.choice(
                [
                    f"SELECT {key}, count(*), sum(self_ns) FROM slice s WHERE {where} "
                    "GROUP BY 1 ORDER BY 1",
                    f"SELECT {key} FROM slice s WHERE {where} ORDER BY 1",
                    f"SELECT {key} FROM slice s WHERE {where} ORDER BY 1 DESC",
                    f"SELECT DISTINCT {key} FROM slice s WHERE {where} ORDER BY 1",
                    f"SELECT s.id, c.id FROM slice s JOIN slice c ON c.parent_id = s.id "
                    f"WHERE {where} ORDER BY 1, 2",
                ]
            )
            self.assertEqual(rows(self.trace, sql), database.execute(sql).fetchall(), sql)

    def test_the_analysed_columns_add_up_to_the_analyses(self):
        def totals(sql):
            return dict(rows(self.trace, sql))

        by_class = totals("SELECT class, sum(self_ns) FROM slice WHERE class NOT NULL GROUP BY 1")
        self.assertEqual(
            by_class, {row["name"]: row["gpu_ns"] for row in self.trace.efficiency()["classes"]}
        )
        idle = self.trace.gpu()["devices"][0]["idle"]
        self.assertEqual(
            totals("SELECT cause, sum(duration_ns) FROM gap GROUP BY 1"),
            {cause: row["total_ns"] for cause, row in idle.items() if row["total_ns"]},
        )
        block = self.trace.modules()["modules"][0]
        by_phase = totals(
            "SELECT phase, sum(duration_ns) FROM slice "
            "WHERE kind = 'device' AND module NOT NULL GROUP BY 1"
        )
        self.assertEqual(
            by_phase, {"forward": block["forward_ns"], "backward": block["backward_ns"]}
        )
        # PyTorch's FlopCounterMode counted these in a step. It leaves out the additions of biases.
        flops = totals("SELECT step, sum(flops) FROM slice WHERE operator = 'aten::mm' GROUP BY 1")
        self.assertEqual(flops, dict.fromkeys(range(3), 1511828488192))
        ranks = rows(loopscope.open(RANKS), "SELECT DISTINCT rank FROM slice ORDER BY 1")
        self.assertEqual(ranks, [(0,), (1,), (2,), (3,)])

    def test_operators_are_named_without_their_counters(self):
        events = [
            {"ph": "X", "cat": "cpu_op", "pid": 1, "tid": 1, "ts": 10 * id, "dur": 5}
            | {"name": f"aten::mul, seq = {id}, op_id = {id}"}
            for id in range(3)
        ]
        (path := self.folder / "nvtx.json").write_text(json.dumps({"traceEvents": events}))
        table = loopscope.open(path).query("SELECT operator, count(*) FROM slice GROUP BY 1")
        self.assertEqual(table.rows(), [["aten::mul", 3]])

    def test_every_example_finds_something(self):
        self.assertEqual(len(loopscope.EXAMPLE_QUERIES), 10)
        for name in loopscope.EXAMPLE_QUERIES:
            done = command(
                "query", RANKS if name == "collectives" else TRAINING, "--example", name, "--json"
            )
            answer = json.loads(done.stdout)
            self.assertEqual(len(answer["rows"][0]), len(answer["columns"]), name)

    def test_a_query_can_only_read(self):
        for sql in [
            "DELETE FROM slice",
            "DROP TABLE slice",
            "CREATE TEMP TABLE t (a)",
            f"ATTACH '{self.folder}/a' AS a",
            f"VACUUM INTO '{self.folder}/b'",
            "PRAGMA writable_schema = ON",
            "UPDATE sqlite_master SET sql = ''",
        ]:
            self.assertRaisesRegex(loopscope.InputError, "can only read", self.trace.query, sql)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertEqual(rows(self.trace, "SELECT value FROM json_each('[4]'); -- done"), [(4,)])

    def test_a_mistake_is_named(self):
        for sql, message in [
            ('SELECT "nmae" FROM slice', "no such column"),
            ("SELECT * FROM x", "slice, step"),
            ("SELECT 1; SELECT 2", "one statement"),
            ("-- nothing", "no statement"),
        ]:
            self.assertRaisesRegex(loopscope.InputError, message, self.trace.query, sql)
        done = command("query", FIXTURES / "profilers/leak.pickle", "--sql", "SELECT 1")
        self.assertEqual((done.returncode, "no timeline" in done.stderr), (2, True))


if __name__ == "__main__":
    unittest.main()
