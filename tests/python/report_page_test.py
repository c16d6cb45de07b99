"""Opens reports in headless Chromium, and uses them as a reader would."""

import html
import json
import re
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import loopscope

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
# It clicks the first box of each chart's first row, and then leaves what it saw in the title.
PROBE = """<script>
const charts = [...document.querySelectorAll(".chart")].map(({ chart }) => {
  const index = chart.rows.findIndex(Array.isArray);
  const box = chart.rows[index][0];
  const { left, top, width } = chart.canvas.getBoundingClientRect();
  const x = (width * (Math.max(0, box.start) + box.length / 2)) / chart.data.length;
  const y = chart.top + (index + 0.5) * ROW;
  const alpha = chart.canvas.getContext("2d").getImageData(x, y - 8, 1, 1).data[3];
  chart.canvas.setPointerCapture = () => {};
  const send = (kind) =>
    chart.canvas.dispatchEvent(new PointerEvent(kind, { clientX: left + x, clientY: top + y }));
  send("pointermove");
  const tip = chart.tip.textContent;
  ["pointerdown", "pointerup"].forEach(send);
  const titles = chart.rows.filter((row) => typeof row === "string");
  return { tip, alpha, titles, length: chart.data.length, view: chart.view.length };
});
const texts = (selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent);
document.title = JSON.stringify({
  charts, sections: texts("h2"), text: document.body.innerText, planted: window.planted ?? false,
  background: getComputedStyle(document.body).backgroundColor,
});
</script>"""


def small_trace(kernel, function, host):
    events = []
    for step in range(4):
        for category, name, start, length in [
            ("user_annotation", f"ProfilerStep#{step}", 0, 1000),
            ("python_function", function, 2, 990),
            ("cuda_runtime", "cudaLaunchKernel", 790, 5),
            ("kernel", kernel, 800, 100),
        ]:
            place = {"pid": 0, "tid": 7} if category == "kernel" else {"pid": 9, "tid": 9}
            times = {"ts": 1000 * step + start, "dur": length, "args": {"correlation": step + 1}}
            events.append({"ph": "X", "cat": category, "name": name} | place | times)
    events.append({"ph": "M", "name": "process_name", "pid": 9, "args": {"name": host}})
    return json.dumps({"host_name": host, "traceEvents": events})


class ReportPageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def page_of(self, path, **options):
        loopscope.open(path).report(self.folder / "report.html", **options)
        return (self.folder / "report.html").read_text()

    def browse(self, page, *flags):
        (path := self.folder / "probed.html").write_text(page + PROBE)
        # No name resolves, so the browser's own services reach nothing.
        browser = [
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--window-size=1300,900",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            f"--user-data-dir={self.folder}/profile",
            "--dump-dom",
            *flags,
        ]
        dom = subprocess.run([*browser, path.as_uri()], capture_output=True, text=True, check=True)
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom.stdout, re.S)[1]))

    def test_a_trace_has_its_findings_tables_and_charts(self):
        path = FIXTURES / "h100/training.json.gz"
        seen = self.browse(self.page_of(path))
        self.assertEqual(
            seen["sections"],
            ["Findings", "Timeline", "Flame graph", "Efficiency", "Modules", "GPU"],
        )
        for finding in loopscope.open(path).overview()["findings"]:
            self.assertIn(finding["message"], seen["text"])
        self.assertIn("Linear_1", seen["text"])
        timeline, flame = seen["charts"]
        self.assertEqual(timeline["length"], 7_392_848)
        self.assertIn("vectorized_layer_norm_kernel", timeline["tip"])
        self.assertIn("<module>\n1.8 ms (29.2%)", flame["tip"])
        for chart in seen["charts"]:
            self.assertEqual(chart["alpha"], 255)
            self.assertLess(chart["view"], chart["length"] / 2)
        self.assertEqual(seen["background"], "rgb(255, 255, 255)")

    def test_a_comparison_has_both_steps_and_a_dark_look(self):
        before = loopscope.open(FIXTURES / "h100/gemm_before.json.gz")
        page = self.page_of(FIXTURES / "h100/gemm_after.json.gz", baseline=before)
        seen = self.browse(page, "--blink-settings=preferredColorScheme=0")
        self.assertIn("2.14 ms → 1.10 ms", seen["text"])
        self.assertEqual(
            {title.split(":")[0] for title in seen["charts"][0]["titles"]}, {"Before", "After"}
        )
        self.assertIn("→", seen["charts"][1]["tip"])
        self.assertEqual(seen["background"], "rgb(27, 30, 35)")

    def test_names_stay_text_and_nothing_is_fetched(self):
        requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                requests.append(self.path)
                self.send_error(404)

        server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        name = f'</script>"><img src=http://127.0.0.1:{server.server_port} onerror=planted=1><!--'
        (path := self.folder / "<b>.json").write_text(small_trace(name, name, name))
        # The policy is only a second guard, so it is taken away.
        page, policies = re.subn(
            '<meta http-equiv="Content-Security-Policy"[^>]*>', "", self.page_of(path)
        )
        seen = self.browse(page)
        self.assertEqual((policies, requests, seen["planted"]), (1, [], False))
        self.assertEqual(seen["charts"][0]["tip"], f"{name}\n100 µs")
        self.assertIn('</script>"><img', seen["text"])
        self.assertIn("<b>.json", seen["text"])

    def test_anonymising_leaves_out_people_and_machines(self):
        text = small_trace("gemm", "/home/someone/secret_project/train.py(7): prepare", "box-17")
        (path := self.folder / "someone.json").write_text(text)
        plain, anonymous = self.page_of(path), self.page_of(path, anonymise=True)
        for word in ("someone", "secret_project", "box-17"):
            self.assertEqual((word in plain, word in anonymous), (True, False), word)
        self.assertIn("train.py(7): prepare", anonymous)

    def test_runs_recordings_snapshots_and_tables_have_reports(self):
        for name, parts in [
            ("saved_loops_v1.json", [">Run</h2>", "table source", "T.prim_func"]),
            ("saved_recording_v1.json", [">Loops</h2>", "table source", ">Flame graph</h2>"]),
            ("h100/snapshot.pickle.gz", [">Memory</h2>", "keep_activations", ">Flame graph</h2>"]),
            ("profilers/before.folded", [">Functions</h2>", ">Flame graph</h2>"]),
            ("profilers/trtexec.json", [">Summary</h2>"]),
            ("traces/pipeline_slow_stage", [">Ranks</h2>", "The straggler is rank 2"]),
        ]:
            page = self.page_of(FIXTURES / name)
            self.assertEqual([part for part in parts if part not in page], [], name)

    def test_it_never_replaces_a_trace(self):
        trace = loopscope.open(FIXTURES / "h100/gemm_before.json.gz")
        self.assertRaisesRegex(
            loopscope.InputError, "must end in .html", trace.report, self.folder / "t.json"
        )


if __name__ == "__main__":
    unittest.main()
